//! Finding answers: the next picks after any prefix, a random whole answer, or a list of them.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::enumerate::{Enumerator, Purpose};
use crate::engine::{Flow, Offer, Question, Res};
use crate::model::defs::{Answer, CardId, Face, Message, Picked, Seat, Seats, Str, Target, Unseen, limits};
use crate::model::diag::{Problem, words};
use crate::model::table::Rng;

/// Some of the legal answers to a question.
#[derive(Default)]
pub(crate) struct Listing {
    pub answers: Vec<Arc<Picked>>,
    /// There may be others, for which there was no room or which the search gave up on.
    pub partial: bool,
}

/// What may be added to the start of an answer so that it can still be finished.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Next {
    /// It is a legal answer as it stands.
    pub complete: bool,
    pub cards: Vec<CardId>,
    pub unseen: Vec<Unseen>,
    /// The groups that the next card may go in.
    pub groups: Vec<Str>,
    pub names: Vec<Str>,
    pub options: Vec<Str>,
    pub number: Option<(i64, i64)>,
    pub targets: Vec<Target>,
    pub seats: Vec<Seat>,
}

impl Next {
    /// The draft that these picks follow, with each of them added, apart from a number.
    pub fn longer_than(&self, draft: &Answer) -> Vec<Answer> {
        let with = |add: &dyn Fn(&mut Answer)| {
            let mut longer = draft.clone();
            add(&mut longer);
            longer
        };
        let groups = if self.groups.is_empty() {
            vec![None]
        } else {
            (draft.groups.last().copied().unwrap_or(0)..self.groups.len() as u8).map(Some).collect()
        };
        let mut longer = Vec::new();
        for group in groups {
            for &card in &self.cards {
                longer.push(with(&|answer| {
                    answer.cards.push(card);
                    answer.groups.extend(group);
                }));
            }
        }
        longer.extend(self.unseen.iter().map(|&unseen| with(&|answer| answer.unseen.push(unseen))));
        longer.extend(self.names.iter().map(|name| with(&|answer| answer.name = Some(name.clone()))));
        longer.extend(self.options.iter().map(|option| with(&|answer| answer.option = Some(option.clone()))));
        longer.extend(self.targets.iter().map(|&target| with(&|answer| answer.target = Some(target))));
        longer.extend(self.seats.iter().map(|&seat| with(&|answer| answer.seats.push(seat))));
        longer
    }
}

impl Flow {
    /// Whether some whole answer that starts with `prefix` takes up an offer, and whether the search gave up.
    fn search(
        &mut self,
        question: &Question,
        index: usize,
        prefix: &Answer,
        purpose: Purpose,
    ) -> Res<(bool, bool)> {
        let mut found = false;
        let mut emit = |_: &Self, _: &Picked| {
            found = true;
            true
        };
        let mut enumerator = Enumerator::new(question, index, purpose, &mut emit);
        enumerator.run(self, prefix)?;
        let gave_up = enumerator.gave_up;
        Ok((found, gave_up))
    }

    /// The first answer that a search finds before so many refusals.
    fn first(
        &mut self,
        question: &Question,
        index: usize,
        budget: usize,
        rng: Option<&mut Rng>,
    ) -> Res<Option<Arc<Picked>>> {
        let mut first = None;
        let mut emit = |_: &Self, picked: &Picked| first.replace(Arc::new(picked.clone())).is_none();
        let mut enumerator = Enumerator::new(question, index, Purpose::Listing, &mut emit);
        enumerator.rng = rng.map(|rng| &mut *rng);
        enumerator.budget = budget;
        enumerator.run(self, &Answer::new(&question.offers[index].form.verb))?;
        Ok(first)
    }

    pub fn why_not_viable(&mut self, question: &Question, index: usize) -> Res<Message> {
        let offer = &question.offers[index];
        let fitting = offer.open.len() + offer.blind.len();
        if offer.least > fitting {
            return Ok(Message::new("engine.too_few_cards", [offer.least.into(), fitting.into()]));
        }
        let mut emit = |_: &Self, _: &Picked| true;
        let mut enumerator = Enumerator::new(question, index, Purpose::Finishing, &mut emit);
        enumerator.run(self, &Answer::new(&offer.form.verb))?;
        let otherwise = if offer.combination().is_some() { "engine.no_play" } else { "engine.nothing_fits" };
        Ok(enumerator.refusal.unwrap_or_else(|| Message::new(otherwise, [])))
    }

    /// A search that gives up has not shown that there is no answer, so the offer stands.
    pub(in crate::engine) fn is_viable(&mut self, question: &Question, index: usize) -> Res<bool> {
        let offer = &question.offers[index];
        if offer.least > offer.most.min(offer.open.len() + offer.blind.len()) {
            return Ok(false);
        }
        let is_unsure = |gave_up: bool, flow: &Self| gave_up && !flow.defs().semantics.has_shallow_search();
        if offer.is_free_choice() {
            return Ok(offer.combination().is_none()
                || !offer.moves.is_empty()
                || is_unsure(offer.more_moves, self));
        }
        let (found, gave_up) =
            self.search(question, index, &Answer::new(&offer.form.verb), Purpose::Asking)?;
        Ok(found || is_unsure(gave_up, self))
    }

