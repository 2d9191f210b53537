//! What is done with loaded rules: games and their records, bots, test files, studies and rooms.

pub(crate) mod bot;
pub(crate) mod game;
pub(crate) mod host;
pub(crate) mod scenario;
pub(crate) mod sim;
