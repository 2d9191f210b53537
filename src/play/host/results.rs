//! The finished games, as `/api/results` gives them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::defs::Lang;
use crate::play::host::{Finished, Placing};

/// How many games, and how many players, are listed.
const LISTED: usize = 100;

#[derive(Serialize)]
pub(crate) struct Results {
    games: Vec<Listed>,
    players: Vec<Player>,
    /// Those of the rooms that were asked about whose games are over.
    over: Vec<String>,
}

#[derive(Serialize)]
struct Listed {
    number: usize,
    game: String,
    name: String,
    ended: i64,
    seats: Vec<Placing>,
}

#[derive(Serialize)]
struct Player {
    name: String,
    bot: bool,
    wins: usize,
    games: usize,
}

impl Results {
    pub fn new(all: &[Option<Finished>], rooms: &str, lang: Lang) -> Self {
        let mut by_name = BTreeMap::new();
        for seat in all.iter().flatten().flat_map(|game| &game.seats) {
            let new = || Player { name: seat.name.clone(), bot: seat.bot, wins: 0, games: 0 };
            let player = by_name.entry((seat.bot, &seat.name)).or_insert_with(new);
            player.wins += usize::from(seat.won);
            player.games += 1;
        }
        let mut players: Vec<Player> = by_name.into_values().collect();
        players.sort_by_cached_key(|player| (player.bot, std::cmp::Reverse(player.wins)));
        players.truncate(LISTED);
        let games = all.iter().enumerate().rev().filter_map(|(index, game)| {
            let Finished { game, name: (en, zh), ended, seats, .. } = game.as_ref()?;
            let name = lang.pick(en, zh).clone();
            Some(Listed { number: index + 1, game: game.clone(), name, ended: *ended, seats: seats.clone() })
        });
        let asked: std::collections::BTreeSet<&str> = rooms.split(',').collect();
        let over = all.iter().flatten().filter(|game| asked.contains(game.room.as_str()));
        Self {
            games: games.take(LISTED).collect(),
            players,
            over: over.map(|game| game.room.clone()).collect(),
        }
    }
}
