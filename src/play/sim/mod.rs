//! Bots playing many games, and what can be learnt from them.

mod audit;
mod page;
mod probes;
mod report;
mod tables;
mod totals;
mod twins;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use smallvec::SmallVec;

use crate::engine::{Flow, STACK, Stop};
use crate::model::defs::{Defs, Family, Id, Str, core};
use crate::model::diag::{Error, words};
use crate::model::table::fingerprint;
use crate::play::bot::Lineup;
use crate::play::game::{Game, Rules, Setup, start};
pub(crate) use audit::Audit;
pub(crate) use page::{csv, html};
pub(crate) use probes::{Finding, Probe};
pub(crate) use report::Report;
pub(crate) use tables::{Section, Summary};
use totals::Sample;
pub(crate) use totals::{CardSamples, Failed, Totals, Uses};

/// Many games that differ only in their seeds.
#[derive(Clone)]
pub(crate) struct Study {
    pub rules: Rules,
    /// Other rules, under which each game is played again for comparison.
    pub variant: Option<Rules>,
    /// Game number `n` has this seed plus `n`.
    pub setup: Setup,
    pub bots: Option<String>,
    pub games: u64,
    pub shard: Part,
    /// Each game is also held to the engine's invariants.
    pub audit: bool,
    /// Each card has a row.
    pub by_card: bool,
    /// Once this is set, no more is played, and the games in progress are left out.
    pub interrupt: Arc<AtomicBool>,
}

/// The game with the number `index`, and each that comes a multiple of `of` after it.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub index: u64,
    pub of: u64,
}

/// A study goes no further if at least half of so many first games run into a limit.
const PILOT: u64 = 6;

/// One thread's benches: for the rules, and for those that they are compared with.
struct Job<'a> {
    base: Bench<'a>,
    variant: Option<Bench<'a>>,
}

/// How a seat or a role did in one game.
struct GroupResult {
    group: &'static str,
    id: Str,
    won: bool,
}

type GroupResults = Vec<GroupResult>;

/// One thread's copy of some rules. Threads that share one fight over its reference counts.
struct Bench<'a> {
    study: &'a Study,
    rules: Rules,
    lineup: Lineup,
    totals: Totals,
    /// By skill.
    skills: Vec<Uses>,
    /// By kind.
    cards: Vec<CardSamples>,
    /// How many games have run into a limit.
    runaways: u64,
}

/// Whether a game's cards are what its designer balances: it has no heroes, and no standard deck.
pub(crate) fn balances_cards(defs: &Defs) -> bool {
    defs.kinds.items().all(|kind| !kind.plain && kind.family != Family::Hero)
}

impl Study {
    /// How many games this run plays.
    pub fn share(&self) -> u64 {
        self.games.saturating_sub(self.shard.index).div_ceil(self.shard.of)
    }

    /// The same for every shard of one study, and different for any other study.
    pub fn identity(&self) -> String {
        let all = [Some(&self.rules), self.variant.as_ref()].into_iter().flatten();
        let texts = all
            .flat_map(|rules| rules.bundle.0.iter().flat_map(|unit| &unit.files))
            .flat_map(|file| file.text.bytes());
        let rest = serde_json::json!([
            self.rules.options,
            self.setup,
            self.bots,
            self.games,
            self.shard.of,
            self.by_card
        ])
        .to_string();
        format!("{:016x}", fingerprint(texts.chain(rest.bytes()).map(u64::from)))
    }

    /// Plays on this thread, until the games are done or it is time to stop.
    pub fn run_some(&self, is_time: impl Fn() -> bool) -> Result<Totals, Error> {
        let (mut job, first) = (self.job(true)?, self.shard.index);
        (first..self.games)
            .take_while(|&number| number == first || !is_time())
            .for_each(|number| job.play(number));
        Ok(job.finish())
    }

