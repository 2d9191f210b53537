//! What the server does for its rooms.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{Catalog, Config, Store, broken, journal};
use crate::load::Bundle;
use crate::model::defs::{Media, Semantics};
use crate::model::diag::Error;
use crate::play::game::{Clock, Rules};
use crate::play::host::{Entry, Plan, Refusal, Services};

/// All of the server that is not its connections.
pub(super) struct Backend {
    pub config: Config,
    pub catalog: Catalog,
    pub store: Store,
    pub started: Instant,
    /// The rooms that are in memory, by id.
    pub rooms: Mutex<super::letters::Mailboxes>,
}

/// Random bytes from a cryptographic generator, in hexadecimal.
fn secret<const BYTES: usize>() -> String {
    rand::random::<[u8; BYTES]>().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Clock for Backend {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Services for Backend {
    fn current_rules(&self, plan: &Plan) -> Result<(Rules, String), Refusal> {
        self.catalog.rules(plan, &self.store)
    }

    fn keep_text(&self, rules: &Bundle) -> Result<String, Refusal> {
        self.store.keep(rules).map_err(broken)
    }

    fn kept_text(&self, hash: &str) -> Result<Bundle, Error> {
        self.store.rules(hash)
    }

    fn kept_rules(
        &self,
        hash: &str,
        options: &[(String, String)],
        semantics: Semantics,
    ) -> Result<Rules, Error> {
        self.catalog.compiled(hash, options, semantics, &self.store)
    }

    fn address(&self, rules: &Rules, media: &Media) -> Option<String> {
        Some(self.catalog.address(crate::front::media::file(rules, media)?))
    }

    fn add_room(&self, entries: &[Entry]) -> Result<String, Refusal> {
        if super::lock(&self.rooms).len() >= self.config.rooms {
            return Err(Refusal::Full);
        }
        let id = secret::<10>();
        journal::create(&self.store.room(&id).ok_or(Refusal::NotFound)?, entries).map_err(broken)?;
        Ok(id)
    }

    fn new_token(&self) -> String {
        secret::<16>()
    }

    fn new_seed(&self) -> u64 {
        self.config.seed.unwrap_or_else(crate::front::fresh_seed)
    }
}
