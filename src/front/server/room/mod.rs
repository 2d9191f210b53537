//! A room: its seats, its game, and the clients that are connected to it.
//!
//! Every change is written to the room's file before any client hears of it. If that fails, the
//! room leaves memory, and is read again from its file when a client comes back.

mod broadcast;
mod clock;
mod create;
mod requests;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::journal::{Entry, Journal, Plan};
use super::store::{Finished, Placing};
use super::{Refusal, Server, lock};
use crate::model::defs::Seat;
use crate::model::diag::Error;
use crate::play::game::Game;
pub(super) use broadcast::Client;
use clock::Clock;
pub(super) use create::{found, reopen};

/// How long bots play before the room shows what they have done, and reads its letters.
const SLICE: Duration = Duration::from_millis(100);
/// How many lines of chat a newcomer is shown.
const CHAT_SHOWN: usize = 50;

pub(super) enum Letter {
    Join(Box<Client>),
    /// A client's message, with the right to send another.
    Said(u64, serde_json::Value, tokio::sync::OwnedSemaphorePermit),
    Leave(u64),
    /// The rule files have been saved.
    Reload,
}

#[derive(Clone, Debug, PartialEq)]
enum Sitter {
    Nobody,
    /// With the hash of their token.
    Person {
        name: String,
        token: String,
    },
    Bot(String),
}

pub(super) struct Room {
    server: Arc<Server>,
    id: String,
    journal: Journal,
    plan: Plan,
    /// The hash of the host's token.
    host: String,
    sitters: Vec<Sitter>,
    /// The game is laid out with the room, so that its rules are settled. It starts when every seat is taken.
    game: Game,
    /// How many entries of its record are in the journal.
    saved: usize,
    chat: VecDeque<(Seat, String)>,
    chat_lines: usize,
    rematch: Option<String>,
    /// Its number among the finished games.
    result: Option<usize>,
    clients: Vec<Client>,
    clock: Clock,
}

/// Does a room's work on a thread of the pool, where it may think or wait for the disk.
async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Refusal> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::Crashed)??)
}

impl Room {
    /// Each client's letters are bounded by its socket.
    pub fn spawn(server: Arc<Server>, id: String) -> UnboundedSender<Letter> {
        let (sender, mut letters) = unbounded_channel();
        tokio::spawn(async move {
            if let Err(refusal) = Self::live(server.clone(), id.clone(), &mut letters).await {
                lock(&server.rooms).remove(&id);
                while let Ok(letter) = letters.try_recv() {
                    if let Letter::Join(mut client) = letter {
                        client.refuse(&refusal);
                    }
                }
            }
        });
        sender
    }

    fn open(server: Arc<Server>, id: String) -> Result<Self, Error> {
        let (entries, journal) = create::read(&server, &id)?;
        let Some(Entry::Room { plan, host, .. }) = entries.first().cloned() else {
            return Err(Error::plain(format!("the file of room {id} does not start with the room")));
        };
        let (game, saved) = create::game(&server, &id, &entries, None)?;
        let mut room = Self {
            sitters: vec![Sitter::Nobody; plan.seats.len()],
            server,
            id,
            journal,
            plan,
            host,
            game,
            saved,
            chat: VecDeque::new(),
            chat_lines: 0,
            rematch: None,
            result: None,
            clients: Vec::new(),
            clock: Clock::default(),
        };
        entries.into_iter().for_each(|entry| room.recall(entry));
        room.game.set_pace(SLICE, room.plan.window > 0);
        room.game.keep_snapshots();
        room.seat_bots()?;
        Ok(room)
    }

    fn recall(&mut self, entry: Entry) {
        let (seat, sitter) = match entry {
            Entry::Sit { seat, name, token } => (seat, Sitter::Person { name, token }),
            Entry::Bot { seat, kind } => (seat, Sitter::Bot(kind)),
            Entry::Chat { seat, text } => {
                self.chat.drain(..(self.chat.len() + 1).saturating_sub(CHAT_SHOWN));
                self.chat_lines += 1;
                return self.chat.push_back((seat, text));
            }
            Entry::Rematch(room) => return self.rematch = Some(room),
            Entry::Room { .. } | Entry::Game(_) => return,
        };
        if let Some(place) = self.sitters.get_mut(seat.index()) {
            *place = sitter;
        }
    }

    fn note(&mut self, entry: Entry) -> Result<(), Error> {
        self.journal.append(std::slice::from_ref(&entry))?;
        self.recall(entry);
        Ok(())
    }

    fn has_started(&self) -> bool {
        !self.sitters.contains(&Sitter::Nobody)
    }

