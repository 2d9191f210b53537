//! Twin worlds: the same game with the things that one seat cannot see changed. They are made by
//! swapping cards and values outright, and owe nothing to the forks that they put to the test.

use std::sync::Arc;

use crate::engine::{Flow, Question, Res, Stop};
use crate::model::defs::{CardId, Holder, Id, Lang, Seat, Target, Value};
use crate::model::table::{LogLine, Rng, Table, View};
use crate::play::game::view_of;

/// Changes all of a table that is hidden from the viewer, and gives what each card has become.
fn scramble(
    table: &mut Table,
    viewer: Seat,
    is_unknown: &dyn Fn(CardId) -> bool,
    rng: &mut Rng,
) -> Vec<CardId> {
    let defs = table.defs.clone();
    let mut becomes: Vec<CardId> = defs.card_ids().collect();
    for back in defs.backs() {
        let unknown: Vec<CardId> =
            defs.card_ids().filter(|&card| defs.back(card) == back && is_unknown(card)).collect();
        let mut others = unknown.clone();
        if table.has_facts() {
            for one in (0..others.len()).cycle().take(3 * others.len()) {
                let other = rng.below(others.len());
                if table.could_be(viewer, unknown[one], others[other])
                    && table.could_be(viewer, unknown[other], others[one])
                {
                    others.swap(one, other);
                }
            }
        } else {
            rng.shuffle(&mut others);
        }
        unknown.into_iter().zip(others).for_each(|(card, other)| becomes[card.index()] = other);
    }
    let pairs: Vec<_> =
        defs.card_ids().filter(|&card| is_unknown(card)).map(|card| (card, becomes[card.index()])).collect();
    table.exchange(&pairs);
    // A variable that holds an unknown card keeps its place in half the twins, and its face in the rest.
    let keeps_place = rng.below(2) == 0;
    for (holder, var) in table.variables().collect::<Vec<_>>() {
        let mut swap = |card: CardId| {
            (keeps_place && is_unknown(card))
                .then(|| (becomes[card.index()], table.face(becomes[card.index()])))
        };
        let value = table.get(holder, var).with_cards_swapped(&mut swap);
        let value = match value {
            _ if table.var_audience(holder, var).has(viewer) || var == crate::model::defs::core::ALIVE => {
                value
            }
            Value::Int(number) => Value::Int(number ^ 1),
            Value::Bool(flag) => Value::Bool(!flag),
            Value::Seat(seat) => Value::Seat(table.after(seat)),
            _ => defs.vars[var].slot.value.clone(),
        };
        table.set(holder, var, value);
    }
    becomes
}

/// The table as it stands, with all changed that the viewer does not know.
pub(super) fn twin_table(flow: &Flow, viewer: Seat, rng: &mut Rng) -> Res<Flow> {
    let mut table = (*flow.table).clone();
    scramble(&mut table, viewer, &|card| !flow.table.knows(viewer, card), rng);
    let mut twin = Flow::around(flow.program.clone(), table, 0);
    twin.table.seats().for_each(|seat| twin.table.count_skills(seat));
    Ok(twin)
}

/// A twin that has played this step up to the same question, if the seat sees no difference in it.
pub(super) fn twin_game(
    flow: &mut Flow,
    question: &Question,
    rng: &mut Rng,
) -> Option<(Flow, Arc<Question>)> {
    let (viewer, checkpoint) = (question.seat, flow.checkpoint()?);
    let mut table = checkpoint.clone();
    let becomes = scramble(
        &mut table,
        viewer,
        &|card| !flow.has_seen(viewer, card) && !checkpoint.knows(viewer, card),
        rng,
    );
    let mut twin = flow.step_again(table).ok()?;
    let pairs: Vec<_> =
        flow.defs().card_ids().zip(becomes.iter().copied()).filter(|(old, new)| old != new).collect();
    flow.lend_past(&mut twin, viewer, &pairs);
    twin.observers.keep_log();
    let mut answers = flow.tape.given().to_vec();
    for given in &mut answers {
        given.answer.cards.iter_mut().for_each(|card| *card = becomes[card.index()]);
        if let Some(Target::Card(card)) = &mut given.answer.target {
            *card = becomes[card.index()];
        }
    }
    twin.tape.set_given(answers);
    let Stop::Paused = twin.play() else { return None };
    let theirs = twin
        .tape
        .pending()
        .first()
        .filter(|theirs| theirs.number == question.number && theirs.seat == viewer)?
        .clone();
    (Sight::of(flow, question)? == Sight::of(&mut twin, &theirs)?).then_some((twin, theirs))
}

/// All that a seat is shown of a step and its question.
#[derive(PartialEq)]
struct Sight {
    view: View,
    log: Vec<LogLine>,
    piles: Vec<crate::model::defs::Cards>,
    seen: Vec<bool>,
    variables: Vec<(Holder, Value)>,
    prompt: String,
    answers: Vec<crate::model::defs::Answer>,
}

impl Sight {
    fn of(flow: &mut Flow, question: &Question) -> Option<Self> {
        let viewer = question.seat;
        let view = view_of(flow, Some(viewer), Lang::En);
        let answers =
            flow.list(question, 200).ok()?.answers.into_iter().map(|picked| picked.answer.clone()).collect();
        let table = &*flow.table;
        let entries = flow.observers.log_of_step();
        let visible = table.variables().filter(|&(holder, var)| table.var_audience(holder, var).has(viewer));
        let mut mask = |card| (!table.knows(viewer, card)).then_some((CardId::HIDDEN, Default::default()));
        Some(Self {
            view,
            log: entries.iter().filter_map(|entry| entry.line(table, Some(viewer), Lang::En)).collect(),
            piles: table.places().into_iter().map(|place| table.pile_for(viewer, place)).collect(),
            seen: table.defs.card_ids().map(|card| flow.has_seen(viewer, card)).collect(),
            variables: visible
                .map(|(holder, var)| (holder, table.get(holder, var).with_cards_swapped(&mut mask)))
                .collect(),
            prompt: table.reader(Some(viewer), Lang::En).message(&question.prompt),
            answers,
        })
    }
}
