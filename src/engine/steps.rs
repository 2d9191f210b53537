//! Running a game step by step, and going back to the start of a step.

use std::sync::Arc;

use super::{Flow, Program, Res, Stop, with_stack};
use crate::model::table::Table;

#[derive(Clone, Default)]
pub(super) struct Checkpoint {
    /// The table at the start of this step, when one is kept.
    table: Option<Box<Table>>,
    /// Rules that take over at the next step.
    successor: Option<Arc<Program>>,
}

impl Flow {
    pub fn checkpoint(&self) -> Option<&Table> {
        self.checkpoint.table.as_deref()
    }

    /// From now on the game can be paused and forked.
    pub fn keep_checkpoints(&mut self) {
        self.checkpoint.table = Some(self.table.clone());
        self.mark();
    }

    /// Makes the table as it stands the start of a step.
    pub fn mark(&mut self) {
        self.table.update(self.checkpoint.table.as_deref_mut());
        self.tape.mark();
        self.observers.mark();
        self.chance.mark();
        self.fork = Default::default();
        self.clear_step();
    }

    /// Goes back to the checkpoint, keeping the answers given since.
    pub fn rewind(&mut self) {
        if let Some(checkpoint) = &self.checkpoint.table {
            self.table.clone_from(checkpoint);
        }
        self.observers.rewind();
        self.clear_step();
    }

    fn clear_step(&mut self) {
        self.events.clear();
        self.glimpses.clear();
        self.tape.rewind();
        self.chance.rewind();
        self.calls.take_stop();
        self.fuel = Default::default();
    }

    /// Another game that starts this step from `table`, with the same answers, and can be paused.
    pub fn step_again(&self, table: Table) -> Res<Self> {
        self.step_again_under(self.program.clone(), table)
    }

    fn step_again_under(&self, program: Arc<Program>, table: Table) -> Res<Self> {
        let mut again = Self::around(program.clone(), table, self.players.seed());
        again.adopt(program)?;
        again.keep_checkpoints();
        again.tape.set_given(self.tape.given().to_vec());
        again.chance = self.chance.for_replay();
        Ok(again)
    }

    /// Puts rules for the same cards and zones in charge of the table.
    fn adopt(&mut self, program: Arc<Program>) -> Res<()> {
        self.table.defs = program.defs.clone();
        self.program = program;
        self.table.seats().try_for_each(|seat| self.refresh(seat))
    }

    /// Hands a paused game to other rules: from the start of this step if that comes to the same
    /// question in the same way, and otherwise from the next. The game must then be rewound.
    pub fn switch_to(&mut self, program: Arc<Program>) {
        let Some(checkpoint) = self.checkpoint().cloned() else { return };
        let place = |flow: &Self| {
            (flow.tape.pending().first().map(|first| (first.number, first.seat)), flow.table.digest())
        };
        let is_unstarted = self.tape.pending().is_empty() && self.tape.given().is_empty();
        if let Ok(mut trial) = self.step_again_under(program.clone(), checkpoint) {
            let is_same = matches!(trial.run(|_| true), Err(Stop::Paused))
                && place(&trial) == place(self)
                && trial.tape.given() == self.tape.given();
            if is_same || is_unstarted {
                self.checkpoint = trial.checkpoint;
                self.program = program;
                return;
            }
        }
        self.checkpoint.successor = Some(program);
    }

    /// Plays until something stops the game, or until `enough` says so between two steps.
    pub fn run(&mut self, mut enough: impl FnMut(&mut Self) -> bool) -> Res<()> {
        let outcome = with_stack(|| {
            loop {
                self.take_step()?;
                if let Some(program) = self.checkpoint.successor.take() {
                    self.adopt(program)?;
                }
                self.note_step();
                self.mark();
                if enough(self) {
                    return Ok(());
                }
            }
        });
        self.calls.take_stop();
        outcome
    }

    /// Plays until a question has to wait, the game ends or a rule fails.
    pub fn play(&mut self) -> Stop {
        self.run(|_| false).err().unwrap_or(Stop::Over)
    }
}
