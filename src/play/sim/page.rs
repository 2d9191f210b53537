//! A study as one self-contained web page, or as CSV.

use super::report::{CardRates, Rates, Report};
use super::tables::{Section, Summary};
use crate::model::diag::words;

const STYLE: &str = "
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 76rem; margin: 2rem auto; padding: 0 1rem }
section { overflow-x: auto; margin: 2rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .2rem .7rem; text-align: right }
th:first-child, td:first-child { text-align: left; min-width: 8rem }
th { border-bottom: 2px solid #8886 }
tbody tr:nth-child(even) { background: #8881 }
svg { display: block; overflow: visible; font-size: 11px; font-weight: 400; fill: currentColor }
line { stroke: #3b82c4; stroke-width: 2 } line.zero { stroke: #888; stroke-width: 1 } circle { fill: #3b82c4 }";

const WIDTH: f64 = 260.0;

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A table whose last column plots each row's figure and interval on one scale.
fn table(section: &Section) -> String {
    let ends = || section.rows.iter().flat_map(|row| row.1).flatten();
    let least = (ends().fold(0.0, f64::min) * 20.0).floor() / 20.0;
    let most = (ends().fold(0.01, f64::max) * 20.0).ceil() / 20.0;
    let x = |value: f64| format!("{:.1}", (value - least) / (most - least) * WIDTH);
    let cells = |tag: &str, cells: &mut dyn Iterator<Item = &str>| {
        cells.map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect::<String>()
    };
    let svg =
        |inside: String| format!("<svg width=\"{WIDTH}\" height=\"20\" aria-hidden=\"true\">{inside}</svg>");
    let row = |(texts, figure): &(Vec<String>, Option<[f64; 3]>)| {
        let plot = figure.map_or_else(String::new, |figure| {
            let ([value, low, high], zero) = (figure.map(x), x(0.0));
            svg(format!(
                "<line class=\"zero\" x1=\"{zero}\" x2=\"{zero}\" y1=\"-5\" y2=\"25\"/>\
                 <line x1=\"{low}\" x2=\"{high}\" y1=\"10\" y2=\"10\"/><circle cx=\"{value}\" cy=\"10\" r=\"4\"/>"
            ))
        });
        format!("<tr>{}<td>{plot}</td></tr>\n", cells("td", &mut texts.iter().map(String::as_str)))
    };
    let axis = format!(
        "<text y=\"15\">{:.0}%</text><text x=\"{WIDTH}\" y=\"15\" text-anchor=\"end\">{:.0}%</text>",
        least * 100.0,
        most * 100.0
    );
    let head = cells("th", &mut section.head.iter().map(String::as_str));
    let axis = if ends().next().is_some() { svg(axis) } else { String::new() };
    format!(
        "<section><table><thead><tr>{head}<th>{axis}</th></tr></thead><tbody>\n{}</tbody></table></section>\n",
        section.rows.iter().map(row).collect::<String>()
    )
}

pub(crate) fn html(summary: &Summary) -> String {
    let (lang, name) = (summary.lang, escape(summary.defs.name.get(summary.lang)));
    let (code, title) = (lang.pick("en", "zh"), words::report_title(name).say(lang));
    let sentences: String =
        summary.sentences().iter().map(|sentence| format!("<p>{}</p>\n", escape(sentence))).collect();
    let tables: String = summary.sections().iter().map(table).collect();
    format!(
        "<!doctype html>\n<html lang=\"{code}\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title><style>{STYLE}</style>\n<h1>{title}</h1>\n{sentences}{tables}</html>\n"
    )
}

/// Rows are named by id, which has no character that a spreadsheet would take for a formula. The
/// byte-order mark tells Excel that Chinese ids are UTF-8.
pub(crate) fn csv(report: &Report) -> String {
    let mut lines = vec!["\u{feff}group,id,games,win_rate,low,high,mean_score,score_stderr,edge,edge_low,edge_high,offered,used".to_owned()];
    let safe = |id: &str| id.replace(|c: char| !c.is_alphanumeric() && c != ':', "_");
    let cards =
        |of: fn(&CardRates) -> &Rates| report.cards.iter().map(|(id, card)| (id.clone(), of(card))).collect();
    let cards = [("card_drawn", cards(|card| &card.drawn)), ("card_played", cards(|card| &card.played))];
    for (group, rows) in report.tables().into_iter().chain(cards) {
        for (id, rates) in rows {
            let edge = rates.edge.map_or(",,".to_owned(), |edge| {
                format!("{:.6},{:.6},{:.6}", edge.value, edge.ci95[0], edge.ci95[1])
            });
            let figures =
                [rates.win_rate, rates.ci95[0], rates.ci95[1], rates.mean_score, rates.score_stderr]
                    .map(|figure| format!("{figure:.6}"));
            lines.push(format!("{group},{},{},{},{edge},,", safe(&id), rates.games, figures.join(",")));
        }
    }
    lines.extend(
        report
            .skills
            .iter()
            .map(|(id, uses)| format!("skill,{},,,,,,,,,,{},{}", safe(id), uses.offered, uses.used)),
    );
    lines.join("\n") + "\n"
}
