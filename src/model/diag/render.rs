//! Problems as users see them: with the file, the line itself and a pointer.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use super::{Lang, Problem, Sentence, Severity, Sources, ascii_twin, printable, words};

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    file: String,
    line: usize,
    column: usize,
    text: String,
    marked: std::ops::Range<usize>,
}

/// One mistake in a user's files or request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    sentence: Sentence,
    /// The same, in words.
    message: String,
    lang: Lang,
    help: Vec<Sentence>,
    warning: bool,
    place: Option<Excerpt>,
}

impl Diagnostic {
    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A name for this kind of mistake, which stays the same when its wording changes.
    pub fn code(&self) -> &'static str {
        self.sentence.code()
    }

    pub(crate) fn sentence(&self) -> &Sentence {
        &self.sentence
    }

    pub(crate) fn add_help(&mut self, help: Sentence) {
        self.help.insert(0, help);
    }

    pub(crate) fn in_lang(&self, lang: Lang) -> Self {
        Self { message: self.sentence.say(lang), lang, ..self.clone() }
    }

    pub(crate) fn is_warning(&self) -> bool {
        self.warning
    }

    /// How many characters it marks.
    pub(crate) fn length(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.text[place.marked.clone()].chars().count())
    }

    pub(crate) fn help(&self) -> Option<String> {
        let lines: Vec<String> = self.help.iter().map(|help| help.say(self.lang)).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// The file, line and column (both from 1), when the mistake is in a file.
    pub fn location(&self) -> Option<(&str, usize, usize)> {
        self.place.as_ref().map(|place| (place.file.as_str(), place.line, place.column))
    }

    pub(crate) fn render(&self, colour: bool) -> String {
        let (level, name) = if self.warning {
            (Level::WARNING, words::level_warning())
        } else {
            (Level::ERROR, words::level_error())
        };
        let level = level.with_name(name.say(self.lang));
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        if let Some(place) = &self.place {
            let snippet = Snippet::source(&place.text).line_start(place.line).path(printable(&place.file));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(place.marked.clone())));
        }
        if let Some(help) = &self.help() {
            group = group
                .element(Level::HELP.with_name(words::level_help().say(self.lang)).message(printable(help)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

#[derive(Serialize)]
struct AsData<'a> {
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    help: Option<String>,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    length: Option<usize>,
}

impl Serialize for Diagnostic {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let place = self.place.as_ref();
        AsData {
            severity: if self.warning { "warning" } else { "error" },
            code: self.code(),
            message: &self.message,
            help: self.help(),
            file: place.map(|place| place.file.as_str()),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            length: self.length(),
        }
        .serialize(serializer)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl Sources {
    pub fn diagnose(&self, problem: Problem) -> Diagnostic {
        let place = problem.span.map(|span| {
            let (line, column) = self.position(span);
            let text = self.text(span.file).lines().nth(line - 1).unwrap_or("").to_owned();
            let start = text.char_indices().nth(column - 1).map_or(text.len(), |(at, _)| at);
            let end = text.floor_char_boundary(start + span.end.saturating_sub(span.start) as usize);
            Excerpt { file: self.name(span.file).to_owned(), line, column, text, marked: start..end }
        });
        let warning = problem.severity == Severity::Warning;
        let route = problem.reached_from.map(|call| words::reached_from(self.place(call)));
        let cell = problem.span.and_then(|span| self.cell_at(span));
        let help = cell.into_iter().chain(problem.help).chain(route).collect();
        Diagnostic {
            message: problem.message.english(),
            lang: Lang::En,
            sentence: problem.message,
            help,
            warning,
            place,
        }
    }

    /// All the problems, in the order of the files.
    pub fn error(&self, mut problems: Vec<Problem>) -> Error {
        problems.sort_by_cached_key(|problem| problem.span);
        problems.dedup();
        Error(problems.into_iter().take(Error::MOST).map(|problem| self.diagnose(problem)).collect())
    }

    /// Names a full-width character as the cause of a syntax error, if its line has one outside
    /// strings and comments.
    pub fn blame_full_width(&self, problem: Problem, comment: &str) -> Problem {
        let Some(span) = problem.span else { return problem };
        let (line, _) = self.position(span);
        let text = self.text(span.file).lines().nth(line - 1).unwrap_or("");
        if text.starts_with("```") {
            return Problem::new(words::markdown_fence()).help(words::help_delete()).at(span);
        }
        let mut quote = None;
        for (column, (at, c)) in text.char_indices().enumerate() {
            match (quote, ascii_twin(c)) {
                (Some(open), _) if c == open => quote = None,
                (Some(_), Some('"')) if !text[at..].contains('"') => quote = None,
                (Some(_), _) => continue,
                (None, _) if text[at..].starts_with(comment) => break,
                (None, None) if "\"'`".contains(c) => quote = Some(c),
                (None, _) => {}
            }
            if ascii_twin(c) == Some(' ') {
                let problem = Problem::new(words::odd_space()).help(words::help_plain_space());
                return problem.at(self.token_at(span.file, line, column + 1));
            } else if let Some(twin) = ascii_twin(c) {
                return Problem::new(words::full_width(c))
                    .at(self.token_at(span.file, line, column + 1))
                    .help(words::help_half_width(twin));
            }
        }
        problem
    }
}

/// Everything that was found wrong in one attempt to load or play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.render(false))]
pub struct Error(pub(crate) Vec<Diagnostic>);

impl Error {
    const MOST: usize = 200;

    /// The mistakes, in the order of the files.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// The same mistakes, in the words of a language. They start in English.
    #[must_use]
    pub fn in_lang(&self, lang: Lang) -> Self {
        Self(self.0.iter().map(|diagnostic| diagnostic.in_lang(lang)).collect())
    }

    pub(crate) fn plain(message: Sentence) -> Self {
        Problem::new(message).into()
    }

    pub(crate) fn render(&self, colour: bool) -> String {
        self.0.iter().map(|diagnostic| diagnostic.render(colour)).collect::<Vec<_>>().join("\n\n")
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Sources::default().error(vec![Problem { span: None, reached_from: None, ..problem }])
    }
}
