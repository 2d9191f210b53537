//! One lazy walk through an offer's cards, name, option, number and seats, which stops as soon as
//! its caller has seen enough.
//!
//! It tries one of any cards that mean the same, in one order. A script may be fussier than that,
//! so where a selection is refused, its twins and its other orders are tried too.

use std::cell::OnceCell;
use std::sync::Arc;

use smallvec::SmallVec;

use super::meaning::{Meanings, face_that_matters};
use super::validate::draft;
use super::variants;
use crate::engine::{Flow, Offer, Question, Res};
use crate::model::combo::Move;
use crate::model::defs::{
    Answer, CardId, CardIds, Face, Form, Id, Message, Picked, Play, Reading, Seat, Seats, Str, Unseen, limits,
};
use crate::model::table::{Rng, Table};

/// The most cards whose every order is tried.
const REORDERED: usize = 4;

/// Cards of two ranks that may stand for each other, in up to this many ways, are all listed.
const SUBSTITUTIONS: usize = 1_000;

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
        let meanings = || self.meanings.get_or_init(|| Meanings::new(table, Some(self.question.seat)));
        self.shallow || meanings().marks(one) == meanings().marks(other)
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
        let mut items: SmallVec<[Item; 24]> = open.collect();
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
        items.extend(
            blind
                .into_iter()
                .map(|unseen| Item::Blind(Unseen { at: unseen.at.filter(|_| by_place), ..unseen })),
        );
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
        if count == 0 {
            return self.selection(flow, answer, None);
        }
        if !self.can_spread(flow, &answer.cards, items, count) {
            return Ok(false);
        }
        let mut tried: SmallVec<[Item; 16]> = SmallVec::new();
        for (at, &item) in items.iter().enumerate().take((items.len() + 1).saturating_sub(count)) {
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
            let stop = if flow.is_spread(self.offer(), &answer.cards) {
                self.choose(flow, answer, &items[at + 1..], count - 1)?
            } else {
                false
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

    /// Whether one card can take another's place in a combination.
    fn is_equivalent(&self, table: &Table, reading: Reading, one: CardId, other: CardId) -> bool {
        let shapes = &table.defs.shapes;
        let ours = table.face(one);
        let theirs = table.face(other);
        let wild = self.offer().combination().and_then(|wanted| wanted.wild.as_ref());
        let is_wild = |card| wild.is_some_and(|wild| table.matches(card, wild));
        let suit_matters = !shapes.suits.is_empty() || shapes.shapes[reading.shape as usize].same_suit;
        shapes.level_of[ours.kind.index()] == shapes.level_of[theirs.kind.index()]
            && is_wild(one) == is_wild(other)
            && (ours.suit == theirs.suit || is_wild(one) || !suit_matters)
    }

    fn combinations(&mut self, flow: &mut Flow, prefix: &Answer) -> Res<bool> {
        let offer = self.offer();
        if !prefix.cards.iter().all(|card| offer.open.contains(card)) {
            return Ok(false);
        }
        let pool: CardIds = offer.open.iter().copied().filter(|card| !prefix.cards.contains(card)).collect();
        let has_marked = !self.shallow && self.rng.is_none() && self.has_unlike_equals(&flow.table, &pool);
        for at in self.range(0, offer.moves.len() as i64 - 1) {
            let play = &offer.moves[at as usize];
            // The move holds the first cards of each rank, and the prefix may hold their equals.
            let may_replace = |one, other| self.is_equivalent(&flow.table, play.reading, one, other);
            let mut rest: CardIds = offer.cards_of(play).collect();
            let mut covers = |&card| {
                let place = rest.iter().position(|&other| other == card);
                let place = place.or_else(|| {
                    rest.iter().position(|&other| may_replace(card, other) && !prefix.cards.contains(&other))
                });
                place.map(|place| rest.remove(place)).is_some()
            };
            if !prefix.cards.iter().all(&mut covers) {
                continue;
            }
            let mut selections: SmallVec<[CardIds; 1]> = smallvec::smallvec![rest];
            if has_marked {
                let alike = |one, other| self.alike(&flow.table, one, other);
                selections =
                    variants::replacements(&selections[0], &pool, &may_replace, &alike, SUBSTITUTIONS).into();
                self.gave_up |= selections.len() == SUBSTITUTIONS;
            }
            for cards in selections {
                let mut answer = prefix.clone();
                answer.cards.extend(cards);
                if self.selection(flow, &answer, Some(play))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether the matcher takes any two of these cards for equals that are different choices.
    fn has_unlike_equals(&self, table: &Table, pool: &[CardId]) -> bool {
        let shapes = &table.defs.shapes;
        let wild = self.offer().combination().and_then(|wanted| wanted.wild.as_ref());
        let is_wild = |card| wild.is_some_and(|wild| table.matches(card, wild));
        let level = |card| shapes.level_of[table.face(card).kind.index()];
        pool.iter().enumerate().any(|(index, &one)| {
            pool[..index].iter().any(|&other| {
                let by_suit = !shapes.suits.is_empty() && table.face(one).suit != table.face(other).suit;
                level(one) == level(other) && (!by_suit || is_wild(one)) && !self.alike(table, one, other)
            })
        })
    }

    /// Goes on with some cards, and if nothing comes of them, with their twins and in other orders.
    fn selection(&mut self, flow: &mut Flow, answer: &Answer, play: Option<&Move>) -> Res<bool> {
        let (emitted, refused) = (self.emitted, self.refused);
        let mut sorted = None;
        if play.is_some() {
            let (table, answer) = (&flow.table, sorted.insert(answer.clone()));
            answer.cards.sort_by_key(|&card| table.defs.shapes.level_of[table.face(card).kind.index()]);
        }
        if self.attempt(flow, sorted.unwrap_or_else(|| answer.clone()), play)? {
            return Ok(true);
        }
        if self.emitted > emitted || self.refused == refused || self.shallow {
            return Ok(false);
        }
        let budget = self.budget;
        for cards in self.other_selections(&flow.table, answer, play) {
            let mut other = answer.clone();
            other.cards[self.given..].copy_from_slice(&cards);
            let stop = self.attempt(flow, other, play)?;
            self.retries = self.retries.saturating_sub(budget - self.budget);
            let is_out = self.budget == 0 || self.retries == 0;
            self.budget = budget;
            if stop || self.emitted > emitted {
                return Ok(stop);
            }
            if is_out {
                break;
            }
        }
        if self.retries == 0 {
            self.gave_up |= self.has_false_twins(&flow.table, &answer.cards[self.given..]);
        }
        Ok(false)
    }

    fn other_selections(&self, table: &Table, answer: &Answer, play: Option<&Move>) -> Vec<CardIds> {
        let (offer, (given, own)) = (self.offer(), answer.cards.split_at(self.given));
        let is_twin = |one, other| {
            self.alike(table, one, other)
                && play.is_none_or(|play| self.is_equivalent(table, play.reading, one, other))
        };
        let has_twin = |&card: &CardId| offer.open.iter().any(|&other| other != card && is_twin(card, other));
        let is_tested =
            offer.form.check.is_some() || offer.form.seats.as_ref().is_some_and(|slot| slot.filter.is_some());
        let reorders = is_tested && (2..=REORDERED).contains(&own.len());
        if self.retries == 0 || !reorders && !own.iter().any(has_twin) {
            return Vec::new();
        }
        let pool: CardIds = offer.open.iter().copied().filter(|card| !given.contains(card)).collect();
        let mut all = variants::replacements(own, &pool, &is_twin, &|_, _| false, self.retries + 1);
        if reorders {
            all = all.iter().flat_map(|cards| variants::orders(cards)).take(self.retries + 1).collect();
        }
        // A combination was tried in the order of its ranks, which need not be this one.
        all.retain(|cards| cards[..] != *own || reorders && play.is_some());
        all
    }

    /// Whether any of these cards has a twin that differs in its suit or in a hidden variable.
    fn has_false_twins(&self, table: &Table, cards: &[CardId]) -> bool {
        let truth = Meanings::new(table, None);
        let differs =
            |one, other| table.face(one) != table.face(other) || truth.marks(one) != truth.marks(other);
        cards.iter().any(|&one| {
            self.offer().open.iter().any(|&other| self.alike(table, one, other) && differs(one, other))
        })
    }

    fn attempt(&mut self, flow: &mut Flow, mut answer: Answer, play: Option<&Move>) -> Res<bool> {
        let Some(play) = play else { return self.names(flow, &answer) };
        let (offer, shapes) = (self.offer(), &flow.table.defs.shapes);
        let is_the_move = offer.cards_of(play).all(|card| answer.cards.contains(&card));
        let is_ambiguous = if is_the_move && !shapes.shapes[play.reading.shape as usize].same_suit {
            offer.moves.iter().any(|other| other.cards == play.cards && other.reading != play.reading)
        } else {
            flow.plays_of(offer, &answer).is_ok_and(|plays| plays.len() > 1)
        };
        if is_ambiguous {
            answer.name = Some(shapes.label(play.reading).into());
        }
        let made = Arc::new(Play { reading: play.reading, cards: answer.cards.iter().copied().collect() });
        self.options(flow, Picked { play: Some(made), ..draft(self.question, self.index, answer) })
    }

    fn names(&mut self, flow: &mut Flow, answer: &Answer) -> Res<bool> {
        let mut names: SmallVec<[Option<Str>; 1]> = match self.offer().names.as_slice() {
            kinds @ [_, _, ..] if answer.name.is_none() => {
                kinds.iter().map(|&kind| Some(flow.defs().kinds.name(kind).clone())).collect()
            }
            _ => smallvec::smallvec![answer.name.clone()],
        };
        self.mix(&mut names);
        for name in names {
            let stop =
                match flow.validate_cards(self.question, self.index, Answer { name, ..answer.clone() })? {
                    Ok(picked) if picked.play.is_some() => self.readings(flow, &picked)?,
                    Ok(picked) => self.options(flow, picked)?,
                    Err(refusal) => self.miss(flow, refusal)?,
                };
            if stop {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn readings(&mut self, flow: &mut Flow, picked: &Picked) -> Res<bool> {
        for play in flow.plays_of(self.offer(), &picked.answer).unwrap_or_default() {
            if self.options(flow, Picked { play: Some(Arc::new(play)), ..picked.clone() })? {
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
                let before = (self.emitted, self.refused);
                if self.seats(flow, &mut picked, &tail)? {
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

    fn seats(&mut self, flow: &mut Flow, picked: &mut Picked, tail: &Form) -> Res<bool> {
        let given = std::mem::take(&mut picked.answer.seats);
        for &seat in &given {
            if let Err(refusal) = flow.validate_seat(picked, tail, seat)? {
                picked.answer.seats = given;
                return self.miss(flow, refusal);
            }
            picked.answer.seats.push(seat);
        }
        let Some(slot) = &tail.seats else { return self.finish(flow, picked, tail) };
        let mut pool = Seats::new();
        for seat in slot.from.clone().unwrap_or_else(|| flow.table.living(picked.seat)) {
            if !(slot.not_self && seat == picked.seat || pool.contains(&seat)) {
                pool.push(seat);
            }
        }
        self.mix(&mut pool);
        let most = slot.most.min(if slot.repeats { limits::SEARCH } else { pool.len() });
        self.gave_up |= slot.repeats && slot.most > most && !pool.is_empty();
        let mut is_started = false;
        for size in self.range(slot.least.max(given.len()) as i64, most as i64) {
            let (emitted, count) = (self.emitted, size as usize - given.len());
            let mut search =
                SeatSearch { tail, ordered: slot.ordered, repeats: slot.repeats, took_one: false };
            if self.add_seats(flow, picked, &mut search, &pool, count)? {
                return Ok(true);
            }
            is_started |= search.took_one;
            // A script may want the seats in some order, though the form does not say so.
            if self.emitted == emitted
                && is_started
                && !slot.ordered
                && !slot.repeats
                && (2..=REORDERED).contains(&count)
                && self.retries > 0
            {
                let budget = std::mem::replace(&mut self.budget, self.retries);
                let gave_up = self.gave_up;
                search.ordered = true;
                let stop = self.add_seats(flow, picked, &mut search, &pool, count)?;
                self.retries = std::mem::replace(&mut self.budget, budget);
                if self.retries == 0 {
                    self.gave_up = gave_up;
                } else if stop {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn add_seats(
        &mut self,
        flow: &mut Flow,
        picked: &mut Picked,
        search: &mut SeatSearch,
        pool: &[Seat],
        count: usize,
    ) -> Res<bool> {
        if count == 0 {
            return self.finish(flow, picked, search.tail);
        }
        for (at, &seat) in pool.iter().enumerate() {
            if !search.repeats && picked.answer.seats.contains(&seat) {
                continue;
            }
            let stop = match flow.validate_seat(picked, search.tail, seat)? {
                Err(refusal) => self.miss(flow, refusal)?,
                Ok(()) => {
                    search.took_one = true;
                    picked.answer.seats.push(seat);
                    let rest = if search.ordered { pool } else { &pool[at + usize::from(!search.repeats)..] };
                    let stop = self.add_seats(flow, picked, search, rest, count - 1)?;
                    picked.answer.seats.pop();
                    stop
                }
            };
            if stop {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn finish(&mut self, flow: &mut Flow, picked: &Picked, tail: &Form) -> Res<bool> {
        if let Err(refusal) = flow.validate_whole(picked, tail, self.offer())? {
            return self.miss(flow, refusal);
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

struct SeatSearch<'a> {
    tail: &'a Form,
    ordered: bool,
    repeats: bool,
    /// Some seat was allowed.
    took_one: bool,
}
