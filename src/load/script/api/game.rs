//! The table, events, and the functions that belong to no value.

use super::{Args, Binding, Native, On};
use crate::engine::{Flow, Res, fault};
use crate::model::defs::{
    Cards, Effect, Event, Family, Handler, Lang, Lifetime, Mask, Message, Place, Seat, Seats, Shift, Value,
    core,
};

pub(super) const TABLE: &[Native] = &[
    ("seats", "The living seats, from seat 1.", |f, _| {
        Ok(Value::Seats(f.table.seats().filter(|&seat| f.table.is_alive(seat)).collect()))
    }),
    ("all_seats", "Every seat, living or not.", |f, _| Ok(Value::Seats(f.table.seats().collect()))),
    ("turn", "The seat whose turn it is, or `nobody`.", |f, _| Ok(f.table.cursor.turn.into())),
    ("phase", "The id of the phase, or `\"\"` between phases.", |f, _| {
        Ok(f.table.cursor.phase.map_or("".into(), |phase| f.defs().phases.name(phase).into()))
    }),
    ("stage", "The id of the stage.", |f, _| Ok(f.defs().stages.name(f.table.cursor.stage).into())),
    ("round", "The round of this stage, from 1. A new one starts when a seat's turn comes again.", |f, _| {
        Ok(f.table.cursor.round.into())
    }),
    ("zone(zone_id)", "A shared zone, by id.", |f, a| {
        Ok(f.read_pile(Place::shared(f.defs().zones.need("zone", a.text(1)?)?)).into())
    }),
    (
        "find(pattern)",
        "Every card that fits, wherever it is. A bot finds only those that it knows.",
        |f, a| {
            let pattern = a.pattern(f, 1)?;
            f.charge_size(f.defs().cards.len() / 4);
            let fits = |&card: &_| {
                f.defs().family(card) == Family::Card
                    && f.step.viewer.is_none_or(|viewer| f.table.knows(viewer, card))
                    && f.table.matches(card, &pattern)
            };
            Ok(Value::Cards(f.defs().card_ids().filter(fits).collect()))
        },
    ),
    ("unseen(pattern)", "How many cards that fit, as printed, a bot does not know the place of.", |f, a| {
        let pattern = a.pattern(f, 1)?;
        f.charge_size(f.defs().cards.len() / 4);
        let cards = f
            .defs()
            .card_ids()
            .zip(&f.defs().cards)
            .filter(|&(card, _)| f.defs().family(card) == Family::Card);
        let viewer = f.step.viewer.unwrap_or(Seat::NOBODY);
        Ok(cards
            .filter(|&(card, face)| !f.table.knows(viewer, card) && pattern.matches(*face, None))
            .count()
            .into())
    }),
];

pub(super) const EVENT: &[Native] = &[
    ("exists", "True. On the `()` that `current` may give, it is false.", |_, _| Ok(true.into())),
    ("cancelled", "Whether it has been cancelled.", |f, a| Ok(f.frame(a.event(0)?)?.cancelled.into())),
    ("cancel()", "Stops it. No more skills hear this timing.", |f, a| {
        f.apply(Effect::Cancel { event: a.event(0)? })
    }),
    (
        "fire(timing)",
        "Lets skills act at one of its timings, and says whether it is still uncancelled.",
        |f, a| {
            let event = a.event(0)?;
            f.apply(Effect::Fire { event, timing: f.defs().timings.need("event", a.text(1)?)? })?;
            Ok((!f.frame(event)?.cancelled).into())
        },
    ),
    ("deny(message?, args…)", "Makes a query false, with the reason that the player is given.", |f, a| {
        let event = a.event(0)?;
        f.step.refusal = if a.has(1) { Some((*a.message(f, 1)?).clone()) } else { None };
        f.apply(Effect::Amend { event, field: f.field_index(event, "value")?, value: false.into() })
    }),
    ("out_of(zone_id)", "For a move: those of its cards that left this zone.", |f, a| {
        let zone = f.defs().zones.need("zone", a.text(1)?)?;
        let origins = f.frame(a.event(0)?)?.origins.iter().filter(|origin| origin.1 == zone);
        Ok(f.read_value(&Value::Cards(origins.map(|origin| origin.0).collect())))
    }),
];

