//! Who is on whose side. A seat that is in no team is a side by itself.

use super::Table;
use crate::model::defs::{Holder, Mask, Seat, TeamId, Visibility, core};

impl Table {
    pub fn team(&self, seat: Seat) -> Option<TeamId> {
        self.teams.get(seat.index()).copied().flatten()
    }

    /// A seat and its partners.
    pub fn side(&self, seat: Seat) -> Mask {
        match self.team(seat) {
            Some(team) => self.seats().filter(|&other| self.team(other) == Some(team)).collect(),
            None => Mask::of(seat),
        }
    }

    /// These seats and all their partners.
    pub fn sides(&self, seats: Mask) -> Mask {
        self.seats().filter(|&seat| seats.has(seat)).fold(seats, |all, seat| all.with(self.side(seat)))
    }

    /// Whether there is only one side, which wins or loses against the game.
    pub fn is_one_side(&self) -> bool {
        self.side(Seat::at(0)) == self.seats().collect()
    }

    /// The score of a seat's side: the one that they share, or else the total of their own.
    pub fn side_score(&self, seat: Seat) -> i64 {
        if self.team(seat).is_none() || self.defs.vars[core::SCORE].by_team {
            return self.score(seat);
        }
        let side = self.side(seat);
        self.seats().filter(|&seat| side.has(seat)).fold(0, |sum, seat| sum.saturating_add(self.score(seat)))
    }

    /// The sides with the highest score, unless all have it. A lone side needs a score above 0.
    pub fn leaders(&self) -> Mask {
        let scores = || self.seats().map(|seat| self.side_score(seat));
        let least = scores().min().filter(|_| !self.is_one_side()).unwrap_or(0);
        let most = scores().max().unwrap_or(0);
        self.seats().filter(|&seat| self.side_score(seat) == most && most > least).collect()
    }

    #[inline]
    pub(super) fn audience_of(&self, visible: Visibility, owner: Seat) -> Mask {
        match visible {
            Visibility::All => Mask::ALL,
            Visibility::Owner => Mask::of(owner),
            Visibility::Nobody => Mask::NONE,
            Visibility::Team => self.side(owner),
            Visibility::Others => Mask((1 << self.seat_count) - 1).without(Mask::of(owner)),
        }
    }

    /// The seat takes on its new team's variables, and partners see what is theirs to see.
    pub fn join(&mut self, seat: Seat, team: Option<TeamId>) {
        let partner = self.seats().find(|&other| team.is_some() && self.team(other) == team);
        self.teams[seat.index()] = team;
        let Some(partner) = partner else { return };
        let defs = self.defs.clone();
        for (var, ..) in defs.vars.iter().filter(|(.., def)| def.by_team) {
            self.set(Holder::Seat(seat), var, self.get(Holder::Seat(partner), var).clone());
        }
        for card in defs.card_ids() {
            let state = *self.state(card);
            self.set_known(card, state.known.with(self.audience(state.place)));
        }
    }
}
