//! The trace: a tree of events, skills and effects, woven into the log where nobody at the table sees it.

use super::skills::Hindrance;
use super::{Flow, Question, Res};
use crate::model::defs::{
    Burden, Effect, FrameId, Holder, Id, Lang, Mask, Message, OrderChange, Part, PartId, PartKind, Picked,
    Place, Seat, SkillId, TimingId, Value,
};
use crate::model::diag::{Span, words};
use crate::model::table::{Reader, TRACE};

#[derive(Clone, Debug, Default)]
pub(crate) struct Tracing {
    /// The skills for which every reason for being passed over is given.
    pub skills: Vec<SkillId>,
    /// Every effect has a line, which also gives it as data.
    pub with_data: bool,
}

impl Tracing {
    pub fn of(
        defs: &crate::model::defs::Defs,
        skills: &[String],
    ) -> Result<Self, crate::model::diag::Problem> {
        Ok(Self {
            with_data: false,
            skills: skills.iter().map(|id| defs.skills.need("skill", id)).collect::<Result<_, _>>()?,
        })
    }
}

impl Flow {
    /// Adds a line, if a trace is being kept.
    pub fn trace(&mut self, span: Option<Span>, line: impl FnOnce(Reader) -> String) {
        if !self.observers.is_tracing() {
            return;
        }
        let line = line(self.table.reader(None, Lang::En));
        self.write_trace(span, &line, None);
    }

    fn write_trace(&mut self, span: Option<Span>, line: &str, effect: Option<serde_json::Value>) {
        let indent = "  ".repeat(self.events.depth().min(24));
        let place = span.map_or_else(String::new, |span| format!("  ({})", self.program.sources.place(span)));
        let message = Message::new(TRACE, [format!("{indent}{line}{place}").into()]);
        self.observers.write(&self.table, message, Mask::NONE, effect);
    }

    pub(super) fn trace_event(&mut self, event: FrameId, timing: TimingId, subject: Seat) {
        let Some(tracing) = self.observers.tracing().cloned() else { return };
        let program = self.program.clone();
        let parts = || {
            program.logic.listeners[timing.index()].iter().map(|&id| (id, &program.logic.parts[id.index()]))
        };
        let named = |part: &Part| tracing.skills.contains(&part.skill);
        if !parts().any(|(_, part)| named(part) || self.hearers(part, subject) != Mask::NONE) {
            return;
        }
        let frame = self.events[event].clone();
        let fields = describe_fields(self.table.reader(None, Lang::En), frame.event, &frame.fields);
        self.trace(None, |_| format!("event {} for {subject}: {fields}", program.defs.timings.name(timing)));
        for (id, part) in parts() {
            if named(part) && self.hearers(part, subject) == Mask::NONE {
                self.trace_passed_over(id, subject, Hindrance::NotOwner);
            }
        }
    }

    pub(super) fn trace_passed_over(&mut self, id: PartId, seat: Seat, hindrance: Hindrance) {
        let Some(tracing) = self.observers.tracing() else { return };
        let part = &self.program.logic.parts[id.index()];
        let (skill, span) = (part.skill, part.span);
        let notable =
            matches!(part.kind, PartKind::Trigger { .. }) && !part.silent && tracing.skills.is_empty();
        if self.mode.viewer().is_none() && (notable || tracing.skills.contains(&skill)) {
            self.trace(Some(span), |reader| {
                words::trace_passed_over(
                    reader.table.defs.skills.name(skill),
                    reader.say(hindrance.key(), [seat.into()]),
                )
                .english()
            });
        }
    }

    pub(super) fn trace_part(&mut self, part: &Part, seat: Seat) {
        self.trace(Some(part.span), |reader| {
            let what = if reader.table.defs.skills[part.skill].rule { "" } else { "skill " };
            words::trace_runs(what, reader.table.defs.skills.name(part.skill), seat).english()
        });
    }

    pub(super) fn trace_modified(&mut self, part: &Part, seat: Seat, query: FrameId) {
        if self.observers.tracing().is_some_and(|tracing| tracing.skills.contains(&part.skill)) {
            let frame = self.events[query].clone();
            self.trace(Some(part.span), |reader| {
                let defs = &reader.table.defs;
                let fields = describe_fields(reader, frame.event, &frame.fields);
                format!(
                    "skill {} of {seat} changes {}: {fields}",
                    defs.skills.name(part.skill),
                    defs.events.name(frame.event)
                )
            });
        }
    }

