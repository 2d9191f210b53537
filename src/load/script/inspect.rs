//! What the checker knows of some scripts, for an editor.

use super::api::{On, bindings};
use super::changes::Changes;
use super::functions::plain_name;
use super::literals::Literals;
use super::{ScriptUnit, compile, types};
use crate::engine::{Program, with_stack};
use crate::model::defs::EventId;
use crate::model::diag::Span;

pub(crate) struct ScriptFunction {
    pub name: String,
    pub params: Vec<String>,
    pub span: Span,
    pub is_method: bool,
}

/// What has the member [`types::CURSOR`]. If it is an event, it is one of these, or with none, any.
pub(crate) type Receiver = (On, Vec<EventId>);

pub(crate) struct Inspection {
    /// Those of the game and of the last pack, which can call both.
    pub functions: Vec<ScriptFunction>,
    pub receiver: Option<Receiver>,
}

pub(crate) fn inspect(program: &Program, units: &[ScriptUnit]) -> Inspection {
    let (defs, sources) = (&*program.defs, &*program.sources);
    let compiled = with_stack(|| compile::compile(sources, units, defs.semantics, &mut Vec::new()));
    let bindings = bindings(defs);
    let (changes, literals) = (Changes::new(&compiled, &bindings), Literals::new(&compiled));
    let input = types::Input {
        compiled: &compiled,
        changes: &changes,
        literals: &literals,
        bindings: &bindings,
        defs,
        sources,
    };
    let reachable: Vec<_> =
        units.first().into_iter().chain(units.last()).flat_map(ScriptUnit::scripts).collect();
    let named = compiled
        .functions
        .named
        .iter()
        .flat_map(|(name, all)| all.iter().map(move |function| (name, function)));
    let is_open = |index: usize| units.len() == 1 || !compiled.definitions[index].def.access.is_private();
    let functions = named
        .filter(|(name, function)| !name.contains('$') && reachable.contains(&function.span.file))
        .filter(|(_, function)| is_open(function.index))
        .map(|(name, function)| ScriptFunction {
            name: plain_name(name).to_owned(),
            params: function.params.clone(),
            span: function.span,
            is_method: compiled.definitions[function.index].uses_this,
        });
    Inspection { functions: functions.collect(), receiver: with_stack(|| types::receiver_at_cursor(&input)) }
}
