//! Driving a room: a task that hands it each letter, writes its file, and only then lets its clients
//! hear. If the file cannot be written, the room leaves memory, and is read again when a client comes back.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc::{Sender, UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::journal::Journal;
use super::letters::Letter;
use super::services::Backend;
use super::{broken, lock};
use crate::play::game::Clock;
use crate::play::host::room::{ClientId, Input, Room, Stored};
use crate::play::host::{Finished, Refusal};

struct Driver {
    backend: Arc<Backend>,
    room: Room,
    journal: Journal,
    outboxes: HashMap<ClientId, Sender<String>>,
}

impl Backend {
    /// Hands a letter to a room, which is first brought into memory if it is not there.
    pub fn post(self: &Arc<Self>, id: &str, letter: Letter) -> Result<UnboundedSender<Letter>, Refusal> {
        let mut rooms = lock(&self.rooms);
        if !rooms.contains_key(id) {
            self.store.room(id).filter(|path| path.is_file()).ok_or(Refusal::NotFound)?;
            if rooms.len() >= self.config.rooms {
                return Err(Refusal::Full);
            }
            rooms.insert(id.to_owned(), spawn(self.clone(), id.to_owned()));
        }
        rooms[id].send(letter).map_err(|_| Refusal::Crashed)?;
        Ok(rooms[id].clone())
    }

    pub fn read_room(&self, id: &str) -> Result<(Stored, Journal), Refusal> {
        let path = self.store.room(id).filter(|path| path.exists()).ok_or(Refusal::NotFound)?;
        let (entries, journal) = Journal::open(&path).map_err(broken)?;
        let entries = entries.into_iter().collect::<Result<_, _>>().map_err(broken)?;
        Ok((Stored { name: path.display().to_string(), entries }, journal))
    }
}

/// Does work on a thread of the pool, where it may think or wait for the disk.
pub(super) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.unwrap_or(Err(Refusal::Crashed))
}

/// Each client's letters are bounded by its socket.
fn spawn(backend: Arc<Backend>, id: String) -> UnboundedSender<Letter> {
    let (sender, mut letters) = unbounded_channel();
    tokio::spawn(async move {
        let Err(refusal) = live(&backend, &id, &mut letters).await else { return };
        lock(&backend.rooms).remove(&id);
        while let Ok(letter) = letters.try_recv() {
            if let Letter::Join(_, join, outbox) = letter {
                let _ = outbox.try_send(refusal.message(join.lang).to_json());
            }
        }
    });
    sender
}

async fn live(
    backend: &Arc<Backend>,
    id: &str,
    letters: &mut UnboundedReceiver<Letter>,
) -> Result<(), Refusal> {
    let (shared, own_id) = (backend.clone(), id.to_owned());
    let mut driver = blocking(move || Driver::open(shared, &own_id)?.turn(None)).await?;
    let mut wanted = backend.now();
    loop {
        let leaves = driver.outboxes.is_empty().then(|| wanted + backend.config.idle);
        let wake: Option<Duration> = [leaves, driver.room.next_deadline()].into_iter().flatten().min();
        let mut letter = match wake {
            _ if driver.room.is_busy() => letters.try_recv().ok(),
            Some(wake) => {
                tokio::time::timeout_at((backend.started + wake).into(), letters.recv()).await.ok().flatten()
            }
            None => letters.recv().await,
        };
        if letter.is_none() && leaves.is_some_and(|leaves| leaves <= backend.now()) {
            // Letters are posted under this lock, so none can come between looking and leaving.
            let mut rooms = lock(&backend.rooms);
            letter = letters.try_recv().ok();
            if letter.is_none() {
                rooms.remove(id);
                return Ok(());
            }
        }
        if !matches!(letter, None | Some(Letter::Reload)) {
            wanted = backend.now();
        }
        driver = blocking(|| driver.turn(letter)).await?;
    }
}

impl Driver {
    fn open(backend: Arc<Backend>, id: &str) -> Result<Box<Self>, Refusal> {
        let (stored, journal) = backend.read_room(id)?;
        let room = Room::open(id, stored, backend.clone()).map_err(broken)?;
        Ok(Box::new(Self { backend, room, journal, outboxes: HashMap::new() }))
    }

    fn turn(mut self: Box<Self>, letter: Option<Letter>) -> Result<Box<Self>, Refusal> {
        match letter {
            Some(Letter::Join(client, join, outbox)) => {
                self.outboxes.insert(client, outbox);
                self.carry_out(Input::Join(client, join))?;
            }
            Some(Letter::Said(client, message, _permit)) => self.carry_out(Input::Said(client, message))?,
            Some(Letter::Leave(client)) => {
                self.outboxes.remove(&client);
                self.carry_out(Input::Leave(client))?;
            }
            Some(Letter::Reload) => self.carry_out(Input::Reload)?,
            None => self.carry_out(Input::Tick)?,
        }
        Ok(self)
    }

    fn carry_out(&mut self, input: Input) -> Result<(), Refusal> {
        let output = self.room.handle(input)?;
        self.journal.append(&output.entries).map_err(broken)?;
        let listed = output.finished.map(|finished| {
            self.backend.store.finish(Finished { ended: jiff::Timestamp::now().as_second(), ..finished })
        });
        let listed = listed.transpose().map_err(broken)?;
        for (client, message) in output.messages {
            // A client that has fallen behind is dropped, and can come back.
            if self.outboxes.get(&client).is_some_and(|outbox| outbox.try_send(message.to_json()).is_err()) {
                self.outboxes.remove(&client);
            }
        }
        for job in output.hints {
            // A sender that was kept would keep the client's socket open.
            let Some(outbox) = self.outboxes.get(&job.client).map(Sender::downgrade) else { continue };
            tokio::task::spawn_blocking(move || {
                let message = job.think()?;
                outbox.upgrade()?.try_send(message.to_json()).ok()
            });
        }
        self.outboxes.retain(|&client, _| self.room.has_client(client));
        listed.map_or(Ok(()), |number| self.carry_out(Input::Listed(number)))
    }
}
