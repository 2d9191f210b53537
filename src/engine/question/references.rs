//! The words of an answer that stand for cards, piles and seats.

use crate::engine::{CardSpec, Flow, Offer};
use crate::model::defs::{Answer, CardId, Face, Id, Lang, Place, Seat, Unseen, core, limits};

/// A word for a card or a pile: `slash`, `b.slash`, `field`, `b.field#2` or `#2`.
pub(super) struct Reference<'a> {
    owner: Option<Seat>,
    pub name: &'a str,
    /// A place in the pile, from 1.
    pub number: Option<usize>,
}

impl Flow {
    pub(super) fn reference<'a>(&self, viewer: Option<Seat>, word: &'a str) -> Reference<'a> {
        let owned =
            word.split_once('.').and_then(|(owner, rest)| Some((self.seat_called(viewer, owner)?, rest)));
        let (owner, rest) = owned.map_or((None, word), |(owner, rest)| (Some(owner), rest));
        match rest.rsplit_once('#').map(|(name, number)| (name, number.parse())) {
            Some((name, Ok(number))) => Reference { owner, name, number: Some(number) },
            _ => Reference { owner, name: rest, number: None },
        }
    }

    /// With no zone, `#2` is in the seat's own hand.
    pub(super) fn is_pile_called(&self, seat: Seat, reference: &Reference, place: Place) -> bool {
        if reference.name.is_empty() {
            return place == Place { zone: core::HAND, seat: reference.owner.unwrap_or(seat) };
        }
        let id = self.defs().zones.name(place.zone);
        let zone = &self.defs().zones[place.zone];
        let is_zone = id.eq_ignore_ascii_case(reference.name)
            || zone.name.is(reference.name)
            || zone.series.as_ref().is_some_and(|series| series.eq_ignore_ascii_case(reference.name));
        is_zone && reference.owner.is_none_or(|owner| owner == place.seat)
    }

    pub(super) fn unseen_called(&self, seat: Seat, reference: &Reference, offer: &Offer) -> Option<Unseen> {
        let mut all = self
            .unseen_left(offer, &[])?
            .into_iter()
            .filter(|unseen| self.is_pile_called(seat, reference, unseen.place()));
        match reference.number {
            Some(number) => all.find(|unseen| unseen.at.is_some_and(|at| usize::from(at) + 1 == number)),
            None => all.next().map(|unseen| Unseen::any_in(unseen.place())),
        }
    }

    /// The cards of a pool that a word may mean, the best first.
    pub(super) fn cards_called(&self, seat: Seat, reference: &Reference, pool: &[CardId]) -> Vec<CardId> {
        let (table, defs) = (&self.table, self.defs());
        let is_owned =
            |card: CardId| reference.owner.is_none_or(|owner| owner == table.state(card).place.seat);
        let those = |fits: &dyn Fn(CardId) -> bool| {
            pool.iter().copied().filter(|&card| is_owned(card) && fits(card)).collect::<Vec<_>>()
        };
        let in_pile = |card: CardId| self.is_pile_called(seat, reference, table.state(card).place);
        if let Some(number) = reference.number {
            let mut places: Vec<Place> =
                those(&in_pile).iter().map(|&card| table.state(card).place).collect();
            places.sort_by_key(|place| (place.seat != seat, *place));
            places.dedup();
            let reader = table.reader(Some(seat), Lang::En);
            return places
                .into_iter()
                .filter_map(|place| reader.card_numbered(place, number))
                .filter(|card| pool.contains(card))
                .collect();
        }
        let Some(spec) = CardSpec::parse(defs, reference.name) else { return those(&in_pile) };
        let tries: [&dyn Fn(CardId) -> bool; 4] = [
            &|card| spec.fits(table.shown_face(card)),
            &|card| spec.fits(table.face(card)),
            &|card| spec.fits(defs.cards[card.index()]),
            &|card| spec.fits_as_kin(table.face(card)),
        ];
        let mut cards = tries.into_iter().map(those).find(|cards| !cards.is_empty()).unwrap_or_default();
        // A wild card is meant only where no other will do.
        cards.sort_by_key(|&card| table.is_wild(card, None));
        cards
    }

    /// A seat is its letter, its number or its hero, and `b:2` names it twice.
    pub(super) fn read_seats(&self, viewer: Seat, word: &str, answer: &mut Answer) -> Option<()> {
        let (word, times) = match word.split_once(':') {
            Some((seat, times)) => (seat, times.parse().ok().filter(|&times| times <= limits::SEARCH)?),
            None => (word, 1),
        };
        answer.seats.extend(std::iter::repeat_n(self.seat_called(Some(viewer), word)?, times));
        Some(())
    }

    pub fn seat_called(&self, viewer: Option<Seat>, word: &str) -> Option<Seat> {
        let (reader, kinds) = (self.table.reader(viewer, Lang::En), &self.defs().kinds);
        let is_hero =
            |hero: Face| kinds.name(hero.kind).eq_ignore_ascii_case(word) || kinds[hero.kind].name.is(word);
        let named = Seat::parse(word).filter(|seat| seat.index() < self.table.seat_count);
        named.or_else(|| self.table.seats().find(|&seat| reader.heroes(seat).any(is_hero)))
    }
}
