//! Loading a game with its packs and options.

use std::path::Path;
use std::sync::Arc;

use crate::engine::Program;
use crate::load::{self, Bundle, File, Files, Gatherer, Location, Overlay, Unit};
use crate::model::defs::{Api, Defs, Semantics};
use crate::model::diag::Error;

/// Says which game to load, with which packs and options.
#[derive(Clone)]
pub struct Loader {
    files: Overlay,
    game: String,
    packs: Vec<String>,
    options: Vec<(String, String)>,
}

// A load changes nothing in a loader, and the first release's had these.
impl std::panic::UnwindSafe for Loader {}
impl std::panic::RefUnwindSafe for Loader {}

impl std::fmt::Debug for Loader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { game, packs, options, .. } = self;
        f.debug_struct("Loader").field("game", game).field("packs", packs).field("options", options).finish()
    }
}

impl Loader {
    pub(crate) fn among(files: Arc<dyn Files>, game: String) -> Self {
        Self { files: Overlay::new(files), game, packs: Vec::new(), options: Vec::new() }
    }

    /// Supplies a file from memory, as if it were saved at this path. Its folder need not exist.
    #[must_use]
    pub fn file(mut self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Self {
        self.files.insert(path.as_ref(), contents.as_ref());
        self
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

    /// As much of the rules as can be understood, whatever their mistakes.
    pub(crate) fn understand(&self) -> Result<load::Loaded, Error> {
        Ok(load::compile(&self.gather()?.bundle, &self.options, Semantics::LATEST))
    }

    pub(crate) fn gather(&self) -> Result<Gatherer, Error> {
        let here = Location::new(Arc::new(self.files.clone()), ".");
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
        let load::Loaded { program, diagnostics: warnings, is_sound, .. } =
            load::compile(&bundle, &options, semantics);
        if !is_sound {
            return Err(warnings);
        }
        Ok(Self { program: Arc::new(program), bundle: Arc::new(bundle), options, warnings })
    }

    /// Other files, under the same options and semantics.
    pub(crate) fn with_files(&self, bundle: Bundle) -> Result<Self, Error> {
        Self::build_for(self.defs().semantics, bundle, self.options.clone())
    }

    pub(crate) fn defs(&self) -> &Defs {
        &self.program.defs
    }

    /// The least and the most seats that the game can have.
    pub fn players(&self) -> std::ops::RangeInclusive<usize> {
        self.defs().players.least..=self.defs().players.most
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
            ..File::default()
        };
        bundle.0.push(Unit { id: TWINS.into(), files: vec![file], ..Unit::default() });
        self.with_files(bundle)
    }

    /// Whether a table made for one set of rules can go on under the other.
    pub(crate) fn same_table(&self, other: &Self) -> bool {
        let outline = |defs: &Defs| {
            let zones: Vec<_> =
                defs.zones.iter().map(|(_, id, zone)| (id.clone(), zone.shared, zone.visible)).collect();
            let vars: Vec<_> = defs
                .vars
                .iter()
                .map(|(_, id, var)| (id.clone(), var.scope, var.by_team, var.slot.ty.name()))
                .collect();
            let skills: Vec<_> =
                defs.skills.iter().map(|(_, id, skill)| (id.clone(), skill.everyone)).collect();
            let stages: Vec<_> =
                defs.stages.iter().map(|(_, id, stage)| (id.clone(), stage.phases.clone())).collect();
            let names: Vec<_> = defs
                .kinds
                .names()
                .chain(defs.shapes.shapes.names())
                .chain(defs.teams.names())
                .cloned()
                .collect();
            (defs.cards.clone(), defs.homes.clone(), zones, vars, skills, stages, names)
        };
        outline(self.defs()) == outline(other.defs())
    }
}
