//! Compiling the scripts of a game and its packs into one library.
//!
//! A game's functions are open to all. A pack's are made private by giving them names of their own,
//! and a replaced function is renamed so that only `original` reaches it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use rhai::{AST, ASTNode, Expr, FnCallExpr, Module, Position, Stmt, Token};
use rustc_hash::FxHashMap;

use super::dialect;
use super::errors::syntax;
use super::functions::{Function, Functions, private_name, span_at};
use super::unit::ScriptUnit;
use crate::model::diag::{FileId, Problem, Sources, Span, words};

pub(super) struct Compiled {
    /// The scripts that have no syntax error.
    pub files: Vec<(FileId, AST)>,
    pub library: Arc<Module>,
    pub functions: Functions,
    /// Some script did not compile, so what seems to be missing may be in it.
    pub incomplete: bool,
}

impl Compiled {
    /// Every function and closure, with its file.
    pub fn definitions(&self) -> impl Iterator<Item = (FileId, &Arc<rhai::ScriptFuncDef>)> {
        self.files.iter().flat_map(|(file, ast)| in_order(ast).into_iter().map(|def| (*file, def)))
    }
}

/// The functions of a script as they are written. Rhai has them in the order of their hashes.
pub(super) fn in_order(ast: &AST) -> Vec<&Arc<rhai::ScriptFuncDef>> {
    let mut all: Vec<_> = ast.iter_fn_def().collect();
    all.sort_by_key(|def| (def.body.start_position(), def.params.len(), &def.name));
    all
}

/// A call in the tree, with whether it is written as a method.
pub(super) fn as_call<'a>(node: &ASTNode<'a>) -> Option<(&'a FnCallExpr, Position, bool)> {
    match node {
        ASTNode::Stmt(Stmt::FnCall(call, position)) | ASTNode::Expr(Expr::FnCall(call, position)) => {
            Some((call, *position, false))
        }
        ASTNode::Expr(Expr::MethodCall(call, position)) => Some((call, *position, true)),
        _ => None,
    }
}

/// A tree with only this function in it.
pub(super) fn alone(def: &Arc<rhai::ScriptFuncDef>) -> AST {
    let mut module = Module::new();
    module.set_script_fn(def.clone());
    AST::new_from_module(module)
}

/// Rhai shows the body of a function only to a walk.
pub(super) fn statements(def: &Arc<rhai::ScriptFuncDef>) -> Vec<Stmt> {
    let mut statements = Vec::new();
    alone(def).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push(Stmt::clone(statement));
        }
        true
    });
    statements
}

/// The root of `a.b(…)[…]`, and each step after the node that says what kind of step it is. Rhai
/// nests a chain to the right.
pub(super) fn chain_steps(expr: &Expr) -> (&Expr, Vec<(&Expr, &Expr)>) {
    let (mut steps, mut parent) = (Vec::new(), expr);
    while let Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _) = parent {
        match &sides.rhs {
            rest @ (Expr::Dot(next, ..) | Expr::Index(next, ..))
                if !flags.contains(rhai::ASTFlags::BREAK) =>
            {
                steps.push((parent, &next.lhs));
                parent = rest;
            }
            last => {
                steps.push((parent, last));
                break;
            }
        }
    }
    let root = if let Expr::Dot(sides, ..) | Expr::Index(sides, ..) = expr { &sides.lhs } else { expr };
    (root, steps)
}

pub(super) fn visit(ast: &AST, mut visitor: impl FnMut(&ASTNode)) {
    ast.walk(&mut |path| {
        path.last().into_iter().for_each(&mut visitor);
        true
    });
}

struct Parsed {
    unit: usize,
    file: FileId,
    ast: AST,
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
    let ast = crate::engine::with_stack(|| engine.compile(&**sources.text(file)))
        .map_err(|error| syntax(&error, file, sources))?;
    let names = std::mem::take(&mut seen.lock().unwrap_or_else(PoisonError::into_inner).1);
    Ok(Parsed { unit, file, ast, names })
}

impl Parsed {
    fn span_of(&self, name: &str, sources: &Sources) -> Span {
        let position =
            self.names.iter().find(|entry| entry.1 == name).map_or(Position::START, |entry| *entry.0);
        span_at(sources, self.file, position).unwrap_or_default()
    }

    fn signatures(&self) -> impl Iterator<Item = (&str, usize)> {
        in_order(&self.ast)
            .into_iter()
            .filter(|def| !def.name.starts_with("anon$"))
            .map(|def| (def.name.as_str(), def.params.len()))
    }
}

/// Which unit defines which function, and where.
type Definitions<'a> = BTreeMap<(usize, &'a str, usize), Span>;

pub(super) fn compile(sources: &Sources, units: &[ScriptUnit], problems: &mut Vec<Problem>) -> Compiled {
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
    check_replacements(&defined, units, sources, problems);
    let renames: Vec<_> = parsed.iter().map(|script| renames(script, &defined, units)).collect();
    for (script, renames) in parsed.iter_mut().zip(renames).filter(|(_, renames)| !renames.is_empty()) {
        if let Ok(renamed) = parse(units, script.unit, script.file, sources, renames) {
            *script = renamed;
        }
    }

    let (mut library, mut functions) = (Module::new(), Functions::default());
    let mut indexes = 0..;
    for script in &parsed {
        let spans: FxHashMap<&str, Position> =
            script.names.iter().map(|(position, name)| (name.as_str(), *position)).collect();
        for def in in_order(&script.ast) {
            let position = spans.get(def.name.as_str()).copied().unwrap_or(def.body.start_position());
            let span = span_at(sources, script.file, position).unwrap_or(Span::new(script.file, 0..0));
            let index = indexes.next().unwrap_or_default();
            let function =
                Function { index, params: def.params.iter().map(ToString::to_string).collect(), span };
            functions.named.entry(def.name.to_string()).or_default().push(function);
            library.set_script_fn(def.clone());
        }
        visit(&script.ast, |node| {
            let property =
                if let ASTNode::Expr(Expr::Property(_, position)) = node { Some(*position) } else { None };
            if let Some(position) = as_call(node).map(|call| call.1).or(property) {
                functions.sites.entry(position).or_default().push(script.file);
            }
        });
    }
    let files = parsed.into_iter().map(|script| (script.file, script.ast)).collect();
    Compiled { files, library: Arc::new(library), functions, incomplete }
}

fn replaces(units: &[ScriptUnit], unit: usize, name: &str) -> bool {
    units[unit].replace.iter().any(|entry| entry.name == name)
}

fn definition<'a>(defined: &'a Definitions, unit: usize, name: &'a str) -> Option<(usize, Span)> {
    defined.range((unit, name, 0)..=(unit, name, usize::MAX)).next().map(|(key, span)| (key.2, *span))
}

fn check_replacements(
    defined: &Definitions,
    units: &[ScriptUnit],
    sources: &Sources,
    problems: &mut Vec<Problem>,
) {
    for (&(unit, name, arity), &span) in defined.iter().filter(|entry| entry.0.0 > 0) {
        match (replaces(units, unit, name), definition(defined, 0, name)) {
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
    visit(&script.ast, |node| {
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
