//! The console's `test FILE`.

use std::path::Path;

use crate::load::Location;
use crate::model::defs::limits;
use crate::model::diag::{Error, decode, words};
use crate::play::game::Game;
use crate::play::scenario::{TestFile, as_case};

/// Adds the game to a test file, in that file's own encoding and with its own line ends.
pub(super) fn add_case(game: &Game, path: &Path) -> Result<(), Error> {
    let place = Location::disk(path);
    if !place.is_test() {
        return Err(Error::plain(words::test_file_ending()));
    }
    let from_here = |file: &Path| {
        pathdiff::diff_paths(file.canonicalize().ok()?, place.parent().path.canonicalize().ok()?)
    };
    let old = if path.exists() { place.bytes(limits::FILE_BYTES)? } else { Vec::new() };
    let theirs = TestFile::read(&place).and_then(|file| file.gather(0));
    if theirs.is_ok_and(|theirs| theirs.bundle.0[0].id != game.rules.bundle.0[0].id) {
        return Err(Error::plain(words::case_of_other_game(path.display())));
    }
    let text = as_case(game, &words::as_played().say(game.lang), old.trim_ascii().is_empty(), &from_here)?;
    let text = if old.contains(&b'\r') { text.replace('\n', "\r\n") } else { text };
    let Some(more) = decode(&old).ok().and_then(|decoded| decoded.encode(&text)) else {
        return Err(Error::plain(words::cannot_encode_case(path.display())));
    };
    crate::front::disk::write(path, [old, more].concat())
}
