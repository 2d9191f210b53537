//! Where cards lie, which of them are face up, and what seats have learnt of the rest.

use super::cards::physical;
use super::{Args, Native};
use crate::engine::{Flow, Res, fault};
use crate::model::defs::{CardId, Cards, Effect, Id, Mask, Value, Written};
use crate::model::diag::words;

pub(super) const CARD: &[Native] = &[(sig!(pile: Zone), "The zone that it is in now.", |f, a| {
    let Some(card) = physical(a)? else { return Ok(Cards::default().into()) };
    Ok(f.read_pile(f.read_state(card)?.place).into())
})];

pub(super) const CARDS: &[Native] = &[
    (sig!(exposed: Cards), "Those that `expose` has turned face up.", |f, a| {
        let is_exposed = |card: &CardId| f.table.exposed.contains(card);
        Ok(Value::Cards(a.card_set(0)?.iter().copied().filter(is_exposed).collect()))
    }),
    (
        sig!(starting_at(card: Card) -> Cards),
        "This card and all that come after it, such as a run that lies on it. None if it is not among them.",
        |_, a| {
            let first = a.cards(1)?.ids.first().copied();
            Ok(Value::Cards(a.card_set(0)?.iter().copied().skip_while(|&card| Some(card) != first).collect()))
        },
    ),
    (
        sig!(acts disclose(pattern: Pattern, seats?: Seats)),
        "Lets everyone, or these seats, know of each card whether it fits. Bots and hints never imagine otherwise.",
        |f, a| {
            let pattern = Written { text: a.text(1)?.clone(), pattern: a.pattern(f, 1)? };
            if pattern.pattern.reads().0 {
                return fault(words::order_by_zone(&a.binding.name));
            }
            let to = if a.has(2) { a.seats(2)?.into_iter().collect() } else { Mask::ALL };
            f.apply(Effect::Disclose { cards: a.cards(0)?.ids, pattern, to })
        },
    ),
    (
        sig!(odds(place: Int, pattern: Pattern) -> Int),
        "For a bot: the percentage chance that the card at a place in this zone, from 0, fits. Only a certainty is 0 or 100.",
        odds,
    ),
];

/// Every card that the reader cannot place and has not ruled out is taken to be as likely.
fn odds(flow: &mut Flow, args: Args) -> Res<Value> {
    let (place, index, pattern) = (args.place(0)?, args.int(1)?, args.pattern(flow, 2)?);
    flow.charge_size(flow.defs().cards.len() / 4);
    let (table, viewer) = (&flow.table, flow.mode.viewer());
    let pile = viewer.map_or_else(|| table.pile(place).clone(), |viewer| table.slots_for(viewer, place));
    let Some(&slot) = pile.get(index as usize) else { return Ok(0i64.into()) };
    let Some(viewer) = viewer.filter(|&viewer| !table.knows(viewer, slot)) else {
        return Ok((100 * i64::from(table.matches(slot, &pattern))).into());
    };
    let (mut fitting, mut possible) = (0i64, 0);
    for card in table.defs.card_ids() {
        if !table.knows(viewer, card)
            && table.defs.back(card) == table.defs.back(slot)
            && table.could_be(viewer, slot, card)
        {
            possible += 1;
            fitting += i64::from(pattern.matches(table.base_faces()[card.index()], Some(place.zone)));
        }
    }
    Ok((100 * fitting / possible.max(1)).max(fitting.min(1)).into())
}

pub(super) const ANSWER: &[Native] = &[
    (sig!(target_zone: Zone), "The zone that it is aimed at.", |f, a| {
        Ok(match a.picked(0)?.answer.target {
            Some(crate::model::defs::Target::Zone(place)) => f.read_pile(place).into(),
            _ => Cards::default().into(),
        })
    }),
    (sig!(target_card: Card), "The card that it is aimed at.", |f, a| {
        Ok(match a.picked(0)?.answer.target {
            Some(crate::model::defs::Target::Card(card)) => f.table.card(card).into(),
            _ => Value::Card(None),
        })
    }),
];