    /// Says why a seat has no answer to give, for each way that it might have had one.
    pub(super) fn trace_not_asked(&mut self, question: &Question) -> Res<()> {
        let Some(tracing) = self.observers.tracing() else { return Ok(()) };
        let skills = question
            .offers
            .iter()
            .filter_map(|offer| offer.part)
            .map(|part| self.program.logic.parts[part.index()].skill);
        let is_followed = skills.chain(question.asker).any(|skill| tracing.skills.contains(&skill));
        if !tracing.skills.is_empty() && !is_followed {
            return Ok(());
        }
        let mut reasons = Vec::new();
        for (index, offer) in question.offers.iter().enumerate() {
            let reason = self.refuelled(|flow| flow.why_not_viable(question, index))?;
            reasons.push(format!(
                "`{}`: {}",
                offer.form.verb,
                self.table.reader(None, Lang::En).message(&reason)
            ));
        }
        if reasons.is_empty() {
            let is_alive = self.table.is_alive(question.seat);
            reasons.push(
                if is_alive { words::trace_nothing_to_choose() } else { words::trace_is_out() }
                    .english()
                    .to_owned(),
            );
        }
        self.trace(None, |reader| {
            words::trace_not_asked(question.seat, reader.message(&question.prompt), reasons.join("; "))
                .english()
        });
        Ok(())
    }

    pub(super) fn trace_answer(&mut self, picked: &Picked) {
        if self.observers.is_tracing() {
            let text = self.write_answer(&picked.answer);
            self.trace(None, |_| format!("answer {}: {text}", picked.seat));
        }
    }

    pub(super) fn trace_effect(&mut self, effect: &Effect) {
        let Some(tracing) = self.observers.tracing().filter(|_| !self.mode.is_look_only()) else { return };
        let data = tracing.with_data.then(|| self.effect_data(effect));
        let by_type = || Some(data.as_ref()?["type"].as_str()?.to_owned());
        if let Some(line) = self.describe(effect).or_else(by_type) {
            self.write_trace(self.observers.site(), &line, data);
        }
    }

