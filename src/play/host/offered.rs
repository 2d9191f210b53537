//! The games that a host offers, each with the packs that may be chosen for it.

use indexmap::IndexMap;

use crate::load::{Bundle, Gatherer, Location, Manifest, built_in_games, find_game, packs_of, units_in};
use crate::model::defs::Text;
use crate::model::diag::{Error, Problem};

/// By the id that a client knows it by.
pub(super) type Games = IndexMap<String, Offered>;

pub(super) struct Offered {
    /// Of the game, or of a pack that stands for its game with it.
    pub place: Location,
    pub packs: IndexMap<String, Pack>,
    /// Where its files and those of the chosen packs are.
    pub places: Vec<Location>,
}

pub(super) struct Pack {
    pub place: Location,
    pub name: Text,
    pub about: Text,
    /// It is on the command line, and so in a game unless a player leaves it out.
    pub chosen: bool,
}

fn add(games: &mut Games, first: &str, game: Offered) {
    let mut ids = [first.to_owned()].into_iter().chain((2..).map(|number| format!("{first}-{number}")));
    games.insert(ids.find(|id| !games.contains_key(id)).unwrap_or_default(), game);
}

/// With no games named, every built-in one that the packs are for.
pub(super) fn named(here: &Location, games: &[String], packs: &[String]) -> Result<Games, Error> {
    let places: Vec<Location> = games.iter().map(|name| find_game(name, here)).collect::<Result<_, _>>()?;
    let (mut offered, mut unused, mut used) =
        (Games::new(), vec![None; packs.len()], vec![false; packs.len()]);
    for place in if games.is_empty() { built_in_games() } else { places } {
        let (mut game, mut gatherer) = Offered::new(place)?;
        for (index, pack) in packs.iter().enumerate() {
            let found = gatherer.find(pack, here).map_err(Error::from);
            match found.and_then(|place| gatherer.add(place.clone()).map(|()| place)) {
                Ok(place) => {
                    used[index] = true;
                    game.offer(&place, &Manifest::of(&place)?, true);
                }
                Err(error) => drop(unused[index].get_or_insert(error)),
            }
        }
        add(&mut offered, &gatherer.bundle.0[0].id, Offered { places: gatherer.places, ..game });
    }
    if let Some(error) = unused.into_iter().zip(used).find_map(|(error, used)| error.filter(|_| !used)) {
        return Err(error);
    }
    if games.is_empty() && !packs.is_empty() {
        offered.retain(|_, game| game.packs.values().any(|pack| pack.chosen));
    }
    Ok(offered)
}

/// The built-in games, and all that a folder holds. What cannot be read there is the studio's to tell of.
pub(super) fn in_folder(folder: &Location) -> Games {
    let (packs, own): (Vec<_>, Vec<_>) =
        units_in(folder).into_iter().partition(|(_, manifest)| manifest.node["game"].exists());
    let packs: Vec<_> = packs
        .iter()
        .filter_map(|(place, manifest)| Some((place, manifest, manifest.game()?.ok()?)))
        .collect();
    let mut offered = Games::new();
    let places = built_in_games().into_iter().chain(own.into_iter().map(|(place, _)| place));
    for (mut game, gatherer) in places.filter_map(|place| Offered::new(place).ok()) {
        for (place, manifest, its_game) in &packs {
            if its_game.identity() == game.place.identity()
                || its_game.built_in && gatherer.is_called(&its_game.file_name())
            {
                game.offer(place, manifest, false);
            }
        }
        add(&mut offered, &gatherer.bundle.0[0].id, game);
    }
    offered
}

impl Offered {
    fn new(place: Location) -> Result<(Self, Gatherer), Error> {
        let gatherer = Gatherer::new(place.clone())?;
        let mut game = Self { place, packs: IndexMap::new(), places: gatherer.places.clone() };
        for (place, manifest) in
            packs_of(&gatherer.places[0])?.iter().filter(|(place, _)| !gatherer.places.contains(place))
        {
            game.offer(place, manifest, false);
        }
        Ok((game, gatherer))
    }

    fn offer(&mut self, place: &Location, manifest: &Manifest, chosen: bool) {
        let described = Manifest::described(place);
        let node = &described.as_ref().unwrap_or(manifest).node;
        let (name, about) = (node["name"].text_or(&manifest.id), node["about"].text_or(""));
        self.packs.insert(manifest.id.clone(), Pack { place: place.clone(), name, about, chosen });
    }

    /// The ids of some packs in the order of the catalog, so that there are few ways to ask for them.
    pub fn chosen(&self, wanted: Option<&[String]>) -> Vec<String> {
        let unknown = wanted.into_iter().flatten().filter(|id| !self.packs.contains_key(*id));
        let known =
            self.packs.iter().filter(|(id, pack)| wanted.map_or(pack.chosen, |wanted| wanted.contains(id)));
        let (theirs, ours): (Vec<_>, Vec<_>) = known.partition(|(_, pack)| pack.chosen);
        unknown.chain(ours.into_iter().chain(theirs).map(|(id, _)| id)).cloned().collect()
    }

    pub fn gather(&self, wanted: Option<&[String]>) -> Result<Bundle, Error> {
        let mut gatherer = Gatherer::new(self.place.clone())?;
        for id in self.chosen(wanted) {
            let pack = self.packs.get(&id).ok_or_else(|| Problem::unknown("pack", &id, self.packs.keys()))?;
            gatherer.add(pack.place.clone())?;
        }
        Ok(gatherer.bundle)
    }
}
