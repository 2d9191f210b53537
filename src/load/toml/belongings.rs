//! The variables and zones that belong to a skill or a card, and the terms on which cards are used.

use super::Builder;
use crate::model::defs::{Family, Id, Scope, VarId, ZoneId, limits};
use crate::model::diag::words;

impl Builder<'_> {
    pub(super) fn belongings(&mut self) {
        let root = self.root;
        for (index, (_, node)) in root["var"].entries().enumerate() {
            let (var, scope) = (VarId::new(index), self.defs.vars[VarId::new(index)].scope);
            for (key, wanted, of) in [("skill", Scope::Seat, "seat"), ("until_moved", Scope::Card, "card")] {
                if node[key].exists() && scope != wanted {
                    self.complain(words::key_needs_scope(key, of), node[key].key);
                }
            }
            let skill = self.look_up(&node["skill"], |defs, id| defs.skills.need("skill", id));
            self.defs.vars[var].skill = skill.filter(|_| scope == Scope::Seat);
            self.defs.vars[var].until_moved = node["until_moved"].flag();
        }
        for (index, (_, node)) in root["zone"].entries().enumerate() {
            let zone = ZoneId::new(index);
            if self.defs.zones[zone].shared {
                for key in ["skill", "carried_by", "playable", "stands_for"]
                    .into_iter()
                    .filter(|key| node[key].exists())
                {
                    self.complain(words::idle_in_shared_zone(key), node[key].key);
                }
                continue;
            }
            self.defs.zones[zone].skill =
                self.look_up(&node["skill"], |defs, id| defs.skills.need("skill", id));
            self.defs.zones[zone].carrier =
                self.look_up(&node["carried_by"], |defs, id| defs.kind(Family::Card, id));
            if self.defs.zones[zone].carrier.is_some() {
                self.defs.carried.push(zone);
            }
            if let Some(common) = node["stands_for"].str() {
                let own = if common == "deck" { &mut self.defs.own_deck } else { &mut self.defs.own_discard };
                if let Some(first) = own.replace(zone) {
                    self.complain(
                        words::zone_stood_for(self.defs.zones.name(first), common),
                        node["stands_for"].span,
                    );
                }
            }
            if node["playable"].flag() {
                self.defs.playable.push(zone);
            }
        }
        for (id, node) in
            root["term"].entries().filter(|_| !super::merge::is_choice(&root["attribute"]["term"]))
        {
            if self.defs.terms.len() == limits::TERMS {
                return self.complain(words::too_many_entries(limits::TERMS, "term"), node.key);
            }
            self.defs.terms.add(id.clone(), node["text"].text_or(""));
        }
    }
}
