//! What each client of a room is sent.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value as Json, json};
use tokio::sync::mpsc::Sender;

use super::{Room, Sitter};
use crate::engine::Question;
use crate::front::server::{Refusal, glossary, sha256};
use crate::model::defs::{Lang, Seat};
use crate::play::game::TableSnapshots;
use crate::play::host::protocol::{LISTED, Message, Viewer};

/// The most clients of one room. Spectators may take all but one place for each seat.
const CLIENTS: usize = 64;
/// How many entries of the log a newcomer is sent.
const LOG_SHOWN: usize = 300;

pub(in crate::front::server) struct Client {
    pub id: u64,
    /// With none, it has fallen behind or gone.
    outbox: Option<Sender<String>>,
    /// The hash of its token.
    token: Option<String>,
    viewer: Viewer,
    /// It wants the table with each line of the log.
    views: bool,
    /// What it was last told of the room and of the game, so that nothing is said twice.
    room: Json,
    standing: Option<Message>,
    /// The state of the game when that was worked out.
    mark: Option<Mark>,
}

/// The length of the game's record, the client's question, and whether the game is halted.
type Mark = (usize, Option<u32>, bool);

#[derive(Serialize)]
struct Timed<'a> {
    #[serde(flatten)]
    message: &'a Message,
    seconds: f64,
}

impl Client {
    pub fn new(
        id: u64,
        outbox: Sender<String>,
        token: Option<&str>,
        lang: Lang,
        listed: Option<usize>,
        views: bool,
    ) -> Self {
        let mut viewer = Viewer::new(Some(Seat::NOBODY), lang);
        viewer.listed = listed.map_or(LISTED, |listed| listed.min(LISTED));
        Self {
            id,
            outbox: Some(outbox),
            token: token.map(sha256),
            viewer,
            views,
            room: Json::Null,
            standing: None,
            mark: None,
        }
    }

    pub fn lang(&self) -> Lang {
        self.viewer.lang
    }

    pub fn take_token(&mut self, token: &str) {
        self.token = Some(sha256(token));
    }

    pub fn send(&mut self, message: &impl Serialize) {
        let text = serde_json::to_string(message).expect("a message holds only plain data");
        self.outbox.take_if(|outbox| outbox.try_send(text).is_err());
    }

    pub fn refuse(&mut self, refusal: &Refusal) {
        self.send(&Message::Refused { question: None, reason: refusal.reason(self.lang()).to_owned() });
    }
}

impl Room {
    pub(super) fn seat_of(&self, client: &Client) -> Option<Seat> {
        let is_theirs = |sitter: &Sitter| matches!(sitter, Sitter::Person { token, .. } if Some(token) == client.token.as_ref());
        self.sitters.iter().position(is_theirs).map(Seat::at)
    }

    pub(super) fn is_host(&self, client: &Client) -> bool {
        client.token.as_ref() == Some(&self.host)
    }

    /// The question that a seat has a say in.
    pub(super) fn question_for(&self, seat: Seat) -> Option<Arc<Question>> {
        let is_open =
            |question: &Arc<Question>| !question.is_forced() && !self.clock.has_passed(question.number);
        self.game.question(seat).filter(|question| self.has_started() && is_open(question))
    }

    pub(super) fn chat_message(&self, seat: Seat, text: &str) -> Json {
        json!({ "type": "chat", "seat": seat, "name": self.sitters.get(seat.index()).map(Sitter::name), "text": text })
    }

    pub(super) fn welcome(&mut self, mut client: Client) {
        let kept = if self.seat_of(&client).is_some() { 0 } else { self.sitters.len() };
        if self.clients.len() + kept >= CLIENTS {
            return client.refuse(&Refusal::invalid(
                "this table has no room for another watcher",
                "这张牌桌的观众已满",
            ));
        }
        client.send(&glossary::rules(&self.game.rules, &self.server.catalog, client.lang()));
        self.chat.iter().for_each(|(seat, text)| client.send(&self.chat_message(*seat, text)));
        client.viewer.read =
            self.game.flow().session.log.as_ref().map_or(0, Vec::len).saturating_sub(LOG_SHOWN);
        self.clients.push(client);
    }

    pub(super) fn tell_reloaded(&mut self, failure: Option<Refusal>) {
        for client in &mut self.clients {
            let lang = client.lang();
            let text = match &failure {
                None => lang.pick("The edited rules are now in force.", "已载入修改后的规则。").to_owned(),
                Some(_) if client.token.as_ref() != Some(&self.host) => continue,
                Some(why) => format!(
                    "{}\n{}",
                    lang.pick("The old rules go on.", "继续使用原来的规则。"),
                    why.reason(lang)
                ),
            };
            client.send(&glossary::rules(&self.game.rules, &self.server.catalog, lang));
            client.send(&json!({ "type": "notice", "text": text, "error": failure.is_some() }));
            (client.standing, client.mark) = (None, None);
        }
    }

    /// Tells each client what it does not yet know.
    pub(super) fn tell_all(&mut self) {
        let online: Vec<Seat> = self.clients.iter().filter_map(|client| self.seat_of(client)).collect();
        let seat = |(index, sitter): (usize, &Sitter)| {
            let (bot, free) = (matches!(sitter, Sitter::Bot(_)), *sitter == Sitter::Nobody);
            json!({ "name": sitter.name(), "bot": bot, "free": free, "online": online.contains(&Seat::at(index)) })
        };
        let seats: Vec<Json> = self.sitters.iter().enumerate().map(seat).collect();
        let mut frames = if self.has_started() {
            TableSnapshots::take(&mut self.game.flow())
        } else {
            TableSnapshots::default()
        };
        let mut clients = std::mem::take(&mut self.clients);
        for client in &mut clients {
            let room = json!({
                "type": "room",
                "game": self.plan.game,
                "seats": seats,
                "you": self.seat_of(client),
                "host": self.is_host(client),
                "started": self.has_started(),
                "result": self.result,
                "rematch": self.rematch,
            });
            if room != client.room {
                client.send(&room);
                client.room = room;
            }
            if self.has_started() {
                self.tell(client, &mut frames);
            }
        }
        clients.retain(|client| client.outbox.is_some());
        self.clients = clients;
    }

    fn tell(&self, client: &mut Client, frames: &mut TableSnapshots) {
        let seat = self.seat_of(client);
        client.viewer.eyes = Some(seat.unwrap_or(Seat::NOBODY));
        let mut none = TableSnapshots::default();
        let news = client.viewer.news(&self.game, if client.views { frames } else { &mut none });
        news.iter().for_each(|log| client.send(log));
        let question = seat.and_then(|seat| self.question_for(seat));
        let mark =
            (self.saved, question.as_ref().map(|question| question.number), self.game.halted().is_some());
        if client.mark.replace(mark) == Some(mark) && news.is_none() {
            return;
        }
        let mut standing = client.viewer.standing(&self.game, question.as_deref());
        if let Message::Halted { errors, .. } = &mut standing {
            // The error quotes the rules, and may name a hidden card.
            errors.retain(|_| self.is_host(client));
        }
        // Saying the same again would show that someone had been asked something.
        if client.standing.as_ref() != Some(&standing) || news.is_some() {
            let main = || self.game.flow().session.pending.iter().find(|asked| asked.main).cloned();
            match question.or_else(main).and_then(|question| self.clock.left(question.number)) {
                Some(left) => {
                    client.send(&Timed { message: &standing, seconds: left.as_millis() as f64 / 1000.0 })
                }
                None => client.send(&standing),
            }
            client.standing = Some(standing);
        }
    }
}
