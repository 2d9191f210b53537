//! A script means what it means in Rhai, however it is run.

mod generated;
mod programs;

use super::{all_rules, rules_from};
use crate::load::script::RHAI_ONLY;
use crate::{Bot, Game, Setup};

fn both_ways<T>(run: impl Fn() -> T) -> [T; 2] {
    [false, true].map(|rhai| {
        RHAI_ONLY.set(rhai);
        run()
    })
}

#[test]
fn every_built_in_game_goes_the_same_way() {
    for rules in all_rules() {
        for (seed, bot) in [(1, Bot::Random), (2, Bot::Random), (3, Bot::Rule)] {
            let [direct, rhai] = both_ways(|| {
                let mut game = Game::new(&rules, &Setup::new(seed)).unwrap();
                game.set_bots(|_| Some(bot));
                assert!(game.winners().is_some(), "{rules:?} {:?}", game.halted());
                (game.record_from(1).0, game.log_from(None, 0))
            });
            assert!(direct == rhai, "{rules:?} with seed {seed}");
        }
    }
}

#[test]
fn nothing_built_in_is_left_to_rhai() {
    for rules in all_rules() {
        assert_eq!(left_to_rhai(&rules), 0, "{rules:?}");
    }
}

fn left_to_rhai(rules: &crate::Rules) -> usize {
    let game = Game::new(rules, &Setup::new(1)).unwrap();
    game.flow().program.scripts.as_ref().unwrap().left_to_rhai()
}

#[test]
fn a_function_that_is_left_to_rhai_takes_no_other_with_it() {
    let count = |body: &str| {
        let script = format!(
            "fn inner(n) {{ {body} }} fn outer(n) {{ inner(n) }} fn begin() {{ outer(1); }} fn idle() {{}}"
        );
        left_to_rhai(&rules_from(TOY, &script))
    };
    for body in ["print(n);", "debug([n]);", "n * 1.5", "'x' + n", "let r = 0..n; r", "let a = [n]; pop(a)"] {
        assert_eq!(count(body), 0, "{body}");
    }
    assert_eq!(count("idle!()"), 1);
}

const TOY: &str = r#"
api = 1
players = 2
deck = { standard = 1 }
var.count = 0
var.list = { type = "any", of = "table" }
stage.only = { run = "begin" }
"#;

const HELPERS: &str = "
fn twice() { this *= 2; }
fn add_one() { this.push(1); this.len() }
fn pay(n) { this.count += n; }
fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }
fn half(n) { n / 2.0 }
fn is_small(n) { n < 3 }
fn begin() { say(\"{0}\", `${subject()}`); }
";

/// What a piece of script gives, or the message and line of its error.
fn outcomes(code: &str) -> [String; 2] {
    let rules = rules_from(TOY, &format!("{HELPERS}fn subject() {{ let me = table.seats[0];\n{code} }}"));
    both_ways(|| {
        let game = Game::new(&rules, &Setup::new(1)).unwrap();
        match game.halted().map(|error| &error.diagnostics()[0]) {
            Some(error) => format!("{:?} {}", error.location().map(|place| place.1), error.message()),
            None => game.log(None).pop().unwrap().text,
        }
    })
}

#[test]
fn each_part_of_the_language_means_the_same() {
    let cases = [
        ("let x = 3; x.twice(); x", "6"),
        ("let a = [[5]]; let b = a; a[0].add_one(); [a, b]", "[[[5, 1]], [[5]]]"),
        (
            "table.list = [2]; table.list.add_one(); table.list.push(1); table.list[0] += 5; table.list",
            "[7, 1]",
        ),
        ("me.pay(2); me.next.pay(3); me.count * 10 + me.next.count", "23"),
        ("let m = #{ a: #{ b: 1 } }; m.a.b += 1; m[\"c\"] = m.a.b; m[\"c\"] + (m[\"d\"] ?? 10)", "12"),
        ("let m = (); m?.count ?? 4", "4"),
        ("fib(me.number + 9)", "55"),
        ("(half(me.number) * 4.0).to_int()", "2"),
        ("let n = me.number; [1, 2, 3].map(|x| x + n).filter(is_small)", "[2]"),
        ("let n = me.number; [4, 5].map(|x, i| x * i + n)", "[1, 6]"),
        ("let a = [me.number, 3, 2]; a.sort(|x, y| y - x); a", "[3, 2, 1]"),
        ("let t = \"a\"; t.pad(me.number + 2, \"\"); t.pad(4, \"xy\"); t", "axyx"),
        ("let n = me.number; let f = |x| x + n; n = 9; f.call(1)", "2"),
        (
            "let s = 0; for (x, i) in [5, 6, 7, 8] { if i == 1 { continue; } if x > 7 { break; } s += x; } s",
            "12",
        ),
        ("let s = 0; for i in me.number..=3 { for j in 0..i { s += 1; } } s", "6"),
        ("let i = 0; loop { i += 1; if i == 4 { break i * 2; } }", "8"),
        ("let x = 1; { let x = 2; } let y = { let x = 5; x }; let x = x + y; x", "6"),
        (
            "[0, 1, 5, 9].map(|x| switch x { 1 if x > 1 => 7, 0 | 1 => 0, 2..=5 => 1, _ => 2 })",
            "[0, 0, 1, 2]",
        ),
        (
            "[me.number in 1..2, 2 in [me.number], \"a\" in \"cat\", me !in me.others]",
            "[true, false, true, true]",
        ),
        ("let t = \"n\"; t += me.number; t + `${me}${[me.number]}` + t[0]", "n1a[1]n"),
        ("let a = [1]; a += me.number; a += [2]; a[-1] + a.len", "5"),
        (
            "[me.number == \"1\", () == me, nobody == (), [me.number] == [1], [me] != ()]",
            "[false, false, true, true, true]",
        ),
        ("deal(2); me.hand.top(me.draw(1).len() + 9).len()", "3"),
        ("-me.number / 2 + 7 % -4 + (me.number << 3) + 2 ** me.number", "13"),
        ("me.number / 0", "Some(10) Division by zero: 1 / 0"),
        ("if me.number { 1 }", "Some(10) a condition must be true or false, not a number"),
        ("me + 1", "Some(10) `+` does not work on a seat and a number"),
        ("me.hand.count", "Some(10) a set of cards has no property `count`"),
        ("throw `no ${me.number}`", "Some(10) no 1"),
    ];
    let wrong: Vec<_> = cases
        .iter()
        .map(|case| (case, outcomes(case.0)))
        .filter(|(case, both)| *both != [case.1; 2])
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn sharing_does_not_hide_the_size_of_a_value() {
    for outcome in outcomes("let a = [me]; loop { a = [a, a]; }") {
        assert!(outcome.contains("more than 10000 items"), "{outcome}");
    }
}
