//! The turn machine: stage, then turn, then phase.

use super::{Flow, Res, Stop};
use crate::model::defs::{
    Effect, EventId, Id, Lifetime, Mask, Message, PhaseId, Place, Seat, StageId, TimingId, Until, Value,
    core, limits,
};
use crate::model::diag::words;
use crate::model::table::Beat;

impl Flow {
    /// Shuffles the piles that a game starts with.
    pub fn shuffle_up(&mut self) {
        self.shuffle(Place::shared(core::DECK), 0);
        self.shuffle(Place::shared(core::HEROES), 0);
        let homes = if self.defs().homes.is_empty() { Vec::new() } else { self.defs().backs() };
        for home in homes.into_iter().filter_map(|back| back.home) {
            if home.zone != core::DECK && self.table.audience(home) == Mask::NONE {
                self.shuffle(home, 0);
            }
        }
    }

    /// Moves the game on until some rule has run.
    pub(super) fn take_step(&mut self) -> Res<()> {
        if self.table.outcome.is_some() {
            return Err(Stop::Over);
        }
        self.watchdog.check_interrupt()?;
        let mut idle = self.table.cursor.steps - self.table.cursor.asked_in;
        while !self.fuel.has_worked() {
            idle += 1;
            let limit = match self.table.cursor.steps {
                _ if idle > limits::IDLE_STEPS => words::idle_steps(limits::IDLE_STEPS),
                limits::STEPS.. => words::too_many_steps(limits::STEPS),
                _ => {
                    self.table.cursor.beat = match self.beat() {
                        Err(Stop::Again) if self.table.cursor.ending >= Some(Lifetime::Turn) => {
                            self.abandoned()?
                        }
                        next => next?,
                    };
                    continue;
                }
            };
            return Err(self.endless(limit).at(self.defs().stages[self.table.cursor.stage].span));
        }
        self.end_waits(&|until| matches!(until, Until::Finished { .. } | Until::Heard { .. }))?;
        self.table.cursor.steps += 1;
        self.watch_step()
    }

    /// What comes next, when the beat in progress has been left undone.
    #[cold]
    fn abandoned(&mut self) -> Res<Beat> {
        self.events.clear();
        self.table.cursor.phase = None;
        self.expire(Lifetime::Phase)?;
        Ok(match self.table.cursor.beat {
            Beat::TurnStart | Beat::PhaseStart(_) | Beat::PhaseBody(_) | Beat::PhaseEnd(_) => Beat::TurnEnd,
            Beat::StageStart if self.defs().stages[self.table.cursor.stage].phases.is_empty() => {
                Beat::StageEnd
            }
            Beat::StageEnd => Beat::StageEnd,
            Beat::RoundEnd => return self.close_round(),
            _ => {
                self.expire(Lifetime::Turn)?;
                Beat::NextTurn
            }
        })
    }

