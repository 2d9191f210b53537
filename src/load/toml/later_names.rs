//! New names never break a pack. Where files with an older `api` declare a name that newer files
//! have too, the older ones keep it, and the newer ones are read as if they had used another.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::node::{Data, Node};
use super::schema;
use crate::load::is_in_word;
use crate::load::script::{self, Renames, ScriptUnit};
use crate::model::defs::{Api, Str, core, first_names};
use crate::model::diag::{Problem, Sources, Span, words};

/// Keys whose values are for people to read, or name other files.
const NOT_NAMES: [&str; 10] =
    ["name", "text", "about", "how_to_play", "sheet", "id", "game", "packs", "skills_from", "based_on"];

/// Fills in each unit's `renames`, and applies them to its TOML and to the prelude. Gives the
/// engine's own names that had to give way, with what they are called instead.
pub(super) fn make_way(
    prelude: &mut Node,
    units: &mut [ScriptUnit],
    files: &mut [Vec<Node>],
    sources: &Sources,
    problems: &mut Vec<Problem>,
) -> FxHashMap<Str, Str> {
    let mut displaced = FxHashMap::default();
    if units.iter().all(|unit| unit.api == Api::LATEST) {
        return displaced;
    }
    let declared: Vec<Declared> =
        units.iter().zip(&*files).map(|(unit, files)| Declared::of(unit, files, sources)).collect();
    let unused = |name: &str, api: Api| {
        let mut other = format!("{name}_{}", api.0);
        while declared.iter().any(|names| names.find(&other).is_some()) {
            other.push('_');
        }
        other
    };
    let mut engines = Renames::default();
    for name in core::LATER_NAMES.split_whitespace().chain(script::later_names()) {
        if declared
            .iter()
            .zip(&*units)
            .any(|(names, unit)| unit.api == Api::FIRST && names.find(name).is_some())
        {
            let other = unused(name, Api::LATEST);
            engines.insert(name, &other);
            // A pack is written for its game, and so means the game's own thing by that name.
            if units[0].api > Api::FIRST || declared[0].find(name).is_none() {
                for unit in units.iter_mut().filter(|unit| unit.api > Api::FIRST) {
                    unit.renames.insert(name, &other);
                }
            }
            displaced.insert(name.into(), other.into());
        }
    }
    rename_file(prelude, &engines);
    // `spare` is a key of cards, so here it is the older attribute that has to give way.
    let has_spare = |files: &Vec<Node>| files.iter().any(|file| file["attribute"]["spare"].exists());
    if units.iter().zip(&*files).any(|(unit, files)| unit.api == Api::FIRST && has_spare(files)) {
        let other = unused("spare", Api::FIRST);
        for unit in units.iter_mut().filter(|unit| unit.api == Api::FIRST) {
            unit.renames.insert("spare", &other);
        }
    }
    for (index, own) in declared.iter().enumerate() {
        let api = units[index].api;
        let older: Vec<&Declared> =
            declared.iter().zip(&*units).filter(|(_, unit)| unit.api < api).map(|(names, _)| names).collect();
        // A pack's functions are private, so only the game's can be in another's way.
        let functions = own.functions.iter().filter(|_| index == 0);
        // So can a field, where an older pack has patched in one of that name.
        let fields =
            own.fields.iter().filter(|(name, _)| older.iter().any(|older| older.patched.contains_key(*name)));
        for (name, &span) in own.ids.iter().chain(functions).chain(fields) {
            let Some(rival) =
                older.iter().find_map(|older| older.find(name).or(older.patched.get(name).copied()))
            else {
                continue;
            };
            if first_names(&units[index].id).is_some_and(|names| names.contains(&name.as_str())) {
                continue;
            }
            let other = unused(name, api);
            if index > 0 {
                let place = sources.place(rival);
                let problem = Problem::new(words::renamed_for_older(name, place, &other));
                problems.push(problem.help(words::help_older_keeps_name()).at(span).warning());
            }
            for unit in units.iter_mut().filter(|unit| unit.api >= api) {
                unit.renames.insert(name, &other);
            }
        }
    }
    for (unit, files) in units.iter().zip(files).filter(|(unit, _)| !unit.renames.is_empty()) {
        files.iter_mut().for_each(|file| rename_file(file, &unit.renames));
    }
    displaced
}

