//! Finding a game and its packs by name, and gathering the text of their rules.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Location, Node};
use crate::model::defs::{first_names, limits};
use crate::model::diag::{Error, FileId, Problem, Sources, Span, words};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct File {
    pub name: String,
    pub text: Arc<str>,
    /// For a spreadsheet, whose text is CSV: the section that its rows belong to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// The encoding that it was taken to be in, if that was a guess.
    #[serde(skip)]
    pub guess: Option<&'static str>,
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.text == other.text
    }
}

/// The rule files of a game or of one pack.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub id: String,
    pub files: Vec<File>,
    /// It is here only for its skills, and its heroes are not in the game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lends_only: bool,
    /// Files that look as if they were meant to be among those.
    #[serde(skip)]
    pub misnamed: Vec<String>,
}

impl PartialEq for Unit {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.files == other.files && self.lends_only == other.lends_only
    }
}

/// A game and then its packs: all the text that its rules are made of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bundle(pub Vec<Unit>);

impl Bundle {
    /// The same, with nothing in the names of its files that tells where its author keeps them.
    pub fn without_paths(&self) -> Self {
        let mut bundle = self.clone();
        for unit in &mut bundle.0 {
            let first = PathBuf::from(unit.files.first().map_or("", |file| &file.name));
            if first.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
                continue;
            }
            let has_all =
                |folder: &&Path| unit.files.iter().all(|file| Path::new(&file.name).starts_with(folder));
            let folder = first.ancestors().skip(1).find(has_all).unwrap_or(Path::new(""));
            for file in &mut unit.files {
                let inside = Path::new(&file.name).strip_prefix(folder).unwrap_or(Path::new(""));
                file.name = format!("{}/{}", unit.id, inside.display());
            }
        }
        bundle
    }
}

/// The keys that say what a game or pack is, read before the rest.
pub(crate) struct Manifest {
    pub node: Node,
    sources: Sources,
    /// A syntax error, which is the likelier cause of anything else that seems wrong.
    syntax: Option<Problem>,
    folder: Location,
    pub id: String,
}

impl Manifest {
    pub fn of(unit: &Location) -> Result<Self, Error> {
        Self::read(unit, &["api"])
    }

    /// Also with its `name` and `about`, which may be in any of its files.
    pub fn described(unit: &Location) -> Result<Self, Error> {
        Self::read(unit, &["api", "name", "about"])
    }

    /// Reads only as many files as it takes to find these keys.
    fn read(unit: &Location, keys: &[&str]) -> Result<Self, Error> {
        let (mut sources, mut node) = (Sources::default(), Node::empty_table());
        let mut syntax = None;
        for file in unit.rule_files()?.iter().filter(|file| file.has_ending(".toml")) {
            let file = file.read()?;
            let file = sources.add(&file.name, file.text);
            let (understood, problem) = Node::recover(&sources, file);
            node.overlay(understood);
            syntax = syntax.or(problem);
            if keys.iter().all(|&key| node[key].exists()) {
                break;
            }
        }
        let name =
            if unit.is_dir() && !unit.has_ending(".zip") { unit.file_name() } else { unit.identity().stem() };
        let id = node["id"].str().map_or(name, ToString::to_string);
        Ok(Self {
            node,
            sources,
            syntax,
            folder: if unit.is_dir() { unit.clone() } else { unit.parent() },
            id,
        })
    }

    fn fail(&self, problem: Problem, span: Span) -> Error {
        self.sources.error(vec![self.syntax.clone().unwrap_or(problem.at(span))])
    }

    /// What a zip names has to be built in, or in the zip.
    fn may_use(&self, place: &Location) -> bool {
        place.built_in
            || self.folder.archive().is_none_or(|zip| place.lies_in(&self.folder.with_path(zip.to_owned())))
    }

    fn usable(&self, name: &str, found: Result<Location, Problem>, span: Span) -> Result<Location, Error> {
        let inside = |place| {
            if self.may_use(&place) { Ok(place) } else { Err(Problem::new(words::outside_archive(name))) }
        };
        found.and_then(inside).map_err(|problem| self.fail(problem, span))
    }

