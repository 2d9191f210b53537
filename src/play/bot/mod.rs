//! Bots. Each sees only what its seat may see, and gives the same answer whenever it is in the same place.

mod field;
mod lineup;
mod search;
mod seating;

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Arc;

use crate::engine::{Decision, Player, Res};
use crate::model::defs::{Defs, FnId, Picked};
use crate::model::diag::{Error, Problem};

pub(crate) use lineup::Lineup;

/// A kind of bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Gives any legal answer.
    Random,
    /// Follows the game's own script of heuristics, or plays at random where there is none.
    Rule,
    /// Plays out sampled worlds for each decision: this many, or as many as the game says.
    Search(Option<NonZeroUsize>),
}

impl Bot {
    pub(crate) const NAMES: [&str; 3] = ["random", "rule", "search"];

    pub(crate) fn name(self) -> String {
        match self {
            Self::Random => "random".into(),
            Self::Rule => "rule".into(),
            Self::Search(None) => "search".into(),
            Self::Search(Some(iterations)) => format!("search:{iterations}"),
        }
    }

    pub(crate) fn player(self, defs: &Defs) -> Arc<dyn Player> {
        match self {
            Self::Rule if let Some(function) = defs.bot.answer => {
                Arc::new(Rule { function, forks: defs.bot.evaluate.is_some() })
            }
            Self::Random | Self::Rule => Arc::new(Random),
            Self::Search(iterations) => Arc::new(search::Search::new(defs, iterations)),
        }
    }
}

impl FromStr for Bot {
    type Err = Error;

    /// `random`, `rule`, `search`, or `search:N` for a budget of N playouts.
    fn from_str(name: &str) -> Result<Self, Error> {
        match (name, name.strip_prefix("search:").and_then(|budget| budget.parse().ok())) {
            (_, iterations @ Some(_)) => Ok(Self::Search(iterations)),
            ("random", _) => Ok(Self::Random),
            ("rule", _) => Ok(Self::Rule),
            ("search", _) => Ok(Self::Search(None)),
            _ => Err(Problem::unknown("bot", name, Self::NAMES).into()),
        }
    }
}

struct Random;

impl Player for Random {
    fn answer(&self, decision: &mut Decision) -> Res<Arc<Picked>> {
        decision.random_answer()
    }

    fn forks(&self) -> bool {
        false
    }
}

struct Rule {
    function: FnId,
    forks: bool,
}

impl Player for Rule {
    fn answer(&self, decision: &mut Decision) -> Res<Arc<Picked>> {
        decision.scripted_answer(self.function)?.map_or_else(|| decision.random_answer(), Ok)
    }

    fn forks(&self) -> bool {
        self.forks
    }
}
