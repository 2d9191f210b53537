//! Cards, zones, seats and variables, and who knows what. All the state of a game is one `Table`.

mod cursor;
mod digest;
mod log;
mod rng;
mod skills;
mod variables;
mod view;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::defs::{
    Card, CardId, CardIds, Cards, Defs, Face, Family, Holder, Id, KindId, Lifetime, Mask, Pattern, Place,
    Scope, Seat, Seats, Value, VarId, ZoneId, core,
};
pub(crate) use cursor::{Beat, Cursor};
pub(crate) use digest::{Fingerprint, fingerprint};
pub use log::LogLine;
pub(crate) use log::{LogEntry, Snapshots, TRACE};
pub(crate) use rng::Rng;
pub(crate) use skills::{Grant, SkillBook, Switch, Use};
pub use view::{CardView, SeatView, SkillView, VarView, View, ZoneView};
pub(crate) use words::Reader;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CardState {
    pub place: Place,
    /// What it counts as now.
    pub face: Face,
    /// Who knows that this card is in this place.
    pub known: Mask,
    /// The seat that had it last.
    pub holder: Seat,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub defs: Arc<Defs>,
    pub seat_count: usize,
    pub alive: Mask,
    shared_zones: usize,
    seat_zones: usize,
    /// The shared zones, then each seat's. The top card is first, and a new one goes last.
    piles: Vec<CardIds>,
    cards: Vec<CardState>,
    table_vars: usize,
    seat_vars: usize,
    /// The table's variables, then each seat's.
    vars: Vec<Value>,
    /// The piles and variables that have been written since [`Self::update`], by index.
    changed_piles: Vec<usize>,
    changed_vars: Vec<usize>,
    /// Only those that are not at their defaults.
    card_vars: BTreeMap<(CardId, VarId), Value>,
    /// What everyone knows that a hand does not hold.
    pub lacks: Vec<(Seat, Arc<Pattern>)>,
    pub book: SkillBook,
    pub cursor: Cursor,
    pub rng: Rng,
    /// The winners, once the game is over.
    pub outcome: Option<Mask>,
}

