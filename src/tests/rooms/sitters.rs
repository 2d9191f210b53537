//! People who come and go, and bots that play for them.

use serde_json::json;

use super::Evening;
use crate::play::host::Plan;

const TURNS: &str = r#"
    fn turn(me) {
        me.score += me.act("Well?", verb("bid").number(1, 1)).number;
        if table.round == 3 && me == table.seats[1] { finish(); }
    }"#;

fn evening(seats: &[&str], timer: u16) -> Evening {
    Evening::new("stage.all.turn = \"turn\"", TURNS, seats, Plan { timer, ..Plan::default() })
}

fn bid(evening: &mut Evening, client: u64) {
    evening.reply(client, json!({ "answer": "bid 1" }));
}

#[test]
fn a_friend_whose_seat_went_to_a_bot_has_it_back_and_her_chat_keeps_her_name() {
    let mut evening = evening(&["host", "friend"], 0);
    evening.sit(2, "Friend");
    evening.say(2, json!({ "type": "chat", "text": "back soon", "id": 5 }));
    evening.leave(2);
    evening.say(1, json!({ "type": "bot", "seat": 2, "kind": "rule" }));
    assert_eq!(evening.last(1, "room")["seats"][1]["playing_for"], "Friend");
    bid(&mut evening, 1);

    evening.heard.clear();
    evening.join(2);
    assert_eq!(evening.last(2, "room")["you"], 2);
    assert!(evening.last(2, "notice")["text"].as_str().unwrap().contains("yours again"));
    evening.say(2, json!({ "type": "chat", "text": "back soon", "id": 5 }));
    assert_eq!(evening.all(2, "chat").iter().map(|line| &line["name"]).collect::<Vec<_>>(), ["Friend"]);
    evening.join(1);
    bid(&mut evening, 1);
    assert_eq!(evening.last(2, "question")["view"]["round"], 2);
}

#[test]
fn the_game_goes_on_without_its_host_and_the_rematch_frees_their_seat() {
    let mut evening = evening(&["host", "friend"], 0);
    evening.sit(2, "Friend");
    assert_eq!(evening.last(2, "room")["host"], false);
    evening.leave(1);
    assert_eq!(evening.last(2, "room")["host"], true);
    evening.say(2, json!({ "type": "bot", "seat": 1, "kind": "rule" }));
    (0..3).for_each(|_| bid(&mut evening, 2));
    assert_eq!(evening.last(2, "over")["scores"], json!([3, 3]));

    evening.say(2, json!({ "type": "rematch" }));
    let entries = evening.services.entries.lock().unwrap();
    let sitting = entries.iter().filter_map(|entry| match entry {
        crate::play::host::Entry::Sit { name, .. } => Some(name),
        _ => None,
    });
    assert_eq!(sitting.collect::<Vec<_>>(), ["Friend"]);
}

#[test]
fn an_absent_seat_is_waited_for_once() {
    let mut evening = evening(&["host", "friend"], 30);
    evening.sit(2, "Friend");
    evening.leave(2);
    bid(&mut evening, 1);
    evening.wait(60);
    assert_eq!(evening.last(1, "late")["seat"], 2);
    (0..2).for_each(|_| bid(&mut evening, 1));
    assert_eq!(evening.last(1, "over")["scores"], json!([3, 3]));
}

#[test]
fn a_player_can_stand_up_only_before_the_start() {
    let mut evening = evening(&["host", "friend", "friend"], 0);
    evening.sit(2, "Friend");
    evening.say(2, json!({ "type": "stand" }));
    assert_eq!(evening.last(1, "room")["seats"][1]["free"], true);
    evening.sit(3, "Third");
    evening.sit(4, "Fourth");
    evening.say(3, json!({ "type": "stand" }));
    assert!(evening.last(3, "refused")["reason"].as_str().unwrap().contains("has started"));
}

#[test]
fn a_bot_plays_for_a_person_until_they_take_the_seat_back() {
    let mut evening = evening(&["host", "rule"], 0);
    evening.say(1, json!({ "type": "autoplay", "on": true }));
    evening.wait(20);
    assert_eq!(evening.last(1, "question")["view"]["round"], 2);
    evening.say(1, json!({ "type": "autoplay", "on": false }));
    evening.wait(20);
    assert_eq!(evening.last(1, "question")["view"]["round"], 2);
}

#[test]
fn a_hint_that_is_cancelled_or_overtaken_is_not_sent() {
    let mut evening = evening(&["host", "rule"], 0);
    let mut hint = |then: fn(&mut Evening)| {
        evening.reply(1, json!({ "type": "hint", "cancellable": true }));
        then(&mut evening);
        evening.hints.pop().unwrap().think().is_some()
    };
    assert!(hint(|_| {}));
    assert!(!hint(|evening| evening.say(1, json!({ "type": "cancel" }))));
    assert!(!hint(|evening| bid(evening, 1)));
}

#[test]
fn a_halted_table_takes_another_answer() {
    let script = r#"fn all() { let me = table.seats[0]; me.score = 6 / me.act("Well?", verb("bid").number(0, 3)).number; }"#;
    let mut evening = Evening::new("stage.all.run = \"all\"", script, &["host"], Plan::default());
    evening.reply(1, json!({ "answer": "bid 0" }));
    let again = evening.last(1, "halted")["question"].clone();
    assert_eq!(again["prompt"], "Well?");
    evening.say(1, json!({ "question": again["question"], "answer": "bid 2" }));
    assert_eq!(evening.last(1, "over")["scores"], json!([3]));
}
