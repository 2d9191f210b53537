//! The scripts' own functions and closures: what they are given, and what they give.

use rhai::{FnCallExpr, Position};
use rustc_hash::FxHashMap;

use super::kinds::{Known, SEAT};
use super::{Body, Inference, walk};
use crate::load::script::api::On;
use crate::load::script::compile::{Compiled, Definition};
use crate::load::script::functions::plain_name;
use crate::model::defs::{Base, Defs, FnId, Id, Nature};
use crate::model::diag::{Problem, Severity, words};

/// How many functions deep a call is tried.
const DEEPEST: usize = 3;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Call {
    function: usize,
    this: Known,
    args: Vec<Known>,
    look_only: bool,
}

/// By function: how the engine calls each that TOML names. Of one with several uses nothing is known.
pub(super) fn declared_calls(compiled: &Compiled, defs: &Defs) -> FxHashMap<usize, Call> {
    let mut calls = FxHashMap::<usize, Call>::default();
    let mut add = |id: Option<FnId>, args: Vec<Known>, look_only| {
        let Some(handler) = id.and_then(|id| compiled.functions.named_by_toml(&defs.functions[id.index()]))
        else {
            return;
        };
        let call = Call { args, look_only, ..Call::default() };
        let known = calls.entry(handler.code().function).or_insert_with(|| call.clone());
        if *known != call {
            *known = Call::default();
        }
    };
    for (id, _, event) in defs.events.iter() {
        match &event.nature {
            Nature::Verb { run, cleanup, .. } => {
                [Some(*run), *cleanup]
                    .into_iter()
                    .for_each(|run| add(run, vec![Known::Event(vec![id])], false));
            }
            Nature::Query(query) if let Base::Script(base) = query.base => {
                let fields = event.fields.iter().map(|(_, name, slot)| Known::of(name, &(&slot.ty).into()));
                add(Some(base), fields.collect(), true);
            }
            _ => {}
        }
    }
    defs.phases.items().for_each(|phase| add(phase.run, vec![SEAT], false));
    add(defs.bot.answer, vec![SEAT, Known::Other(On::Question)], true);
    add(defs.bot.shortlist, vec![SEAT, Known::Other(On::Question)], true);
    add(defs.bot.evaluate, vec![SEAT], true);
    calls
}

impl<'a> Inference<'a> {
    /// Gives each value that it may give, with its place.
    pub(super) fn function(
        &mut self,
        definition: &'a Definition,
        call: &Call,
        trial_depth: usize,
    ) -> Vec<(Known, Position)> {
        let body = Body {
            file: definition.file,
            reassigned: walk::reassigned_in(&definition.statements),
            is_closure: definition.is_closure(),
            look_only: call.look_only,
            trial_depth,
            ..Body::default()
        };
        let outer = std::mem::replace(&mut self.body, body);
        self.declare("this", call.this.clone(), false);
        for (index, param) in definition.def.params.iter().enumerate() {
            let mut known = call.args.get(index).cloned().unwrap_or_default();
            if param == "picked" && definition.is_closure() && matches!(known, Known::Event(_)) {
                let problem = Problem::new(words::picked_is_event()).help(words::help_trigger_parameters());
                self.report(problem, definition.def.body.start_position());
                known = Known::Dynamic;
            }
            self.declare(param, known, false);
        }
        self.block(&definition.statements, true);
        std::mem::replace(&mut self.body, outer).results
    }

    /// Looks into a closure, the first time that it is handed over.
    pub(super) fn closure(
        &mut self,
        closure: &Known,
        args: &[Known],
        look_only: bool,
    ) -> Vec<(Known, Position)> {
        let (Known::Closure(name), 0) = (closure, self.body.trial_depth) else { return Vec::new() };
        let Some((definition, captured)) = self.closures.remove(name.as_str()) else { return Vec::new() };
        self.function(definition, &Call { args: [&captured, args].concat(), look_only, ..Call::default() }, 0)
    }

    /// The script's own function that a call means.
    pub(super) fn script(&self, call: &FnCallExpr) -> Option<usize> {
        let all = self.compiled.functions.named.get(call.name.as_str())?;
        all.iter().find(|function| function.params.len() == call.args.len()).map(|function| function.index)
    }

    /// Names a call that is sure to fail with these arguments, or here, and says what the function gives.
    pub(super) fn call_script(
        &mut self,
        function: usize,
        this: Known,
        args: Vec<Known>,
        position: Position,
    ) -> Known {
        let definition = &self.compiled.definitions[function];
        let is_overloaded = self.compiled.functions.named[definition.def.name.as_str()]
            .iter()
            .any(|other| self.compiled.definitions[other.index].def.this_type.is_some());
        if self.body.trial_depth >= DEEPEST || is_overloaded {
            return Known::Dynamic;
        }
        let plain = |known: Known| if let Known::Closure(_) = known { Known::Dynamic } else { known };
        let call = Call {
            function,
            this,
            args: args.into_iter().map(plain).collect(),
            look_only: self.body.look_only,
        };
        let is_sound = self.try_call(&Call { function, ..Call::default() }).is_none();
        if let Some(problem) = is_sound.then(|| self.try_call(&call)).flatten() {
            let place = self.sources.place(problem.span.unwrap_or_default());
            self.report(
                problem.help(words::help_inside_function(plain_name(&definition.def.name), place)),
                position,
            );
        }
        self.results.get(&function).cloned().unwrap_or_default()
    }

    fn try_call(&mut self, call: &Call) -> Option<Problem> {
        if let Some(known) = self.tried.get(call) {
            return known.clone();
        }
        self.tried.insert(call.clone(), None);
        let before = self.problems.len();
        let results =
            self.function(&self.compiled.definitions[call.function], call, self.body.trial_depth + 1);
        let problem = self.problems.drain(before..).find(|problem| problem.severity != Severity::Warning);
        if *call == (Call { function: call.function, ..Call::default() })
            && let Some((first, _)) = results.first()
            && results.iter().all(|(known, _)| known == first)
            && !matches!(first, Known::Closure(_))
        {
            self.results.insert(call.function, first.clone());
        }
        self.tried.insert(call.clone(), problem.clone());
        problem
    }
}
