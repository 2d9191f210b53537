//! The `[combo]` section.

use super::Builder;
use super::node::Node;
use crate::engine::CardSpec;
use crate::model::defs::{Id, Kickers, LEVELS, RunStep, Shape, Standing, Suit};
use crate::model::diag::{Problem, words};

impl Builder<'_> {
    pub(super) fn combos(&mut self) {
        let combo = &self.root["combo"];
        let longest = combo["order"].items().len().max(combo["run_order"].items().len());
        let too_many = longest > LEVELS || combo["shape"].entries().count() > u8::MAX.into();
        if too_many || combo["shape"].exists() && combo["order"].items().is_empty() {
            return self.complain(words::combo_order(LEVELS), combo.key);
        }
        if combo.exists() {
            self.order(&combo["order"]);
        }
        for declared in self.levels(&combo["run_order"], false) {
            let name = self.defs.shapes.levels[declared].clone();
            self.defs.shapes.runs.push(RunStep { name, declared: declared as u8, levels: 1 << declared });
        }
        self.defs.shapes.suits =
            combo["suits"].words().filter_map(|(suit, _)| Suit::named(suit)).take(4).collect();
        self.defs.shapes.wild_levels = self.span_of_levels(&combo["wild_ranks"], false);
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
            let in_runs = !self.defs.shapes.runs.is_empty() && length.1 > 1 && !node["gaps"].flag();
            let shape = Shape {
                name: node["name"].text_or(id),
                width: small(&node["width"], (1, 1)).0,
                length: (length.0.max(1), length.1),
                levels: if self.option_is(&node["when"]) == Some(false) {
                    0
                } else {
                    self.span_of_levels(&node["ranks"], in_runs)
                },
                gaps: node["gaps"].flag(),
                in_runs,
                identical: node["identical"].flag(),
                same_suit: node["same_suit"].flag(),
                kickers: node["kickers"].exists().then(|| self.kickers(&node["kickers"])),
                family: families.iter().position(|known| *known == family).unwrap_or(0),
                tier: node["tier"].int().unwrap_or(0),
                wilds: small(&node["wilds"], (0, u8::MAX)),
                all_wild: node["all_wild"].flag(),
                longer_wins: node["longer_wins"].flag(),
            };
            self.defs.shapes.has_identical |= shape.identical;
            self.defs.shapes.has_flushes |= shape.same_suit;
            self.defs.shapes.shapes.add(id.clone(), shape);
        }
    }

    fn order(&mut self, order: &Node) {
        let mut standings = vec![Standing::Nowhere; self.defs.kinds.len()];
        let mut placed = vec![None; self.defs.cards.len()];
        self.defs.shapes.of_rank = vec![None; usize::from(u8::MAX) + 1];
        for (level, (word, span)) in (0..).zip(order.words()) {
            let spec = CardSpec::parse(&self.defs, word)
                .ok_or_else(|| Problem::unknown("rank or card", word, self.defs.kinds.names()));
            let spec = self.note(spec, span);
            let (defs, mut earlier) = (&mut self.defs, None);
            let rank =
                spec.as_ref().and_then(CardSpec::bare_rank).filter(|_| !defs.semantics.levels_go_by_id());
            if let Some(rank) = rank {
                defs.shapes.of_rank[usize::from(rank)] = Some(level);
            }
            for (face, placed) in defs.cards.iter().zip(&mut placed) {
                if spec.as_ref().is_some_and(|spec| spec.fits(*face)) {
                    earlier = earlier.or(placed.replace(level));
                    standings[face.kind.index()] =
                        if rank.is_some() { Standing::ByRank } else { Standing::At(level) };
                }
            }
            defs.shapes.levels.push(word.to_string());
            defs.shapes.declared.push(level);
            if let Some(earlier) = earlier {
                let other = &defs.shapes.levels[usize::from(earlier)];
                let problem = Problem::new(words::repeated_in_order(word, other));
                self.problems.push(problem.help(words::help_one_place()).at(span).strict());
            }
        }
        self.defs.shapes.standings = standings;
    }

    fn option_is(&mut self, node: &Node) -> Option<bool> {
        self.look_up(node, |defs, id| Ok(defs.options[defs.options.need("option", id)?].value.is_true()))
    }

    fn names_of_levels(&self, in_runs: bool) -> Vec<String> {
        let shapes = &self.defs.shapes;
        if in_runs {
            shapes.runs.iter().map(|step| step.name.clone()).collect()
        } else {
            shapes.levels.clone()
        }
    }

    /// A rank that is at both ends of the runs means the low end if it is written first.
    fn levels(&mut self, node: &Node, in_runs: bool) -> Vec<usize> {
        let (names, mut levels) = (self.names_of_levels(in_runs), Vec::new());
        for (index, (word, span)) in node.words().enumerate() {
            let mut fitting = (0..names.len()).filter(|&level| names[level].eq_ignore_ascii_case(word));
            let level = if in_runs && index > 0 { fitting.next_back() } else { fitting.next() };
            levels.extend(self.note(level.ok_or_else(|| Problem::unknown("rank", word, &names)), span));
        }
        levels
    }

    /// A bit for each level from the first named to the last, or for all.
    fn span_of_levels(&mut self, node: &Node, in_runs: bool) -> u16 {
        let named = self.levels(node, in_runs);
        if named.len() > 2 || !named.is_sorted() {
            self.object(words::ranks_reversed(), node.span);
        }
        let wanted = |level: &usize| {
            named.first().is_none_or(|first| level >= first) && named.last().is_none_or(|last| level <= last)
        };
        (0..self.names_of_levels(in_runs).len()).filter(wanted).map(|level| 1 << level).sum()
    }

    fn kickers(&mut self, node: &Node) -> Kickers {
        let count = |key| node[key].count().unwrap_or(1) as u8;
        let ban = &node["not_together"];
        let banned = self
            .levels(if ban.is_table() { &ban["ranks"] } else { ban }, false)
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
