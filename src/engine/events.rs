//! Events and verbs, and the order in which skills hear them.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Flow, Res, Stop, fault};
use crate::model::defs::{
    Card, EventId, FrameId, Id, Mask, Nature, Part, PartId, PartKind, Picked, Seat, TimingId, Until, Value,
    limits,
};
use crate::model::diag::words;
use crate::model::table::Frame;

/// One announcement of an event.
#[derive(Clone, Copy)]
struct Firing {
    event: FrameId,
    timing: TimingId,
    subject: Seat,
    was_cancelled: bool,
}

impl Flow {
    pub fn frame(&self, event: FrameId) -> Res<&Frame> {
        match self.table.history.get(event) {
            Some(past) => Ok(&past.frame),
            None => self.events.get(event),
        }
    }

    /// The field of an event that is at the place which `places` has for its kind.
    #[inline]
    pub fn field_among(&self, event: FrameId, places: &[Option<u8>]) -> Option<&Value> {
        let frame = self.events.all().get(event.index())?;
        frame.fields.get(usize::from((*places.get(frame.event.index())?)?))
    }

    pub fn is_query(&self, event: FrameId) -> bool {
        self.frame(event)
            .is_ok_and(|frame| matches!(self.defs().events[frame.event].nature, Nature::Query(_)))
    }

    /// The place of a named field in an event.
    pub fn field_index(&self, event: FrameId, name: &str) -> Res<usize> {
        let id = self.frame(event)?.event;
        let events = &self.defs().events;
        events[id].fields.find(name).ok_or_else(|| {
            let mut problem = crate::model::diag::Problem::unknown("field", name, events[id].fields.names());
            problem.message = words::event_lacks_field(events.name(id), name);
            problem.into()
        })
    }

    /// `fields` has a value of the right type for each field.
    pub fn new_event(&mut self, event: EventId, fields: Vec<Value>) -> Res<FrameId> {
        if self.events.all().len() >= limits::EVENTS {
            return Err(self.endless(words::too_many_events(limits::EVENTS)));
        }
        Ok(self.events.add(event, fields))
    }

    /// Whether a card is in some event of this step, or has come from a skill that converts.
    pub fn is_played(&self, card: &Card) -> bool {
        let mut fields = self.events.all().iter().flat_map(|frame| &frame.fields);
        let converts =
            |part: &Part| Some(part.skill) == card.skill && matches!(part.kind, PartKind::Conversion { .. });
        let is_same = |other: &Card| other.face == card.face && other.real == card.real;
        fields.any(|field| matches!(field, Value::Card(Some(other)) if is_same(other)))
            || self.program.logic.parts.iter().any(converts)
    }

    /// The innermost event of this kind that is in progress.
    pub fn current(&self, event: EventId) -> Option<FrameId> {
        self.events.innermost_of(event)
    }

    /// A verb on a seat that is absent or dead does nothing, unless it says otherwise.
    pub(super) fn perform(&mut self, verb: EventId, fields: Vec<Value>) -> Res<Value> {
        let Nature::Verb { run, cleanup, even_dead } = self.defs().events[verb].nature else {
            return fault(words::not_a_verb(self.defs().events.name(verb)));
        };
        if matches!(fields.first(), Some(&Value::Seat(seat)) if !(self.table.is_alive(seat) || even_dead && seat.exists()))
        {
            return Ok(self.defs().events[verb].returns.clone());
        }
        let event = self.new_event(verb, fields)?;
        self.events.enter(event);
        let height = self.events.height();
        let result = self.call_named(run, &[event.into()]);
        match (cleanup, &result) {
            (Some(cleanup), Ok(_)) => drop(self.call_named(cleanup, &[event.into()])?),
            // After any other stop, the step is taken back.
            (Some(cleanup), Err(Stop::Again | Stop::Over)) if !self.defs().semantics.skips_cleanup() => {
                self.events.unwind_to(height);
                self.refuelled(|flow| flow.call_named(cleanup, &[event.into()]))?;
            }
            _ => {}
        }
        let result = result?;
        self.events.leave();
        self.end_waits(&|until| until == Until::Finished { event })?;
        Ok(if result == Value::None { self.defs().events[verb].returns.clone() } else { result })
    }

    /// The seats whose copy of a trigger or modifier is concerned with an event about `subject`.
    #[inline(always)]
    pub(super) fn hearers(&self, part: &Part, subject: Seat) -> Mask {
        let owners = self.table.book.owners(part.skill);
        if owners == Mask::NONE { owners } else { self.hearers_among(owners, part, subject) }
    }

    fn hearers_among(&self, owners: Mask, part: &Part, subject: Seat) -> Mask {
        match part.kind {
            PartKind::Trigger { anyone: true, .. } | PartKind::Modifier { anyone: true, .. } => owners,
            // A rule of the game holds even for an event that is about no seat.
            _ if !subject.exists()
                && self.defs().skills[part.skill].rule
                && self.defs().skills[part.skill].everyone =>
            {
                Mask::of(self.table.living(self.table.cursor.turn).first().copied().unwrap_or(Seat::at(0)))
            }
            _ => Mask(owners.0 & Mask::of(subject).0),
        }
    }

    /// Whether a timing may matter to anything, whomever it is about.
    #[inline]
    pub(super) fn may_be_heard(&self, timing: TimingId) -> bool {
        let logic = &self.program.logic;
        !logic.listeners[timing.index()].is_empty()
            || self.table.book.has_waits
            || logic.remembered[timing.index()].is_some()
    }

