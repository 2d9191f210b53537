//! The functions of the scripts, by name, and where each thing is written.

use super::code::Code;
use crate::model::defs::{Handler, NamedFunction, Value};
use crate::model::diag::{FileId, Sources, Span};
use rhai::{FnPtr, Position};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

const PRIVATE: &str = "__of_";

#[derive(Clone, Debug)]
pub(super) struct Function {
    /// Its place among [`super::compile::Compiled::definitions`].
    pub index: usize,
    pub params: Vec<String>,
    pub span: Span,
}

impl Function {
    pub fn handler(&self, pointer: FnPtr, captured: SmallVec<[Value; 2]>) -> Handler {
        let arity = self.params.len().saturating_sub(pointer.curry().len());
        let code = Code { pointer: Arc::new(pointer), function: self.index, captured, arity, original: None };
        code.into_handler(self.span)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Functions {
    /// Overloads share a name, and so do identical closures at the same place in different files.
    pub named: indexmap::IndexMap<String, Vec<Function>, rustc_hash::FxBuildHasher>,
    /// The files that have a call or a property at each position.
    pub sites: FxHashMap<Position, Vec<FileId>>,
    /// See [`crate::model::defs::Semantics::has_two_languages`].
    pub have_first_meaning: bool,
}

impl Functions {
    pub fn find(&self, name: &str, near: FileId) -> Option<&Function> {
        let all = self.named.get(name)?;
        all.iter().min_by_key(|function| (function.span.file != near, function.params.len()))
    }

    /// A pack's own function comes before the game's.
    pub fn named_by_toml(&self, named: &NamedFunction) -> Option<Handler> {
        let names = [private_name(&named.name, named.unit), named.name.to_string()];
        names
            .iter()
            .skip(usize::from(named.unit == 0))
            .find_map(|name| self.handler_for(name, named.arguments))
    }

    /// Of several with one name, the one that takes the most of these arguments.
    fn handler_for(&self, name: &str, arguments: usize) -> Option<Handler> {
        let all = self.named.get(name)?.iter();
        let function = all.min_by_key(|function| {
            (function.params.len() > arguments, function.params.len().abs_diff(arguments))
        })?;
        Some(function.handler(FnPtr::new(name).ok()?, SmallVec::new()))
    }

    /// Rhai gives a call's line and column but not its file.
    pub fn site(&self, position: Position, near: FileId, sources: &Sources) -> Option<Span> {
        let files = self.sites.get(&position).filter(|files| !files.contains(&near));
        span_at(sources, files.map_or(near, |files| files[0]), position)
    }
}

/// Whether Rhai has made this name up for a closure.
pub(super) fn is_closure(name: &str) -> bool {
    name.starts_with("anon$")
}

pub(super) fn private_name(name: &str, unit: usize) -> String {
    format!("{name}{PRIVATE}{unit}")
}

/// A function's name as its author wrote it.
pub(super) fn plain_name(name: &str) -> &str {
    name.rsplit_once(PRIVATE).map_or(name, |(plain, _)| plain)
}

pub(super) fn span_at(sources: &Sources, file: FileId, position: Position) -> Option<Span> {
    Some(sources.token_at(file, position.line()?, position.position().unwrap_or(1)))
}
