//! The `[team]` table.

use super::{Builder, merge};
use crate::model::defs::{Mask, Seat, Team, Type, core};
use crate::model::diag::words;

impl Builder<'_> {
    /// Where no team lists its seats, they take them in turn, so that partners sit opposite.
    pub(super) fn teams(&mut self) {
        let root = self.root;
        let teams = || root["team"].entries().filter(|_| !merge::is_choice(&root["attribute"]["team"]));
        let (count, most) = (teams().count(), self.defs.players.most);
        let take_turns = teams().all(|(_, node)| !node["seats"].exists());
        let mut taken = Mask::NONE;
        for (index, (id, node)) in teams().enumerate() {
            self.check_id(id, node.key);
            let mut seats = Mask::NONE;
            if take_turns {
                seats = (index..most).step_by(count).map(Seat::at).collect();
            }
            for item in node["seats"].items() {
                match item.count().and_then(Seat::new) {
                    Some(seat) if taken.with(seats).has(seat) => {
                        self.complain(words::seat_in_two_teams(seat.number()), item.span)
                    }
                    Some(seat) if seat.index() < most => seats = seats.with(Mask::of(seat)),
                    _ => self.complain(words::no_such_usual_seat(), item.span),
                }
            }
            taken = taken.with(seats);
            self.defs.teams.add(id.clone(), Team { name: node["name"].text_or(id), seats });
        }
        self.teams_of_attribute();
        let count = self.defs.teams.len();
        let of_vars = root["var"].entries().flat_map(|(_, node)| [&node["of"], &node["visible"]]);
        for word in of_vars.chain(root["zone"].entries().map(|(_, node)| &node["visible"])) {
            if count == 0 && word.str().is_some_and(|word| word == "team") {
                self.complain(words::no_teams(), word.span);
            }
        }
        if self.defs.vars[core::ALIVE].by_team {
            self.complain(words::engine_variable("alive"), root["var"]["alive"].span);
        }
    }

    fn teams_of_attribute(&mut self) {
        let root = self.root;
        for (index, (id, node)) in
            root["attribute"].entries().enumerate().filter(|(_, (_, node))| node["teams"].flag())
        {
            let Type::Choice(words) = self.defs.attributes[index].ty.clone() else {
                return self.complain(words::teams_need_choice(), node["teams"].key);
            };
            if self.defs.team_attribute.replace(index).is_some() {
                return self.complain(words::too_many_entries(1, "attribute.*.teams"), node["teams"].key);
            }
            for word in words.iter().filter(|word| !root["team"][word.as_str()].exists()) {
                let name = root[id.as_str()][word.as_str()]["name"].text_or(word);
                self.defs.teams.add(word.clone(), Team { name, seats: Mask::NONE });
            }
        }
    }
}
