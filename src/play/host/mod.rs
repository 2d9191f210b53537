//! Hosting games for clients, with no input or output of its own.

pub(crate) mod protocol;
