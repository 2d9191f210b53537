//! The table, events, and the functions that belong to no value.

use super::{Args, Binding, Native, On};
use crate::engine::{Flow, Res, fault};
use crate::model::defs::{
    Cards, Effect, Event, Family, Handler, Lang, Lifetime, Mask, Message, Place, Seat, Seats, Shift, Value,
    core,
};
use crate::model::diag::words;

pub(super) const TABLE: &[Native] = &[
    (sig!(seats: Seats), "The living seats, from seat 1.", |f, _| {
        Ok(Value::Seats(f.table.seats().filter(|&seat| f.table.is_alive(seat)).collect()))
    }),
    (sig!(all_seats: Seats), "Every seat, living or not.", |f, _| {
        Ok(Value::Seats(f.table.seats().collect()))
    }),
    (sig!(turn: Seat), "The seat whose turn it is, or `nobody`.", |f, _| Ok(f.table.cursor.turn.into())),
    (sig!(phase: Text), "The id of the phase, or `\"\"` between phases.", |f, _| {
        Ok(f.table.cursor.phase.map_or("".into(), |phase| f.defs().phases.name(phase).into()))
    }),
    (sig!(stage: Text), "The id of the stage.", |f, _| Ok(f.defs().stages.name(f.table.cursor.stage).into())),
    (
        sig!(round: Int),
        "The round of this stage, from 1. A new one starts when a seat's turn comes again.",
        |f, _| Ok(f.table.cursor.round.into()),
    ),
    (sig!(zone(zone_id: ZoneId) -> Zone), "A shared zone, by id.", |f, a| {
        Ok(f.read_pile(Place::shared(f.defs().zones.need("zone", a.text(1)?)?)).into())
    }),
    (
        sig!(find(pattern: Pattern) -> Cards),
        "Every card that fits, wherever it is. A bot finds only those that it knows.",
        |f, a| {
            let pattern = a.pattern(f, 1)?;
            f.charge_size(f.defs().cards.len() / 4);
            let fits = |&card: &_| {
                f.table.matches(card, &pattern)
                    && f.defs().family(card) == Family::Card
                    && f.table.is_in_game(card)
                    && f.mode.viewer().is_none_or(|viewer| f.table.knows(viewer, card))
            };
            Ok(Value::Cards(f.defs().card_ids().filter(fits).collect()))
        },
    ),
    (
        sig!(unseen(pattern: Pattern) -> Int),
        "How many cards that fit, as printed, a bot does not know the place of.",
        |f, a| {
            let pattern = a.pattern(f, 1)?;
            f.charge_size(f.defs().cards.len() / 4);
            let cards = f
                .defs()
                .card_ids()
                .zip(&f.defs().cards)
                .filter(|&(card, _)| f.defs().family(card) == Family::Card);
            let viewer = f.mode.viewer().unwrap_or(Seat::NOBODY);
            Ok(cards
                .filter(|&(card, face)| !f.table.knows(viewer, card) && pattern.matches(*face, None))
                .count()
                .into())
        },
    ),
];

