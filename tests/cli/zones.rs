//! Numbered zones, deck lists, targets, clues, and how all those are shown and reported.

use serde_json::json;

use super::Desk;

const DUEL: &str = r#"deck.standard = 0
attribute = { cost = 0, secret = { default = 1, shown = false } }
card = { wolf = { cost = 2, is = "wood", copies = 3 }, imp = { cost = 0 }, coin = { copies = 2 } }
var.wounds = { of = "card", default = 0 }
zone.field = { ordered = true }
zone.library = { starts_with = ["wood", { imp = 2, wolf = 1 }], visible = "nobody", ordered = true }
look.field.layout = "row"
"#;

#[test]
fn each_seat_has_its_own_copies_and_deal_leaves_them() {
    let toml = format!("players = {{ least = 2, most = 4 }}\n{DUEL}");
    Desk::new().game(&toml, r#"fn begin() { deal(1); table.seats[0].act("Go.", "go"); }"#).passes(
        r#"[[case]]
        seats = [{}, {}, {}]
        expect.a = { library = ["wolf", "wolf", "wolf"], hand = ["coin"] }
        expect.b = { library = ["imp", "imp", "wolf"] }
        expect.c = { library = 3, hand = 0 }
        [[case]]
        seats = [{}, { field = ["wolf"] }]
        expect = { a.library = 3, b.library = ["imp", "imp"] }"#,
    );
}

#[test]
fn a_card_is_aimed_at_by_name_by_owner_or_by_place() {
    let script = r#"fn begin() {
        let me = table.seats[0];
        me.next.field.last.wounds = 1;
        let hit = verb("hit");
        let answer = me.act("Hit.", [hit.target_card(me.field + me.next.field), hit.others(1)]);
        if answer.target.exists { me.score = 1; } else { answer.target_card.move_to(table.discard); }
        me.score += me.next.field.sum(|card| 10 * card.wounds);
    }"#;
    let seats = r#"seats = [{ field = ["wolf"] }, { field = ["wolf", "imp", "imp"] }]"#;
    let case = |rest: &str| format!("[[case]]\n{seats}\n{rest}\n");
    let cases = [
        case(
            r#"expect.legal = ["hit -> a.wolf", "hit -> b.wolf", "hit -> b.field#2", "hit -> b.field#3", "hit -> b"]"#,
        ),
        case(
            "steps = [\"!a: hit -> a\", \"!a: hit\", \"a: hit -> b.wolf\"]\nexpect = { a.field = 1, b.field = 2 }",
        ),
        case("steps = [\"a: hit -> b.field#3\"]\nexpect.a.score = 0"),
        case("steps = [\"a: hit imp\"]\nexpect.a.score = 10"),
        case("steps = [\"a: hit -> b\"]\nexpect.a.score = 11"),
    ];
    Desk::new().game(DUEL, script).passes(&cases.concat());
}

#[test]
fn a_zone_is_aimed_at_with_picks_and_the_record_replays() {
    let toml = "zone.row = { count = 3, shared = true, name = { en = \"Row\", zh = \"行\" } }";
    let script = r#"fn begin() {
        let answer = table.seats[0].act("Where?", verb("put").target_zone([table.row[0], table.row3]));
        answer.target_zone.draw(2);
        say("{0} in the rows, {1} in the last.", table.find("row").len(), table.row[2].len());
    }"#;
    let desk = Desk::new();
    let input = r#"put -> row2
{"type": "draft", "question": 1, "picks": {"verb": "put"}}
{"question": 1, "answer": {"verb": "put", "target": {"zone": "row3", "seat": null}}}
"#;
    let run = desk.game(toml, script).type_into("play g --json --save r.ron", input);
    assert_eq!(run.messages("refused")[0]["reason"], "that needs `->` and one of: Row 1, Row 3");
    assert_eq!(
        run.messages("next")[0]["next"]["targets"][1],
        json!({ "target": { "zone": "row3", "seat": null }, "name": "Row 3" })
    );
    desk.run("replay r.ron").exits(0).says("2 in the rows, 2 in the last.");
    desk.type_into("play g --lang zh", "put 行1\n").says("2 in the rows, 0 in the last.");
}

#[test]
fn numbers_and_counters_are_in_the_view_and_the_console() {
    let script = r#"fn begin() {
        let me = table.seats[0];
        me.next.library.filter("imp").first.move_to(me.next.field);
        me.next.field.first.wounds = 3;
        me.hand.draw(1, me.library);
        me.act("Go.", "go");
    }"#;
    let desk = Desk::new();
    desk.game(DUEL, script)
        .type_into("play g", "")
        .says("b field  #1 imp (cost 0, wounds 3)")
        .says("wolf (cost 2)");
    let view = &desk.run("play g --json").messages("question")[0]["view"];
    let shown = &view["seats"][0]["zones"][0]["cards"][0]["attributes"];
    assert_eq!(*shown, json!([{ "id": "cost", "name": "cost", "text": "2", "number": 2, "out_of": null }]));
}

