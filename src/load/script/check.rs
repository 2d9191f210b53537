//! Finding mistakes in scripts without running them.

use std::collections::BTreeSet;

use rhai::{ASTNode, Expr, FnCallExpr, Position, ScriptFuncDef, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::api::{Binding, On, Style};
use super::compile::{Compiled, alone, as_call, in_order, plain_name, visit};
use super::errors::span_at;
use super::sandbox::{GLOBALS, STANDARD_NAMES};
use crate::model::defs::{Defs, Family, Lifetime, Message, Pattern, Str, Suit, Type};
use crate::model::diag::{FileId, Problem, Sources};

const MUTATORS: [&str; 12] = [
    "push", "append", "insert", "remove", "pop", "shift", "clear", "truncate", "sort", "reverse", "retain",
    "set",
];

struct Checker<'a> {
    compiled: &'a Compiled,
    defs: &'a Defs,
    sources: &'a Sources,
    calls: FxHashMap<&'a str, Vec<&'a Binding>>,
    properties: FxHashSet<&'a str>,
    setters: FxHashSet<&'a str>,
    /// The keys of the scripts' own maps, which may be read like properties.
    keys: FxHashSet<Str>,
    /// How often each string occurs in the scripts.
    strings: &'a FxHashMap<Str, usize>,
    problems: &'a mut Vec<Problem>,
    file: FileId,
}

/// Reports what is sure to be wrong, and gives every string that the scripts contain.
pub(super) fn check(
    compiled: &Compiled,
    bindings: &[Binding],
    defs: &Defs,
    sources: &Sources,
    problems: &mut Vec<Problem>,
) -> FxHashSet<Str> {
    let (mut strings, mut keys) = (FxHashMap::default(), FxHashSet::default());
    for (_, ast) in &compiled.files {
        visit(ast, |node| match node {
            ASTNode::Expr(Expr::StringConstant(text, _)) => {
                *strings.entry(text.as_str().into()).or_default() += 1
            }
            ASTNode::Expr(Expr::Map(map, _)) => {
                keys.extend(map.0.iter().map(|entry| entry.0.name.as_str().into()))
            }
            ASTNode::Expr(Expr::DynamicConstant(value, _)) => gather(value, &mut strings, &mut keys),
            _ => {}
        });
    }
    let styled = |style| bindings.iter().filter(move |binding| binding.style == style);
    let mut calls: FxHashMap<&str, Vec<&Binding>> = FxHashMap::default();
    styled(Style::Call).for_each(|binding| calls.entry(&binding.name).or_default().push(binding));
    let names = |style| styled(style).map(|binding| binding.name.as_str());
    let properties = names(Style::Property)
        .chain(STANDARD_NAMES.keys().filter_map(|name| name.strip_prefix("get$")))
        .collect();
    let setters = names(Style::Setter).collect();
    for own in bindings.iter().filter(|binding| binding.declared && binding.style != Style::Setter) {
        let same = |other: &Binding| {
            !other.declared && (other.on, other.style, &other.name) == (own.on, own.style, &own.name)
        };
        if let Some(&span) = defs
            .declared_at
            .get(own.name.as_str())
            .filter(|_| bindings.iter().take_while(|other| !other.declared).any(same))
        {
            problems.push(
                Problem::new(format!("this hides the engine's own `{}.{}`", own.on.variable(), own.name))
                    .help("give it another id")
                    .at(span)
                    .warning(),
            );
        }
    }
    let mut checker = Checker {
        compiled,
        defs,
        sources,
        calls,
        properties,
        setters,
        keys,
        strings: &strings,
        problems,
        file: FileId(0),
    };
    for (file, ast) in &compiled.files {
        checker.file = *file;
        visit(&ast.clone_statements_only(), |node| checker.node(node, None));
        for def in in_order(ast) {
            checker.shadowing(def);
            visit(&alone(def), |node| checker.node(node, Some(def)));
        }
    }
    strings.into_keys().collect()
}

/// The optimiser folds literal arrays and maps into constants.
fn gather(value: &rhai::Dynamic, strings: &mut FxHashMap<Str, usize>, keys: &mut FxHashSet<Str>) {
    if let Ok(text) = value.as_immutable_string_ref() {
        *strings.entry(text.as_str().into()).or_default() += 1;
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().for_each(|item| gather(item, strings, keys));
    } else if let Ok(map) = value.as_map_ref() {
        keys.extend(map.keys().map(|key| key.as_str().into()));
        map.values().for_each(|item| gather(item, strings, keys));
    }
}

