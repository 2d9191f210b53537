//! Who answers for each seat.

use std::sync::Arc;

use super::bot_context::Thinking;
use super::{Decision, Question, Res};
use crate::model::defs::{Picked, Seat};
use crate::model::table::Rng;

/// Answers for a seat. `play::bot` implements it.
pub(crate) trait Player: Send + Sync {
    fn answer(&self, decision: &mut Decision) -> Res<Arc<Picked>>;

    /// Whether it may fork the game, which needs a checkpoint at every step.
    fn forks(&self) -> bool;

    /// Whether it looks back over the last few steps, which must then be kept.
    fn looks_back(&self) -> bool {
        false
    }
}

/// What a bot draws lots for. Each has a sequence of its own.
#[derive(Clone, Copy)]
pub(super) enum Lots {
    Answer = 2,
    Shortlist,
    Trials,
    Candidates,
    Worlds,
    Rolls,
}

#[derive(Clone)]
pub(crate) struct Players {
    /// By seat. With none, a person is waited for.
    bots: Vec<Option<Arc<dyn Player>>>,
    seed: u64,
    /// A person who can only pass a response is waited for all the same.
    asks_everyone: bool,
    thinking: Option<Thinking>,
}

impl Players {
    pub(super) fn new(seats: usize, seed: u64) -> Self {
        Self { bots: vec![None; seats], seed, asks_everyone: false, thinking: None }
    }

    /// Gives the first seats to these bots.
    pub fn seat(&mut self, bots: impl IntoIterator<Item = Option<Arc<dyn Player>>>) {
        self.bots.iter_mut().zip(bots).for_each(|(seat, bot)| *seat = bot);
    }

    pub fn any_forks(&self) -> bool {
        self.bots.iter().flatten().any(|bot| bot.forks())
    }

    pub fn any_looks_back(&self) -> bool {
        self.bots.iter().flatten().any(|bot| bot.looks_back())
    }

    pub fn ask_everyone(&mut self, asks: bool) {
        self.asks_everyone = asks;
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed
    }

    pub(super) fn bot(&self, seat: Seat) -> Option<&Arc<dyn Player>> {
        self.bots[seat.index()].as_ref()
    }

    pub(super) fn waits_anyway(&self, question: &Question) -> bool {
        self.asks_everyone && question.is_window() && self.bot(question.seat).is_none()
    }

    /// A bot's own randomness, which is the same whenever this seat is at this question.
    #[inline]
    pub(super) fn rng(&self, question: &Question, lots: Lots) -> Rng {
        Rng::quick(self.seed, [lots as u64, question.seat.number() as u64, question.number.into()])
    }

    pub(super) fn thinking(&self) -> Option<&Thinking> {
        self.thinking.as_ref()
    }

    pub(super) fn swap_thinking(&mut self, thinking: Option<Thinking>) -> Option<Thinking> {
        std::mem::replace(&mut self.thinking, thinking)
    }
}
