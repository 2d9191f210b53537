//! Declaring skills, rules and the behaviour of cards, at the top level of a script.

use std::sync::Arc;

use super::{Args, Binding, Native, On};
use crate::engine::{Flow, Res, Stop, fault};
use crate::load::script::drafts::{self, CardRule, with_drafts};
use crate::model::defs::{
    Body, CardSlot, Condition, Defs, Handle, Lifetime, Nature, Part, PartKind, Selection, SkillId, Test,
    TimingId, Type, Value,
};
use crate::model::diag::{Problem, words};

fn new_part(flow: &Flow, skill: Result<SkillId, Problem>, verb: &str) -> Res<Value> {
    let span = flow.observers.site().unwrap_or_default();
    let index = with_drafts(|drafts| Ok(drafts.parts.len()))?;
    match skill {
        Ok(skill) => with_drafts(|drafts| {
            drafts.parts.push(Part::new(skill, verb, span));
            Ok(())
        })?,
        Err(problem) => {
            drafts::complain(
                crate::load::script::errors::sharpen(problem.at(span), &flow.program.sources),
                false,
            );
            return Ok(Handle::Part(usize::MAX).into());
        }
    }
    Ok(Handle::Part(index).into())
}

pub(super) const FREE: &[Native] = &[
    (
        sig!(skill(id: Text) -> Skill),
        "Starts one part of a skill that TOML declares. A skill may have several.",
        |f, a| {
            let id = a.text(0)?;
            let skill = f
                .defs()
                .skills
                .need("skill", id)
                .map_err(|problem| problem.only_near_names().or_help(words::help_declare_skill(id)));
            new_part(f, skill, id)
        },
    ),
    (
        sig!(rule(id: Text) -> Skill),
        "Like `skill`, for a rule that holds for every seat, needs no TOML, and fires unasked and unannounced.",
        |f, a| {
            let skill = f.defs().skills.find(&drafts::rule_id(a.text(0)?));
            new_part(f, skill.ok_or_else(|| Problem::new(words::rule_id_not_literal())), a.text(0)?)
        },
    ),
    (
        sig!(card(group: Text) -> CardRules),
        "Starts the rules of a card, of a type or group of cards, or of `\"any\"` card.",
        |f, a| {
            let group = a.text(0)?;
            if let (Err(problem), false) = (f.defs().groups.need("card", group), group == "any") {
                drafts::complain(
                    crate::load::script::errors::sharpen(
                        problem.at(f.observers.site().unwrap_or_default()),
                        &f.program.sources,
                    ),
                    false,
                );
            }
            Ok(with_drafts(|drafts| {
                drafts.groups.push(group.clone());
                Ok(Handle::CardRules(drafts.groups.len() - 1))
            })?
            .into())
        },
    ),
];

/// Changes the part that a method was called on, and gives it back for the next method.
pub(super) fn edit(args: Args, change: impl FnOnce(&mut Part) -> Res<()>) -> Res<Value> {
    let Value::Handle(Handle::Part(index)) = *args.get(0) else { return args.wrong(0, "a skill") };
    with_drafts(|drafts| {
        // The part of an unknown skill is still looked over, for its other mistakes.
        let mut scrap = Part::new(SkillId(0), "", Default::default());
        change(drafts.parts.get_mut(index).unwrap_or(&mut scrap)).map_err(|stop| match stop {
            Stop::Fault(problem) => *problem,
            _ => Problem::new(words::not_while_loading()),
        })
    })?;
    Ok(args.get(0).clone())
}

fn become_(args: Args, kind: PartKind, body: Option<Body>) -> Res<Value> {
    edit(args, |part| {
        if part.kind != PartKind::Unwritten {
            return Err(Problem::new(words::part_already_timed()).help(words::help_another_part()).into());
        }
        part.kind = kind;
        part.body = body.unwrap_or(part.body.clone());
        Ok(())
    })
}

