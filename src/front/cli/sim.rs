//! `paiju sim` and `paiju merge`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde::{Deserialize, Serialize};

use super::{CommandResult, Failure, RulesArgs, TableArgs};
use crate::front::console::style::{BOLD, columns, complain, paint, say};
use crate::load::Location;
use crate::model::defs::{Defs, Lang, Str, limits};
use crate::model::diag::{Error, Problem, words};
use crate::play::bot::Lineup;
use crate::play::game::Rules;
use crate::play::sim::{self, Probe, Report, Section, Study, Summary, Totals};

const USUAL_GAMES: u64 = 1000;

#[derive(Args)]
pub(super) struct Sim {
    /// A built-in game's id, or a path to a game or a pack
    game: String,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    table: TableArgs,
    /// How many games to play. Game N has the seed plus N, counted from 0 [default: 1000, or fewer once the verdict on a `--hero` is clear]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..1 << 48))]
    games: Option<u64>,
    /// With `--hero`, do not go on to measure what each skill is worth, nor how `search` does with it
    #[arg(long)]
    brief: bool,
    /// How many to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Play each game again with this pack or mod, and give the differences
    #[arg(long, value_name = "ID|PATH")]
    compare: Option<String>,
    /// Play only the Ith of N equal parts of the games, and print JSON for `paiju merge`
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "seed")]
    shard: Option<sim::Part>,
    /// Also hold every game to the engine's invariants, which is much slower
    #[arg(long)]
    audit: bool,
    /// Give each card a row [default: where there are no heroes and no standard deck]
    #[arg(long)]
    cards: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
struct Output {
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// Also write a web page with plots
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Also write a table for a spreadsheet
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
}

/// What `merge` needs of one part of a study.
#[derive(Serialize, Deserialize)]
struct Shard {
    study: String,
    index: u64,
    of: u64,
    seed: u64,
    cpu_seconds: f64,
    /// It was not interrupted.
    whole: bool,
    heroes: Vec<Str>,
    totals: Totals,
}

fn shard(text: &str) -> Result<sim::Part, String> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, of)| Some((index.parse::<u64>().ok()?, of.parse::<u32>().ok()?.into())));
    numbers
        .filter(|&(index, of)| (1..=of).contains(&index))
        .map(|(index, of)| sim::Part { index: index - 1, of })
        .ok_or_else(|| words::write_shard().say(crate::front::console::style::lang()))
}

impl Sim {
    pub fn run(&self, lang: Lang) -> CommandResult {
        let (rules, setup) = self.table.setup(&self.rules.load(&self.game)?)?;
        Lineup::parse(rules.defs(), self.table.bots.as_deref()).map_err(Failure::CommandLine)?;
        let with = |pack: &String| RulesArgs {
            packs: [&self.rules.packs[..], std::slice::from_ref(pack)].concat(),
            ..self.rules.clone()
        };
        let variant = self
            .compare
            .as_ref()
            .map(|pack| Ok::<_, Failure>(self.table.setup(&with(pack).load(&self.game)?)?.0))
            .transpose()?;
        let study = Study {
            by_card: self.cards || sim::balances_cards(rules.defs()),
            rules,
            variant,
            setup,
            bots: self.table.bots.clone(),
            games: self.games.unwrap_or(USUAL_GAMES),
            shard: self.shard.unwrap_or(sim::Part { index: 0, of: 1 }),
            audit: self.audit,
            interrupt: Default::default(),
        };

        let interrupt = study.interrupt.clone();
        let _ = ctrlc::set_handler(move || {
            if interrupt.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
        });
        let jobs = self
            .jobs
            .map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from);
        let (defs, heroes, clock) = (study.rules.defs(), study.heroes(), cpu_time::ProcessTime::now());
        let is_about_heroes =
            !heroes.is_empty() && self.shard.is_none() && self.compare.is_none() && !self.audit;
        let (totals, whole) = if is_about_heroes && self.games.is_none() {
            play_until_clear(&study, jobs, lang)?
        } else {
            play(&study, jobs)?
        };
        let (sim::Part { index, of }, cpu_seconds) = (study.shard, clock.elapsed().as_secs_f64());
        let shard = Shard {
            study: study.identity(),
            index,
            of,
            seed: study.setup.seed,
            cpu_seconds,
            whole,
            heroes,
            totals,
        };
        let mut report = shard.report();
        self.output
            .show(&Summary { report: &report, defs, lang, heroes: &shard.heroes }, self.shard.is_some());
        if is_about_heroes && whole && !self.brief && shard.totals.errors == 0 {
            for mut probe in study.probes() {
                let goes_on = look_into(&mut probe, &study, &shard.totals, jobs)?;
                let Some(finding) = probe.finding(&shard.totals) else { continue };
                if !self.output.json {
                    say!("{}", Summary { report: &report, defs, lang, heroes: &[] }.finding(&finding));
                }
                report.probes.push(finding);
                if !goes_on {
                    break;
                }
            }
        }
        let summary = Summary { report: &report, defs, lang, heroes: &shard.heroes };
        let told = self.output.finish(&summary, self.shard.and(Some(&shard)));
        save_failures(&study, &study.rules, &shard.totals);
        study
            .variant
            .iter()
            .zip(&shard.totals.variant)
            .for_each(|(rules, totals)| save_failures(&study, rules, totals));
        if !whole {
            let why = if study.interrupt.load(Ordering::Relaxed) {
                words::why_interrupted()
            } else {
                words::why_limits()
            };
            let message = words::study_stopped(shard.totals.games, study.share(), why);
            complain(&Problem::new(message).warning().into());
        }
        told
    }
}

