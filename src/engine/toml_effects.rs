//! Running the effects and conditions of skills that are written in TOML.

use std::sync::Arc;

use super::{Flow, Res, fault};
use crate::model::defs::{
    Amount, Argument, CardIds, Cards, Condition, Deferred, Effect, FrameId, Holder, Picked, Place, Scope,
    Seat, Seats, Step, Type, Value, VarId, Who, core,
};

impl Flow {
    pub fn run_effects(&mut self, list: &Deferred) -> Res<()> {
        for spec in list.specs.iter() {
            self.step.site = Some(spec.span);
            let cooked = self.whom(&spec.who, list).and_then(|seats| {
                seats.into_iter().try_for_each(|seat| match self.effect_of(&spec.step, seat, list)? {
                    Some(effect) if self.table.is_alive(seat) => self.apply(effect).map(drop),
                    _ => Ok(()),
                })
            });
            cooked.map_err(|stop| stop.at(spec.span))?;
        }
        Ok(())
    }

    fn effect_of(&self, step: &Step, seat: Seat, list: &Deferred) -> Res<Option<Effect>> {
        let amount = |amount| self.amount(amount, list.owner, list.event, list.picked.as_deref());
        let hand = Place { zone: core::HAND, seat };
        let gain = |cards: CardIds| Effect::Move {
            batch: vec![crate::model::defs::Shift { cards, to: hand, on_top: false }],
            reason: "gain".into(),
            by: list.owner,
        };
        Ok(Some(match step {
            Step::Draw(count) => Effect::Draw {
                from: Place::shared(core::DECK),
                to: hand,
                count: amount(count)?.max(0) as usize,
            },
            Step::Take(field) => {
                let cards = self.cards_in(self.field(need(list.event)?, field)?)?;
                // Cards that another seat has already got are not taken from it.
                let free = |&card: &_| {
                    self.table.state(card).place.zone != core::HAND && self.table.knows(Seat::NOBODY, card)
                };
                gain(cards.ids.into_iter().filter(free).collect())
            }
            Step::Give => gain(list.picked.iter().flat_map(|picked| &picked.answer.cards).copied().collect()),
            Step::Set(var, value) => {
                Effect::Set { holder: self.holder(*var, seat), var: *var, value: value.clone() }
            }
            Step::Adjust(var, by) => {
                Effect::Adjust { holder: self.holder(*var, seat), var: *var, by: amount(by)? }
            }
            Step::Amend(field, value) => Effect::Amend {
                event: need(list.event)?,
                field: self.field_index(need(list.event)?, field)?,
                value: value.clone(),
            },
            Step::Increase(field, by) => {
                let event = need(list.event)?;
                let value = self.field(event, field)?.int().saturating_add(amount(by)?).into();
                Effect::Amend { event, field: self.field_index(event, field)?, value }
            }
            Step::Cancel => Effect::Cancel { event: need(list.event)? },
            Step::Grant(skill, until) => Effect::Grant { seat, skill: *skill, until: *until },
            Step::Revoke(skill) => Effect::Revoke { seat, skill: *skill },
            Step::Skip(_) if seat != self.table.cursor.turn => return Ok(None),
            Step::Skip(phase) => Effect::Skip { phase: *phase },
            Step::Perform(verb, arguments) => {
                let value = |argument: &Argument| {
                    Ok(match argument {
                        Argument::Fixed(value) => value.clone(),
                        Argument::Amount(count) => {
                            self.amount(count, list.owner, list.event, list.picked.as_deref())?.into()
                        }
                        Argument::Seat(who) => {
                            self.whom(who, list)?.first().copied().unwrap_or(Seat::NOBODY).into()
                        }
                        Argument::Seats(who) => self.whom(who, list)?.into(),
                        Argument::Effects(specs) => Value::Effects(Arc::new(Deferred {
                            specs: specs.clone(),
                            picked: list.picked.clone(),
                            ..*list
                        })),
                    })
                };
                let fields = [Ok(seat.into())].into_iter().chain(arguments.iter().map(value));
                Effect::Perform { verb: *verb, fields: fields.collect::<Res<_>>()? }
            }
        }))
    }

    fn holder(&self, var: VarId, seat: Seat) -> Holder {
        if self.defs().vars[var].scope == Scope::Table { Holder::Table } else { Holder::Seat(seat) }
    }

    fn cards_in(&self, value: &Value) -> Res<Cards> {
        match Type::Cards.admit("the field", value.clone())? {
            Value::Cards(cards) => Ok(cards),
            _ => Ok(Cards::default()),
        }
    }

    fn whom(&self, who: &Who, list: &Deferred) -> Res<Seats> {
        Ok(match who {
            Who::Owner => smallvec::smallvec![list.owner],
            Who::Picked => list.picked.iter().flat_map(|picked| &picked.answer.seats).copied().collect(),
            Who::Others => {
                self.table.living(list.owner).into_iter().filter(|&seat| seat != list.owner).collect()
            }
            Who::Everyone => self.table.living(list.owner),
            Who::Field(field) => match self.field(need(list.event)?, field)? {
                Value::Seats(seats) => seats.clone(),
                other => smallvec::smallvec![other.seat()],
            },
        })
    }

    fn amount(
        &self,
        amount: &Amount,
        owner: Seat,
        event: Option<FrameId>,
        picked: Option<&Picked>,
    ) -> Res<i64> {
        Ok(match amount {
            Amount::Fixed(number) => *number,
            Amount::Picked => picked.map_or(0, |picked| picked.answer.cards.len() as i64),
            Amount::Field(field) => self.field(need(event)?, field)?.int(),
            Amount::Var(var) => self.read_var(self.holder(*var, owner), *var)?.int(),
            Amount::Zone(zone) => self.table.pile(self.table.place(*zone, owner)).len() as i64,
        })
    }

    pub(super) fn condition(&self, condition: &Condition, owner: Seat, event: Option<FrameId>) -> Res<bool> {
        Ok(match condition {
            Condition::Compare(left, orderings, right) => orderings.contains(
                &self.amount(left, owner, event, None)?.cmp(&self.amount(right, owner, event, None)?),
            ),
            Condition::FieldIs(field, value) => self.field(need(event)?, field)? == value,
            Condition::VarIs(var, value) => self.read_var(self.holder(*var, owner), *var)? == *value,
            Condition::Matches(field, pattern) => match self.field(need(event)?, field)? {
                Value::Card(card) => {
                    card.as_ref().map_or(Ok(false), |card| self.card_matches(card, pattern))?
                }
                other => {
                    let mut matches =
                        self.cards_in(other)?.ids.into_iter().map(|card| self.id_matches(card, pattern));
                    matches.find(|matches| !matches!(matches, Ok(false))).unwrap_or(Ok(false))?
                }
            },
            Condition::OwnTurn => self.table.cursor.turn == owner,
            Condition::Not(inner) => !self.condition(inner, owner, event)?,
        })
    }
}

fn need(event: Option<FrameId>) -> Res<FrameId> {
    event.map_or_else(|| fault("this needs an event, and the skill has none"), Ok)
}
