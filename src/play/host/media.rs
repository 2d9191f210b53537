//! The pictures and sounds that rules name, which lie beside them.

use crate::load::Location;
use crate::model::defs::{Defs, IMAGES, Media, SOUNDS, limits};
use crate::model::diag::{Error, Problem, Sources, words};

/// Where one is among some files, if it is there and no link leads it out of its folder.
pub(crate) fn file(here: &Location, sources: &Sources, media: &Media) -> Option<Location> {
    let folder = here.with_path(sources.name(media.span.file).into()).parent();
    let file = folder.join(media.path.as_str()).identity();
    let fits = file.is_file() && file.stamp().is_some_and(|stamp| stamp.bytes <= limits::MEDIA_BYTES as u64);
    (fits && file.lies_in(&folder)).then_some(file)
}

/// A warning for each that cannot be served.
pub(crate) fn missing(here: &Location, defs: &Defs, sources: &Sources) -> Error {
    let media = defs.looks.iter().flat_map(|(_, _, look)| look.image.iter().chain(&look.sound));
    let warning = |media: &Media| {
        Problem::new(words::missing_media(&media.path, limits::MEDIA_BYTES)).at(media.span).warning()
    };
    sources.error(media.filter(|media| file(here, sources, media).is_none()).map(warning).collect())
}

pub(crate) fn media_type(name: &str) -> &'static str {
    let page = [("html", "text/html; charset=utf-8"), ("css", "text/css"), ("js", "text/javascript")];
    let ending = name.rsplit('.').next().unwrap_or_default();
    let mut all = page.iter().chain(IMAGES).chain(SOUNDS);
    all.find(|known| ending.eq_ignore_ascii_case(known.0)).map_or("application/octet-stream", |known| known.1)
}
