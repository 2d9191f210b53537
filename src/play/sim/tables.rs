//! The results of a study in words, for the terminal and the page alike.

use super::Finding;
use super::report::{CardRates, Difference, Rates, Report};
use crate::model::defs::{Defs, Lang, Str};
use crate::model::diag::{printable, words};

/// With fewer games than this, a hero's interval is too rough to call it stronger or weaker.
const GAMES_FOR_A_VERDICT: u64 = 30;

pub(crate) struct Section {
    pub head: Vec<String>,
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

/// A normal interval from a few games can reach past what is possible.
fn plot(difference: Difference) -> [f64; 3] {
    let [low, high] = difference.ci95;
    [difference.value, low.max(difference.value.min(-1.0)), high.min(difference.value.max(1.0))]
}

impl Summary<'_> {
    fn name(&self, id: &str) -> String {
        let team = || Some(&self.defs.teams.get(id)?.name);
        let name = self.defs.kinds.get(id).map(|kind| &kind.name).or_else(team);
        printable(name.map_or(id, |name| name.get(self.lang)))
    }

    fn skill_name(&self, id: &str) -> String {
        printable(self.defs.skills.get(id).map_or(id, |skill| skill.name.get(self.lang)))
    }

    fn title(&self, group: &str) -> String {
        match group {
            "seat" => words::column_seat().say(self.lang),
            "role" => words::column_role().say(self.lang),
            "team" => match self.defs.team_attribute {
                Some(attribute) => printable(self.defs.attributes[attribute].name.get(self.lang)),
                None => words::column_team().say(self.lang),
            },
            "card" => words::column_card().say(self.lang),
            "bot" => words::column_bot().say(self.lang),
            _ => words::column_hero().say(self.lang),
        }
    }

    /// What was played, and where each hero that was named stands.
    pub fn sentences(&self) -> Vec<String> {
        let Report { games, errors, draws, seed, digest, decisions, cpu_seconds, .. } = self.report;
        let length = *decisions as f64 / (games - errors).max(1) as f64;
        let each = cpu_seconds * 1000.0 / (*games).max(1) as f64;
        let summary =
            words::study_summary(games, draws, errors, format!("{length:.0}"), format!("{each:.2}"))
                .say(self.lang);
        let seed = words::study_seed(seed, digest).say(self.lang);
        let idle = self
            .report
            .skills
            .iter()
            .filter(|(id, uses)| self.is_featured(id) && uses.offered >= 20 && uses.used == 0)
            .map(|(id, _)| words::skill_never_used(id).say(self.lang));
        [summary, seed]
            .into_iter()
            .chain(self.heroes.iter().filter_map(|hero| self.verdict(hero)))
            .chain(idle)
            .chain(self.report.probes.iter().map(|finding| self.finding(finding)))
            .collect()
    }

    pub fn finding(&self, Finding { hero, skill, games, figure }: &Finding) -> String {
        let ([value, interval], hero) = (points(*figure), self.name(hero));
        let sentence = match skill.as_ref().map(|id| self.skill_name(id)) {
            None => words::edge_under_search(hero, value, interval, games),
            Some(skill) if figure.ci95[0] > 0.0 => words::skill_is_worth(skill, value, interval, games),
            Some(skill) if figure.ci95[1] < 0.0 => words::skill_does_harm(skill, value, interval, games),
            Some(skill) => words::skill_unclear(skill, value, interval, games),
        };
        sentence.say(self.lang)
    }

    /// Whether a skill belongs to a hero that was named.
    fn is_featured(&self, skill: &Str) -> bool {
        let mut skills =
            self.heroes.iter().filter_map(|hero| self.defs.kinds.get(hero)).flat_map(|hero| &hero.skills);
        skills.any(|&own| self.defs.skills.name(own) == skill)
    }

