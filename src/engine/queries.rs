//! Values that the game declares and skills modify, such as a distance or whether something is allowed.

use super::{Flow, Res, fault};
use crate::model::defs::{
    Base, Body, EventId, FrameId, Id, Mask, Message, Nature, PartId, Query, Seat, Value,
};
use crate::model::diag::words;

impl Flow {
    pub(super) fn is_modified(&self, query: EventId) -> bool {
        let Nature::Query(query) = &self.defs().events[query].nature else { return false };
        query.timings.iter().any(|timing| !self.program.logic.listeners[timing.index()].is_empty())
    }

    /// `fields` ends with the query's starting value.
    pub fn query(&mut self, id: EventId, mut fields: Vec<Value>) -> Res<Value> {
        let program = self.program.clone();
        let (event, last) = (&program.defs.events[id], fields.len() - 1);
        let Nature::Query(query) = &event.nature else { return fault(words::not_a_query()) };
        match query.base {
            Base::Fixed => {}
            Base::SeatsApart if fields[0] == fields[1] => return Ok(Value::Int(0)),
            Base::SeatsApart => {
                fields[last] = self.table.seats_apart(fields[0].seat(), fields[1].seat()).into()
            }
            Base::Script(function) => {
                let (base, ty) = (&program.logic.functions[function.index()], &event.fields[last].ty);
                let value = self.purely(|flow| flow.call_under(&program, base, &fields[..last]))?;
                fields[last] = match ty.has(&value) {
                    true => value,
                    false => ty
                        .admit(program.defs.events.name(id), value)
                        .map_err(|problem| problem.at(base.span))?,
                };
            }
        }
        let is_heard = |timing: &crate::model::defs::TimingId| {
            let subject = program.defs.timings[*timing]
                .about
                .map_or(self.table.cursor.turn, |field| fields[field].seat());
            let mut parts = program.logic.listeners[timing.index()].iter();
            parts.any(|part| self.hearers(&program.logic.parts[part.index()], subject) != Mask::NONE)
        };
        if query.timings.iter().any(is_heard) {
            let frame = self.new_event(id, fields)?;
            self.events.enter(frame);
            let outcome = self.purely(|flow| flow.modify(query, frame));
            self.events.leave();
            fields = self.events.remove(frame);
            outcome?;
        }
        let value = fields.pop();
        Ok(match (value.unwrap_or_default(), query.least) {
            (Value::Int(value), Some(least)) => Value::Int(value.max(least)),
            (value, _) => value,
        })
    }

    fn modify(&mut self, query: &Query, frame: FrameId) -> Res<()> {
        let program = self.program.clone();
        for &timing in &query.timings {
            let subject = self.subject(frame, timing);
            for &part in &program.logic.listeners[timing.index()] {
                let seats = self.hearers(&program.logic.parts[part.index()], subject);
                if seats != Mask::NONE {
                    self.table
                        .seats()
                        .filter(|&seat| seats.has(seat))
                        .try_for_each(|seat| self.modify_by(part, seat, frame))?;
                }
            }
        }
        Ok(())
    }

    fn modify_by(&mut self, id: PartId, seat: Seat, frame: FrameId) -> Res<()> {
        if !self.is_ready(id, seat, Some(frame))? {
            return Ok(());
        }
        let program = self.program.clone();
        let part = &program.logic.parts[id.index()];
        let last = self.events[frame].fields.len() - 1;
        let before = self.events[frame].fields[last].clone();
        let earlier = self.calls.take_refusal();
        match &part.body {
            Body::Add(amount) => {
                self.events[frame].fields[last] = before.int().saturating_add(*amount).into()
            }
            Body::Deny => self.events[frame].fields[last] = false.into(),
            Body::Script(handler) => drop(self.call(handler, &[seat.into(), frame.into()])?),
            Body::Empty | Body::Effects(_) => {}
        }
        let after = &self.events[frame].fields[last];
        let (changed, denied) = (*after != before, *after == Value::Bool(false));
        if changed && denied {
            let skill = program.defs.skills.name(part.skill);
            let own = self.calls.take_refusal();
            self.calls
                .set_refusal(own.or_else(|| Some(Message::new("forbidden_by", [seat.into(), skill.into()]))));
        } else {
            self.calls.set_refusal(earlier);
        }
        if changed {
            self.tally_passive(part);
            self.trace_modified(part, seat, frame);
        }
        Ok(())
    }
}
