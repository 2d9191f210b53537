//! The turn timer, and response windows that last the same whatever a hand holds.

use std::time::{Duration, Instant};

use super::Room;
use crate::engine::Question;
use crate::front::server::journal::Late;
use crate::model::defs::{Answer, PASS};
use crate::play::bot::Bot;

/// The time that is added to a timer for each line of the log that must first be watched, and the most lines.
const WATCHING: (Duration, usize) = (Duration::from_millis(500), 30);

#[derive(Default)]
pub(super) struct Clock {
    waits: Vec<Wait>,
    /// The length of the log when a question last came up.
    lines: usize,
}

struct Wait {
    question: u32,
    until: Instant,
    window: bool,
    /// The seat has passed, which nobody learns until the window closes.
    passed: bool,
}

impl Clock {
    pub fn next(&self) -> Option<Instant> {
        self.waits.iter().map(|wait| wait.until).min()
    }

    fn wait(&self, question: u32) -> Option<&Wait> {
        self.waits.iter().find(|wait| wait.question == question)
    }

    pub fn left(&self, question: u32) -> Option<Duration> {
        self.wait(question).map(|wait| wait.until.saturating_duration_since(Instant::now()))
    }

    pub fn has_passed(&self, question: u32) -> bool {
        self.wait(question).is_some_and(|wait| wait.passed)
    }

    /// Keeps back a pass until its window closes, if it has one.
    pub fn hold(&mut self, question: u32) -> bool {
        let wait = self.waits.iter_mut().find(|wait| wait.question == question && wait.window);
        wait.map(|wait| wait.passed = true).is_some()
    }
}

impl Room {
    /// Starts the time of each question that is new.
    pub(super) fn wind_clock(&mut self) {
        let running = self.has_started() && self.game.halted().is_none();
        let (flow, clock, now) = (self.game.flow(), &mut self.clock, Instant::now());
        let pending = if running { &flow.session.pending[..] } else { &[] };
        let lines = flow.session.log.as_ref().map_or(0, Vec::len);
        clock.waits.retain(|wait| pending.iter().any(|question| question.number == wait.question));
        let watching = WATCHING.0 * lines.saturating_sub(clock.lines).min(WATCHING.1) as u32;
        for question in pending {
            let window = self.plan.window > 0 && question.is_window();
            let seconds = if window { self.plan.window } else { self.plan.timer };
            if seconds > 0 && clock.wait(question.number).is_none() {
                let until = now + watching + Duration::from_secs(seconds.into());
                clock.waits.push(Wait { question: question.number, until, window, passed: false });
            }
            clock.lines = lines;
        }
    }

    /// Answers the questions whose time is up.
    pub(super) fn keep_time(&mut self) {
        let now = Instant::now();
        loop {
            let is_due = |question: &&std::sync::Arc<Question>| {
                self.clock.wait(question.number).is_some_and(|wait| wait.until <= now)
            };
            let Some(question) = self.game.flow().session.pending.iter().find(is_due).cloned() else {
                return;
            };
            let window = self
                .clock
                .waits
                .extract_if(.., |wait| wait.question == question.number)
                .any(|wait| wait.window);
            let answer = match window || question.may_pass && self.plan.late == Late::Pass {
                true => Ok(Answer::new(PASS)),
                false => [Bot::Rule, Bot::Random]
                    .into_iter()
                    .find_map(|bot| self.game.advice(&question, bot).ok())
                    .map(|picked| picked.answer)
                    .ok_or(()),
            };
            if let Ok(answer) = answer {
                self.give(&question, answer);
            }
        }
    }

    /// Gives a legal answer. If a script fails on it, the game is halted, which everyone is told.
    pub(super) fn give(&mut self, question: &Question, answer: Answer) -> bool {
        // A record does not wait for a seat that can only pass, so no answer may be noted ahead of one.
        loop {
            let first = self.game.flow().session.pending.first().cloned();
            match first.filter(|first| first.number != question.number && first.is_forced()) {
                Some(forced) if self.game.submit(&forced, Answer::new(PASS)).is_ok() => {}
                _ => return self.game.submit(question, answer).is_ok(),
            }
        }
    }
}
