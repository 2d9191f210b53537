//! What must hold for every game, pack and mod under seeded random play.

use std::collections::HashSet;

use super::all_rules;
use crate::defs::{Answer, CardId, Family, Lang, Seat, core};
use crate::flow::{Flow, Question, Stop};
use crate::table::Rng;
use crate::{Bot, Game, Rules, Setup};

/// Long games are cut off here, having shown what they can.
const DECISIONS: usize = 150;

fn setup(rules: &Rules, seed: u64) -> Setup {
    let seats: Vec<usize> = rules.players().collect();
    Setup::new(seed).players(seats[(seed as usize * 3) % seats.len()])
}

/// Plays at random, one answer at a time, and calls `inspect` before each.
fn walk(rules: &Rules, seed: u64, mut inspect: impl FnMut(&mut Game, &Question, usize)) -> Game {
    let (mut game, mut rng) = (Game::new(rules, &setup(rules, seed)).unwrap(), Rng::new(seed, [9; 3]));
    for step in 0..DECISIONS {
        let pending = game.pending();
        let Some(asked) = pending.get(rng.below(pending.len().max(1))) else { break };
        let question = game.question(asked.seat).unwrap();
        inspect(&mut game, &question, step);
        let picked = game.consult(|flow| flow.sample(&question, &mut rng)).unwrap();
        game.submit(&question, picked.answer)
            .unwrap_or_else(|error| panic!("{rules:?}, seed {seed}: {error}"));
    }
    assert!(game.halted().is_none(), "{rules:?}, seed {seed}: {:?}", game.halted());
    game
}

fn for_all(seeds: u64, mut test: impl FnMut(&Rules, u64)) {
    all_rules().iter().for_each(|rules| (1..=seeds).for_each(|seed| test(rules, seed)));
}

#[test]
fn each_card_is_in_exactly_one_zone() {
    for_all(3, |rules, seed| {
        walk(rules, seed, |game, _, _| {
            let table = &game.flow().table;
            let mut found: Vec<CardId> =
                table.places().into_iter().flat_map(|place| table.pile(place).clone()).collect();
            found.sort_unstable();
            assert!(found.into_iter().eq(table.defs.card_ids()), "{rules:?}, seed {seed}");
            assert!(table.defs.card_ids().all(|card| table.pile(table.state(card).place).contains(&card)));
        });
    });
}

#[test]
fn every_offered_answer_is_accepted() {
    for_all(2, |rules, seed| {
        walk(rules, seed, |game, question, _| {
            let lines = game.answers(question.seat, 40).unwrap();
            assert!(!lines.is_empty(), "{rules:?}, seed {seed}: a question with no answer");
            for line in lines {
                let verdict = game.consult(|flow| flow.read_answer(question, &line)).unwrap();
                assert!(verdict.is_ok(), "{rules:?}, seed {seed}: `{line}`: {verdict:?}");
            }
        });
    });
}

#[test]
fn every_offered_pick_leads_to_an_answer() {
    for_all(1, |rules, seed| {
        let mut rng = Rng::new(seed, [8; 3]);
        walk(rules, seed, |game, question, _| {
            for (_, offer) in question.viable() {
                let mut answer = Answer::new(&offer.form.verb);
                loop {
                    let next = game.consult(|flow| flow.next(question, &answer)).unwrap();
                    if next.complete {
                        break;
                    } else if !next.cards.is_empty() {
                        answer.cards.push(next.cards[rng.below(next.cards.len())]);
                        answer.groups.extend(next.groups.first().map(|_| 0));
                    } else if let Some(&unseen) = next.unseen.first() {
                        answer.unseen.push(unseen);
                    } else if !next.names.is_empty() || !next.options.is_empty() {
                        answer.name = answer.name.or(next.names.last().cloned());
                        answer.option = answer.option.or(next.options.last().cloned());
                    } else if let Some((least, _)) = next.number {
                        answer.number = Some(least);
                    } else {
                        assert!(!next.seats.is_empty(), "{rules:?}, seed {seed}: {answer:?} is a dead end");
                        answer.seats.push(next.seats[rng.below(next.seats.len())]);
                    }
                }
            }
        });
    });
}

/// A card that a viewer is shown in a hidden zone must have been in that viewer's log, in a zone
/// that it can see, or among the choices of one of its questions.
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
                for card in game.log_from(Some(viewer), 0).0.iter().flat_map(|line| &line.cards) {
                    earned.insert((viewer, card.number));
                }
                let in_sight = |card: &CardId| table.audience(table.state(*card).place).has(viewer);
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
                    table.defs.kinds.iter().any(|kind| kind.2.family == Family::Role && kind.2.public);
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

/// Another world for the seat that is asked, paused at the same question.
fn twin(flow: &Flow, question: &Question) -> Option<Flow> {
    let forker = flow.forker(question)?;
    (1..40).find_map(|number| {
        let mut world = forker.world(number, None, &[]).ok()?;
        world.session.seed = flow.session.seed;
        world.session.checkpoint = Some((*world.table).clone());
        matches!(world.play(), Stop::Paused).then_some(world)
    })
}

#[test]
fn two_worlds_that_a_seat_cannot_tell_apart_give_one_view_and_one_answer() {
    let (mut tried, mut forked, mut different) = (0, 0, 0);
    for_all(1, |rules, seed| {
        walk(rules, seed, |game, question, step| {
            let flow = &mut *game.flow();
            let question =
                flow.session.pending.iter().find(|other| other.number == question.number).unwrap().clone();
            tried += 1;
            let Some(mut world) = twin(flow, &question) else { return };
            let Some(other) =
                world.session.pending.iter().find(|other| other.number == question.number).cloned()
            else {
                return;
            };
            forked += 1;
            different += usize::from(flow.table.digest() != world.table.digest());
            let view = |flow: &Flow| flow.table.reader(Some(question.seat), Lang::En).view();
            assert_eq!(view(flow), view(&world), "{rules:?}, step {step}");
            for bot in [Bot::Random, Bot::Rule, Bot::Search(8.try_into().ok())]
                .into_iter()
                .take(if step % 10 == 0 { 3 } else { 2 })
            {
                let player = bot.player(rules.defs());
                let ours = flow
                    .refuelled(|flow| flow.think(&player, &question))
                    .unwrap_or_else(|stop| panic!("{rules:?}: {stop:?}"));
                let theirs = world.refuelled(|world| world.think(&player, &other)).unwrap();
                assert_eq!(ours.answer, theirs.answer, "{rules:?}, step {step}, {bot:?}");
            }
        });
    });
    assert!(
        forked * 10 > tried * 9 && different * 10 > forked * 8,
        "{forked} of {tried} forked, {different} differed"
    );
}
