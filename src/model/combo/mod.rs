//! The combination matcher: which of a game's shapes can be made from some cards, and what beats
//! what. It knows sets, runs, kickers and wild cards, and no shape by name.

mod plan;

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::model::defs::{Face, Id, Kickers, LEVELS, Reading, Shape, Shapes, Suit};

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
}

/// Up to [`HAND`] cards, sorted for matching.
pub(crate) struct Hand<'a> {
    shapes: &'a Shapes,
    /// The cards at each level that are not wild.
    natural: [Subset; LEVELS],
    /// How many those are.
    counts: [u8; LEVELS],
    wild: Subset,
    /// The wild cards, by the level that they have as themselves.
    wilds: SmallVec<[Wilds; 2]>,
    /// The cards of each suit, lowest first, where suits matter.
    suits: [Subset; 4],
    all: Subset,
    /// How many those are.
    held: usize,
    /// There are no wild cards, and suits do not matter.
    is_plain: bool,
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
        format!("{}:{}", self.shapes.name(reading.shape as usize), self.levels[reading.level as usize])
    }
}

impl<'a> Hand<'a> {
    /// `cards` gives each card's face and whether it is wild.
    pub fn new(shapes: &'a Shapes, cards: impl IntoIterator<Item = (Face, bool)>) -> Self {
        let mut hand = Self {
            shapes,
            natural: [0; LEVELS],
            counts: [0; LEVELS],
            wild: 0,
            wilds: SmallVec::new(),
            suits: [0; 4],
            all: 0,
            held: 0,
            is_plain: false,
        };
        let order: &[Suit] = if shapes.suits.is_empty() { &Suit::ALL } else { &shapes.suits };
        let suits_matter = !shapes.suits.is_empty() || shapes.has_flushes;
        let (mut bit, mut by_suit): (Subset, _) = (1, [0; 5]);
        for (face, wild) in cards.into_iter().take(HAND) {
            let level = shapes.level_of.get(face.kind.index()).copied().flatten().map(usize::from);

            if wild {
                hand.wild |= bit;
                match hand.wilds.iter_mut().find(|wilds| wilds.level == level || shapes.wilds_share_a_rank) {
                    Some(wilds) => *wilds = Wilds { level: level.or(wilds.level), cards: wilds.cards | bit },
                    None => hand.wilds.push(Wilds { level, cards: bit }),
                }
            } else if let Some(level) = level {
                hand.natural[level] |= bit;
                hand.counts[level] += 1;
            }
            if suits_matter {
                by_suit[face.suit as usize] |= bit;
            }
            bit <<= 1;
        }
        hand.all = bit.wrapping_sub(1);
        hand.held = bit.trailing_zeros() as usize;
        hand.suits.iter_mut().zip(order).for_each(|(cards, &suit)| *cards = by_suit[suit as usize]);
        hand.is_plain = hand.wild == 0 && shapes.suits.is_empty();
        hand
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
        // By width: the levels that have so many cards, counting the wild ones.
        let mut enough = [0u16; 17];
        let wilds = if self.wild == 0 { 0 } else { self.wild.count_ones() };
        let held = self.held;
        for (level, &count) in self.counts.iter().enumerate() {
            enough[(u32::from(count) + wilds).min(16) as usize] |= 1 << level;
        }
        enough.iter_mut().rev().fold(0, |wider, levels| {
            *levels |= wider;
            *levels
        });
        let rival = old.map(|old| &self.shapes.shapes[old.shape as usize]);
        for (index, _, shape) in self.shapes.shapes.iter() {
            if rival.is_some_and(|rival| {
                shape.tier < rival.tier || (shape.tier == rival.tier && shape.family != rival.family)
            }) {
                continue;
            }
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
                    let _ = Search { hand: self, shape, reading, old, found: &mut found }.bodies(usable);
                }
            }
        }
        if wilds > 0 {
            found.sort_unstable_by_key(|found| (found.reading, found.cards));
            found.dedup();
        }
        found
    }
}

/// The cards chosen so far, and how many wild ones among them stand for something else.
#[derive(Clone, Copy, Default)]
struct Chosen {
    cards: Subset,
    stand_ins: u8,
}

