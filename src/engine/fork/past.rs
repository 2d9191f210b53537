//! The last few steps of a game, by which a bot judges how likely a world is: would the others have
//! answered as they did, had they held those cards?
//!
//! Only steps in which nothing happened out of the viewer's sight are used. Such steps can be played
//! again in any world, and tell nothing of the true one that the viewer has not seen.

use std::sync::Arc;

use super::witness::Clues;
use super::{Forker, sort_hidden_piles};
use crate::engine::{Flow, Given, Player, Program, Question, Res, with_stack};
use crate::model::defs::{CardId, Mask, Picked, Seat};
use crate::model::table::{Rng, Table};

/// Between this many steps and twice as many are kept.
const STEPS: usize = 20;

/// How many of the others' latest main actions are judged.
const JUDGED: usize = 12;

/// How likely an answer is, against the one that the model gives. Real players often differ from it.
const SURPRISE: f64 = 0.3;

/// Some steps in a row, each as its answers.
#[derive(Clone)]
pub(crate) struct Stretch {
    program: Arc<Program>,
    start: Arc<Table>,
    steps: Vec<Arc<[Given]>>,
}

#[derive(Clone, Default)]
pub(in crate::engine) struct RecentSteps {
    /// The older stretch, and the one that is being added to. With none, no past is kept.
    kept: Vec<Stretch>,
    /// A twin's, which its made-up cards may not be able to replay.
    lent: Option<Stretch>,
}

/// A replay in which the others' answers are held against a model's.
#[derive(Clone)]
pub(super) struct Weighing {
    viewer: Seat,
    model: Arc<dyn Player>,
    likelihood: f64,
}

impl Flow {
    /// From now on, the last few steps are kept. It needs checkpoints.
    pub fn keep_past(&mut self) {
        self.past.kept = vec![self.new_stretch()];
    }

    fn new_stretch(&self) -> Stretch {
        Stretch { program: self.program.clone(), start: Arc::new((*self.table).clone()), steps: Vec::new() }
    }

    /// Adds the step that has just ended.
    #[inline]
    pub(in crate::engine) fn note_step(&mut self) {
        let Some(last) = self.past.kept.last_mut() else { return };
        if !Arc::ptr_eq(&last.program, &self.program) {
            return self.keep_past();
        }
        last.steps.push(self.tape.given().into());
        if last.steps.len() == STEPS {
            self.past.kept = vec![last.clone(), self.new_stretch()];
        }
    }

    /// Gives a twin the past of this game, in which each card is the one that it has become.
    pub fn lend_past(&self, twin: &mut Self, viewer: Seat, pairs: &[(CardId, CardId)]) {
        let stretch = self.open_stretch(viewer).map(|stretch| {
            let mut start = (*stretch.start).clone();
            start.exchange(pairs);
            Stretch { start: Arc::new(start), ..stretch }
        });
        twin.past.lent = stretch;
    }

    /// The latest steps that a seat has seen all of, if another seat answered in them.
    pub fn open_stretch(&self, viewer: Seat) -> Option<Stretch> {
        if self.past.lent.is_some() {
            return self.past.lent.clone();
        }
        let oldest = self.past.kept.first().filter(|oldest| Arc::ptr_eq(&oldest.program, &self.program))?;
        let mut open = Stretch { steps: Vec::new(), ..oldest.clone() };
        let mut replay = Flow::around(self.program.clone(), (*oldest.start).clone(), 0);
        let mut before = oldest.start.clone();
        for given in self.past.kept.iter().flat_map(|stretch| &stretch.steps) {
            replay.observers.drop_log();
            replay.observers.keep_log();
            replay.tape.set_given(given.to_vec());
            replay.run(|_| true).ok()?;
            let is_open = replay.was_all_seen(viewer, &before, given);
            before = Arc::new((*replay.table).clone());
            if is_open {
                open.steps.push(given.clone());
            } else {
                open.start = before.clone();
                open.steps.clear();
            }
        }
        let has_others = open.steps.iter().flat_map(|step| step.iter()).any(|given| given.seat != viewer);
        has_others.then_some(open)
    }

