//! Words that a unit's files are to be read with others in their place.

use std::collections::BTreeMap;

use crate::load::is_in_word;
use crate::model::defs::Str;

/// The names that the engine builds from an id, as what comes before and after it.
const BUILT: [(&str, &str); 5] =
    [("move_", ""), ("move_draw_", ""), ("", "_phase"), ("before_", "_phase"), ("after_", "_phase")];

#[derive(Clone, Debug, Default)]
pub(crate) struct Renames(BTreeMap<Str, Str>);

impl Renames {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn insert(&mut self, old: &str, new: &str) {
        self.0.insert(old.into(), new.into());
        for (before, after) in BUILT {
            self.0.insert(format!("{before}{old}{after}").into(), format!("{before}{new}{after}").into());
        }
    }

    /// An id, a pattern or a condition with the new words in it. A sentence stays as it is.
    pub fn apply(&self, text: &str) -> Str {
        if !text.chars().all(|c| is_in_word(c) || " |&!()@-<>=".contains(c)) {
            return text.into();
        }
        let mut renamed = String::new();
        for piece in text.split_inclusive(|c| !is_in_word(c)) {
            let word = piece.trim_end_matches(|c| !is_in_word(c));
            renamed.push_str(self.0.get(word).map_or(word, Str::as_str));
            renamed.push_str(&piece[word.len()..]);
        }
        renamed.into()
    }
}
