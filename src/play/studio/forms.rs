//! Changing a TOML file from a form, with its comments and its layout kept.

use serde::Deserialize;
use serde_json::Value as Json;
use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};

use super::Studio;
use super::files::version_of;
use crate::load::{Data, Node};
use crate::model::diag::{Error, words};

#[derive(Deserialize)]
pub(super) struct Change {
    /// Keys, and places in lists. The place after a list's end adds to it.
    at: Vec<Json>,
    /// With none, what is there is taken out.
    value: Json,
}

/// So many levels of tables, as in `[patch.hero.ID]`, may have headers of their own.
fn headers_for(at: &[Json]) -> usize {
    match at.first().and_then(Json::as_str) {
        Some("patch") => 3,
        _ => 2,
    }
}

pub(super) fn as_json(node: &Node) -> Json {
    match &node.data {
        Data::Bool(flag) => (*flag).into(),
        Data::Int(number) => (*number).into(),
        Data::Str(text) => text.as_str().into(),
        Data::List(items) => items.iter().map(as_json).collect(),
        Data::Table(table) => table.iter().map(|(key, item)| (key.as_str(), as_json(item))).collect(),
        Data::Missing | Data::Other(_) => Json::Null,
    }
}

fn as_value(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map(Value::from).or(number.as_f64().map(Value::from))?,
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().filter_map(as_value).collect(),
        Json::Object(keys) => keys.iter().filter_map(|(key, item)| Some((key, as_value(item)?))).collect(),
    })
}

fn empty_table(has_header: bool) -> Item {
    let mut table = Table::new();
    table.set_implicit(true);
    if has_header { Item::Table(table) } else { InlineTable::new().into() }
}

/// The comment at the end of a line is kept with the item that follows it, so it must not go with that one.
fn remove_from(list: &mut toml_edit::Array, place: usize) {
    let before = list.remove(place).decor().prefix().cloned().unwrap_or_default();
    if let Some(next) = list.get_mut(place) {
        next.decor_mut().set_prefix(before);
    } else if before.as_str().is_some_and(|text| text.contains('\n')) {
        list.set_trailing(before);
    }
}

/// A file's opening comment, which would otherwise go with its first key, and the rest.
fn split_opening(text: &str) -> (&str, &str) {
    let end = text.find("\n\n").filter(|&end| text[..end].lines().all(|line| line.starts_with('#')));
    text.split_at(end.map_or(0, |end| end + 2))
}

/// Gives nothing where the file is not shaped as the change expects.
fn apply(item: &mut Item, at: &[Json], value: &Json, headers: usize) -> Option<()> {
    let Some((step, rest)) = at.split_first() else {
        let mut new = as_value(value)?;
        // A table that has a header keeps it, and the comments about it.
        if let (Some(table), Some(keys)) = (item.as_table_mut(), value.as_object()) {
            table.retain(|key, _| keys.contains_key(key));
            table.set_implicit(false);
            return keys.iter().try_for_each(|(key, value)| apply(item, &[key.as_str().into()], value, 0));
        } else if let Some(old) = item.as_value() {
            *new.decor_mut() = old.decor().clone();
        }
        *item = new.into();
        return Some(());
    };
    let is_removal = value.is_null();
    if let Some(place) = step.as_u64().map(|place| place as usize) {
        match item {
            Item::Value(Value::Array(list)) if is_removal && rest.is_empty() && place < list.len() => {
                remove_from(list, place)
            }
            Item::ArrayOfTables(list) if is_removal && rest.is_empty() && place < list.len() => {
                drop(list.remove(place))
            }
            Item::Value(Value::Array(list)) if place == list.len() => list.push(as_value(value)?),
            Item::ArrayOfTables(list) if place == list.len() => {
                list.push(as_value(value)?.as_inline_table()?.clone().into_table())
            }
            _ => apply(item.get_mut(place)?, rest, value, 0)?,
        }
        return Some(());
    }
    let (key, has_header) =
        (step.as_str()?, headers > 0 && item.as_table().is_some_and(|table| !table.is_dotted()));
    let table = item.as_table_like_mut()?;
    if is_removal && (rest.is_empty() || !table.contains_key(key)) {
        table.remove(key);
        return Some(());
    }
    if !table.contains_key(key) {
        let new = match rest.first() {
            Some(next) if next.is_u64() => toml_edit::Array::new().into(),
            None if !value.is_object() => as_value(value)?.into(),
            _ => empty_table(has_header),
        };
        table.insert(key, new);
    }
    apply(table.get_mut(key)?, rest, value, headers.saturating_sub(1))
}

impl Studio<'_> {
    /// Changes the file as it is now, and saves it.
    pub(super) fn edit(&self, path: &str, changes: Vec<Change>) -> Result<Json, Error> {
        let file = self.file(path)?;
        let version = version_of(&file)?;
        let text = file.read()?.text;
        let (opening, rest) = split_opening(&text);
        let mut document: DocumentMut =
            rest.parse().map_err(|_| Error::plain(words::form_needs_syntax(path)))?;
        for Change { at, value } in changes {
            let refusal = || {
                Error::plain(words::form_cannot_set(
                    at.iter().filter_map(Json::as_str).collect::<Vec<_>>().join("."),
                ))
            };
            if at.is_empty() && !value.is_object() {
                return Err(refusal());
            }
            apply(document.as_item_mut(), &at, &value, headers_for(&at)).ok_or_else(refusal)?;
        }
        self.save_text(path, &format!("{opening}{document}"), version.as_deref())
    }
}
