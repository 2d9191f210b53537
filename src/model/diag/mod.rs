//! Source files, spans, and the messages that point into them.

mod decode;
mod lang;
mod render;
mod sentence;
pub(crate) mod words;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use decode::{NotText, ascii_twin, decode};
pub use lang::Lang;
pub use render::{Diagnostic, Error};
pub(crate) use sentence::Sentence;

/// A file among the [`Sources`] of one load.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(pub u32);

/// A run of bytes in a source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }
}

#[derive(Clone, Debug)]
struct Source {
    name: String,
    text: Arc<str>,
    line_starts: Vec<usize>,
    /// For a spreadsheet: the cells that are not empty, in order.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    /// Where its text starts in the file.
    pub start: u32,
    /// From 1.
    pub row: usize,
    /// From 0.
    pub column: usize,
}

/// What a spreadsheet calls a column, which is counted from 0.
pub(crate) fn column_letters(column: usize) -> String {
    let places = std::iter::successors(Some(column), |place| (place / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
    letters.into_iter().rev().collect()
}

/// The text of every file that was read, kept so that a message can quote it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources(Vec<Source>);

impl Sources {
    pub fn add(&mut self, name: &str, text: Arc<str>) -> FileId {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        self.0.push(Source { name: name.to_owned(), text, line_starts, cells: Vec::new() });
        FileId(self.0.len() as u32 - 1)
    }

    pub fn set_cells(&mut self, file: FileId, cells: Vec<Cell>) {
        self.0[file.0 as usize].cells = cells;
    }

    /// The row and the column's letters, where a span is in a spreadsheet.
    fn cell_at(&self, span: Span) -> Option<Sentence> {
        let cells = &self.0[span.file.0 as usize].cells;
        let cell = cells[..cells.partition_point(|cell| cell.start <= span.start)].last()?;
        Some(words::in_cell(cell.row, column_letters(cell.column)))
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.0[file.0 as usize].name
    }

    pub fn text(&self, file: FileId) -> &Arc<str> {
        &self.0[file.0 as usize].text
    }

    /// The line and column, counted from 1 in characters, at which a span starts.
    pub fn position(&self, span: Span) -> (usize, usize) {
        let source = &self.0[span.file.0 as usize];
        let start = source.text.floor_char_boundary(span.start as usize);
        let line = source.line_starts.partition_point(|&at| at <= start);
        (line, source.text[source.line_starts[line - 1]..start].chars().count() + 1)
    }

    /// `file:line`, for a message that mentions a second place.
    pub fn place(&self, span: Span) -> String {
        format!("{}:{}", self.name(span.file), self.position(span).0)
    }

    /// The word or quoted string that starts at a line and column.
    pub fn token_at(&self, file: FileId, line: usize, column: usize) -> Span {
        let source = &self.0[file.0 as usize];
        let from = source.line_starts.get(line.saturating_sub(1)).copied().unwrap_or(source.text.len());
        let row = source.text[from..].lines().next().unwrap_or("");
        let offset = row.char_indices().nth(column.saturating_sub(1)).map_or(row.len(), |(at, _)| at);
        let rest = &row[offset..];
        let length = match rest.strip_prefix('"') {
            Some(inside) => inside.find('"').map_or(1, |end| end + 2),
            None => match rest.find(|c: char| !c.is_alphanumeric() && c != '_') {
                Some(0) => rest.chars().next().map_or(0, char::len_utf8),
                end => end.unwrap_or(rest.len()),
            },
        };
        Span::new(file, from + offset..from + offset + length)
    }
}

/// A mistake, before its span has been turned into a file, line and column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub message: Sentence,
    pub span: Option<Span>,
    pub help: Option<Sentence>,
    /// The first place in a pack that led to a fault in the game's own script.
    pub reached_from: Option<Span>,
    pub severity: Severity,
    /// A game ran into a limit, which takes long each time that it happens.
    pub runaway: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    /// A mistake that the first release let pass: an error, or in a file with `api = 1` a warning.
    Strict,
    Warning,
}

impl Problem {
    pub fn new(message: Sentence) -> Self {
        Self {
            message,
            reached_from: None,
            span: None,
            help: None,
            severity: Severity::Error,
            runaway: false,
        }
    }

    /// A name that is not among the `known` ones of its kind.
    pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        Self::new(words::unknown_name(what, name)).suggest(name, known)
    }

    pub fn suggest<S: AsRef<str>>(self, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        Self { help: suggest(name, known), ..self }
    }

    pub fn code(&self) -> &'static str {
        self.message.code()
    }

    /// Drops a list of all the choices, and keeps only a guess at what was meant.
    pub fn only_near_names(self) -> Self {
        Self { help: self.help.filter(|help| help.code() != "choices_are"), ..self }
    }

    /// Gives this help if it has none.
    pub fn or_help(self, help: Sentence) -> Self {
        Self { help: self.help.or(Some(help)), ..self }
    }

    /// Points at `span`, unless it already points somewhere more exact.
    pub fn at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    pub fn help(self, help: Sentence) -> Self {
        Self { help: Some(help), ..self }
    }

    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub fn strict(self) -> Self {
        Self { severity: Severity::Strict, ..self }
    }
}

