//! Calling the scripts, and what they leave for one another meanwhile.

use super::{Flow, Program, Res, Stop, fault};
use crate::model::defs::{FnId, Handler, Id, Message, Value, limits};
use crate::model::diag::{Sentence, words};

/// Runs handlers. `load::script` implements it.
pub(crate) trait Scripts: Send + Sync {
    /// Calls a handler with as many of `args` as it has parameters.
    fn call(&self, flow: &mut Flow, handler: &Handler, args: &[Value]) -> Res<Value>;

    /// How many functions are not compiled.
    #[cfg(test)]
    fn left_to_rhai(&self) -> usize;
}

/// The stack on which games run without having to grow it.
pub(crate) const STACK: usize = if cfg!(debug_assertions) { 128 << 20 } else { 32 << 20 };

/// Runs `work` with enough stack for a script at its limits, which a thread may not have.
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    // A browser's stack cannot grow. The site is linked with all of it from the start.
    #[cfg(target_family = "wasm")]
    return work();
    #[cfg(not(target_family = "wasm"))]
    stacker::maybe_grow(STACK / 4, STACK, work)
}

#[derive(Clone, Default)]
pub(crate) struct Calls {
    /// Handlers inside one another.
    depth: usize,
    /// What `original(…)` calls, inside a handler that replaces another.
    original: Option<Handler>,
    /// Set as a step unwinds, and trusted over whatever a script makes of the error.
    stopping: Option<Stop>,
    /// The latest reason that a rule gave for saying no.
    refusal: Option<Message>,
}

impl Calls {
    pub fn swap_original(&mut self, original: Option<Handler>) -> Option<Handler> {
        std::mem::replace(&mut self.original, original)
    }

    pub fn start_stopping(&mut self, stop: Stop) {
        self.stopping = Some(stop);
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.is_some()
    }

    pub fn take_stop(&mut self) -> Option<Stop> {
        self.stopping.take()
    }

    pub fn set_refusal(&mut self, reason: Option<Message>) {
        self.refusal = reason;
    }

    pub(super) fn take_refusal(&mut self) -> Option<Message> {
        self.refusal.take()
    }
}

impl Flow {
    pub fn call(&mut self, handler: &Handler, args: &[Value]) -> Res<Value> {
        self.call_under(&self.program.clone(), handler, args)
    }

    /// For a caller that has a hold on the rules already.
    #[inline]
    pub fn call_under(&mut self, program: &Program, handler: &Handler, args: &[Value]) -> Res<Value> {
        let Some(scripts) = &program.scripts else {
            return fault(words::not_while_loading());
        };
        if self.calls.depth >= limits::EVENT_DEPTH {
            return Err(self.endless(words::rules_too_deep(limits::EVENT_DEPTH)));
        }
        self.fuel.note_work();
        self.calls.depth += 1;
        // Every step starts with room for a few handlers.
        let result = if self.calls.depth.is_multiple_of(8) {
            with_stack(|| scripts.call(self, handler, args))
        } else {
            scripts.call(self, handler, args)
        };
        self.calls.depth -= 1;
        result
    }

    pub fn call_named(&mut self, function: FnId, args: &[Value]) -> Res<Value> {
        let program = self.program.clone();
        self.call_under(&program, &program.logic.functions[function.index()], args)
    }

    /// Calls a script that must say yes or no.
    pub fn holds(&mut self, test: &Handler, args: &[Value]) -> Res<bool> {
        match self.purely(|flow| flow.call(test, args))? {
            Value::Bool(holds) => Ok(holds),
            other => self.blame(test, words::not_true_or_false(other.noun())),
        }
    }

    /// A fault in what a handler gave back.
    pub fn blame<T>(&self, handler: &Handler, message: Sentence) -> Res<T> {
        fault(message).map_err(|stop: Stop| stop.at(handler.span))
    }
}
