//! Running the effects and conditions of skills that are written in TOML.

use std::sync::Arc;

use super::{Flow, Res, Stop};
use crate::model::defs::{
    Amount, CardId, CardIds, Condition, Deferred, Defs, EffectSpec, FrameId, Picked, Scene, Seat, Seats,
    Value, Who, core,
};
use crate::model::diag::{Problem, words};

struct SkillUse<'a> {
    flow: &'a Flow,
    owner: Seat,
    event: Option<FrameId>,
    picked: Option<&'a Arc<Picked>>,
}

impl Flow {
    pub fn run_effects(&mut self, list: &Deferred) -> Res<()> {
        for spec in list.specs.iter() {
            self.observers.set_site(Some(spec.span));
            self.run_effect(spec, list).map_err(|stop| stop.at(spec.span))?;
        }
        Ok(())
    }

    fn run_effect(&mut self, spec: &EffectSpec, list: &Deferred) -> Res<()> {
        for seat in SkillUse::of(self, list).seats(&spec.who)? {
            if let Some(effect) = (spec.make)(&SkillUse::of(self, list), seat)?
                && self.table.is_alive(seat)
            {
                self.apply(effect)?;
            }
        }
        Ok(())
    }

    pub(super) fn condition(&self, condition: &Condition, owner: Seat, event: Option<FrameId>) -> Res<bool> {
        let scene = SkillUse { flow: self, owner, event, picked: None };
        let field = |name| scene.field(name).map(|(_, value)| value);
        Ok(match condition {
            Condition::Compare(left, orderings, right) => {
                orderings.contains(&scene.amount(left)?.cmp(&scene.amount(right)?))
            }
            Condition::FieldIs(name, value) => field(name)? == value,
            Condition::VarIs(var, value) => self.read_var(self.defs().holder(*var, owner), *var)? == *value,
            Condition::Matches(name, pattern) => match field(name)? {
                Value::Card(Some(card)) => self.card_matches(card, pattern)?,
                other => {
                    let mut matches = other.cards().iter().map(|&card| self.id_matches(card, pattern));
                    matches.find(|matches| !matches!(matches, Ok(false))).unwrap_or(Ok(false))?
                }
            },
            Condition::OwnTurn => self.table.cursor.turn == owner,
            Condition::Not(inner) => !self.condition(inner, owner, event)?,
        })
    }
}

impl<'a> SkillUse<'a> {
    fn of(flow: &'a Flow, list: &'a Deferred) -> Self {
        Self { flow, owner: list.owner, event: list.event, picked: list.picked.as_ref() }
    }
}

impl Scene for SkillUse<'_> {
    fn defs(&self) -> &Defs {
        self.flow.defs()
    }

    fn owner(&self) -> Seat {
        self.owner
    }

    fn turn(&self) -> Seat {
        self.flow.table.cursor.turn
    }

    fn picked_cards(&self) -> CardIds {
        self.picked.iter().flat_map(|picked| &picked.answer.cards).copied().collect()
    }

    fn event(&self) -> Result<FrameId, Problem> {
        self.event.ok_or_else(|| Problem::new(words::needs_event()))
    }

    fn field(&self, name: &str) -> Result<(usize, &Value), Problem> {
        let event = self.event()?;
        let index = self.flow.field_index(event, name).map_err(Stop::into_problem)?;
        Ok((index, &self.flow.events[event].fields[index]))
    }

    fn amount(&self, amount: &Amount) -> Result<i64, Problem> {
        let table = &self.flow.table;
        Ok(match amount {
            Amount::Fixed(number) => *number,
            Amount::Picked => self.picked_cards().len() as i64,
            Amount::Field(name) => self.field(name)?.1.int(),
            Amount::Var(var) => self
                .flow
                .read_var(table.defs.holder(*var, self.owner), *var)
                .map_err(Stop::into_problem)?
                .int(),
            Amount::Zone(zone) => table.pile(table.place(*zone, self.owner)).len() as i64,
        })
    }

    fn seats(&self, who: &Who) -> Result<Seats, Problem> {
        let living = || self.flow.table.living(self.owner);
        Ok(match who {
            Who::Owner => smallvec::smallvec![self.owner],
            Who::Picked => self.picked.iter().flat_map(|picked| &picked.answer.seats).copied().collect(),
            Who::Others => living().into_iter().filter(|&seat| seat != self.owner).collect(),
            Who::Everyone => living(),
            Who::Field(name) => match self.field(name)? {
                (_, Value::Seats(seats)) => seats.clone(),
                (_, other) => smallvec::smallvec![other.seat()],
            },
        })
    }

    fn is_loose(&self, card: CardId) -> bool {
        self.flow.table.state(card).place.zone != core::HAND && self.flow.table.knows(Seat::NOBODY, card)
    }

    fn defer(&self, specs: &Arc<[EffectSpec]>) -> Value {
        let Self { owner, event, picked, .. } = *self;
        Value::Effects(Arc::new(Deferred { specs: specs.clone(), owner, event, picked: picked.cloned() }))
    }
}
