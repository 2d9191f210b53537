//! The search of a hand for one shape at one length.

use std::ops::ControlFlow;

use super::{Hand, Ladder, MOST_MOVES, Move, Subset, Wilds, bits, lowest};
use crate::model::defs::{Kickers, Reading, Shape};

/// The cards chosen so far, and how many wild ones among them stand for something else.
#[derive(Clone, Copy, Default)]
struct Chosen {
    cards: Subset,
    stand_ins: u8,
}

/// The cards that may fill one place of a shape.
#[derive(Clone, Copy)]
struct Rung {
    natural: Subset,
    /// A bit for each level that belongs there.
    levels: u16,
}

pub(super) struct Search<'a> {
    pub hand: &'a Hand<'a>,
    /// The order that the body follows.
    pub ladder: &'a Ladder,
    pub shape: &'a Shape,
    pub reading: Reading,
    pub old: Option<Reading>,
    pub found: &'a mut Vec<Move>,
}

type Progress = ControlFlow<()>;

impl Search<'_> {
    /// The levels that some places of the body stand for.
    #[inline]
    fn levels_at(&self, places: u16) -> u16 {
        if !self.shape.in_runs {
            return places;
        }
        bits(places.into()).fold(0, |levels, place| levels | self.hand.shapes.runs[place].levels)
    }

    pub fn bodies(&mut self, usable: u16) -> Progress {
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
        Progress::Continue(())
    }

    fn body(&mut self, body: u16) -> Progress {
        self.reading.level = body.ilog2() as u8;
        let at_best = Reading { suit: if self.hand.shapes.suits.is_empty() { 0 } else { 4 }, ..self.reading };
        if self.old.is_some_and(|old| !self.hand.shapes.beats(at_best, old)) {
            return Progress::Continue(());
        }
        if self.shape.same_suit {
            let suits = &self.hand.suits[..if self.hand.suits[4] == 0 { 4 } else { 5 }];
            return suits.iter().copied().try_for_each(|suit| self.fill(body, body, suit, Chosen::default()));
        }
        self.fill(body, body, if self.shape.all_wild { 0 } else { Subset::MAX }, Chosen::default())
    }

    /// Chooses cards for the levels of the body that are `left`.
    fn fill(&mut self, body: u16, left: u16, among: Subset, chosen: Chosen) -> Progress {
        let (mut left, mut chosen) = (left, chosen);
        // With no wild cards and no suits, there is only one way.
        while left != 0 && self.hand.is_plain && among == Subset::MAX && !self.shape.in_runs {
            chosen.cards |=
                lowest(self.ladder.natural[left.trailing_zeros() as usize], self.shape.width.into());
            left &= left - 1;
        }
        if left != 0 {
            let place = left.trailing_zeros() as usize;
            let rung = Rung {
                natural: self.ladder.natural[place] & among & !chosen.cards,
                levels: self.levels_at(1 << place),
            };
            return self.take(rung, self.shape.width, chosen, &mut |search, chosen| {
                search.fill(body, left & (left - 1), among, chosen)
            });
        }
        if !self.hand.shapes.suits.is_empty() {
            let top = chosen.cards & self.ladder.natural[self.reading.level as usize];
            self.reading.suit = self.hand.suits.iter().rposition(|suit| suit & top != 0).unwrap_or(0) as u8;
        }
        match &self.shape.kickers {
            Some(kickers) => {
                self.kick(kickers, body, 0, kickers.each.saturating_mul(self.reading.length), chosen)
            }
            None => self.accept(chosen, body, 0),
        }
    }

    /// Chooses `wanted` more kickers, above the levels already `used` for them.
    fn kick(&mut self, kickers: &Kickers, body: u16, used: u16, wanted: u8, chosen: Chosen) -> Progress {
        if wanted == 0 {
            return self.accept(chosen, body, used);
        }
        let neighbours = self.levels_at((body << 1 | body >> 1) & self.shape.levels);
        let (taken, sets) = (self.levels_at(body), &self.hand.sets);
        let spare_wilds =
            if self.hand.is_plain { 0 } else { (self.hand.wild & !chosen.cards).count_ones() as u8 };
        let from = used.checked_ilog2().map_or(0, |top| top as usize + 1);
        for level in (from..self.hand.shapes.levels.len()).filter(|level| taken >> level & 1 == 0) {
            let used = used | 1 << level;
            let stock = sets.counts[level] + spare_wilds;
            if stock < kickers.width || kickers.not_together.is_some_and(|levels| used & levels == levels) {
                continue;
            }
            for count in 1..=wanted.min(kickers.repeat).min(stock / kickers.width) {
                let cards = count * kickers.width;
                if kickers.no_extension && cards >= self.shape.width && neighbours >> level & 1 == 1 {
                    break;
                }
                if self.hand.is_plain {
                    let cards = chosen.cards | lowest(sets.natural[level], cards.into());
                    self.kick(kickers, body, used, wanted - count, Chosen { cards, ..chosen })?;
                    continue;
                }
                let rung = Rung { natural: sets.natural[level], levels: 1 << level };
                self.take(rung, cards, chosen, &mut |search, chosen| {
                    search.kick(kickers, body, used, wanted - count, chosen)
                })?;
            }
        }
        Progress::Continue(())
    }

    /// Goes on with each distinct way to have `count` cards at a level.
    fn take(
        &mut self,
        rung: Rung,
        count: u8,
        chosen: Chosen,
        then: &mut dyn FnMut(&mut Self, Chosen) -> Progress,
    ) -> Progress {
        let hand = self.hand;
        if !self.shape.identical || rung.natural == 0 {
            return self.take_any(rung, count, chosen, then);
        }
        let mut kinds = hand.kinds.iter().map(|(_, cards)| cards & rung.natural).filter(|&cards| cards != 0);
        kinds.try_for_each(|natural| self.take_any(Rung { natural, ..rung }, count, chosen, then))
    }

    fn take_any(
        &mut self,
        rung: Rung,
        count: u8,
        chosen: Chosen,
        then: &mut dyn FnMut(&mut Self, Chosen) -> Progress,
    ) -> Progress {
        let (hand, natural) = (self.hand, rung.natural);
        let (count, spare) = (u32::from(count), (hand.wild & !chosen.cards).count_ones());
        for wilds in count.saturating_sub(natural.count_ones())..=spare.min(count) {
            let rest = count - wilds;
            self.take_wilds(
                &hand.wilds,
                rung.levels,
                wilds,
                chosen,
                &mut |search, Chosen { cards, stand_ins }| {
                    if hand.shapes.suits.is_empty() && !hand.is_exact {
                        then(search, Chosen { cards: cards | lowest(natural, rest), stand_ins })
                    } else {
                        subsets(natural, rest, cards, &mut |cards| then(search, Chosen { cards, stand_ins }))
                    }
                },
            )?;
        }
        Progress::Continue(())
    }

    /// Goes on with each distinct way to have `count` of these wild cards at one of some levels.
    fn take_wilds(
        &mut self,
        among: &[Wilds],
        levels: u16,
        count: u32,
        chosen: Chosen,
        then: &mut dyn FnMut(&mut Self, Chosen) -> Progress,
    ) -> Progress {
        if count == 0 {
            return then(self, chosen);
        }
        let Some((first, rest)) = among.split_first() else { return Progress::Continue(()) };
        let as_itself = first.level.is_some_and(|level| levels >> level & 1 == 1);
        let may_serve = as_itself || self.hand.shapes.wild_levels & levels != 0;
        let spare = if may_serve { first.cards & !chosen.cards } else { 0 };
        for taken in (0..=spare.count_ones().min(count)).rev() {
            let stand_ins = chosen.stand_ins + if as_itself { 0 } else { taken as u8 };
            let is_exact = self.hand.is_exact;
            let mut go_on =
                |cards| self.take_wilds(rest, levels, count - taken, Chosen { cards, stand_ins }, then);
            if is_exact {
                subsets(spare, taken, chosen.cards, &mut go_on)?;
            } else {
                go_on(chosen.cards | lowest(spare, taken))?;
            }
        }
        Progress::Continue(())
    }

    /// Wild cards that are played with no other card are only themselves. Of several ranks, they
    /// may all count as the highest.
    fn are_themselves(&self, chosen: Chosen) -> bool {
        let used = self.hand.wilds.iter().filter(|wilds| wilds.cards & chosen.cards != 0);
        let highest = used.filter_map(|wilds| wilds.level).max();
        self.reading.length == 1
            && self.shape.kickers.is_none()
            && highest.is_some_and(|level| self.levels_at(1 << self.reading.level) >> level & 1 == 1)
    }

    fn accept(&mut self, mut chosen: Chosen, body: u16, kickers: u16) -> Progress {
        if chosen.stand_ins > 0 && chosen.cards & !self.hand.wild == 0 {
            if !self.are_themselves(chosen) {
                return Progress::Continue(());
            }
            chosen.stand_ins = 0;
        }
        let allowed = (self.shape.wilds.0..=self.shape.wilds.1).contains(&chosen.stand_ins);
        // Without suits, the body has been found to beat it already.
        let shapes = self.hand.shapes;
        if allowed && (shapes.suits.is_empty() || self.old.is_none_or(|old| shapes.beats(self.reading, old)))
        {
            self.found.push(Move { cards: chosen.cards, reading: self.reading, body, kickers });
        }
        if self.found.len() < MOST_MOVES { Progress::Continue(()) } else { Progress::Break(()) }
    }
}

fn subsets(from: Subset, count: u32, chosen: Subset, then: &mut dyn FnMut(Subset) -> Progress) -> Progress {
    if count == 0 {
        return then(chosen);
    }
    let later = |index: usize| from & Subset::MAX << index << 1;
    let mut firsts = bits(from).filter(|&index| later(index).count_ones() + 1 >= count);
    firsts.try_for_each(|index| subsets(later(index), count - 1, chosen | 1 << index, then))
}
