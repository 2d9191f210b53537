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
    /// An option has a value that it may not have: its name, and what is wanted.
    BadOption(crate::model::defs::Text, Sentence),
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
    /// Mistakes in the rules for a table. One that is in an option is put as the form puts it.
    pub fn of_options(defs: &crate::model::defs::Defs, error: Error) -> Self {
        let explain = || {
            let cause = error.diagnostics().iter().find_map(|mistake| mistake.sentence().inner("cause"))?;
            let option = defs.options.get(cause.subject()?)?;
            let wanted = match cause.code() {
                "at_least" => words::option_least(cause.argument("least")?),
                "at_most" => words::option_most(cause.argument("most")?),
                "option_against_option" if cause.argument("bound")? == "at least" => {
                    words::option_least(cause.argument("theirs")?)
                }
                "option_against_option" => words::option_most(cause.argument("theirs")?),
                "wrong_type" if option.ty == crate::model::defs::Type::Int => words::option_whole(),
                _ => return None,
            };
            Some(Self::BadOption(
                if option.text.en.is_empty() { &option.name } else { &option.text }.clone(),
                wanted,
            ))
        };
        explain().unwrap_or_else(|| Self::Mistakes(error.clone()))
    }
    pub fn reason(&self, lang: Lang) -> String {
        match self {
            Self::NotFound => words::no_such_table().say(lang),
            Self::Full => words::server_full().say(lang),
            Self::Invalid(reason) => reason.say(lang),
            Self::Mistakes(error) => error.in_lang(lang).to_string(),
            Self::BadOption(name, wanted) => words::bad_option(name.get(lang), wanted.clone()).say(lang),
            Self::Crashed => words::table_crashed().say(lang),
            Self::Broken => words::table_unstorable().say(lang),
        }
    }

    pub fn message(&self, lang: Lang) -> Message {
        Message::Refused { question: None, reason: self.reason(lang) }
    }
}
