//! The results of a study as figures.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Finding;
use super::totals::{Clustered, Sample, Totals, Z};
use crate::model::defs::{Seat, Str};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Rates {
    /// Seats, summed over the games.
    pub games: u64,
    pub win_rate: f64,
    pub ci95: [f64; 2],
    pub mean_score: f64,
    pub score_stderr: f64,
    /// For a hero: its win rate less what the roles that it drew would lead one to expect. For a
    /// card, likewise with the seats that had it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge: Option<Difference>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Difference {
    pub value: f64,
    pub ci95: [f64; 2],
}

impl Difference {
    pub fn new(value: f64, stderr: f64) -> Self {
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

impl From<Clustered> for Rates {
    fn from(sample: Clustered) -> Self {
        Self { ci95: sample.interval(), score_stderr: sample.stderr(), ..sample.seats.into() }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct NamedUses {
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
    pub skills: BTreeMap<Str, NamedUses>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub cards: BTreeMap<Str, CardRates>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compare: Option<Comparison>,
    /// What further studies have found of the heroes that were seated by name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub probes: Vec<Finding>,
}

fn by_role(totals: &Totals) -> BTreeMap<Str, Sample> {
    let mut samples = BTreeMap::<Str, Sample>::new();
    for ((_, role, _), sample) in &totals.cells {
        samples.entry(role.clone()).or_default().absorb(*sample);
    }
    samples
}

/// The rates of each `role` or each `bot`.
fn group_rates(totals: &Totals, group: &str) -> BTreeMap<Str, Rates> {
    let mut seats = BTreeMap::<&Str, Sample>::new();
    for ((_, role, bot), sample) in &totals.cells {
        seats.entry(if group == "role" { role } else { bot }).or_default().absorb(*sample);
    }
    // A shard of the first release has only the cells, so there each seat is a trial.
    let rates = |id: &Str, seats: Sample| match totals.groups.get(&(group.into(), id.clone())) {
        Some(&games) => games.into(),
        None => seats.into(),
    };
    seats
        .into_iter()
        .filter(|(id, _)| !id.is_empty())
        .map(|(id, seats)| (id.clone(), rates(id, seats)))
        .collect()
}

/// The edge of a hero's games in `own`, over the other heroes in `study`.
pub(super) fn hero_edge(study: &Totals, own: &Totals, hero: &Str) -> Option<Difference> {
    let (mut roles, usual) = (by_role(study), by_hero(study).remove(hero).unwrap_or_default());
    let own = by_hero(own).remove(hero)?;
    for (&role, sample) in &own {
        let (all, usual) =
            (roles.entry(role.clone()).or_default(), usual.get(role).copied().unwrap_or_default());
        all.count = all.count.saturating_sub(usual.count) + sample.count;
        all.wins = all.wins.saturating_sub(usual.wins) + sample.wins;
    }
    edge(&roles, own)
}

/// By hero, and then by role.
fn by_hero(totals: &Totals) -> BTreeMap<&Str, BTreeMap<&Str, Sample>> {
    let first = totals.cells.iter().map(|((hero, role, _), sample)| (hero, role, sample));
    let further = totals.further_heroes.iter().map(|((hero, role), sample)| (hero, role, sample));
    let mut heroes = BTreeMap::<&Str, BTreeMap<&Str, Sample>>::new();
    for (hero, role, sample) in first.chain(further).filter(|(hero, ..)| !hero.is_empty()) {
        heroes.entry(hero).or_default().entry(role).or_default().absorb(*sample);
    }
    heroes
}

fn hero_rates(roles: &BTreeMap<Str, Sample>, own: BTreeMap<&Str, Sample>) -> Rates {
    let mut all = Sample::default();
    own.values().for_each(|sample| all.absorb(*sample));
    Rates { edge: edge(roles, own), ..all.into() }
}

/// Compares a hero, role by role, with all the other heroes in that role.
fn edge(roles: &BTreeMap<Str, Sample>, own: BTreeMap<&Str, Sample>) -> Option<Difference> {
    let (mut games, mut surplus, mut variance) = (0.0, 0.0, 0.0);
    for (all, own) in
        own.into_iter().map(|(role, own)| (roles[role], own)).filter(|(all, own)| all.count > own.count)
    {
        let (count, others) = (own.count as f64, (all.count - own.count) as f64);
        // A win and a loss are added, so that a role that has never won is not taken for certain.
        let rate = (all.wins + 1) as f64 / (all.count + 2) as f64;
        games += count;
        surplus += own.wins as f64 - count * all.wins.saturating_sub(own.wins) as f64 / others;
        variance += count * rate * (1.0 - rate) * (1.0 + count / others);
    }
    (games > 0.0).then(|| Difference::new(surplus / games, variance.sqrt() / games))
}

/// A card's rates, with its edge over what the same seats win in all their games. A card of the
/// better seat's deck would otherwise seem strong for that alone.
fn card_rates(totals: &Totals, by_seat: &[Sample]) -> Rates {
    let (mut all, mut surplus, mut variance) = (Sample::default(), 0.0, 0.0);
    for (own, seat) in by_seat.iter().zip(&totals.seats).filter(|(own, _)| own.count > 0) {
        let (count, rate) = (own.count as f64, (seat.wins + 1) as f64 / (seat.count + 2) as f64);
        all.absorb(*own);
        surplus += own.wins as f64 - count * seat.win_rate();
        // These games are among the seat's own, so the more of them there are, the less they can differ.
        variance += count * rate * (1.0 - rate) * (1.0 - count / seat.count as f64);
    }
    let games = all.count as f64;
    Rates {
        edge: (games > 0.0).then(|| Difference::new(surplus / games, variance.sqrt() / games)),
        ..all.into()
    }
}

impl Report {
    pub fn new(totals: &Totals, seed: u64, cpu_seconds: f64) -> Self {
        let roles = by_role(totals);
        let heroes: BTreeMap<Str, Rates> =
            by_hero(totals).into_iter().map(|(hero, own)| (hero.clone(), hero_rates(&roles, own))).collect();
        let cards: BTreeMap<Str, CardRates> = totals
            .cards
            .iter()
            .map(|(id, card)| {
                (
                    id.clone(),
                    CardRates {
                        drawn: card_rates(totals, &card.drawn),
                        played: card_rates(totals, &card.played),
                    },
                )
            })
            .collect();
        let compare = totals
            .variant
            .as_ref()
            .map(|variant| Comparison::new(totals, &heroes, &cards, Self::new(variant, seed, cpu_seconds)));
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
                ("role", group_rates(totals, "role")),
                ("team", totals.teams.iter().map(|(id, &sample)| (id.clone(), sample.into())).collect()),
                ("bot", group_rates(totals, "bot")),
            ]
            .into(),
            skills: totals
                .skills
                .iter()
                .map(|(id, &super::Uses { offered, used })| (id.clone(), NamedUses { offered, used }))
                .collect(),
            cards,
            compare,
            probes: Vec::new(),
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
    /// Seats and roles are compared game by game. Heroes and cards may be dealt differently, so each side's
    /// edge is taken as a sample of its own.
    fn new(
        totals: &Totals,
        heroes: &BTreeMap<Str, Rates>,
        cards: &BTreeMap<Str, CardRates>,
        with: Report,
    ) -> Self {
        let mut changes = BTreeMap::<Str, BTreeMap<Str, Difference>>::new();
        for ((group, id), sample) in &totals.changes {
            changes
                .entry(group.clone())
                .or_default()
                .insert(id.clone(), Difference::new(sample.mean(), sample.stderr()));
        }
        let heroes = with.groups["hero"].iter().map(|(id, new)| ("hero", id, heroes.get(id), new));
        let cards =
            with.cards.iter().map(|(id, new)| ("card", id, cards.get(id).map(|old| &old.drawn), &new.drawn));
        for (group, id, old, new) in heroes.chain(cards) {
            if let (Some(old), Some(new)) = (old.and_then(|old| old.edge), new.edge) {
                let stderr = (old.ci95[1] - old.value).hypot(new.ci95[1] - new.value) / Z;
                changes
                    .entry(group.into())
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
