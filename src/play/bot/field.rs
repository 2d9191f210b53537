//! The answers that `search` is weighing, and what each has gained over the simpler bot's choice.

use std::sync::Arc;

use crate::model::defs::{Picked, Seat};
use crate::model::table::Table;

/// The simpler bot's choice stands unless another leads it by this many standard errors.
const MARGIN: f64 = 1.0;

/// How a playout has ended for a seat, or the difference between two such.
pub(super) struct Standing {
    own: f64,
    /// The score of each seat that is not on its side.
    others: Vec<f64>,
    /// 1 for a win, which breaks ties.
    won: f64,
}

impl Standing {
    pub fn valued(value: i64) -> Self {
        Self { own: value as f64, others: Vec::new(), won: 0.0 }
    }

    pub fn by_scores(table: &Table, seat: Seat) -> Self {
        let others = table.seats().filter(|&other| !table.side(seat).has(other));
        Self {
            own: table.side_score(seat) as f64,
            others: others.map(|other| table.side_score(other) as f64).collect(),
            won: f64::from(table.outcome.is_some_and(|winners| winners.has(seat))),
        }
    }
}

pub(super) struct Candidate {
    pub picked: Arc<Picked>,
    /// One for each world.
    gains: Vec<Standing>,
}

impl Candidate {
    pub fn worlds(&self) -> usize {
        self.gains.len()
    }
}

pub(super) struct Field {
    pub candidates: Vec<Candidate>,
    /// Which of the others have ever gained otherwise than the seat. The rest share its score, declared or not.
    rivals: Vec<bool>,
}

impl Field {
    pub fn new(answers: Vec<Arc<Picked>>) -> Self {
        let candidates = answers.into_iter().map(|picked| Candidate { picked, gains: Vec::new() });
        Self { candidates: candidates.collect(), rivals: Vec::new() }
    }

    pub fn add(&mut self, index: usize, standing: Standing, base: &Standing) {
        let others = standing.others.iter().zip(&base.others).map(|(score, base)| score - base).collect();
        let gain = Standing { own: standing.own - base.own, others, won: standing.won - base.won };
        self.rivals.resize(self.rivals.len().max(gain.others.len()), false);
        self.rivals
            .iter_mut()
            .zip(&gain.others)
            .for_each(|(is_rival, &other)| *is_rival |= other != gain.own);
        self.candidates[index].gains.push(gain);
    }

    fn value(&self, gain: &Standing) -> f64 {
        let rivals = || gain.others.iter().zip(&self.rivals).filter(|(_, is_rival)| **is_rival);
        gain.own + gain.won - rivals().map(|(other, _)| other).sum::<f64>() / rivals().count().max(1) as f64
    }

    pub fn mean(&self, candidate: &Candidate) -> f64 {
        candidate.gains.iter().map(|gain| self.value(gain)).sum::<f64>() / candidate.worlds().max(1) as f64
    }

    /// Puts the best first.
    pub fn rank(&mut self) {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.sort_by(|a, b| self.mean(b).total_cmp(&self.mean(a)));
        self.candidates = candidates;
    }

    /// The first candidate, if it very likely gains something.
    pub fn clear_leader(&self) -> Option<Arc<Picked>> {
        let best = self.candidates.first()?;
        let (mean, count) = (self.mean(best), best.worlds() as f64);
        let squares: f64 = best.gains.iter().map(|gain| (self.value(gain) - mean).powi(2)).sum();
        let error = (squares / (count - 1.0).max(1.0) / count.max(1.0)).sqrt();
        (mean > MARGIN * error).then(|| best.picked.clone())
    }
}
