//! All the state of a game, in one cloneable `Table`.

mod cursor;
mod digest;
mod facts;
mod history;
mod log;
mod order;
mod piles;
mod rng;
mod seats;
mod skills;
mod teams;
mod variables;
mod view;
mod view_types;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::defs::{
    CardId, CardIds, Defs, Face, Family, Mask, Pattern, Place, Scope, Seat, TeamId, Value, VarId, core,
    limits,
};
pub(crate) use cursor::{Beat, Cursor};
pub(crate) use digest::{Fingerprint, fingerprint};
pub(crate) use history::{Frame, History, Past};
pub(crate) use log::{LogEntry, TRACE};
pub use log::{LogLine, MadeView};
pub(crate) use rng::Rng;
pub(crate) use skills::{Grant, Imposed, Revoked, SkillBook, Switch, Use};
pub use view_types::{CardView, ClueView, HeroView, SeatView, SkillView, TeamView, VarView, View, ZoneView};
pub(crate) use words::{CardThen, Reader};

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

/// Everyone knows that a seat's hand has no such card.
#[derive(Clone, Debug)]
pub(crate) struct Lack {
    pub seat: Seat,
    pub pattern: Arc<Pattern>,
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
    /// The cards that everyone sees for as long as they stay where they are.
    pub exposed: Vec<CardId>,
    /// With none, the cards rank as declared.
    order: Option<Arc<order::Order>>,
    facts: facts::Facts,
    /// By seat.
    teams: [Option<TeamId>; limits::SEATS],
    pub history: History,
    pub lacks: Vec<Lack>,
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
            exposed: Vec::new(),
            order: None,
            facts: None,
            teams: std::array::from_fn(|index| {
                defs.teams.iter().find(|(.., team)| team.seats.has(Seat::at(index))).map(|(team, ..)| team)
            }),
            history: History::default(),
            lacks: Vec::new(),
            book: SkillBook::new(&defs, seat_count),
            cursor: Cursor::default(),
            rng: Rng::new(seed, [0; 3]),
            outcome: None,
            defs: defs.clone(),
        };
        for (card, &face) in defs.card_ids().zip(&defs.cards) {
            let place = match (defs.home(card), defs.family(card)) {
                (Some(home), _) if !home.seat.exists() || home.seat.index() < seat_count => home,
                (None, Family::Card) if !defs.is_spare(card) => Place::shared(core::DECK),
                (None, Family::Hero) => Place::shared(core::HEROES),
                _ => Place::shared(core::BOX),
            };
            table.cards.push(CardState { place, face, known: table.audience(place), holder: place.seat });
            table.pile_mut(place).push(card);
        }
        if !defs.homes.is_empty() {
            table.seats().for_each(|seat| table.count_skills(seat));
        }
        table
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
            exposed,
            order,
            facts,
            teams,
            history,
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
            copy.order.clone_from(order);
            copy.facts.clone_from(facts);
            copy.teams = *teams;
            copy.lacks.clone_from(lacks);
            copy.exposed.clone_from(exposed);
            copy.history.logs.clone_from(&history.logs);
            copy.defs = defs.clone();
            copy.alive = *alive;
            copy.outcome = *outcome;
            copy.book.copy_from(book);
            copy.cursor = cursor.clone();
            copy.rng = rng.clone();
            copy.changed_piles.clear();
            copy.changed_vars.clear();
            debug_assert!(copy.piles == *piles && copy.vars == *vars);
        }
        changed_piles.clear();
        changed_vars.clear();
    }
}
