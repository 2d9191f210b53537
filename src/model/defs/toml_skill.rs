//! The effects and conditions of a skill that is written in TOML, still to be told whom and what
//! they are about.

use std::sync::Arc;

use super::{CardId, CardIds, Defs, Effect, FrameId, Pattern, Seat, Seats, Str, Value, VarId, ZoneId};
use crate::model::diag::{Problem, Span};

/// One entry of a skill's `effects`.
#[derive(Clone)]
pub(crate) struct EffectSpec {
    pub who: Who,
    pub make: MakeEffect,
    pub span: Span,
}

/// Gives the effect on one seat, unless there is nothing to do.
pub(crate) type MakeEffect = Arc<dyn Fn(&dyn Scene, Seat) -> Result<Option<Effect>, Problem> + Send + Sync>;

/// One use of a skill, as its effects may read it.
pub(crate) trait Scene {
    fn defs(&self) -> &Defs;

    fn owner(&self) -> Seat;

    fn turn(&self) -> Seat;

    fn picked_cards(&self) -> CardIds;

    fn event(&self) -> Result<FrameId, Problem>;

    /// The place of a field of the event, and its value.
    fn field(&self, name: &str) -> Result<(usize, &Value), Problem>;

    fn amount(&self, amount: &Amount) -> Result<i64, Problem>;

    fn seats(&self, who: &Who) -> Result<Seats, Problem>;

    /// Whether a card lies in everyone's sight, and in no hand.
    fn is_loose(&self, card: CardId) -> bool;

    /// Effects for a verb to run later, in this same scene.
    fn defer(&self, specs: &Arc<[EffectSpec]>) -> Value;
}

impl std::fmt::Debug for EffectSpec {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("EffectSpec").field(&self.span).finish()
    }
}

impl PartialEq for EffectSpec {
    fn eq(&self, other: &Self) -> bool {
        self.span == other.span
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Who {
    Owner,
    /// Each seat that was picked.
    Picked,
    Others,
    Everyone,
    /// A seat field of the event.
    Field(Str),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Amount {
    Fixed(i64),
    /// How many cards were picked.
    Picked,
    /// A number in the event.
    Field(Str),
    /// A variable of the owner.
    Var(VarId),
    /// How many cards the owner has in a zone.
    Zone(ZoneId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Compare(Amount, &'static [std::cmp::Ordering], Amount),
    /// A field of the event has this value.
    FieldIs(Str, Value),
    /// A variable of the owner has this value.
    VarIs(VarId, Value),
    /// The card, or one of the cards, in a field of the event matches.
    Matches(Str, Arc<Pattern>),
    OwnTurn,
    Not(Box<Condition>),
}
