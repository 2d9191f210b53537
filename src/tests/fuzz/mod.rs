//! Seeded property tests of everything that reads what people type or save: nothing may panic, and a
//! refusal changes nothing. `PROPTEST_CASES` makes a run longer.

mod files;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::model::defs::Pattern;
use crate::{Bot, Game, Loader, Setup};

fn run<S: Strategy>(scale: u32, strategy: S, test: impl Fn(S::Value)) {
    let config =
        Config { cases: Config::default().cases * scale, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap();
}

fn lines(words: &'static [&'static str]) -> impl Strategy<Value = String> {
    let word = prop_oneof![6 => prop::sample::select(words).prop_map(str::to_owned), 1 => "\\PC{0,4}", 1 => any::<i64>().prop_map(|number| number.to_string())];
    prop::collection::vec((word, prop::sample::select(&[" ", " ", " ", "", "@", ":"][..])), 0..8)
        .prop_map(|words| words.into_iter().flat_map(|(word, gap)| [word, gap.to_owned()]).collect())
}

#[test]
fn any_line_is_an_answer_or_is_refused_with_nothing_changed() {
    const WORDS: &[&str] = &[
        "use", "pick", "pass", "play", "bid", "bet", "slash", "杀", "->", "b", "c", "z", "#1", "#0", "as",
        "hand", "3", "A", "SQ", "♠", "b:2", "－＞", "zhiheng",
    ];
    for game in ["sanguosha", "doudizhu", "sangong"] {
        let rules = Loader::new(game).load().unwrap();
        run(1, (0..50u64, prop::collection::vec(lines(WORDS), 1..12)), |(seed, lines)| {
            let mut game = Game::new(&rules, &Setup::new(seed)).unwrap();
            for line in lines {
                let Some(asked) = game.pending().first().cloned() else { break };
                let before = game.record_from(1);
                match game.answer(asked.seat, &line) {
                    Err(crate::AnswerError::Refused(reason)) => {
                        assert!(!reason.is_empty() && game.record_from(1) == before)
                    }
                    outcome => outcome.unwrap(),
                }
                if let Some(line) = game.suggest(asked.seat, Bot::Random).unwrap() {
                    game.answer(asked.seat, &line).unwrap();
                }
            }
        });
    }
}

#[test]
fn any_pattern_is_refused_or_is_the_opposite_of_its_negation() {
    const WORDS: &[&str] = &[
        "(",
        ")",
        "!",
        "|",
        "&",
        "red",
        "spade",
        "2-9",
        "9-2",
        "slash",
        "hand",
        "equipment",
        "SQ",
        "A",
        "-",
    ];
    let rules = Loader::new("sanguosha").load().unwrap();
    run(8, lines(WORDS).prop_filter("not empty", |text| !text.trim().is_empty()), |text| {
        if let Ok(pattern) = Pattern::parse(&text, rules.defs()) {
            let opposite = Pattern::parse(&format!("!({text})"), rules.defs()).unwrap();
            assert!(
                rules
                    .defs()
                    .cards
                    .iter()
                    .all(|&face| pattern.matches(face, None) != opposite.matches(face, None))
            );
        }
    });
}

#[test]
fn a_damaged_record_opens_or_is_refused() {
    let rules = Loader::new("doudizhu").load().unwrap();
    let mut game = Game::new(&rules, &Setup::new(3)).unwrap();
    game.set_bots(|_| Some(Bot::Random));
    let record = game.record();
    let answers = record.find("\nSeating").unwrap();
    let place = prop_oneof![1 => 0..record.len(), 6 => answers..record.len()];
    run(2, (place, 0..3usize, "[0-9]{0,5}|\\PC{0,2}"), |(at, cut, text)| {
        let start = record.floor_char_boundary(at);
        let end = record.ceil_char_boundary((at + cut).min(record.len()));
        match Game::from_record(&format!("{}{text}{}", &record[..start], &record[end..])) {
            Ok(opened) => assert_eq!(opened.winners(), game.winners()),
            Err(error) => assert!(!error.diagnostics().is_empty()),
        }
    });
}
