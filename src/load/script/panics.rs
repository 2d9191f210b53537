//! Catching the panics that Rhai has for a few odd programs.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

thread_local! {
    /// Rhai's own code is running, and a panic in it will be caught.
    static IN_RHAI: Cell<bool> = const { Cell::new(false) };
}

/// Gives nothing if Rhai panics.
pub(super) fn catching<T>(rhai: impl FnOnce() -> T) -> Option<T> {
    let outer = IN_RHAI.replace(true);
    match catch_unwind(AssertUnwindSafe(rhai)) {
        Err(panic) if !IN_RHAI.get() => resume_unwind(panic),
        result => {
            IN_RHAI.set(outer);
            result.ok()
        }
    }
}

/// A panic in the engine has taken the game with it, and is not caught.
pub(super) fn in_engine<T>(work: impl FnOnce() -> T) -> T {
    let outer = IN_RHAI.replace(false);
    let result = work();
    IN_RHAI.set(outer);
    result
}

/// Keeps from the terminal the panics that become errors.
#[cfg(feature = "cli")]
pub(crate) fn hush_caught_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !IN_RHAI.get() {
            usual(panic);
        }
    }));
}