pub(super) const EFFECTS: &[Native] =
    &[("run()", "Carries out a list of TOML effects that a verb was given.", |f, a| match a.get(0) {
        Value::Effects(list) => f.run_effects(list).map(Value::from),
        _ => Ok(Value::None),
    })];

pub(super) const ARRAY: &[Native] = &[
    (
        "to_cards()",
        "An array of cards or sets of cards as one set. `[].to_cards()` is the empty set.",
        |_, a| Ok(a.cards(0)?.into()),
    ),
    ("to_seats()", "An array of seats as a set.", |_, a| Ok(a.seats(0)?.into())),
];

fn end(flow: &mut Flow, what: Lifetime) -> Res<Value> {
    flow.apply(Effect::End { what, next: None })
}

pub(super) const FREE: &[Native] = &[
    (
        "say(message, args…)",
        "Writes a line in the log. A card is named only to those who know it.",
        |f, a| {
            a.weigh_message(f, 0)?;
            let message = f.session.log.is_some().then(|| a.unweighed(0)).transpose()?;
            f.announce(|| message.map(std::sync::Arc::unwrap_or_clone).unwrap_or_default()).map(Value::from)
        },
    ),
    (
        "text(message, args…)",
        "A text with its `{0}`, `{1}`… filled in, to use as a prompt or a reason.",
        |f, a| a.message(f, 0).map(Value::Message),
    ),
    (
        "refuse(message, args…)",
        "False, with the reason that the player is given: `ok || refuse(\"why\")`.",
        |f, a| {
            f.step.refusal = Some(std::sync::Arc::unwrap_or_clone(a.message(f, 0)?));
            Ok(false.into())
        },
    ),
    ("new_card(card_id, cards?)", "A card made of these physical ones, or of none.", super::cards::new_card),
    (
        "spending()",
        "The cards of the answer that is being judged. Skills that they give do not count meanwhile.",
        |f, _| Ok(Value::Cards(f.step.spending.iter().copied().collect())),
    ),
    (
        "move_all(pairs, reason?)",
        "Moves each of `[[cards, zone], …]` at once, before any skill hears of it.",
        |f, a| {
            let shift = |pair: &Value| match pair {
                Value::List(pair) if pair.len() == 2 => {
                    let pair = Args { values: pair, ..a };
                    Ok(Shift {
                        cards: pair.movable(f, 0, pair.place(1)?)?,
                        to: pair.place(1)?,
                        on_top: false,
                    })
                }
                _ => a.wrong(0, "an array of `[cards, zone]` pairs"),
            };
            let reason = if a.has(1) { a.text(1)?.clone() } else { "move".into() };
            let batch = a.list(0)?.iter().map(shift).collect::<Res<_>>()?;
            f.apply(Effect::Move { batch, reason, by: Seat::NOBODY })
        },
    ),
    (
        "deal(count)",
        "Gathers every card into the deck, shuffles it, and gives each living seat this many.",
        deal,
    ),
    (
        "deal_roles(ids)",
        "Shuffles these roles and gives each seat one, which only it sees unless the role is `public`.",
        deal_roles,
    ),
    ("random(least, most)", "A random number, which no seat sees unless the rules show it.", random),
    (
        "event(event_id, fields?)",
        "A new event of a declared kind, from a map of its fields, to `fire`.",
        |f, a| {
            let id = f.defs().events.need("event", a.text(0)?)?;
            let fields = fields(&f.defs().events[id], &a.values[1..])?;
            Ok(f.new_event(id, fields)?.into())
        },
    ),
    (
        "current(event_id)",
        "The innermost event or verb of this kind that is in progress, or `()`.",
        |f, a| Ok(f.current(f.defs().events.need("event", a.text(0)?)?).map_or(Value::None, Value::Event)),
    ),
    ("holders(skill)", "The living seats for which a skill works.", |f, a| {
        let (skill, mut seats) = (a.skill(f, 0)?, Seats::new());
        for seat in f.table.living(f.table.cursor.turn) {
            seats.extend(f.skill_hindrance(seat, skill)?.is_none().then_some(seat));
        }
        Ok(seats.into())
    }),
    ("has_tag(skill, tag)", "Whether a skill has a tag.", |f, a| {
        Ok(f.defs().skills[a.skill(f, 0)?].tags.contains(a.text(1)?).into())
    }),
    ("skip_phase(phase)", "Skips a phase of this turn.", |f, a| {
        f.apply(Effect::Skip { phase: f.defs().phases.need("phase", a.text(0)?)? })
    }),
    ("end_phase()", "Ends the phase when this step is over.", |f, _| end(f, Lifetime::Phase)),
    ("end_turn()", "Ends the turn when this step is over.", |f, _| end(f, Lifetime::Turn)),
    (
        "end_stage(stage?)",
        "Ends the stage when this step is over, and goes on to the next or to this one.",
        |f, a| {
            let next = if a.has(0) { Some(f.defs().stages.need("stage", a.text(0)?)?) } else { None };
            f.apply(Effect::End { what: Lifetime::Stage, next })
        },
    ),
    ("reverse_turns()", "Turns the order of play round.", |f, _| f.apply(Effect::Reverse)),
    (
        "finish(winners?)",
        "Ends the game at once. With no argument the highest `score` wins; `[]` is a draw.",
        |f, a| {
            let winners = if a.has(0) { a.seats(0)?.into_iter().collect() } else { f.leaders() };
            f.apply(Effect::Finish { winners })
        },
    ),
    (
        "original(args…)",
        "In a replacement: calls the function, the skill's `run` or the card rule that it replaces.",
        |f, a| match f.step.original.take() {
            Some(original) => {
                let result = f.call(&original, a.values);
                f.step.original = Some(original);
                result
            }
            None => fault("`original` is only for something that is named in the pack's `replace` list"),
        },
    ),
];

