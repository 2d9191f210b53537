//! The combinations of a climbing game, as TOML declares them.

use super::{CardIds, Face, Id, Named, Suit, Text};

/// The most levels (ranks, in the game's own order) that the matcher can tell apart.
pub(crate) const LEVELS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shapes {
    /// The name of each level, lowest first.
    pub levels: Vec<String>,
    /// By level: its place in the order as declared, which differs once cards have been promoted.
    pub declared: Vec<u8>,
    /// By kind. A card with no level is in no combination.
    pub standings: Vec<Standing>,
    /// The declared level of each rank.
    pub of_rank: Vec<Option<u8>>,
    /// The order of runs, lowest first, if they have their own.
    pub runs: Vec<RunStep>,
    /// Lowest first. With none, suits never matter.
    pub suits: Vec<Suit>,
    /// A bit for each level that a wild card may stand for.
    pub wild_levels: u16,
    /// See [`super::Semantics::wilds_share_a_rank`].
    pub wilds_share_a_rank: bool,
    /// Some shape wants cards of one suit.
    pub has_flushes: bool,
    /// Some shape wants cards of one id.
    pub has_identical: bool,
    pub shapes: Named<usize, Shape>,
}

/// Where the cards of a kind stand in the declared order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Standing {
    Nowhere,
    At(u8),
    /// Wherever the rank that a card counts as does.
    ByRank,
}

/// One place in the order of runs.
#[derive(Clone, Debug)]
pub(crate) struct RunStep {
    pub name: String,
    /// Its place in the declared order of the cards.
    pub declared: u8,
    /// A bit for each level whose cards belong here.
    pub levels: u16,
}

impl Shapes {
    /// A card's place in the order as declared.
    #[inline]
    pub fn declared_level(&self, face: Face) -> Option<u8> {
        match *self.standings.get(face.kind.index())? {
            Standing::Nowhere => None,
            Standing::At(level) => Some(level),
            Standing::ByRank => *self.of_rank.get(usize::from(face.rank))?,
        }
    }

    /// Cards that are read in one way.
    #[inline]
    pub fn play(&self, reading: Reading, cards: CardIds) -> Play {
        let level = usize::from(reading.level);
        let in_runs = !self.runs.is_empty() && self.shapes[reading.shape as usize].in_runs;
        let top = if in_runs { self.runs[level].declared } else { self.declared[level] };
        Play { reading, cards, top, tie_break: 0 }
    }
}

/// A body of `width` cards at each of several levels, and perhaps kickers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shape {
    pub name: Text,
    pub width: u8,
    /// The least and most levels in the body.
    pub length: (u8, u8),
    /// A bit for each level that the body may use.
    pub levels: u16,
    /// The body's levels need not be consecutive.
    pub gaps: bool,
    /// Its levels are places in the order of runs.
    pub in_runs: bool,
    pub same_suit: bool,
    /// The cards at each level have one id.
    pub identical: bool,
    pub kickers: Option<Kickers>,
    /// Shapes of one family beat one another, the later declared being the higher.
    pub family: usize,
    /// A higher tier beats every shape of a lower one.
    pub tier: i64,
    /// The least and most wild cards that stand for something else.
    pub wilds: (u8, u8),
    /// The body is made of wild cards alone, as themselves.
    pub all_wild: bool,
    /// More levels beat fewer.
    pub longer_wins: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Kickers {
    /// Cards in each kicker.
    pub width: u8,
    /// Kickers for each level of the body.
    pub each: u8,
    /// How many kickers may share a level.
    pub repeat: u8,
    /// Levels that may not all be among the kickers.
    pub not_together: Option<u16>,
    /// The kickers may not make the body longer.
    pub no_extension: bool,
}

/// One way to read some cards as a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Reading {
    pub shape: u8,
    pub length: u8,
    /// The highest level of the body.
    pub level: u8,
    /// The place of the best suit at that level in the game's order, or 0.
    pub suit: u8,
}

/// Cards, read as a shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Play {
    pub reading: Reading,
    pub cards: CardIds,
    /// The declared level of its top rank, which still means the same when the order has changed.
    pub top: u8,
    /// For the best few of more cards: the levels after the top one, as a number to compare.
    pub tie_break: u64,
}
