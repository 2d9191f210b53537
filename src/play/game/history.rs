//! A game's past: writing its record, playing one through, undo and reload.

use super::record::{self, Entry, Record};
use super::{Game, Rules, Setup};
use crate::engine::{Flow, Given, Stop};
use crate::model::defs::Seat;
use crate::model::diag::{Error, Problem, words};

impl Game {
    /// Opens a record, checks it by playing it through, and goes on from its end.
    pub fn from_record(record: &str) -> Result<Self, Error> {
        Self::open("record", record).map(|(game, _)| game)
    }

    /// Also says whether a torn last entry was dropped.
    pub(crate) fn open(name: &str, record: &str) -> Result<(Self, bool), Error> {
        let parsed = Record::new(name, record)?;
        let Some(Entry::Start { options, setup, rules, .. }) = parsed.entries.first().cloned() else {
            return Err(parsed.blame(0, words::record_without_rules()));
        };
        let rules = Rules::build_for(parsed.semantics, rules, options)?;
        let mut game = Self::unstarted(rules.clone(), setup, &rules.program.sources, None)?;
        game.replay(parsed.entries[1..].to_vec(), &mut |_| {})
            .map_err(|entry| parsed.blame(entry, words::record_edited()))?;
        Ok((game, parsed.torn))
    }

    /// Plays the game again from its start, with a snapshot for each entry of its log.
    pub(crate) fn review(&mut self, after_step: &mut dyn FnMut(&mut Flow)) {
        self.flow().observers.keep_snapshots();
        let _ = self.rebuild(after_step);
    }

    /// Plays the entries that follow the start of a record, or gives the first that does not fit.
    pub(crate) fn replay(
        &mut self,
        entries: Vec<Entry>,
        after_step: &mut dyn FnMut(&mut Flow),
    ) -> Result<(), usize> {
        entries.into_iter().for_each(|entry| self.note(entry));
        self.rebuild(after_step)
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The whole game so far as text, with its rules and its seed. It only ever grows at the end.
    pub fn record(&self) -> String {
        self.record_from(0).0
    }

    /// The lines of the record from one entry on, and the number of entries.
    pub(crate) fn record_from(&self, first: usize) -> (String, usize) {
        let head = (first == 0).then(|| record::first_line(self.rules.defs().semantics));
        (head.into_iter().chain(self.entries[first..].iter().map(Entry::line)).collect(), self.entries.len())
    }

    pub(super) fn note(&mut self, entry: Entry) {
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

    /// A record of a game in which these answers were given, whatever came of them.
    pub(crate) fn record_of(rules: &Rules, setup: &Setup, answers: Vec<Given>) -> String {
        let start = Entry::start(rules.options.clone(), setup.clone(), (*rules.bundle).clone());
        [record::first_line(rules.defs().semantics)]
            .into_iter()
            .chain(
                [start].into_iter().chain(answers.into_iter().map(Entry::Answer)).map(|entry| entry.line()),
            )
            .collect()
    }

    /// Plays the live entries from the start, or gives the first that does not fit.
    fn rebuild(&mut self, after_step: &mut dyn FnMut(&mut Flow)) -> Result<(), usize> {
        let fresh = match &self.fork_start {
            Some(start) => Flow::clone(start),
            None => Self::fresh_flow(&self.first_rules, &self.setup).map_err(|_| 0usize)?,
        };
        let old = self.flow.replace(fresh);
        self.flow.get_mut().observers.take_over(old.observers);
        self.rules = self.first_rules.clone();
        let mut fed = Vec::new();
        for index in self.live.clone() {
            let entry = self.entries[index].clone();
            if let Entry::Answer(given) = entry {
                self.flow.get_mut().tape.feed(given);
                fed.push(index);
                continue;
            }
            self.catch_up(&mut fed, after_step)?;
            let flow = self.flow.get_mut();
            match entry {
                Entry::Digest(digest) if digest == flow.table.digest() => {}
                Entry::Early { question, answer, .. } => flow.tape.answer(question, answer),
                Entry::Reload(bundle) => {
                    let rules =
                        self.rules.with_files(bundle).ok().filter(|rules| rules.same_table(&self.rules));
                    self.switch_to(rules.ok_or(index)?);
                }
                _ => return Err(index),
            }
        }
        // A record that was cut short may lack passes that the engine gives by itself.
        self.catch_up(&mut fed, after_step)?.into_iter().for_each(|given| self.note(Entry::Answer(given)));
        let flow = self.flow.get_mut();
        flow.players = old.players;
        flow.observers.trim_snapshots();
        Ok(())
    }

    /// Plays the answers that have been fed in, and gives any that followed them.
    fn catch_up(
        &mut self,
        fed: &mut Vec<usize>,
        after_step: &mut dyn FnMut(&mut Flow),
    ) -> Result<Vec<Given>, usize> {
        let flow = self.flow.get_mut();
        flow.rewind();
        let stop = flow.run(|flow| {
            after_step(flow);
            false
        });

        let mut taken = flow.tape.take_journal();
        if let Some(&misfit) = fed.get(taken.len()) {
            return Err(misfit);
        }
        self.halt = stop.err().filter(|stop| matches!(stop, Stop::Fault(_))).map(|stop| self.error(stop));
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
        if self.replay_or_halt()
            && reloaded
            && let Err(error) = self.reload(&rules)
        {
            self.halt = Some(error);
        }
        true
    }

    /// Plays the game again from its start. If it no longer goes as it did, it is halted.
    pub(super) fn replay_or_halt(&mut self) -> bool {
        let Err(entry) = self.rebuild(&mut |_| {}) else { return true };
        self.flow.get_mut().tape.drop_pending();
        let problem = Problem::new(words::replay_differs(entry + 2));
        self.halt = Some(problem.help(words::help_report()).into());
        false
    }

    /// Goes on under edited rules: at once if this step is the same so far, or else from the next.
    pub(crate) fn reload(&mut self, rules: &Rules) -> Result<(), Error> {
        let mut rules = rules.for_heroes(&self.setup.all_heroes())?;
        if rules.defs().semantics != self.rules.defs().semantics || rules.options != self.rules.options {
            rules = self.rules.with_files((*rules.bundle).clone())?;
        }
        if !rules.same_table(&self.rules) {
            let problem = Problem::new(words::edit_waits());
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
