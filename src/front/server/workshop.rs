//! What the server does for a studio: it writes the designer's files, and only those.

use std::path::Path;

use super::services::Backend;
use crate::front::disk;
use crate::model::diag::{Error, words};
use crate::play::host::room::Stored;
use crate::play::host::{Catalog, Refusal};
use crate::play::studio::Workshop;

impl Workshop for Backend {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn write(&self, path: &Path, contents: Option<&[u8]>) -> Result<(), Error> {
        let failed = |error: std::io::Error| Error::plain(words::cannot_write(path.display(), error));
        let home = self.catalog.here.path.canonicalize().map_err(failed)?;
        let nearest = path.ancestors().find(|start| start.symlink_metadata().is_ok());
        if nearest.is_some_and(|start| !start.canonicalize().is_ok_and(|real| real.starts_with(&home))) {
            return Err(Error::plain(words::outside_studio(path.display())));
        }
        let Some(contents) = contents else { return std::fs::remove_file(path).map_err(failed) };
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(failed)?;
        disk::write(path, contents)
    }

    fn files_changed(&self) {
        self.take_on_edits();
    }

    fn stored_room(&self, id: &str) -> Result<Stored, Refusal> {
        Ok(self.read_room(id)?.0)
    }
}
