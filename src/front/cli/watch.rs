//! Noticing that rule files have been saved.
//!
//! The files are read again and again. The system's own notices follow a folder and not its name,
//! so they fall silent when it is replaced, and they miss whatever lies behind a link.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{CommandResult, Failure};
use crate::front::console::style::{DIM, complain, lang, paint, say};
use crate::load::Location;
use crate::model::defs::limits;
use crate::model::diag::{Error, words};

/// The least time between two looks. Large folders are looked at less often.
const PAUSE: Duration = Duration::from_millis(100);

#[derive(PartialEq)]
struct Contents {
    path: PathBuf,
    bytes: Result<Vec<u8>, Error>,
}

pub(super) struct Watch {
    home: Option<PathBuf>,
    places: Vec<Location>,
    files: Vec<Contents>,
}

pub(super) fn need_a_path(places: &[Location]) -> Result<(), Error> {
    if places.iter().all(|place| place.built_in) {
        return Err(Error::plain(words::watch_needs_path()));
    }
    Ok(())
}

/// The working folder may itself have been replaced by another of its name.
pub(super) fn return_to(home: &Path) {
    let _ = std::env::set_current_dir(home);
}

impl Watch {
    pub fn new(places: Vec<Location>) -> Result<Self, Error> {
        need_a_path(&places)?;
        let mut watch = Self { home: std::env::current_dir().ok(), places: Vec::new(), files: Vec::new() };
        watch.add(places);
        Ok(watch)
    }

    /// Watches these too, from how they are now.
    fn add(&mut self, places: Vec<Location>) {
        for place in places.into_iter().filter(|place| !place.built_in) {
            if !self.places.contains(&place) {
                self.files.extend(files_of(&place));
                self.places.push(place);
            }
        }
    }

    /// Says whether anything has changed since the last look.
    fn look(&mut self) -> bool {
        let start = Instant::now();
        self.home.iter().for_each(|home| return_to(home));
        let files: Vec<_> = self.places.iter().flat_map(files_of).collect();
        std::thread::sleep(PAUSE.max(start.elapsed() * 5));
        std::mem::replace(&mut self.files, files) != self.files
    }

    /// Returns once something has changed and come to rest, since one save may be several writes.
    pub fn wait(&mut self) {
        while !self.look() {}
        while self.look() {}
    }
}

fn files_of(place: &Location) -> Vec<Contents> {
    let files = if place.is_dir() {
        place
            .walk(&|folder| !["target", "node_modules"].contains(&folder.file_name().as_str()))
            .unwrap_or_default()
    } else {
        place.parent().children()
    };
    files
        .iter()
        .filter(|file| file.has_ending(".toml") || file.has_ending(".rhai"))
        .flat_map(|file| [file.clone()].into_iter().chain(crate::load::sheets_named_in(file)))
        .map(|file| Contents { path: file.path.clone(), bytes: file.bytes(limits::FILE_BYTES) })
        .collect()
}

/// Runs a command once, or with `watch` again after each save until Ctrl-C.
pub(super) fn repeat(
    watch: bool,
    places: impl Fn() -> Vec<Location>,
    command: impl Fn() -> CommandResult,
) -> CommandResult {
    if !watch {
        return command();
    }
    let mut watch = Watch::new(places())?;
    let _ = ctrlc::set_handler(|| std::process::exit(0));
    loop {
        if let Err(Failure::Files(error) | Failure::CommandLine(error)) = command() {
            complain(&error);
        }
        say!("{}", paint(DIM, words::watching().say(lang())));
        watch.wait();
        watch.add(places());
    }
}
