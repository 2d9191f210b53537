//! Compiling the scripts of a game and its packs into one library.
//!
//! A game's functions are open to all, unless they are marked `private`. A pack's are made private by giving
//! them names of their own, and a replaced function is renamed so that only `original` reaches it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use rhai::{AST, ASTNode, Expr, Module, OptimizationLevel, Position, ScriptFuncDef, Stmt, Token};
use rustc_hash::FxHashMap;

use super::dialect;
use super::errors::syntax;
use super::functions::{Function, Functions, private_name, span_at};
use super::tree::{as_call, chain_steps, in_order, name_of, statements, visit};
use super::unit::ScriptUnit;
use crate::model::defs::{Api, Semantics};
use crate::model::diag::{FileId, Problem, Sources, Span, words};

pub(super) struct Compiled {
    /// The scripts that have no syntax error.
    pub files: Vec<(FileId, AST)>,
    pub library: Arc<Module>,
    pub functions: Arc<Functions>,
    /// Every function and closure, file by file.
    pub definitions: Vec<Definition>,
    /// Some script did not compile, so what seems to be missing may be in it.
    pub incomplete: bool,
}

impl Compiled {
    pub fn visit_all<'a>(&'a self, visitor: &mut dyn FnMut(FileId, ASTNode<'a>)) {
        for (file, ast) in &self.files {
            visit(ast.statements(), &mut |node| visitor(*file, node));
        }
        for definition in &self.definitions {
            visit(&definition.statements, &mut |node| visitor(definition.file, node));
        }
    }

    /// With their indexes.
    pub fn definitions_in(&self, file: FileId) -> impl Iterator<Item = (usize, &Definition)> {
        self.definitions.iter().enumerate().filter(move |(_, definition)| definition.file == file)
    }
}

pub(super) struct Definition {
    pub file: FileId,
    pub def: Arc<ScriptFuncDef>,
    pub statements: Vec<Stmt>,
    pub uses_this: bool,
}

impl Definition {
    fn new(file: FileId, def: &Arc<ScriptFuncDef>) -> Self {
        let (statements, mut uses_this) = (statements(def), false);
        visit(&statements, &mut |node| uses_this |= matches!(node, ASTNode::Expr(Expr::ThisPtr(_))));
        Self { file, def: def.clone(), statements, uses_this }
    }

    pub fn is_closure(&self) -> bool {
        super::functions::is_closure(&self.def.name)
    }
}

struct Parsed {
    unit: usize,
    file: FileId,
    ast: AST,
    definitions: Vec<Definition>,
    /// Where each `fn` has its name.
    names: BTreeMap<Position, String>,
}

fn parse(
    units: &[ScriptUnit],
    unit: usize,
    file: FileId,
    sources: &Sources,
    renames: BTreeMap<Position, String>,
) -> Result<Parsed, Problem> {
    let seen = Arc::new(Mutex::new((false, BTreeMap::new())));
    let (mut engine, noted) = (dialect::bare_engine(), seen.clone());
    let words = units[unit].renames.clone();
    #[expect(deprecated, reason = "Rhai marks this hook as volatile by deprecating it")]
    engine.on_parse_token(move |mut token, position, _| {
        let (after_fn, names) = &mut *noted.lock().unwrap_or_else(PoisonError::into_inner);
        if !words.is_empty()
            && let Token::Identifier(text) | Token::StringConstant(text) = &mut token
        {
            **text = words.apply(text).as_str().into();
        }
        if let Token::Identifier(name) = &mut token {
            if let Some(renamed) = renames.get(&position) {
                **name = renamed.into();
            }
            if *after_fn {
                names.insert(position, name.to_string());
            }
        }
        *after_fn = token == Token::Fn;
        token
    });
    let mut with = |level| {
        let ast = engine.set_optimization_level(level).compile(&**sources.text(file));
        let ast = ast.map_err(|error| syntax(&error, file, sources))?;
        let definitions = in_order(&ast).into_iter().map(|def| Definition::new(file, def)).collect();
        let names = std::mem::take(&mut seen.lock().unwrap_or_else(PoisonError::into_inner).1);
        Ok(Parsed { unit, file, ast, definitions, names })
    };
    // Rhai's optimiser puts a constant's value even where it is assigned to, and Rhai then panics.
    match super::panics::catching(|| with(OptimizationLevel::Simple)) {
        Some(Ok(parsed)) if parsed.assigns_to_a_value() => with(OptimizationLevel::None),
        Some(parsed) => parsed,
        None => with(OptimizationLevel::None),
    }
}

impl Parsed {
    fn visit<'a>(&'a self, visitor: &mut dyn FnMut(ASTNode<'a>)) {
        visit(self.ast.statements(), visitor);
        self.definitions.iter().for_each(|definition| visit(&definition.statements, visitor));
    }

