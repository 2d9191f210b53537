//! Loading a game with its packs and options.

use std::path::PathBuf;
use std::sync::Arc;

use crate::engine::Program;
use crate::load::{self, Bundle, File, Gatherer, Location, Unit};
use crate::model::defs::{Api, Defs, Media, Semantics, limits};
use crate::model::diag::{Error, Problem};

/// Says which game to load, with which packs and options.
#[derive(Clone, Debug)]
pub struct Loader {
    game: String,
    packs: Vec<String>,
    options: Vec<(String, String)>,
}

impl Loader {
    /// A built-in game by its id, or a path to a game's folder or `.toml` file.
    pub fn new(game: impl Into<String>) -> Self {
        Self { game: game.into(), packs: Vec::new(), options: Vec::new() }
    }

    /// Adds a pack or mod, by id or path. They are applied in order.
    #[must_use]
    pub fn pack(mut self, pack: impl Into<String>) -> Self {
        self.packs.push(pack.into());
        self
    }

    /// Sets one of the game's options.
    #[must_use]
    pub fn set(mut self, option: impl Into<String>, value: impl ToString) -> Self {
        self.options.push((option.into(), value.to_string()));
        self
    }

    /// Reads and checks the files. The error lists every mistake that was found.
    pub fn load(&self) -> Result<Rules, Error> {
        Rules::build(self.gather()?.bundle, self.options.clone())
    }

    pub(crate) fn gather(&self) -> Result<Gatherer, Error> {
        let here = Location::disk(".");
        let mut gatherer = Gatherer::new(load::find_game(&self.game, &here)?)?;
        self.packs.iter().try_for_each(|pack| gatherer.add(gatherer.find(pack, &here)?))?;
        Ok(gatherer)
    }
}

/// The rules of a game, checked and ready to play. Cloning them is cheap.
#[derive(Clone)]
pub struct Rules {
    pub(crate) program: Arc<Program>,
    pub(crate) bundle: Arc<Bundle>,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) warnings: Error,
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Rules").field(&self.defs().units).finish()
    }
}

/// The id of the unit that [`Rules::for_heroes`] adds.
const TWINS: &str = "twins";

impl Rules {
    pub(crate) fn build(bundle: Bundle, options: Vec<(String, String)>) -> Result<Self, Error> {
        Self::build_for(Semantics::LATEST, bundle, options)
    }

    /// Rules for a game that may have begun under an earlier release.
    pub(crate) fn build_for(
        semantics: Semantics,
        bundle: Bundle,
        options: Vec<(String, String)>,
    ) -> Result<Self, Error> {
        let (program, warnings) = load::compile(&bundle, &options, semantics)?;
        Ok(Self { program: Arc::new(program), bundle: Arc::new(bundle), options, warnings })
    }

    /// Other files, under the same options and semantics.
    pub(crate) fn with_files(&self, bundle: Bundle) -> Result<Self, Error> {
        Self::build_for(self.defs().semantics, bundle, self.options.clone())
    }

    pub(crate) fn defs(&self) -> &Defs {
        &self.program.defs
    }

    /// Where a picture or a sound is, if it is there and no link leads it out of its folder.
    pub(crate) fn file(&self, media: &Media) -> Option<PathBuf> {
        let folder =
            Location::disk(self.program.sources.name(media.span.file)).parent().path.canonicalize().ok()?;
        folder.join(media.path.as_str()).canonicalize().ok().filter(|file| {
            file.starts_with(&folder)
                && file
                    .metadata()
                    .is_ok_and(|file| file.is_file() && file.len() <= limits::MEDIA_BYTES as u64)
        })
    }

    /// A warning for each picture or sound that cannot be served.
    pub(crate) fn missing_files(&self) -> Error {
        let media = self.defs().looks.iter().flat_map(|(_, _, look)| look.image.iter().chain(&look.sound));
        let warning = |media: &Media| {
            Problem::new(format!(
                "there is no file `{}` of at most {} bytes in this file's folder",
                media.path,
                limits::MEDIA_BYTES
            ))
            .at(media.span)
            .warning()
        };
        self.program.sources.error(media.filter(|media| self.file(media).is_none()).map(warning).collect())
    }

    /// The least and the most seats that the game can have.
    pub fn players(&self) -> std::ops::RangeInclusive<usize> {
        self.defs().players[0]..=self.defs().players[2]
    }

    /// These rules with enough cards for heroes that are wanted more than once.
    pub(crate) fn for_heroes(&self, heroes: &[String]) -> Result<Self, Error> {
        let defs = self.defs();
        let mut wanted: Vec<_> = heroes.iter().filter_map(|hero| defs.hero(hero).ok()).collect();
        wanted.sort_unstable();
        let mut text = String::new();
        for same in wanted.chunk_by(|a, b| a == b) {
            let copies = defs.cards.iter().filter(|face| face.kind == same[0]).count();
            if copies > 0 && same.len() > copies {
                text += &format!("{:?} = {}\n", defs.kinds.name(same[0]).as_str(), same.len() - copies);
            }
        }
        if text.is_empty() {
            return Ok(self.clone());
        }
        let mut bundle = Bundle::clone(&self.bundle);
        let file = File {
            name: format!("<{TWINS}>"),
            text: format!("api = {}\n[add]\n{text}", Api::LATEST.0).into(),
            guess: None,
        };
        bundle.0.push(Unit { id: TWINS.into(), files: vec![file], ..Unit::default() });
        self.with_files(bundle)
    }

    /// Whether a table made for one set of rules can go on under the other.
    pub(crate) fn same_table(&self, other: &Self) -> bool {
        let outline = |defs: &Defs| {
            let zones: Vec<_> =
                defs.zones.iter().map(|(_, id, zone)| (id.clone(), zone.shared, zone.visible)).collect();
            let vars: Vec<_> =
                defs.vars.iter().map(|(_, id, var)| (id.clone(), var.scope, var.slot.ty.name())).collect();
            let skills: Vec<_> =
                defs.skills.iter().map(|(_, id, skill)| (id.clone(), skill.everyone)).collect();
            let stages: Vec<_> =
                defs.stages.iter().map(|(_, id, stage)| (id.clone(), stage.phases.clone())).collect();
            let names: Vec<_> = defs.kinds.names().chain(defs.shapes.shapes.names()).cloned().collect();
            (defs.cards.clone(), zones, vars, skills, stages, names)
        };
        outline(self.defs()) == outline(other.defs())
    }
}
