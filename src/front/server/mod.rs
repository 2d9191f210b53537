//! The browser table and its server. Each room is a task that owns its game and its file, and works on
//! a thread that no other room is using, so that a slow bot or a slow disk holds up no other room.

mod catalog;
mod connections;
mod glossary;
mod guard;
mod journal;
mod replay;
mod room;
mod routes;
mod socket;
mod store;

use std::collections::HashMap;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::mpsc::UnboundedSender;

use crate::model::diag::Error;
pub(crate) use catalog::Catalog;
pub(crate) use guard::Site;
use journal::Entry;
use room::{Letter, Room};
pub(crate) use store::Store;

/// What the host has chosen.
pub(crate) struct Config {
    /// The name or address that it listens on.
    pub host: String,
    /// The other sites, besides addresses and `localhost`, under which it may be reached.
    pub allowed: Vec<Site>,
    /// The most rooms in memory at once.
    pub rooms: usize,
    /// How long a room with nobody in it stays in memory.
    pub idle: Duration,
    /// With none, each game draws its own.
    pub seed: Option<u64>,
}

pub(crate) struct Server {
    config: Config,
    catalog: Catalog,
    store: Store,
    /// The rooms that are in memory, by id.
    rooms: Mutex<HashMap<String, UnboundedSender<Letter>>>,
    visitors: guard::Visitors,
}

/// Why something was not done, in both languages.
#[derive(Clone, Debug)]
enum Refusal {
    NotFound,
    Full,
    Invalid(String, String),
    /// The server's own fault, which its host is told of.
    Broken,
    /// Some work has panicked.
    Crashed,
}

impl Refusal {
    fn invalid(en: impl Into<String>, zh: impl Into<String>) -> Self {
        Self::Invalid(en.into(), zh.into())
    }

    fn plain(reason: impl ToString) -> Self {
        Self::invalid(reason.to_string(), reason.to_string())
    }

    fn reason(&self, lang: crate::model::defs::Lang) -> &str {
        match self {
            Self::NotFound => lang.pick("there is no such table or game here", "这里没有这张牌桌或这个游戏"),
            Self::Full => {
                lang.pick("the server has no room for another table now", "服务器的牌桌已满，请稍后再试")
            }
            Self::Invalid(en, zh) => lang.pick(en, zh),
            Self::Crashed => lang.pick(
                "paiju has met a fault of its own at this table; the server's output has the details",
                "paiju在这张牌桌上发生内部错误，详情见服务器的输出",
            ),
            Self::Broken => lang.pick(
                "the server cannot read or write this table's file; its host has the details",
                "服务器无法读写这张牌桌的文件，详情见服务器的输出",
            ),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        crate::front::console::style::complain(&error);
        Self::Broken
    }
}

/// No lock here guards anything that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Random bytes from a cryptographic generator, in hexadecimal.
fn secret<const BYTES: usize>() -> String {
    rand::random::<[u8; BYTES]>().iter().map(|byte| format!("{byte:02x}")).collect()
}

fn sha256(text: &str) -> String {
    use sha2::Digest;
    format!("{:x}", sha2::Sha256::digest(text))
}

impl Server {
    pub fn new(config: Config, catalog: Catalog, store: Store) -> Arc<Self> {
        Arc::new(Self { config, catalog, store, rooms: Mutex::default(), visitors: Default::default() })
    }

    /// Serves until the process ends. Whatever has been acknowledged is on disk, so that may be any time.
    pub fn run(self: Arc<Self>, listener: TcpListener) -> Result<(), Error> {
        let threads = self.config.rooms.saturating_add(64);
        let serve = async {
            listener.set_nonblocking(true)?;
            connections::serve(tokio::net::TcpListener::from_std(listener)?, routes::all(self)).await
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
            .map_err(|error| Error::plain(format!("cannot serve: {error}")))
    }

    /// Has every room in memory take on the rule files as they are now. Gives their warnings or errors.
    pub fn reload(&self) -> Result<Error, Error> {
        let outcome = self.catalog.refresh();
        lock(&self.rooms).values().for_each(|room| drop(room.send(Letter::Reload)));
        outcome
    }

    /// Makes a room's file, and gives its id.
    fn create(&self, entries: &[Entry]) -> Result<String, Refusal> {
        if lock(&self.rooms).len() >= self.config.rooms {
            return Err(Refusal::Full);
        }
        let id = secret::<10>();
        journal::create(&self.store.room(&id).ok_or(Refusal::NotFound)?, entries)?;
        Ok(id)
    }

    /// Hands a letter to a room, which is first brought into memory if it is not there.
    fn post(self: &Arc<Self>, id: &str, letter: Letter) -> Result<UnboundedSender<Letter>, Refusal> {
        let mut rooms = lock(&self.rooms);
        if !rooms.contains_key(id) {
            self.store.room(id).filter(|path| path.is_file()).ok_or(Refusal::NotFound)?;
            if rooms.len() >= self.config.rooms {
                return Err(Refusal::Full);
            }
            rooms.insert(id.to_owned(), Room::spawn(self.clone(), id.to_owned()));
        }
        rooms[id].send(letter).map_err(|_| Refusal::Crashed)?;
        Ok(rooms[id].clone())
    }
}
