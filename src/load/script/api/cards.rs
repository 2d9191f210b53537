//! A card, and sets of cards and zones.

use super::{Args, Native, card_of};
use crate::engine::{Flow, Res};
use crate::model::defs::{Card, CardId, CardSet, Cards, Effect, Face, Family, Mask, Seat, Shift, Value};
use crate::model::diag::words;

/// Reads something off a card's face. The lack of a card gives `empty`.
pub(super) fn face_of(
    flow: &Flow,
    args: Args,
    empty: impl Into<Value>,
    read: impl FnOnce(Face) -> Value,
) -> Res<Value> {
    Ok(match args.card(0)? {
        Some(card) => read(flow.read_card(card)?),
        None => empty.into(),
    })
}

/// The one physical card that a card is, or is made of.
pub(super) fn physical(args: Args) -> Res<Option<CardId>> {
    Ok(args.card(0)?.filter(|card| card.real.len() == 1).map(|card| card.real[0]))
}

fn whereabouts(
    flow: &Flow,
    args: Args,
    empty: impl Into<Value>,
    read: impl FnOnce(&crate::model::table::CardState) -> Value,
) -> Res<Value> {
    physical(args)?.map_or_else(|| Ok(empty.into()), |card| flow.read_state(card).map(read))
}

fn level(flow: &Flow, face: Face) -> i64 {
    flow.table.level(face).unwrap_or(face.rank).into()
}

pub(super) const CARD: &[Native] = &[
    (sig!(exists: Bool), "False for the lack of a card, whose other properties are empty.", |_, a| {
        Ok(a.card(0)?.is_some().into())
    }),
    (sig!(id: Text), "What it counts as, such as `\"slash\"`.", |f, a| {
        face_of(f, a, "", |face| f.defs().kinds.name(face.kind).into())
    }),
    (sig!(type: Text), "Its type.", |f, a| {
        face_of(f, a, "", |face| (&f.defs().kinds[face.kind].type_id).into())
    }),
    (
        sig!(suit: Text),
        "`\"spade\"`, `\"heart\"`, `\"club\"`, `\"diamond\"`, `\"trump\"` or `\"\"`.",
        |f, a| face_of(f, a, "", |face| face.suit.id().into()),
    ),
    (sig!(color: Text), "`\"red\"`, `\"black\"` or `\"\"`.", |f, a| {
        face_of(f, a, "", |face| face.color.id().into())
    }),
    (sig!(rank: Int), "1 to 13, with the ace 14 where it is high; 0 for none.", |f, a| {
        face_of(f, a, 0i64, |face| i64::from(face.rank).into())
    }),
    (
        sig!(level: Int),
        "Its place in `[combo] order` and after any `promote`, from 0, or else its rank.",
        |f, a| face_of(f, a, 0i64, |face| level(f, face).into()),
    ),
    (sig!(skills: Array), "The ids of the skills that it gives.", |f, a| {
        let names = |face: Face| {
            f.defs().kinds[face.kind]
                .skills
                .iter()
                .map(|&skill| f.defs().skills.name(skill).into())
                .collect::<Vec<Value>>()
                .into()
        };
        face_of(f, a, Vec::new(), names)
    }),
    (
        sig!(matches(pattern: Pattern) -> Bool),
        "Whether it fits a pattern; also `card == \"heart\"`.",
        |f, a| {
            let pattern = a.pattern_to_test(f, 1)?;
            Ok(a.card(0)?.map_or(Ok(false), |card| f.card_matches(card, &pattern))?.into())
        },
    ),
    (sig!(cards: Cards), "The physical cards that it is made of.", |_, a| Ok(a.cards(0)?.into())),
    (sig!(is_made: Bool), "Whether a conversion or `new_card` made it.", |_, a| {
        Ok(a.card(0)?.is_some_and(|card| card.made).into())
    }),
    (sig!(skill: Text), "The id of the skill that made it, or `\"\"`.", |f, a| {
        Ok(a.card(0)?
            .and_then(|card| card.skill)
            .map_or("".into(), |skill| f.defs().skills.name(skill).into()))
    }),
    (sig!(zone: Text), "The id of the zone that it is in now.", |f, a| {
        whereabouts(f, a, "", |state| f.defs().zones.name(state.place.zone).into())
    }),
    (sig!(owner: Seat), "The seat whose zone it is in now, or `nobody`.", |f, a| {
        whereabouts(f, a, Seat::NOBODY, |state| state.place.seat.into())
    }),
    (sig!(played_by: Seat), "The last seat that had it.", |f, a| {
        whereabouts(f, a, Seat::NOBODY, |state| state.holder.into())
    }),
    (
        sig!(acts treat_as(card_id: CardId)),
        "Makes it count as another card until it moves to a zone without `keeps_faces`.",
        |f, a| {
            let kind = f.defs().kind(Family::Card, a.text(1)?)?;
            physical(a)?.map_or(Ok(Value::None), |card| f.apply(Effect::Treat { card, kind }))
        },
    ),
];

