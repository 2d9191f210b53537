//! Drawing the table, the log and the result.

use super::style::{BOLD, CYAN, DIM, GREEN, RED, YELLOW, columns, paint, paint_suits, say, wrapped};
use crate::engine::Question;
use crate::model::defs::{Lang, Seat};
use crate::model::diag::{printable, words};
use crate::model::table::{CardView, LogLine, SeatView, TRACE, VarView, View, ZoneView};
use crate::play::game::Game;

pub(crate) fn log(lines: &[LogLine]) {
    for line in lines {
        match line.key.as_str() {
            "turn_begins" => say!("\n{}", paint(BOLD, &line.text)),
            TRACE => say!("  {}", paint(DIM, &line.text)),
            _ => say!("  {}", paint_suits(&line.text)),
        }
    }
}

fn card(card: &CardView) -> String {
    let vars: Vec<String> = card.vars.iter().map(var).collect();
    let label = paint_suits(&card.label);
    if vars.is_empty() { label } else { format!("{label} ({})", vars.join(", ")) }
}

fn cards(cards: &[CardView]) -> String {
    let separator = if cards.iter().all(|card| card.name.is_empty()) { " " } else { ", " };
    cards.iter().map(card).collect::<Vec<_>>().join(separator)
}

/// Each card after the number that names it.
fn numbered(zone: &ZoneView) -> Vec<String> {
    let one = |(index, own): (usize, &CardView)| {
        format!(
            "{}{}",
            paint(DIM, format!("#{} ", zone.places.get(index).unwrap_or(&(index + 1)))),
            card(own)
        )
    };
    zone.cards.iter().enumerate().map(one).collect()
}

fn zone(zone: &ZoneView) -> String {
    match zone.count - zone.cards.len() {
        more if !zone.places.is_empty() && !zone.cards.is_empty() => {
            format!("{} {} +{more}", paint(DIM, &zone.name), numbered(zone).join(", "))
        }
        _ if zone.cards.is_empty() => format!("{} {}", paint(DIM, &zone.name), zone.count),
        0 => format!("{} {}", paint(DIM, &zone.name), cards(&zone.cards)),
        more => format!("{} {} +{more}", paint(DIM, &zone.name), cards(&zone.cards)),
    }
}

fn var(var: &VarView) -> String {
    match (var.number, var.out_of) {
        (Some(number), Some(most)) => {
            let colour = if number <= 1 {
                RED
            } else if number < most {
                YELLOW
            } else {
                GREEN
            };
            format!("{} {}", paint(DIM, &var.name), paint(colour, format!("{number}/{most}")))
        }
        _ if var.text.is_empty() => paint(YELLOW, &var.name),
        _ => format!("{} {}", paint(DIM, &var.name), paint_suits(&var.text)),
    }
}

/// What most seats have lines up in columns, and the rest follows.
fn seats(view: &View, own: Option<Seat>, lang: Lang) -> String {
    let living = || view.seats.iter().filter(|seat| seat.alive);
    let mut common: Vec<&str> = Vec::new();
    for id in living().flat_map(|seat| &seat.vars).map(|var| var.id.as_str()) {
        let has_it = living().filter(|seat| seat.vars.iter().any(|var| var.id == id)).count();
        if has_it + 1 >= living().count() && has_it > 1 && !common.contains(&id) {
            common.push(id);
        }
    }
    let row = |seat: &SeatView| {
        let name = seat.hero.as_ref().map_or("", |hero| &hero.label);
        let you = if own == Some(seat.seat) { words::label_you().say(lang) } else { String::new() };
        let title = format!("{} {name}{you}", seat.seat).replace("  ", " ");
        let role = seat.role.as_ref().map_or_else(String::new, |role| paint(YELLOW, &role.label));
        let mut row = vec![
            if view.turn == Some(seat.seat) { "▶" } else { " " }.to_owned(),
            paint(if seat.alive { BOLD } else { DIM }, title),
            role,
        ];
        if !seat.alive && seat.hero.is_some() {
            row.push(paint(DIM, words::label_out().say(lang)));
            return row;
        }
        row.extend(
            common.iter().map(|id| seat.vars.iter().find(|var| var.id == *id).map_or_else(String::new, var)),
        );
        let (hands, zones): (Vec<_>, Vec<_>) = seat.zones.iter().partition(|zone| zone.id == "hand");
        let counted = |hand: &&ZoneView| {
            zone(&ZoneView {
                cards: if you.is_empty()
                    || hand.count <= 3 && hand.cards.iter().all(|card| card.name.is_empty())
                {
                    hand.cards.clone()
                } else {
                    Vec::new()
                },
                ..(*hand).clone()
            })
        };
        let marks = seat.vars.iter().filter(|var| !common.contains(&var.id.as_str())).map(var);
        row.push(
            hands
                .iter()
                .map(counted)
                .chain(zones.into_iter().map(zone))
                .chain(marks)
                .collect::<Vec<_>>()
                .join("  "),
        );
        row
    };
    let mut seats: Vec<&SeatView> = view.seats.iter().collect();
    seats.sort_by_key(|seat| view.order.iter().position(|&other| other == seat.seat));
    columns(&seats.into_iter().map(row).collect::<Vec<_>>())
}