    /// Lets the bots play, once every seat is taken.
    fn seat_bots(&mut self) -> Result<(), Error> {
        let kind =
            |sitter: &Sitter| if let Sitter::Bot(kind) = sitter { kind.clone() } else { String::new() };
        if self.has_started() {
            self.game.seat_named(self.sitters.iter().map(kind).collect())
        } else {
            Ok(())
        }
    }

    async fn live(
        server: Arc<Server>,
        id: String,
        letters: &mut UnboundedReceiver<Letter>,
    ) -> Result<(), Refusal> {
        let mut room = aside(|| Box::new(Self::open(server, id)?).turn(None)).await?;
        let mut wanted = Instant::now();
        loop {
            let leaves = room.clients.is_empty().then(|| wanted + room.server.config.idle);
            let mut letter = match [leaves, room.clock.next()].into_iter().flatten().min() {
                _ if room.game.is_busy() => letters.try_recv().ok(),
                Some(wake) => tokio::time::timeout_at(wake.into(), letters.recv()).await.ok().flatten(),
                None => letters.recv().await,
            };
            if letter.is_none() && leaves.is_some_and(|leaves| leaves <= Instant::now()) {
                // Letters are posted under this lock, so none can come between looking and leaving.
                let mut rooms = lock(&room.server.rooms);
                letter = letters.try_recv().ok();
                if letter.is_none() {
                    rooms.remove(&room.id);
                    return Ok(());
                }
            }
            if !matches!(letter, None | Some(Letter::Reload)) {
                wanted = Instant::now();
            }
            room = aside(|| room.turn(letter)).await?;
        }
    }

    /// Deals with a letter or lets the bots go on, and then saves and tells what has come of it.
    fn turn(mut self: Box<Self>, letter: Option<Letter>) -> Result<Box<Self>, Error> {
        match letter {
            Some(letter) => self.read(letter)?,
            None if self.game.is_busy() => self.game.go_on(),
            None => {}
        }
        self.keep_time();
        self.save()?;
        self.wind_clock();
        self.tell_all();
        Ok(self)
    }

    fn read(&mut self, letter: Letter) -> Result<(), Error> {
        match letter {
            Letter::Join(client) => self.welcome(*client),
            Letter::Leave(id) => self.clients.retain(|client| client.id != id),
            Letter::Said(id, message, _turn) => {
                if let Some(index) = self.clients.iter().position(|client| client.id == id) {
                    return self.obey(index, message);
                }
            }
            Letter::Reload => self.reload(),
        }
        Ok(())
    }

    fn reload(&mut self) {
        if self.game.winners().is_some() {
            return;
        }
        let outcome = self.server.catalog.rules(&self.plan, &self.server.store).and_then(|(rules, _)| {
            let is_new =
                rules.for_heroes(&self.plan.heroes).is_ok_and(|rules| rules.bundle != self.game.rules.bundle);
            is_new.then(|| self.game.reload(&rules).map_err(Refusal::plain)).transpose()
        });
        if let Some(outcome) = outcome.transpose() {
            self.tell_reloaded(outcome.err());
        }
    }

    /// Puts on disk whatever has happened in the game.
    fn save(&mut self) -> Result<(), Error> {
        let (store, new) = (&self.server.store, &self.game.entries()[self.saved..]);
        let entries =
            new.iter().map(|entry| entry.clone().map_rules(|rules| store.keep(&rules)).map(Entry::Game));
        self.journal.append(&entries.collect::<Result<Vec<_>, _>>()?)?;
        self.saved += new.len();
        if let (Some(winners), None, true) = (self.game.winners(), self.result, self.has_started()) {
            let placing = |((index, sitter), score): ((usize, &Sitter), i64)| {
                let (name, bot) = (sitter.name().to_owned(), matches!(sitter, Sitter::Bot(_)));
                Placing { name, bot, won: winners.contains(&Seat::at(index)), score }
            };
            let name = &self.game.rules.defs().name;
            self.result = Some(store.finish(Finished {
                room: self.id.clone(),
                game: self.plan.game.clone(),
                name: (name.en.to_string(), name.zh.to_string()),
                ended: jiff::Timestamp::now().as_second(),
                seats: self.sitters.iter().enumerate().zip(self.game.scores()).map(placing).collect(),
            })?);
        }
        Ok(())
    }
}

impl Sitter {
    fn name(&self) -> &str {
        match self {
            Self::Nobody => "",
            Self::Person { name, .. } | Self::Bot(name) => name,
        }
    }
}