fn trigger(flow: &mut Flow, args: Args, anyone: bool) -> Res<Value> {
    let timings =
        args.words(1)?.iter().map(|name| flow.defs().timing(name, false)).collect::<Result<_, _>>()?;
    become_(args, PartKind::Trigger { timings, anyone }, None)
}

fn modifier(flow: &Flow, args: Args, anyone: bool, body: Body) -> Res<Value> {
    let timing = flow.defs().timing(args.text(1)?, true)?;
    match (&body, value_type(flow.defs(), timing)) {
        (Body::Add(_), Some(Type::Bool)) => fault(words::cannot_add_to_flag(args.text(1)?)),
        (Body::Deny, Some(Type::Int)) => fault(words::cannot_deny_number(args.text(1)?)),
        _ => become_(args, PartKind::Modifier { timing, anyone }, Some(body)),
    }
}

fn value_type(defs: &Defs, timing: TimingId) -> Option<&Type> {
    let event = &defs.events[defs.timings[timing].event];
    event.fields.get("value").filter(|_| matches!(event.nature, Nature::Query(_))).map(|slot| &slot.ty)
}

fn with_card(flow: &mut Flow, args: Args) -> Res<Value> {
    let (pattern, defs) = (args.pattern(flow, 1)?, flow.defs());
    edit(args, |part| {
        let timings = match &part.kind {
            PartKind::Trigger { timings, .. } => &timings[..],
            PartKind::Modifier { timing, .. } => std::slice::from_ref(timing),
            _ => return fault(words::with_card_misplaced()),
        };
        let has_card = |timing: TimingId| {
            defs.events[defs.timings[timing].event]
                .fields
                .get("card")
                .is_some_and(|field| field.ty == Type::Card)
        };
        if let Some(&timing) = timings.iter().find(|&&timing| !has_card(timing)) {
            return fault(words::timing_has_no_card(defs.timings.name(timing)));
        }
        part.when.push(Test::Declared(Condition::Matches("card".into(), pattern)));
        Ok(())
    })
}

fn limit(args: Args, times: usize, period: Lifetime) -> Res<Value> {
    edit(args, |part| {
        part.limit = Some((times.min(u16::MAX.into()) as u16, period));
        Ok(())
    })
}

