//! Plain data: messages, the definition of a game, the state of a table, and combinations.

pub(crate) mod combo;
pub(crate) mod defs;
pub(crate) mod diag;
pub(crate) mod table;
