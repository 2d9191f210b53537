//! A seat that has a legal answer is asked. Every answer that is listed is accepted, and means what it says.

use super::Desk;

fn asking(toml: &str, body: &str) -> Desk {
    let desk = Desk::new();
    desk.game(toml, &format!("fn begin() {{ let me = table.seats[0]; {body} }}"));
    desk
}

fn listed(desk: &Desk) -> Vec<String> {
    serde_json::from_value(desk.run("play g --seed 1 --json").messages("question")[0]["answers"].take())
        .unwrap()
}

/// The last line of the log after each listed answer.
fn outcomes(desk: &Desk) -> Vec<String> {
    let outcome = |line: String| {
        let run = desk.type_into("play g --seed 1 --json", &format!("{line}\n"));
        assert_eq!(run.messages("accepted").len(), 1, "`{line}`: {}", run.all);
        let log = run.messages("log").pop().unwrap();
        log["lines"].as_array().unwrap().last().unwrap()["text"].as_str().unwrap().to_owned()
    };
    listed(desk).into_iter().map(outcome).collect()
}

const RARE: &str = r#"let a = me.ask("Bid.", verb("bid").number(1, 1000000).check(|me, p| p.number == 654321)); say("Bid {0}.", a.number);"#;

#[test]
fn a_search_that_gives_up_still_asks_and_says_that_its_list_is_partial() {
    let desk = asking("", RARE);
    let question = &desk.run("play g --json").messages("question")[0];
    assert!(question["more"] == true && question["answers"].as_array().unwrap().is_empty());
    desk.type_into("play g", "bid 7\nbid 654321\n")
        .exits(0)
        .says("not listed")
        .says("not allowed")
        .says("Bid 654321.");
    desk.write("g/t.test.toml", "[[case]]\nexpect.legal = [\"bid 654321\"]")
        .run("test g")
        .exits(1)
        .says("gave up");
}

#[test]
fn a_bot_that_finds_no_answer_halts_with_the_limit() {
    asking("", &RARE.replace("1000000", "1000000000000"))
        .run("play g --seat none --seed 1")
        .exits(1)
        .says("search limit of 50000")
        .says("game.rhai:1:");
    asking("", &RARE.replace("654321", "6000")).run("play g --seat none --seed 1").exits(0).says("Bid 6000.");
}

#[test]
fn the_trace_says_why_a_seat_is_not_asked() {
    let body = r#"me.draw(1); me.ask("Two?", pick().cards(2));
        me.may("Odd?", pick().number(1, 2).check(|| refuse("Never on a Sunday.")));
        me.alive = false; me.ask("Dead?", "yes");"#;
    let run = asking("", body).run("play g --trace");
    run.says("a is not asked \"Two?\": `pick`: it takes 2 cards, and 1 fit");
    run.says("a is not asked \"Odd?\": `pick`: Never on a Sunday.").says("\"Dead?\": it is out of the game");
}

#[test]
fn equal_cards_are_told_apart_by_owner_zone_and_variables() {
    let toml = "deck.standard = 0\ncard.squire.copies = 6\nzone.field = {}\nvar.counters = { of = \"card\", default = 0 }";
    let body = r#"me.field.draw(3); me.next.field.draw(2); me.draw(1); me.field[1].counters = 2;
        let c = me.act("Zap.", verb("zap").cards(1, me.field + me.next.field + me.hand)).card;
        say("{0} {1} {2}", c.owner, c.zone, c.counters);"#;
    let desk = asking(toml, body);
    assert_eq!(listed(&desk), ["zap a.field#1", "zap a.field#2", "zap b.field#1", "zap a.hand#1"]);
    assert_eq!(outcomes(&desk), ["Seat a field 0", "Seat a field 2", "Seat b field 0", "Seat a Hand 0"]);
    let run = desk.type_into("play g --seed 1", "zap b.squire\n");
    run.says("squire, squire (counters 2), squire")
        .says("zap squire (field of Seat a #2, counters 2)")
        .says("Seat b field 0");
}

