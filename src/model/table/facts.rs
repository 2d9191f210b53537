//! What a seat has learnt of a card whose face it has not seen, such as that it is red, or is no heart.
//!
//! A fact belongs to a place in a pile. Where the seat loses track of which card is which, facts
//! are weakened in a way that depends only on what it saw, so that they never tell it more.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Table, fingerprint};
use crate::model::defs::{Back, CardId, CardIds, CardSet, Id, Mask, Place, Seat, Str, Written};

/// One thing that was told.
#[derive(Clone, Debug)]
pub(super) struct Clue {
    pub pattern: Str,
    pub fits: bool,
    fitting: Arc<CardSet>,
}

#[derive(Clone, Debug)]
pub(super) struct Fact {
    /// The cards that it may be.
    pub possible: CardSet,
    /// Those that are still worth showing.
    pub clues: Vec<Clue>,
}

/// By viewer and card. It is shared with checkpoints and forks until it changes.
pub(super) type Facts = Option<Arc<BTreeMap<(Seat, CardId), Arc<Fact>>>>;

impl Fact {
    fn add(&mut self, clue: Clue) {
        let possible = if clue.fits {
            self.possible.within(&clue.fitting)
        } else {
            self.possible.without(&clue.fitting)
        };
        let is_news = possible.count() < self.possible.count();
        self.possible = possible;
        if clue.fits {
            // "Not blue" says nothing once it is known to be red.
            self.clues.retain(|old| old.fits || old.fitting.within(&clue.fitting).count() > 0);
        }
        if is_news || clue.fits && self.clues.iter().all(|old| old.pattern != clue.pattern) {
            self.clues.push(clue);
        }
    }
}

impl Table {
    #[inline]
    pub fn has_facts(&self) -> bool {
        self.facts.is_some()
    }

    pub(super) fn fact(&self, viewer: Seat, card: CardId) -> Option<&Arc<Fact>> {
        self.facts.as_ref()?.get(&(viewer, card))
    }

    fn set_fact(&mut self, viewer: Seat, card: CardId, fact: Option<Arc<Fact>>) {
        if let Some(fact) = fact {
            Arc::make_mut(self.facts.get_or_insert_default()).insert((viewer, card), fact);
        } else if self.fact(viewer, card).is_some() {
            Arc::make_mut(self.facts.get_or_insert_default()).remove(&(viewer, card));
            self.facts.take_if(|facts| facts.is_empty());
        }
    }

    fn viewers(&self, among: Mask) -> impl Iterator<Item = Seat> + use<> {
        self.seats().chain([Seat::NOBODY]).filter(move |&viewer| among.has(viewer))
    }

    /// What a viewer has been told of a card, as a pattern such as `red !5`.
    pub fn clue_pattern(&self, viewer: Seat, card: CardId) -> String {
        let clues = self.fact(viewer, card).into_iter().flat_map(|fact| &fact.clues);
        let words = clues.map(|clue| format!("{}{}", if clue.fits { "" } else { "!" }, clue.pattern));
        words.collect::<Vec<_>>().join(" ")
    }

    /// Whether, by the facts that a viewer has, one card could be where another is.
    #[inline]
    pub fn could_be(&self, viewer: Seat, slot: CardId, card: CardId) -> bool {
        self.fact(viewer, slot).is_none_or(|fact| fact.possible.contains(card))
    }

    /// Sorts cards by all that a viewer can tell of them face down, the best known first.
    pub fn outline(&self, viewer: Seat, card: CardId) -> (Back, u32, u64) {
        let possible = self.fact(viewer, card).map(|fact| &fact.possible);
        let (count, print) = possible.map_or((u32::MAX, 0), |set| (set.count(), fingerprint(set.words())));
        (self.defs.back(card), count, print)
    }

    /// The true cards of a pile, in the order in which [`Self::pile_for`] gives them.
    pub fn slots_for(&self, viewer: Seat, place: Place) -> CardIds {
        let mut pile = self.pile(place).clone();
        if !self.defs.zones[place.zone].ordered && !self.audience(place).has(viewer) {
            let named = |card| if self.knows(viewer, card) { card } else { CardId::HIDDEN };
            pile.sort_by_cached_key(|&card| (named(card), self.outline(viewer, card)));
        }
        pile
    }

