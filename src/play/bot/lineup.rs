//! The list that `--bots` takes.

use super::Bot;
use std::sync::Arc;

use crate::engine::{Decision, Player, Res};
use crate::model::defs::{Defs, Family, KindId, Picked, Seat};
use crate::model::diag::Error;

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
        if by_seat.is_empty() {
            by_seat.push(if defs.bot.answer.is_some() { Bot::Rule } else { Bot::Random });
        }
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
    fn answer(&self, decision: &mut Decision) -> Res<Arc<Picked>> {
        let own = self.roles.iter().find(|(role, _)| Some(*role) == decision.role());
        decision.leave_to(own.map_or(&self.otherwise, |(_, player)| player))
    }

    fn forks(&self) -> bool {
        self.otherwise.forks() || self.roles.iter().any(|entry| entry.1.forks())
    }

    fn looks_back(&self) -> bool {
        self.otherwise.looks_back() || self.roles.iter().any(|entry| entry.1.looks_back())
    }
}
