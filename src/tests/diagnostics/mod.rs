//! Each diagnostic, pinned to its line. In the `.txt` files beside this, a paragraph is one case: its
//! TOML, its script after `> `, a second script after `>> `, and its test file after `? `. Rules that
//! load are then played. They say `api = 1`, so that what the checker foresees is met in play too.
//! After a change, `INSTA_UPDATE=always cargo test --lib diagnostics` writes the snapshots again.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use crate::load::{Location, Overlay};
use crate::play::scenario::{Shelf, TestFile};
use crate::{Bot, Error, Game, Loader, Setup};

const USUAL: [&str; 4] = ["api = 1", "players = 2", "deck.standard = 1", "stage.only.run = \"begin\""];

/// A case's files. What a game must have and the case leaves out comes after its own lines, and `-` before a key leaves it out.
fn files(case: &str) -> Vec<(&'static str, String)> {
    let part = |sign: &str| {
        case.lines()
            .filter_map(|line| line.strip_prefix(sign))
            .map(|line| format!("{line}\n"))
            .collect::<String>()
    };
    let mut toml: Vec<&str> = case.lines().filter(|line| !line.starts_with(['>', '?', '-'])).collect();
    let mut script = part("> ");
    let is_pack = case.starts_with("game =");
    for line in USUAL.iter().take(if is_pack { 1 } else { USUAL.len() }) {
        let key = line.split([' ', '.']).next().unwrap();
        if !case.lines().any(|own| own.trim_start_matches('-').starts_with(key)) {
            toml.push(line);
        }
    }
    if !is_pack && !script.contains("fn begin") {
        script += "fn begin() { deal(2); table.seats[0].act(\"Go.\", [\"go\", \"stop\"]); }\n";
    }
    let manifest = if is_pack { "g/pack.toml" } else { "g/game.toml" };
    let all = [
        (manifest, toml.join("\n")),
        ("g/a.rhai", script),
        ("g/b.rhai", part(">> ")),
        ("g/a.test.toml", part("? ")),
    ];
    all.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}

fn outcome(files: &[(&str, String)], lang: crate::Lang) -> Result<(), Error> {
    let rules = files.iter().fold(Loader::new("g"), |loader, (name, text)| loader.file(name, text)).load()?;

    if files.iter().any(|(name, _)| name.ends_with(".test.toml")) {
        let mut memory = Overlay::new(Arc::new(crate::load::BuiltIn));
        files.iter().for_each(|(name, text)| memory.insert(name.as_ref(), text.as_bytes()));
        let file = TestFile::read(&Location::new(Arc::new(memory), "g/a.test.toml"))?;
        let failures = (0..file.names(crate::Lang::En).len())
            .filter_map(|case| file.run(case, None, &mut Shelf::new(lang)).err());
        return Err(Error(failures.flat_map(|failure| failure.error.0).collect()));
    }
    let mut game = Game::new(&rules, &Setup::new(1))?;
    game.set_bots(|_| Some(Bot::Rule));
    Err(Error([rules.warnings.0, game.halted().map(|error| error.0.clone()).unwrap_or_default()].concat()))
}

/// Its text, if two English words stand together in it, apart from code and what the case itself has.
fn unless_chinese(diagnostic: &crate::Diagnostic, case: &str) -> Option<String> {
    let text = format!("{}\n{}", diagnostic.message(), diagnostic.help().unwrap_or_default());
    let runs = text
        .split('`')
        .step_by(2)
        .flat_map(|prose| prose.split(|c: char| !c.is_ascii_alphabetic() && c != ' '));
    let english: Vec<&str> =
        runs.map(str::trim).filter(|run| run.contains(' ') && !case.contains(run)).collect();
    (!english.is_empty() || text.is_ascii() && diagnostic.code() != "thrown").then_some(text)
}

fn report(cases: &str, codes: &mut BTreeSet<&str>, untranslated: &mut Vec<String>) -> String {
    let mut report = String::new();
    for case in cases.split("\n\n") {
        let files = files(case);
        for error in outcome(&files, crate::Lang::Zh).err().iter().map(|error| error.in_lang(crate::Lang::Zh))
        {
            untranslated.extend(error.diagnostics().iter().filter_map(|each| unless_chinese(each, case)));
        }
        let error = outcome(&files, crate::Lang::En).err().filter(|error| !error.diagnostics().is_empty());
        for diagnostic in error.unwrap_or_else(|| panic!("nothing is said of:\n{case}")).diagnostics() {
            codes.insert(diagnostic.code());
            let (file, line, column) =
                diagnostic.location().unwrap_or_else(|| panic!("{diagnostic}\nhas no place, in:\n{case}"));
            assert_ne!(file, "<engine>", "{case}");
            let text =
                files.iter().find(|(name, _)| *name == file).and_then(|(_, text)| text.lines().nth(line - 1));
            let rest: String = text.unwrap_or_default().chars().skip(column - 1).take(30).collect();
            writeln!(
                report,
                "{file}:{line}:{column} ▶{}\n    {}: {}",
                rest.trim_end(),
                diagnostic.code(),
                diagnostic.message()
            )
            .unwrap();
        }
        report.push('\n');
    }
    report
}

/// Those that are parts of others, that are not about a rule file, or that take a huge or a freak input.
const UNPINNED: &str = "
    renamed_for_older cannot_set overrules_replacement role_of_seat
    not_a_script_function too_many_parts
    interpreter_failed no_game_running expected_type reached_from no_evaluate bot_answered_otherwise
    event_over not_a_verb not_a_query needs_event too_many_steps this_card record_without_rules
    record_edited replay_differs edit_waits none_left seat_not_asked record_newer not_a_record
    record_line_damaged record_start_edited record_truncated too_many_heroes two_lines
    case_needs_main_action test_needs_game no_test_files no_such_path refused_at may_answer
    tests_summary";

#[test]
fn each_is_pinned_to_its_line() {
    let mut codes = BTreeSet::new();
    let all = [
        ("toml", include_str!("toml.txt")),
        ("scripts", include_str!("scripts.txt")),
        ("playing", include_str!("playing.txt")),
        ("test_files", include_str!("test_files.txt")),
    ];
    let mut untranslated = Vec::new();
    let reports = all.map(|(name, cases)| (name, report(cases, &mut codes, &mut untranslated)));
    insta::with_settings!({ snapshot_path => ".", prepend_module_to_snapshot => false, omit_expression => true }, {
        for (name, report) in reports {
            insta::assert_snapshot!(name, report);
        }
    });
    assert!(untranslated.is_empty(), "{untranslated:#?}");
    let catalogue = [
        include_str!("../../model/diag/words/toml.rs"),
        include_str!("../../model/diag/words/scripts.rs"),
        include_str!("../../model/diag/words/playing.rs"),
        include_str!("../../model/diag/words/test_files.rs"),
    ];
    let entries =
        catalogue.iter().flat_map(|text| text.lines()).filter_map(|line| line.trim().split_once('('));
    let is_code = |code: &&str| code.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let is_part =
        |code: &&str| ["help_", "why_", "deed_", "trace_"].iter().any(|start| code.starts_with(start));
    let unpinned: Vec<&str> = entries
        .map(|(code, _)| code)
        .filter(is_code)
        .filter(|code| !is_part(code) && !codes.contains(code))
        .collect();
    assert_eq!(unpinned, UNPINNED.split_whitespace().collect::<Vec<_>>());
}
