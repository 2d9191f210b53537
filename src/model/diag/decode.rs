//! Text as people save and type it: byte-order marks, UTF-16, GBK, CRLF, full-width punctuation.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The text of a file, with `\n` line ends.
pub(crate) struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
}

/// Why some bytes are not text, with the first line that is not.
#[derive(Debug, PartialEq)]
pub(crate) enum NotText {
    /// The other lines are in UTF-8.
    Mixed {
        line: usize,
    },
    Damaged {
        line: usize,
    },
}

impl Decoded {
    /// The name of its encoding, if that could only be guessed.
    pub fn guess(&self) -> Option<&'static str> {
        Some(self.encoding.name()).filter(|_| ![UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding))
    }

    /// More text as the same file would hold it, unless its encoding lacks some character.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        // `encoding_rs` reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        } else if self.encoding == UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, lossy) = self.encoding.encode(text);
        (!lossy).then(|| bytes.into_owned())
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Decoded, NotText> {
    let lines = || bytes.split(|&byte| byte == b'\n');
    let line = || lines().take_while(|line| str::from_utf8(line).is_ok()).count() + 1;
    let (encoding, mark) = match (Encoding::for_bom(bytes), bytes) {
        (Some(marked), _) => marked,
        // No detector looks for UTF-16 with no mark.
        (None, [1..=255, 0, ..]) => (UTF_16LE, 0),
        (None, [0, 1..=255, ..]) => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ if lines().filter_map(|line| str::from_utf8(line).ok()).any(is_surely_utf8) => {
            return Err(NotText::Mixed { line: line() });
        }
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // A name or two is too little for the detector. So it is told to
            // expect China where the bytes come in pairs, as those of everyday characters do in GBK.
            let is_in_pairs = bytes.split(u8::is_ascii).all(|run| run.len() % 2 == 0);
            (detector.guess(is_in_pairs.then_some(b"cn"), Utf8Detection::Deny), 0)
        }
    };
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let text = text.ok_or_else(|| NotText::Damaged { line: line() })?;
    Ok(Decoded {
        text: text.replace("\r\n", "\n").replace('\r', "\n").trim_end_matches('\x1a').to_owned(),
        encoding,
    })
}

/// Two bytes of another encoding may pass for UTF-8 by chance, but hardly three.
fn is_surely_utf8(line: &str) -> bool {
    line.chars().any(|c| c.len_utf8() > 2)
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
            encoding_rs::GB18030.encode(text).0.into_owned(),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes).unwrap().text, "name = \"老将\"\n");
        }
    }

    #[test]
    fn other_bytes_are_refused_with_their_line() {
        assert_eq!(decode(b"\xef\xbb\xbfa\nb\n\xff\xff").err(), Some(NotText::Damaged { line: 3 }));
        assert_eq!(
            decode(&["老将\n# ".as_bytes(), b"\xb1\xb8\xd7\xa2"].concat()).err(),
            Some(NotText::Mixed { line: 2 })
        );
    }

    #[test]
    fn every_name_in_the_built_in_rules_is_read_rightly_alone_in_gbk() {
        let rules = crate::Loader::new("sanguosha").pack("mountain").pack("maneuvering").load().unwrap();
        let names = rules
            .defs()
            .kinds
            .iter()
            .map(|(_, _, kind)| &kind.name)
            .chain(rules.defs().skills.iter().map(|(_, _, skill)| &skill.name));
        let is_misread = |text: &String| {
            let bytes = encoding_rs::GBK.encode(text).0;
            str::from_utf8(&bytes).is_err() && decode(&bytes).unwrap().text != *text
        };
        let misread: Vec<String> =
            names.map(|name| format!("api = 2\nname = \"{}\"\n", name.zh)).filter(is_misread).collect();
        assert_eq!(misread, [""; 0]);
    }
}
