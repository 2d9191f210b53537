//! The public game: what is pending, answering, views, undo, reload and the record.

mod drafts;
mod forks;
mod habits;
mod history;
mod layout;
mod record;
mod rules;
mod setup;
mod views;

use std::cell::{RefCell, RefMut};
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use crate::engine::{Flow, Player, Question, Res, Stop, Tracing};
use crate::model::defs::{Answer, Lang, Message, Picked, Seat};
use crate::model::diag::{Error, Problem, words};
pub use drafts::{Draft, NextPicks};
pub(crate) use habits::Habits;
pub(crate) use layout::{Item, Layout, card_flag, read_value};
pub(crate) use record::Entry;
pub(crate) use record::line;
pub use rules::{Loader, Rules};
pub use setup::Setup;
pub(crate) use setup::start;
pub(crate) use views::{Line, Snapshots, log_with_views, view_of};

/// A question that is waiting for a seat's answer. Show it only to that seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pending {
    /// No two questions of a game have the same number.
    pub number: u32,
    /// Who is asked.
    pub seat: Seat,
    /// What is asked.
    pub prompt: String,
    /// Whether it is the seat's main action, and not a response or a follow-up.
    pub main: bool,
}

/// Why an answer was not taken. The game is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnswerError {
    /// The answer is not legal, for this reason.
    #[error("{0}")]
    Refused(String),
    /// A script failed, and the game is halted at its last question.
    #[error(transparent)]
    Halted(#[from] Error),
}

/// Tells the time, as how long it is since some fixed moment.
pub(crate) trait Clock: Send + Sync {
    fn now(&self) -> Duration;
}

/// Bots stop between two steps after about a `slice`, until `go_on` is called.
#[derive(Clone)]
struct Pace {
    clock: Arc<dyn Clock>,
    slice: Duration,
}

/// One game, from its first question to its result. A clone goes on by itself, and gives the same
/// result for the same answers.
#[derive(Clone)]
pub struct Game {
    /// The rules that it started with, and those that a reload has put in their place.
    first_rules: Rules,
    pub(crate) rules: Rules,
    pub(crate) setup: Setup,
    /// Judging an answer runs scripts, which need the table even though they cannot change it.
    flow: RefCell<Flow>,
    /// Everything, in the order in which it happened.
    entries: Vec<Entry>,
    /// The entries that have not been undone, by index.
    live: Vec<usize>,
    halt: Option<Error>,
    pub(crate) lang: Lang,
    pace: Option<Pace>,
    /// A fork is played again from here, since no set-up leads to it.
    fork_start: Option<Box<Flow>>,
}

impl Game {
    /// Starts a game, and plays up to its first question.
    pub fn new(rules: &Rules, setup: &Setup) -> Result<Self, Error> {
        let mut game = Self::unstarted(
            rules.for_heroes(&setup.all_heroes())?,
            setup.clone(),
            &rules.program.sources,
            None,
        )?;
        game.go_on();
        Ok(game)
    }

    /// A mistake in the set-up is quoted from `sources`.
    pub(crate) fn unstarted(
        rules: Rules,
        setup: Setup,
        sources: &crate::model::diag::Sources,
        near: Option<crate::model::diag::Span>,
    ) -> Result<Self, Error> {
        let flow = Self::fresh_flow(&rules, &setup).map_err(|stop| {
            let problem = stop.into_problem();
            sources.error(vec![Problem { span: problem.span.or(near), ..problem }])
        })?;
        let entries = vec![Entry::start(rules.options.clone(), setup.clone(), (*rules.bundle).clone())];
        Ok(Self {
            first_rules: rules.clone(),
            rules,
            setup,
            flow: RefCell::new(flow),
            entries,
            live: Vec::new(),
            halt: None,
            lang: Lang::En,
            pace: None,
            fork_start: None,
        })
    }

    fn fresh_flow(rules: &Rules, setup: &Setup) -> Res<Flow> {
        let mut flow = start(rules, setup)?;
        flow.observers.keep_log();
        flow.tape.keep_journal();
        flow.keep_checkpoints();
        flow.keep_past();
        Ok(flow)
    }

    /// Sets the language of views, logs, prompts and refusals.
    pub fn set_lang(&mut self, lang: Lang) {
        self.lang = lang;
    }