pub(super) const SKILL: &[Native] = &[
    (
        sig!(on(timing: TimingId) -> Skill),
        "A trigger: for events about its owner at this timing, or at any of an array of them.",
        |f, a| trigger(f, a, false),
    ),
    (sig!(on_any(timing: TimingId) -> Skill), "A trigger for events about any seat.", |f, a| {
        trigger(f, a, true)
    }),
    (sig!(action() -> Skill), "An action, which its owner may use as a main action.", |_, a| {
        become_(a, PartKind::Action, None)
    }),
    (
        sig!(converts(among: PatternOrCards, pattern: Pattern) -> Skill),
        "A conversion: one held card that fits serves as this card, or as any that fits the pattern.",
        |f, a| {
            let (from, makes) = (a.pattern(f, 1)?, f.defs().makes(a.text(2)?)?);
            edit(a, |part| {
                let slot = Arc::make_mut(&mut part.form).cards.get_or_insert(CardSlot {
                    least: 1,
                    most: 1,
                    ..CardSlot::default()
                });
                slot.from = Some(Selection::Matching(from));
                Ok(())
            })?;
            become_(a, PartKind::Conversion { makes }, None)
        },
    ),
    (
        sig!(modify(timing: TimingId, function: Function) -> Skill),
        "A modifier: `|me, q|` may change `q.value` or call `q.deny()` in a query about its owner.",
        |f, a| modifier(f, a, false, Body::Script(a.function(2)?.clone())),
    ),
    (
        sig!(modify_any(timing: TimingId, function: Function) -> Skill),
        "A modifier of queries about any seat.",
        |f, a| modifier(f, a, true, Body::Script(a.function(2)?.clone())),
    ),
    (sig!(adds(timing: TimingId, amount: Int) -> Skill), "A modifier that adds to a number.", |f, a| {
        modifier(f, a, false, Body::Add(a.int(2)?))
    }),
    (sig!(denies(timing: TimingId) -> Skill), "A modifier that makes a query false.", |f, a| {
        modifier(f, a, false, Body::Deny)
    }),
    (
        sig!(treats(pattern: Pattern, suit_or_id: Text) -> Skill),
        "Its owner's cards that fit count as another suit, card or rank.",
        |f, a| become_(a, f.defs().treatment(a.pattern(f, 1)?, a.text(2)?)?, None),
    ),
    (
        sig!(borrows(skill: SkillId) -> Skill),
        "Has every part of another skill, under its own name and conditions. Its own id means the version that it replaces.",
        |f, a| become_(a, PartKind::Loan(a.skill(f, 1)?), None),
    ),
    (
        sig!(when(function: Function) -> Skill),
        "A condition: `|me|`, or `|me, event|` for a trigger or modifier.",
        |_, a| {
            edit(a, |part| {
                part.when.push(Test::Script(a.function(1)?.clone()));
                Ok(())
            })
        },
    ),
    (
        sig!(with_card(pattern: Pattern) -> Skill),
        "A condition: the `card` of the event or query fits.",
        with_card,
    ),
    (
        sig!(run(function: Function) -> Skill),
        "What it does: `|me, event, picked|`, or `|me, picked|` with no event. A conversion's may give false, or another card.",
        |_, a| {
            edit(a, |part| {
                part.body = Body::Script(a.function(1)?.clone());
                Ok(())
            })
        },
    ),
    (
        sig!(always(function: Function) -> Skill),
        "Like `run`, for bookkeeping: it is not asked, announced or limited.",
        |_, a| {
            edit(a, |part| {
                Ok((part.body, part.forced, part.silent) = (Body::Script(a.function(1)?.clone()), true, true))
            })
        },
    ),
    (sig!(forced() -> Skill), "This trigger is not optional, though the skill is not `locked`.", |_, a| {
        edit(a, |part| {
            part.forced = true;
            Ok(())
        })
    }),
    (
        sig!(discards(least: Int, most?: Any, among?: PatternOrCards) -> Skill),
        "Like `cards`, and they are discarded before it runs.",
        |f, a| {
            edit(a, |part| {
                part.discards = true;
                super::forms::cards(f, Arc::make_mut(&mut part.form), a)
            })
        },
    ),
    (
        sig!(asks(function: Function) -> Skill),
        "`|me, event|` gives the form of its answer, when that depends on the table. Otherwise every method of a form works here too.",
        |_, a| {
            edit(a, |part| {
                part.asks = Some(a.function(1)?.clone());
                Ok(())
            })
        },
    ),
    (
        sig!(pays(function: Function) -> Skill),
        "A price, such as that of `borrows`: `|me|` runs first each time.",
        |_, a| {
            edit(a, |part| {
                part.pays = Some(a.handler(1, &["me"])?);
                Ok(())
            })
        },
    ),
    (
        sig!(times(function: Function) -> Skill),
        "`|me, event|` says how many times it fires for one event.",
        |_, a| {
            edit(a, |part| {
                part.times = Some(a.handler(1, &["me", "event"])?);
                Ok(())
            })
        },
    ),
    (
        sig!(once_per(period: Period) -> Skill),
        "Once in each `\"phase\"`, `\"turn\"`, `\"round\"`, `\"stage\"` or `\"game\"`.",
        |_, a| limit(a, 1, a.period(1)?),
    ),
    (
        sig!(limit(count: Any, period: Period) -> Skill),
        "So many times in each period: a number, or `|me|`.",
        |_, a| {
            if let Value::Handler(_) = a.get(1) {
                edit(a, |part| a.handler(1, &["me"]).map(|count| part.limit_from = Some(count)))?;
                return limit(a, 1, a.period(2)?);
            }
            limit(a, a.count(1)?, a.period(2)?)
        },
    ),
    (
        sig!(priority(number: Int) -> Skill),
        "Higher goes first, before the order of seats. The default is 0.",
        |_, a| {
            edit(a, |part| {
                part.priority = a.int(1)?.clamp(-1_000_000, 1_000_000);
                Ok(())
            })
        },
    ),
    (sig!(even_dead() -> Skill), "It works for a dead owner too.", |_, a| {
        edit(a, |part| {
            part.even_dead = true;
            Ok(())
        })
    }),
    (
        sig!(lent() -> Skill),
        "This action is for the other seats to use, while its owner lives. `holders` finds the owner.",
        |_, a| {
            edit(a, |part| {
                part.lent = true;
                Ok(())
            })
        },
    ),
];

