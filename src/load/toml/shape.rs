//! The shape that a TOML value must have. One description checks files, and becomes the JSON
//! Schema and the reference.

use serde_json::{Value as Json, json};

use super::node::{Data, Node};
use crate::model::diag::{Lang, Problem, words};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    pub name: &'static str,
    pub schema: Schema,
    pub doc: &'static str,
}

pub(crate) const fn key(name: &'static str, schema: Schema, doc: &'static str) -> Key {
    Key { name, schema, doc }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Schema {
    Bool,
    Int(i64, i64),
    Str,
    Word(&'static [&'static str]),
    List(&'static Schema),
    /// Any ids, each with a value of one shape.
    Map(&'static Schema),
    /// All of these groups of keys, and no others.
    Table(&'static [&'static [Key]]),
    /// These keys, and others that whoever reads it will check.
    Open(&'static [Key]),
    Either(&'static [Schema]),
    Any,
}

pub(crate) const INT: Schema = Schema::Int(i64::MIN, i64::MAX);
pub(crate) const WORDS: Schema = Schema::Either(&[Schema::Str, Schema::List(&Schema::Str)]);
pub(crate) const TEXT: Schema = Schema::Either(&[
    Schema::Str,
    Schema::Table(&[&[key("en", Schema::Str, "In English."), key("zh", Schema::Str, "In Chinese.")]]),
]);

impl Schema {
    pub fn keys(self) -> Vec<&'static Key> {
        match self {
            Self::Table(groups) => groups.iter().copied().flatten().collect(),
            Self::Open(keys) => keys.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The shapes that a value, or each item of a list, may have.
    pub fn forms(self) -> Vec<Self> {
        match self {
            Self::List(shape) => shape.forms(),
            Self::Either(shapes) => shapes.iter().flat_map(|shape| shape.forms()).collect(),
            other => vec![other],
        }
    }

    /// The shape of what lies under a key.
    pub fn under(self, name: &str) -> Option<Self> {
        self.forms().into_iter().find_map(|form| match form {
            Self::Map(shape) => Some(*shape),
            table => table.keys().iter().find(|key| key.name == name).map(|key| key.schema),
        })
    }

    fn takes(self, data: &Data) -> bool {
        match (self, data) {
            (Self::Either(shapes), _) => shapes.iter().any(|shape| shape.takes(data)),
            (Self::Any, data) => !matches!(data, Data::Other(_)),
            (Self::Bool, Data::Bool(_))
            | (Self::Int(..), Data::Int(_))
            | (Self::Str | Self::Word(_), Data::Str(_))
            | (Self::List(_), Data::List(_))
            | (Self::Map(_) | Self::Table(_) | Self::Open(_), Data::Table(_)) => true,
            _ => false,
        }
    }

    pub fn noun(self) -> String {
        match self {
            Self::Bool => "true or false".into(),
            Self::Int(..) => "a whole number".into(),
            Self::Str => "text".into(),
            Self::Word(words) => words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", "),
            Self::List(_) => "a list".into(),
            Self::Map(_) | Self::Table(_) | Self::Open(_) => "a table".into(),
            Self::Either(shapes) => shapes.iter().map(|shape| shape.noun()).collect::<Vec<_>>().join(" or "),
            Self::Any => "a number, text, true or false, a list or a table".into(),
        }
    }

    /// Reports what does not fit and takes it out, so that whatever reads the rest can trust it.
    /// Says whether the value itself may stay.
    pub fn check(self, name: &str, node: &mut Node, problems: &mut Vec<Problem>) -> bool {
        let problem = match (self, &mut node.data) {
            (_, data) if !self.takes(data) => {
                let problem = Problem::new(words::wrong_type(name, self.noun(), node.noun()));
                match &node.data {
                    Data::Str(text) if text.parse::<i64>().is_ok() || text.parse::<bool>().is_ok() => {
                        problem.help(words::help_no_quotes())
                    }
                    Data::Str(text) if matches!(self, Self::List(_)) => {
                        problem.help(words::help_write_list(text))
                    }
                    _ => problem,
                }
            }
            (Self::Either(shapes), data) => {
                let shape = shapes.iter().find(|shape| shape.takes(data));
                return shape.is_some_and(|shape| shape.check(name, node, problems));
            }
            (Self::Int(least, most), Data::Int(number)) if !(least..=most).contains(number) => {
                Problem::new(words::out_of_range(name, least, most))
            }
            (Self::Word(words), Data::Str(word)) if !words.contains(&word.as_str()) => {
                Problem::unknown(&format!("`{name}` value"), word, words)
            }
            (Self::List(shape), Data::List(items)) => {
                items.retain_mut(|item| shape.check(name, item, problems));
                return true;
            }
            (Self::Map(shape), Data::Table(table)) => {
                table.retain(|key, item| shape.check(key, item, problems));
                return true;
            }
            (Self::Table(_) | Self::Open(_), Data::Table(table)) => {
                let keys = self.keys();
                table.retain(|key, item| match keys.iter().find(|known| known.name == key) {
                    Some(known) => known.schema.check(key, item, problems),
                    None if matches!(self, Self::Open(_)) => Self::Any.check(key, item, problems),
                    None => {
                        problems.push(
                            Problem::unknown("key", key, keys.iter().map(|known| known.name)).at(item.key),
                        );
                        false
                    }
                });
                return true;
            }
            _ => return true,
        };
        problems.push(problem.at(node.span));
        false
    }

    pub fn json_schema(self, lang: Lang) -> Json {
        match self {
            Self::Bool => json!({ "type": "boolean" }),
            Self::Int(i64::MIN, i64::MAX) => json!({ "type": "integer" }),
            Self::Int(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
            Self::Str => json!({ "type": "string" }),
            Self::Word(words) => json!({ "enum": words }),
            Self::List(shape) => json!({ "type": "array", "items": shape.json_schema(lang) }),
            Self::Map(shape) => json!({ "type": "object", "additionalProperties": shape.json_schema(lang) }),
            Self::Table(_) | Self::Open(_) => {
                let property = |&&Key { name: key, schema: shape, doc }: &&Key| {
                    let mut schema = shape.json_schema(lang);
                    schema["description"] = words::phrasebook::description(doc, lang).into();
                    (key.to_owned(), schema)
                };
                let properties: serde_json::Map<_, _> = self.keys().iter().map(property).collect();
                json!({ "type": "object", "properties": properties, "additionalProperties": matches!(self, Self::Open(_)) })
            }
            Self::Either(shapes) => {
                json!({ "anyOf": shapes.iter().map(|shape| shape.json_schema(lang)).collect::<Vec<_>>() })
            }
            Self::Any => json!({}),
        }
    }
}
