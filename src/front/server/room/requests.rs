//! What a client may ask of its room.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Room, Sitter, create};
use crate::front::server::Refusal;
use crate::front::server::journal::Entry;
use crate::model::defs::Seat;
use crate::model::diag::Error;
use crate::play::bot::Bot;
use crate::play::host::protocol::{self, Message, Response};

/// Characters in a line of chat, and lines in a room.
const CHAT: (usize, usize) = (300, 2000);

/// The requests that are about the room, and not about a question.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Sit { name: String, seat: Option<Seat> },
    Bot { seat: Seat, kind: String },
    Chat { text: String },
    Rematch {},
}

enum Failure {
    Refused(Refusal),
    /// The room's file cannot be written.
    Fatal(Error),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

impl Room {
    pub(super) fn obey(&mut self, client: usize, message: Json) -> Result<(), Error> {
        let outcome = match message["type"].as_str() {
            Some("sit" | "bot" | "chat" | "rematch") => serde_json::from_value(message)
                .map_err(|error| Refusal::plain(error).into())
                .and_then(|request| self.manage(client, request)),
            Some(other) if !["answer", "draft", "hint"].contains(&other) => {
                let known = "answer, draft, hint, sit, bot, chat or rematch";
                Err(Refusal::plain(format!("after `join`, a message's type is {known}, not `{other}`"))
                    .into())
            }
            _ => protocol::Request::read(message)
                .map_err(|reason| Refusal::plain(reason).into())
                .and_then(|request| self.play(client, request)),
        };
        match outcome {
            Ok(()) => {}
            Err(Failure::Refused(refusal)) => self.clients[client].refuse(&refusal),
            Err(Failure::Fatal(error)) => return Err(error),
        }
        Ok(())
    }

    fn seated(&self, client: usize) -> Result<Seat, Refusal> {
        let seat = self.seat_of(&self.clients[client]);
        seat.ok_or_else(|| Refusal::invalid("you have no seat at this table", "你没有入座"))
    }

    fn play(&mut self, client: usize, request: protocol::Request) -> Result<(), Failure> {
        let (seat, number, lang) = (self.seated(client)?, request.question(), self.clients[client].lang());
        let reply = match self.question_for(seat) {
            None => Message::Refused { question: Some(number), reason: protocol::not_asked(lang) },
            Some(_) => match request.weigh(&self.game, seat, lang) {
                Response::Say(message) => message,
                Response::Legal(_, answer) if answer.is_pass() && self.clock.hold(number) => return Ok(()),
                Response::Legal(question, answer) => {
                    let taken = self.give(&question, answer);
                    self.save()?;
                    if !taken {
                        return Ok(());
                    }
                    Message::Accepted { question: number }
                }
            },
        };
        self.clients[client].send(&reply);
        Ok(())
    }

    fn manage(&mut self, client: usize, request: Request) -> Result<(), Failure> {
        match request {
            Request::Sit { name, seat } => self.sit(client, &name, seat),
            Request::Bot { seat, kind } => self.seat_bot(client, seat, kind),
            Request::Chat { text } => {
                let (seat, text) = (self.seated(client)?, create::tidy(&text, CHAT.0)?);
                if self.chat_lines >= CHAT.1 {
                    return Err(
                        Refusal::invalid("this table's chat is full", "这张牌桌的聊天记录已满").into()
                    );
                }
                self.note(Entry::Chat { seat, text: text.clone() })?;
                let message = self.chat_message(seat, &text);
                self.clients.iter_mut().for_each(|client| client.send(&message));
                Ok(())
            }
            Request::Rematch {} => {
                self.seated(client)?;
                if self.result.is_none() {
                    return Err(Refusal::invalid("this game is not over", "对局尚未结束").into());
                }
                if self.rematch.is_none() {
                    let room =
                        create::lay_out(&self.server, self.plan.clone(), self.host.clone(), &self.sitters)?;
                    self.note(Entry::Rematch(room))?;
                }
                Ok(())
            }
        }
    }

    fn sit(&mut self, client: usize, name: &str, wanted: Option<Seat>) -> Result<(), Failure> {
        if self.seated(client).is_ok() {
            return Err(Refusal::invalid("you already have a seat", "你已经入座了").into());
        }
        let mut free =
            (0..self.sitters.len()).map(Seat::at).filter(|seat| self.sitters[seat.index()] == Sitter::Nobody);
        let seat = free.find(|&seat| wanted.is_none_or(|wanted| wanted == seat));
        let seat = seat.ok_or_else(|| Refusal::invalid("that seat is not free", "没有这个空位"))?;
        let (sitter, token) = create::person(name)?;
        sitter.entry(seat).map_or(Ok(()), |entry| self.note(entry))?;
        self.clients[client].take_token(&token);
        self.clients[client].send(&json!({ "type": "seated", "seat": seat, "token": token }));
        Ok(self.seat_bots()?)
    }

    /// The host may give a bot a seat that is empty, or whose player is not connected.
    fn seat_bot(&mut self, client: usize, seat: Seat, kind: String) -> Result<(), Failure> {
        let is_there = self.clients.iter().any(|client| self.seat_of(client) == Some(seat));
        let refusal = match self.sitters.get(seat.index()) {
            _ if !self.is_host(&self.clients[client]) => {
                Refusal::invalid("only the host can do that", "只有房主可以这样做")
            }
            _ if !Bot::NAMES.contains(&kind.as_str()) => Refusal::plain(format!("there is no bot `{kind}`")),
            Some(Sitter::Nobody | Sitter::Person { .. }) if !is_there && self.result.is_none() => {
                self.note(Entry::Bot { seat, kind })?;
                return Ok(self.seat_bots()?);
            }
            _ => Refusal::invalid("that seat is not free", "没有这个空位"),
        };
        Err(refusal.into())
    }
}
