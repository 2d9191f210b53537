//! A zip, which serves as a folder.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::files::{Files, Overlay, Stamp};
use crate::model::defs::limits;
use crate::model::diag::{Sentence, decode, words};

pub(crate) type Contents = Vec<(PathBuf, Vec<u8>)>;

pub(super) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Whether a path goes only downwards from where it starts, on any system.
pub(crate) fn stays_inside(path: &str) -> bool {
    !path.is_empty()
        && !path.contains(['\\', ':', '\0'])
        && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

pub(crate) fn pack(files: &Contents) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file_from_path(path, zip::write::SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub(crate) fn unpack(name: &str, bytes: &[u8]) -> Result<Contents, Sentence> {
    let damaged = |error: &dyn std::fmt::Display| words::not_an_archive(name, error);
    let too_large = || words::archive_too_large(name, limits::ARCHIVE_BYTES);
    let mut room = limits::ARCHIVE_BYTES;
    if bytes.len() > room {
        return Err(too_large());
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    if archive.len() > limits::RULE_FILES {
        return Err(words::too_many_files(name, limits::RULE_FILES));
    }
    // Windows writes names in its own encoding, which one short name is too little to tell.
    let names: Vec<Vec<u8>> = (0..archive.len())
        .filter_map(|index| Some(archive.by_index_raw(index).ok()?.name_raw().to_vec()))
        .collect();
    let encoding = decode(&names.join(&b'\n')).map_or(encoding_rs::UTF_8, |all| all.encoding);
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        let path = encoding.decode_without_bom_handling(entry.name_raw()).0.replace('\\', "/");
        let path = path.trim_start_matches("./");
        if entry.is_dir() || path.ends_with('/') || path.starts_with("__MACOSX/") {
            continue;
        } else if !stays_inside(path) || entry.is_symlink() {
            return Err(words::archive_leads_out(name, path));
        } else if path.matches('/').count() > limits::ARCHIVE_DEPTH {
            return Err(words::archive_too_deep(name, limits::ARCHIVE_DEPTH));
        }
        let mut contents = Vec::new();
        entry.take(room as u64 + 1).read_to_end(&mut contents).map_err(|error| damaged(&error))?;
        room = room.checked_sub(contents.len()).ok_or_else(too_large)?;
        files.push((path.into(), contents));
    }
    Ok(files)
}

type Opened = Result<Arc<Overlay>, Sentence>;

/// Some files, with each zip among them opened.
pub(crate) struct Archives<F> {
    beneath: F,
    opened: Mutex<HashMap<PathBuf, (Option<Stamp>, Opened)>>,
}

impl<F: Files> Archives<F> {
    pub fn new(beneath: F) -> Self {
        Self { beneath, opened: Mutex::default() }
    }

    /// The zip that a path leads into, and the rest of the path.
    fn split<'a>(&self, path: &'a Path) -> Option<(&'a Path, &'a Path)> {
        let zip = path.ancestors().find(|start| is_zip(start) && self.beneath.is_file(start))?;
        Some((zip, path.strip_prefix(zip).ok()?))
    }

    fn open(&self, zip: &Path) -> Opened {
        let (mut opened, stamp) =
            (self.opened.lock().unwrap_or_else(PoisonError::into_inner), self.beneath.stamp(zip));
        if opened.get(zip).is_none_or(|known| known.0 != stamp) {
            let bytes = self
                .beneath
                .read(zip, limits::ARCHIVE_BYTES + 1)
                .map_err(|error| words::cannot_read(zip.display(), error));
            let files = bytes.and_then(|bytes| unpack(&zip.to_string_lossy(), &bytes)).map(|files| {
                let mut memory = Overlay::default();
                files.iter().for_each(|(path, bytes)| memory.insert(path, bytes));
                Arc::new(memory)
            });
            opened.insert(zip.to_owned(), (stamp, files));
        }
        opened[zip].1.clone()
    }

    fn ask<T>(&self, path: &Path, question: impl FnOnce(&dyn Files, &Path) -> T) -> T {
        match self.split(path) {
            Some((zip, inside)) => question(&*self.open(zip).unwrap_or_default(), inside),
            None => question(&self.beneath, path),
        }
    }
}

impl<F: Files> Files for Archives<F> {
    fn is_file(&self, path: &Path) -> bool {
        self.split(path).is_none_or(|(zip, _)| zip != path)
            && self.ask(path, |files, path| files.is_file(path))
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.split(path).is_some_and(|(zip, _)| zip == path)
            || self.ask(path, |files, path| files.is_folder(path))
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        self.ask(folder, |files, path| files.list(path))
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        if self.beneath.is_file(path) {
            self.beneath.read(path, most)
        } else {
            self.ask(path, |files, path| files.read(path, most))
        }
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        match self.split(path) {
            Some((zip, inside)) => Some(self.beneath.resolve(zip)?.join(Overlay::default().resolve(inside)?)),
            None => self.beneath.resolve(path),
        }
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.ask(path, |files, path| files.stamp(path))
    }

    fn refusal(&self, folder: &Path) -> Option<Sentence> {
        self.open(self.split(folder)?.0).err()
    }
}
