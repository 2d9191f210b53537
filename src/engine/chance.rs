//! Every outcome of chance. A fork keeps of a shuffle what the viewer saw, and draws all else afresh.

use super::Flow;
use crate::model::defs::{CardId, CardIds, Place};

/// How a shuffle came out.
#[derive(Clone, Debug)]
pub(super) struct Shuffled {
    pub place: Place,
    pub order: CardIds,
    /// How many glimpses the step had had by then.
    pub glimpses: usize,
}

impl Flow {
    /// Shuffles a pile below its first `keep` cards.
    pub(super) fn shuffle(&mut self, place: Place, keep: usize) {
        let mut order = self.table.pile(place).clone();
        // A skill may have drawn from the pile as it was being refilled.
        let keep = keep.min(order.len());
        let audience = self.table.audience(place);
        order[keep..].iter().for_each(|&card| self.forget(card, audience));
        match self.seen_of_shuffle(&order[keep..]) {
            Some(places) => {
                let placed =
                    crate::model::defs::CardSet::new(&places.iter().flatten().copied().collect::<Vec<_>>());
                let mut free: Vec<CardId> =
                    order[keep..].iter().copied().filter(|&card| !placed.contains(card)).collect();
                free.sort_unstable();
                self.table.rng.shuffle(&mut free);
                order.truncate(keep);
                order.extend(places.into_iter().filter_map(|place| place.or_else(|| free.pop())));
            }
            None => self.table.rng.shuffle(&mut order[keep..]),
        }
        self.note_shuffle(place, &order[keep..]);
        self.table.reorder(place, order);
    }

    /// One of some cards, of which there is at least one. Their order makes no difference.
    pub fn random_card(&mut self, mut cards: Vec<CardId>) -> CardId {
        self.charge_size(cards.len() / 4);
        cards.sort_unstable();
        self.suspected_card(&cards).unwrap_or_else(|| cards[self.table.rng.below(cards.len())])
    }

    pub fn random_number(&mut self, least: i64, most: i64) -> i64 {
        self.suspected_number(least, most).unwrap_or_else(|| self.table.rng.between(least, most))
    }
}
