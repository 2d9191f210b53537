//! `paiju new` and `paiju editor`

use std::path::{Path, PathBuf};

use clap::Args;

use super::{CommandResult, Failure};
use crate::front::console::style::say;
use crate::load::Location;
use crate::model::defs::Lang;
use crate::model::diag::{Error, words};
use crate::play::game::Loader;
use crate::play::studio::starters;

/// Where the files for an editor go, inside a game or pack.
const EDITOR: &str = ".paiju";

#[derive(Args)]
pub(super) struct New {
    #[arg(value_parser = ["hero", "mod", "game"])]
    kind: String,
    /// The folder to make, which also gives the id
    name: PathBuf,
    /// Start from a copy of a built-in hero, mod or game, or of an example game
    #[arg(long, value_name = "ID")]
    from: Option<String>,
}

impl New {
    pub fn run(&self, lang: Lang) -> CommandResult {
        let name = self.name.file_name().unwrap_or_default().to_string_lossy();
        let id = starters::id_for(&name).map_err(Failure::CommandLine)?;
        let files =
            starters::files(&self.kind, &id, self.from.as_deref(), lang).map_err(Failure::CommandLine)?;
        let failed = |error: std::io::Error| Error::plain(words::cannot_make(self.name.display(), error));
        self.name.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(failed)?;
        std::fs::create_dir(&self.name).map_err(failed)?;
        for (path, text) in &files {
            let schema = if Location::disk(path).is_test() {
                "test"
            } else if self.kind == "game" && !path.starts_with("mods") {
                "game"
            } else {
                "pack"
            };
            let up = "../".repeat(path.components().count() - 1);
            let is_toml = path.extension().is_some_and(|ending| ending == "toml");
            let head =
                if is_toml { format!("#:schema {up}{EDITOR}/{schema}.schema.json\n") } else { String::new() };
            write(&self.name.join(path), &format!("{head}{text}"))?;
        }
        let path = if self.name.is_absolute() { self.name.clone() } else { Path::new(".").join(&self.name) }
            .display()
            .to_string();
        // A name that the game already uses is the one mistake that the new files can have.
        let rules = Loader::new(&path).load().inspect_err(|_| drop(std::fs::remove_dir_all(&self.name)))?;
        editor(rules.defs(), &self.name, lang)?;
        let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
        if self.from.is_some() {
            say!("{}", words::copy_keeps_names().say(lang));
        }
        let hero = if self.kind == "hero" { format!(" --hero {id}") } else { String::new() };
        say!("{}", words::made_next(&path).say(lang));
        if files.iter().any(|(file, _)| Location::disk(file).is_test()) {
            say!("  paiju test {path}");
        }
        say!("  paiju play {path}{hero} --watch");
        Ok(())
    }
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    let written =
        path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(path, text));
    written.map_err(|error| Error::plain(words::cannot_write(path.display(), error)))
}

pub(super) fn editor(defs: &crate::model::defs::Defs, folder: &Path, lang: Lang) -> Result<(), Error> {
    crate::front::manual::editor_files(defs, lang)
        .iter()
        .try_for_each(|(name, text)| write(&folder.join(EDITOR).join(name), text))
}