pub(super) const LATER_FREE: &[Native] = &[(
    sig!(lasting(id: Text) -> Skill),
    "Like `rule`, for an effect that holds for a seat while it is `grant`ed. Nothing switches it off, and a `[text]` with its id shows it.",
    |f, a| {
        let (id, skills) = (a.text(0)?, &f.defs().skills);
        let skill = match skills.find(id) {
            Some(skill) if skills[skill].rule => Ok(skill),
            Some(_) => Err(Problem::new(words::lasting_is_skill(id))),
            None => Err(Problem::new(words::rule_id_not_literal())),
        };
        new_part(f, skill, id)
    },
)];

pub(super) const LATER_SKILL: &[Native] = &[
    (
        sig!(conjures(pattern: Pattern) -> Skill),
        "A conversion of no card at all into this card, or any that fits the pattern.",
        |f, a| become_(a, PartKind::Conversion { makes: f.defs().makes(a.text(1)?)? }, None),
    ),
    (
        sig!(even_hidden() -> Skill),
        "With `always`: it keeps its count while the card that gives the skill is hidden. It should change nothing that others see.",
        |_, a| {
            edit(a, |part| {
                part.even_hidden = true;
                Ok(())
            })
        },
    ),
    (
        sig!(while_hidden() -> Skill),
        "A trigger or action that is offered only while the card that gives the skill is hidden, as a chance to expose it. It needs no `run`.",
        |_, a| {
            edit(a, |part| {
                part.while_hidden = true;
                Ok(())
            })
        },
    ),
    (
        sig!(on_terms(terms: Words) -> Skill),
        "The card that a conversion makes is used on these of the game's `[term]`s.",
        |f, a| {
            let terms = f.defs().term_bits(&a.words(1)?)?;
            edit(a, |part| {
                part.terms |= terms;
                Ok(())
            })
        },
    ),
    (
        sig!(for_each_of(key: Function) -> Skill),
        "After a limit: `|me, picked|` gives a key, such as a target or a name, and each key has that limit to itself.",
        |_, a| edit(a, |part| a.handler(1, &["me", "picked"]).map(|key| part.limit_key = Some(key))),
    ),
];

/// `card(…).NAME(closure)`, for one of the game's card rules.
pub(super) fn card_rule(rule: usize, name: &str, params: Vec<String>) -> Binding {
    let doc = crate::model::diag::words::doc_give_rule(name, params.join(", "));
    let signature = super::Signature { name, ..sig!(rule(function: Function) -> CardRules) };
    Binding::new(On::CardRules, &signature, "", move |flow, args| {
        let Value::Handle(Handle::CardRules(index)) = *args.get(0) else { return args.wrong(0, "a card") };
        let handler = args.handler(1, &params.iter().map(String::as_str).collect::<Vec<_>>())?;
        let span = flow.observers.site().unwrap_or_default();
        with_drafts(|drafts| {
            drafts.card_rules.push(CardRule { group: drafts.groups[index].clone(), rule, handler, span });
            Ok(())
        })?;
        Ok(args.get(0).clone())
    })
    .described(|lang| doc.say(lang))
}
