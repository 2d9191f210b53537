//! The trace: a tree of events, skills and effects, woven into the log where nobody at the table sees it.

use super::skills::Hindrance;
use super::{Flow, Question, Res};
use crate::model::defs::{
    Effect, FrameId, Id, Lang, Mask, Message, Part, PartId, PartKind, Picked, Seat, SkillId, TimingId, Topic,
    Value,
};
use crate::model::diag::{Sentence, Span, words};
use crate::model::table::{Reader, TRACE};

#[derive(Clone, Debug, Default)]
pub(crate) struct Tracing {
    /// The skills for which every reason for being passed over is given.
    pub skills: Vec<SkillId>,
    /// Every effect has a line, which also gives it as data.
    pub with_data: bool,
    pub lang: Lang,
}

impl Tracing {
    pub fn of(
        defs: &crate::model::defs::Defs,
        skills: &[String],
    ) -> Result<Self, crate::model::diag::Problem> {
        Ok(Self {
            skills: skills.iter().map(|id| defs.skill(id)).collect::<Result<_, _>>()?,
            ..Self::default()
        })
    }
}

impl Flow {
    /// Adds a line, if a trace is being kept.
    pub fn trace(&mut self, span: Option<Span>, line: impl FnOnce(Reader) -> Sentence) {
        let Some(lang) = self.observers.tracing().map(|tracing| tracing.lang) else { return };
        let line = line(self.table.reader(None, lang)).say(lang);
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
        self.trace(None, |reader| {
            let fields = describe_fields(reader, frame.event, &frame.fields);
            words::trace_event(
                called(reader, Topic::Timing, program.defs.timings.name(timing)),
                subject,
                fields,
            )
        });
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
                    called(reader, Topic::Skill, reader.table.defs.skills.name(skill)),
                    reader.say(hindrance.key(), [seat.into()]),
                )
            });
        }
    }

    pub(super) fn trace_part(&mut self, part: &Part, seat: Seat) {
        self.trace(Some(part.span), |reader| {
            let (defs, name) =
                (&reader.table.defs, called(reader, Topic::Skill, reader.table.defs.skills.name(part.skill)));
            if defs.skills[part.skill].rule {
                words::trace_rule_runs(defs.own_id(part.skill), seat)
            } else {
                words::trace_runs(name, seat)
            }
        });
    }

    pub(super) fn trace_modified(&mut self, part: &Part, seat: Seat, query: FrameId) {
        if self.observers.tracing().is_some_and(|tracing| tracing.skills.contains(&part.skill)) {
            let frame = self.events[query].clone();
            self.trace(Some(part.span), |reader| {
                let defs = &reader.table.defs;
                let fields = describe_fields(reader, frame.event, &frame.fields);
                let skill = called(reader, Topic::Skill, defs.skills.name(part.skill));
                words::trace_changes(
                    skill,
                    seat,
                    called(reader, Topic::Event, defs.events.name(frame.event)),
                    fields,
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
        let (lang, mut reasons) = (tracing.lang, Vec::new());
        for (index, offer) in question.offers.iter().enumerate() {
            let reason = self.refuelled(|flow| flow.why_not_viable(question, index))?;
            reasons.push(format!(
                "`{}`: {}",
                called(self.table.reader(None, lang), Topic::Skill, &offer.form.verb),
                self.table.reader(None, lang).message(&reason)
            ));
        }
        if reasons.is_empty() {
            let is_alive = self.table.is_alive(question.seat);
            reasons.push(
                if is_alive { words::trace_nothing_to_choose() } else { words::trace_is_out() }.say(lang),
            );
        }
        self.trace(None, |reader| {
            words::trace_not_asked(question.seat, reader.message(&question.prompt), reasons.join("; "))
        });
        Ok(())
    }

    pub(super) fn trace_answer(&mut self, picked: &Picked) {
        if self.observers.is_tracing() {
            let text = self.write_answer(&picked.answer);
            self.trace(None, |_| words::trace_answer(picked.seat, text));
        }
    }

    pub(super) fn trace_effect(&mut self, effect: &Effect) {
        let Some(tracing) = self.observers.tracing().filter(|_| !self.mode.is_look_only()) else { return };
        let data = tracing.with_data.then(|| self.effect_data(effect));
        let by_type = || Some(data.as_ref()?["type"].as_str()?.to_owned());
        if let Some(line) =
            self.describe(effect, tracing.lang).map(|line| line.say(tracing.lang)).or_else(by_type)
        {
            self.write_trace(self.observers.site(), &line, data);
        }
    }
}

pub(super) fn show(reader: Reader, value: &Value) -> String {
    match value {
        Value::Seat(seat) => seat.to_string(),
        Value::Seats(seats) => seats.iter().map(Seat::to_string).collect::<Vec<_>>().join(" "),
        Value::Text(text) => format!("{text:?}"),
        Value::Bool(flag) if reader.lang == Lang::En => flag.to_string(),
        other => reader.value(other),
    }
}

pub(super) fn describe_fields(
    reader: Reader,
    event: crate::model::defs::EventId,
    values: &[Value],
) -> String {
    let fields = reader.table.defs.events[event].fields.iter().zip(values);
    let given = fields.filter(|((_, _, slot), value)| **value != slot.ty.empty());
    reader.list(given.map(|((_, name, _), value)| {
        format!("{} {}", called(reader, Topic::Field, name), show(reader, value))
    }))
}

/// What a trace calls something. In English that is the id which its rules are written with.
pub(super) fn called<'a>(reader: Reader<'a>, topic: Topic, id: &'a str) -> &'a str {
    reader.lang.pick(id, reader.table.defs.names.label(topic, id, Lang::Zh))
}
