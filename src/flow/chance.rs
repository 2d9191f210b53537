//! Every outcome of chance. In a fork, each is kept if the viewer saw it and drawn afresh if not.

use super::Flow;
use crate::defs::{CardId, CardIds, Place};

#[derive(Clone, Debug)]
pub(super) enum Outcome {
    /// The shuffled cards, and how many glimpses the step had had by then.
    Order(CardIds, usize),
    Card(CardId, usize),
    Number(i64),
}

impl Flow {
    /// Shuffles a pile below its first `keep` cards.
    pub(super) fn shuffle(&mut self, place: Place, keep: usize) {
        let mut order = self.table.pile(place).clone();
        // A skill may have drawn from the pile as it was being refilled.
        let keep = keep.min(order.len());
        let audience = self.table.audience(place);
        order[keep..].iter().for_each(|&card| self.forget(card, audience));
        let mark = self.step.glimpsed.len();
        match self.earlier_outcome() {
            Some(Outcome::Order(earlier, mark)) if earlier.len() == order.len() - keep => {
                let pinned = |card: CardId| order[keep..].contains(&card) && self.is_pinned(card, mark);
                let places: Vec<Option<CardId>> =
                    earlier.iter().map(|&card| Some(card).filter(|&card| pinned(card))).collect();
                let mut free: Vec<CardId> =
                    order[keep..].iter().copied().filter(|&card| !places.contains(&Some(card))).collect();
                free.sort_unstable();
                self.table.rng.shuffle(&mut free);
                order.truncate(keep);
                order.extend(places.into_iter().filter_map(|place| place.or_else(|| free.pop())));
            }
            _ => self.table.rng.shuffle(&mut order[keep..]),
        }
        self.note_outcome(|| Outcome::Order(order[keep..].into(), mark));
        self.table.reorder(place, order);
    }

    /// One of some cards, of which there is at least one. Their order makes no difference.
    pub fn random_card(&mut self, mut cards: Vec<CardId>) -> CardId {
        cards.sort_unstable();
        if let Some(Outcome::Card(earlier, mark)) = self.earlier_outcome() {
            if cards.contains(&earlier) && self.is_pinned(earlier, mark) {
                cards = vec![earlier];
            } else if !cards.iter().all(|&card| self.is_pinned(card, mark)) {
                cards.retain(|&card| !self.is_pinned(card, mark));
            }
        }
        let (card, mark) = (cards[self.table.rng.below(cards.len())], self.step.glimpsed.len());
        self.note_outcome(|| Outcome::Card(card, mark));
        card
    }

    /// A number that everyone sees.
    pub fn random_number(&mut self, least: i64, most: i64) -> i64 {
        let number = match self.earlier_outcome() {
            Some(Outcome::Number(earlier)) => earlier,
            _ => self.table.rng.between(least, most),
        };
        self.note_outcome(|| Outcome::Number(number));
        number
    }
}
