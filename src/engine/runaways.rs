//! Bounding what rules and bots may cost, and naming those that never stop.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Flow, Res, Stop, with_stack};
use crate::model::defs::{Id, PartKind, Picked, Seat, SkillId, Str, limits};
use crate::model::diag::Problem;

/// What an effect or a question costs, beside a script's own operations.
const EFFECT_FUEL: usize = 100;

/// How many of the skills that ran last are remembered.
const RECENT: usize = 48;

/// What has been going on for a while. None of it is part of the game's state.
#[derive(Default)]
pub(crate) struct Watchdog {
    /// The skills that ran last, to name them when they never stop.
    recent: VecDeque<SkillId>,
    /// How often each bot has given each verb in this phase.
    repeats: Vec<(Seat, Str, usize)>,
    /// The fuel of the steps since the last question.
    idle_fuel: usize,
    /// Once this is set, the game stops where it is.
    pub interrupt: Option<Arc<AtomicBool>>,
}

impl Watchdog {
    pub fn note_skill(&mut self, skill: SkillId) {
        if self.recent.len() == RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back(skill);
    }

    pub fn start_phase(&mut self) {
        self.repeats.clear();
    }

    pub fn check_interrupt(&self) -> Res<()> {
        if self.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stop::Interrupted)
        } else {
            Ok(())
        }
    }
}

impl Flow {
    /// Runs `work` on a full tank, leaving the step's own fuel as it was.
    pub fn refuelled<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let fuel = std::mem::replace(&mut self.step.fuel, limits::FUEL);
        let result = with_stack(|| work(self));
        self.step.fuel = fuel;
        result
    }

    /// Charges for an effect or a question.
    pub(super) fn charge_fuel(&mut self) {
        self.step.worked = true;
        self.step.fuel = self.step.fuel.saturating_sub(EFFECT_FUEL);
    }

    /// Charges for work that grows with a number of cards or bytes.
    pub fn charge_size(&mut self, size: usize) {
        if !self.defs().semantics.has_flat_fuel() {
            self.step.fuel = self.step.fuel.saturating_sub(size);
        }
    }

    pub fn check_fuel(&self) -> Res<()> {
        if self.step.fuel == 0 { Err(self.out_of_fuel()) } else { Ok(()) }
    }

    pub fn out_of_fuel(&self) -> Stop {
        self.endless(format!("scripts have run for more than {} operations in one step", limits::FUEL))
    }

    /// Counts the fuel of a step that has ended, against what may be burnt with no question.
    pub(super) fn watch_step(&mut self) -> Res<()> {
        let idle = &mut self.session.watchdog.idle_fuel;
        *idle = if self.step.decided > 0 { 0 } else { *idle + (limits::FUEL - self.step.fuel) };
        if *idle > limits::IDLE_FUEL && !self.defs().semantics.has_flat_fuel() {
            let stop = self.endless(format!(
                "scripts have run for more than {} operations without a question",
                limits::IDLE_FUEL
            ));
            return Err(stop.at(self.defs().stages[self.table.cursor.stage].span));
        }
        Ok(())
    }

    /// Counts a bot's answer, and stops a bot that gives it for ever.
    pub(super) fn watch_bot(&mut self, picked: &Picked) -> Res<()> {
        let (seat, verb) = (picked.seat, &picked.answer.verb);
        let repeats = &mut self.session.watchdog.repeats;
        let index =
            repeats.iter().position(|(known, own, _)| *known == seat && own == verb).unwrap_or_else(|| {
                repeats.push((seat, verb.clone(), 0));
                repeats.len() - 1
            });
        repeats[index].2 += 1;
        let action = picked
            .part
            .map(|part| &self.program.logic.parts[part.index()])
            .filter(|part| part.kind == PartKind::Action);
        let most = if action.is_some() { limits::ACTION_REPEATS } else { limits::ANSWER_REPEATS };
        if repeats[index].2 <= most {
            return Ok(());
        }
        let problem = Problem::new(format!(
            "the bot of seat {seat} has answered `{verb}` more than {most} times in one phase"
        ));
        let problem = match action {
            Some(part) => problem
                .help("give the skill a cost, a limit such as once per phase, or a hint that falls to 0")
                .at(part.span),
            None => problem
                .help("look for a phase or a turn that never ends")
                .at(self.defs().stages[self.table.cursor.stage].span),
        };
        Err(Problem { runaway: true, ..problem }.into())
    }

    /// The fault for a limit that was reached, naming the skills that kept running.
    pub fn endless(&self, limit: String) -> Stop {
        let recent = &self.session.watchdog.recent;
        let mut busy: Vec<SkillId> = recent
            .iter()
            .copied()
            .filter(|skill| recent.iter().filter(|other| *other == skill).count() > 3)
            .collect();
        busy.sort_unstable();
        busy.dedup();
        if busy.iter().any(|&skill| !self.defs().skills[skill].rule) {
            busy.retain(|&skill| !self.defs().skills[skill].rule);
        }
        let names: Vec<String> =
            busy.iter().map(|&skill| format!("`{}`", self.defs().skills.name(skill))).collect();
        let problem = match names.as_slice() {
            [] => Problem::new(limit).help("look for a loop that never ends"),
            names => Problem::new(format!("{limit}, while {} kept running", names.join(" and ")))
                .help("if skills set each other off, give one a condition or a limit such as once per turn"),
        };
        Problem { runaway: true, ..problem }.into()
    }
}
