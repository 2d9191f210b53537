//! Running totals. They are whole numbers, so any split of the games adds up to the same result.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::defs::Str;
use crate::model::diag::Error;

/// Standard errors in half of a 95% interval.
pub(crate) const Z: f64 = 1.959_964;

/// Wins and scores over some seats of some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub count: u64,
    pub wins: u64,
    pub sum: i128,
    pub squares: i128,
}

impl Sample {
    pub fn add(&mut self, won: bool, score: i64) {
        let score = i128::from(score);
        self.absorb(Self { count: 1, wins: won.into(), sum: score, squares: score * score });
    }

    pub fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.wins += other.wins;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }

    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.count.max(1) as f64
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The standard error of the mean score.
    pub fn stderr(&self) -> f64 {
        let count = self.count.max(2) as f64;
        ((self.squares as f64 - self.mean() * self.sum as f64).max(0.0) / (count - 1.0) / count).sqrt()
    }

    /// Wilson's 95% interval for the win rate.
    pub fn interval(&self) -> [f64; 2] {
        wilson(self.win_rate(), self.count.max(1) as f64)
    }
}

fn wilson(rate: f64, count: f64) -> [f64; 2] {
    let middle = rate + Z * Z / (2.0 * count);
    let half = Z * (rate * (1.0 - rate) / count + Z * Z / (4.0 * count * count)).sqrt();
    [middle - half, middle + half].map(|end| (end / (1.0 + Z * Z / count)).clamp(0.0, 1.0))
}

/// Seats that come several to a game, such as those of one role. They may win together, so the game is the trial.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clustered {
    pub seats: Sample,
    games: u64,
    /// Over the games, the sums of the products of: seats and seats, wins and wins, wins and seats, scores and scores, scores and seats.
    products: [i128; 5],
}

impl Clustered {
    pub fn add_game(&mut self, seats: Sample) {
        let (count, wins, sum) = (i128::from(seats.count), i128::from(seats.wins), seats.sum);
        let products = [count * count, wins * wins, wins * count, sum.saturating_mul(sum), sum * count];
        self.absorb(Self { seats, games: 1, products });
    }

    fn absorb(&mut self, other: Self) {
        self.seats.absorb(other.seats);
        self.games += other.games;
        self.products
            .iter_mut()
            .zip(other.products)
            .for_each(|(ours, theirs)| *ours = ours.saturating_add(theirs));
    }

    /// The variance of a mean over seats, from the sums of each game's total squared and times its seats.
    fn variance(&self, mean: f64, squares: i128, with_seats: i128) -> f64 {
        let spread = squares as f64 - 2.0 * mean * with_seats as f64 + mean * mean * self.products[0] as f64;
        let games = self.games.max(2) as f64;
        spread.max(0.0) * games / (games - 1.0) / (self.seats.count.max(1) as f64).powi(2)
    }

    pub fn stderr(&self) -> f64 {
        self.variance(self.seats.mean(), self.products[3], self.products[4]).sqrt()
    }

    /// Wilson's interval, for as many trials as would give this variance: no fewer than the games, and no more than the seats.
    pub fn interval(&self) -> [f64; 2] {
        let (rate, games) = (self.seats.win_rate(), self.games.max(1) as f64);
        let trials = rate * (1.0 - rate) / self.variance(rate, self.products[1], self.products[2]);
        wilson(rate, if trials.is_nan() { games } else { trials.min(self.seats.count as f64).max(games) })
    }
}

/// How often a skill was offered, and used. A shard keeps it as a pair.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "(u64, u64)", into = "(u64, u64)")]
pub(crate) struct Uses {
    pub offered: u64,
    pub used: u64,
}

impl From<(u64, u64)> for Uses {
    fn from((offered, used): (u64, u64)) -> Self {
        Self { offered, used }
    }
}

impl From<Uses> for (u64, u64) {
    fn from(uses: Uses) -> Self {
        (uses.offered, uses.used)
    }
}

/// How the sides did that drew a card, and those that played it: by the first seat that did.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CardSamples {
    pub drawn: Vec<Sample>,
    pub played: Vec<Sample>,
}

fn absorb_each(ours: &mut Vec<Sample>, theirs: Vec<Sample>) {
    ours.resize(ours.len().max(theirs.len()), Sample::default());
    ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| ours.absorb(theirs));
}

