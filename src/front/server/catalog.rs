//! The games and packs that the host offers. A client names them by id, and never gives a path.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

use indexmap::IndexMap;

use super::{Store, broken, lock};
use crate::load::{Location, Manifest, built_in_games, packs_of};
use crate::model::defs::{Semantics, Text};
use crate::model::diag::{Error, Problem, words};
use crate::play::game::{Loader, Rules};
use crate::play::host::{Plan, Refusal, sha256};

/// How many sets of rules are kept compiled for rooms to come.
const KEPT: usize = 32;

pub(crate) struct Catalog {
    pub(super) games: IndexMap<String, Offered>,
    /// The options and heroes of the command line.
    options: Vec<(String, String)>,
    pub(super) heroes: Vec<String>,
    shelf: Mutex<Shelf>,
}

pub(super) struct Offered {
    loader: Loader,
    pub packs: IndexMap<String, Pack>,
    /// Where its files and those of the chosen packs are.
    places: Vec<Location>,
}

pub(super) struct Pack {
    place: Location,
    pub name: Text,
    pub about: Text,
    /// It is on the command line, and so in a game unless a player leaves it out.
    pub chosen: bool,
}

type Options = Vec<(String, String)>;

#[derive(Default)]
struct Shelf {
    /// The files as they were read, with no options set, by game and packs. The latest used are last.
    plain: IndexMap<(String, Vec<String>), Rules>,
    /// By hash, options and semantics, the latest used last.
    compiled: IndexMap<(String, Options, Semantics), Rules>,
    /// The pictures and sounds that rules have named, by the id in their address.
    files: HashMap<String, PathBuf>,
}

impl Catalog {
    /// With no games named, it has every built-in one that all the packs are for.
    pub fn new(
        games: &[String],
        packs: &[String],
        options: Options,
        heroes: Vec<String>,
    ) -> Result<Self, Error> {
        let built_in: Vec<String> = built_in_games().iter().map(Location::file_name).collect();
        let (mut offered, mut unused) = (IndexMap::new(), vec![None; packs.len()]);
        let mut used = vec![false; packs.len()];
        for name in if games.is_empty() { &built_in } else { games } {
            let loader = Loader::new(name);
            let mut gatherer = loader.gather()?;
            let (own, mut all) = (gatherer.places.clone(), IndexMap::new());
            let mut offer = |place: Location, manifest: &Manifest, chosen| {
                let name = manifest.node["name"].text_or(&manifest.id);
                let about = manifest.node["about"].text_or("");
                all.insert(manifest.id.clone(), Pack { place, name, about, chosen });
            };
            for (place, manifest) in packs_of(&own[0])?.into_iter().filter(|(place, _)| !own.contains(place))
            {
                offer(place, &manifest, false);
            }
            for (index, pack) in packs.iter().enumerate() {
                let found = gatherer.find(pack, &Location::disk(".")).map_err(Error::from);
                match found.and_then(|place| gatherer.add(place.clone()).map(|()| place)) {
                    Ok(place) => {
                        used[index] = true;
                        offer(place.clone(), &Manifest::of(&place)?, true);
                    }
                    Err(error) => drop(unused[index].get_or_insert(error)),
                }
            }
            let first = gatherer.bundle.0[0].id.clone();
            let mut ids = [first.clone()].into_iter().chain((2..).map(|number| format!("{first}-{number}")));
            let id = ids.find(|id| !offered.contains_key(id)).unwrap_or_default();
            offered.insert(id, Offered { loader, packs: all, places: gatherer.places });
        }
        if let Some(error) = unused.into_iter().zip(used).find_map(|(error, used)| error.filter(|_| !used)) {
            return Err(error);
        }
        if games.is_empty() && !packs.is_empty() {
            offered.retain(|_, game| game.packs.values().any(|pack| pack.chosen));
        }
        Ok(Self { games: offered, options, heroes, shelf: Mutex::default() })
    }

    pub fn places(&self) -> Vec<Location> {
        self.games.values().flat_map(|game| game.places.clone()).collect()
    }

    /// Loads each game as the command line has it, and gives the warnings.
    pub fn verify(&self) -> Result<Error, Error> {
        let (mut warnings, mut all) = (Vec::new(), Vec::new());
        for (id, game) in &self.games {
            let rules = self.plain(id, game, None)?;
            warnings.extend(rules.warnings.0.iter().cloned());
            warnings.extend(crate::front::media::missing(&rules).0);
            let options = self.own_options(&rules);
            if !options.is_empty() {
                Rules::build((*rules.bundle).clone(), options)?;
            }
            all.push(rules);
        }
        if let Some((key, _)) = self
            .options
            .iter()
            .find(|(key, _)| all.iter().all(|rules| rules.defs().options.find(key).is_none()))
        {
            let problem =
                Problem::unknown("option", key, all.iter().flat_map(|rules| rules.defs().options.names()));
            return Err(Problem { message: words::cannot_set(key, problem.message), ..problem }.into());
        }
        for hero in &self.heroes {
            let found = all.iter().map(|rules| rules.defs().hero(hero)).reduce(Result::or);
            found.transpose()?;
        }
        Ok(Error(warnings))
    }

