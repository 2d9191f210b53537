//! The `effects` of a TOML skill. Each entry is read into a function that makes its `Effect`.

use std::sync::Arc;

use super::context::Context;
use super::node::Node;
use super::schema;
use crate::model::defs::{
    Among, Amount, Burden, Card, CardIds, Effect, EffectSpec, EventId, Face, Family, Lifetime, MakeEffect,
    Pattern, Place, Scene, Seat, Shift, Slot, Str, Suit, TimingId, Type, Until, Value, core,
};
use crate::model::diag::{Problem, words};

/// How many lists of effects may be inside one another.
const DEPTH: usize = 16;

pub(crate) struct TomlEffect {
    pub name: &'static str,
    pub arguments: &'static [&'static str],
    pub doc: &'static str,
    read: fn(&Context, &Node) -> Result<MakeEffect, Problem>,
}

/// The engine's own effects. A game's verbs are effects too.
pub(crate) const EFFECTS: &[TomlEffect] = &[
    TomlEffect {
        name: "draw_cards",
        arguments: &["count"],
        doc: "Draws from the deck.",
        read: |context, node| {
            if node["count"].int().is_some_and(i64::is_negative) {
                return Err(Problem::new(words::negative_count()).at(node["count"].span));
            }
            let count = context.amount_at(&node["count"], 1)?;
            makes(move |scene, seat| {
                let count = scene.amount(&count)?.max(0) as usize;
                Ok(Effect::Draw {
                    from: scene.defs().deck_of(seat),
                    to: Place { zone: core::HAND, seat },
                    count,
                })
            })
        },
    },
    TomlEffect {
        name: "take_cards",
        arguments: &["field"],
        doc: "Takes the cards of the event (by default its `cards`), unless they are in a hand or hidden by now.",
        read: |context, node| {
            let name = node["field"].str().map_or("cards", Str::as_str);
            let (name, _) = context.field(name, |ty| matches!(ty, Type::Card | Type::Cards))?;
            makes(move |scene, seat| {
                let (_, field) = scene.field(&name)?;
                Ok(gain(
                    scene,
                    seat,
                    field.cards().iter().copied().filter(|&card| scene.is_loose(card)).collect(),
                ))
            })
        },
    },
    TomlEffect {
        name: "give_cards",
        arguments: &[],
        doc: "Gives `who` the cards of the answer.",
        read: |_, _| makes(|scene, seat| Ok(gain(scene, seat, scene.picked_cards()))),
    },
    TomlEffect {
        name: "set",
        arguments: &["var", "value"],
        doc: "Sets a variable.",
        read: |context, node| {
            let var = named(node, "var", |id| context.var(id))?;
            let value = value_for(&context.defs.vars[var].slot, node)?;
            makes(move |scene, seat| {
                Ok(Effect::Set { holder: scene.defs().holder(var, seat), var, value: value.clone() })
            })
        },
    },
    TomlEffect {
        name: "adjust",
        arguments: &["var", "amount"],
        doc: "Adds to a variable.",
        read: |context, node| {
            let var = named(node, "var", |id| {
                let var = context.var(id)?;
                context.defs.vars[var].slot.ty.admit(id, Value::Int(0)).map(|_| var)
            })?;
            let amount = context.amount_at(&node["amount"], 1)?;
            makes(move |scene, seat| {
                Ok(Effect::Adjust { holder: scene.defs().holder(var, seat), var, by: scene.amount(&amount)? })
            })
        },
    },
    TomlEffect {
        name: "amend",
        arguments: &["field", "value", "amount"],
        doc: "Sets a field of the event to a value, or adds an amount to it.",
        read: |context, node| {
            let adds = node["amount"].exists();
            let (name, slot) = named(node, "field", |id| context.field(id, |ty| !adds || *ty == Type::Int))?;
            let fixed = if adds { None } else { Some(value_for(slot, node)?) };
            let amount = context.amount_at(&node["amount"], 0)?;
            makes(move |scene, _| {
                let (field, old) = scene.field(&name)?;
                let sum = old.int().saturating_add(scene.amount(&amount)?);
                Ok(Effect::Amend { event: scene.event()?, field, value: fixed.clone().unwrap_or(sum.into()) })
            })
        },
    },
    TomlEffect {
        name: "cancel",
        arguments: &[],
        doc: "Cancels the event.",
        read: |context, _| {
            if context.timings.is_empty() {
                return Err(Problem::new(words::nothing_to_cancel()));
            }
            makes(|scene, _| Ok(Effect::Cancel { event: scene.event()? }))
        },
    },
    TomlEffect {
        name: "grant_skill",
        arguments: &["skill", "lasts"],
        doc: "Gives a skill, for good or for as long as it `lasts`: a period, or until a timing about `who`.",
        read: |context, node| {
            let skill = named(node, "skill", |id| context.defs.skills.need("skill", id))?;
            let until = lasts(context, node)?;
            makes(move |_, seat| Ok(Effect::Grant { seat, skill, until: until(seat), value: Value::None }))
        },
    },
    TomlEffect {
        name: "disable_skill",
        arguments: &["skill", "lasts"],
        doc: "Switches off the skills with this id or tag, or after `!`, the seat's own that lack the tag.",
        read: |context, node| {
            let what = named(node, "skill", |word| context.defs.skill_or_tag(word))?;
            let until = lasts(context, node)?;
            makes(move |_, seat| {
                Ok(Effect::Switch { seat, what: what.clone(), on: false, until: until(seat) })
            })
        },
    },
    TomlEffect {
        name: "restore_skill",
        arguments: &["skill"],
        doc: "Counts a skill that has a limit as unused.",
        read: |context, node| {
            let skill = named(node, "skill", |id| context.defs.skills.need("skill", id))?;
            makes(move |_, seat| Ok(Effect::Restore { seat, skill }))
        },
    },
    TomlEffect {
        name: "boost_query",
        arguments: &["query", "amount", "lasts", "among"],
        doc: "Adds to a query about `who` for as long as it `lasts`, perhaps only for cards that fit `among`.",
        read: |context, node| {
            let (timing, among) = query(context, node, false)?;
            let (amount, until) = (context.amount_at(&node["amount"], 1)?, lasts(context, node)?);
            makes(move |scene, seat| {
                let condition =
                    Burden::Boost { timing, amount: scene.amount(&amount)?, among: among.clone() };
                Ok(Effect::Impose { seat, condition, until: until(seat) })
            })
        },
    },
    TomlEffect {
        name: "forbid_query",
        arguments: &["query", "lasts", "among"],
        doc: "Makes a query about `who` false, in the same way.",
        read: |context, node| verdict(context, node, false),
    },
    TomlEffect {
        name: "allow_query",
        arguments: &["query", "lasts", "among"],
        doc: "Makes a query about `who` true, in the same way.",
        read: |context, node| verdict(context, node, true),
    },
    TomlEffect {
        name: "extra_phase",
        arguments: &["phase"],
        doc: "Adds a phase straight after this one, if it is the turn of `who`.",
        read: |context, node| {
            let phase = named(node, "phase", |id| context.defs.phases.need("phase", id))?;
            Ok(Arc::new(
                move |scene, seat| Ok((seat == scene.turn()).then_some(Effect::ExtraPhase { phase })),
            ))
        },
    },
    TomlEffect {
        name: "extra_turn",
        arguments: &[],
        doc: "Gives `who` a turn after this one.",
        read: |_, _| makes(|_, seat| Ok(Effect::NextTurn { seat, extra: true })),
    },
    TomlEffect {
        name: "revoke_skill",
        arguments: &["skill"],
        doc: "Takes a skill away.",
        read: |context, node| {
            let skill = named(node, "skill", |id| context.defs.skills.need("skill", id))?;
            makes(move |_, seat| Ok(Effect::Revoke { seat, skill, from: None }))
        },
    },
    TomlEffect {
        name: "skip_phase",
        arguments: &["phase"],
        doc: "Skips a phase, if it is the turn of `who`.",
        read: |context, node| {
            let phase = named(node, "phase", |id| context.defs.phases.need("phase", id))?;
            Ok(Arc::new(move |scene, seat| Ok((seat == scene.turn()).then_some(Effect::Skip { phase }))))
        },
    },
];

