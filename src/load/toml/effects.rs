//! Reading the conditions and effects of a TOML skill.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::sync::Arc;

use super::node::{Data, Node};
use super::schema;
use crate::model::defs::{
    Amount, Argument, Condition, Defs, EffectSpec, EventId, Face, Family, Lifetime, Nature, Pattern, Scope,
    Slot, Step, Str, Suit, TimingId, Type, Value, VarId, Who,
};
use crate::model::diag::Problem;

/// The engine's own TOML effects, with their arguments. A game's verbs are effects too.
pub(crate) const EFFECTS: &[(&str, &[&str], &str)] = &[
    ("draw_cards", &["count"], "Draws from the deck."),
    (
        "take_cards",
        &["field"],
        "Takes the cards of the event (by default its `cards`), unless they are in a hand or hidden by now.",
    ),
    ("give_cards", &[], "Gives `who` the cards of the answer."),
    ("set", &["var", "value"], "Sets a variable."),
    ("adjust", &["var", "amount"], "Adds to a variable."),
    (
        "amend",
        &["field", "value", "amount"],
        "Sets a field of the event to a value, or adds an amount to it.",
    ),
    ("cancel", &[], "Cancels the event."),
    ("grant_skill", &["skill", "lasts"], "Gives a skill, for good or until the end of a period."),
    ("revoke_skill", &["skill"], "Takes a skill away."),
    ("skip_phase", &["phase"], "Skips a phase, if it is the turn of `who`."),
];

const COMPARISONS: [(&str, &[Ordering]); 6] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// What the names in one skill's conditions and effects can refer to.
pub(super) struct Context<'a> {
    pub defs: &'a Defs,
    pub root: &'a Node,
    pub timings: &'a [TimingId],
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
            let problem = Problem::new(format!("this is about the skill's {needs}, but it asks for none"));
            problems.push(problem.help(format!("add `{needs} = 1` to the skill")).at(value.span));
        }
    }
}

