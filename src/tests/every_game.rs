//! What must hold for every game, pack and mod under seeded random play.

use std::collections::HashSet;

use super::all_rules;
use crate::engine::{Question, Stop};
use crate::model::defs::{CardId, Family, Seat, core};
use crate::model::table::Rng;
use crate::play::bot::Lineup;
use crate::play::sim::Audit;
use crate::{Bot, Game, Rules, Setup};

/// Long games are cut off here, having shown what they can.
const DECISIONS: usize = 150;

fn setup(rules: &Rules, seed: u64) -> Setup {
    let seats: Vec<usize> = rules.players().collect();
    Setup::new(seed).players(seats[(seed as usize * 3) % seats.len()])
}

/// Plays at random, one answer at a time, and calls `inspect` before each.
fn walk(rules: &Rules, seed: u64, mut inspect: impl FnMut(&mut Game, &Question, usize)) -> Game {
    let mut game = Game::new(rules, &setup(rules, seed)).unwrap();
    let mut rng = Rng::new(seed, [9; 3]);
    for step in 0..DECISIONS {
        let pending = game.pending();
        let Some(asked) = pending.get(rng.below(pending.len().max(1))) else { break };
        let question = game.question(asked.seat).unwrap();
        inspect(&mut game, &question, step);
        let picked = game.consult(|flow| flow.sample(&question, &mut rng)).unwrap();
        game.submit(&question, picked.answer.clone())
            .unwrap_or_else(|error| panic!("{rules:?}, seed {seed}: {error}"));
    }
    assert!(game.halted().is_none(), "{rules:?}, seed {seed}: {:?}", game.halted());
    game
}

fn for_all(seeds: u64, mut test: impl FnMut(&Rules, u64)) {
    all_rules().iter().for_each(|rules| (1..=seeds).for_each(|seed| test(rules, seed)));
}

/// A card that a viewer is shown in a hidden zone must have been in that viewer's log, in its
/// sight, or among the choices of one of its questions.
#[test]
fn no_view_or_log_shows_a_hidden_card_or_role() {
    for_all(2, |rules, seed| {
        let mut earned: HashSet<(Seat, usize)> = HashSet::new();
        walk(rules, seed, |game, question, _| {
            earned.extend(
                question
                    .offers
                    .iter()
                    .flat_map(|offer| &offer.open)
                    .map(|card| (question.seat, card.0.into())),
            );
            let table = game.flow().table.clone();
            for viewer in table.seats().chain([Seat::NOBODY]) {
                for card in game.log_from(Some(viewer), 0).iter().flat_map(|line| &line.cards) {
                    earned.insert((viewer, card.number));
                }
                let in_sight = |card: &CardId| table.is_in_view(viewer, *card);
                earned.extend(table.defs.card_ids().filter(in_sight).map(|card| (viewer, card.0.into())));
                let view = game.view_as(Some(viewer), crate::Lang::En);
                for card in view
                    .seats
                    .iter()
                    .flat_map(|seat| &seat.zones)
                    .chain(&view.zones)
                    .flat_map(|zone| &zone.cards)
                {
                    assert!(
                        earned.contains(&(viewer, card.number)),
                        "{rules:?}, seed {seed}: {viewer} is shown {}",
                        card.label
                    );
                }
                let dealt_in_secret =
                    table.defs.kinds.iter().any(|(_, _, kind)| kind.family == Family::Role && kind.public);
                for seat in view.seats.iter().filter(|seat| {
                    dealt_in_secret && seat.alive && seat.seat != viewer && table.defs.units.len() < 3
                }) {
                    let public = table.role(seat.seat).is_some_and(|role| table.defs.kinds[role].public);
                    assert_eq!(
                        seat.role.is_some(),
                        public,
                        "{rules:?}, seed {seed}: the role of {}",
                        seat.seat
                    );
                }
            }
            let untouched = |card: &&CardId| {
                !table.state(**card).holder.exists() && !earned.contains(&(Seat::NOBODY, card.0.into()))
            };
            for card in table.pile(table.place(core::DECK, Seat::NOBODY)).iter().filter(untouched) {
                assert!(
                    table.seats().all(|seat| !earned.contains(&(seat, card.0.into()))),
                    "{rules:?}, seed {seed}: the deck is known"
                );
            }
        });
    });
}

#[test]
fn saving_and_resuming_at_any_decision_gives_the_same_game() {
    for_all(1, |rules, seed| {
        let straight = walk(rules, seed, |_, _, _| {});
        let resumed = walk(rules, seed, |game, _, step| {
            if step < 40 || step % 13 == 0 {
                let before = (game.pending(), game.view_as(None, crate::Lang::En));
                *game = Game::from_record(&game.record())
                    .unwrap_or_else(|error| panic!("{rules:?}, step {step}: {error}"));
                assert_eq!(
                    (game.pending(), game.view_as(None, crate::Lang::En)),
                    before,
                    "{rules:?}, step {step}"
                );
            }
        });
        assert_eq!(straight.record(), resumed.record(), "{rules:?}");
        assert_eq!(straight.log_from(None, 0), resumed.log_from(None, 0), "{rules:?}");
    });
}

#[test]
fn bots_go_on_alike_from_a_record_that_is_cut_anywhere() {
    for_all(1, |rules, seed| {
        let finish = |mut game: Game| {
            game.set_bots(|_| Some(Bot::Rule));
            assert!(game.winners().is_some(), "{rules:?}: {:?}", game.halted());
            game
        };
        let whole = finish(Game::new(rules, &setup(rules, seed)).unwrap());
        let record = whole.record();
        let lines: Vec<&str> = record.split_inclusive('\n').collect();
        for keep in [3, lines.len() / 2 + 2, lines.len() - 1] {
            let again = finish(Game::from_record(&lines[..keep.min(lines.len())].concat()).unwrap());
            assert_eq!(again.log_from(None, 0), whole.log_from(None, 0), "{rules:?}, from line {keep}");
        }
    });
}

/// Random play reaches the odd corners, and the `rule` bot runs the hints.
#[test]
fn every_game_passes_the_audit() {
    let (mut questions, mut twins) = (0, 0);
    for_all(2, |rules, seed| {
        let (setup, bots) = (setup(rules, seed), ["rule", "random"][seed as usize % 2]);
        let mut game = Game::new(rules, &setup).unwrap();
        game.set_bots(|_| bots.parse().ok());
        let answers: Vec<_> = game.given().cloned().collect();
        let lineup = Lineup::parse(rules.defs(), Some(bots)).unwrap();
        let mut audit = Audit::new(rules, &setup, &lineup).unwrap();
        for given in answers.iter().filter(|given| !given.forced).take(DECISIONS) {
            audit.step(given).unwrap_or_else(|error| panic!("{rules:?}, seed {seed}: {error}"));
        }
        questions += audit.questions;
        twins += audit.twins;
    });
    assert!(twins * 10 > questions * 8, "only {twins} of {questions} questions had a twin world");
}

/// A bot that finds no world that fits what it has seen cannot search.
#[test]
fn nearly_every_question_can_be_forked() {
    let (mut tried, mut forked) = (0, 0);
    for_all(1, |rules, seed| {
        walk(rules, seed, |game, question, _| {
            let forker = game.flow().forker(question).unwrap();
            let fits = |number| {
                forker.world(number, None, &[]).is_ok_and(|mut world| matches!(world.play(), Stop::Paused))
            };
            tried += 1;
            forked += usize::from((1..24).any(fits));
        });
    });
    assert!(forked * 100 > tried * 97, "{forked} of {tried}");
}
