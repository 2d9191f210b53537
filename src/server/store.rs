//! The data folder: a file for each room, each text of rules once, and the list of finished games.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::journal::{self, Journal};
use super::{lock, sha256};
use crate::defs::limits;
use crate::diag::Error;
use crate::pack::{Bundle, read_at_most};

/// The layout of the folder and its files.
const FORMAT: &str = "paiju data, format 1\n";

pub(crate) struct Store {
    folder: PathBuf,
    results: Mutex<(Vec<Finished>, Journal)>,
    /// Held so that no second server writes here.
    _claim: File,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Finished {
    pub room: String,
    pub game: String,
    /// In English and in Chinese.
    pub name: (String, String),
    /// Seconds since 1970.
    pub ended: i64,
    pub seats: Vec<Placing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Placing {
    /// A person's name, or the kind of bot.
    pub name: String,
    pub bot: bool,
    pub won: bool,
    pub score: i64,
}

pub(super) fn failed(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |error| Error::plain(format!("cannot use {}: {error}", path.display()))
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let marker = folder.join("format");
        let refuse = |why: &str| Err(Error::plain(format!("{} {why}", folder.display())));
        match std::fs::read_to_string(&marker) {
            Ok(format) if format.trim() == FORMAT.trim() => {}
            Ok(_) => return refuse("is from a newer paiju; update to open it"),
            Err(_)
                if folder.read_dir().is_ok_and(|mut files| {
                    files.any(|file| file.is_ok_and(|file| file.file_name() != "format.new"))
                }) =>
            {
                return refuse("holds other files; name an empty or a new folder with --data");
            }
            Err(_) => {
                let mut builder = std::fs::DirBuilder::new();
                // It holds the seed of every game in progress.
                #[cfg(unix)]
                std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
                builder.recursive(true).create(folder).map_err(failed(folder))?;
                journal::write_whole(&marker, FORMAT)?;
            }
        }
        let claim = File::create(folder.join("lock")).map_err(failed(folder))?;
        if let Err(std::fs::TryLockError::WouldBlock) = claim.try_lock() {
            return refuse("is in use by another server; name another folder with --data");
        }
        for inner in ["rooms", "rules"] {
            std::fs::create_dir_all(folder.join(inner)).map_err(failed(folder))?;
        }
        let results = folder.join("results.ron");
        if !results.exists() {
            journal::write_whole(&results, "")?;
        }
        Ok(Self { folder: folder.to_owned(), results: Mutex::new(Journal::open(&results)?), _claim: claim })
    }

    /// Where a room's file is, if this could be the id of one.
    pub(super) fn room(&self, id: &str) -> Option<PathBuf> {
        is_hex(id).then(|| self.folder.join("rooms").join(format!("{id}.ron")))
    }

    /// Keeps some rules, and gives the hash that they are kept under.
    pub(super) fn keep(&self, rules: &Bundle) -> Result<String, Error> {
        let text = journal::line(rules);
        let hash = sha256(&text);
        let (path, _one_writer) =
            (self.folder.join("rules").join(format!("{hash}.ron")), lock(&self.results));
        if !path.exists() {
            journal::write_whole(&path, &text)?;
        }
        Ok(hash)
    }

    pub(super) fn rules(&self, hash: &str) -> Result<Bundle, Error> {
        let path = self.folder.join("rules").join(format!("{}.ron", if is_hex(hash) { hash } else { "" }));
        let text = String::from_utf8(read_at_most(&path, limits::RECORD_BYTES)?).unwrap_or_default();
        let rules = ron::from_str(&text).ok().filter(|_| sha256(&text) == hash);
        rules.ok_or_else(|| Error::plain(format!("{} has been edited or damaged", path.display())))
    }

    /// Lists a game as finished, unless it already is, and gives its number in the list, from 1.
    pub(super) fn finish(&self, game: Finished) -> Result<usize, Error> {
        let (results, file) = &mut *lock(&self.results);
        if let Some(index) = results.iter().rposition(|known| known.room == game.room) {
            return Ok(index + 1);
        }
        file.append(std::slice::from_ref(&game))?;
        results.push(game);
        Ok(results.len())
    }

    pub(super) fn results<T>(&self, read: impl FnOnce(&[Finished]) -> T) -> T {
        read(&lock(&self.results).0)
    }
}

fn is_hex(id: &str) -> bool {
    (1..=64).contains(&id.len()) && id.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}
