//! Tests that need to see inside the engine. Those that use it as its users do are in `tests/`.

mod api_surface;
mod combos;
mod completeness;
mod diagnostics;
mod effects;
mod every_game;
mod floors;
mod fuzz;
mod language;
mod rooms;

use crate::load::{built_in_games, games_to_copy, packs_of};
use crate::{Loader, Rules};

/// Each built-in game: alone, with each of its mods, and with all of its other packs at once. Then each example.
fn all_rules() -> Vec<Rules> {
    let mut loaders = Vec::new();
    for game in built_in_games() {
        let base = Loader::new(game.file_name());
        let (mods, packs): (Vec<_>, Vec<_>) =
            packs_of(&game).unwrap().into_iter().partition(|(place, _)| place.path.starts_with(&game.path));
        loaders.push(base.clone());
        loaders.extend(mods.iter().map(|one| base.clone().pack(&one.1.id)));
        if !packs.is_empty() {
            loaders.push(packs.iter().fold(base, |loader, pack| loader.pack(&pack.1.id)));
        }
    }
    let examples = games_to_copy().into_iter().skip(built_in_games().len());
    loaders.extend(examples.map(|example| Loader::new(example.name())));
    loaders.iter().map(|loader| loader.load().unwrap_or_else(|error| panic!("{loader:?}\n{error}"))).collect()
}

fn rules_from(toml: &str, script: &str) -> Rules {
    Loader::new("toy.toml")
        .file("toy.toml", toml)
        .file("toy.rhai", script)
        .load()
        .unwrap_or_else(|error| panic!("{error}"))
}
