//! `paiju sim`

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, Outcome, RulesArgs, TableArgs};
use crate::bot::Lineup;
use crate::console::style::{BOLD, columns, complain, paint, say};
use crate::defs::{Defs, Lang, Seat};
use crate::diag::{Error, Problem, printable};
use crate::sim::{Rates, Report, Study};

#[derive(Args)]
pub(super) struct Sim {
    /// A built-in game's id, or a path
    game: String,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    table: TableArgs,
    /// How many games to play. Game N has the seed plus N, counted from 0
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..1 << 48))]
    games: u64,
    /// How many to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

impl Sim {
    pub fn run(&self, lang: Lang) -> Outcome {
        let (rules, setup) = self.table.setup(&self.rules.load(&self.game)?)?;
        let lineup = Lineup::parse(rules.defs(), self.table.bots.as_deref()).map_err(Failure::CommandLine)?;
        let study = Study { rules, setup, lineup, games: self.games };
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(self.games).with_style(style);
        let jobs = self
            .jobs
            .map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from);
        let clock = cpu_time::ProcessTime::now();
        let totals = study.run(jobs, &INTERRUPTED, &|games| bar.inc(games));
        bar.finish_and_clear();
        let totals = totals?;
        let report =
            Report::new(study.rules.defs(), &totals, study.setup.seed, clock.elapsed().as_secs_f64());
        if self.json {
            say!("{}", serde_json::json!(report))
        } else {
            print(&report, study.rules.defs(), lang)
        }
        for (index, failed) in totals.failures.iter().enumerate() {
            if totals.failures[..index].iter().all(|earlier| earlier.error != failed.error) {
                let seed = study.setup.seed.wrapping_add(failed.number);
                let path =
                    std::env::temp_dir().join(format!("paiju-failed-{seed}-{}.ron", std::process::id()));
                let saved = std::fs::write(&path, study.record(failed.number));
                let help = saved.map_or_else(
                    |error| format!("its record could not be saved: {error}"),
                    |()| format!("see it with: paiju replay {}", path.display()),
                );
                complain(&failed.error);
                complain(&Error::from(
                    Problem::new(format!("that was the game with seed {seed}")).help(help).warning(),
                ));
            }
        }
        if report.errors > 0 { Err(Failure::Told) } else { Ok(()) }
    }
}

fn print(report: &Report, defs: &Defs, lang: Lang) {
    let Report { games, errors, draws, seed, digest, .. } = report;
    let (length, each) = (
        report.decisions as f64 / (games - errors).max(1) as f64,
        report.cpu_seconds * 1000.0 / (*games).max(1) as f64,
    );
    let summary = lang.pick(
        format!("{games} games, {draws} drawn, {errors} failed. A game has {length:.0} decisions and takes {each:.2} ms."),
        format!("共{games}局，平局{draws}，出错{errors}。每局平均{length:.0}次决策，用时{each:.2}毫秒。"),
    );
    say!("{summary}");
    let head = |cells: &[&str]| cells.iter().map(|cell| paint(BOLD, cell)).collect::<Vec<_>>();
    let table = |title: &str, rows: Vec<(String, &Rates)>| {
        let row = |(name, rates): &(String, &Rates)| {
            let [rate, low, high] =
                [rates.win_rate, rates.ci95[0], rates.ci95[1]].map(|rate| format!("{:.1}%", rate * 100.0));
            vec![
                name.clone(),
                rates.games.to_string(),
                rate,
                format!("{low} – {high}"),
                format!("{:+.3} ± {:.3}", rates.mean_score, rates.score_stderr),
            ]
        };
        let head = head(&lang.pick(
            [title, "Games", "Wins", "95% interval", "Score"],
            [title, "局数", "胜率", "95%区间", "得分"],
        ));
        if rows.len() > 1 || title == lang.pick("Seat", "座位") {
            say!("\n{}", columns(&[head].into_iter().chain(rows.iter().map(row)).collect::<Vec<_>>()));
        }
    };
    table(
        lang.pick("Seat", "座位"),
        report.seats.iter().enumerate().map(|(index, rates)| (Seat::at(index).to_string(), rates)).collect(),
    );
    for (group, title) in [
        ("role", lang.pick("Role", "身份")),
        ("bot", lang.pick("Bot", "机器人")),
        ("hero", lang.pick("Hero", "武将")),
    ] {
        let mut rows: Vec<_> =
            report.groups[group].iter().map(|(id, rates)| (printable(defs.label(id, lang)), rates)).collect();
        rows.sort_by(|a, b| b.1.win_rate.total_cmp(&a.1.win_rate));
        table(title, rows);
    }
    let skills = report.skills.iter().map(|(id, uses)| {
        vec![printable(defs.label(id, lang)), uses.offered.to_string(), uses.used.to_string()]
    });
    if !report.skills.is_empty() {
        say!(
            "\n{}",
            columns(
                &[head(&lang.pick(["Skill", "Offered", "Used"], ["技能", "可发动", "已发动"]))]
                    .into_iter()
                    .chain(skills)
                    .collect::<Vec<_>>()
            )
        );
    }
    say!("\n{} {seed}, {} {digest}", lang.pick("Seed", "种子"), lang.pick("digest", "摘要"));
}