fn deal(flow: &mut Flow, args: Args) -> Res<Value> {
    let (deck, count) = (Place::shared(core::DECK), args.count(0)?);
    let out = |&card: &_| flow.defs().family(card) == Family::Card && flow.table.state(card).place != deck;
    let cards: Cards = flow.defs().card_ids().filter(out).collect();
    flow.move_to(cards, deck, "")?;
    flow.apply(Effect::Shuffle { place: deck })?;
    for seat in flow.table.living(Seat::NOBODY) {
        flow.apply(Effect::Draw { from: deck, to: Place { zone: core::HAND, seat }, count })?;
    }
    Ok(Value::None)
}

fn deal_roles(flow: &mut Flow, args: Args) -> Res<Value> {
    let kinds =
        args.words(0)?.iter().map(|id| flow.defs().kind(Family::Role, id)).collect::<Result<Vec<_>, _>>()?;
    if kinds.len() < flow.table.seat_count {
        return fault(format!("there are {} roles for {} seats", kinds.len(), flow.table.seat_count));
    }
    let pile = Place::shared(core::ROLES);
    let dealt = flow.defs().card_ids().filter(|&card| flow.defs().family(card) == Family::Role).collect();
    flow.move_to(dealt, Place::shared(core::BOX), "")?;
    flow.move_to(super::seats::spare_roles(flow, &kinds)?, pile, "")?;
    flow.apply(Effect::Shuffle { place: pile })?;
    for seat in flow.table.seats() {
        let card = flow.table.pile(pile)[0];
        flow.move_to([card].into_iter().collect(), Place { zone: core::ROLE, seat }, "")?;
        if flow.defs().kinds[flow.table.face(card).kind].public {
            flow.apply(Effect::Reveal { cards: smallvec::smallvec![card], to: Mask::ALL })?;
        }
    }
    Ok(Value::None)
}

