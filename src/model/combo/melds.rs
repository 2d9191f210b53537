//! The melds that leave the least of a hand, as in rummy.

use rustc_hash::FxHashMap;

use super::{Hand, MOST_MOVES, Move, Subset, bits};

/// The most parts of a hand that are looked at.
const EFFORT: usize = 200_000;

/// The best way to meld some of the cards.
#[derive(Clone, Copy)]
struct Choice {
    /// The cost of what is left, then the number of cards left, then the number of melds.
    cost: (i64, u32, u32),
    /// The meld that has the first card, unless that is left out.
    meld: Option<usize>,
}

struct Melder<'a> {
    moves: Vec<Move>,
    costs: &'a [i64],
    best: FxHashMap<Subset, Choice>,
}

impl Hand<'_> {
    /// The melds after which the cards that are left cost the least, and how many steps it took to
    /// find them; or nothing if there are too many ways to try. `costs` is by card. Each of `laid`
    /// is a meld on the table, which can be added to and not broken up.
    pub fn melds(mut self, costs: &[i64], laid: &[Subset]) -> Option<(Vec<Move>, usize)> {
        self.is_exact = true;
        self.is_plain = false;
        let mut moves = self.moves(None);
        if moves.len() >= MOST_MOVES / 2 {
            return None;
        }
        let on_table: Subset = laid.iter().sum();
        moves.retain(|play| {
            let used = play.cards & on_table;
            used == 0 || used != play.cards && laid.contains(&used)
        });
        let mut left = moves.iter().fold(0, |cards, play| cards | play.cards);
        let mut melder = Melder { moves, costs, best: FxHashMap::default() };
        melder.solve(left, on_table)?;
        let mut melds = Vec::new();
        while let Some(choice) = melder.best.get(&left) {
            match choice.meld {
                Some(index) => left &= !melds.push_mut(melder.moves[index]).cards,
                None => left &= left - 1,
            }
        }
        Some((melds, melder.best.len() * (1 + melder.moves.len() / 16)))
    }
}

impl Melder<'_> {
    /// The first card is either left out or in some meld, so only those ways are tried.
    fn solve(&mut self, left: Subset, on_table: Subset) -> Option<(i64, u32, u32)> {
        let Some(first) = bits(left).next() else { return Some((0, 0, 0)) };
        if let Some(known) = self.best.get(&left) {
            return Some(known.cost);
        }
        if self.best.len() * (1 + self.moves.len() / 256) >= EFFORT {
            return None;
        }
        let mut best = Choice { cost: self.solve(left & (left - 1), on_table)?, meld: None };
        if on_table >> first & 1 == 0 {
            let (cost, cards, melds) = best.cost;
            best.cost = (cost.saturating_add(self.costs[first]), cards + 1, melds);
        }
        for index in 0..self.moves.len() {
            let meld = self.moves[index].cards;
            if meld >> first & 1 == 1 && meld & !left == 0 {
                let (cost, cards, melds) = self.solve(left & !meld, on_table)?;
                if (cost, cards, melds + 1) < best.cost {
                    best = Choice { cost: (cost, cards, melds + 1), meld: Some(index) };
                }
            }
        }
        self.best.insert(left, best);
        Some(best.cost)
    }
}