fn shift(flow: &mut Flow, args: Args, on_top: bool) -> Res<Value> {
    let reason = if args.has(2) { args.text(2)?.clone() } else { "move".into() };
    let to = args.place(1)?;
    flow.apply(Effect::Move {
        batch: [Shift { cards: args.movable(flow, 0, to)?, to, on_top }].into(),
        reason,
        by: Seat::NOBODY,
    })
}

/// These work on one card too.
pub(super) const MOVING: &[Native] = &[
    (
        sig!(acts move_to(zone: Zone, reason?: Text)),
        "Puts them last in a zone. The log uses the text `move_REASON` if there is one; `\"\"` is silent.",
        |f, a| shift(f, a, false),
    ),
    (sig!(acts put_on_top(zone: Zone, reason?: Text)), "Puts them first in a zone.", |f, a| {
        shift(f, a, true)
    }),
    (sig!(acts conceal()), "Has those who cannot see into their zone forget them.", |f, a| {
        f.apply(Effect::Conceal { cards: a.cards(0)?.ids })
    }),
    (sig!(acts reveal()), "Lets everyone know them where they lie, with no line in the log.", |f, a| {
        f.apply(Effect::Reveal { cards: a.cards(0)?.ids, to: Mask::ALL })
    }),
];

/// The cards that fit a pattern or pass a closure. With no test, all of them.
fn keep(flow: &mut Flow, args: Args) -> Res<Cards> {
    let (all, mut kept) = (args.card_set(0)?, Cards::default());
    match args.get(1) {
        Value::None => return args.cards(0),
        Value::Text(_) => {
            let pattern = args.pattern_to_test(flow, 1)?;
            if flow.mode.viewer().is_none() {
                kept.ids.extend_from_slice(all);
                flow.table.keep_matching(&mut kept.ids, &pattern);
                return Ok(kept);
            }
            for &id in all {
                if flow.id_matches(id, &pattern)? {
                    kept.ids.push(id);
                }
            }
        }
        Value::Handler(test) => {
            for &id in all {
                if flow.holds(test, &[card_of(flow, id).into()])? {
                    kept.ids.push(id);
                }
            }
        }
        _ => return args.wrong(1, "a pattern or a closure"),
    }
    Ok(kept)
}

