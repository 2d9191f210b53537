//! Rules that no built-in game has: each works, or a message says where and why.

use super::{Desk, Run};

fn playing(toml: &str, body: &str) -> Run {
    Desk::new()
        .game(toml, &format!("fn begin() {{ let me = table.seats[0]; {body} }}"))
        .run("play g --seed 1")
}

#[test]
fn a_set_contains_the_empty_set_and_no_missing_card() {
    let body =
        r#"me.draw(2); say("{0}", `${me.hand.contains(me.next.hand)} ${me.next.hand.first in me.hand}`);"#;
    playing("", body).says("true false");
}

#[test]
fn a_card_that_is_worn_again_gives_its_skill_again() {
    let toml = "card.sword.skills = [\"sharp\"]\nzone.gear.grants = true\nskill.sharp.tags = [\"marker\"]";
    let body = r#"let c = table.find("sword"); c.move_to(me.gear); me.revoke("sharp"); let before = me.skills;
        c.move_to(table.discard); c.move_to(me.gear); say("{0}", `${before} ${me.skills}`);"#;
    playing(toml, body).says("[] [\"sharp\"]");
}

#[test]
fn a_card_that_is_made_of_none_cannot_be_put_in_a_zone() {
    for body in ["ant.move_to(me.hand);", "me.gain(ant);", "move_all([[[ant], me.hand]]);"] {
        playing("card.ant.copies = 0", &format!("let ant = new_card(\"ant\"); {body}"))
            .exits(1)
            .says("no physical card")
            .says("game.rhai:1:");
    }
}

#[test]
fn a_script_does_the_same_with_a_log_and_without() {
    let desk = Desk::new();
    desk.game("", "fn begin() { say(5); }");
    for command in ["play g", "sim g --games 1"] {
        desk.run(command).exits(1).says("`say` wants text");
    }
}

#[test]
fn cleanup_runs_when_a_skill_or_the_end_of_the_game_cuts_a_verb_short() {
    let toml = r#"var.open = 0
verb.duel = { fields = { seat = "seat" }, run = "fight", cleanup = "tidy" }
skill.flee = { action = true, effects = [{ type = "adjust", var = "score" }], tags = ["everyone"] }
stage.play.turn = "turn"
test.start = "play""#;
    let script = r#"fn begin() {} fn turn(me) { me.duel(); }
        fn fight(e) { e.seat.open += 1; e.seat.act("Go.", "win"); finish(e.seat); }
        fn tidy(e) { e.seat.open -= 1; if e.seat.score == 0 { finish(e.seat.next); } }"#;
    let cases = r#"[[case]]
steps = ["a: flee", "a: flee"]
expect.a = { open = 1, score = 2 }
[[case]]
steps = ["a: win"]
expect = { a.open = 0, winners = ["a"] }"#;
    Desk::new().game(toml, script).write("g/g.test.toml", cases).run("test g").exits(0).says("2 passed");
}

#[test]
fn an_overloaded_name_is_refused_or_in_an_old_file_always_means_one_function() {
    let script = "fn weight(s, bonus) { 50 }\nfn weight(s) { 1 }\nfn begin() { say(\"R={0}\", table.seats.sum(weight)); }\nfn begin(x) {}";
    let desk = Desk::new();
    desk.game("", script)
        .run("check g")
        .exits(1)
        .says("several functions called `weight`")
        .says("game.rhai:3:");
    desk.game("api = 1", script);
    for _ in 0..12 {
        desk.run("play g").exits(0).says("warning").says("R=2\n");
    }
}

#[test]
fn the_digest_covers_every_kind_of_state() {
    let toml = "var.mark = { of = \"card\", default = 0 }\nvar.list.type = \"any\"\nvar.team.type = \"seats\"\nskill.s.tags = [\"marker\"]";
    let changes = [
        "",
        "for c in table.deck.top(1) { c.mark = 1; }",
        "me.list = [[1]];",
        "me.list = [[2]];",
        "me.team = me.others;",
        "me.grant(\"s\");",
        "me.disable(\"s\");",
        "me.look(table.deck.top(1));",
        "random(1, 2);",
        "reverse_turns();",
    ];
    let digest = |change: &str| {
        let script = format!("fn begin() {{ let me = table.seats[0]; {change} }}");
        Desk::new().game(toml, &script).run("sim g --games 1 --seed 1 --json").exits(0).json()["digest"]
            .to_string()
    };
    assert_eq!(changes.map(digest).iter().collect::<std::collections::HashSet<_>>().len(), changes.len());
}

#[test]
fn every_failing_case_is_named() {
    let cases =
        "[[case]]\nname = \"first\"\nexpect.over = true\n[[case]]\nname = \"second\"\nexpect.over = true";
    let desk = Desk::new();
    desk.game("", "fn begin() { throw \"no\"; }").write("g/g.test.toml", cases);
    desk.run("test g").exits(1).says("toml: first").says("toml: second");
}

