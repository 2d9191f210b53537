//! What each release wrote and accepted still works. The files in `tests/compat` never change.

use std::collections::BTreeSet;

use super::Desk;

const RELEASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compat");

fn at(path: &str) -> String {
    format!("{}/{path}", RELEASES.replace(' ', "␣"))
}

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{RELEASES}/{path}")).unwrap()
}

#[test]
fn the_first_releases_records_open_whole_and_play_on() {
    open_records("v1");
}

#[test]
fn the_second_releases_records_open_whole_and_play_on() {
    open_records("v2");
}

/// `records.json` has, for each record, the answers that it holds and how the game then stood.
fn open_records(release: &str) {
    let read = |name: &str| read(&format!("{release}/{name}"));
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
fn the_first_releases_game_pack_and_mod_still_load_pass_and_play() {
    let (desk, [game, pack, change]) = (Desk::new(), ["v1/game", "v1/pack", "v1/mod"].map(at));
    desk.run(&format!("check {game} {pack} {change}")).exits(0);
    desk.run(&format!("test {game} {pack} {change}")).exits(0).says(" passed, 0 failed");
    for bots in ["random", "rule", "search:4"] {
        desk.run(&format!("sim {game} --games 10 --seed 1 --bots {bots} --audit")).exits(0);
    }
    desk.run(&format!("sim {pack} --pack {change} --games 10 --seed 1")).exits(0);
    desk.run(&format!("sim {pack} --pack {change} --games 2 --seed 1 --audit")).exits(0);
}

#[test]
fn the_second_releases_games_pack_mod_and_zip_still_load_pass_and_play() {
    let desk = Desk::new();
    let games = std::fs::read_dir(format!("{RELEASES}/v2/games")).unwrap();
    let games = games.map(|game| format!("games/{}", game.unwrap().file_name().display()));
    for path in games.chain(["pack", "mod", "shared.zip"].map(String::from)) {
        let path = at(&format!("v2/{path}"));
        desk.run(&format!("test {path}")).exits(0).says(" passed, 0 failed");
        desk.run(&format!("sim {path} --games 1 --seed 1")).exits(0);
    }
}

/// The names in what the second release promises of scripts and of Sanguosha, that the first had nowhere.
fn later_names() -> Vec<String> {
    let names = |text: &str| -> BTreeSet<String> {
        text.split(|c: char| !c.is_ascii_lowercase() && !c.is_ascii_digit() && c != '_')
            .map(String::from)
            .collect()
    };
    let later = read("v2/surface.txt");
    let later = later.lines().filter(|line| line.starts_with("script ") || line.starts_with("sanguosha "));
    let last_words =
        later.filter_map(|line| line.trim_end_matches(" =").split('/').next()?.rsplit([' ', '.']).next());
    let first = names(&(read("v1/surface.txt") + include_str!("../../rules/first-release.txt")));
    let all: BTreeSet<&str> = last_words.filter(|name| name.is_ascii() && !name.contains('-')).collect();
    let is_new = |name: &&str| name.starts_with(|c: char| c.is_ascii_lowercase()) && !first.contains(*name);
    all.into_iter().chain(["any_number"]).filter(is_new).map(String::from).collect()
}

#[test]
fn a_first_release_pack_may_have_its_own_of_every_name_that_has_been_added() {
    let names = later_names();
    assert!(names.len() > 500 && names.contains(&"history".into()) && names.contains(&"shields".into()));
    // How each is declared, in TOML and in a script, and a number that is 1 if the pack has got its own.
    let kinds = [
        ("", "fn NAME() { 1 }", "NAME()"),
        ("", "fn NAME(seat, amount) { amount }", "NAME(me, 1)"),
        ("var.NAME = { default = 1, shown = \"never\" }", "", "me.NAME"),
        (
            "skill.NAME.tags = [\"marker\"]",
            "",
            "{ me.grant(\"NAME\"); if me.has_skill(\"NAME\") { 1 } else { 0 } }",
        ),
        ("card.NAME = { copies = 0, worth = 1 }", "", "new_card(\"NAME\").worth"),
    ];
    for (toml, script, own) in kinds {
        let each =
            |text: &str| names.iter().map(|name| text.replace("NAME", name) + "\n").collect::<String>();
        let desk = Desk::new();
        desk.write(
            "old.toml",
            format!("api = 1\ngame = \"sanguosha\"\nskill.count_them = {{}}\n{}", each(toml)),
        );
        let count = format!(
            "skill(\"count_them\").action().run(|me| {{\n{}}});",
            each(&format!("me.score += {own};"))
        );
        desk.write("old.rhai", each(script) + &count);
        let case = "[[case]]\nseats = [{ skills = [\"count_them\"] }, {}]\nsteps = [\"a: count_them\"]\nexpect.a.score = ";
        desk.write("old.test.toml", format!("{case}{}", names.len())).run("test old.test.toml").exits(0);
        desk.run(&format!("test {} --pack old.toml", at("v1/mod"))).exits(0);
        desk.run("sim old.toml --pack yijiang --pack modern --games 4 --seed 1").exits(0);
    }
}
