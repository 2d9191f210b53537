//! Laying out the table of a test case.

use serde::{Deserialize, Serialize};

use crate::engine::{CardSpec, Flow, Res};
use crate::model::defs::{
    CardId, Defs, Effect, Family, GAME_START, Holder, Id, Lifetime, Mask, Place, Scope, Seat, Type, Value,
    VarId, core,
};
use crate::model::diag::{Problem, Span, words};
use crate::model::table::Beat;

/// A table in the middle of a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layout {
    pub seats: Vec<Vec<Item>>,
    pub table: Vec<Item>,
    /// `start`, `rest` and `turn`, where they are given.
    pub settings: Vec<Item>,
}

/// A zone with its cards, or a variable with its value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Item {
    pub key: String,
    pub words: Vec<String>,
    /// Of the key, then of each word. A record keeps none.
    #[serde(skip)]
    pub spans: Vec<Span>,
}

impl Item {
    fn blame(&self, index: usize) -> impl Fn(Problem) -> Problem {
        move |problem| Problem { span: self.spans.get(index).copied(), ..problem }
    }

    fn word(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }
}

pub(super) fn seat_card(flow: &mut Flow, seat: Seat, family: Family, id: &str) -> Res<()> {
    let is_hero = family == Family::Hero;
    let kind = if is_hero { flow.defs().hero(id)? } else { flow.defs().kind(family, id)? };
    let (from, zone) = if is_hero { (core::HEROES, core::HERO) } else { (core::BOX, core::ROLE) };
    let card =
        flow.table.pile(Place::shared(from)).iter().copied().find(|&card| flow.table.face(card).kind == kind);
    let card = card.ok_or_else(|| Problem::new(words::none_left(id)))?;
    flow.move_to([card].into_iter().collect(), Place { zone, seat }, "")?;
    if !is_hero && !flow.defs().kinds[kind].public {
        flow.table.set_known(card, flow.table.audience(Place { zone, seat }));
    }
    Ok(())
}

