//! Everything that a game's TOML has given an id, with what it is called and where it is declared.

use std::collections::BTreeSet;

use super::{Lang, Str, Text};
use crate::model::diag::{Error, Sentence, Span, suggest, words};

/// What kind of thing an id stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Skill,
    Card,
    Hero,
    Role,
    Tag,
    /// A type or a group of cards.
    Group,
    Zone,
    Variable,
    Option,
    Attribute,
    Stage,
    Phase,
    /// One of the words of a choice, such as a kingdom.
    Choice,
    Event,
    Timing,
    /// A side of a query.
    Query,
    Effect,
    /// Of an event, or an argument of an effect.
    Field,
    /// A word for some seats, such as `targets`.
    Seats,
    Period,
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub topic: Topic,
    pub id: Str,
    pub name: Text,
    pub span: Span,
}

/// In the order of loading.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names(pub Vec<Name>);

impl Names {
    pub fn of<'a>(&'a self, topics: &[Topic]) -> impl Iterator<Item = &'a Name> {
        self.0.iter().filter(|name| topics.contains(&name.topic))
    }

    /// By its id, or else by its Chinese name.
    pub fn find(&self, topics: &[Topic], word: &str) -> Option<&Name> {
        self.of(topics)
            .find(|name| name.id == word)
            .or_else(|| self.of(topics).find(|name| name.name.zh == word))
    }

    pub fn label<'a>(&'a self, topic: Topic, id: &'a str, lang: Lang) -> &'a str {
        self.0.iter().find(|name| name.topic == topic && name.id == id).map_or(id, |name| name.name.get(lang))
    }

    /// Where a Chinese name stands in a place that takes only ids, adds the ids that go by it.
    pub fn give_ids(&self, error: &mut Error) {
        for mistake in error.0.iter_mut().filter(|mistake| mistake.code() == "unknown_name") {
            let Some(word) = mistake.sentence().subject().filter(|word| !word.is_ascii()) else { continue };
            let named = self.0.iter().filter(|name| name.name.zh == word && name.id != word);
            let ids: BTreeSet<String> = named.map(|name| format!("`{}`", name.id)).collect();
            if !ids.is_empty() {
                let help = words::help_id_of(word, Vec::from_iter(ids).join(" / "));
                mistake.add_help(help);
            }
        }
    }

    /// What may have been meant, in the language of the word.
    pub fn suggest(&self, topics: &[Topic], word: &str) -> Option<Sentence> {
        suggest(word, self.of(topics).map(|name| if word.is_ascii() { &name.id } else { &name.name.zh }))
    }
}
