//! The one place where effects become changes to the table.

use super::{Flow, Res, Stop, fault};
use crate::model::defs::{
    Cards, Effect, Face, FrameId, Holder, Lifetime, Mask, Message, Place, Seat, Shift, Value, limits,
};
use crate::model::diag::{Problem, words};
use crate::model::table::{Grant, Imposed, Lack, Revoked, Switch, Use};

impl Flow {
    /// Carries out an effect. A draw gives the cards drawn, and a verb whatever its script returns.
    pub fn apply(&mut self, effect: Effect) -> Res<Value> {
        self.permit(&effect)?;
        let (book, cursor) = (&self.table.book, &self.table.cursor);
        let standing =
            book.switches.len() + book.imposed.len() + cursor.extra.len() + cursor.extra_phases.len();
        if standing > limits::STANDING {
            return Err(self.endless(words::too_many_standing(limits::STANDING)));
        }
        self.charge_fuel();
        if self.observers.is_tracing() {
            self.trace_effect(&effect);
        }
        match effect {
            Effect::Move { batch, reason, by } => self.move_cards(&batch, &reason, by)?,
            Effect::Draw { from, to, count } => return Ok(self.draw(from, to, count)?.into()),
            Effect::Discard { mut cards, by } => {
                if self.is_modified(self.defs().may_discard) {
                    cards = self.discardable(by, &cards)?.ids;
                }
                self.discard(cards, by)?;
            }
            Effect::Shuffle { place } => self.shuffle(place, 0),
            Effect::Reveal { cards, to } => {
                self.charge_size(cards.len());
                if self.table.has_facts() {
                    self.table.single_out(&cards, to, false);
                }
                cards
                    .iter()
                    .for_each(|&card| self.table.set_known(card, self.table.state(card).known.with(to)));
            }
            Effect::Conceal { cards } => {
                self.table.exposed.retain(|card| !cards.contains(card));
                self.table.mix_facts(&cards, Mask::ALL);
                for &card in &cards {
                    self.forget(card, self.table.audience(self.table.state(card).place));
                }
                self.refresh_holders(&cards)?;
            }
            Effect::Disclose { cards, pattern, to } => {
                self.charge_size(self.defs().cards.len() / 4 + cards.len() * self.table.seat_count);
                self.table.disclose(&cards, &pattern, to);
            }
            Effect::Join { seat, team } if seat.exists() => {
                self.charge_size(self.defs().cards.len() / 4);
                self.table.join(seat, team);
            }
            Effect::Join { .. } => {}
            Effect::Treat { card, kind } => {
                self.table.set_face(card, Face { kind, ..self.table.face(card) });
                let place = self.table.state(card).place;
                if self.defs().zones[place.zone].grants
                    && place.seat.exists()
                    && !self.defs().semantics.forgets_treat_as()
                {
                    self.review_skills(Mask::of(place.seat))?;
                }
            }
            Effect::Order { change } => {
                self.charge_size(self.defs().cards.len());
                // What was learnt of hands may be in terms that no longer hold.
                self.table.lacks.clear();
                self.table.change_order(change)?;
                self.table.seats().try_for_each(|seat| self.treat_cards(seat))?;
            }
            Effect::Lack { seat, pattern } => {
                if !self.table.lacks.iter().any(|lack| lack.seat == seat && lack.pattern == pattern) {
                    self.table.lacks.push(Lack { seat, pattern });
                }
            }
            Effect::Set { holder, var, value } => {
                let (name, def) = (self.defs().vars.name(var), &self.defs().vars[var]);
                if !value.is_lasting() {
                    return fault(words::cannot_keep(name, value.noun()));
                }
                let value = if def.slot.ty.has(&value) { value } else { def.slot.ty.admit(name, value)? };
                self.charge_size(self.defs().size_of(&value) / 16);
                self.table.set(holder, var, value);
            }
            Effect::Adjust { holder, var, by } => {
                let sum = self.table.get(holder, var).int().checked_add(by);
                self.table.set(
                    holder,
                    var,
                    sum.ok_or_else(|| Problem::new(words::number_overflow()))?.into(),
                );
            }
            Effect::Amend { event, field, value } => {
                let fields = &self.defs().events[self.frame(event)?.event].fields;
                let value = fields[field].ty.admit(fields.name(field), value)?;
                self.events.get_mut(event)?.fields[field] = value;
            }
            Effect::Cancel { event } => self.events.get_mut(event)?.cancelled = true,
            Effect::Fire { event, timing } => self.fire(event, timing)?,
            Effect::Grant { seat, skill, until, value } => {
                if self.table.book.grants.len() > limits::STANDING {
                    return Err(self.endless(words::too_many_standing(limits::STANDING)));
                }
                self.grant(Grant { seat, skill, until, value })?;
            }
            Effect::Impose { seat, condition, until } => self.impose(Imposed { seat, condition, until }),
            Effect::Restore { seat, skill } => {
                self.table.book.uses.retain(|spent| (spent.seat, spent.skill) != (seat, skill))
            }
            Effect::Reword { seat, skill, text } => {
                self.table.book.state_mut(seat, skill).text = Some(text).filter(|text| !text.is_empty());
            }
            Effect::Flip { seat, skill } => self.table.book.state_mut(seat, skill).flipped ^= true,
            Effect::Expose { cards } => self.expose(&cards)?,
            Effect::Reposition { card, place } => {
                self.table.put(card, self.table.state(card).place, Some(place))
            }
            Effect::ExtraPhase { phase } => self.table.cursor.extra_phases.push(phase),
            Effect::SwapPlaces { seat, other } if seat.exists() && other.exists() => {
                self.table.swap_places(seat, other)
            }
            Effect::SwapPlaces { .. } => {}
            Effect::Abandon => {
                self.table.cursor.ending = self.table.cursor.ending.max(Some(Lifetime::Turn));
                return Err(Stop::Again);
            }
            Effect::Revoke { seat, skill, from } => {
                let book = &mut self.table.book;
                let cards: Vec<_> = book
                    .held(seat)
                    .iter()
                    .filter(|held| held.skill == skill)
                    .filter_map(|held| held.card)
                    .filter(|card| from.as_ref().is_none_or(|from| from.contains(card)))
                    .collect();
                book.revoked.extend(cards.into_iter().map(|card| Revoked { seat, skill, card }));
                book.grants.retain(|grant| from.is_some() || (grant.seat, grant.skill) != (seat, skill));
                self.review_skills(Mask::of(seat))?;
            }
            Effect::Switch { seat, what, on, until } => {
                self.note_end(until);
                let switches = &mut self.table.book.switches;
                if !on {
                    switches.push(Switch { seat, what, until });
                } else if let Some(last) =
                    switches.iter().rposition(|switch| switch.seat == seat && switch.what == what)
                {
                    switches.remove(last);
                }
                self.refresh(seat)?;
            }
            Effect::Spend { seat, skill, part, key, until } => {
                self.table.book.uses.push(Use { seat, skill, part, key, until })
            }
            Effect::Skip { phase } => {
                self.table.cursor.skipped.retain(|&other| other != phase);
                self.table.cursor.skipped.push(phase);
            }
            Effect::NextTurn { seat, extra: true } => self.table.cursor.extra.push(seat),
            Effect::NextTurn { seat, extra: false } => self.table.cursor.next = Some(seat),
            Effect::Reverse => self.table.cursor.reversed ^= true,
            Effect::End { what, next } => {
                let cursor = &mut self.table.cursor;
                cursor.ending = cursor.ending.max(Some(what));
                cursor.next_stage = next.or(cursor.next_stage);
            }
            Effect::Say { message, to } => self.write_in_log(message, to),
            Effect::Finish { winners } => {
                let winners = self.table.sides(winners);
                self.table.outcome.get_or_insert(winners);
                return Err(Stop::Over);
            }
            Effect::Perform { verb, fields } => return self.perform(verb, fields),
        }
        Ok(Value::None)
    }

