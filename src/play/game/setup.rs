//! How a game starts: its seats, its seed and its heroes.

use serde::{Deserialize, Serialize};

use super::Rules;
use super::layout::{Layout, lay_out, seat_card};
use crate::engine::{Flow, Res};
use crate::model::defs::Family;
use crate::model::diag::{Problem, words};

/// What decides a game, besides its rules and the answers given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub(crate) seed: u64,
    pub(crate) players: Option<usize>,
    pub(crate) heroes: Vec<String>,
    pub(crate) layout: Option<Layout>,
}

impl Setup {
    /// The game's usual number of seats, with this seed for all its chance.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Sets the number of seats.
    #[must_use]
    pub fn players(self, players: usize) -> Self {
        Self { players: Some(players), ..self }
    }

    /// Gives the next seat this hero.
    #[must_use]
    pub fn hero(mut self, hero: impl Into<String>) -> Self {
        self.heroes.push(hero.into());
        self
    }

    /// Every hero that is seated from the start.
    pub(crate) fn all_heroes(&self) -> Vec<String> {
        let laid = self
            .layout
            .iter()
            .flat_map(|layout| layout.seats.iter().flatten())
            .filter(|item| item.key == "hero" || item.key == "heroes");
        self.heroes.iter().cloned().chain(laid.flat_map(|item| item.words.clone())).collect()
    }
}

pub(crate) fn start(rules: &Rules, setup: &Setup) -> Res<Flow> {
    let defs = rules.defs();
    let usual = defs.players.usual.max(setup.heroes.len());
    let players = setup.layout.as_ref().map(|layout| layout.seats.len()).or(setup.players).unwrap_or(usual);
    if !rules.players().contains(&players) {
        let crate::model::defs::SeatCounts { least, most, .. } = defs.players;
        let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
        return Err(Problem::new(words::wrong_seat_count(&defs.id, range, players)).into());
    }
    if setup.heroes.len() > players {
        return Err(Problem::new(words::too_many_heroes(setup.heroes.len(), players)).into());
    }
    let mut flow = Flow::new(rules.program.clone(), players, setup.seed);
    flow.muted(|flow| {
        flow.shuffle_up();
        for (seat, hero) in flow.table.seats().zip(&setup.heroes) {
            seat_card(flow, seat, Family::Hero, hero)?;
        }
        setup.layout.as_ref().map_or(Ok(()), |layout| lay_out(flow, layout))
    })?;
    flow.mark();
    Ok(flow)
}
