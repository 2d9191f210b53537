//! Rhai: the sandbox, the functions that scripts call, and the checker. No other module names it.

mod api;
mod changes;
mod check;
mod code;
mod compile;
mod convert;
mod dialect;
mod direct;
mod docs;
mod drafts;
mod errors;
mod evaluator;
mod functions;
mod idle;
mod inspect;
mod link;
mod literals;
mod panics;
mod reads;
mod receiver;
mod register;
mod remembered;
mod renames;
mod rhai_context;
mod sandbox;
mod tree;
mod types;
mod unit;

use std::sync::Arc;

use rhai::AST;

use crate::engine::{Flow, Program, Res, Scripts, with_stack};
use crate::model::defs::{Defs, Handler, Part, Value};
use crate::model::diag::{Problem, Sources, Span};
pub(crate) use api::{Binding, On, Param, ScriptType, Style, bindings, later_names};
use changes::Changes;
pub(crate) use docs::{comment_above, signature};
use evaluator::Evaluator;
pub(crate) use inspect::{Inspection, ScriptFunction, inspect};
use literals::Literals;
#[cfg(feature = "cli")]
pub(crate) use panics::hush_caught_panics;
pub(crate) use renames::Renames;
pub(crate) use types::CURSOR;
pub(crate) use unit::{Replacement, ScriptUnit, UnitFile};

struct Interpreter {
    direct: direct::Library,
    rhai: Evaluator,
}

impl Scripts for Interpreter {
    fn call(&self, flow: &mut Flow, handler: &Handler, args: &[Value]) -> Res<Value> {
        let code = handler.code();
        let outer = code.original.clone().map(|original| flow.calls.swap_original(Some(original)));
        let mut result = Value::None;
        let outcome = self.direct.call(&self.rhai, flow, code, &handler.span, args, &mut result);
        if let Some(outer) = outer {
            flow.calls.swap_original(outer);
        }
        match outcome {
            Err(stop) => Err(stop.at(handler.span)),
            Ok(()) if let Some(small) = direct::Small::of(&result) => {
                std::mem::forget(result);
                small.into_result()
            }
            Ok(()) if result.is_script_only() || matches!(result, Value::List(_) | Value::Map(_)) => {
                convert::for_the_game(result).map_err(|problem| problem.at(handler.span).into())
            }
            Ok(()) => Ok(result),
        }
    }

    #[cfg(test)]
    fn left_to_rhai(&self) -> usize {
        self.direct.left_out().count()
    }
}

#[cfg(test)]
thread_local! {
    /// Leaves every function to Rhai, so that a test can compare the two ways of running them.
    pub(crate) static RHAI_ONLY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Compiles, checks and runs the scripts, and joins what they define to the skills from TOML.
pub(crate) fn load(
    mut defs: Defs,
    sources: &Arc<Sources>,
    units: &[ScriptUnit],
    parts: Vec<Part>,
    problems: &mut Vec<Problem>,
) -> Program {
    let compiled = with_stack(|| compile::compile(sources, units, defs.semantics, problems));
    link::declare_rules(&mut defs, &compiled, sources, units);
    let defs = Arc::new(defs);
    let bindings = bindings(&defs);
    let engine = sandbox::engine(&bindings, &compiled.functions);
    let changes = Changes::new(&compiled, &bindings);
    let literals = Literals::new(&compiled);
    let input = types::Input {
        compiled: &compiled,
        changes: &changes,
        literals: &literals,
        bindings: &bindings,
        defs: &defs,
        sources,
    };
    with_stack(|| {
        let map_keys = types::check(&input, problems);
        check::check(&input, map_keys, problems);
    });

    let loading = Program { defs: defs.clone(), sources: sources.clone(), ..Program::default() };
    let mut flow = Flow::new(Arc::new(loading), 0, 0);

    let drafts = drafts::drafting(parts, || {
        for (file, ast) in &compiled.files {
            flow.fuel.set(crate::model::defs::limits::FUEL);
            let ast = AST::new(ast.statements().iter().cloned(), compiled.library.clone());
            let run = || rhai_context::without_panic(|| engine.run_ast(&ast));
            if let Err(error) = with_stack(|| flow.purely(|flow| rhai_context::lend(flow, *file, run))) {
                let (stop, start) = (flow.calls.take_stop(), Span::new(*file, 0..0));
                if let crate::engine::Stop::Fault(problem) =
                    errors::explain(&flow, &compiled.functions, start, stop, Some(error))
                {
                    drafts::complain(*problem, true);
                }
            }
        }
    });
    let mut logic = link::link(drafts, &defs, &compiled, units, &literals, sources, problems);
    remembered::note(&mut logic, &compiled, &defs);
    let lenient = units.iter().filter(|unit| unit.api.is_lenient()).flat_map(ScriptUnit::scripts).collect();
    let input = direct::Input {
        compiled: &compiled,
        changes: &changes,
        patterns: &logic.patterns,
        lenient,
        flow: &mut flow,
    };
    let direct = direct::Library::new(input, bindings);
    let interpreter =
        Interpreter { direct, rhai: Evaluator::new(engine, compiled.library, compiled.functions) };
    Program { defs, logic, scripts: Some(Box::new(interpreter)), sources: sources.clone() }
}