#[test]
fn a_card_is_credited_with_its_own_wins_and_not_with_its_seats() {
    let toml = r#"deck.standard = 0
card = { ace = {}, dud = {}, crown = {} }
zone.own = { starts_with = [{ crown = 1 }, { crown = 0 }] }"#;
    let script = r#"fn begin() {
        let me = table.seats[0];
        me.hand.draw(1, me.own);
        let card = me.draw(1).first;
        me.act("Play.", verb("play").cards(1, "crown"));
        finish(if card == "ace" { me } else { me.next });
    }"#;
    let desk = Desk::new();
    let report = desk.game(toml, script).run("sim g --games 400 --seed 1 --json --csv c.csv").json();
    let (ace, crown) = (&report["cards"]["ace"], &report["cards"]["crown"]);
    assert_eq!((&ace["drawn"]["win_rate"], &ace["played"]["games"]), (&json!(1.0), &json!(0)));
    assert!(ace["drawn"]["edge"]["ci95"][0].as_f64().unwrap() > 0.4);
    assert_eq!((&crown["played"]["games"], &crown["drawn"]["edge"]["value"]), (&json!(400), &json!(0.0)));
    assert!(desk.read("c.csv").contains("\ncard_played,crown,400,"));
    assert!(desk.run("sim hearts --games 1 --json").json()["cards"].is_null());
    assert_eq!(
        desk.run("sim hearts --games 1 --cards --json").json()["cards"].as_object().unwrap().len(),
        52
    );
}

const UNSEEN: &str = "players = 2\nzone.hand = { visible = \"others\", ordered = true }\nstage.only.run = \"set_up\"\nstage.then.run = \"begin\"";

#[test]
fn clues_are_written_on_the_backs_and_follow_their_cards() {
    let script = r#"fn set_up() {
        let me = table.seats[0];
        for id in ["S2", "H5", "D9"] { me.gain(table.find(id)); }
        me.hand.disclose("spade");
        me.hand.disclose("red");
        me.hand.disclose("5");
        me.hand.disclose("9", me.next);
        me.discard(me.hand.first);
    }
    fn begin() { table.seats[0].act("Go.", "go"); }"#;
    let desk = Desk::new();
    let view = &desk.game(UNSEEN, script).run("play g --json").messages("question")[0]["view"];
    let clues = json!([{ "place": 1, "notes": ["red", "5"] }, { "place": 2, "notes": ["red", "not 5"] }]);
    assert_eq!(
        view["seats"][0]["zones"][0],
        json!({ "id": "hand", "name": "Hand", "count": 2, "cards": [], "clues": clues })
    );
    desk.type_into("play g", "").says("#2 ? (red, not 5)");
}

/// Seat `a` wins by picking its one ace, or by guessing what is left in a hand of which it has been told.
#[test]
fn search_and_odds_respect_a_clue_and_pass_the_audit() {
    let script = r#"fn set_up() {
        let me = table.seats[0];
        for card in [table.find("SA").first, table.find("S2").first, table.find("H7").first] { card.shuffle_into(me.hand); }
        me.hand.disclose("A");
    }
    fn begin() {
        let me = table.seats[0];
        finish(if me.act("Pick.", verb("show").cards(1)).card == "A" { me } else { me.next });
    }
    fn sure(me, question) {
        for place in 0..3 { if me.hand.odds(place, "A") == 100 { return question.answer(`show #${place + 1}`); } }
    }"#;
    let desk = Desk::new();
    let rate = |bots: &str| {
        let report =
            desk.run(&format!("sim g --games 30 --seed 1 --bots {bots} --audit --json")).exits(0).json();
        report["seats"][0]["win_rate"].as_f64().unwrap()
    };
    desk.game(UNSEEN, script);
    assert!(rate("search:60") == 1.0 && rate("random") < 0.7);
    desk.game(&format!("{UNSEEN}\nbot.answer = \"sure\""), script);
    assert_eq!(rate("rule"), 1.0);
}