/// The name of a variable that is not local to where it is used.
fn outside(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Variable(variable, None, _) if variable.0.is_none() => Some(&variable.1),
        _ => None,
    }
}

/// The last link of a chain such as `a.b.c`.
fn last_link(expr: &Expr) -> &Expr {
    match expr {
        Expr::Dot(chain, ..) => last_link(&chain.rhs),
        other => other,
    }
}

fn property(expr: &Expr) -> Option<&str> {
    if let Expr::Property(property, _) = expr { Some(&property.2) } else { None }
}

impl Checker<'_> {
    fn report(&mut self, problem: Problem, position: Position) {
        self.problems.push(Problem { span: span_at(self.sources, self.file, position), ..problem });
    }

    fn shadowing(&mut self, def: &ScriptFuncDef) {
        let (name, count) = (plain_name(&def.name), def.params.len());
        let clashes = |binding: &&Binding| (binding.required..=binding.params.len()).contains(&count);
        if self.calls.get(name).is_some_and(|bindings| bindings.iter().any(clashes))
            && let Some(function) = self.compiled.functions.find(&def.name, self.file)
        {
            let problem =
                Problem::new(format!("this hides the engine's own `{name}`")).help("give it another name");
            self.problems.push(problem.at(function.span).warning());
        }
    }

    fn node(&mut self, node: &ASTNode, within: Option<&ScriptFuncDef>) {
        let in_closure = within.is_some_and(|def| def.name.starts_with("anon$"));
        if let Some((call, position, method)) = as_call(node) {
            match call.op_token {
                Some(_) => self.comparison(call),
                None => self.call(call, position, method),
            }
        }
        match node {
            ASTNode::Expr(Expr::Property(property, position)) => {
                let name = property.2.as_str();
                if !self.properties.contains(name) && !self.keys.contains(name) {
                    let problem = Problem::unknown("property", name, &self.properties);
                    let is_method =
                        self.calls.contains_key(name) || self.compiled.functions.named.contains_key(name);
                    self.report(
                        if is_method {
                            problem.help(format!("`{name}` is a function: write `{name}(…)`"))
                        } else {
                            problem
                        },
                        *position,
                    );
                }
            }
            ASTNode::Expr(variable @ Expr::Variable(..)) if !in_closure => {
                let known =
                    |name: &&str| GLOBALS.contains(name) || self.compiled.functions.named.contains_key(*name);
                if let Some(name) = outside(variable)
                    && self.compiled.functions.named.get(name).is_some_and(|all| all.len() > 1)
                {
                    let name = plain_name(name);
                    let problem = Problem::new(format!(
                        "there are several functions called `{name}`, so its name alone does not say which"
                    ));
                    let problem = problem.help(format!(
                        "write a closure that calls the one you mean, such as `|x| {name}(x)`"
                    ));
                    self.report(problem.strict(), variable.position());
                }
                if let Some(name) = outside(variable).filter(|name| !known(name)) {
                    let params = within.iter().flat_map(|def| &def.params).map(|param| param.as_str());
                    let mut problem = Problem::unknown("variable", name, params.chain(GLOBALS));
                    problem.help = problem.help.filter(|help| help.starts_with("did"));
                    if within.is_some() && problem.help.is_none() {
                        problem = problem.help("a `fn` sees only its own parameters and variables, not the file's `let` or `const`");
                    }
                    self.report(problem, variable.position());
                }
            }
            ASTNode::Stmt(Stmt::Assignment(assignment)) => self.assignment(&assignment.1.lhs, in_closure),
            ASTNode::Expr(Expr::Dot(chain, ..)) if in_closure => {
                if matches!(&chain.rhs, Expr::MethodCall(call, _) if MUTATORS.contains(&call.name.as_str())) {
                    self.changed(&chain.lhs);
                }
            }
            _ => {}
        }
    }

    fn assignment(&mut self, target: &Expr, in_closure: bool) {
        let set = property(last_link(target));
        if let Some(name) = set.filter(|name| {
            self.properties.contains(name) && !self.setters.contains(name) && !self.keys.contains(*name)
        }) {
            self.report(
                Problem::new(format!("`{name}` can be read but not set")),
                last_link(target).position(),
            );
        }
        match target {
            Expr::Dot(..)
                if set.is_some_and(|name| self.setters.contains(name) || !self.keys.contains(name)) => {}
            Expr::Dot(chain, ..) | Expr::Index(chain, ..) if in_closure => self.changed(&chain.lhs),
            _ if in_closure => self.changed(target),
            _ => {}
        }
    }

    fn changed(&mut self, variable: &Expr) {
        if let Some(name) = outside(variable) {
            let problem = Problem::new(format!("`{name}` is captured from outside this closure, which has only a copy of it"))
                .help("to keep something between calls, declare a variable in TOML, such as [var.count], and use `me.count`");
            self.report(problem, variable.position());
        }
    }

    fn call(&mut self, call: &FnCallExpr, position: Position, method: bool) {
        let (name, given) = (call.name.as_str(), call.args.len());
        if !rhai::is_valid_identifier(name)
            || method && self.keys.contains(name) && !self.calls.contains_key(name)
        {
            return;
        }
        // Each way to read the call: the names of its parameters, and how many must be given.
        let mut readings: Vec<(Vec<&str>, usize)> = Vec::new();
        for function in self.compiled.functions.named.get(name).into_iter().flatten() {
            readings.push((function.params.iter().map(String::as_str).collect(), function.params.len()));
        }
        for binding in self.calls.get(name).into_iter().flatten() {
            let (params, receiver) = (binding.params.iter().map(String::as_str), binding.on != On::Free);
            readings.push(match (method, receiver) {
                (true, false) => (params.skip(1).collect(), binding.required.saturating_sub(1)),
                (false, true) => {
                    ([binding.on.variable()].into_iter().chain(params).collect(), binding.required + 1)
                }
                _ => (params.collect(), binding.required),
            });
        }
        let standard = STANDARD_NAMES
            .get(name)
            .into_iter()
            .flatten()
            .filter_map(|count| count.checked_sub(method.into()));
        readings.extend(standard.map(|count| (vec!["…"; count], count)));
        let fitting: Vec<_> = readings
            .iter()
            .filter(|(params, required)| (*required..=params.len()).contains(&given))
            .collect();
        let shown = plain_name(name);
        let problems = match (readings.first(), fitting.as_slice()) {
            (None, _) if self.compiled.incomplete => return,
            (None, _) => vec![(self.unknown_function(name, method), position)],
            (Some((params, required)), []) => {
                let wanted = if *required == params.len() {
                    required.to_string()
                } else {
                    format!("{required} to {}", params.len())
                };
                let plural = if wanted == "1" { "" } else { "s" };
                let problem = Problem::new(format!("`{shown}` takes {wanted} argument{plural}, not {given}"));
                vec![(problem.help(format!("write `{shown}({})`", params.join(", "))), position)]
            }
            (_, fitting) => {
                let wrong = |(index, arg): (usize, &Expr)| {
                    let verdicts = fitting
                        .iter()
                        .filter(|reading| reading.0[index] != "…")
                        .map(|reading| self.argument(name, reading.0[index], arg));
                    let problems: Option<Vec<Problem>> = verdicts.map(Result::err).collect();
                    let ambiguous =
                        fitting.iter().any(|reading| reading.0[index] == "…") && name == "contains";
                    Some((problems.filter(|_| !ambiguous)?.into_iter().next()?, arg.position()))
                };
                call.args.iter().enumerate().filter_map(wrong).collect()
            }
        };
        problems.into_iter().for_each(|(problem, position)| self.report(problem, position));
        let event = match call.args.first() {
            Some(Expr::StringConstant(event, _)) if name == "event" => self.defs.events.get(event),
            _ => self.defs.events.get(name),
        };
        if let (Some(event), Some(last)) = (event, call.args.last()) {
            let keys: Vec<(String, Position)> = match last {
                Expr::Map(map, _) => {
                    map.0.iter().map(|entry| (entry.0.name.to_string(), entry.0.pos)).collect()
                }
                Expr::DynamicConstant(value, at) => value
                    .as_map_ref()
                    .iter()
                    .flat_map(|map| map.keys())
                    .map(|key| (key.to_string(), *at))
                    .collect(),
                _ => Vec::new(),
            };
            for (problem, position) in
                keys.iter().filter_map(|(key, at)| Some((event.fields.need("field", key).err()?, *at)))
            {
                self.report(problem, position);
            }
        }
    }

    fn unknown_function(&self, name: &str, method: bool) -> Problem {
        let scripted = self
            .compiled
            .functions
            .named
            .keys()
            .filter(|name| !name.starts_with("anon$"))
            .map(|name| plain_name(name));
        let known = self
            .calls
            .keys()
            .copied()
            .chain(scripted)
            .chain(STANDARD_NAMES.keys().map(String::as_str))
            .filter(|other| *other != name);
        let problem = Problem::unknown("function", name, known);
        match name {
            "sleep" | "timestamp" => {
                problem.help("scripts have no clock, so that a game always replays the same way")
            }
            _ if method && self.properties.contains(name) => {
                problem.help(format!("`{name}` is a property: leave out the brackets"))
            }
            _ if self.compiled.functions.named.keys().any(|other| plain_name(other) == name) => problem.help(
                "a pack has a function of this name, but it is private to that pack or takes other arguments",
            ),
            _ => problem,
        }
    }

    /// The name of a parameter says what a string given for it must be.
    fn argument(&self, function: &str, param: &str, arg: &Expr) -> Result<(), Problem> {
        let (Expr::StringConstant(text, _), defs) = (arg, self.defs) else { return Ok(()) };
        let field = defs.events.get(function).and_then(|event| event.fields.get(param));
        match (param, field.map(|field| &field.ty)) {
            (_, Some(choice @ Type::Choice(_))) => choice.admit(param, text.as_str().into()).map(drop),
            ("pattern" | "among" | "wild" | "test", None) | (_, Some(Type::Pattern)) => {
                Pattern::parse(text, defs).map(drop)
            }
            ("card_id", None) | (_, Some(Type::CardId)) => defs.kind(Family::Card, text).map(drop),
            ("prompt" | "message", _)
                if Message::looks_like_key(text) && defs.texts.get(text).or(defs.name_of(text)).is_none() =>
            {
                let mut problem = Problem::unknown("text", text, defs.texts.names());
                problem.help.get_or_insert(format!(
                    "add `{text} = \"…\"` to a [text] table, or write the sentence itself here"
                ));
                Err(problem)
            }
            ("skill", None) => defs.skills.need("skill", text).map(drop),
            ("timing", None) => defs.timings.need("event", text).map(drop),
            ("event_id", None) => defs.events.need("event", text).map(drop),
            ("zone_id", None) => defs.zones.need("zone", text).map(drop),
            ("phase", None) => defs.phases.need("phase", text).map(drop),
            ("stage", None) => defs.stages.need("stage", text).map(drop),
            ("attribute", None) if !["rank", "level"].contains(&text.as_str()) => {
                defs.attributes.need("attribute", text).map(drop)
            }
            ("period", None) => Lifetime::parse(text).map(drop),
            _ => Ok(()),
        }
    }

    /// `card.suit == "hart"` would just be false for ever.
    fn comparison(&mut self, call: &FnCallExpr) {
        let ([left, right], true) = (&call.args[..], call.name == "==" || call.name == "!=") else { return };
        let (Some(name), Expr::StringConstant(text, position)) = (property(last_link(left)), right) else {
            return;
        };
        let defs = self.defs;
        let fields = defs.events.iter().filter_map(|(_, _, event)| event.fields.get(name));
        let declared =
            [defs.options.get(name), defs.attributes.get(name), defs.vars.get(name).map(|var| &var.slot)];
        let mut known: Vec<&str> = match name {
            "id" => defs.kinds.names().map(Str::as_str).collect(),
            "type" => defs.groups.names().map(Str::as_str).collect(),
            "role" => defs
                .kinds
                .iter()
                .filter(|kind| kind.2.family == Family::Role)
                .map(|kind| kind.1.as_str())
                .collect(),
            "suit" => Suit::ALL.map(Suit::id).into(),
            "color" => vec!["red", "black"],
            // A word that an answer can hold is written at least once more, in its form.
            "option" | "verb"
                if self.strings.get(text.as_str()) == Some(&1) && defs.name_of(text).is_none() =>
            {
                let others: BTreeSet<&str> =
                    self.strings.keys().map(Str::as_str).filter(|word| *word != text.as_str()).collect();
                others.into_iter().collect()
            }
            _ => Vec::new(),
        };
        for slot in declared.into_iter().flatten().chain(fields) {
            match (&slot.ty, name) {
                (Type::Choice(words), _) => known.extend(words.iter().map(Str::as_str)),
                (_, "phase") => known.extend(defs.phases.names().map(Str::as_str)),
                (Type::Card, _) => known.extend(defs.groups.names().map(Str::as_str)),
                _ => return,
            }
        }
        if !known.is_empty()
            && !text.is_empty()
            && !text.contains(' ')
            && !known.contains(&text.as_str())
            && !self.keys.contains(name)
        {
            self.report(Problem::unknown(name, text, known), *position);
        }
    }
}
