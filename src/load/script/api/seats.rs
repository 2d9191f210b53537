//! A seat, and sets of seats.

use super::{Args, Native, card_of};
use crate::engine::{Flow, Res, fault};
use crate::model::defs::{
    Cards, Effect, Family, Mask, Message, Place, Seat, Seats, Selection, Shift, Value, core,
};
use crate::model::diag::words;

pub(super) const SEAT: &[Native] = &[
    (sig!(exists: Bool), "False for `nobody`.", |_, a| Ok(a.seat(0)?.exists().into())),
    (sig!(number: Int), "Its number, from 1.", |_, a| Ok(a.seat(0)?.number().into())),
    (sig!(has_turn: Bool), "Whether it is this seat's turn.", |f, a| {
        Ok((a.seat(0)?.exists() && f.table.cursor.turn == a.seat(0)?).into())
    }),
    (sig!(next: Seat), "The next living seat.", |f, a| Ok(f.table.after(a.seat(0)?).into())),
    (sig!(previous: Seat), "The living seat before it.", |f, a| {
        let seat = a.seat(0)?;
        Ok(f.table.living(seat).last().copied().unwrap_or(seat).into())
    }),
    (sig!(around: Seats), "The living seats in the order of play, starting with this one.", |f, a| {
        Ok(f.table.living(a.seat(0)?).into())
    }),
    (sig!(others: Seats), "The other living seats, starting with the next.", |f, a| {
        let seat = a.seat(0)?;
        Ok(f.table.among(seat, f.table.alive.without(Mask::of(seat))).into())
    }),
    (sig!(role: Text), "The id of its role, or `\"\"`.", |f, a| {
        match f.table.first_card(core::ROLE, a.seat(0)?) {
            Some(card) if !f.can_place(card) => f.hidden(words::role_of_seat(a.seat(0)?)),
            card => Ok(card.map_or("".into(), |card| f.defs().kinds.name(f.table.face(card).kind).into())),
        }
    }),
    (sig!(role = id: Text), "Gives it a role in everyone's sight, or with `\"\"` none.", |f, a| {
        let (seat, id) = (a.seat(0)?, a.text(1)?);
        let kind = if id.is_empty() { None } else { Some(f.defs().kind(Family::Role, id)?) };
        if kind == f.table.role(seat) {
            return Ok(Value::None);
        }
        let cards = spare_roles(f, kind.as_slice())?;
        install(f, cards, Place { zone: core::ROLE, seat })
    }),
    (sig!(role_known: Bool), "Whether the reader may look at `role`. Only a bot may not.", |f, a| {
        Ok(f.table.first_card(core::ROLE, a.seat(0)?).is_none_or(|card| f.can_place(card)).into())
    }),
    (
        sig!(hero: Card),
        "Its hero, which is a card. Of several, it is the first, and `zone(\"hero\")` has them all.",
        |f, a| {
            Ok(f.read_pile(Place { zone: core::HERO, seat: a.seat(0)? })
                .ids
                .first()
                .map(|&card| card_of(f, card))
                .into())
        },
    ),
    (sig!(hero = card: Cards), "Gives it a hero. The old one is put in the box.", |f, a| {
        install(f, a.cards(1)?, Place { zone: core::HERO, seat: a.seat(0)? })
    }),
    (sig!(zone(zone_id: ZoneId) -> Zone), "One of its zones, by id.", |f, a| {
        let zone = f.defs().zones.need("zone", a.text(1)?)?;
        Ok(f.read_pile(f.table.place(zone, a.seat(0)?)).into())
    }),
    (
        sig!(cards(pattern?: Pattern) -> Cards),
        "The cards that it holds, or those in the zones that the pattern names.",
        |f, a| {
            let pattern = if a.has(1) { a.pattern(f, 1)? } else { f.pattern("")? };
            let (seat, by_face) = (a.seat(0)?, pattern.reads().1);
            let mut cards = Cards::default();
            for zone in f.pool_zones(Some(&Selection::Matching(pattern.clone()))) {
                for card in f.read_pile(f.table.place(zone, seat)).ids {
                    let face = if by_face { f.read_face(card)? } else { Default::default() };
                    if pattern.matches(face, Some(zone)) {
                        cards.ids.push(card);
                    }
                }
            }
            Ok(cards.into())
        },
    ),
    (sig!(everything() -> Cards), "The cards in all its zones, apart from its hero and role.", |f, a| {
        let seat = a.seat(0)?;
        let zones = f
            .defs()
            .zones
            .iter()
            .filter(|(zone, _, def)| !def.shared && ![core::HERO, core::ROLE].contains(zone));
        let cards = zones.flat_map(|(zone, ..)| f.read_pile(Place { zone, seat }).ids);
        Ok(Value::Cards(
            cards
                .filter(|&card| {
                    card == crate::model::defs::CardId::HIDDEN || f.defs().family(card) == Family::Card
                })
                .collect(),
        ))
    }),
    (
        sig!(acts draw(count: Int) -> Cards),
        "Draws from the deck into its hand, and gives the cards.",
        |f, a| {
            f.apply(Effect::Draw {
                from: f.defs().deck_of(a.seat(0)?),
                to: Place { zone: core::HAND, seat: a.seat(0)? },
                count: a.count(1)?,
            })
        },
    ),
    (
        sig!(acts gain(cards: Cards, reason?: Text)),
        "Takes cards into its hand from wherever they are.",
        |f, a| {
            let by = a.seat(0)?;
            let reason = if a.has(2) { a.text(2)?.clone() } else { "gain".into() };
            let to = Place { zone: core::HAND, seat: by };
            let cards = if f.table.is_alive(by) { a.movable(f, 1, to)? } else { return Ok(Value::None) };
            f.apply(Effect::Move { batch: [Shift { cards, to, on_top: false }].into(), reason, by })
        },
    ),
    (sig!(acts discard(cards: Cards)), "Discards cards, its own or another's.", |f, a| {
        f.apply(Effect::Discard { cards: a.cards(1)?.ids, by: a.seat(0)? })
    }),
    (sig!(acts show(cards: Cards)), "Shows cards to everyone, and says so in the log.", |f, a| {
        let (seat, cards) = (a.seat(0)?, a.cards(1)?);
        f.apply(Effect::Reveal { cards: cards.ids.clone(), to: Mask::ALL })?;
        f.announce(|| Message::new("shows", [seat.into(), cards.into()])).map(Value::from)
    }),
    (sig!(acts look(cards: Cards)), "Lets it alone see cards where they lie.", |f, a| {
        let (seat, cards) = (a.seat(0)?, a.cards(1)?);
        f.apply(Effect::Reveal { cards: cards.ids.clone(), to: Mask::of(seat) })?;
        f.announce(|| Message::new("looks", [seat.into(), cards.into()])).map(Value::from)
    }),
    (sig!(acts tell(message: Message, args*: Any)), "Writes a line in its log alone.", |f, a| {
        let message = std::sync::Arc::unwrap_or_clone(a.message(f, 1)?);
        f.apply(Effect::Say { message, to: Mask::of(a.seat(0)?) })
    }),
    (sig!(skills: Array), "The ids of its skills, working or not.", |f, a| {
        let seat = a.seat(0)?;
        let shown = f.table.book.skills(seat).filter(|&skill| {
            !f.defs().skills[skill].rule
                && f.mode.viewer().is_none_or(|viewer| f.table.shows_skill(viewer, seat, skill))
        });
        Ok(shown.map(|skill| f.defs().skills.name(skill).into()).collect::<Vec<Value>>().into())
    }),
    (sig!(has_skill(skill: SkillId) -> Bool), "Whether it has the skill, and the skill works.", |f, a| {
        Ok(f.skill_hindrance(a.seat(0)?, a.skill(f, 1)?)?.is_none().into())
    }),
    (
        sig!(acts grant(skill: SkillId, until?: Until, value?: Any)),
        "Gives it a skill or a lasting effect. `until` is a period, a timing about it, `seat.next_time(…)`, or a verb in progress.",
        |f, a| {
            f.apply(Effect::Grant {
                seat: a.seat(0)?,
                skill: a.skill(f, 1)?,
                until: a.until(f, 2)?,
                value: a.get(3).clone(),
            })
        },
    ),
    (
        sig!(acts revoke(skill: SkillId, from?: Card)),
        "Takes a skill away, whatever gave it, or only from one card that gives it.",
        |f, a| {
            let from = if a.has(2) { Some(a.cards(2)?.ids) } else { None };
            f.apply(Effect::Revoke { seat: a.seat(0)?, skill: a.skill(f, 1)?, from })
        },
    ),
    (
        sig!(acts disable(skill_or_tag: Text, until?: Until)),
        "Switches off its skills that have this id or tag. `\"!locked\"` means those of its own that lack the tag.",
        |f, a| switch(f, a, false),
    ),
    (sig!(acts enable(skill_or_tag: Text)), "Undoes one `disable`.", |f, a| switch(f, a, true)),
    (
        sig!(used(skill: SkillId) -> Int),
        "How often it has used a skill that has a limit, within that limit's period.",
        |f, a| {
            let (seat, skill) = (a.seat(0)?, a.skill(f, 1)?);
            Ok(f.table
                .book
                .uses
                .iter()
                .filter(|spent| (spent.seat, spent.skill) == (seat, skill))
                .count()
                .into())
        },
    ),
    (
        sig!(acts announce(skill: SkillId)),
        "Says in the log that it uses a skill, and counts that in reports: for a part written with `always`.",
        |f, a| {
            f.may_act(words::deed_announce())?;
            f.announce_skill(a.seat(0)?, a.skill(f, 1)?, &[]).map(Value::from)
        },
    ),
    (sig!(acts go_next()), "Makes the next turn this seat's, even in the next stage.", |f, a| {
        f.apply(Effect::NextTurn { seat: a.seat(0)?, extra: false })
    }),
    (
        sig!(acts extra_turn()),
        "Gives it a turn after this one. Play then goes on as it would have.",
        |f, a| f.apply(Effect::NextTurn { seat: a.seat(0)?, extra: true }),
    ),
];