/// Gives `note` each card with its value of an attribute, or of a closure.
pub(super) fn measure_each(flow: &mut Flow, args: Args, mut note: impl FnMut(i64, CardId)) -> Res<()> {
    let attribute = match args.get(1) {
        Value::Text(name) if !["rank", "level"].contains(&name.as_str()) => {
            Some(flow.defs().attributes.need("attribute", name)?)
        }
        _ => None,
    };
    let mut measure = |id| -> Res<i64> {
        Ok(match (args.get(1), attribute) {
            (_, Some(attribute)) => flow.defs().kinds[flow.read_face(id)?.kind].attributes[attribute].int(),
            (Value::Text(name), _) if name == "rank" => flow.read_face(id)?.rank.into(),
            (Value::Text(_), _) => level(flow, flow.read_face(id)?),
            _ => super::game::measure(flow, args.function(1)?, card_of(flow, id).into())?,
        })
    };
    args.card_set(0)?.iter().try_for_each(|&id| measure(id).map(|value| note(value, id)))
}

fn extreme(flow: &mut Flow, args: Args, sign: i64) -> Res<Value> {
    let mut best: Option<(i64, CardId)> = None;
    for &id in &keep(flow, args)?.ids {
        let height = sign * level(flow, flow.read_face(id)?);
        best = best.filter(|best| best.0 >= height).or(Some((height, id)));
    }
    one(flow, best.map(|best| best.1).as_ref())
}

fn one(flow: &Flow, id: Option<&CardId>) -> Res<Value> {
    Ok(id.map(|&id| card_of(flow, id)).into())
}

fn keep_by_membership(args: Args, shared: bool) -> Res<Value> {
    let (others, mut kept) = (CardSet::new(&args.cards(1)?.ids), Cards::default());
    args.card_set(0)?.iter().filter(|&&id| others.contains(id) == shared).for_each(|&id| kept.ids.push(id));
    Ok(kept.into())
}

