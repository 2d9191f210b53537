//! What is done with loaded rules: games and their records, bots, test files, studies, rooms and the studio.

pub(crate) mod bot;
pub(crate) mod game;
#[cfg(any(feature = "cli", feature = "site"))]
pub(crate) mod host;
#[cfg(any(feature = "cli", feature = "site"))]
pub(crate) mod scenario;
#[cfg(any(feature = "cli", feature = "site"))]
pub(crate) mod sim;
#[cfg(any(feature = "cli", feature = "site"))]
pub(crate) mod studio;