    pub fn verdict(&self, hero: &Str) -> Option<String> {
        let (all, lang, name) = (&self.report.groups["hero"], self.lang, self.name(hero));
        let edge = all.get(hero)?.edge?;
        let rank =
            1 + all.values().filter(|other| other.edge.is_some_and(|other| other.value > edge.value)).count();
        let count = all.len();
        let ([value, interval], stronger) = (points(edge), edge.ci95[0] > 0.0);
        Some(if all[hero].games >= GAMES_FOR_A_VERDICT && (stronger || edge.ci95[1] < 0.0) {
            let word = if stronger { words::stronger().say(lang) } else { words::weaker().say(lang) };
            words::hero_differs(name, word, value, interval, rank, count).say(lang)
        } else {
            words::hero_unclear(name, value, interval).say(lang)
        })
    }

    fn rates(&self, group: &str, mut rows: Vec<(Str, &Rates)>) -> Section {
        let lang = self.lang;
        let mut head = vec![self.title(group)];
        head.extend(
            [words::column_games(), words::column_wins(), words::column_interval()]
                .map(|title| title.say(lang)),
        );
        if group == "hero" {
            head.extend([words::column_edge().say(lang), words::column_interval().say(lang)]);
        } else {
            head.extend([words::column_score().say(lang), "±".into()]);
        }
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

    /// The best when drawn comes first. A card that never came into a hand goes by when it was played.
    fn cards(&self) -> Section {
        let edge = |card: &CardRates| card.drawn.edge.or(card.played.edge);
        let figure = |card: &CardRates| edge(card).map_or(f64::MIN, |edge| edge.value);
        let mut cards: Vec<_> = self.report.cards.iter().collect();
        cards.sort_by(|a, b| figure(b.1).total_cmp(&figure(a.1)));
        let cells = |rates: &Rates| {
            let Some(edge) = rates.edge else { return ["0".to_owned(), String::new(), String::new()] };
            let margin = (edge.ci95[1] - edge.value) * 100.0;
            let edge = format!("{:+.1} ± {margin:.1}", edge.value * 100.0);
            [rates.games.to_string(), format!("{:.1}%", rates.win_rate * 100.0), edge]
        };
        let row = |(id, card): (&Str, &CardRates)| {
            let texts = [self.name(id)].into_iter().chain(cells(&card.drawn)).chain(cells(&card.played));
            (texts.collect(), edge(card).map(plot))
        };
        let head = [
            words::column_card(),
            words::column_drawn(),
            words::column_wins(),
            words::column_seat_edge(),
            words::column_played(),
            words::column_wins(),
            words::column_seat_edge(),
        ];
        Section {
            head: head.map(|title| title.say(self.lang)).into(),
            rows: cards.into_iter().map(row).collect(),
        }
    }

    pub fn sections(&self) -> Vec<Section> {
        let (report, lang) = (self.report, self.lang);
        let tables = report
            .tables()
            .into_iter()
            .filter(|(group, rows)| rows.len() > 1 || ["seat", "team"].contains(group));
        let mut sections: Vec<Section> = tables.map(|(group, rows)| self.rates(group, rows)).collect();
        if report.cards.values().any(|card| card.drawn.games + card.played.games > 0) {
            sections.push(self.cards());
        }
        let mut skills: Vec<_> = report
            .skills
            .iter()
            .filter(|(id, uses)| uses.offered + uses.used > 0 || self.is_featured(id))
            .collect();
        skills.sort_by_cached_key(|(id, _)| self.is_featured(id));
        let skills = skills.into_iter().map(|(id, uses)| {
            (vec![self.skill_name(id), id.to_string(), uses.offered.to_string(), uses.used.to_string()], None)
        });
        sections.push(Section {
            head: [
                words::column_skill(),
                words::verbatim("Id"),
                words::column_offered(),
                words::column_used(),
            ]
            .map(|title| title.say(lang))
            .into(),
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
            let head = [words::column_change(), words::column_interval(), words::column_clear()]
                .map(|title| title.say(lang));
            sections.push(Section {
                head: [self.title(group)].into_iter().chain(head).collect(),
                rows: rows.collect(),
            });
        }
        sections.retain(|section| !section.rows.is_empty());
        sections
    }
}
