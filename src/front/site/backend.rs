//! What the site does for its rooms and its studio. The tables lie among the designer's files as they do
//! on a disk, and the worker keeps every file that changes.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

use crate::load::{Bundle, Files, Location, Overlay, Stamp};
use crate::model::defs::{Media, Semantics, limits};
use crate::model::diag::{Error, words};
use crate::play::game::{Clock, Rules, line};
use crate::play::host::room::Stored;
use crate::play::host::{Catalog, Entry, Finished, Plan, Refusal, Services, lock, media, sha256};
use crate::play::studio::Workshop;

const RESULTS: &str = ".paiju/tables/results.ron";

fn room_file(id: &str) -> String {
    format!(".paiju/tables/rooms/{id}.ron")
}

fn rules_file(hash: &str) -> String {
    format!(".paiju/tables/rules/{hash}.ron")
}

#[derive(Default)]
struct Memory(Mutex<Overlay>);

impl Files for Memory {
    fn is_file(&self, path: &Path) -> bool {
        lock(&self.0).is_file(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        lock(&self.0).is_folder(path)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        lock(&self.0).list(folder)
    }

    fn read(&self, path: &Path, most: usize) -> std::io::Result<Vec<u8>> {
        lock(&self.0).read(path, most)
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        lock(&self.0).resolve(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        lock(&self.0).stamp(path)
    }
}

/// By path: a file's new contents, or none if it is gone.
type Changes = BTreeMap<String, Option<Vec<u8>>>;

pub(super) struct Backend {
    memory: Arc<Memory>,
    catalog: Catalog,
    chance: Mutex<ChaCha20Rng>,
    changes: Mutex<Changes>,
    /// The rooms have yet to take on an edit of the rules.
    is_edited: AtomicBool,
}

impl Backend {
    pub fn new(files: impl Iterator<Item = (String, Vec<u8>)>, seed: [u8; 32]) -> Self {
        let memory = Arc::new(Memory::default());
        files.for_each(|(path, bytes)| lock(&memory.0).insert(path.as_ref(), &bytes));
        let catalog = Catalog::of_folder(Location::new(memory.clone(), "."));
        Self {
            memory,
            catalog,
            chance: Mutex::new(ChaCha20Rng::from_seed(seed)),
            changes: Mutex::default(),
            is_edited: false.into(),
        }
    }

    pub fn take_changes(&self) -> Changes {
        std::mem::take(&mut lock(&self.changes))
    }

    pub fn take_edited(&self) -> bool {
        self.is_edited.swap(false, Ordering::Relaxed)
    }

    fn text(&self, path: &str) -> Option<String> {
        String::from_utf8(self.memory.read(path.as_ref(), limits::RECORD_BYTES).ok()?).ok()
    }

    fn put(&self, path: &Path, contents: Option<&[u8]>) {
        match contents {
            Some(bytes) => lock(&self.memory.0).insert(path, bytes),
            None => lock(&self.memory.0).remove(path),
        }
        lock(&self.changes).insert(path.display().to_string(), contents.map(<[u8]>::to_vec));
    }

    fn append(&self, path: &str, entries: &[impl serde::Serialize]) {
        if !entries.is_empty() {
            let text = self.text(path).into_iter().chain(entries.iter().map(line)).collect::<String>();
            self.put(path.as_ref(), Some(text.as_bytes()));
        }
    }

    pub fn add_to_room(&self, id: &str, entries: &[Entry]) {
        self.append(&room_file(id), entries);
    }

    pub fn results(&self) -> Vec<Option<Finished>> {
        self.text(RESULTS).unwrap_or_default().lines().map(|line| ron::from_str(line).ok()).collect()
    }

    /// Lists a game as finished, unless it already is, and gives its number in the list, from 1.
    pub fn finish(&self, game: Finished) -> usize {
        let results = self.results();
        let known =
            results.iter().position(|known| known.as_ref().is_some_and(|known| known.room == game.room));
        if known.is_none() {
            self.append(RESULTS, &[Finished { ended: self.now().as_secs() as i64, ..game }]);
        }
        known.unwrap_or(results.len()) + 1
    }
}

impl Clock for Backend {
    fn now(&self) -> Duration {
        Duration::from_millis(super::exports::now() as u64)
    }
}

impl Services for Backend {
    fn current_rules(&self, plan: &Plan) -> Result<(Rules, String), Refusal> {
        self.catalog.rules(plan, self)
    }

    fn keep_text(&self, rules: &Bundle) -> Result<String, Refusal> {
        let text = line(rules);
        let hash = sha256(&text);
        if !self.memory.is_file(rules_file(&hash).as_ref()) {
            self.put(rules_file(&hash).as_ref(), Some(text.as_bytes()));
        }
        Ok(hash)
    }

    fn kept_text(&self, hash: &str) -> Result<Bundle, Error> {
        let rules = self.text(&rules_file(hash)).and_then(|text| ron::from_str(&text).ok());
        rules.ok_or_else(|| Error::plain(words::stored_rules_damaged(rules_file(hash))))
    }

    fn kept_rules(
        &self,
        hash: &str,
        options: &[(String, String)],
        semantics: Semantics,
    ) -> Result<Rules, Error> {
        self.catalog.compiled(hash, options, semantics, self)
    }

    fn address(&self, rules: &Rules, media: &Media) -> Option<String> {
        let bytes = media::file(&self.catalog.here, &rules.program.sources, media)?
            .bytes(limits::MEDIA_BYTES)
            .ok()?;
        Some(format!("data:{};base64,{}", media::media_type(&media.path), BASE64_STANDARD.encode(bytes)))
    }

    fn add_room(&self, entries: &[Entry]) -> Result<String, Refusal> {
        let id = self.new_token();
        self.add_to_room(&id, entries);
        Ok(id)
    }

    fn new_token(&self) -> String {
        let mut chance = lock(&self.chance);
        format!("{:016x}{:016x}", chance.next_u64(), chance.next_u64())
    }

    fn new_seed(&self) -> u64 {
        lock(&self.chance).next_u64() >> 11
    }
}

impl Workshop for Backend {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn write(&self, path: &Path, contents: Option<&[u8]>) -> Result<(), Error> {
        self.put(path, contents);
        Ok(())
    }

    fn files_changed(&self) {
        self.catalog.refresh();
        self.is_edited.store(true, Ordering::Relaxed);
    }

    fn stored_room(&self, id: &str) -> Result<Stored, Refusal> {
        let name = room_file(id);
        let text = self.text(&name).ok_or(Refusal::NotFound)?;
        let read = |(number, line): (usize, &str)| {
            ron::from_str(line).map_err(|error| words::damaged_line(&name, number, error.code))
        };
        Ok(Stored { entries: (1..).zip(text.lines()).map(read).collect::<Result<_, _>>()?, name })
    }
}