    /// Plays until every game is done, or until it is interrupted. `progress` hears of each batch.
    #[cfg(feature = "cli")]
    pub fn run(&self, jobs: usize, progress: &(dyn Fn(u64) + Sync)) -> Result<Totals, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK).build();
        let pool = pool.map_err(|error| Error::plain(words::cannot_start_jobs(jobs, error)))?;
        let jobs: Result<Vec<_>, _> =
            pool.broadcast(|job| self.job(job.index() == 0).map(Mutex::new)).into_iter().collect();
        let jobs = jobs?;
        // Gives how many games have run into a limit so far.
        let play = |places: Range<u64>| -> u64 {
            let next = AtomicU64::new(places.start);
            let batch = ((places.end - places.start) / 2000).clamp(1, 256);
            let runaways = pool.broadcast(|thread| {
                let mut job = jobs[thread.index()].lock().unwrap_or_else(PoisonError::into_inner);
                while !self.interrupt.load(Ordering::Relaxed) {
                    let from = next.fetch_add(batch, Ordering::Relaxed);
                    if from >= places.end {
                        break;
                    }
                    let to = places.end.min(from + batch);
                    (from..to).for_each(|place| job.play(self.shard.index + place * self.shard.of));
                    progress(to - from);
                }
                job.base.runaways + job.variant.as_ref().map_or(0, |variant| variant.runaways)
            });
            runaways.into_iter().sum()
        };
        let pilot = PILOT.min(self.share());
        if play(0..pilot) * 2 < PILOT {
            play(pilot..self.share());
        }
        let shares =
            jobs.into_iter().map(|job| job.into_inner().unwrap_or_else(PoisonError::into_inner).finish());
        Ok(shares.fold(Totals::default(), Totals::merged))
    }

    fn job(&self, is_first: bool) -> Result<Job<'_>, Error> {
        let bench = |rules: &Rules| {
            self.bench(if is_first { rules.clone() } else { rules.with_files((*rules.bundle).clone())? })
        };
        Ok(Job { base: bench(&self.rules)?, variant: self.variant.as_ref().map(bench).transpose()? })
    }

    fn bench(&self, rules: Rules) -> Result<Bench<'_>, Error> {
        let lineup = Lineup::parse(rules.defs(), self.bots.as_deref())?;
        let skills = vec![Uses::default(); rules.defs().skills.len()];
        let cards = vec![CardSamples::default(); if self.by_card { rules.defs().kinds.len() } else { 0 }];
        Ok(Bench { study: self, rules, lineup, totals: Totals::default(), skills, cards, runaways: 0 })
    }

    fn setup(&self, number: u64) -> Setup {
        Setup { seed: self.setup.seed.wrapping_add(number), ..self.setup.clone() }
    }

    /// Plays one game again, this time keeping its record.
    pub fn record(&self, rules: &Rules, failed: &Failed) -> String {
        if let Some(record) = &failed.record {
            return record.clone();
        }
        let number = failed.number;
        let flow = self.bench(rules.clone()).ok().and_then(|bench| bench.begin(number).ok());
        let answers = flow.map(|mut flow| {
            flow.tape.keep_journal();
            flow.play();
            flow.tape.take_journal()
        });
        Game::record_of(rules, &self.setup(number), answers.unwrap_or_default())
    }
}

impl Job<'_> {
    fn play(&mut self, number: u64) {
        let before = self.base.play(number);
        for GroupResult { group, id, won } in self.variant.iter_mut().flat_map(|variant| variant.play(number))
        {
            if let Some(old) = before.iter().find(|old| old.group == group && old.id == id) {
                self.base
                    .totals
                    .changes
                    .entry((group.into(), id))
                    .or_default()
                    .add(won, i64::from(won) - i64::from(old.won));
            }
        }
    }

    fn finish(self) -> Totals {
        Totals { variant: self.variant.map(|variant| Box::new(variant.finish())), ..self.base.finish() }
    }
}

