//! Answering pick by pick, which stays quick however many whole answers there are.

use std::ops::RangeInclusive;

use super::{AnswerError, Game};
use crate::engine::Question;
use crate::model::defs::{Answer, PASS, Seat};
use crate::model::diag::Error;

/// The start of an answer. It is shown in the game's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    seat: Seat,
    answer: Answer,
    text: String,
}

/// What may follow a [`Draft`], so that it can still become a legal answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NextPicks {
    /// It is a legal answer as it stands.
    pub complete: bool,
    /// Each is longer by one verb, card, word or seat.
    pub drafts: Vec<Draft>,
    /// Where a number may come next: what to give to [`Draft::number`].
    pub numbers: Option<RangeInclusive<i64>>,
}

impl Draft {
    /// A seat's answer, before anything has been picked.
    pub fn new(seat: Seat) -> Self {
        Self { seat, answer: Answer::default(), text: String::new() }
    }

    /// The same with its number.
    #[must_use]
    pub fn number(mut self, number: i64) -> Self {
        self.answer.number = Some(number);
        Self { text: format!("{} {number}", self.text), ..self }
    }
}

impl std::fmt::Display for Draft {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

fn first_picks(question: &Question) -> Vec<Answer> {
    let mut verbs: Vec<Answer> = Vec::new();
    for (index, offer) in question.viable() {
        let mut verb = Answer::new(&offer.form.verb);
        if verbs.contains(&verb) && offer.part.is_some() {
            verb.way = Some(question.way_of(index));
        }
        if !verbs.contains(&verb) {
            verbs.push(verb);
        }
    }
    if question.may_pass {
        verbs.push(Answer::new(PASS));
    }
    verbs
}

impl Game {
    /// How a draft can go on. It cannot if its seat is not being asked.
    pub fn next_picks(&self, draft: &Draft) -> Result<NextPicks, Error> {
        let Some(question) = self.question(draft.seat) else { return Ok(NextPicks::default()) };
        self.consult(|flow| {
            let mut picks = NextPicks::default();
            let longer = if draft.answer.verb.is_empty() {
                first_picks(&question)
            } else if draft.answer.cards.iter().all(|&card| flow.table.knows(draft.seat, card)) {
                let next = flow.next(&question, &draft.answer)?;
                picks.complete = next.complete;
                picks.numbers = next.number.map(|(least, most)| least..=most);
                next.longer_than(&draft.answer)
            } else {
                Vec::new()
            };
            for answer in longer {
                let text = flow.describe_answer(&question, &answer, self.lang);
                picks.drafts.push(Draft { seat: draft.seat, answer, text });
            }
            Ok(picks)
        })
    }

    /// Gives a draft that is complete as its seat's answer, and plays on to the next question.
    pub fn answer_draft(&mut self, draft: &Draft) -> Result<(), AnswerError> {
        self.answer_with(draft.seat, |flow, question| flow.validate(question, &draft.answer))
    }
}
