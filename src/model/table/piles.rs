//! Where each card lies, what it counts as, and who knows it.

use super::{CardState, Table};
use crate::model::defs::{
    Burden, Card, CardId, CardIds, Cards, Face, Id, KindId, Mask, Pattern, Place, Seat, ZoneId, core,
};

#[inline]
fn remove(pile: &mut CardIds, card: CardId) {
    let cards = &mut pile[..];
    if let Some(at) = cards.iter().position(|&other| other == card) {
        let last = cards.len() - 1;
        if at < last {
            cards.copy_within(at + 1.., at);
        }
        pile.truncate(last);
    }
}

impl Table {
    pub fn place(&self, zone: ZoneId, seat: Seat) -> Place {
        Place { zone, seat: if self.defs.zones[zone].shared { Seat::NOBODY } else { seat } }
    }

    /// Nobody has a pile of each seat zone too, which stays empty.
    fn pile_index(&self, place: Place) -> usize {
        let zone = &self.defs.zones[place.zone];
        let owner = place.seat.index().min(self.seat_count);
        if zone.shared { zone.slot } else { self.shared_zones + owner * self.seat_zones + zone.slot }
    }

    pub fn pile(&self, place: Place) -> &CardIds {
        &self.piles[self.pile_index(place)]
    }

    #[inline(always)]
    pub(super) fn pile_mut(&mut self, place: Place) -> &mut CardIds {
        let index = self.pile_index(place);
        if self.changed_piles.last() != Some(&index) {
            self.changed_piles.push(index);
        }
        &mut self.piles[index]
    }

    pub fn hand(&self, seat: Seat) -> &CardIds {
        self.pile(Place { zone: core::HAND, seat })
    }

    /// Every pile that can hold cards.
    pub fn places(&self) -> Vec<Place> {
        let owners = |shared| if shared { vec![Seat::NOBODY] } else { self.seats().collect() };
        self.defs
            .zones
            .iter()
            .flat_map(|(zone, _, def)| owners(def.shared).into_iter().map(move |seat| Place { zone, seat }))
            .collect()
    }

    /// Who sees the faces in a pile.
    #[inline]
    pub fn audience(&self, place: Place) -> Mask {
        let usual = self.audience_of(self.defs.zones[place.zone].visible, place.seat);
        if self.book.imposed.is_empty() { usual } else { self.widened(usual, place) }
    }

    #[cold]
    fn widened(&self, usual: Mask, place: Place) -> Mask {
        let own = self.book.imposed.iter().filter(|imposed| imposed.seat == place.seat);
        own.fold(usual, |audience, imposed| match imposed.condition {
            Burden::OpenHand if place.zone == core::HAND => Mask::ALL,
            Burden::Controlled { by } if usual.has(place.seat) && place.zone != core::ROLE => {
                audience.with(Mask::of(by))
            }
            _ => audience,
        })
    }

    /// Whether a seat has a card before its eyes, and so can pick it by name.
    #[inline]
    pub fn is_in_view(&self, seat: Seat, card: CardId) -> bool {
        self.audience(self.state(card).place).has(seat) || self.exposed.contains(&card)
    }

    /// False for a card from the deck list of a seat that this table does not have.
    pub fn is_in_game(&self, card: CardId) -> bool {
        self.defs.home(card).is_none_or(|home| !home.seat.exists() || home.seat.index() < self.seat_count)
    }

    pub fn state(&self, card: CardId) -> &CardState {
        &self.cards[card.index()]
    }

    /// Where a card lies in its pile, from 0, if the pile's order matters.
    pub fn position(&self, card: CardId) -> Option<usize> {
        let place = self.state(card).place;
        if !self.defs.zones[place.zone].ordered {
            return None;
        }
        self.pile(place).iter().position(|&other| other == card)
    }

    pub fn face(&self, card: CardId) -> Face {
        self.state(card).face
    }

    #[inline]
    pub fn card(&self, card: CardId) -> Card {
        let real = smallvec::SmallVec::from_buf_and_len([card; 8], 1);
        Card { face: self.face(card), real, made: false, skill: None, terms: 0 }
    }

    pub fn knows(&self, seat: Seat, card: CardId) -> bool {
        self.cards.get(card.index()).is_some_and(|state| state.known.has(seat))
    }

    #[inline]
    pub fn matches(&self, card: CardId, pattern: &Pattern) -> bool {
        let state = self.state(card);
        pattern.matches(state.face, Some(state.place.zone))
    }

    pub fn keep_matching(&self, cards: &mut CardIds, pattern: &Pattern) {
        match *pattern {
            Pattern::Suit(suit) => self.keep(cards, |state| state.face.suit == suit),
            Pattern::Kinds(ref kinds) => self.keep(cards, |state| kinds[state.face.kind.index()]),
            _ => self.keep(cards, |state| pattern.matches(state.face, Some(state.place.zone))),
        }
    }

    #[inline(always)]
    fn keep(&self, cards: &mut CardIds, fits: impl Fn(&CardState) -> bool) {
        // With no branch on the result, which a processor cannot foresee.
        let (all, states, mut kept) = (&mut cards[..], &self.cards[..], 0);
        for index in 0..all.len() {
            let card = all[index];
            all[kept] = card;
            kept += usize::from(fits(&states[card.index()]));
        }
        cards.truncate(kept);
    }

