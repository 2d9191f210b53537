//! History, lasting effects and the state of skills, in games that are not Sanguosha and at every kind of table.

use serde_json::json;

use super::Desk;

#[test]
fn a_view_has_marks_rewordings_sides_and_the_order_of_seats() {
    let toml = r#"players = 3
tag.two_ways.alternates = true
skill.tide = { name = "Tide", text = "Usual.", tags = ["two_ways"] }
var.wet = { of = "card", default = false, until_moved = true, name = "wet" }
var.foam = { default = 0, skill = "tide", shown = "always" }
text.stronger = "Stronger now.""#;
    let script = r#"skill("tide").action().run(|me| me.foam += 1);
        fn begin() {
            let me = table.seats[0];
            me.grant("tide"); me.reword("tide", "stronger");
            for card in me.draw(1) { card.wet = true; }
            me.next.swap_places(me.next.next);
            me.act("Go.", "go");
        }"#;
    let desk = Desk::new();
    let view = &desk.game(toml, script).run("play g --seat 1 --json").messages("question")[0]["view"];
    let [own, other] = [0, 1].map(|seat| &view["seats"][seat]);
    assert_eq!(view["order"], json!([1, 3, 2]));
    assert_eq!(own["skills"][0]["text"], "Stronger now.");
    assert_ne!(own["skills"][0]["name"], "Tide");
    assert_eq!(own["zones"][0]["cards"][0]["vars"][0]["id"], "wet");
    let has_foam = |seat: &serde_json::Value| seat["vars"].to_string().contains("foam");
    assert_eq!((has_foam(own), has_foam(other)), (true, false));

    let console = desk.type_into("play g --seat 1", "info a\n");
    console.says("(wet)").says("Stronger now.");
    assert!(console.out.find(" c   ").unwrap() < console.out.find(" b   ").unwrap(), "{}", console.out);
}

#[test]
fn a_controller_gets_the_questions_and_the_hand_and_the_record_replays() {
    let script = r#"fn begin() {
            let me = table.seats[0];
            let puppet = me.next;
            puppet.draw(2);
            puppet.hand_control_to(me, "game");
            puppet.discard(puppet.ask("Throw one.", pick().cards(1, "hand")).cards);
            finish(if puppet.hand.len() == 1 { me } else { puppet });
        }"#;
    let desk = Desk::new();
    desk.game("", script);
    let question = &desk.run("play g --seat 1 --seed 1 --json").messages("question")[0];
    assert_eq!(question["view"]["seats"][1]["zones"][0]["cards"].as_array().unwrap().len(), 2);
    let answer = format!("{}\n", question["answers"][1].as_str().unwrap());
    let run = desk.type_into("play g --seat 1 --seed 1 --json --save r.ron", &answer);
    assert_eq!(run.exits(0).messages("over")[0]["winners"], json!([1]));
    desk.run("replay r.ron").exits(0).says("Winners: Seat a");
    assert!(desk.run("play g --seat 2 --seed 1 --json").exits(0).messages("question").is_empty());
    desk.run("sim g --games 20 --bots search:10 --audit").exits(0);
}

/// A card that goes unseen from one hand to another, and a guess at it by a third seat.
#[test]
fn history_tells_a_bot_only_what_its_seat_saw() {
    let script = |show: &str, bot: &str| {
        format!(
            r#"fn suit() {{
                let card = table.history("gained_cards", "game")[0].cards.first;
                ["spade", "heart", "club", "diamond"].index_of(card.suit)
            }}
            fn begin() {{ let cards = table.deck.top(1); {show} table.seats[1].gain(cards); table.seats[1].hand.move_to(table.deck); table.deck.shuffle(); }}
            fn guess() {{
                let me = table.seats[0];
                finish(if me.act("Guess.", pick().number(0, 3){bot}).number == suit() {{ me }} else {{ me.next }});
            }}"#
        )
    };
    let rate = |show, hint, bots| {
        let desk = Desk::new();
        desk.game("stage.guess.run = \"guess\"", &script(show, hint));
        let run = desk.run(&format!("sim g --bots {bots},random --games 200 --seed 1 --json"));
        run.exits(0).json()["seats"][0]["win_rate"].as_f64().unwrap()
    };
    let hint = ".hint(|me, picked| if picked.number == suit() { 9 } else { 1 })";
    assert!((0.13..0.37).contains(&rate("", "", "search:40")));
    assert!((0.13..0.37).contains(&rate("", hint, "rule")));
    assert_eq!(rate("cards.reveal();", "", "search:40"), 1.0);
}

#[test]
fn an_older_game_keeps_names_that_the_engine_has_since_taken() {
    let toml = r#"api = 1
event.new_round = { fields = { seat = "seat" }, timings = { round_start = "seat" } }
query.may_discard = { fields = { seat = "seat" } }
var.history = 0"#;
    let script = r#"rule("count").on("round_start").run(|me| me.history += 1);
        fn restore() { this.history += 10; }
        fn begin() {
            let me = table.seats[0];
            event("new_round", #{ seat: me }).fire("round_start");
            me.restore();
            me.discard(me.draw(1));
            me.score = me.history + me.may_discard;
            finish(me);
        }"#;
    let desk = Desk::new();
    let run = desk.game(toml, script).run("play g --seat none --json");
    assert_eq!(run.exits(0).messages("over")[0]["scores"][0], 11);
}

#[test]
fn two_packs_that_replace_one_function_are_warned_unless_the_later_calls_the_earlier() {
    let desk = Desk::new();
    let pack = format!("{}replace = [\"reward_killer\"]", super::PACK);
    desk.write("one.toml", &pack).write("one.rhai", "fn reward_killer(killer, dead) { killer.draw(1); }");
    desk.write("two.toml", &pack).write("two.rhai", "fn reward_killer(killer, dead) { killer.draw(2); }");
    let check = "check sanguosha --pack one.toml --pack two.toml";
    desk.run(check).exits(0).says("one.rhai:1").says("will never run");
    desk.write("two.rhai", "fn reward_killer(killer, dead) { original(killer, dead); killer.draw(2); }");
    desk.run(check).exits(0).never_says("warning");
}

#[test]
fn a_pack_can_have_the_skills_of_another_without_its_heroes() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        format!("{}skills_from = [\"fire\"]\n[hero.mine]\nskills = [\"kanpo\"]", super::PACK),
    );
    let play = "play mine.toml --seat none --seed 1 --hero";
    desk.run(&format!("{play} mine --save r.ron")).exits(0);
    desk.run("replay r.ron").exits(0);
    desk.run(&format!("{play} wolong")).exits(2).says("wolong");
    desk.run(&format!("{play} wolong --pack fire")).exits(0);
}
