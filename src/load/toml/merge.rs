//! Laying a game's and its packs' TOML over one another, in order.

use super::named_values::{Guesses, Resolver};
use super::node::{Data, Node};
use super::schema::{self, CHOICES, DECLARATIONS, SETTINGS};
use super::shape::Key;
use super::sheets::Sheet;
use crate::load::Bundle;
use crate::load::script::{Replacement, ScriptUnit, UnitFile};
use crate::model::defs::{Api, Str, Type, limits};
use crate::model::diag::{FileId, Problem, Sources, Span, words};

const PRELUDE: FileId = FileId(0);

/// A change to the cards that exist, in the order of the packs.
pub(super) enum CardEdit {
    Add(Str, Node),
    Remove(Str, Span),
    RemoveHero(Str, Span),
}

pub(super) struct Merged {
    pub root: Node,
    pub units: Vec<ScriptUnit>,
    pub edits: Vec<CardEdit>,
    /// `[patch.options]`, which is `--set` in a file.
    pub settings: Vec<(Str, Node)>,
    /// By unit.
    pub names: Vec<crate::model::defs::Text>,
    pub how_to_play: Vec<crate::model::defs::Text>,
    /// Syntax errors and unknown formats. Whatever else seems wrong may only follow from them.
    pub unreadable: Vec<Problem>,
    /// See [`crate::model::defs::Defs::displaced`].
    pub displaced: rustc_hash::FxHashMap<Str, Str>,
    pub guesses: Guesses,
}

struct Merger<'a> {
    merged: Merged,
    resolver: Resolver,
    sources: &'a Sources,
    problems: &'a mut Vec<Problem>,
}

/// Reads every file into `sources`.
pub(super) fn merge(bundle: &Bundle, sources: &mut Sources, problems: &mut Vec<Problem>) -> Merged {
    sources.add("<engine>", include_str!("prelude.toml").into());

    let mut units: Vec<ScriptUnit> = Vec::new();
    let (mut sheets, mut unreadable) = (Vec::new(), Vec::new());
    for unit in &bundle.0 {
        let files = unit
            .files
            .iter()
            .filter(|file| file.sheet.is_none())
            .map(|file| UnitFile { id: file.add_to(sources, problems), is_script: file.is_script() })
            .collect();
        let mut own = Vec::new();
        for file in &unit.files {
            if let Some(section) = &file.sheet {
                let id = file.add_to(sources, problems);
                own.extend(Sheet::read(section, id, sources).map_err(|problem| unreadable.push(problem)));
            }
        }
        sheets.push(own);
        problems.extend(unit.misnamed.iter().map(|name| crate::load::misnamed_file(name).warning()));
        units.push(ScriptUnit { id: unit.id.as_str().into(), files, ..ScriptUnit::default() });
    }

    let mut parse = |file| {
        let (node, problem) = Node::recover(sources, file);
        unreadable.extend(problem);
        node
    };
    let mut root = parse(PRELUDE);
    let mut files: Vec<Vec<Node>> = units
        .iter()
        .map(|unit| unit.files.iter().filter(|file| !file.is_script).map(|file| parse(file.id)).collect())
        .collect();
    for (unit, files) in units.iter_mut().zip(&files) {
        match api_of(files, problems) {
            Ok(api) => unit.api = api,
            Err(problem) => unreadable.push(problem),
        }
    }
    let displaced = super::later_names::make_way(&mut root, &mut units, &mut files, sources, problems);
    let mut merger = Merger {
        resolver: Resolver::new(&[&root].into_iter().chain(files.iter().flatten()).collect::<Vec<_>>()),
        merged: Merged {
            root,
            units,
            edits: Vec::new(),
            settings: Vec::new(),
            names: Vec::new(),
            how_to_play: Vec::new(),
            unreadable,
            displaced,
            guesses: Guesses::default(),
        },
        sources,
        problems,
    };
    let mut left_out = Vec::new();
    for (unit, (files, sheets)) in files.into_iter().zip(sheets).enumerate() {
        let before = merger.merged.root["hero"].entries().count();
        merger.unit(unit, files, &sheets);
        if bundle.0[unit].lends_only {
            let heroes = merger.merged.root["hero"].entries().skip(before);
            left_out.extend(heroes.map(|(id, hero)| CardEdit::RemoveHero(id.clone(), hero.key)));
        }
    }
    merger.merged.edits.extend(left_out);
    super::series::expand(&mut merger.merged.root, merger.problems);
    Merged { guesses: merger.resolver.into_guesses(), ..merger.merged }
}

