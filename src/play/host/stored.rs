//! What is stored of a room, and of its game once that is over.

use serde::{Deserialize, Serialize};

use crate::model::defs::{Seat, Semantics};
use crate::play::game::Setup;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Entry {
    /// Always the first line. Tokens are kept only as their hashes.
    Room {
        plan: Plan,
        host: String,
        #[serde(default = "Semantics::first")]
        semantics: Semantics,
    },
    Sit {
        seat: Seat,
        name: String,
        token: String,
    },
    /// A bot takes a seat, whether or not a person had it.
    Bot {
        seat: Seat,
        kind: String,
    },
    /// A person leaves a seat before the game starts.
    Stand {
        seat: Seat,
    },
    /// A person has a bot answer for them, or takes the seat back from one.
    Autoplay {
        seat: Seat,
        on: bool,
    },
    /// All of a seat's standing answers, in place of any before.
    Habits {
        seat: Seat,
        habits: crate::play::game::Habits,
    },
    /// A line of the game's record, with its rules by hash.
    Game(crate::play::game::Entry<String>),
    Chat {
        seat: Seat,
        text: String,
    },
    Rematch(String),
}

/// A table as its host asked for it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Plan {
    pub game: String,
    /// With none, those that the server was started with.
    pub packs: Option<Vec<String>>,
    pub options: std::collections::BTreeMap<String, String>,
    pub heroes: Vec<String>,
    /// For each seat: `host`, `friend`, or a kind of bot.
    pub seats: Vec<String>,
    /// Seconds for an answer, or 0 for no limit.
    pub timer: u16,
    pub late: Late,
    /// Seconds that every response takes, or 0 for as long as it takes.
    pub window: u16,
    /// For a trial in the studio: the table that it starts from. The host then has every seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trial: Option<crate::play::game::Layout>,
}

/// What becomes of a question when its time is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Late {
    /// It is passed if it can be, and otherwise a bot answers.
    #[default]
    Pass,
    Bot,
}

impl Plan {
    pub(crate) fn setup(&self, seed: u64) -> Setup {
        let setup = Setup { layout: self.trial.clone(), ..Setup::new(seed) };
        self.heroes.iter().fold(setup.players(self.seats.len()), Setup::hero)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Finished {
    pub room: String,
    pub game: String,
    /// In English and in Chinese.
    pub name: (String, String),
    /// Seconds since 1970.
    pub ended: i64,
    pub seats: Vec<Placing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Placing {
    /// A person's name, or the kind of bot.
    pub name: String,
    pub bot: bool,
    pub won: bool,
    pub score: i64,
}
