//! The combination matcher: which of a game's shapes can be made from some cards, and what beats
//! what. It knows sets, runs, kickers and wild cards, and no shape by name.

mod best;
mod melds;
mod plan;
mod search;

use smallvec::SmallVec;

use crate::model::defs::{Face, KindId, LEVELS, Reading, Shape, Shapes, Suit};
pub(crate) use best::{BEST_OF, strength};
use search::Search;

/// Some of a hand's cards, a bit for each.
pub(crate) type Subset = u128;

/// The most cards that the matcher takes at once.
pub(crate) const HAND: usize = Subset::BITS as usize;

/// Listing stops here, far beyond any real hand, so that odd shapes cannot fill memory.
pub(crate) const MOST_MOVES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub cards: Subset,
    pub reading: Reading,
    /// A bit for each level of its body, and for each of its kickers.
    body: u16,
    kickers: u16,
}

/// A card as the matcher takes it.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub face: Face,
    pub level: Option<u8>,
    pub is_wild: bool,
}

/// The cards that are not wild, in one order.
#[derive(Default)]
struct Ladder {
    /// Those at each level.
    natural: [Subset; LEVELS],
    /// How many those are.
    counts: [u8; LEVELS],
}

impl Ladder {
    /// By width: the levels that have so many cards, counting the wild ones.
    #[inline]
    fn enough(&self, wilds: u32) -> [u16; 17] {
        let mut enough = [0u16; 17];
        for (level, &count) in self.counts.iter().enumerate() {
            enough[(u32::from(count) + wilds).min(16) as usize] |= 1 << level;
        }
        enough.iter_mut().rev().fold(0, |wider, levels| {
            *levels |= wider;
            *levels
        });
        enough
    }
}

/// Up to [`HAND`] cards, sorted for matching.
pub(crate) struct Hand<'a> {
    shapes: &'a Shapes,
    sets: Ladder,
    /// Where runs have an order of their own.
    runs: Option<Box<Ladder>>,
    /// The cards of each kind, where some shape wants identical ones.
    kinds: Vec<(KindId, Subset)>,
    wild: Subset,
    /// The wild cards, by the level that they have as themselves.
    wilds: SmallVec<[Wilds; 2]>,
    /// The cards of each suit, lowest first and then the trumps, where suits matter.
    suits: [Subset; 5],
    all: Subset,
    /// How many those are.
    held: usize,
    /// There are no wild cards, and suits do not matter.
    is_plain: bool,
    /// Each choice among cards of one level is a play of its own.
    is_exact: bool,
}

#[derive(Clone, Copy)]
struct Wilds {
    level: Option<usize>,
    cards: Subset,
}

/// The indices of the set bits, lowest first.
pub(crate) fn bits(mut set: Subset) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

fn lowest(set: Subset, count: u32) -> Subset {
    (0..count).fold(set, |rest, _| rest & rest.wrapping_sub(1)) ^ set
}

impl Shape {
    /// Whether cards of one level may not stand for each other in it.
    pub fn needs_suits(&self) -> bool {
        self.same_suit || self.identical
    }

    fn cards(&self, length: u8) -> usize {
        let kickers =
            self.kickers.as_ref().map_or(0, |kickers| kickers.each as usize * kickers.width as usize);
        (self.width as usize + kickers) * length as usize
    }
}

impl Shapes {
    pub fn beats(&self, new: Reading, old: Reading) -> bool {
        let ours = &self.shapes[new.shape as usize];
        let theirs = &self.shapes[old.shape as usize];
        let (our_size, their_size) = (ours.cards(new.length), theirs.cards(old.length));
        if ours.tier != theirs.tier {
            ours.tier > theirs.tier
        } else if ours.family != theirs.family {
            false
        } else if our_size != their_size {
            ours.longer_wins && our_size > their_size
        } else {
            (new.shape, new.level, new.suit) > (old.shape, old.level, old.suit)
        }
    }

    /// Orders readings from the weakest to the strongest.
    pub fn strength(&self, reading: Reading) -> impl Ord + use<> {
        let shape = &self.shapes[reading.shape as usize];
        let below = self
            .shapes
            .iter()
            .take(reading.shape.into())
            .filter(|(_, _, other)| other.family == shape.family)
            .count();
        (shape.tier, below, reading.level, reading.suit, std::cmp::Reverse(reading.shape))
    }

    /// How an answer names a reading after `as`: the shape and its highest rank.
    pub fn label(&self, reading: Reading) -> String {
        let level = reading.level as usize;
        let top = if self.shapes[reading.shape as usize].in_runs {
            &self.runs[level].name
        } else {
            &self.levels[level]
        };
        format!("{}:{top}", self.shapes.name(reading.shape as usize))
    }
}

