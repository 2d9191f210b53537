//! `paiju share`

use std::path::PathBuf;

use clap::Args;

use super::CommandResult;
use crate::front::console::style::say;
use crate::load::Location;
use crate::model::defs::Lang;
use crate::model::diag::{Error, words};
use crate::play::studio::sharing;

#[derive(Args)]
pub(super) struct Share {
    /// The folder or file of a game, pack or mod
    path: PathBuf,
}

impl Share {
    pub fn run(&self, lang: Lang) -> CommandResult {
        let place = Location::disk(&self.path);
        if !place.is_dir() && !place.is_file() {
            return Err(Error::plain(words::no_such_path(place.name())).into());
        }
        let (name, zip) = sharing::zip_of(&place.unit())?;
        if same_file::is_same_file(&self.path, &name).unwrap_or(false) {
            return Err(Error::plain(words::already_a_zip(&name)).into());
        }
        crate::front::disk::write(name.as_ref(), zip)?;
        say!("{}", words::shared_as(&name).say(lang));
        Ok(())
    }
}
