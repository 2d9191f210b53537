//! Help for an editor: what may be written at a place in a file, what is there, and where that is declared.

mod about;
mod in_script;
mod in_toml;
mod toml_cursor;

use serde::Serialize;

use super::is_in_word;
use super::toml::shape::Schema;
use super::{Gatherer, Loaded, Location, Manifest, compile};
use crate::model::defs::{Lang, Semantics};
use crate::model::diag::{Error, Span};
pub(crate) use about::pattern_words;

/// The most suggestions that are given at once.
const MOST: usize = 300;

/// A word that may stand somewhere.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Suggestion {
    pub word: String,
    /// Its name in the other language, or how it is written.
    pub detail: String,
    pub about: String,
    /// Another way to write it.
    #[serde(skip)]
    pub twin: String,
    #[serde(skip)]
    pub declared_at: Option<Span>,
}

#[derive(Serialize)]
pub(crate) struct Definition {
    pub file: String,
    pub is_built_in: bool,
    /// From 1, in characters.
    pub line: usize,
    pub column: usize,
}

pub(crate) struct Cursor<'a> {
    pub file: &'a Location,
    /// As it is in the editor.
    pub text: &'a str,
    /// In bytes.
    pub offset: usize,
    pub lang: Lang,
    /// The shape of a test file.
    pub tests: Schema,
}

/// The game or pack that a file belongs to. A test file that lies apart belongs to the game that it names.
pub(crate) fn unit_of(file: &Location) -> Location {
    let named = || Manifest::of(file).ok().filter(|_| file.is_test())?.game()?.ok();
    file.enclosing_unit().or_else(named).unwrap_or_else(|| file.unit())
}

/// As much of a game or pack as can be understood, whatever its mistakes.
pub(crate) fn understand(unit: &Location) -> Result<Loaded, Error> {
    Ok(compile(&Gatherer::new(unit.clone())?.bundle, &[], Semantics::LATEST))
}

impl Cursor<'_> {
    /// The word that it is in or beside.
    pub fn word(&self) -> std::ops::Range<usize> {
        let (before, after) = self.text.split_at(self.offset);
        before.trim_end_matches(is_in_word).len()
            ..self.text.len() - after.trim_start_matches(is_in_word).len()
    }

    fn load(&self, text: &str) -> Option<Loaded> {
        understand(&unit_of(&self.file.overlaid([(self.file.path.as_path(), text.as_bytes())]))).ok()
    }

    /// All that may stand here, whatever has been typed.
    fn fitting(&self) -> Option<(Vec<Suggestion>, Loaded)> {
        if self.file.has_ending(".rhai") { in_script::fitting(self) } else { in_toml::fitting(self) }
    }

    /// Those that start with what has been typed come first.
    pub fn complete(&self) -> Vec<Suggestion> {
        let typed = self.text[self.word().start..self.offset].to_lowercase();
        let (mut all, mut seen) =
            (self.fitting().map(|found| found.0).unwrap_or_default(), rustc_hash::FxHashSet::default());
        all.retain(|one| {
            (one.word.contains(&typed) || one.twin.contains(&typed)) && seen.insert(one.word.clone())
        });
        all.sort_by_cached_key(|one| !one.word.starts_with(&typed) && !one.twin.starts_with(&typed));
        all.truncate(MOST);
        all
    }

    fn meant(&self) -> Option<(Suggestion, Loaded)> {
        let word = Some(&self.text[self.word()]).filter(|word| !word.is_empty())?;
        let (all, loaded) = self.fitting()?;
        Some((all.into_iter().find(|one| one.word == word || one.twin == word)?, loaded))
    }

    pub fn explain(&self) -> Option<Suggestion> {
        self.meant().map(|(meant, _)| meant)
    }

    pub fn definition(&self) -> Option<Definition> {
        let (meant, loaded) = self.meant()?;
        let (span, sources) = (meant.declared_at?, &loaded.program.sources);
        let (file, (line, column)) = (sources.name(span.file), sources.position(span));
        let is_built_in = !self.file.with_path(file.into()).is_file();
        (!file.starts_with('<')).then(|| Definition { file: file.to_owned(), is_built_in, line, column })
    }
}
