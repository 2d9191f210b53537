//! Whether a part of a skill may be used, and using it.

use std::sync::Arc;

use super::{Flow, Res};
use crate::model::defs::{
    Body, Deferred, Effect, FrameId, Id, Message, Part, PartId, PartKind, Picked, Seat, SkillId, Test, Value,
    core,
};
use crate::model::diag::words;
use crate::model::table::Fingerprint;

/// Why a skill is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hindrance {
    NotOwner,
    Dead,
    Hidden,
    WrongRole,
    SwitchedOff,
    BeingPaid,
    Spent,
    ConditionFalse,
}

impl Hindrance {
    /// The key of its text.
    pub fn key(self) -> &'static str {
        match self {
            Self::NotOwner => "skill_not_owned",
            Self::Dead => "skill_owner_dead",
            Self::Hidden => "engine.skill_hidden",
            Self::WrongRole => "skill_wrong_role",
            Self::SwitchedOff => "skill_switched_off",
            Self::BeingPaid => "skill_being_paid",
            Self::Spent => "skill_spent",
            Self::ConditionFalse => "skill_condition_false",
        }
    }
}

impl Flow {
    /// What keeps a whole skill from working for a seat.
    pub fn skill_hindrance(&mut self, seat: Seat, skill: SkillId) -> Res<Option<Hindrance>> {
        let (table, def) = (&self.table, &self.table.defs.skills[skill]);
        let paid = |card| self.mode.spending().contains(&card);
        let unpaid =
            || table.book.held(seat).iter().any(|held| held.skill == skill && !held.card.is_some_and(paid));
        Ok(
            if !table.book.owners(skill).has(seat)
                || self.mode.viewer().is_some_and(|viewer| !table.shows_skill(viewer, seat, skill))
            {
                Some(Hindrance::NotOwner)
            } else if def.rule {
                None
            } else if table.book.hiding().has(seat) && self.is_hidden(seat, skill) {
                Some(Hindrance::Hidden)
            } else if def.role.is_some() && (def.role != table.role(seat) || !self.sees_role(seat)) {
                Some(Hindrance::WrongRole)
            } else if !self.mode.spending().is_empty() && !def.everyone && !unpaid() {
                Some(Hindrance::BeingPaid)
            } else if !def.persistent
                && (table.switched_off(seat, skill) || !self.skill_is_allowed(seat, skill)?)
            {
                Some(Hindrance::SwitchedOff)
            } else {
                None
            },
        )
    }

    fn is_hidden(&self, seat: Seat, skill: SkillId) -> bool {
        let (book, supposed) = (&self.table.book, self.mode.supposed());
        let mut cards =
            book.held(seat).iter().filter(|held| held.skill == skill).filter_map(|held| held.card);
        book.card_to_expose(seat, skill).is_some() && !cards.any(|card| supposed.has(card))
    }

    /// Another living seat that has a skill, or nobody.
    pub(super) fn lender(&self, skill: SkillId, borrower: Seat) -> Seat {
        let owners = self.table.book.owners(skill);
        if owners == crate::model::defs::Mask::NONE {
            return Seat::NOBODY;
        }
        let lends = |&seat: &Seat| seat != borrower && self.table.is_alive(seat) && owners.has(seat);
        let is_off = |&seat: &Seat| {
            self.table.switched_off(seat, skill) && !self.defs().semantics.lends_only_nearest()
        };
        self.table.ring(borrower).filter(lends).min_by_key(is_off).unwrap_or(Seat::NOBODY)
    }

    /// Consults the `skill_works` query, whose own modifiers are beyond its reach.
    fn skill_is_allowed(&mut self, seat: Seat, skill: SkillId) -> Res<bool> {
        let query = self.defs().skill_works;
        if self.mode.is_checking_skill() || !self.is_modified(query) {
            return Ok(true);
        }
        let fields = vec![seat.into(), self.defs().skills.name(skill).into(), true.into()];
        Ok(self.checking_skill(|flow| flow.query(query, fields))?.is_true())
    }

    pub(super) fn hindrance(
        &mut self,
        id: PartId,
        seat: Seat,
        event: Option<FrameId>,
    ) -> Res<Option<Hindrance>> {
        let program = self.program.clone();
        let part = &program.logic.parts[id.index()];
        if !self.table.is_alive(seat) && !part.even_dead {
            return Ok(Some(Hindrance::Dead));
        }
        let owner = if part.lent { self.lender(part.skill, seat) } else { seat };
        match self.skill_hindrance(owner, part.skill)? {
            Some(Hindrance::Hidden) if part.even_hidden => {}
            Some(hindrance) => return Ok(Some(hindrance)),
            None if part.while_hidden && self.table.book.card_to_expose(seat, part.skill).is_none() => {
                return Ok(Some(Hindrance::ConditionFalse));
            }
            None => {}
        }
        if part.limit.is_some() && part.limit_key.is_none() && self.is_spent(part, seat, 0)? {
            return Ok(Some(Hindrance::Spent));
        }
        for test in &part.when {
            let holds = match test {
                Test::Script(handler) => {
                    self.holds(handler, &[seat.into(), event.map_or(Value::None, Value::Event)])
                }
                Test::Declared(condition) => self.condition(condition, seat, event),
            };
            if !holds.map_err(|stop| stop.at(part.span))? {
                return Ok(Some(Hindrance::ConditionFalse));
            }
        }
        // With nothing to pick, its one answer is judged here.
        if part.limit_key.is_some() && part.asks.is_none() && part.form.wants_nothing() {
            let picked = Picked { part: Some(id), event, ..Picked::pass(seat) };
            return Ok(self.is_spent_on(part, &picked)?.then_some(Hindrance::Spent));
        }
        Ok(None)
    }

