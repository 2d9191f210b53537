//! What has happened so far, for the timings that scripts ask about.

use std::sync::Arc;

use crate::model::defs::{
    CardId, EventId, Face, FrameId, Lifetime, Mask, PhaseId, Seat, TimingId, Value, VarId, ZoneId,
};

/// One occurrence of an event, verb or query.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub event: EventId,
    pub fields: Vec<Value>,
    pub cancelled: bool,
    /// For a move: the zone that each card left.
    pub origins: Vec<(CardId, ZoneId)>,
    /// For a move: the variables that its cards had only until they moved.
    pub marks: Vec<(CardId, VarId)>,
}

/// An event as it was when one of its timings came.
#[derive(Clone, Debug)]
pub(crate) struct Past {
    pub frame: Frame,
    pub subject: Seat,
    pub phase: Option<PhaseId>,
    /// Its cards that not everyone knew then, with who did.
    pub secrets: Vec<(CardId, Mask)>,
}

impl Past {
    pub fn was_known(&self, viewer: Seat, card: CardId) -> bool {
        self.secrets.iter().all(|&(secret, known)| secret != card || known.has(viewer))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Log {
    pub timing: TimingId,
    /// It is emptied when such a period begins.
    kept_for: Lifetime,
    /// By period: where the current one begins.
    pub starts: [usize; 5],
    /// Shared with checkpoints and forks until it changes.
    pub entries: Arc<Vec<Arc<Past>>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    pub(super) logs: Vec<Log>,
}

/// The id of a past event has this bit, then the number of its log, and then its place there.
const PAST: u32 = 1 << 31;
const PLACE_BITS: u32 = 14;

impl History {
    /// Says how many its timing now has.
    pub fn add(&mut self, timing: TimingId, kept_for: Lifetime, past: Past) -> usize {
        let index = self.logs.iter().position(|log| log.timing == timing).unwrap_or_else(|| {
            self.logs.push(Log { timing, kept_for, starts: [0; 5], entries: Arc::default() });
            self.logs.len() - 1
        });
        let entries = Arc::make_mut(&mut self.logs[index].entries);
        entries.push(Arc::new(past));
        entries.len()
    }

    /// Begins a period, and each shorter one with it.
    #[inline]
    pub fn begin(&mut self, period: Lifetime) {
        for log in self.logs.iter_mut().filter(|log| !log.entries.is_empty()) {
            if log.kept_for <= period {
                log.entries = Arc::default();
                log.starts = [0; 5];
            }
            log.starts[..=period as usize].fill(log.entries.len());
        }
    }

    /// The events of a timing in the current period, the earliest first.
    pub fn since(&self, timing: TimingId, period: Lifetime) -> impl Iterator<Item = (FrameId, &Past)> {
        let found = (0..).zip(&self.logs).find(|(_, log)| log.timing == timing);
        found.into_iter().flat_map(move |(number, log): (u32, _)| {
            let entries = (0..).zip(log.entries.iter()).skip(log.starts[period as usize]);
            entries
                .map(move |(place, past): (u32, _)| (FrameId(PAST | number << PLACE_BITS | place), &**past))
        })
    }

    pub fn get(&self, event: FrameId) -> Option<&Past> {
        let id = event.0.checked_sub(PAST)?;
        let log = self.logs.get((id >> PLACE_BITS) as usize)?;
        log.entries.get((id % (1 << PLACE_BITS)) as usize).map(|past| &**past)
    }

    /// Puts other cards in the place of those that a viewer did not know at the time.
    pub fn blur(&mut self, viewer: Seat, mut other: impl FnMut(CardId) -> (CardId, Face)) {
        let has_secret = |past: &Arc<Past>| past.secrets.iter().any(|(_, known)| !known.has(viewer));
        for log in self.logs.iter_mut().filter(|log| log.entries.iter().any(has_secret)) {
            for past in Arc::make_mut(&mut log.entries).iter_mut().filter(|past| has_secret(past)) {
                let Past { frame, secrets, .. } = Arc::make_mut(past);
                let mut swaps = Vec::new();
                for (card, _) in secrets.iter_mut().filter(|(_, known)| !known.has(viewer)) {
                    let new = other(*card);
                    swaps.push((std::mem::replace(card, new.0), new));
                }
                let mut swap = |card| swaps.iter().find(|(old, _)| *old == card).map(|(_, new)| *new);
                frame.fields.iter_mut().for_each(|field| *field = field.with_cards_swapped(&mut swap));
                let cards = frame.origins.iter_mut().map(|origin| &mut origin.0);
                for card in cards.chain(frame.marks.iter_mut().map(|mark| &mut mark.0)) {
                    *card = swap(*card).map_or(*card, |new| new.0);
                }
            }
        }
    }
}