    /// Does what the cursor points at, and says what comes next.
    fn beat(&mut self) -> Res<Beat> {
        let cursor = &self.table.cursor;
        let stage = &self.table.defs.stages[cursor.stage];
        let turn = cursor.turn;
        let ending = cursor.ending;
        let phase = |index: usize| stage.phases.get(index).copied();
        let turn_is_over = || ending >= Some(Lifetime::Turn) || !self.table.is_alive(turn);
        Ok(match cursor.beat {
            Beat::StageStart => {
                let has_turns = !stage.phases.is_empty();
                if let Some(run) = stage.run {
                    self.call_named(run, &[])?;
                }
                if !has_turns {
                    Beat::StageEnd
                } else if self.table.cursor.started {
                    Beat::NextTurn
                } else {
                    Beat::GameStart
                }
            }
            Beat::GameStart => {
                self.table.cursor.started = true;
                let first = self.table.cursor.next.unwrap_or(Seat::at(0));
                for seat in self.table.living(first) {
                    self.fire_builtin(core::GAME, seat, None, core::GAME_START)?;
                }
                Beat::NextTurn
            }
            Beat::NextTurn if ending == Some(Lifetime::Stage) => Beat::StageEnd,
            Beat::NextTurn => self.pass_the_turn()?,
            Beat::RoundStart => {
                self.table.cursor.round_is_open = true;
                self.fire_for_each_seat(core::ROUND_START)?;
                Beat::NextTurn
            }
            Beat::RoundEnd => {
                self.fire_for_each_seat(core::ROUND_END)?;
                self.close_round()?
            }
            Beat::TurnStart => {
                let announced = stage.announced;
                self.table.history.begin(Lifetime::Turn);
                if !self.fire_builtin(core::TURN, turn, None, core::BEFORE_TURN)? {
                    self.expire_skipped(Lifetime::Turn)?;
                    return Ok(Beat::NextTurn);
                }
                if announced {
                    self.announce(|| Message::new("turn_begins", [turn.into()]))?;
                }
                self.fire_builtin(core::TURN, turn, None, core::TURN_START)?;
                Beat::PhaseStart(0)
            }
            Beat::PhaseStart(index) if !cursor.extra_phases.is_empty() && !turn_is_over() => {
                self.start_extra_phase(index)?
            }
            Beat::PhaseStart(index) => match phase(index) {
                Some(phase) if !turn_is_over() => self.start_phase(index, phase)?,
                _ => Beat::TurnEnd,
            },
            Beat::PhaseBody(index) if ending.is_some() || turn_is_over() => Beat::PhaseEnd(index),
            Beat::PhaseBody(index) => {
                let phase = &self.table.defs.phases[stage.phases[index]];
                let next = if phase.repeats { Beat::PhaseBody(index) } else { Beat::PhaseEnd(index) };
                match phase.run.map(|run| self.call_named(run, &[turn.into()])) {
                    Some(Err(Stop::Again)) => {
                        self.events.clear();
                        Beat::PhaseBody(index)
                    }
                    Some(Err(stop)) => return Err(stop),
                    Some(Ok(_)) | None => next,
                }
            }
            Beat::PhaseEnd(index) => {
                let phase = stage.phases[index];
                self.fire_builtin(core::PHASE, turn, Some(phase), self.defs().phases[phase].timings[2])?;
                self.table.cursor.phase = None;
                self.table.cursor.ending.take_if(|ending| *ending == Lifetime::Phase);
                self.expire(Lifetime::Phase)?;
                self.after_phase(index)
            }
            Beat::TurnEnd => {
                self.fire_builtin(core::TURN, turn, None, core::TURN_END)?;
                self.expire(Lifetime::Turn)?;
                if self.table.book.has_waits {
                    let present = self.table.alive.with(self.table.book.keeping_turns());
                    self.end_waits(
                        &|until| matches!(until, Until::Timing { seat, .. } if !present.has(seat)),
                    )?;
                }
                self.fire_builtin(core::TURN, turn, None, core::AFTER_TURN)?;
                Beat::NextTurn
            }
            Beat::StageEnd => self.end_stage()?,
        })
    }

    /// Announces one of the machine's own events, and says whether it went uncancelled.
    #[inline(always)]
    fn fire_builtin(
        &mut self,
        event: EventId,
        seat: Seat,
        phase: Option<PhaseId>,
        timing: TimingId,
    ) -> Res<bool> {
        if self.is_heard(timing, seat) { self.fire_heard(event, seat, phase, timing) } else { Ok(true) }
    }

    #[inline(never)]
    fn fire_heard(
        &mut self,
        event: EventId,
        seat: Seat,
        phase: Option<PhaseId>,
        timing: TimingId,
    ) -> Res<bool> {
        let mut fields: Vec<Value> = vec![seat.into()];
        fields.extend(phase.map(|phase| self.defs().phases.name(phase).into()));
        let event = self.new_event(event, fields)?;
        self.fire(event, timing)?;
        Ok(!self.frame(event)?.cancelled)
    }

    /// Between turns, when nobody has the turn.
    fn fire_for_each_seat(&mut self, timing: TimingId) -> Res<()> {
        self.table.cursor.turn = Seat::NOBODY;
        for seat in
            self.table.living(self.table.cursor.next.unwrap_or(self.table.after(self.table.cursor.regular)))
        {
            self.fire_builtin(core::NEW_ROUND, seat, None, timing)?;
        }
        Ok(())
    }

    fn close_round(&mut self) -> Res<Beat> {
        if self.defs().stages[self.table.cursor.stage].one_round {
            return Ok(Beat::StageEnd);
        }
        self.count_round();
        self.expire(Lifetime::Round)?;
        Ok(Beat::NextTurn)
    }

    fn count_round(&mut self) {
        let cursor = &mut self.table.cursor;
        cursor.round += 1;
        cursor.had_turn = Mask::NONE;
        cursor.round_is_open = false;
        self.table.history.begin(Lifetime::Round);
    }

    fn after_phase(&mut self, index: usize) -> Beat {
        Beat::PhaseStart(self.table.cursor.resume.take().unwrap_or(index + 1))
    }