pub(super) const EVENT: &[Native] = &[
    (sig!(exists: Bool), "True. On the `()` that `current` may give, it is false.", |_, _| Ok(true.into())),
    (sig!(cancelled: Bool), "Whether it has been cancelled.", |f, a| {
        Ok(f.frame(a.event(0)?)?.cancelled.into())
    }),
    (sig!(acts cancel()), "Stops it. No more skills hear this timing.", |f, a| {
        f.apply(Effect::Cancel { event: a.event(0)? })
    }),
    (
        sig!(acts fire(timing: TimingId) -> Bool),
        "Lets skills act at one of its timings, and says whether it is still uncancelled.",
        |f, a| {
            let event = a.event(0)?;
            f.apply(Effect::Fire { event, timing: f.defs().timings.need("event", a.text(1)?)? })?;
            Ok((!f.frame(event)?.cancelled).into())
        },
    ),
    (
        sig!(deny(message?: Message, args*: Any)),
        "Makes a query false, with the reason that the player is given.",
        |f, a| {
            let event = a.event(0)?;
            let reason = if a.has(1) { Some(a.own_message(f, 1)?) } else { None };
            f.calls.set_refusal(reason);
            f.apply(Effect::Amend { event, field: f.field_index(event, "value")?, value: false.into() })
        },
    ),
    (
        sig!(out_of(zone_id: ZoneId) -> Cards),
        "For a move: those of its cards that left this zone.",
        |f, a| {
            let zone = f.defs().zones.need("zone", a.text(1)?)?;
            let origins = f.frame(a.event(0)?)?.origins.iter().filter(|origin| origin.1 == zone);
            Ok(f.read_of(a.event(0)?, &Value::Cards(origins.map(|origin| origin.0).collect())))
        },
    ),
];

pub(super) const EFFECTS: &[Native] =
    &[(sig!(run()), "Carries out a list of TOML effects that a verb was given.", |f, a| match a.get(0) {
        Value::Effects(list) => f.run_effects(list).map(Value::from),
        _ => Ok(Value::None),
    })];

pub(super) const ARRAY: &[Native] = &[
    (
        sig!(fixed to_cards() -> Cards),
        "An array of cards or sets of cards as one set. `[].to_cards()` is the empty set.",
        |_, a| Ok(a.cards(0)?.into()),
    ),
    (sig!(fixed to_seats() -> Seats), "An array of seats as a set.", |_, a| Ok(a.seats(0)?.into())),
];

fn end(flow: &mut Flow, what: Lifetime) -> Res<Value> {
    flow.apply(Effect::End { what, next: None })
}