    /// A pile as one seat may have it: what it does not know is a placeholder, and the order of a
    /// hidden, unordered pile tells nothing.
    pub fn pile_for(&self, viewer: Seat, place: Place) -> Cards {
        let mask = |&card| if self.knows(viewer, card) { card } else { CardId::HIDDEN };
        let mut ids: CardIds = self.pile(place).iter().map(mask).collect();
        if !self.defs.zones[place.zone].ordered && !self.audience(place).has(viewer) {
            ids.sort_unstable();
        }
        Cards { ids, place: Some(place) }
    }

    pub fn heroes(&self, seat: Seat) -> &CardIds {
        self.pile(Place { zone: core::HERO, seat })
    }

    /// The first card in a seat's hero or role zone.
    pub fn first_card(&self, zone: ZoneId, seat: Seat) -> Option<CardId> {
        self.pile(Place { zone, seat }).first().copied()
    }

    /// Whether a seat has yet to get the hero that its variables will come from.
    pub fn awaits_hero(&self, seat: Seat) -> bool {
        !self.cursor.started && self.first_card(core::HERO, seat).is_none() && self.has_heroes()
    }

    fn has_heroes(&self) -> bool {
        self.defs.kinds.items().any(|kind| kind.family == crate::model::defs::Family::Hero)
    }

    pub fn role(&self, seat: Seat) -> Option<KindId> {
        self.first_card(core::ROLE, seat).map(|card| self.face(card).kind)
    }

    /// Takes a card from its pile and puts it at `index` in another, or last.
    pub fn put(&mut self, card: CardId, to: Place, index: Option<usize>) {
        let from = self.state(card).place;
        let pile = self.pile_mut(from);
        if let Some(at) = pile.iter().position(|&other| other == card) {
            pile.remove(at);
        }
        let pile = self.pile_mut(to);
        pile.insert(index.map_or(pile.len(), |index| index.min(pile.len())), card);
        self.arrive(&[card], to);
    }

    /// Takes cards from their piles and puts them last in another, in this order.
    pub fn put_last(&mut self, cards: &[CardId], to: Place) {
        let Some(&first) = cards.first() else { return };
        let from = self.state(first).place;
        if let [card] = *cards {
            remove(self.pile_mut(from), card);
            self.pile_mut(to).push(card);
        } else if self.pile(from).starts_with(cards) {
            let pile = self.pile_mut(from);
            pile.copy_within(cards.len().., 0);
            pile.truncate(pile.len() - cards.len());
            self.pile_mut(to).extend_from_slice(cards);
        } else {
            for &card in cards {
                remove(self.pile_mut(self.state(card).place), card);
                self.pile_mut(to).push(card);
                self.cards[card.index()].place = to;
            }
        }
        self.arrive(cards, to);
    }

    #[inline(always)]
    fn arrive(&mut self, cards: &[CardId], to: Place) {
        let (zone, audience) = (&self.defs.zones[to.zone], self.audience(to));
        let faces = super::order::base_faces(&self.order, &self.defs);
        for &card in cards {
            let state = &mut self.cards[card.index()];
            state.place = to;
            state.known = state.known.with(audience);
            if to.seat.exists() {
                state.holder = to.seat;
            }
            if !zone.keeps_faces {
                state.face = faces[card.index()];
            }
        }
    }

    /// Puts a pile's own cards in another order.
    pub fn reorder(&mut self, place: Place, order: CardIds) {
        *self.pile_mut(place) = order;
    }

    /// Has each `(old, new)` pair's new card take the old one's place and its own variables. The
    /// variables that hold the old card go on holding it.
    pub fn exchange(&mut self, pairs: &[(CardId, CardId)]) {
        let mut becomes: Vec<CardId> = self.defs.card_ids().collect();
        let before = self.cards.clone();
        for &(old, new) in pairs {
            becomes[old.index()] = new;
            let (state, mut face) = (before[old.index()], self.base_faces()[new.index()]);
            if self.defs.zones[state.place.zone].keeps_faces
                && state.face.kind != self.defs.cards[old.index()].kind
            {
                face.kind = state.face.kind;
            }
            self.cards[new.index()] = CardState { face, holder: state.place.seat, ..state };
        }
        self.changed_piles.extend(0..self.piles.len());

        self.piles.iter_mut().flatten().for_each(|card| *card = becomes[card.index()]);
        let card_vars = std::mem::take(&mut self.card_vars).into_iter();
        self.card_vars =
            card_vars.map(|((card, var), value)| ((becomes[card.index()], var), value)).collect();
        if let Some(facts) = &mut self.facts {
            let moved =
                facts.iter().map(|(&(viewer, card), fact)| ((viewer, becomes[card.index()]), fact.clone()));
            *facts = std::sync::Arc::new(moved.collect());
        }
        self.book.revoked.iter_mut().for_each(|revoked| revoked.card = becomes[revoked.card.index()]);
    }

    pub fn set_known(&mut self, card: CardId, known: Mask) {
        self.cards[card.index()].known = known;
    }

    pub fn set_face(&mut self, card: CardId, face: Face) {
        self.cards[card.index()].face = face;
    }
}