#[test]
fn an_unseen_card_of_an_ordered_zone_is_picked_by_its_place() {
    let body = r#"for c in ["S2", "S3", "S4"] { me.gain(table.find(c)); }
        say("{0}", me.act("Play.", verb("play").cards(1)).card.rank);"#;
    let desk = asking("zone.hand = { visible = \"nobody\", ordered = true }", body);
    assert_eq!(listed(&desk), ["play hand#1", "play hand#2", "play hand#3"]);
    assert_eq!(outcomes(&desk), ["2", "3", "4"]);
    let picks = r#"{"answer": {"verb": "play", "unseen": [{"zone": "hand", "seat": 1, "place": 2}]}}"#;
    for line in ["play #2", picks] {
        desk.type_into("play g --json --save s.ron", &format!("{line}\n")).says("\"text\":\"3\"");
        desk.run("replay s.ron").exits(0).says("  3\n");
    }
    desk.write("g/t.test.toml", "[[case]]\nexpect.legal = [\"play hand\"]").run("test g").exits(0);
}

#[test]
fn every_reading_of_wild_cards_is_tried() {
    let toml = "combo = { order = [\"5\", \"K\"], shape.house = { width = 3, kickers.width = 2 } }";
    let body = r#"me.gain(table.find("S5 | C5 | SK | CK | H2"));
        say("Level {0}", me.act("Go.", verb("play").combination((), "H2").check(|me, p| p.combination.level == 0)).combination.level);"#;
    asking(toml, body).type_into("play g", "play S5 C5 SK CK H2\n").says("Level 0");
}

#[test]
fn words_of_any_spelling_are_listed_as_they_are_read() {
    let body = r#"let a = me.act("Go.", [verb("say it").options(["draw two", "as", "Yes", "yes", "a, b"]), verb("say it").options(["->"])]);
        say("[{0}]", `${a.option}!`);"#;
    let desk = asking("", body);
    assert_eq!(listed(&desk)[0], "say it draw two");
    assert_eq!(outcomes(&desk), ["[draw two!]", "[as!]", "[Yes!]", "[yes!]", "[a, b!]", "[->!]"]);
}

#[test]
fn a_number_that_an_aim_asks_for_is_not_taken_for_a_seat() {
    let body = r#"me.gain(table.find("S7"));
        say("{0}", me.act("Go.", verb("use").playing("any").aim(|| pick().number(1, 2))).number);"#;
    assert_eq!(outcomes(&asking("", body)), ["1", "2"]);
}

#[test]
fn two_parts_of_a_skill_with_the_same_answer_can_each_be_used() {
    let desk = Desk::new();
    let script = r#"fn begin() { table.seats[0].grant("knack"); }
        fn turn(me) { if me.score == 0 { me.act("Go.", "pass"); } finish(); }
        skill("knack").action().run(|me| { me.score = 1; say("One."); });
        skill("knack").action().run(|me| { me.score = 1; say("Two."); });"#;
    desk.game("skill.knack = {}\nstage.play.turn = \"turn\"", script);
    assert_eq!(listed(&desk), ["knack", "knack#2", "pass"]);
    assert_eq!(desk.run("play g --json").messages("question")[0]["verbs"][1]["id"], "knack#2");
    for line in ["knack#2", r#"{"answer": {"verb": "knack#2"}}"#] {
        desk.type_into("play g --json --save s.ron", &format!("{line}\n")).says("Two.").never_says("One.");
        desk.run("replay s.ron").exits(0).says("Two.");
    }
}

#[test]
fn a_text_with_holes_is_not_the_name_of_a_verb() {
    let desk = asking(
        "text.clue = \"{0} tells {1} a secret.\"",
        r#"say("clue", me, me.act("Go.", verb("clue").others(1)).target);"#,
    );
    assert_eq!(desk.run("play g --json").messages("question")[0]["verbs"][0]["name"], "clue");
    desk.type_into("play g", "1\n").says("1) clue -> Seat b").says("Seat a tells Seat b a secret.");
}

#[test]
fn a_part_of_a_text_with_nothing_to_say_is_left_out_and_a_test_can_check_the_wording() {
    let desk = Desk::new();
    desk.game(
        r#"text.waves = { en = "{0} waves[? at {1}].", zh = "{0}[?向{1}]挥手。" }"#,
        r#"fn begin() {
            let me = table.seats[0];
            say("waves", me);
            say("waves", me, me.next);
            me.act(text("waves", me, table.seats.filter(|seat| false)), ["go", "on"]);
        }"#,
    );
    desk.passes("[[case]]\nexpect = { prompt = \"a waves.\", log = [\"a waves.\", \"b挥手\"] }");
    desk.write(
        "g/game.test.toml",
        "[[case]]\nexpect = { prompt = \"at\\u0020b\", log = [\"waves at\", \"a waves.\"] }",
    );
    desk.run("test g").exits(1).says("the prompt should have “at b”").says("has “a waves.”");
}
