//! Finding answers: the next picks after any prefix, a random whole answer, or a list of them.

use super::walk::Walk;
use super::{Flow, Offer, Question, Res};
use crate::defs::{Answer, CardId, Face, Picked, Place, Seat, Seats, Str, Suit};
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
        if offer.least > offer.most.min(offer.open.len() + offer.blind.len()) {
            return Ok(false);
        }
        if offer.is_free_choice() {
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
        Ok(question.pass())
    }

    pub fn sample_offer(&mut self, question: &Question, index: usize, rng: &mut Rng) -> Res<Option<Picked>> {
        let offer = &question.offers[index];
        let mut start = Answer { verb: offer.form.verb.clone(), ..Answer::default() };
        if offer.is_free_choice()
            && offer.least == offer.most
            && offer.blind.is_empty()
            && offer.form.options.is_empty()
            && offer.slot().is_none_or(|slot| slot.combination.is_none() && slot.groups.is_empty())
            && offer.least <= offer.open.len()
        {
            let mut pool = crate::defs::CardIds::from_slice(&offer.open);
            start.cards.extend((0..offer.least).map(|_| pool.swap_remove(rng.below(pool.len()))));
            return Ok(Some(super::judge::draft(question, index, start)));
        }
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
        list.extend((question.may_pass && list.len() < most).then(|| question.pass()));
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
