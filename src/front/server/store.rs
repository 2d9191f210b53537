//! The data folder: a file for each room, each text of rules once, and the list of finished games.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::journal::{Journal, failed};
use super::lock;
use crate::front::console::style::complain;
use crate::front::disk;
use crate::load::{Bundle, Location};
use crate::model::defs::limits;
use crate::model::diag::{Error, Problem, words};
use crate::play::host::Finished;
use crate::play::host::sha256;

/// The layout of the folder and its files.
const FORMAT: &str = "paiju data, format 1\n";

pub(crate) struct Store {
    folder: PathBuf,
    /// A damaged line keeps its place, so that the other games keep their numbers.
    results: Mutex<(Vec<Option<Finished>>, Journal)>,
    /// Held so that no second server writes here.
    _claim: File,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let marker = folder.join("format");

        let format = std::fs::read_to_string(&marker).unwrap_or_default();
        let is_current = format.trim_start_matches('\u{feff}').trim() == FORMAT.trim();
        let is_ours = marker.exists() && folder.join("rooms").is_dir();
        if !is_current && format.starts_with("paiju data, format ") {
            return Err(Error::plain(words::stored_newer(folder.display())));
        } else if !is_current && is_ours {
            complain(&Problem::new(words::marker_rewritten(marker.display())).warning().into());
        } else if !is_current
            && folder
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .any(|file| !is_litter(&file.file_name().to_string_lossy()))
        {
            return Err(Error::plain(words::data_not_empty(folder.display())));
        }
        if !is_current {
            std::fs::create_dir_all(folder).map_err(failed(folder))?;
            make_private(folder);
            disk::write(&marker, FORMAT)?;
        }
        let claim = File::create(folder.join("lock")).map_err(failed(folder))?;
        if let Err(std::fs::TryLockError::WouldBlock) = claim.try_lock() {
            return Err(Error::plain(words::data_in_use(folder.display())));
        }
        for inner in ["rooms", "rules"] {
            std::fs::create_dir_all(folder.join(inner)).map_err(failed(folder))?;
        }
        let results = folder.join("results.ron");
        if !results.exists() {
            disk::write(&results, "")?;
        }
        let (lines, journal) = Journal::open(&results)?;
        let results = lines.into_iter().map(|line| line.inspect_err(complain).ok()).collect();
        Ok(Self { folder: folder.to_owned(), results: Mutex::new((results, journal)), _claim: claim })
    }

    /// Where a room's file is, if this could be the id of one.
    pub(super) fn room(&self, id: &str) -> Option<PathBuf> {
        is_hex(id).then(|| self.folder.join("rooms").join(format!("{id}.ron")))
    }

    /// Keeps some rules, and gives the hash that they are kept under. A damaged copy is mended.
    pub(super) fn keep(&self, rules: &Bundle) -> Result<String, Error> {
        let text = crate::play::game::line(rules);
        let hash = sha256(&text);
        let path = self.folder.join("rules").join(format!("{hash}.ron"));
        let _one_writer = lock(&self.results);
        if !std::fs::read(&path).is_ok_and(|kept| kept == text.as_bytes()) {
            disk::write(&path, text)?;
        }
        Ok(hash)
    }

    pub(super) fn rules(&self, hash: &str) -> Result<Bundle, Error> {
        let path = self.folder.join("rules").join(format!("{}.ron", if is_hex(hash) { hash } else { "" }));
        let text = String::from_utf8(Location::disk(&path).bytes(limits::RECORD_BYTES)?).unwrap_or_default();
        let rules = ron::from_str(&text).ok().filter(|_| sha256(&text) == hash);
        rules.ok_or_else(|| Error::plain(words::stored_rules_damaged(path.display())))
    }

    /// Lists a game as finished, unless it already is, and gives its number in the list, from 1.
    pub(super) fn finish(&self, game: Finished) -> Result<usize, Error> {
        let (results, file) = &mut *lock(&self.results);
        if let Some(index) =
            results.iter().rposition(|known| known.as_ref().is_some_and(|known| known.room == game.room))
        {
            return Ok(index + 1);
        }
        file.append(std::slice::from_ref(&game))?;
        results.push(Some(game));
        Ok(results.len())
    }

    pub(super) fn results<T>(&self, read: impl FnOnce(&[Option<Finished>]) -> T) -> T {
        read(&lock(&self.results).0)
    }
}

/// What systems leave in a folder that people take for empty.
fn is_litter(name: &str) -> bool {
    name.starts_with('.') || ["lost+found", "Thumbs.db", "desktop.ini", "format.new"].contains(&name)
}

/// The folder holds the seed of every game in progress.
fn make_private(folder: &Path) {
    #[cfg(unix)]
    if let Err(error) = std::fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
    {
        complain(&Problem::new(words::not_private(folder.display(), error)).warning().into());
    }
}

fn is_hex(id: &str) -> bool {
    (1..=64).contains(&id.len()) && id.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}
