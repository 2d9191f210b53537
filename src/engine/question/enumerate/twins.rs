//! Trying again with equal cards and other orders, which a script may tell apart.

use super::{Enumerator, REORDERED};
use crate::engine::question::meaning::Meanings;
use crate::engine::question::variants;
use crate::engine::{Flow, Res};
use crate::model::combo::Move;
use crate::model::defs::{Answer, CardId, CardIds};
use crate::model::table::Table;

impl Enumerator<'_> {
    /// Goes on with some cards, and if nothing comes of them, with their twins and in other orders.
    pub(super) fn selection(&mut self, flow: &mut Flow, answer: &Answer, play: Option<&Move>) -> Res<bool> {
        let (emitted, refused) = (self.emitted, self.refused);
        let stop = match play {
            Some(_) => self.attempt(flow, flow.sorted_by_level(answer.clone()), play)?,
            None => self.names(flow, answer)?,
        };
        if stop {
            return Ok(true);
        }
        if self.emitted > emitted || self.refused == refused || self.shallow {
            return Ok(false);
        }
        let budget = self.budget;
        for cards in self.other_selections(&flow.table, answer, play) {
            let mut other = answer.clone();
            other.cards[self.given..].copy_from_slice(&cards);
            let stop = self.attempt(flow, other, play)?;
            self.retries = self.retries.saturating_sub(budget - self.budget);
            let is_out = self.budget == 0 || self.retries == 0;
            self.budget = budget;
            if stop || self.emitted > emitted {
                return Ok(stop);
            }
            if is_out {
                break;
            }
        }
        if self.retries == 0 {
            self.gave_up |= self.has_false_twins(&flow.table, &answer.cards[self.given..]);
        }
        Ok(false)
    }

    pub(super) fn other_selections(
        &self,
        table: &Table,
        answer: &Answer,
        play: Option<&Move>,
    ) -> Vec<CardIds> {
        let (offer, (given, own)) = (self.offer(), answer.cards.split_at(self.given));
        let is_twin = |one, other| {
            self.alike(table, one, other)
                && play.is_none_or(|play| self.is_equivalent(table, play.reading, one, other))
        };
        let has_twin = |&card: &CardId| offer.open.iter().any(|&other| other != card && is_twin(card, other));
        let is_tested =
            offer.form.check.is_some() || offer.form.seats.as_ref().is_some_and(|slot| slot.filter.is_some());
        let reorders = is_tested && (2..=REORDERED).contains(&own.len());
        if self.retries == 0 || !reorders && !own.iter().any(has_twin) {
            return Vec::new();
        }
        let pool: CardIds = offer.open.iter().copied().filter(|card| !given.contains(card)).collect();
        let mut all = variants::replacements(own, &pool, &is_twin, &|_, _| false, self.retries + 1);
        if reorders {
            all = all.iter().flat_map(|cards| variants::orders(cards)).take(self.retries + 1).collect();
        }
        // A combination was tried in the order of its ranks, which need not be this one.
        all.retain(|cards| cards[..] != *own || reorders && play.is_some());
        all
    }

    /// Whether any of these cards has a twin that differs in its suit or in a hidden variable.
    pub(super) fn has_false_twins(&self, table: &Table, cards: &[CardId]) -> bool {
        let truth = Meanings::new(table, None);
        let differs =
            |one, other| table.face(one) != table.face(other) || truth.marks(one) != truth.marks(other);
        cards.iter().any(|&one| {
            self.offer().open.iter().any(|&other| self.alike(table, one, other) && differs(one, other))
        })
    }
}
