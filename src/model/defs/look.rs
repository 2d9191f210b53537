//! How a game's things look and sound at the browser table. None of it affects play.

use super::Str;
use crate::model::diag::Span;

/// The endings of pictures and of sounds, with their media types.
pub(crate) const IMAGES: &[(&str, &str)] = &[
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
];
pub(crate) const SOUNDS: &[(&str, &str)] =
    &[("ogg", "audio/ogg"), ("mp3", "audio/mpeg"), ("wav", "audio/wav"), ("m4a", "audio/mp4")];

/// The ids that stand for no thing of the game.
pub(crate) const SCENERY: [&str; 2] = ["table", "card_back"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub color: Option<Str>,
    pub image: Option<Media>,
    pub sound: Option<Media>,
    pub cue: Option<Str>,
    pub size: Option<Str>,
    pub layout: Option<Str>,
    pub corner: Option<Str>,
    pub slots: Vec<Str>,
    pub state: Option<Str>,
    pub direction: Option<Str>,
    pub score_sheet: bool,
}

/// A path from the folder of the TOML file that names it.
#[derive(Clone, Debug)]
pub(crate) struct Media {
    pub path: Str,
    pub span: Span,
}
