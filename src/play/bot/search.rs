//! Information-set Monte Carlo: try each candidate in worlds that the seat cannot tell from the
//! true one, play on with a simpler bot, and keep halving the field.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Bot;
use super::field::{Field, Standing};
use crate::engine::{Decision, Flow, Forker, Player, Res, Samples, Stop, Stretch};
use crate::model::defs::{Defs, Picked};
use crate::model::diag::words;
use crate::model::table::Rng;
use crate::play::game::Clock;

/// Playouts for each decision, unless the game or the user says.
const USUAL_BUDGET: usize = 300;

/// The most candidates that are tried.
const WIDTH: usize = 24;

/// A world is drawn by likelihood from as many as there are candidates to play in it, within these bounds.
const DRAWN_FROM: [usize; 2] = [3, 8];

pub(super) struct Search {
    budget: usize,
    /// Plays every seat in a playout, and answers when no world fits.
    simpler: Arc<dyn Player>,
    samples: OnceLock<Arc<Samples>>,
    /// It stops short of its budget when this much time has gone by.
    limit: Option<(Arc<dyn Clock>, Duration)>,
}

/// Where the worlds of one decision come from.
struct Worlds {
    forker: Forker,
    /// With none, each world is as likely as the next.
    stretch: Option<Stretch>,
    rng: Rng,
}

impl Worlds {
    fn draw(&mut self, among: usize, model: &Arc<dyn Player>) -> u64 {
        let mut chosen = self.rng.next();
        let Some(stretch) = &self.stretch else { return chosen };
        let mut total = 0.0;
        for _ in 0..among {
            let number = self.rng.next();
            let likelihood = self.forker.likelihood(number, stretch, model);
            total += likelihood;
            if (self.rng.next() as f64 / u64::MAX as f64) * total < likelihood {
                chosen = number;
            }
        }
        chosen
    }
}

impl Search {
    pub fn new(defs: &Defs, budget: Option<std::num::NonZeroUsize>) -> Self {
        Self {
            budget: budget.map(usize::from).or(defs.bot.playouts).unwrap_or(USUAL_BUDGET),
            simpler: Bot::Rule.player(defs),
            samples: OnceLock::new(),
            limit: None,
        }
    }

    pub fn within(self, clock: Arc<dyn Clock>, time: Duration) -> Self {
        Self { limit: Some((clock, time)), ..self }
    }

    fn now(&self) -> Duration {
        self.limit.as_ref().map_or(Duration::ZERO, |(clock, _)| clock.now())
    }

    /// Whether a share of the time has gone by since `start`.
    fn has_used(&self, share: f64, start: Duration) -> bool {
        self.limit.as_ref().is_some_and(|(clock, time)| clock.now() > start + time.mul_f64(share))
    }

    /// How the seat ends up after an answer in one world, if that world fits what it has seen.
    fn playout(
        &self,
        decision: &mut Decision,
        forker: &Forker,
        world: u64,
        picked: &Picked,
    ) -> Res<Option<Standing>> {
        let players = vec![Some(self.simpler.clone()); decision.seat_count()];
        let Ok(mut fork) = forker.world(world, Some(&picked.answer), &players) else { return Ok(None) };
        let (hooks, stage) = (decision.defs().bot.clone(), decision.stage());
        let mut deals = None;
        let far_enough = |fork: &mut Flow| {
            // This answer cannot affect a new deal, and an earlier stage coming round again is taken for one.
            let new_deal = fork.table.cursor.stage < stage || fork.deals > *deals.get_or_insert(fork.deals);
            new_deal
                || hooks.evaluate.is_some()
                    && hooks.horizon.is_some_and(|horizon| fork.tape.decisions() >= horizon)
        };
        match fork.run(far_enough) {
            Ok(()) | Err(Stop::Over) if hooks.evaluate.is_some() => {
                Ok(Some(Standing::valued(fork.evaluate(picked.seat)?)))
            }
            Ok(()) | Err(Stop::Over) => Ok(Some(Standing::by_scores(&fork.table, picked.seat))),
            Err(Stop::Interrupted) => Err(Stop::Interrupted),
            // A world that is made up may be one that the rules never meet, so its faults are not theirs.
            Err(Stop::Fault(problem)) => {
                decision.trace(problem.span, || words::trace_world_dropped(picked.seat, problem.message));
                Ok(None)
            }
            Err(_) => Ok(None),
        }
    }

    fn worlds(&self, decision: &Decision) -> Option<Worlds> {
        let forker = decision.forker()?;
        let samples = self.samples.get_or_init(|| Arc::new(decision.samples(&self.simpler)));
        // Where the simpler bot plays at random, answers say nothing of hands.
        let stretch = decision.defs().bot.answer.and_then(|_| decision.open_stretch());
        Some(Worlds { forker: forker.with_samples(samples.clone()), stretch, rng: decision.worlds() })
    }
}

impl Player for Search {
    fn answer(&self, decision: &mut Decision) -> Res<Arc<Picked>> {
        let start = self.now();
        let usual = decision.leave_to(&self.simpler)?;
        let mut field = Field::new(decision.alternatives(&usual, WIDTH)?);
        if field.candidates.is_empty() {
            return Ok(usual);
        }
        let Some(mut worlds) = self.worlds(decision) else { return Ok(usual) };
        let rounds = field.candidates.len().ilog2() as usize + 1;
        for round in 1..=rounds {
            let count = field.candidates.len() + 1;
            let (mut wanted, mut misfits) = ((self.budget / rounds / count).max(1), 0);
            while wanted > 0 && misfits < self.budget && !self.has_used(round as f64 / rounds as f64, start) {
                let world = worlds.draw(count.clamp(DRAWN_FROM[0], DRAWN_FROM[1]), &self.simpler);
                let Some(base) = self.playout(decision, &worlds.forker, world, &usual)? else {
                    misfits += 1;
                    continue;
                };
                for index in (0..count - 1).take_while(|_| !self.has_used(1.0, start)) {
                    let picked = &field.candidates[index].picked;
                    if let Some(standing) = self.playout(decision, &worlds.forker, world, picked)? {
                        field.add(index, standing, &base);
                    }
                }
                wanted -= 1;
            }
            field.rank();
            let kept = (count - 1).div_ceil(2);
            let told = field.candidates.iter().skip(if round == rounds { 0 } else { kept }).rev();
            for out in told.filter(|_| decision.is_traced()).collect::<Vec<_>>() {
                let (text, other) = (decision.spell(&out.picked)?, decision.spell(&usual)?);
                let gain = format!("{:+.2}", field.mean(out));
                decision.trace(None, || words::trace_tries(usual.seat, text, gain, other, out.worlds()));
            }
            field.candidates.truncate(kept);
        }
        Ok(field.clear_leader().unwrap_or(usual))
    }

    fn forks(&self) -> bool {
        true
    }

    fn looks_back(&self) -> bool {
        true
    }
}
