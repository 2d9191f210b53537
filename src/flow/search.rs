//! Finding answers: the next picks after any prefix, a random whole answer, or a list of them.
//!
//! All three are one lazy walk through an offer's cards, name, option, number and seats, which
//! stops as soon as its caller has seen enough.

use std::sync::Arc;

use super::judge::draft;
use super::{Flow, Offer, Question, Res};
use crate::defs::{Answer, CardId, Face, Form, Picked, Place, Play, Seat, Seats, Str, Suit, limits};
use crate::table::Rng;

/// What may be added to the start of an answer so that it can still be finished.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Next {
    /// It is a legal answer as it stands.
    pub complete: bool,
    pub cards: Vec<CardId>,
    pub unseen: Vec<Place>,
    /// The groups that the next card may go in.
    pub groups: Vec<Str>,
    pub names: Vec<Str>,
    pub options: Vec<Str>,
    pub number: Option<(i64, i64)>,
    pub seats: Vec<Seat>,
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Open(CardId),
    Blind(Place),
}

/// Each step returns whether the walk is to stop.
struct Walk<'a> {
    question: &'a Question,
    index: usize,
    /// With a generator, choices are tried in a random order.
    rng: Option<&'a mut Rng>,
    /// With a key, cards are tried from the lowest to the highest.
    order: Option<&'a dyn Fn(Face) -> i64>,
    budget: usize,
    /// The most answers to give for each number of cards.
    per_size: usize,
    found: usize,
    emit: &'a mut dyn FnMut(&Picked) -> bool,
}

