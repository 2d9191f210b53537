//! Finding mistakes in scripts without running them.

use std::collections::BTreeSet;

use rhai::{ASTNode, Expr, FnCallExpr, Position, ScriptFuncDef, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::api::{Binding, On, Param, ScriptType, Style};
use super::compile::{Compiled, alone, as_call, chain_steps, in_order, visit};
use super::dialect::{GLOBALS, STANDARD_NAMES};
use super::functions::{plain_name, span_at};
use crate::model::defs::{Defs, Family, Lifetime, Message, Pattern, Str, Suit, Type, core};
use crate::model::diag::{FileId, Problem, Sources, words};

const MUTATORS: [&str; 12] = [
    "push", "append", "insert", "remove", "pop", "shift", "clear", "truncate", "sort", "reverse", "retain",
    "set",
];

/// The reasons that the engine gives its own moves.
const REASONS: [&str; 4] = ["draw", "discard", "gain", "move"];

fn captured_change(name: &str) -> Problem {
    Problem::new(words::captured_change(name)).help(words::help_use_variable())
}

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

/// One way to read a call.
struct Overload {
    params: Vec<Param>,
    required: usize,
    is_standard: bool,
}

impl Overload {
    fn wrong_count(&self, name: &str, given: usize) -> Problem {
        let (least, most) = (self.required, self.params.len());
        let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let plural = if (least, most) == (1, 1) { "" } else { "s" };
        let params: Vec<&str> = self.params.iter().map(|param| &*param.name).collect();
        Problem::new(words::argument_count(name, wanted, plural, given))
            .help(words::help_write_call(name, params.join(", ")))
    }
}

/// Reports what is sure to be wrong, and gives every string that the scripts contain.
pub(super) fn check(
    compiled: &Compiled,
    bindings: &[Binding],
    mut keys: FxHashSet<Str>,
    defs: &Defs,
    sources: &Sources,
    problems: &mut Vec<Problem>,
) -> FxHashSet<Str> {
    let mut strings = FxHashMap::default();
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
                Problem::new(words::hides_property(own.on.variable(), &own.name))
                    .help(words::help_another_id())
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
            let problem = Problem::new(words::hides_function(name)).help(words::help_another_name());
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
                        if is_method { problem.help(words::help_is_function(name)) } else { problem },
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
                    let problem = Problem::new(words::ambiguous_function(name));
                    let problem = problem.help(words::help_wrap_in_closure(name));
                    self.report(problem.strict(), variable.position());
                }
                if let Some(name) = outside(variable).filter(|name| !known(name)) {
                    let params = within.iter().flat_map(|def| &def.params).map(|param| param.as_str());
                    let mut problem =
                        Problem::unknown("variable", name, params.chain(GLOBALS)).only_near_names();
                    if within.is_some() {
                        problem = problem.or_help(words::help_fn_scope());
                    }
                    self.report(problem, variable.position());
                }
            }
            ASTNode::Stmt(Stmt::Assignment(assignment)) => self.assignment(&assignment.1.lhs, in_closure),
            ASTNode::Expr(expr @ (Expr::Dot(chain, ..) | Expr::Index(chain, ..))) if in_closure => {
                if matches!(&chain.rhs, Expr::MethodCall(call, _) if MUTATORS.contains(&call.name.as_str())) {
                    self.changed(&chain.lhs);
                } else {
                    self.changed_within(expr);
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
            self.report(Problem::new(words::read_only(name)), last_link(target).position());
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
            self.report(captured_change(name), variable.position());
        }
    }

    /// `seen.all.push(x)` changes a captured copy too, unless the way there leads through the table.
    fn changed_within(&mut self, chain: &Expr) {
        let (root, steps) = chain_steps(chain);
        let is_inside = |(parent, step): &&(&Expr, &Expr)| {
            matches!(parent, Expr::Index(..))
                || property(step).is_some_and(|name| !self.properties.contains(name))
        };
        if let Some((_, Expr::MethodCall(call, _))) = steps.iter().find(|step| !is_inside(step))
            && MUTATORS.contains(&call.name.as_str())
            && let Some(name) = outside(root)
        {
            self.report(captured_change(name).strict(), root.position());
        }
    }

    /// A move's `reason` is the engine's, or is written somewhere else too. A pack that is not loaded
    /// may have others, so this is only a warning.
    fn reason(&mut self, text: &str, position: Position) {
        let is_given = self.strings.get(text).is_some_and(|&count| count > 1)
            || self.defs.texts.get(&format!("move_{text}")).is_some();
        if !is_given && !text.is_empty() && !REASONS.contains(&text) {
            let worded = self.defs.texts.names().filter_map(|key| key.strip_prefix("move_"));
            self.report(
                Problem::unknown("reason", text, worded.chain(REASONS)).only_near_names().warning(),
                position,
            );
        }
    }

    fn call(&mut self, call: &FnCallExpr, position: Position, method: bool) {
        let (name, given) = (call.name.as_str(), call.args.len());
        if !rhai::is_valid_identifier(name)
            || method && self.keys.contains(name) && !self.calls.contains_key(name)
        {
            return;
        }
        let all = self.overloads(name, method);
        let fitting: Vec<&Overload> = all
            .iter()
            .filter(|overload| (overload.required..=overload.params.len()).contains(&given))
            .collect();
        match all.first() {
            None if self.compiled.incomplete => return,
            None => self.report(self.unknown_function(name, method), position),
            Some(first) if fitting.is_empty() => {
                self.report(first.wrong_count(plain_name(name), given), position)
            }
            Some(_) => {
                for (index, arg) in call.args.iter().enumerate() {
                    // Rhai's own `contains` takes any text.
                    let is_ambiguous =
                        name == "contains" && fitting.iter().any(|overload| overload.is_standard);
                    let ours = fitting.iter().filter(|overload| {
                        !overload.is_standard && overload.params[index].ty != ScriptType::Function
                    });
                    let problems: Option<Vec<Problem>> =
                        ours.map(|overload| self.argument(&overload.params[index], arg).err()).collect();
                    if let Some(problem) = problems.into_iter().flatten().next().filter(|_| !is_ambiguous) {
                        self.report(problem, arg.position());
                    }
                }
            }
        }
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

    fn overloads(&self, name: &str, method: bool) -> Vec<Overload> {
        let mut all = Vec::new();
        for function in self.compiled.functions.named.get(name).into_iter().flatten() {
            let params =
                function.params.iter().map(|param| Param::new(param, ScriptType::suggested_by(param)));
            all.push(Overload {
                params: params.collect(),
                required: function.params.len(),
                is_standard: false,
            });
        }
        for binding in self.calls.get(name).into_iter().flatten() {
            let mut overload =
                Overload { params: binding.params.clone(), required: binding.required, is_standard: false };
            if method && binding.on == On::Free {
                overload.params.drain(..overload.params.len().min(1));
                overload.required = overload.required.saturating_sub(1);
            } else if !method && binding.on != On::Free {
                overload.params.insert(0, Param::new(binding.on.variable(), ScriptType::Any));
                overload.required += 1;
            }
            all.push(overload);
        }
        for count in STANDARD_NAMES
            .get(name)
            .into_iter()
            .flatten()
            .filter_map(|count| count.checked_sub(method.into()))
        {
            all.push(Overload {
                params: vec![Param::new("…", ScriptType::Any); count],
                required: count,
                is_standard: true,
            });
        }
        all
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
            "sleep" | "timestamp" => problem.help(words::help_no_clock()),
            _ if method && self.properties.contains(name) => problem.help(words::help_is_property(name)),
            _ if self.compiled.functions.named.keys().any(|other| plain_name(other) == name) => {
                problem.help(words::help_private_function())
            }
            _ => problem,
        }
    }

    /// Checks a string that is written out against the type of its parameter.
    fn argument(&self, param: &Param, arg: &Expr) -> Result<(), Problem> {
        let (Expr::StringConstant(text, _), defs) = (arg, self.defs) else { return Ok(()) };
        match &param.ty {
            ScriptType::Choice(choices)
                if !text.is_empty() && !choices.iter().any(|word| word == text.as_str()) =>
            {
                Err(Problem::unknown(&param.name, text, choices))
            }
            ScriptType::Pattern | ScriptType::PatternOrCards | ScriptType::PatternOrFunction => {
                Pattern::parse(text, defs).map(drop)
            }
            ScriptType::Message
                if Message::looks_like_key(text) && defs.texts.get(text).or(defs.name_of(text)).is_none() =>
            {
                Err(Problem::unknown("text", text, defs.texts.names()).or_help(words::help_add_text(text)))
            }
            ScriptType::Measure if !["rank", "level"].contains(&text.as_str()) => {
                defs.attributes.need("attribute", text).map(drop).map_err(Problem::strict)
            }
            ScriptType::CardId => defs.kind(Family::Card, text).map(drop),
            ScriptType::SkillId => defs.skills.need("skill", text).map(drop),
            ScriptType::TimingId => defs.timings.need("event", text).map(drop),
            ScriptType::EventId => defs.events.need("event", text).map(drop),
            ScriptType::ZoneId => defs.zones.need("zone", text).map(drop),
            ScriptType::PhaseId => defs.phases.need("phase", text).map(drop),
            ScriptType::StageId => defs.stages.need("stage", text).map(drop),
            ScriptType::Period => Lifetime::parse(text).map(drop),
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
        let is_the_engines = || {
            !self.keys.contains(name)
                && defs.vars.find(name).is_none()
                && defs.attributes.find(name).is_none()
                && defs.options.find(name).is_none()
                && defs
                    .events
                    .iter()
                    .all(|(id, _, event)| id <= core::SHORTAGE || event.fields.find(name).is_none())
        };
        if name == "reason" && is_the_engines() {
            return self.reason(text, *position);
        }
        if name == "zone"
            && is_the_engines()
            && !text.is_empty()
            && let Err(problem) = defs.zones.need("zone", text)
        {
            return self.report(problem.warning(), *position);
        }
        let fields = defs.events.iter().filter_map(|(_, _, event)| event.fields.get(name));
        let declared =
            [defs.options.get(name), defs.attributes.get(name), defs.vars.get(name).map(|var| &var.slot)];
        let mut known: Vec<&str> = match name {
            "id" => defs.kinds.names().map(Str::as_str).collect(),
            "type" => defs.groups.names().map(Str::as_str).collect(),
            "role" => defs
                .kinds
                .iter()
                .filter(|(_, _, kind)| kind.family == Family::Role)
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
