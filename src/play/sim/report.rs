//! The results of a study as figures.

use std::collections::BTreeMap;

use serde::Serialize;

use super::totals::{Sample, Totals, Z};
use crate::model::defs::{Seat, Str};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Rates {
    /// Seats, summed over the games.
    pub games: u64,
    pub win_rate: f64,
    pub ci95: [f64; 2],
    pub mean_score: f64,
    pub score_stderr: f64,
    /// For a hero: its win rate less what the roles that it drew would lead one to expect.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge: Option<Difference>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Difference {
    pub value: f64,
    pub ci95: [f64; 2],
}

impl Difference {
    fn new(value: f64, stderr: f64) -> Self {
        Self { value, ci95: [value - Z * stderr, value + Z * stderr] }
    }
}

impl From<Sample> for Rates {
    fn from(sample: Sample) -> Self {
        let games = sample.count;
        let win_rate = sample.win_rate();
        let ci95 = sample.interval();
        Self { games, win_rate, ci95, mean_score: sample.mean(), score_stderr: sample.stderr(), edge: None }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Uses {
    pub offered: u64,
    pub used: u64,
}

/// How the sides did that had a card come into a hand, and those that played it.
#[derive(Debug, Serialize)]
pub(crate) struct CardRates {
    pub drawn: Rates,
    pub played: Rates,
}

#[derive(Debug, Serialize)]
pub(crate) struct Comparison {
    /// By group and id: the win rate with the pack, less that without it.
    pub changes: BTreeMap<Str, BTreeMap<Str, Difference>>,
    pub with: Box<Report>,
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
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub cards: BTreeMap<Str, CardRates>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compare: Option<Comparison>,
}

fn group(totals: &Totals, name: fn(&(Str, Str, Str)) -> &Str) -> BTreeMap<Str, Sample> {
    let mut samples = BTreeMap::<Str, Sample>::new();
    totals
        .cells
        .iter()
        .for_each(|(key, sample)| samples.entry(name(key).clone()).or_default().absorb(*sample));
    samples
}

/// Compares a hero, role by role, with all the other heroes in that role.
fn edge(totals: &Totals, roles: &BTreeMap<Str, Sample>, hero: &Str) -> Option<Difference> {
    let mut own = BTreeMap::<&Str, Sample>::new();
    for (key, sample) in totals.cells.iter().filter(|cell| cell.0.0 == *hero) {
        own.entry(&key.1).or_default().absorb(*sample);
    }
    let (mut games, mut surplus, mut variance) = (0.0, 0.0, 0.0);
    for (all, own) in
        own.into_iter().map(|(role, own)| (roles[role], own)).filter(|(all, own)| all.count > own.count)
    {
        let (count, others) = (own.count as f64, (all.count - own.count) as f64);
        // A win and a loss are added, so that a role that has never won is not taken for certain.
        let rate = (all.wins + 1) as f64 / (all.count + 2) as f64;
        games += count;
        surplus += own.wins as f64 - count * (all.wins - own.wins) as f64 / others;
        variance += count * rate * (1.0 - rate) * (1.0 + count / others);
    }
    (games > 0.0).then(|| Difference::new(surplus / games, variance.sqrt() / games))
}

impl Report {
    pub fn new(totals: &Totals, seed: u64, cpu_seconds: f64) -> Self {
        let rates = |samples: BTreeMap<Str, Sample>| -> BTreeMap<Str, Rates> {
            samples
                .into_iter()
                .filter(|(id, _)| !id.is_empty())
                .map(|(id, sample)| (id, sample.into()))
                .collect()
        };
        let roles = group(totals, |(_, role, _)| role);
        let mut heroes = rates(group(totals, |(hero, _, _)| hero));
        heroes.iter_mut().for_each(|(hero, rates)| rates.edge = edge(totals, &roles, hero));
        let compare = totals
            .variant
            .as_ref()
            .map(|variant| Comparison::new(totals, &heroes, Self::new(variant, seed, cpu_seconds)));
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
                ("hero", heroes),
                ("role", rates(roles)),
                ("team", rates(totals.teams.clone())),
                ("bot", rates(group(totals, |(_, _, bot)| bot))),
            ]
            .into(),
            skills: totals
                .skills
                .iter()
                .map(|(id, &super::Uses { offered, used })| (id.clone(), Uses { offered, used }))
                .collect(),
            cards: totals
                .cards
                .iter()
                .map(|(id, card)| {
                    (id.clone(), CardRates { drawn: card.drawn.into(), played: card.played.into() })
                })
                .collect(),
            compare,
        }
    }

    /// The seats and then each group, with the id of every row.
    pub fn tables(&self) -> Vec<(&'static str, Vec<(Str, &Rates)>)> {
        let seats = self
            .seats
            .iter()
            .enumerate()
            .map(|(index, rates)| (Seat::at(index).to_string().into(), rates))
            .collect();
        let groups = ["team", "role", "bot", "hero"]
            .map(|group| (group, self.groups[group].iter().map(|(id, rates)| (id.clone(), rates)).collect()));
        [("seat", seats)].into_iter().chain(groups).collect()
    }
}

impl Comparison {
    /// Seats and roles are compared game by game. Heroes may be dealt differently, so each side's
    /// edge is taken as a sample of its own.
    fn new(totals: &Totals, heroes: &BTreeMap<Str, Rates>, with: Report) -> Self {
        let mut changes = BTreeMap::<Str, BTreeMap<Str, Difference>>::new();
        for ((group, id), sample) in &totals.changes {
            changes
                .entry(group.clone())
                .or_default()
                .insert(id.clone(), Difference::new(sample.mean(), sample.stderr()));
        }
        for (id, new) in &with.groups["hero"] {
            if let (Some(old), Some(new)) = (heroes.get(id).and_then(|old| old.edge), new.edge) {
                let stderr = (old.ci95[1] - old.value).hypot(new.ci95[1] - new.value) / Z;
                changes
                    .entry("hero".into())
                    .or_default()
                    .insert(id.clone(), Difference::new(new.value - old.value, stderr));
            }
        }
        Self { changes, with: Box::new(with) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hero_that_only_drew_the_better_role_has_no_edge() {
        let cell = |hero: &str, role: &str, count, wins| {
            ((hero.into(), role.into(), "".into()), Sample { count, wins, ..Sample::default() })
        };
        let cells = [
            cell("lucky", "easy", 900, 720),
            cell("lucky", "hard", 100, 20),
            cell("other", "easy", 100, 80),
            cell("other", "hard", 900, 180),
        ];
        let report = Report::new(&Totals { cells: cells.into(), ..Totals::default() }, 0, 0.0);
        let lucky = &report.groups["hero"]["lucky"];
        assert!(lucky.win_rate == 0.74 && lucky.edge.unwrap().value.abs() < 1e-9);
    }
}