fn random(flow: &mut Flow, args: Args) -> Res<Value> {
    let (least, most) = (args.int(0)?, args.int(1)?);
    flow.may_act("draw lots")?;
    if most < least {
        return fault(format!("there is no number from {least} to {most}"));
    }
    Ok(flow.random_number(least, most).into())
}

pub(super) fn measure(flow: &mut Flow, function: &Handler, thing: Value) -> Res<i64> {
    match flow.purely(|flow| flow.call(function, &[thing]))? {
        Value::Int(number) => Ok(number),
        other => flow.blame(function, format!("this must give a number, not {}", other.noun())),
    }
}

/// A value for each field of an event: some in order, then perhaps a map of others by name.
pub(super) fn fields(event: &Event, args: &[Value]) -> Res<Vec<Value>> {
    let (named, listed) = match args.split_last() {
        Some((Value::Map(named), listed)) => (Some(named), listed),
        _ => (None, args),
    };
    let admit =
        |index: usize, value: &Value| event.fields[index].ty.admit(event.fields.name(index), value.clone());
    let mut values = Vec::with_capacity(event.fields.len());
    for (index, _, slot) in event.fields.iter() {
        values.push(listed.get(index).map_or_else(|| Ok(slot.value.clone()), |value| admit(index, value))?);
    }
    for (name, value) in named.into_iter().flat_map(|named| named.iter()) {
        let index = event.fields.need("field", name)?;
        values[index] = admit(index, value)?;
    }
    Ok(values)
}

fn same(flow: &Flow, args: Args) -> Res<bool> {
    Ok(match (args.get(0), args.get(1)) {
        (Value::Card(card), Value::Text(pattern)) | (Value::Text(pattern), Value::Card(card)) => {
            card.as_ref().map_or(Ok(false), |card| flow.card_matches(card, &*flow.pattern(pattern)?))?
        }
        (Value::Card(Some(one)), Value::Card(Some(other))) => {
            let (one_face, other_face) = (flow.read_card(one)?, flow.read_card(other)?);
            one.real == other.real && (one_face == other_face || !one.made && !other.made)
        }
        (Value::Cards(one), Value::Cards(other)) => {
            one.ids.iter().chain(&other.ids).try_for_each(|&card| flow.read_face(card).map(drop))?;
            one == other
        }
        (Value::Card(None) | Value::Seat(Seat::NOBODY), Value::None) => true,
        (one, other)
            if std::mem::discriminant(one) == std::mem::discriminant(other) || *other == Value::None =>
        {
            one == other
        }
        (Value::Picked(_), Value::Text(_)) => {
            return fault("an answer is not a word: compare its `option` or its `verb`");
        }
        (one, other) => return fault(format!("{} is never equal to {}", one.noun(), other.noun())),
    })
}

/// Comparing and printing, which every value can do.
pub(super) fn universal() -> Vec<Binding> {
    let mut all = vec![
        Binding::new(On::Nothing, "exists", "", |_, _| Ok(false.into())),
        Binding::new(On::Nothing, "run()", "", |_, _| Ok(Value::None)),
    ];
    for on in [On::Seat, On::Seats, On::Card, On::Cards, On::Event, On::Combination, On::Answer, On::Message]
    {
        all.push(Binding::new(on, "==(other)", "", |f, a| Ok(same(f, a)?.into())));
        all.push(Binding::new(on, "!=(other)", "", |f, a| Ok((!same(f, a)?).into())));
        for signature in ["to_string()", "to_debug()"] {
            all.push(Binding::new(on, signature, "", |f, a| {
                Ok(match a.get(0) {
                    Value::Seat(seat) => seat.to_string().into(),
                    Value::Picked(picked) => f.write_answer(&picked.answer).into(),
                    Value::Message(message) => {
                        f.table.reader(f.step.viewer, Lang::En).message(&Message::clone(message)).into()
                    }
                    other => f.table.reader(f.step.viewer, Lang::En).value(other).into(),
                })
            }));
        }
    }
    all
}
