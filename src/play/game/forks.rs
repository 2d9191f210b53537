//! A game of its own that one seat cannot tell from the true one, for a program to search in.

use std::cell::RefCell;

use super::{Game, Setup};
use crate::model::defs::Seat;
use crate::model::table::Rng;

/// How many worlds are tried for one that fits what the seat has seen.
const ATTEMPTS: usize = 200;

impl Game {
    /// A game at the same question, in which all that this seat does not know has been dealt again.
    /// Each `seed` gives another. It has no bots and no past: its log starts at the current step, and
    /// its record cannot be opened.
    ///
    /// It is `None` if the seat is not being asked, or if no deal is found that fits what it has seen.
    pub fn fork(&self, seat: Seat, seed: u64) -> Option<Self> {
        let question = self.question(seat)?;
        let forker = self.flow().forker(&question)?;
        let mut numbers = Rng::new(seed, [1, 2, 0]);
        (0..ATTEMPTS).find_map(|_| {
            let mut start = forker.lasting_world(numbers.next())?;
            start.observers.keep_log();
            start.tape.keep_journal();
            let mut fork = Self {
                first_rules: self.rules.clone(),
                rules: self.rules.clone(),
                setup: Setup::new(seed),
                flow: RefCell::new(start.clone()),
                entries: Vec::new(),
                live: Vec::new(),
                halt: None,
                lang: self.lang,
                pace: None,
                fork_start: Some(Box::new(start)),
            };
            fork.go_on();
            fork.question(seat).is_some_and(|own| own.number == question.number).then_some(fork)
        })
    }
}
