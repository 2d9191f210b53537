//! The rules that a host offers, kept compiled. A client names them by id, and never gives a path.

use std::sync::{Arc, Mutex};

use indexmap::IndexMap;

use super::choices::Choices;
use super::offered::{self, Games, Offered};
use super::{Plan, Refusal, Services, lock, media};
use crate::load::Location;
use crate::model::defs::{Lang, Semantics};
use crate::model::diag::{Error, Problem, words};
use crate::play::game::Rules;

/// How many sets of rules are kept compiled for rooms to come.
const KEPT: usize = 32;

pub(crate) struct Catalog {
    /// The folder from which paths are taken.
    pub here: Location,
    /// With none, it offers whatever that folder holds.
    named: Option<Arc<Games>>,
    /// The options and heroes of the command line.
    options: Options,
    heroes: Vec<String>,
    shelf: Mutex<Shelf>,
}

type Options = Vec<(String, String)>;

#[derive(Default)]
struct Shelf {
    /// The files as they were read, with no options set, by game and packs. The latest used are last.
    plain: IndexMap<(String, Vec<String>), Rules>,
    /// By hash, options and semantics, the latest used last.
    compiled: IndexMap<(String, Options, Semantics), Rules>,
    /// What the folder held when it was last looked into.
    found: Option<Arc<Games>>,
}

impl Catalog {
    pub fn new(
        here: Location,
        games: &[String],
        packs: &[String],
        options: Options,
        heroes: Vec<String>,
    ) -> Result<Self, Error> {
        let named = Some(Arc::new(offered::named(&here, games, packs)?));
        Ok(Self { here, named, options, heroes, shelf: Mutex::default() })
    }

    pub fn of_folder(here: Location) -> Self {
        Self { here, named: None, options: Vec::new(), heroes: Vec::new(), shelf: Mutex::default() }
    }

    fn games(&self) -> Arc<Games> {
        let found = || {
            lock(&self.shelf).found.get_or_insert_with(|| Arc::new(offered::in_folder(&self.here))).clone()
        };
        self.named.clone().unwrap_or_else(found)
    }

    pub fn places(&self) -> Vec<Location> {
        self.games().values().flat_map(|game| game.places.clone()).collect()
    }

    /// A table of the game that is at some place, or with the pack that is.
    pub fn plan_for(&self, place: &Location) -> Option<Plan> {
        self.games().iter().find_map(|(game, offered)| {
            let pack = offered.packs.iter().find(|(_, pack)| pack.place == *place).map(|(id, _)| id.clone());
            (pack.is_some() || offered.place == *place).then(|| Plan {
                game: game.clone(),
                packs: Some(pack.into_iter().collect()),
                ..Plan::default()
            })
        })
    }

    /// A game with its packs and no options. Nothing is stored, since no table plays by it yet.
    pub fn preview(&self, plan: &Plan) -> Result<Rules, Refusal> {
        let games = self.games();
        let game = games.get(&plan.game).ok_or(Refusal::NotFound)?;
        self.plain(&plan.game, game, plan.packs.as_deref()).map_err(Refusal::Mistakes)
    }

    /// `packs` has commas between its ids.
    pub fn choices(&self, id: &str, packs: Option<&str>, lang: Lang) -> Result<Choices, Refusal> {
        let packs = packs.map(|ids| ids.split_terminator(',').map(str::to_owned).collect());
        let mut rules = self.preview(&Plan { game: id.to_owned(), packs, ..Plan::default() })?;
        let options = self.own_options(&rules);
        if !options.is_empty() {
            rules = Rules::build((*rules.bundle).clone(), options).map_err(Refusal::Mistakes)?;
        }
        Ok(Choices::new(id, &rules, self.games().get(id).ok_or(Refusal::NotFound)?, &self.heroes, lang))
    }

    /// A game whose files are broken for now does not take the others off the list.
    pub fn all_choices(&self, packs: Option<&str>, lang: Lang) -> Result<Vec<Choices>, Refusal> {
        let (games, refusals): (Vec<_>, Vec<_>) =
            self.games().keys().map(|id| self.choices(id, packs, lang)).partition(Result::is_ok);
        if games.is_empty() { refusals } else { games }.into_iter().collect()
    }

    /// Loads each game as the command line has it, and gives the warnings.
    pub fn verify(&self) -> Result<Error, Error> {
        let (mut warnings, mut all) = (Vec::new(), Vec::new());
        for (id, game) in self.games().iter() {
            let rules = self.plain(id, game, None)?;
            warnings.extend(rules.warnings.0.iter().cloned());
            warnings.extend(media::missing(&self.here, rules.defs(), &rules.program.sources).0);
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
    pub fn refresh(&self) {
        let mut shelf = lock(&self.shelf);
        shelf.plain.clear();
        shelf.found = None;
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
    pub fn rules(&self, plan: &Plan, services: &dyn Services) -> Result<(Rules, String), Refusal> {
        let plain = self.preview(plan)?;
        let hash = services.keep_text(&plain.bundle)?;
        let options: Options = self.own_options(&plain).into_iter().chain(plan.options.clone()).collect();
        if options.is_empty() {
            let key = (hash.clone(), options, Semantics::LATEST);
            return Ok((keep_latest(&mut lock(&self.shelf).compiled, key, plain), hash));
        }
        let rules = self.compiled(&hash, &options, Semantics::LATEST, services);
        Ok((rules.map_err(|error| Refusal::of_options(plain.defs(), error))?, hash))
    }

    /// Rules that have been kept, shared by all the rooms that play by them.
    pub fn compiled(
        &self,
        hash: &str,
        options: &[(String, String)],
        semantics: Semantics,
        services: &dyn Services,
    ) -> Result<Rules, Error> {
        let key = (hash.to_owned(), options.to_vec(), semantics);
        let known = lock(&self.shelf).compiled.get(&key).cloned();
        let rules = known
            .map_or_else(|| Rules::build_for(semantics, services.kept_text(hash)?, options.to_vec()), Ok)?;
        Ok(keep_latest(&mut lock(&self.shelf).compiled, key, rules))
    }
}

/// Makes some rules the latest on a shelf, and gives the copy that is there if there is one.
fn keep_latest<K: std::hash::Hash + Eq>(shelf: &mut IndexMap<K, Rules>, key: K, rules: Rules) -> Rules {
    let rules = shelf.shift_remove(&key).unwrap_or(rules);
    shelf.insert(key, rules.clone());
    shelf.drain(..shelf.len().saturating_sub(KEPT));
    rules
}