    pub(crate) fn flow(&self) -> RefMut<'_, Flow> {
        self.flow.borrow_mut()
    }

    /// The questions that are waiting, in the order of their seats. There are none once it is over.
    pub fn pending(&self) -> Vec<Pending> {
        let flow = self.flow();
        let pending = |question: &Arc<Question>| Pending {
            number: question.number,
            seat: question.seat,
            prompt: flow.prompt(question, self.lang),
            main: question.main,
        };
        flow.tape.pending().iter().map(pending).collect()
    }

    pub(crate) fn question(&self, seat: Seat) -> Option<Arc<Question>> {
        self.flow().tape.pending().iter().find(|question| question.seat == seat).cloned()
    }

    /// Runs something that consults the rules about a pending question.
    pub(crate) fn consult<T>(&self, work: impl FnOnce(&mut Flow) -> Res<T>) -> Result<T, Error> {
        let result = self.flow().refuelled(work);
        result.map_err(|stop| self.error(stop))
    }

    fn error(&self, stop: Stop) -> Error {
        self.flow().program.sources.error(vec![stop.into_problem()])
    }

    /// Up to `most` of a seat's distinct legal answers, as [`Self::answer`] takes them. Where a script
    /// refuses thousands of selections the search gives up, so there may be others.
    pub fn answers(&self, seat: Seat, most: usize) -> Result<Vec<String>, Error> {
        let Some(question) = self.question(seat) else { return Ok(Vec::new()) };
        self.consult(|flow| {
            let listing = flow.list(&question, most)?;
            listing.answers.iter().map(|picked| flow.write_picked(&question, picked)).collect()
        })
    }

    /// Answers for a seat with a line such as `use slash -> b`, and plays on to the next question.
    pub fn answer(&mut self, seat: Seat, line: &str) -> Result<(), AnswerError> {
        self.answer_with(seat, |flow, question| flow.read_answer(question, line))
    }

    fn answer_with(
        &mut self,
        seat: Seat,
        read: impl FnOnce(&mut Flow, &Question) -> Res<Result<Arc<Picked>, Message>>,
    ) -> Result<(), AnswerError> {
        let not_asked = || AnswerError::Refused(words::seat_not_asked().say(self.lang));
        let question = self.question(seat).ok_or_else(not_asked)?;
        match self.consult(|flow| read(flow, &question))? {
            Ok(picked) => Ok(self.submit(&question, picked.answer.clone())?),
            Err(refusal) => {
                Err(AnswerError::Refused(self.flow().table.reader(Some(seat), self.lang).message(&refusal)))
            }
        }
    }

    /// Gives an answer that has been judged legal.
    pub(crate) fn submit(&mut self, question: &Question, answer: Answer) -> Result<(), Error> {
        let tape = &mut self.flow.get_mut().tape;
        let is_early = tape.pending().first().is_some_and(|first| first.number != question.number);
        tape.answer(question.number, answer.clone());
        if is_early {
            self.note(Entry::Early { question: question.number, seat: question.seat, answer });
            return Ok(());
        }
        self.go_on();
        self.halt.clone().map_or(Ok(()), Err)
    }

    /// The winners once the game is over, and none of them if it was drawn.
    pub fn winners(&self) -> Option<Vec<Seat>> {
        let table = &self.flow().table;
        table.outcome.map(|winners| table.seats().filter(|&seat| winners.has(seat)).collect())
    }

    /// Each seat's `score`, from seat 1. In a game that hides them, these are not for a player's eyes.
    pub fn scores(&self) -> Vec<i64> {
        let table = &self.flow().table;
        table.seats().map(|seat| table.score(seat)).collect()
    }

    /// Has bots play for a `slice` at a time. With `asks_everyone`, a person who can only pass a
    /// response is waited for like any other.
    pub(crate) fn set_pace(&mut self, clock: Arc<dyn Clock>, slice: Duration, asks_everyone: bool) {
        self.pace = Some(Pace { clock, slice });
        self.flow.get_mut().players.ask_everyone(asks_everyone);
    }

    /// Whether bots have more to play, after a slice.
    pub(crate) fn is_busy(&self) -> bool {
        let flow = self.flow();
        flow.tape.pending().is_empty() && flow.table.outcome.is_none() && self.halt.is_none()
    }

    /// The script error that has stopped the game, if one has.
    pub fn halted(&self) -> Option<&Error> {
        self.halt.as_ref()
    }

    /// Seats bots, with their names for the record, and lets them play.
    pub(crate) fn seat_players(&mut self, players: Vec<Option<Arc<dyn Player>>>, names: Vec<String>) {
        self.flow.get_mut().players.seat(players);
        if self.seating() != Some(&names) {
            self.note(Entry::Seating(names));
        }
        self.go_on();
    }

    /// Starts a trace, which also covers what has been played.
    pub(crate) fn trace(&mut self, tracing: Tracing) {
        self.flow.get_mut().observers.start_trace(Tracing { lang: self.lang, ..tracing });
        self.replay_or_halt();
    }

    /// Runs the step again from its checkpoint, and on until something stops it. After a script
    /// error, the answer that led to it is taken back.
    pub(crate) fn go_on(&mut self) {
        let flow = self.flow.get_mut();
        flow.rewind();
        let deadline = self.pace.as_ref().map(|pace| (&pace.clock, pace.clock.now() + pace.slice));
        let stop = flow.run(|_| deadline.is_some_and(|(clock, until)| until <= clock.now())).err();
        // A record that is played through stops only at a question with a choice, or at the end.
        let rests = flow.tape.pending().first().map_or(stop.is_some(), |question| !question.is_forced());
        let (mut answers, digest) = (flow.tape.take_journal(), flow.table.digest());
        let halt =
            stop.filter(|stop| !matches!(stop, Stop::Paused | Stop::Over)).map(|stop| self.error(stop));
        let failed = halt.is_some();
        let last = answers.iter().rposition(|given| !given.forced).filter(|_| failed);
        answers.truncate(last.unwrap_or(answers.len()));
        let any = !answers.is_empty();
        answers.into_iter().for_each(|given| self.note(Entry::Answer(given)));
        if last.is_some() && !self.replay_or_halt() {
            if let (Some(first), Some(second)) = (halt, &mut self.halt) {
                second.0.splice(..0, first.0);
            }
            return;
        }
        if any && rests && !failed {
            self.note(Entry::Digest(digest));
        }
        self.halt = halt;
    }
}
