//! What is known of a value before a script runs.

use std::any::TypeId;

use crate::load::script::api::{On, ScriptType};
use crate::load::script::convert;
use crate::model::defs::{EventId, Str};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Known {
    /// It may be anything, and draws no complaint.
    #[default]
    Dynamic,
    Bool,
    Int,
    Fraction,
    Letter,
    Text,
    /// A text that is one of a few.
    Word(Vocabulary),
    Map,
    /// A closure, by its name.
    Closure(Str),
    /// One of these events, or with none, any.
    Event(Vec<EventId>),
    Skill(PartSoFar),
    /// Any other value that has methods of the engine's.
    Other(On),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Vocabulary {
    Zone,
    /// Why cards were moved.
    Reason,
    Phase,
    Stage,
    Suit,
    Color,
    /// What has this name was declared with these words.
    Choice(Str, Vec<Str>),
}

/// What a chain that starts with `skill(…)` has said of when the part works.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum PartSoFar {
    Unsaid,
    Trigger(Vec<EventId>),
    Modifier(Vec<EventId>),
    /// An action or a conversion.
    Used,
}

pub(super) const SEAT: Known = Known::Other(On::Seat);
pub(super) const CARD: Known = Known::Other(On::Card);
pub(super) const ANSWER: Known = Known::Other(On::Answer);

impl Known {
    pub fn of(name: &str, ty: &ScriptType) -> Self {
        match ty {
            ScriptType::Bool => Self::Bool,
            ScriptType::Int => Self::Int,
            ScriptType::Choice(words) => Self::Word(Vocabulary::Choice(name.into(), words.clone())),
            ScriptType::Text | ScriptType::Pattern | ScriptType::CardId => Self::Text,
            ScriptType::Seat => SEAT,
            ScriptType::Card => CARD,
            ScriptType::Answer => ANSWER,
            ScriptType::Seats => Self::Other(On::Seats),
            ScriptType::Cards | ScriptType::Zone => Self::Other(On::Cards),
            ScriptType::Array => Self::Other(On::Array),
            ScriptType::Form => Self::Other(On::Form),
            ScriptType::Message => Self::Other(On::Message),
            ScriptType::CardRules => Self::Other(On::CardRules),
            ScriptType::Event => Self::Event(Vec::new()),
            ScriptType::Skill => Self::Skill(PartSoFar::Unsaid),
            _ => Self::Dynamic,
        }
    }

    /// Whose methods it has. A number, a text and the like have only Rhai's.
    pub fn receiver(&self) -> Option<On> {
        match self {
            Self::Event(_) => Some(On::Event),
            Self::Skill(_) => Some(On::Skill),
            Self::Other(on) => Some(*on),
            _ => None,
        }
    }

    /// The type that Rhai has it as.
    pub fn type_id(&self) -> Option<TypeId> {
        match self {
            Self::Bool => Some(TypeId::of::<bool>()),
            Self::Int => Some(TypeId::of::<i64>()),
            Self::Fraction => Some(TypeId::of::<f64>()),
            Self::Letter => Some(TypeId::of::<char>()),
            Self::Text | Self::Word(_) => Some(TypeId::of::<rhai::ImmutableString>()),
            _ => convert::type_id(self.receiver()?),
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Fraction)
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text | Self::Word(_))
    }

    pub fn is_set(&self) -> bool {
        matches!(self, Self::Other(On::Cards | On::Seats))
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Dynamic => "a value",
            Self::Bool => "true or false",
            Self::Int => "a number",
            Self::Fraction => "a fraction",
            Self::Letter => "a letter",
            Self::Text | Self::Word(_) | Self::Other(On::Message) => "text",
            Self::Map => "a map",
            Self::Closure(..) => "a function",
            Self::Event(_) => "an event",
            Self::Skill(_) => "a skill",
            Self::Other(on) => on.noun(),
        }
    }

    /// What a parameter of this type wants, if this can never be that.
    pub fn misfit(&self, param: &ScriptType) -> Option<&'static str> {
        use ScriptType as T;
        let is = |any: &[On]| self.receiver().is_some_and(|on| any.contains(&on));
        let is_text = self.is_text() || *self == Self::Letter;
        let is_function = matches!(self, Self::Closure(..));
        let is_cards = is(&[On::Card, On::Cards, On::Array, On::Combination]);
        let (fits, wanted) = match param {
            T::Bool => (*self == Self::Bool, "true or false"),
            T::Int if *self == Self::Fraction => (false, "a whole number"),
            T::Int => (*self == Self::Int, "a number"),
            T::Function => (is_function, "a closure such as `|x| …`"),
            T::Seat => (is(&[On::Seat]), "a seat"),
            T::Seats => (is(&[On::Seat, On::Seats, On::Array]), "seats"),
            T::Card => (is(&[On::Card]), "a card"),
            T::Cards => (is_cards, "cards"),
            T::Zone => (is(&[On::Cards]), "a zone such as `me.hand` or `table.discard`"),
            T::Message => (is_text || is(&[On::Message]), "text"),
            T::Form => (is(&[On::Form]), "a form"),
            T::Forms => {
                (is_text || is_function || is(&[On::Form, On::Array]), "a form such as `pick().cards(1)`")
            }
            T::Words | T::TimingId => (is_text || is(&[On::Array]), "a word or an array of words"),
            T::PatternOrCards => (is_text || is_cards, "a pattern or cards"),
            T::PatternOrFunction | T::Measure => (is_text || is_function, "text or a closure"),
            T::Text
            | T::Choice(_)
            | T::Pattern
            | T::CardId
            | T::SkillId
            | T::EventId
            | T::ZoneId
            | T::PhaseId
            | T::StageId
            | T::Period => (is_text, "text"),
            _ => (true, ""),
        };
        (!fits && *self != Self::Dynamic).then_some(wanted)
    }
}
