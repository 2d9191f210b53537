//! Timers, response windows, and rooms that go wrong.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::rig::Server;
use crate::{last_record, write_game};

#[test]
fn when_time_is_up_a_seat_passes_or_a_bot_answers() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"
        fn all() {
            let me = table.seats[0];
            me.score = me.may("Well?", verb("bid").number(7, 7)).number + me.ask("Well?", verb("bid").number(1, 1)).number;
        }
        fn bot(me, question) { question.answers()[0] }"#;
    write_game(folder.path(), "toy", "players = 1\nstage.all.run = \"all\"\nbot.answer = \"bot\"", script);
    let server = Server::start(folder.path(), "toy.toml");
    let mut clients = ["pass", "bot"].map(|late| {
        let (room, token) =
            server.create(&json!({ "game": "toy", "seats": ["host"], "timer": 1, "late": late }));
        server.join(&room, Some(&token))
    });
    assert!(clients[0].until("question")["seconds"].as_f64().unwrap() <= 1.0);
    assert_eq!(clients.map(|mut client| client.until("over")["scores"][0].clone()), [1, 8]);
}

#[test]
fn an_even_window_looks_the_same_whatever_a_hand_holds() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"
        fn all() {
            let me = table.seats[0];
            me.next.gain(table.find(options.second), "");
            me.previous.gain(table.find(options.third), "");
            me.act("Ready?", "yes");
            let answer = me.others.ask_first("A heart?", pick().cards(1, "heart"));
            say("{0} responds.", answer.seat);
        }"#;
    write_game(
        folder.path(),
        "toy",
        "players = 3\nstage.all.run = \"all\"\noptions = { second = \"\", third = \"\" }",
        script,
    );
    let server = Server::start(folder.path(), "toy.toml --seed 1");
    let play = |second: &str, third: &str, reply: &str| {
        let options = json!({ "second": second, "third": third });
        let (room, token) = server.create(
            &json!({ "game": "toy", "seats": ["host", "friend", "friend"], "window": 2, "options": options }),
        );
        let (mut host, mut friends) =
            (server.join(&room, Some(&token)), [(); 2].map(|()| server.join(&room, None)));
        friends.iter_mut().for_each(|friend| drop(friend.sit()));
        let (ready, start) = (host.until("question"), Instant::now());
        host.answer(&ready, 0);
        for (friend, _) in friends.iter_mut().zip([second, third]).filter(|(_, card)| card.starts_with('H')) {
            let question = friend.until("question");
            friend.send(&json!({ "question": question["question"], "answer": reply }));
        }
        let seen: Vec<Value> =
            std::iter::repeat_with(|| host.hear()).take_while(|message| message["type"] != "over").collect();
        (
            seen.into_iter().filter(|message| message["type"] != "room").collect::<Vec<_>>(),
            start.elapsed(),
            last_record(&server),
        )
    };
    let (without, took, record) = play("S2", "S3", "pass");
    assert!(took >= Duration::from_secs(2) && record.winners().is_some());
    for (second, third) in [("H2", "S3"), ("H2", "H3")] {
        let (with, took, record) = play(second, third, "pass");
        assert!(took >= Duration::from_secs(2) && record.winners().is_some());
        assert_eq!(with, without);
    }
    assert_eq!(play("S2", "H3", "pick H3").2.log(None).pop().unwrap().text, "Seat c responds.");
}

#[test]
fn a_thinking_bot_and_a_failing_script_hold_up_no_other_room() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"
        fn turn(me) {
            me.score += me.act("Well?", verb("bid").number(1, 3)).number;
            if options.fails { loop {} }
            if table.round > 2000 { finish(); }
        }"#;
    let toml = "players = 2\nstage.all.turn = \"turn\"\noptions.fails = false\nbot.playouts = 1_000_000";
    write_game(folder.path(), "toy", toml, script);
    let server = Server::start(folder.path(), "toy.toml crazy-eights");
    let open = |table: Value| {
        let (room, token) = server.create(&table);
        (server.join(&room, Some(&token)), room)
    };
    let _thinking = open(json!({ "game": "toy", "seats": ["search", "host"] }));
    let (mut host, room) =
        open(json!({ "game": "toy", "seats": ["host", "random"], "options": { "fails": "true" } }));
    let question = host.until("question");
    host.answer(&question, 0);
    assert_eq!(host.until("halted accepted")["errors"][0]["line"], 4);
    assert_eq!(server.join(&room, None).until("halted")["errors"], json!([]));
    assert_eq!(
        open(json!({ "game": "crazy-eights", "seats": ["host", "rule"] })).0.play_out()["type"],
        "over"
    );
}

#[test]
fn the_host_can_give_a_bot_the_seat_of_a_friend_who_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), "crazy-eights");
    let (room, token) = server.create(&json!({ "game": "crazy-eights", "seats": ["friend", "host"] }));
    let mut host = server.join(&room, Some(&token));
    let theirs = server.join(&room, None).sit();
    while !matches!(host.until("room"), room if room["started"] == true && room["seats"][0]["online"] == false)
    {
    }
    host.send(&json!({ "type": "bot", "seat": 1, "kind": "rule" }));
    host.play_out();
    assert_eq!(server.join(&room, Some(&theirs)).until("room")["you"], 1);
    assert_eq!(server.get(&format!("/api/results?rooms={room},other"))["over"], json!([room]));
}

#[test]
fn a_bad_option_is_refused_in_the_words_of_the_form() {
    let folder = tempfile::tempdir().unwrap();
    let toml = "players = 1\nstage.all.run = \"all\"\noptions.laps = { default = 2, least = 1, text = \"Laps to run\" }";
    write_game(folder.path(), "toy", toml, "fn all() {}");
    let table = json!({ "game": "toy", "seats": ["host"], "options": { "laps": "0" } });
    let (status, reply) = Server::start(folder.path(), "toy.toml").try_create(&table);
    assert!(status == 400 && reply.contains("“Laps to run” must be at least 1."), "{reply}");
}
