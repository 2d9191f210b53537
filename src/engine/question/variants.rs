//! The other cards that could take the places of some that are picked.

use std::ops::ControlFlow;

use crate::model::defs::{CardId, CardIds};

type Pairing<'a> = &'a dyn Fn(CardId, CardId) -> bool;

/// Up to `most` selections from `pool` in which each card `may_replace` the one at its place in
/// `cards`. Of selections whose cards are `alike`, there is only one.
pub(in crate::engine) fn replacements(
    cards: &[CardId],
    pool: &[CardId],
    may_replace: Pairing,
    alike: Pairing,
    most: usize,
) -> Vec<CardIds> {
    let mut search = Search { cards, pool, may_replace, alike, most, places: Vec::new(), found: Vec::new() };
    let _ = search.extend();
    search.found
}

struct Search<'a> {
    cards: &'a [CardId],
    pool: &'a [CardId],
    may_replace: Pairing<'a>,
    alike: Pairing<'a>,
    most: usize,
    /// In the pool, for each card so far.
    places: Vec<usize>,
    found: Vec<CardIds>,
}

impl Search<'_> {
    fn extend(&mut self) -> ControlFlow<()> {
        if self.found.len() >= self.most {
            return ControlFlow::Break(());
        }
        let done = self.places.len();
        let Some(&card) = self.cards.get(done) else {
            self.found.push(self.places.iter().map(|&place| self.pool[place]).collect());
            return ControlFlow::Continue(());
        };
        // Cards that could replace one another are taken in the pool's order, so no set comes twice.
        let is_kin = |other: CardId| (self.may_replace)(card, other);
        let first = (0..done)
            .rfind(|&earlier| is_kin(self.cards[earlier]))
            .map_or(0, |earlier| self.places[earlier] + 1);
        let mut candidates: Vec<usize> =
            (first..self.pool.len()).filter(|&place| is_kin(self.pool[place])).collect();
        let still_wanted = self.cards[done + 1..].iter().filter(|&&later| is_kin(later)).count();
        candidates.truncate(candidates.len().saturating_sub(still_wanted));
        for (index, &place) in candidates.iter().enumerate() {
            if candidates[..index].iter().any(|&earlier| (self.alike)(self.pool[earlier], self.pool[place])) {
                continue;
            }
            self.places.push(place);
            self.extend()?;
            self.places.pop();
        }
        ControlFlow::Continue(())
    }
}

/// Every order of some cards, starting with their own.
pub(in crate::engine) fn orders(cards: &[CardId]) -> Vec<CardIds> {
    if cards.len() < 2 {
        return vec![cards.into()];
    }
    let mut all = Vec::new();
    for (place, &first) in cards.iter().enumerate() {
        for mut order in orders(&[&cards[..place], &cards[place + 1..]].concat()) {
            order.insert(0, first);
            all.push(order);
        }
    }
    all
}
