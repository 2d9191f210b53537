//! Loading rules from the disk.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::load::archives::Archives;
use crate::load::{Files, Location, Stamp};
use crate::play::game::Loader;

struct Disk;

impl Files for Disk {
    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let file = path.metadata().ok()?;
        let saved = file.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        Some(Stamp { bytes: file.len(), saved: saved.unwrap_or_default().as_nanos() })
    }
}

impl Location {
    pub fn disk(path: impl Into<PathBuf>) -> Self {
        Self::new(Arc::new(Archives::new(Disk)), path)
    }
}

impl Loader {
    /// A built-in game by its id, or a path to a game's folder, zip or `.toml` file.
    pub fn new(game: impl Into<String>) -> Self {
        Self::among(Arc::new(Archives::new(Disk)), game.into())
    }
}
