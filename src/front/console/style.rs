//! Colour, and columns that line up whatever the script.

use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::model::defs::Lang;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const RED: Style = AnsiColor::Red.on_default();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default();
pub(crate) const CYAN: Style = AnsiColor::Cyan.on_default();

/// The language in which this process tells of mistakes.
pub(crate) static LANG: OnceLock<Lang> = OnceLock::new();

pub(crate) fn lang() -> Lang {
    LANG.get().copied().unwrap_or_default()
}

/// Why standard output could not be written.
static OUTPUT_FAILURE: OnceLock<String> = OnceLock::new();

/// Writes a line to standard output, without colour where that is not wanted.
macro_rules! say {
($($arg:tt)*) => {{
use std::io::Write as _;
$crate::front::console::style::note_output(writeln!(anstream::stdout(), $($arg)*));
}};
}
pub(crate) use say;

/// A reader that has had enough, as `head` does, is no failure.
pub(crate) fn note_output(outcome: std::io::Result<()>) {
    if let Some(error) = outcome.err().filter(|error| error.kind() != std::io::ErrorKind::BrokenPipe) {
        OUTPUT_FAILURE.get_or_init(|| error.to_string());
    }
}

pub(crate) fn output_failure() -> Option<crate::model::diag::Error> {
    note_output(std::io::Write::flush(&mut std::io::stdout()));
    OUTPUT_FAILURE
        .get()
        .map(|why| crate::model::diag::Error::plain(crate::model::diag::words::cannot_write_output(why)))
}

pub(crate) fn complain(error: &crate::model::diag::Error) {
    use std::io::Write as _;
    if !error.diagnostics().is_empty() {
        let _ = writeln!(anstream::stderr(), "{}", error.in_lang(lang()).render(true));
    }
}

pub(crate) fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Colours each heart and diamond, with its rank.
pub(crate) fn paint_suits(text: &str) -> String {
    let (mut painted, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(['♥', '♦']) {
        let after = start + '♥'.len_utf8();
        let end = rest[after..]
            .find(|c: char| !c.is_ascii_alphanumeric())
            .map_or(rest.len(), |length| after + length);
        painted += &format!("{}{}", &rest[..start], paint(RED, &rest[start..end]));
        rest = &rest[end..];
    }
    painted + rest
}

pub(crate) fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

/// Items in a row, going on to another line before they would overrun a terminal.
pub(crate) fn wrapped(items: impl IntoIterator<Item = String>) -> String {
    let mut lines = vec![String::new()];
    for item in items {
        match lines.last_mut().filter(|line| line.is_empty() || width(line) + width(&item) + 2 <= LINE) {
            Some(line) => *line += format!("  {item}").as_str(),
            None => lines.push(format!("    {item}")),
        }
    }
    lines.join("\n")
}

/// The columns that a terminal is taken to have.
pub(crate) const LINE: usize = 96;

/// Rows in aligned columns. A column that is empty throughout takes no room.
pub(crate) fn columns(rows: &[Vec<String>]) -> String {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..count)
        .map(|column| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max().unwrap_or(0)
        })
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).filter(|(_, room)| **room > 0);
        cells
            .map(|(cell, room)| format!("  {cell}{}", " ".repeat(room - width(cell))))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_and_colour_do_not_shift_a_column() {
        let rows = [vec![paint(RED, "曹操"), "x".into()], vec!["Guo Jia".into(), "y".into()]];
        assert_eq!(anstream::adapter::strip_str(&columns(&rows)).to_string(), "  曹操     x\n  Guo Jia  y");
    }
}