pub(super) const FREE: &[Native] = &[
    (
        sig!(acts say(message: Message, args*: Any)),
        "Writes a line in the log, with up to six arguments. A card is named only to those who know it.",
        |f, a| {
            a.weigh_message(f, 0)?;
            let message = f.observers.has_log().then(|| a.unweighed(0)).transpose()?;
            f.announce(|| message.map(std::sync::Arc::unwrap_or_clone).unwrap_or_default()).map(Value::from)
        },
    ),
    (
        sig!(text(message: Message, args*: Any) -> Message),
        "A text with its `{0}`, `{1}`… filled in, to use as a prompt or a reason.",
        |f, a| a.message(f, 0).map(Value::Message),
    ),
    (
        sig!(refuse(message: Message, args*: Any) -> Bool),
        "False, with the reason that the player is given: `ok || refuse(\"why\")`.",
        |f, a| {
            let reason = a.own_message(f, 0)?;
            f.calls.set_refusal(Some(reason));
            Ok(false.into())
        },
    ),
    (
        sig!(new_card(card_id: CardId, cards?: Cards) -> Card),
        "A card made of these physical ones, or of none.",
        super::cards::new_card,
    ),
    (
        sig!(spending() -> Cards),
        "The cards of the answer that is being judged. Skills that they give do not count meanwhile.",
        |f, _| Ok(Value::Cards(f.mode.spending().iter().copied().collect())),
    ),
    (
        sig!(acts move_all(pairs: Array, reason?: Text)),
        "Moves each of `[[cards, zone], …]` at once, before any skill hears of it.",
        |f, a| {
            let shift = |pair: &Value| match pair {
                Value::List(pair) if let [cards, zone] = &pair[..] => {
                    let both = [cards, zone];
                    let pair = a.with(&both);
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
        sig!(acts deal(count: Int)),
        "Gathers every card that started in the deck, shuffles it, and gives each living seat this many.",
        deal,
    ),
    (
        sig!(acts deal_roles(ids: Words)),
        "Shuffles these roles and gives each seat one, which only it sees unless the role is `public`.",
        deal_roles,
    ),
    (
        sig!(acts random(least: Int, most: Int) -> Int),
        "A random number, which no seat sees unless the rules show it.",
        random,
    ),
    (
        sig!(event(event_id: EventId, fields?: Map) -> Event),
        "A new event of a declared kind, from a map of its fields, to `fire`.",
        |f, a| {
            let id = f.defs().events.need("event", a.text(0)?)?;
            let fields = fields(&f.defs().events[id], &a.values[1..])?;
            Ok(f.new_event(id, fields)?.into())
        },
    ),
    (
        sig!(current(event_id: EventId) -> Any),
        "The innermost event or verb of this kind that is in progress, or `()`.",
        |f, a| Ok(f.current(f.defs().events.need("event", a.text(0)?)?).map_or(Value::None, Value::Event)),
    ),
    (sig!(holders(skill: SkillId) -> Seats), "The living seats for which a skill works.", |f, a| {
        let (skill, mut seats) = (a.skill(f, 0)?, Seats::new());
        for seat in f.table.living(f.table.cursor.turn) {
            if f.skill_hindrance(seat, skill)?.is_none() {
                seats.push(seat);
            }
        }
        Ok(seats.into())
    }),
    (sig!(has_tag(skill: SkillId, tag: Text) -> Bool), "Whether a skill has a tag.", |f, a| {
        Ok(f.defs().skills[a.skill(f, 0)?].tags.contains(a.text(1)?).into())
    }),
    (sig!(acts skip_phase(phase: PhaseId)), "Skips a phase of this turn.", |f, a| {
        f.apply(Effect::Skip { phase: f.defs().phases.need("phase", a.text(0)?)? })
    }),
    (sig!(acts end_phase()), "Ends the phase when this step is over.", |f, _| end(f, Lifetime::Phase)),
    (sig!(acts end_turn()), "Ends the turn when this step is over.", |f, _| end(f, Lifetime::Turn)),
    (
        sig!(acts end_stage(stage?: StageId)),
        "Ends the stage when this step is over, and goes on to the next or to this one.",
        |f, a| {
            let next = if a.has(0) { Some(f.defs().stages.need("stage", a.text(0)?)?) } else { None };
            f.apply(Effect::End { what: Lifetime::Stage, next })
        },
    ),
    (sig!(acts reverse_turns()), "Turns the order of play round.", |f, _| f.apply(Effect::Reverse)),
    (
        sig!(acts finish(winners?: Seats)),
        "Ends the game at once. Partners win together. With no argument the highest `score` wins; `[]` is a draw, or for a lone side a loss.",
        |f, a| {
            let winners = if a.has(0) { a.seats(0)?.into_iter().collect() } else { f.table.leaders() };
            f.apply(Effect::Finish { winners })
        },
    ),
    (
        sig!(original(args*: Any) -> Any),
        "In a replacement: calls the function, the skill's `run` or the card rule that it replaces.",
        |f, a| match f.calls.swap_original(None) {
            Some(original) => {
                let result = f.call(&original, &a.rest(0));
                f.calls.swap_original(Some(original));
                result
            }
            None => fault(words::original_outside_replace()),
        },
    ),
];

fn deal(flow: &mut Flow, args: Args) -> Res<Value> {
    let (deck, count) = (Place::shared(core::DECK), args.count(0)?);
    let out = |&card: &_| {
        flow.defs().family(card) == Family::Card
            && !flow.defs().is_spare(card)
            && flow.defs().home(card).is_none_or(|home| home == deck)
            && flow.table.state(card).place != deck
    };
    let cards: Cards = flow.defs().card_ids().filter(out).collect();
    flow.move_to(cards, deck, "")?;
    flow.apply(Effect::Shuffle { place: deck })?;
    flow.deals += 1;
    for seat in flow.table.living(Seat::NOBODY) {
        flow.apply(Effect::Draw {
            from: flow.defs().deck_of(seat),
            to: Place { zone: core::HAND, seat },
            count,
        })?;
    }
    Ok(Value::None)
}

fn deal_roles(flow: &mut Flow, args: Args) -> Res<Value> {
    let kinds =
        args.words(0)?.iter().map(|id| flow.defs().kind(Family::Role, id)).collect::<Result<Vec<_>, _>>()?;
    if kinds.len() < flow.table.seat_count {
        return fault(words::too_few_roles(kinds.len(), flow.table.seat_count));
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
    flow.may_act(words::deed_draw_lots())?;
    if most < least {
        return fault(words::empty_range(least, most));
    }
    Ok(flow.random_number(least, most).into())
}

pub(super) fn measure(flow: &mut Flow, function: &Handler, thing: Value) -> Res<i64> {
    match flow.purely(|flow| flow.call(function, &[thing]))? {
        Value::Int(number) => Ok(number),
        other => flow.blame(function, words::not_a_number(other.noun())),
    }
}

/// A value for each field of an event: some in order, then perhaps a map of others by name.
pub(super) fn fields(event: &Event, args: &[&Value]) -> Res<Vec<Value>> {
    let (named, listed) = match args.split_last() {
        Some((Value::Map(named), listed)) => (Some(named), listed),
        _ => (None, args),
    };
    let is_fitting = listed.iter().zip(event.fields.items()).all(|(value, slot)| slot.ty.has(value));
    let mut values = Vec::with_capacity(event.fields.len());
    for (index, slot) in event.fields.items().enumerate() {
        values.push(listed.get(index).copied().unwrap_or(&slot.value).clone());
    }
    let admit = |index: usize, value: Value| event.fields[index].ty.admit(event.fields.name(index), value);
    if !is_fitting {
        for (index, value) in values.iter_mut().enumerate().take(listed.len()) {
            *value = admit(index, std::mem::take(value))?;
        }
    }
    for (name, value) in named.into_iter().flat_map(|named| named.iter()) {
        let index = event.fields.need("field", name)?;
        values[index] = admit(index, value.clone())?;
    }
    Ok(values)
}

fn same(flow: &Flow, args: Args) -> Res<bool> {
    Ok(match (args.get(0), args.get(1)) {
        (Value::Card(card), Value::Text(_)) => card
            .as_ref()
            .map_or(Ok(false), |card| flow.card_matches(card, args.pattern_to_test(flow, 1)?.as_ref()))?,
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
            return fault(words::answer_is_not_word());
        }
        (one, other) => return fault(words::never_equal(one.noun(), other.noun())),
    })
}

/// Comparing and printing, which every value can do.
pub(super) fn universal() -> Vec<Binding> {
    let mut all = vec![
        Binding::new(On::Nothing, &sig!(exists: Bool), "", |_, _| Ok(false.into())),
        Binding::new(On::Nothing, &sig!(run()), "", |_, _| Ok(Value::None)),
    ];
    for on in [On::Seat, On::Seats, On::Card, On::Cards, On::Event, On::Combination, On::Answer, On::Message]
    {
        all.push(Binding::new(on, &sig!("=="(other: Any) -> Bool), "", |f, a| Ok(same(f, a)?.into())));
        all.push(Binding::new(on, &sig!("!="(other: Any) -> Bool), "", |f, a| Ok((!same(f, a)?).into())));
        for signature in &[sig!(to_string() -> Text), sig!(to_debug() -> Text)] {
            all.push(Binding::new(on, signature, "", |f, a| {
                Ok(match a.get(0) {
                    Value::Seat(seat) => seat.to_string().into(),
                    Value::Picked(picked) => f.write_answer(&picked.answer).into(),
                    Value::Message(message) => {
                        f.table.reader(f.mode.viewer(), Lang::En).message(&Message::clone(message)).into()
                    }
                    other => f.table.reader(f.mode.viewer(), Lang::En).value(other).into(),
                })
            }));
        }
    }
    all
}