thread_local! {
    /// How many more names may be compared. Thousands of mistakes among thousands of names would
    /// otherwise take minutes to report.
    static COMPARISONS_LEFT: std::cell::Cell<usize> = const { std::cell::Cell::new(usize::MAX) };
}

/// Runs one load, with a bound on the work that goes into its suggestions.
pub(crate) fn with_bounded_suggestions<T>(load: impl FnOnce() -> T) -> T {
    let before = COMPARISONS_LEFT.replace(300_000);
    let result = load();
    COMPARISONS_LEFT.set(before);
    result
}

/// The nearest of the known names, or all of them if they are few.
pub(crate) fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<Sentence> {
    let known: Vec<S> = known.into_iter().take(COMPARISONS_LEFT.get()).collect();
    COMPARISONS_LEFT.set(COMPARISONS_LEFT.get() - known.len());
    let typed: String = name.to_lowercase().chars().map(|c| ascii_twin(c).unwrap_or(c)).take(64).collect();
    let closeness = |other: &str| {
        let other = other.to_lowercase();
        let related = typed.len().min(other.len()) > 3 && (other.contains(&typed) || typed.contains(&other));
        strsim::normalized_damerau_levenshtein(&typed, &other) + if related { 0.3 } else { 0.0 }
    };
    let mut near: Vec<_> = known
        .iter()
        .map(|other| (closeness(other.as_ref()), other.as_ref()))
        .filter(|near| near.0 >= 0.55)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    near.dedup();
    // A slip of a letter or two has one mend. Anything further off may mean any of several.
    let is_slip =
        near.first().is_some_and(|first| strsim::damerau_levenshtein(&typed, &first.1.to_lowercase()) <= 2);
    let names: Vec<String> =
        near.iter().take(if is_slip { 1 } else { 6 }).map(|near| format!("`{}`", near.1)).collect();
    match names.split_last() {
        Some((only, [])) => Some(words::did_you_mean(only)),
        Some((last, others)) => Some(words::did_you_mean_any(others.join(", "), last)),
        None if (1..=24).contains(&known.len()) => {
            Some(words::choices_are(known.iter().map(S::as_ref).collect::<Vec<_>>().join(", ")))
        }
        _ => None,
    }
}

/// Text from a user's file with nothing left in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let obeyed = |c: char| {
        (c.is_control() && c != '\n') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .map(|c| {
            if c == '\t' {
                ' '
            } else if obeyed(c) {
                '\u{fffd}'
            } else {
                c
            }
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters() {
        let mut sources = Sources::default();
        let file = sources.add("x.rhai", "a\n奸雄 \"slash\" b".into());
        let span = sources.token_at(file, 2, 4);
        assert_eq!(&sources.text(file)[span.start as usize..span.end as usize], "\"slash\"");
        assert_eq!(sources.position(span), (2, 4));
    }

    #[test]
    fn suggests_the_nearest_name_or_lists_a_few() {
        assert_eq!(suggest("damagd", ["damaged", "dying"]).unwrap().english(), "did you mean `damaged`?");
        assert_eq!(
            suggest("end_phase", ["judge_phase", "finish_phase"]).unwrap().english(),
            "did you mean `judge_phase` or `finish_phase`?"
        );
        assert_eq!(suggest("zzz", ["wei", "wu"]).unwrap().english(), "the choices are wei, wu");
    }

    #[test]
    fn escapes_do_not_reach_the_terminal() {
        assert_eq!(printable("a\x1b[2Jb\n"), "a\u{fffd}[2Jb\n");
    }
}
