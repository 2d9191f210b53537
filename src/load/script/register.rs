//! Making the bindings into functions that Rhai can call.

use std::any::TypeId;
use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult, FuncRegistration, Module, NativeCallContext, Position, RhaiFunc};
use smallvec::SmallVec;

use super::api::{Binding, On, Style};
use super::functions::Functions;
use super::{convert, drafts, reads, rhai_context};
use crate::engine::{Flow, Stop};
use crate::model::defs::Value;
use crate::model::diag::{Problem, words};

type RhaiResult = Result<Dynamic, Box<EvalAltResult>>;

pub(super) fn registered_name(binding: &Binding) -> String {
    match binding.style {
        Style::Property => format!("get${}", binding.name),
        Style::Setter => format!("set${}", binding.name),
        Style::Call if binding.name == "[]" => "index$get$".to_owned(),
        Style::Call => binding.name.clone(),
    }
}

pub(super) fn register(module: &mut Module, binding: &Binding, functions: &Arc<Functions>) {
    let always_writes_back = !functions.have_first_meaning;
    let name = registered_name(binding);
    let (shared, functions) = (Arc::new(binding.clone()), functions.clone());
    let func = Arc::new(move |context: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
        let position = context.map_or(Position::NONE, |context| context.call_position());
        rhai_context::borrow(|flow| dispatch(flow, &shared, &functions, args, position))
            .unwrap_or_else(|| Err(super::errors::raise(words::no_game_running())))
    });
    // When a chain ends in a "method", Rhai writes back each property on the way.
    let func = if binding.style != Style::Call || always_writes_back {
        RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true }
    } else {
        RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: true }
    };
    for count in binding.required..=binding.params.len() {
        let types: Vec<TypeId> =
            convert::type_id(binding.on).into_iter().chain(vec![TypeId::of::<Dynamic>(); count]).collect();
        FuncRegistration::new(&name).set_into_module_raw(module, types, func.clone());
    }
}

fn dispatch(
    flow: &mut Flow,
    binding: &Binding,
    functions: &Functions,
    args: &[&mut Dynamic],
    position: Position,
) -> RhaiResult {
    let loading = flow.program.scripts.is_none();
    if loading || flow.observers.is_tracing() {
        flow.observers.set_site(functions.site(position, rhai_context::file(), &flow.program.sources));
    }
    let mut values: SmallVec<[Value; 4]> = SmallVec::new();
    let result = match flow.calls.take_stop() {
        Some(stop) => Err(stop),
        None if loading && binding.on == On::Table => {
            Err(Problem::new(words::no_table_yet()).help(words::help_table_in_function()).into())
        }
        None => args
            .iter()
            .try_for_each(|arg| {
                let value = convert::to_value(arg, functions, rhai_context::file())?;
                convert::for_the_game(value).map(|value| values.push(value))
            })
            .map_err(Stop::from)
            .and_then(|()| match &values[..] {
                [_, value]
                    if binding.style == Style::Setter && reads::is_unchanged(args[1], value, position) =>
                {
                    Ok(Value::None)
                }
                _ => {
                    let values: SmallVec<[&Value; 4]> = values.iter().collect();
                    binding.call(flow, &values, &[])
                }
            }),
    };

    flow.fuel.burn(values.iter().chain(&result).map(super::api::fuel_cost).sum());
    match result {
        Ok(value) if binding.style == Style::Property && !functions.have_first_meaning => {
            Ok(reads::noted(value, position))
        }
        Ok(value) => Ok(convert::to_dynamic(value)),
        // A mistake in one skill's declaration need not hide those in the next.
        Err(Stop::Fault(problem)) if loading && matches!(binding.on, On::Skill | On::CardRules) => {
            drafts::spoil(values.first());
            drafts::complain(
                super::errors::sharpen(
                    problem.at(flow.observers.site().unwrap_or_default()),
                    &flow.program.sources,
                ),
                false,
            );
            Ok(args[0].clone())
        }
        Err(stop) => {
            let error = match stop {
                Stop::Fault(_) => EvalAltResult::ErrorRuntime(Dynamic::UNIT, Position::NONE),
                _ => EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE),
            };
            flow.calls.start_stopping(stop);
            Err(error.into())
        }
    }
}
