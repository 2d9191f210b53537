//! Every change to the table.

use std::sync::Arc;

use serde::Serialize;

use super::{
    Burden, CardId, CardIds, EventId, FrameId, KindId, Lifetime, Mask, Message, Pattern, PhaseId, Place,
    Seat, SkillId, StageId, Str, Suit, Until, Value, VarId,
};

/// A change to the table. Scripts and TOML skills make these, and `Flow::apply` carries them out.
/// As data it is what `--trace --json` shows, where `engine::effect_data` has put names for its ids.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Effect {
    /// Moves cards. The whole batch has moved before any skill hears of it.
    Move {
        batch: smallvec::SmallVec<[Shift; 1]>,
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
    /// Lets these seats know of each card whether it fits a pattern.
    Disclose {
        cards: CardIds,
        pattern: Written,
        to: Mask,
    },
    /// Puts a seat in a team, or in none.
    Join {
        seat: Seat,
        team: Option<super::TeamId>,
    },
    /// Makes a card count as another kind, for as long as it stays in zones that keep faces.
    Treat {
        card: CardId,
        kind: KindId,
    },
    /// Changes how all the cards of the table rank.
    Order {
        #[serde(flatten)]
        change: OrderChange,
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
        #[serde(skip)]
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
        #[serde(skip)]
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
        until: Until,
        /// What the skill is to know, such as whom it is against.
        #[serde(skip)]
        value: Value,
    },
    /// Lays something on a seat for a while.
    Impose {
        seat: Seat,
        #[serde(flatten)]
        condition: Burden,
        until: Until,
    },
    /// Counts a skill as not yet used within its limit's period.
    Restore {
        seat: Seat,
        skill: SkillId,
    },
    /// Gives one seat's copy of a skill another text.
    Reword {
        seat: Seat,
        skill: SkillId,
        text: Str,
    },
    /// Turns a skill with two sides to the other.
    Flip {
        seat: Seat,
        skill: SkillId,
    },
    /// Lets everyone see the cards for as long as they stay where they are.
    Expose {
        cards: CardIds,
    },
    /// Gives a card another place in its pile, from 0.
    Reposition {
        card: CardId,
        place: usize,
    },
    /// Adds a phase to this turn, straight after the one in progress.
    ExtraPhase {
        phase: PhaseId,
    },
    /// Has two seats change places in the order of play.
    SwapPlaces {
        seat: Seat,
        other: Seat,
    },
    /// Ends the turn at once, leaving undone all that is in progress.
    Abandon,
    Revoke {
        seat: Seat,
        skill: SkillId,
        /// The cards that are to stop giving it. With none, it goes whatever gave it.
        #[serde(skip_serializing_if = "Option::is_none")]
        from: Option<CardIds>,
    },
    /// Switches off a seat's skills that have this id or tag, or after `!` its own that lack it, or undoes that once.
    Switch {
        seat: Seat,
        what: Str,
        on: bool,
        until: Until,
    },
    /// Counts one use of a part of a skill against its limit.
    Spend {
        seat: Seat,
        skill: SkillId,
        part: u16,
        /// A fingerprint of what the limit is kept by, or 0.
        #[serde(skip)]
        key: u64,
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
        #[serde(skip)]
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
        #[serde(skip)]
        fields: Vec<Value>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub(crate) enum OrderChange {
    /// Lifts cards above all the rest.
    Promote { pattern: Written },
    /// Gives cards another suit or rank.
    CountAs {
        pattern: Written,
        word: Str,
        #[serde(skip)]
        suit: Option<Suit>,
        #[serde(skip)]
        rank: Option<u8>,
    },
    /// Says which cards are wild.
    Wild { pattern: Written },
    /// Undoes all these.
    Reset,
}

/// A pattern, with the text that it was read from.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub(crate) struct Written {
    pub text: Str,
    #[serde(skip)]
    pub pattern: Arc<Pattern>,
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