    pub fn disclose(&mut self, cards: &[CardId], pattern: &Written, to: Mask) {
        let all: CardIds = self.defs.card_ids().collect();
        let mut fitting = all.clone();
        fitting.retain(|card| pattern.pattern.matches(self.base_faces()[card.index()], None));
        let (all, fitting) = (CardSet::new(&all), Arc::new(CardSet::new(&fitting)));
        for &card in cards {
            for viewer in self.viewers(to) {
                let old = self.fact(viewer, card).map(|fact| Fact::clone(fact));
                let mut fact = old.unwrap_or_else(|| Fact { possible: all.clone(), clues: Vec::new() });
                let fits = fitting.contains(card);
                fact.add(Clue { pattern: pattern.text.clone(), fits, fitting: fitting.clone() });
                self.set_fact(viewer, card, Some(Arc::new(fact)));
            }
        }
    }

    /// These viewers can no longer tell the cards apart, so each may be whatever any of them may.
    pub fn mix_facts(&mut self, cards: &[CardId], viewers: Mask) {
        if !self.has_facts() || cards.len() < 2 {
            return;
        }
        for viewer in self.viewers(viewers) {
            let possible = cards
                .iter()
                .try_fold(CardSet::new(&[]), |all, &card| Some(all.with(&self.fact(viewer, card)?.possible)));
            let fact = possible.map(|possible| Arc::new(Fact { possible, clues: Vec::new() }));
            cards.iter().for_each(|&card| self.set_fact(viewer, card, fact.clone()));
        }
    }

    /// Some cards are about to be shown to the `witnesses`, and with `leave`, to leave their piles.
    #[cold]
    pub fn single_out(&mut self, cards: &[CardId], witnesses: Mask, leave: bool) {
        for viewer in self.viewers(if leave { Mask::ALL } else { witnesses }) {
            let (is_seen, mut gone) = (witnesses.has(viewer), CardSet::new(&[]));
            for &card in cards {
                let place = self.state(card).place;
                let is_followed = self.defs.zones[place.zone].ordered
                    || self.audience(place).has(viewer)
                    || is_seen && self.knows(viewer, card);
                if !is_followed {
                    let may_be_it = |&other: &CardId| {
                        !gone.contains(other)
                            && (!is_seen || !self.knows(viewer, other) && self.could_be(viewer, other, card))
                    };
                    let slots = self.pile(place).iter().copied().filter(may_be_it).collect();
                    self.take_from_among(viewer, card, slots);
                }
                if !is_followed || is_seen && leave {
                    self.set_fact(viewer, card, None);
                }
                gone.insert(card);
            }
        }
    }

    /// A card may have been any of these. Where each fact implies the next, the others keep all
    /// but the strongest, so five cards that are no hearts and one more are then at least four.
    fn take_from_among(&mut self, viewer: Seat, card: CardId, mut slots: CardIds) {
        slots.sort_by_cached_key(|&slot| self.outline(viewer, slot));
        let facts: Vec<Option<Arc<Fact>>> =
            slots.iter().map(|&slot| self.fact(viewer, slot).cloned()).collect();
        let implies = |pair: &[Option<Arc<Fact>>]| match (&pair[0], &pair[1]) {
            (Some(strong), Some(weak)) => strong.possible.without(&weak.possible).count() == 0,
            (_, weak) => weak.is_none(),
        };
        if !facts.windows(2).all(implies) {
            let only = if viewer.exists() { Mask::of(viewer) } else { Mask::SPECTATORS };
            return self.mix_facts(&slots, only);
        }
        for (slot, fact) in slots.into_iter().filter(|&slot| slot != card).zip(facts.into_iter().skip(1)) {
            self.set_fact(viewer, slot, fact);
        }
    }

    /// In a fork, the others know of the cards that were dealt again only what its viewer does.
    pub fn share_facts(&mut self, viewer: Seat, cards: impl Iterator<Item = CardId>) {
        for card in cards {
            let fact = self.fact(viewer, card).cloned();
            self.viewers(Mask::ALL).for_each(|other| self.set_fact(other, card, fact.clone()));
        }
    }
}
