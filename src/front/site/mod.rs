//! The engine of the static site. It does in a browser's worker what the server does, with its files in memory.

mod backend;
mod exports;

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::model::defs::{Lang, Seat};
use crate::model::diag::words;
use crate::play::game::Clock;
use crate::play::host::protocol::Hello;
use crate::play::host::replay::Replay;
use crate::play::host::room::{self, ClientId, Input, NewRoom, Room};
use crate::play::host::{Finished, Refusal, Results};
use crate::play::studio::{self, Workshop};
use backend::Backend;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Query {
    lang: Lang,
    packs: Option<String>,
    rooms: String,
    seat: Option<String>,
}

/// What the worker passes on.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Call {
    /// Comes first, with the files that the browser has kept, and random bytes.
    Start {
        files: BTreeMap<String, String>,
        seed: [u8; 32],
    },
    /// As a request to the server's `/api/`.
    Ask {
        path: String,
        query: Query,
        #[serde(default)]
        body: Value,
    },
    Say {
        socket: u64,
        room: String,
        message: Value,
    },
    Close {
        socket: u64,
        room: String,
    },
    Tick {},
}

struct Site {
    backend: Arc<Backend>,
    rooms: BTreeMap<String, Room>,
    /// For each socket, in order.
    mail: Vec<Value>,
}

/// Gives a `reply` or the `reason` for none, the `files` to keep before either is passed on, the
/// `mail` for the sockets, and in how many milliseconds to `wake` it.
fn call(site: &mut Option<Site>, text: &[u8]) -> Value {
    let (site, outcome, lang) = match (serde_json::from_slice(text), site) {
        (Ok(Call::Start { files, seed }), site) => {
            let files = files
                .into_iter()
                .filter_map(|(path, bytes)| Some((path, BASE64_STANDARD.decode(bytes).ok()?)));
            let backend = Arc::new(Backend::new(files, seed));
            (
                site.insert(Site { backend, rooms: BTreeMap::new(), mail: Vec::new() }),
                Ok(Value::Null),
                Lang::En,
            )
        }
        (Ok(call), Some(site)) => {
            let lang = if let Call::Ask { query, .. } = &call { query.lang } else { Lang::En };
            let outcome = site.carry_out(call);
            (site, outcome, lang)
        }
        (wrong, _) => {
            return json!({ "reason": wrong.err().map(|error| error.to_string()), "files": {}, "mail": [] });
        }
    };
    let (backend, now) = (&site.backend, site.backend.now());
    let wake = site
        .rooms
        .values()
        .filter_map(|room| if room.is_busy() { Some(now) } else { room.next_deadline() })
        .min();
    let files: Value = backend
        .take_changes()
        .into_iter()
        .map(|(path, bytes)| (path, bytes.map(|bytes| BASE64_STANDARD.encode(bytes))))
        .collect();
    json!({
        "reason": outcome.as_ref().err().map(|refusal| refusal.reason(lang)),
        "reply": outcome.ok(),
        "files": files,
        "mail": std::mem::take(&mut site.mail),
        "wake": wake.map(|wake| wake.saturating_sub(now).as_millis() as u64),
    })
}

impl Site {
    fn carry_out(&mut self, call: Call) -> Result<Value, Refusal> {
        let each_room = |site: &mut Self, input: fn() -> Input| {
            site.rooms.keys().cloned().collect::<Vec<_>>().iter().try_for_each(|id| site.hand(id, input()))
        };
        match call {
            Call::Ask { path, query, body } => {
                let reply = self.route(&path, &query, body);
                if self.backend.take_edited() {
                    each_room(self, || Input::Reload)?;
                }
                return reply;
            }
            Call::Say { socket, room, message } => {
                let hello = serde_json::from_value(message.clone()).ok();
                let (client, lang) =
                    (ClientId(socket), hello.as_ref().map_or(Lang::En, |Hello::Join(join)| join.lang));
                let input =
                    hello.map_or(Input::Said(client, message), |Hello::Join(join)| Input::Join(client, join));
                if let Err(refusal) = self.hand(&room, input) {
                    self.mail.push(json!([socket, refusal.message(lang)]));
                }
            }
            Call::Close { socket, room } => {
                self.hand(&room, Input::Leave(ClientId(socket)))?;
                self.rooms.retain(|_, room| !room.is_empty());
            }
            Call::Tick {} | Call::Start { .. } => each_room(self, || Input::Tick)?,
        }
        Ok(Value::Null)
    }

    /// A room that fails leaves memory, and is read again when it is next wanted.
    fn hand(&mut self, id: &str, input: Input) -> Result<(), Refusal> {
        let mut room = match self.rooms.remove(id) {
            Some(room) => room,
            None => Room::open(id, self.backend.stored_room(id)?, self.backend.clone())?,
        };
        let output = room.handle(input)?;
        self.rooms.insert(id.to_owned(), room);
        self.backend.add_to_room(id, &output.entries);
        self.mail.extend(output.messages.iter().map(|(client, message)| json!([client.0, message])));
        for job in output.hints {
            let client = job.client;
            self.mail.extend(job.think().map(|message| json!([client.0, message])));
        }
        output.finished.map_or(Ok(()), |finished| self.hand(id, Input::Listed(self.backend.finish(finished))))
    }

    fn route(
        &self,
        path: &str,
        Query { lang, packs, rooms, seat }: &Query,
        body: Value,
    ) -> Result<Value, Refusal> {
        let (backend, lang) = (&*self.backend, *lang);
        let finished = |number: &str| -> Result<Finished, Refusal> {
            let index = number.parse::<usize>().unwrap_or(0).wrapping_sub(1);
            backend.results().get(index).cloned().flatten().ok_or(Refusal::NotFound)
        };
        Ok(match path.splitn(2, '/').collect::<Vec<_>>()[..] {
            ["games"] => json!(backend.catalog().all_choices(packs.as_deref(), lang)?),
            ["games", id] => json!(backend.catalog().choices(id, packs.as_deref(), lang)?),
            ["rooms"] => {
                let NewRoom { name, table } = serde_json::from_value(body).map_err(words::verbatim)?;
                json!(room::create(backend, table, &name)?)
            }
            ["results"] => json!(Results::new(&backend.results(), rooms, lang)),
            ["results", rest] if let Some(number) = rest.strip_suffix("/record") => {
                backend.stored_room(&finished(number)?.room)?.game(backend, None)?.record().into()
            }
            ["results", rest] if let Some(number) = rest.strip_suffix("/replay") => {
                let (result, mut text) = (finished(number)?, Vec::new());
                let eyes =
                    seat.as_ref().map(|seat| seat.parse().ok().and_then(Seat::new).unwrap_or(Seat::NOBODY));
                let stored = backend.stored_room(&result.room)?;
                Replay { services: backend, seats: &result.seats, eyes, lang }
                    .write(&mut text, |after_step| stored.game(backend, Some(after_step)))?;
                serde_json::from_slice(&text).map_err(words::verbatim)?
            }
            ["studio"] => studio::answer(backend, body, lang)?,
            _ => return Err(Refusal::NotFound),
        })
    }
}
