//! One damaged file costs only its own table.

use std::path::Path;

use serde_json::json;

use crate::rig::Server;
use crate::{room_file, write_game};

const GAMES: &str = "one.toml two.toml";

fn two_finished_games(folder: &Path) -> [String; 2] {
    let script = "fn all() { table.seats[0].ask(\"Go?\", \"yes\"); }";
    ["one", "two"]
        .iter()
        .for_each(|name| write_game(folder, name, "players = 1\nstage.all.run = \"all\"", script));
    let server = Server::start(folder, GAMES);
    ["one", "two"].map(|game| {
        let (room, token) = server.create(&json!({ "game": game, "seats": ["host"] }));
        server.join(&room, Some(&token)).play_out();
        room
    })
}

fn replays(server: &Server) -> [u16; 2] {
    [1, 2].map(|number| server.http(&format!("GET /api/results/{number}/replay HTTP/1.1"), "").0)
}

#[test]
fn emptied_rules_do_not_stop_the_lists_or_new_tables() {
    let folder = tempfile::tempdir().unwrap();
    two_finished_games(folder.path());
    for file in folder.path().join("paiju-data/rules").read_dir().unwrap() {
        std::fs::write(file.unwrap().path(), "").unwrap();
    }
    let server = Server::start(folder.path(), GAMES);
    assert_eq!(server.http("GET /api/games HTTP/1.1", "").0, 200);
    let (room, token) = server.create(&json!({ "game": "one", "seats": ["host"] }));
    assert_eq!(server.join(&room, Some(&token)).until("question")["prompt"], "Go?");
}

#[test]
fn a_blank_or_damaged_line_of_results_leaves_the_others_their_numbers() {
    let folder = tempfile::tempdir().unwrap();
    two_finished_games(folder.path());
    let path = folder.path().join("paiju-data/results.ron");
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, text.replace('\n', "\n\n")).unwrap();
    assert_eq!(replays(&Server::start(folder.path(), GAMES)), [200, 200]);
    std::fs::write(&path, text.replacen("room", "???", 1)).unwrap();
    assert_eq!(replays(&Server::start(folder.path(), GAMES)), [404, 200]);
}

#[test]
fn the_replay_of_a_removed_room_is_not_found() {
    let folder = tempfile::tempdir().unwrap();
    let [first, _] = two_finished_games(folder.path());
    std::fs::remove_file(room_file(folder.path(), &first)).unwrap();
    assert_eq!(replays(&Server::start(folder.path(), GAMES)), [404, 200]);
}

#[test]
fn a_folder_with_only_litter_is_taken_and_made_private() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("paiju-data");
    std::fs::create_dir_all(data.join("lost+found")).unwrap();
    std::fs::write(data.join(".DS_Store"), "x").unwrap();
    assert_eq!(Server::start(folder.path(), "hearts").get("/api/status")["rooms"], 0);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::PermissionsExt::mode(&data.metadata().unwrap().permissions()) & 0o777,
        0o700
    );
}

#[test]
fn a_panic_inside_rhai_halts_the_table_as_a_fault_of_its_script() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        "fn all() { table.seats[0].ask(\"Go?\", \"yes\"); const PRICES = #{ low: 1 }; PRICES.low = 2; }";
    write_game(folder.path(), "toy", "players = 1\nstage.all.run = \"all\"", script);
    let server = Server::start(folder.path(), "toy.toml");
    let (room, token) = server.create(&json!({ "game": "toy", "seats": ["host"] }));
    let mut client = server.join(&room, Some(&token));
    let question = client.until("question");
    client.answer(&question, 0);
    let halted = client.until("halted refused").to_string();
    assert!(halted.contains("toy.rhai") && !halted.contains("disk"), "{halted}");
}
