//! What the server refuses.

use serde_json::{Value, json};

use crate::rig::Server;
use crate::room_file;

fn hearts() -> Value {
    json!({ "game": "hearts", "seats": ["host", "friend", "rule", "rule"] })
}

#[test]
fn forged_repeated_and_oversized_messages_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), "hearts");
    let (room, token) = server.create(&hearts());
    let [mut host, mut friend, mut forger] =
        [Some(&token[..]), None, Some("0123")].map(|token| server.join(&room, token));
    friend.sit();
    let (mine, theirs) = (host.until("question"), friend.until("question"));
    friend.answer(&theirs, 0);
    friend.until("accepted");
    let file = || std::fs::read_to_string(room_file(folder.path(), &room)).unwrap();
    let before = file();
    assert!(!before.contains(&token));

    let answer =
        |question: &Value, answer: Value| json!({ "question": question["question"], "answer": answer });
    let draft = |picks: Value| json!({ "type": "draft", "question": mine["question"], "picks": picks });
    let legal = answer(&mine, mine["answers"][0].clone());
    let their_card = &theirs["cards"][0]["number"];
    let tries = [
        (2, legal.clone(), "no seat"),
        (2, json!({ "type": "chat", "text": "hello" }), "no seat"),
        (2, json!({ "type": "sit", "name": "x", "seat": 1 }), "not free"),
        (1, legal.clone(), "not waiting"),
        (1, answer(&theirs, theirs["answers"][1].clone()), "not waiting"),
        (1, json!({ "type": "bot", "seat": 1, "kind": "rule" }), "only the host"),
        (0, json!({ "type": "bot", "seat": 2, "kind": "rule" }), "not free"),
        (0, json!({ "type": "rematch" }), "not over"),
        (0, json!({ "question": 999, "answer": mine["answers"][0] }), "not waiting"),
        (0, json!({ "question": mine["question"], "answer": "pass", "seat": 2 }), "unknown field"),
        (0, answer(&mine, theirs["answers"][0].clone()), "you have no"),
        (0, draft(json!({ "verb": "give", "cards": [their_card] })), "not enough of those"),
        (0, draft(json!({ "verb": "give", "cards": [65535] })), "not enough of those"),
        (0, draft(json!({ "verb": "give", "seats": [0] })), "no seat"),
        (
            0,
            draft(json!({ "verb": "give", "unseen": [{ "zone": "hand", "seat": 2 }] })),
            "not enough of those",
        ),
        (0, json!({ "type": "undo" }), "not `undo`"),
        (0, json!({ "type": "chat", "text": "x".repeat(301) }), "300 characters"),
        (0, json!({ "type": "chat", "text": "x".repeat(9000) }), "at most 8192 bytes"),
    ];
    let clients = [&mut host, &mut friend, &mut forger];
    for (client, message, reason) in tries {
        clients[client].send(&message);
        let reply = clients[client].until("refused accepted next");
        assert!(reply["reason"].as_str().is_some_and(|said| said.contains(reason)), "{reply} for {message}");
    }
    (0..400).for_each(|_| forger.send(&legal));
    assert!((0..400).any(|_| forger.until("refused")["reason"].as_str().unwrap().contains("too many")));
    let _ = friend.0.send("x".repeat(70_000).into());
    assert_eq!(file(), before);

    host.send(&legal);
    host.send(&legal);
    assert_eq!(host.until("accepted refused"), json!({ "type": "accepted", "question": mine["question"] }));
    assert_eq!(host.until("accepted refused")["type"], "refused");
}

#[test]
fn other_names_and_other_sites_are_turned_away() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), "hearts --allow-host cards.test");
    assert!(server.address.starts_with("127.0.0.1:"));
    let status = |path: &str, header: &str| server.http(&format!("GET {path} HTTP/1.1\r\n{header}"), "").0;
    assert_eq!(status("/", "Host: cards.test:80"), 200);
    assert_eq!(status("/", "Host: other.test"), 403);
    assert_eq!(status("/api/games", &format!("Origin: http://{}", server.address)), 200);
    for origin in ["http://other.test", "null", "http://127.0.0.1:1"] {
        assert_eq!(status("/api/rooms/00/socket", &format!("Origin: {origin}")), 403);
    }
    for path in [
        "/../Cargo.toml",
        "/files/..%2Fpaiju-data%2Fformat",
        "/api/results/1/record",
        "/api/results/0/replay",
    ] {
        assert_eq!(status(path, "Accept: */*"), 404, "{path}");
    }
    assert!(server.join("..%2Fresults", None).hear()["reason"].as_str().unwrap().contains("no such table"));
}

#[test]
fn a_table_has_only_what_the_host_offers() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.toml"), "api = 1\ngame = \"hearts\"\n").unwrap();
    let server = Server::start(folder.path(), "hearts");
    let tries = [
        ("game", json!("gongzhu"), "no such"),
        ("game", json!("./mine.toml"), "no such"),
        ("packs", json!(["./mine.toml"]), "unknown pack"),
        ("packs", json!(["mine"]), "unknown pack"),
        ("options", json!({ "deals": "-1" }), "at least 0"),
        ("seats", json!(["host", "rule"]), "4 seats"),
        ("seats", json!(["rule", "rule", "rule", "rule"]), "exactly one"),
        ("seats", json!(["host", "search:999999", "rule", "rule"]), "a seat is"),
        ("heroes", json!(["nobody"]), "unknown hero"),
        ("seed", json!(1), "unknown field"),
        ("game", json!("x".repeat(9000)), "length limit"),
    ];
    for (key, value, reason) in tries {
        let mut table = hearts();
        table[key] = value;
        let (status, reply) = server.try_create(&table);
        assert!((400..500).contains(&status) && reply.contains(reason), "{status} {reply}");
    }
    assert_eq!(folder.path().join("paiju-data/rooms").read_dir().unwrap().count(), 0);
}

#[test]
fn rooms_are_limited_and_idle_ones_leave_memory() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), "hearts --rooms 1 --idle 0");
    let table = json!({ "game": "hearts", "seats": ["host", "rule", "rule", "rule"] });
    let [(first, token), (second, _)] = [(); 2].map(|()| server.create(&table));
    let mut host = server.join(&first, Some(&token));
    let question = host.until("question");
    assert_eq!(server.try_create(&table).0, 503);
    assert!(server.join(&second, None).hear()["reason"].as_str().unwrap().contains("no room for another"));
    drop(host);
    while server.get("/api/status")["rooms"] != 0 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_eq!(server.join(&first, Some(&token)).until("question"), question);
}
