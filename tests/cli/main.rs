//! The `paiju` binary, used from an empty folder as a designer or a player would use it.

mod bots;
mod chinese;
mod compat;
mod console;
mod corners;
mod designer;
mod docs;
mod engine;
mod fairness;
mod files;
mod hidden;
mod lasting;
mod mistakes;
mod names;
mod order;
mod questions;
mod records;
mod runaways;
mod sandbox;
mod saves;
mod sharing;
mod sheets;
mod sim;
mod teams;
mod zones;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

struct Desk(tempfile::TempDir);

struct Run {
    status: Option<i32>,
    out: String,
    /// Both streams.
    all: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    /// Writes the game `g`, for two with a standard deck unless `toml` says otherwise. It starts at `begin()`.
    fn game(&self, toml: &str, script: &str) -> &Self {
        let usual = [("api", "2"), ("players", "2"), ("deck.standard", "1"), ("stage.only.run", "\"begin\"")];
        let missing = usual.iter().filter(|(key, _)| !toml.lines().any(|line| line.starts_with(key)));
        let head: String = missing.map(|(key, value)| format!("{key} = {value}\n")).collect();
        self.write("g/game.toml", format!("{head}{toml}")).write("g/game.rhai", script)
    }

    /// Runs some test cases of the game `g`, all of which must pass.
    #[track_caller]
    fn passes(&self, cases: &str) -> &Self {
        let count = cases.matches("[[case]]").count();
        self.write("g/game.test.toml", cases).run("test g").exits(0).says(&format!("{count} passed"));
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(std::env::var("PAIJU").unwrap_or(env!("CARGO_BIN_EXE_paiju").into()));
        command.args(args.split(' ').map(|arg| arg.replace('␣', " "))).current_dir(self.0.path());
        command.env("LC_ALL", "C").env("TMPDIR", self.0.path()).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &str) -> Run {
        self.type_into(args, "")
    }

    fn type_into(&self, args: &str, input: &str) -> Run {
        let mut child = self.command(args).spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let out = String::from_utf8(output.stdout).unwrap();
        Run {
            status: output.status.code(),
            all: format!("{out}{}", String::from_utf8(output.stderr).unwrap()),
            out,
        }
    }
}

impl Run {
    #[track_caller]
    fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{}", self.all);
        self
    }

    #[track_caller]
    fn says(&self, text: &str) -> &Self {
        assert!(self.all.contains(text), "`{text}` is not in:\n{}", self.all);
        self
    }

    #[track_caller]
    fn never_says(&self, text: &str) -> &Self {
        assert!(!self.all.contains(text), "`{text}` is in:\n{}", self.all);
        self
    }

    /// The messages of `play --json` that have this type.
    fn messages(&self, kind: &str) -> Vec<serde_json::Value> {
        let all = self.out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        all.filter(|message| message["type"] == kind).collect()
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

const PACK: &str = "api = 2\ngame = \"sanguosha\"\n";

/// A hero whose one skill, `knack`, is left to a script.
const HERO: &str = "api = 2\ngame = \"sanguosha\"\n[hero.mine]\nskills = [\"knack\"]\n[skill.knack]\n";

#[test]
fn the_built_in_tests_pass() {
    Desk::new().run("test").exits(0).says(" passed, 0 failed");
}

#[test]
fn a_copy_of_any_game_or_example_passes_its_tests() {
    for game in ["guandan", "holdem", "gin-rummy", "skirmish", "lanterns", "klondike", "big-two"] {
        let desk = Desk::new();
        desk.run(&format!("new game mine --from {game}")).exits(0);
        desk.run("test mine").exits(0).says(" passed, 0 failed");
    }
}

#[test]
fn skills_from_different_packs_work_together() {
    let folder = format!("{}/tests/packs", env!("CARGO_MANIFEST_DIR").replace(' ', "␣"));
    Desk::new().run(&format!("test {folder}")).exits(0).says(" passed, 0 failed");
}

#[test]
fn a_wrong_command_line_is_status_2() {
    let desk = Desk::new();
    let wrong = [
        ("play sangosha", "did you mean `sanguosha`?"),
        ("sim sanguosha --players 11", "2 to 10 seats"),
        ("sim sanguosha --hero zhangfie", "did you mean `zhangfei`?"),
        ("sim sanguosha --set draw_per_turn=many", "must be a number"),
        ("sim sanguosha --bots clever", "unknown bot"),
        ("play sanguosha --seat 9", "no seat `9`"),
        ("frobnicate", "unrecognized subcommand"),
    ];
    for (args, message) in wrong {
        desk.run(args).exits(2).says(message);
    }
}