/// Of three cards that are no hearts and one that may be, a club is played. It may have been any of them.
#[test]
fn a_void_suit_outlasts_a_draw_and_tells_nothing_of_which_card_was_played() {
    let toml = "bot.answer = \"count\"\noptions.played = \"C2\"";
    let script = r#"fn begin() {
        let other = table.seats[1];
        other.gain(table.find("C2 | S3 | D4"));
        other.hand.disclose("heart");
        other.gain(table.find("C9"));
        other.discard(table.find(options.played));
        say("Sure of {0}.", table.seats[0].ask("How many?", verb("say").number(0, 9)).number);
    }
    fn count(me, question) {
        let sure = [0, 1, 2].filter(|place| me.next.hand.odds(place, "heart") == 0);
        question.answer(`say ${sure.len()}`)
    }"#;
    for played in ["C2", "C9"] {
        Desk::new()
            .game(toml, script)
            .run(&format!("play g --seat none --set played={played}"))
            .says("Sure of 2.");
    }
}

#[test]
fn a_face_down_card_can_be_turned_up_and_down_again() {
    let toml = "zone.column = { count = 2, shared = true, ordered = true, visible = \"nobody\" }\nlook.column.layout = \"column\"";
    let script = r#"fn begin() {
        table.column1.last.expose();
        table.column2.conceal();
        table.seats[0].act("Take.", verb("take").cards(1, (table.column1 + table.column2).exposed));
    }"#;
    Desk::new().game(toml, script).passes(
        r#"[[case]]
        table = { column1 = ["S2", "S3", "S4"], column2 = ["H2"], exposed = ["S3", "H2"] }
        expect = { legal = ["take S3", "take S4"], table.exposed = ["S3", "S4"], never_saw.a = ["S2", "H2"] }"#,
    );
}

#[test]
fn a_card_that_is_passed_face_up_stays_known_and_a_case_can_say_who_starts() {
    let toml = "players = 3\nstage.only.run = \"begin\"\nstage.then.turn = \"wait\"";
    let script = r#"fn begin() {
        let card = table.find("SA");
        card.expose();
        table.seats[1].gain(card);
        table.seats[1].hand.disclose("red");
    }
    fn wait(me) { me.act("Go.", "go"); }"#;
    Desk::new().game(toml, script).passes(
        r#"[[case]]
        seats = [{ hand = ["SA", "S2"] }, { hand = ["H2"] }, {}]
        start = "only"
        turn = "c"
        expect = { knows.c = ["SA"], never_saw.c = ["S2"], turn = "c", b.clues = ["red", "!red"] }"#,
    );
}

const MARKET: &str = r#"deck.standard = 0
players = { least = 2, most = 4 }
card = { copper = { copies = 5 }, gold = {} }
zone.shop = { shared = true }
zone.library = { stands_for = "deck", starts_with = { copper = 2 }, visible = "nobody", ordered = true, refill = "used" }
zone.used = { stands_for = "discard" }"#;

#[test]
fn a_seat_draws_from_and_discards_to_its_own_piles_and_the_market_keeps_its_copies() {
    let script = r#"fn begin() {
        let me = table.seats[0];
        table.find("any").filter(|card| !card.owner.exists).move_to(table.shop);
        me.discard(me.next.draw(2));
        me.next.draw(1);
        me.act("Buy.", verb("buy").cards(1, table.shop).only("copper", "Too dear."));
    }"#;
    let desk = Desk::new();
    desk.game(MARKET, script).passes(
        "[[case]]\nexpect = { table = { shop = 6, discard = 0 }, a.used = 0, b = { hand = 1, library = 1 } }",
    );
    desk.type_into("play g", "buy gold\n").says("Too dear.");
}

#[test]
fn a_bot_rolls_its_own_dice_and_rolls_the_same_when_it_is_audited() {
    let script = r#"fn begin() { let me = table.seats[0]; me.score = me.act("Say.", verb("say").number(0, 9)).number; }
        fn dice(me, question) { question.answer(`say ${(question.roll(0, 1) + question.roll(0, 1)) % 2}`) }"#;
    let report = Desk::new()
        .game("bot.answer = \"dice\"", script)
        .run("sim g --games 200 --seed 1 --audit --json")
        .exits(0)
        .json();
    assert!((0.35..0.65).contains(&report["seats"][0]["mean_score"].as_f64().unwrap()), "{report}");
}

#[test]
fn a_default_that_is_meant_for_heroes_is_on_no_card() {
    let desk = Desk::new();
    let toml =
        "attribute.stamina = 4\ncard.charm = { name = \"Charm\" }\ncard.ox = { name = \"Ox\", stamina = 4 }";
    desk.game(toml, r#"fn begin() { let me = table.seats[0]; for id in ["charm", "ox"] { me.gain(table.find(id)); } me.act("Go.", ["go", "on"]); }"#);
    let question = desk.run("play g --json --seat 1").messages("question").remove(0);
    let cards = question["view"]["seats"][0]["zones"][0]["cards"].as_array().unwrap();
    let numbered: Vec<_> =
        cards.iter().filter(|card| card.get("attributes").is_some()).map(|card| &card["id"]).collect();
    assert_eq!(numbered, ["ox"]);
}