impl<'a> Hand<'a> {
    pub fn new(shapes: &'a Shapes, cards: impl IntoIterator<Item = Piece>) -> Self {
        let mut hand = Self {
            shapes,
            sets: Ladder::default(),
            runs: None,
            kinds: Vec::new(),
            wild: 0,
            wilds: SmallVec::new(),
            suits: [0; 5],
            all: 0,
            held: 0,
            is_plain: false,
            is_exact: false,
        };
        let order: &[Suit] = if shapes.suits.is_empty() { &Suit::ALL } else { &shapes.suits };
        let suits_matter = !shapes.suits.is_empty() || shapes.has_flushes;
        let (mut bit, mut by_suit): (Subset, _) = (1, [0; 6]);
        for Piece { face, level, is_wild } in cards.into_iter().take(HAND) {
            let level = level.map(usize::from);
            if is_wild {
                hand.wild |= bit;
                match hand.wilds.iter_mut().find(|wilds| wilds.level == level || shapes.wilds_share_a_rank) {
                    Some(wilds) => *wilds = Wilds { level: level.or(wilds.level), cards: wilds.cards | bit },
                    None => hand.wilds.push(Wilds { level, cards: bit }),
                }
            } else if let Some(level) = level {
                hand.sets.natural[level] |= bit;
                hand.sets.counts[level] += 1;
            }
            if shapes.has_identical {
                match hand.kinds.iter_mut().find(|(kind, _)| *kind == face.kind) {
                    Some((_, cards)) => *cards |= bit,
                    None => hand.kinds.push((face.kind, bit)),
                }
            }
            if suits_matter {
                by_suit[face.suit as usize] |= bit;
            }
            bit <<= 1;
        }
        hand.all = bit.wrapping_sub(1);
        hand.held = bit.trailing_zeros() as usize;
        hand.suits.iter_mut().zip(order).for_each(|(cards, &suit)| *cards = by_suit[suit as usize]);
        hand.suits[4] = by_suit[Suit::Trump as usize];
        hand.is_plain = hand.wild == 0 && shapes.suits.is_empty() && !shapes.has_identical;
        if !shapes.runs.is_empty() {
            hand.runs = Some(hand.ladder_of_runs());
        }
        hand
    }

    fn ladder_of_runs(&self) -> Box<Ladder> {
        let mut ladder = Box::<Ladder>::default();
        for (place, step) in self.shapes.runs.iter().enumerate() {
            for level in bits(step.levels.into()) {
                ladder.natural[place] |= self.sets.natural[level];
                ladder.counts[place] += self.sets.counts[level];
            }
        }
        ladder
    }

    /// Every distinct play, or every one that beats `old`.
    pub fn moves(&self, old: Option<Reading>) -> Vec<Move> {
        self.search(old, None)
    }

    /// Every way to read the whole hand as one play.
    pub fn readings(&self) -> Vec<Reading> {
        let moves = self.search(None, Some(self.held));
        moves.into_iter().map(|found| found.reading).collect()
    }

    fn search(&self, old: Option<Reading>, size: Option<usize>) -> Vec<Move> {
        let mut found = Vec::with_capacity(if old.is_none() && size.is_none() { 64 } else { 8 });
        let wilds = if self.wild == 0 { 0 } else { self.wild.count_ones() };
        let held = self.held;
        let enough = self.sets.enough(wilds);
        let runs = self.runs.as_deref().map(|ladder| (ladder, ladder.enough(wilds)));
        let rival = old.map(|old| &self.shapes.shapes[old.shape as usize]);
        for (index, _, shape) in self.shapes.shapes.iter() {
            if rival.is_some_and(|rival| {
                shape.tier < rival.tier || (shape.tier == rival.tier && shape.family != rival.family)
            }) {
                continue;
            }
            let (ladder, enough) = match &runs {
                Some((ladder, enough)) if shape.in_runs => (*ladder, enough),
                _ => (&self.sets, &enough),
            };
            let usable = enough[usize::from(shape.width)] & shape.levels;
            if usable == 0 {
                continue;
            }
            // Within a tier, only a play of the same size can win, unless the longer wins.
            let rival_size =
                old.zip(rival).filter(|(_, rival)| rival.tier == shape.tier && !shape.longer_wins);
            let size = size.or(rival_size.map(|(old, rival)| rival.cards(old.length)));
            let most = if shape.length.1 == 1 { 1 } else { shape.length.1.min(usable.count_ones() as u8) };
            for length in shape.length.0..=most {
                let cards = shape.cards(length);
                if size.is_none_or(|size| size == cards) && cards <= held {
                    let reading = Reading { shape: index as u8, length, level: 0, suit: 0 };
                    let _ =
                        Search { hand: self, ladder, shape, reading, old, found: &mut found }.bodies(usable);
                }
            }
        }
        if wilds > 0 {
            found.sort_unstable_by_key(|found| (found.reading, found.cards, !found.body, !found.kickers));
            found.dedup_by_key(|found| (found.reading, found.cards));
        }
        found
    }
}
