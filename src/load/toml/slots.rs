//! Typed slots: options, attributes, variables and the fields of events.

use std::cmp::Ordering;

use super::node::{Data, Node};
use super::{Builder, merge};
use crate::model::defs::{Slot, Str, Type, Value};
use crate::model::diag::{Problem, words};

impl Node {
    /// A number, a flag or text, as a value.
    pub fn scalar(&self) -> Value {
        match &self.data {
            Data::Bool(flag) => (*flag).into(),
            Data::Int(number) => (*number).into(),
            Data::Str(text) => text.into(),
            Data::Missing => Value::None,
            _ => Value::List(Default::default()),
        }
    }
}

impl Builder<'_> {
    fn type_named(&self, name: &str) -> Result<Type, Problem> {
        let choices =
            || self.defs.attributes.iter().filter(|(_, _, slot)| matches!(slot.ty, Type::Choice(_)));
        let plain = Type::NAMED.into_iter().find(|named| named.0 == name).map(|named| named.1);
        plain
            .or_else(|| choices().find(|choice| choice.1 == name).map(|(_, _, choice)| choice.ty.clone()))
            .ok_or_else(|| {
                Problem::unknown(
                    "type",
                    name,
                    Type::NAMED.iter().map(|named| named.0).chain(choices().map(|choice| choice.1.as_str())),
                )
            })
    }

    pub(super) fn read_type(&mut self, node: &Node) -> Option<Type> {
        let ty = self.type_named(node.str()?);
        self.note(ty, node.span)
    }

    /// A bare string is the name of a type, or where `free_text` allows, a default.
    pub(super) fn slot(&mut self, id: &Str, node: &Node, free_text: bool) -> Slot {
        self.check_id(id, node.key);
        self.defs.declared_at.insert(id.clone(), node.key);
        let is_type = node.str().is_some_and(|name| !free_text || self.type_named(name).is_ok());
        let missing = &node[""];
        let (ty, choices, default) = match node.data {
            Data::Table(_) => (&node["type"], &node["choices"], &node["default"]),
            Data::List(_) => (missing, node, missing),
            _ if is_type => (node, missing, missing),
            _ => (missing, missing, node),
        };
        let ty = match (self.read_type(ty), &default.data) {
            _ if choices.exists() => Type::Choice(choices.words().map(|(word, _)| word.clone()).collect()),
            (Some(ty), _) => ty,
            (None, Data::Bool(_)) => Type::Bool,
            (None, Data::Str(_)) => Type::Text,
            (None, _) => Type::Int,
        };
        let value = match choices.items().first().filter(|_| !default.exists()).unwrap_or(default) {
            given if given.exists() => self.note(ty.admit(id, given.scalar()), given.span),
            _ => None,
        };
        Slot {
            name: node["name"].text_or(id),
            text: node["text"].text_or(""),
            value: value.unwrap_or_else(|| ty.empty()),
            ty,
        }
    }

    pub(super) fn options(&mut self, patched: &[(Str, Node)], typed: &[(String, String)]) {
        let root = self.root;
        for (id, node) in root["options"].entries() {
            let slot = self.slot(id, node, true);
            self.defs.options.add(id.clone(), slot);
        }
        for (id, node) in root["options"].entries() {
            let default = self.defs.options.get(id).map(|option| option.value.clone()).unwrap_or_default();
            if let (Value::Int(_), Err(problem)) = (&default, self.set_option(id, default.clone())) {
                let span = if node["default"].exists() { node["default"].span } else { node.key };
                self.problems.push(problem.at(span).strict());
            }
        }
        for (id, node) in patched {
            let set = self.set_option(id, node.scalar());
            self.note(set, node.span);
        }
        for (id, text) in typed {
            let value = match self.defs.options.get(id).map(|option| &option.ty) {
                Some(Type::Int) => text.trim().parse::<i64>().ok().map(Value::from),
                Some(Type::Bool) => text.trim().to_lowercase().parse::<bool>().ok().map(Value::from),
                _ => None,
            };
            if let Err(problem) = self.set_option(id, value.unwrap_or_else(|| text.as_str().into())) {
                self.problems.push(Problem {
                    message: words::cannot_set(format!("{id}={text}"), problem.message),
                    ..problem
                });
            }
        }
        self.check_between_options(patched, typed);
    }

    /// Holds each option to the bounds that other options give it, and blames whoever set either last.
    fn check_between_options(&mut self, patched: &[(Str, Node)], typed: &[(String, String)]) {
        for (id, node) in self.root["options"].entries() {
            for (key, wrong, bound) in
                [("least", Ordering::Less, "at least"), ("most", Ordering::Greater, "at most")]
            {
                let Some(other) = self.look_up(&node[key], |defs, other| defs.options.need("option", other))
                else {
                    continue;
                };
                let options = &self.defs.options;
                let other_id = self.defs.options.name(other);
                let ours = options.get(id).map_or(0, |option| option.value.int());
                let theirs = options[other].value.int();
                if ours.cmp(&theirs) != wrong {
                    continue;
                }
                let message = words::option_against_option(id, ours, bound, other_id, theirs);
                let is_either = |name: &str| name == id || name == other_id;
                let patch = patched
                    .iter()
                    .rfind(|(name, _)| is_either(name))
                    .map_or(node[key].span, |(_, patch)| patch.span);
                self.problems.push(match typed.iter().rfind(|(name, _)| is_either(name)) {
                    Some((name, text)) => Problem::new(words::cannot_set(format!("{name}={text}"), message)),
                    None => Problem::new(message).at(patch),
                });
            }
        }
    }

    fn set_option(&mut self, id: &str, value: Value) -> Result<(), Problem> {
        let index = self.defs.options.need("option", id)?;
        let node = &self.root["options"][id];
        let value = self.defs.options[index].ty.admit(id, value)?;
        match (&value, node["least"].int(), node["most"].int()) {
            (Value::Int(number), Some(least), _) if *number < least => {
                Err(Problem::new(words::at_least(id, least)))
            }
            (Value::Int(number), _, Some(most)) if *number > most => {
                Err(Problem::new(words::at_most(id, most)))
            }
            (Value::Text(word), ..) if word.is_empty() && merge::is_choice(node) => {
                Err(Problem::new(words::option_empty(id)))
            }
            _ => {
                self.defs.options[index].value = value;
                Ok(())
            }
        }
    }

    pub(super) fn attributes(&mut self) {
        let root = self.root;
        for (id, node) in root["attribute"].entries() {
            let mut slot = self.slot(id, node, true);
            if let Type::Choice(words) = &mut slot.ty {
                for (word, choice) in root[id.as_str()].entries() {
                    words.push(word.clone());
                    self.defs.texts.add(word.clone(), choice["name"].text_or(word));
                }
            }
            let index = self.defs.attributes.add(id.clone(), slot);
            if node["shown"].bool() != Some(false) {
                self.defs.shown_attributes.push(index);
            }
        }
    }
}