    fn assigns_to_a_value(&self) -> bool {
        let mut found = false;
        self.visit(&mut |node| {
            if let ASTNode::Stmt(Stmt::Assignment(assignment)) = node {
                found |= name_of(chain_steps(&assignment.1.lhs).0).is_none();
            }
        });
        found
    }
    fn span_of(&self, name: &str, sources: &Sources) -> Span {
        let position =
            self.names.iter().find(|entry| entry.1 == name).map_or(Position::START, |entry| *entry.0);
        span_at(sources, self.file, position).unwrap_or_default()
    }

    fn signatures(&self) -> impl Iterator<Item = (&str, usize)> {
        let named = self.definitions.iter().filter(|definition| !definition.is_closure());
        named.map(|Definition { def, .. }| (def.name.as_str(), def.params.len()))
    }
}

/// Which unit defines which function, and where.
type Definitions<'a> = BTreeMap<(usize, &'a str, usize), Span>;

pub(super) fn compile(
    sources: &Sources,
    units: &[ScriptUnit],
    semantics: Semantics,
    problems: &mut Vec<Problem>,
) -> Compiled {
    let scripts =
        units.iter().enumerate().flat_map(|(unit, def)| def.scripts().map(move |file| (unit, file)));
    let before = problems.len();
    let mut parsed: Vec<Parsed> = scripts
        .filter_map(|(unit, file)| {
            parse(units, unit, file, sources, BTreeMap::new()).map_err(|problem| problems.push(problem)).ok()
        })
        .collect();
    let incomplete = problems.len() > before;

    let mut defined = Definitions::new();
    for script in &parsed {
        for (name, arity) in script.signatures() {
            let span = script.span_of(name, sources);
            if let Some(first) = defined.insert((script.unit, name, arity), span) {
                problems.push(Problem::new(words::already_defined(name, sources.place(first))).at(span));
            }
        }
    }
    let private = private_functions(&parsed, units);
    check_replacements(&defined, &private, units, sources, problems);
    check_private_calls(&parsed, &defined, &private, sources, problems);
    check_overruled(&parsed, &defined, units, sources, problems);
    let renames: Vec<_> = parsed.iter().map(|script| renames(script, &defined, units)).collect();
    for (script, renames) in parsed.iter_mut().zip(renames).filter(|(_, renames)| !renames.is_empty()) {
        if let Ok(renamed) = parse(units, script.unit, script.file, sources, renames) {
            *script = renamed;
        }
    }

    let mut library = Module::new();
    let mut functions =
        Functions { have_first_meaning: semantics.has_two_languages(), ..Functions::default() };
    let mut index = 0;
    for script in &parsed {
        let spans: FxHashMap<&str, Position> =
            script.names.iter().map(|(position, name)| (name.as_str(), *position)).collect();
        for Definition { def, .. } in &script.definitions {
            let position = spans.get(def.name.as_str()).copied().unwrap_or(def.body.start_position());
            let span = span_at(sources, script.file, position).unwrap_or(Span::new(script.file, 0..0));
            let function =
                Function { index, params: def.params.iter().map(ToString::to_string).collect(), span };
            functions.named.entry(def.name.to_string()).or_default().push(function);
            library.set_script_fn(def.clone());
            index += 1;
        }
        script.visit(&mut |node| {
            let property =
                if let ASTNode::Expr(Expr::Property(_, position)) = node { Some(*position) } else { None };
            if let Some(position) = as_call(node).map(|call| call.1).or(property) {
                functions.sites.entry(position).or_default().push(script.file);
            }
        });
    }
    let (mut files, mut definitions) = (Vec::new(), Vec::new());
    for script in parsed {
        files.push((script.file, script.ast));
        definitions.extend(script.definitions);
    }
    Compiled { files, library: Arc::new(library), functions: Arc::new(functions), definitions, incomplete }
}

fn replaces(units: &[ScriptUnit], unit: usize, name: &str) -> bool {
    units[unit].replace.iter().any(|entry| entry.name == name)
}

fn definition<'a>(defined: &'a Definitions, unit: usize, name: &'a str) -> Option<(usize, Span)> {
    defined.range((unit, name, 0)..=(unit, name, usize::MAX)).next().map(|(key, span)| (key.2, *span))
}

/// The functions that the game keeps to itself. Under `api = 1` the mark meant nothing.
fn private_functions<'a>(parsed: &'a [Parsed], units: &[ScriptUnit]) -> BTreeSet<&'a str> {
    let own = parsed.iter().filter(|script| script.unit == 0 && units[0].api > Api::FIRST);
    let all = own.flat_map(|script| &script.definitions).map(|definition| &definition.def);
    all.filter(|def| def.access.is_private()).map(|def| def.name.as_str()).collect()
}