pub(super) fn lay_out(flow: &mut Flow, layout: &Layout) -> Res<()> {
    let defs = flow.table.defs.clone();
    let of_seats = flow
        .table
        .seats()
        .zip(&layout.seats)
        .flat_map(|(seat, items)| items.iter().map(move |item| (seat, item)));
    let items: Vec<(Seat, &Item)> =
        of_seats.chain(layout.table.iter().map(|item| (Seat::NOBODY, item))).collect();
    let setting = |key: &str| layout.settings.iter().find(|item| item.key == key);
    let (mut piles, mut vars, mut marks) = (Vec::new(), Vec::new(), Vec::new());
    let mut revealed = Vec::new();
    for &(seat, item) in &items {
        let scope = if seat.exists() { Scope::Seat } else { Scope::Table };
        let zones = || defs.zones.iter().filter(|(_, _, zone)| zone.shared != seat.exists());
        let own_vars = || defs.vars.iter().filter(|(_, _, var)| var.scope == scope);
        let at_word =
            |stop: crate::engine::Stop| item.spans.get(1).map_or(stop.clone(), |&span| stop.at(span));
        match (
            item.key.as_str(),
            zones().find(|zone| *zone.1 == item.key),
            own_vars().find(|var| *var.1 == item.key),
        ) {
            ("hero", ..) if seat.exists() => {
                seat_card(flow, seat, Family::Hero, item.word()).map_err(at_word)?
            }
            ("heroes", _, None) if seat.exists() => {
                for (index, id) in item.words.iter().enumerate() {
                    seat_card(flow, seat, Family::Hero, id)
                        .map_err(|stop| item.blame(index + 1)(stop.into_problem()))?;
                }
            }
            ("revealed", None, None) if seat.exists() => revealed.push((seat, item)),
            ("role", ..) if seat.exists() => {
                seat_card(flow, seat, Family::Role, item.word()).map_err(at_word)?
            }
            ("skills", ..) if seat.exists() => {
                for (index, id) in item.words.iter().enumerate() {
                    let skill = defs.skill(id).map_err(item.blame(index + 1))?;
                    flow.apply(Effect::Grant {
                        seat,
                        skill,
                        until: Lifetime::Game.into(),
                        value: Value::None,
                    })?;
                }
            }
            (key, ..) if let Some(var) = card_flag(&defs, key) => marks.push((seat, Some(var), item)),
            ("exposed", None, None) => marks.push((seat, None, item)),
            ("team", None, None) if seat.exists() => {
                let team =
                    Some(item.word()).filter(|id| !id.is_empty()).map(|id| defs.teams.need("team", id));
                flow.apply(Effect::Join { seat, team: team.transpose().map_err(item.blame(1))? })?;
            }
            (_, Some((zone, ..)), _) => piles.push((Place { zone, seat }, item)),
            (_, _, Some((var, ..))) => {
                vars.push((if seat.exists() { Holder::Seat(seat) } else { Holder::Table }, var, item))
            }
            (key, None, None) => {
                let known =
                    zones().map(|zone| zone.1).chain(own_vars().map(|var| var.1)).map(|id| id.as_str());
                return Err(item.blame(0)(Problem::unknown(
                    "zone or variable",
                    key,
                    known.chain(["skills", "exposed", "heroes", "revealed"]),
                ))
                .into());
            }
        }
    }
    for (seat, item) in revealed {
        reveal_heroes(flow, seat, item)?;
    }
    place_cards(flow, &piles, setting("rest"))?;
    for (seat, var, item) in marks {
        for (index, word) in item.words.iter().enumerate() {
            let (spec, table) = (CardSpec::parse(&defs, word), &flow.table);
            let fits = |&card: &CardId| {
                let is_marked = var.map_or(table.exposed.contains(&card), |var| {
                    table.get(Holder::Card(card), var).is_true()
                });
                let is_free = table.state(card).place.seat == seat && !is_marked;
                is_free && spec.as_ref().is_some_and(|spec| spec.fits(table.face(card)))
            };
            let named = piles.iter().flat_map(|(place, _)| table.pile(*place)).copied();
            let card = defs
                .card_ids()
                .filter(|card| defs.homes.is_empty() && var.is_some() && fits(card))
                .chain(named.filter(fits))
                .next()
                .ok_or_else(|| item.blame(index + 1)(Problem::new(words::no_card_to_mark(word))))?;
            match var {
                Some(var) => flow.set(Holder::Card(card), var, true.into())?,
                None => flow.apply(Effect::Expose { cards: smallvec::smallvec![card] })?,
            };
        }
    }
    let turn = match setting("turn") {
        Some(item) => flow
            .seat_called(None, item.word())
            .ok_or_else(|| item.blame(1)(Problem::new(words::no_such_seat())))?,
        None => Seat::at(0),
    };
    let start = setting("start");
    if let Some(name) = start.map(Item::word).or(defs.test_start.as_deref()) {
        let (stage, phase) = defs
            .start(name)
            .map_err(|problem| start.map_or(problem.clone(), |item| item.blame(1)(problem)))?;
        let cursor = &mut flow.table.cursor;
        cursor.stage = stage;
        cursor.started = name != GAME_START
            && defs.stages.iter().take(stage.index() + 1).any(|(_, _, stage)| !stage.phases.is_empty());
        match defs.stages[stage].phases.iter().position(|&own| Some(own) == phase) {
            Some(index) => {
                cursor.beat = Beat::PhaseStart(index);
                cursor.turn = turn;
                cursor.regular = turn;
                cursor.had_turn = Mask::of(turn);
            }
            None => {
                let is_named = setting("turn").is_some() && !defs.semantics.forgets_first_turn();
                cursor.next = Some(turn).filter(|_| is_named || !defs.stages[stage].phases.is_empty());
            }
        }
    }
    if let Some(setup) = defs.test_setup {
        flow.call_named(setup, &[])?;
    }
    for (holder, var, item) in vars {
        let value = read_value(flow, var, &item.words).map_err(item.blame(1))?;
        flow.set(holder, var, value)?;
    }
    Ok(())
}

fn reveal_heroes(flow: &mut Flow, seat: Seat, item: &Item) -> Res<()> {
    for (index, id) in item.words.iter().enumerate() {
        let (table, kind) = (&flow.table, flow.defs().hero(id).map_err(item.blame(index + 1))?);
        let card = table.heroes(seat).iter().copied().find(|&card| table.face(card).kind == kind);
        let card = card.ok_or_else(|| item.blame(index + 1)(Problem::new(words::no_card_to_mark(id))))?;
        flow.apply(Effect::Expose { cards: smallvec::smallvec![card] })?;
    }
    Ok(())
}

