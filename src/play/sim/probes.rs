//! How far the verdict on a hero rests on the bots: what each of its skills is worth in their hands,
//! and how it does when `search` plays it.

use serde::{Deserialize, Serialize};

use super::report::{Difference, hero_edge};
use super::totals::Z;
use super::{Part, Study, Totals};
use crate::load::{File, Unit};
use crate::model::defs::{Api, Seat, Str};
use crate::model::diag::Error;
use crate::play::game::Rules;

/// A study of fewer games could tell nothing of a skill.
const LEAST_GAMES: u64 = 200;

/// The figures are looked at after so many games, and then each time that the number has doubled.
const FIRST_LOOK: u64 = 250;

/// A game with `search` in it takes far longer, so there are this many times fewer of them.
const SEARCH_COST: u64 = 5;

/// To stop early, a figure must be this many standard errors from 0. It is more than `Z`, since there are several looks.
const EARLY: f64 = 2.8;

/// The next number of games at which to look, or `None` if there is no need to go on.
pub(crate) fn next_look(played: u64, most: u64, first: u64, figure: Option<Difference>) -> Option<u64> {
    let mut looks = (0..u64::BITS - 16).map(|doublings| first << doublings);
    let is_clear = figure.is_some_and(|it| it.value.abs() * Z > EARLY * (it.ci95[1] - it.value));
    if played >= most || is_clear && looks.clone().any(|look| look == played) {
        return None;
    }
    looks.find(|&look| look > played).map(|look| look.min(most))
}

/// One further study of a hero.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Probe {
    hero: Str,
    seat: usize,
    /// The skill that is taken away. With none, `search` plays the hero.
    skill: Option<Str>,
    totals: Totals,
}

#[derive(Debug, Serialize)]
pub(crate) struct Finding {
    pub hero: Str,
    /// With a skill, the figure is what it adds to the win rate. With none, it is the edge under `search`.
    pub skill: Option<Str>,
    pub games: u64,
    #[serde(flatten)]
    pub figure: Difference,
}

impl Study {
    /// The games from one number up to another, as a study of their own.
    pub fn part(&self, from: u64, to: u64) -> Self {
        Self { games: to, shard: Part { index: from, of: 1 }, ..self.clone() }
    }

    /// The heroes that are seated by name, by id.
    pub fn heroes(&self) -> Vec<Str> {
        let defs = self.rules.defs();
        self.setup
            .heroes
            .iter()
            .filter_map(|hero| Some(defs.kinds.name(defs.hero(hero).ok()?).clone()))
            .collect()
    }

    /// Where to look next at the edges of those heroes.
    pub fn next_look(&self, totals: &Totals) -> Option<u64> {
        let look =
            |hero: &Str| next_look(totals.games, self.games, FIRST_LOOK, hero_edge(totals, totals, hero));
        self.heroes().iter().filter_map(look).max()
    }

    /// Those of the skills come first, since they are quick.
    pub fn probes(&self) -> Vec<Probe> {
        if self.games < LEAST_GAMES {
            return Vec::new();
        }
        let (defs, mut probes) = (self.rules.defs(), Vec::new());
        for (seat, hero) in self.heroes().into_iter().enumerate() {
            let skills = defs.kinds.get(&hero).into_iter().flat_map(|hero| &hero.skills);
            let skills = skills.map(|&skill| Some(defs.skills.name(skill).clone()));
            for skill in skills.chain(self.bots.is_none().then_some(None)) {
                probes.push(Probe { hero: hero.clone(), seat, skill, totals: Totals::default() });
            }
        }
        probes.sort_by_cached_key(|probe| probe.skill.is_none());
        probes
    }
}

fn without_skill(rules: &Rules, hero: &str, skill: &str) -> Result<Rules, Error> {
    let (defs, quoted) = (rules.defs(), |word: &str| toml::Value::from(word).to_string());
    let all =
        defs.kinds.get(hero).into_iter().flat_map(|hero| &hero.skills).map(|&own| defs.skills.name(own));
    let rest: Vec<String> = all.filter(|own| *own != skill).map(|own| quoted(own)).collect();
    let text = format!(
        "api = {}\ngame = {}\npatch.hero.{}.skills = [{}]\n",
        Api::LATEST.0,
        quoted(&defs.id),
        quoted(hero),
        rest.join(", ")
    );
    let id = format!("without {skill}");
    let file = File { name: format!("{id}.toml"), text: text.into(), ..File::default() };
    let mut bundle = (*rules.bundle).clone();
    bundle.0.push(Unit { id, files: vec![file], ..Unit::default() });
    rules.with_files(bundle)
}

impl Probe {
    /// The games to play next, if there are any. `totals` are those of the study itself.
    pub fn next(&self, study: &Study, totals: &Totals) -> Result<Option<Study>, Error> {
        let cost = if self.skill.is_some() { 1 } else { SEARCH_COST };
        let figure = self.finding(totals).map(|finding| finding.figure);
        let played = self.totals.games;
        let Some(look) = next_look(played, study.games / cost, FIRST_LOOK / cost, figure) else {
            return Ok(None);
        };
        let part = study.part(played, look);
        Ok(Some(match &self.skill {
            Some(skill) => Study {
                rules: without_skill(&study.rules, &self.hero, skill)?,
                variant: Some(study.rules.clone()),
                ..part
            },
            None => Study { bots: Some(format!("{}search,rule", "rule,".repeat(self.seat))), ..part },
        }))
    }

    pub fn absorb(&mut self, totals: Totals) {
        self.totals = std::mem::take(&mut self.totals).merged(totals);
    }

    pub fn finding(&self, study: &Totals) -> Option<Finding> {
        let figure = match self.skill {
            Some(_) => {
                let change =
                    self.totals.changes.get(&("seat".into(), Seat::at(self.seat).to_string().into()))?;
                Difference::new(change.mean(), change.stderr())
            }
            None => hero_edge(study, &self.totals, &self.hero)?,
        };
        Some(Finding { hero: self.hero.clone(), skill: self.skill.clone(), games: self.totals.games, figure })
    }

    /// The first game that failed, such as one in which a skill needs the one that was taken away.
    pub fn failure(&self) -> Option<&Error> {
        self.totals.failures.first().map(|failed| &failed.error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_very_clear_figure_stops_a_study_and_only_at_a_look() {
        let [clear, near] = [0.09, 0.07].map(|value| Some(Difference::new(value, 0.03)));
        assert_eq!(next_look(250, 1200, 250, clear), None);
        assert_eq!(next_look(300, 1200, 250, clear), Some(500));
        assert_eq!(next_look(1000, 1200, 250, near), Some(1200));
        assert_eq!(next_look(1200, 1200, 250, near), None);
    }
}
