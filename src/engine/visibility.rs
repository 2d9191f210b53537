//! What a script may read. The rules see everything; a bot or a hint sees what its seat knows, and
//! gets an error for anything else.

use super::{Flow, Res};
use crate::model::defs::{Card, CardId, Cards, Face, Holder, Pattern, Place, Seat, Value, VarId};
use crate::model::diag::Problem;
use crate::model::table::CardState;

impl Flow {
    /// Runs `work` through one seat's eyes, with no way to change the table.
    pub fn as_viewer<T>(&mut self, viewer: Seat, work: impl FnOnce(&mut Self) -> T) -> T {
        self.looking(Some(viewer), work)
    }

    /// The rules judge an answer with full sight, whoever is wondering about it.
    pub fn looking<T>(&mut self, viewer: Option<Seat>, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.step.viewer, viewer);
        let result = self.purely(work);
        self.step.viewer = before;
        result
    }

    pub fn hidden<T>(&self, what: &str) -> Res<T> {
        let viewer = self.step.viewer.unwrap_or(Seat::NOBODY);
        Err(Problem::new(format!("{what} is hidden from seat {viewer}"))
            .help("a bot or a hint may count hidden cards, and look only at `cards.known`")
            .into())
    }

    pub fn read_pile(&self, place: Place) -> Cards {
        match self.step.viewer {
            Some(viewer) if !self.table.audience(place).has(viewer) => self.table.pile_for(viewer, place),
            _ => Cards {
                ids: crate::model::defs::CardIds::from_slice(self.table.pile(place)),
                place: Some(place),
            },
        }
    }

    /// Whether a seat knows a card now, or did at some time in this step.
    pub fn has_seen(&self, seat: Seat, card: CardId) -> bool {
        self.table.knows(seat, card)
            || self.step.glimpsed.iter().any(|glimpse| glimpse.0 == card && glimpse.1.has(seat))
    }

    pub fn can_see(&self, card: CardId) -> bool {
        self.step.viewer.is_none_or(|viewer| self.has_seen(viewer, card))
    }

    pub(super) fn sees_role(&self, seat: Seat) -> bool {
        self.table.only_card(crate::model::defs::core::ROLE, seat).is_none_or(|card| self.can_see(card))
    }

    pub fn read_face(&self, card: CardId) -> Res<Face> {
        if self.can_see(card) { Ok(self.table.face(card)) } else { self.hidden("this card") }
    }

    /// Where a card is, which a seat that once saw its face may no longer know.
    pub fn read_state(&self, card: CardId) -> Res<&CardState> {
        match self.step.viewer {
            Some(viewer) if !self.table.knows(viewer, card) => self.hidden("this card"),
            _ => Ok(self.table.state(card)),
        }
    }

    pub fn read_card(&self, card: &Card) -> Res<Face> {
        if card.made || card.real.iter().all(|&real| self.can_see(real)) {
            Ok(card.face)
        } else {
            self.hidden("this card")
        }
    }

    pub fn id_matches(&self, card: CardId, pattern: &Pattern) -> Res<bool> {
        if self.step.viewer.is_none() || !pattern.reads().0 {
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

    /// A value with a placeholder for each card that the reader has not seen.
    #[inline]
    pub fn read_value(&self, value: &Value) -> Value {
        match value {
            Value::Int(_) | Value::Bool(_) | Value::Seat(_) | Value::Text(_) => value.clone(),
            _ if self.step.viewer.is_none() => value.clone(),
            _ => value.with_cards_swapped(&mut |card| {
                (!self.can_see(card)).then_some((CardId::HIDDEN, Face::default()))
            }),
        }
    }

    pub fn read_var(&self, holder: Holder, var: VarId) -> Res<Value> {
        if let Holder::Card(card) = holder {
            self.read_state(card)?;
        }
        match self.step.viewer {
            Some(viewer) if !self.table.var_audience(holder, var).has(viewer) => {
                self.hidden(&format!("`{}`", self.defs().vars.name(var)))
            }
            _ => Ok(self.read_value(self.table.get(holder, var))),
        }
    }
}