    #[cold]
    fn start_extra_phase(&mut self, next: usize) -> Res<Beat> {
        let cursor = &mut self.table.cursor;
        let phase = cursor.extra_phases.remove(0);
        let Some(index) = self.table.defs.stages[cursor.stage].phases.iter().position(|&own| own == phase)
        else {
            return Ok(Beat::PhaseStart(next));
        };
        cursor.resume = Some(next);
        self.start_phase(index, phase)
    }

    fn pass_the_turn(&mut self) -> Res<Beat> {
        let alive = self.table.alive;
        let after = self.table.next_in_turn(self.table.cursor.regular);
        let hears_rounds = self.may_be_heard(core::ROUND_START) || self.may_be_heard(core::ROUND_END);
        let stage = &self.defs().stages[self.table.cursor.stage];
        let (one_round, latest_first) = (stage.one_round, stage.latest_extra_first);
        let named =
            self.table.cursor.next.map(|seat| if alive.has(seat) { seat } else { self.table.after(seat) });
        let cursor = &mut self.table.cursor;
        cursor.skipped.clear();
        cursor.extra_phases.clear();
        cursor.resume = None;
        cursor.ending = None;
        cursor.extra.retain(|&seat| alive.has(seat));
        if !cursor.extra.is_empty() {
            cursor.turn = cursor.extra.remove(if latest_first { cursor.extra.len() - 1 } else { 0 });
            return Ok(Beat::TurnStart);
        }
        let seat = named.unwrap_or(after);
        let new_round = cursor.had_turn.has(seat);
        if hears_rounds && seat.exists() && new_round {
            return Ok(Beat::RoundEnd);
        }
        if hears_rounds && cursor.had_turn == Mask::NONE && !cursor.round_is_open {
            return Ok(Beat::RoundStart);
        }
        if !seat.exists() || new_round && one_round {
            return Ok(Beat::StageEnd);
        }
        if new_round {
            self.count_round();
        }
        let cursor = &mut self.table.cursor;
        cursor.turn = seat;
        cursor.regular = seat;
        cursor.next = None;
        cursor.had_turn = cursor.had_turn.with(Mask::of(seat));
        if new_round {
            self.expire(Lifetime::Round)?;
        }
        Ok(Beat::TurnStart)
    }

    /// Ends what was to last for a turn or a phase that has then been skipped.
    fn expire_skipped(&mut self, period: Lifetime) -> Res<()> {
        if self.defs().semantics.outlasts_skips() { Ok(()) } else { self.expire(period) }
    }

    fn start_phase(&mut self, index: usize, phase: PhaseId) -> Res<Beat> {
        let (turn, [before, start, _]) = (self.table.cursor.turn, self.defs().phases[phase].timings);
        let skipped =
            |flow: &Self| flow.table.cursor.skipped.contains(&phase) && flow.table.cursor.resume.is_none();
        if skipped(self) || !self.fire_builtin(core::PHASE, turn, Some(phase), before)? || skipped(self) {
            let name = self.defs().phases[phase].name.clone();
            self.announce(|| Message::new("phase_skipped", [turn.into(), name.into()]))?;
            self.expire_skipped(Lifetime::Phase)?;
            return Ok(self.after_phase(index));
        }
        self.table.history.begin(Lifetime::Phase);
        self.table.cursor.phase = Some(phase);
        self.watchdog.start_phase();
        let goes_on = self.fire_builtin(core::PHASE, turn, Some(phase), start)?;
        Ok(if goes_on { Beat::PhaseBody(index) } else { Beat::PhaseEnd(index) })
    }

    /// After the last stage, the highest score wins, unless everyone has it.
    fn end_stage(&mut self) -> Res<Beat> {
        [Lifetime::Round, Lifetime::Stage].into_iter().try_for_each(|period| self.expire(period))?;
        let (stages, cursor) = (&self.table.defs.stages, &mut self.table.cursor);
        let following =
            Some(StageId::new(cursor.stage.index() + 1)).filter(|stage| stage.index() < stages.len());
        let Some(next) = cursor.next_stage.take().or(stages[cursor.stage].next).or(following) else {
            return self.apply(Effect::Finish { winners: self.table.leaders() }).map(|_| Beat::StageEnd);
        };
        cursor.stage = next;
        cursor.turn = Seat::NOBODY;
        cursor.regular = Seat::NOBODY;
        cursor.ending = None;
        cursor.round = 1;
        cursor.had_turn = Mask::NONE;
        cursor.round_is_open = false;
        cursor.extra.clear();
        self.table.history.begin(Lifetime::Stage);
        self.watchdog.start_phase();
        Ok(Beat::StageStart)
    }
}
