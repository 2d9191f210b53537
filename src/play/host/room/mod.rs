//! A room: its seats, its game, and the clients that are connected to it.

mod broadcast;
mod create;
mod hints;
mod replay;
mod requests;
mod sitters;
mod timers;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::protocol::{Join, Message};
use super::{Entry, Finished, Placing, Plan, Refusal, Services};
use crate::model::defs::Seat;
use crate::model::diag::Error;
use crate::play::game::Game;
use broadcast::Client;
pub(crate) use create::{NewRoom, create, create_trial};
#[cfg(test)]
pub(crate) use hints::HintJob;
pub(crate) use replay::Stored;
use sitters::{Person, Sitter};
use timers::Timers;

/// How long bots play before the room shows what they have done, and takes its next input.
const SLICE: Duration = Duration::from_millis(100);

/// How many lines of chat a newcomer is shown.
const CHAT_SHOWN: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClientId(pub u64);

pub(crate) enum Input {
    Join(ClientId, Join),
    Said(ClientId, serde_json::Value),
    Leave(ClientId),
    /// The rule files have been saved.
    Reload,
    /// The room is busy, or its next deadline has come.
    Tick,
    /// Its game has this number among the finished ones.
    Listed(usize),
}

/// What is to be done, in this order.
#[derive(Default)]
pub(crate) struct Output {
    /// To add to what is stored of the room.
    pub entries: Vec<Entry>,
    /// To list, with the time. Nobody is told of the end until [`Input::Listed`] comes back.
    pub finished: Option<Finished>,
    pub messages: Vec<(ClientId, Message)>,
    /// To think out apart from the room.
    pub hints: Vec<hints::HintJob>,
}

#[derive(Clone)]
struct Chat {
    seat: Seat,
    /// Of whoever sat there at the time.
    name: Option<String>,
    text: String,
    /// What its sender knows it by.
    id: Option<u64>,
}

pub(crate) struct Room {
    services: Arc<dyn Services>,
    id: String,
    plan: Plan,
    /// The hash of the host's token.
    host: String,
    sitters: Vec<Sitter>,
    /// The game is laid out with the room, so that its rules are settled. It starts when every seat is taken.
    game: Game,
    /// How many entries of its record have been stored.
    saved: usize,
    chat: VecDeque<Chat>,
    chat_lines: usize,
    rematch: Option<String>,
    /// Its number among the finished games.
    result: Option<usize>,
    /// The files as they were last saved have mistakes, of which the host has been told.
    is_edit_refused: bool,
    clients: Vec<Client>,
    timers: Timers,
    output: Output,
}

impl Room {
    /// It is then to be given a [`Input::Tick`].
    pub fn open(id: &str, stored: Stored, services: Arc<dyn Services>) -> Result<Self, Error> {
        let game = stored.game(&*services, None)?;
        let Some(Entry::Room { plan, host, .. }) = stored.entries.first().cloned() else {
            return Err(stored.edited(1));
        };
        let mut room = Self {
            sitters: plan.seats.iter().map(|_| Sitter::default()).collect(),
            is_edit_refused: false,
            saved: stored.entries.iter().filter(|entry| matches!(entry, Entry::Game(_))).count(),
            services,
            id: id.to_owned(),
            plan,
            host,
            game,
            chat: VecDeque::new(),
            chat_lines: 0,
            rematch: None,
            result: None,
            clients: Vec::new(),
            timers: Timers::default(),
            output: Output::default(),
        };
        stored.entries.into_iter().for_each(|entry| room.recall(entry));
        room.game.set_pace(room.services.clone(), SLICE, room.plan.window > 0);
        room.game.flow().observers.keep_snapshots();
        room.seat_bots()?;
        // Its rules may have been edited while it was closed.
        if room.plan.trial.is_some() {
            room.reload();
        }
        Ok(room)
    }

    /// Whether bots have more to play.
    pub fn is_busy(&self) -> bool {
        self.game.is_busy()
    }

    #[cfg(feature = "site")]
    pub fn is_empty(&self) -> bool {
        self.clients.is_empty()
    }

    pub fn has_client(&self, id: ClientId) -> bool {
        self.clients.iter().any(|client| client.id == id)
    }