    /// Effects that are plain from the log or from the next line are left out.
    fn describe(&self, effect: &Effect) -> Option<String> {
        let (reader, defs) = (self.table.reader(None, Lang::En), self.defs());
        let pile = |place: &Place| match place.seat.exists() {
            true => format!("{}.{}", place.seat, defs.zones.name(place.zone)),
            false => defs.zones.name(place.zone).to_string(),
        };
        let variable = |holder: &Holder, var| match holder {
            Holder::Table => format!("table.{}", defs.vars.name(var)),
            Holder::Seat(seat) => format!("{seat}.{}", defs.vars.name(var)),
            Holder::Card(card) => format!("{}.{}", reader.cards(&[*card]), defs.vars.name(var)),
        };
        let event = |event: &FrameId| self.frame(*event).ok().map(|frame| frame.event);
        Some(match effect {
            Effect::Move { batch, .. } => {
                let shifts = batch.iter().filter(|shift| !shift.cards.is_empty());
                let moves = reader.list(
                    shifts.map(|shift| format!("{} to {}", reader.cards(&shift.cards), pile(&shift.to))),
                );
                format!("move {}", Some(moves).filter(|moves| !moves.is_empty())?)
            }
            Effect::Draw { from, to, count } => format!("draw {count} from {} to {}", pile(from), pile(to)),
            Effect::Discard { cards, .. } if !cards.is_empty() => format!("discard {}", reader.cards(cards)),
            Effect::Shuffle { place } => format!("shuffle {}", pile(place)),
            Effect::Reveal { cards, .. } => format!("reveal {}", reader.cards(cards)),
            Effect::Conceal { cards } => format!("conceal {}", reader.cards(cards)),
            Effect::Disclose { cards, pattern, .. } => {
                format!("disclose which of {} are {}", reader.cards(cards), pattern.text)
            }
            Effect::Join { seat, team } => {
                format!("{seat} joins {}", team.map_or("no team", |team| defs.teams.name(team)))
            }
            Effect::Treat { card, kind } => {
                format!("treat {} as {}", reader.cards(&[*card]), defs.kinds.name(*kind))
            }
            Effect::Order { change } => match change {
                OrderChange::Promote { pattern } => format!("promote {}", pattern.text),
                OrderChange::CountAs { pattern, word, .. } => format!("count {} as {word}", pattern.text),
                OrderChange::Wild { pattern } => format!("make {:?} wild", pattern.text),
                OrderChange::Reset => "reset the order".to_owned(),
            },
            Effect::Set { holder, var, value } => {
                format!("set {} = {}", variable(holder, *var), show(reader, value))
            }
            Effect::Adjust { holder, var, by } => format!("adjust {} by {by:+}", variable(holder, *var)),
            Effect::Amend { event: frame, field, value } => {
                let id = event(frame)?;
                format!(
                    "amend {}.{} = {}",
                    defs.events.name(id),
                    defs.events[id].fields.name(*field),
                    show(reader, value)
                )
            }
            Effect::Cancel { event: frame } => format!("cancel {}", defs.events.name(event(frame)?)),
            Effect::Grant { seat, skill, .. } => format!("grant {} to {seat}", defs.skills.name(*skill)),
            Effect::Revoke { seat, skill } => format!("revoke {} from {seat}", defs.skills.name(*skill)),
            Effect::Switch { seat, what, on, .. } => {
                format!("switch {what} {} for {seat}", if *on { "on" } else { "off" })
            }
            Effect::Skip { phase } => format!("skip {}", defs.phases.name(*phase)),
            Effect::NextTurn { seat, extra } => {
                format!("{} turn for {seat}", if *extra { "extra" } else { "next" })
            }
            Effect::Impose { seat, condition, .. } => match condition {
                Burden::Boost { timing, amount, .. } => {
                    format!("boost {} of {seat} by {amount:+}", defs.timings.name(*timing))
                }
                Burden::Verdict { timing, value, .. } => {
                    format!("make {} of {seat} {value}", defs.timings.name(*timing))
                }
                Burden::OpenHand => format!("open the hand of {seat}"),
                Burden::Controlled { by } => format!("let {by} answer for {seat}"),
                Burden::KeepsTurns => format!("keep the turns of {seat}"),
            },
            Effect::Restore { seat, skill } => format!("restore {} of {seat}", defs.skills.name(*skill)),
            Effect::Reword { seat, skill, .. } => format!("reword {} of {seat}", defs.skills.name(*skill)),
            Effect::Flip { seat, skill } => format!("flip {} of {seat}", defs.skills.name(*skill)),
            Effect::Expose { cards } => format!("expose {}", reader.cards(cards)),
            Effect::Reposition { card, place } => format!("put {} at {place}", reader.cards(&[*card])),
            Effect::ExtraPhase { phase } => format!("extra {} phase", defs.phases.name(*phase)),
            Effect::SwapPlaces { seat, other } => format!("swap the places of {seat} and {other}"),
            Effect::Abandon => "abandon the turn".to_owned(),
            Effect::Reverse => "reverse the order of play".to_owned(),
            Effect::End { what, .. } => {
                format!("end the {}", crate::model::defs::Lifetime::NAMES[*what as usize])
            }
            Effect::Finish { .. } => "finish the game".to_owned(),
            Effect::Perform { verb, fields } => {
                format!("{}: {}", defs.events.name(*verb), describe_fields(reader, *verb, fields))
            }
            Effect::Discard { .. }
            | Effect::Lack { .. }
            | Effect::Fire { .. }
            | Effect::Spend { .. }
            | Effect::Say { .. } => return None,
        })
    }
}

fn show(reader: Reader, value: &Value) -> String {
    match value {
        Value::Seat(seat) => seat.to_string(),
        Value::Seats(seats) => seats.iter().map(Seat::to_string).collect::<Vec<_>>().join(" "),
        Value::Text(text) => format!("{text:?}"),
        Value::Bool(flag) => flag.to_string(),
        other => reader.value(other),
    }
}

fn describe_fields(reader: Reader, event: crate::model::defs::EventId, values: &[Value]) -> String {
    let fields = reader.table.defs.events[event].fields.iter().zip(values);
    let given = fields.filter(|((_, _, slot), value)| **value != slot.ty.empty());
    reader.list(given.map(|((_, name, _), value)| format!("{name} {}", show(reader, value))))
}
