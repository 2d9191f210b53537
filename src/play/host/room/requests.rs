//! What a client may ask of its room.

use serde::Deserialize;

use super::{ClientId, Room, create};
use crate::model::defs::Seat;
use crate::model::diag::words;

use crate::play::host::protocol::{self, Message, Response};
use crate::play::host::{Entry, Refusal};

/// The most characters in a line of chat, and the most lines in a room.
const CHAT_LENGTH: usize = 300;
const CHAT_LINES: usize = 2000;

/// The requests that are about the room, and not about a question.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Sit {
        name: String,
        seat: Option<Seat>,
    },
    Bot {
        seat: Seat,
        kind: String,
    },
    Stand {},
    Chat {
        text: String,
        id: Option<u64>,
    },
    Rematch {},
    Autoplay {
        on: bool,
    },
    Remember {
        question: u32,
        id: String,
    },
    Forget {
        id: String,
    },
    /// One with `"cancellable": true`, which is thought out apart from the room.
    Hint {
        question: u32,
        #[serde(rename = "cancellable")]
        _cancellable: bool,
    },
    Cancel {},
}

impl Room {
    pub(super) fn obey(&mut self, id: ClientId, message: serde_json::Value) {
        let Some(client) = self.clients.iter().position(|client| client.id == id) else { return };
        if let Err(refusal) = self.carry_out(client, message) {
            self.send(client, refusal.message(self.clients[client].lang()));
        }
    }

    fn carry_out(&mut self, client: usize, mut message: serde_json::Value) -> Result<(), Refusal> {
        if message["cancellable"] == false
            && let Some(keys) = message.as_object_mut()
        {
            keys.remove("cancellable");
        }
        let malformed = |error: serde_json::Error| Refusal::Invalid(words::verbatim(error));
        match message["type"].as_str() {
            Some("answer" | "draft" | "hint") | None if message["cancellable"] != true => {
                self.play(client, protocol::Request::read(message).map_err(malformed)?)
            }
            None
            | Some(
                "hint" | "sit" | "stand" | "bot" | "chat" | "rematch" | "autoplay" | "remember" | "forget"
                | "cancel",
            ) => match serde_json::from_value(message).map_err(malformed)? {
                Request::Sit { name, seat } => self.sit(client, &name, seat),
                Request::Bot { seat, kind } => self.seat_bot(client, seat, kind),
                Request::Stand {} => self.stand(client),
                Request::Chat { text, id } => self.chat(client, &text, id),
                Request::Autoplay { on } => self.autoplay(client, on),
                Request::Remember { question, id } => self.remember(client, question, &id),
                Request::Forget { id } => self.forget(client, &id),
                Request::Hint { question, .. } => {
                    if let Some(seat) = self.asked(client, question)? {
                        self.start_hint(client, seat, question);
                    }
                    Ok(())
                }
                Request::Cancel {} => self.seated(client).map(|seat| self.sitters[seat.index()].wish = None),
                Request::Rematch {} => self.rematch(client),
            },

            Some(other) => Err(Refusal::Invalid(words::unknown_request(other))),
        }
    }

    pub(super) fn seated(&self, client: usize) -> Result<Seat, Refusal> {
        self.seat_of(&self.clients[client]).ok_or_else(|| Refusal::Invalid(words::not_seated()))
    }

    /// The client's seat, unless it is not being asked this question, which it is then told.
    fn asked(&mut self, client: usize, number: u32) -> Result<Option<Seat>, Refusal> {
        let seat = self.seated(client)?;
        if self.question_for(seat).is_none_or(|question| question.number != number) {
            let reason = protocol::not_asked(self.clients[client].lang());
            self.send(client, Message::Refused { question: Some(number), reason });
            return Ok(None);
        }
        Ok(Some(seat))
    }

    fn play(&mut self, client: usize, request: protocol::Request) -> Result<(), Refusal> {
        let (number, lang) = (request.question(), self.clients[client].lang());
        let Some(seat) = self.asked(client, number)? else { return Ok(()) };
        match request.weigh(&self.game, seat, lang, self.services.clone()) {
            Response::Say(message) => self.send(client, message),
            Response::Legal(_, answer) if answer.is_pass() && self.timers.hold(number) => {}
            Response::Legal(question, answer) => {
                if self.give(&question, answer) {
                    self.send(client, Message::Accepted { question: number });
                }
            }
        }
        Ok(())
    }

    fn chat(&mut self, client: usize, text: &str, id: Option<u64>) -> Result<(), Refusal> {
        let (seat, text) = (self.seated(client)?, create::tidy(text, CHAT_LENGTH)?);
        if id.is_some() && self.chat.iter().any(|line| (line.seat, line.id) == (seat, id)) {
            return Ok(());
        }
        if self.chat_lines >= CHAT_LINES {
            return Err(Refusal::Invalid(words::chat_full()));
        }
        self.note(Entry::Chat { seat, text });
        let Some(line) = self.chat.back_mut() else { return Ok(()) };
        line.id = id;
        let message = line.message();
        (0..self.clients.len()).for_each(|reader| self.send(reader, message.clone()));
        Ok(())
    }

    fn autoplay(&mut self, client: usize, on: bool) -> Result<(), Refusal> {
        let seat = self.seated(client)?;
        if self.sitters[seat.index()].autoplay != on {
            self.note(Entry::Autoplay { seat, on });
        }
        Ok(())
    }

    fn remember(&mut self, client: usize, number: u32, id: &str) -> Result<(), Refusal> {
        let seat = self.seated(client)?;
        let question = self.question_for(seat).filter(|question| question.number == number);
        let offered = question.map(|question| self.game.habits_for(&question)).unwrap_or_default();
        let habit = offered.into_iter().find(|habit| habit.word() == id).ok_or_else(words::question_gone)?;
        let mut habits = self.sitters[seat.index()].habits.clone();
        habits.add(habit);
        self.note(Entry::Habits { seat, habits });
        Ok(())
    }

    fn forget(&mut self, client: usize, id: &str) -> Result<(), Refusal> {
        let seat = self.seated(client)?;
        let mut habits = self.sitters[seat.index()].habits.clone();
        habits.0.retain(|habit| habit.id() != id);
        if habits != self.sitters[seat.index()].habits {
            self.note(Entry::Habits { seat, habits });
        }
        Ok(())
    }
}