    /// After an error, the room is to be opened again from what has been stored.
    pub fn handle(&mut self, input: Input) -> Result<Output, Refusal> {
        match input {
            Input::Join(id, join) => self.welcome(Client::new(id, &join))?,
            Input::Said(id, message) => self.obey(id, message),
            Input::Leave(id) => self.clients.retain(|client| client.id != id),
            Input::Reload => self.reload(),
            Input::Tick if self.is_busy() => self.game.go_on(),
            Input::Tick => {}
            Input::Listed(number) => self.result = Some(number),
        }
        self.answer_overdue()?;
        self.follow_habits();
        self.save_game()?;
        self.drop_stale_hints();
        self.output.finished = self.newly_finished();
        if self.output.finished.is_none() {
            self.tell_all();
        }
        Ok(std::mem::take(&mut self.output))
    }

    fn recall(&mut self, entry: Entry) {
        match entry {
            Entry::Sit { seat, name, token } => self.change(seat, |sitter| {
                sitter.person = Some(Person { name, token });
                sitter.bot = None;
            }),
            Entry::Bot { seat, kind } => self.change(seat, |sitter| sitter.bot = Some(kind)),
            Entry::Stand { seat } => self.change(seat, |sitter| *sitter = Sitter::default()),
            Entry::Autoplay { seat, on } => self.change(seat, |sitter| sitter.autoplay = on),
            Entry::Habits { seat, habits } => self.change(seat, |sitter| sitter.habits = habits),
            Entry::Chat { seat, text } => {
                if self.chat.len() == CHAT_SHOWN {
                    self.chat.pop_front();
                }
                let name = self
                    .sitters
                    .get(seat.index())
                    .and_then(|sitter| Some(sitter.person.as_ref()?.name.clone()));
                self.chat.push_back(Chat { seat, name, text, id: None });
                self.chat_lines += 1;
            }
            Entry::Rematch(room) => self.rematch = Some(room),
            Entry::Room { .. } | Entry::Game(_) => {}
        }
    }

    fn change(&mut self, seat: Seat, change: impl FnOnce(&mut Sitter)) {
        if let Some(sitter) = self.sitters.get_mut(seat.index()) {
            change(sitter);
        }
    }

    fn note(&mut self, entry: Entry) {
        self.output.entries.push(entry.clone());
        self.recall(entry);
    }

    fn reload(&mut self) {
        if self.game.winners().is_some() {
            return;
        }
        let is_in_force = |rules: &crate::play::game::Rules| {
            rules
                .for_heroes(&self.game.setup.all_heroes())
                .is_ok_and(|rules| rules.bundle == self.game.rules.bundle)
        };
        let failure = match self.services.current_rules(&self.plan) {
            Ok((rules, _)) if is_in_force(&rules) && !self.is_edit_refused => return,
            Ok((rules, _)) if is_in_force(&rules) => None,
            Ok((rules, _)) => self.game.reload(&rules).err().map(Refusal::Mistakes),
            Err(refusal) => Some(refusal),
        };
        self.is_edit_refused = failure.is_some();
        self.tell_reloaded(failure);
    }

    fn save_game(&mut self) -> Result<(), Refusal> {
        for entry in &self.game.entries()[self.saved..] {
            self.output
                .entries
                .push(Entry::Game(entry.clone().map_rules(|rules| self.services.keep_text(&rules))?));
            self.saved += 1;
        }
        Ok(())
    }

    fn newly_finished(&self) -> Option<Finished> {
        let winners = self.game.winners().filter(|_| self.result.is_none() && self.has_started())?;
        let seats =
            self.sitters.iter().zip(self.game.scores()).enumerate().map(|(index, (sitter, score))| Placing {
                name: sitter.name().to_owned(),
                bot: sitter.bot.is_some(),
                won: winners.contains(&Seat::at(index)),
                score,
            });
        let name = &self.game.rules.defs().name;
        Some(Finished {
            room: self.id.clone(),
            game: self.plan.game.clone(),
            name: (name.en.to_string(), name.zh.to_string()),
            ended: 0,
            seats: seats.collect(),
        })
    }
}
