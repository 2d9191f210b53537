//! Changes that would not last: to a constant, to a closure's copy, or to a value on its way out of a variable.

use rhai::Expr;

use super::Inference;
use super::kinds::Known;
use crate::load::script::api::{On, Style};
use crate::load::script::dialect::{GLOBALS, STANDARD_NAMES, is_mutator};
use crate::load::script::errors;
use crate::load::script::tree::{Step, StepKind, is_from_outside, name_of};
use crate::model::diag::{Problem, words};

/// The methods that the first release already refused on a captured value.
const FIRST_REFUSED: &str = "push append insert remove pop shift clear truncate sort reverse retain set";

impl Inference<'_> {
    /// `kinds` has what is known of the root, and of the value after each link that has been followed.
    pub(super) fn check_change(&mut self, root: &Expr, steps: &[Step], kinds: &[Known], is_assigned: bool) {
        if !is_assigned {
            self.check_write_back(steps, kinds);
        }
        let Some(name) = name_of(root).filter(|_| self.changes_root(steps, kinds, is_assigned)) else {
            return;
        };
        if self.body.is_closure && is_from_outside(root) && !GLOBALS.contains(&name) {
            let was_refused = match steps {
                [] => true,
                [Step { kind: StepKind::Method(call), is_function: false, .. }] => {
                    FIRST_REFUSED.split(' ').any(|method| method == call.name)
                }
                [step] => is_assigned && self.changes.stays_inside(step),
                _ => false,
            };
            let problem = errors::captured_change(name);
            self.report_as_it_is(if was_refused { problem } else { problem.strict() }, root.position());
        } else if self
            .body
            .scope
            .iter()
            .rfind(|variable| variable.name == name)
            .is_some_and(|own| own.is_constant)
        {
            self.report(Problem::new(words::constant_changed()).help(words::help_let()), root.position());
        }
    }

    fn changes_root(&self, steps: &[Step], kinds: &[Known], is_assigned: bool) -> bool {
        let is_container = matches!(kinds[0], Known::Map | Known::Text | Known::Other(On::Array));
        // A game may have a verb with the name of one of Rhai's methods.
        let is_the_games = |step: &Step| matches!(step.kind, StepKind::Method(call) if self.bindings.contains_key(call.name.as_str()));
        match steps {
            [] => is_assigned,
            [Step { kind: StepKind::Property(_), .. }, rest @ ..] if kinds[0] == Known::Map => {
                !rest.iter().any(is_the_games) && self.changes.surely_by(rest, is_assigned)
            }
            [Step { kind: StepKind::Method(_), .. }, ..] if is_container => {
                self.changes.surely_by(steps, is_assigned)
            }
            _ if kinds[0].receiver().is_some() && !is_container => false,
            _ => !steps.iter().any(is_the_games) && self.changes.surely_by(steps, is_assigned),
        }
    }

    /// Rhai writes a property back only if the chain ends in a method of the engine's, or one that changes.
    fn check_write_back(&mut self, steps: &[Step], kinds: &[Known]) {
        let Some((last, rest)) = steps.split_last() else { return };
        let variable_at = |index: usize| {
            let StepKind::Property(name) = rest[index].kind else { return None };
            let may_be_key = kinds[index].receiver().is_none() && self.literals.keys.contains(name);
            let is_settable = self.bindings.get(name)?.iter().any(|binding| binding.style == Style::Setter);
            (is_settable && kinds[index] != Known::Map && !may_be_key).then_some((index, name))
        };
        let Some((start, variable)) = (0..rest.len()).find_map(variable_at) else { return };
        let after = &steps[start + 1..];
        let Some(Step { kind: StepKind::Method(method), position, .. }) =
            after.iter().find(|step| !self.changes.stays_inside(step))
        else {
            return;
        };
        let is_written = match last.kind {
            StepKind::Method(call) if self.script(call).is_none() => {
                let name = call.name.as_str();
                let is_ours = kinds[rest.len()].receiver().is_some() || !STANDARD_NAMES.contains_key(name);
                is_mutator(name) || is_ours && self.bindings.contains_key(name)
            }
            _ => false,
        };
        if is_written || !self.changes.surely_by(after, false) {
            return;
        }
        let name = method.name.as_str();
        let problem = if self.script(method).is_some() {
            Problem::new(words::method_changes_copy(name, variable))
                .help(words::help_write_back(name, variable))
        } else if !self.bindings.contains_key(name) && *position != last.position {
            Problem::new(words::change_within_chain(name)).help(words::help_split_chain(name))
        } else {
            return;
        };
        self.report(problem, *position);
    }
}
