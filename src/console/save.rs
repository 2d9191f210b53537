//! Keeping a game's record on disk.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::diag::Error;
use crate::game::Game;

pub(crate) struct Save {
    pub path: PathBuf,
    file: File,
    /// How many of the record's entries are in the file.
    written: usize,
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

impl Save {
    /// Writes the record so far. Unless the game was `resumed` from this file, an earlier record
    /// there is kept as `.bak`, and any other file is left alone.
    pub fn create(path: &Path, game: &Game, resumed: bool) -> Result<Self, Error> {
        let failed =
            |error: std::io::Error| Error::plain(format!("cannot save to {}: {error}", path.display()));
        if !resumed && path.metadata().is_ok_and(|old| old.len() > 0 || !old.is_file()) {
            if !path.is_file() || !std::fs::read(path).map_err(failed)?.starts_with(b"Paiju(") {
                return Err(Error::plain(format!(
                    "{} exists and is not a record, so it is left as it is",
                    path.display()
                )));
            }
            std::fs::copy(path, beside(path, ".bak")).map_err(failed)?;
        }
        let ((text, written), draft) = (game.record_from(0), beside(path, ".new"));
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(text.as_bytes())?;
            file.sync_data()?;
            drop(file);
            std::fs::rename(&draft, path)?;
            File::options().append(true).open(path)
        };
        Ok(Self { path: path.to_owned(), file: write().map_err(failed)?, written })
    }

    /// Appends whatever has happened since.
    pub fn update(&mut self, game: &Game) -> Result<(), Error> {
        let (text, written) = game.record_from(self.written);
        if !text.is_empty()
            && self.file.write_all(text.as_bytes()).and_then(|()| self.file.sync_data()).is_err()
        {
            // Part of it may have been written, so only a fresh copy can be trusted.
            *self = Self::create(&self.path, game, true)?;
        }
        self.written = written;
        Ok(())
    }
}