fn makes(
    make: impl Fn(&dyn Scene, Seat) -> Result<Effect, Problem> + Send + Sync + 'static,
) -> Result<MakeEffect, Problem> {
    Ok(Arc::new(move |scene, seat| make(scene, seat).map(Some)))
}

/// How long an effect on some seat lasts.
fn lasts(context: &Context, node: &Node) -> Result<impl Fn(Seat) -> Until + use<>, Problem> {
    let read = |word: &str| context.defs.until(word, Seat::NOBODY);
    let until = if node["lasts"].exists() { named(node, "lasts", read)? } else { Lifetime::Game.into() };
    Ok(
        move |seat| {
            if let Until::Timing { timing, .. } = until { Until::Timing { timing, seat } } else { until }
        },
    )
}

fn query(context: &Context, node: &Node, is_flag: bool) -> Result<(TimingId, Among), Problem> {
    let timing = named(node, "query", |name| context.defs.query_of_kind(name, is_flag))?;
    let among = node["among"].exists().then(|| named(node, "among", |word| context.defs.among(timing, word)));
    Ok((timing, among.transpose()?.unwrap_or(Among::All)))
}

fn verdict(context: &Context, node: &Node, value: bool) -> Result<MakeEffect, Problem> {
    let ((timing, among), until) = (query(context, node, true)?, lasts(context, node)?);
    let condition = Burden::Verdict { timing, value, among };
    makes(move |_, seat| Ok(Effect::Impose { seat, condition: condition.clone(), until: until(seat) }))
}

