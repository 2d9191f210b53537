//! Which picks are the same choice, and which answers the same answer.

use rustc_hash::FxHashMap;

use crate::engine::Flow;
use crate::model::defs::{
    Answer, CardId, Exposing, Face, KindId, PartId, Picked, Place, Reading, Seat, Suit,
};
use crate::model::table::Table;

/// What picking a card amounts to. Two cards with one meaning are one choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Meaning {
    face: Face,
    place: Place,
    marks: u64,
}

/// The meanings of cards to one seat.
#[derive(Default)]
pub(super) struct Meanings {
    /// See [`Table::marks`].
    marks: FxHashMap<CardId, u64>,
}

impl Meanings {
    /// With `None`, hidden variables count too.
    pub fn new(table: &Table, viewer: Option<Seat>) -> Self {
        Self { marks: table.marks(viewer) }
    }

    pub fn marks(&self, card: CardId) -> u64 {
        self.marks.get(&card).copied().unwrap_or(0)
    }

    pub fn of(&self, table: &Table, card: CardId) -> Meaning {
        Meaning {
            face: face_that_matters(table, card),
            place: table.state(card).place,
            marks: self.marks(card),
        }
    }
}

/// A card's face, without its suit in a game where suits never matter.
pub(in crate::engine) fn face_that_matters(table: &Table, card: CardId) -> Face {
    let face = table.face(card);
    if table.defs.suits_matter() || !table.defs.kinds[face.kind].plain || table.is_set_apart(card) {
        return face;
    }
    Face::new(KindId::default(), Suit::None, face.rank)
}

/// An answer with all that makes no difference taken out, so that equal ones compare equal.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct AnswerKey {
    answer: Answer,
    cards: Vec<Meaning>,
    /// Of a card that it is aimed at, unless that has a place of its own in an ordered pile.
    target: Option<Meaning>,
    part: Option<PartId>,
    exposes: Exposing,
    played_as: Option<KindId>,
    reading: Option<Reading>,
}

impl Flow {
    pub fn answer_key(&self, picked: &Picked) -> AnswerKey {
        let table = &*self.table;
        let meanings = Meanings::new(&self.table, Some(picked.seat));
        let mut answer = Answer { name: None, way: None, ..picked.answer.clone() };
        let reading = picked.play.as_ref().map(|play| play.reading);
        let is_flush = reading.map_or(table.defs.shapes.has_flushes, |reading| {
            table.defs.shapes.shapes[reading.shape as usize].needs_suits()
        });
        let wild =
            picked.form.as_ref().and_then(|form| form.cards.as_ref()?.combination.as_ref()?.wild.as_ref());
        let meaning = |card: CardId| {
            let meaning = meanings.of(table, card);
            let suit_matters = is_flush || wild.is_some_and(|wild| table.matches(card, wild));
            if suit_matters { Meaning { face: table.face(card), ..meaning } } else { meaning }
        };
        let mut cards: Vec<Meaning> = answer.cards.drain(..).map(meaning).collect();
        let slot = picked.form.as_ref().and_then(|form| form.cards.as_ref());
        if answer.groups.is_empty() {
            if slot.is_none_or(|slot| slot.purposes.is_empty()) {
                cards.sort_unstable();
            }
        } else {
            let mut grouped: Vec<_> = answer.groups.iter().copied().zip(cards).collect();
            grouped.sort_by_key(|(group, _)| *group);
            (answer.groups, cards) = grouped.into_iter().unzip();
        }
        if !picked.form.as_ref().and_then(|form| form.seats.as_ref()).is_some_and(|slot| slot.ordered) {
            answer.seats.sort_unstable();
        }
        answer.unseen.sort_unstable();
        let played_as = picked.card.as_ref().filter(|card| card.made).map(|card| card.face.kind);
        let mut target = None;
        if let Some(crate::model::defs::Target::Card(card)) = answer.target
            && table.position(card).is_none()
        {
            target = Some(Meaning { face: table.face(card), ..meanings.of(table, card) });
            answer.target = None;
        }
        AnswerKey { answer, cards, target, part: picked.part, exposes: picked.exposes, played_as, reading }
    }
}