pub(super) const CARDS: &[Native] = &[
    (sig!(len() -> Int), "How many there are.", |_, a| Ok(a.card_set(0)?.len().into())),
    (sig!(is_empty() -> Bool), "Whether there are none.", |_, a| Ok(a.card_set(0)?.is_empty().into())),
    (sig!(first: Card), "The first card, which in a deck is the top one.", |f, a| {
        one(f, a.card_set(0)?.first())
    }),
    (sig!(last: Card), "The last card, which is the one that came last.", |f, a| {
        one(f, a.card_set(0)?.last())
    }),
    (
        sig!("[]"(index: Int) -> Card),
        "The card at a place, from 0. `for card in cards` goes through them.",
        |f, a| one(f, a.card_set(0)?.get(a.index()?)),
    ),
    (sig!(top(count: Int) -> Cards), "The first few.", |_, a| {
        Ok(Value::Cards(a.cards(0)?.ids.into_iter().take(a.count(1)?).collect()))
    }),
    (
        sig!(contains(cards: Cards) -> Bool),
        "Whether these are all among them; also `card in cards`. The lack of a card is in no set.",
        |f, a| {
            let (all, some) = (CardSet::new(&a.cards(0)?.ids), a.cards(1)?.ids);
            let is_nothing = some.is_empty()
                && (matches!(a.get(1), Value::Card(_)) || f.defs().semantics.lacks_the_empty_set());
            Ok((!is_nothing && some.iter().all(|&id| all.contains(id))).into())
        },
    ),
    (sig!("+"(cards: Cards) -> Cards), "Both together.", |_, a| {
        Ok(a.with(&[&a.rest(0).into()]).cards(0)?.into())
    }),
    (sig!("-"(cards: Cards) -> Cards), "Those that are not among the others.", |_, a| {
        keep_by_membership(a, false)
    }),
    (sig!("&"(cards: Cards) -> Cards), "Those that are among the others too.", |_, a| {
        keep_by_membership(a, true)
    }),
    (
        sig!(filter(test: PatternOrFunction) -> Cards),
        "Those that fit a pattern or pass a closure. A pattern is much the faster.",
        |f, a| Ok(Value::Cards(Cards { place: None, ..keep(f, a)? })),
    ),
    (sig!(count(test: PatternOrFunction) -> Int), "How many pass the test.", |f, a| {
        Ok(keep(f, a)?.ids.len().into())
    }),
    (sig!(any(test: PatternOrFunction) -> Bool), "Whether any passes the test.", |f, a| {
        Ok((!keep(f, a)?.ids.is_empty()).into())
    }),
    (sig!(all(test: PatternOrFunction) -> Bool), "Whether all pass the test.", |f, a| {
        Ok((keep(f, a)?.ids.len() == a.card_set(0)?.len()).into())
    }),
    (sig!(known: Cards), "Those that the reader may look at. Only a bot may not see all.", |f, a| {
        Ok(Value::Cards(a.cards(0)?.ids.into_iter().filter(|&id| f.can_see(id)).collect()))
    }),
    (sig!(map(function: Function) -> Array), "An array of what a closure gives for each.", |f, a| {
        let function = a.function(1)?;
        Ok(a.cards(0)?
            .ids
            .into_iter()
            .map(|id| f.call(function, &[card_of(f, id).into()]))
            .collect::<Res<Vec<_>>>()?
            .into())
    }),
    (
        sig!(sum(attribute: Measure) -> Int),
        "The total of an attribute, of `\"rank\"`, or of what a closure gives.",
        |f, a| {
            let mut sum = 0i64;
            measure_each(f, a, |value, _| sum = sum.saturating_add(value)).map(|()| sum.into())
        },
    ),
    (
        sig!(sorted_by(attribute: Measure) -> Cards),
        "The same cards, the least first, measured as for `sum`.",
        |f, a| {
            let mut cards = Vec::with_capacity(a.card_set(0)?.len());
            measure_each(f, a, |value, card| cards.push((value, card)))?;
            cards.sort_by_key(|card| card.0);
            Ok(Value::Cards(cards.into_iter().map(|card| card.1).collect()))
        },
    ),
    (
        sig!(highest(test?: PatternOrFunction) -> Card),
        "The first card of the highest level, among those that pass the test.",
        |f, a| extreme(f, a, 1),
    ),
    (
        sig!(lowest(test?: PatternOrFunction) -> Card),
        "The first card of the lowest level, among those that pass the test.",
        |f, a| extreme(f, a, -1),
    ),
    (sig!(acts random(count: Int) -> Cards), "Some of them, at random.", |f, a| {
        f.may_act(words::deed_draw_lots())?;
        let (mut pool, mut chosen) = (a.cards(0)?.ids.to_vec(), Cards::default());
        pool.sort_unstable();
        for _ in 0..a.count(1)?.min(pool.len()) {
            f.check_fuel()?;
            let card = f.random_card(pool.clone());
            pool.retain(|&other| other != card);
            chosen.ids.push(card);
        }
        Ok(chosen.into())
    }),
    (sig!(acts shuffle()), "Shuffles a zone.", |f, a| f.apply(Effect::Shuffle { place: a.place(0)? })),
    (
        sig!(acts draw(count: Int, zone?: Zone) -> Cards),
        "Draws into this zone from the deck or another zone, and gives the cards.",
        |f, a| {
            let from = if a.has(2) { a.place(2)? } else { f.defs().deck_of(a.place(0)?.seat) };
            f.apply(Effect::Draw { from, to: a.place(0)?, count: a.count(1)? })
        },
    ),
];

/// A card that is made of some others, or of none.
pub(super) fn new_card(flow: &mut Flow, args: Args) -> Res<Value> {
    let real = if args.has(1) { args.cards(1)?.ids } else { Default::default() };
    real.iter().try_for_each(|&card| flow.read_face(card).map(drop))?;
    // A card that is made over keeps the skill and the terms that it was made with.
    let old = if let Value::Card(card) = args.get(1) { card.as_ref() } else { None };
    let skill = old.and_then(|card| card.skill).or(flow.running_part().map(|part| part.skill));
    let terms = old.map_or(0, |card| card.terms);
    Ok(Card { skill, terms, ..flow.make_card(flow.defs().kind(Family::Card, args.text(0)?)?, &real) }.into())
}