#[test]
fn what_can_have_no_effect_is_an_error_or_in_an_old_file_a_warning() {
    let draw = "effects = [{ type = \"draw_cards\" }]";
    let mistakes = [
        ("combo = { order = [\"A\", \"2\", \"A\"], shape.run.length = 2 }", "", "already in the order"),
        (
            "combo = { order = [\"2\", \"3\"], shape.run.ranks = [\"3\", \"2\"] }",
            "",
            "the lowest rank and then",
        ),
        (
            "card.gem.copies = [\"S1\", \"H1\"]\nattribute.worth.by.\"gem & red\" = 2",
            "",
            "only some copies of `gem`",
        ),
        (&format!("skill.s = {{ action = true, cards = [3, 1], {draw} }}"), "", "the least first"),
        (&format!("skill.s = {{ action = true, discards = true, {draw} }}"), "", "nothing without `cards`"),
        (&format!("skill.s = {{ action = true, when = \"other\", {draw} }}"), "", "is for `target_when`"),
        ("zone.pot = { shared = true, grants = true }", "", "nothing in a shared zone"),
        ("options.n = { default = 0, least = 1 }", "", "must be at least 1"),
        ("seat = 3", "", "never has a seat"),
        ("skill.s = {}", "skill(\"s\").action().times(|| 2).run(|| 1);", "only for a trigger"),
        ("skill.s = {}", "skill(\"s\").denies(\"skill_works\").once_per(\"turn\");", "never used up"),
    ];
    for (toml, script, message) in mistakes {
        let script = format!("fn begin() {{}} {script}");
        Desk::new().game(toml, &script).run("check g").exits(1).says(message).says("error");
        Desk::new()
            .game(&format!("api = 1\n{toml}"), &script)
            .run("check g")
            .exits(0)
            .says(message)
            .says("warning");
    }
}

#[test]
fn options_that_contradict_each_other_are_refused() {
    let desk = Desk::new();
    for game in ["sangong", "blackjack"] {
        desk.run(&format!("play {game} --set min_bet=50 --set max_bet=20"))
            .exits(2)
            .says("`max_bet` (20) must be at least `min_bet` (50)");
    }
    desk.write("m.toml", "api = 2\ngame = \"sangong\"\n[patch.options]\nmin_bet = 300");
    desk.run("check m.toml").exits(1).says("m.toml:4:");
    desk.run("check m.toml --set max_bet=300").exits(0);
}

#[test]
fn a_trace_in_json_gives_each_effect_as_data() {
    let desk = Desk::new();
    let effects = "[{ type = \"draw_cards\", count = 2 }, { type = \"lose_hp\" }, { type = \"grant_skill\", skill = \"mashu\" }]";
    desk.write("h.toml", format!("{}action = true\neffects = {effects}", super::HERO));
    desk.write("h.test.toml", "[[case]]\nseats = [{ hero = \"mine\" }, {}]");
    let effects = |args: &str| -> Vec<serde_json::Value> {
        let logs = desk.type_into(args, "knack\n").exits(0).messages("log");
        logs.iter()
            .flat_map(|log| log["lines"].as_array().unwrap())
            .filter_map(|line| line.get("effect"))
            .cloned()
            .collect()
    };
    assert!(effects("play h.test.toml --json").is_empty());
    let applied = effects("play h.test.toml --json --trace");
    let wanted = [
        serde_json::json!({ "type": "draw", "from": { "zone": "deck", "seat": 0 }, "to": { "zone": "hand", "seat": 1 }, "count": 2 }),
        serde_json::json!({ "type": "set", "holder": { "seat": 1 }, "var": "hp", "value": 3 }),
        serde_json::json!({ "type": "grant", "seat": 1, "skill": "mashu", "until": "game" }),
    ];
    assert!(wanted.iter().all(|effect| applied.contains(effect)), "{applied:#?}");
    assert!(applied.iter().any(|effect| effect["verb"] == "lose_hp" && effect["fields"]["amount"] == 1));
}

#[test]
fn an_editor_gets_its_files_from_rules_that_have_mistakes() {
    let desk = Desk::new();
    desk.game("var.coins = 0\nvar.broken = \nvar.later = true", "fn begin( {");
    desk.run("editor g").exits(1).says("game.toml:6:");
    let definitions = desk.read("g/.paiju/paiju.d.rhai");
    assert!(
        definitions.contains("fn get coins(_: Seat) -> int;")
            && definitions.contains("fn get later(_: Seat) -> bool;")
    );
    assert!(definitions.contains("fn draw(_: Seat, count: int) -> Cards;"));
}