    /// The game that a pack is for.
    pub fn game(&self) -> Option<Result<Location, Error>> {
        let (name, span) = self.node["game"].words().next()?;
        // A mod that lies in a game's folder, or a pack beside the rules, is for that copy of the game.
        let beside = self.folder.parent().parent().join("rules").join(name.as_str());
        let near = [self.folder.parent(), self.folder.parent().parent(), beside];
        let is_it = |game: &Location| {
            self.may_use(game)
                && game.file_called("game.toml").is_some()
                && Self::of(game).is_ok_and(|manifest| manifest.is_called(name))
        };
        Some(
            near.into_iter()
                .find(is_it)
                .map_or_else(|| self.usable(name, find_game(name, &self.folder), span), Ok),
        )
    }

    /// The game's own id, and that of the game that it is a copy of.
    fn ids(&self) -> impl Iterator<Item = &str> {
        [self.id.as_str()].into_iter().chain(self.node["based_on"].str().map(|id| id.as_str()))
    }

    pub fn is_called(&self, id: &str) -> bool {
        self.ids().any(|own| own == id)
    }
}

pub(crate) fn built_in_games() -> Vec<Location> {
    Location::built_in("rules").children().into_iter().filter(Location::is_dir).collect()
}

/// The games and packs in someone's folder: itself if it is one, and those that lie directly in it.
pub(crate) fn units_in(folder: &Location) -> Vec<(Location, Manifest)> {
    let is_rules = |file: &Location| file.has_ending(".toml") && !file.is_test();
    let is_one = folder.has_manifest();
    let inner = folder.children().into_iter().filter(|child| match child.is_dir() {
        true => {
            child.archive().is_none()
                && (child.has_manifest() || !is_one && child.children().iter().any(is_rules))
        }
        false => !is_one && is_rules(child),
    });
    let all = is_one.then(|| folder.clone()).into_iter().chain(inner);
    let read = all.filter_map(|place| Manifest::of(&place).ok().map(|manifest| (place, manifest)));
    read.filter(|(place, manifest)| place.has_manifest() || manifest.node["api"].exists()).collect()
}

/// The games that a new one can start as a copy of: the built-in ones, and then the examples.
pub(crate) fn games_to_copy() -> Vec<Location> {
    let examples = Location::built_in("docs/examples").children().into_iter().filter(Location::is_dir);
    built_in_games().into_iter().chain(examples).collect()
}

/// A built-in game by its id, or else a path from `base`.
pub(crate) fn find_game(name: &str, base: &Location) -> Result<Location, Problem> {
    let built_in = built_in_games().into_iter().find(|game| game.file_name() == name);
    by_id_or_path(name, built_in, base).ok_or_else(|| {
        let problem = Problem::unknown("game", name, built_in_games().iter().map(Location::file_name));
        if name.contains(['/', '\\', '.']) { Problem::new(words::no_game_at(name)) } else { problem }
    })
}

/// An id comes before a path, unless it is newer than the first release: the path may be older.
fn by_id_or_path(name: &str, by_id: Option<Location>, base: &Location) -> Option<Location> {
    let by_path = || existing(base.join(name));
    match by_id {
        Some(place) if place.built_in && first_names(name).is_none() => by_path().or(Some(place)),
        by_id => by_id.or_else(by_path),
    }
}

fn existing(place: Location) -> Option<Location> {
    if place.is_dir() || place.is_file() {
        return Some(place.unit());
    }
    Some(place.parent().file_called(&format!("{}.toml", place.path.file_name()?.to_string_lossy()))?.unit())
}