fn switch(flow: &mut Flow, args: Args, on: bool) -> Res<Value> {
    let what = flow.defs().skill_or_tag(args.text(1)?)?;
    flow.apply(Effect::Switch { seat: args.seat(0)?, what, on, until: args.until(flow, 2)? })
}

/// A card from the box for each of these roles.
pub(super) fn spare_roles(flow: &Flow, kinds: &[crate::model::defs::KindId]) -> Res<Cards> {
    let mut cards = Cards::default();
    for &kind in kinds {
        let spare = |card: &&_| flow.table.face(**card).kind == kind && !cards.ids.contains(card);
        match flow.table.pile(Place::shared(core::BOX)).iter().find(spare) {
            Some(&card) => cards.ids.push(card),
            None => {
                return fault(words::roles_used_up(flow.defs().kinds.name(kind)));
            }
        }
    }
    Ok(cards)
}

/// Makes these the only cards in a pile.
fn install(flow: &mut Flow, cards: Cards, to: Place) -> Res<Value> {
    let old = Shift { cards: flow.table.pile(to).clone(), to: Place::shared(core::BOX), on_top: false };
    flow.apply(Effect::Move {
        batch: smallvec::smallvec![old, Shift { cards: cards.ids, to, on_top: false }],
        reason: "".into(),
        by: to.seat,
    })
}

