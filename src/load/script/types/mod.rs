//! Inferring the types of a script's values, and naming the uses that can never work. Types come from
//! the bindings, from what the game declares, and from where a closure is handed over.

mod functions;
mod kinds;
mod lost_changes;
mod members;
mod operators;
mod walk;

use rhai::Position;
use rustc_hash::{FxHashMap, FxHashSet};

use super::api::Binding;
use super::changes::Changes;
use super::compile::{Compiled, Definition};
use super::functions::span_at;
use super::literals::Literals;
use crate::model::defs::{Defs, Str};
use crate::model::diag::{FileId, Problem, Sources};
use functions::Call;
use kinds::Known;

/// Stands in a script for the member that is being typed in an editor.
pub(crate) const CURSOR: &str = "paiju_cursor";

struct Inference<'a> {
    compiled: &'a Compiled,
    changes: &'a Changes<'a>,
    literals: &'a Literals,
    defs: &'a Defs,
    sources: &'a Sources,
    bindings: FxHashMap<&'a str, Vec<&'a Binding>>,
    problems: Vec<Problem>,
    /// The keys that scripts set in their own maps.
    map_keys: FxHashSet<Str>,
    /// The closures of this file that have not yet been looked into, with what they are known to capture.
    closures: FxHashMap<&'a str, (&'a Definition, Vec<Known>)>,
    /// What is sure to go wrong in each call of a script's function that has been tried.
    tried: FxHashMap<Call, Option<Problem>>,
    /// By function: what it gives, whatever it is given.
    results: FxHashMap<usize, Known>,
    body: Body<'a>,
    at_cursor: Option<Known>,
}

/// The function, or the top level, that is being looked into.
#[derive(Default)]
struct Body<'a> {
    file: FileId,
    scope: Vec<Variable<'a>>,
    /// Variables that are given another value somewhere, and so may change their type.
    reassigned: FxHashSet<&'a str>,
    is_closure: bool,
    look_only: bool,
    /// It is being tried for one of its callers, which hears only of what is sure to go wrong.
    trial_depth: usize,
    /// What is being looked at may not be reached.
    is_doubtful: bool,
    /// What the function may give.
    results: Vec<(Known, Position)>,
}

struct Variable<'a> {
    name: &'a str,
    known: Known,
    is_constant: bool,
}

pub(super) struct Input<'a> {
    pub compiled: &'a Compiled,
    pub changes: &'a Changes<'a>,
    pub literals: &'a Literals,
    pub bindings: &'a [Binding],
    pub defs: &'a Defs,
    pub sources: &'a Sources,
}

/// Reports what can never work, and gives the keys that scripts set in their own maps.
pub(super) fn check(input: &Input, problems: &mut Vec<Problem>) -> FxHashSet<Str> {
    let mut inference = infer(input);
    problems.append(&mut inference.problems);
    inference.map_keys
}

pub(super) fn receiver_at_cursor(
    input: &Input,
) -> Option<(super::api::On, Vec<crate::model::defs::EventId>)> {
    let known = infer(input).at_cursor?;
    Some((known.receiver()?, if let Known::Event(events) = known { events } else { Vec::new() }))
}

fn infer<'a>(input: &Input<'a>) -> Inference<'a> {
    let &Input { compiled, changes, literals, defs, sources, .. } = input;
    let mut bindings: FxHashMap<&str, Vec<&Binding>> = FxHashMap::default();
    input.bindings.iter().for_each(|binding| bindings.entry(&binding.name).or_default().push(binding));
    let mut inference = Inference {
        compiled,
        changes,
        literals,
        defs,
        sources,
        bindings,
        problems: Vec::new(),
        map_keys: FxHashSet::default(),
        closures: FxHashMap::default(),
        tried: FxHashMap::default(),
        results: FxHashMap::default(),
        body: Body::default(),
        at_cursor: None,
    };
    let declared = functions::declared_calls(compiled, defs);
    for (file, ast) in &compiled.files {
        let closures = || compiled.definitions_in(*file).filter(|(_, definition)| definition.is_closure());
        inference.closures =
            closures().map(|(_, closure)| (closure.def.name.as_str(), (closure, Vec::new()))).collect();
        inference.body =
            Body { file: *file, reassigned: walk::reassigned_in(ast.statements()), ..Body::default() };
        inference.block(ast.statements(), false);
        for (index, function) in
            compiled.definitions_in(*file).filter(|(_, definition)| !definition.is_closure())
        {
            let call = declared.get(&index).cloned().unwrap_or_default();
            inference.function(function, &call, 0);
        }
        for (_, closure) in closures() {
            inference.closure(&Known::Closure(closure.def.name.as_str().into()), &[], false);
        }
    }
    inference
}

impl Inference<'_> {
    fn note_cursor(&mut self, owner: &Known, member: &str) {
        if member == CURSOR && *owner != Known::Dynamic {
            self.at_cursor.get_or_insert_with(|| owner.clone());
        }
    }

    /// Notes something that the first release let pass.
    fn report(&mut self, problem: Problem, position: Position) {
        self.report_as_it_is(problem.strict(), position);
    }

    fn report_as_it_is(&mut self, problem: Problem, position: Position) {
        if self.body.trial_depth == 0 || !self.body.is_doubtful {
            self.problems.push(Problem { span: span_at(self.sources, self.body.file, position), ..problem });
        }
    }
}
