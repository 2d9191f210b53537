//! The results of a study, for programs and for people.

use std::collections::BTreeMap;

use serde::Serialize;

use super::totals::{Sample, Totals};
use crate::defs::{Defs, Str};

#[derive(Debug, Serialize)]
pub(crate) struct Rates {
    /// Seats, summed over the games.
    pub games: u64,
    pub win_rate: f64,
    pub ci95: [f64; 2],
    pub mean_score: f64,
    pub score_stderr: f64,
}

impl From<Sample> for Rates {
    fn from(sample: Sample) -> Self {
        Self {
            games: sample.count,
            win_rate: sample.win_rate(),
            ci95: sample.interval(),
            mean_score: sample.mean(),
            score_stderr: sample.stderr(),
        }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Uses {
    pub offered: u64,
    pub used: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Report {
    pub games: u64,
    pub errors: u64,
    pub draws: u64,
    pub decisions: u64,
    pub cpu_seconds: f64,
    pub seed: u64,
    pub digest: String,
    pub seats: Vec<Rates>,
    pub groups: BTreeMap<&'static str, BTreeMap<Str, Rates>>,
    pub skills: BTreeMap<Str, Uses>,
}

impl Report {
    pub fn new(defs: &Defs, totals: &Totals, seed: u64, cpu_seconds: f64) -> Self {
        let group = |name: fn(&(Str, Str, Str)) -> &Str| {
            let mut samples = BTreeMap::<Str, Sample>::new();
            for (key, sample) in totals.cells.iter().filter(|cell| !name(cell.0).is_empty()) {
                samples.entry(name(key).clone()).or_default().absorb(*sample);
            }
            samples.into_iter().map(|(name, sample)| (name, sample.into())).collect()
        };
        let skills = defs.skills.iter().zip(&totals.skills).filter(|((_, _, skill), _)| !skill.rule);
        Self {
            games: totals.games,
            errors: totals.errors,
            draws: totals.draws,
            decisions: totals.length.sum as u64,
            cpu_seconds,
            seed,
            digest: format!("{:016x}", totals.digest),
            seats: totals.seats.iter().map(|&sample| sample.into()).collect(),
            groups: [
                ("hero", group(|key| &key.0)),
                ("role", group(|key| &key.1)),
                ("bot", group(|key| &key.2)),
            ]
            .into(),
            skills: skills
                .map(|((_, id, _), &(offered, used))| (id.clone(), Uses { offered, used }))
                .collect(),
        }
    }
}
