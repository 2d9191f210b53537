//! What the step in progress may still cost.

use super::{Flow, Res, Stop, with_stack};
use crate::model::defs::limits;
use crate::model::diag::words;

/// What an effect or a question costs, beside a script's own operations.
const EFFECT_FUEL: usize = 100;

#[derive(Clone)]
pub(crate) struct Fuel {
    left: usize,
    /// Something has happened, so that the step is worth a checkpoint.
    worked: bool,
}

impl Default for Fuel {
    fn default() -> Self {
        Self { left: limits::FUEL, worked: false }
    }
}

impl Fuel {
    #[inline]
    pub fn left(&self) -> usize {
        self.left
    }

    pub fn set(&mut self, left: usize) {
        self.left = left;
    }

    #[inline]
    pub fn burn(&mut self, amount: usize) {
        self.left = self.left.saturating_sub(amount);
    }

    /// Whether a search had better stop, before it halts the game.
    pub(super) fn is_low(&self) -> bool {
        self.left < limits::FUEL / 10
    }

    pub(super) fn has_worked(&self) -> bool {
        self.worked
    }

    pub(super) fn note_work(&mut self) {
        self.worked = true;
    }

    pub(super) fn forget_work(&mut self) {
        self.worked = false;
    }
}

impl Flow {
    /// Runs `work` on a full tank, leaving the step's own fuel as it was.
    pub fn refuelled<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let left = std::mem::replace(&mut self.fuel.left, limits::FUEL);
        let result = with_stack(|| work(self));
        self.fuel.left = left;
        result
    }

    /// Charges for an effect or a question.
    pub(super) fn charge_fuel(&mut self) {
        self.fuel.note_work();
        self.fuel.burn(EFFECT_FUEL);
    }

    /// Charges for work that grows with a number of cards or bytes.
    pub fn charge_size(&mut self, size: usize) {
        if !self.defs().semantics.has_flat_fuel() {
            self.fuel.burn(size);
        }
    }

    pub fn check_fuel(&self) -> Res<()> {
        if self.fuel.left == 0 { Err(self.out_of_fuel()) } else { Ok(()) }
    }

    pub fn out_of_fuel(&self) -> Stop {
        self.endless(words::out_of_fuel(limits::FUEL))
    }
}
