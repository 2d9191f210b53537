//! What a bot has to work with: a shortlist of answers, their hints, and trials on forks.

use std::sync::Arc;

use super::players::Lots;
use super::{Decision, Flow, Forker, Player, Question, Res, Stop, fault};
use crate::model::defs::{Face, Hint, Picked, Seat, Value, limits};
use crate::model::diag::words;

/// A bot at a question.
#[derive(Clone)]
pub(super) struct Thinking {
    question: Arc<Question>,
    player: Arc<dyn Player>,
    /// Made for the first trial.
    forker: Option<Option<Arc<Forker>>>,
    /// Made for the first roll.
    dice: Option<Box<crate::model::table::Rng>>,
}

/// A bot in a trial. It declines its other triggers of the same event, so that each is judged by itself.
struct Trying {
    player: Arc<dyn Player>,
    question: Arc<Question>,
}

impl Player for Trying {
    fn answer(&self, decision: &mut Decision) -> Res<Arc<Picked>> {
        let question = decision.question();
        let is_rival = question.may_pass
            && question.event == self.question.event
            && question.prompt.key == self.question.prompt.key;
        if is_rival && question.offers.iter().all(|offer| offer.part.is_some()) {
            return Ok(question.pass());
        }
        decision.leave_to(&self.player)
    }

    fn forks(&self) -> bool {
        false
    }
}

/// A bot that takes no main action, and otherwise answers as usual.
struct Idle(Arc<dyn Player>);

impl Player for Idle {
    fn answer(&self, decision: &mut Decision) -> Res<Arc<Picked>> {
        let question = decision.question();
        if question.main && question.may_pass { Ok(question.pass()) } else { decision.leave_to(&self.0) }
    }

    fn forks(&self) -> bool {
        false
    }
}

/// How far a trial plays on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    /// How many turns must end. With none, it stops at the end of the step.
    pub turns: usize,
    /// The other seats take no main actions.
    pub is_quiet: bool,
}

/// However many turns it is to last, a trial ends after so many answers.
const TRIAL_ANSWERS: usize = 400;

/// How many answers to one offer are still all worth a look.
const FEW: usize = 40;

/// How many worlds a trial averages over.
const TRIAL_WORLDS: i64 = 4;

/// How many it may try in order to find them.
const TRIAL_ATTEMPTS: usize = 24;

impl Flow {
    /// Has a bot answer, seeing only what the seat may see.
    pub fn think(&mut self, player: &Arc<dyn Player>, question: &Arc<Question>) -> Res<Arc<Picked>> {
        self.looking(Some(question.seat), |flow| player.answer(&mut Decision::new(flow, question, player)))
    }

    /// Lets scripts ask about a bot's question while `work` runs.
    pub(super) fn thinking<T>(
        &mut self,
        player: &Arc<dyn Player>,
        question: &Arc<Question>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let thinking =
            Thinking { question: question.clone(), player: player.clone(), forker: None, dice: None };
        let before = self.players.swap_thinking(Some(thinking));
        let result = work(self);
        self.players.swap_thinking(before);
        result
    }

    pub fn thought(&self) -> Res<Arc<Question>> {
        self.players
            .thinking()
            .map_or_else(|| fault(words::only_for_bots()), |thinking| Ok(thinking.question.clone()))
    }

    /// A number for the thinking bot's script, which the game's own chance knows nothing of.
    pub fn roll(&mut self, least: i64, most: i64) -> Res<i64> {
        let question = self.thought()?;
        let Some(mut thinking) = self.players.swap_thinking(None) else { return Ok(least) };
        let dice = thinking.dice.get_or_insert_with(|| Box::new(self.players.rng(&question, Lots::Rolls)));
        let number = dice.between(least, most);
        self.players.swap_thinking(Some(thinking));
        Ok(number)
    }

