//! HTTP and WebSockets as browsers and proxies use them.

use std::io::{Read, Write};

use serde_json::json;
use tungstenite::Message;

use crate::rig::{Client, Server};
use crate::write_game;

#[test]
fn a_silent_connection_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), "hearts");
    let head = format!("POST /api/rooms HTTP/1.1\r\nHost: {}\r\n", server.address);
    let half_a_body = format!("{head}Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{{");
    let streams = ["", &head, &half_a_body].map(|sent| {
        let mut stream = server.connect();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    });
    for mut stream in streams {
        stream.read_to_end(&mut Vec::new()).expect("the server ends it");
    }
}

#[test]
fn a_socket_may_ping_before_it_joins_and_is_closed_cleanly() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), "blackjack");
    let (room, token) = server.create(&json!({ "game": "blackjack", "seats": ["host"] }));
    let address = format!("ws://{}/api/rooms/{room}/socket", server.address);
    let mut client = Client(tungstenite::client(address, server.connect()).unwrap().0);
    client.0.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(client.0.read().unwrap(), Message::Pong("there?".into()));
    client.send(&json!({ "type": "join", "token": token }));
    client.until("question");
    client.0.close(None).unwrap();
    let end = std::iter::repeat_with(|| client.0.read()).find_map(Result::err).unwrap();
    assert!(matches!(end, tungstenite::Error::ConnectionClosed), "{end}");
}

#[test]
fn part_of_a_sound_can_be_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let toml = "players = 1\nstage.all.run = \"all\"\nlook.table.sound = \"tune.ogg\"";
    write_game(folder.path(), "toy", toml, "fn all() { table.seats[0].ask(\"Go?\", \"yes\"); }");
    std::fs::write(folder.path().join("tune.ogg"), "0123456789").unwrap();
    let server = Server::start(folder.path(), "toy.toml");
    let (room, token) = server.create(&json!({ "game": "toy", "seats": ["host"] }));
    let rules = server.join(&room, Some(&token)).until("rules").to_string();
    let id = rules.split("files/").nth(1).unwrap().split('"').next().unwrap();
    assert_eq!(
        server.http(&format!("GET /files/{id} HTTP/1.1\r\nRange: bytes=2-4"), ""),
        (206, "234".into())
    );
}

#[test]
fn a_proxy_on_another_port_is_allowed_by_its_name_and_port() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), "hearts --allow-host cards.example:8443");
    let status = |headers: &str| server.http(&format!("GET /api/status HTTP/1.1\r\n{headers}"), "").0;
    let from_the_proxy = "Origin: https://cards.example:8443";
    assert_eq!(status(&format!("Host: cards.example:8443\r\n{from_the_proxy}")), 200);
    assert_eq!(status(&format!("Host: cards.example\r\n{from_the_proxy}")), 200);
    assert_eq!(status(from_the_proxy), 200);
    assert_eq!(status("Host: cards.example\r\nOrigin: https://cards.example:9000"), 403);
}
