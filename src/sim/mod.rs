//! Bots playing many games, and what can be learnt from them.

mod report;
mod totals;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::bot::Lineup;
use crate::defs::{Id, core};
use crate::diag::Error;
use crate::flow::{Flow, STACK, Stop};
use crate::game::{Game, Rules, Setup, problem, start};
use crate::table::fingerprint;
pub(crate) use report::{Rates, Report};
pub(crate) use totals::{Failed, Totals};

/// Many games that differ only in their seeds.
pub(crate) struct Study {
    pub rules: Rules,
    /// Game number `n` has this seed plus `n`.
    pub setup: Setup,
    pub lineup: Lineup,
    pub games: u64,
}

impl Study {
    /// Plays until every game is done or `stop` is set. `progress` hears of each batch.
    pub fn run(
        &self,
        jobs: usize,
        stop: &AtomicBool,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Totals, Error> {
        start(&self.rules, &self.setup)
            .map_err(|stop| self.rules.program.sources.error(vec![problem(stop)]))?;
        let (next, batch) = (AtomicU64::new(0), (self.games / 2000).clamp(1, 256));
        let work = |first: bool| {
            // Threads that share one copy of the rules fight over its reference counts.
            let rules = if first {
                self.rules.clone()
            } else {
                Rules::build((*self.rules.bundle).clone(), self.rules.options.clone())?
            };
            let mut totals = Totals::default();
            while !stop.load(Ordering::Relaxed) {
                let from = next.fetch_add(batch, Ordering::Relaxed);
                if from >= self.games {
                    break;
                }
                let numbers = from..self.games.min(from + batch);
                numbers.clone().for_each(|number| self.play(&rules, number, &mut totals));
                progress(numbers.end - numbers.start);
            }
            Ok::<_, Error>(totals)
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK).build();
        let shares = pool
            .map_err(|error| Error::plain(format!("cannot start {jobs} jobs: {error}")))?
            .broadcast(|job| work(job.index() == 0));
        shares.into_iter().try_fold(Totals::default(), |all, share| Ok(all.merged(share?)))
    }

    fn setup(&self, number: u64) -> Setup {
        Setup { seed: self.setup.seed.wrapping_add(number), ..self.setup.clone() }
    }

    fn begin(&self, rules: &Rules, number: u64) -> Result<Flow, Stop> {
        let mut flow = start(rules, &self.setup(number))?;
        flow.session.players =
            flow.table.seats().map(|seat| Some(self.lineup.player(rules.defs(), seat))).collect();
        if flow.session.players.iter().flatten().any(|player| player.forks()) {
            flow.keep_checkpoints();
        }
        Ok(flow)
    }

    fn play(&self, rules: &Rules, number: u64, totals: &mut Totals) {
        let defs = rules.defs();
        let played = self.begin(rules, number).and_then(|mut flow| {
            flow.session.tallies = vec![Default::default(); defs.skills.len()];
            match flow.play() {
                Stop::Over => Ok(flow),
                stop => Err(stop),
            }
        });
        totals.games += 1;
        let flow = match played {
            Ok(flow) => flow,
            Err(stop) => {
                return totals
                    .fail(Failed { number, error: rules.program.sources.error(vec![problem(stop)]) });
            }
        };
        let (table, winners) = (&flow.table, flow.table.outcome.unwrap_or_default());
        totals.digest =
            totals.digest.wrapping_add(fingerprint([number, table.digest(), flow.session.decisions as u64]));
        totals.draws += u64::from(winners.0 == 0);
        totals.length.add(false, flow.session.decisions as i64);
        totals.seats.resize(table.seat_count, Default::default());
        for seat in table.seats() {
            let (won, score, role) = (winners.has(seat), table.score(seat), table.role(seat));
            let role_id = role.map_or("", |role| defs.kinds.name(role));
            let hero =
                table.only_card(core::HERO, seat).map_or("", |hero| defs.kinds.name(table.face(hero).kind));
            totals.seats[seat.index()].add(won, score);
            totals
                .cells
                .entry((hero.into(), role_id.into(), self.lineup.bot(seat, role).name().into()))
                .or_default()
                .add(won, score);
        }
        totals.skills.resize(defs.skills.len(), (0, 0));
        for (id, ..) in defs.skills.iter() {
            let (tally, total) = (flow.session.tallies[id.index()], &mut totals.skills[id.index()]);
            *total = (total.0 + tally.offered, total.1 + tally.used);
        }
    }

    /// Plays one game again, this time keeping its record.
    pub fn record(&self, number: u64) -> String {
        let answers = self.begin(&self.rules, number).ok().and_then(|mut flow| {
            flow.session.journal = Some(Vec::new());
            flow.play();
            flow.session.journal
        });
        Game::record_of(&self.rules, &self.setup(number), answers.unwrap_or_default())
    }
}
