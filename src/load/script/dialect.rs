//! Rhai as it is here: the words that are left out, its library, its limits and its global names.

use crate::model::defs::{Handle, Seat, Value, limits};
use crate::model::diag::{Sentence, words};
use rhai::packages::{self, Package};
use rhai::{Dynamic, Engine, EvalAltResult, Module};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::TypeId;
use std::sync::{Arc, LazyLock};

type Reason = fn() -> Sentence;

/// Words of Rhai that scripts here may not use, and why.
pub(super) const FORBIDDEN: [(&str, Reason); 7] = [
    ("import", words::why_no_import),
    ("export", words::why_no_export),
    ("eval", words::why_no_eval),
    ("try", words::why_no_try),
    ("curry", words::why_closure),
    ("Fn", words::why_closure),
    ("global", words::why_no_global),
];

/// The parts of Rhai's library that are pure. The core package, with `sleep`, is left out.
pub(super) static STANDARD: LazyLock<Arc<Module>> = LazyLock::new(|| {
    let mut module = Module::new();
    packages::ArithmeticPackage::init(&mut module);
    packages::LogicPackage::init(&mut module);
    packages::BasicMathPackage::init(&mut module);
    packages::BasicStringPackage::init(&mut module);
    packages::MoreStringPackage::init(&mut module);
    packages::BasicIteratorPackage::init(&mut module);
    packages::BasicArrayPackage::init(&mut module);
    packages::BasicMapPackage::init(&mut module);
    // Looked up lazily, every miss of a cache would hash the whole library.
    module.register_lazy_functions().build_index();
    Arc::new(module)
});

/// Rhai's own functions, with their numbers of parameters.
pub(super) static STANDARD_NAMES: LazyLock<FxHashMap<String, Vec<usize>>> = LazyLock::new(|| {
    let mut engine = bare_engine();
    engine.register_global_module(STANDARD.clone());
    let listed = engine.collect_fn_metadata(
        None,
        |info| Some((info.metadata.name.to_string(), info.metadata.num_params)),
        true,
    );
    let keywords = [("type_of", 1..=1), ("call", 1..=8), ("curry", 1..=64)];
    let keywords =
        keywords.into_iter().flat_map(|(name, counts)| counts.map(move |count| (name.to_owned(), count)));
    let mut functions: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    listed
        .into_iter()
        .chain(keywords)
        .for_each(|(name, count)| functions.entry(name).or_default().push(count));
    functions
});

/// Whether one of Rhai's own functions may take a value of this type first.
pub(super) fn works_on(name: &str, receiver: TypeId) -> bool {
    static RECEIVERS: LazyLock<FxHashSet<(String, TypeId)>> = LazyLock::new(|| {
        let mut engine = bare_engine();
        engine.register_global_module(STANDARD.clone());
        let first = |info: rhai::FuncInfo| {
            Some((info.metadata.name.to_string(), *info.metadata.param_types.first()?))
        };
        engine.collect_fn_metadata(None, first, true).into_iter().collect()
    });
    // These are part of the language itself.
    ["type_of", "call", "curry"].contains(&name)
        || name == "contains" && receiver == TypeId::of::<rhai::ImmutableString>()
        || [receiver, TypeId::of::<Dynamic>()]
            .into_iter()
            .any(|ty| RECEIVERS.contains(&(name.to_owned(), ty)))
}

/// Whether it is one of Rhai's functions that change their first argument.
pub(super) fn is_mutator(name: &str) -> bool {
    const NAMES: [&str; 30] = [
        "append",
        "chop",
        "clear",
        "crop",
        "dedup",
        "drain",
        "fill_with",
        "for_each",
        "insert",
        "make_lower",
        "make_upper",
        "mixin",
        "pad",
        "pop",
        "push",
        "remove",
        "replace",
        "retain",
        "reverse",
        "set",
        "set_bit",
        "set_bits",
        "shift",
        "sort",
        "sort_by",
        "sort_desc",
        "splice",
        "split",
        "trim",
        "truncate",
    ];
    NAMES.contains(&name)
}

/// Names that begin like this are those of [`SYNTAX`].
pub(super) const SYNTAX_PREFIX: &str = "syntax__";
pub(super) const GET_ITEM: &str = "syntax__get_item";
pub(super) const SET_ITEM: &str = "syntax__set_item";

const OPERATORS: [&str; 11] = ["+", "-", "*", "/", "%", "**", "<<", ">>", "&", "|", "^"];

/// The name of the method in [`SYNTAX`] that does `+=`, given `+`.
pub(super) fn updater(operator: &str) -> String {
    format!("{SYNTAX_PREFIX}{}", OPERATORS.iter().position(|&other| other == operator).unwrap_or(0))
}

/// What Rhai has only as syntax, as methods that can be called.
pub(super) static SYNTAX: LazyLock<Arc<Module>> = LazyLock::new(|| {
    let mut script =
        format!("fn {GET_ITEM}(at) {{ this[at] }} fn {SET_ITEM}(at, item) {{ this[at] = item; }}");
    for operator in OPERATORS {
        script += &format!("fn {}(value) {{ this {operator}= value; }}", updater(operator));
    }
    bare_engine().compile(script).expect("it is valid Rhai").shared_lib().clone()
});

pub(super) type Items = Box<dyn Iterator<Item = Result<Dynamic, Box<EvalAltResult>>>>;

/// What `for` goes through, for one of Rhai's own values.
pub(super) fn items_of(value: Dynamic) -> Option<Items> {
    static IMPORTS: LazyLock<rhai::GlobalRuntimeState> = LazyLock::new(|| {
        let mut global = Engine::new_raw().new_global_runtime_state();
        global.push_import("standard", STANDARD.clone());
        global
    });
    Some(IMPORTS.get_iter(value.type_id())?(value))
}

/// A stable sort that stops at the first error of its comparer, which Rhai's own would drop.
pub(super) fn sorted<T: Clone, E>(
    items: &[T],
    mut goes_before: impl FnMut(&T, &T) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    let mut sorted: Vec<&T> = Vec::new();
    for item in items {
        let (mut low, mut high) = (0, sorted.len());
        while low < high {
            let middle = (low + high) / 2;
            (low, high) = if goes_before(item, sorted[middle])? { (low, middle) } else { (middle + 1, high) };
        }
        sorted.insert(low, item);
    }
    Ok(sorted.into_iter().cloned().collect())
}

/// An engine with every limit set, since Rhai's own differ between debug and release builds.
pub(super) fn bare_engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .set_max_expr_depths(limits::NESTING * 2, limits::NESTING * 2)
        .set_max_call_levels(limits::CALL_DEPTH)
        .set_max_array_size(limits::LIST_ITEMS)
        .set_max_map_size(limits::LIST_ITEMS)
        .set_max_string_size(limits::TEXT_BYTES)
        .set_max_variables(limits::NAMES)
        .set_max_functions(limits::NAMES)
        .set_max_modules(0)
        .set_fail_on_invalid_map_property(false);
    for (word, _) in FORBIDDEN {
        engine.disable_symbol(word);
    }
    engine
}

/// The names that every script can use.
pub(super) const GLOBALS: [&str; 4] = ["table", "options", "nobody", "any_number"];

/// More cards, uses or distance than a game ever comes to.
const ANY_NUMBER: i64 = 1000;

pub(super) fn global(name: &str) -> Option<Value> {
    Some(match GLOBALS.iter().position(|global| *global == name)? {
        0 => Handle::Table.into(),
        1 => Handle::Options.into(),
        2 => Seat::NOBODY.into(),
        _ => ANY_NUMBER.into(),
    })
}
