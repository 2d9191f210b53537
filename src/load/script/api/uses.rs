//! Looking ahead to a use of a card, the terms of that use, and cards that join or leave the game.

use std::sync::Arc;

use super::cards::face_of;
use super::{Args, Native, card_of};
use crate::engine::{Flow, Res, fault};
use crate::model::defs::{Card, Effect, Family, Form, Id, Lang, Place, Value, core};
use crate::model::diag::{Problem, words};

fn form<'a>(args: Args<'a>, index: usize) -> Res<&'a Arc<Form>> {
    if let Value::Form(form) = args.get(index) { Ok(form) } else { args.wrong(index, "a form") }
}

pub(super) const SEAT: &[Native] = &[
    (
        sig!(can_answer(form: Form) -> Bool),
        "Whether it would have some answer in this form, were it asked.",
        |f, a| {
            let seat = a.seat(0)?;
            if f.mode.viewer().is_some_and(|viewer| viewer != seat) {
                return f.hidden(words::verbatim("`can_answer`"));
            }
            Ok(f.can_answer(seat, form(a, 1)?)?.into())
        },
    ),
    (sig!(allowed_seats(form: Form) -> Seats), "The seats that it could name first in this form.", |f, a| {
        let seat = a.seat(0)?;
        if f.mode.viewer().is_some_and(|viewer| viewer != seat) {
            return f.hidden(words::verbatim("`allowed_seats`"));
        }
        Ok(f.allowed_seats(seat, form(a, 1)?)?.into())
    }),
    (
        sig!(discardable(cards: Cards) -> Cards),
        "Those of these cards that `may_discard` lets it discard.",
        |f, a| {
            let cards = a.cards(1)?.ids;
            cards.iter().try_for_each(|&card| f.read_face(card).map(drop))?;
            Ok(f.discardable(a.seat(0)?, &cards)?.into())
        },
    ),
];

pub(super) const FORM: &[Native] = &[(
    sig!(more_seats(count: Int) -> Form),
    "Lets so many more seats be named. A form that is `ordered` stays as it is.",
    |_, a| {
        let mut form = Form::clone(form(a, 0)?);
        if let Some(slot) = form.seats.as_mut().filter(|slot| !slot.ordered) {
            slot.most = slot.most.saturating_add(a.count(1)?);
        }
        Ok(form.into())
    },
)];

pub(super) const CARD: &[Native] = &[
    (
        sig!(on_terms(terms: Words) -> Card),
        "The same card, to be used on one or more of the game's `[term]`s.",
        |f, a| {
            let terms = f.defs().term_bits(&a.words(1)?)?;
            Ok(a.card(0)?.map(|card| Card { terms: card.terms | terms, ..card.clone() }).into())
        },
    ),
    (sig!(has_term(term: Text) -> Bool), "Whether it is used on this term.", |f, a| {
        let (terms, word) = (a.card(0)?.map_or(0, |card| card.terms), a.text(1)?);
        Ok((terms & f.defs().term_bits([word])? != 0).into())
    }),
    (
        sig!(name_in(language: Text) -> Text),
        "The name of what it counts as, in `\"en\"` or `\"zh\"`.",
        |f, a| {
            let lang = match a.text(1)?.as_str() {
                "en" => Lang::En,
                "zh" => Lang::Zh,
                other => return Err(Problem::unknown("language", other, ["en", "zh"]).into()),
            };
            face_of(f, a, "", |face| f.defs().kinds[face.kind].name.get(lang).into())
        },
    ),
    (
        sig!(printed_id: Text),
        "The id that is printed on it, whatever it counts as. A card made of none or several has `\"\"`.",
        |f, a| {
            let Some(card) = super::cards::physical(a)? else { return Ok("".into()) };
            f.read_face(card)?;
            Ok(f.defs().kinds.name(f.defs().cards[card.index()].kind).into())
        },
    ),
];

/// These work on one card too.
pub(super) const CARDS: &[Native] = &[
    (
        sig!(acts expose()),
        "Turns them face up for as long as they stay where they are. Anyone can then pick them by name.",
        |f, a| f.apply(Effect::Expose { cards: a.cards(0)?.ids }),
    ),
    (sig!(acts destroy()), "Takes them out of the game, into the box.", |f, a| {
        f.move_to(a.cards(0)?, Place::shared(core::BOX), "destroy")
    }),
    (
        sig!(acts shuffle_into(zone: Zone, reason?: Text)),
        "Slips each into a zone at a random depth. The rest keep their order.",
        |f, a| {
            let (cards, to) = (a.cards(0)?, a.place(1)?);
            f.move_to(cards.clone(), to, if a.has(2) { a.text(2)? } else { "move" })?;
            for &card in &cards.ids {
                if f.table.state(card).place == to {
                    let place = f.random_number(0, f.table.pile(to).len() as i64 - 1) as usize;
                    f.apply(Effect::Reposition { card, place })?;
                }
            }
            // Nobody can tell any more where a card of the pile lies.
            f.apply(Effect::Conceal { cards: f.table.pile(to).clone() })
        },
    ),
];

pub(super) const FREE: &[Native] = &[
    (
        sig!(create_card(card_id: CardId) -> Card),
        "One of a card's `spare` copies that is outside the game, to be moved into it; or no card if all are in it.",
        create_card,
    ),
    (
        sig!(card_ids(pattern: Pattern) -> Array),
        "An array of the ids of the cards in this game that could fit a pattern.",
        |f, a| {
            let (pattern, defs) = (a.pattern(f, 0)?, f.table.defs.clone());
            f.charge_size(defs.cards.len() / 4);
            let faces = defs
                .card_ids()
                .filter(|&card| defs.family(card) == Family::Card)
                .map(|card| defs.cards[card.index()]);
            let mut kinds: Vec<_> =
                faces.filter(|&face| pattern.allows_kind(face)).map(|face| face.kind).collect();
            kinds.sort_unstable();
            kinds.dedup();
            Ok(kinds.into_iter().map(|kind| defs.kinds.name(kind).into()).collect::<Vec<Value>>().into())
        },
    ),
];

fn create_card(flow: &mut Flow, args: Args) -> Res<Value> {
    let (defs, id) = (flow.defs(), args.text(0)?);
    let kind = defs.kind(Family::Card, id)?;
    let spare =
        || defs.card_ids().filter(|&card| defs.is_spare(card) && defs.cards[card.index()].kind == kind);
    if spare().next().is_none() {
        return fault(words::no_spare_copies(id));
    }
    Ok(spare()
        .find(|&card| flow.table.state(card).place.zone == core::BOX)
        .map(|card| card_of(flow, card))
        .into())
}