impl Context<'_> {
    /// The fields that each of the skill's events has.
    fn fields(&self) -> impl Iterator<Item = (&Str, &Slot)> {
        let events = || self.timings.iter().map(|&timing| &self.defs.events[self.defs.timings[timing].event]);
        let first =
            events().take(1).flat_map(|event| event.fields.iter()).map(|(_, name, slot)| (name, slot));
        first.filter(move |(name, _)| events().all(|event| event.fields.find(name).is_some()))
    }

    fn field(&self, name: &str, fits: impl Fn(&Type) -> bool) -> Result<(Str, &Slot), Problem> {
        let fitting = || self.fields().filter(|field| fits(&field.1.ty));
        let found = fitting().find(|field| field.0 == name).map(|(name, slot)| (name.clone(), slot));
        found.ok_or_else(|| {
            Problem::unknown("field of this skill's event", name, fitting().map(|field| field.0))
        })
    }

    fn var(&self, name: &str) -> Result<VarId, Problem> {
        let var = self.defs.vars.need("variable", name)?;
        if self.defs.vars[var].scope == Scope::Card {
            Err(Problem::new(format!("`{name}` is a variable of cards")))
        } else {
            Ok(var)
        }
    }

    fn amount(&self, word: &str) -> Result<Amount, Problem> {
        let numbers =
            || self.defs.vars.iter().filter(|var| var.2.slot.ty == Type::Int && var.2.scope != Scope::Card);
        let found = (word.parse().ok().map(Amount::Fixed))
            .or((word == "picked").then_some(Amount::Picked))
            .or_else(|| self.field(word, |ty| *ty == Type::Int).ok().map(|field| Amount::Field(field.0)))
            .or_else(|| numbers().find(|var| var.1 == word).map(|var| Amount::Var(var.0)))
            .or_else(|| self.defs.zones.find(word).map(Amount::Zone));
        found.ok_or_else(|| {
            let fields = self.fields().filter(|field| field.1.ty == Type::Int).map(|field| field.0);
            let known =
                fields.chain(numbers().map(|var| var.1)).chain(self.defs.zones.names()).map(Str::as_str);
            let problem = Problem::unknown("amount", word, known.chain(["picked"]));
            Problem {
                help: problem
                    .help
                    .or(Some("write a number, `picked`, a field of the event, a variable or a zone".into())),
                ..problem
            }
        })
    }

    fn amount_at(&self, node: &Node, usual: i64) -> Result<Amount, Problem> {
        match &node.data {
            Data::Missing => Ok(Amount::Fixed(usual)),
            Data::Int(number) => Ok(Amount::Fixed(*number)),
            Data::Str(word) => self.amount(word).map_err(|problem| problem.at(node.span)),
            _ => Err(Problem::new(format!("this must be a number, not {}", node.noun())).at(node.span)),
        }
    }

    pub fn condition(&self, text: &str) -> Result<Condition, Problem> {
        let text = text.trim();
        if text.contains(" and ") || text.contains("&&") {
            return Err(Problem::new("write each condition by itself, in a list")
                .help("for example, `when = [\"hand <= 1\", \"hp < 3\"]`"));
        } else if text.contains('=') && COMPARISONS.iter().all(|comparison| !text.contains(comparison.0)) {
            return Err(Problem::new("a condition compares with `==`")
                .help(format!("write `{}`", text.replace('=', "=="))));
        }
        if let Some(inner) = text.strip_prefix("not ").filter(|inner| !inner.trim_start().starts_with("not "))
        {
            return Ok(Condition::Not(Box::new(self.condition(inner)?)));
        }
        if let Some((field, pattern)) = text.split_once(" is ") {
            let (field, _) = self.field(field.trim(), |ty| matches!(ty, Type::Card | Type::Cards))?;
            return Ok(Condition::Matches(field, Arc::new(Pattern::parse(pattern, self.defs)?)));
        }
        let compared = COMPARISONS.into_iter().find_map(|(sign, orderings)| {
            text.split_once(sign).map(|(left, right)| (left.trim(), sign, orderings, right.trim()))
        });
        let (name, sign, value) = match compared {
            None if text == "own_turn" => return Ok(Condition::OwnTurn),
            None => (text, "==", Value::Bool(true)),
            Some((left, sign, orderings, right))
                if self.amount(left).is_ok() || !["==", "!="].contains(&sign) =>
            {
                return Ok(Condition::Compare(self.amount(left)?, orderings, self.amount(right)?));
            }
            Some((left, sign, _, right)) => (left, sign, right.trim_matches(['"', '\'']).into()),
        };
        let condition = match (self.field(name, |_| true), self.var(name)) {
            (Ok((field, slot)), _) => Condition::FieldIs(field, slot.ty.admit(name, value)?),
            (_, Ok(var)) => Condition::VarIs(var, self.defs.vars[var].slot.ty.admit(name, value)?),
            (Err(_), Err(_)) => {
                let known = self.fields().map(|field| field.0).chain(self.defs.vars.names()).map(Str::as_str);
                let problem = Problem::unknown("condition", name, known.chain(["own_turn"]));
                return Err(Problem {
                    help: problem
                        .help
                        .or(Some("write it like `hp <= 2`, `card is red` or `not own_turn`".into())),
                    ..problem
                });
            }
        };
        Ok(if sign == "!=" { Condition::Not(Box::new(condition)) } else { condition })
    }

    fn who(&self, node: &Node) -> Result<Who, Problem> {
        let named = [
            ("owner", Who::Owner),
            ("targets", Who::Picked),
            ("others", Who::Others),
            ("everyone", Who::Everyone),
        ];
        let seats = self.fields().filter(|field| matches!(field.1.ty, Type::Seat | Type::Seats));
        let all: Vec<(&str, Who)> = seats
            .map(|field| (field.0.as_str(), Who::Field(field.0.clone())))
            .filter(|field| field.0 != "targets")
            .chain(named)
            .collect();
        let word = node.str().map_or("owner", Str::as_str);
        let found = all.iter().find(|who| who.0 == word).map(|who| who.1.clone());
        found.ok_or_else(|| Problem::unknown("seat", word, all.iter().map(|who| who.0)).at(node.span))
    }

    pub fn specs(&self, list: &Node, problems: &mut Vec<Problem>, depth: usize) -> Arc<[EffectSpec]> {
        let mut specs = Vec::new();
        for node in list.items() {
            let span = if node["type"].exists() { node["type"].span } else { node.span };
            match (self.who(&node["who"]), self.step(node, problems, depth)) {
                (Ok(who), Ok(step)) => specs.push(EffectSpec { who, step, span }),
                (who, step) => {
                    problems.extend(who.err().into_iter().chain(step.err()).map(|problem| problem.at(span)))
                }
            }
        }
        specs.into()
    }

    fn step(&self, node: &Node, problems: &mut Vec<Problem>, depth: usize) -> Result<Step, Problem> {
        let defs = self.defs;
        let ty = node["type"].str().ok_or_else(|| {
            Problem::new("an effect needs a `type`")
                .help("write it like `{ type = \"draw_cards\", count = 1 }`")
        })?;
        let verbs = || defs.verb_effects();
        let (own, verb) = (EFFECTS.iter().find(|effect| effect.0 == ty), verbs().find(|verb| verb.1 == ty));
        let keys: Vec<&str> = match (verb, own) {
            (Some(verb), _) => verb.2.fields.names().skip(1).map(Str::as_str).collect(),
            (None, Some(own)) => own.1.to_vec(),
            (None, None) => {
                return Err(Problem::unknown(
                    "effect",
                    ty,
                    EFFECTS.iter().map(|effect| effect.0).chain(verbs().map(|verb| verb.1.as_str())),
                ));
            }
        };
        let known = || keys.iter().copied().chain(schema::EFFECT.iter().map(|key| key.0));
        for (key, value) in node.entries().filter(|(key, _)| !known().any(|known| known == *key)) {
            problems.push(Problem::unknown(&format!("argument of `{ty}`,"), key, known()).at(value.key));
        }
        if let Some(verb) = verb {
            return self.perform(verb.0, node, problems, depth);
        }
        fn named<T>(
            node: &Node,
            key: &str,
            find: impl FnOnce(&str) -> Result<T, Problem>,
        ) -> Result<T, Problem> {
            let name = node[key]
                .str()
                .ok_or_else(|| Problem::new(format!("this effect needs `{key}`, in quotes")))?;
            find(name).map_err(|problem| problem.at(node[key].span))
        }
        let value = |slot: &Slot| {
            slot.ty.admit("value", node["value"].scalar()).map_err(|problem| {
                if node["value"].exists() { problem.at(node["value"].span) } else { problem }
            })
        };
        let skill = || named(node, "skill", |id| defs.skills.need("skill", id));
        Ok(match ty.as_str() {
            "draw_cards" if node["count"].int().is_some_and(i64::is_negative) => {
                return Err(Problem::new("`count` cannot be negative").at(node["count"].span));
            }
            "draw_cards" => Step::Draw(self.amount_at(&node["count"], 1)?),
            "take_cards" => Step::Take(
                self.field(node["field"].str().map_or("cards", Str::as_str), |ty| {
                    matches!(ty, Type::Card | Type::Cards)
                })?
                .0,
            ),
            "give_cards" => Step::Give,
            "set" => named(node, "var", |id| self.var(id))
                .and_then(|var| Ok(Step::Set(var, value(&defs.vars[var].slot)?)))?,
            "adjust" => {
                let var = named(node, "var", |id| {
                    self.var(id).and_then(|var| defs.vars[var].slot.ty.admit(id, Value::Int(0)).map(|_| var))
                })?;
                Step::Adjust(var, self.amount_at(&node["amount"], 1)?)
            }
            "amend" if node["amount"].exists() => Step::Increase(
                named(node, "field", |id| self.field(id, |ty| *ty == Type::Int))?.0,
                self.amount_at(&node["amount"], 0)?,
            ),
            "amend" => named(node, "field", |id| self.field(id, |_| true))
                .and_then(|(field, slot)| Ok(Step::Amend(field, value(slot)?)))?,
            "cancel" if self.timings.is_empty() => {
                return Err(Problem::new("only a skill with `on` has an event to cancel"));
            }
            "cancel" => Step::Cancel,
            "grant_skill" => Step::Grant(
                skill()?,
                if node["lasts"].exists() { named(node, "lasts", Lifetime::parse)? } else { Lifetime::Game },
            ),
            "revoke_skill" => Step::Revoke(skill()?),
            _ => Step::Skip(named(node, "phase", |id| defs.phases.need("phase", id))?),
        })
    }

    fn perform(
        &self,
        verb: EventId,
        node: &Node,
        problems: &mut Vec<Problem>,
        depth: usize,
    ) -> Result<Step, Problem> {
        let (defs, id) = (self.defs, self.defs.events.name(verb));
        let declared = &self.root["verb"][id.as_str()];
        let only_on: Vec<&str> = declared["only_on"].words().map(|(timing, _)| timing.as_str()).collect();
        if !only_on.is_empty()
            && (self.timings.is_empty()
                || self.timings.iter().any(|&timing| !only_on.contains(&defs.timings.name(timing).as_str())))
        {
            return Err(Problem::new(format!(
                "`{id}` works only with `on = \"{}\"`",
                only_on.join("\"` or `\"")
            )));
        }
        let mut argument = |name: &Str, slot: &Slot| {
            let (given, field) = (&node[name.as_str()], &declared["fields"][name.as_str()]);
            let fixed = || slot.ty.admit(name, given.scalar()).map(Argument::Fixed);
            let argument = match (&slot.ty, given.str()) {
                (ty, _) if !given.exists() && (*ty == Type::CardId || field["required"].flag()) => {
                    return Err(Problem::new(format!("`{id}` needs `{name}`")));
                }
                (Type::Seat | Type::Seats, _) if given.exists() || field["owner"].flag() => {
                    self.who(given).map(if slot.ty == Type::Seat { Argument::Seat } else { Argument::Seats })
                }
                _ if !given.exists() => Ok(Argument::Fixed(slot.value.clone())),
                (Type::Card, Some(card)) => defs.kind(Family::Card, card).map(|kind| {
                    let card = crate::model::defs::Card {
                        face: Face::new(kind, Suit::None, 0),
                        real: Default::default(),
                        made: true,
                        skill: None,
                    };
                    Argument::Fixed(card.into())
                }),
                (Type::Int, _) => self.amount_at(given, 0).map(Argument::Amount),
                (Type::Effects, _) if depth < 16 => {
                    Ok(Argument::Effects(self.specs(given, problems, depth + 1)))
                }
                (Type::Effects, _) => Err(Problem::new("effects are nested more than 16 deep")),
                (Type::Pattern, Some(pattern)) => Pattern::parse(pattern, defs).and_then(|_| fixed()),
                (Type::CardId, Some(card)) => {
                    defs.kind(Family::Card, card).and_then(|kind| match field["from"].str() {
                        Some(among)
                            if !Pattern::parse(among, defs)?.allows_kind(Face::new(kind, Suit::None, 0)) =>
                        {
                            Err(Problem::new(format!("`{card}` is not a `{among}`")))
                        }
                        _ => fixed(),
                    })
                }
                _ => fixed(),
            };
            argument.map_err(|problem| problem.at(given.span))
        };
        let arguments = defs.events[verb].fields.iter().skip(1).map(|(_, name, slot)| argument(name, slot));
        Ok(Step::Perform(verb, arguments.collect::<Result<_, _>>()?))
    }
}

impl Defs {
    /// The verbs that act on a seat, and so can be TOML effects.
    pub fn verb_effects(&self) -> impl Iterator<Item = (EventId, &Str, &crate::model::defs::Event)> {
        let on_seat = |event: &crate::model::defs::Event| {
            event.fields.iter().next().is_some_and(|field| field.2.ty == Type::Seat)
        };
        self.events
            .iter()
            .filter(move |(_, _, event)| matches!(event.nature, Nature::Verb { .. }) && on_seat(event))
    }
}
