//! Running script functions as register code on the engine's own values.
//!
//! Rhai finds each function by hashing its name and the types of its arguments, and boxes every seat
//! and card that it is handed. Here each function is resolved once. Rhai stays the definition of the
//! language: it does every operation that has no short cut here, and runs the rare function that lends
//! its scope, changes a constant or is a method of one type.

mod calls;
mod chains;
mod first_release;
mod loops;
mod lower;
mod ops;
mod registers;
mod run;
mod shortcuts;
mod sizes;

use super::api::Binding;
pub(super) use lower::Input;
use ops::Function;
pub(super) use registers::Small;

/// The script functions, by [`super::functions::Function::index`]. Rhai runs those that are `None`.
pub(super) struct Library {
    functions: Vec<Option<Function>>,
    bindings: Vec<Binding>,
}

impl Library {
    pub fn new(input: Input, bindings: Vec<Binding>) -> Self {
        let functions = crate::engine::with_stack(|| lower::all(input, &bindings));
        Self { functions, bindings }
    }

    /// Only Rhai can tell a function that it has no `this`.
    #[inline]
    fn function(&self, index: usize, has_this: bool) -> Option<&Function> {
        #[cfg(test)]
        if super::RHAI_ONLY.get() {
            return None;
        }
        self.functions[index].as_ref().filter(|function| has_this || !function.uses_this)
    }

    /// The functions that are left to Rhai.
    #[cfg(test)]
    pub fn left_out(&self) -> impl Iterator<Item = usize> {
        (0..self.functions.len()).filter(|&index| self.functions[index].is_none())
    }
}
