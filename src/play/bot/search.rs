//! Information-set Monte Carlo: try each candidate in worlds that the seat cannot tell from the
//! true one, play on with a simpler bot, and keep halving the field.

use std::sync::Arc;

use super::Bot;
use crate::engine::{Decision, Flow, Forker, Player, Res, Stop};
use crate::model::defs::{Defs, Picked, Seat};
use crate::model::diag::words;

/// Playouts for each decision, unless the game or the user says.
const USUAL_BUDGET: usize = 300;

/// The most candidates that are tried.
const WIDTH: usize = 24;

/// The simpler bot's choice stands unless another leads it by this many standard errors.
const MARGIN: f64 = 1.0;

pub(super) struct Search {
    budget: usize,
    /// Plays every seat in a playout, and answers when no world fits.
    simpler: Arc<dyn Player>,
}

struct Candidate {
    picked: Arc<Picked>,
    /// Its result in each world, less that of the simpler bot's choice.
    gains: Vec<f64>,
}

impl Candidate {
    fn mean(&self) -> f64 {
        self.gains.iter().sum::<f64>() / self.gains.len().max(1) as f64
    }

    /// The gain that it very likely has.
    fn assured(&self) -> f64 {
        let (mean, count) = (self.mean(), self.gains.len() as f64);
        let variance =
            self.gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
        mean - MARGIN * (variance / count.max(1.0)).sqrt()
    }
}

impl Search {
    pub fn new(defs: &Defs, budget: Option<std::num::NonZeroUsize>) -> Self {
        Self {
            budget: budget.map(usize::from).or(defs.bot.playouts).unwrap_or(USUAL_BUDGET),
            simpler: Bot::Rule.player(defs),
        }
    }

    /// How well the seat ends up after an answer in one world, if that world fits what it has seen.
    fn playout(
        &self,
        decision: &mut Decision,
        forker: &Forker,
        world: u64,
        picked: &Picked,
    ) -> Res<Option<f64>> {
        let players = vec![Some(self.simpler.clone()); decision.seat_count()];
        let Ok(mut fork) = forker.world(world, Some(&picked.answer), &players) else { return Ok(None) };
        let (hooks, stage) = (decision.defs().bot.clone(), decision.stage());
        let far_enough = |fork: &mut Flow| {
            // An earlier stage coming round again is a new deal, which this answer cannot affect.
            let new_deal = fork.table.cursor.stage < stage;
            new_deal
                || hooks.evaluate.is_some()
                    && hooks.horizon.is_some_and(|horizon| fork.tape.decisions() >= horizon)
        };
        match fork.run(far_enough) {
            Ok(()) | Err(Stop::Over) if hooks.evaluate.is_some() => {
                Ok(Some(fork.evaluate(picked.seat)? as f64))
            }
            Ok(()) | Err(Stop::Over) => Ok(Some(standing(&fork, picked.seat))),
            Err(Stop::Interrupted) => Err(Stop::Interrupted),
            // A world that is made up may be one that the rules never meet, so its faults are not theirs.
            Err(Stop::Fault(problem)) => {
                decision.trace(problem.span, || words::trace_world_dropped(picked.seat, problem.message));
                Ok(None)
            }
            Err(_) => Ok(None),
        }
    }
}

/// With no word from the game: the lead of its side in score over the others, and winning to break ties.
fn standing(flow: &Flow, seat: Seat) -> f64 {
    let table = &flow.table;
    let rivals = || table.seats().filter(|&other| !table.side(seat).has(other));
    let others: f64 = rivals().map(|other| table.side_score(other) as f64).sum();
    let won = table.outcome.is_some_and(|winners| winners.has(seat));
    table.side_score(seat) as f64 - others / rivals().count().max(1) as f64 + f64::from(u8::from(won))
}

impl Player for Search {
    fn answer(&self, decision: &mut Decision) -> Res<Arc<Picked>> {
        let usual = decision.leave_to(&self.simpler)?;
        let candidate = |picked| Candidate { picked, gains: Vec::new() };
        let mut field: Vec<Candidate> =
            decision.alternatives(&usual, WIDTH)?.into_iter().map(candidate).collect();
        let Some(forker) = decision.forker().filter(|_| !field.is_empty()) else { return Ok(usual) };
        let mut rng = decision.worlds();
        let rounds = field.len().ilog2() as usize + 1;
        for round in 0..rounds {
            let mut wanted = (self.budget / rounds / (field.len() + 1)).max(1);
            let mut misfits = 0;
            while wanted > 0 && misfits < self.budget {
                let world = rng.next();
                let Some(base) = self.playout(decision, &forker, world, &usual)? else {
                    misfits += 1;
                    continue;
                };
                for candidate in &mut field {
                    candidate.gains.extend(
                        self.playout(decision, &forker, world, &candidate.picked)?
                            .map(|result| result - base),
                    );
                }
                wanted -= 1;
            }
            field.sort_by(|a, b| b.mean().total_cmp(&a.mean()));
            for out in field.iter().skip(if round + 1 == rounds { 0 } else { field.len().div_ceil(2) }).rev()
            {
                if decision.is_traced() {
                    let text = decision.spell(&out.picked)?;
                    let other = decision.spell(&usual)?;
                    decision.trace(None, || {
                        words::trace_tries(
                            usual.seat,
                            text,
                            format!("{:+.2}", out.mean()),
                            other,
                            out.gains.len(),
                        )
                    });
                }
            }
            field.truncate(field.len().div_ceil(2));
        }
        Ok(field.into_iter().next().filter(|best| best.assured() > 0.0).map_or(usual, |best| best.picked))
    }

    fn forks(&self) -> bool {
        true
    }
}