    /// The answers to one offer that are worth weighing: all of a few, or of very many the
    /// cheapest cards in each number and some at random. Combinations are always all listed.
    pub fn shortlist(&mut self, question: &Question, index: usize) -> Res<Vec<Arc<Picked>>> {
        let offer = &question.offers[index];
        let few = if offer.combination().is_some() || offer.most <= 1 && offer.tail().number.is_none() {
            1000
        } else {
            FEW
        };
        let listing = self.list_offer(question, index, few)?;
        if !listing.partial {
            return Ok(listing.answers);
        }
        let defs = self.table.defs.clone();
        let worth = |face: Face| {
            defs.bot.worth.map_or(face.rank.into(), |worth| defs.kinds[face.kind].attributes[worth].int())
        };
        let mut list = self.list_some(question, index, 3 * FEW, FEW / 4, Some(&worth))?.answers;
        let mut rng = self.players.rng(question, Lots::Shortlist);
        for _ in 0..FEW / 2 {
            if self.fuel.left() < limits::FUEL / 2 {
                break;
            }
            list.extend(
                self.sample_offer(question, index, &mut rng)?.filter(|picked| !list.contains(picked)),
            );
        }
        Ok(list)
    }

    /// The score that the skill or form behind an answer gives it, or nothing.
    pub fn hint(&mut self, question: &Question, picked: &Arc<Picked>) -> Res<Value> {
        let own = question.offers.get(picked.offer).and_then(|offer| offer.form.hint.as_ref());
        match own
            .or(picked.form.as_ref().and_then(|form| form.hint.as_ref()))
            .filter(|_| !picked.answer.is_pass())
        {
            Some(Hint::Fixed(score)) => Ok((*score).into()),
            Some(Hint::Script(hint)) => self.call(hint, &[picked.seat.into(), Value::Picked(picked.clone())]),
            None => Ok(Value::None),
        }
    }

    /// How well things stand for a seat, by the game's own measure.
    pub fn evaluate(&mut self, seat: Seat) -> Res<i64> {
        let Some(evaluate) = self.defs().bot.evaluate else {
            return fault(words::no_evaluate());
        };
        self.calls.take_stop();
        match self
            .refuelled(|flow| flow.looking(Some(seat), |flow| flow.call_named(evaluate, &[seat.into()])))?
        {
            Value::Int(value) => Ok(value),
            other => fault(words::evaluate_not_number(other.noun())),
        }
    }

    /// Gives an answer in a few forks, plays each on with the thinking bot at every seat, and averages
    /// the evaluations. Every answer is tried in the same worlds.
    pub fn trial(&mut self, picked: &Picked, reach: Reach) -> Res<Option<i64>> {
        let question = self.thought()?;
        let Some(mut thinking) = self.players.swap_thinking(None) else { return Ok(None) };
        let forker = thinking.forker.get_or_insert_with(|| self.forker(&question).map(Arc::new)).clone();
        let others =
            if reach.is_quiet { Arc::new(Idle(thinking.player.clone())) } else { thinking.player.clone() };
        let mut players = vec![Some(others); self.table.seat_count];
        players[question.seat.index()] =
            Some(Arc::new(Trying { player: thinking.player.clone(), question: question.clone() }));
        self.players.swap_thinking(Some(thinking));
        let Some(forker) = forker else { return Ok(None) };
        let mut rng = self.players.rng(&question, Lots::Trials);
        let mut total = 0i64;
        let mut count = 0;
        // More is left to chance when the others have their turns.
        let worlds = if reach.turns > 1 && !reach.is_quiet { 2 * TRIAL_WORLDS } else { TRIAL_WORLDS };
        for _ in 0..TRIAL_ATTEMPTS {
            let Ok(mut world) = forker.world(rng.next(), Some(&picked.answer), &players) else { continue };
            let turn_of = |flow: &Self| (flow.table.cursor.turn, flow.table.cursor.round);
            let (mut turn, mut ended) = (turn_of(self), 0);
            let far_enough = |world: &mut Self| {
                ended += usize::from(std::mem::replace(&mut turn, turn_of(world)) != turn);
                ended >= reach.turns || world.tape.decisions() >= TRIAL_ANSWERS
            };
            if matches!(world.run(far_enough), Ok(()) | Err(Stop::Over)) {
                total = total.saturating_add(world.evaluate(question.seat)?);
                count += 1;
            }
            if count == worlds {
                break;
            }
        }
        Ok(total.checked_div(count))
    }
}
