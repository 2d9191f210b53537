//! All that touches the outside: the disk, the terminal, the network and the clock.

pub mod cli;
pub(crate) mod console;
pub(crate) mod disk;
pub(crate) mod manual;
#[cfg(feature = "server")]
pub(crate) mod server;
