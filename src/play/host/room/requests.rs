//! What a client may ask of its room.

use serde::Deserialize;

use super::{ClientId, Room, Sitter, create};
use crate::model::defs::Seat;
use crate::model::diag::words;
use crate::play::bot::Bot;
use crate::play::host::protocol::{self, Message, Response};
use crate::play::host::{Entry, Refusal};

/// The most characters in a line of chat, and the most lines in a room.
const CHAT_LENGTH: usize = 300;
const CHAT_LINES: usize = 2000;

/// The requests that are about the room, and not about a question.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Sit { name: String, seat: Option<Seat> },
    Bot { seat: Seat, kind: String },
    Chat { text: String },
    Rematch {},
}

impl Room {
    pub(super) fn obey(&mut self, id: ClientId, message: serde_json::Value) {
        let Some(client) = self.clients.iter().position(|client| client.id == id) else { return };
        if let Err(refusal) = self.carry_out(client, message) {
            self.send(client, refusal.message(self.clients[client].lang()));
        }
    }

    fn carry_out(&mut self, client: usize, message: serde_json::Value) -> Result<(), Refusal> {
        let malformed = |error: serde_json::Error| Refusal::Invalid(words::verbatim(error));
        match message["type"].as_str() {
            Some("sit" | "bot" | "chat" | "rematch") => {
                match serde_json::from_value(message).map_err(malformed)? {
                    Request::Sit { name, seat } => self.sit(client, &name, seat),
                    Request::Bot { seat, kind } => self.seat_bot(client, seat, kind),
                    Request::Chat { text } => self.chat(client, &text),
                    Request::Rematch {} => self.rematch(client),
                }
            }
            Some("answer" | "draft" | "hint") | None => {
                self.play(client, protocol::Request::read(message).map_err(malformed)?)
            }
            Some(other) => Err(Refusal::Invalid(words::unknown_request(other))),
        }
    }

    fn seated(&self, client: usize) -> Result<Seat, Refusal> {
        self.seat_of(&self.clients[client]).ok_or_else(|| Refusal::Invalid(words::not_seated()))
    }

    fn play(&mut self, client: usize, request: protocol::Request) -> Result<(), Refusal> {
        let seat = self.seated(client)?;
        let number = request.question();
        let lang = self.clients[client].lang();
        if self.question_for(seat).is_none() {
            self.send(client, Message::Refused { question: Some(number), reason: protocol::not_asked(lang) });
            return Ok(());
        }
        match request.weigh(&self.game, seat, lang) {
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

    fn chat(&mut self, client: usize, text: &str) -> Result<(), Refusal> {
        let (seat, text) = (self.seated(client)?, create::tidy(text, CHAT_LENGTH)?);
        if self.chat_lines >= CHAT_LINES {
            return Err(Refusal::Invalid(words::chat_full()));
        }
        for reader in 0..self.clients.len() {
            self.send(reader, self.chat_message(seat, &text));
        }
        self.note(Entry::Chat { seat, text });
        Ok(())
    }

    fn rematch(&mut self, client: usize) -> Result<(), Refusal> {
        self.seated(client)?;
        if self.result.is_none() {
            return Err(Refusal::Invalid(words::not_over_yet()));
        }
        if self.rematch.is_none() {
            let room = create::lay_out(&*self.services, self.plan.clone(), self.host.clone(), &self.sitters)?;
            self.note(Entry::Rematch(room));
        }
        Ok(())
    }

    fn sit(&mut self, client: usize, name: &str, wanted: Option<Seat>) -> Result<(), Refusal> {
        if self.seated(client).is_ok() {
            return Err(Refusal::Invalid(words::already_seated()));
        }
        let mut free =
            (0..self.sitters.len()).map(Seat::at).filter(|seat| self.sitters[seat.index()] == Sitter::Nobody);
        let seat = free.find(|&seat| wanted.is_none_or(|wanted| wanted == seat));
        let seat = seat.ok_or_else(|| Refusal::Invalid(words::seat_taken()))?;
        let (sitter, token) = create::person(&*self.services, name)?;
        if let Some(entry) = sitter.entry(seat) {
            self.note(entry);
        }
        self.clients[client].take_token(&token);
        self.send(client, Message::Seated { seat, token });
        self.seat_bots().map_err(Refusal::Mistakes)
    }

    /// The host may give a bot a seat that is empty, or whose player is not connected.
    fn seat_bot(&mut self, client: usize, seat: Seat, kind: String) -> Result<(), Refusal> {
        if !self.is_host(&self.clients[client]) {
            return Err(Refusal::Invalid(words::host_only()));
        }
        if !Bot::NAMES.contains(&kind.as_str()) {
            return Err(Refusal::Invalid(words::no_such_bot(kind)));
        }
        let is_there = self.clients.iter().any(|client| self.seat_of(client) == Some(seat));
        let is_for_people =
            matches!(self.sitters.get(seat.index()), Some(Sitter::Nobody | Sitter::Person { .. }));
        if is_there || !is_for_people || self.result.is_some() {
            return Err(Refusal::Invalid(words::seat_taken()));
        }
        self.note(Entry::Bot { seat, kind });
        self.seat_bots().map_err(Refusal::Mistakes)
    }
}
