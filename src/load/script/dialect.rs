//! Rhai as it is here: the words that are left out, its library, its limits and its global names.

use crate::model::defs::{Handle, Seat, Value, limits};
use crate::model::diag::{Sentence, words};
use rhai::packages::{self, Package};
use rhai::{Engine, Module};
use rustc_hash::FxHashMap;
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
pub(super) const GLOBALS: [&str; 3] = ["table", "options", "nobody"];

pub(super) fn global(name: &str) -> Option<Value> {
    Some(match GLOBALS.iter().position(|global| *global == name)? {
        0 => Handle::Table.into(),
        1 => Handle::Options.into(),
        _ => Seat::NOBODY.into(),
    })
}
