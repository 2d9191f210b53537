//! The rows and cells of CSV text, each with its place.

use std::ops::Range;

use super::columns;
use crate::model::diag::{FileId, Span};

/// How far down the header is looked for, past titles and notes.
const TITLE_ROWS: usize = 50;

pub(super) struct Cell {
    /// Without the spaces round it.
    pub text: String,
    pub span: Span,
}

pub(super) struct Row {
    /// As a spreadsheet counts them, from 1.
    pub number: usize,
    pub bytes: Range<usize>,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.text.is_empty())
    }

    fn is_header(&self) -> bool {
        self.filled().any(|cell| columns::names_rows(&cell.text))
    }
}

/// The header and all that follows it, and the separator under which the header has the most cells.
pub(super) fn from_header_on(text: &str, file: FileId) -> Option<(Vec<Row>, char)> {
    let headers = ['\t', ';', '|', ','].into_iter().filter_map(|separator| {
        let candidates = rows(text, file, separator).take(TITLE_ROWS).filter(Row::is_header);
        // A title may be the word "Name" alone.
        Some((candidates.min_by_key(|row| row.filled().count() == 1)?, separator))
    });
    let (header, separator) = headers.max_by_key(|(header, _)| header.filled().count())?;
    Some((rows(text, file, separator).skip_while(|row| row.number < header.number).collect(), separator))
}

fn rows(text: &str, file: FileId, separator: char) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(separator as u8).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut record, mut number) = (csv::StringRecord::new(), 0);
    std::iter::from_fn(move || {
        let from = reader.position().byte() as usize;
        // Text in memory, with rows of any length, can have no error.
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let to = reader.position().byte() as usize;
        let empty_lines = text[from..to].bytes().take_while(|&byte| byte == b'\n').count();
        number += empty_lines + 1;
        let mut at = from + empty_lines;
        let cells = record.iter().map(|field| {
            let field =
                field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
            // The reader gives no place for a cell, and in the text its quotes are doubled.
            let start = field.split(['"', '\n']).next().unwrap_or_default();
            at += text[at..to].find(start).unwrap_or(0);
            let span = Span::new(file, at..at + start.len());
            at = text.floor_char_boundary((at + field.len()).min(to));
            Cell { text: field.to_owned(), span }
        });
        Some(Row { number, bytes: from..to, cells: cells.collect() })
    })
}
