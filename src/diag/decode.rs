//! Text as people save and type it: byte-order marks, UTF-16, GBK, CRLF, full-width punctuation.

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

/// The text of a file with `\n` line ends, or the line at which it stops being text.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, usize> {
    let (marked, skip) = Encoding::for_bom(bytes).map_or((None, 0), |(found, skip)| (Some(found), skip));
    let guesses = match (marked, bytes) {
        (Some(encoding), _) => vec![encoding],
        (None, [1..=255, 0, ..]) => vec![UTF_16LE],
        (None, [0, 1..=255, ..]) => vec![UTF_16BE],
        (None, _) => vec![UTF_8, GB18030],
    };
    let read = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[skip..])
    };
    match guesses.into_iter().find_map(read) {
        Some(text) => Ok(text.replace("\r\n", "\n").replace('\r', "\n").trim_end_matches('\x1a').to_owned()),
        None => Err(bytes[..Encoding::utf8_valid_up_to(bytes)].split(|&byte| byte == b'\n').count()),
    }
}

/// The ASCII character that someone with a Chinese keyboard meant by `c`.
pub(crate) fn ascii_twin(c: char) -> Option<char> {
    Some(match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0)?,
        '\u{3000}' | '\u{a0}' => ' ',
        '“' | '”' | '「' | '」' => '"',
        '‘' | '’' => '\'',
        '。' => '.',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '《' => '<',
        '》' => '>',
        '—' | '–' | '−' => '-',
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let text = "name = \"老将\"\r\n";
        let utf16 =
            |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let marked = format!("\u{feff}{text}");
        let files = [
            marked.clone().into_bytes(),
            utf16(u16::to_le_bytes, &marked),
            utf16(u16::to_be_bytes, &marked),
            utf16(u16::to_le_bytes, text),
            GB18030.encode(text).0.into_owned(),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes).unwrap(), "name = \"老将\"\n");
        }
    }

    #[test]
    fn other_bytes_are_refused_with_their_line() {
        assert_eq!(decode(b"a\nb\n\xff\xff"), Err(3));
    }
}