fn check_private_calls(
    parsed: &[Parsed],
    defined: &Definitions,
    private: &BTreeSet<&str>,
    sources: &Sources,
    problems: &mut Vec<Problem>,
) {
    for script in parsed.iter().filter(|script| script.unit > 0 && !private.is_empty()) {
        script.visit(&mut |node| {
            if let Some((call, position, _)) = as_call(node)
                && private.contains(call.name.as_str())
                && defined.contains_key(&(0, &call.name, call.args.len()))
                && !defined.contains_key(&(script.unit, &call.name, call.args.len()))
            {
                let span = span_at(sources, script.file, position);
                problems.push(Problem { span, ..kept_private(&call.name) });
            }
        });
    }
}

fn kept_private(name: &str) -> Problem {
    Problem::new(words::private_to_game(name)).help(words::help_copy_function())
}

fn check_replacements(
    defined: &Definitions,
    private: &BTreeSet<&str>,
    units: &[ScriptUnit],
    sources: &Sources,
    problems: &mut Vec<Problem>,
) {
    for (&(unit, name, arity), &span) in defined.iter().filter(|entry| entry.0.0 > 0) {
        match (replaces(units, unit, name), definition(defined, 0, name)) {
            (true, _) if private.contains(name) => problems.push(kept_private(name).at(span)),
            (false, _) if private.contains(name) => {}
            (true, Some((theirs, first))) if !defined.contains_key(&(0, name, arity)) => problems.push(
                Problem::new(words::replacement_arity(name, arity, sources.place(first), theirs)).at(span),
            ),
            (false, Some((_, first))) if defined.contains_key(&(0, name, arity)) => problems.push(
                Problem::new(words::does_not_replace(name, sources.place(first)))
                    .help(words::help_replace_or_rename(name))
                    .at(span)
                    .warning(),
            ),
            _ => {}
        }
    }
}

/// Where two packs replace one function, the later silences the earlier unless it calls `original`.
fn check_overruled(
    parsed: &[Parsed],
    defined: &Definitions,
    units: &[ScriptUnit],
    sources: &Sources,
    problems: &mut Vec<Problem>,
) {
    for script in parsed.iter().filter(|script| script.unit > 1) {
        for Definition { def, statements, .. } in &script.definitions {
            let name = def.name.as_str();
            let version = |unit| {
                defined
                    .get(&(unit, name, def.params.len()))
                    .filter(|_| unit == 0 || replaces(units, unit, name))
            };
            let (Some(_), Some(&own), Some(&earlier)) =
                (version(0), version(script.unit), (1..script.unit).rev().find_map(version))
            else {
                continue;
            };
            let mut calls_original = false;
            visit(statements, &mut |node| {
                calls_original |= as_call(node).is_some_and(|(call, ..)| call.name == "original")
            });
            if !calls_original {
                let problem = Problem::new(words::overrules_replacement(name, sources.place(earlier)));
                problems.push(problem.help(words::help_call_original()).at(own).warning());
            }
        }
    }
}

fn renames(script: &Parsed, defined: &Definitions, units: &[ScriptUnit]) -> BTreeMap<Position, String> {
    let unit = script.unit;
    // The units that have had a go at one of the game's functions.
    let versions = |name: &str| -> Vec<usize> {
        let has = |unit| definition(defined, unit, name).is_some();
        (0..units.len())
            .filter(|&unit| has(0) && has(unit) && (unit == 0 || replaces(units, unit, name)))
            .collect()
    };
    let is_helper = |name: &str| unit > 0 && !versions(name).contains(&unit);
    let hidden = |name: &str| versions(name).last() != Some(&unit);
    let mut renames: BTreeMap<_, _> = script
        .names
        .iter()
        .filter(|entry| hidden(entry.1))
        .map(|(position, name)| (*position, private_name(name, unit)))
        .collect();
    script.visit(&mut |node| {
        if let Some((call, position, _)) = as_call(node).filter(|_| unit > 0) {
            let within = || script.names.range(..position).next_back().map(|entry| entry.1);
            if defined.contains_key(&(unit, &call.name, call.args.len())) && is_helper(&call.name) {
                renames.insert(position, private_name(&call.name, unit));
            } else if call.name == "original"
                && let Some(name) =
                    within().filter(|name| !is_helper(name) && is_inside(script, name, position))
                && let Some(earlier) = versions(name).into_iter().rfind(|&earlier| earlier < unit)
            {
                renames.insert(position, private_name(name, earlier));
            }
        } else if let ASTNode::Expr(Expr::Variable(variable, None, position)) = node
            && variable.0.is_none()
            && definition(defined, unit, &variable.1).is_some()
            && is_helper(&variable.1)
        {
            renames.insert(*position, private_name(&variable.1, unit));
        }
    });
    renames
}

fn is_inside(script: &Parsed, function: &str, position: Position) -> bool {
    script.ast.iter_fn_def().any(|def| def.name == function && def.body.end_position() >= position)
}