fn table(game: &Game, view: &View, own: Option<Seat>, clock: bool, lang: Lang) {
    let round = words::label_round(view.round).say(lang);
    let mut parts = vec![printable(game.rules.defs().name.get(lang)), view.stage.clone()];
    parts.extend(
        view.phase
            .iter()
            .filter(|phase| **phase != view.stage)
            .flat_map(|phase| [round.clone(), phase.clone()]),
    );
    if clock {
        parts.push(jiff::ZonedDateTime::now().strftime("%H:%M").to_string());
    }
    say!("\n{}\n{}", paint(CYAN, format!("──── {} ────", parts.join(" · "))), seats(view, own, lang));
    say!("{}", wrapped(view.zones.iter().map(zone).chain(view.vars.iter().map(var))));
}

/// The whole table before a main action. Before any other question, only the seat's own cards.
pub(super) fn show(game: &Game, viewer: Option<Seat>, question: &Question, clock: bool, lang: Lang) {
    let view = game.view_as(viewer, lang);
    let own = &view.seats[question.seat.index()];
    if question.main || question.event.is_none() {
        table(game, &view, Some(question.seat), clock, lang);
    } else {
        say!("\n{}", wrapped(own.vars.iter().map(var)));
    }
    if !own.skills.is_empty() {
        let skills = own.skills.iter().map(|skill| skill.name.clone());
        say!("{}", wrapped([paint(DIM, words::label_skills().say(lang))].into_iter().chain(skills)));
    }
    for hand in own.zones.iter().filter(|zone| zone.id == "hand" && !zone.cards.is_empty()) {
        let plain = hand.cards.iter().all(|card| card.name.is_empty() && card.vars.is_empty());
        let items = if plain && hand.places.is_empty() { vec![cards(&hand.cards)] } else { numbered(hand) };
        say!("{}", wrapped([paint(DIM, &hand.name)].into_iter().chain(items)));
    }
    let prompt = game.flow().table.reader(Some(question.seat), lang).message(&question.prompt);
    say!("{}", paint(BOLD, prompt));
}

/// How the game stands as it is left. The seed comes last, since it gives away every card.
pub(crate) fn result(game: &Game, viewer: Option<Seat>, lang: Lang) {
    if let Some(winners) = game.winners() {
        table(game, &game.view_as(viewer, lang), viewer.filter(|seat| seat.exists()), false, lang);
        let flow = game.flow();
        let names = flow
            .table
            .reader(viewer, lang)
            .value(&crate::model::defs::Value::Seats(winners.as_slice().into()));
        let verdict = match winners.is_empty() {
            true => words::nobody_wins().say(lang),
            false => words::winners(names).say(lang),
        };
        say!("\n{}", paint(BOLD, verdict));
    }
    say!("{} {}", words::label_seed().say(lang), game.setup.seed);
}
