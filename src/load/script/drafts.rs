//! Collecting what scripts declare as they load.

use crate::model::defs::{Handle, Handler, Part, Str, Value};
use crate::model::diag::{Problem, Span, words};
use rustc_hash::FxHashSet;
use std::cell::RefCell;

/// One handler of a card, or of a group of cards.
pub(super) struct CardRule {
    pub group: Str,
    pub rule: usize,
    pub handler: Handler,
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Drafts {
    pub parts: Vec<Part>,
    /// The groups that `card(…)` has named.
    pub groups: Vec<Str>,
    pub card_rules: Vec<CardRule>,
    /// The parts whose declarations had a mistake, so that nothing more need be said of them.
    pub spoilt: FxHashSet<usize>,
    pub problems: Vec<Problem>,
    /// Some script stopped part of the way through.
    pub incomplete: bool,
}

thread_local! {
    static DRAFTS: RefCell<Option<Drafts>> = const { RefCell::new(None) };
}

/// Runs the scripts' top levels, and gives what they declared.
pub(super) fn drafting(parts: Vec<Part>, run: impl FnOnce()) -> Drafts {
    DRAFTS.set(Some(Drafts { parts, ..Drafts::default() }));
    run();
    DRAFTS.take().unwrap_or_default()
}

pub(super) fn with_drafts<T>(edit: impl FnOnce(&mut Drafts) -> Result<T, Problem>) -> Result<T, Problem> {
    DRAFTS.with_borrow_mut(|drafts| {
        edit(drafts.as_mut().ok_or_else(|| Problem::new(words::declare_at_top_level()))?)
    })
}

pub(super) fn complain(problem: Problem, fatal: bool) {
    DRAFTS.with_borrow_mut(|drafts| {
        if let Some(drafts) = drafts {
            drafts.incomplete |= fatal;
            drafts.problems.push(problem);
        }
    });
}

pub(super) fn spoil(part: Option<&Value>) {
    if let Some(Value::Handle(Handle::Part(index))) = part {
        DRAFTS.with_borrow_mut(|drafts| drafts.as_mut().map(|drafts| drafts.spoilt.insert(*index)));
    }
}

pub(super) fn rule_id(name: &str) -> Str {
    format!("rule {name}").into()
}
