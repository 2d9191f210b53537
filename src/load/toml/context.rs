//! What the words of a TOML skill refer to: its conditions, amounts, seats, fields and variables.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::sync::Arc;

use super::node::{Data, Node};
use crate::model::defs::{
    Amount, Condition, Defs, Pattern, Scope, Slot, Str, TimingId, Type, Value, VarId, Who,
};
use crate::model::diag::{Problem, words};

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

impl Context<'_> {
    /// The fields that each of the skill's events has.
    fn fields(&self) -> impl Iterator<Item = (&Str, &Slot)> {
        let events = || self.timings.iter().map(|&timing| &self.defs.events[self.defs.timings[timing].event]);
        let first =
            events().take(1).flat_map(|event| event.fields.iter()).map(|(_, name, slot)| (name, slot));
        first.filter(move |(name, _)| events().all(|event| event.fields.find(name).is_some()))
    }

    pub fn field(&self, name: &str, fits: impl Fn(&Type) -> bool) -> Result<(Str, &Slot), Problem> {
        let fitting = || self.fields().filter(|field| fits(&field.1.ty));
        let found = fitting().find(|field| field.0 == name).map(|(name, slot)| (name.clone(), slot));
        found.ok_or_else(|| {
            Problem::unknown("field of this skill's event", name, fitting().map(|field| field.0))
        })
    }

    pub fn var(&self, name: &str) -> Result<VarId, Problem> {
        let var = self.defs.vars.need("variable", name)?;
        if self.defs.vars[var].scope == Scope::Card {
            Err(Problem::new(words::card_variable(name)))
        } else {
            Ok(var)
        }
    }

    fn amount(&self, word: &str) -> Result<Amount, Problem> {
        let numbers = || {
            self.defs.vars.iter().filter(|(_, _, var)| var.slot.ty == Type::Int && var.scope != Scope::Card)
        };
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
            Problem { help: problem.help.or(Some(words::help_amount())), ..problem }
        })
    }

    pub fn amount_at(&self, node: &Node, usual: i64) -> Result<Amount, Problem> {
        match &node.data {
            Data::Missing => Ok(Amount::Fixed(usual)),
            Data::Int(number) => Ok(Amount::Fixed(*number)),
            Data::Str(word) => self.amount(word).map_err(|problem| problem.at(node.span)),
            _ => Err(Problem::new(words::amount_not_number(node.noun())).at(node.span)),
        }
    }

    pub fn condition(&self, text: &str) -> Result<Condition, Problem> {
        let text = text.trim();
        if text.contains(" and ") || text.contains("&&") {
            return Err(Problem::new(words::joined_conditions()).help(words::help_condition_list()));
        } else if text.contains('=') && COMPARISONS.iter().all(|comparison| !text.contains(comparison.0)) {
            return Err(Problem::new(words::single_equals()).help(words::help_write(text.replace('=', "=="))));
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
                return Err(Problem { help: problem.help.or(Some(words::help_condition())), ..problem });
            }
        };
        Ok(if sign == "!=" { Condition::Not(Box::new(condition)) } else { condition })
    }

    pub fn who(&self, node: &Node) -> Result<Who, Problem> {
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
}
