//! Finding mistakes in scripts without running them.

use std::collections::BTreeSet;

use rhai::{ASTNode, Expr, FnCallExpr, Position, ScriptFuncDef, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::api::{Binding, On, Param, ScriptType, Style};
use super::compile::{Compiled, Definition};
use super::dialect::{GLOBALS, STANDARD_NAMES};
use super::functions::{plain_name, span_at};
use super::literals::Literals;
use super::tree::{as_call, is_from_outside, name_of, visit};
use super::types::Input;
use crate::model::defs::{Defs, Family, Lifetime, Message, Pattern, Str, Suit, Type};
use crate::model::diag::{FileId, Problem, Sources, words};

struct Checker<'a> {
    compiled: &'a Compiled,
    defs: &'a Defs,
    sources: &'a Sources,
    calls: FxHashMap<&'a str, Vec<&'a Binding>>,
    properties: FxHashSet<&'a str>,
    setters: FxHashSet<&'a str>,
    /// The keys of the scripts' own maps, which may be read like properties.
    keys: FxHashSet<Str>,
    literals: &'a Literals,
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

/// Reports the names and the written words that are sure to be wrong. `keys` are those that scripts set in their maps.
pub(super) fn check(input: &Input, mut keys: FxHashSet<Str>, problems: &mut Vec<Problem>) {
    let &Input { compiled, literals, bindings, defs, sources, .. } = input;
    keys.extend(literals.keys.iter().cloned());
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
        literals,
        problems,
        file: FileId(0),
    };
    for (file, ast) in &compiled.files {
        checker.file = *file;
        visit(ast.statements(), &mut |node| checker.node(node, None));
        for (_, Definition { def, statements, .. }) in compiled.definitions_in(*file) {
            checker.shadowing(def);
            visit(statements, &mut |node| checker.node(node, Some(def)));
        }
    }
}

/// The name of a variable that is not local to where it is used.
fn outside(expr: &Expr) -> Option<&str> {
    name_of(expr).filter(|_| is_from_outside(expr))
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

    fn node(&mut self, node: ASTNode, within: Option<&ScriptFuncDef>) {
        let in_closure = within.is_some_and(|def| super::functions::is_closure(&def.name));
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
            ASTNode::Stmt(Stmt::Assignment(assignment)) => self.assignment(&assignment.1.lhs),
            _ => {}
        }
    }

    fn assignment(&mut self, target: &Expr) {
        let set = property(last_link(target));
        if let Some(name) = set.filter(|name| {
            self.properties.contains(name) && !self.setters.contains(name) && !self.keys.contains(*name)
        }) {
            self.report(Problem::new(words::read_only(name)), last_link(target).position());
        }
    }

    fn call(&mut self, call: &FnCallExpr, position: Position, method: bool) {
        let (name, given) = (call.name.as_str(), call.args.len());
        if !rhai::is_valid_identifier(name)
            || method && self.keys.contains(name) && !self.calls.contains_key(name)
        {
            return;
        }
        let all = self.overloads(name, method, given);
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

    fn overloads(&self, name: &str, method: bool, given: usize) -> Vec<Overload> {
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
            // Rhai writes a `curry` for each closure that captures, and it has too many counts to list each time.
            .filter(|&count| name != "curry" || count == given)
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
            .filter(|name| !super::functions::is_closure(name))
            .map(|name| plain_name(name));
        let known = self
            .calls
            .keys()
            .copied()
            .chain(scripted)
            .chain(STANDARD_NAMES.keys().map(String::as_str))
            .filter(|other| *other != name && rhai::is_valid_identifier(other));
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
            ScriptType::Until => defs.until(text, crate::model::defs::Seat::NOBODY).map(drop),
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
            "suit" => Suit::ALL.into_iter().chain([Suit::Trump]).map(Suit::id).collect(),
            "color" => vec!["red", "black"],
            // A word that an answer can hold is written at least once more, in its form.
            "option" | "verb" if self.literals.count_of(text) == 1 && defs.name_of(text).is_none() => {
                let others: BTreeSet<&str> =
                    self.literals.strings().map(Str::as_str).filter(|word| *word != text.as_str()).collect();
                others.into_iter().collect()
            }
            _ => Vec::new(),
        };
        for slot in declared.into_iter().flatten().chain(fields) {
            match (&slot.ty, name) {
                (Type::Choice(words), _) => known.extend(words.iter().map(Str::as_str)),
                (_, "phase") => known.extend(defs.phases.names().map(Str::as_str)),
                (Type::Card, _) if crate::model::defs::Pattern::read(text, defs).is_ok() => return,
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