    #[inline]
    pub(super) fn is_heard(&self, timing: TimingId, subject: Seat) -> bool {
        self.may_be_heard(timing) && self.has_hearers(timing, subject)
    }

    #[inline(never)]
    fn has_hearers(&self, timing: TimingId, subject: Seat) -> bool {
        let logic = &self.program.logic;
        let heard = |part: &PartId| {
            self.observers.is_tracing() || self.hearers(&logic.parts[part.index()], subject) != Mask::NONE
        };
        !self.mode.is_muted()
            && self.table.outcome.is_none()
            && (logic.listeners[timing.index()].iter().any(heard)
                || logic.remembered[timing.index()].is_some()
                || self.is_awaited(timing, subject))
    }

    /// Whose event it is at this timing. With no field to say, it is the turn player's.
    pub(super) fn subject(&self, event: FrameId, timing: TimingId) -> Seat {
        let about = self.defs().timings[timing].about;
        about.map_or(self.table.cursor.turn, |field| self.events[event].fields[field].seat())
    }

    /// Lets skills act: by priority, then by seat from the turn player, then as each owner likes.
    pub(super) fn fire(&mut self, event: FrameId, timing: TimingId) -> Res<()> {
        let (frame, defs) = (self.events.get(event)?, self.defs());
        if defs.timings[timing].event != frame.event || self.is_query(event) {
            return fault(words::not_a_timing(defs.timings.name(timing), defs.events.name(frame.event)));
        }
        let firing =
            Firing { event, timing, subject: self.subject(event, timing), was_cancelled: frame.cancelled };
        if !self.is_heard(timing, firing.subject) {
            return Ok(());
        }
        let program = self.program.clone();
        let part = |id: &PartId| &program.logic.parts[id.index()];
        self.trace_event(event, timing, firing.subject);
        self.remember(event, timing, firing.subject)?;
        let is_awaited = self.is_awaited(timing, firing.subject);
        if is_awaited {
            self.table
                .book
                .replace_end(Until::Timing { timing, seat: firing.subject }, Until::Heard { event });
        }
        self.events.enter(event);
        'all: for equals in
            program.logic.listeners[timing.index()].chunk_by(|a, b| part(a).priority == part(b).priority)
        {
            let concerned = |flow: &Self| {
                equals.iter().fold(Mask::NONE, |seats, id| seats.with(flow.hearers(part(id), firing.subject)))
            };
            let mut seats = concerned(self);
            for seat in self.table.ring(self.table.cursor.turn) {
                if seats.has(seat) {
                    self.hear(seat, equals, firing)?;
                    if self.is_cut_short(firing) {
                        break 'all;
                    }
                    seats = concerned(self);
                }
            }
        }
        self.events.leave();
        if is_awaited { self.end_waits(&|until| until == Until::Heard { event }) } else { Ok(()) }
    }

    /// An announcement stops when the event is cancelled, or handed to another seat.
    fn is_cut_short(&self, firing: Firing) -> bool {
        let cancelled = self.events[firing.event].cancelled && !firing.was_cancelled;
        cancelled || self.subject(firing.event, firing.timing) != firing.subject
    }

    /// Runs one seat's triggers of one priority, looking again at the rest after each.
    fn hear(&mut self, seat: Seat, parts: &[PartId], firing: Firing) -> Res<()> {
        let (program, event) = (self.program.clone(), Some(firing.event));
        // How many more times each may fire, once that is known.
        let mut left: SmallVec<[Option<i64>; 16]> = smallvec::smallvec![None; parts.len()];
        while !self.is_cut_short(firing) {
            let mut ready: SmallVec<[usize; 4]> = SmallVec::new();
            let mut forced = false;
            for (index, &id) in parts.iter().enumerate() {
                let part = &program.logic.parts[id.index()];
                if left[index] == Some(0)
                    || !self.hearers(part, firing.subject).has(seat)
                    || !self.is_on_offer(id, seat, event)?
                {
                    continue;
                }
                if left[index].is_none() {
                    left[index] = Some(self.times(part, seat, firing.event)?);
                }
                if left[index] != Some(0) && part.forced && self.exposed_by(id, seat).is_empty() {
                    ready = smallvec::smallvec![index];
                    forced = true;
                    break;
                }
                if left[index] != Some(0) {
                    ready.push(index);
                }
            }
            let Some(&first) = ready.first() else { break };
            let ids: SmallVec<[PartId; 4]> = ready.iter().map(|&index| parts[index]).collect();
            let part = &program.logic.parts[parts[first].index()];
            let picked = if forced && part.asks.is_none() && part.form.wants_nothing() {
                let answer = crate::model::defs::Answer::new(&part.form.verb);
                Arc::new(Picked { part: Some(parts[first]), event, answer, ..Picked::pass(seat) })
            } else {
                self.offer_triggers(seat, &ids, firing.event, forced)?
            };
            for &index in ready.iter().filter(|&&index| picked.part.is_none_or(|part| part == parts[index])) {
                left[index] = left[index].map(|times| times - 1);
            }
            if let Some(part) = picked.part {
                self.run_part(part, picked)?;
            }
        }
        Ok(())
    }

    fn times(&mut self, part: &Part, seat: Seat, event: FrameId) -> Res<i64> {
        let Some(times) = &part.times else { return Ok(1) };
        match self.purely(|flow| flow.call(times, &[seat.into(), event.into()]))? {
            Value::Int(times) => Ok(times.clamp(0, limits::STEP_ANSWERS as i64)),
            other => {
                fault(words::times_not_number(other.noun())).map_err(|stop: super::Stop| stop.at(part.span))
            }
        }
    }
}