/// The packs and mods that a game can load by id, nearest first.
pub(crate) fn packs_of(game: &Location) -> Result<Vec<(Location, Manifest)>, Error> {
    let (manifest, mut packs) = (Manifest::of(game)?, Vec::<(Location, Manifest)>::new());
    for place in pack_folders(game, &manifest).iter().flat_map(Location::children) {
        let pack = Some(&place)
            .filter(|place| place.is_dir() || place.has_ending(".toml") && !place.is_test())
            .and_then(|place| Manifest::of(place).ok());
        if let Some(pack) =
            pack.filter(|pack| pack.node["game"].str().is_some_and(|id| manifest.is_called(id)))
            && packs.iter().all(|(_, known)| known.id != pack.id)
        {
            packs.push((place, pack));
        }
    }
    Ok(packs)
}

fn pack_folders(game: &Location, manifest: &Manifest) -> Vec<Location> {
    let beside = Some(game.parent())
        .filter(|folder| !game.built_in && folder.file_name() == "rules")
        .map(|rules| rules.parent().join("skills"));
    let built_in = manifest.ids().map(|id| Location::built_in("rules").join(id).join("mods"));
    [manifest.folder.join("mods")]
        .into_iter()
        .chain(beside)
        .chain(built_in)
        .chain([Location::built_in("skills")])
        .collect()
}

/// Gathers a game and its packs, each after those that it needs.
pub(crate) struct Gatherer {
    game: Location,
    manifest: Manifest,
    pub bundle: Bundle,
    /// Where each unit came from.
    pub places: Vec<Location>,
    /// The packs whose needs are being met.
    open: Vec<Location>,
}

impl Gatherer {
    /// A pack in place of the game stands for its game with that pack.
    pub fn new(place: Location) -> Result<Self, Error> {
        let manifest = Manifest::of(&place)?;
        let (game, pack) = match manifest.game().transpose()? {
            Some(game) if game.identity() != place.identity() => (game, Some(place)),
            _ => (place, None),
        };
        let manifest = if pack.is_some() { Manifest::of(&game)? } else { manifest };
        let mut gatherer = Self {
            game: game.clone(),
            manifest,
            bundle: Bundle::default(),
            places: Vec::new(),
            open: Vec::new(),
        };
        gatherer.push(&game, gatherer.manifest.id.clone())?;
        gatherer.add_needs(&Manifest::of(&game)?, false)?;
        pack.map_or(Ok(()), |pack| gatherer.add(pack))?;
        Ok(gatherer)
    }

    pub fn is_called(&self, id: &str) -> bool {
        self.manifest.is_called(id)
    }

    /// A pack of this game by its id, or else a path from `base`.
    pub fn find(&self, name: &str, base: &Location) -> Result<Location, Problem> {
        let is_id = !name.contains(['/', '\\', '.']) && !name.is_empty();
        let folders = pack_folders(&self.game, &self.manifest);
        let by_id = folders.iter().filter(|_| is_id).find_map(|folder| existing(folder.join(name)));
        by_id_or_path(name, by_id, base).ok_or_else(|| match is_id {
            true => Problem::unknown(
                "pack",
                name,
                packs_of(&self.game).unwrap_or_default().iter().map(|(_, manifest)| &manifest.id),
            ),
            false => Problem::new(words::no_pack_at(name)),
        })
    }

    pub fn add(&mut self, pack: Location) -> Result<(), Error> {
        self.add_as(pack, false)
    }

    fn add_as(&mut self, pack: Location, lends_only: bool) -> Result<(), Error> {
        let is_it = |place: &Location| place.identity() == pack.identity();
        if let Some(index) = self.places.iter().position(is_it) {
            return self.need_again(index, lends_only);
        }
        if self.open.iter().any(is_it) {
            return Ok(());
        }
        let manifest = Manifest::of(&pack)?;
        if let Some((name, span)) =
            manifest.node["game"].words().next().filter(|(name, _)| !self.manifest.is_called(name))
        {
            let theirs = manifest.game().transpose()?.map(|game| Manifest::of(&game)).transpose()?;
            if !theirs.is_some_and(|theirs| self.manifest.is_called(&theirs.id)) {
                let problem = Problem::new(words::pack_for_other_game(name, &self.manifest.id));
                return Err(manifest.fail(problem, span));
            }
        }
        self.open.push(pack.clone());
        self.add_needs(&manifest, lends_only)?;
        self.open.pop();
        // A copy on disk takes the place of the built-in pack of the same id, once that is loaded.
        let built_in = self
            .places
            .iter()
            .zip(&self.bundle.0)
            .skip(1)
            .position(|(place, unit)| place.built_in && unit.id == manifest.id);
        self.push(&pack, manifest.id)?;
        self.bundle.0[self.places.len() - 1].lends_only = lends_only;
        if let Some(index) = built_in.filter(|_| pack.file_called("pack.toml").is_some()) {
            self.places.swap_remove(index + 1);
            self.bundle.0.swap_remove(index + 1);
        }
        Ok(())
    }

