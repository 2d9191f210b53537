//! Seats, and sets of them.

use std::fmt;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::limits;

/// A place at the table. Seats are numbered from 1 and lettered from `a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Seat(u8);

impl Seat {
    /// No seat: the owner of a shared zone, or a spectator.
    pub(crate) const NOBODY: Self = Self(limits::SEATS as u8);

    /// The seat with this number, if a table can have one.
    pub fn new(number: usize) -> Option<Self> {
        (1..=limits::SEATS).contains(&number).then(|| Self::at(number - 1))
    }

    /// The seat's number, from 1.
    pub fn number(self) -> usize {
        if self.exists() { self.index() + 1 } else { 0 }
    }

    pub(crate) fn at(index: usize) -> Self {
        Self(index as u8)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn exists(self) -> bool {
        self != Self::NOBODY
    }

    /// Reads a seat's letter or number.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        match word.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Self::new((letter.to_ascii_lowercase() - b'a') as usize + 1)
            }
            _ => Self::new(word.parse().ok()?),
        }
    }
}

impl TryFrom<usize> for Seat {
    type Error = String;

    fn try_from(number: usize) -> Result<Self, String> {
        Self::new(number)
            .or((number == 0).then_some(Self::NOBODY))
            .ok_or(format!("there is no seat {number}"))
    }
}

impl From<Seat> for usize {
    fn from(seat: Seat) -> Self {
        seat.number()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.exists() { write!(f, "{}", (b'a' + self.0) as char) } else { f.write_str("nobody") }
    }
}

/// Seats in an order that matters, possibly with repeats.
pub(crate) type Seats = SmallVec<[Seat; 16]>;

/// A set of seats. [`Seat::NOBODY`] in it stands for the spectators.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Mask(pub u32);

impl Mask {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);
    pub const SPECTATORS: Self = Self(1 << Seat::NOBODY.0);

    /// Just this seat, or no one if it is nobody.
    pub fn of(seat: Seat) -> Self {
        if seat.exists() { Self(1 << seat.0) } else { Self::NONE }
    }

    pub fn has(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Seat> for Mask {
    fn from_iter<T: IntoIterator<Item = Seat>>(seats: T) -> Self {
        seats.into_iter().fold(Self::NONE, |mask, seat| mask.with(Self::of(seat)))
    }
}
