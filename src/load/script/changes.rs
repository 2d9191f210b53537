//! Which variables a piece of script changes. Most values are copied as they are passed, so a change
//! reaches a variable only by an assignment, or by a method that is called on it.

use rhai::{ASTNode, Expr, FnCallExpr, Stmt};
use rustc_hash::FxHashSet;

use super::api::{Binding, Style};
use super::compile::{Compiled, Definition};
use super::dialect::{STANDARD_NAMES, is_mutator};
use super::tree::{Step, StepKind, as_call, chain_steps, is_from_outside, name_of, visit};
use crate::model::defs::{Str, limits};

/// A function's name and its number of parameters.
type Key<'a> = (&'a str, usize);

pub(super) struct Changes<'a> {
    scripts: FxHashSet<Key<'a>>,
    /// The properties of the engine's values, through which a change goes to the table.
    properties: FxHashSet<Str>,
    /// The script functions that may change their `this`.
    may: FxHashSet<Key<'a>>,
    /// Those among them that change the value itself, whatever it is.
    surely: FxHashSet<Key<'a>>,
    /// One of them is passed about as a value, so that any method may turn out to be it.
    through_values: bool,
}

/// Calls `found` with each chain in some statements, and whether it is assigned to.
fn each_chain<'a>(statements: &'a [Stmt], mut found: impl FnMut(&'a Expr, &[Step<'a>], bool)) {
    visit(statements, &mut |node| {
        let (chain, is_assigned) = match node {
            ASTNode::Stmt(Stmt::Assignment(assignment)) => (&assignment.1.lhs, true),
            ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..))) => (chain, false),
            _ => {
                if let Some((call, position, false)) = as_call(node)
                    && let Some(first) = call.args.first().filter(|_| is_mutator(&call.name))
                {
                    found(first, &[Step::of_call(call, position)], false);
                }
                return;
            }
        };
        let (root, steps) = chain_steps(chain);
        found(root, &steps, is_assigned);
    });
}

impl<'a> Changes<'a> {
    pub fn new(compiled: &'a Compiled, bindings: &[Binding]) -> Self {
        let key = |definition: &'a Definition| (definition.def.name.as_str(), definition.def.params.len());
        let properties = bindings.iter().filter(|binding| binding.style == Style::Property);
        let mut changes = Self {
            scripts: compiled.definitions.iter().map(key).collect(),
            properties: properties.map(|binding| binding.name.as_str().into()).collect(),
            may: FxHashSet::default(),
            surely: FxHashSet::default(),
            through_values: false,
        };
        let mut values = FxHashSet::default();
        compiled.visit_all(&mut |_, node| {
            if let ASTNode::Expr(variable) = node
                && is_from_outside(variable)
            {
                values.extend(name_of(variable));
            }
        });
        // Each round reaches one more caller.
        for _ in 0..=limits::CALL_DEPTH {
            let before = changes.may.len() + changes.surely.len();
            for method in compiled.definitions.iter().filter(|definition| definition.uses_this) {
                each_chain(&method.statements, |root, steps, is_assigned| {
                    if !matches!(root, Expr::ThisPtr(_)) {
                        return;
                    }
                    if is_assigned || changes.by_steps(steps) {
                        changes.may.insert(key(method));
                        changes.through_values |= method.is_closure() || values.contains(key(method).0);
                    }
                    if changes.surely_by(steps, is_assigned) {
                        changes.surely.insert(key(method));
                    }
                });
            }
            if changes.may.len() + changes.surely.len() == before {
                break;
            }
        }
        changes
    }

    /// Whether a call may change its receiver or its first argument.
    pub fn by_call(&self, call: &FnCallExpr, is_method: bool) -> bool {
        let key = (call.name.as_str(), call.args.len());
        if self.scripts.contains(&key) {
            return is_method && (self.may.contains(&key) || self.through_values);
        }
        is_mutator(&call.name) || self.through_values && (is_method || STANDARD_NAMES.contains_key(key.0))
    }

    pub fn by_steps(&self, steps: &[Step]) -> bool {
        steps
            .iter()
            .any(|step| matches!(step.kind, StepKind::Method(call) if self.by_call(call, !step.is_function)))
    }

    /// Whether a link leads to a part of a value, and not to the table.
    pub fn stays_inside(&self, step: &Step) -> bool {
        match step.kind {
            StepKind::Index(_) => true,
            StepKind::Property(name) => !self.properties.contains(name),
            StepKind::Method(_) => false,
        }
    }

    /// Whether a chain changes the value at its root.
    pub fn surely_by(&self, steps: &[Step], is_assigned: bool) -> bool {
        let Some(step) = steps.iter().find(|step| !self.stays_inside(step)) else { return is_assigned };
        let StepKind::Method(call) = step.kind else { return false };
        let key = (call.name.as_str(), call.args.len());
        if self.scripts.contains(&key) {
            return !step.is_function && self.surely.contains(&key);
        }
        // `split` cuts an array at a number, and leaves a text as it is.
        let is_cut = matches!(call.args.last(), Some(Expr::IntegerConstant(..))) && call.args.len() == 1;
        is_mutator(&call.name) && call.name != "for_each" && (call.name != "split" || is_cut)
    }

    /// The variables of a function that may get another value.
    pub fn variables(&self, definition: &Definition) -> FxHashSet<Str> {
        let mut names = FxHashSet::default();
        each_chain(&definition.statements, |root, steps, is_assigned| {
            if is_assigned || self.by_steps(steps) {
                names.extend(name_of(root).map(Str::from));
            }
        });
        if self.through_values {
            visit(&definition.statements, &mut |node| {
                if let Some((call, _, false)) = as_call(node).filter(|(call, ..)| self.by_call(call, false)) {
                    names.extend(call.args.first().and_then(name_of).map(Str::from));
                }
            });
        }
        names
    }
}
