//! Every outcome of chance. A fork keeps of a shuffle what the viewer saw, and draws all else afresh.

use super::Flow;
use crate::model::defs::{CardId, CardIds, CardSet, Place};

#[derive(Clone)]
enum Drawn {
    Order(CardIds),
    Card(CardId),
    Number(i64),
}

/// A true game draws the same again from its generator when a step is replayed. A fork's first step
/// was steered by what its viewer saw, so for that one, what was drawn is kept instead.
#[derive(Clone, Default)]
pub(super) struct Chance {
    kept: Vec<Drawn>,
    next: usize,
    is_keeping: bool,
}

impl Chance {
    pub fn keeping() -> Self {
        Self { is_keeping: true, ..Self::default() }
    }

    pub fn for_replay(&self) -> Self {
        Self { kept: self.kept.clone(), ..Self::default() }
    }

    pub fn mark(&mut self) {
        self.kept.clear();
    }

    pub fn rewind(&mut self) {
        self.next = 0;
    }

    fn replay(&mut self) -> Option<Drawn> {
        self.next += 1;
        self.kept.get(self.next - 1).cloned()
    }

    fn keep(&mut self, drawn: impl FnOnce() -> Drawn) {
        if self.is_keeping {
            self.kept.push(drawn());
        }
    }
}

impl Flow {
    /// Shuffles a pile below its first `keep` cards.
    pub(super) fn shuffle(&mut self, place: Place, keep: usize) {
        let mut order = self.table.pile(place).clone();
        // A skill may have drawn from the pile as it was being refilled.
        let keep = keep.min(order.len());
        let audience = self.table.audience(place);
        self.table.mix_facts(&order[keep..], crate::model::defs::Mask::ALL);
        order[keep..].iter().for_each(|&card| self.forget(card, audience));
        if let Some(Drawn::Order(kept)) = self.chance.replay()
            && kept.len() == order.len()
            && kept.iter().all(|&card| self.table.state(card).place == place)
        {
            order = kept;
        } else if let Some(places) = self.seen_of_shuffle(&order[keep..]) {
            let placed = CardSet::new(&places.iter().flatten().copied().collect::<Vec<_>>());
            let mut free: Vec<CardId> =
                order[keep..].iter().copied().filter(|&card| !placed.contains(card)).collect();
            free.sort_unstable();
            self.table.rng.shuffle(&mut free);
            order.truncate(keep);
            order.extend(places.into_iter().filter_map(|place| place.or_else(|| free.pop())));
        } else {
            self.table.rng.shuffle(&mut order[keep..]);
        }
        self.chance.keep(|| Drawn::Order(order.clone()));
        self.note_shuffle(place, &order[keep..]);
        self.table.reorder(place, order);
    }

    /// One of some cards, of which there is at least one. Their order makes no difference.
    pub fn random_card(&mut self, mut cards: Vec<CardId>) -> CardId {
        self.charge_size(cards.len() / 4);
        cards.sort_unstable();
        let card = match self.chance.replay() {
            Some(Drawn::Card(card)) if cards.contains(&card) => card,
            _ => self.suspected_card(&cards).unwrap_or_else(|| cards[self.table.rng.below(cards.len())]),
        };
        self.chance.keep(|| Drawn::Card(card));
        card
    }

    pub fn random_number(&mut self, least: i64, most: i64) -> i64 {
        let number = match self.chance.replay() {
            Some(Drawn::Number(number)) if (least..=most).contains(&number) => number,
            _ => self.suspected_number(least, most).unwrap_or_else(|| self.table.rng.between(least, most)),
        };
        self.chance.keep(|| Drawn::Number(number));
        number
    }
}
