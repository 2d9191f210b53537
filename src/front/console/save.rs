//! Keeping a game's record on disk, locked against any other process that would keep one there.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::model::diag::{Error, words};
use crate::play::game::Game;

pub(crate) struct Save {
    pub path: PathBuf,
    file: File,
    /// How many of the record's entries are in the file. With none, it is to be written afresh.
    written: Option<usize>,
}

fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::plain(words::cannot_save(path.display(), error))
}

impl Save {
    /// Takes a file over before a game is resumed from it, so that nothing can be added meanwhile.
    pub fn claim(path: &Path) -> Result<Self, Error> {
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(failed(path))?;
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        let save = Self { path: path.to_owned(), file, written: None };
        if is_taken || !save.is_in_place() {
            return Err(Error::plain(words::save_in_use(path.display())));
        }
        Ok(save)
    }

    /// Takes a file over for a new record. An earlier record there is first copied to a `.bak` file,
    /// and any other file is left alone.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let not_a_record = || Error::plain(words::not_a_record_file(path.display()));
        if path.metadata().is_ok_and(|old| !old.is_file()) {
            return Err(not_a_record());
        }
        let (save, mut start) = (Self::claim(path)?, Vec::new());
        (&save.file).take(6).read_to_end(&mut start).map_err(failed(path))?;
        match &start[..] {
            b"" => {}
            b"Paiju(" => save.back_up().map_err(failed(path))?,
            _ => return Err(not_a_record()),
        }
        Ok(save)
    }

    fn back_up(&self) -> io::Result<()> {
        let name = |number: usize| {
            let mut name = self.path.clone().into_os_string();
            name.push(if number == 1 { ".bak".to_owned() } else { format!(".{number}.bak") });
            PathBuf::from(name)
        };
        let free = (1..).map(name).find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        std::fs::copy(&self.path, free).map(drop)
    }

    /// Whether its path still leads to the file that is open.
    fn is_in_place(&self) -> bool {
        let open = self.file.try_clone().and_then(Handle::from_file);
        open.is_ok_and(|open| Handle::from_path(&self.path).is_ok_and(|named| named == open))
    }

    /// Writes whatever has happened since the last time.
    pub fn update(&mut self, game: &Game) -> Result<(), Error> {
        if !self.is_in_place() {
            *self = Self::create(&self.path)?;
        }
        if let Some(written) = self.written.take() {
            let (text, written) = game.record_from(written);
            if text.is_empty() || self.append(&text).is_ok() {
                self.written = Some(written);
                return Ok(());
            }
        }
        // After a failed write, only a fresh copy can be trusted.
        let (text, written) = game.record_from(0);
        if let Some(file) =
            crate::front::disk::replace(&self.path, text.as_bytes()).map_err(failed(&self.path))?
        {
            self.file = file;
        }
        self.written = Some(written);
        Ok(())
    }

    fn append(&mut self, text: &str) -> io::Result<()> {
        self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(text.as_bytes())?;
        self.file.sync_data()
    }
}
