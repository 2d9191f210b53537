//! From files to rules: finding a game and its packs, reading their TOML, and compiling their scripts.

pub(crate) mod analysis;
pub(crate) mod archives;
mod files;
mod find;
mod location;
pub(crate) mod script;
mod spreadsheets;
pub(crate) mod toml;

pub(crate) use self::toml::{Data, EFFECTS, Loaded, Node, compile};
#[cfg(test)]
pub(crate) use files::BuiltIn;
pub(crate) use files::{Files, Overlay, Stamp};
pub(crate) use find::{
    Bundle, File, Gatherer, Manifest, Unit, built_in_games, find_game, games_to_copy, misnamed_file,
    packs_of, units_in,
};
pub(crate) use location::Location;
pub(crate) use spreadsheets::sheets_named_in;

/// Whether a character may be part of an id or a script's name.
pub(crate) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
