//! The console's `test FILE`.

use std::path::Path;

use crate::load::Location;
use crate::model::defs::limits;
use crate::model::diag::{Error, decode, words};
use crate::play::game::Game;

/// Adds the game to a test file, in that file's own encoding and with its own line ends.
pub(super) fn add_case(game: &Game, path: &Path) -> Result<(), Error> {
    let place = Location::disk(path);
    if !place.is_test() {
        return Err(Error::plain(words::test_file_ending()));
    }
    let from_here = |file: &Path| {
        pathdiff::diff_paths(file.canonicalize().ok()?, place.parent().path.canonicalize().ok()?)
    };
    let text =
        crate::play::scenario::as_case(game, &words::as_played().say(game.lang), !path.exists(), &from_here)?;
    let old = if path.exists() { place.bytes(limits::FILE_BYTES)? } else { Vec::new() };
    let text = if old.contains(&b'\r') { text.replace('\n', "\r\n") } else { text };
    let Some(more) = decode(&old).ok().and_then(|decoded| decoded.encode(&text)) else {
        return Err(Error::plain(words::cannot_encode_case(path.display())));
    };
    crate::front::disk::write(path, [old, more].concat())
}
