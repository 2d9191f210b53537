//! What is inside a handler.

use std::sync::Arc;

use rhai::FnPtr;
use smallvec::SmallVec;

use crate::model::defs::{Handler, Value};
use crate::model::diag::{Problem, Span, words};

/// What is inside a [`Handler`].
#[derive(Clone)]
pub(super) struct Code {
    pub pointer: Arc<FnPtr>,
    /// Its [`super::functions::Function::index`].
    pub function: usize,
    /// What it has captured. `pointer` may hold the first of these, or some that only Rhai has.
    pub captured: SmallVec<[Value; 2]>,
    /// How many parameters it has, apart from what it has captured.
    pub arity: usize,
    /// The handler that it replaces.
    pub original: Option<Handler>,
}

impl Code {
    pub fn into_handler(self, span: Span) -> Handler {
        Handler { arity: self.arity.min(u8::MAX.into()) as u8, code: Arc::new(self), span }
    }

    /// Whether `captured` has all that the closure has.
    #[inline]
    pub fn is_whole(&self) -> bool {
        self.captured.len() >= self.pointer.curry().len()
    }
}

impl Handler {
    #[inline]
    pub(super) fn code(&self) -> &Code {
        self.code.downcast_ref().expect("only this module makes handlers")
    }
}

/// The mistake in a handler that has more parameters than it will be given.
pub(super) fn too_many(handler: &Handler, params: &[&str], what: &str) -> Option<Problem> {
    let arity = handler.code().arity;
    if arity <= params.len() {
        return None;
    }
    let problem = Problem::new(words::too_many_parameters(what, arity, params.len())).at(handler.span);
    let named = !params.is_empty() && !params.contains(&"…");
    Some(if named { problem.help(words::help_fewer_parameters(params.join(", "))) } else { problem })
}
