//! Drawing the table, the log and the result.

use super::style::{
    BOLD, CYAN, DIM, GREEN, LINE, RED, YELLOW, columns, paint, paint_suits, say, width, wrapped,
};
use crate::engine::Question;
use crate::model::defs::{Defs, Lang, Seat};
use crate::model::diag::{printable, words};
use crate::model::table::{CardView, HeroView, LogLine, SeatView, TRACE, VarView, View, ZoneView};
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
    let notes = card.notes.iter().map(|note| paint(YELLOW, note));
    let vars: Vec<String> = card.attributes.iter().chain(&card.vars).map(var).chain(notes).collect();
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

/// Every place in a pile: its card, or else what has been told of it.
fn place_by_place(zone: &ZoneView) -> Vec<String> {
    let one = |place: usize| {
        let index = if zone.cards.len() == zone.count {
            Some(place - 1)
        } else {
            zone.places.iter().position(|&own| own == place)
        };
        let what = match (index, zone.clues.iter().find(|clue| clue.place == place)) {
            (Some(index), _) => card(&zone.cards[index]),
            (None, Some(clue)) => format!("? ({})", paint(YELLOW, clue.notes.join(", "))),
            (None, None) => "?".to_owned(),
        };
        format!("{}{what}", paint(DIM, format!("#{place} ")))
    };
    (1..=zone.count).map(one).collect()
}

/// A zone that `[look]` lays out has a line of its own, unless it is a stack.
fn laid_out(zone: &ZoneView, owner: &str) -> String {
    let title = paint(DIM, format!("{owner}{}", zone.name));
    let hidden = zone.count - zone.cards.len();
    let items = if zone.count == 0 {
        vec!["–".to_owned()]
    } else if zone.cards.iter().all(|card| card.name.is_empty()) && zone.clues.is_empty() {
        let lie_last = zone.places.first().is_none_or(|&first| first > hidden);
        if lie_last {
            vec![format!("{}{}", "▒ ".repeat(hidden), cards(&zone.cards))]
        } else {
            place_by_place(zone)
        }
    } else if hidden > 0 && zone.places.is_empty() && !zone.cards.is_empty() {
        numbered(zone).into_iter().chain([format!("+{hidden}")]).collect()
    } else {
        place_by_place(zone)
    };
    wrapped([title].into_iter().chain(items))
}

/// The card on top, and how many there are in all.
fn stack(zone: &ZoneView) -> String {
    let top = zone.cards.last().filter(|_| zone.places.last().is_none_or(|&place| place == zone.count));
    let top = top.map_or_else(|| if zone.count == 0 { "–" } else { "▒" }.to_owned(), card);
    let count = if zone.count > 1 { paint(DIM, format!(" [{}]", zone.count)) } else { String::new() };
    format!("{} {top}{count}", paint(DIM, format!("{}:", zone.name)))
}

/// Playing cards in short runs, which end where the notes on them change, or in a long hand by suit where the suit does.
fn runs(hand: &[CardView], by_suit: bool) -> Vec<String> {
    let go_together = |one: &CardView, next: &CardView| {
        one.notes == next.notes
            && (!by_suit || hand.len() <= 20 || !one.notes.is_empty() || one.suit == next.suit)
    };
    let run = |run: &[CardView]| {
        let labels: Vec<String> = run.iter().map(|card| paint_suits(&card.label)).collect();
        let notes = if run[0].notes.is_empty() {
            String::new()
        } else {
            paint(YELLOW, format!("{}: ", run[0].notes.join(", ")))
        };
        format!("{notes}{}", labels.join(" "))
    };
    hand.chunk_by(go_together).map(run).collect()
}

fn has_own_line(defs: &Defs, zone: &ZoneView) -> bool {
    defs.looks
        .get(&zone.id)
        .and_then(|look| look.layout.as_ref())
        .is_some_and(|layout| layout != "stack" && layout != "seats")
}

