//! `paiju serve`, over real sockets on loopback.
#![cfg(feature = "server")]

mod compat;
mod connections;
mod damage;
mod durability;
mod guards;
mod rig;
mod rooms;
mod secrecy;
mod studio;

use std::path::Path;

use rig::{Client, Server};
use serde_json::{Value, json};

impl Client {
    /// All that the room has said so far. A room deals with its letters in order, so it is enough to send
    /// one that is sure to be refused.
    fn drain(&mut self) -> Vec<Value> {
        self.send(&json!({ "type": "chat" }));
        let is_marker = |message: &Value| message["reason"] == "missing field `text`";
        std::iter::repeat_with(|| self.hear()).take_while(|message| !is_marker(message)).collect()
    }

    /// Takes the first free seat, and gives its token.
    fn sit(&mut self) -> String {
        self.send(&json!({ "type": "sit", "name": "Friend" }));
        self.until("seated")["token"].as_str().unwrap().into()
    }

    fn play_out(&mut self) -> Value {
        for nth in 0.. {
            match self.until("question over") {
                over if over["type"] == "over" => return over,
                question => self.answer(&question, nth),
            }
        }
        unreachable!()
    }
}

fn room_file(folder: &Path, room: &str) -> std::path::PathBuf {
    folder.join(format!("paiju-data/rooms/{room}.ron"))
}

fn write_game(folder: &Path, name: &str, toml: &str, script: &str) {
    std::fs::write(folder.join(format!("{name}.toml")), format!("api = 1\ndeck.standard = 1\n{toml}"))
        .unwrap();
    std::fs::write(folder.join(format!("{name}.rhai")), script).unwrap();
}

/// The record of the latest game, played through by the library.
fn last_record(server: &Server) -> paiju::Game {
    let number = &server.get("/api/results")["games"][0]["number"];
    paiju::Game::from_record(&server.http(&format!("GET /api/results/{number}/record HTTP/1.1"), "").1)
        .unwrap()
}