    /// Forgets the files as they were read.
    pub(super) fn refresh(&self) -> Result<Error, Error> {
        lock(&self.shelf).plain.clear();
        self.verify()
    }

    fn own_options(&self, rules: &Rules) -> Options {
        self.options.iter().filter(|(key, _)| rules.defs().options.find(key).is_some()).cloned().collect()
    }

    /// A game with these packs and no options, compiled only the first time that it is wanted.
    fn plain(&self, id: &str, game: &Offered, packs: Option<&[String]>) -> Result<Rules, Error> {
        let key = (id.to_owned(), game.chosen(packs));
        let known = lock(&self.shelf).plain.get(&key).cloned();
        let rules = known.map_or_else(|| Rules::build(game.gather(packs)?, Vec::new()), Ok)?;
        Ok(keep_latest(&mut lock(&self.shelf).plain, key, rules))
    }

    /// The rules for a table, from the files as they are now, and the hash that they are kept under.
    pub(super) fn rules(&self, plan: &Plan, store: &Store) -> Result<(Rules, String), Refusal> {
        let game = self.games.get(&plan.game).ok_or(Refusal::NotFound)?;
        let plain = self.plain(&plan.game, game, plan.packs.as_deref()).map_err(Refusal::Mistakes)?;
        let hash = store.keep(&plain.bundle).map_err(broken)?;
        let options: Options = self.own_options(&plain).into_iter().chain(plan.options.clone()).collect();
        if options.is_empty() {
            let key = (hash.clone(), options, Semantics::LATEST);
            return Ok((keep_latest(&mut lock(&self.shelf).compiled, key, plain), hash));
        }
        let rules = self.compiled(&hash, &options, Semantics::LATEST, store);
        Ok((rules.map_err(|error| Refusal::of_options(plain.defs(), error))?, hash))
    }

    /// Rules that the store has, shared by all the rooms that play by them.
    pub(super) fn compiled(
        &self,
        hash: &str,
        options: &[(String, String)],
        semantics: Semantics,
        store: &Store,
    ) -> Result<Rules, Error> {
        let key = (hash.to_owned(), options.to_vec(), semantics);
        let known = lock(&self.shelf).compiled.get(&key).cloned();
        let rules =
            known.map_or_else(|| Rules::build_for(semantics, store.rules(hash)?, options.to_vec()), Ok)?;
        Ok(keep_latest(&mut lock(&self.shelf).compiled, key, rules))
    }

    /// The address at which a picture or a sound of some rules is served.
    pub(super) fn address(&self, file: PathBuf) -> String {
        let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        // A file that is saved again gets another address, so that no browser keeps the old one.
        let saved = file.metadata().and_then(|file| file.modified()).ok();
        let id = format!("{}.{ending}", &sha256(&format!("{file:?} {saved:?}"))[..24]);
        lock(&self.shelf).files.insert(id.clone(), file);
        format!("/files/{id}")
    }

    pub(super) fn file(&self, id: &str) -> Option<PathBuf> {
        lock(&self.shelf).files.get(id).cloned()
    }
}

/// Makes some rules the latest on a shelf, and gives the copy that is there if there is one.
fn keep_latest<K: std::hash::Hash + Eq>(shelf: &mut IndexMap<K, Rules>, key: K, rules: Rules) -> Rules {
    let rules = shelf.shift_remove(&key).unwrap_or(rules);
    shelf.insert(key, rules.clone());
    shelf.drain(..shelf.len().saturating_sub(KEPT));
    rules
}

impl Offered {
    /// The ids of some packs in the order of the catalog, so that there are few ways to ask for them.
    fn chosen(&self, wanted: Option<&[String]>) -> Vec<String> {
        let unknown = wanted.into_iter().flatten().filter(|id| !self.packs.contains_key(*id));
        let known =
            self.packs.iter().filter(|(id, pack)| wanted.map_or(pack.chosen, |wanted| wanted.contains(id)));
        let (theirs, ours): (Vec<_>, Vec<_>) = known.partition(|(_, pack)| pack.chosen);
        unknown.chain(ours.into_iter().chain(theirs).map(|(id, _)| id)).cloned().collect()
    }

    fn gather(&self, wanted: Option<&[String]>) -> Result<crate::load::Bundle, Error> {
        let mut gatherer = self.loader.gather()?;
        for id in self.chosen(wanted) {
            let pack = self.packs.get(&id).ok_or_else(|| Problem::unknown("pack", &id, self.packs.keys()))?;
            gatherer.add(pack.place.clone())?;
        }
        Ok(gatherer.bundle)
    }
}
