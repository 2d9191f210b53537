//! The answers of a game: those that a step gives again when it is replayed, those still to come,
//! and the questions that are waiting for one.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Question;
use crate::model::defs::{Answer, Mask, PartId, Seat};

/// An answer, as a record keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Given {
    pub seat: Seat,
    pub answer: Answer,
    /// The engine gave it, since the seat could only pass.
    pub forced: bool,
    /// Who saw it. With nobody, it declines a question that no other seat knows of.
    pub seen: Mask,
}

/// An answer that waits for its question to come up.
#[derive(Clone)]
struct Early {
    question: u32,
    answer: Answer,
}

#[derive(Clone, Default)]
pub(crate) struct Tape {
    /// The answers given since the checkpoint.
    given: Vec<Given>,
    /// How many questions this run of the step has come to.
    position: usize,
    /// How many of those were not the engine's to answer.
    choices: usize,
    /// The parts of skills that seats have chosen to use in it.
    chosen: Vec<(Seat, PartId)>,
    /// Answers from a record, still to be given.
    feed: VecDeque<Given>,
    early: Vec<Early>,
    /// Answers that have not yet been collected for a record.
    journal: Option<Vec<Given>>,
    pending: Vec<Arc<Question>>,
    /// A question that is over, whose memory can serve for the next.
    spent: Option<Arc<Question>>,
    /// Answers of the whole game that the engine did not give.
    decisions: usize,
}

impl Tape {
    /// The questions that are waiting, in the order in which their answers are needed.
    pub fn pending(&self) -> &[Arc<Question>] {
        &self.pending
    }

    /// The pending question of which everyone may know. Who is asked for anything else is a secret.
    pub fn public_question(&self) -> Option<&Arc<Question>> {
        self.pending.iter().find(|question| question.is_public())
    }

    pub fn drop_pending(&mut self) {
        self.pending.clear();
    }

    /// Takes a question off the pending ones. Its answer is given when the step next comes to it.
    pub fn answer(&mut self, question: u32, answer: Answer) {
        self.pending.retain(|other| other.number != question);
        self.early.push(Early { question, answer });
    }

    pub fn feed(&mut self, given: Given) {
        self.feed.push_back(given);
    }

    pub fn given(&self) -> &[Given] {
        &self.given
    }

    pub fn set_given(&mut self, given: Vec<Given>) {
        self.given = given;
    }

    pub fn decisions(&self) -> usize {
        self.decisions
    }

    pub fn keep_journal(&mut self) {
        self.journal = Some(Vec::new());
    }

    /// The answers since the last call, if a journal is being kept.
    pub fn take_journal(&mut self) -> Vec<Given> {
        self.journal.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(super) fn keep_spent(&mut self, question: Arc<Question>) {
        self.spent = Some(question);
    }

    pub(super) fn take_spent(&mut self) -> Option<Arc<Question>> {
        self.spent.take()
    }

    pub(super) fn note_chosen(&mut self, seat: Seat, part: PartId) {
        self.chosen.push((seat, part));
    }

    pub fn times_chosen(&self, seat: Seat, part: PartId) -> usize {
        self.chosen.iter().filter(|&&chosen| chosen == (seat, part)).count()
    }

    pub(super) fn choices_in_step(&self) -> usize {
        self.choices
    }

    /// Moves on by one question, and gives the place of its answer if it has had one before.
    pub(super) fn advance(&mut self, forced: bool) -> Option<usize> {
        self.choices += usize::from(!forced);
        self.position += 1;
        Some(self.position - 1).filter(|&place| place < self.given.len())
    }

    /// The answer that is to be given again next.
    pub(super) fn upcoming(&self) -> Option<&Given> {
        self.given.get(self.position)
    }

    /// Gives an answer ahead of those that are still to be given again.
    pub(super) fn slip_in(&mut self, given: Given) {
        self.given.insert(self.position.min(self.given.len()), given);
        self.position += 1;
    }

    pub(super) fn next_fed(&mut self) -> Option<Given> {
        self.feed.pop_front()
    }

    pub(super) fn has_early(&self, question: u32) -> bool {
        self.early.iter().any(|early| early.question == question)
    }

    pub(super) fn take_early(&mut self, question: u32) -> Option<Answer> {
        let place = self.early.iter().position(|early| early.question == question)?;
        Some(self.early.remove(place).answer)
    }

    pub(super) fn wait_for(&mut self, question: Arc<Question>) {
        self.pending.push(question);
    }

    /// Counts a new answer. It is made only if there is a journal, or the step may be `replayed`.
    pub(super) fn note(&mut self, forced: bool, replayed: bool, given: impl FnOnce() -> Given) {
        self.decisions += usize::from(!forced);
        if replayed || self.journal.is_some() {
            let given = given();
            if let Some(journal) = &mut self.journal {
                journal.push(given.clone());
            }
            self.given.push(given);
        }
    }

    /// Puts a fork's guess in the place of an answer.
    pub(super) fn correct(&mut self, place: usize, answer: Answer) {
        self.given[place].answer = answer;
    }

    pub(super) fn mark(&mut self) {
        self.given.clear();
        self.early.clear();
    }

    pub(super) fn rewind(&mut self) {
        self.position = 0;
        self.choices = 0;
        self.chosen.clear();
        self.pending.clear();
    }
}
