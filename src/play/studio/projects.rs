//! The games and packs in the studio's folder, and making new ones.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::files::{SAVING, is_ordinary, path_of};
use super::{Studio, sharing, starters};
use crate::load::archives::{Contents, unpack};
use crate::load::{Gatherer, Location, Manifest, Node, built_in_games, games_to_copy, units_in};
use crate::model::defs::Api;
use crate::model::diag::{Error, words};
use crate::play::game::Rules;
use crate::play::host::lock;

#[derive(Deserialize)]
pub(super) struct New {
    /// `hero`, `mod` or `game`.
    kind: String,
    name: String,
    /// What to copy.
    from: Option<String>,
    /// The game that an empty pack is for. With neither, it starts from a template.
    game: Option<String>,
}

pub(super) fn load(unit: &Location) -> Result<Rules, Error> {
    Rules::build(Gatherer::new(unit.clone())?.bundle, Vec::new())
}

impl Studio<'_> {
    fn listed(&self, id: &str, node: &Node) -> Value {
        json!({ "id": id, "name": node["name"].text_or(id).get(self.lang) })
    }

    pub(super) fn projects(&self) -> Value {
        let project = |(place, manifest): (Location, Manifest)| {
            let files: Vec<String> =
                sharing::files_of(&place).unwrap_or_default().iter().map(path_of).collect();
            let name = manifest.node["name"].text_or(&manifest.id);
            json!({ "path": path_of(&place), "name": name.get(self.lang), "is_game": !manifest.node["game"].exists(), "files": files })
        };
        units_in(self.root).into_iter().map(project).collect()
    }

    /// What there is to copy, and the games that a pack can be for.
    pub(super) fn starters(&self) -> Value {
        let games = |all: Vec<Location>| -> Vec<Value> {
            all.iter()
                .filter_map(|game| {
                    Some(self.listed(&game.file_name(), &Manifest::described(game).ok()?.node))
                })
                .collect()
        };
        let packs = starters::all_packs();
        let mut heroes: Vec<Value> = Vec::new();
        for (place, manifest) in &packs {
            let pack = manifest.node["name"].text_or(&manifest.id);
            for (_, root) in starters::declarations(place) {
                for (id, hero) in root["hero"].entries() {
                    let name = hero["name"].text_or(id);
                    let name = format!("{} · {}", name.get(self.lang), pack.get(self.lang));
                    heroes.push(json!({ "id": id, "name": name }));
                }
            }
        }
        let mods = packs.iter().filter(|(place, _)| place.parent().file_name() == "mods");
        let own = units_in(self.root).into_iter().filter(|(_, manifest)| !manifest.node["game"].exists());
        let own =
            own.map(|(place, manifest)| self.listed(&format!("../{}", path_of(&place)), &manifest.node));
        let (with_heroes, without): (Vec<_>, Vec<_>) =
            built_in_games().into_iter().partition(|game| game.join("templates/hero").is_dir());
        json!({
            "hero": heroes,
            "mod": mods.map(|(_, manifest)| self.listed(&manifest.id, &manifest.node)).collect::<Vec<_>>(),
            "game": games(games_to_copy()),
            "bases": games([with_heroes, without].concat()).into_iter().chain(own).collect::<Vec<_>>(),
        })
    }

    pub(super) fn create(&self, New { kind, name, from, game }: &New) -> Result<Value, Error> {
        let id = starters::id_for(name.trim())?;
        let files = match game {
            Some(game) => {
                let [game, name] = [game, name].map(|text| toml::Value::from(text.trim()));
                vec![("pack.toml".into(), format!("api = {}\ngame = {game}\nname = {name}\n", Api::LATEST.0))]
            }
            None => starters::files(kind, &id, from.as_deref(), self.lang)?,
        };
        let files: Contents = files.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
        let folder = self.file(&id)?;
        let paths: Vec<PathBuf> = files.iter().map(|(path, _)| folder.path.join(path)).collect();
        // A name that the game already uses is the one mistake that the new files can have.
        load(
            &folder.overlaid(paths.iter().zip(&files).map(|(path, (_, bytes))| (path.as_path(), &bytes[..]))),
        )?;
        self.fill_new(&folder, &files)
    }

    fn fill_new(&self, folder: &Location, files: &Contents) -> Result<Value, Error> {
        let _saving = lock(&SAVING);
        if folder.is_file() || !folder.children().is_empty() {
            return Err(Error::plain(words::name_in_use(folder.name())));
        }
        files.iter().try_for_each(|(path, bytes)| self.shop.write(&folder.path.join(path), Some(bytes)))?;
        self.shop.files_changed();
        Ok(json!({ "path": path_of(folder) }))
    }

    /// Unpacks a shared zip into a folder of its own, unless one already holds just that.
    pub(super) fn open(&self, name: &str, zip: &[u8]) -> Result<Value, Error> {
        let mut files = unpack(name, zip).map_err(Error::plain)?;
        files.retain(|(path, _)| is_ordinary(&path.to_string_lossy().replace('\\', "/")));
        let rules =
            files.iter().map(|(path, _)| path).filter(|path| self.root.join(path).has_ending(".toml"));
        let inner = rules.filter_map(|path| path.parent()).min_by_key(|folder| folder.components().count());
        let inner = inner.ok_or_else(|| Error::plain(words::archive_has_no_rules(name)))?.to_owned();
        if files.iter().any(|(path, _)| self.root.join(path).has_ending(".toml") && !path.starts_with(&inner))
        {
            return Err(Error::plain(words::archive_has_several(name)));
        }
        let inside =
            |(path, bytes): (PathBuf, Vec<u8>)| Some((path.strip_prefix(&inner).ok()?.to_owned(), bytes));
        let files: Contents = files.into_iter().filter_map(inside).collect();
        let first = inner
            .file_name()
            .or(Path::new(name).file_stem())
            .unwrap_or_default()
            .to_string_lossy()
            .replace('.', "_");
        for id in [first.clone()].into_iter().chain((2..).map(|number| format!("{first}_{number}"))) {
            let folder = self.file(&id)?;
            if files
                .iter()
                .all(|(path, bytes)| folder.join(path).bytes(bytes.len()).is_ok_and(|own| own == *bytes))
            {
                return Ok(json!({ "path": id }));
            } else if !folder.is_file() && folder.children().is_empty() {
                return self.fill_new(&folder, &files);
            }
        }
        unreachable!("the numbers have no end")
    }
}
