//! Files that only grow, with one entry of RON to a line, and what a room keeps in its own.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::store::failed;
use crate::load::read_at_most;
use crate::model::defs::{Seat, Semantics, limits};
use crate::model::diag::Error;
use crate::play::game::line;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Entry {
    /// Always the first line. Tokens are kept only as their hashes.
    Room {
        plan: Plan,
        host: String,
        #[serde(default = "Semantics::first")]
        semantics: Semantics,
    },
    Sit {
        seat: Seat,
        name: String,
        token: String,
    },
    /// A bot takes a seat, whether or not a person had it.
    Bot {
        seat: Seat,
        kind: String,
    },
    /// A line of the game's record, with its rules by hash.
    Game(crate::play::game::Entry<String>),
    Chat {
        seat: Seat,
        text: String,
    },
    Rematch(String),
}

/// A table as its host asked for it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Plan {
    pub game: String,
    /// With none, those that the server was started with.
    pub packs: Option<Vec<String>>,
    pub options: std::collections::BTreeMap<String, String>,
    pub heroes: Vec<String>,
    /// For each seat: `host`, `friend`, or a kind of bot.
    pub seats: Vec<String>,
    /// Seconds for an answer, or 0 for no limit.
    pub timer: u16,
    pub late: Late,
    /// Seconds that every response takes, or 0 for as long as it takes.
    pub window: u16,
}

/// What becomes of a question when its time is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Late {
    /// It is passed if it can be, and otherwise a bot answers.
    #[default]
    Pass,
    Bot,
}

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
        let bytes = read_at_most(path, limits::RECORD_BYTES)?;
        let length = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let read = |(index, line): (usize, &[u8])| {
            ron::de::from_bytes(line).map_err(|error| {
                Error::plain(format!(
                    "{}:{}:1: this line is damaged: {}",
                    path.display(),
                    index + 1,
                    error.code
                ))
            })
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
