//! Nothing that was acknowledged is lost.

use std::io::Write;
use std::process::Command;

use serde_json::{Value, json};

use crate::rig::Server;
use crate::{last_record, room_file};

#[test]
fn every_room_resumes_after_a_kill_and_a_torn_write() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Server::start(folder.path(), "sanguosha hearts blackjack --seed 11");
    let mut server = start();
    let tables = [
        json!({ "game": "sanguosha", "heroes": ["huatuo", "huatuo"], "seats": ["host", "random", "random", "random", "random"] }),
        json!({ "game": "hearts", "options": { "deals": "2" }, "seats": ["rule", "host", "rule", "rule"] }),
        json!({ "game": "hearts", "options": { "deals": "2" }, "seats": ["host", "rule", "rule", "random"] }),
    ];
    let rooms = tables.map(|table| server.create(&table));
    let mut known: Vec<Option<(Value, bool)>> = vec![None; rooms.len()];
    for life in 0..4 {
        for ((room, token), known) in rooms.iter().zip(&mut known) {
            let mut client = server.join(room, Some(token));
            let mut question = client.until("question");
            match known.take() {
                // An answer that was on its way may or may not have been taken.
                Some((last, true)) => {
                    assert!(question == last || question["question"].as_u64() > last["question"].as_u64())
                }
                Some((last, false)) => assert_eq!(question, last),
                None => {}
            }
            client.answer(&question, 0);
            client.until("accepted");
            question = client.until("question");
            if life % 2 == 1 {
                client.answer(&question, 0);
            }
            *known = Some((question, life % 2 == 1));
        }
        drop(server);
        for file in rooms
            .iter()
            .map(|(room, _)| room_file(folder.path(), room))
            .chain([folder.path().join("paiju-data/results.ron")])
        {
            std::fs::File::options()
                .append(true)
                .open(file)
                .unwrap()
                .write_all(b"Game(Answer((seat:1,answer:(verb:\"\xe6")
                .unwrap();
        }
        server = start();
    }
    for (room, token) in &rooms {
        let over = server.join(room, Some(token)).play_out();
        assert_eq!(json!(last_record(&server).winners()), over["winners"]);
    }
    drop(server);
    let results = start().get("/api/results");
    assert_eq!((results["games"].as_array().unwrap().len(), &results["players"][0]["games"]), (3, &json!(3)));
    assert_eq!(
        folder.path().join("paiju-data/rules").read_dir().unwrap().count(),
        3,
        "two tables of Hearts share one"
    );
}

#[test]
fn a_room_keeps_its_rules_when_their_files_change() {
    let folder = tempfile::tempdir().unwrap();
    let write = |prompt: &str| {
        let script = format!("fn all() {{ table.seats[0].ask(\"{prompt}\", \"yes\"); }}");
        crate::write_game(folder.path(), "toy", "players = 1\nstage.all.run = \"all\"", &script);
    };
    write("Old?");
    let (room, token) =
        Server::start(folder.path(), "toy.toml").create(&json!({ "game": "toy", "seats": ["host"] }));
    write("New?");
    assert_eq!(
        Server::start(folder.path(), "hearts").join(&room, Some(&token)).until("question")["prompt"],
        "Old?"
    );
}

#[test]
fn a_folder_that_cannot_be_used_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let complaint = |data: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_paiju"));
        let output = command
            .args(["serve", "hearts", "--port", "0", "--data", data])
            .current_dir(folder.path())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    let server = Server::start(folder.path(), "hearts");
    assert!(complaint("paiju-data").contains("in use by another server"));
    assert!(complaint(".").contains("holds other files"));

    let (room, token) =
        server.create(&json!({ "game": "hearts", "seats": ["host", "rule", "rule", "rule"] }));
    let damaged =
        std::fs::read_to_string(room_file(folder.path(), &room)).unwrap().replacen("Bot(", "Bot", 1);
    std::fs::write(room_file(folder.path(), &room), &damaged).unwrap();
    assert!(server.join(&room, Some(&token)).hear()["reason"].as_str().unwrap().contains("cannot read"));
    assert_eq!(std::fs::read_to_string(room_file(folder.path(), &room)).unwrap(), damaged);

    drop(server);
    std::fs::write(folder.path().join("paiju-data/format"), "paiju data, format 2\n").unwrap();
    assert!(complaint("paiju-data").contains("newer paiju"));
}
