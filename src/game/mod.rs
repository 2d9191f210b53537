//! The public game: what is pending, answering, views, undo, reload and the record.

mod record;
mod rules;
mod setup;

use std::cell::{RefCell, RefMut};
use std::sync::Arc;

use serde::Serialize;

use crate::defs::{Answer, Lang, Nature, Seat, Value};
use crate::diag::{Error, Problem};
use crate::flow::{Flow, Given, Player, Question, Res, Stop, Tracing};
use crate::table::{LogLine, View};
use record::{Entry, Reading};
pub use rules::{Loader, Rules};
pub use setup::Setup;
pub(crate) use setup::{Item, Layout, read_value, start};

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

/// One game, from its first question to its result.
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
    lang: Lang,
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
        sources: &crate::diag::Sources,
        near: Option<crate::diag::Span>,
    ) -> Result<Self, Error> {
        let flow = Self::fresh_flow(&rules, &setup)
            .map_err(|stop| sources.error(vec![problem(near.map_or(stop.clone(), |span| stop.at(span)))]))?;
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
        })
    }

    fn fresh_flow(rules: &Rules, setup: &Setup) -> Res<Flow> {
        let mut flow = start(rules, setup)?;
        (flow.session.log, flow.session.journal) = (Some(Vec::new()), Some(Vec::new()));
        flow.keep_checkpoints();
        Ok(flow)
    }

    /// Opens a record, checks it by playing it through, and goes on from its end.
    pub fn from_record(record: &str) -> Result<Self, Error> {
        Self::open("record", record).map(|(game, _)| game)
    }

    /// Also says whether a torn last entry was dropped.
    pub(crate) fn open(name: &str, record: &str) -> Result<(Self, bool), Error> {
        let reading = Reading::new(name, record)?;
        let Some(Entry::Start { options, setup, rules, .. }) = reading.entries.first().cloned() else {
            return Err(reading.blame(0, "this record has no rules"));
        };
        let rules = Rules::build(rules, options)?;
        let mut game = Self::unstarted(rules.clone(), setup, &rules.program.sources, None)?;
        reading.entries.iter().skip(1).for_each(|entry| game.note(entry.clone()));
        game.rebuild().map_err(|entry| {
            reading.blame(entry, "the game does not go as this entry says, so the record has been edited")
        })?;
        Ok((game, reading.torn))
    }

    /// The whole game so far as text, with its rules and its seed. It only ever grows at the end.
    pub fn record(&self) -> String {
        self.record_from(0).0
    }

    /// The lines of the record from one entry on, and the number of entries.
    pub(crate) fn record_from(&self, first: usize) -> (String, usize) {
        let head = (first == 0).then(record::first_line);
        (head.into_iter().chain(self.entries[first..].iter().map(Entry::line)).collect(), self.entries.len())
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
            prompt: flow.table.reader(Some(question.seat), self.lang).message(&question.prompt),
            main: question.main,
        };
        flow.session.pending.iter().map(pending).collect()
    }

    pub(crate) fn question(&self, seat: Seat) -> Option<Arc<Question>> {
        self.flow().session.pending.iter().find(|question| question.seat == seat).cloned()
    }

    /// Runs something that consults the rules about a pending question.
    pub(crate) fn consult<T>(&self, work: impl FnOnce(&mut Flow) -> Res<T>) -> Result<T, Error> {
        let result = self.flow().refuelled(work);
        result.map_err(|stop| self.error(stop))
    }

    fn error(&self, stop: Stop) -> Error {
        self.flow().program.sources.error(vec![problem(stop)])
    }

    /// Up to `most` of a seat's distinct legal answers, as [`Self::answer`] takes them.
    pub fn answers(&self, seat: Seat, most: usize) -> Result<Vec<String>, Error> {
        let Some(question) = self.question(seat) else { return Ok(Vec::new()) };
        self.consult(|flow| {
            Ok(flow
                .list(&question, most)?
                .iter()
                .map(|picked| flow.write_picked(&question, picked))
                .collect())
        })
    }

    /// Answers for a seat with a line such as `use slash -> b`, and plays on to the next question.
    pub fn answer(&mut self, seat: Seat, line: &str) -> Result<(), AnswerError> {
        let not_asked = || {
            AnswerError::Refused(self.lang.pick("that seat is not being asked", "现在没有询问该座位").into())
        };
        let question = self.question(seat).ok_or_else(not_asked)?;
        match self.consult(|flow| flow.read_answer(&question, line))? {
            Ok(picked) => Ok(self.submit(&question, picked.answer)?),
            Err(refusal) => {
                Err(AnswerError::Refused(self.flow().table.reader(Some(seat), self.lang).message(&refusal)))
            }
        }
    }

    /// Gives an answer that has been judged legal.
    pub(crate) fn submit(&mut self, question: &Question, answer: Answer) -> Result<(), Error> {
        let session = &mut self.flow.get_mut().session;
        session.early.push((question.number, answer.clone()));
        if session.pending.first().is_some_and(|first| first.number != question.number) {
            session.pending.retain(|other| other.number != question.number);
            self.note(Entry::Early { question: question.number, seat: question.seat, answer });
            return Ok(());
        }
        self.go_on();
        self.halt.clone().map_or(Ok(()), Err)
    }

    /// The table as a seat sees it, or with `None` as a spectator does.
    pub fn view(&self, seat: Option<Seat>) -> View {
        self.view_as(Some(seat.unwrap_or(Seat::NOBODY)))
    }

    /// With `None`, nothing is hidden.
    pub(crate) fn view_as(&self, viewer: Option<Seat>) -> View {
        let mut flow = self.flow();
        let (defs, mut view) = (flow.table.defs.clone(), flow.table.reader(viewer, self.lang).view());
        let own = viewer.unwrap_or(flow.table.cursor.turn);
        for (id, name, event) in defs.events.iter() {
            let Nature::Query(query @ crate::defs::Query { shown: true, .. }) = &event.nature else {
                continue;
            };
            let between = event.fields.len() > 2 && event.fields[1].ty == crate::defs::Type::Seat;
            for seat in view
                .seats
                .iter_mut()
                .filter(|seat| seat.alive && !(between && (seat.seat == own || !own.exists())))
            {
                let mut fields: Vec<Value> = event.fields.iter().map(|field| field.2.value.clone()).collect();
                fields[0] = own.into();
                fields[usize::from(between)] = seat.seat.into();
                // A query that needs something hidden from the viewer is left out.
                let value = flow.refuelled(|flow| flow.looking(viewer, |flow| flow.query(id, fields)));
                let value = value.ok().filter(|value| *value != event.fields[event.fields.len() - 1].value);
                seat.vars.extend(value.map(|value| {
                    flow.table.reader(viewer, self.lang).var_view(name, query.name.get(self.lang), &value)
                }));
            }
        }
        view
    }

    /// All that has happened, as a seat saw it, or with `None` as a spectator did.
    pub fn log(&self, seat: Option<Seat>) -> Vec<LogLine> {
        self.log_from(Some(seat.unwrap_or(Seat::NOBODY)), 0).0
    }

    /// The lines from one entry on, and the number of entries. A trace is shown to any viewer.
    pub(crate) fn log_from(&self, viewer: Option<Seat>, first: usize) -> (Vec<LogLine>, usize) {
        let flow = self.flow();
        let log = flow.session.log.as_deref().unwrap_or_default();
        let line = |entry: &crate::table::LogEntry| {
            entry.line(&flow.table, viewer.filter(|_| entry.message.key != crate::table::TRACE), self.lang)
        };
        (log.iter().skip(first).filter_map(line).collect(), log.len())
    }

    /// The winners once the game is over, and none of them if it was drawn.
    pub fn winners(&self) -> Option<Vec<Seat>> {
        let table = &self.flow().table;
        table.outcome.map(|winners| table.seats().filter(|&seat| winners.has(seat)).collect())
    }

    /// The script error that has stopped the game, if one has.
    pub fn halted(&self) -> Option<&Error> {
        self.halt.as_ref()
    }

    fn note(&mut self, entry: Entry) {
        match entry {
            Entry::Undo(keep) => self.live.truncate(keep),
            Entry::Seating(_) => {}
            _ => self.live.push(self.entries.len()),
        }
        self.entries.push(entry);
    }

    /// The names of the bots, by seat, as they were last set.
    pub(crate) fn seating(&self) -> Option<&[String]> {
        self.entries
            .iter()
            .rev()
            .find_map(|entry| if let Entry::Seating(names) = entry { Some(&names[..]) } else { None })
    }

    /// Seats bots, with their names for the record, and lets them play.
    pub(crate) fn seat_players(&mut self, players: Vec<Option<Arc<dyn Player>>>, names: Vec<String>) {
        self.flow.get_mut().session.players = players;
        if self.seating() != Some(&names) {
            self.note(Entry::Seating(names));
        }
        self.go_on();
    }

    /// Starts a trace, which also covers what has been played.
    pub(crate) fn trace(&mut self, tracing: Tracing) {
        self.flow.get_mut().session.tracing = Some(tracing);
        let _ = self.rebuild();
    }

    /// Runs the step again from its checkpoint, and on until something stops it. After a script
    /// error, the answer that led to it is taken back.
    pub(crate) fn go_on(&mut self) {
        let flow = self.flow.get_mut();
        flow.rewind();
        let stop = flow.play();
        let (mut answers, digest) =
            (flow.session.journal.replace(Vec::new()).unwrap_or_default(), flow.table.digest());
        let failed = !matches!(stop, Stop::Paused | Stop::Over);
        let halt = failed.then(|| self.error(stop));
        let last = answers.iter().rposition(|given| !given.forced).filter(|_| failed);
        answers.truncate(last.unwrap_or(answers.len()));
        let any = !answers.is_empty();
        answers.into_iter().for_each(|given| self.note(Entry::Answer(given)));
        if last.is_some() {
            let _ = self.rebuild();
        } else if any && !failed {
            self.note(Entry::Digest(digest));
        }
        self.halt = halt;
    }

    /// A record of a game in which these answers were given, whatever came of them.
    pub(crate) fn record_of(rules: &Rules, setup: &Setup, answers: Vec<Given>) -> String {
        let start = Entry::start(rules.options.clone(), setup.clone(), (*rules.bundle).clone());
        [record::first_line()]
            .into_iter()
            .chain(
                [start].into_iter().chain(answers.into_iter().map(Entry::Answer)).map(|entry| entry.line()),
            )
            .collect()
    }

    /// Plays the live entries from the start, or gives the first that does not fit.
    fn rebuild(&mut self) -> Result<(), usize> {
        let fresh = Self::fresh_flow(&self.first_rules, &self.setup).map_err(|_| 0usize)?;
        let old = std::mem::replace(self.flow.get_mut(), fresh).session;
        self.flow.get_mut().session.tracing = old.tracing;
        self.rules = self.first_rules.clone();
        let mut fed = Vec::new();
        for index in self.live.clone() {
            let entry = self.entries[index].clone();
            if let Entry::Answer(given) = entry {
                self.flow.get_mut().session.feed.push_back(given);
                fed.push(index);
                continue;
            }
            self.catch_up(&mut fed)?;
            let flow = self.flow.get_mut();
            match entry {
                Entry::Digest(digest) if digest == flow.table.digest() => {}
                Entry::Early { question, answer, .. } => {
                    flow.session.pending.retain(|other| other.number != question);
                    flow.session.early.push((question, answer));
                }
                Entry::Reload(bundle) => {
                    let rules = Rules::build(bundle, self.rules.options.clone())
                        .ok()
                        .filter(|rules| rules.same_table(&self.rules));
                    self.switch_to(rules.ok_or(index)?);
                }
                _ => return Err(index),
            }
        }
        // A record that was cut short may lack passes that the engine gives by itself.
        self.catch_up(&mut fed)?.into_iter().for_each(|given| self.note(Entry::Answer(given)));
        self.flow.get_mut().session.players = old.players;
        Ok(())
    }

    /// Plays the answers that have been fed in, and gives any that followed them.
    fn catch_up(&mut self, fed: &mut Vec<usize>) -> Result<Vec<Given>, usize> {
        let flow = self.flow.get_mut();
        flow.rewind();
        let stop = flow.play();
        let mut taken = flow.session.journal.replace(Vec::new()).unwrap_or_default();
        if let Some(&misfit) = fed.get(taken.len()) {
            return Err(misfit);
        }
        self.halt = matches!(stop, Stop::Fault(_)).then(|| self.error(stop));
        Ok(taken.split_off(std::mem::take(fed).len()))
    }

    /// Takes back the last answer of any of these seats, and all that followed. Says whether there was one.
    pub fn undo(&mut self, seats: &[Seat]) -> bool {
        let theirs = |&index: &usize| match &self.entries[index] {
            Entry::Answer(given) => !given.forced && seats.contains(&given.seat),
            Entry::Early { seat, .. } => seats.contains(seat),
            _ => false,
        };
        let Some(keep) = self.live.iter().rposition(theirs) else { return false };
        let reloaded = self.live[keep..].iter().any(|&index| matches!(self.entries[index], Entry::Reload(_)));
        let rules = self.rules.clone();
        self.note(Entry::Undo(keep));
        let _ = self.rebuild();
        if reloaded {
            let _ = self.reload(&rules);
        }
        true
    }

    /// Goes on under edited rules: at once if this step is the same so far, or else from the next.
    pub(crate) fn reload(&mut self, rules: &Rules) -> Result<(), Error> {
        let rules = rules.for_heroes(&self.setup.all_heroes())?;
        if !rules.same_table(&self.rules) {
            let problem = Problem::new(
                "this edit changes the cards, zones, variables or list of skills, so it waits for the next game",
            );
            return Err(problem.warning().into());
        }
        self.note(Entry::Reload((*rules.bundle).clone()));
        self.switch_to(rules);
        self.go_on();
        Ok(())
    }

    fn switch_to(&mut self, rules: Rules) {
        self.flow.get_mut().switch_to(rules.program.clone());
        self.rules = rules;
    }

    /// The answers that count, in order.
    pub(crate) fn given(&self) -> impl Iterator<Item = &Given> {
        self.live.iter().filter_map(|&index| {
            if let Entry::Answer(given) = &self.entries[index] { Some(given) } else { None }
        })
    }
}

pub(crate) fn problem(stop: Stop) -> Problem {
    match stop {
        Stop::Fault(problem) => *problem,
        _ => Problem::new("the game cannot ask a question, or end, at this point"),
    }
}
