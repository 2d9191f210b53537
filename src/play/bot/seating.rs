//! Giving the seats of a game to bots, and asking one for advice.

use std::sync::Arc;
use std::time::Duration;

use super::search::Search;
use super::{Bot, Lineup};
use crate::engine::{Player, Question};
use crate::model::defs::{Picked, Seat};
use crate::model::diag::Error;
use crate::play::game::{Clock, Game};

/// A person waits no longer than about this for a hint.
const HINT_TIME: Duration = Duration::from_millis(1500);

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

    /// What `search` makes of a question in the time that a person will wait.
    pub(crate) fn hint(&self, question: &Arc<Question>, clock: Arc<dyn Clock>) -> Result<Arc<Picked>, Error> {
        let search: Arc<dyn Player> = Arc::new(Search::new(self.rules.defs(), None).within(clock, HINT_TIME));
        self.consult(|flow| flow.think(&search, question))
    }

    pub(crate) fn advice(&self, question: &Arc<Question>, bot: Bot) -> Result<Arc<Picked>, Error> {
        self.consult(|flow| flow.think(&bot.player(self.rules.defs()), question))
    }
}
