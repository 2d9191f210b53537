//! What each client of a room is sent.

use std::sync::Arc;

use super::{Chat, ClientId, Room, Sitter};
use crate::engine::Question;
use crate::model::defs::{Lang, Seat};
use crate::model::diag::words;
use crate::play::game::Snapshots;
use crate::play::host::glossary::Glossary;
use crate::play::host::protocol::{Join, LISTED, Message, RoomState, SeatState, Viewer, Word};
use crate::play::host::{Refusal, sha256};

/// The most clients of one room. Spectators may take all but one place for each seat.
const CLIENTS: usize = 64;

/// How many entries of the log a newcomer is sent.
const LOG_SHOWN: usize = 300;

pub(super) struct Client {
    pub id: ClientId,
    /// The hash of its token.
    token: Option<String>,
    viewer: Viewer,
    /// It wants the table with each line of the log.
    views: bool,
    /// What it was last told of the room and of the game, so that nothing is said twice.
    room: Option<RoomState>,
    standing: Option<Message>,
    remembered: Vec<Word>,
    /// The state of the game when that was worked out.
    mark: Option<Mark>,
}

#[derive(Clone, Copy, PartialEq)]
struct Mark {
    entries: usize,
    question: Option<u32>,
    halted: bool,
}

impl Client {
    pub fn new(id: ClientId, join: &Join) -> Self {
        let mut viewer = Viewer::new(Some(Seat::NOBODY), join.lang);
        viewer.listed = join.answers.map_or(LISTED, |listed| listed.min(LISTED));
        let token = join.token.as_deref().map(sha256);
        Self {
            id,
            token,
            viewer,
            views: join.views,
            room: None,
            standing: None,
            remembered: Vec::new(),
            mark: None,
        }
    }

    pub fn lang(&self) -> Lang {
        self.viewer.lang
    }

    pub fn take_token(&mut self, token: &str) {
        self.token = Some(sha256(token));
    }
}

impl Chat {
    pub(super) fn message(&self) -> Message {
        Message::Chat { seat: self.seat, name: self.name.clone(), text: self.text.clone(), id: self.id }
    }
}

impl Room {
    pub(super) fn send(&mut self, client: usize, message: Message) {
        self.output.messages.push((self.clients[client].id, message));
    }

    pub(super) fn has_seat(&self, client: &Client, seat: Seat) -> bool {
        self.sitters[seat.index()]
            .person
            .as_ref()
            .is_some_and(|person| Some(&person.token) == client.token.as_ref())
    }

    /// In a trial one person has every seat, and sits at whichever is asked.
    pub(super) fn seat_of(&self, client: &Client) -> Option<Seat> {
        let mut own = (0..self.sitters.len()).map(Seat::at).filter(|&seat| self.has_seat(client, seat));
        let asked = self
            .plan
            .trial
            .as_ref()
            .and_then(|_| own.clone().find(|&seat| self.question_for(seat).is_some()));
        asked.or_else(|| own.next())
    }

    pub(super) fn is_host(&self, client: &Client) -> bool {
        client.token.as_ref() == Some(&self.host)
    }

    /// While the host is away, any player may do what it takes to go on.
    pub(super) fn acts_as_host(&self, client: &Client) -> bool {
        self.is_host(client)
            || self.seat_of(client).is_some() && !self.clients.iter().any(|other| self.is_host(other))
    }

    /// What sets this table apart from the game as it comes.
    fn chosen(&self, lang: Lang) -> Vec<String> {
        let (defs, plan) = (self.game.rules.defs(), &self.plan);
        let flow = self.game.flow();
        let reader = flow.table.reader(None, lang);
        let packs = defs.pack_names.iter().zip(&self.game.rules.bundle.0).skip(1);
        let packs = packs
            .filter(|(_, unit)| !unit.lends_only && plan.packs.iter().flatten().any(|id| *id == unit.id));
        let options = defs
            .options
            .iter()
            .filter(|(_, id, _)| self.game.rules.options.iter().any(|(set, _)| set == *id));
        let options = options.map(|(_, _, option)| {
            let name = if option.text.en.is_empty() { &option.name } else { &option.text };
            words::chosen_option(name.get(lang), reader.value(&option.value)).say(lang)
        });
        let limits =
            [(plan.timer, words::chosen_timer(plan.timer)), (plan.window, words::chosen_window(plan.window))];
        let limits = limits.into_iter().filter(|(seconds, _)| *seconds > 0).map(|(_, words)| words.say(lang));
        packs.map(|(name, _)| name.get(lang).to_owned()).chain(options).chain(limits).collect()
    }

    /// The question that a seat has a say in.
    pub(super) fn question_for(&self, seat: Seat) -> Option<Arc<Question>> {
        let is_open =
            |question: &Arc<Question>| !question.is_forced() && !self.timers.has_passed(question.number);
        self.game.question(seat).filter(|question| self.has_started() && is_open(question))
    }

    fn send_rules(&mut self, client: usize) {
        let glossary = Glossary::new(&self.game.rules, &*self.services, self.clients[client].lang());
        self.send(client, Message::Rules(Box::new(glossary)));
    }

