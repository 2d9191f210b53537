//! A room driven with no server, on a clock that the test moves.

mod habits;
mod sitters;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

use crate::load::Bundle;
use crate::model::defs::{Media, Semantics};
use crate::play::game::Clock;
use crate::play::host::protocol::Join;
use crate::play::host::room::{ClientId, HintJob, Input, Output, Room, Stored, create};
use crate::play::host::{Entry, Plan, Refusal, Services};
use crate::{Error, Rules};

struct InMemory {
    rules: Rules,
    seconds: AtomicU64,
    tokens: AtomicU64,
    entries: Mutex<Vec<Entry>>,
}

impl Clock for InMemory {
    fn now(&self) -> Duration {
        Duration::from_secs(self.seconds.load(Ordering::Relaxed))
    }
}

impl Services for InMemory {
    fn current_rules(&self, _: &Plan) -> Result<(Rules, String), Refusal> {
        Ok((self.rules.clone(), String::new()))
    }

    fn keep_text(&self, _: &Bundle) -> Result<String, Refusal> {
        Ok(String::new())
    }

    fn kept_text(&self, _: &str) -> Result<Bundle, Error> {
        Ok((*self.rules.bundle).clone())
    }

    fn kept_rules(&self, _: &str, _: &[(String, String)], _: Semantics) -> Result<Rules, Error> {
        Ok(self.rules.clone())
    }

    fn address(&self, _: &Rules, _: &Media) -> Option<String> {
        None
    }

    fn add_room(&self, entries: &[Entry]) -> Result<String, Refusal> {
        *self.entries.lock().unwrap() = entries.to_vec();
        Ok("room".into())
    }

    fn new_token(&self) -> String {
        format!("token{}", self.tokens.fetch_add(1, Ordering::Relaxed) + 1)
    }

    fn new_seed(&self) -> u64 {
        1
    }
}

fn open(services: &Arc<InMemory>) -> (Room, Output) {
    let stored = Stored { name: "room".into(), entries: services.entries.lock().unwrap().clone() };
    let mut room = Room::open("room", stored, services.clone()).unwrap();
    let output = room
        .handle(Input::Join(ClientId(1), Join { token: Some("token1".into()), ..Join::default() }))
        .unwrap();
    (room, output)
}

/// A room and all that it has said. Client N has the Nth token, and the first is the host.
struct Evening {
    services: Arc<InMemory>,
    room: Room,
    heard: Vec<(u64, Value)>,
    hints: Vec<HintJob>,
}

impl Evening {
    fn new(toml: &str, script: &str, seats: &[&str], plan: Plan) -> Self {
        let rules = super::rules_from(&format!("api = 2\nplayers = {}\n{toml}", seats.len()), script);
        let services =
            Arc::new(InMemory { rules, seconds: 0.into(), tokens: 0.into(), entries: Mutex::default() });
        create(&*services, Plan { seats: seats.iter().map(|&seat| seat.into()).collect(), ..plan }, "Host")
            .unwrap();
        let (room, output) = open(&services);
        let mut evening = Self { services, room, heard: Vec::new(), hints: Vec::new() };
        evening.take(output);
        evening
    }

    fn take(&mut self, output: Output) {
        self.services.entries.lock().unwrap().extend(output.entries);
        self.heard.extend(output.messages.iter().map(|(client, message)| (client.0, json!(message))));
        self.hints.extend(output.hints);
        if output.finished.is_some() {
            self.handle(Input::Listed(1));
        } else if self.room.is_busy() {
            self.handle(Input::Tick);
        }
    }

    fn handle(&mut self, input: Input) {
        let output = self.room.handle(input).unwrap();
        self.take(output);
    }

    fn join(&mut self, client: u64) {
        self.handle(Input::Join(
            ClientId(client),
            Join { token: Some(format!("token{client}")), ..Join::default() },
        ));
    }

    fn sit(&mut self, client: u64, name: &str) {
        self.handle(Input::Join(ClientId(client), Join::default()));
        self.say(client, json!({ "type": "sit", "name": name }));
    }

    fn leave(&mut self, client: u64) {
        self.handle(Input::Leave(ClientId(client)));
    }

    fn say(&mut self, client: u64, message: Value) {
        self.handle(Input::Said(ClientId(client), message));
    }

    /// Sends a message about the client's latest question.
    fn reply(&mut self, client: u64, mut message: Value) {
        message["question"] = self.last(client, "question")["question"].clone();
        self.say(client, message);
    }

    fn wait(&mut self, seconds: u64) {
        self.services.seconds.fetch_add(seconds, Ordering::Relaxed);
        self.handle(Input::Tick);
    }

    fn all(&self, client: u64, kind: &str) -> Vec<Value> {
        let heard = self.heard.iter().filter(|(to, message)| *to == client && message["type"] == kind);
        heard.map(|(_, message)| message.clone()).collect()
    }

    fn last(&self, client: u64, kind: &str) -> Value {
        self.all(client, kind).pop().unwrap_or_default()
    }
}

fn last_message(output: &Output) -> Value {
    json!(output.messages.last().map(|(_, message)| message))
}

#[test]
fn a_room_says_what_to_store_and_send_and_keeps_time_by_the_clock_that_it_is_given() {
    let script = "fn all() { for word in [\"One?\", \"Two?\"] { table.seats[0].may(word, \"yes\"); } }";
    let rules = super::rules_from("api = 2\nplayers = 1\nstage.all.run = \"all\"", script);
    let services =
        Arc::new(InMemory { rules, seconds: 0.into(), tokens: 0.into(), entries: Mutex::default() });
    create(&*services, Plan { seats: vec!["host".into()], timer: 10, ..Plan::default() }, "Host").unwrap();
    let (mut room, joined) = open(&services);
    assert_eq!(last_message(&joined)["seconds"], 10.0);

    let answered = room.handle(Input::Said(ClientId(1), json!({ "question": 1, "answer": "yes" }))).unwrap();
    assert_eq!(last_message(&open(&services).1)["prompt"], "One?");
    services.entries.lock().unwrap().extend(joined.entries.into_iter().chain(answered.entries));
    assert_eq!(last_message(&open(&services).1)["prompt"], "Two?");

    services.seconds.store(9, Ordering::Relaxed);
    assert!(room.handle(Input::Tick).unwrap().finished.is_none());
    services.seconds.store(10, Ordering::Relaxed);
    let late = room.handle(Input::Tick).unwrap();
    assert!(late.finished.is_some() && last_message(&late)["type"] == "late");
    assert_eq!(last_message(&room.handle(Input::Listed(1)).unwrap())["type"], "over");
}
