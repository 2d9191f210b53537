//! Noticing that rule files have been saved.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Failure, Outcome};
use crate::console::style::{DIM, complain, paint, say};
use crate::diag::Error;
use crate::pack::Location;

pub(super) struct Watch {
    changes: Receiver<()>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Watches folders, not files, since many editors save by renaming a new file over the old.
    pub fn new(places: &[Location]) -> Result<Self, Error> {
        let (sender, changes) = channel();
        let is_rules = |path: &PathBuf| {
            path.extension().is_some_and(|ending| {
                ending.eq_ignore_ascii_case("toml") || ending.eq_ignore_ascii_case("rhai")
            })
        };
        let handler = move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| {
                // When events have been lost, notify says so in one that names no file.
                event.need_rescan()
                    || !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(is_rules)
            }) {
                let _ = sender.send(());
            }
        };
        let failed = |error: notify::Error| Error::plain(format!("cannot watch the files: {error}"));
        let mut watcher = notify::recommended_watcher(handler).map_err(failed)?;
        if places.iter().all(|place| place.built_in) {
            return Err(Error::plain("--watch needs a path: built-in rules do not change"));
        }
        for place in places.iter().filter(|place| !place.built_in) {
            let (folder, mode) = if place.is_dir() {
                (place.clone(), RecursiveMode::Recursive)
            } else {
                (place.parent(), RecursiveMode::NonRecursive)
            };
            watcher.watch(&folder.path, mode).map_err(failed)?;
        }
        Ok(Self { changes, _watcher: watcher })
    }

    /// Whether anything has been saved since the last look. One save is often several events.
    pub fn changed(&self, patience: Duration) -> bool {
        let changed = self.changes.recv_timeout(patience).is_ok();
        while changed && self.changes.recv_timeout(Duration::from_millis(60)).is_ok() {}
        changed
    }
}

/// Runs a command once, or with `watch` again after each save until Ctrl-C.
pub(super) fn repeat(watch: bool, places: &[Location], command: impl Fn() -> Outcome) -> Outcome {
    if !watch {
        return command();
    }
    let watch = Watch::new(places)?;
    let _ = ctrlc::set_handler(|| std::process::exit(0));
    loop {
        if let Err(Failure::Files(error) | Failure::CommandLine(error)) = command() {
            complain(&error);
        }
        say!("{}", paint(DIM, "Watching for changes. Ctrl-C leaves."));
        while !watch.changed(Duration::from_secs(3600)) {}
    }
}
