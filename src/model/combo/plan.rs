//! Splitting a hand into as few plays as possible, for bots.

use rustc_hash::FxHashMap;

use super::{Hand, Ladder, Move, Subset, Wilds, lowest};
use crate::model::defs::LEVELS;

/// The search keeps the best that it has found once it has looked at this many hands.
const EFFORT: usize = 4_000;

/// So many bits for each level, then the wild cards.
const WIDTH: usize = 7;
const MOST: u32 = (1 << (WIDTH - 1)) - 1;
type Counts = u128;

/// The top bit of every level, which a subtraction clears if it has to borrow.
const GUARDS: Counts = (((1 << (WIDTH * (LEVELS + 1))) - 1) / ((1 << WIDTH) - 1)) << (WIDTH - 1);

struct Planner {
    /// The moves by their lowest level, each with its counts.
    moves: Vec<Vec<(Counts, usize)>>,
    costs: Vec<i64>,
    best: FxHashMap<Counts, (i64, Option<(Counts, usize)>)>,
}

impl Hand<'_> {
    fn group(&self, level: usize) -> Subset {
        self.sets.natural.get(level).copied().unwrap_or(self.wild)
    }

    fn counts(&self, cards: Subset) -> Counts {
        (0..=LEVELS)
            .map(|level| Counts::from((cards & self.group(level)).count_ones().min(MOST)) << (WIDTH * level))
            .sum()
    }

    /// The fewest plays that use up the hand, keeping plays of a higher tier whole where it can, and
    /// getting rid of low cards as kickers. Cards that fit no shape are left out.
    pub fn plan(&self) -> Vec<Move> {
        let moves = self.moves(None);
        let cost = |play: &Move| match self.shapes.shapes[play.reading.shape as usize].tier {
            ..=0 => 1000 - i64::from(play.reading.level),
            _ => 100,
        };
        let mut planner = Planner {
            moves: vec![Vec::new(); LEVELS + 1],
            costs: moves.iter().map(cost).collect(),
            best: FxHashMap::default(),
        };
        for (index, play) in moves.iter().enumerate().rev() {
            let counts = self.counts(play.cards);
            planner.moves[counts.trailing_zeros() as usize / WIDTH].push((counts, index));
        }
        let mut left = self.counts(self.all);
        let mut cards = self.all;
        let mut chosen = Vec::new();
        planner.solve(left);
        while let Some(&(_, Some((counts, index)))) = planner.best.get(&left) {
            left -= counts;
            chosen.extend(moves.get(index).map(|play| (counts, play)));
        }
        // The plan knows only levels, so plays that need particular cards have theirs first.
        let is_fussy = |play: &Move| self.shapes.shapes[play.reading.shape as usize].needs_suits();
        chosen.sort_by_key(|(_, play)| !is_fussy(play));
        let mut plan = Vec::new();
        for (counts, play) in chosen {
            let taken =
                |level: usize| lowest(cards & self.group(level), (counts >> (WIDTH * level)) as u32 & MOST);
            let fits = |other: &&Move| {
                other.reading == play.reading
                    && other.cards & !cards == 0
                    && self.counts(other.cards) == counts
            };
            let own = if play.cards & !cards == 0 {
                play.cards
            } else if !is_fussy(play) {
                (0..=LEVELS).map(taken).sum()
            } else if let Some(other) = moves.iter().find(fits) {
                other.cards
            } else {
                continue;
            };
            cards &= !own;
            plan.push(Move { cards: own, ..*play });
        }
        if cards != 0 && !plan.is_empty() {
            plan.extend(self.only(cards).plan());
        }
        plan
    }

    /// The same hand with only some of its cards.
    fn only(&self, cards: Subset) -> Self {
        let natural = self.sets.natural.map(|level| level & cards);
        let mut hand = Self {
            sets: Ladder { natural, counts: natural.map(|level| level.count_ones() as u8) },
            runs: None,
            kinds: self.kinds.clone(),
            wild: self.wild & cards,
            wilds: self.wilds.iter().map(|wilds| Wilds { cards: wilds.cards & cards, ..*wilds }).collect(),
            all: cards,
            held: cards.count_ones() as usize,
            ..*self
        };
        hand.runs = self.runs.as_ref().map(|_| hand.ladder_of_runs());
        hand
    }
}

impl Planner {
    /// Some play must use a card of the lowest level, so only those are tried.
    fn solve(&mut self, left: Counts) -> i64 {
        if left == 0 {
            return 0;
        }
        if let Some(known) = self.best.get(&left) {
            return known.0;
        }
        let level = left.trailing_zeros() as usize / WIDTH;
        let mut best = None;
        for at in 0..self.moves[level].len() {
            let (counts, index) = self.moves[level][at];
            if ((left | GUARDS) - counts) & GUARDS == GUARDS && (best.is_none() || self.best.len() < EFFORT) {
                let cost = self.costs[index] + self.solve(left - counts);
                best = best.filter(|best: &(i64, _)| best.0 <= cost).or(Some((cost, Some((counts, index)))));
            }
        }
        let stray = 1 << (WIDTH * level);
        let best = best.unwrap_or_else(|| (10_000 + self.solve(left - stray), Some((stray, usize::MAX))));
        self.best.insert(left, best);
        best.0
    }
}
