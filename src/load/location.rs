//! Files and folders, and which of them make up a game or a pack.

use std::path::{Path, PathBuf};

use super::archives::is_zip;
use super::files::{BuiltIn, Files, Overlay, Stamp};
use std::sync::Arc;

use super::{File, Manifest};
use crate::model::defs::limits;
use crate::model::diag::{Error, NotText, decode, words};

/// Folders inside a game or pack that are not part of its rules.
const ASIDE: [&str; 3] = ["mods", "templates", "target"];
const MANIFESTS: [&str; 2] = ["game.toml", "pack.toml"];

/// A file or folder among some [`Files`].
#[derive(Clone)]
pub(crate) struct Location {
    files: Arc<dyn Files>,
    pub built_in: bool,
    pub path: PathBuf,
}

/// One load has only one set of files besides the built-in ones.
impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.built_in == other.built_in && self.path == other.path
    }
}

impl Eq for Location {}

impl std::hash::Hash for Location {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

impl Location {
    pub fn new(files: Arc<dyn Files>, path: impl Into<PathBuf>) -> Self {
        Self { files, built_in: false, path: path.into() }
    }

    pub fn built_in(path: impl Into<PathBuf>) -> Self {
        Self { files: Arc::new(BuiltIn), built_in: true, path: path.into() }
    }

    /// Another place among the same files.
    pub fn with_path(&self, path: PathBuf) -> Self {
        Self { files: self.files.clone(), built_in: self.built_in, path }
    }

    /// The same place, as if these texts had been saved.
    pub fn overlaid<'a>(&self, texts: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Self {
        let mut files = Overlay::new(self.files.clone());
        texts.into_iter().for_each(|(path, text)| files.insert(path, text));
        Self::new(Arc::new(files), &self.path)
    }

    /// The zip that it is, or lies in.
    pub fn archive(&self) -> Option<&Path> {
        self.path.ancestors().find(|path| is_zip(path))
    }

    pub fn stamp(&self) -> Option<Stamp> {
        self.files.stamp(&self.path)
    }

    /// Whether it is in a folder, wherever links may lead.
    pub fn lies_in(&self, folder: &Self) -> bool {
        self.identity().path.starts_with(folder.identity().path)
    }

    pub fn join(&self, more: impl AsRef<Path>) -> Self {
        let path = if self.path == Path::new(".") { more.as_ref().to_owned() } else { self.path.join(more) };
        self.with_path(path)
    }

    pub fn parent(&self) -> Self {
        let path = match (self.path.file_name(), self.path.parent()) {
            (Some(_), Some(parent)) if parent != Path::new("") || self.built_in => parent.to_owned(),
            (Some(_), _) => ".".into(),
            (None, _) => self.path.join(".."),
        };
        self.with_path(path)
    }

    pub fn name(&self) -> String {
        if self.built_in {
            self.path.to_string_lossy().replace('\\', "/")
        } else {
            self.path.display().to_string()
        }
    }

    pub fn file_name(&self) -> String {
        self.identity().path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn identity(&self) -> Self {
        self.with_path(self.files.resolve(&self.path).unwrap_or_else(|| self.path.clone()))
    }

    pub fn is_dir(&self) -> bool {
        self.files.is_folder(&self.path)
    }

    pub fn is_file(&self) -> bool {
        self.files.is_file(&self.path)
    }

    pub fn has_ending(&self, ending: &str) -> bool {
        self.path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(ending))
    }

    pub fn is_test(&self) -> bool {
        self.has_ending(".test.toml")
    }

    /// What a folder holds, by name, without hidden files and editors' backups.
    pub fn children(&self) -> Vec<Self> {
        let mut names = self.files.list(&self.path);
        names.retain(|name| !name.to_string_lossy().starts_with(['.', '~', '#']));
        names.sort();
        names.dedup();
        names.into_iter().map(|name| self.join(name)).collect()
    }