    /// A condition, a modifier or a bot may change nothing but the query that it is answering.
    #[inline]
    fn permit(&self, effect: &Effect) -> Res<()> {
        let own_query = |event: &FrameId| self.events.innermost() == Some(*event) && self.is_query(*event);
        if !self.mode.is_look_only() || matches!(effect, Effect::Amend { event, .. } if own_query(event)) {
            return Ok(());
        }
        self.may_act(words::deed_change())
    }

    /// Writes a line in everyone's log. `message` is only called when a log is being kept.
    pub fn announce(&mut self, message: impl FnOnce() -> Message) -> Res<()> {
        if self.observers.has_log() {
            return self.apply(Effect::Say { message: message(), to: Mask::ALL }).map(drop);
        }
        // A game must go the same way with a log and without one, down to its fuel.
        self.may_act(words::deed_change()).map(|()| self.charge_fuel())
    }

    pub(super) fn write_in_log(&mut self, message: Message, to: Mask) {
        self.observers.write(&self.table, message, to, None);
    }

    pub fn move_to(&mut self, cards: Cards, to: Place, reason: &str) -> Res<Value> {
        self.apply(Effect::Move {
            batch: [Shift { cards: cards.ids, to, on_top: false }].into(),
            reason: reason.into(),
            by: Seat::NOBODY,
        })
    }

    pub fn set(&mut self, holder: Holder, var: crate::model::defs::VarId, value: Value) -> Res<Value> {
        self.apply(Effect::Set { holder, var, value })
    }

    /// Like [`Self::set`], but code that may only look can still say what is so already.
    pub fn assign(&mut self, holder: Holder, var: crate::model::defs::VarId, value: &Value) -> Res<()> {
        if !self.holds_already(holder, var, value)? {
            self.set(holder, var, value.clone())?;
        }
        Ok(())
    }
}
