//! The results of a study in words, for the terminal and the page alike.

use super::report::{Difference, Rates, Report};
use crate::model::defs::{Defs, Lang, Str};
use crate::model::diag::printable;

pub(crate) struct Section {
    pub head: Vec<&'static str>,
    /// Each row's cells, and its figure with the ends of its interval, to plot.
    pub rows: Vec<(Vec<String>, Option<[f64; 3]>)>,
}

pub(crate) struct Summary<'a> {
    pub report: &'a Report,
    pub defs: &'a Defs,
    pub lang: Lang,
    /// The heroes that were seated by name.
    pub heroes: &'a [Str],
}

fn points(difference: Difference) -> [String; 2] {
    let [value, low, high] = plot(difference).map(|share| format!("{:+.1}", share * 100.0));
    [value, format!("{low} … {high}")]
}

fn plot(difference: Difference) -> [f64; 3] {
    [difference.value, difference.ci95[0], difference.ci95[1]]
}

impl Summary<'_> {
    fn name(&self, id: &str) -> String {
        printable(self.defs.kinds.get(id).map_or(id, |kind| kind.name.get(self.lang)))
    }

    fn title(&self, group: &str) -> &'static str {
        match group {
            "seat" => self.lang.pick("Seat", "座位"),
            "role" => self.lang.pick("Role", "身份"),
            "bot" => self.lang.pick("Bot", "机器人"),
            _ => self.lang.pick("Hero", "武将"),
        }
    }

    /// What was played, and where each hero that was named stands.
    pub fn sentences(&self) -> Vec<String> {
        let Report { games, errors, draws, seed, digest, decisions, cpu_seconds, .. } = self.report;
        let (length, each) = (
            *decisions as f64 / (games - errors).max(1) as f64,
            cpu_seconds * 1000.0 / (*games).max(1) as f64,
        );
        let summary = self.lang.pick(
            format!("{games} games, {draws} with no winner, {errors} failed. A game has {length:.0} decisions and takes {each:.2} ms."),
            format!("共{games}局，{draws}局无人获胜，{errors}局出错。每局平均{length:.0}次决策，用时{each:.2}毫秒。"),
        );
        let seed =
            self.lang.pick(format!("Seed {seed}, digest {digest}."), format!("种子{seed}，摘要{digest}。"));
        let idle = self
            .report
            .skills
            .iter()
            .filter(|(id, uses)| self.is_featured(id) && uses.offered >= 20 && uses.used == 0)
            .map(|(id, _)| {
                self.lang.pick(
                    format!("The bots never used `{id}`, so these figures leave it out. Give it a hint."),
                    format!("机器人从未发动`{id}`，以上数字没有体现它。请为它写hint。"),
                )
            });
        [summary, seed]
            .into_iter()
            .chain(self.heroes.iter().filter_map(|hero| self.verdict(hero)))
            .chain(idle)
            .collect()
    }

    /// Whether a skill belongs to a hero that was named.
    fn is_featured(&self, skill: &Str) -> bool {
        let mut skills =
            self.heroes.iter().filter_map(|hero| self.defs.kinds.get(hero)).flat_map(|hero| &hero.skills);
        skills.any(|&own| self.defs.skills.name(own) == skill)
    }

    fn verdict(&self, hero: &Str) -> Option<String> {
        let (all, lang, name) = (&self.report.groups["hero"], self.lang, self.name(hero));
        let edge = all.get(hero)?.edge?;
        let (rank, count) = (
            1 + all.values().filter(|other| other.edge.is_some_and(|other| other.value > edge.value)).count(),
            all.len(),
        );
        let ([value, interval], stronger) = (points(edge), edge.ci95[0] > 0.0);
        Some(if stronger || edge.ci95[1] < 0.0 {
            let word = if stronger { lang.pick("stronger", "强") } else { lang.pick("weaker", "弱") };
            lang.pick(
                format!("{name} is {word} than the others in the same roles: {value} points of win rate ({interval}), number {rank} of {count}."),
                format!("{name}比同身份的其他武将更{word}：胜率{value}个百分点（{interval}），在{count}名武将中排第{rank}。"),
            )
        } else {
            lang.pick(
                format!("These games cannot tell {name} from the others in the same roles: {value} points of win rate ({interval}). Play more."),
                format!("这些对局还分不出{name}与同身份其他武将的强弱：胜率{value}个百分点（{interval}）。请多跑几局。"),
            )
        })
    }

    fn rates(&self, group: &str, mut rows: Vec<(Str, &Rates)>) -> Section {
        let lang = self.lang;
        let mut head = [
            [self.title(group)].as_slice(),
            &lang.pick(["Games", "Wins", "95% interval"], ["局数", "胜率", "95%区间"]),
        ]
        .concat();
        head.extend(if group == "hero" {
            lang.pick(["Edge for its roles", "95% interval"], ["同身份下的优势", "95%区间"])
        } else {
            [lang.pick("Score", "得分"), "±"]
        });
        if group != "seat" {
            let figure = |rates: &Rates| rates.edge.map_or(rates.win_rate, |edge| edge.value);
            rows.sort_by(|a, b| figure(b.1).total_cmp(&figure(a.1)));
        }
        let row = |(id, rates): (Str, &Rates)| {
            let figures = [rates.win_rate, rates.ci95[0], rates.ci95[1]];
            let [rate, low, high] = figures.map(|rate| format!("{:.1}%", rate * 100.0));
            let mut cells = vec![
                if group == "seat" { id.to_string() } else { self.name(&id) },
                rates.games.to_string(),
                rate,
                format!("{low} … {high}"),
            ];
            if group == "hero" {
                cells.extend(rates.edge.map(points).unwrap_or_default());
                return (cells, rates.edge.map(plot));
            }
            cells.extend([format!("{:+.3}", rates.mean_score), format!("{:.3}", rates.score_stderr)]);
            (cells, Some(figures))
        };
        Section { head, rows: rows.into_iter().map(row).collect() }
    }

    pub fn sections(&self) -> Vec<Section> {
        let (report, lang) = (self.report, self.lang);
        let tables = report.tables().into_iter().filter(|(group, rows)| rows.len() > 1 || *group == "seat");
        let mut sections: Vec<Section> = tables.map(|(group, rows)| self.rates(group, rows)).collect();
        let name = |id: &Str| printable(self.defs.skills.get(id).map_or(id, |skill| skill.name.get(lang)));
        let mut skills: Vec<_> = report
            .skills
            .iter()
            .filter(|(id, uses)| uses.offered + uses.used > 0 || self.is_featured(id))
            .collect();
        skills.sort_by_key(|(id, _)| self.is_featured(id));
        let skills = skills.into_iter().map(|(id, uses)| {
            (vec![name(id), id.to_string(), uses.offered.to_string(), uses.used.to_string()], None)
        });
        sections.push(Section {
            head: lang.pick(["Skill", "Id", "Offered", "Used"], ["技能", "Id", "可发动", "已发动"]).into(),
            rows: skills.collect(),
        });
        for (group, changes) in report.compare.iter().flat_map(|compare| compare.changes.iter().rev()) {
            let rows = changes.iter().map(|(id, &change)| {
                let clear = if change.ci95[0] > 0.0 || change.ci95[1] < 0.0 { "*" } else { "" };
                (
                    [self.name(id)].into_iter().chain(points(change)).chain([clear.to_owned()]).collect(),
                    Some(plot(change)),
                )
            });
            let head = lang.pick(
                ["Change with the pack, in points", "95% interval", "Clear"],
                ["加入后胜率变化（百分点）", "95%区间", "显著"],
            );
            sections.push(Section {
                head: [self.title(group)].into_iter().chain(head).collect(),
                rows: rows.collect(),
            });
        }
        sections.retain(|section| !section.rows.is_empty());
        sections
    }
}