fn gain(scene: &dyn Scene, seat: Seat, cards: CardIds) -> Effect {
    let shift = Shift { cards, to: Place { zone: core::HAND, seat }, on_top: false };
    Effect::Move { batch: [shift].into(), reason: "gain".into(), by: scene.owner() }
}

fn named<T>(node: &Node, key: &str, find: impl FnOnce(&str) -> Result<T, Problem>) -> Result<T, Problem> {
    let name = node[key].str().ok_or_else(|| Problem::new(words::effect_needs_key(key)))?;
    find(name).map_err(|problem| problem.at(node[key].span))
}

fn value_for(slot: &Slot, node: &Node) -> Result<Value, Problem> {
    let given = &node["value"];
    slot.ty
        .admit("value", given.scalar())
        .map_err(|problem| if given.exists() { problem.at(given.span) } else { problem })
}

/// Gives the value of one of a verb's fields.
type MakeField = Box<dyn Fn(&dyn Scene) -> Result<Value, Problem> + Send + Sync>;

fn fixed(value: Value) -> MakeField {
    Box::new(move |_| Ok(value.clone()))
}

/// An effect on the answer's targets or cards would do nothing if the skill asked for none.
pub(super) fn check_picks(skill: &Node, effects: &Node, problems: &mut Vec<Problem>) {
    for (key, value) in effects.items().iter().flat_map(Node::entries) {
        let needs = match (key.as_str(), value.str().map_or("", Str::as_str)) {
            (_, "targets") => "targets",
            ("type", "give_cards") | (_, "picked") => "cards",
            _ => {
                check_picks(skill, value, problems);
                continue;
            }
        };
        if !(skill[needs].exists() || needs == "cards" && skill["converts"].exists()) {
            let problem = Problem::new(words::effect_needs_picks(needs));
            problems.push(problem.help(words::help_add_picks(needs)).at(value.span));
        }
    }
}

