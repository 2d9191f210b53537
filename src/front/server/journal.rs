//! Files that only grow, with one entry of RON to a line.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::load::Location;
use crate::model::defs::limits;
use crate::model::diag::{Error, words};
use crate::play::game::line;
use crate::play::host::Entry;

/// It keeps no file open, so that a thousand rooms need no thousand descriptors.
pub(super) struct Journal {
    path: PathBuf,
    /// The bytes that are whole lines. Any more are a write that was cut short.
    length: u64,
}

pub(super) fn create(path: &Path, entries: &[Entry]) -> Result<(), Error> {
    crate::front::disk::write(path, entries.iter().map(line).collect::<String>())
}

/// What a line holds, or how it is damaged.
type Read<T> = Result<T, Error>;

impl Journal {
    /// Reads every whole line that is not blank. A last line with no end was never acknowledged, and is left out.
    pub fn open<T: DeserializeOwned>(path: &Path) -> Result<(Vec<Read<T>>, Self), Error> {
        let bytes = Location::disk(path).bytes(limits::RECORD_BYTES)?;
        let length = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let read = |(index, line): (usize, &[u8])| {
            ron::de::from_bytes(line)
                .map_err(|error| Error::plain(words::damaged_line(path.display(), index + 1, error.code)))
        };
        let lines = bytes[..length]
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&bytes[..length])
            .split(|&byte| byte == b'\n');
        let entries = lines.enumerate().filter(|(_, line)| !line.trim_ascii().is_empty()).map(read);
        Ok((entries.collect(), Self { path: path.to_owned(), length: length as u64 }))
    }

    /// Returns once the entries are on disk.
    pub fn append(&mut self, entries: &[impl Serialize]) -> Result<(), Error> {
        if entries.is_empty() {
            return Ok(());
        }
        let text: String = entries.iter().map(line).collect();
        let write = || {
            use std::io::Seek;
            let mut file = File::options().write(true).open(&self.path)?;
            if file.metadata()?.len() > self.length {
                file.set_len(self.length)?;
            }
            file.seek(std::io::SeekFrom::End(0))?;
            file.write_all(text.as_bytes())?;
            file.sync_data()
        };
        write().map_err(failed(&self.path))?;
        self.length += text.len() as u64;
        Ok(())
    }
}

pub(super) fn failed(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |error| Error::plain(words::cannot_use(path.display(), error))
}
