//! Standing answers in a room.

use serde_json::{Value, json};

use super::{Evening, open};
use crate::play::host::Plan;

const TOML: &str = r#"
    deck.standard = 1
    stage.all.run = "all"
    verb.storm = { fields = { card = "card" }, timings = { stormy = "" }, run = "blow" }
    verb.rain = { fields = { seat = "seat", amount = 1 }, timings = { rained = "seat" }, run = "blow", summary = "{amount} drops fall on {seat}" }
    skill.bucket = { name = "Bucket", text = "Catch it.", on = "rained", effects = [{ type = "draw_cards" }] }"#;

const STORMS: &str = r#"
    fn blow(event) { for n in 0..3 { table.seats[0].may("A heart?", pick().cards(1, "heart")); } }
    fn all() {
        let me = table.seats[0];
        me.gain(table.find("H2"));
        for id in ["S2", "S3"] { let card = table.find(id); me.gain(card); storm(card.first); }
        me.act("Done?", ["yes", "no"]);
    }"#;

fn prompts(evening: &Evening) -> Vec<Value> {
    let mut asked = evening.all(1, "question");
    asked.dedup_by_key(|question| question["question"].clone());
    asked.iter().map(|question| question["prompt"].clone()).collect()
}

#[test]
fn never_is_kept_with_the_room_until_it_is_undone() {
    let script = r#"fn all() { let me = table.seats[0]; for n in 0..3 { me.may("Tea?", "yes"); me.act("Go on?", ["yes", "no"]); } }"#;
    let mut evening = Evening::new("stage.all.run = \"all\"", script, &["host"], Plan::default());
    evening.reply(1, json!({ "type": "remember", "id": "never" }));
    let kept = evening.last(1, "remembered");
    assert_eq!(kept["answers"][0]["name"], "never ask me: Tea?");
    assert!(open(&evening.services).1.messages.iter().any(|(_, message)| json!(message) == kept));
    evening.reply(1, json!({ "answer": "yes" }));
    evening.say(1, json!({ "type": "forget", "id": kept["answers"][0]["id"] }));
    evening.reply(1, json!({ "answer": "yes" }));
    assert_eq!(prompts(&evening), ["Tea?", "Go on?", "Go on?", "Tea?"]);
}

#[test]
fn a_pass_for_the_rest_of_a_card_ends_with_that_card() {
    let mut evening = Evening::new(TOML, STORMS, &["host"], Plan::default());
    (0..2).for_each(|_| evening.reply(1, json!({ "type": "remember", "id": "rest" })));
    assert_eq!(prompts(&evening), ["A heart?", "A heart?", "Done?"]);
    assert_eq!(evening.last(1, "remembered"), Value::Null);
}

#[test]
fn a_skill_is_always_used_and_its_offer_says_what_is_going_on() {
    let script = r#"
        fn blow(event) { event.fire("rained"); }
        fn all() {
            let me = table.seats[0];
            me.grant("bucket");
            for n in 2..5 { me.rain(n); }
            me.score = me.hand.len();
        }"#;
    let mut evening = Evening::new(TOML, script, &["host"], Plan::default());
    evening.reply(1, json!({ "type": "remember", "id": "always bucket" }));
    assert!(
        matches!(&prompts(&evening)[..], [only] if only.as_str().unwrap().starts_with("2 drops fall on"))
    );
    assert_eq!(evening.last(1, "over")["scores"], json!([3]));
}

#[test]
fn a_standing_pass_takes_as_long_as_any_other_in_an_even_window() {
    let script = r#"
        fn all() {
            let me = table.seats[0];
            me.gain(table.find("H2"));
            for n in 0..2 { me.may("A heart?", pick().cards(1, "heart")); }
        }"#;
    let plan = Plan { window: 30, ..Plan::default() };
    let mut evening = Evening::new("deck.standard = 1\nstage.all.run = \"all\"", script, &["host"], plan);
    evening.reply(1, json!({ "type": "remember", "id": "never" }));
    evening.wait(45);
    assert_eq!(evening.last(1, "over"), Value::Null);
    evening.wait(45);
    assert_eq!(evening.last(1, "over")["type"], "over");
    assert_eq!(prompts(&evening).len(), 1);
}