    /// The files in a folder and in those of its folders that `enter` lets in.
    pub fn walk(&self, enter: &dyn Fn(&Self) -> bool) -> Result<Vec<Self>, Error> {
        if let Some(why) = self.files.refusal(&self.path) {
            return Err(Error::plain(why));
        }
        let mut files = Vec::new();
        let mut folders = vec![self.clone()];
        let mut seen = std::collections::HashSet::from([self.identity()]);
        while let Some(folder) = folders.pop() {
            for child in folder.children() {
                if child.is_file() {
                    files.push(child);
                } else if child.is_dir()
                    && !is_zip(&child.path)
                    && enter(&child)
                    && seen.insert(child.identity())
                {
                    folders.push(child);
                }
            }
            if files.len() + seen.len() > limits::RULE_FILES {
                return Err(Error::plain(words::too_many_files(self.name(), limits::RULE_FILES)));
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }

    /// All its bytes, unless there are more than `most`.
    pub fn bytes(&self, most: usize) -> Result<Vec<u8>, Error> {
        match self.files.read(&self.path, most + 1) {
            Ok(bytes) if bytes.len() > most => Err(Error::plain(words::file_too_large(self.name(), most))),
            Ok(bytes) => Ok(bytes),
            Err(error) => Err(Error::plain(words::cannot_read(self.name(), error))),
        }
    }

    pub fn read(&self) -> Result<File, Error> {
        let (name, bytes) = (self.name(), self.bytes(limits::FILE_BYTES)?);
        let decoded = decode(&bytes).map_err(|why| {
            Error::plain(match why {
                NotText::Mixed { line } => words::mixed_encodings(&name, line),
                NotText::Damaged { line } => words::not_text(&name, line),
            })
        })?;
        Ok(File { name, sheet: None, guess: decoded.guess(), text: decoded.text.into() })
    }

    /// The file of this name in a folder, in any letter case.
    pub fn file_called(&self, name: &str) -> Option<Self> {
        let is_it = |file: &Self| file.path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        let exact = Some(self.join(name)).filter(Self::is_file);
        exact.or_else(|| self.children().into_iter().find(|file| is_it(file) && file.is_file()))
    }

    /// Its name without `.toml`, `.test.toml`, `.rhai` or `.zip`.
    pub fn stem(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let ending =
            [".test.toml", ".toml", ".rhai", ".zip"].into_iter().find(|ending| self.has_ending(ending));
        name[..name.len() - ending.map_or(0, str::len)].to_owned()
    }

    /// The file beside it that has the same name and this ending.
    pub fn twin(&self, ending: &str) -> Option<Self> {
        self.parent().file_called(&format!("{}{ending}", self.stem()))
    }

    pub fn has_manifest(&self) -> bool {
        MANIFESTS.iter().any(|name| self.file_called(name).is_some())
    }

    /// A file beside a manifest stands for its whole folder, a script for the TOML file beside it, and
    /// a folder for the one game or pack that it wraps, as unzipping leaves it.
    pub fn unit(&self) -> Self {
        if self.is_dir() {
            let is_wrapper = !self.has_manifest() && self.rule_files().is_ok_and(|files| files.is_empty());
            return match is_wrapper.then(|| self.inner_units()).as_deref() {
                Some([only]) => only.clone(),
                _ => self.clone(),
            };
        }
        if self.parent().has_manifest() && !self.is_misnamed() {
            return self.parent();
        }
        self.twin(".toml").filter(|_| self.has_ending(".rhai")).unwrap_or_else(|| self.clone())
    }

    /// The outermost games and packs in the folders inside this one.
    pub fn inner_units(&self) -> Vec<Self> {
        let files = self.walk(&|folder| !ASIDE.contains(&folder.file_name().as_str())).unwrap_or_default();
        let mut units: Vec<Self> = files.iter().filter(|file| file.is_manifest()).map(Self::parent).collect();
        units.sort_by(|a, b| a.path.cmp(&b.path));
        units.dedup_by(|inner, outer| inner.path.starts_with(&outer.path));
        units
    }

    fn is_manifest(&self) -> bool {
        self.path.file_name().is_some_and(|own| MANIFESTS.iter().any(|name| own.eq_ignore_ascii_case(name)))
    }

    /// The game or pack that a file lies in: a folder with a manifest, or one TOML file of its name.
    /// `hero.v2.more.test.toml` goes with `hero.v2.toml`, or else with `hero.toml`.
    pub fn enclosing_unit(&self) -> Option<Self> {
        let stem = self.stem();
        let mut ends = [stem.len()].into_iter().chain(stem.rmatch_indices('.').map(|(at, _)| at));
        let twin = ends.find_map(|end| self.parent().file_called(&format!("{}.toml", &stem[..end])));
        let stands_alone = || {
            twin.as_ref()
                .is_some_and(|twin| Manifest::of(twin).is_ok_and(|manifest| manifest.node["api"].exists()))
        };
        let mut folder = self.parent();
        for _ in 0..4 {
            if folder.has_manifest() {
                return Some(folder);
            }
            if ASIDE.contains(&folder.file_name().as_str()) || stands_alone() {
                break;
            }
            folder = folder.parent();
        }
        twin
    }

    fn own_files(&self) -> Result<Vec<Self>, Error> {
        self.walk(&|folder| !ASIDE.contains(&folder.file_name().as_str()) && !folder.has_manifest())
    }

    /// The TOML and Rhai files that make up the rules of this game or pack.
    pub fn rule_files(&self) -> Result<Vec<Self>, Error> {
        if !self.is_dir() {
            let script = self.twin(".rhai").filter(|script| script != self);
            return Ok([self.clone()].into_iter().chain(script).collect());
        }
        let mut files = self.own_files()?;
        files.retain(|file| {
            file.has_ending(".toml") && !file.is_test()
                || file.has_ending(".rhai") && !file.has_ending(".d.rhai")
        });
        files.sort_by_cached_key(|file| !file.is_manifest());
        Ok(files)
    }

    /// Whether an editor has put an ending of its own after `.toml` or `.rhai`.
    pub fn is_misnamed(&self) -> bool {
        let editors = ["txt", "rtf", "doc", "docx", "md"];
        ["toml", "rhai"]
            .iter()
            .any(|own| editors.iter().any(|added| self.has_ending(&format!(".{own}.{added}"))))
    }

    /// The files that were likely meant to be part of this game or pack, and are not.
    pub fn misnamed_files(&self) -> Result<Vec<Self>, Error> {
        if self.built_in {
            return Ok(Vec::new());
        }
        let start = format!("{}.", self.stem().to_lowercase());
        let mut files = if self.is_dir() { self.own_files()? } else { self.parent().children() };
        files.retain(|file| {
            file.is_misnamed()
                && (self.is_dir()
                    || file.path.file_name() == self.path.file_name()
                    || file.stem().to_lowercase().starts_with(&start))
        });
        Ok(files)
    }
}
