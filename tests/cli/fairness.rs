//! A bot and a hint depend only on what their seat knows.

use super::Desk;

/// Ways to hide one of four things, each with its declarations, how it is hidden, and its number from 0.
const SECRETS: &[(&str, &str, &str)] = &[
    ("var.x = { of = \"table\", default = 0, visible = \"nobody\" }", "table.x = random(0, 3);", "table.x"),
    ("var.x = { default = 0, visible = \"owner\" }", "me.next.x = random(0, 3);", "me.next.x"),
    (
        "var.x = { of = \"table\", type = \"any\", visible = \"nobody\" }",
        "table.x = [#{ n: random(0, 3) }];",
        "table.x[0].n",
    ),
    (
        "var.x = { of = \"card\", default = 0, visible = \"nobody\" }",
        "table.row.draw(4); for c in table.row.random(1) { c.x = 1; }",
        "table.row.map(|c| c.x).index_of(1)",
    ),
    (
        "var.x = { of = \"card\", default = 0 }",
        "me.next.draw(1); for c in me.next.hand { c.x = random(0, 3); }",
        "me.next.hand.first.x",
    ),
    ("var.x = { of = \"table\", type = \"card\" }", "table.x = table.deck.first;", "suit(table.x)"),
    ("var.x = { type = \"any\" }", "me.x = #{ deep: [table.deck.top(1)] };", "suit(me.x.deep[0].first)"),
    (
        "var.x = { of = \"table\", type = \"cards\" }",
        "table.x = table.deck.top(4).random(1);",
        "table.deck.top(4).map(|c| c in table.x).index_of(true)",
    ),
    (
        "var.x = { default = 0, visible = \"owner\" }",
        "me.next.x = me.next.ask(\"Hide.\", pick().number(0, 3)).number;",
        "me.next.x",
    ),
    (
        "var.x = { type = \"text\", visible = \"owner\" }",
        "me.next.x = me.next.ask(\"Hide.\", [\"n0\", \"n1\", \"n2\", \"n3\"]).verb;",
        "[\"n0\", \"n1\", \"n2\", \"n3\"].index_of(me.next.x)",
    ),
    (
        "var.x = { of = \"table\", default = 0, visible = \"nobody\" }",
        "table.x = random(0, 3); say(\"Guess it.\", table.x);",
        "table.x",
    ),
];

const SUIT: &str = "fn suit(c) { [\"spade\", \"heart\", \"club\", \"diamond\"].index_of(c.suit) }";

fn guessing(toml: &str, hide: &str, secret: &str, same_step: bool) -> Desk {
    let guess = format!(
        "let n = me.act(\"Guess.\", pick().number(0, 3)).number; finish(if n == {secret} {{ me }} else {{ me.next }});"
    );
    let (first, second) = if same_step { ("", hide) } else { (hide, "") };
    let start = "let me = table.seats[0];";
    let desk = Desk::new();
    desk.game(
        &format!("{toml}\nzone.row.shared = true\nstage.guess.run = \"guess\""),
        &format!("{SUIT} fn begin() {{ {start} {first} }} fn guess() {{ {start} {second} {guess} }}"),
    );
    desk
}

#[test]
fn search_scores_chance_at_a_pure_guess() {
    for (toml, hide, secret) in SECRETS {
        for same_step in [false, true] {
            let run = guessing(toml, hide, secret, same_step)
                .run("sim g --bots search:40,random --games 200 --seed 1 --json");
            let rate = run.exits(0).json()["seats"][0]["win_rate"].as_f64().unwrap();
            assert!((0.13..0.37).contains(&rate), "{rate} for `{hide}`, in the same step: {same_step}");
        }
    }
}

#[test]
fn search_uses_what_it_has_seen() {
    let var = "var.x = { of = \"table\", default = 0 }";
    let seen = [
        (var, "table.x = random(0, 3);", "table.x"),
        (var, "table.x = random(1, 1000000);", "table.x % 4"),
        (var, "me.gain(table.deck.random(1));", "suit(me.hand.first)"),
        (var, "table.x = me.next.ask(\"Show.\", pick().number(0, 3).secret()).number;", "table.x"),
    ];
    for (toml, show, number) in seen {
        let run = guessing(toml, show, number, true)
            .run("sim g --bots search:40,random --games 50 --seed 1 --json");
        assert_eq!(run.exits(0).json()["seats"][0]["win_rate"], 1.0, "{show}");
    }
}

#[test]
fn two_layouts_that_a_seat_cannot_tell_apart_give_one_hint() {
    let desk = Desk::new();
    let layouts = [(["jink", "peach"], "rebel", "loyalist"), (["slash", "duel"], "loyalist", "rebel")];
    for seed in 1..=4 {
        let hints = layouts.map(|(hand, second, third)| {
            let seats = format!(
                "{{ role = \"lord\", hand = [\"slash@S7\", \"snatch@D3\"] }}, {{ role = {second:?}, hp = 1, hand = {hand:?} }}, {{ role = {third:?}, hp = 1 }}"
            );
            desk.write("t.test.toml", format!("game = \"sanguosha\"\n[[case]]\nseed = {seed}\nseats = [{seats}]"));
            desk.type_into("play t.test.toml --seat 1 --json", "{\"type\": \"hint\"}\n").exits(0).out.clone()
        });
        assert!(hints[0].contains("\"type\":\"hint\""));
        assert_eq!(hints[0], hints[1]);
    }
}

#[test]
fn a_bot_cannot_compare_hidden_cards_that_variables_hold() {
    let desk = Desk::new();
    let toml = "bot.answer = \"bot\"\nvar.x = { of = \"table\", type = \"cards\" }\nvar.y = { of = \"table\", type = \"any\" }";
    let script = r#"fn begin() {
            table.x = table.deck.top(1); table.y = [table.deck.top(2).random(1)];
            let me = table.seats[0];
            let said = me.act("The same?", ["yes", "no"]).verb == "yes";
            finish(if said == table.x.contains(table.y[0]) { me } else { me.next });
        }
        fn bot(me, q) { q.answer(if table.x.contains(table.y[0]) { "yes" } else { "no" }) }"#;
    let report = desk.game(toml, script).run("sim g --games 200 --seed 1 --json").exits(0).json();
    assert!(report["seats"][0]["win_rate"].as_f64() < Some(0.65));
}

#[test]
fn the_audit_catches_a_hint_that_has_been_told_a_secret_and_saves_the_game() {
    let desk = Desk::new();
    let script = r#"fn begin() {
            let top = table.deck.first.rank;
            table.seats[0].act("Guess.", pick().number(1, 13).hint(|me, p| if p.number == top { 9 } else { 1 }));
        }
        fn bot(me, q) { q.best(|answer| answer.hinted()) }"#;
    desk.game("bot.answer = \"bot\"", script).run("sim g --games 5 --seed 1").exits(0);
    let run = desk.run("sim g --games 5 --seed 1 --audit");
    run.exits(1).says("cannot tell from this one").says("to seat a: \"Guess.\"");
    let command = run.all.split("see it with: paiju ").nth(1).unwrap().lines().next().unwrap();
    desk.run(command).exits(0).says("The game is not over");
}

#[test]
fn an_audit_changes_no_result() {
    let desk = Desk::new();
    let [plain, audited] = ["", " --audit"]
        .map(|flag| desk.run(&format!("sim crazy-eights --games 5 --seed 1 --json{flag}")).exits(0).json());
    assert_eq!(plain["digest"], audited["digest"]);
}
