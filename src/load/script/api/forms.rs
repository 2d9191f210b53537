//! Forms: what an answer must consist of. The same methods say what a skill's own answer takes.

use std::sync::Arc;

use super::{Args, Binding, Native, On, Source};
use crate::engine::{Flow, Res, fault};
use crate::model::defs::{
    CardSlot, Combination, Form, Hint, Message, Narrowing, PICK, Pattern, Quota, Respect, SeatSlot,
    Selection, Spread, Target, TargetSlot, Targets, Value,
};
use crate::model::diag::{Problem, words};

pub(super) const FREE: &[Native] = &[
    (sig!(fixed pick() -> Form), "A form whose verb is `pick`, for a follow-up question.", |_, _| {
        Ok(Form::new(PICK).into())
    }),
    (sig!(fixed verb(word: Text) -> Form), "A form with a verb of the game's own, such as `bid`.", |_, a| {
        Ok(Form { verb: a.text(0)?.clone(), ..Form::default() }.into())
    }),
];

type Edit = (super::Signature<'static>, &'static str, fn(&Flow, &mut Form, Args) -> Res<()>);

const EDITS: &[Edit] = &[
    (
        sig!(cards(least: Int, most?: Any, among?: PatternOrCards) -> Form),
        "So many cards: held ones that fit a pattern, or any of a set. Hidden ones are picked blind.",
        cards,
    ),
    (
        sig!(only(among: PatternOrCards, message?: Message) -> Form),
        "Allows only those of the cards that fit a pattern or are in a set.",
        |f, form, a| narrow(f, form, a, false),
    ),
    (
        sig!(prefer(among: PatternOrCards, message?: Message) -> Form),
        "Like `only`, but waived when it would leave no card, as in following suit.",
        |f, form, a| narrow(f, form, a, true),
    ),
    (
        sig!(same(respect: Text) -> Form),
        "The cards must agree in `\"suit\"`, `\"color\"`, `\"rank\"` or `\"id\"`. Those picked blind are not checked.",
        |_, form, a| spread(form, a, true),
    ),
    (sig!(different(respect: Text) -> Form), "The cards must all differ in that respect.", |_, form, a| {
        spread(form, a, false)
    }),
    (sig!(face_up() -> Form), "The seat is shown hidden cards, and picks them by name.", |_, form, _| {
        slot(form).map(|slot| slot.face_up = true)
    }),
    (
        sig!(arrange(cards: Cards, groups: Words) -> Form),
        "All these cards, each put in one of the named groups, in any order.",
        |_, form, a| {
            let groups = Some(a.words(2)?).filter(|groups| (1..=16).contains(&groups.len()));
            let groups = groups.map_or_else(|| fault(words::arrange_groups()), Ok)?;
            form.cards = Some(CardSlot {
                from: Some(Selection::These(a.cards(1)?.ids)),
                groups,
                ..CardSlot::default()
            });
            Ok(())
        },
    ),
    (
        sig!(combination(to_beat?: Combination, wild?: Pattern) -> Form),
        "Cards that make one of the game's shapes, and beat a combination unless it is `()`.",
        |f, form, a| {
            if f.defs().shapes.levels.is_empty() {
                return fault(words::no_shapes());
            }
            let combination = Combination {
                to_beat: if a.has(1) { Some(a.play(1)?.clone()) } else { None },
                wild: wild(f, a, 2)?,
            };
            form.cards
                .get_or_insert(CardSlot { least: 1, most: usize::MAX, ..CardSlot::default() })
                .combination = Some(combination);
            Ok(())
        },
    ),
    (
        sig!(playing(pattern: Pattern) -> Form),
        "One card that counts as this: from the hand, or made by any of the seat's conversions.",
        |f, form, a| a.pattern(f, 1).map(|pattern| form.playing = Some(pattern)),
    ),
    (
        sig!(aim(function: Function) -> Form),
        "After `playing`: `|me, card|` gives false, true, or a form with the card's targets.",
        |_, form, a| a.handler(1, &["me", "card"]).map(|aim| form.aim = Some(aim)),
    ),
    (sig!(options(words: Words) -> Form), "One of these words.", |_, form, a| {
        form.options = a.words(1)?;
        // With nothing to choose from there is no answer, which an empty range of numbers also says.
        form.number = form.number.or(form.options.is_empty().then_some((1, 0)));
        Ok(())
    }),
    (sig!(number(least: Int, most: Int) -> Form), "A whole number.", |_, form, a| {
        form.number = Some((a.int(1)?, a.int(2)?));
        Ok(())
    }),
    (
        sig!(by_default(number: Int) -> Form),
        "The number that the verb alone means, and that Enter gives in the console.",
        |_, form, a| {
            form.usual = Some(a.int(1)?);
            Ok(())
        },
    ),
    (sig!(people_only() -> Form), "Bots do not choose it unless they must.", |_, form, _| {
        form.people_only = true;
        Ok(())
    }),
    (
        sig!(seats(least: Int, most?: Any, allowed?: Any) -> Form),
        "So many living seats: any of a set, or those for which `|me, seat, picked|` holds.",
        |_, form, a| seats(form, a, false),
    ),
    (
        sig!(others(least: Int, most?: Any, allowed?: Any) -> Form),
        "Like `seats`, but not the seat itself.",
        |_, form, a| seats(form, a, true),
    ),
    (sig!(ordered() -> Form), "The order of the seats matters.", |_, form, _| {
        seat_slot(form).map(|slot| slot.ordered = true)
    }),
    (
        sig!(repeats() -> Form),
        "A seat may be named several times (`b:2`), to share something out.",
        |_, form, _| seat_slot(form).map(|slot| slot.repeats = true),
    ),
    (
        sig!(check(function: Function) -> Form),
        "`|me, picked|` has the last word on a whole answer.",
        |_, form, a| a.handler(1, &["me", "picked"]).map(|check| form.check = Some(check)),
    ),
    (
        sig!(secret() -> Form),
        "Other seats do not see the answer. For a conversion, they do not see its cards.",
        |_, form, _| {
            form.secret = true;
            Ok(())
        },
    ),
    (
        sig!(hint(score: Any) -> Form),
        "What an answer is worth to the `rule` bot: a number, or `|me, picked|`. Above 0 beats passing.",
        |_, form, a| {
            form.hint = Some(match a.get(1) {
                Value::Int(score) => Hint::Fixed(*score),
                _ => Hint::Script(a.handler(1, &["me", "picked"])?),
            });
            Ok(())
        },
    ),
];

