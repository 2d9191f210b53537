//! The turn timer, and response windows that last the same whatever a hand holds.

use std::time::Duration;

use super::Room;
use crate::engine::Question;
use crate::model::defs::{Answer, PASS};
use crate::play::bot::Bot;
use crate::play::host::Late;

/// The time that is added to a timer for each line of the log that must first be watched, and the most lines.
const TIME_PER_LINE: Duration = Duration::from_millis(500);
const LINES_WATCHED: usize = 30;

#[derive(Default)]
pub(super) struct Timers {
    waits: Vec<Wait>,
    /// The length of the log when a question last came up.
    lines: usize,
}

struct Wait {
    question: u32,
    until: Duration,
    window: bool,
    /// The seat has passed, which nobody learns until the window closes.
    passed: bool,
}

impl Timers {
    fn wait(&self, question: u32) -> Option<&Wait> {
        self.waits.iter().find(|wait| wait.question == question)
    }

    pub fn deadline(&self, question: u32) -> Option<Duration> {
        self.wait(question).map(|wait| wait.until)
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
    /// When it next needs a tick, by the clock of its services.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.timers.waits.iter().map(|wait| wait.until).min()
    }
    /// Starts the time of each question that is new.
    pub(super) fn start_timers(&mut self) {
        let running = self.has_started() && self.game.halted().is_none();
        let flow = self.game.flow();
        let timers = &mut self.timers;
        let now = self.services.now();
        let pending = if running { flow.tape.pending() } else { &[] };
        let lines = flow.observers.log().len();
        timers.waits.retain(|wait| pending.iter().any(|question| question.number == wait.question));
        let watching = TIME_PER_LINE * lines.saturating_sub(timers.lines).min(LINES_WATCHED) as u32;
        for question in pending {
            let window = self.plan.window > 0 && question.is_window();
            let seconds = if window { self.plan.window } else { self.plan.timer };
            if seconds > 0 && timers.wait(question.number).is_none() {
                let until = now + watching + Duration::from_secs(seconds.into());
                timers.waits.push(Wait { question: question.number, until, window, passed: false });
            }
            timers.lines = lines;
        }
    }

    /// Answers the questions whose time is up.
    pub(super) fn answer_overdue(&mut self) {
        let now = self.services.now();
        loop {
            let is_due = |question: &&std::sync::Arc<Question>| {
                self.timers.wait(question.number).is_some_and(|wait| wait.until <= now)
            };
            let Some(question) = self.game.flow().tape.pending().iter().find(is_due).cloned() else {
                return;
            };
            let window = self
                .timers
                .waits
                .extract_if(.., |wait| wait.question == question.number)
                .any(|wait| wait.window);
            let answer = match window || question.may_pass && self.plan.late == Late::Pass {
                true => Ok(Answer::new(PASS)),
                false => [Bot::Rule, Bot::Random]
                    .into_iter()
                    .find_map(|bot| self.game.advice(&question, bot).ok())
                    .map(|picked| picked.answer.clone())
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
            let first = self.game.flow().tape.pending().first().cloned();
            match first.filter(|first| first.number != question.number && first.is_forced()) {
                Some(forced) if self.game.submit(&forced, Answer::new(PASS)).is_ok() => {}
                _ => return self.game.submit(question, answer).is_ok(),
            }
        }
    }
}
