//! Rhai: the sandbox, the functions that scripts call, and the checker. No other module names it.

mod api;
mod check;
mod compile;
mod convert;
mod errors;
mod link;
mod loan;
mod sandbox;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rhai::{AST, Caches, Dynamic, Engine, EvalContext, FnPtr, GlobalRuntimeState, Module, Scope};
use smallvec::SmallVec;

use crate::defs::{Defs, Handler, Part, Str, Value};
use crate::diag::{FileId, Problem, Sources, Span};
use crate::flow::{Flow, Program, Res, Scripts, with_stack};
pub(crate) use api::{Binding, Style, bindings};
use compile::Functions;

/// The scripts of a game or of one pack.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptUnit {
    /// Every file of the unit, and whether it is a script.
    pub files: Vec<(FileId, bool)>,
    /// The functions, skills and card rules of earlier units that it replaces.
    pub replace: Vec<(Str, Span)>,
}

/// What is inside a [`Handler`].
#[derive(Clone)]
struct Code {
    pointer: FnPtr,
    /// How many parameters it has, apart from what it has captured.
    arity: usize,
    /// The handler that it replaces.
    original: Option<Handler>,
}

impl Handler {
    fn code(&self) -> &Code {
        self.code.downcast_ref().expect("only this module makes handlers")
    }
}

/// What the bindings need to know of the scripts, which are compiled after them.
type Shared = Arc<OnceLock<Functions>>;

struct Interpreter {
    engine: Engine,
    library: Arc<Module>,
    functions: Shared,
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
        let mut values: SmallVec<[Dynamic; 6]> = code.pointer.iter_curry().cloned().collect();
        values.extend(
            (0..code.arity)
                .map(|index| args.get(index).map_or(Dynamic::UNIT, |arg| convert::to_dynamic(arg.clone()))),
        );
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut runtime = idle.unwrap_or_else(|| {
            let mut global = self.engine.new_global_runtime_state();
            global.lib.push(self.library.clone());
            Box::new(Runtime { global, caches: Caches::new(), scope: Scope::new() })
        });
        let outer = code.original.clone().map(|original| flow.step.original.replace(original));
        let result = with_stack(|| {
            loan::lend(flow, handler.span.file, || {
                let Runtime { global, caches, scope } = &mut *runtime;
                let mut context = EvalContext::new(&self.engine, global, caches, scope, None);
                context.call_fn_raw(
                    code.pointer.fn_name(),
                    false,
                    false,
                    &mut values.iter_mut().collect::<SmallVec<[_; 6]>>(),
                )
            })
        });
        if let Some(outer) = outer {
            flow.step.original = outer;
        }
        runtime.scope.clear();
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(runtime);
        let functions = self.functions.get_or_init(Functions::default);
        match (flow.step.stopping.take(), result) {
            (None, Ok(value)) => convert::to_value(&value, functions, handler.span.file)
                .map_err(|problem| problem.at(handler.span).into()),
            (stop, result) => Err(errors::explain(flow, functions, handler.span, stop, result.err())),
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
    let strings = check::check(&compiled, &bindings, &defs, sources, problems);
    let functions_now = functions.get_or_init(|| compiled.functions.clone());

    let loading = Program { defs: defs.clone(), sources: sources.clone(), ..Program::default() };
    let mut flow = Flow::new(Arc::new(loading), 0, 0);
    flow.step.pure = 1;
    let drafts = link::drafting(parts, || {
        for (file, ast) in &compiled.files {
            flow.step.fuel = crate::defs::limits::FUEL;
            let ast = AST::new(ast.statements().iter().cloned(), compiled.library.clone());
            if let Err(error) = with_stack(|| loan::lend(&mut flow, *file, || engine.run_ast(&ast))) {
                let (stop, start) = (flow.step.stopping.take(), Span::new(*file, 0..0));
                if let crate::flow::Stop::Fault(problem) =
                    errors::explain(&flow, functions_now, start, stop, Some(error))
                {
                    link::complain(*problem, true);
                }
            }
        }
    });
    let logic = link::link(drafts, &defs, &compiled, units, strings, sources, problems);
    let interpreter = Interpreter { engine, library: compiled.library, functions, idle: Mutex::default() };
    Program { defs, logic, scripts: Some(Box::new(interpreter)), sources: sources.clone() }
}
