//! One lazy walk through an offer's cards, name, option, number, target and seats, which stops as soon as
//! its caller has seen enough.
//!
//! It tries one of any cards that mean the same, in one order. A script may be fussier than that,
//! so where a selection is refused, its twins and its other orders are tried too.

mod combinations;
mod seats;
mod twins;

use std::cell::OnceCell;
use std::sync::Arc;

use smallvec::SmallVec;

use super::meaning::{Meanings, face_that_matters};

use crate::engine::{Flow, Offer, Question, Res};
use crate::model::combo::Move;
use crate::model::defs::{Answer, CardId, Face, Form, Message, Picked, Str, TargetSlot, Unseen, limits};
use crate::model::table::{Rng, Table};

/// The most cards whose every order is tried.
const REORDERED: usize = 4;

/// So many starts that cannot meet a quota count as one refusal.
const DEAD_ENDS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Open(CardId),
    Blind(Unseen),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// To decide whether a seat is asked. Records depend on the result, so it must not depend on fuel.
    Asking,
    /// To see whether the start of an answer can be finished.
    Finishing,
    /// To give answers that will be offered or chosen.
    Listing,
}

/// Each step returns whether the walk is to stop.
pub(super) struct Enumerator<'a> {
    question: &'a Question,
    index: usize,
    purpose: Purpose,
    emit: &'a mut dyn FnMut(&Flow, &Picked) -> bool,
    /// With a generator, choices are tried in a random order.
    pub rng: Option<&'a mut Rng>,
    /// With a key, cards are tried from the lowest to the highest.
    pub order: Option<&'a dyn Fn(Face) -> i64>,
    /// How many more refusals it will put up with.
    pub budget: usize,
    /// The most answers to give for each number of cards.
    pub per_size: usize,
    /// There may be answers that it has not found.
    pub gave_up: bool,
    /// Why the first selection was refused.
    pub refusal: Option<Message>,
    /// How many more twins and orders of refused selections it will try.
    retries: usize,
    /// How many cards of the answer were given, and are not to be changed.
    given: usize,
    of_this_size: usize,
    emitted: usize,
    refused: usize,
    dead_ends: usize,
    shallow: bool,
    meanings: OnceCell<Meanings>,
}

impl<'a> Enumerator<'a> {
    pub fn new(
        question: &'a Question,
        index: usize,
        purpose: Purpose,
        emit: &'a mut dyn FnMut(&Flow, &Picked) -> bool,
    ) -> Self {
        Self {
            question,
            index,
            purpose,
            emit,
            rng: None,
            order: None,
            budget: limits::SEARCH,
            per_size: usize::MAX,
            gave_up: false,
            refusal: None,
            retries: 0,
            given: 0,
            of_this_size: 0,
            emitted: 0,
            refused: 0,
            dead_ends: 0,
            shallow: false,
            meanings: OnceCell::new(),
        }
    }

    pub fn run(&mut self, flow: &mut Flow, prefix: &Answer) -> Res<()> {
        self.shallow = self.purpose == Purpose::Asking && flow.defs().semantics.has_shallow_search();
        self.retries = if self.shallow { 0 } else { self.budget };
        self.given = prefix.cards.len();
        let stopped = flow.looking(None, |flow| self.cards(flow, &mut prefix.clone()))?;
        self.gave_up |= !stopped && self.offer().more_moves;
        Ok(())
    }