impl Table {
    /// A table with every card in the pile that it starts in, unshuffled.
    pub fn new(defs: Arc<Defs>, seat_count: usize, seed: u64) -> Self {
        let shared_zones = defs.zones.iter().filter(|(_, _, zone)| zone.shared).count();
        let seat_zones = defs.zones.len() - shared_zones;
        let defaults = |scope| {
            defs.vars
                .iter()
                .filter(move |(_, _, var)| var.scope == scope)
                .map(|(_, _, var)| var.slot.value.clone())
        };
        let mut table = Self {
            seat_count,
            alive: (0..seat_count).map(Seat::at).collect(),
            shared_zones,
            seat_zones,
            piles: vec![CardIds::new(); shared_zones + seat_zones * (seat_count + 1)],
            cards: Vec::with_capacity(defs.cards.len()),
            table_vars: defaults(Scope::Table).count(),
            seat_vars: defaults(Scope::Seat).count(),
            vars: defaults(Scope::Table).chain((0..seat_count).flat_map(|_| defaults(Scope::Seat))).collect(),
            changed_piles: Vec::new(),
            changed_vars: Vec::new(),
            card_vars: BTreeMap::new(),
            lacks: Vec::new(),
            book: SkillBook::new(&defs, seat_count),
            cursor: Cursor::default(),
            rng: Rng::new(seed, [0; 3]),
            outcome: None,
            defs: defs.clone(),
        };
        for (card, &face) in defs.card_ids().zip(&defs.cards) {
            let place = Place::shared(match defs.family(card) {
                Family::Card => core::DECK,
                Family::Hero => core::HEROES,
                Family::Role => core::BOX,
            });
            table.cards.push(CardState { place, face, known: table.audience(place), holder: Seat::NOBODY });
            table.pile_mut(place).push(card);
        }
        table
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.seat_count).map(Seat::at)
    }

    pub fn is_alive(&self, seat: Seat) -> bool {
        self.alive.has(seat)
    }

    /// Every seat in the order of play, starting with `first`, or with seat 1 for nobody.
    pub fn ring(&self, first: Seat) -> impl Iterator<Item = Seat> + use<> {
        let (count, start) = (self.seat_count, if first.exists() { first.index() } else { 0 });
        let reversed = self.cursor.reversed;
        (0..count).map(move |step| {
            let index = start + if reversed { count - step } else { step };
            Seat::at(if index >= count { index - count } else { index })
        })
    }

    pub fn living(&self, first: Seat) -> Seats {
        self.ring(first).filter(|&seat| self.is_alive(seat)).collect()
    }

    /// The next living seat after this one, which is itself if it is the last alive.
    pub fn after(&self, seat: Seat) -> Seat {
        let others = self.ring(seat).skip(usize::from(seat.exists()));
        others.chain([seat]).find(|&seat| self.is_alive(seat)).unwrap_or(Seat::NOBODY)
    }

    /// The fewest steps from one seat to another, counting only the living between them.
    pub fn seats_apart(&self, from: Seat, to: Seat) -> usize {
        if from == to || !from.exists() || !to.exists() {
            return 0;
        }
        let ends = Mask::of(from).with(Mask::of(to));
        let ring = self.alive.with(ends).0;
        let between = (1u32 << from.index().max(to.index())) - (1 << from.index().min(to.index()));
        (ring & between).count_ones().min((ring & !between).count_ones()) as usize
    }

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

    fn pile_mut(&mut self, place: Place) -> &mut CardIds {
        let index = self.pile_index(place);
        if !self.changed_piles.iter().rev().take(4).any(|&changed| changed == index) {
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
    pub fn audience(&self, place: Place) -> Mask {
        self.defs.zones[place.zone].visible.audience(place.seat)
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

    pub fn card(&self, card: CardId) -> Card {
        Card { face: self.face(card), real: smallvec::smallvec![card], made: false, skill: None }
    }

    pub fn knows(&self, seat: Seat, card: CardId) -> bool {
        self.cards.get(card.index()).is_some_and(|state| state.known.has(seat))
    }

    pub fn matches(&self, card: CardId, pattern: &Pattern) -> bool {
        let state = self.state(card);
        pattern.matches(state.face, Some(state.place.zone))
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

    /// The card in a seat's hero or role zone.
    pub fn only_card(&self, zone: ZoneId, seat: Seat) -> Option<CardId> {
        self.pile(Place { zone, seat }).first().copied()
    }

    pub fn role(&self, seat: Seat) -> Option<KindId> {
        self.only_card(core::ROLE, seat).map(|card| self.face(card).kind)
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
        let (audience, keeps_face) = (self.audience(to), self.defs.zones[to.zone].keeps_faces);
        let state = &mut self.cards[card.index()];
        state.place = to;
        state.known = state.known.with(audience);
        if to.seat.exists() {
            state.holder = to.seat;
        }
        if !keeps_face {
            state.face = self.defs.cards[card.index()];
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
            let (state, mut face) = (before[old.index()], self.defs.cards[new.index()]);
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
        self.book.revoked.iter_mut().for_each(|(.., card)| *card = becomes[card.index()]);
    }

    pub fn set_known(&mut self, card: CardId, known: Mask) {
        self.cards[card.index()].known = known;
    }

    pub fn set_face(&mut self, card: CardId, face: Face) {
        self.cards[card.index()].face = face;
    }

    fn var_index(&self, holder: Holder, var: VarId) -> Option<usize> {
        let index = self.defs.vars[var].index;
        match holder {
            Holder::Table => Some(index),
            Holder::Seat(seat) if seat.exists() => {
                Some(self.table_vars + seat.index() * self.seat_vars + index)
            }
            Holder::Seat(_) | Holder::Card(_) => None,
        }
    }

    /// Nobody is not alive, and has every other variable at its default.
    pub fn get(&self, holder: Holder, var: VarId) -> &Value {
        let default = || &self.defs.vars[var].slot.value;
        match (self.var_index(holder, var), holder) {
            (Some(index), _) => &self.vars[index],
            (None, Holder::Card(card)) => self.card_vars.get(&(card, var)).unwrap_or_else(default),
            (None, _) if var == core::ALIVE => &Value::Bool(false),
            (None, _) => default(),
        }
    }

    pub fn set(&mut self, holder: Holder, var: VarId, value: Value) {
        if let (Holder::Seat(seat), core::ALIVE) = (holder, var) {
            self.alive = if value.is_true() {
                self.alive.with(Mask::of(seat))
            } else {
                self.alive.without(Mask::of(seat))
            };
        }
        if let Some(index) = self.var_index(holder, var) {
            self.vars[index] = value;
            self.changed_vars.push(index);
        } else if let Holder::Card(card) = holder {
            if value == self.defs.vars[var].slot.value {
                self.card_vars.remove(&(card, var));
            } else {
                self.card_vars.insert((card, var), value);
            }
        }
    }

    /// Who sees a variable.
    pub fn var_audience(&self, holder: Holder, var: VarId) -> Mask {
        let visible = self.defs.vars[var].visible;
        match holder {
            Holder::Table => visible.audience(Seat::NOBODY),
            Holder::Seat(seat) => visible.audience(seat),
            Holder::Card(card) => {
                Mask(visible.audience(self.state(card).place.seat).0 & self.state(card).known.0)
            }
        }
    }

    pub fn score(&self, seat: Seat) -> i64 {
        self.get(Holder::Seat(seat), core::SCORE).int()
    }

    /// Puts back the variables that last only for a period that has ended.
    pub fn reset_vars(&mut self, ended: Lifetime) {
        let defs = &self.defs;
        for &var in &defs.expiring[ended as usize] {
            let def = &defs.vars[var];
            let (first, count) = match def.scope {
                Scope::Table => (def.index, 1),
                Scope::Seat => (self.table_vars + def.index, self.seat_count),
                Scope::Card => {
                    self.card_vars.retain(|&(_, own), _| own != var);
                    continue;
                }
            };
            for index in (0..count).map(|seat| first + seat * self.seat_vars) {
                if self.vars[index] != def.slot.value {
                    self.vars[index] = def.slot.value.clone();
                    self.changed_vars.push(index);
                }
            }
        }
    }

    /// Brings up to date a copy that was equal to this table at the last call. It copies only the
    /// piles and variables that have changed, so that packs which are not in play cost nothing.
    pub fn update(&mut self, copy: Option<&mut Self>) {
        let Self {
            defs,
            seat_count: _,
            alive,
            shared_zones: _,
            seat_zones: _,
            piles,
            cards,
            table_vars: _,
            seat_vars: _,
            vars,
            changed_piles,
            changed_vars,
            card_vars,
            lacks,
            book,
            cursor,
            rng,
            outcome,
        } = self;
        if let Some(copy) = copy {
            changed_piles.iter().for_each(|&index| copy.piles[index] = CardIds::from_slice(&piles[index]));
            changed_vars.iter().for_each(|&index| copy.vars[index] = vars[index].clone());
            copy.cards.clone_from(cards);
            copy.card_vars.clone_from(card_vars);
            copy.lacks.clone_from(lacks);
            (copy.defs, copy.alive, copy.outcome) = (defs.clone(), *alive, *outcome);
            (copy.book, copy.cursor, copy.rng) = (book.clone(), cursor.clone(), rng.clone());
            copy.changed_piles.clear();
            copy.changed_vars.clear();
            debug_assert!(copy.piles == *piles && copy.vars == *vars);
        }
        changed_piles.clear();
        changed_vars.clear();
    }
}