/// Those that the first release did not have.
pub(super) const LATER_EDITS: &[Edit] = &[
    (sig!(openly() -> Form), "Everyone is shown who is being asked, as for a main action.", |_, form, _| {
        form.is_open = true;
        Ok(())
    }),
    (
        sig!(in_order_as(purposes: Words) -> Form),
        "The order of the cards matters. Each word is the key of a text that says what the card in that place is for.",
        |_, form, a| {
            slot(form)?.purposes = a.words(1)?;
            Ok(())
        },
    ),
    (
        sig!(including(among: PatternOrCards, message?: Message) -> Form),
        "The cards must include as many of these as they can, and the rest may be any, as in following suit with several.",
        |f, form, a| {
            let reason = a.has(2).then(|| a.prompt(2)).transpose()?;
            add_quota(
                form,
                Quota {
                    among: selection(f, a, 1)?,
                    most: usize::MAX,
                    width: 1,
                    respect: None,
                    is_run: false,
                    reason,
                },
            )
        },
    ),
    (
        sig!(including_sets(count: Int, width: Int, respect: Text, among?: PatternOrCards, message?: Message) -> Form),
        "The cards must include as many sets as they can, up to `count`: with 2 and `\"rank\"`, pairs.",
        |f, form, a| sets(f, form, a, false),
    ),
    (
        sig!(including_run(count: Int, width: Int, respect: Text, among?: PatternOrCards, message?: Message) -> Form),
        "Like `including_sets`, for the longest run of two or more sets at consecutive levels.",
        |f, form, a| sets(f, form, a, true),
    ),
    (
        sig!(target_zone(allowed: Any) -> Form),
        "A zone after `->`: one of an array, or of the array that `|me, picked|` gives for the cards.",
        |_, form, a| target(form, a, true),
    ),
    (
        sig!(target_card(allowed: Any) -> Form),
        "A card after `->`: one of a set that the seat can see, or of the set that `|me, picked|` gives.",
        |_, form, a| target(form, a, false),
    ),
];

fn sets(flow: &Flow, form: &mut Form, args: Args, is_run: bool) -> Res<()> {
    let among = if args.has(4) { selection(flow, args, 4)? } else { Selection::Matching(flow.pattern("")?) };
    let reason = args.has(5).then(|| args.prompt(5)).transpose()?;
    let (most, width, respect) = (args.count(1)?, args.count(2)?.max(1), Some(respect(args, 3)?));
    add_quota(form, Quota { among, most, width, respect, is_run, reason })
}

fn add_quota(form: &mut Form, quota: Quota) -> Res<()> {
    if slot(form)?.quotas.len() >= crate::model::defs::limits::NESTING {
        return fault(words::too_many_narrowings(crate::model::defs::limits::NESTING));
    }
    slot(form).map(|slot| slot.quotas.push(quota))
}

fn target(form: &mut Form, args: Args, is_zone: bool) -> Res<()> {
    let among = match args.get(1) {
        Value::Handler(_) => Targets::Given(args.handler(1, &["me", "picked"])?),
        given => match Target::all_in(given, is_zone) {
            Some(targets) => Targets::These(targets),
            None => return args.wrong(1, if is_zone { "zones or a closure" } else { "cards or a closure" }),
        },
    };
    form.target = Some(Arc::new(TargetSlot { is_zone, among }));
    Ok(())
}

