//! Which timings the scripts ask the history about. Only those are kept, and only for as long as is asked.

use rhai::Expr;

use super::compile::Compiled;
use super::tree::as_call;
use crate::model::defs::{Defs, Id, Lifetime, Logic, core};

pub(super) fn note(logic: &mut Logic, compiled: &Compiled, defs: &Defs) {
    logic.remembered = vec![None; defs.timings.len()];
    let name = defs.engine_name("history");
    compiled.visit_all(&mut |_, node| {
        let Some((call, ..)) = as_call(node).filter(|(call, ..)| call.name == name) else {
            return;
        };
        let word = |index: usize| match call.args.get(index) {
            Some(Expr::StringConstant(word, _)) => Some(word.as_str()),
            _ => None,
        };
        // Written as a function, it has the seat or the table first.
        let first = usize::from(word(0).is_none());
        if let Some(timing) = word(first).and_then(|name| defs.timings.find(name)) {
            let period =
                word(first + 1).and_then(|period| Lifetime::parse(period).ok()).unwrap_or(Lifetime::Game);
            let kept = &mut logic.remembered[timing.index()];
            *kept = Some(period).max(*kept);
        }
    });
    let is_wanted = |index: usize| {
        logic
            .listeners
            .get(index)
            .is_some_and(|parts: &Vec<_>| !parts.is_empty() || logic.remembered[index].is_some())
    };
    logic.hears_moves = [core::CARDS_MOVED, core::LOST_CARDS, core::GAINED_CARDS]
        .iter()
        .any(|timing| is_wanted(timing.index()));
}
