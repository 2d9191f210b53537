//! The first release ran some functions in a way of its own, and left others to Rhai along with all
//! their callers. The two differed, so a game with its semantics must divide them in the same way.

use super::ops::Function;
use super::shortcuts::Shortcut;
use crate::load::script::dialect::STANDARD_NAMES;

/// Rhai's functions that make a value which only Rhai had.
const FOREIGN: &str = "to_float parse_float PI E range chars bits to_chars get$chars get$bits .. ..=";

/// The methods that were known to leave their receiver as it is.
const READERS: &str = "len is_empty contains get min max abs map filter all some index_of to_string";

fn is_among(list: &str, name: &str) -> bool {
    list.split(' ').any(|word| word == name)
}

pub(super) fn is_foreign(name: &str) -> bool {
    is_among(FOREIGN, name)
}

/// Whether a call with a variable as its first argument was left to Rhai.
pub(super) fn might_change(name: &str) -> bool {
    rhai::is_valid_identifier(name) && STANDARD_NAMES.contains_key(name) && !is_among(READERS, name)
}

/// The others ran their closures in Rhai.
pub(super) fn had(shortcut: &Shortcut) -> bool {
    !matches!(shortcut, Shortcut::Any | Shortcut::All | Shortcut::Sort)
}

/// `callees` has, for each function, those that it calls or passes on.
pub(super) fn leave_callers_to_rhai(functions: &mut [Option<Function>], callees: &[Vec<usize>]) {
    let mut callers = vec![Vec::new(); functions.len()];
    for (caller, callees) in callees.iter().enumerate() {
        callees.iter().for_each(|&callee| callers[callee].push(caller));
    }
    let mut left: Vec<usize> = (0..functions.len()).filter(|&index| functions[index].is_none()).collect();
    while let Some(callee) = left.pop() {
        left.extend(callers[callee].iter().filter(|&&caller| functions[caller].take().is_some()));
    }
}