pub(super) fn bindings(defs: &crate::model::defs::Defs) -> impl Iterator<Item = Binding> {
    let first = EDITS.iter().map(|edit| (edit.0.name, edit));
    let later = LATER_EDITS.iter().map(|edit| (defs.engine_name(edit.0.name), edit));
    first.chain(later).flat_map(|(name, &(ref signature, doc, edit))| {
        let signature = &super::Signature { name, returns: signature.returns.clone(), ..*signature };
        let on_form = Binding::new(On::Form, signature, doc, move |flow, args| {
            let Value::Form(form) = args.get(0) else { return args.wrong(0, "a form") };
            let mut form = Arc::new(Form::clone(form));
            edit(flow, Arc::make_mut(&mut form), args)?;
            Ok(Value::Form(form))
        })
        .from(Source::Arguments);
        let for_skill = super::Signature { returns: super::ScriptType::Skill, ..*signature };
        let on_skill = Binding::new(On::Skill, &for_skill, "", move |flow, args| {
            super::skills::edit(args, |part| edit(flow, Arc::make_mut(&mut part.form), args))
        });
        [on_form, on_skill]
    })
}

/// A form, a bare verb, or an array of either.
pub(super) fn read(value: &Value) -> Option<smallvec::SmallVec<[Arc<Form>; 2]>> {
    let one = |value: &Value| match value {
        Value::Form(form) => Some(form.clone()),
        Value::Text(verb) => Some(Arc::new(Form { verb: verb.clone(), ..Form::default() })),
        _ => None,
    };
    match value {
        Value::List(items) => items.iter().map(one).collect(),
        other => [other].into_iter().map(one).collect(),
    }
}

/// The pattern of the wild cards, where `()` and `""` mean that there are none.
pub(super) fn wild(flow: &Flow, args: Args, index: usize) -> Res<Option<Arc<Pattern>>> {
    if args.has(index) && !args.text(index)?.is_empty() {
        args.pattern(flow, index).map(Some)
    } else {
        Ok(None)
    }
}

/// The least, the most, and the place of the argument that follows them.
fn counts(args: Args) -> Res<(usize, usize, usize)> {
    Ok(if let Value::Int(_) = args.get(2) {
        (args.count(1)?, args.count(2)?, 3)
    } else {
        (args.count(1)?, args.count(1)?, 2)
    })
}

fn selection(flow: &Flow, args: Args, index: usize) -> Res<Selection> {
    Ok(match args.get(index) {
        Value::Text(_) => Selection::Matching(args.pattern(flow, index)?),
        _ => Selection::These(args.cards(index).or_else(|_| args.wrong(index, "a pattern or cards"))?.ids),
    })
}

pub(super) fn cards(flow: &Flow, form: &mut Form, args: Args) -> Res<()> {
    let (least, most, next) = counts(args)?;
    let slot = form.cards.get_or_insert_default();
    slot.least = least;
    slot.most = most;
    if args.has(next) {
        slot.from = Some(selection(flow, args, next)?);
    }
    Ok(())
}

fn slot(form: &mut Form) -> Res<&mut CardSlot> {
    form.cards.as_mut().map_or_else(|| fault(words::cards_first()), Ok)
}

fn narrow(flow: &Flow, form: &mut Form, args: Args, if_able: bool) -> Res<()> {
    let reason = if args.has(2) { args.prompt(2)? } else { Arc::new(Message::new("card_not_allowed", [])) };
    if slot(form)?.narrowings.len() >= crate::model::defs::limits::NESTING {
        return fault(words::too_many_narrowings(crate::model::defs::limits::NESTING));
    }
    slot(form)?.narrowings.push(Narrowing { keep: selection(flow, args, 1)?, reason, if_able });
    Ok(())
}

fn respect(args: Args, index: usize) -> Res<Respect> {
    let word = args.text(index)?;
    let found = Respect::NAMED.into_iter().find(|named| named.0 == word);
    let (_, respect) =
        found.ok_or_else(|| Problem::unknown("respect", word, Respect::NAMED.map(|named| named.0)))?;
    Ok(respect)
}

fn spread(form: &mut Form, args: Args, same: bool) -> Res<()> {
    let respect = respect(args, 1)?;
    slot(form).map(|slot| slot.spread = Some(Spread { same, respect }))
}

fn seats(form: &mut Form, args: Args, not_self: bool) -> Res<()> {
    let (least, most, next) = counts(args)?;
    let mut slot = SeatSlot { least, most, not_self, ..SeatSlot::default() };
    match args.get(next) {
        Value::None => {}
        Value::Handler(_) => slot.filter = Some(args.handler(next, &["me", "seat", "picked"])?),
        _ => slot.from = Some(args.seats(next)?),
    }
    form.seats = Some(slot);
    Ok(())
}

fn seat_slot(form: &mut Form) -> Res<&mut SeatSlot> {
    form.seats.as_mut().map_or_else(|| fault(words::seats_first()), Ok)
}
