//! Who sits where: taking and leaving seats, and bots that play for people.

use super::hints::Wish;
use super::{Room, create};
use crate::model::defs::Seat;
use crate::model::diag::{Error, words};
use crate::play::bot::Bot;
use crate::play::game::Habits;
use crate::play::host::protocol::Message;
use crate::play::host::{Entry, Refusal};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Person {
    pub name: String,
    /// The hash of their token.
    pub token: String,
}

#[derive(Default)]
pub(super) struct Sitter {
    pub person: Option<Person>,
    /// The kind of bot that has the seat. A person whose seat it was gets it back by coming back.
    pub bot: Option<String>,
    /// The person has a bot answer for them, at a pace that they can follow.
    pub autoplay: bool,
    pub habits: Habits,
    pub wish: Option<Wish>,
}

impl Sitter {
    pub fn is_free(&self) -> bool {
        self.person.is_none() && self.bot.is_none()
    }

    /// A bot's kind, or else the person's name.
    pub fn name(&self) -> &str {
        self.bot.as_deref().or(self.person.as_ref().map(|person| person.name.as_str())).unwrap_or_default()
    }
}

impl Person {
    pub fn sits(&self, seat: Seat) -> Entry {
        Entry::Sit { seat, name: self.name.clone(), token: self.token.clone() }
    }
}

impl Room {
    pub(super) fn has_started(&self) -> bool {
        !self.sitters.iter().any(Sitter::is_free)
    }

    pub(super) fn is_online(&self, seat: Seat) -> bool {
        self.clients.iter().any(|client| self.has_seat(client, seat))
    }

    /// Lets the bots play, once every seat is taken.
    pub(super) fn seat_bots(&mut self) -> Result<(), Error> {
        let kinds = self.sitters.iter().map(|sitter| sitter.bot.clone().unwrap_or_default()).collect();
        if self.has_started() { self.game.seat_named(kinds) } else { Ok(()) }
    }

    pub(super) fn sit(&mut self, client: usize, name: &str, wanted: Option<Seat>) -> Result<(), Refusal> {
        if self.seated(client).is_ok() {
            return Err(Refusal::Invalid(words::already_seated()));
        }
        let mut free =
            (0..self.sitters.len()).map(Seat::at).filter(|seat| self.sitters[seat.index()].is_free());
        let seat = free.find(|&seat| wanted.is_none_or(|wanted| wanted == seat));
        let seat = seat.ok_or_else(|| Refusal::Invalid(words::seat_taken()))?;
        let (person, token) = create::person(&*self.services, name)?;
        if self.is_host(&self.clients[client]) {
            // A host who changes seats is still the host.
            self.note(Person { token: self.host.clone(), ..person }.sits(seat));
        } else {
            self.note(person.sits(seat));
            self.clients[client].take_token(&token);
            self.send(client, Message::Seated { seat, token });
        }
        self.seat_bots().map_err(Refusal::Mistakes)
    }

    pub(super) fn stand(&mut self, client: usize) -> Result<(), Refusal> {
        let seat = self.seated(client)?;
        if self.has_started() {
            return Err(Refusal::Invalid(words::already_started()));
        }
        self.note(Entry::Stand { seat });
        Ok(())
    }

    /// The host may give a bot a seat that is empty, or whose player is not connected.
    pub(super) fn seat_bot(&mut self, client: usize, seat: Seat, kind: String) -> Result<(), Refusal> {
        if !self.acts_as_host(&self.clients[client]) {
            return Err(Refusal::Invalid(words::host_only()));
        }
        if !Bot::NAMES.contains(&kind.as_str()) {
            return Err(Refusal::Invalid(words::no_such_bot(kind)));
        }
        let is_for_people = self.sitters.get(seat.index()).is_some_and(|sitter| sitter.bot.is_none());
        if !is_for_people || self.is_online(seat) || self.result.is_some() {
            return Err(Refusal::Invalid(words::seat_taken()));
        }
        self.note(Entry::Bot { seat, kind });
        self.seat_bots().map_err(Refusal::Mistakes)
    }

    /// Someone whose seat went to a bot while they were away has it again.
    pub(super) fn give_back(&mut self, client: usize) -> Result<(), Refusal> {
        let Some(seat) = self.seat_of(&self.clients[client]).filter(|_| self.game.winners().is_none()) else {
            return Ok(());
        };
        let Sitter { person: Some(person), bot: Some(_), .. } = &self.sitters[seat.index()] else {
            return Ok(());
        };
        self.note(person.sits(seat));
        self.send(
            client,
            Message::Notice { text: words::seat_is_back().say(self.clients[client].lang()), error: false },
        );
        self.seat_bots().map_err(Refusal::Mistakes)
    }

    /// The same table again, for those who are still here. The seats of the others are free.
    pub(super) fn rematch(&mut self, client: usize) -> Result<(), Refusal> {
        let asker = self.seated(client)?;
        if self.result.is_none() {
            return Err(Refusal::Invalid(words::not_over_yet()));
        }
        if self.rematch.is_some() {
            return Ok(());
        }
        let again = |(index, sitter): (usize, &Sitter)| match (&sitter.person, &sitter.bot) {
            (Some(person), _) => self.is_online(Seat::at(index)).then(|| person.sits(Seat::at(index))),
            (None, bot) => bot.clone().map(|kind| Entry::Bot { seat: Seat::at(index), kind }),
        };
        let seats = self.sitters.iter().enumerate().filter_map(again).collect();
        let heir = self.sitters[asker.index()]
            .person
            .as_ref()
            .filter(|_| !self.clients.iter().any(|client| self.is_host(client)));
        let host = heir.map_or(&self.host, |heir| &heir.token).clone();
        let room = create::lay_out(&*self.services, self.plan.clone(), host, seats)?;
        self.note(Entry::Rematch(room));
        Ok(())
    }
}
