//! Every change to the table, and the TOML specs that produce some of them.

use std::sync::Arc;

use serde::Serialize;

use super::{
    CardId, CardIds, EventId, FrameId, KindId, Lifetime, Mask, Message, Pattern, PhaseId, Place, Seat,
    SkillId, StageId, Str, Value, VarId,
};
use crate::model::diag::Span;

/// A change to the table. Scripts and TOML skills make these; `flow::apply` carries them out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Effect {
    /// Moves cards. The whole batch has moved before any skill hears of it.
    Move {
        batch: Vec<Shift>,
        reason: Str,
        by: Seat,
    },
    /// Moves cards off the top of a pile, refilling it first if it is short.
    Draw {
        from: Place,
        to: Place,
        count: usize,
    },
    /// Moves cards to the discard pile.
    Discard {
        cards: CardIds,
        by: Seat,
    },
    Shuffle {
        place: Place,
    },
    /// Lets these seats know the cards where they lie.
    Reveal {
        cards: CardIds,
        to: Mask,
    },
    /// Has every seat that cannot see into their zone forget the cards.
    Conceal {
        cards: CardIds,
    },
    /// Makes a card count as another kind, for as long as it stays in zones that keep faces.
    Treat {
        card: CardId,
        kind: KindId,
    },
    /// Makes it common knowledge that a hand has no such card, until it gains one.
    Lack {
        seat: Seat,
        #[serde(skip)]
        pattern: Arc<Pattern>,
    },
    Set {
        holder: Holder,
        var: VarId,
        value: Value,
    },
    Adjust {
        holder: Holder,
        var: VarId,
        by: i64,
    },
    /// Changes a field of an event.
    Amend {
        event: FrameId,
        field: usize,
        value: Value,
    },
    /// Stops an event.
    Cancel {
        event: FrameId,
    },
    /// Announces a moment of an event, so that skills may act.
    Fire {
        event: FrameId,
        timing: super::TimingId,
    },
    Grant {
        seat: Seat,
        skill: SkillId,
        until: Lifetime,
    },
    Revoke {
        seat: Seat,
        skill: SkillId,
    },
    /// Switches off a seat's skills that have this id or tag, or undoes that once.
    Switch {
        seat: Seat,
        what: Str,
        on: bool,
        until: Lifetime,
    },
    /// Counts one use of a part of a skill against its limit.
    Spend {
        seat: Seat,
        skill: SkillId,
        part: u16,
        until: Lifetime,
    },
    /// Skips a phase of this turn.
    Skip {
        phase: PhaseId,
    },
    /// Says who has the next turn. An extra turn comes first, and then play goes on as it would have.
    NextTurn {
        seat: Seat,
        extra: bool,
    },
    /// Turns the order of play round.
    Reverse,
    /// Ends the phase, turn or stage when this step is over.
    End {
        what: Lifetime,
        next: Option<StageId>,
    },
    Say {
        message: Message,
        to: Mask,
    },
    /// Ends the game at once.
    Finish {
        winners: Mask,
    },
    /// Carries out a verb that the game declares, with a value for each of its fields.
    Perform {
        verb: EventId,
        fields: Vec<Value>,
    },
}

/// Some cards of a batch, and where they go.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Shift {
    pub cards: CardIds,
    pub to: Place,
    pub on_top: bool,
}

/// Whose variable it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Holder {
    Table,
    Seat(Seat),
    Card(CardId),
}

/// An effect as a TOML skill writes it, still to be told whom and what it is about.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EffectSpec {
    pub who: Who,
    pub step: Step,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Draw(Amount),
    /// Takes the cards in a field of the event into the hand.
    Take(Str),
    /// Gives the picked cards.
    Give,
    Set(VarId, Value),
    Adjust(VarId, Amount),
    Amend(Str, Value),
    Increase(Str, Amount),
    Cancel,
    Grant(SkillId, Lifetime),
    Revoke(SkillId),
    Skip(PhaseId),
    /// The first field is `who`.
    Perform(EventId, Vec<Argument>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Argument {
    Fixed(Value),
    Amount(Amount),
    Seat(Who),
    Seats(Who),
    Effects(Arc<[EffectSpec]>),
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
    Zone(super::ZoneId),
}

/// One condition of a TOML skill.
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
