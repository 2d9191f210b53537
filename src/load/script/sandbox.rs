//! The engine that scripts run in: no files, clock or network, and bounded time and memory.

use std::any::TypeId;
use std::sync::Arc;

use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, Map, Module, NativeCallContext, Position,
};

use super::api::Binding;
use super::dialect::{STANDARD, bare_engine, global};
use super::functions::Functions;
use super::register::register;
use super::{convert, rhai_context};
use crate::model::defs::{Cards, Seats, limits};
use crate::model::diag::words;

pub(super) fn engine(bindings: &[Binding], functions: &Arc<Functions>) -> Engine {
    let mut module = Module::new();
    bindings.iter().for_each(|binding| register(&mut module, binding, functions));
    module.set_iter(TypeId::of::<Seats>(), |seats| {
        Box::new(seats.try_cast::<Seats>().into_iter().flatten().map(Dynamic::from))
    });
    module.set_iter(TypeId::of::<Cards>(), |cards| {
        let ids = cards.try_cast::<Cards>().unwrap_or_default().ids;
        let cards = rhai_context::borrow(|flow| {
            ids.iter().map(|&id| Dynamic::from(Some(super::api::card_of(flow, id)))).collect::<Vec<_>>()
        });
        Box::new(cards.into_iter().flatten())
    });
    let mut engine = bare_engine();
    engine.register_global_module(STANDARD.clone()).register_global_module(Arc::new(module));
    convert::name_types(&mut engine);
    replace_comparers(&mut engine, functions.have_first_meaning);
    engine.register_fn("pad", pad);
    // Rhai's own count of operations misses the work done in callbacks.
    engine.on_progress(|_| (rhai_context::burn(1) == 0).then_some(Dynamic::UNIT));
    engine.on_print(trace).on_debug(|text, _, _| trace(text));
    #[expect(deprecated, reason = "Rhai marks this hook as volatile by deprecating it")]
    engine.on_var(|name, index, mut context| {
        let found = if index > 0 {
            context.scope().iter_raw().nth(index - 1).map(|entry| entry.2)
        } else {
            context.scope().get(name)
        };
        let Some(value) = found else { return Ok(global(name).map(convert::to_dynamic)) };
        let (shared, fuel) = (value.is_shared(), rhai_context::burn(weigh(value)?));
        if fuel < LAST_DROPS {
            // Only an error raised here keeps its line, so this strikes just before `on_progress`.
            rhai_context::burn(fuel);
            return Err(EvalAltResult::ErrorRuntime(Dynamic::UNIT, Position::NONE).into());
        }
        // A closure shares a variable and then at once reads it. Undoing the sharing at that read
        // makes it capture a copy: no state survives between calls, and nothing can be locked twice.
        if shared {
            match context.scope_mut().get_mut(name) {
                Some(value) => *value = value.flatten_clone(),
                None => return Ok(context.scope().get(name).map(Dynamic::flatten_clone)),
            }
        }
        Ok(None)
    });
    engine
}

const LAST_DROPS: usize = 100;

fn trace(text: &str) {
    rhai_context::borrow(|flow| flow.trace(None, |_| words::trace_print(text)));
}

/// The fuel that it costs to touch a value. Rhai's size limits miss maps that are grown by index
/// and whatever closures have captured, so those are bounded here.
fn weigh(value: &Dynamic) -> Result<usize, Box<EvalAltResult>> {
    fn add(value: &Dynamic, depth: usize, weight: &mut usize) -> bool {
        *weight += 1;
        let mut all = |mut items: &mut dyn Iterator<Item = &Dynamic>| {
            depth < limits::NESTING
                && (&mut items).all(|item| add(item, depth + 1, weight) && *weight <= 2 * limits::LIST_ITEMS)
        };
        if let Some(items) = value.read_lock::<Array>() {
            all(&mut items.iter())
        } else if let Some(items) = value.read_lock::<Map>() {
            all(&mut items.values())
        } else if let Some(pointer) = value.read_lock::<FnPtr>() {
            all(&mut pointer.iter_curry())
        } else {
            *weight += value.as_immutable_string_ref().map_or(0, |text| text.len() / 16);
            true
        }
    }
    if value.is_variant() || value.is_int() || value.is_bool() {
        return Ok(0);
    }
    let mut weight = 0;
    match add(value, 0, &mut weight) {
        true => Ok(weight / 2),
        false => Err(super::errors::raise(super::errors::too_large().message)),
    }
}

/// Rhai's own never ends if the padding is empty.
fn pad(text: &mut ImmutableString, length: i64, padding: &str) -> Result<(), Box<EvalAltResult>> {
    let length = usize::try_from(length).unwrap_or(0);
    if length > limits::TEXT_BYTES {
        return Err(super::errors::raise(super::errors::too_long().message));
    }
    let missing = length.saturating_sub(text.chars().count());
    *text += padding.chars().cycle().take(missing).collect::<String>();
    Ok(())
}

/// Rhai's `sort`, `order` and `dedup` drop any error from their comparers.
fn replace_comparers(engine: &mut Engine, is_first: bool) {
    let sorted = move |context: &NativeCallContext, items: &[Dynamic], comparer: &FnPtr| {
        let compare = |left: &Dynamic, right: &Dynamic, most: i64| {
            let order: Dynamic = comparer.call_within_context(context, (left.clone(), right.clone()))?;
            let holds = order.as_int().map(|order| order <= most).or(order.as_bool());
            holds.map_err(|_| super::errors::raise(words::comparer_not_number()))
        };
        // The first release asked the other way round, and so reversed the ties of `|x, y| x < y`.
        super::dialect::sorted(items, |item, other| {
            if is_first { compare(other, item, 0).map(|stays| !stays) } else { compare(item, other, -1) }
        })
    };
    for name in ["sort", "sort_by"] {
        engine.register_fn(name, move |context: NativeCallContext, items: &mut Array, comparer: FnPtr| {
            sorted(&context, items, &comparer).map(|sorted| *items = sorted)
        });
    }
    for name in ["order", "order_by"] {
        engine.register_fn(name, move |context: NativeCallContext, items: &mut Array, comparer: FnPtr| {
            sorted(&context, items, &comparer)
        });
    }
    engine.register_fn("dedup", |context: NativeCallContext, items: &mut Array, same: FnPtr| {
        let mut kept = Array::new();
        for item in items.iter() {
            if !kept
                .last()
                .map_or(Ok(false), |last| same.call_within_context(&context, (last.clone(), item.clone())))?
            {
                kept.push(item.clone());
            }
        }
        *items = kept;
        Ok::<_, Box<EvalAltResult>>(())
    });
}
