//! What a script may read. The rules see everything; a bot or a hint sees what its seat knows, and
//! gets an error for anything else.

use super::{Flow, Res};
use crate::model::defs::{Card, CardId, Cards, Face, Holder, Mask, Pattern, Place, Seat, Value, VarId};
use crate::model::diag::{Problem, Sentence, words};
use crate::model::table::CardState;

#[derive(Clone)]
struct Glimpse {
    card: CardId,
    known: Mask,
}

/// Who knew which card earlier in this step, and has lost track of it.
#[derive(Clone, Default)]
pub(super) struct Glimpses(Vec<Glimpse>);

impl Glimpses {
    pub fn note(&mut self, card: CardId, known: Mask) {
        self.0.push(Glimpse { card, known });
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The cards that a seat has lost track of, each with the number of that time, from 1.
    pub fn of(&self, seat: Seat) -> impl Iterator<Item = (usize, CardId)> {
        let numbered = (1..).zip(&self.0);
        numbered
            .filter(move |(_, glimpse)| glimpse.known.has(seat))
            .map(|(number, glimpse)| (number, glimpse.card))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Flow {
    #[cold]
    pub fn hidden<T>(&self, what: Sentence) -> Res<T> {
        let viewer = self.mode.viewer().unwrap_or(Seat::NOBODY);
        Err(Problem::new(words::hidden(what, viewer)).help(words::help_count_hidden()).into())
    }

    pub fn read_pile(&self, place: Place) -> Cards {
        match self.mode.viewer() {
            Some(viewer) if !self.table.audience(place).has(viewer) => self.table.pile_for(viewer, place),
            _ => Cards {
                ids: crate::model::defs::CardIds::from_slice(self.table.pile(place)),
                place: Some(place),
            },
        }
    }

    /// Whether a seat knows a card now, or did at some time in this step.
    pub fn has_seen(&self, seat: Seat, card: CardId) -> bool {
        self.table.knows(seat, card) || self.glimpses.of(seat).any(|(_, seen)| seen == card)
    }

    pub fn can_see(&self, card: CardId) -> bool {
        self.mode.viewer().is_none_or(|viewer| self.has_seen(viewer, card))
    }

    pub(super) fn sees_role(&self, seat: Seat) -> bool {
        self.table.first_card(crate::model::defs::core::ROLE, seat).is_none_or(|card| self.can_see(card))
    }

    pub fn read_face(&self, card: CardId) -> Res<Face> {
        if self.can_see(card) { Ok(self.table.face(card)) } else { self.hidden(words::this_card()) }
    }

    /// Whether the reader knows where a card is, which a seat that once saw its face may not.
    #[inline]
    pub fn can_place(&self, card: CardId) -> bool {
        self.mode.viewer().is_none_or(|viewer| self.table.knows(viewer, card))
    }

    pub fn read_state(&self, card: CardId) -> Res<&CardState> {
        if self.can_place(card) { Ok(self.table.state(card)) } else { self.hidden(words::this_card()) }
    }

    pub fn read_card(&self, card: &Card) -> Res<Face> {
        if card.made || card.real.iter().all(|&real| self.can_see(real)) {
            Ok(card.face)
        } else {
            self.hidden(words::this_card())
        }
    }

    pub fn id_matches(&self, card: CardId, pattern: &Pattern) -> Res<bool> {
        if self.mode.viewer().is_none() || !pattern.reads().0 {
            return Ok(pattern.matches(self.read_face(card)?, Some(self.table.state(card).place.zone)));
        }
        self.read_state(card).map(|state| pattern.matches(state.face, Some(state.place.zone)))
    }

    pub fn card_matches(&self, card: &Card, pattern: &Pattern) -> Res<bool> {
        let zone = match card.real.as_slice() {
            [real] if !card.made && pattern.reads().0 => Some(self.read_state(*real)?.place.zone),
            _ => None,
        };
        Ok(pattern.matches(self.read_card(card)?, zone))
    }

    /// Whether the reader is sure to see all of a value.
    #[inline]
    pub fn is_open(&self, value: &Value) -> bool {
        value.is_small() || self.mode.viewer().is_none() || matches!(value, Value::Text(_))
    }

    /// A value with a placeholder for each card that the reader has not seen.
    #[inline]
    pub fn read_value(&self, value: &Value) -> Value {
        match value {
            _ if self.is_open(value) => value.clone(),
            _ => value.with_cards_swapped(&mut |card| {
                (!self.can_see(card)).then_some((CardId::HIDDEN, Face::default()))
            }),
        }
    }

    pub(super) fn holds_already(&self, holder: Holder, var: VarId, value: &Value) -> Res<bool> {
        match self.mode.viewer() {
            None => Ok(self.table.get(holder, var) == value),
            Some(_) => Ok(self.read_var(holder, var)? == *value),
        }
    }

    pub fn read_var(&self, holder: Holder, var: VarId) -> Res<Value> {
        if let Holder::Card(card) = holder {
            self.read_state(card)?;
        }
        match self.mode.viewer() {
            Some(viewer) if !self.table.var_audience(holder, var).has(viewer) => {
                self.hidden(words::verbatim(format!("`{}`", self.defs().vars.name(var))))
            }
            _ => Ok(self.read_value(self.table.get(holder, var))),
        }
    }
}