impl Context<'_> {
    pub fn effects(&self, list: &Node, problems: &mut Vec<Problem>, depth: usize) -> Arc<[EffectSpec]> {
        let mut specs = Vec::new();
        for node in list.items() {
            let span = if node["type"].exists() { node["type"].span } else { node.span };
            match (self.who(&node["who"]), self.effect(node, problems, depth)) {
                (Ok(who), Ok(make)) => specs.push(EffectSpec { who, make, span }),
                (who, make) => {
                    problems.extend(who.err().into_iter().chain(make.err()).map(|problem| problem.at(span)))
                }
            }
        }
        specs.into()
    }

    fn effect(&self, node: &Node, problems: &mut Vec<Problem>, depth: usize) -> Result<MakeEffect, Problem> {
        let Some(ty) = node["type"].str() else {
            return Err(Problem::new(words::effect_needs_type()).help(words::help_effect()));
        };
        if let Some((verb, _, event)) = self.defs.verb_effects().find(|(_, id, _)| *id == ty) {
            check_arguments(ty, node, event.fields.names().skip(1).map(Str::as_str).collect(), problems);
            return self.verb(verb, node, problems, depth);
        }
        let Some(own) = EFFECTS.iter().find(|effect| self.defs.engine_name(effect.name) == ty) else {
            let verbs = self.defs.verb_effects().map(|(_, id, _)| id.as_str());
            return Err(Problem::unknown(
                "effect",
                ty,
                EFFECTS.iter().map(|effect| effect.name).chain(verbs),
            ));
        };
        check_arguments(ty, node, own.arguments.to_vec(), problems);
        check_is_word("field", &node["field"], problems);
        if node["value"].exists()
            && node["amount"].exists()
            && own.arguments.contains(&"value")
            && own.arguments.contains(&"amount")
        {
            problems.push(Problem::new(words::value_and_amount(ty)).at(node["value"].key).strict());
        }
        (own.read)(self, node)
    }

    fn verb(
        &self,
        verb: EventId,
        node: &Node,
        problems: &mut Vec<Problem>,
        depth: usize,
    ) -> Result<MakeEffect, Problem> {
        let id = self.defs.events.name(verb);
        let only_on: Vec<&str> =
            self.root["verb"][id.as_str()]["only_on"].words().map(|(timing, _)| timing.as_str()).collect();
        let is_listed = |&timing: &_| only_on.contains(&self.defs.timings.name(timing).as_str());
        if !only_on.is_empty() && (self.timings.is_empty() || !self.timings.iter().all(is_listed)) {
            return Err(Problem::new(words::verb_only_on(id, only_on.join("\"` or `\""))));
        }
        let mut fields = Vec::new();
        for (_, name, slot) in self.defs.events[verb].fields.iter().skip(1) {
            let given = &node[name.as_str()];
            let declared = &self.root["verb"][id.as_str()]["fields"][name.as_str()];
            if !given.exists() && (slot.ty == Type::CardId || declared["required"].flag()) {
                return Err(Problem::new(words::verb_needs_field(id, name)));
            }
            if matches!(slot.ty, Type::Seat | Type::Seats) {
                check_is_word(name, given, problems);
            }
            fields.push(
                self.verb_field(name, slot, given, declared, problems, depth)
                    .map_err(|problem| problem.at(given.span))?,
            );
        }
        makes(move |scene, seat| {
            let values = [Ok(seat.into())].into_iter().chain(fields.iter().map(|field| field(scene)));
            Ok(Effect::Perform { verb, fields: values.collect::<Result<_, _>>()? })
        })
    }

    fn verb_field(
        &self,
        name: &str,
        slot: &Slot,
        given: &Node,
        declared: &Node,
        problems: &mut Vec<Problem>,
        depth: usize,
    ) -> Result<MakeField, Problem> {
        let defs = self.defs;
        let as_given = || slot.ty.admit(name, given.scalar()).map(fixed);
        let bare_face = |card| defs.kind(Family::Card, card).map(|kind| Face::new(kind, Suit::None, 0));
        Ok(match (&slot.ty, given.str()) {
            (Type::Seat, _) if given.exists() || declared["owner"].flag() => {
                let who = self.who(given)?;
                Box::new(move |scene| Ok(scene.seats(&who)?.first().copied().unwrap_or(Seat::NOBODY).into()))
            }
            (Type::Seats, _) if given.exists() || declared["owner"].flag() => {
                let who = self.who(given)?;
                Box::new(move |scene| Ok(scene.seats(&who)?.into()))
            }
            _ if !given.exists() => fixed(slot.value.clone()),
            (Type::Card, Some(card)) => fixed(
                Card { face: bare_face(card)?, real: Default::default(), made: true, skill: None, terms: 0 }
                    .into(),
            ),
            (Type::Int, _) => {
                let amount: Amount = self.amount_at(given, 0)?;
                Box::new(move |scene| Ok(scene.amount(&amount)?.into()))
            }
            (Type::Effects, _) if depth >= DEPTH => {
                return Err(Problem::new(words::effects_too_deep(DEPTH)));
            }
            (Type::Effects, _) => {
                let specs = self.effects(given, problems, depth + 1);
                Box::new(move |scene| Ok(scene.defer(&specs)))
            }
            (Type::Pattern, Some(pattern)) => Pattern::parse(pattern, defs).and_then(|_| as_given())?,
            (Type::CardId, Some(card)) => {
                let face = bare_face(card)?;
                if let Some(among) = declared["from"].str()
                    && !Pattern::parse(among, defs)?.allows_kind(face)
                {
                    return Err(Problem::new(words::card_not_among(card, among)));
                }
                as_given()?
            }
            _ => as_given()?,
        })
    }
}

fn check_is_word(name: &str, given: &Node, problems: &mut Vec<Problem>) {
    if given.exists() && given.str().is_none() {
        problems.push(Problem::new(words::wrong_type(name, "text", given.noun())).at(given.span).strict());
    }
}

fn check_arguments(effect: &str, node: &Node, mut known: Vec<&str>, problems: &mut Vec<Problem>) {
    known.extend(schema::EFFECT.iter().map(|key| key.name));
    for (key, value) in node.entries().filter(|(key, _)| !known.contains(&key.as_str())) {
        problems.push(Problem::new(words::unknown_argument(effect, key)).suggest(key, &known).at(value.key));
    }
}
