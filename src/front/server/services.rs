//! What the server does for its rooms.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::letters::Letter;
use super::{Config, Store, broken, journal};
use crate::load::{Bundle, Location};
use crate::model::defs::{Media, Semantics};
use crate::model::diag::Error;
use crate::play::game::{Clock, Rules};
use crate::play::host::{Catalog, Entry, Plan, Refusal, Services, lock, media, sha256};

/// All of the server that is not its connections.
pub(super) struct Backend {
    pub config: Config,
    pub catalog: Catalog,
    pub store: Store,
    pub started: Instant,
    /// The rooms that are in memory, by id.
    pub rooms: Mutex<super::letters::Mailboxes>,
    /// The pictures and sounds that rules have named, by the id in their address.
    pub media: Mutex<std::collections::HashMap<String, Location>>,
}

impl Backend {
    pub fn take_on_edits(&self) {
        self.catalog.refresh();
        lock(&self.rooms).values().for_each(|room| drop(room.send(Letter::Reload)));
    }
}

/// Random bytes from a cryptographic generator, in hexadecimal.
pub(crate) fn secret<const BYTES: usize>() -> String {
    rand::random::<[u8; BYTES]>().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Clock for Backend {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Services for Backend {
    fn current_rules(&self, plan: &Plan) -> Result<(Rules, String), Refusal> {
        self.catalog.rules(plan, self)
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
        self.catalog.compiled(hash, options, semantics, self)
    }

    fn address(&self, rules: &Rules, media: &Media) -> Option<String> {
        let file = media::file(&self.catalog.here, &rules.program.sources, media)?;
        let ending = file.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        // A file that is saved again gets another address, so that no browser keeps the old one.
        let hash = sha256(format!("{:?} {:?} {:?}", file.path, file.stamp(), self.config.studio_token));
        let id = format!("{}.{ending}", &hash[..24]);
        lock(&self.media).insert(id.clone(), file);
        Some(format!("/files/{id}"))
    }

    fn add_room(&self, entries: &[Entry]) -> Result<String, Refusal> {
        if lock(&self.rooms).len() >= self.config.rooms {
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
