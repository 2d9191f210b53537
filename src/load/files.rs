//! The one way in which rules are read, whether from the binary, from memory or from a disk.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, DirEntry, include_dir};

use crate::model::diag::Sentence;

pub(crate) trait Files: Send + Sync {
    fn is_file(&self, path: &Path) -> bool;

    fn is_folder(&self, path: &Path) -> bool;

    /// The names of what a folder holds, in any order.
    fn list(&self, folder: &Path) -> Vec<OsString>;

    /// A file's bytes. It need not go past the first `most`.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;

    /// The one path that all paths to the same place lead to.
    fn resolve(&self, path: &Path) -> Option<PathBuf>;

    fn stamp(&self, _: &Path) -> Option<Stamp> {
        None
    }

    /// Why a folder seems empty though it is not.
    fn refusal(&self, _: &Path) -> Option<Sentence> {
        None
    }
}

/// What tells one saving of a file from another, without reading it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub bytes: u64,
    pub saved: u128,
}

/// No files at all.
struct Nothing;

impl Files for Nothing {
    fn is_file(&self, _: &Path) -> bool {
        false
    }

    fn is_folder(&self, path: &Path) -> bool {
        path == Path::new(".")
    }

    fn list(&self, _: &Path) -> Vec<OsString> {
        Vec::new()
    }

    fn read(&self, _: &Path, _: usize) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn resolve(&self, _: &Path) -> Option<PathBuf> {
        None
    }
}

static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");
static SKILLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/skills");

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/examples");

/// The folders `rules`, `skills` and `docs/examples`, as they are in the binary.
pub(crate) struct BuiltIn;

impl BuiltIn {
    fn entry(path: &Path) -> Option<DirEntry<'static>> {
        let roots = [("rules", &RULES), ("skills", &SKILLS), ("docs/examples", &EXAMPLES)];
        let (root, inside) =
            roots.into_iter().find_map(|(name, root)| Some((root, path.strip_prefix(name).ok()?)))?;
        // `Dir::get_entry` would look through every folder.
        inside.components().try_fold(DirEntry::Dir(root.clone()), |folder, name| {
            folder.children().iter().find(|child| child.path().file_name() == Some(name.as_os_str())).cloned()
        })
    }
}

impl Files for BuiltIn {
    fn is_file(&self, path: &Path) -> bool {
        matches!(Self::entry(path), Some(DirEntry::File(_)))
    }

    fn is_folder(&self, path: &Path) -> bool {
        matches!(Self::entry(path), Some(DirEntry::Dir(_)))
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let children = Self::entry(folder).map(|entry| entry.children()).unwrap_or_default();
        children.iter().filter_map(|child| Some(child.path().file_name()?.into())).collect()
    }

    fn read(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        match Self::entry(path) {
            Some(DirEntry::File(file)) => Ok(file.contents().to_vec()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn resolve(&self, _: &Path) -> Option<PathBuf> {
        None
    }
}

/// Files in memory, such as an archive's or an editor's unsaved text, laid over some others.
#[derive(Clone)]
pub(crate) struct Overlay {
    own: BTreeMap<PathBuf, Arc<[u8]>>,
    beneath: Arc<dyn Files>,
}

impl Default for Overlay {
    fn default() -> Self {
        Self::new(Arc::new(Nothing))
    }
}

impl Overlay {
    pub fn new(beneath: Arc<dyn Files>) -> Self {
        Self { own: BTreeMap::new(), beneath }
    }

    pub fn insert(&mut self, path: &Path, contents: &[u8]) {
        self.own.insert(self.key(path), contents.into());
    }

    #[cfg(feature = "site")]
    pub fn remove(&mut self, path: &Path) {
        self.own.remove(&self.key(path));
    }

    /// As much of a path as exists beneath is resolved there, and the rest by its spelling.
    fn key(&self, path: &Path) -> PathBuf {
        let resolve =
            |start: &Path| self.beneath.resolve(if start == Path::new("") { Path::new(".") } else { start });
        let known =
            path.ancestors().find_map(|start| Some((resolve(start)?, path.strip_prefix(start).ok()?)));
        let (mut key, rest) = known.unwrap_or((PathBuf::new(), path));
        for part in rest.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = key.pop(),
                name => key.push(name),
            }
        }
        key
    }

    fn get(&self, path: &Path) -> Option<&Arc<[u8]>> {
        if self.own.is_empty() { None } else { self.own.get(&self.key(path)) }
    }

    /// For each of its own files under a folder, the next name on the way there.
    fn own_names(&self, folder: &Path) -> impl Iterator<Item = OsString> {
        let folder = if self.own.is_empty() { PathBuf::new() } else { self.key(folder) };
        self.own
            .range(folder.clone()..)
            .map_while(move |(path, _)| path.strip_prefix(&folder).ok())
            .filter_map(|rest| Some(rest.iter().next()?.into()))
    }
}

impl Files for Overlay {
    fn is_file(&self, path: &Path) -> bool {
        self.get(path).is_some() || self.beneath.is_file(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.beneath.is_folder(path) || self.own_names(path).next().is_some()
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        self.own_names(folder).chain(self.beneath.list(folder)).collect()
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        self.get(path).map_or_else(|| self.beneath.read(path, most), |bytes| Ok(bytes.to_vec()))
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        Some(self.key(path))
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let own = self.get(path).map(|bytes| Stamp { bytes: bytes.len() as u64, saved: 0 });
        own.or_else(|| self.beneath.stamp(path))
    }

    fn refusal(&self, folder: &Path) -> Option<Sentence> {
        self.beneath.refusal(folder)
    }
}
