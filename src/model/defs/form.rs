//! The shape of an answer that a question will take, and answers themselves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    Card, CardId, CardIds, Face, FrameId, Handler, Message, PartId, Pattern, Place, Play, Seat, Seats, Str,
    ZoneId, copy_of,
};

pub(crate) const PASS: &str = "pass";
pub(crate) const PICK: &str = "pick";

/// A verb, and what must follow it: cards, then an option, a number, a zone or card to aim at, and seats.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Form {
    pub verb: Str,
    pub cards: Option<CardSlot>,
    /// It wants one card that counts as this: from the hand, or made by a conversion.
    pub playing: Option<Arc<Pattern>>,
    /// Says whether the card being played may be, and at whom.
    pub aim: Option<Handler>,
    pub options: Vec<Str>,
    pub number: Option<(i64, i64)>,
    /// The number that the verb alone means.
    pub usual: Option<i64>,
    pub target: Option<Arc<TargetSlot>>,
    pub seats: Option<SeatSlot>,
    /// Has the last word on a whole answer.
    pub check: Option<Handler>,
    /// Scores a whole answer for the `rule` bot.
    pub hint: Option<Hint>,
    /// Other seats do not see what was answered.
    pub secret: bool,
    /// Bots do not choose it unless they must.
    pub people_only: bool,
    /// Everyone may know who is asked for it.
    pub is_open: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Hint {
    Fixed(i64),
    Script(Handler),
}

impl Form {
    pub fn new(verb: &str) -> Self {
        Self { verb: verb.into(), ..Self::default() }
    }

    pub fn wants_nothing(&self) -> bool {
        self.cards.is_none()
            && self.playing.is_none()
            && self.options.is_empty()
            && self.number.is_none()
            && self.target.is_none()
            && self.seats.is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CardSlot {
    pub least: usize,
    pub most: usize,
    /// With none, the cards that the seat holds.
    pub from: Option<Selection>,
    pub narrowings: Vec<Narrowing>,
    pub spread: Option<Spread>,
    pub quotas: Vec<Quota>,
    /// Every card is to be put in one of these groups, in order.
    pub groups: Vec<Str>,
    /// What the first card is for, then the second, and so on. With any, their order matters.
    pub purposes: Vec<Str>,
    pub combination: Option<Combination>,
    /// Cards in zones hidden from the seat are shown to it, not picked blind.
    pub face_up: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Selection {
    Matching(Arc<Pattern>),
    These(CardIds),
}

/// A rule that takes cards off the offer, with the reason that a seat is given.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Narrowing {
    pub keep: Selection,
    pub reason: Arc<Message>,
    /// It is waived when it would leave no card.
    pub if_able: bool,
}

/// The picked cards must hold as many as they can of some cards, or of sets of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Quota {
    pub among: Selection,
    /// No more sets than this are demanded.
    pub most: usize,
    /// The cards in a set, and what they must agree in.
    pub width: usize,
    pub respect: Option<Respect>,
    /// Only sets at consecutive levels count.
    pub is_run: bool,
    pub reason: Option<Arc<Message>>,
}

/// A zone or a card that an answer is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Target {
    Zone(Place),
    Card(CardId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TargetSlot {
    pub is_zone: bool,
    pub among: Targets,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Targets {
    These(Vec<Target>),
    /// A script gives them for the answer so far.
    Given(Handler),
}

impl Target {
    /// The zones or the cards that a value holds, unless it holds anything else.
    pub fn all_in(value: &super::Value, is_zone: bool) -> Option<Vec<Self>> {
        use super::Value;
        Some(match value {
            Value::List(items) => {
                items.iter().map(|item| Self::all_in(item, is_zone)).collect::<Option<Vec<_>>>()?.concat()
            }
            Value::Cards(cards) if is_zone => vec![Self::Zone(cards.place?)],
            Value::Card(_) | Value::Cards(_) if !is_zone => {
                value.cards().iter().copied().map(Self::Card).collect()
            }
            _ => return None,
        })
    }
}

/// The picked cards must all agree, or all differ, in one respect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub same: bool,
    pub respect: Respect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Respect {
    Suit,
    Color,
    Rank,
    Id,
}

impl Respect {
    pub const NAMED: [(&str, Self); 4] =
        [("suit", Self::Suit), ("color", Self::Color), ("rank", Self::Rank), ("id", Self::Id)];

    /// The key of the text that names it.
    pub fn text_key(self) -> &'static str {
        ["respect_suit", "respect_color", "respect_rank", "respect_id"][self as usize]
    }

    /// A number that two faces share if they agree in this respect.
    pub fn of(self, face: Face) -> usize {
        match self {
            Self::Suit => face.suit as usize,
            Self::Color => face.color as usize,
            Self::Rank => face.rank.into(),
            Self::Id => face.kind.0.into(),
        }
    }
}

/// The cards must make one of the game's shapes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Combination {
    pub to_beat: Option<Arc<Play>>,
    pub wild: Option<Arc<Pattern>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SeatSlot {
    pub least: usize,
    pub most: usize,
    /// With none, the living seats.
    pub from: Option<Seats>,
    pub not_self: bool,
    pub filter: Option<Handler>,
    pub conditions: Vec<super::Condition>,
    /// The same seats in another order are another answer.
    pub ordered: bool,
    /// A seat may be named more than once, to share out an amount.
    pub repeats: bool,
}

/// An answer as it is given and recorded: physical cards and seats, never a place in a list.
#[derive(Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Answer {
    pub verb: Str,
    /// Which of several offers with this verb it takes up, from 1. With none, the first that it fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub way: Option<u16>,
    #[serde(skip_serializing_if = "SmallVec::is_empty")]
    pub cards: SmallVec<[CardId; 8]>,
    /// The group of each of `cards`, when they are being arranged.
    #[serde(skip_serializing_if = "SmallVec::is_empty")]
    pub groups: SmallVec<[u8; 16]>,
    #[serde(skip_serializing_if = "SmallVec::is_empty")]
    pub unseen: SmallVec<[Unseen; 2]>,
    /// What the cards are played as, when there is a choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<Str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    #[serde(skip_serializing_if = "SmallVec::is_empty")]
    pub seats: Seats,
}

impl Clone for Answer {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            verb: self.verb.clone(),
            way: self.way,
            cards: copy_of(&self.cards),
            groups: copy_of(&self.groups),
            unseen: copy_of(&self.unseen),
            name: self.name.clone(),
            option: self.option.clone(),
            number: self.number,
            target: self.target,
            seats: copy_of(&self.seats),
        }
    }
}

