//! Trumps, level cards, following with several cards, and melds, in games that are not built in.

use super::Desk;

const TRACTOR: &str = "deck.standard = 2\ndeck.ace_high = true\nhand_order = \"suit\"";

fn follow(form: &str) -> String {
    format!(
        r#"fn begin() {{
            promote("2"); count_as("heart | 2", "trump");
            table.seats[0].act("Follow.", verb("play").{form});
        }}"#
    )
}

#[test]
fn a_level_card_leaves_its_suit_and_sorts_and_shows_as_a_trump() {
    let desk = Desk::new();
    desk.game(TRACTOR, &follow(r#"cards(1).prefer("spade")"#)).passes(
        r#"[[case]]
        seats = [{ hand = ["S2", "S5", "HA"] }, {}]
        expect.legal = ["play S5"]
        [[case]]
        seats = [{ hand = ["S2", "HA"] }, {}]
        expect.legal = ["play S2", "play HA"]"#,
    );
    let deal = r#"{ table.seats[0].gain(["S2", "HA", "CK", "H3"].map(|id| table.find(id).first)); promote"#;
    desk.game(TRACTOR, &follow("cards(1)").replace("{\n            promote", deal));
    desk.type_into("play g", "").says("Hand  ♣K  trump: ♥3 ♥A ♠2");
}

#[test]
fn as_many_of_the_suit_and_as_many_pairs_as_the_hand_has() {
    let form = r#"cards(4).including("spade").including_sets(2, 2, "id", "spade")"#;
    Desk::new().game(TRACTOR, &follow(form)).passes(
        r#"[[case]]
        seats = [{ hand = ["S3", "S3", "S5", "S7", "S9", "C4", "C4"] }, {}]
        expect.legal = ["play S3 S3 S5 S7", "play S3 S3 S5 S9", "play S3 S3 S7 S9"]
        [[case]]
        seats = [{ hand = ["S3", "S5", "S7", "S2", "C4", "C4"] }, {}]
        expect.legal = ["play S3 S5 S7 S2", "play S3 S5 S7 C4"]
        [[case]]
        seats = [{ hand = ["S3", "S3", "S5", "S5", "S7", "S7", "S9"] }, {}]
        expect.legal = ["play S3 S3 S5 S5", "play S3 S3 S7 S7", "play S5 S5 S7 S7"]"#,
    );
}

/// There are 10 billion ways to pick, and a `check` would refuse nearly all.
#[test]
fn a_large_hand_follows_with_no_search_and_a_refusal_says_what_is_missing() {
    let script = follow(r#"cards(10).including("spade").including_sets(5, 2, "id", "spade")"#)
        .replace("promote(\"2\");", "deal(50); promote(\"2\");");
    let desk = Desk::new();
    desk.game(TRACTOR, &script).run("sim g --games 40 --bots random").exits(0);
    desk.run("sim g --games 2 --bots random --audit").exits(0);
    let script = r#"fn begin() {
        let me = table.seats[0];
        me.gain(table.find("S3 | C4"));
        me.act("Follow.", verb("play").cards(2).including("spade"));
    }"#;
    desk.game(TRACTOR, script).type_into("play g", "play S3 C4\n").says("the cards must include 2 of ♠3 ♠3");
}

#[test]
fn a_rank_alone_spares_a_wild_card_and_suits_count_outside_a_combination() {
    let toml =
        "combo = { order = [\"7\", \"8\"], shape = { one = {}, flush = { length = 2, same_suit = true } } }";
    let script = r#"fn begin() {
        make_wild("H7");
        let me = table.seats[0];
        me.discard(me.act("Go.", [verb("play").combination(), verb("give").cards(1, "8")]).cards);
        me.act("Give.", verb("give").cards(1, "8"));
    }"#;
    Desk::new().game(toml, script).passes(
        r#"[[case]]
        seats = [{ hand = ["H7", "C7", "S8", "D8"] }, {}]
        steps = ["a: play 7"]
        expect = { a.hand = ["H7", "S8", "D8"], legal = ["give S8", "give D8"] }"#,
    );
}

#[test]
fn a_mod_removes_a_range_of_ranks() {
    let desk = Desk::new();
    desk.game("", "fn begin() { say(\"{0} cards.\", table.deck.len()); }");
    desk.write("m.toml", "api = 2\ngame = \"g\"\nremove.cards = [\"2-6\"]")
        .run("play g --pack m.toml")
        .says("32 cards.");
}

#[test]
fn a_promotion_outlasts_a_change_of_suit_and_a_tractor_must_be_followed() {
    let script = r#"fn begin() {
        promote("7"); promote("7 & spade"); count_as("spade | 7", "trump");
        let me = table.seats[0];
        me.score = table.find("S7").first.level - table.find("H7").first.level;
        me.act("Follow.", verb("play").cards(6).including_run(3, 2, "id", "club").including_sets(3, 2, "id", "club"));
    }"#;
    let toml = format!(
        "{TRACTOR}\ncombo.order = [\"2\", \"3\", \"4\", \"5\", \"6\", \"7\", \"8\", \"9\", \"10\", \"J\", \"Q\", \"K\", \"A\"]\ncombo.shape.pair = {{ width = 2, identical = true }}"
    );
    Desk::new().game(&toml, script).passes(
        r#"[[case]]
        seats = [{ hand = ["C2", "C2", "C6", "C6", "C8", "C8", "CJ", "CJ"] }, {}]
        expect.a.score = 1
        expect.legal = ["play C6 C6 C8 C8 C2 C2", "play C6 C6 C8 C8 CJ CJ"]"#,
    );
}
