//! Noting events for the history, and reading them as a seat may.

use super::{Flow, Res};
use crate::model::defs::{Card, CardId, Face, FrameId, Id, Lifetime, Mask, Seat, TimingId, Value, limits};
use crate::model::diag::{Problem, words};
use crate::model::table::Past;

impl Flow {
    pub(super) fn remember(&mut self, event: FrameId, timing: TimingId, subject: Seat) -> Res<()> {
        let Some(kept_for) = self.program.logic.remembered[timing.index()] else { return Ok(()) };
        let (mut frame, mut secrets) = (self.events[event].clone(), Vec::new());
        for field in &mut frame.fields {
            if !field.is_lasting() {
                *field = Value::None;
            }
            field.each_card(&mut |card| {
                let known = self.table.state(card).known;
                if known != Mask::ALL {
                    secrets.push((card, known));
                }
            });
        }
        let past = Past { frame, subject, phase: self.table.cursor.phase, secrets };
        if self.table.history.add(timing, kept_for, past) > limits::HISTORY {
            return Err(
                self.endless(words::history_too_long(limits::HISTORY, self.defs().timings.name(timing)))
            );
        }
        Ok(())
    }

    /// The events of a timing in the current period: those about a seat, or with none, all.
    pub fn history(&mut self, timing: TimingId, period: Lifetime, about: Option<Seat>) -> Res<Vec<FrameId>> {
        if self.program.logic.remembered.get(timing.index()).is_none_or(|kept| *kept < Some(period)) {
            let problem = Problem::new(words::history_not_kept(self.defs().timings.name(timing)));
            return Err(problem.help(words::help_write_timing_out()).into());
        }
        let (mut found, mut count) = (Vec::new(), 0);
        for (event, past) in self.table.history.since(timing, period) {
            count += 1;
            if about.is_none_or(|seat| seat == past.subject) {
                found.push(event);
            }
        }
        self.charge_size(count / 2);
        Ok(found)
    }

    /// Something of an event's, as the reader may have it. Of the past, that is what it knew at the time.
    pub fn read_of(&self, event: FrameId, value: &Value) -> Value {
        let (Some(viewer), Some(past)) = (self.mode.viewer(), self.table.history.get(event)) else {
            return self.read_value(value);
        };
        let mut mask = |card| {
            let is_seen = past.was_known(viewer, card) && self.can_see(card);
            (!is_seen).then_some((CardId::HIDDEN, Face::default()))
        };
        match value {
            // Its face is remembered, though the card may since have been lost to sight.
            Value::Card(Some(card)) if card.real.iter().all(|&real| past.was_known(viewer, real)) => {
                let made = card.made || card.real.iter().any(|&real| !self.can_see(real));
                Value::from(Card { made, ..card.clone() }).with_cards_swapped(&mut mask)
            }
            _ => value.with_cards_swapped(&mut mask),
        }
    }
}