fn zone(zone: &ZoneView) -> String {
    match zone.count - zone.cards.len() {
        0 if zone.players.iter().any(|player| *player != zone.players[0]) => {
            let played: Vec<_> = zone.players.iter().zip(&zone.cards).collect();
            let by_seat = played.chunk_by(|one, next| one.0 == next.0).map(|run| {
                let seat = run[0].0.map_or_else(String::new, |seat| paint(DIM, format!("{seat}:")));
                format!("{seat}{}", run.iter().map(|(_, own)| card(own)).collect::<Vec<_>>().join(" "))
            });
            format!("{} {}", paint(DIM, &zone.name), by_seat.collect::<Vec<_>>().join("  "))
        }
        _ if !zone.clues.is_empty() => {
            format!("{} {}", paint(DIM, &zone.name), place_by_place(zone).join(", "))
        }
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
fn seats(defs: &Defs, view: &View, own: Option<Seat>, lang: Lang) -> String {
    let living = || view.seats.iter().filter(|seat| seat.alive);
    let mut common: Vec<&str> = Vec::new();
    for id in living().flat_map(|seat| &seat.vars).map(|var| var.id.as_str()) {
        let has_it = living().filter(|seat| seat.vars.iter().any(|var| var.id == id)).count();
        if has_it + 1 >= living().count() && has_it > 1 && !common.contains(&id) {
            common.push(id);
        }
    }
    let row = |seat: &SeatView| {
        let name = hero_names(seat);
        let you = if own == Some(seat.seat) { words::label_you().say(lang) } else { String::new() };
        let title = format!("{} {name}{you}", seat.seat).replace("  ", " ");
        let team = seat.team.iter().filter(|_| view.joint_score.is_none());
        let sides = team.map(|team| &team.name).chain(seat.role.iter().map(|role| &role.label));
        let role = sides.map(|side| paint(YELLOW, side)).collect::<Vec<_>>().join(" ");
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
        let (hands, zones): (Vec<_>, Vec<_>) =
            seat.zones.iter().filter(|zone| !has_own_line(defs, zone)).partition(|zone| zone.id == "hand");
        let counted = |hand: &&ZoneView| {
            zone(&ZoneView {
                cards: if you.is_empty()
                    || hand.count <= 3 && hand.cards.iter().all(|card| card.name.is_empty())
                {
                    hand.cards.clone()
                } else {
                    Vec::new()
                },
                clues: if you.is_empty() { hand.clues.clone() } else { Vec::new() },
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
    let (defs, round) = (game.rules.defs(), words::label_round(view.round).say(lang));
    let mut parts = vec![printable(defs.name.get(lang)), view.stage.clone()];
    parts.extend(
        view.phase
            .iter()
            .filter(|phase| **phase != view.stage)
            .flat_map(|phase| [round.clone(), phase.clone()]),
    );
    if clock {
        parts.push(jiff::ZonedDateTime::now().strftime("%H:%M").to_string());
    }
    say!("\n{}\n{}", paint(CYAN, format!("──── {} ────", parts.join(" · "))), seats(defs, view, own, lang));
    let (apart, inline): (Vec<_>, Vec<_>) = view.zones.iter().partition(|zone| has_own_line(defs, zone));
    let is_stack = |zone: &&ZoneView| {
        defs.looks.get(&zone.id).is_some_and(|look| look.layout.as_deref() == Some("stack"))
    };
    let (stacks, inline): (Vec<_>, Vec<_>) = inline.into_iter().partition(is_stack);
    say!("{}", wrapped(inline.into_iter().map(zone).chain(view.vars.iter().map(var))));
    let stacks: Vec<String> = stacks.into_iter().map(stack).collect();
    if let Some(widest) = stacks.iter().map(|cell| width(cell)).max() {
        let rows = stacks.chunks((LINE / (widest + 2)).max(1)).map(<[String]>::to_vec);
        say!("{}", columns(&rows.collect::<Vec<_>>()));
    }
    apart.into_iter().for_each(|zone| say!("{}", laid_out(zone, "")));
    for seat in &view.seats {
        let is_elsewhere =
            |zone: &ZoneView| zone.id == "hand" && own == Some(seat.seat) && view.winners.is_none();
        for zone in seat.zones.iter().filter(|zone| has_own_line(defs, zone) && !is_elsewhere(zone)) {
            say!("{}", laid_out(zone, &format!("{} ", seat.seat)));
        }
    }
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
    for hand in own.zones.iter().filter(|zone| zone.id == "hand" && zone.count > 0) {
        if hand.cards.is_empty() || !hand.clues.is_empty() {
            if game.rules.defs().zones[crate::model::defs::core::HAND].ordered {
                say!("{}", wrapped([paint(DIM, &hand.name)].into_iter().chain(place_by_place(hand))));
            }
            continue;
        }
        let defs = game.rules.defs();
        // Jokers have names, and need no numbers either.
        let has_levels =
            !defs.shapes.levels.is_empty() && hand.cards.iter().any(|card| !card.notes.is_empty());
        let is_plain = |card: &CardView| {
            (card.name.is_empty() || has_levels) && card.vars.is_empty() && card.attributes.is_empty()
        };
        let items = if hand.cards.iter().all(is_plain) && hand.places.is_empty() {
            runs(&hand.cards, defs.hand_order == crate::model::defs::HandOrder::Suit)
        } else {
            numbered(hand)
        };
        say!("{}", wrapped([paint(DIM, &hand.name)].into_iter().chain(items)));
    }
    let prompt = game.flow().prompt(question, lang);
    say!("{}", paint(BOLD, prompt));
}

/// How the game stands as it is left. The seed comes last, since it gives away every card.
pub(crate) fn result(game: &Game, viewer: Option<Seat>, lang: Lang) {
    if let Some(winners) = game.winners() {
        let view = game.view_as(viewer, lang);
        table(game, &view, viewer.filter(|seat| seat.exists()), false, lang);
        let flow = game.flow();
        let names = flow
            .table
            .reader(viewer, lang)
            .value(&crate::model::defs::Value::Seats(winners.as_slice().into()));
        let verdict = match (view.joint_score, winners.is_empty()) {
            (Some(score), true) => words::you_lose(score),
            (Some(score), false) => words::you_win(score),
            (None, true) => words::nobody_wins(),
            (None, false) => words::winners(names),
        };
        say!("\n{}", paint(BOLD, verdict.say(lang)));
    }
    say!("{} {}", words::label_seed().say(lang), game.setup.seed);
}

/// A hidden hero stands in brackets, as a question mark unless the viewer knows it.
fn hero_names(seat: &SeatView) -> String {
    if seat.heroes.is_empty() {
        return seat.hero.as_ref().map(|hero| hero.label.clone()).unwrap_or_default();
    }
    let name = |hero: &HeroView| match (&hero.card, hero.hidden) {
        (Some(card), false) => card.label.clone(),
        (Some(card), true) => format!("[{}]", card.label),
        (None, _) => "[?]".to_owned(),
    };
    seat.heroes.iter().map(name).collect::<Vec<_>>().join("/")
}