    /// Whether a seat has seen all that the step did, which began with `before` and has its own log.
    fn was_all_seen(&self, viewer: Seat, before: &Table, given: &[Given]) -> bool {
        let table = &*self.table;
        let is_followed = |card: CardId| {
            table.knows(viewer, card)
                || !before.knows(viewer, card) && before.state(card).place == table.state(card).place
        };
        let is_plain = |(holder, var)| {
            table.var_audience(holder, var).has(viewer) || before.get(holder, var) == table.get(holder, var)
        };
        let mut named = self.observers.log().iter().flat_map(|entry| &entry.cards);
        let clues = self.clues_in_log(viewer);
        before.rng.state() == table.rng.state()
            && table.book.hiding() == Mask::NONE
            && table.defs.card_ids().all(is_followed)
            && table.variables().all(is_plain)
            && named.all(|then| then.known.has(viewer))
            && given.iter().all(|given| given.seat == viewer || is_seen(given, viewer, &clues, table))
    }

    /// In a weighing: notes whether the model would have given another seat's main action.
    pub(super) fn weigh_answer(&mut self, question: &Arc<Question>, picked: &Picked) -> Res<()> {
        let Some(Weighing { viewer, model, likelihood }) = self.fork.weighing.clone() else { return Ok(()) };
        if question.seat == viewer || !question.main || question.is_forced() {
            return Ok(());
        }
        let expected = self.think(&model, question)?;
        if self.answer_key(&expected) != self.answer_key(picked) {
            self.fork.weighing = Some(Weighing { viewer, model, likelihood: likelihood * SURPRISE });
        }
        Ok(())
    }
}

/// Whether the viewer has been shown the whole of an answer.
fn is_seen(given: &Given, viewer: Seat, clues: &Clues, table: &Table) -> bool {
    let answer = &given.answer;
    let is_named =
        !answer.cards.is_empty() || clues.words.iter().any(|word| word.contains(answer.verb.as_str()));
    given.seen.has(viewer)
        && (answer.is_pass() || is_named && clues.tell_of(answer))
        && answer.cards.iter().all(|&card| table.knows(viewer, card))
        && answer.unseen.is_empty()
        && answer.groups.is_empty()
}

impl Forker {
    /// How likely the answers of a stretch are in the world with this number, if the others play much as `model` does.
    pub fn likelihood(&self, number: u64, stretch: &Stretch, model: &Arc<dyn Player>) -> f64 {
        let Ok((world, pairs)) = self.imagine(number) else { return 0.0 };
        let (viewer, mut table) = (self.witness.viewer, (*stretch.start).clone());
        table.rng = Rng::new(number, [1, 2, 0]);
        table.exchange(&pairs);
        sort_hidden_piles(&mut table, viewer);
        self.forget_variables(&mut table);
        self.blur_history(&mut table);
        for (holder, var) in
            world.variables().filter(|&(holder, var)| !world.var_audience(holder, var).has(viewer))
        {
            table.set(holder, var, world.get(holder, var).clone());
        }
        let mut flow = Flow::around(self.program.clone(), table, number);
        if flow.table.seats().try_for_each(|seat| flow.refresh(seat)).is_err() {
            return 0.0;
        }
        flow.fuel.forget_work();
        let others = |step: &&Arc<[Given]>| step.iter().any(|given| given.seat != viewer);
        let mut left = stretch.steps.iter().filter(others).count();
        let mut likelihood = 1.0;
        for step in &stretch.steps {
            flow.tape.set_given(step.to_vec());
            flow.fork.weighing =
                (left <= JUDGED).then(|| Weighing { viewer, model: model.clone(), likelihood });
            left -= usize::from(others(&step));
            if with_stack(|| flow.take_step()).is_err() {
                // What they did would not have been legal, so nothing later can be judged.
                return likelihood * SURPRISE.powi(left.min(JUDGED) as i32 + 2);
            }
            likelihood = flow.fork.weighing.as_ref().map_or(likelihood, |weighing| weighing.likelihood);
            flow.mark();
        }
        likelihood
    }
}