    pub(super) fn welcome(&mut self, mut client: Client) -> Result<(), Refusal> {
        let kept = if self.seat_of(&client).is_some() { 0 } else { self.sitters.len() };
        if self.clients.len() + kept >= CLIENTS {
            let refusal = Refusal::Invalid(words::too_many_watchers());
            self.output.messages.push((client.id, refusal.message(client.lang())));
            return Ok(());
        }
        client.viewer.read = self.game.log_length().saturating_sub(LOG_SHOWN);
        self.clients.push(client);
        let client = self.clients.len() - 1;
        self.send_rules(client);
        for line in self.chat.clone() {
            self.send(client, line.message());
        }
        self.give_back(client)
    }

    pub(super) fn tell_reloaded(&mut self, failure: Option<Refusal>) {
        for client in 0..self.clients.len() {
            let lang = self.clients[client].lang();
            let text = match &failure {
                None => words::rules_reloaded().say(lang),
                Some(_) if !self.is_host(&self.clients[client]) => continue,
                Some(why) => format!("{}\n{}", words::old_rules_go_on().say(lang), why.reason(lang)),
            };
            self.send_rules(client);
            self.send(client, Message::Notice { text, error: failure.is_some() });
            self.clients[client].standing = None;
            self.clients[client].mark = None;
        }
    }

    /// Tells each client what it does not yet know.
    pub(super) fn tell_all(&mut self) {
        let seat_state = |(index, sitter): (usize, &Sitter)| SeatState {
            name: sitter.name().to_owned(),
            bot: sitter.bot.is_some(),
            free: sitter.is_free(),
            playing_for: sitter
                .person
                .as_ref()
                .filter(|_| sitter.bot.is_some() || sitter.autoplay)
                .map(|person| person.name.clone()),
            online: self.is_online(Seat::at(index)),
        };
        let seats: Vec<SeatState> = self.sitters.iter().enumerate().map(seat_state).collect();
        let started = self.has_started();
        let mut snapshots =
            if started { Snapshots::take(&mut self.game.flow()) } else { Snapshots::default() };
        let hosts: Vec<bool> = self.clients.iter().map(|client| self.acts_as_host(client)).collect();
        let mut clients = std::mem::take(&mut self.clients);
        for (client, host) in clients.iter_mut().zip(hosts) {
            let room = RoomState {
                game: self.plan.game.clone(),
                seats: seats.clone(),
                you: self.seat_of(client),
                host,
                chosen: client
                    .room
                    .as_ref()
                    .map_or_else(|| self.chosen(client.lang()), |room| room.chosen.clone()),
                started,
                result: self.result,
                rematch: self.rematch.clone(),
            };
            if client.room.as_ref() != Some(&room) {
                self.output.messages.push((client.id, Message::Room(room.clone())));
                client.room = Some(room);
            }
            if started {
                self.tell_of_game(client, &mut snapshots);
            }
        }
        self.clients = clients;
    }

    fn tell_of_game(&mut self, client: &mut Client, snapshots: &mut Snapshots) {
        let seat = self.seat_of(client);
        client.viewer.eyes = Some(seat.unwrap_or(Seat::NOBODY));
        let habits = seat.iter().flat_map(|seat| &self.sitters[seat.index()].habits.0);
        let answers: Vec<Word> = habits
            .map(|habit| Word { id: habit.id().into(), name: habit.name(client.lang()).to_owned() })
            .collect();
        if answers != client.remembered {
            client.remembered.clone_from(&answers);
            self.output.messages.push((client.id, Message::Remembered { answers }));
        }
        let mut none = Snapshots::default();
        let news = client.viewer.news(&self.game, if client.views { snapshots } else { &mut none });
        let has_news = news.is_some();
        self.output.messages.extend(news.map(|log| (client.id, log)));
        let question = seat.and_then(|seat| self.question_for(seat));
        let mark = Mark {
            entries: self.saved,
            question: question.as_ref().map(|question| question.number),
            halted: self.game.halted().is_some(),
        };
        if client.mark.replace(mark) == Some(mark) && !has_news {
            return;
        }
        let mut standing = client.viewer.standing(&self.game, question.as_deref());
        if let (Message::Question(asked), Some(question)) = (&mut standing, &question) {
            let offered = self.game.habits_for(question).into_iter();
            asked.remember = offered
                .map(|habit| Word { id: habit.word().into(), name: habit.name(client.lang()).to_owned() })
                .collect();
        }
        // An error quotes the rules, and may name a hidden card.
        if let Message::Halted { errors, .. } = &mut standing
            && !self.is_host(client)
        {
            errors.clear();
        }
        // Saying the same again would show that someone had been asked something.
        if client.standing.as_ref() == Some(&standing) && !has_news {
            return;
        }
        client.standing = Some(standing.clone());
        let timed = question.or_else(|| self.game.flow().tape.public_question().cloned());
        if let Some(deadline) = timed.and_then(|question| self.timers.deadline(question.number)) {
            standing.set_seconds(deadline.saturating_sub(self.services.now()).as_millis() as f64 / 1000.0);
        }
        self.output.messages.push((client.id, standing));
    }
}
