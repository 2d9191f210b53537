//! One lazy walk through an offer's cards, name, option, number and seats, which stops as soon as
//! its caller has seen enough.

use std::sync::Arc;

use super::judge::draft;
use super::{Flow, Offer, Question, Res};
use crate::defs::{Answer, CardId, Face, Form, Picked, Place, Play, Seat, Str, limits};
use crate::table::Rng;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Open(CardId),
    Blind(Place),
}

/// Each step returns whether the walk is to stop.
pub(super) struct Walk<'a> {
    pub question: &'a Question,
    pub index: usize,
    /// With a generator, choices are tried in a random order.
    pub rng: Option<&'a mut Rng>,
    /// With a key, cards are tried from the lowest to the highest.
    pub order: Option<&'a dyn Fn(Face) -> i64>,
    pub budget: usize,
    /// The most answers to give for each number of cards.
    pub per_size: usize,
    pub found: usize,
    pub emit: &'a mut dyn FnMut(&Picked) -> bool,
}

impl<'a> Walk<'a> {
    pub fn new(question: &'a Question, index: usize, emit: &'a mut dyn FnMut(&Picked) -> bool) -> Self {
        Self {
            question,
            index,
            rng: None,
            order: None,
            budget: limits::SEARCH,
            per_size: usize::MAX,
            found: 0,
            emit,
        }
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
    fn miss(&mut self) -> Res<bool> {
        self.budget = self.budget.saturating_sub(1);
        Ok(self.budget == 0)
    }

    pub fn run(&mut self, flow: &mut Flow, prefix: &Answer) -> Res<()> {
        flow.looking(None, |flow| self.cards(flow, &mut prefix.clone())).map(drop)
    }

    fn cards(&mut self, flow: &mut Flow, answer: &mut Answer) -> Res<bool> {
        let offer = self.offer();
        let closed = answer.name.is_some()
            || answer.option.is_some()
            || answer.number.is_some()
            || !answer.seats.is_empty();
        if offer.combination().is_some() && !closed {
            return self.combinations(flow, answer);
        }
        let open =
            offer.open.iter().filter(|card| !answer.cards.contains(card)).map(|&card| Item::Open(card));
        let mut items: smallvec::SmallVec<[Item; 24]> = open.collect();
        if let Some(order) = self.order {
            items.sort_by_key(
                |item| if let Item::Open(card) = item { order(flow.table.face(*card)) } else { 0 },
            );
        }
        if items.len() + answer.cards.len() != offer.open.len() {
            return Ok(false);
        }
        let mut blind: Vec<Place> = offer.blind.iter().map(|&card| flow.table.state(card).place).collect();
        for place in &answer.unseen {
            let Some(at) = blind.iter().position(|other| other == place) else { return Ok(false) };
            blind.remove(at);
        }
        items.extend(blind.into_iter().map(Item::Blind));
        self.mix(&mut items);
        let have = answer.card_count();
        let most = if closed { have.min(offer.most) } else { offer.most };
        for size in self.range(offer.least.max(have) as i64, most as i64) {
            self.found = 0;
            let stop = match offer.groups() {
                [] => self.choose(flow, answer, &items, size as usize - have)?,
                _ => self.arrange(flow, answer, &items)?,
            };
            if stop && self.found < self.per_size {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds `count` of the items, trying only one of any that mean the same.
    fn choose(&mut self, flow: &mut Flow, answer: &mut Answer, items: &[Item], count: usize) -> Res<bool> {
        if count == 0 {
            return self.names(flow, answer);
        }
        for (at, &item) in items.iter().enumerate().take((items.len() + 1).saturating_sub(count)) {
            if items[..at].iter().any(|&earlier| flow.alike(earlier, item)) {
                continue;
            }
            match item {
                Item::Open(card) => answer.cards.push(card),
                Item::Blind(place) => answer.unseen.push(place),
            }
            let fits = flow.is_spread(self.offer(), &answer.cards);
            let stop = fits && self.choose(flow, answer, &items[at + 1..], count - 1)?;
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

    fn arrange(&mut self, flow: &mut Flow, answer: &mut Answer, items: &[Item]) -> Res<bool> {
        if items.is_empty() {
            return self.names(flow, answer);
        }
        let (first, last) = (answer.groups.last().copied().unwrap_or(0), self.offer().groups().len() - 1);
        for (at, &item) in items.iter().enumerate() {
            let Item::Open(card) = item else { continue };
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

    fn combinations(&mut self, flow: &mut Flow, prefix: &Answer) -> Res<bool> {
        let offer = self.offer();
        for at in self.range(0, offer.moves.len() as i64 - 1) {
            let play = &offer.moves[at as usize];
            // The move holds the first cards of each rank, and the prefix may hold their equals.
            let mut rest: crate::defs::CardIds = offer.cards_of(play).collect();
            let mut covers = |&card| {
                rest.iter()
                    .position(|&other| flow.alike(Item::Open(card), Item::Open(other)))
                    .map(|at| rest.remove(at))
            };
            if !prefix.cards.iter().all(|card| offer.open.contains(card) && covers(card).is_some()) {
                continue;
            }
            let mut answer = prefix.clone();
            for card in rest {
                let unused = |other: &&CardId| {
                    !answer.cards.contains(other) && flow.alike(Item::Open(card), Item::Open(**other))
                };
                let card = if answer.cards.contains(&card) {
                    offer.open.iter().find(unused).copied()
                } else {
                    Some(card)
                };
                answer.cards.extend(card);
            }
            let shapes = &flow.table.defs.shapes;
            answer.cards.sort_by_key(|&card| shapes.level_of[flow.table.face(card).kind.0 as usize]);
            if offer.moves.iter().any(|other| other.cards == play.cards && other.reading != play.reading) {
                answer.name = Some(shapes.label(play.reading).into());
            }
            let made =
                Arc::new(Play { reading: play.reading, cards: answer.cards.iter().copied().collect() });
            if self.options(flow, Picked { play: Some(made), ..draft(self.question, self.index, answer) })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn names(&mut self, flow: &mut Flow, answer: &Answer) -> Res<bool> {
        let mut names: smallvec::SmallVec<[Option<Str>; 1]> = match self.offer().names.as_slice() {
            kinds @ [_, _, ..] if answer.name.is_none() => {
                kinds.iter().map(|&kind| Some(flow.defs().kinds.name(kind).clone())).collect()
            }
            _ => smallvec::smallvec![answer.name.clone()],
        };
        self.mix(&mut names);
        for name in names {
            let stop = match flow.judge_cards(self.question, self.index, Answer { name, ..answer.clone() })? {
                Ok(picked) => self.options(flow, picked)?,
                Err(_) => self.miss()?,
            };
            if stop {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn options(&mut self, flow: &mut Flow, mut picked: Picked) -> Res<bool> {
        let Some(tail) = picked.form.clone() else { return Ok(false) };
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
                if self.seats(flow, &mut picked, &tail)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn seats(&mut self, flow: &mut Flow, picked: &mut Picked, tail: &Form) -> Res<bool> {
        let given = std::mem::take(&mut picked.answer.seats);
        for &seat in &given {
            if flow.judge_seat(picked, tail, seat)?.is_err() {
                picked.answer.seats = given;
                return self.miss();
            }
            picked.answer.seats.push(seat);
        }
        let Some(slot) = &tail.seats else { return self.finish(flow, picked, tail) };
        let mut pool = slot.from.clone().unwrap_or_else(|| flow.table.living(picked.seat));
        pool.retain(|seat| !(slot.not_self && *seat == picked.seat));
        self.mix(&mut pool);
        let most = slot.most.min(if slot.repeats { limits::SEARCH } else { pool.len() });
        for size in self.range(slot.least.max(given.len()) as i64, most as i64) {
            if self.add_seats(flow, picked, tail, &pool, size as usize - given.len())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn add_seats(
        &mut self,
        flow: &mut Flow,
        picked: &mut Picked,
        tail: &Form,
        pool: &[Seat],
        count: usize,
    ) -> Res<bool> {
        let Some(slot) = tail.seats.as_ref().filter(|_| count > 0) else {
            return self.finish(flow, picked, tail);
        };
        for (at, &seat) in pool.iter().enumerate() {
            let stop = if !slot.repeats && picked.answer.seats.contains(&seat) {
                false
            } else if flow.judge_seat(picked, tail, seat)?.is_err() {
                self.miss()?
            } else {
                picked.answer.seats.push(seat);
                let rest = if slot.ordered { pool } else { &pool[at + usize::from(!slot.repeats)..] };
                let stop = self.add_seats(flow, picked, tail, rest, count - 1)?;
                picked.answer.seats.pop();
                stop
            };
            if stop {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn finish(&mut self, flow: &mut Flow, picked: &Picked, tail: &Form) -> Res<bool> {
        if flow.judge_whole(picked, tail, self.offer())?.is_err() {
            return self.miss();
        }
        if (self.emit)(picked) {
            self.found = 0;
            return Ok(true);
        }
        self.found += 1;
        Ok(self.found >= self.per_size)
    }
}

impl Flow {
    fn alike(&self, one: Item, other: Item) -> bool {
        match (one, other) {
            (Item::Open(one), Item::Open(other)) => {
                self.table.face(one).rank == self.table.face(other).rank
                    && self.meaning(one) == self.meaning(other)
            }
            _ => one == other,
        }
    }
}
