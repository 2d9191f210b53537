//! How long something lasts, and the changes that can be laid on a seat for that long.

use std::sync::Arc;

use serde::Serialize;

use super::{FrameId, Lifetime, Pattern, Seat, Str, TimingId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Until {
    Period(Lifetime),
    /// Until this timing has next been heard about this seat, or that seat is out.
    Timing {
        timing: TimingId,
        seat: Seat,
    },
    /// Until this verb has been carried out, and at the longest until the end of the step.
    Finished {
        event: FrameId,
    },
    /// The timing that it waited for is being heard now.
    Heard {
        event: FrameId,
    },
}

impl From<Lifetime> for Until {
    fn from(period: Lifetime) -> Self {
        Self::Period(period)
    }
}

/// What holds for a seat for a while, whatever becomes of the skill that began it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "what", rename_all = "snake_case")]
pub(crate) enum Burden {
    /// Adds to a query about the seat.
    Boost { timing: TimingId, amount: i64, among: Among },
    /// Makes a query about the seat true or false.
    Verdict { timing: TimingId, value: bool, among: Among },
    /// Everyone sees its hand.
    OpenHand,
    /// Another seat answers its questions, and sees its cards.
    Controlled { by: Seat },
    /// Its turns come round although it is out.
    KeepsTurns,
}

/// The occasions of a query that a change is for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Among {
    All,
    /// Its card fits.
    Cards(#[serde(skip)] Arc<Pattern>),
    /// Another of its seats is this one.
    Seat(Seat),
    /// One of its texts is this.
    Word(Str),
}
