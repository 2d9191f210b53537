//! Reading and patching the TOML of a game and its packs, and building its definition from that.

mod belongings;
mod cards;
mod combos;
mod context;
mod deck_lists;
mod declarations;
mod effects;
mod later_names;
mod looks;
mod merge;
pub(crate) mod named_values;
pub(crate) mod names;
mod node;
pub(crate) mod schema;
mod series;
pub(crate) mod shape;
mod sheets;
mod skills;
mod slots;
mod teams;

use std::sync::Arc;

use crate::engine::Program;
use crate::load::Bundle;
use crate::load::script::{self, ScriptUnit};
use crate::model::defs::{Defs, FnId, Id, NamedFunction, Semantics, Str};
use crate::model::diag::{Error, FileId, Problem, Sentence, Severity, Sources, Span, words};
pub(crate) use effects::EFFECTS;
pub(crate) use node::{Data, Node};

/// What a load has made of some files.
pub(crate) struct Loaded {
    /// All that could be understood. It can be played only if it `is_sound`.
    pub program: Program,
    /// Mistakes and warnings.
    pub diagnostics: Error,
    pub is_sound: bool,
    /// All the TOML, laid over itself.
    pub root: Node,
    pub units: Vec<ScriptUnit>,
}

/// Builds a game's rules, going on past every mistake. `settings` are options, as typed.
pub(crate) fn compile(bundle: &Bundle, settings: &[(String, String)], semantics: Semantics) -> Loaded {
    crate::model::diag::with_bounded_suggestions(|| build(bundle, settings, semantics))
}

fn build(bundle: &Bundle, settings: &[(String, String)], semantics: Semantics) -> Loaded {
    let (mut sources, mut problems) = (Sources::default(), Vec::new());
    let merged = merge::merge(bundle, &mut sources, &mut problems);
    let units = merged.units.iter().map(|unit| unit.id.clone()).collect();
    let defs = Defs {
        semantics,
        units,
        displaced: merged.displaced.clone(),
        how_to_play: merged.how_to_play.clone(),
        pack_names: merged.names.clone(),
        names: names::gather(&[&merged.root]),
        ..Defs::default()
    };
    let mut builder = Builder { defs, root: &merged.root, units: &merged.units, sources: &sources, problems };
    builder.manifest();
    builder.options(&merged.settings, settings);
    builder.attributes();
    builder.zones_and_vars();
    builder.teams();
    builder.declare_skills();
    builder.cards(&merged.edits);
    builder.belongings();
    builder.combos();
    builder.events();
    builder.turns();
    builder.looks();
    let parts = builder.skills();
    let Builder { mut defs, mut problems, .. } = builder;
    defs.longest_text =
        defs.texts.iter().map(|(_, _, text)| text.en.len().max(text.zh.len())).max().unwrap_or(0);
    let sources = Arc::new(sources);
    let program = script::load(defs, &sources, &merged.units, parts, &mut problems);
    if !merged.unreadable.is_empty() {
        problems.retain(|problem| problem.code() == "guessed_encoding");
        problems.extend(merged.unreadable);
    }
    merged.guesses.help(&mut problems);
    for problem in problems.iter_mut().filter(|problem| problem.severity == Severity::Strict) {
        let unit = unit_of(&merged.units, problem.span.unwrap_or_default().file);
        problem.severity =
            if merged.units[unit].api.is_lenient() { Severity::Warning } else { Severity::Error };
    }
    let is_sound = problems.iter().all(|problem| problem.severity != Severity::Error);
    let mut diagnostics = sources.error(problems);
    program.defs.names.give_ids(&mut diagnostics);
    Loaded { program, diagnostics, is_sound, root: merged.root, units: merged.units }
}

fn unit_of(units: &[ScriptUnit], file: FileId) -> usize {
    units.partition_point(|unit| unit.files.first().is_some_and(|first| first.id <= file)).saturating_sub(1)
}

/// Reads the merged TOML, whose shape is already checked. It carries on past each mistake.
struct Builder<'a> {
    defs: Defs,
    root: &'a Node,
    units: &'a [ScriptUnit],
    sources: &'a Sources,
    problems: Vec<Problem>,
}

impl Builder<'_> {
    fn note<T>(&mut self, result: Result<T, Problem>, span: Span) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem.at(span))).ok()
    }

    fn complain(&mut self, message: Sentence, span: Span) {
        self.problems.push(Problem::new(message).at(span));
    }

    /// Notes something that can have no effect, which the first release let pass.
    fn object(&mut self, message: Sentence, span: Span) {
        self.problems.push(Problem::new(message).at(span).strict());
    }

    /// Notes a key that does nothing without another.
    fn needs(&mut self, node: &Node, key: &str, other: &str) {
        if node[key].exists() && !node[other].exists() {
            self.object(words::key_needs_other(key, other), node[key].key);
        }
    }

    /// Notes a range that is not `n` or `[least, most]`.
    fn check_range(&mut self, node: &Node) {
        let is_list = matches!(node.data, Data::List(_));
        if is_list
            && (!(1..=2).contains(&node.items().len())
                || node.range().is_some_and(|(least, most)| least > most))
        {
            self.object(words::bad_range(), node.span);
        }
    }

    /// What a string names, if it is there and names anything.
    fn look_up<T>(&mut self, node: &Node, find: impl FnOnce(&Defs, &Str) -> Result<T, Problem>) -> Option<T> {
        let found = find(&self.defs, node.str()?);
        self.note(found, node.span)
    }

    fn unit_of(&self, file: FileId) -> usize {
        unit_of(self.units, file)
    }

    /// A script function that will be given this many arguments.
    fn function(&mut self, node: &Node, arguments: usize) -> Option<FnId> {
        let (name, unit) = (node.str()?, self.unit_of(node.span.file));
        self.defs.functions.push(NamedFunction { name: name.clone(), unit, arguments, span: node.span });
        Some(FnId::new(self.defs.functions.len() - 1))
    }

    /// Notes an id that players type or scripts use, and so cannot hold spaces or signs.
    fn check_id(&mut self, id: &Str, span: Span) {
        if id.is_empty() || !id.chars().all(crate::load::is_in_word) {
            self.complain(words::bad_id(id), span);
        }
    }
}
