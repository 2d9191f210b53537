//! Rhai: the sandbox, the functions that scripts call, and the checker. No other module names it.

mod api;
mod check;
mod code;
mod compile;
mod convert;
mod dialect;
mod direct;
mod drafts;
mod errors;
mod functions;
mod link;
mod receiver;
mod register;
mod renames;
mod rhai_context;
mod sandbox;
mod types;
mod unit;

use std::sync::{Arc, Mutex, PoisonError};

use rhai::{AST, Caches, Dynamic, Engine, EvalContext, GlobalRuntimeState, Module, Scope};
use smallvec::SmallVec;

use crate::engine::{Flow, Program, Res, Scripts, with_stack};
use crate::model::defs::{Defs, Handler, Part, Value};
use crate::model::diag::{Problem, Sources, Span};
pub(crate) use api::{Binding, Param, Style, bindings};
use code::Code;
use functions::{Functions, Shared};
pub(crate) use renames::Renames;
pub(crate) use unit::{Replacement, ScriptUnit, UnitFile};

struct Interpreter {
    engine: Engine,
    library: Arc<Module>,
    functions: Shared,
    direct: direct::Library,
    /// Kept from call to call, since a cold cache makes every native call several times dearer.
    #[expect(clippy::vec_box, reason = "one is moved out and back in at every call")]
    idle: Mutex<Vec<Box<Runtime>>>,
}

struct Runtime {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

impl Scripts for Interpreter {
    fn call(&self, flow: &mut Flow, handler: &Handler, args: &[Value]) -> Res<Value> {
        let code = handler.code();
        let outer = code.original.clone().map(|original| flow.calls.swap_original(Some(original)));
        let result = with_stack(|| {
            if self.is_direct(code) {
                return direct::call(self, flow, handler, args);
            }
            let given = (0..code.arity).map(|index| args.get(index).cloned().unwrap_or_default());
            let captured = code.pointer.iter_curry().cloned().chain(code.more_captured());
            let mut args: Vec<Dynamic> = captured.chain(given.map(convert::to_dynamic)).collect();
            self.run(flow, handler.span, code.pointer.fn_name(), &mut args, false)
        });
        if let Some(outer) = outer {
            flow.calls.swap_original(outer);
        }
        result
    }
}

#[cfg(test)]
thread_local! {
    /// Leaves every function to Rhai, so that a test can compare the two ways of running them.
    pub(crate) static RHAI_ONLY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

impl Interpreter {
    fn is_direct(&self, code: &Code) -> bool {
        #[cfg(test)]
        if RHAI_ONLY.get() {
            return false;
        }
        self.direct.has(code.function) && code.captured.len() >= code.pointer.curry().len()
    }

    /// Calls one of Rhai's own functions or operators, which may change its first argument.
    fn in_rhai(&self, flow: &mut Flow, site: Span, name: &str, args: &mut [Value]) -> Res<Value> {
        let mut values: Vec<Dynamic> = args.iter().cloned().map(convert::to_dynamic).collect();
        let result = self.run(flow, site, name, &mut values, !args.is_empty())?;
        if let (Some(first), Some(changed)) = (args.first_mut(), values.first()) {
            *first = convert::to_value(changed, self.functions.get_or_init(Functions::default), site.file)?;
        }
        Ok(result)
    }

    fn run(
        &self,
        flow: &mut Flow,
        start: Span,
        name: &str,
        args: &mut [Dynamic],
        method: bool,
    ) -> Res<Value> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut runtime = idle.unwrap_or_else(|| {
            let mut global = self.engine.new_global_runtime_state();
            global.lib.push(self.library.clone());
            Box::new(Runtime { global, caches: Caches::new(), scope: Scope::new() })
        });
        let result = rhai_context::lend(flow, start.file, || {
            let Runtime { global, caches, scope } = &mut *runtime;
            let mut context = EvalContext::new(&self.engine, global, caches, scope, None);
            let mut args: SmallVec<[_; 6]> = args.iter_mut().collect();
            rhai_context::without_panic(|| context.call_fn_raw(name, method, method, &mut args))
        });
        runtime.scope.clear();
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(runtime);
        let functions = self.functions.get_or_init(Functions::default);
        match (flow.calls.take_stop(), result) {
            (None, Ok(value)) => {
                convert::to_value(&value, functions, start.file).map_err(|problem| problem.at(start).into())
            }
            (stop, result) => Err(errors::explain(flow, functions, start, stop, result.err())),
        }
    }
}

/// Compiles, checks and runs the scripts, and joins what they define to the skills from TOML.
pub(crate) fn load(
    mut defs: Defs,
    sources: &Arc<Sources>,
    units: &[ScriptUnit],
    parts: Vec<Part>,
    problems: &mut Vec<Problem>,
) -> Program {
    let compiled = compile::compile(sources, units, problems);
    link::declare_rules(&mut defs, &compiled, sources, units);
    let defs = Arc::new(defs);
    let (bindings, functions) = (bindings(&defs), Shared::default());
    let engine = sandbox::engine(&bindings, &functions);
    let map_keys = types::check(&compiled, &bindings, &defs, sources, problems);
    let strings = check::check(&compiled, &bindings, map_keys, &defs, sources, problems);
    let functions_now = functions.get_or_init(|| compiled.functions.clone());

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
                    errors::explain(&flow, functions_now, start, stop, Some(error))
                {
                    drafts::complain(*problem, true);
                }
            }
        }
    });
    let logic = link::link(drafts, &defs, &compiled, units, strings, sources, problems);
    let direct = direct::Library::new(&compiled, bindings);
    let interpreter =
        Interpreter { engine, library: compiled.library, functions, direct, idle: Mutex::default() };
    Program { defs, logic, scripts: Some(Box::new(interpreter)), sources: sources.clone() }
}