    /// A legal answer chosen at random: evenly among single cards, combinations, other verbs and passing.
    pub fn sample(&mut self, question: &Question, rng: &mut Rng) -> Res<Arc<Picked>> {
        if let ([offer], false) = (&question.offers[..], question.may_pass)
            && offer.viable
            && let Some(picked) = self.sample_offer(question, 0, rng)?
        {
            return Ok(picked);
        }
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
        if question.may_pass { Ok(question.pass()) } else { self.find_any(question, rng) }
    }

    /// Looks much harder, for a bot that must answer: from the start, and then from many places.
    fn find_any(&mut self, question: &Question, rng: &mut Rng) -> Res<Arc<Picked>> {
        const RESTARTS: usize = limits::BOT_SEARCH / 5;
        for (index, _) in question.for_bots().chain(question.viable()) {
            if let Some(picked) =
                self.refuelled(|flow| flow.first(question, index, limits::BOT_SEARCH - RESTARTS, None))?
            {
                return Ok(picked);
            }
            let restart = |flow: &mut Self| {
                for _ in 0..RESTARTS {
                    let found = flow.first(question, index, 1, Some(rng))?;
                    if found.is_some() || flow.fuel.is_low() {
                        return Ok(found);
                    }
                }
                Res::Ok(None)
            };
            if let Some(picked) = self.refuelled(restart)? {
                return Ok(picked);
            }
        }
        let seat = question.seat;
        let prompt = self.table.reader(Some(question.seat), Default::default()).message(&question.prompt);
        let problem = Problem::new(words::bot_found_no_answer(seat, prompt, limits::BOT_SEARCH));
        let problem = problem.help(words::help_narrow_form());
        let check = question.viable().find_map(|(_, offer)| offer.tail().check.as_ref());
        Err(Problem { span: check.map(|check| check.span), ..problem }.into())
    }

    pub fn sample_offer(
        &mut self,
        question: &Question,
        index: usize,
        rng: &mut Rng,
    ) -> Res<Option<Arc<Picked>>> {
        let offer = &question.offers[index];
        let is_plain = offer.is_free_choice()
            && (index == 0 || question.way_of(index) == 1)
            && offer.blind.is_empty()
            && offer.form.options.is_empty()
            && offer.groups().is_empty();
        let start = || Answer { verb: offer.form.verb.clone(), ..Answer::default() };
        if is_plain && !offer.moves.is_empty() {
            let play = &offer.moves[if offer.moves.len() > 1 { rng.below(offer.moves.len()) } else { 0 }];
            let mut answer = start();
            offer.cards_of(play).for_each(|card| answer.cards.push(card));
            return Ok(Some(Arc::new(self.as_combination(
                question,
                index,
                self.sorted_by_level(answer),
                play,
            ))));
        }
        if is_plain
            && offer.combination().is_none()
            && offer.least == offer.most
            && offer.least <= offer.open.len()
        {
            let cards = if offer.least == 1 {
                SmallVec::from_buf_and_len([offer.open[rng.below(offer.open.len())]; 8], 1)
            } else {
                let mut pool = crate::model::defs::copy_of(&offer.open);
                (0..offer.least).map(|_| pool.swap_remove(rng.below(pool.len()))).collect()
            };
            return Ok(Some(Arc::new(super::validate::draft(question, index, Answer { cards, ..start() }))));
        }
        match self.first(question, index, limits::SEARCH, Some(rng))? {
            None => self.first(question, index, limits::SEARCH, None),
            found => Ok(found),
        }
    }

    /// Up to `most` answers that take up one offer.
    pub fn list_offer(&mut self, question: &Question, index: usize, most: usize) -> Res<Listing> {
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
    ) -> Res<Listing> {
        let mut answers = Vec::new();
        let mut emit = |_: &Self, picked: &Picked| {
            answers.push(Arc::new(picked.clone()));
            answers.len() > most
        };
        let mut enumerator = Enumerator::new(question, index, Purpose::Listing, &mut emit);
        enumerator.per_size = per_size;
        enumerator.order = order.map(|order| order as _);
        enumerator.run(self, &Answer::new(&question.offers[index].form.verb))?;
        let partial = enumerator.gave_up || answers.len() > most;
        answers.truncate(most);
        Ok(Listing { answers, partial })
    }

    /// Up to `most` distinct answers, with passing last.
    pub fn list(&mut self, question: &Question, most: usize) -> Res<Listing> {
        let (mut listing, mut seen) = (Listing::default(), FxHashSet::default());
        for (index, offer) in question.viable() {
            if listing.answers.len() > most {
                break;
            }
            let mut repeats = 0;
            let mut emit = |flow: &Self, picked: &Picked| {
                if seen.insert(flow.answer_key(picked)) {
                    listing.answers.push(Arc::new(picked.clone()));
                } else {
                    repeats += 1;
                }
                listing.answers.len() > most || repeats == limits::BOT_SEARCH
            };
            let mut enumerator = Enumerator::new(question, index, Purpose::Listing, &mut emit);
            self.refuelled(|flow| enumerator.run(flow, &Answer::new(&offer.form.verb)))?;
            listing.partial |= enumerator.gave_up || repeats == limits::BOT_SEARCH;
        }
        if question.may_pass {
            listing.answers.push(question.pass());
        }
        listing.partial |= listing.answers.len() > most;
        listing.answers.truncate(most);
        Ok(listing)
    }

