//! The best few of more cards, as in poker.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Hand, Move, Subset, bits};
use crate::model::defs::{LEVELS, Play, Shapes};

/// The most cards that can break ties, for a strength to fit in one number.
pub(crate) const BEST_OF: usize = 10;

/// A level is a digit, counted from 1 so that any card beats none.
const BASE: u64 = LEVELS as u64 + 1;

/// A number that is greater for the better play: by tier, by the order in which the shapes are
/// written, by length, by level, by what breaks ties, and last by suit.
pub(crate) fn strength(shapes: &Shapes, play: &Play) -> i64 {
    let reading = play.reading;
    let own = (shapes.shapes[reading.shape as usize].tier, reading.shape as usize);
    let below = shapes.shapes.iter().filter(|(index, _, shape)| (shape.tier, *index) < own).count() as u64;
    let top = (below * BASE + u64::from(reading.length)) * BASE + u64::from(reading.level);
    ((top * BASE.pow(BEST_OF as u32 - 1) + play.tie_break) * 5 + u64::from(reading.suit)) as i64
}

impl Hand<'_> {
    /// The strongest play of at most `count` cards, made up to that many with the highest of the
    /// rest, and the number that breaks its ties.
    pub fn best_of(&self, count: usize) -> Option<(Move, u64)> {
        let mut moves = self.moves(None);
        moves.retain(|play| play.cards.count_ones() as usize <= count);
        let rank = |play: &Move| {
            let reading = play.reading;
            (self.shapes.shapes[reading.shape as usize].tier, reading.shape, reading.length, reading.level)
        };
        let best = moves.iter().map(rank).max()?;
        let rivals = moves.into_iter().filter(|play| rank(play) == best);
        rivals
            .map(|play| self.filled(play, count))
            .min_by_key(|(play, ties)| Reverse((*ties, play.reading.suit)))
    }

    fn filled(&self, mut play: Move, count: usize) -> (Move, u64) {
        let downwards = |levels: u16| (0..LEVELS).rev().filter(move |level| levels >> level & 1 == 1);
        let mut levels: SmallVec<[usize; BEST_OF]> =
            downwards(play.body).skip(1).chain(downwards(play.kickers)).collect();
        for level in (0..LEVELS).rev() {
            let wild: Subset =
                self.wilds.iter().filter(|wilds| wilds.level == Some(level)).map(|wilds| wilds.cards).sum();
            for card in bits((self.sets.natural[level] | wild) & !play.cards) {
                if (play.cards.count_ones() as usize) < count {
                    play.cards |= 1 << card;
                    levels.push(level);
                }
            }
        }
        let digit = |place: usize| levels.get(place).map_or(0, |&level| level as u64 + 1);
        (play, (0..BEST_OF - 1).fold(0, |number, place| number * BASE + digit(place)))
    }
}