/// The names that one game or pack brings, apart from those that it says it replaces.
#[derive(Default)]
struct Declared {
    ids: BTreeMap<Str, Span>,
    functions: BTreeMap<Str, Span>,
    /// The fields of its own events, and those that it patches into others.
    fields: BTreeMap<Str, Span>,
    patched: BTreeMap<Str, Span>,
}

impl Declared {
    fn of(unit: &ScriptUnit, files: &[Node], sources: &Sources) -> Self {
        let mut declared = Self::default();
        for (_, section) in files.iter().flat_map(Node::entries).filter(|(key, _)| declares(key)) {
            for (id, node) in section.entries() {
                declared.ids.insert(id.clone(), node.key);
                declared.ids.extend(node["timings"].entries().map(|(id, timing)| (id.clone(), timing.key)));
            }
        }
        for file in files {
            for (names, root) in [(&mut declared.fields, file), (&mut declared.patched, &file["patch"])] {
                let events =
                    ["event", "verb", "query"].into_iter().flat_map(|section| root[section].entries());
                names.extend(
                    events
                        .flat_map(|(_, event)| event["fields"].entries())
                        .map(|(name, field)| (name.clone(), field.key)),
                );
            }
        }
        for file in unit.scripts() {
            let text = sources.text(file);
            for sign in ["fn ", "rule(\"", "lasting(\""] {
                let names = if sign == "fn " { &mut declared.functions } else { &mut declared.ids };
                for (at, _) in text.match_indices(sign) {
                    let start = at + sign.len();
                    let name = text[start..].split(|c| !is_in_word(c)).next().unwrap_or_default();
                    if !name.is_empty() && !text[..at].ends_with(is_in_word) {
                        names.insert(name.into(), Span::new(file, start..start + name.len()));
                    }
                }
            }
        }
        for (name, _) in files.iter().flat_map(|file| file["replace"].words()) {
            declared.ids.remove(name);
            declared.functions.remove(name);
        }
        declared
    }

    fn find(&self, name: &str) -> Option<Span> {
        self.ids.get(name).or(self.functions.get(name)).copied()
    }
}

fn is_section(key: &str) -> bool {
    [true, false].into_iter().flat_map(schema::keys).copied().flatten().any(|known| known.name == key)
}

/// A section that the schema does not know adds words to an attribute, as `[kingdom]` does.
fn declares(key: &str) -> bool {
    !["look", "label"].contains(&key)
        && (schema::DECLARATIONS.iter().any(|known| known.name == key) || !is_section(key))
}

fn rename_file(file: &mut Node, renames: &Renames) {
    let Some(sections) = file.table_mut() else { return };
    for (key, mut section) in std::mem::take(sections) {
        match key.as_str() {
            "text" => rename_keys(&mut section, renames),
            "label" => {
                section.table_mut().into_iter().flatten().for_each(|(_, labels)| rename_keys(labels, renames))
            }
            "patch" => rename_file(&mut section, renames),
            key if NOT_NAMES.contains(&key) => {}
            _ => rename(&mut section, renames),
        }
        sections.insert(if is_section(&key) { key } else { renames.apply(&key) }, section);
    }
}

fn rename(node: &mut Node, renames: &Renames) {
    match &mut node.data {
        Data::Str(text) => *text = renames.apply(text),
        Data::List(items) => items.iter_mut().for_each(|item| rename(item, renames)),
        Data::Table(table) => {
            let named = table.iter_mut().filter(|(key, _)| !["name", "text"].contains(&key.as_str()));
            named.for_each(|(_, item)| rename(item, renames));
        }
        _ => {}
    }
    rename_keys(node, renames);
}

fn rename_keys(node: &mut Node, renames: &Renames) {
    if let Some(table) = node.table_mut() {
        *table = std::mem::take(table).into_iter().map(|(key, item)| (renames.apply(&key), item)).collect();
    }
}
