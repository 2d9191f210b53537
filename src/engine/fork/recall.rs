//! The answers that were given earlier in a step, as a fork gives them again. What its viewer did
//! not see of one is guessed afresh.

use std::sync::Arc;

use super::witness::Witness;
use crate::engine::{Flow, Given, Question, Res, Stop};
use crate::model::defs::{Answer, CardId, Mask, Picked, Target};
use crate::model::table::Rng;

/// A guess that follows the clues is the likeliest of this many.
const GUESSES: usize = 12;

impl Flow {
    pub(in crate::engine) fn recall(&mut self, question: &Arc<Question>, index: usize) -> Res<Arc<Picked>> {
        let given = self.tape.given()[index].clone();
        let Some(witness) = self.witness().filter(|witness| witness.viewer != given.seat).cloned() else {
            let picked = self.refit(question, &given)?;
            return self.weigh_answer(question, &picked).map(|()| picked);
        };
        let rng = &mut Rng::new(self.table.rng.next(), [0; 3]);
        let (answer, open) = (&given.answer, given.seen.has(witness.viewer));
        let mut offers = question.offers_for(answer).map(|(_, offer)| offer);
        // A skill is announced, and a card that is played is shown.
        let is_announced = offers.any(|offer| offer.part.is_some() || offer.wanted.is_some());
        let is_conversion = question.offers_for(answer).any(|(_, offer)| offer.wanted.is_some());
        // With no cards and no skill in it, a choice may leave no trace at all.
        let is_wordless = |(_, offer): (_, &crate::engine::Offer)| {
            offer.part.is_none() && offer.wanted.is_none() && offer.most == 0
        };
        let may_be_silent = !is_announced && answer.card_count() == 0 && question.viable().any(is_wordless);
        let picked = if question.secret || may_be_silent {
            self.guess(question, None, &witness, rng)?
        } else if !open && !is_conversion
            || !witness.clues.tell_of(answer)
            || !self.is_target_told(answer, &witness)
        {
            self.guess(question, Some(answer), &witness, rng)?
        } else {
            let answer = self.with_other_cards(question, &given, &witness, rng)?;
            self.refit(question, &Given { answer, ..given })?
        };
        self.tape.correct(index, picked.answer.clone());
        Ok(picked)
    }

    /// In a fork, another seat has hidden skills that are not its true ones. It declines each offer
    /// of them, unless the viewer saw it take one up.
    pub(in crate::engine) fn was_declined_unseen(&mut self, question: &Question) -> bool {
        if self.witness().is_none_or(|witness| witness.viewer == question.seat) {
            return false;
        }
        let takes_it_up = |given: &Given| {
            given.seat == question.seat && question.offers_for(&given.answer).any(|(_, offer)| offer.viable)
        };
        if self.tape.upcoming().is_some_and(takes_it_up) {
            return false;
        }
        let (seat, answer) = (question.seat, question.pass().answer.clone());
        self.tape.slip_in(Given { seat, answer, forced: question.is_forced(), seen: Mask::NONE });
        true
    }

    /// The same answer with the cards that the viewer did not see picked again.
    fn with_other_cards(
        &self,
        question: &Question,
        given: &Given,
        witness: &Witness,
        rng: &mut Rng,
    ) -> Res<Answer> {
        let open = given.seen.has(witness.viewer);
        let is_kept = |card: CardId| {
            witness.clues.cards.contains(&card) && (open || !self.table.knows(witness.viewer, card))
        };
        let mut answer = given.answer.clone();
        if answer.groups.is_empty() && answer.cards.iter().all(|&card| is_kept(card)) {
            return Ok(answer);
        }
        let offers =
            || question.offers_for(&given.answer).map(|(_, offer)| offer).filter(|offer| offer.viable);
        let mut pool: Vec<CardId> =
            offers().flat_map(|offer| &offer.open).copied().filter(|&card| !is_kept(card)).collect();
        pool.sort_unstable();
        pool.dedup();
        rng.shuffle(&mut pool);
        for card in answer.cards.iter_mut().filter(|card| !is_kept(**card)) {
            *card = pool.pop().ok_or(Stop::Diverged)?;
        }
        if !given.answer.cards.iter().all(|&card| is_kept(card)) {
            let groups = offers().map(|offer| offer.groups().len()).max().unwrap_or(0);
            answer.groups.iter_mut().for_each(|group| *group = rng.below(groups.max(1)) as u8);
        }
        Ok(answer)
    }

    /// Whether the viewer has seen anything happen to the zone or the card that an answer is aimed at.
    fn is_target_told(&self, answer: &Answer, witness: &Witness) -> bool {
        answer.target.is_none_or(|target| match target {
            Target::Zone(place) => witness.clues.words.contains(self.defs().zones.name(place.zone)),
            Target::Card(card) => witness.clues.cards.contains(&card),
        })
    }

    /// Some legal answer, with the verb of `like` if that is known.
    fn guess(
        &mut self,
        question: &Question,
        like: Option<&Answer>,
        witness: &Witness,
        rng: &mut Rng,
    ) -> Res<Arc<Picked>> {
        let offers: Vec<usize> = like
            .into_iter()
            .flat_map(|answer| question.offers_for(answer))
            .filter(|(_, offer)| offer.viable)
            .map(|(index, _)| index)
            .collect();
        let mut best: Option<(i32, Arc<Picked>)> = None;
        for _ in 0..if self.follows_clues() { GUESSES } else { 1 } {
            let picked = match like {
                None => self.sample(question, rng)?,
                Some(_) if offers.is_empty() => return Err(Stop::Diverged),
                Some(_) => self
                    .sample_offer(question, offers[rng.below(offers.len())], rng)?
                    .ok_or(Stop::Diverged)?,
            };
            let is_aimed = picked.answer.target.is_some() && self.is_target_told(&picked.answer, witness);
            let fit = fit(&picked, witness) + 2 * i32::from(is_aimed);
            best = best.filter(|(best, _)| *best >= fit).or(Some((fit, picked)));
        }
        best.map(|(_, picked)| picked).ok_or(Stop::Diverged)
    }
}

/// How well an answer agrees with the clues.
fn fit(picked: &Picked, witness: &Witness) -> i32 {
    let (answer, clues) = (&picked.answer, &witness.clues);
    let sign = |agrees: bool| if agrees { 1 } else { -1 };
    if answer.is_pass() {
        return sign(!clues.seats.has(picked.seat));
    }
    let cards = answer.cards.iter().map(|card| 2 * sign(clues.cards.contains(card)).max(0));
    let seats = answer.seats.iter().map(|&seat| sign(clues.seats.has(seat)));
    let named = [
        clues.words.contains(&answer.verb),
        answer.option.as_ref().is_some_and(|option| clues.words.contains(option)),
        answer.number.is_some_and(|number| clues.numbers.contains(&number)),
    ];
    cards.chain(seats).chain(named.map(|is_named| 2 * i32::from(is_named))).sum()
}