/// The format of a unit, unless it is one that this engine does not know. Of several, the oldest counts.
fn api_of(files: &[Node], problems: &mut Vec<Problem>) -> Result<Api, Problem> {
    let latest = Api::LATEST.0;
    if files.iter().all(|file| !file["api"].exists()) {
        let problem = Problem::new(words::api_missing()).help(words::help_add_api(latest));
        problems.push(problem.at(files.first().map(|file| file.span).unwrap_or_default()));
    }
    let mut oldest = Api::LATEST;
    for node in files.iter().map(|file| &file["api"]) {
        let Some(api) = node.int().map(Api) else { continue };
        if !(Api::FIRST..=Api::LATEST).contains(&api) {
            let problem = Problem::new(words::api_unknown(api.0, latest));
            return Err(problem.help(words::help_newer_paiju(latest)).at(node.span));
        }
        oldest = oldest.min(api);
    }
    Ok(oldest)
}

impl Merger<'_> {
    fn unit(&mut self, unit: usize, mut files: Vec<Node>, sheets: &[Sheet]) {
        self.resolver.start_unit(&files);
        files.iter_mut().for_each(|file| self.resolver.resolve(file, &[]));
        let mut keys: Vec<_> = schema::keys(unit == 0).iter().copied().flatten().collect();
        // Where cards have a choice of this name, its section adds words to that, as it always has.
        let is_attribute = |name: &str| {
            files.iter().chain([&self.merged.root]).any(|root| is_choice(&root["attribute"][name]))
        };
        keys.retain(|key| !["team", "term", "sheet", "label"].contains(&key.name) || !is_attribute(key.name));
        let name = files.iter().map(|file| &file["name"]).find(|name| name.exists());
        self.merged.names.push(name.unwrap_or(&Node::default()).text_or(&self.merged.units[unit].id));
        let (mut patches, mut extra) = (Vec::new(), Vec::new());
        for (key, mut node) in
            files.into_iter().flat_map(|mut file| file.table_mut().map(std::mem::take).unwrap_or_default())
        {
            let Some(Key { schema: shape, .. }) = keys.iter().find(|known| known.name == key) else {
                extra.push((key, node));
                continue;
            };
            if !shape.check(&key, &mut node, self.problems) {
                continue;
            }
            let merged = &mut self.merged;
            let words =
                |node: &Node| node.words().map(|(word, span)| (word.clone(), span)).collect::<Vec<_>>();
            match key.as_str() {
                "patch" => patches.push(node),
                "how_to_play" => merged.how_to_play.push(node.text_or("")),
                "replace" => merged.units[unit]
                    .replace
                    .extend(words(&node).into_iter().map(|(name, span)| Replacement { name, span })),
                "add" => merged
                    .edits
                    .extend(node.entries().map(|(id, copies)| CardEdit::Add(id.clone(), copies.clone()))),
                "remove" => {
                    let first = merged.edits.iter().rposition(|edit| !matches!(edit, CardEdit::Add(_, copies) if copies.span.file == node.span.file));
                    let cards =
                        words(&node["cards"]).into_iter().map(|(card, span)| CardEdit::Remove(card, span));
                    let heroes = words(&node["heroes"])
                        .into_iter()
                        .map(|(hero, span)| CardEdit::RemoveHero(hero, span));
                    let at = first.map_or(0, |at| at + 1);
                    merged.edits.splice(at..at, cards.chain(heroes));
                }
                _ if DECLARATIONS.iter().any(|section| section.name == key) => self.declare(unit, &key, node),
                _ if unit == 0 => self.set(&key, node),
                _ => {}
            }
        }
        for (key, mut node) in extra {
            let choices: Vec<&str> = self.merged.root["attribute"]
                .entries()
                .filter(|(_, slot)| is_choice(slot))
                .map(|(name, _)| name.as_str())
                .collect();
            if choices.contains(&key.as_str()) {
                if CHOICES.check(&key, &mut node, self.problems) {
                    self.declare(unit, &key, node);
                }
                continue;
            }
            let problem = Problem::unknown("key", &key, keys.iter().map(|known| known.name).chain(choices))
                .at(node.key);
            self.problems.push(match SETTINGS.iter().any(|setting| setting.name == key) {
                true => problem.help(words::help_patch_setting(key)),
                false => problem,
            });
        }
        for sheet in sheets {
            let mut entries = sheet.entries(&self.merged.root, self.problems);
            self.resolver.resolve(&mut entries, &[&sheet.section]);
            let section = DECLARATIONS.iter().find(|known| known.name == sheet.section);
            if section.is_some_and(|section| section.schema.check(section.name, &mut entries, self.problems))
            {
                self.declare(unit, &sheet.section, entries);
            }
        }
        patches
            .iter()
            .flat_map(Node::entries)
            .for_each(|(section, patch)| self.patch(section, patch.clone()));
    }

    fn section(&mut self, key: &str) -> &mut Node {
        let Data::Table(root) = &mut self.merged.root.data else { unreachable!("a TOML file is a table") };
        root.entry(key.into()).or_insert_with(Node::empty_table)
    }

    /// Lays a setting over what is there, and has its mistakes point at where it was last written.
    fn set(&mut self, key: &str, node: Node) {
        let section = self.section(key);
        section.key = node.key;
        section.span = node.span;
        section.overlay(node);
    }

    fn declare(&mut self, unit: usize, section: &str, mut entries: Node) {
        for (id, node) in entries.table_mut().map(std::mem::take).unwrap_or_default() {
            let first = &self.merged.root[section][id.as_str()];
            // Looks and labels never affect play, so a later pack may simply give others.
            if first.exists()
                && !["look", "label"].contains(&section)
                && !(unit == 0 && first.key.file == PRELUDE)
            {
                let problem =
                    Problem::new(words::entry_already_declared(section, id, self.sources.place(first.key)));
                self.problems.push(problem.help(words::help_patch_entry(section)).at(node.key));
            } else if let Some(table) = self.section(section).table_mut() {
                let most = if section == "zone" { limits::ZONES } else { limits::NAMES };
                if table.len() == most {
                    return self
                        .problems
                        .push(Problem::new(words::too_many_entries(most, section)).at(node.key));
                }
                table.entry(id).or_insert_with(|| Node { key: node.key, ..Node::default() }).overlay(node);
            }
        }
    }

    fn patch(&mut self, section: &Str, mut patch: Node) {
        let Some(Key { schema: shape, .. }) =
            DECLARATIONS.iter().chain(SETTINGS).find(|known| known.name == section)
        else {
            let known = DECLARATIONS.iter().chain(SETTINGS).map(|known| known.name);
            return self.problems.push(Problem::unknown("section", section, known).at(patch.key));
        };
        if !shape.check(section, &mut patch, self.problems) {
            return;
        }
        if SETTINGS.iter().any(|setting| setting.name == section) {
            return self.set(section, patch);
        }
        let api = self.merged.units[super::unit_of(&self.merged.units, patch.span.file)].api;
        for (id, node) in patch.table_mut().map(std::mem::take).unwrap_or_default() {
            let Some(old) = self.section(section).table_mut().and_then(|table| table.get_mut(&id)) else {
                let known = self.merged.root[section.as_str()].entries().map(|(id, _)| id);
                self.problems.push(Problem::unknown(section.trim_end_matches('s'), &id, known).at(node.key));
                continue;
            };
            match section.as_str() {
                "options" if !node.is_table() => self.merged.settings.push((id, node)),
                "options" | "var" | "attribute" if api > Api::FIRST && old.is_table() != node.is_table() => {
                    *old = in_full(section, std::mem::take(old));
                    old.overlay(in_full(section, node));
                }
                _ => old.overlay(node),
            }
        }
    }
}

/// A slot that is written as only its default, its choices or its type, as a table.
fn in_full(section: &str, slot: Node) -> Node {
    let name = match &slot.data {
        Data::Str(word) if section == "var" || Type::NAMED.iter().any(|(name, _)| name == word) => "type",
        Data::Int(_) | Data::Bool(_) | Data::Str(_) => "default",
        Data::List(_) => "choices",
        _ => return slot,
    };
    let (span, key) = (slot.span, slot.key);
    Node { data: Data::Table([(Str::from(name), slot)].into_iter().collect()), span, key }
}

pub(super) fn is_choice(slot: &Node) -> bool {
    matches!(slot.data, Data::List(_))
        || slot["choices"].exists()
        || [slot, &slot["type"]].iter().any(|ty| ty.str().is_some_and(|ty| ty == "choice"))
}
