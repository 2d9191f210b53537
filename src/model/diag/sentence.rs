//! A code with arguments, which is put into words only when someone reads it.

use super::Lang;

/// An entry of the catalogue.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Phrase {
    pub code: &'static str,
    /// Of its arguments, each of which fills the holes that have its name in braces.
    pub names: &'static [&'static str],
    /// In the order of [`Lang`].
    pub texts: [&'static str; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sentence {
    phrase: &'static Phrase,
    fillings: Box<[Filling]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Filling {
    Text(String),
    Sentence(Sentence),
}

pub(crate) trait Argument {
    fn into_filling(self) -> Filling;
}

impl<T: std::fmt::Display> Argument for T {
    fn into_filling(self) -> Filling {
        Filling::Text(self.to_string())
    }
}

impl Argument for Sentence {
    fn into_filling(self) -> Filling {
        Filling::Sentence(self)
    }
}

impl Sentence {
    pub(super) fn new(phrase: &'static Phrase, fillings: Vec<Filling>) -> Self {
        Self { phrase, fillings: fillings.into() }
    }

    pub fn code(&self) -> &'static str {
        self.phrase.code
    }

    fn filling(&self, name: &str) -> Option<&Filling> {
        self.fillings.get(self.phrase.names.iter().position(|own| *own == name)?)
    }

    pub fn argument(&self, name: &str) -> Option<&str> {
        if let Filling::Text(text) = self.filling(name)? { Some(text) } else { None }
    }

    /// An argument that is a sentence of its own.
    pub fn inner(&self, name: &str) -> Option<&Self> {
        if let Filling::Sentence(inner) = self.filling(name)? { Some(inner) } else { None }
    }

    /// The word that it is about: its `name`, or else its first argument.
    pub fn subject(&self) -> Option<&str> {
        self.argument("name").or_else(|| self.argument(self.phrase.names.first()?))
    }

    pub fn say(&self, lang: Lang) -> String {
        super::words::phrasebook::fill_holes(self.phrase.texts[lang as usize], lang, |name| {
            Some(match self.filling(name)? {
                Filling::Text(text) => text.clone(),
                Filling::Sentence(inner) => inner.say(lang),
            })
        })
    }

    pub fn english(&self) -> String {
        self.say(Lang::En)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Lang, words};

    #[test]
    fn braces_that_are_no_holes_and_those_in_arguments_stay() {
        assert_eq!(
            words::expect_needs_table("{key}").english(),
            "`{key}` must be a table, such as `{ hand = 2 }`"
        );
    }

    #[test]
    fn a_sentence_inside_another_follows_its_language() {
        assert_eq!(words::verbatim(words::label_hint()).say(Lang::Zh), "提示：");
    }
}
