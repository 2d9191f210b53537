//! A game or pack as a zip that stands alone.

use std::sync::Arc;

use super::projects::load;
use crate::load::archives::{self, Archives, Contents};
use crate::load::{Location, Overlay, sheets_named_in};
use crate::model::defs::limits;
use crate::model::diag::{Error, Problem, words};
use crate::play::host::media;

/// The files of a folder, or those that go with a pack of one file.
pub(super) fn files_of(unit: &Location) -> Result<Vec<Location>, Error> {
    if unit.is_dir() {
        let is_own = |folder: &Location| {
            !["target", "node_modules", "paiju-data"].contains(&folder.file_name().as_str())
                && (!folder.has_manifest() || folder.parent().file_name() == "mods")
        };
        return Ok(unit.walk(&is_own)?.into_iter().filter(|file| file.lies_in(unit)).collect());
    }
    let tests = unit
        .parent()
        .children()
        .into_iter()
        .filter(|file| file.is_test() && file.enclosing_unit().as_ref() == Some(unit));
    Ok(unit.rule_files()?.into_iter().chain(tests).chain(sheets_named_in(unit)).collect())
}

/// Its name and its bytes. It has the rules, their tests and notes, and the sheets and media that they name.
pub(crate) fn zip_of(unit: &Location) -> Result<(String, Vec<u8>), Error> {
    let rules = load(unit)?;
    let (folder, name) = if unit.is_dir() {
        (unit.identity(), unit.file_name())
    } else {
        (unit.parent().identity(), unit.stem())
    };
    let name = name.trim_end_matches(".zip");
    let mut files = files_of(unit)?;
    files.retain(|file| [".toml", ".rhai", ".md"].iter().any(|ending| file.has_ending(ending)));
    let sheets: Vec<Location> = files.iter().flat_map(sheets_named_in).collect();
    let named = rules.defs().looks.items().flat_map(|look| look.image.iter().chain(&look.sound));
    let media = named.filter_map(|media| media::file(unit, &rules.program.sources, media));
    let (mut contents, mut room) = (Contents::new(), limits::ARCHIVE_BYTES);
    for file in files.into_iter().chain(sheets).chain(media) {
        let Ok(path) = file
            .identity()
            .path
            .strip_prefix(&folder.path)
            .map(|inner| std::path::Path::new(name).join(inner))
        else {
            continue;
        };
        if contents.iter().all(|(known, _)| *known != path) {
            let bytes = file.bytes(limits::MEDIA_BYTES)?;
            room = room
                .checked_sub(bytes.len())
                .ok_or_else(|| Error::plain(words::archive_too_large(name, limits::ARCHIVE_BYTES)))?;
            contents.push((path, bytes));
        }
    }
    let name = format!("{name}.zip");
    let zip = archives::pack(&contents).map_err(|error| Error::plain(words::cannot_write(&name, error)))?;

    let mut alone = Overlay::default();
    alone.insert(name.as_ref(), &zip);
    match load(&Location::new(Arc::new(Archives::new(alone)), &name).unit()) {
        Ok(_) => Ok((name, zip)),
        Err(error) => {
            Err(Error([error.0, Error::from(Problem::new(words::share_stands_alone())).0].concat()))
        }
    }
}