    /// An answer as a line that names no place and no way means it.
    pub fn roughly(&mut self, question: &Question, picked: &Picked) -> Res<Arc<Picked>> {
        let unseen = picked.answer.unseen.iter().map(|unseen| Unseen::any_in(unseen.place())).collect();
        let answer = Answer { way: None, unseen, ..picked.answer.clone() };
        Ok(self.validate(question, &answer)?.unwrap_or_else(|_| Arc::new(picked.clone())))
    }

    /// The answer, if there is only one but for the places of unseen cards.
    pub fn only_answer(&mut self, question: &Question) -> Res<Option<Answer>> {
        let listing = self.list(question, limits::SEARCH)?;
        let Some(first) = listing.answers.first().filter(|_| !listing.partial) else { return Ok(None) };
        let first = self.roughly(question, first)?;
        for other in &listing.answers[1..] {
            let other = self.roughly(question, other)?;
            if self.answer_key(&other) != self.answer_key(&first) {
                return Ok(None);
            }
        }
        Ok(Some(first.answer.clone()))
    }

    /// The picks that may follow `prefix`: those that lead on to a legal answer, or that the search gives up on.
    pub fn next(&mut self, question: &Question, prefix: &Answer) -> Res<Next> {
        let mut next = Next { complete: self.validate(question, prefix)?.is_ok(), ..Next::default() };
        for (index, offer) in question.offers_for(prefix).filter(|(_, offer)| offer.viable) {
            let leads_on = |flow: &mut Self, add: &dyn Fn(&mut Answer)| {
                let mut longer = prefix.clone();
                add(&mut longer);
                let (found, gave_up) =
                    flow.refuelled(|flow| flow.search(question, index, &longer, Purpose::Finishing))?;
                Res::Ok(found || gave_up)
            };
            if prefix.name.is_none() && !prefix.has_tail() {
                for &card in offer.open.iter().filter(|card| !prefix.cards.contains(card)) {
                    let first = prefix.groups.last().copied().unwrap_or(0);
                    for group in first..offer.groups().len().max(1) as u8 {
                        let add = |answer: &mut Answer| {
                            answer.cards.push(card);
                            answer.groups.extend(offer.groups().first().map(|_| group));
                        };
                        if !next.cards.contains(&card) && leads_on(self, &add)? {
                            next.cards.push(card);
                        }
                    }
                }
                for unseen in self.unseen_left(offer, &prefix.unseen).unwrap_or_default() {
                    if !next.unseen.contains(&unseen) && leads_on(self, &|answer| answer.unseen.push(unseen))?
                    {
                        next.unseen.push(unseen);
                    }
                }
                next.groups.extend(offer.groups().iter().filter(|_| !next.cards.is_empty()).cloned());
                for name in self.possible_names(offer, prefix) {
                    if leads_on(self, &|answer| answer.name = Some(name.clone()))? {
                        next.names.push(name);
                    }
                }
            }
            let named = prefix.name.is_some() || offer.names.len() < 2;
            let enough = (offer.least..=offer.most).contains(&prefix.card_count());
            if !named || !enough || !prefix.cards.iter().all(|card| offer.open.contains(card)) {
                continue;
            }
            let Ok(picked) =
                self.looking(None, |flow| flow.validate_cards(question, index, prefix.clone()))?
            else {
                continue;
            };
            let Some(tail) = &picked.form else { continue };
            if prefix.option.is_none() && !tail.options.is_empty() {
                for option in &tail.options {
                    if leads_on(self, &|answer| answer.option = Some(option.clone()))? {
                        next.options.push(option.clone());
                    }
                }
            } else if prefix.number.is_none() && tail.number.is_some() {
                next.number = tail.number;
            } else if let (None, Some(slot)) = (prefix.target, &tail.target) {
                for target in self.targets(&picked, slot)? {
                    if !next.targets.contains(&target)
                        && leads_on(self, &|answer| answer.target = Some(target))?
                    {
                        next.targets.push(target);
                    }
                }
            } else if tail.seats.is_some() {
                for seat in self.table.seats().collect::<Seats>() {
                    if !next.seats.contains(&seat) && leads_on(self, &|answer| answer.seats.push(seat))? {
                        next.seats.push(seat);
                    }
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
                let readings = self.table.combo_hand(&prefix.cards, combination.wild.as_deref()).readings();
                readings.into_iter().map(|reading| self.table.shapes().label(reading).into()).collect()
            }
            None => offer.names.iter().map(|&kind| defs.kinds.name(kind).clone()).collect(),
        };
        if names.len() > 1 { names } else { Vec::new() }
    }
}