fn keep(flow: &mut Flow, args: Args) -> Res<Seats> {
    let (mut kept, test) = (Seats::new(), args.function(1)?);
    for &seat in args.seat_set(0)? {
        if flow.holds(test, &[seat.into()])? {
            kept.push(seat);
        }
    }
    Ok(kept)
}

fn measured(flow: &mut Flow, args: Args) -> Res<Vec<(i64, Seat)>> {
    let measure = args.function(1)?;
    args.seats(0)?
        .into_iter()
        .map(|seat| Ok((super::game::measure(flow, measure, seat.into())?, seat)))
        .collect()
}

fn extreme(flow: &mut Flow, args: Args, pick: fn(i64, i64) -> i64) -> Res<Value> {
    let seats = measured(flow, args)?;
    let best = seats.iter().map(|seat| seat.0).reduce(pick);
    Ok(Value::Seats(seats.into_iter().filter(|seat| Some(seat.0) == best).map(|seat| seat.1).collect()))
}

fn seat_or_nobody(seat: Option<&Seat>) -> Res<Value> {
    Ok(seat.copied().unwrap_or(Seat::NOBODY).into())
}

pub(super) const SEATS: &[Native] = &[
    (sig!(len() -> Int), "How many there are.", |_, a| Ok(a.seat_set(0)?.len().into())),
    (sig!(is_empty() -> Bool), "Whether there are none.", |_, a| Ok(a.seat_set(0)?.is_empty().into())),
    (sig!(first: Seat), "The first, or `nobody`.", |_, a| seat_or_nobody(a.seat_set(0)?.first())),
    (sig!(last: Seat), "The last, or `nobody`.", |_, a| seat_or_nobody(a.seats(0)?.last())),
    (
        sig!("[]"(index: Int) -> Seat),
        "The one at a place, from 0, or `nobody`. `for seat in seats` goes through them.",
        |_, a| seat_or_nobody(a.seat_set(0)?.get(a.index()?)),
    ),
    (sig!(contains(seat: Seat) -> Bool), "Whether a seat is among them; also `seat in seats`.", |_, a| {
        Ok(a.seats(0)?.contains(&a.seat(1)?).into())
    }),
    (sig!("+"(seats: Seats) -> Seats), "Both together, keeping any repeats.", |_, a| {
        match [a.seats(0)?, a.seats(1)?].concat() {
            seats if seats.len() > 1000 => fault(words::too_many_seats()),
            seats => Ok(Value::Seats(seats.into())),
        }
    }),
    (sig!("-"(seats: Seats) -> Seats), "Those that are not among the others.", |_, a| {
        let others = a.seats(1)?;
        Ok(Value::Seats(a.seats(0)?.into_iter().filter(|seat| !others.contains(seat)).collect()))
    }),
    (
        sig!(filter(test: Function) -> Seats),
        "Those for which a closure such as `|s| s.alive` holds.",
        |f, a| Ok(keep(f, a)?.into()),
    ),
    (sig!(count(test: Function) -> Int), "How many pass the test.", |f, a| Ok(keep(f, a)?.len().into())),
    (sig!(any(test: Function) -> Bool), "Whether any passes the test.", |f, a| {
        Ok((!keep(f, a)?.is_empty()).into())
    }),
    (sig!(all(test: Function) -> Bool), "Whether all pass the test.", |f, a| {
        Ok((keep(f, a)?.len() == a.seat_set(0)?.len()).into())
    }),
    (sig!(map(function: Function) -> Array), "An array of what a closure gives for each.", |f, a| {
        let function = a.function(1)?;
        Ok(a.seats(0)?
            .into_iter()
            .map(|seat| f.call(function, &[seat.into()]))
            .collect::<Res<Vec<_>>>()?
            .into())
    }),
    (sig!(sum(measure: Function) -> Int), "The total of what a closure gives for each.", |f, a| {
        let (measure, mut sum) = (a.function(1)?, 0i64);
        for &seat in a.seat_set(0)? {
            sum = sum.saturating_add(super::game::measure(f, measure, seat.into())?);
        }
        Ok(sum.into())
    }),
    (sig!(with_most(measure: Function) -> Seats), "All those for which a closure gives the most.", |f, a| {
        extreme(f, a, i64::max)
    }),
    (
        sig!(with_least(measure: Function) -> Seats),
        "All those for which a closure gives the least.",
        |f, a| extreme(f, a, i64::min),
    ),
    (sig!(sorted_by(measure: Function) -> Seats), "The same seats, the least first.", |f, a| {
        let mut seats = measured(f, a)?;
        seats.sort_by_cached_key(|seat| seat.0);
        Ok(Value::Seats(seats.into_iter().map(|seat| seat.1).collect()))
    }),
    (sig!(in_turn_order() -> Seats), "The same seats, in the order of play from the turn player.", |f, a| {
        let mut seats = a.seats(0)?;
        seats.sort_by_cached_key(|&seat| f.table.ring(f.table.cursor.turn).position(|other| other == seat));
        Ok(seats.into())
    }),
];
