//! Naming the rules and bots that never stop.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Flow, Res, Stop};
use crate::model::defs::{Id, PartKind, Picked, Seat, SkillId, Str, limits};
use crate::model::diag::{Problem, Sentence, words};

/// How often one bot has given one verb in this phase.
#[derive(Clone)]
struct Repeat {
    seat: Seat,
    verb: Str,
    count: usize,
}

/// How many of the skills that ran last are remembered.
const RECENT: usize = 48;

/// What has been going on for a while. None of it is part of the game's state.
#[derive(Clone, Default)]
pub(crate) struct Watchdog {
    /// The skills that ran last, to name them when they never stop.
    recent: VecDeque<SkillId>,
    repeats: Vec<Repeat>,
    /// The fuel of the steps since the last question.
    idle_fuel: usize,
    /// Once this is set, the game stops where it is.
    interrupt: Option<Arc<AtomicBool>>,
}

impl Watchdog {
    pub fn stop_at(&mut self, interrupt: Arc<AtomicBool>) {
        self.interrupt = Some(interrupt);
    }

    /// One that has seen nothing yet, and heeds the same interruption.
    pub(super) fn for_fork(&self) -> Self {
        Self { interrupt: self.interrupt.clone(), ..Self::default() }
    }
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
    /// Counts the fuel of a step that has ended, against what may be burnt with no question.
    pub(super) fn watch_step(&mut self) -> Res<()> {
        let idle = &mut self.watchdog.idle_fuel;
        *idle = if self.tape.choices_in_step() > 0 { 0 } else { *idle + (limits::FUEL - self.fuel.left()) };
        if *idle > limits::IDLE_FUEL && !self.defs().semantics.has_flat_fuel() {
            let stop = self.endless(words::idle_fuel(limits::IDLE_FUEL));
            return Err(stop.at(self.defs().stages[self.table.cursor.stage].span));
        }
        Ok(())
    }

    /// Counts a bot's answer, and stops a bot that gives it for ever.
    pub(super) fn watch_bot(&mut self, picked: &Picked) -> Res<()> {
        let (seat, verb) = (picked.seat, &picked.answer.verb);
        let repeats = &mut self.watchdog.repeats;
        let known = repeats.iter().position(|repeat| repeat.seat == seat && repeat.verb == *verb);
        let index = known.unwrap_or_else(|| {
            repeats.push(Repeat { seat, verb: verb.clone(), count: 0 });
            repeats.len() - 1
        });
        repeats[index].count += 1;
        let action = picked
            .part
            .map(|part| &self.program.logic.parts[part.index()])
            .filter(|part| part.kind == PartKind::Action);
        let most = if action.is_some() { limits::ACTION_REPEATS } else { limits::ANSWER_REPEATS };
        if repeats[index].count <= most {
            return Ok(());
        }
        let problem = Problem::new(words::bot_repeats(seat, verb, most));
        let problem = match action {
            Some(part) => problem.help(words::help_limit_action()).at(part.span),
            None => {
                problem.help(words::help_endless_phase()).at(self.defs().stages[self.table.cursor.stage].span)
            }
        };
        Err(Problem { runaway: true, ..problem }.into())
    }

    /// The fault for a limit that was reached, naming the skills that kept running.
    pub fn endless(&self, limit: Sentence) -> Stop {
        let recent = &self.watchdog.recent;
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
            [] => Problem::new(limit).help(words::help_endless_loop()),
            names => Problem::new(words::while_skills_ran(limit, names.join(" and ")))
                .help(words::help_limit_skills()),
        };
        Problem { runaway: true, ..problem }.into()
    }
}
