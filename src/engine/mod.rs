//! The machine that plays a game: effects, turns, events, skills, questions and checkpoints.
//!
//! Scripts cannot be suspended, so a paused game is a checkpoint and the answers given since. When
//! the next answer comes, the step runs again from the checkpoint.

mod bot_context;
mod calls;
mod chance;
mod decision;
mod departures;
mod effect_data;
mod effects;
mod event_stack;
mod events;
mod fork;
mod fuel;
mod hidden_skills;
mod history;
mod lasting;
mod mode;
mod moves;
mod observers;
mod players;
mod queries;
mod question;
mod runaways;
mod skills;
mod steps;
mod stop;
mod tape;
mod toml_effects;
mod trace;
mod trace_effects;
mod treatments;
mod turns;
mod visibility;

use std::sync::{Arc, LazyLock, PoisonError};

use crate::model::defs::{Defs, Logic, Pattern};
use crate::model::diag::Sources;
use crate::model::table::Table;
pub(crate) use bot_context::Reach;
pub(crate) use calls::{STACK, Scripts, with_stack};
pub(crate) use decision::Decision;
pub(crate) use fork::{Forker, Samples, Stretch};
pub(crate) use players::Player;
pub(crate) use question::{Ask, CardSpec, Next, Offer, Question, normalize, split_way};
pub(crate) use stop::{Res, Stop, fault};
pub(crate) use tape::Given;
pub(crate) use trace::Tracing;

/// The rules of a game, ready to run.
#[derive(Default)]
pub(crate) struct Program {
    pub defs: Arc<Defs>,
    pub logic: Logic,
    pub scripts: Option<Box<dyn Scripts>>,
    pub sources: Arc<Sources>,
}

/// A game in motion: the table, and one value for each other kind of state.
#[derive(Clone)]
pub(crate) struct Flow {
    pub program: Arc<Program>,
    /// It is boxed because the game is lent to each script by moving it.
    pub table: Box<Table>,
    pub tape: tape::Tape,
    pub players: players::Players,
    pub observers: observers::Observers,
    pub mode: mode::Mode,
    pub calls: calls::Calls,
    pub fuel: fuel::Fuel,
    pub watchdog: runaways::Watchdog,
    /// How often the cards have been gathered and dealt. A bot looks no further than the next time.
    pub deals: usize,
    events: event_stack::EventStack,
    checkpoint: steps::Checkpoint,
    chance: chance::Chance,
    glimpses: visibility::Glimpses,
    fork: fork::ForkState,
    past: fork::RecentSteps,
}

impl Default for Flow {
    fn default() -> Self {
        static EMPTY: LazyLock<Arc<Program>> = LazyLock::new(Arc::default);
        Self::new(EMPTY.clone(), 0, 0)
    }
}

impl Flow {
    pub fn new(program: Arc<Program>, seats: usize, seed: u64) -> Self {
        Self::around(program.clone(), Table::new(program.defs.clone(), seats, seed), seed)
    }

    pub fn around(program: Arc<Program>, table: Table, seed: u64) -> Self {
        Self {
            program,
            players: players::Players::new(table.seat_count, seed),
            table: Box::new(table),
            tape: Default::default(),
            observers: Default::default(),
            mode: Default::default(),
            calls: Default::default(),
            fuel: Default::default(),
            watchdog: Default::default(),
            deals: 0,
            events: Default::default(),
            checkpoint: Default::default(),
            chance: Default::default(),
            glimpses: Default::default(),
            fork: Default::default(),
            past: Default::default(),
        }
    }

    #[inline]
    pub fn defs(&self) -> &Defs {
        &self.table.defs
    }

    pub fn pattern(&self, text: &str) -> Res<Arc<Pattern>> {
        const MOST_KEPT: usize = 1000;
        let logic = &self.program.logic;
        if let Some(pattern) = logic.patterns.get(text) {
            return Ok(pattern.clone());
        }
        if let Some(pattern) = logic.later_patterns.read().unwrap_or_else(PoisonError::into_inner).get(text) {
            return Ok(pattern.clone());
        }
        let pattern = Arc::new(Pattern::parse(text, self.defs())?);
        let mut kept = logic.later_patterns.write().unwrap_or_else(PoisonError::into_inner);
        if kept.len() < MOST_KEPT && text.len() < 100 {
            kept.insert(text.into(), pattern.clone());
        }
        Ok(pattern)
    }
}