    /// A pack that was here only for its skills brings its heroes too, once it is wanted whole.
    fn need_again(&mut self, index: usize, lends_only: bool) -> Result<(), Error> {
        if lends_only || !self.bundle.0[index].lends_only {
            return Ok(());
        }
        self.bundle.0[index].lends_only = false;
        self.add_needs(&Manifest::of(&self.places[index])?, false)
    }

    fn add_needs(&mut self, manifest: &Manifest, lends_only: bool) -> Result<(), Error> {
        for (key, lends_only) in [("packs", lends_only), ("skills_from", true)] {
            for (name, span) in manifest.node[key].words() {
                if let Some(index) = self.bundle.0.iter().skip(1).position(|unit| unit.id == *name) {
                    self.need_again(index + 1, lends_only)?;
                    continue;
                }
                let found = self
                    .find(name, &manifest.folder)
                    .or_else(|problem| existing(manifest.folder.parent().join(name.as_str())).ok_or(problem));
                self.add_as(manifest.usable(name, found, span)?, lends_only)?;
            }
        }
        Ok(())
    }

    fn push(&mut self, place: &Location, id: String) -> Result<(), Error> {
        let mut size: usize =
            self.bundle.0.iter().flat_map(|unit| &unit.files).map(|file| file.text.len()).sum();
        let mut files = Vec::new();
        let mut keep = |file: File| {
            size += file.text.len();
            if size > limits::RULE_BYTES {
                return Err(Error::plain(words::rules_too_large(&file.name, limits::RULE_BYTES)));
            }
            files.push(file);
            Ok(())
        };
        for source in place.rule_files()? {
            let file = source.read()?;
            keep(file.clone())?;
            super::spreadsheets::each_named_in(&file, &source.parent(), &mut keep)?;
        }
        let misnamed: Vec<String> = place.misnamed_files()?.iter().map(Location::name).collect();
        if files.iter().all(File::is_script) || misnamed.contains(&place.name()) {
            let problem = Problem::new(words::no_toml_file(place.name()));
            return Err(misnamed.first().map_or(problem, |name| misnamed_file(name)).into());
        }
        self.bundle.0.push(Unit { id, files, misnamed, lends_only: false });
        self.places.push(place.clone());
        Ok(())
    }
}

pub(crate) fn misnamed_file(name: &str) -> Problem {
    let right = name.rsplit_once('.').map_or(name, |(right, _)| right);
    Problem::new(words::misnamed_file(name)).help(words::help_rename_file(right))
}

impl File {
    /// Puts it among the sources, with a warning if its encoding was a guess.
    pub fn add_to(&self, sources: &mut Sources, problems: &mut Vec<Problem>) -> FileId {
        let file = sources.add(&self.name, self.text.clone());
        if let (Some(encoding), Some((at, c))) =
            (self.guess, self.text.char_indices().find(|(_, c)| !c.is_ascii()))
        {
            let problem = Problem::new(words::guessed_encoding(encoding));
            problems.push(
                problem.help(words::help_save_utf8()).at(Span::new(file, at..at + c.len_utf8())).warning(),
            );
        }
        file
    }
    pub fn is_script(&self) -> bool {
        self.sheet.is_none() && self.name.to_lowercase().ends_with(".rhai")
    }
}
