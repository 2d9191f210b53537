//! The turn timer, and response windows that last the same whatever a hand holds.

use std::time::Duration;

use super::Room;
use crate::engine::Question;
use crate::model::defs::{Answer, PASS, Seat};
use crate::play::bot::Bot;
use crate::play::host::protocol::Message;
use crate::play::host::{Entry, Late, Refusal};

/// The time that is added to a timer for each line of the log that must first be watched, and the most lines.
const TIME_PER_LINE: Duration = Duration::from_millis(500);
const LINES_WATCHED: usize = 30;

/// How long a bot that plays for a person lets them look at a question.
const AUTOPLAY_PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Timers {
    waits: Vec<Wait>,
    /// The length of the log when a question last came up.
    lines: usize,
}

struct Wait {
    question: u32,
    seat: Seat,
    /// When the lines before it will have been watched.
    since: Duration,
    /// With none, there is no limit.
    until: Option<Duration>,
    window: bool,
    /// The seat has passed, which nobody learns until the window closes.
    passed: bool,
}

impl Timers {
    fn wait(&self, question: u32) -> Option<&Wait> {
        self.waits.iter().find(|wait| wait.question == question)
    }

    pub fn deadline(&self, question: u32) -> Option<Duration> {
        self.wait(question)?.until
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
        self.timers.waits.iter().flat_map(|wait| [wait.until, self.autoplay_time(wait)]).flatten().min()
    }

    /// A bot plays for a person only while someone is there to see it.
    fn autoplay_time(&self, wait: &Wait) -> Option<Duration> {
        let is_due = self.sitters[wait.seat.index()].autoplay && !wait.passed && !self.clients.is_empty();
        is_due.then_some(wait.since + AUTOPLAY_PAUSE)
    }
    /// Starts the time of each question that is new.
    fn start_timers(&mut self) {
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
            if timers.wait(question.number).is_none() {
                let since = now + watching;
                let until = (seconds > 0).then(|| since + Duration::from_secs(seconds.into()));
                timers.waits.push(Wait {
                    question: question.number,
                    seat: question.seat,
                    since,
                    until,
                    window,
                    passed: false,
                });
            }
            timers.lines = lines;
        }
    }

    /// Gives the standing answers, before anyone has been told that there was a question. In an even
    /// window a pass is kept back like any other, so its timing shows nothing either way.
    pub(super) fn follow_habits(&mut self) {
        loop {
            self.start_timers();
            self.sitters.iter_mut().for_each(|sitter| sitter.habits.expire(&self.game));
            let asked = (0..self.sitters.len()).filter_map(|index| self.question_for(Seat::at(index)));
            let due = asked.filter(|_| self.game.halted().is_none()).find_map(|question| {
                Some((self.sitters[question.seat.index()].habits.answer(&self.game, &question)?, question))
            });
            let Some((answer, question)) = due else { return };
            let is_held = answer.is_pass() && self.timers.hold(question.number);
            if !is_held && !self.give(&question, answer) {
                return self.start_timers();
            }
        }
    }

    fn bot_answer(&self, question: &std::sync::Arc<Question>) -> Option<Answer> {
        let picked =
            [Bot::Rule, Bot::Random].into_iter().find_map(|bot| self.game.advice(question, bot).ok())?;
        Some(picked.answer.clone())
    }

    /// Answers the questions whose time is up, and those of people who have a bot play for them.
    pub(super) fn answer_overdue(&mut self) -> Result<(), Refusal> {
        let now = self.services.now();
        let has_come = |time: Option<Duration>| time.is_some_and(|time| time <= now);
        loop {
            let pending = self.game.flow().tape.pending().to_vec();
            let due = pending.into_iter().find_map(|question| {
                let index = self.timers.waits.iter().position(|wait| wait.question == question.number)?;
                let wait = &self.timers.waits[index];
                (has_come(wait.until) || has_come(self.autoplay_time(wait))).then_some((question, index))
            });
            let Some((question, index)) = due else { return Ok(()) };
            let Wait { seat, until, window, .. } = self.timers.waits[index];
            let is_late = has_come(until);
            let passes = is_late && (window || question.may_pass && self.plan.late == Late::Pass);
            let answer = if passes || question.is_forced() {
                Some(Answer::new(PASS))
            } else {
                self.bot_answer(&question)
            };
            if !is_late && answer.as_ref().is_some_and(Answer::is_pass) && self.timers.hold(question.number) {
                continue;
            }
            self.timers.waits.remove(index);
            if let Some(answer) = answer {
                self.give(&question, answer);
            }
            if is_late && !window {
                self.tell_late(seat, passes, question.is_public())?;
            }
        }
    }

    /// An absent seat is waited for once. A bot then has it until its player is back.
    fn tell_late(&mut self, seat: Seat, passed: bool, is_public: bool) -> Result<(), Refusal> {
        for client in 0..self.clients.len() {
            if is_public || self.seat_of(&self.clients[client]) == Some(seat) {
                self.send(client, Message::Late { seat, passed });
            }
        }
        let is_someone_waiting = self.clients.iter().any(|client| self.seat_of(client).is_some());
        if self.is_online(seat) || !is_someone_waiting || self.game.winners().is_some() {
            return Ok(());
        }
        self.note(Entry::Bot { seat, kind: Bot::Rule.name() });
        self.seat_bots().map_err(Refusal::Mistakes)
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
