//! Zones that start with cards of their own: a deck for each seat, or a second deck on the table.

use super::Builder;
use super::node::Node;
use crate::model::defs::{Face, Family, Id, Pattern, Place, Seat, Suit, ZoneId, limits};
use crate::model::diag::words;

impl Builder<'_> {
    /// Every list gets copies of its own, and the cards that it names leave the common deck, unless
    /// it gives a number for a card that has its own number of `copies` too.
    pub(super) fn deck_lists(&mut self) {
        let (mut listed, mut named): (Vec<(Face, Place)>, Vec<Face>) = (Vec::new(), Vec::new());
        for (index, (_, node)) in self.root["zone"].entries().enumerate() {
            let (zone, node) = (ZoneId::new(index), &node["starts_with"]);
            let lists: Vec<Vec<Face>> =
                node.items().iter().map(|list| self.deck_list(list, &mut named)).collect();
            let shared = self.defs.zones[zone].shared;
            if shared && lists.len() > 1 {
                self.complain(words::lists_for_shared_zone(), node.span);
            }
            let owners =
                if shared { vec![Seat::NOBODY] } else { (0..self.defs.players.most).map(Seat::at).collect() };
            for (seat, list) in owners.into_iter().zip(lists.iter().cycle()) {
                listed.extend(list.iter().map(|&face| (face, Place { zone, seat })));
                if listed.len() > limits::CARDS {
                    return self.too_many(node.span);
                }
            }
        }
        if listed.is_empty() {
            return;
        }
        named.sort_unstable();
        let defs = &mut self.defs;
        defs.cards.retain(|face| named.binary_search(face).is_err());
        defs.homes = vec![None; defs.cards.len()];
        for (face, home) in listed {
            defs.cards.push(face);
            defs.homes.push(Some(home));
        }
    }

    /// A pattern gives every copy that fits, and a table so many of each id.
    fn deck_list(&mut self, node: &Node, named: &mut Vec<Face>) -> Vec<Face> {
        let mut list = Vec::new();
        if let Some(pattern) = self.look_up(node, |defs, text| Pattern::parse(text, defs)) {
            let fits = |face: &&Face| {
                self.defs.kinds[face.kind].family == Family::Card && pattern.matches(**face, None)
            };
            list.extend(self.defs.cards.iter().filter(fits));
            named.extend(&list);
            if list.is_empty() {
                self.complain(words::empty_deck_list(), node.span);
            }
        }
        for (id, count) in node.entries() {
            let Some(kind) = self.note(self.defs.kind(Family::Card, id), count.key) else { continue };
            let mut copies: Vec<Face> =
                self.defs.cards.iter().copied().filter(|face| face.kind == kind).collect();
            let card = &self.root["card"][id.as_str()];
            if !card["copies"].exists() {
                named.extend(&copies);
            }
            if copies.is_empty() {
                let declared = card["copies"].count().unwrap_or(card["copies"].items().len());
                let is_removed = if card["copies"].exists() { declared > 0 } else { !card["spare"].exists() };
                if is_removed {
                    continue;
                }
                copies.push(Face::new(kind, Suit::None, 0));
            }
            let room = (limits::CARDS + 1).saturating_sub(list.len());
            list.extend(copies.iter().cycle().take(count.count().unwrap_or(0).min(room)));
        }
        list
    }
}
