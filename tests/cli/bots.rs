//! What the bots make of rules that they were not written for.

use super::{Desk, HERO, PACK};

fn mean_score(desk: &Desk, bots: &str, games: usize) -> f64 {
    let report = desk.run(&format!("sim g --bots {bots} --games {games} --seed 1 --json")).exits(0).json();
    report["seats"][0]["mean_score"].as_f64().unwrap()
}

#[test]
fn search_helps_where_a_score_is_shared_though_no_team_is_declared() {
    let desk = Desk::new();
    desk.game(
        "stage.only.turn = \"turn\"",
        r#"fn begin() {}
fn turn(me) {
    if me.act("Help?", ["help", "harm"]).verb == "help" { for seat in table.seats { seat.score += 1; } }
    if table.round == 3 && me.number == 2 { finish([]); }
}"#,
    );
    assert_eq!(mean_score(&desk, "search:60", 5), 6.0);
}

#[test]
fn search_guesses_a_hidden_variable_by_what_it_tends_to_hold() {
    let desk = Desk::new();
    desk.game(
        "stage.only.turn = \"turn\"\nvar.secret = { of = \"table\", default = 0, visible = \"nobody\" }",
        r#"fn begin() { table.secret = random(3, 4); }
fn turn(me) {
    let guess = me.act("Guess.", verb("guess").number(0, 9)).number;
    if (guess == 0) == (table.secret == 0) && (guess - table.secret).abs() <= 1 { me.score = 1; }
    finish();
}"#,
    );
    assert_eq!(mean_score(&desk, "search", 10), 1.0);
}

#[test]
fn search_reads_a_hand_from_how_it_has_been_played() {
    let desk = Desk::new();
    desk.game(
        "stage.only.turn = \"turn\"\nbot.answer = \"bot\"",
        r#"fn begin() { deal(1); table.seats[1].go_next(); }
fn turn(me) {
    let colour = me.act("Which colour?", ["red", "black"]).verb;
    say("{0} says {1}.", me, colour);
    if me.number == 2 { return; }
    if me.next.hand.any(colour) { me.score = 1; }
    finish();
}
fn bot(me, question) { question.answer(me.hand.first.color) }"#,
    );
    assert!(mean_score(&desk, "search,rule", 40) > 0.9);
}

#[test]
fn a_shortlist_is_all_that_search_tries() {
    let desk = Desk::new();
    desk.game(
        "bot = { answer = \"bot\", shortlist = \"few\" }",
        r#"fn begin() { table.seats[0].score = table.seats[0].act("How many?", verb("take").number(1, 9)).number; }
fn bot(me, question) { question.answer("take 1") }
fn few(me, question) { [question.answer("take 3"), question.answer("take 5"), question.answer("take 50")] }"#,
    );
    assert_eq!(mean_score(&desk, "search", 1), 5.0);
}

#[test]
fn a_loop_that_gains_nothing_is_given_up() {
    let desk = Desk::new();
    desk.write("both.toml", format!("{PACK}hero.both = {{ hp = 3, skills = [\"luoshen\", \"guicai\"] }}"));
    desk.run("sim both.toml --hero both --games 20 --seed 1").exits(0);
}

/// The share of its offers at which the bot used `knack`.
fn use_of(toml: &str, script: &str) -> f64 {
    let desk = Desk::new();
    desk.write("h.toml", format!("{HERO}{toml}")).write("h.rhai", script);
    let report = desk.run("sim h.toml --hero mine --players 2 --games 30 --seed 1 --json").exits(0).json();
    report["skills"]["knack"]["used"].as_f64().unwrap()
        / report["skills"]["knack"]["offered"].as_f64().unwrap()
}

#[test]
fn a_skill_with_no_hint_is_used_if_it_pays_next_turn_and_not_if_it_never_does() {
    let invest = |count: usize| {
        let script = format!(
            r#"skill("knack").on("finish_phase").discards(1, "hand").run(|me| me.saved = {count});
rule("interest").on("start_phase").always(|me| {{ me.draw(me.saved); me.saved = 0; }});"#
        );
        use_of("[var]\nsaved = 0", &script)
    };
    let (paying, idle) = (invest(4), invest(0));
    assert!(paying > 0.6 && idle < 0.3, "{paying} {idle}");
}

#[test]
fn a_skill_with_no_hint_that_strengthens_an_attack_comes_before_it() {
    let desk = Desk::new();
    desk.write(
        "h.toml",
        format!("{HERO}[var]\nkeen = {{ default = false, lasts = \"turn\" }}\n[text]\nsharp = \"Sharp!\""),
    );
    desk.write(
        "h.rhai",
        r#"skill("knack").action().once_per("turn").discards(1, "hand").run(|me| me.keen = true);
skill("knack").on("dealing_damage").when(|me| me.keen).always(|me, hit| { hit.amount += 2; say("sharp"); });"#,
    );
    let has_struck = |seed| {
        desk.run(&format!("play h.toml --hero mine --players 2 --seat none --seed {seed}"))
            .out
            .contains("Sharp!")
    };
    assert!((1..=8).filter(|&seed| has_struck(seed)).count() >= 6);
}

#[test]
fn a_verdict_says_what_each_skill_is_worth_and_stops_once_that_is_clear() {
    let desk = Desk::new();
    desk.write(
        "h.toml",
        format!(
            r#"{PACK}patch.bot.playouts = 2
hero.mine.skills = ["feast", "cough"]
skill.feast = {{ on = "start_phase", tags = ["locked"], effects = [{{ type = "draw_cards", count = 4 }}] }}
skill.cough = {{ on = "died", tags = ["locked"], effects = [{{ type = "draw_cards", count = 1 }}] }}"#
        ),
    );
    let report = desk.run("sim h.toml --hero mine --players 2 --seed 1 --json").exits(0).json();
    let [feast, cough, search] = [0, 1, 2].map(|place| &report["probes"][place]);
    assert_eq!([&report["games"], &feast["games"], &cough["games"]], [250, 250, 1000]);
    assert!(feast["ci95"][0].as_f64() > Some(0.2) && cough["value"] == 0.0, "{feast} {cough}");
    assert!(search["skill"].is_null() && search["value"].as_f64() > Some(0.2), "{search}");
    desk.run("sim h.toml --hero mine --players 2 --games 200 --seed 1")
        .says("feast is worth +")
        .says("nothing clear from cough")
        .says("When `search` plays mine");
    desk.run("sim h.toml --hero mine --players 2 --brief").never_says("search");
}