#[derive(Clone, Debug)]
pub(crate) struct Failed {
    pub number: u64,
    pub error: Error,
    /// With none, the game can be played again to make one.
    pub record: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub games: u64,
    pub errors: u64,
    pub draws: u64,
    pub digest: u64,
    /// Decisions in each game.
    pub length: Sample,
    pub seats: Vec<Sample>,
    /// By `role` or `bot`, and id.
    #[serde(default)]
    pub groups: BTreeMap<(Str, Str), Clustered>,
    /// By hero, role and bot.
    pub cells: BTreeMap<(Str, Str, Str), Sample>,
    /// By hero and role, for the heroes of a seat after its first.
    #[serde(default)]
    pub further_heroes: BTreeMap<(Str, Str), Sample>,
    pub skills: BTreeMap<Str, Uses>,
    #[serde(default)]
    pub teams: BTreeMap<Str, Sample>,
    #[serde(default)]
    pub cards: BTreeMap<Str, CardSamples>,
    /// The same games under other rules.
    pub variant: Option<Box<Totals>>,
    /// By group and id: in each game, whether it won under those rules less whether it won under these.
    pub changes: BTreeMap<(Str, Str), Sample>,
    /// The first few.
    #[serde(skip)]
    pub failures: Vec<Failed>,
}

impl Totals {
    pub fn fail(&mut self, failed: Failed) {
        self.errors += 1;
        self.digest = self.digest.wrapping_add(crate::model::table::fingerprint([failed.number]));
        self.keep([failed]);
    }

    fn keep(&mut self, failures: impl IntoIterator<Item = Failed>) {
        self.failures.extend(failures);
        self.failures.sort_by_cached_key(|failed| failed.number);
        self.failures.truncate(3);
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.errors += other.errors;
        self.draws += other.draws;
        self.digest = self.digest.wrapping_add(other.digest);
        self.length.absorb(other.length);
        absorb_each(&mut self.seats, other.seats);
        other.cells.into_iter().for_each(|(key, theirs)| self.cells.entry(key).or_default().absorb(theirs));
        other
            .changes
            .into_iter()
            .for_each(|(key, theirs)| self.changes.entry(key).or_default().absorb(theirs));
        other.groups.into_iter().for_each(|(key, theirs)| self.groups.entry(key).or_default().absorb(theirs));
        for (key, theirs) in other.further_heroes {
            self.further_heroes.entry(key).or_default().absorb(theirs);
        }
        other.teams.into_iter().for_each(|(id, theirs)| self.teams.entry(id).or_default().absorb(theirs));
        for (id, theirs) in other.cards {
            let ours = self.cards.entry(id).or_default();
            absorb_each(&mut ours.drawn, theirs.drawn);
            absorb_each(&mut ours.played, theirs.played);
        }
        for (id, theirs) in other.skills {
            let ours = self.skills.entry(id).or_default();
            ours.offered += theirs.offered;
            ours.used += theirs.used;
        }
        self.variant =
            other.variant.map(|theirs| Box::new(self.variant.take().unwrap_or_default().merged(*theirs)));
        self.keep(other.failures);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let [low, high] = Sample { count: 100, wins: 30, ..Sample::default() }.interval();
        assert!((low - 0.2189).abs() < 1e-4 && (high - 0.3958).abs() < 1e-4, "{low} {high}");
    }

    #[test]
    fn four_seats_that_win_together_are_one_trial() {
        let mut rebels = Clustered::default();
        for won in (0..100).map(|game| game < 30) {
            let mut seats = Sample::default();
            (0..4).for_each(|_| seats.add(won, won.into()));
            rebels.add_game(seats);
        }
        assert_eq!(rebels.interval(), Sample { count: 100, wins: 30, ..Sample::default() }.interval());
        assert!((rebels.stderr() - (0.21f64 / 99.0).sqrt()).abs() < 1e-12);
    }

    #[test]
    fn the_standard_error_uses_the_sample_variance() {
        let mut sample = Sample::default();
        [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|score| sample.add(false, score));
        assert!((sample.stderr() - (32.0f64 / 7.0 / 8.0).sqrt()).abs() < 1e-12);
    }
}
