//! The crate as a program that embeds it uses it.

use std::collections::HashSet;

use paiju::{Bot, Draft, Game, Loader, Seat, Setup};

const GAMES: [&str; 7] =
    ["sanguosha", "doudizhu", "gongzhu", "blackjack", "sangong", "hearts", "crazy-eights"];

fn start(game: &str) -> Game {
    Game::new(&Loader::new(game).load().unwrap(), &Setup::new(5)).unwrap()
}

/// Builds some answer to the first question, pick by pick.
fn any_answer(game: &Game, mut turn: usize) -> Draft {
    let mut draft = Draft::new(game.pending()[0].seat);
    loop {
        let mut next = game.next_picks(&draft).unwrap();
        turn += 7;
        draft = match next.numbers {
            _ if next.complete => return draft,
            Some(numbers) => draft.number(*numbers.start()),
            None => next.drafts.swap_remove(turn % next.drafts.len()),
        };
    }
}

#[test]
fn every_game_is_played_pick_by_pick_and_so_are_its_clones_and_forks() {
    for id in GAMES {
        let mut game = start(id);
        for turn in 0..40 {
            let Some(asked) = game.pending().first().cloned() else { break };
            let (draft, mut twin) = (any_answer(&game, turn), game.clone());
            let mut fork =
                game.fork(asked.seat, turn as u64).unwrap_or_else(|| panic!("{id}, answer {turn}"));
            assert_eq!(fork.pending()[0], asked, "{id}");
            assert_eq!(fork.view(Some(asked.seat)).zones, game.view(Some(asked.seat)).zones, "{id}");
            let before = fork.view(Some(asked.seat));
            fork.answer_draft(&draft).unwrap();
            fork.suggest(asked.seat, Bot::Rule).unwrap();
            assert!(fork.undo(&[asked.seat]) && fork.view(Some(asked.seat)) == before, "{id}, answer {turn}");

            twin.answer_draft(&draft).unwrap();
            assert_eq!(game.pending()[0], asked);
            game.answer_draft(&draft).unwrap();
            assert_eq!(twin.record(), game.record());
        }
    }
}

#[test]
fn a_fork_keeps_the_seats_own_hand_and_deals_the_others_again() {
    let game = start("hearts");
    let [me, other] = [1, 2].map(|number| Seat::new(number).unwrap());
    let hand =
        |game: &Game, seat: Seat| format!("{:?}", game.view(Some(seat)).seats[seat.number() - 1].zones);
    let forks: Vec<Game> = (0..5).map(|seed| game.fork(me, seed).unwrap()).collect();
    assert!(forks.iter().all(|fork| hand(fork, me) == hand(&game, me)));
    let theirs: HashSet<String> = forks.iter().chain([&game]).map(|game| hand(game, other)).collect();
    assert_eq!(theirs.len(), 6);

    let mut fork = forks[0].clone();
    fork.set_bots(|_| Some(Bot::Random));
    assert!(fork.winners().is_some() && fork.scores().iter().any(|&score| score != 0));
    assert!(Game::from_record(&fork.record()).is_err());
}

#[test]
fn unsaved_text_takes_the_place_of_a_file_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.toml"), "api = 2\nplayers = 2\nstage.only.run = \"begin\"")
        .unwrap();
    std::fs::write(folder.path().join("game.rhai"), "fn begin() { table.seats[0].score = 1; }").unwrap();
    let saved = Loader::new(folder.path().display().to_string());
    let edited = saved
        .clone()
        .file(folder.path().join("./game.rhai"), "fn begin() { table.seats[0].score = prize(); }")
        .file(folder.path().join("new/more.rhai"), "fn prize() { 7 }");
    let scores =
        [saved, edited].map(|loader| Game::new(&loader.load().unwrap(), &Setup::new(1)).unwrap().scores());
    assert_eq!(scores, [[1, 0], [7, 0]]);
}

#[test]
fn a_pack_in_memory_goes_with_a_built_in_game() {
    let pack = |hp: &str| {
        let text = format!("api = 2\ngame = \"sanguosha\"\n[hero.mine]\nhp = {hp}");
        Loader::new("sanguosha").file("mine.toml", text).pack("mine.toml").load()
    };
    assert!(Game::new(&pack("3").unwrap(), &Setup::new(1).hero("mine")).is_ok());
    let error = pack("true").unwrap_err();
    let mistake = &error.diagnostics()[0];
    assert_eq!((mistake.code(), mistake.location()), ("wrong_type", Some(("mine.toml", 4, 6))));
}

#[test]
fn a_loader_can_be_used_under_catch_unwind() {
    let loader = Loader::new("hearts");
    assert!(std::panic::catch_unwind(|| loader.load().is_ok()).unwrap());
}
