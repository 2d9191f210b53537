//! What the first release wrote and accepted still works. The files in `tests/compat` never change.

use super::Desk;

const V1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compat/v1");

fn at(path: &str) -> String {
    format!("{}/{path}", V1.replace(' ', "␣"))
}

/// `records.json` has, for each record, the answers that it holds and how the game then stood.
#[test]
fn every_record_opens_whole_and_every_save_plays_on() {
    let read = |name: &str| std::fs::read_to_string(format!("{V1}/{name}")).unwrap();
    let records: serde_json::Map<String, serde_json::Value> =
        serde_json::from_str(&read("records.json")).unwrap();
    assert!(records.len() >= 16);
    for (name, expected) in records {
        let desk = Desk::new();
        desk.write("game.ron", read(&format!("records/{name}")));
        desk.run("replay game.ron")
            .exits(0)
            .says(&format!("Verified: {} answers", expected["answers"]))
            .never_says("warning");
        let last = desk.run("play --resume game.ron --json").exits(0).out.lines().last().unwrap().to_owned();
        let last: serde_json::Value = serde_json::from_str(&last).unwrap();
        for (key, value) in expected["then"].as_object().unwrap() {
            assert_eq!(&last[key], value, "{key} of {name}");
        }
        desk.run("play --resume game.ron --seat none").exits(0).says("Game over");
        desk.run("replay game.ron").exits(0).says("Game over");
    }
}

#[test]
fn a_game_a_pack_and_a_mod_still_load_pass_and_play() {
    let (desk, [game, pack, change]) = (Desk::new(), ["game", "pack", "mod"].map(at));
    desk.run(&format!("check {game} {pack} {change}")).exits(0);
    desk.run(&format!("test {game} {pack} {change}")).exits(0).says(" passed, 0 failed");
    for bots in ["random", "rule", "search:4"] {
        desk.run(&format!("sim {game} --games 10 --seed 1 --bots {bots} --audit")).exits(0);
    }
    desk.run(&format!("sim {pack} --pack {change} --games 10 --seed 1")).exits(0);
    desk.run(&format!("sim {pack} --pack {change} --games 2 --seed 1 --audit")).exits(0);
}
