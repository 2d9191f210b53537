//! Values that the game declares and skills modify, such as a distance or whether something is allowed.

use super::{Flow, Res, fault};
use crate::model::defs::{
    Base, Body, EventId, FnId, FrameId, Id, Mask, Message, Nature, PartId, Query, Seat, Slot, Value,
};
use crate::model::diag::words;

#[inline]
fn at_least(value: Value, least: Option<i64>) -> Value {
    match (value, least) {
        (Value::Int(value), Some(least)) => Value::Int(value.max(least)),
        (value, _) => value,
    }
}

impl Flow {
    /// Whether any skill in play, or anything laid on a seat, may modify a query.
    pub fn is_modified(&self, query: EventId) -> bool {
        let Nature::Query(query) = &self.defs().events[query].nature else { return false };
        let (logic, book) = (&self.program.logic, &self.table.book);
        let is_owned = |part: &PartId| book.owners(logic.parts[part.index()].skill) != Mask::NONE;
        query.timings.iter().any(|&timing| {
            logic.listeners[timing.index()].iter().any(is_owned) || self.is_imposed(timing, None)
        })
    }

    /// Whether some skill in play may modify a query. `seat_at` gives the seat in one of its fields.
    #[inline]
    fn is_query_heard(&self, query: &Query, seat_at: impl Fn(usize) -> Seat) -> bool {
        let logic = &self.program.logic;
        query.timings.iter().any(|timing| {
            let subject = || self.defs().timings[*timing].about.map_or(self.table.cursor.turn, &seat_at);
            let hears = |part: &PartId| self.hearers(&logic.parts[part.index()], subject()) != Mask::NONE;
            logic.listeners[timing.index()].iter().any(hears)
                || !self.table.book.imposed.is_empty() && self.is_imposed(*timing, Some(subject()))
        })
    }

    /// Whether these are all of a query's fields but its value, and no skill will modify it.
    #[inline]
    pub fn is_plain_query(&self, id: EventId, given: &[&Value]) -> bool {
        let event = &self.defs().events[id];
        let Nature::Query(query) = &event.nature else { return false };
        let fits = |(value, slot): (&&Value, &Slot)| slot.ty.has(value) && !matches!(value, Value::Map(_));
        given.len() + 1 == event.fields.len()
            && given.iter().zip(event.fields.items()).all(fits)
            && !self
                .is_query_heard(query, |field| given.get(field).map_or(Seat::NOBODY, |value| value.seat()))
    }

    /// The value of a query that [`Self::is_plain_query`], which needs no event.
    pub fn plain_query(&mut self, id: EventId, given: &[&Value]) -> Res<Value> {
        let event = &self.defs().events[id];
        let Nature::Query(query) = &event.nature else { return fault(words::not_a_query()) };
        let least = query.least;
        let value = match (query.base, given) {
            (Base::SeatsApart, [from, to, ..]) if from == to => return Ok(Value::Int(0)),
            (Base::SeatsApart, [from, to, ..]) => self.table.seats_apart(from.seat(), to.seat()).into(),
            (Base::Script(function), [one]) => self.scripted_base(id, function, std::slice::from_ref(one))?,
            (Base::Script(function), _) => {
                self.scripted_base(id, function, &given.iter().copied().cloned().collect::<Vec<_>>())?
            }
            _ => event.fields[given.len()].value.clone(),
        };
        Ok(at_least(value, least))
    }

    fn scripted_base(&mut self, id: EventId, function: FnId, given: &[Value]) -> Res<Value> {
        let program = self.program.clone();
        let (base, ty) =
            (&program.logic.functions[function.index()], &program.defs.events[id].fields[given.len()].ty);
        let value = self.purely(|flow| flow.call_under(&program, base, given))?;
        if ty.has(&value) {
            return Ok(value);
        }
        Ok(ty.admit(program.defs.events.name(id), value).map_err(|problem| problem.at(base.span))?)
    }

    /// `fields` ends with the query's starting value.
    pub fn query(&mut self, id: EventId, mut fields: Vec<Value>) -> Res<Value> {
        let program = self.program.clone();
        let (event, last) = (&program.defs.events[id], fields.len() - 1);
        let Nature::Query(query) = &event.nature else { return fault(words::not_a_query()) };
        if self.table.book.hiding() != Mask::NONE && self.mode.may_offer() {
            self.offer_modifiers(id, &fields)?;
        }
        match query.base {
            Base::Fixed => {}
            Base::SeatsApart if fields[0] == fields[1] => return Ok(Value::Int(0)),
            Base::SeatsApart => {
                fields[last] = self.table.seats_apart(fields[0].seat(), fields[1].seat()).into()
            }
            Base::Script(function) => fields[last] = self.scripted_base(id, function, &fields[..last])?,
        }
        if self.is_query_heard(query, |field| fields[field].seat()) {
            let frame = self.new_event(id, fields)?;
            self.events.enter(frame);
            let outcome = self.purely(|flow| flow.modify(query, frame));
            self.events.leave();
            fields = self.events.remove(frame);
            outcome?;
        }
        Ok(at_least(fields.pop().unwrap_or_default(), query.least))
    }

    fn modify(&mut self, query: &Query, frame: FrameId) -> Res<()> {
        let program = self.program.clone();
        for &timing in &query.timings {
            let subject = self.subject(frame, timing);
            for &part in &program.logic.listeners[timing.index()] {
                let seats = self.hearers(&program.logic.parts[part.index()], subject);
                if seats != Mask::NONE {
                    for seat in self.table.seats().filter(|&seat| seats.has(seat)) {
                        (0..self.copies_of(part, seat))
                            .try_for_each(|_| self.modify_by(part, seat, frame))?;
                    }
                }
            }
            if self.is_imposed(timing, Some(subject)) {
                self.apply_imposed(frame, timing, subject)?;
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
