//! `paiju check`

use clap::Args;

use super::{CommandResult, Failure, RulesArgs, watch};
use crate::front::console::style::{GREEN, complain, paint, say};
use crate::load::{Location, built_in_games, packs_of};
use crate::model::defs::Lang;
use crate::model::diag::{Error, words};
use crate::play::host::media;
use crate::play::scenario::TestFile;

#[derive(Args)]
pub(super) struct Check {
    /// Games, packs or mods: paths, or the ids of built-in ones
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<String>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Print the mistakes as a JSON array, for editors
    #[arg(long)]
    json: bool,
    /// Check again after each save
    #[arg(long)]
    watch: bool,
}

impl Check {
    pub fn run(&self, lang: Lang) -> CommandResult {
        let places = || {
            let named = self
                .paths
                .iter()
                .chain(&self.rules.packs)
                .map(Location::disk)
                .filter(|place| place.path.exists());
            let needed = self.paths.iter().filter_map(|path| self.rules.loader(path).gather().ok());
            named.chain(needed.flat_map(|gatherer| gatherer.places)).collect()
        };
        watch::repeat(self.watch, places, || self.once(lang))
    }

    fn once(&self, lang: Lang) -> CommandResult {
        let (mut found, mut failed) = (Vec::new(), false);
        for path in &self.paths.iter().flat_map(|path| units_at(path)).collect::<Vec<_>>() {
            let (mistakes, sound) = self.check(path);
            if !self.json {
                complain(&mistakes);
                if sound {
                    say!("{} {path}", paint(GREEN, words::test_ok().say(lang)));
                }
            }
            failed |= !sound;
            found.extend(mistakes.in_lang(lang).0);
        }
        if self.json {
            say!("{}", serde_json::json!(found));
        }
        if failed { Err(Failure::Told) } else { Ok(()) }
    }

    /// The mistakes and warnings in some rules and their tests, and whether all are only warnings.
    fn check(&self, path: &str) -> (Error, bool) {
        let place = Location::disk(path);
        let is_it = |game: &Location| {
            packs_of(game).is_ok_and(|packs| packs.iter().any(|(_, manifest)| manifest.id == path))
        };
        let loader = match built_in_games().into_iter().find(|game| !place.path.exists() && is_it(game)) {
            Some(game) => self.rules.loader(&game.file_name()).pack(path),
            None if place.is_file() && !place.is_misnamed() => {
                self.rules.loader(&place.enclosing_unit().unwrap_or(place.clone()).name())
            }
            // A folder with the name of a built-in game is still the folder.
            None if place.is_dir() && built_in_games().iter().any(|game| game.file_name() == path) => {
                self.rules.loader(&format!("./{path}"))
            }
            None => self.rules.loader(path),
        };
        let has_rules = if place.is_test() {
            place.enclosing_unit().is_some()
        } else {
            !place.rule_files().is_ok_and(|files| files.is_empty())
        };
        let tests = if place.path.exists() {
            crate::play::scenario::find(&Location::disk("."), std::slice::from_ref(&place.path))
                .unwrap_or_default()
        } else {
            Vec::new()
        };
        let loaded = if has_rules || tests.is_empty() {
            loader.load().map(|rules| {
                Error(
                    [media::missing(&place, rules.defs(), &rules.program.sources).0, rules.warnings.0]
                        .concat(),
                )
            })
        } else {
            Ok(Error(Vec::new()))
        };
        let (mut sound, Ok(mut mistakes) | Err(mut mistakes)) = (loaded.is_ok(), loaded);
        for file in tests.iter().filter(|file| file.is_test()).map(TestFile::read) {
            sound &= file.is_ok();
            mistakes.0.extend(file.map_or_else(|error| error.0, |file| file.warnings.0));
        }
        (mistakes, sound)
    }
}

/// A folder that has no rules of its own stands for the games and packs inside it.
fn units_at(path: &str) -> Vec<String> {
    let place = Location::disk(path);
    let is_bare = place.is_dir() && place.rule_files().is_ok_and(|files| files.is_empty());
    let inner = if is_bare { place.inner_units() } else { Vec::new() };
    if inner.is_empty() { vec![path.to_owned()] } else { inner.iter().map(Location::name).collect() }
}