/// Plays a study under a progress bar, and says whether it came to its end.
fn play(study: &Study, jobs: usize) -> Result<(Totals, bool), Error> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(study.share()).with_style(style);
    let totals = study.run(jobs, &|games| bar.inc(games));
    bar.finish_and_clear();
    let totals = totals?;
    let whole = totals.games == study.share();
    Ok((totals, whole))
}

/// Someone who has waited this long is told how things stand so far.
const PATIENCE: Duration = Duration::from_secs(10);

fn play_until_clear(study: &Study, jobs: usize, lang: Lang) -> Result<(Totals, bool), Error> {
    let (mut all, start) = (Totals::default(), Instant::now());
    while let Some(look) = study.next_look(&all) {
        if start.elapsed() > PATIENCE {
            let report = Report::new(&all, 0, 0.0);
            let summary = Summary { report: &report, defs: study.rules.defs(), lang, heroes: &[] };
            for verdict in study.heroes().iter().filter_map(|hero| summary.verdict(hero)) {
                anstream::eprintln!("{}", words::so_far(all.games, verdict).say(lang));
            }
        }
        let (totals, whole) = play(&study.part(all.games, look), jobs)?;
        all = all.merged(totals);
        if !whole {
            return Ok((all, false));
        }
    }
    Ok((all, true))
}

/// Plays a probe's games, and says whether it came to its end.
fn look_into(probe: &mut Probe, study: &Study, totals: &Totals, jobs: usize) -> Result<bool, Error> {
    let mut whole = true;
    while let Some(next) = probe.next(study, totals)?.filter(|_| whole) {
        let played = play(&next, jobs)?;
        probe.absorb(played.0);
        whole = played.1;
    }
    probe.failure().into_iter().for_each(complain);
    Ok(whole)
}

impl Shard {
    fn report(&self) -> Report {
        Report::new(&self.totals, self.seed, self.cpu_seconds)
    }
}

fn save_failures(study: &Study, rules: &Rules, totals: &Totals) {
    for (index, failed) in totals.failures.iter().enumerate() {
        if totals.failures[..index].iter().all(|earlier| earlier.error != failed.error) {
            let seed = study.setup.seed.wrapping_add(failed.number);
            let path =
                std::env::temp_dir().join(format!("paiju-failed-{seed}-{:08x}.ron", rand::random::<u32>()));
            let help = match std::fs::write(&path, study.record(rules, failed)) {
                Ok(()) => words::help_replay(path.display()),
                Err(error) => words::help_record_lost(error),
            };
            complain(&failed.error);
            complain(&Problem::new(words::that_was_seed(seed)).help(help).warning().into());
        }
    }
}

impl Output {
    /// Prints the tables, unless JSON is wanted.
    fn show(&self, summary: &Summary, for_merging: bool) {
        if self.json || for_merging {
            return;
        }
        for Section { head, rows } in summary.sections() {
            let head = head.iter().map(|cell| paint(BOLD, cell)).collect();
            let lines: Vec<_> = [head].into_iter().chain(rows.into_iter().map(|(cells, _)| cells)).collect();
            say!("{}\n", columns(&lines));
        }
        say!("{}", summary.sentences().join("\n"));
    }

    /// Prints any JSON, and writes the files.
    fn finish(&self, summary: &Summary, for_merging: Option<&Shard>) -> CommandResult {
        let report = summary.report;
        if self.json || for_merging.is_some() {
            let mut json = serde_json::json!(report);
            if let Some(shard) = for_merging {
                json["shard"] = ron::to_string(shard).unwrap_or_default().into();
            }
            say!("{json}");
        }
        let files = self
            .report
            .iter()
            .map(|path| (path, sim::html(summary)))
            .chain(self.csv.iter().map(|path| (path, sim::csv(report))));
        for (path, text) in files {
            crate::front::disk::write(path, text)?;
        }
        let errors = report.errors + report.compare.as_ref().map_or(0, |compare| compare.with.errors);
        if errors > 0 { Err(Failure::Told) } else { Ok(()) }
    }
}

#[derive(Args)]
pub(super) struct Merge {
    /// What each `sim --shard` printed
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub fn run(&self, lang: Lang) -> CommandResult {
        let (mut merged, mut seen) = (None::<Shard>, Vec::new());
        for path in &self.files {
            let text = crate::model::diag::decode(&Location::disk(path).bytes(limits::RECORD_BYTES)?)
                .map(|decoded| decoded.text)
                .unwrap_or_default();
            let json: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
            let shard: Shard = ron::from_str(json["shard"].as_str().unwrap_or(""))
                .map_err(|_| Error::plain(words::not_a_shard(path.display())))?;
            match &merged {
                Some(first) if first.study != shard.study => {
                    return Err(Error::plain(words::other_study(path.display())).into());
                }
                _ if seen.contains(&shard.index) => {
                    return Err(Error::plain(words::shard_repeated(path.display())).into());
                }
                _ if !shard.whole => {
                    return Err(Error::plain(words::shard_interrupted(path.display())).into());
                }
                _ => seen.push(shard.index),
            }
            merged = Some(match merged {
                Some(all) => Shard {
                    cpu_seconds: all.cpu_seconds + shard.cpu_seconds,
                    totals: all.totals.merged(shard.totals),
                    ..all
                },
                None => shard,
            });
        }
        let Some(merged) = merged else { return Ok(()) };
        if let Some(missing) = (0..merged.of).find(|index| !seen.contains(index)) {
            return Err(Error::plain(words::shard_missing(missing + 1, merged.of)).into());
        }
        let summary =
            Summary { report: &merged.report(), defs: &Defs::default(), lang, heroes: &merged.heroes };
        self.output.show(&summary, false);
        self.output.finish(&summary, None)
    }
}