    fn offer(&self) -> &'a Offer {
        &self.question.offers[self.index]
    }

    fn mix<T>(&mut self, items: &mut [T]) {
        if let Some(rng) = &mut self.rng {
            rng.shuffle(items);
        }
    }

    /// The numbers `least..=most`, starting anywhere among them when the walk is random.
    fn range(&mut self, least: i64, most: i64) -> impl Iterator<Item = i64> + use<> {
        let start = self.rng.as_mut().filter(|_| least < most).map_or(least, |rng| rng.between(least, most));
        (start..=most).chain(least..start)
    }

    /// Counts a dead end, and says whether there have been too many.
    fn miss(&mut self, flow: &Flow, refusal: Message) -> Res<bool> {
        self.refusal.get_or_insert(refusal);
        self.refused += 1;
        self.budget = self.budget.saturating_sub(1);
        Ok(self.is_spent(flow))
    }

    fn is_spent(&mut self, flow: &Flow) -> bool {
        let spent = self.budget == 0 || self.purpose != Purpose::Asking && flow.fuel.is_low();
        self.gave_up |= spent;
        spent
    }

    fn alike(&self, table: &Table, one: CardId, other: CardId) -> bool {
        let (ours, theirs) = (table.state(one), table.state(other));
        if ours.face.rank != theirs.face.rank
            || ours.place != theirs.place
            || face_that_matters(table, one) != face_that_matters(table, other)
        {
            return false;
        }
        // Outside a combination, a card's suit says which flushes it may yet be part of.
        let suit_matters =
            table.defs.shapes.has_flushes && self.offer().combination().is_none() && !self.shallow;
        if suit_matters && ours.face.suit != theirs.face.suit {
            return false;
        }
        if self.offer().quotas().iter().any(|quota| quota.key(table, one) != quota.key(table, other)) {
            return false;
        }
        let meanings = || self.meanings.get_or_init(|| Meanings::new(table, Some(self.question.seat)));
        self.shallow || meanings().marks(one) == meanings().marks(other)
    }

    fn cards(&mut self, flow: &mut Flow, answer: &mut Answer) -> Res<bool> {
        let offer = self.offer();
        let closed = answer.name.is_some() || answer.has_tail();
        if offer.combination().is_some() && !closed {
            return self.combinations(flow, answer);
        }
        let mut items: SmallVec<[Item; 24]> = SmallVec::new();
        offer
            .open
            .iter()
            .filter(|card| !answer.cards.contains(card))
            .for_each(|&card| items.push(Item::Open(card)));
        if let Some(order) = self.order {
            items.sort_by_key(
                |item| if let Item::Open(card) = item { order(flow.table.face(*card)) } else { 0 },
            );
        }
        if items.len() + answer.cards.len() != offer.open.len() {
            return Ok(false);
        }
        let Some(blind) = flow.unseen_left(offer, &answer.unseen) else { return Ok(false) };
        // No script can tell one place from another before the card is taken.
        let by_place = self.purpose == Purpose::Listing;
        for unseen in blind {
            items.push(Item::Blind(Unseen { at: unseen.at.filter(|_| by_place), ..unseen }));
        }
        self.mix(&mut items);
        let have = answer.card_count();
        let most = if closed { have.min(offer.most) } else { offer.most };
        for size in self.range(offer.least.max(have) as i64, most as i64) {
            self.of_this_size = 0;
            let stop = match offer.groups() {
                [] => self.choose(flow, answer, &items, size as usize - have)?,
                _ => self.arrange(flow, answer, &items)?,
            };
            if stop && self.of_this_size < self.per_size {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds `count` of the items, trying only one of any that mean the same.
    fn choose(&mut self, flow: &mut Flow, answer: &mut Answer, items: &[Item], count: usize) -> Res<bool> {
        if !self.offer().quotas().is_empty() {
            let open =
                items.iter().filter_map(|item| if let Item::Open(card) = item { Some(*card) } else { None });
            let spare: SmallVec<[CardId; 32]> = open.collect();
            if flow.missed_quota(self.offer(), &answer.cards, &spare, count).is_some() {
                // Quotas that cannot be met together have countless such dead ends.
                self.dead_ends += 1;
                let is_counted = self.dead_ends.is_multiple_of(DEAD_ENDS);
                return if is_counted {
                    self.miss(flow, Message::new("engine.nothing_fits", []))
                } else {
                    Ok(false)
                };
            }
        }
        if count == 0 {
            return self.selection(flow, answer, None);
        }
        if !self.can_spread(flow, &answer.cards, items, count) {
            return Ok(false);
        }
        let mut tried: SmallVec<[Item; 16]> = SmallVec::new();
        let in_any_order = self.purpose == Purpose::Listing && !self.offer().purposes().is_empty();
        let firsts = if in_any_order { items.len() } else { (items.len() + 1).saturating_sub(count) };
        for (at, &item) in items.iter().enumerate().take(firsts) {
            let is_same = |earlier: &Item| match (*earlier, item) {
                (Item::Open(one), Item::Open(other)) => self.alike(&flow.table, one, other),
                (one, other) => one == other,
            };
            if tried.iter().any(is_same) {
                continue;
            }
            tried.push(item);
            match item {
                Item::Open(card) => answer.cards.push(card),
                Item::Blind(unseen) => answer.unseen.push(unseen),
            }
            let stop = if !flow.is_spread(self.offer(), &answer.cards) {
                false
            } else if in_any_order {
                self.choose(flow, answer, &[&items[..at], &items[at + 1..]].concat(), count - 1)?
            } else {
                self.choose(flow, answer, &items[at + 1..], count - 1)?
            };
            match item {
                Item::Open(_) => drop(answer.cards.pop()),
                Item::Blind(_) => drop(answer.unseen.pop()),
            }
            if stop {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether enough of the items agree or differ as they must. Without this look ahead, a large
    /// hand would have countless dead ends that no refusal counts.
    fn can_spread(&self, flow: &Flow, chosen: &[CardId], items: &[Item], count: usize) -> bool {
        let Some(spread) = self.offer().slot().and_then(|slot| slot.spread) else { return true };
        let key = |card: CardId| spread.respect.of(flow.table.face(card));
        let mut keys: Vec<usize> = items
            .iter()
            .filter_map(|item| if let Item::Open(card) = item { Some(key(*card)) } else { None })
            .collect();
        let blind = items.len() - keys.len();
        keys.retain(|&other| chosen.iter().all(|&card| (key(card) == other) == spread.same));
        keys.sort_unstable();
        let runs = keys.chunk_by(|a, b| a == b);
        let most = if spread.same { runs.map(<[usize]>::len).max().unwrap_or(0) } else { runs.count() };
        most + blind >= count
    }

    fn arrange(&mut self, flow: &mut Flow, answer: &mut Answer, items: &[Item]) -> Res<bool> {
        if items.is_empty() {
            return self.names(flow, answer);
        }
        let first = answer.groups.last().copied().unwrap_or(0);
        let last = self.offer().groups().len() - 1;
        // A script may tell twins apart, and with none, their orders are all one answer.
        let is_checked = self.shallow || self.offer().form.check.is_some();
        for (at, &item) in items.iter().enumerate() {
            let Item::Open(card) = item else { continue };
            let is_twin = |earlier: &Item| matches!(*earlier, Item::Open(other) if self.alike(&flow.table, card, other));
            if !is_checked && items[..at].iter().any(is_twin) {
                continue;
            }
            let rest = [&items[..at], &items[at + 1..]].concat();
            for group in self.range(first.into(), last as i64) {
                answer.cards.push(card);
                answer.groups.push(group as u8);
                let stop = self.arrange(flow, answer, &rest)?;
                answer.cards.pop();
                answer.groups.pop();
                if stop {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn attempt(&mut self, flow: &mut Flow, answer: Answer, play: Option<&Move>) -> Res<bool> {
        let Some(play) = play else { return self.names(flow, &answer) };
        self.options(flow, &mut flow.as_combination(self.question, self.index, answer, play))
    }

    fn names(&mut self, flow: &mut Flow, answer: &Answer) -> Res<bool> {
        let kinds = &self.offer().names;
        if kinds.len() < 2 || answer.name.is_some() {
            return self.named(flow, answer.clone());
        }
        let mut names: Vec<Str> = kinds.iter().map(|&kind| flow.defs().kinds.name(kind).clone()).collect();
        self.mix(&mut names);
        for name in names {
            if self.named(flow, Answer { name: Some(name), ..answer.clone() })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn named(&mut self, flow: &mut Flow, answer: Answer) -> Res<bool> {
        match flow.validate_cards(self.question, self.index, answer) {
            Ok(Ok(ref picked)) if picked.play.is_some() => self.readings(flow, picked),
            Ok(Ok(ref mut picked)) => self.options(flow, picked),
            Ok(Err(refusal)) => self.miss(flow, refusal),
            Err(stop) => Err(stop),
        }
    }

    fn readings(&mut self, flow: &mut Flow, picked: &Picked) -> Res<bool> {
        for play in flow.plays_of(self.offer(), &picked.answer).unwrap_or_default() {
            if self.options(flow, &mut Picked { play: Some(Arc::new(play)), ..picked.clone() })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn options(&mut self, flow: &mut Flow, picked: &mut Picked) -> Res<bool> {
        let Some(tail) = picked.form.clone() else { return Ok(false) };
        if tail.options.is_empty() && tail.number.is_none() {
            let is_bare = picked.answer.option.is_none() && picked.answer.number.is_none();
            return Ok(is_bare && self.target(flow, picked, &tail)?);
        }
        let (option, number) = (picked.answer.option.take(), picked.answer.number);
        let (least, most) = match (tail.number, number) {
            (None, None) => (0, 0),
            (Some(range), None) => range,
            (Some((least, most)), Some(number)) => (least.max(number), most.min(number)),
            (None, Some(_)) => return Ok(false),
        };
        for at in self.range(0, tail.options.len().max(1) as i64 - 1) {
            picked.answer.option = tail.options.get(at as usize).cloned();
            if option.is_some() && option != picked.answer.option {
                continue;
            }
            for number in self.range(least, most) {
                picked.answer.number = tail.number.map(|_| number);
                let before = (self.emitted, self.refused);
                if self.target(flow, picked, &tail)? {
                    return Ok(true);
                }
                if before == (self.emitted, self.refused) {
                    // There are too few seats, whatever the number.
                    return Ok(false);
                }
            }
        }
        Ok(false)
    }

    #[inline]
    fn target(&mut self, flow: &mut Flow, picked: &mut Picked, tail: &Form) -> Res<bool> {
        match &tail.target {
            Some(slot) => self.each_target(flow, picked, tail, slot),
            None => Ok(picked.answer.target.is_none() && self.seats(flow, picked, tail)?),
        }
    }

    fn each_target(&mut self, flow: &mut Flow, picked: &Picked, tail: &Form, slot: &TargetSlot) -> Res<bool> {
        let mut targets = flow.targets(picked, slot)?;
        targets.retain(|&target| picked.answer.target.is_none_or(|given| given == target));
        if targets.is_empty() {
            return self.miss(flow, Message::new("engine.no_target", []));
        }
        self.mix(&mut targets);
        for target in targets {
            let mut aimed = picked.clone();
            aimed.answer.target = Some(target);
            if self.seats(flow, &mut aimed, tail)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn finish(&mut self, flow: &mut Flow, picked: &Picked, tail: &Form) -> Res<bool> {
        if let Err(refusal) = flow.validate_whole(picked, tail, self.offer())? {
            return self.miss(flow, refusal);
        }
        if self.offer().is_fallback && flow.exposes_needlessly(self.question, picked)? {
            return self.miss(flow, Message::new("engine.needless_exposure", []));
        }
        self.emitted += 1;
        let enough = if self.purpose == Purpose::Listing && flow.is_shadowed(self.question, picked)? {
            let answer = Answer { way: Some(self.question.way_of(self.index)), ..picked.answer.clone() };
            (self.emit)(flow, &Picked { answer, ..picked.clone() })
        } else {
            (self.emit)(flow, picked)
        };
        if enough || self.is_spent(flow) {
            self.of_this_size = 0;
            return Ok(true);
        }
        self.of_this_size += 1;
        Ok(self.of_this_size >= self.per_size)
    }
}
