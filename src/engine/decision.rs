//! All that a bot is given: its question, what its seat knows, and a way to fork. Nothing here
//! leads to the true table.

use std::sync::Arc;

use super::players::Lots;
use super::{Flow, Forker, Player, Question, Res, Samples, Stretch};
use crate::model::defs::{Defs, FnId, Handle, Id, KindId, Picked, StageId, Value};
use crate::model::diag::{Span, words};
use crate::model::table::Rng;

pub(crate) struct Decision<'a> {
    flow: &'a mut Flow,
    question: &'a Arc<Question>,
    player: &'a Arc<dyn Player>,
}

impl<'a> Decision<'a> {
    /// `flow` is looking through the eyes of the seat that is asked.
    pub(super) fn new(flow: &'a mut Flow, question: &'a Arc<Question>, player: &'a Arc<dyn Player>) -> Self {
        Self { flow, question, player }
    }

    pub fn question(&self) -> &'a Question {
        self.question
    }

    pub fn defs(&self) -> &Defs {
        self.flow.defs()
    }

    pub fn seat_count(&self) -> usize {
        self.flow.table.seat_count
    }

    pub fn stage(&self) -> StageId {
        self.flow.table.cursor.stage
    }

    /// The seat's own role, by which a line-up chooses its bot.
    pub fn role(&self) -> Option<KindId> {
        self.flow.table.role(self.question.seat)
    }

    pub fn random_answer(&mut self) -> Res<Arc<Picked>> {
        if !self.question.has_choice() {
            return Ok(self.question.pass());
        }
        self.flow.sample(self.question, &mut self.flow.players.rng(self.question, Lots::Answer))
    }

    /// What a function of the game's scripts answers, unless it leaves that to chance.
    pub fn scripted_answer(&mut self, function: FnId) -> Res<Option<Arc<Picked>>> {
        let question = self.question;
        // A game's bot thinks of its own seat, and cannot answer for another.
        if question.actor != question.seat {
            return Ok(question.may_pass.then(|| question.pass()));
        }
        let value = self.call(function)?;
        self.as_answer(value, function)
    }

    fn call(&mut self, function: FnId) -> Res<Value> {
        let arguments = [self.question.seat.into(), Handle::Question.into()];
        self.flow.thinking(self.player, self.question, |flow| flow.call_named(function, &arguments))
    }

    fn as_answer(&mut self, value: Value, function: FnId) -> Res<Option<Arc<Picked>>> {
        let (flow, question) = (&mut *self.flow, self.question);
        let complaint = match value {
            Value::None => return Ok(None),
            Value::Picked(picked) if picked.question == question.number && picked.play.is_none() => {
                return Ok(Some(picked));
            }
            Value::Picked(picked) => match flow.validate(question, &picked.answer)? {
                Ok(picked) => return Ok(Some(picked)),
                Err(_) => words::bot_answered_otherwise(),
            },
            other => words::bot_gave_no_answer(other.noun()),
        };
        flow.blame(&flow.program.logic.functions[function.index()], complaint)
    }

    /// The answers that the game's own `shortlist` gives, if it has a view.
    fn scripted_shortlist(&mut self) -> Res<Option<Vec<Arc<Picked>>>> {
        let Some(function) = self.defs().bot.shortlist.filter(|_| self.question.actor == self.question.seat)
        else {
            return Ok(None);
        };
        let values = match self.call(function)? {
            Value::None => return Ok(None),
            Value::List(values) => values.to_vec(),
            other => vec![other],
        };
        values
            .into_iter()
            .filter_map(|value| self.as_answer(value, function).transpose())
            .collect::<Res<_>>()
            .map(Some)
    }

    /// What another bot answers.
    pub fn leave_to(&mut self, player: &Arc<dyn Player>) -> Res<Arc<Picked>> {
        self.flow.think(player, self.question)
    }

    /// Up to `most` answers that are worth weighing, and passing, but none that means the same as `usual`.
    pub fn alternatives(&mut self, usual: &Picked, most: usize) -> Res<Vec<Arc<Picked>>> {
        let scripted = self.scripted_shortlist()?;
        let (flow, question, is_scripted) = (&mut *self.flow, self.question, scripted.is_some());
        let mut answers = scripted.unwrap_or_default();
        // A game's shortlist knows nothing of the skills that a mod may add.
        for (index, _) in question.for_bots().filter(|(_, offer)| !is_scripted || offer.part.is_some()) {
            answers.extend(flow.shortlist(question, index)?);
        }
        flow.players.rng(question, Lots::Candidates).shuffle(&mut answers);
        answers.truncate(most);
        if question.may_pass {
            answers.push(Arc::new(Picked::pass(question.actor)));
        }
        let mut keys = vec![flow.answer_key(usual)];
        answers.retain(|picked| {
            let key = flow.answer_key(picked);
            let is_new = !keys.contains(&key);
            keys.push(key);
            is_new
        });
        Ok(answers)
    }

    /// `None` inside a fork.
    pub fn forker(&self) -> Option<Forker> {
        self.flow.forker(self.question)
    }

    /// The latest steps, as far back as the seat has seen all that happened.
    pub fn open_stretch(&self) -> Option<Stretch> {
        self.flow.open_stretch(self.question.seat)
    }

    /// What hidden variables hold in other games, which `player` plays.
    pub fn samples(&self, player: &Arc<dyn Player>) -> Samples {
        Samples::gather(&self.flow.program, self.seat_count(), player)
    }

    /// Gives the numbers of the worlds to try.
    pub fn worlds(&self) -> Rng {
        self.flow.players.rng(self.question, Lots::Worlds)
    }

    pub fn is_traced(&self) -> bool {
        self.flow.observers.is_tracing()
    }

    pub fn trace(&mut self, span: Option<Span>, line: impl FnOnce() -> crate::model::diag::Sentence) {
        self.flow.trace(span, |_| line());
    }

    pub fn spell(&mut self, picked: &Picked) -> Res<String> {
        self.flow.write_picked(self.question, picked)
    }
}
