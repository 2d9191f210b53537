//! The pictures and sounds that rules name, which lie on disk beside them.

use std::path::PathBuf;

use crate::load::Location;
use crate::model::defs::{Media, limits};
use crate::model::diag::{Error, Problem, words};
use crate::play::game::Rules;

/// Where one is, if it is there and no link leads it out of its folder.
pub(crate) fn file(rules: &Rules, media: &Media) -> Option<PathBuf> {
    let folder =
        Location::disk(rules.program.sources.name(media.span.file)).parent().path.canonicalize().ok()?;
    let file = folder.join(media.path.as_str()).canonicalize().ok()?;
    let fits = file.metadata().is_ok_and(|file| file.is_file() && file.len() <= limits::MEDIA_BYTES as u64);
    (fits && file.starts_with(&folder)).then_some(file)
}

/// A warning for each that cannot be served.
pub(crate) fn missing(rules: &Rules) -> Error {
    let media = rules.defs().looks.iter().flat_map(|(_, _, look)| look.image.iter().chain(&look.sound));
    let warning = |media: &Media| {
        Problem::new(words::missing_media(&media.path, limits::MEDIA_BYTES)).at(media.span).warning()
    };
    rules.program.sources.error(media.filter(|media| file(rules, media).is_none()).map(warning).collect())
}
