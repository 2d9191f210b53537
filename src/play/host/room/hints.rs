//! A hint, which is thought out on a copy of the game while the room goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{ClientId, Room};
use crate::model::defs::{Lang, Seat};
use crate::play::game::{Clock, Game};
use crate::play::host::protocol::{Message, Request, Response};

pub(crate) struct HintJob {
    pub client: ClientId,
    game: Game,
    seat: Seat,
    question: u32,
    lang: Lang,
    clock: Arc<dyn Clock>,
    cancelled: Arc<AtomicBool>,
}

/// A seat's claim on a hint. The thinking stops when it is dropped.
pub(super) struct Wish {
    pub client: ClientId,
    pub question: u32,
    cancelled: Arc<AtomicBool>,
}

impl Drop for Wish {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl HintJob {
    /// What to send to its client, unless it is no longer wanted.
    pub fn think(self) -> Option<Message> {
        self.game.flow().watchdog.stop_at(self.cancelled.clone());
        match (Request::Hint { question: self.question }).weigh(&self.game, self.seat, self.lang, self.clock)
        {
            Response::Say(message) if !self.cancelled.load(Ordering::Relaxed) => Some(message),
            _ => None,
        }
    }
}

impl Room {
    /// A seat has one hint thought out at a time.
    pub(super) fn start_hint(&mut self, client: usize, seat: Seat, question: u32) {
        let (lang, client, cancelled) =
            (self.clients[client].lang(), self.clients[client].id, Arc::<AtomicBool>::default());
        self.sitters[seat.index()].wish = Some(Wish { client, question, cancelled: cancelled.clone() });
        let (game, clock) = (self.game.clone(), self.services.clone());
        self.output.hints.push(HintJob { client, game, seat, question, lang, clock, cancelled });
    }

    pub(super) fn drop_stale_hints(&mut self) {
        for (index, sitter) in self.sitters.iter_mut().enumerate() {
            let asked = self.game.question(Seat::at(index)).map(|question| question.number);
            let is_wanted = |wish: &Wish| {
                Some(wish.question) == asked && self.clients.iter().any(|client| client.id == wish.client)
            };
            sitter.wish.take_if(|wish| !is_wanted(wish));
        }
    }
}
