//! Hosting games for clients. A room is a value with no input or output of its own: whoever drives
//! it hands it each input, stores what it says to store, and then sends what it says to send.

mod catalog;
mod choices;
pub(crate) mod glossary;
pub(crate) mod media;
mod offered;
pub(crate) mod protocol;
mod refusal;
pub(crate) mod replay;
mod results;
pub(crate) mod room;
mod stored;

use crate::load::Bundle;
use crate::model::defs::{Media, Semantics};
use crate::model::diag::Error;
use crate::play::game::{Clock, Rules};
pub(crate) use catalog::Catalog;
pub(crate) use choices::scalar;
pub(crate) use refusal::Refusal;
pub(crate) use results::Results;
pub(crate) use stored::{Entry, Finished, Late, Placing, Plan};

/// All that a room needs of the world outside it.
pub(crate) trait Services: Clock {
    /// The rules for a table, from the files as they are now, and the hash that they are kept under.
    fn current_rules(&self, plan: &Plan) -> Result<(Rules, String), Refusal>;

    /// Keeps the text of some rules, and gives its hash.
    fn keep_text(&self, rules: &Bundle) -> Result<String, Refusal>;

    fn kept_text(&self, hash: &str) -> Result<Bundle, Error>;

    /// The same, ready to play, which rooms may share.
    fn kept_rules(
        &self,
        hash: &str,
        options: &[(String, String)],
        semantics: Semantics,
    ) -> Result<Rules, Error>;

    /// Where a client finds a picture or a sound.
    fn address(&self, rules: &Rules, media: &Media) -> Option<String>;

    /// Stores a new room, and gives its id.
    fn add_room(&self, entries: &[Entry]) -> Result<String, Refusal>;

    /// A text that nobody can guess.
    fn new_token(&self) -> String;

    fn new_seed(&self) -> u64;
}

/// No lock of a host guards anything that a panic could leave half changed.
pub(crate) fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

pub(crate) fn sha256(text: impl AsRef<[u8]>) -> String {
    use sha2::Digest;
    format!("{:x}", sha2::Sha256::digest(text))
}
