//! What is done with loaded rules: games and their records, bots, test files, studies and rooms.

pub(crate) mod bot;
pub(crate) mod game;
#[cfg(feature = "cli")]
pub(crate) mod host;
#[cfg(feature = "cli")]
pub(crate) mod scenario;
#[cfg(feature = "cli")]
pub(crate) mod sim;
