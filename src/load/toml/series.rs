//! Numbered zones: one entry with a `count` becomes `column1`, `column2` and so on.

use indexmap::IndexMap;

use super::node::{Data, Node};
use crate::model::defs::{Id, Str, core, limits};
use crate::model::diag::{Problem, words};

/// The key under which each numbered zone keeps the id that it was declared with. No file can have it.
pub(super) const SERIES: &str = "<series>";

pub(super) fn expand(root: &mut Node, problems: &mut Vec<Problem>) {
    let Some(zones) = root.table_mut().and_then(|root| root.get_mut("zone")?.table_mut()) else { return };
    let declared = std::mem::take(zones);
    for (index, (id, node)) in declared.iter().enumerate() {
        let count = node["count"].count().unwrap_or(0);
        let taken =
            (1..=count).map(|number| format!("{id}{number}")).find(|own| declared.contains_key(own.as_str()));
        let mistake = match taken {
            _ if count == 0 => None,
            _ if index <= core::ROLE.index() => Some(words::zone_cannot_be_numbered(id)),
            _ if zones.len() + count > limits::ZONES => Some(words::too_many_entries(limits::ZONES, "zone")),
            taken => taken.map(words::numbered_zone_taken),
        };
        if count == 0 || mistake.is_some() {
            problems.extend(mistake.map(|message| Problem::new(message).at(node["count"].key)));
            zones.insert(id.clone(), node.clone());
            continue;
        }
        let text = |text: String| Node { data: Data::Str(text.into()), ..*node };
        let name = node["name"].text_or(id);
        for number in 1..=count {
            let names: IndexMap<Str, Node> = IndexMap::from([
                ("en".into(), text(format!("{} {number}", name.en))),
                ("zh".into(), text(format!("{}{number}", name.zh))),
            ]);
            let mut one = node.clone();
            if let Some(keys) = one.table_mut() {
                keys.insert("name".into(), Node { data: Data::Table(names), ..*node });
                keys.insert(SERIES.into(), text(id.to_string()));
            }
            zones.insert(format!("{id}{number}").into(), one);
        }
    }
}
