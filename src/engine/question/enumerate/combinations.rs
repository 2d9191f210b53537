//! The cards of an answer that must be a combination.

use std::sync::Arc;

use super::Enumerator;
use crate::engine::question::validate::draft;
use crate::engine::question::variants;
use crate::engine::{Flow, Question, Res};
use crate::model::combo::Move;
use crate::model::defs::{Answer, CardId, CardIds, Picked, Reading};
use crate::model::table::Table;
use smallvec::SmallVec;

/// Cards of two ranks that may stand for each other, in up to this many ways, are all listed.
const SUBSTITUTIONS: usize = 1_000;

impl Flow {
    pub(in crate::engine) fn sorted_by_level(&self, mut answer: Answer) -> Answer {
        let table = &self.table;
        answer.cards.sort_by_key(|&card| table.level(table.face(card)));
        answer
    }

    /// An answer whose cards are to be read as one of its offer's plays. It says so if they have another reading.
    #[inline]
    pub(in crate::engine) fn as_combination(
        &self,
        question: &Question,
        index: usize,
        mut answer: Answer,
        play: &Move,
    ) -> Picked {
        let (offer, shapes) = (&question.offers[index], self.table.shapes());
        let is_the_move = offer.cards_of(play).all(|card| answer.cards.contains(&card));
        let is_ambiguous = if is_the_move && !shapes.shapes[play.reading.shape as usize].needs_suits() {
            offer.moves.iter().any(|other| other.cards == play.cards && other.reading != play.reading)
        } else {
            self.plays_of(offer, &answer).is_ok_and(|plays| plays.len() > 1)
        };
        if is_ambiguous {
            answer.name = Some(shapes.label(play.reading).into());
        }
        let made = Arc::new(shapes.play(play.reading, CardIds::from_slice(&answer.cards)));
        Picked { play: Some(made), ..draft(question, index, answer) }
    }
}

impl Enumerator<'_> {
    /// Whether one card can take another's place in a combination.
    pub(super) fn is_equivalent(&self, table: &Table, reading: Reading, one: CardId, other: CardId) -> bool {
        let shapes = &table.defs.shapes;
        let ours = table.face(one);
        let theirs = table.face(other);
        let wild = self.offer().combination().and_then(|wanted| wanted.wild.as_deref());
        let is_wild = |card| table.is_wild(card, wild);
        let shape = &shapes.shapes[reading.shape as usize];
        let suit_matters = !shapes.suits.is_empty() || shape.same_suit;
        // In a run that has its own order, promoted cards stand with the rest of their rank.
        let level = |face| if shape.in_runs { shapes.declared_level(face) } else { table.level(face) };
        level(ours) == level(theirs)
            && (ours.kind == theirs.kind || is_wild(one) || !shape.identical)
            && is_wild(one) == is_wild(other)
            && (ours.suit == theirs.suit || is_wild(one) || !suit_matters)
    }

    pub(super) fn combinations(&mut self, flow: &mut Flow, prefix: &Answer) -> Res<bool> {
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
    pub(super) fn has_unlike_equals(&self, table: &Table, pool: &[CardId]) -> bool {
        let shapes = &table.defs.shapes;
        let wild = self.offer().combination().and_then(|wanted| wanted.wild.as_deref());
        let is_wild = |card| table.is_wild(card, wild);
        let level = |card| table.level(table.face(card));
        pool.iter().enumerate().any(|(index, &one)| {
            pool[..index].iter().any(|&other| {
                let by_suit = !shapes.suits.is_empty() && table.face(one).suit != table.face(other).suit;
                level(one) == level(other) && (!by_suit || is_wild(one)) && !self.alike(table, one, other)
            })
        })
    }
}
