//! Reading and saving the designer's files, and no others.

use std::sync::Mutex;

use serde_json::{Value, json};

use super::Studio;
use crate::load::Location;
use crate::load::archives::stays_inside;
use crate::model::defs::limits;
use crate::model::diag::{Error, words};
use crate::play::host::{lock, sha256};

/// Held from seeing that a file is as it was until it has been written.
pub(super) static SAVING: Mutex<()> = Mutex::new(());

pub(super) fn is_ordinary(path: &str) -> bool {
    stays_inside(path) && !path.split('/').any(|name| name.starts_with('.'))
}

/// As the page writes it, on any system.
pub(super) fn path_of(place: &Location) -> String {
    place.name().replace('\\', "/")
}

pub(super) fn version_of(file: &Location) -> Result<Option<String>, Error> {
    file.is_file().then(|| file.bytes(limits::MEDIA_BYTES).map(sha256)).transpose()
}

impl Studio<'_> {
    pub(super) fn file(&self, path: &str) -> Result<Location, Error> {
        let file = self.root.join(path);
        let is_there = file.is_file() || file.is_dir();
        if is_ordinary(path) && file.archive().is_none() && (!is_there || file.lies_in(self.root)) {
            return Ok(file);
        }
        Err(Error::plain(words::outside_studio(path)))
    }

    pub(super) fn project(&self, path: &str) -> Result<Location, Error> {
        if path == "." { Ok(self.root.clone()) } else { self.file(path) }
    }

    /// A file that is not text has only its version.
    pub(super) fn read(&self, path: &str, is_built_in: bool) -> Result<Value, Error> {
        let file = if is_built_in { Location::built_in(path) } else { self.file(path)? };
        let is_text = [".toml", ".rhai", ".csv", ".tsv", ".md", ".txt", ".svg"]
            .iter()
            .any(|ending| file.has_ending(ending));
        // Were the file saved between the two, the text would be the newer, and saving it would ask first.
        let version = version_of(&file)?;
        let text = (is_text && version.is_some()).then(|| file.read()).transpose()?;
        Ok(json!({ "version": version, "text": text.map(|file| file.text.replace("\r\n", "\n")) }))
    }

    /// It is saved as UTF-8, with the line ends that it had.
    pub(super) fn save_text(&self, path: &str, text: &str, version: Option<&str>) -> Result<Value, Error> {
        let file = self.file(path)?;
        let was_windows = file.bytes(limits::FILE_BYTES).is_ok_and(|old| old.contains(&b'\r'));
        let mark = if file.has_ending(".csv") { "\u{feff}" } else { "" };
        let text = format!(
            "{mark}{}",
            text.replace("\r\n", "\n").replace('\n', if was_windows { "\r\n" } else { "\n" })
        );
        if text.len() > limits::FILE_BYTES {
            return Err(Error::plain(words::file_too_large(path, limits::FILE_BYTES)));
        }
        self.save(path, Some(text.as_bytes()), version)
    }

    /// Does nothing unless the file is as the page last saw it. Gives the version that it has now.
    pub(super) fn save(
        &self,
        path: &str,
        contents: Option<&[u8]>,
        version: Option<&str>,
    ) -> Result<Value, Error> {
        let (file, _saving) = (self.file(path)?, lock(&SAVING));
        let now = version_of(&file)?;
        if now.as_deref() != version {
            return Ok(json!({ "saved": false, "version": now }));
        } else if contents.is_some_and(|bytes| bytes.len() > limits::MEDIA_BYTES) {
            return Err(Error::plain(words::file_too_large(path, limits::MEDIA_BYTES)));
        }
        self.shop.write(&file.path, contents)?;
        self.shop.files_changed();
        Ok(json!({ "saved": true, "version": contents.map(sha256) }))
    }
}
