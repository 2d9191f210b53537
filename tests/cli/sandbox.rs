//! A script cannot leave its sandbox, outlast its fuel, or hide an error.

use super::{Desk, HERO, PACK, Run};

/// Uses a skill with this body, and expects its owner to end with one card.
/// A function that lends its scope with `!` is run by Rhai, which must come to the same.
fn using(body: &str) -> Run {
    let [direct, rhai] = ["", "idle!();"].map(|start| with_body(&format!("{start}{body}")));
    let error = |run: &Run| run.all.lines().find(|line| line.starts_with("error")).map(str::to_owned);
    assert_eq!((direct.status, error(&direct)), (rhai.status, error(&rhai)), "{body}");
    direct
}

fn with_body(body: &str) -> Run {
    let desk = Desk::new();
    desk.write("h.toml", HERO).write(
        "h.rhai",
        format!(
            "fn idle() {{}} fn down(n) {{ [1].map(|x| down(n + 1)) }}\nskill(\"knack\").action().run(|me| {{ {body} }});"
        ),
    );
    desk.write("h.test.toml", "[[case]]\nseats = [{ hero = \"mine\" }, {}]\nsteps = [\"a: knack\", \"a: knack\"]\nexpect.a.hand = 1");
    desk.run("test h.test.toml")
}

#[test]
fn a_question_inside_a_callback_still_pauses_the_game() {
    for call in ["filter(|x| ASK)", "map(|x| ASK)", "sort(|x, y| { ASK; 0 })", "dedup(|x, y| ASK)"] {
        let ask = "{ if !me.may(\"Draw?\").passed { me.draw(1); } true }";
        using(&format!("let list = [1, 2]; list.{};", call.replace("ASK", ask))).exits(0);
    }
}

#[test]
fn a_comparer_cannot_swallow_an_error() {
    for call in ["sort", "dedup", "order"] {
        using(&format!("let list = [1, 2]; list.{call}(|x, y| x / 0);")).exits(1).says("Division by zero");
    }
}

#[test]
fn fuel_runs_out_even_inside_callbacks() {
    for body in [
        "loop {}",
        "let long = \"red\"; for n in 0..2000 { long += \"|red\"; } loop { me.hand.any(long); }",
        "let n = 0; loop { n += 1; }",
        "let a = []; a.pad(5000, 0); a.map(|x| a.map(|y| a.len()).len());",
    ] {
        using(body).exits(1).says("operations in one step").says("h.rhai:2:");
    }
}

#[test]
fn depth_is_counted_through_native_functions() {
    using("down(0);").exits(1).says("deep").says("h.rhai:");
    using("let f = |g| me.others.filter(|s| g.call(g)); f.call(f);").exits(1).says("deep");
}

#[test]
fn nothing_grows_without_bound() {
    let bodies = [
        "let s = \"x\"; loop { s += s; }",
        "let a = [1]; loop { a += a; }",
        "let m = #{}; let a = []; a.pad(9000, 0); for i in 0..100000 { m[`${i}`] = a; }",
        "let f = || 1; loop { let g = f; f = || g.call(); }",
        "let f = || 1; loop { let g = f; let h = f; f = || g.call() + h.call(); }",
        "let s = me.others; loop { s += s; }",
        "loop { me.grant(\"knack\"); }",
        "loop { me.extra_turn(); }",
        "loop { say(\"A {0}\", table.deck); }",
        "let f = pick().cards(1); loop { f = f.only(\"red\"); }",
        "let t = text(\"A {0}\"); loop { t = text(\"A {0}\", t, t); }",
    ];
    for body in bodies {
        let run = using(body);
        assert!(
            ["more than", "longer than"].iter().any(|words| run.exits(1).all.contains(words)),
            "{body}: {}",
            run.all
        );
    }
}

#[test]
fn files_clocks_and_made_up_code_are_refused_at_load() {
    for body in [
        "import \"x\" as x;",
        "eval(\"1\");",
        "sleep(1);",
        "timestamp();",
        "let f = |x| x; f.curry(1);",
        "try { 1 } catch { 2 }",
        "Fn(\"down\");",
    ] {
        using(body).exits(1).says("h.rhai:2:").never_says("uses knack");
    }
}

#[test]
fn print_goes_only_to_the_trace() {
    using("print(\"SECRET\"); debug(\"SECRET\");").exits(1).never_says("print: SECRET");
}

#[test]
fn a_closure_may_use_and_change_the_seat_that_it_captured() {
    using("if me.others.filter(|s| s.hp <= me.hp).len() == 1 && me.hand.is_empty() { [1].map(|x| me.hp -= x); me.draw(4 - me.hp); }").exits(0);
}

#[test]
fn a_condition_cannot_change_the_table() {
    using("me.others.filter(|s| s.draw(1).is_empty());").exits(1).says("may only look");
}

#[test]
fn an_endless_exchange_names_its_skills() {
    let desk = Desk::new();
    let skills = "[skill.ping]\ntags = [\"locked\"]\non = \"lost_hp\"\neffects = [{ type = \"gain_hp\" }]\n[skill.pong]\ntags = [\"locked\"]\non = \"healed\"\neffects = [{ type = \"lose_hp\" }]\n";
    desk.write("p.toml", format!("{PACK}{skills}"));
    desk.write("p.test.toml", "[[case]]\nseats = [{ hp = 3, hand = [\"peach\"], skills = [\"ping\", \"pong\"] }, {}]\nsteps = [\"a: use peach\"]\nexpect.a.hp = 4");
    desk.run("test p.test.toml").exits(1).says("`ping` and `pong` kept running");
}

#[test]
fn a_game_that_never_asks_is_stopped() {
    let desk = Desk::new();
    desk.write("g.toml", "api = 1\nplayers = 2\n[stage.play]\nturn = \"idle\"\n")
        .write("g.rhai", "fn idle() {}");
    desk.run("play g.toml").exits(1).says("steps without a question").says("g.toml:3:");
}

#[test]
fn a_bot_that_reads_something_hidden_gets_an_error() {
    let desk = Desk::new();
    desk.write("g.toml", "api = 1\nplayers = 2\ndeck.standard = 1\nbot.answer = \"bot\"\nvar.plan.visible = \"owner\"\nrole.spy = {}\n[stage.play]\nrun = \"begin\"\nturn = \"go_on\"\none_round = true\n");
    let game = "fn begin() { deal(3); deal_roles([\"spy\", \"spy\"]); }\nfn go_on(me) { me.act(\"Well?\", \"wait\"); }\n";
    for peek in [
        "me.next.hand[0].rank",
        "table.deck.count(\"red\")",
        "me.next.plan",
        "me.next.role",
        "me.next.hand.first.zone",
    ] {
        desk.write("g.rhai", format!("{game}fn bot(me) {{ {peek}; }}"))
            .run("sim g.toml --games 1")
            .exits(1)
            .says("is hidden from seat a")
            .says("g.rhai:3:");
    }
    desk.write(
        "g.rhai",
        format!("{game}fn bot(me) {{ me.next.hand.len() + me.hand[0].rank + me.plan; () }}"),
    )
    .run("sim g.toml --games 1")
    .exits(0);
}