impl Bench<'_> {
    fn begin(&self, number: u64) -> Result<Flow, Stop> {
        let mut flow = start(&self.rules, &self.study.setup(number))?;
        flow.players.seat(flow.table.seats().map(|seat| Some(self.lineup.player(self.rules.defs(), seat))));
        if flow.players.any_forks() {
            flow.keep_checkpoints();
        }
        if flow.players.any_looks_back() {
            flow.keep_past();
        }
        Ok(flow)
    }

    fn play(&mut self, number: u64) -> GroupResults {
        let played = self.begin(number).and_then(|mut flow| {
            flow.observers.keep_tallies(self.skills.len());
            flow.observers.keep_card_tallies(self.cards.len());
            flow.watchdog.stop_at(self.study.interrupt.clone());
            if self.study.audit {
                flow.tape.keep_journal();
            }
            match flow.play() {
                Stop::Over => Ok(flow),
                stop => Err(stop),
            }
        });
        let audited = match played {
            Err(Stop::Interrupted) => return GroupResults::new(),
            Err(stop) => {
                let problem = stop.into_problem();
                self.runaways += u64::from(problem.runaway);
                Err(Failed { number, error: self.rules.program.sources.error(vec![problem]), record: None })
            }
            Ok(mut flow) if self.study.audit => self.audit(number, &mut flow).map(|()| flow),
            Ok(flow) => Ok(flow),
        };
        if self.study.audit && self.study.interrupt.load(Ordering::Relaxed) {
            return GroupResults::new();
        }
        self.totals.games += 1;
        match audited {
            Ok(flow) => self.count(number, &flow),
            Err(failed) => {
                self.totals.fail(failed);
                GroupResults::new()
            }
        }
    }

    fn audit(&self, number: u64, played: &mut Flow) -> Result<(), Failed> {
        let answers = played.tape.take_journal();
        let audit = Audit::new(&self.rules, &self.study.setup(number), &self.lineup);
        let mut audit = audit.map_err(|error| Failed { number, error, record: None })?;
        let mut decisions = answers
            .iter()
            .filter(|given| !given.forced)
            .take_while(|_| !self.study.interrupt.load(Ordering::Relaxed));
        let outcome = decisions
            .try_for_each(|given| audit.step(given))
            .and_then(|()| audit.finish(played.table.digest()));
        outcome.map_err(|error| Failed { number, error, record: Some(audit.record()) })
    }

    fn count(&mut self, number: u64, flow: &Flow) -> GroupResults {
        let (totals, defs, table) = (&mut self.totals, flow.defs(), &flow.table);
        let (winners, mut outcome) = (table.outcome.unwrap_or_default(), GroupResults::new());
        totals.digest =
            totals.digest.wrapping_add(fingerprint([number, table.digest(), flow.tape.decisions() as u64]));
        totals.draws += u64::from(winners.0 == 0 && !table.is_one_side());
        // Partners win together, so they are one trial wherever they would be counted twice.
        let mut counted = Vec::new();
        let mut in_game: SmallVec<[((Str, Str), Sample); 4]> = SmallVec::new();
        totals.length.add(false, flow.tape.decisions() as i64);
        totals.seats.resize(table.seat_count, Default::default());
        for seat in table.seats() {
            let won = winners.has(seat);
            let score = table.score(seat);
            let role = table.role(seat);
            let role_id = role.map_or("", |role| defs.kinds.name(role));
            let hero =
                table.first_card(core::HERO, seat).map_or("", |hero| defs.kinds.name(table.face(hero).kind));
            totals.seats[seat.index()].add(won, score);
            let bot = Str::from(self.lineup.bot(seat, role).name());
            let cell = (hero.into(), role_id.into(), bot.clone());
            for key in [("role".into(), role_id.into()), ("bot".into(), bot)] {
                let place = in_game.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
                    in_game.push((key, Sample::default()));
                    in_game.len() - 1
                });
                in_game[place].1.add(won, score);
            }
            for &other in table.heroes(seat).iter().skip(1) {
                let hero = defs.kinds.name(table.face(other).kind).clone();
                totals.further_heroes.entry((hero, role_id.into())).or_default().add(won, score);
            }
            if let Some(team) = table.team(seat) {
                if counted.iter().all(|(other, _)| *other != team) {
                    let id = defs.teams.name(team).clone();
                    totals.teams.entry(id.clone()).or_default().add(won, table.side_score(seat));
                    outcome.push(GroupResult { group: "team", id, won });
                }
                if !counted.contains(&(team, Clone::clone(&cell))) {
                    counted.push((team, Clone::clone(&cell)));
                    totals.cells.entry(cell).or_default().add(won, score);
                }
            } else {
                totals.cells.entry(cell).or_default().add(won, score);
            }
            if self.study.variant.is_some() {
                outcome.push(GroupResult { group: "seat", id: seat.to_string().into(), won });
                // A role counts once in a game, since those who share it win together.
                let is_new = role.is_some()
                    && !outcome.iter().any(|known| known.group == "role" && known.id == role_id);
                if is_new {
                    outcome.push(GroupResult { group: "role", id: role_id.into(), won });
                }
            }
        }
        in_game.into_iter().for_each(|(key, sample)| totals.groups.entry(key).or_default().add_game(sample));
        for (total, tally) in self.skills.iter_mut().zip(flow.observers.tallies()) {
            total.offered += tally.offered;
            total.used += tally.used;
        }
        for (samples, tally) in self.cards.iter_mut().zip(flow.observers.card_tallies()) {
            for (by_seat, mut seats) in
                [(&mut samples.drawn, tally.drawn), (&mut samples.played, tally.played)]
            {
                by_seat.resize(table.seat_count, Default::default());
                while let Some(seat) = table.seats().find(|&seat| seats.has(seat)) {
                    by_seat[seat.index()].add(winners.has(seat), table.side_score(seat));
                    seats = seats.without(table.side(seat));
                }
            }
        }
        outcome
    }

    fn finish(self) -> Totals {
        let skills = self.rules.defs().skills.iter().filter(|(_, _, skill)| !skill.rule);
        let kinds = self.rules.defs().kinds.iter().zip(self.cards);
        let cards = kinds.filter(|((.., kind), _)| kind.family == Family::Card);
        Totals {
            cards: cards.map(|((_, id, _), samples)| (id.clone(), samples)).collect(),
            skills: skills.map(|(id, name, _)| (name.clone(), self.skills[id.index()])).collect(),
            ..self.totals
        }
    }
}
