//! Writing a file so that it is either all there or as it was, even after a loss of power.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::model::diag::{Error, words};

/// How many links in a row are followed.
const LINKS: usize = 40;

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    let written = replace(path, contents.as_ref());
    written.map(drop).map_err(|error| Error::plain(words::cannot_write(path.display(), error)))
}

/// Gives a file new contents, and keeps its permissions and the links to it. Where a new file has
/// taken the place of the old, that is given back, and has been locked from the start.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> io::Result<Option<File>> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || has_other_names(old)) {
        return std::fs::write(path, contents).map(|()| None);
    }
    let target = follow_links(path);
    let folder = target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Unlike a temporary file's, its permissions are those of any new file.
    let mut draft =
        tempfile::Builder::new().prefix(".paiju-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        // Renaming would get round a file's being read-only.
        File::options().write(true).open(&target)?;
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(contents)?;
    draft.as_file().sync_data()?;
    // Not every file system has locks.
    let _ = draft.as_file().try_lock();
    let file = draft.persist(&target)?;
    // Not every system lets a folder be opened.
    File::open(folder).map_or(Ok(()), |folder| folder.sync_all())?;
    Ok(Some(file))
}

/// Unlike `canonicalize`, this finds the end of a link to a file that is not there yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(LINKS).last().unwrap_or_default()
}

#[cfg(unix)]
fn has_other_names(file: &std::fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &std::fs::Metadata) -> bool {
    false
}
