//! Lending the game to a running script.
//!
//! Rhai's functions must be `'static`, so they cannot borrow the [`Flow`]. It is moved into a
//! thread-local slot for as long as a script runs, and each native function takes it out again and
//! so has an ordinary `&mut Flow`.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use rhai::EvalAltResult;

use crate::engine::Flow;
use crate::model::diag::{FileId, words};

thread_local! {
    static LENT: Cell<Option<Flow>> = const { Cell::new(None) };
    /// Empty games, to leave behind in place of a lent one.
    static STAND_INS: RefCell<Vec<Flow>> = const { RefCell::new(Vec::new()) };
    /// The lent game's fuel, which is burnt too often to go through the slot.
    static FUEL: Cell<usize> = const { Cell::new(0) };
    static FILE: Cell<FileId> = const { Cell::new(FileId(0)) };
    /// Scripts that are running inside one another.
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    /// Rhai's own code is running, and a panic in it will be caught.
    static IN_RHAI: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn lend<T>(flow: &mut Flow, file: FileId, script: impl FnOnce() -> T) -> T {
    let stand_in = STAND_INS.with_borrow_mut(Vec::pop).unwrap_or_default();
    let (outer_fuel, outer_file) = (FUEL.replace(flow.fuel.left()), FILE.replace(file));
    LENT.set(Some(std::mem::replace(flow, stand_in)));
    let outer_depth = DEPTH.replace(DEPTH.get() + 1);
    let result = script();
    DEPTH.set(outer_depth);
    if outer_depth == 0 {
        super::reads::forget();
    }
    if let Some(lent) = LENT.take() {
        let stand_in = std::mem::replace(flow, lent);
        STAND_INS.with_borrow_mut(|stand_ins| stand_ins.push(stand_in));
    }
    flow.fuel.set(FUEL.replace(outer_fuel));
    FILE.set(outer_file);
    result
}

/// Gives the lent game to a native function. Once the step is stopping, the script gets no more fuel.
pub(super) fn borrow<T>(native: impl FnOnce(&mut Flow) -> T) -> Option<T> {
    let mut flow = LENT.take()?;
    flow.fuel.set(FUEL.get());
    let was_in_rhai = IN_RHAI.replace(false);
    let result = native(&mut flow);
    IN_RHAI.set(was_in_rhai);
    FUEL.set(if flow.calls.is_stopping() { 0 } else { flow.fuel.left() });
    LENT.set(Some(flow));
    Some(result)
}

/// Gives nothing if Rhai panics. A panic in the engine has taken the game with it, and goes on.
pub(super) fn catching<T>(rhai: impl FnOnce() -> T) -> Option<T> {
    let outer = IN_RHAI.replace(true);
    let result = catch_unwind(AssertUnwindSafe(rhai));
    match result {
        Err(panic) if !IN_RHAI.get() => resume_unwind(panic),
        result => {
            IN_RHAI.set(outer);
            result.ok()
        }
    }
}

/// Makes a script's error of a panic in Rhai.
pub(super) fn without_panic<T>(
    script: impl FnOnce() -> Result<T, Box<EvalAltResult>>,
) -> Result<T, Box<EvalAltResult>> {
    catching(script).unwrap_or_else(|| Err(super::errors::raise(words::interpreter_failed())))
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

/// Burns fuel, and says how much is left.
pub(super) fn burn(amount: usize) -> usize {
    let left = FUEL.get().saturating_sub(amount);
    FUEL.set(left);
    left
}

/// The file of the handler that is running.
pub(super) fn file() -> FileId {
    FILE.get()
}
