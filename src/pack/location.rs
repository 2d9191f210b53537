//! Files and folders, in the binary or on disk, and which of them make up a game or a pack.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{File, Manifest};
use crate::defs::limits;
use crate::diag::{Error, decode};

static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");
static SKILLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/skills");

/// Folders inside a game or pack that are not part of its rules.
const ASIDE: [&str; 3] = ["mods", "templates", "target"];
const MANIFESTS: [&str; 2] = ["game.toml", "pack.toml"];

/// A file or folder, in the binary or on disk.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Location {
    pub built_in: bool,
    pub path: PathBuf,
}

impl Location {
    pub fn disk(path: impl Into<PathBuf>) -> Self {
        Self { built_in: false, path: path.into() }
    }

    pub fn built_in(path: impl Into<PathBuf>) -> Self {
        Self { built_in: true, path: path.into() }
    }

    pub fn join(&self, more: impl AsRef<Path>) -> Self {
        let path = if self.path == Path::new(".") { more.as_ref().to_owned() } else { self.path.join(more) };
        Self { path, ..*self }
    }

    pub fn parent(&self) -> Self {
        let path = match (self.path.file_name(), self.path.parent()) {
            (Some(_), Some(parent)) if parent != Path::new("") || self.built_in => parent.to_owned(),
            (Some(_), _) => ".".into(),
            (None, _) => self.path.join(".."),
        };
        Self { path, ..*self }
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

    pub(super) fn identity(&self) -> Self {
        let path = self.path.canonicalize().ok().filter(|_| !self.built_in);
        Self { path: path.unwrap_or_else(|| self.path.clone()), ..*self }
    }

    fn embedded(&self) -> Option<(&'static Dir<'static>, &Path)> {
        [("rules", &RULES), ("skills", &SKILLS)]
            .into_iter()
            .find_map(|(root, dir)| Some((dir, self.path.strip_prefix(root).ok()?)))
    }

    fn embedded_dir(&self) -> Option<&'static Dir<'static>> {
        self.embedded()
            .and_then(|(root, path)| if path == Path::new("") { Some(root) } else { root.get_dir(path) })
    }

    pub fn is_dir(&self) -> bool {
        if self.built_in { self.embedded_dir().is_some() } else { self.path.is_dir() }
    }

    pub fn is_file(&self) -> bool {
        if self.built_in {
            self.embedded().is_some_and(|(root, path)| root.get_file(path).is_some())
        } else {
            self.path.is_file()
        }
    }

    pub(super) fn has_ending(&self, ending: &str) -> bool {
        self.path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(ending))
    }

    pub fn is_test(&self) -> bool {
        self.has_ending(".test.toml")
    }

    /// What a folder holds, by name, without hidden files and editors' backups.
    pub fn children(&self) -> Vec<Self> {
        let mut names: Vec<PathBuf> = match self.built_in {
            true => self
                .embedded_dir()
                .iter()
                .flat_map(|dir| dir.entries())
                .filter_map(|entry| Some(entry.path().file_name()?.into()))
                .collect(),
            false => self
                .path
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.file_name().into())
                .collect(),
        };
        names.retain(|name| !name.to_string_lossy().starts_with(['.', '~', '#']));
        names.sort();
        names.into_iter().map(|name| self.join(name)).collect()
    }

    /// The files in a folder and in those of its folders that `enter` lets in.
    pub fn walk(&self, enter: &dyn Fn(&Self) -> bool) -> Result<Vec<Self>, Error> {
        let (mut files, mut folders, mut seen) = (Vec::new(), vec![self.clone()], vec![self.identity()]);
        while let Some(folder) = folders.pop() {
            for child in folder.children() {
                if child.is_file() {
                    files.push(child);
                } else if child.is_dir() && enter(&child) && !seen.contains(&child.identity()) {
                    seen.push(child.identity());
                    folders.push(child);
                }
            }
            if files.len() + seen.len() > limits::RULE_FILES {
                return Err(Error::plain(format!(
                    "{} has more than {} files",
                    self.name(),
                    limits::RULE_FILES
                )));
            }
        }
        files.sort();
        Ok(files)
    }

    pub fn read(&self) -> Result<File, Error> {
        let name = self.name();
        let bytes = match self.embedded().filter(|_| self.built_in) {
            Some((root, path)) => {
                root.get_file(path).map(|file| file.contents().to_vec()).unwrap_or_default()
            }
            None => read_at_most(&self.path, limits::FILE_BYTES)?,
        };
        let text = decode(&bytes).map_err(|line| {
            Error::plain(format!(
                "{name}:{line}:1: this is not text in UTF-8, UTF-16 or GBK; save it as UTF-8"
            ))
        })?;
        Ok(File { name, text: text.into() })
    }

    /// A file beside a manifest stands for its whole folder, and a script for the TOML file beside it.
    pub fn unit(&self) -> Self {
        let toml = if self.has_ending(".rhai") {
            Self { path: self.path.with_extension("toml"), ..*self }
        } else {
            self.clone()
        };
        let has_manifest = MANIFESTS.iter().any(|name| self.parent().join(name).is_file());
        if has_manifest && self.is_file() { self.parent() } else { toml }
    }

    /// The game or pack that a file lies in: a folder with a manifest, or one TOML file of its name.
    pub fn enclosing_unit(&self) -> Option<Self> {
        let name = self.path.file_name()?.to_string_lossy();
        let twin = self.parent().join(format!("{}.toml", name.split('.').next().unwrap_or_default()));
        let mut folder = self.parent();
        for _ in 0..4 {
            if MANIFESTS.iter().any(|name| folder.join(name).is_file()) {
                return Some(folder);
            }
            if ASIDE.contains(&folder.file_name().as_str())
                || twin.is_file() && Manifest::of(&twin).is_ok_and(|manifest| manifest.node["api"].exists())
            {
                break;
            }
            folder = folder.parent();
        }
        Some(twin).filter(Self::is_file)
    }

    /// The TOML and Rhai files that make up the rules of this game or pack.
    pub fn rule_files(&self) -> Result<Vec<Self>, Error> {
        if !self.is_dir() {
            let script = Self { path: self.path.with_extension("rhai"), ..*self };
            return Ok([self.clone()].into_iter().chain(script.is_file().then_some(script)).collect());
        }
        let own = |folder: &Self| {
            !ASIDE.contains(&folder.file_name().as_str())
                && !MANIFESTS.iter().any(|name| folder.join(name).is_file())
        };
        let mut files = self.walk(&own)?;
        files.retain(|file| {
            file.has_ending(".toml") && !file.is_test()
                || file.has_ending(".rhai") && !file.has_ending(".d.rhai")
        });
        files.sort_by_key(|file| !MANIFESTS.iter().any(|name| file.path.ends_with(name)));
        Ok(files)
    }
}

pub(crate) fn read_at_most(path: &Path, most: usize) -> Result<Vec<u8>, Error> {
    use std::io::Read;
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    match read {
        Ok(size) if size > most => {
            Err(Error::plain(format!("{} is larger than the limit of {most} bytes", path.display())))
        }
        Ok(_) => Ok(bytes),
        Err(error) => Err(Error::plain(format!("cannot read {}: {error}", path.display()))),
    }
}
