//! The `[combo]` section.

use super::Builder;
use super::node::Node;
use crate::engine::CardSpec;
use crate::model::defs::{Id, Kickers, LEVELS, Shape, Suit};
use crate::model::diag::{Problem, words};

impl Builder<'_> {
    pub(super) fn combos(&mut self) {
        let combo = &self.root["combo"];
        let too_many =
            combo["order"].items().len() > LEVELS || combo["shape"].entries().count() > u8::MAX.into();
        if too_many || combo["shape"].exists() && combo["order"].items().is_empty() {
            return self.complain(words::combo_order(LEVELS), combo.key);
        }
        self.defs.shapes.level_of = vec![None; if combo.exists() { self.defs.kinds.len() } else { 0 }];
        for (level, (word, span)) in combo["order"].words().enumerate() {
            let spec = CardSpec::parse(&self.defs, word)
                .ok_or_else(|| Problem::unknown("rank or card", word, self.defs.kinds.names()));
            let spec = self.note(spec, span);
            let (defs, mut earlier) = (&mut self.defs, None);
            for face in defs.cards.iter().filter(|face| spec.as_ref().is_some_and(|spec| spec.fits(**face))) {
                let before = defs.shapes.level_of[face.kind.index()].replace(level as u8);
                earlier = earlier.or(before.filter(|&before| usize::from(before) != level));
            }
            defs.shapes.levels.push(word.to_string());
            if let Some(earlier) = earlier {
                let other = &defs.shapes.levels[usize::from(earlier)];
                let problem = Problem::new(words::repeated_in_order(word, other));
                self.problems.push(problem.help(words::help_one_place()).at(span).strict());
            }
        }
        self.defs.shapes.suits =
            combo["suits"].words().filter_map(|(suit, _)| Suit::named(suit)).take(4).collect();
        self.defs.shapes.wild_levels = self.span_of_levels(&combo["wild_ranks"]);
        self.defs.shapes.wilds_share_a_rank = self.defs.semantics.wilds_share_a_rank();
        let mut families = Vec::new();
        for (id, node) in combo["shape"].entries() {
            let family = node["family"].str().unwrap_or(id);
            if !families.contains(&family) {
                families.push(family);
            }
            let small =
                |node: &Node, usual| node.range().map_or(usual, |(least, most)| (least as u8, most as u8));
            ["length", "wilds"].into_iter().for_each(|key| self.check_range(&node[key]));
            let length = small(&node["length"], (1, 1));
            let shape = Shape {
                name: node["name"].text_or(id),
                width: small(&node["width"], (1, 1)).0,
                length: (length.0.max(1), length.1),
                levels: if self.option_is(&node["when"]) == Some(false) {
                    0
                } else {
                    self.span_of_levels(&node["ranks"])
                },
                gaps: node["gaps"].flag(),
                same_suit: node["same_suit"].flag(),
                kickers: node["kickers"].exists().then(|| self.kickers(&node["kickers"])),
                family: families.iter().position(|known| *known == family).unwrap_or(0),
                tier: node["tier"].int().unwrap_or(0),
                wilds: small(&node["wilds"], (0, u8::MAX)),
                all_wild: node["all_wild"].flag(),
                longer_wins: node["longer_wins"].flag(),
            };
            self.defs.shapes.has_flushes |= shape.same_suit;
            self.defs.shapes.shapes.add(id.clone(), shape);
        }
    }

    fn option_is(&mut self, node: &Node) -> Option<bool> {
        self.look_up(node, |defs, id| Ok(defs.options[defs.options.need("option", id)?].value.is_true()))
    }

    fn levels(&mut self, node: &Node) -> Vec<usize> {
        let level = |defs: &crate::model::defs::Defs, word: &crate::model::defs::Str| {
            let levels = &defs.shapes.levels;
            levels
                .iter()
                .position(|level| level.eq_ignore_ascii_case(word))
                .ok_or_else(|| Problem::unknown("rank", word, levels))
        };
        node.items().iter().filter_map(|item| self.look_up(item, level)).collect()
    }

    /// A bit for each level from the first named to the last, or for all.
    fn span_of_levels(&mut self, node: &Node) -> u16 {
        let named = self.levels(node);
        if named.len() > 2 || !named.is_sorted() {
            self.object(words::ranks_reversed(), node.span);
        }
        let wanted = |level: &usize| {
            named.first().is_none_or(|first| level >= first) && named.last().is_none_or(|last| level <= last)
        };
        (0..self.defs.shapes.levels.len()).filter(wanted).map(|level| 1 << level).sum()
    }

    fn kickers(&mut self, node: &Node) -> Kickers {
        let count = |key| node[key].count().unwrap_or(1) as u8;
        let ban = &node["not_together"];
        let banned = self
            .levels(if ban.is_table() { &ban["ranks"] } else { ban })
            .into_iter()
            .fold(0, |levels, level| levels | 1 << level);
        let not_together =
            Some(banned).filter(|&banned| banned != 0 && self.option_is(&ban["unless"]) != Some(true));
        Kickers {
            width: count("width"),
            each: count("each"),
            repeat: count("per_rank"),
            not_together,
            no_extension: node["no_extension"].flag(),
        }
    }
}
