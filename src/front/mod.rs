//! All that touches the outside: the disk, the terminal, the network and the clock.

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
pub(crate) mod console;
#[cfg(feature = "cli")]
mod disk;
mod disk_files;
#[cfg(feature = "cli")]
mod lsp;
#[cfg(feature = "cli")]
pub(crate) mod manual;
#[cfg(feature = "server")]
pub(crate) mod server;
#[cfg(feature = "site")]
mod site;

/// A seed that JSON can hold exactly.
#[cfg(feature = "cli")]
fn fresh_seed() -> u64 {
    rand::random::<u64>() >> 11
}
