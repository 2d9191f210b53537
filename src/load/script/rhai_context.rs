//! Lending the game to a running script.
//!
//! Rhai's functions must be `'static`, so they cannot borrow the [`Flow`]. It is moved into a
//! thread-local slot for as long as a script runs, and each native function takes it out again and
//! so has an ordinary `&mut Flow`.

use std::cell::{Cell, RefCell};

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
    let result = super::panics::in_engine(|| native(&mut flow));
    FUEL.set(if flow.calls.is_stopping() { 0 } else { flow.fuel.left() });
    LENT.set(Some(flow));
    Some(result)
}

/// Makes a script's error of a panic in Rhai.
pub(super) fn without_panic<T>(
    script: impl FnOnce() -> Result<T, Box<EvalAltResult>>,
) -> Result<T, Box<EvalAltResult>> {
    super::panics::catching(script).unwrap_or_else(|| Err(super::errors::raise(words::interpreter_failed())))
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