/// A card that is picked blind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Unseen {
    pub zone: ZoneId,
    pub seat: Seat,
    /// Its place in an ordered pile, from 0. With none, it is taken at random.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<u16>,
}

impl Unseen {
    pub fn any_in(place: Place) -> Self {
        Self { zone: place.zone, seat: place.seat, at: None }
    }

    pub fn place(self) -> Place {
        Place { zone: self.zone, seat: self.seat }
    }
}

impl Answer {
    pub fn new(verb: &str) -> Self {
        Self { verb: verb.into(), ..Self::default() }
    }

    pub fn is_pass(&self) -> bool {
        self.verb == PASS
    }

    /// Whether it has gone on to what follows the cards and their name.
    pub fn has_tail(&self) -> bool {
        self.option.is_some() || self.number.is_some() || self.target.is_some() || !self.seats.is_empty()
    }

    pub fn card_count(&self) -> usize {
        self.cards.len() + self.unseen.len()
    }
}

/// The hidden cards, two at the most, whose skills an answer relies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Exposing([CardId; 2]);

impl Default for Exposing {
    fn default() -> Self {
        Self::NOTHING
    }
}

impl Exposing {
    pub const NOTHING: Self = Self([CardId::HIDDEN; 2]);

    pub fn of(card: CardId) -> Self {
        Self([card, CardId::HIDDEN])
    }

    /// With one more card, unless it has that already or has no room.
    pub fn and(self, card: CardId) -> Option<Self> {
        match self.0 {
            [CardId::HIDDEN, _] => Some(Self::of(card)),
            [first, CardId::HIDDEN] if first != card => Some(Self([first, card])),
            _ => None,
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NOTHING
    }

    pub fn has(self, card: CardId) -> bool {
        self.0.contains(&card)
    }

    pub fn cards(self) -> impl Iterator<Item = CardId> {
        self.0.into_iter().filter(|&card| card != CardId::HIDDEN)
    }
}

/// An answer with what the engine made of it, as scripts see it.
#[derive(Clone, Debug)]
pub(crate) struct Picked {
    pub seat: Seat,
    /// The number of the question for which it was judged legal, or 0.
    pub question: u32,
    pub answer: Answer,
    /// Which of the question's offers it takes up.
    pub offer: usize,
    /// The card that is being played, converted or not.
    pub card: Option<Card>,
    pub play: Option<Arc<Play>>,
    pub event: Option<FrameId>,
    pub part: Option<PartId>,
    pub form: Option<Arc<Form>>,
    pub exposes: Exposing,
}

/// The same answer to another question is equal.
impl PartialEq for Picked {
    fn eq(&self, other: &Self) -> bool {
        let Self { seat, question: _, answer, offer, card, play, event, part, form, exposes: _ } = self;
        (seat, answer, offer, card) == (&other.seat, &other.answer, &other.offer, &other.card)
            && (play, event, part, form) == (&other.play, &other.event, &other.part, &other.form)
    }
}

impl Picked {
    #[inline(always)]
    pub fn pass(seat: Seat) -> Self {
        Self {
            seat,
            question: 0,
            answer: Answer { verb: Str::new_inline(PASS), ..Answer::default() },
            offer: 0,
            card: None,
            play: None,
            event: None,
            part: None,
            form: None,
            exposes: Exposing::NOTHING,
        }
    }
}
