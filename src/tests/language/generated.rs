//! Random programs give one result compiled, on our Rhai engine and on a stock one.
//!
//! For a long run: `PAIJU_PROGRAMS=200000 cargo test --lib language::generated`.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, Map, Scope};

use super::both_ways;
use super::programs::{Program, program};
use crate::{Game, Loader, Setup};

const GAME: &str = r#"
api = 2
players = 2
deck = { standard = 1 }
var.count = 0
var.list = { type = "any", of = "table" }
var.leader = { type = "seat", of = "table" }
stage.only = { run = "begin" }
"#;

const BEGIN: &str = "fn begin() { table.list = [1, 2]; table.leader = table.seats[0]; let result = subject(table.leader.number);
say(\"{0}\", `${result}`); say(\"{0}\", `${table.list} ${table.leader} ${table.seats.map(|seat| [seat.count, seat.hand.len()])}`); }";

#[derive(Debug, PartialEq)]
enum Outcome {
    Gives(String),
    Fails,
    /// Each way of running counts sizes and work in its own way, and stock Rhai has troubles of its own with shared values.
    Unknown,
}

fn in_stock_rhai(engine: &Engine, script: &str) -> Outcome {
    if script.contains("pad(v") && script.contains("v2 = as_given(\"\")") {
        // It would never end.
        return Outcome::Unknown;
    }
    let run = || {
        let ast = engine.compile(script)?;
        engine.call_fn::<String>(&mut Scope::new(), &ast, "subject", (1_i64,))
    };
    match catch_unwind(AssertUnwindSafe(run)) {
        Ok(Ok(text)) => Outcome::Gives(text),
        Ok(Err(error)) => match error.unwrap_inner() {
            EvalAltResult::ErrorDataTooLarge(..)
            | EvalAltResult::ErrorDataRace(..)
            | EvalAltResult::ErrorTooManyOperations(_) => Outcome::Unknown,
            _ => Outcome::Fails,
        },
        Err(_) => Outcome::Unknown,
    }
}

/// Says whether the program ran to its end, or how the ways of running it differ.
fn compare(stock: &Engine, program: &Program) -> Result<bool, String> {
    let script = program.script();
    let expected = (!program.uses_game).then(|| in_stock_rhai(stock, &script));

    // With `api = 1`, what the checker finds is a warning, and the slip is met in play.
    let game = if program.has_slip { GAME.replace("api = 2", "api = 1") } else { GAME.to_owned() };
    let rules = match Loader::new("toy.toml").file("toy.toml", game).file("toy.rhai", script + BEGIN).load() {
        Ok(rules) if rules.warnings.0.is_empty() || program.has_slip => rules,
        Ok(rules) => return Err(format!("false alarm: {}", rules.warnings)),
        Err(_) if program.has_slip || matches!(expected, Some(Outcome::Fails | Outcome::Unknown)) => {
            return Ok(false);
        }
        Err(error) if error.diagnostics()[0].code() == "method_changes_copy" => return Ok(false),
        Err(error) => return Err(format!("refused: {error}")),
    };
    let [compiled, ours] = both_ways(|| {
        let game = Game::new(&rules, &Setup::new(1)).unwrap();
        let mut lines = game.log(None).into_iter().rev().map(|line| line.text);
        match game.halted().map(|error| error.diagnostics()[0].message()) {
            Some(message) if ["more than", "longer than"].iter().any(|words| message.contains(words)) => {
                (Outcome::Unknown, message.to_owned())
            }
            Some(message) => (Outcome::Fails, message.to_owned()),
            None => {
                let state = lines.next().unwrap();
                (Outcome::Gives(lines.next().unwrap()), state)
            }
        }
    });
    if [&compiled.0, &ours.0].into_iter().chain(&expected).any(|outcome| *outcome == Outcome::Unknown) {
        return Ok(false);
    }
    let has_run = compiled.0 != Outcome::Fails;
    if compiled.0 != ours.0
        || has_run && compiled.1 != ours.1
        || expected.as_ref().is_some_and(|expected| *expected != compiled.0)
    {
        return Err(format!("compiled {compiled:?}\nour Rhai {ours:?}\nstock    {expected:?}"));
    }
    let inner = ["$", "i64", "f64", "syntax__"];
    match [&compiled.1, &ours.1]
        .into_iter()
        .find(|message| !has_run && inner.iter().any(|name| message.contains(name)))
    {
        Some(message) => Err(format!("an inner name shows: {message}")),
        None => Ok(has_run),
    }
}

#[test]
fn random_programs_mean_the_same_in_all_three() {
    let count = std::env::var("PAIJU_PROGRAMS").map_or(3000, |count| count.parse().unwrap());
    compare_all((0..count).map(program));
}

/// The calls of a function with some of the values, odd ones among them, that each parameter can take.
fn calls(name: &str, params: &[TypeId]) -> Option<Vec<String>> {
    // Stock Rhai drops the errors of a comparer, and we do not.
    let closures = match ["sort", "order", "dedup"].iter().any(|start| name.starts_with(start)) {
        true => "|x, y| `${x}`.len % 2 < `${y}`.len % 2 ¦ |x, y| (x == 1) & (y != 1)",
        false => "|x| x == 1 ¦ |x, y| x == y ¦ || this == 1",
    };
    let pools = [
        (TypeId::of::<i64>(), "1 ¦ 0 ¦ -1 ¦ 3 ¦ 64 ¦ 9223372036854775807 ¦ -9223372036854775807 - 1"),
        (TypeId::of::<f64>(), "1.5 ¦ 0.0 ¦ -2.5 ¦ 1e300 ¦ 0.0 / 0.0"),
        (TypeId::of::<bool>(), "true ¦ false"),
        (TypeId::of::<char>(), "'a' ¦ '杀'"),
        (TypeId::of::<ImmutableString>(), r#"" a杀 Ba" ¦ "" ¦ "a" ¦ "12""#),
        (TypeId::of::<Array>(), r#"[3, 1, 1, 2] ¦ [] ¦ [1, "a", [2]]"#),
        (TypeId::of::<Map>(), "#{ a: 1, b: [2] } ¦ #{} ¦ #{ c: 3 }"),
        (TypeId::of::<Range<i64>>(), "1..3 ¦ 3..1 ¦ -2..9223372036854775807"),
        (TypeId::of::<RangeInclusive<i64>>(), "1..=2 ¦ 3..=1 ¦ 0..=9223372036854775807"),
        (TypeId::of::<FnPtr>(), closures),
        (TypeId::of::<Dynamic>(), r#"1 ¦ "a" ¦ () ¦ [1] ¦ 2.5 ¦ 'a'"#),
    ];
    let pool = |ty: &TypeId| Some(pools.iter().find(|pool| pool.0 == *ty)?.1.split(" ¦ ").collect());
    let pools: Vec<Vec<&str>> = params.iter().map(pool).collect::<Option<_>>()?;
    let all: usize = pools.iter().map(Vec::len).product();
    let most = if std::env::var("PAIJU_PROGRAMS").is_ok() { all } else { all.min(6) };
    let call = |nth: usize| {
        // A stride that shares no factor with any pool's size reaches every choice.
        let mut rest = nth * 11 % all;
        let mut body = String::new();
        for (index, pool) in pools.iter().enumerate() {
            body += &format!("let v{index} = as_given({}); ", pool[rest % pool.len()]);
            rest /= pool.len();
        }
        let args: Vec<String> = (0..pools.len()).map(|index| format!("v{index}")).collect();
        let call = match name.strip_prefix("get$") {
            Some(property) => format!("v0.{property}"),
            None if !rhai::is_valid_identifier(name) && args.len() == 2 => format!("v0 {name} v1"),
            None if nth.is_multiple_of(2) => format!("v0.{name}({})", args[1..].join(", ")),
            None => format!("{name}({})", args.join(", ")),
        };
        format!("{body}let result = {{ {call} }}; return `${{[result, v0]}}`;")
    };
    (!pools.is_empty()).then(|| (0..most).map(call).collect())
}

#[test]
fn each_function_of_rhai_means_the_same_in_all_three() {
    let signature =
        |info: rhai::FuncInfo| Some((info.metadata.name.to_string(), info.metadata.param_types.to_vec()));
    let mut functions = Engine::new().collect_fn_metadata(None, signature, true);
    functions.retain(|(name, _)| !["sleep", "exit"].contains(&name.as_str()));
    let bodies = functions.iter().filter_map(|(name, params)| calls(name, params)).flatten();
    compare_all(bodies.map(|body| Program { body, uses_game: false, has_slip: true }));
}

fn compare_all(programs: impl Iterator<Item = Program>) {
    let mut stock = Engine::new();
    stock.set_max_expr_depths(0, 0).set_max_operations(200_000);
    stock.set_max_string_size(5000).set_max_array_size(2000);
    stock.on_print(|_| ()).on_debug(|_, _, _| ());
    let (mut count, mut finished, mut wrong) = (0, 0, Vec::new());
    for program in programs {
        match compare(&stock, &program) {
            Ok(has_run) => finished += u64::from(has_run),
            Err(difference) => wrong.push(format!("seed {count}\n{}\n{difference}", program.body.trim())),
        }
        count += 1;
    }
    wrong.sort_by_key(String::len);
    let shortest = wrong[..wrong.len().min(10)].join("\n\n");
    assert!(wrong.is_empty(), "{} of {count}, the shortest first:\n{shortest}", wrong.len());
    assert!(finished > count / 2, "only {finished} of {count} ran to the end");
    println!("{finished} of {count} ran to the end");
}
