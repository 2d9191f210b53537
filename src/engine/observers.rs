//! What is kept of a game for others to read: the log, snapshots, the trace and tallies. A game
//! goes the same way with any of them and with none.

use super::Tracing;
use crate::model::defs::{CardId, Id, Mask, Message, Seat, SkillId, limits};
use crate::model::diag::Span;
use crate::model::table::{LogEntry, TRACE, Table};

/// The most snapshots that wait to be taken. Later entries of the log have none.
const SNAPSHOTS: usize = 10_000;

/// The table as it stood at one entry of the log, so that a game can be shown step by step.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub entry: usize,
    pub table: Table,
}

#[derive(Clone)]
struct Snapshots {
    waiting: Vec<Snapshot>,
    /// Entries before this have had theirs, though a step that runs again writes them again.
    next: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub offered: u64,
    pub used: u64,
    /// A modifier is counted once in a step, however often it is consulted.
    step: usize,
}

/// The seats that have had a kind of card come into their hands, and those that have played it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CardTally {
    pub drawn: Mask,
    pub played: Mask,
}

#[derive(Clone, Default)]
pub(crate) struct Observers {
    log: Option<Vec<LogEntry>>,
    /// The length of the log at the checkpoint.
    log_mark: usize,
    snapshots: Option<Snapshots>,
    tracing: Option<Tracing>,
    /// Where the script that is making an effect stands, while tracing or loading.
    site: Option<Span>,
    /// By skill.
    tallies: Vec<Tally>,
    /// By kind.
    card_tallies: Vec<CardTally>,
}

impl Observers {
    pub fn keep_log(&mut self) {
        self.log = Some(Vec::new());
    }

    pub(super) fn drop_log(&mut self) {
        self.log = None;
    }

    pub fn has_log(&self) -> bool {
        self.log.is_some()
    }

    pub fn log(&self) -> &[LogEntry] {
        self.log.as_deref().unwrap_or_default()
    }

    pub fn log_of_step(&self) -> &[LogEntry] {
        &self.log()[self.log_mark..]
    }

    /// Adds an entry, if a log is being kept. A log that is full ends with a line that says so.
    pub(super) fn write(
        &mut self,
        table: &Table,
        message: Message,
        to: Mask,
        effect: Option<serde_json::Value>,
    ) {
        let Some(log) = &mut self.log else { return };
        let before = log.last().map_or(0, |entry| entry.total);
        if before == usize::MAX {
            return;
        }
        let total = before + table.defs.size_of_message(&message.key, &message.args);
        let entry = if total > limits::LOG_BYTES || log.len() >= limits::LOG_LINES {
            LogEntry {
                total: usize::MAX,
                ..LogEntry::new(table, Message::new("engine.log_full", []), Mask::ALL)
            }
        } else {
            LogEntry { total, effect: effect.map(Box::new), ..LogEntry::new(table, message, to) }
        };
        if let Some(snapshots) = &mut self.snapshots
            && entry.message.key != TRACE
            && log.len() >= snapshots.next
            && snapshots.waiting.len() < SNAPSHOTS
        {
            snapshots.waiting.push(Snapshot { entry: log.len(), table: table.clone() });
            snapshots.next = log.len() + 1;
        }
        log.push(entry);
    }

    /// From now on, each new entry of the log has a snapshot.
    pub fn keep_snapshots(&mut self) {
        self.snapshots = Some(Snapshots { waiting: Vec::new(), next: self.log().len() });
    }

    pub fn stop_snapshots(&mut self) {
        self.snapshots = None;
    }

    pub fn take_snapshots(&mut self) -> Vec<Snapshot> {
        self.snapshots.as_mut().map(|snapshots| std::mem::take(&mut snapshots.waiting)).unwrap_or_default()
    }

    /// Goes on with the trace and snapshots of a game that is being played again from its start.
    pub fn take_over(&mut self, old: Self) {
        self.tracing = old.tracing;
        self.snapshots = old.snapshots;
    }

    /// Drops the snapshots of entries that have been undone.
    pub fn trim_snapshots(&mut self) {
        let length = self.log().len();
        if let Some(snapshots) = &mut self.snapshots {
            snapshots.waiting.retain(|snapshot| snapshot.entry < length);
            snapshots.next = length;
        }
    }

    pub fn start_trace(&mut self, tracing: Tracing) {
        self.tracing = Some(tracing);
    }

    #[inline]
    pub fn is_tracing(&self) -> bool {
        self.tracing.is_some()
    }

    pub(super) fn tracing(&self) -> Option<&Tracing> {
        self.tracing.as_ref()
    }

    pub fn site(&self) -> Option<Span> {
        self.site
    }

    pub fn set_site(&mut self, site: Option<Span>) {
        self.site = site;
    }

    pub fn keep_tallies(&mut self, skills: usize) {
        self.tallies = vec![Tally::default(); skills];
    }

    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    pub fn keep_card_tallies(&mut self, kinds: usize) {
        self.card_tallies = vec![CardTally::default(); kinds];
    }

    pub fn card_tallies(&self) -> &[CardTally] {
        &self.card_tallies
    }

    #[inline]
    pub(super) fn counts_cards(&self) -> bool {
        !self.card_tallies.is_empty()
    }

    pub(super) fn count_drawn(&mut self, table: &Table, seat: Seat, cards: &[CardId]) {
        for card in cards {
            let tally = &mut self.card_tallies[table.defs.cards[card.index()].kind.index()];
            tally.drawn = tally.drawn.with(Mask::of(seat));
        }
    }

    /// A card that is picked from the table, as in buying one, is played by nobody.
    pub(super) fn count_played(&mut self, table: &Table, cards: &[CardId]) {
        for card in cards {
            let tally = &mut self.card_tallies[table.defs.cards[card.index()].kind.index()];
            tally.played = tally.played.with(Mask::of(table.state(*card).place.seat));
        }
    }

    pub(super) fn count_offer(&mut self, skill: SkillId) {
        if let Some(tally) = self.tallies.get_mut(skill.index()) {
            tally.offered += 1;
        }
    }

    pub(super) fn count_use(&mut self, skill: SkillId) {
        if let Some(tally) = self.tallies.get_mut(skill.index()) {
            tally.used += 1;
        }
    }

    pub(super) fn count_use_once_in(&mut self, step: usize, skill: SkillId) {
        if let Some(tally) = self.tallies.get_mut(skill.index()).filter(|tally| tally.step != step) {
            tally.used += 1;
            tally.step = step;
        }
    }

    pub(super) fn mark(&mut self) {
        self.log_mark = self.log().len();
    }

    pub(super) fn rewind(&mut self) {
        if let Some(log) = &mut self.log {
            log.truncate(self.log_mark);
        }
    }
}
