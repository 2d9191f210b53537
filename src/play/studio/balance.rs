//! A study, played a little at a time so that the page can show its progress and stop it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Studio;
use super::projects::load;
use crate::load::Manifest;
use crate::model::diag::Error;
use crate::play::game::Setup;
use crate::play::sim::{self, Part, Probe, Report, Study, Summary, Totals};

#[derive(Deserialize)]
pub(super) struct StudyRequest {
    project: String,
    /// It sits in every game. With none, a pack is compared with the game without it.
    hero: Option<String>,
    players: usize,
    games: u64,
    /// What the last reply gave.
    so_far: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    totals: Totals,
    seconds: f64,
    /// They start once the study itself is done.
    probes: Vec<Probe>,
}

impl Studio<'_> {
    /// Plays for a slice of time, unless there is nothing left to play, which it then says.
    fn go_on(&self, study: &Study, progress: &mut Progress) -> Result<bool, Error> {
        if progress.totals.games < study.games {
            let start = self.shop.now();
            let played = study.part(progress.totals.games, study.games).run_some(self.slice())?;
            progress.totals = std::mem::take(&mut progress.totals).merged(played);
            progress.seconds += (self.shop.now() - start).as_secs_f64();
            return Ok(false);
        }
        for probe in progress.probes.iter_mut().filter(|_| progress.totals.errors == 0) {
            if let Some(next) = probe.next(study, &progress.totals)? {
                probe.absorb(next.run_some(self.slice())?);
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn study(&self, wish: &StudyRequest) -> Result<Value, Error> {
        let unit = self.project(&wish.project)?;
        let rules = load(&unit)?;
        let base = Manifest::of(&unit)?
            .game()
            .filter(|_| wish.hero.is_none())
            .map(|game| load(&game?))
            .transpose()?;
        let setup = wish.hero.iter().fold(Setup::new(1).players(wish.players), Setup::hero);
        crate::play::game::start(&rules, &setup).map_err(crate::engine::Stop::into_problem)?;
        let study = Study {
            by_card: sim::balances_cards(rules.defs()),
            variant: base.is_some().then(|| rules.clone()),
            rules: base.unwrap_or(rules.clone()),
            setup,
            bots: None,
            games: wish.games,
            shard: Part { index: 0, of: 1 },
            audit: false,
            interrupt: Default::default(),
        };
        let so_far = wish.so_far.as_ref().and_then(|text| ron::from_str(text).ok());
        let mut progress =
            so_far.unwrap_or_else(|| Progress { probes: study.probes(), ..Progress::default() });
        let is_done = self.go_on(&study, &mut progress)?;

        let (totals, heroes) = (&progress.totals, wish.hero.iter().map(Into::into).collect::<Vec<_>>());
        let mut report = Report::new(totals, study.setup.seed, progress.seconds);
        report.probes = progress.probes.iter().filter_map(|probe| probe.finding(totals)).collect();
        let summary = Summary { report: &report, defs: rules.defs(), lang: self.lang, heroes: &heroes };
        let failure = totals.failures.first().or_else(|| totals.variant.as_ref()?.failures.first());
        let failure =
            failure.map(|failed| &failed.error).or_else(|| progress.probes.iter().find_map(Probe::failure));
        let tables = summary
            .sections()
            .into_iter()
            .map(|section| json!({ "head": section.head, "rows": section.rows }));
        Ok(json!({
            "games": totals.games,
            "done": is_done,
            "so_far": ron::to_string(&progress).unwrap_or_default(),
            "sentences": summary.sentences(),
            "tables": tables.collect::<Vec<_>>(),
            "page": sim::html(&summary),
            "mistakes": failure.map(|error| error.in_lang(self.lang).0).unwrap_or_default(),
        }))
    }
}
