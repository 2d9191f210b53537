//! The kinds of value that have methods of their own.

/// What a function is a method of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum On {
    Skill,
    CardRules,
    Seat,
    Seats,
    Card,
    Cards,
    Table,
    Options,
    Event,
    Form,
    Answer,
    Combination,
    Effects,
    Question,
    Free,
    Message,
    Array,
    Nothing,
}

impl On {
    pub const COUNT: usize = Self::Nothing as usize + 1;

    fn names(self) -> [&'static str; 2] {
        match self {
            Self::Skill => ["Skill", "skill(…)"],
            Self::CardRules => ["CardRules", "card(…)"],
            Self::Seat => ["Seat", "seat"],
            Self::Seats => ["Seats", "seats"],
            Self::Card => ["Card", "card"],
            Self::Cards => ["Cards", "cards"],
            Self::Table => ["Table", "table"],
            Self::Options => ["Options", "options"],
            Self::Event => ["Event", "event"],
            Self::Form => ["Form", "form"],
            Self::Answer => ["Answer", "answer"],
            Self::Combination => ["Combination", "combination"],
            Self::Effects => ["Effects", "effects"],
            Self::Question => ["Question", "question"],
            Self::Free => ["", ""],
            Self::Message => ["Message", "message"],
            Self::Array => ["Array", "array"],
            Self::Nothing => ["()", "()"],
        }
    }

    /// What a message calls such a value.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Skill => "a skill",
            Self::CardRules => "a card's rules",
            Self::Seat => "a seat",
            Self::Seats => "a set of seats",
            Self::Card => "a card",
            Self::Cards => "a set of cards",
            Self::Table => "the table",
            Self::Options => "the options",
            Self::Event => "an event",
            Self::Form => "a form",
            Self::Answer => "an answer",
            Self::Combination => "a combination",
            Self::Effects => "a list of effects",
            Self::Question => "a question",
            Self::Message => "text",
            Self::Array => "an array",
            Self::Free | Self::Nothing => "nothing",
        }
    }

    /// The one of the engine's own that has this [`Self::type_name`].
    pub fn named(name: &str) -> Option<Self> {
        use On::*;
        let all = [
            Skill,
            CardRules,
            Seat,
            Seats,
            Card,
            Cards,
            Table,
            Options,
            Event,
            Form,
            Answer,
            Combination,
            Effects,
            Question,
            Message,
        ];
        all.into_iter().find(|on| on.type_name() == name)
    }

    pub fn type_name(self) -> &'static str {
        self.names()[0]
    }

    /// What the reference calls such a value.
    pub fn variable(self) -> &'static str {
        self.names()[1]
    }
}
