//! Bots. Each sees only what its seat may see, and gives the same answer whenever it is in the same place.

mod search;

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Arc;

use crate::engine::{Flow, Player, Question, Res};
use crate::model::defs::{Defs, Family, Handle, KindId, Picked, Seat, Value};
use crate::model::diag::{Error, Problem};
use crate::play::game::Game;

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
            Self::Rule if defs.bot.answer.is_some() => Arc::new(Rule { forks: defs.bot.evaluate.is_some() }),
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
    fn answer(&self, flow: &mut Flow, question: &Arc<Question>) -> Res<Picked> {
        if !question.has_choice() {
            return Ok(question.pass());
        }
        flow.sample(question, &mut flow.bot_rng(question, 0))
    }

    fn forks(&self) -> bool {
        false
    }
}

struct Rule {
    forks: bool,
}

impl Player for Rule {
    fn answer(&self, flow: &mut Flow, question: &Arc<Question>) -> Res<Picked> {
        let Some(function) = flow.defs().bot.answer else { return Random.answer(flow, question) };
        let complaint = match flow.call_named(function, &[question.seat.into(), Handle::Question.into()])? {
            Value::None => return Random.answer(flow, question),
            Value::Picked(picked) => match flow.validate(question, &picked.answer)? {
                Ok(picked) => return Ok(picked),
                Err(_) => "the bot gave an answer to some other question".to_owned(),
            },
            other => format!("a bot must give an answer or `()`, not {}", other.noun()),
        };
        flow.blame(&flow.program.logic.functions[function.0 as usize], complaint)
    }

    fn forks(&self) -> bool {
        self.forks
    }
}

/// Which bot sits where: by role, or else by seat with the last one repeating.
#[derive(Clone, Debug)]
pub(crate) struct Lineup {
    by_role: Vec<(KindId, Bot)>,
    by_seat: Vec<Bot>,
}

impl Lineup {
    pub fn parse(defs: &Defs, list: Option<&str>) -> Result<Self, Error> {
        let (mut by_role, mut by_seat) = (Vec::new(), Vec::new());
        for entry in list.unwrap_or("").split([',', '，']).map(str::trim).filter(|entry| !entry.is_empty()) {
            match entry.split_once('=') {
                Some((role, bot)) => by_role.push((defs.kind(Family::Role, role)?, bot.parse()?)),
                None => by_seat.push(entry.parse()?),
            }
        }
        by_seat.extend(by_seat.is_empty().then_some(if defs.bot.answer.is_some() {
            Bot::Rule
        } else {
            Bot::Random
        }));
        Ok(Self { by_role, by_seat })
    }

    pub fn bot(&self, seat: Seat, role: Option<KindId>) -> Bot {
        let by_role = self.by_role.iter().find(|entry| Some(entry.0) == role).map(|entry| entry.1);
        by_role.unwrap_or(self.by_seat[seat.index().min(self.by_seat.len() - 1)])
    }

    /// The list that gives one seat the same bots.
    pub fn name(&self, defs: &Defs, seat: Seat) -> String {
        let roles =
            self.by_role.iter().map(|&(role, bot)| format!("{}={},", defs.kinds.name(role), bot.name()));
        roles.chain([self.bot(seat, None).name()]).collect()
    }

    pub fn player(&self, defs: &Defs, seat: Seat) -> Arc<dyn Player> {
        let otherwise = self.bot(seat, None).player(defs);
        match self.by_role.as_slice() {
            [] => otherwise,
            roles => Arc::new(ByRole {
                roles: roles.iter().map(|&(role, bot)| (role, bot.player(defs))).collect(),
                otherwise,
            }),
        }
    }
}

/// Roles are dealt during the game, so the choice is made at each question.
struct ByRole {
    roles: Vec<(KindId, Arc<dyn Player>)>,
    otherwise: Arc<dyn Player>,
}

impl Player for ByRole {
    fn answer(&self, flow: &mut Flow, question: &Arc<Question>) -> Res<Picked> {
        let role = flow.table.role(question.seat);
        flow.think(
            self.roles.iter().find(|entry| Some(entry.0) == role).map_or(&self.otherwise, |entry| &entry.1),
            question,
        )
    }

    fn forks(&self) -> bool {
        self.otherwise.forks() || self.roles.iter().any(|entry| entry.1.forks())
    }
}

impl Game {
    /// Has bots play the seats for which `bot` gives one, from now on. They answer at once.
    pub fn set_bots(&mut self, bot: impl Fn(Seat) -> Option<Bot>) {
        let bots: Vec<Option<Bot>> = self.flow().table.seats().map(bot).collect();
        let players = bots.iter().map(|bot| bot.map(|bot| bot.player(self.rules.defs()))).collect();
        self.seat_players(
            players,
            bots.into_iter().map(|bot| bot.map(Bot::name).unwrap_or_default()).collect(),
        );
    }

    /// Each name is a list of bots as `--bots` takes it, or `""` for a person.
    pub(crate) fn seat_named(&mut self, mut names: Vec<String>) -> Result<(), Error> {
        names.resize(self.flow().table.seat_count, String::new());
        let defs = self.rules.defs();
        let player = |name: &String| {
            (!name.is_empty())
                .then(|| Lineup::parse(defs, Some(name)).map(|lineup| lineup.player(defs, Seat::at(0))))
        };
        let players = names.iter().map(|name| player(name).transpose()).collect::<Result<_, _>>()?;
        self.seat_players(players, names);
        Ok(())
    }

    /// The answer that a bot would give for a seat that is being asked.
    pub fn suggest(&self, seat: Seat, bot: Bot) -> Result<Option<String>, Error> {
        let Some(question) = self.question(seat) else { return Ok(None) };
        let picked = self.advice(&question, bot)?;
        self.consult(|flow| flow.write_picked(&question, &picked)).map(Some)
    }

    pub(crate) fn advice(&self, question: &Arc<Question>, bot: Bot) -> Result<Picked, Error> {
        self.consult(|flow| flow.think(&bot.player(self.rules.defs()), question))
    }
}
