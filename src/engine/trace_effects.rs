//! An effect as a line of the trace.

use super::Flow;
use super::trace::{called, describe_fields, show};
use crate::model::defs::{Burden, Effect, FrameId, Holder, Lang, Lifetime, OrderChange, Place, Topic};
use crate::model::diag::{Sentence, words};

impl Flow {
    /// Effects that are plain from the log or from the next line are left out.
    pub(super) fn describe(&self, effect: &Effect, lang: Lang) -> Option<Sentence> {
        let (reader, defs) = (self.table.reader(None, lang), self.defs());
        let pile = |place: &Place| {
            let zone = called(reader, Topic::Zone, defs.zones.name(place.zone));
            if place.seat.exists() { format!("{}.{zone}", place.seat) } else { zone.to_owned() }
        };
        let variable = |holder: &Holder, var| {
            let name = called(reader, Topic::Variable, defs.vars.name(var));
            match holder {
                Holder::Table => format!("table.{name}"),
                Holder::Seat(seat) => format!("{seat}.{name}"),
                Holder::Card(card) => format!("{}.{name}", reader.cards(&[*card])),
            }
        };
        let event = |event: &FrameId| self.frame(*event).ok().map(|frame| frame.event);
        let event_name = |id| called(reader, Topic::Event, defs.events.name(id));
        let skill_name = |skill: &_| called(reader, Topic::Skill, defs.skills.name(*skill));
        let phase_name = |phase: &_| called(reader, Topic::Phase, defs.phases.name(*phase));
        let query_name = |timing: &_| called(reader, Topic::Query, defs.timings.name(*timing));
        Some(match effect {
            Effect::Move { batch, .. } => {
                let shifts = batch.iter().filter(|shift| !shift.cards.is_empty());
                let moves =
                    reader.list(shifts.map(|shift| {
                        words::trace_shift(reader.cards(&shift.cards), pile(&shift.to)).say(lang)
                    }));
                words::trace_move(Some(moves).filter(|moves| !moves.is_empty())?)
            }
            Effect::Draw { from, to, count } => words::trace_draw(count, pile(from), pile(to)),
            Effect::Discard { cards, .. } if !cards.is_empty() => words::trace_discard(reader.cards(cards)),
            Effect::Shuffle { place } => words::trace_shuffle(pile(place)),
            Effect::Reveal { cards, .. } => words::trace_reveal(reader.cards(cards)),
            Effect::Conceal { cards } => words::trace_conceal(reader.cards(cards)),
            Effect::Disclose { cards, pattern, .. } => {
                words::trace_disclose(reader.cards(cards), &pattern.text)
            }
            Effect::Join { seat, team: Some(team) } => words::trace_join(seat, defs.teams.name(*team)),
            Effect::Join { seat, team: None } => words::trace_leave(seat),
            Effect::Treat { card, kind } => words::trace_treat(
                reader.cards(&[*card]),
                called(reader, Topic::Card, defs.kinds.name(*kind)),
            ),
            Effect::Order { change } => match change {
                OrderChange::Promote { pattern } => words::trace_promote(&pattern.text),
                OrderChange::CountAs { pattern, word, .. } => words::trace_count_as(&pattern.text, word),
                OrderChange::Wild { pattern } => words::trace_wild(format!("{:?}", pattern.text)),
                OrderChange::Reset => words::trace_reset(),
            },
            Effect::Set { holder, var, value } => {
                words::trace_set(variable(holder, *var), show(reader, value))
            }
            Effect::Adjust { holder, var, by } => {
                words::trace_adjust(variable(holder, *var), format!("{by:+}"))
            }
            Effect::Amend { event: frame, field, value } => {
                let id = event(frame)?;
                let field = called(reader, Topic::Field, defs.events[id].fields.name(*field));
                words::trace_amend(event_name(id), field, show(reader, value))
            }
            Effect::Cancel { event: frame } => words::trace_cancel(event_name(event(frame)?)),
            Effect::Grant { seat, skill, .. } => words::trace_grant(skill_name(skill), seat),
            Effect::Revoke { seat, skill, .. } => words::trace_revoke(skill_name(skill), seat),
            Effect::Switch { seat, what, on: true, .. } => words::trace_switch_on(what, seat),
            Effect::Switch { seat, what, on: false, .. } => words::trace_switch_off(what, seat),
            Effect::Skip { phase } => words::trace_skip(phase_name(phase)),
            Effect::NextTurn { seat, extra: true } => words::trace_extra_turn(seat),
            Effect::NextTurn { seat, extra: false } => words::trace_next_turn(seat),
            Effect::Impose { seat, condition, .. } => match condition {
                Burden::Boost { timing, amount, .. } => {
                    words::trace_boost(query_name(timing), seat, format!("{amount:+}"))
                }
                Burden::Verdict { timing, value, .. } => {
                    words::trace_verdict(query_name(timing), seat, value)
                }
                Burden::OpenHand => words::trace_open_hand(seat),
                Burden::Controlled { by } => words::trace_control(by, seat),
                Burden::KeepsTurns => words::trace_keep_turns(seat),
            },
            Effect::Restore { seat, skill } => words::trace_restore(skill_name(skill), seat),
            Effect::Reword { seat, skill, .. } => words::trace_reword(skill_name(skill), seat),
            Effect::Flip { seat, skill } => words::trace_flip(skill_name(skill), seat),
            Effect::Expose { cards } => words::trace_expose(reader.cards(cards)),
            Effect::Reposition { card, place } => words::trace_put(reader.cards(&[*card]), place),
            Effect::ExtraPhase { phase } => words::trace_extra_phase(phase_name(phase)),
            Effect::SwapPlaces { seat, other } => words::trace_swap(seat, other),
            Effect::Abandon => words::trace_abandon(),
            Effect::Reverse => words::trace_reverse(),
            Effect::End { what, .. } => {
                words::trace_end(called(reader, Topic::Period, Lifetime::NAMES[*what as usize]))
            }
            Effect::Finish { .. } => words::trace_finish(),
            Effect::Perform { verb, fields } => {
                words::trace_perform(event_name(*verb), describe_fields(reader, *verb, fields))
            }
            Effect::Discard { .. }
            | Effect::Lack { .. }
            | Effect::Fire { .. }
            | Effect::Spend { .. }
            | Effect::Say { .. } => return None,
        })
    }
}