impl<'a> Walk<'a> {
    fn new(question: &'a Question, index: usize, emit: &'a mut dyn FnMut(&Picked) -> bool) -> Self {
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

    fn run(&mut self, flow: &mut Flow, prefix: &Answer) -> Res<()> {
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
            let mut rest: Vec<CardId> = offer.cards_of(play).collect();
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
    /// What picking a card amounts to: two cards with one meaning are one choice.
    pub fn meaning(&self, card: CardId) -> (Face, Place) {
        let (state, defs) = (self.table.state(card), self.defs());
        if defs.suits_matter() || !defs.kinds[state.face.kind].plain {
            return (state.face, state.place);
        }
        (Face::new(Default::default(), Suit::None, state.face.rank), state.place)
    }

    /// An answer with all that makes no difference taken out, so that equal ones compare equal.
    pub fn gist(&self, picked: &Picked) -> impl std::hash::Hash + Eq + use<> {
        let mut answer = Answer { name: None, ..picked.answer.clone() };
        let mut cards: Vec<_> = answer.cards.drain(..).map(|card| self.meaning(card)).collect();
        if answer.groups.is_empty() {
            cards.sort_unstable();
        }
        if !picked.form.as_ref().and_then(|form| form.seats.as_ref()).is_some_and(|slot| slot.ordered) {
            answer.seats.sort_unstable();
        }
        answer.unseen.sort_unstable();
        (
            answer,
            cards,
            picked.card.as_ref().map(|card| card.face.kind),
            picked.play.as_ref().map(|play| play.reading),
        )
    }

    fn alike(&self, one: Item, other: Item) -> bool {
        match (one, other) {
            (Item::Open(one), Item::Open(other)) => {
                self.table.face(one).rank == self.table.face(other).rank
                    && self.meaning(one) == self.meaning(other)
            }
            _ => one == other,
        }
    }

    /// The first whole answer that takes up an offer and starts with `prefix`.
    fn complete(
        &mut self,
        question: &Question,
        index: usize,
        prefix: &Answer,
        rng: Option<&mut Rng>,
    ) -> Res<Option<Picked>> {
        let mut first = None;
        let mut emit = |picked: &Picked| first.replace(picked.clone()).is_none();
        Walk { rng: rng.map(|rng| &mut *rng), ..Walk::new(question, index, &mut emit) }.run(self, prefix)?;
        Ok(first)
    }

    pub(super) fn is_viable(&mut self, question: &Question, index: usize) -> Res<bool> {
        let offer = &question.offers[index];
        let tail = offer.tail();
        if offer.least > offer.most.min(offer.open.len() + offer.blind.len()) {
            return Ok(false);
        }
        let only_cards =
            offer.wanted.is_none() && tail.seats.is_none() && tail.number.is_none() && tail.check.is_none();
        if only_cards && offer.slot().is_none_or(|slot| slot.spread.is_none()) {
            return Ok(offer.combination().is_none() || !offer.moves.is_empty());
        }
        Ok(self.complete(question, index, &Answer::new(&offer.form.verb), None)?.is_some())
    }

    /// A legal answer chosen at random: evenly among single cards, combinations, other verbs and passing.
    pub fn sample(&mut self, question: &Question, rng: &mut Rng) -> Res<Picked> {
        let weight = |offer: &Offer| match (offer.combination(), offer.most) {
            (Some(_), _) => offer.moves.len(),
            (None, 1) => (offer.open.len() + offer.blind.len()).max(1),
            (None, _) => 1,
        };
        let total = question.for_bots().map(|(_, offer)| weight(offer)).sum::<usize>()
            + usize::from(question.may_pass);
        let mut ticket = rng.below(total.max(1));
        for (index, offer) in question.for_bots() {
            if ticket < weight(offer) {
                if let Some(picked) = self.sample_offer(question, index, rng)? {
                    return Ok(picked);
                }
                break;
            }
            ticket -= weight(offer);
        }
        Ok(Picked { event: question.event, ..Picked::pass(question.seat) })
    }

    pub fn sample_offer(&mut self, question: &Question, index: usize, rng: &mut Rng) -> Res<Option<Picked>> {
        let start = Answer::new(&question.offers[index].form.verb);
        match self.complete(question, index, &start, Some(rng))? {
            None => self.complete(question, index, &start, None),
            found => Ok(found),
        }
    }

    /// Up to `most` distinct answers that take up one offer.
    pub fn list_offer(&mut self, question: &Question, index: usize, most: usize) -> Res<Vec<Picked>> {
        self.list_some(question, index, most, usize::MAX, None)
    }

    /// Like [`Self::list_offer`], but at most `per_size` for each number of cards, lowest `order` first.
    pub fn list_some(
        &mut self,
        question: &Question,
        index: usize,
        most: usize,
        per_size: usize,
        order: Option<&dyn Fn(Face) -> i64>,
    ) -> Res<Vec<Picked>> {
        let mut list = Vec::new();
        let mut emit = |picked: &Picked| {
            list.push(picked.clone());
            list.len() >= most
        };
        let start = Answer::new(&question.offers[index].form.verb);
        Walk { per_size, order: order.map(|order| order as _), ..Walk::new(question, index, &mut emit) }
            .run(self, &start)?;
        Ok(list)
    }

    /// Up to `most` distinct answers, with passing last.
    pub fn list(&mut self, question: &Question, most: usize) -> Res<Vec<Picked>> {
        let mut list = Vec::new();
        for (index, _) in question.viable() {
            if list.len() < most {
                list.extend(self.list_offer(question, index, most - list.len())?);
            }
        }
        list.extend(
            (question.may_pass && list.len() < most)
                .then(|| Picked { event: question.event, ..Picked::pass(question.seat) }),
        );
        Ok(list)
    }

    /// The picks that may follow `prefix`. Each of them leads on to some legal answer.
    pub fn next(&mut self, question: &Question, prefix: &Answer) -> Res<Next> {
        let mut next = Next { complete: self.judge(question, prefix)?.is_ok(), ..Next::default() };
        for (index, offer) in question.viable().filter(|(_, offer)| offer.form.verb == prefix.verb) {
            let leads_on = |flow: &mut Self, add: &dyn Fn(&mut Answer)| {
                let mut longer = prefix.clone();
                add(&mut longer);
                flow.refuelled(|flow| flow.complete(question, index, &longer, None))
                    .map(|found| found.is_some())
            };
            let after_name = prefix.option.is_some() || prefix.number.is_some() || !prefix.seats.is_empty();
            if prefix.name.is_none() && !after_name {
                let group = prefix.groups.last().copied().unwrap_or(0);
                for &card in &offer.open {
                    let add = |answer: &mut Answer| {
                        answer.cards.push(card);
                        answer.groups.extend(offer.groups().first().map(|_| group));
                    };
                    next.cards
                        .extend((!prefix.cards.contains(&card) && leads_on(self, &add)?).then_some(card));
                }
                for place in offer.blind.iter().map(|&card| self.table.state(card).place).collect::<Vec<_>>()
                {
                    next.unseen.extend(
                        (!next.unseen.contains(&place)
                            && leads_on(self, &|answer| answer.unseen.push(place))?)
                        .then_some(place),
                    );
                }
                next.groups.extend(offer.groups().iter().filter(|_| !next.cards.is_empty()).cloned());
                for name in self.possible_names(offer, prefix) {
                    next.names
                        .extend(leads_on(self, &|answer| answer.name = Some(name.clone()))?.then_some(name));
                }
            }
            let named = prefix.name.is_some() || offer.names.len() < 2;
            let enough = (offer.least..=offer.most).contains(&prefix.card_count());
            if !named || !enough || !prefix.cards.iter().all(|card| offer.open.contains(card)) {
                continue;
            }
            let Ok(Picked { form: Some(tail), .. }) =
                self.looking(None, |flow| flow.judge_cards(question, index, prefix.clone()))?
            else {
                continue;
            };
            if prefix.option.is_none() && !tail.options.is_empty() {
                for option in &tail.options {
                    next.options.extend(
                        leads_on(self, &|answer| answer.option = Some(option.clone()))?
                            .then(|| option.clone()),
                    );
                }
            } else if prefix.number.is_none() && tail.number.is_some() {
                next.number = tail.number;
            } else if tail.seats.is_some() {
                for seat in self.table.seats().collect::<Seats>() {
                    next.seats.extend(
                        (!next.seats.contains(&seat) && leads_on(self, &|answer| answer.seats.push(seat))?)
                            .then_some(seat),
                    );
                }
            }
        }
        Ok(next)
    }

    fn possible_names(&self, offer: &Offer, prefix: &Answer) -> Vec<Str> {
        let defs = self.defs();
        let names: Vec<Str> = match offer.combination() {
            Some(_) if !prefix.cards.iter().all(|card| offer.open.contains(card)) => Vec::new(),
            Some(combination) => {
                let readings = self.combo_hand(&prefix.cards, combination.wild.as_deref()).readings();
                readings.into_iter().map(|reading| defs.shapes.label(reading).into()).collect()
            }
            None => offer.names.iter().map(|&kind| defs.kinds.name(kind).clone()).collect(),
        };
        if names.len() > 1 { names } else { Vec::new() }
    }
}
