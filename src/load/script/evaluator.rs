//! Calling into Rhai: for an operation that has no short cut, or a function that is not compiled.

use std::sync::{Arc, Mutex, PoisonError};

use rhai::{Caches, Dynamic, Engine, EvalAltResult, EvalContext, GlobalRuntimeState, Module, Scope};
use smallvec::SmallVec;

use super::code::Code;
use super::functions::Functions;
use super::{convert, dialect, errors, rhai_context};
use crate::engine::{Flow, Res, with_stack};
use crate::model::defs::Value;
use crate::model::diag::{FileId, Problem, Span};

/// Rhai, with the scripts' functions.
pub(super) struct Evaluator {
    engine: Engine,
    library: Arc<Module>,
    functions: Arc<Functions>,
    /// Kept from call to call, since a cold cache makes every native call several times dearer.
    #[expect(clippy::vec_box, reason = "one is moved out and back in at every call")]
    idle: Mutex<Vec<Box<Runtime>>>,
}

struct Runtime {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

impl Evaluator {
    pub fn new(engine: Engine, library: Arc<Module>, functions: Arc<Functions>) -> Self {
        Self { engine, library, functions, idle: Mutex::default() }
    }

    pub fn value_of(&self, value: &Dynamic, file: FileId) -> Result<Value, Problem> {
        convert::for_scripts(value, &self.functions, file)
    }

    /// Calls a function or an operator by name. It may change the `first` argument.
    pub fn call(
        &self,
        flow: &mut Flow,
        site: Span,
        name: &str,
        is_method: bool,
        first: Option<&mut Value>,
        rest: impl Iterator<Item = Dynamic>,
    ) -> Res<Value> {
        let mut args: Vec<Dynamic> =
            first.as_deref().cloned().map(convert::to_dynamic).into_iter().chain(rest).collect();
        let result =
            with_stack(|| self.run(flow, site, name, &mut args, is_method || first.is_some(), is_method))?;
        if let Some(first) = first {
            *first = self.value_of(&args[0], site.file)?;
        }
        Ok(self.value_of(&result, site.file).map_err(|problem| problem.at(site))?)
    }

    pub fn call_closure(
        &self,
        flow: &mut Flow,
        code: &Code,
        span: Span,
        this: Option<&mut Value>,
        args: Vec<Value>,
    ) -> Res<Value> {
        let captured = code.pointer.iter_curry().cloned().chain(code.more_captured());
        let args = captured.chain(args.into_iter().map(convert::to_dynamic));
        self.call(flow, span, code.pointer.fn_name(), this.is_some(), this, args)
    }

    fn run(
        &self,
        flow: &mut Flow,
        start: Span,
        name: &str,
        args: &mut [Dynamic],
        by_reference: bool,
        is_method: bool,
    ) -> Res<Dynamic> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut runtime = idle.unwrap_or_else(|| {
            let mut global = self.engine.new_global_runtime_state();
            global.lib.extend([dialect::SYNTAX.clone(), self.library.clone()]);
            Box::new(Runtime { global, caches: Caches::new(), scope: Scope::new() })
        });
        let result = rhai_context::lend(flow, start.file, || {
            let Runtime { global, caches, scope } = &mut *runtime;
            let mut context = EvalContext::new(&self.engine, global, caches, scope, None);
            let mut args: SmallVec<[_; 6]> = args.iter_mut().collect();
            rhai_context::without_panic(|| context.call_fn_raw(name, by_reference, is_method, &mut args))
        });
        runtime.scope.clear();
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(runtime);
        match (flow.calls.take_stop(), result) {
            (None, Ok(value)) => Ok(value),
            (stop, result) => Err(errors::explain(
                flow,
                &self.functions,
                start,
                stop,
                result.err().map(|error| as_written(*error)),
            )),
        }
    }
}

/// An error in one of [`dialect::SYNTAX`] belongs to the script that it stands in for.
fn as_written(error: EvalAltResult) -> Box<EvalAltResult> {
    match error {
        EvalAltResult::ErrorInFunctionCall(name, _, mut inner, _)
            if name.starts_with(dialect::SYNTAX_PREFIX) =>
        {
            inner.clear_position();
            inner
        }
        other => other.into(),
    }
}