/// The search for one shape at one length.
struct Search<'a> {
    hand: &'a Hand<'a>,
    shape: &'a Shape,
    reading: Reading,
    old: Option<Reading>,
    found: &'a mut Vec<Move>,
}

type Flow = ControlFlow<()>;

impl Search<'_> {
    fn bodies(&mut self, usable: u16) -> Flow {
        let length = self.reading.length;
        if self.shape.gaps {
            let mut body = usable;
            while body != 0 {
                if body.count_ones() == u32::from(length) {
                    self.body(body)?;
                }
                body = (body - 1) & usable;
            }
        } else {
            let mut starts = (1..length).fold(usable, |starts, step| starts & usable >> step);

            // Of its own kind, only a higher one can beat a play.
            let is_alike = |old: &Reading| (old.shape, old.length) == (self.reading.shape, length);
            if let Some(old) = self.old.filter(|old| is_alike(old) && self.hand.shapes.suits.is_empty()) {
                starts &= u16::MAX.unbounded_shl((old.level + 2).saturating_sub(length).into());
            }
            while starts != 0 {
                let start = starts.trailing_zeros();
                starts &= starts - 1;
                self.body((u16::MAX >> (16 - length)) << start)?;
            }
        }
        Flow::Continue(())
    }

    fn body(&mut self, body: u16) -> Flow {
        self.reading.level = body.ilog2() as u8;
        let at_best = Reading { suit: if self.hand.shapes.suits.is_empty() { 0 } else { 3 }, ..self.reading };
        if self.old.is_some_and(|old| !self.hand.shapes.beats(at_best, old)) {
            return Flow::Continue(());
        }
        if self.shape.same_suit {
            return self
                .hand
                .suits
                .into_iter()
                .try_for_each(|suit| self.fill(body, body, suit, Chosen::default()));
        }
        self.fill(body, body, if self.shape.all_wild { 0 } else { Subset::MAX }, Chosen::default())
    }

    /// Chooses cards for the levels of the body that are `left`.
    fn fill(&mut self, body: u16, left: u16, among: Subset, chosen: Chosen) -> Flow {
        let (mut left, mut chosen) = (left, chosen);
        // With no wild cards and no suits, there is only one way.
        while left != 0 && self.hand.is_plain && among == Subset::MAX {
            chosen.cards |=
                lowest(self.hand.natural[left.trailing_zeros() as usize], self.shape.width.into());
            left &= left - 1;
        }
        if left != 0 {
            let (level, width) = (left.trailing_zeros() as usize, self.shape.width);
            return self.take(level, width, among, chosen, &mut |search, chosen| {
                search.fill(body, left & (left - 1), among, chosen)
            });
        }
        if !self.hand.shapes.suits.is_empty() {
            let top = chosen.cards & self.hand.natural[self.reading.level as usize];
            self.reading.suit = self.hand.suits.iter().rposition(|suit| suit & top != 0).unwrap_or(0) as u8;
        }
        match &self.shape.kickers {
            Some(kickers) => {
                self.kick(kickers, body, 0, kickers.each.saturating_mul(self.reading.length), chosen)
            }
            None => self.accept(chosen),
        }
    }

    /// Chooses `wanted` more kickers, above the levels already `used` for them.
    fn kick(&mut self, kickers: &Kickers, body: u16, used: u16, wanted: u8, chosen: Chosen) -> Flow {
        if wanted == 0 {
            return self.accept(chosen);
        }
        let neighbours = (body << 1 | body >> 1) & self.shape.levels;
        let spare_wilds =
            if self.hand.is_plain { 0 } else { (self.hand.wild & !chosen.cards).count_ones() as u8 };
        let from = used.checked_ilog2().map_or(0, |top| top as usize + 1);
        for level in (from..self.hand.shapes.levels.len()).filter(|level| body >> level & 1 == 0) {
            let used = used | 1 << level;
            let stock = self.hand.counts[level] + spare_wilds;
            if stock < kickers.width || kickers.not_together.is_some_and(|levels| used & levels == levels) {
                continue;
            }
            for count in 1..=wanted.min(kickers.repeat).min(stock / kickers.width) {
                let cards = count * kickers.width;
                if kickers.no_extension && cards >= self.shape.width && neighbours >> level & 1 == 1 {
                    break;
                }
                if self.hand.is_plain {
                    let cards = chosen.cards | lowest(self.hand.natural[level], cards.into());
                    self.kick(kickers, body, used, wanted - count, Chosen { cards, ..chosen })?;
                    continue;
                }
                self.take(level, cards, Subset::MAX, chosen, &mut |search, chosen| {
                    search.kick(kickers, body, used, wanted - count, chosen)
                })?;
            }
        }
        Flow::Continue(())
    }

    /// Goes on with each distinct way to have `count` cards at a level.
    fn take(
        &mut self,
        level: usize,
        count: u8,
        among: Subset,
        chosen: Chosen,
        then: &mut dyn FnMut(&mut Self, Chosen) -> Flow,
    ) -> Flow {
        let hand = self.hand;
        let natural = hand.natural[level] & among;
        let (count, spare) = (u32::from(count), (hand.wild & !chosen.cards).count_ones());
        for wilds in count.saturating_sub(natural.count_ones())..=spare.min(count) {
            let rest = count - wilds;
            self.take_wilds(
                &hand.wilds,
                level,
                wilds,
                chosen,
                &mut |search, Chosen { cards, stand_ins }| {
                    if hand.shapes.suits.is_empty() {
                        then(search, Chosen { cards: cards | lowest(natural, rest), stand_ins })
                    } else {
                        subsets(natural, rest, cards, &mut |cards| then(search, Chosen { cards, stand_ins }))
                    }
                },
            )?;
        }
        Flow::Continue(())
    }

    /// Goes on with each distinct way to have `count` of these wild cards at a level.
    fn take_wilds(
        &mut self,
        among: &[Wilds],
        level: usize,
        count: u32,
        chosen: Chosen,
        then: &mut dyn FnMut(&mut Self, Chosen) -> Flow,
    ) -> Flow {
        if count == 0 {
            return then(self, chosen);
        }
        let Some((first, rest)) = among.split_first() else { return Flow::Continue(()) };
        let as_itself = first.level == Some(level);
        let may_serve = as_itself || self.hand.shapes.wild_levels >> level & 1 == 1;
        let spare = if may_serve { first.cards & !chosen.cards } else { 0 };
        for taken in (0..=spare.count_ones().min(count)).rev() {
            let stand_ins = chosen.stand_ins + if as_itself { 0 } else { taken as u8 };
            let chosen = Chosen { cards: chosen.cards | lowest(spare, taken), stand_ins };
            self.take_wilds(rest, level, count - taken, chosen, then)?;
        }
        Flow::Continue(())
    }

    /// Wild cards that are played with no other card are only themselves. Of several ranks, they
    /// may all count as the highest.
    fn are_themselves(&self, chosen: Chosen) -> bool {
        let used = self.hand.wilds.iter().filter(|wilds| wilds.cards & chosen.cards != 0);
        let highest = used.filter_map(|wilds| wilds.level).max();
        self.reading.length == 1 && self.shape.kickers.is_none() && highest == Some(self.reading.level.into())
    }

    fn accept(&mut self, mut chosen: Chosen) -> Flow {
        if chosen.stand_ins > 0 && chosen.cards & !self.hand.wild == 0 {
            if !self.are_themselves(chosen) {
                return Flow::Continue(());
            }
            chosen.stand_ins = 0;
        }
        let allowed = (self.shape.wilds.0..=self.shape.wilds.1).contains(&chosen.stand_ins);
        // Without suits, the body has been found to beat it already.
        let shapes = self.hand.shapes;
        if allowed && (shapes.suits.is_empty() || self.old.is_none_or(|old| shapes.beats(self.reading, old)))
        {
            self.found.push(Move { cards: chosen.cards, reading: self.reading });
        }
        if self.found.len() < MOST_MOVES { Flow::Continue(()) } else { Flow::Break(()) }
    }
}

fn subsets(from: Subset, count: u32, chosen: Subset, then: &mut dyn FnMut(Subset) -> Flow) -> Flow {
    if count == 0 {
        return then(chosen);
    }
    let later = |index: usize| from & Subset::MAX << index << 1;
    let mut firsts = bits(from).filter(|&index| later(index).count_ones() + 1 >= count);
    firsts.try_for_each(|index| subsets(later(index), count - 1, chosen | 1 << index, then))
}
