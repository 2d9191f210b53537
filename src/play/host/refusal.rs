//! Why something that a client asked for was not done.

use super::protocol::Message;
use crate::model::defs::Lang;
use crate::model::diag::{Error, Sentence, words};

#[derive(Clone, Debug)]
pub(crate) enum Refusal {
    NotFound,
    Full,
    Invalid(Sentence),
    /// The rules, or the way that a table is set up under them, have these mistakes.
    Mistakes(Error),
    /// Something could not be stored or read, which the host has been told of.
    Broken,
    /// Some work has panicked.
    Crashed,
}

impl From<Sentence> for Refusal {
    fn from(reason: Sentence) -> Self {
        Self::Invalid(reason)
    }
}

impl Refusal {
    pub fn reason(&self, lang: Lang) -> String {
        match self {
            Self::NotFound => words::no_such_table().say(lang),
            Self::Full => words::server_full().say(lang),
            Self::Invalid(reason) => reason.say(lang),
            Self::Mistakes(error) => error.to_string(),
            Self::Crashed => words::table_crashed().say(lang),
            Self::Broken => words::table_unstorable().say(lang),
        }
    }

    pub fn message(&self, lang: Lang) -> Message {
        Message::Refused { question: None, reason: self.reason(lang) }
    }
}
