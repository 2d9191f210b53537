//! The types of what a binding takes and gives, which the checker, the reference and editors read.

use std::borrow::Cow;

use crate::model::defs::{Str, Type};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ScriptType {
    Any,
    Nothing,
    Bool,
    Int,
    Text,
    Array,
    Map,
    Function,
    Seat,
    Seats,
    Card,
    Cards,
    /// Cards that have been read from a zone, and so stand for it.
    Zone,
    Event,
    Effects,
    Answer,
    Combination,
    Form,
    /// A form, a bare verb, or an array of either.
    Forms,
    /// The key of a text, a sentence, or `text(…)`.
    Message,
    /// One word, or an array of them.
    Words,
    /// A part of a skill that is being written.
    Skill,
    CardRules,
    Pattern,
    PatternOrCards,
    PatternOrFunction,
    /// An attribute's id, `"rank"`, `"level"`, or a function.
    Measure,
    /// One of these words.
    Choice(Vec<Str>),
    CardId,
    SkillId,
    TimingId,
    EventId,
    ZoneId,
    PhaseId,
    StageId,
    Period,
    /// A period, a timing or an event.
    Until,
}

impl ScriptType {
    /// A function of a script declares no types, so its parameters are taken at their word.
    pub fn suggested_by(param: &str) -> Self {
        match param {
            "pattern" | "among" | "wild" | "test" => Self::Pattern,
            "prompt" | "message" => Self::Message,
            "card_id" => Self::CardId,
            "skill" => Self::SkillId,
            "timing" => Self::TimingId,
            "event_id" => Self::EventId,
            "zone_id" => Self::ZoneId,
            "phase" => Self::PhaseId,
            "stage" => Self::StageId,
            "attribute" => Self::Measure,
            "period" => Self::Period,
            _ => Self::Any,
        }
    }

    /// Its name in a `.d.rhai` file.
    pub fn rhai_name(&self) -> &'static str {
        match self {
            Self::Nothing => "()",
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Array => "Array",
            Self::Map => "Map",
            Self::Function => "FnPtr",
            Self::Seat => "Seat",
            Self::Seats => "Seats",
            Self::Card => "Card",
            Self::Cards | Self::Zone => "Cards",
            Self::Event => "Event",
            Self::Effects => "Effects",
            Self::Answer => "Answer",
            Self::Combination => "Combination",
            Self::Form => "Form",
            Self::Skill => "Skill",
            Self::CardRules => "CardRules",
            Self::Text
            | Self::Pattern
            | Self::Choice(_)
            | Self::CardId
            | Self::SkillId
            | Self::TimingId
            | Self::EventId
            | Self::ZoneId
            | Self::PhaseId
            | Self::StageId
            | Self::Period => "String",
            Self::Any
            | Self::Forms
            | Self::Message
            | Self::Words
            | Self::PatternOrCards
            | Self::PatternOrFunction
            | Self::Until
            | Self::Measure => "?",
        }
    }
}

impl From<&Type> for ScriptType {
    fn from(declared: &Type) -> Self {
        match declared {
            Type::Int => Self::Int,
            Type::Bool => Self::Bool,
            Type::Text => Self::Text,
            Type::Choice(words) => Self::Choice(words.clone()),
            Type::Pattern => Self::Pattern,
            Type::CardId => Self::CardId,
            Type::Seat => Self::Seat,
            Type::Seats => Self::Seats,
            Type::Card => Self::Card,
            Type::Cards => Self::Cards,
            Type::Effects => Self::Effects,
            Type::Any => Self::Any,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Call,
    Property,
    Setter,
}

#[derive(Clone, Debug)]
pub(crate) struct Param {
    pub name: Cow<'static, str>,
    pub ty: ScriptType,
    pub optional: bool,
    /// It stands for several arguments.
    pub repeats: bool,
}

impl Param {
    pub fn new(name: &str, ty: ScriptType) -> Self {
        Self { name: name.to_owned().into(), ty, optional: false, repeats: false }
    }
}

pub(crate) struct Signature<'a> {
    pub style: Style,
    pub name: &'a str,
    /// Without the receiver.
    pub params: &'a [Param],
    pub returns: ScriptType,
    pub acts: bool,
    /// See [`super::Source::Arguments`].
    pub is_fixed: bool,
}

/// `name: Type` is a property, `name = value: Type` a setter, and `name(param: Type, …) -> Type` a
/// function. `?` after a parameter's name makes it optional, and `*` makes it repeat. An operator's
/// name is in quotes. `acts` comes before a function that changes the table or asks a question, and
/// `fixed` before one whose result follows from its arguments.
macro_rules! sig {
    (@name $name:ident) => { stringify!($name) };
    (@name $name:literal) => { $name };
    (@param $name:ident $ty:ident $optional:literal $repeats:literal) => {
        super::Param { name: std::borrow::Cow::Borrowed(stringify!($name)), ty: super::ScriptType::$ty, optional: $optional, repeats: $repeats }
    };
    (@params [$($done:expr),*]) => { &[$($done),*] };
    (@params [$($done:expr),*] $name:ident: $ty:ident $(, $($rest:tt)*)?) => {
        sig!(@params [$($done,)* sig!(@param $name $ty false false)] $($($rest)*)?)
    };
    (@params [$($done:expr),*] $name:ident?: $ty:ident $(, $($rest:tt)*)?) => {
        sig!(@params [$($done,)* sig!(@param $name $ty true false)] $($($rest)*)?)
    };
    (@params [$($done:expr),*] $name:ident*: $ty:ident) => { sig!(@params [$($done,)* sig!(@param $name $ty true true)]) };
    (@whole $style:ident $name:tt $returns:ident $($params:tt)*) => {
        const { super::Signature { style: super::Style::$style, name: sig!(@name $name), params: sig!(@params [] $($params)*), returns: super::ScriptType::$returns, acts: false, is_fixed: false } }
    };
    (acts $name:ident $($rest:tt)*) => { const { let mut signature = sig!($name $($rest)*); signature.acts = true; signature } };
(fixed $name:ident $($rest:tt)*) => { const { let mut signature = sig!($name $($rest)*); signature.is_fixed = true; signature } };
    ($name:ident: $ty:ident) => { sig!(@whole Property $name $ty) };
    ($name:ident = $value:ident: $ty:ident) => { sig!(@whole Setter $name Nothing $value: $ty) };
    ($name:tt($($params:tt)*)) => { sig!(@whole Call $name Nothing $($params)*) };
    ($name:tt($($params:tt)*) -> $ty:ident) => { sig!(@whole Call $name $ty $($params)*) };
}
