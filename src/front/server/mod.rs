//! The browser table and its server. Each room is a task that owns its game and its file, and works on
//! a thread that no other room is using, so that a slow bot or a slow disk holds up no other room.

mod connections;
mod driver;
mod guard;
mod journal;
mod letters;

mod routes;
mod services;
mod socket;
mod store;
mod workshop;

use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::model::diag::{Error, words};
use crate::play::host::{Catalog, Refusal, lock};
pub(crate) use guard::HostName;

use services::Backend;
pub(crate) use services::secret;
pub(crate) use store::Store;

/// What the host has chosen.
pub(crate) struct Config {
    /// The name or address that it listens on.
    pub host: String,
    /// The other sites, besides addresses and `localhost`, under which it may be reached.
    pub allowed: Vec<HostName>,
    /// The most rooms in memory at once.
    pub rooms: usize,
    /// How long a room with nobody in it stays in memory.
    pub idle: Duration,
    /// With none, each game draws its own.
    pub seed: Option<u64>,
    /// It is a studio, and answers only those who give this.
    pub studio_token: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Server {
    backend: Arc<Backend>,
}

/// The details of a failure are for the host's eyes.
fn broken(error: Error) -> Refusal {
    crate::front::console::style::complain(&error);
    Refusal::Broken
}

impl Server {
    pub fn new(config: Config, catalog: Catalog, store: Store) -> Self {
        Self {
            backend: Arc::new(Backend {
                config,
                catalog,
                store,
                started: Instant::now(),
                rooms: Mutex::default(),
                media: Mutex::default(),
            }),
        }
    }

    /// Serves until the process ends. Whatever has been acknowledged is on disk, so that may be any time.
    pub fn run(self, listener: TcpListener) -> Result<(), Error> {
        let threads = self.backend.config.rooms.saturating_add(64);
        let serve = async {
            listener.set_nonblocking(true)?;
            connections::serve(tokio::net::TcpListener::from_std(listener)?, routes::all(self.backend)).await
        };
        // Each thread keeps a megabyte or two of its own in the allocator, so those that are spare end soon.
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .enable_all()
            .thread_stack_size(crate::engine::STACK)
            .max_blocking_threads(threads)
            .thread_keep_alive(Duration::from_millis(30))
            .build();
        runtime
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(|error| Error::plain(words::cannot_serve(error)))
    }

    /// Has every room in memory take on the rule files as they are now. Gives their warnings or errors.
    pub fn reload(&self) -> Result<Error, Error> {
        self.take_on_edits();
        self.backend.catalog.verify()
    }

    pub fn take_on_edits(&self) {
        self.backend.take_on_edits();
    }
}