    fn is_spent(&mut self, part: &Part, seat: Seat, key: u64) -> Res<bool> {
        let mut most = i64::from(part.limit.map_or(u16::MAX, |(most, _)| most));
        if let Some(limit) = &part.limit_from {
            most = match self.purely(|flow| flow.call(limit, &[seat.into()]))? {
                Value::Int(most) => most,
                other => return self.blame(limit, words::not_a_number(other.noun())),
            };
        }
        let query = self.defs().use_limit;
        if self.is_modified(query) && !self.mode.is_checking_skill() {
            let fields = vec![seat.into(), self.defs().skills.name(part.skill).into(), most.into()];
            most = self.checking_skill(|flow| flow.query(query, fields))?.int();
        }
        let shared = self.defs().skills[part.skill].once_per.is_some();
        let uses = self
            .table
            .book
            .uses
            .iter()
            .filter(|spent| (spent.seat, spent.skill, spent.key) == (seat, part.skill, key));
        Ok(uses.filter(|spent| shared || spent.part == part.ordinal).count() as i64 >= most)
    }

    /// Whether a part that keeps a limit for each key has used up that of this answer.
    pub(super) fn is_spent_on(&mut self, part: &Part, picked: &Picked) -> Res<bool> {
        let key = self.limit_key(part, picked)?;
        self.is_spent(part, picked.seat, key)
    }

    fn limit_key(&mut self, part: &Part, picked: &Picked) -> Res<u64> {
        let Some(key) = &part.limit_key else { return Ok(0) };
        let mut print = Fingerprint::new();
        print.value(&self.purely(|flow| flow.call(key, &[picked.seat.into(), picked.clone().into()]))?);
        Ok(print.finish())
    }

    pub(super) fn is_ready(&mut self, part: PartId, seat: Seat, event: Option<FrameId>) -> Res<bool> {
        let hindrance = self.hindrance(part, seat, event)?;
        if let Some(hindrance) = hindrance {
            self.trace_passed_over(part, seat, hindrance);
        }
        Ok(hindrance.is_none())
    }

    /// Uses a trigger, action or conversion, and gives what its script gives.
    pub(super) fn run_part(&mut self, id: PartId, picked: Arc<Picked>) -> Res<Value> {
        let program = self.program.clone();
        let (part, seat) = (&program.logic.parts[id.index()], picked.seat);
        self.watchdog.note_skill(part.skill);
        self.trace_part(part, seat);
        self.events.enter_part(id, seat);
        let result = self.run_body(part, picked).map_err(|stop| stop.at(part.span))?;
        self.events.leave_part();
        if !part.silent {
            if program.defs.skills[part.skill].alternates {
                self.apply(Effect::Flip { seat, skill: part.skill })?;
            }
            self.tell_of_skill(core::SKILL_ACTIVATED, seat, part.skill)?;
        }
        Ok(result)
    }

    fn run_body(&mut self, part: &Part, picked: Arc<Picked>) -> Res<Value> {
        let (seat, skill) = (picked.seat, part.skill);
        if let Some((_, until)) = part.limit {
            let key = self.limit_key(part, &picked)?;
            self.apply(Effect::Spend { seat, skill, part: part.ordinal, key, until })?;
        }
        if !part.silent {
            self.announce_skill(seat, skill, if picked.card.is_some() { &[] } else { &picked.answer.seats })?;
        }
        if let Some(pays) = &part.pays {
            self.call(pays, &[seat.into()])?;
        }
        if part.discards {
            self.apply(Effect::Discard { cards: picked.answer.cards.iter().copied().collect(), by: seat })?;
        }
        self.expose_for(&picked)?;
        let event = picked.event.filter(|_| matches!(part.kind, PartKind::Trigger { .. }));
        match (&part.body, event) {
            (Body::Script(run), Some(event)) => {
                self.call(run, &[seat.into(), event.into(), Value::Picked(picked)])
            }
            (Body::Script(run), None) => self.call(run, &[seat.into(), Value::Picked(picked)]),
            (Body::Effects(specs), _) => {
                self.run_effects(&Deferred {
                    specs: specs.clone(),
                    owner: seat,
                    event,
                    picked: Some(picked),
                })?;
                Ok(Value::None)
            }
            (Body::Empty | Body::Add(_) | Body::Deny, _) => Ok(Value::None),
        }
    }

    /// The innermost part of a skill that is running.
    pub fn running_part(&self) -> Option<&Part> {
        Some(&self.program.logic.parts[self.events.running()?.part.index()])
    }

    /// Says in the log that a skill is used, and counts it.
    pub fn announce_skill(&mut self, seat: Seat, skill: SkillId, targets: &[Seat]) -> Res<()> {
        self.observers.count_use(skill);
        let key = if targets.is_empty() { "skill_used" } else { "skill_used_on" };
        let id = self.defs().skills.name(skill).into();
        self.announce(|| Message::new(key, [seat.into(), id, Value::Seats(targets.into())]))
    }

    /// Counts a skill that works by being there, at most once in a step.
    pub(super) fn tally_passive(&mut self, part: &Part) {
        if self.mode.viewer().is_none() && !part.silent && self.mode.supposed().is_empty() {
            self.observers.count_use_once_in(self.table.cursor.steps + 1, part.skill);
        }
    }
}