/// A card's variable that is true or false. A test case writes it as the list of the cards that have it.
pub(crate) fn card_flag(defs: &Defs, id: &str) -> Option<VarId> {
    defs.vars
        .find(id)
        .filter(|&var| defs.vars[var].scope == Scope::Card && defs.vars[var].slot.ty == Type::Bool)
}

/// The most exact names choose first, so that `slash` cannot take the only `slash@S7`.
fn place_cards(flow: &mut Flow, piles: &[(Place, &Item)], rest: Option<&Item>) -> Res<()> {
    let defs = flow.table.defs.clone();
    let mut wanted = Vec::new();
    for &(place, item) in piles {
        for (index, word) in item.words.iter().enumerate() {
            let spec = CardSpec::parse(&defs, word)
                .ok_or_else(|| item.blame(index + 1)(Problem::unknown("card", word, defs.kinds.names())))?;
            wanted.push((wanted.len(), spec, place, item, index));
        }
    }
    wanted.sort_by_cached_key(|want| std::cmp::Reverse(want.1.precision()));
    let mut chosen: Vec<(usize, CardId, Place)> = Vec::new();
    for (order, spec, place, item, index) in wanted {
        let fitting = || defs.card_ids().filter(|card| spec.fits(defs.cards[card.index()]));
        let free = |card: &CardId| {
            let is_dealt = flow.table.state(*card).place.seat.exists() && defs.home(*card).is_none();
            !is_dealt && chosen.iter().all(|taken| taken.1 != *card)
        };
        let is_anothers = |&card: &CardId| defs.home(card).is_some_and(|home| home.seat != place.seat);
        let card = fitting().filter(free).min_by_key(is_anothers).ok_or_else(|| {
            item.blame(index + 1)(Problem::new(words::too_few_copies(fitting().count(), &item.words[index])))
        })?;
        chosen.push((order, card, place));
    }
    chosen.sort_unstable();
    let rest = match rest.map(|item| (item, item.word())) {
        None => core::DECK,
        Some((_, "none")) => core::BOX,
        Some((item, zone)) => {
            let shared = || defs.zones.iter().filter(|(_, _, zone)| zone.shared);
            let problem = || {
                item.blame(1)(Problem::unknown(
                    "shared zone",
                    zone,
                    shared().map(|zone| zone.1.as_str()).chain(["none"]),
                ))
            };
            shared().find(|known| known.1 == zone).ok_or_else(problem)?.0
        }
    };
    let unnamed = flow
        .table
        .pile(Place::shared(core::DECK))
        .iter()
        .copied()
        .filter(|&card| chosen.iter().all(|taken| taken.1 != card));
    let mut unnamed: Vec<CardId> = unnamed.collect();
    // The rest of a deck list stays in its pile, unless nothing is to be left.
    if rest == core::BOX {
        let is_left =
            |&card: &CardId| defs.home(card).is_some() && chosen.iter().all(|taken| taken.1 != card);
        unnamed.extend(defs.card_ids().filter(is_left));
    }
    for &(_, card, place) in chosen.iter().rev() {
        flow.table.put(card, place, Some(0));
    }
    unnamed.into_iter().for_each(|card| flow.table.put(card, Place::shared(rest), None));
    flow.table.seats().try_for_each(|seat| flow.refresh(seat))
}

/// A variable's value as a test case writes it.
pub(crate) fn read_value(flow: &Flow, var: VarId, words: &[String]) -> Result<Value, Problem> {
    let (id, ty) = (flow.defs().vars.name(var), &flow.defs().vars[var].slot.ty);
    let word = words.first().map_or("", String::as_str);
    let seat = |word: &String| {
        flow.seat_called(None, word).map(Value::from).ok_or_else(|| Problem::new(words::no_seat(word)))
    };
    let value = match ty {
        Type::Seat if word.is_empty() => Value::None,
        Type::Seat => seat(&word.to_owned())?,
        Type::Seats => words.iter().map(seat).collect::<Result<Vec<_>, _>>()?.into(),
        Type::Any if words.len() != 1 => {
            words.iter().map(|word| word.as_str().into()).collect::<Vec<_>>().into()
        }
        Type::Int | Type::Bool | Type::Any => word
            .parse::<i64>()
            .map(Value::from)
            .or(word.parse::<bool>().map(Value::from))
            .unwrap_or_else(|_| word.into()),
        _ => word.into(),
    };
    ty.admit(id, value)
}
