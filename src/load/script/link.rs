//! Checking what scripts have declared, and indexing it for dispatch.

use std::sync::Arc;

use rhai::Expr;
use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{Code, too_many};
use super::compile::Compiled;
use super::drafts::{CardRule, Drafts, rule_id};
use super::functions::{plain_name, private_name, span_at};
use super::idle;
use super::literals::Literals;
use super::tree::as_call;
use super::unit::ScriptUnit;
use crate::model::defs::{
    Body, Defs, Handler, Id, Logic, NamedFunction, Part, PartId, PartKind, Pattern, Skill, SkillId, Str,
    Suit, Test, Text,
};
use crate::model::diag::{FileId, Problem, Severity, Sources, Span, words};

fn units_of(units: &[ScriptUnit]) -> FxHashMap<FileId, usize> {
    units
        .iter()
        .enumerate()
        .flat_map(|(unit, def)| def.files.iter().map(move |file| (file.id, unit)))
        .collect()
}

/// A `rule("…")` is a skill that every seat has, and a `lasting("…")` one that a seat has while it is granted. They need no TOML.
pub(super) fn declare_rules(defs: &mut Defs, compiled: &Compiled, sources: &Sources, units: &[ScriptUnit]) {
    let units = units_of(units);
    let mut found = Vec::new();
    compiled.visit_all(&mut |file, node| {
        if let Some((call, _, false)) = as_call(node)
            && let [Expr::StringConstant(name, position)] = &call.args[..]
            && ["rule", defs.engine_name("lasting")].contains(&call.name.as_str())
        {
            found.push((file, *position, name, call.name == "rule"));
        }
    });
    found.sort();
    for (file, position, name, everyone) in found {
        let skill = Skill {
            name: defs.texts.get(name).filter(|_| !everyone).cloned().unwrap_or_else(|| Text::plain(name)),
            forced: true,
            everyone,
            rule: true,
            unit: units[&file],
            span: span_at(sources, file, position).unwrap_or_default(),
            ..Skill::default()
        };
        let id = if everyone { rule_id(name) } else { name.as_str().into() };
        if defs.skills.find(&id).is_none() {
            defs.skills.add(id, skill);
        }
    }
}

struct Linker<'a> {
    defs: &'a Defs,
    units: &'a [ScriptUnit],
    unit_of: FxHashMap<FileId, usize>,
    sources: &'a Sources,
    problems: Vec<Problem>,
    /// The entries of `replace` lists that have replaced something.
    replaced: FxHashSet<Span>,
    parts_read: usize,
}

pub(super) fn link(
    drafts: Drafts,
    defs: &Defs,
    compiled: &Compiled,
    units: &[ScriptUnit],
    literals: &Literals,
    sources: &Sources,
    problems: &mut Vec<Problem>,
) -> Logic {
    let mut linker = Linker {
        defs,
        units,
        unit_of: units_of(units),
        sources,
        problems: Vec::new(),
        replaced: FxHashSet::default(),
        parts_read: 0,
    };
    let mut logic = Logic {
        listeners: vec![Vec::new(); defs.timings.len()],
        abilities: vec![Vec::new(); defs.skills.len()],
        modifies: vec![false; defs.skills.len()],
        patterns: literals
            .strings()
            .cloned()
            .chain(["", "red", "black"].into_iter().chain(Suit::ALL.map(Suit::id)).map(Str::from))
            .filter_map(|text| Some((text.clone(), Arc::new(Pattern::read(&text, defs).ok()?))))
            .collect(),
        words: literals.strings().cloned().collect(),
        functions: linker.functions(compiled),
        card_rules: linker.card_rules(drafts.card_rules),
        ..Logic::default()
    };

    let is_sound = problems.iter().chain(&linker.problems).all(|problem| problem.severity != Severity::Error);
    let can_hide = defs.zones.items().any(|zone| zone.hides_skills);
    for part in linker.parts(drafts.parts, &drafts.spoilt) {
        if part.while_hidden && !can_hide {
            continue;
        }
        let id = PartId::new(logic.parts.len());
        // A timing that is unknown has been named, and left out.
        if is_sound || !matches!(&part.kind, PartKind::Trigger { timings, .. } if timings.is_empty()) {
            linker.problems.extend(idle::never_fires(&part, defs, literals));
        }
        match &part.kind {
            PartKind::Trigger { timings, .. } => {
                timings.iter().for_each(|timing| logic.listeners[timing.index()].push(id))
            }
            PartKind::Modifier { timing, .. } => logic.listeners[timing.index()].push(id),
            _ if part.lent => logic.lent.push(id),
            _ if defs.skills[part.skill].everyone => logic.common.push(id),
            _ => logic.abilities[part.skill.index()].push(id),
        }
        logic.modifies[part.skill.index()] |= matches!(part.kind, PartKind::Modifier { .. });
        logic.has_treatments |= matches!(part.kind, PartKind::Treatment { .. });
        logic.parts.push(part);
    }
    if logic.parts.len() > usize::from(u16::MAX) {
        problems.push(Problem::new(words::too_many_parts(u16::MAX)));
    }
    for listeners in &mut logic.listeners {
        listeners.sort_by_cached_key(|part| {
            (-logic.parts[part.index()].priority, !defs.skills[logic.parts[part.index()].skill].rule)
        });
    }

    linker.check_replaced(compiled);
    // The checker has already said the same of a string that it could see.
    let known: FxHashSet<_> = problems
        .iter()
        .filter_map(|problem| Some((problem.span?.file, sources.position(problem.span?).0)))
        .collect();
    let is_new = |problem: &Problem| {
        problem.span.is_none_or(|span| !known.contains(&(span.file, sources.position(span).0)))
    };
    problems.extend(drafts.problems.into_iter().filter(|problem| is_new(problem) && !compiled.incomplete));
    if !compiled.incomplete && !drafts.incomplete {
        problems.extend(linker.problems);
    }
    logic
}

fn replacing(handler: &Handler, original: &Handler) -> Handler {
    Code { original: Some(original.clone()), ..handler.code().clone() }.into_handler(handler.span)
}

impl Linker<'_> {
    fn unit(&self, span: Span) -> usize {
        self.unit_of.get(&span.file).copied().unwrap_or(0)
    }

    /// Whether the unit that a definition is in has said that it replaces this name.
    fn may_replace(&mut self, name: &str, span: Span, first: Span) -> bool {
        let entry = self.units[self.unit(span)].replace.iter().find(|entry| entry.name == name);
        self.replaced.extend(entry.map(|entry| entry.span));
        if entry.is_none() {
            let problem = Problem::new(words::already_defined(name, self.sources.place(first)));
            self.problems.push(problem.help(words::help_replace(name)).at(span));
        }
        entry.is_some()
    }

    fn check_replaced(&mut self, compiled: &Compiled) {
        let functions = &compiled.functions.named;
        for (unit, super::Replacement { name, span }) in self
            .units
            .iter()
            .enumerate()
            .flat_map(|(unit, def)| def.replace.iter().map(move |entry| (unit, entry)))
        {
            let defined_in = |name: &str, unit| {
                functions
                    .get(name)
                    .is_some_and(|all| all.iter().any(|function| self.unit(function.span) == unit))
            };
            let has = |unit| defined_in(name, unit) || defined_in(&private_name(name, unit), unit);
            if self.replaced.contains(span) || has(0) && has(unit) {
                continue;
            }
            let skills = self.defs.skills.iter().map(|(skill, ..)| self.defs.own_id(skill));
            let open = functions
                .iter()
                .filter(|(name, all)| !super::functions::is_closure(name) && self.unit(all[0].span) == 0);
            let known: Vec<&str> = open
                .map(|(name, _)| plain_name(name))
                .chain(skills)
                .chain(self.defs.groups.names().map(Str::as_str))
                .collect();
            self.problems.push(match known.contains(&name.as_str()) {
                true => Problem::new(words::replacement_missing(name)).at(*span),
                false => Problem::unknown("function, skill or card", name, known).at(*span),
            });
        }
    }

    fn functions(&mut self, compiled: &Compiled) -> Vec<Handler> {
        let mut handlers = Vec::new();
        for named @ &NamedFunction { name: ref plain, arguments: most, span, .. } in &self.defs.functions {
            match compiled.functions.named_by_toml(named) {
                Some(handler) => {
                    self.check_arity(&handler, &vec!["…"; most], &format!("`{plain}`"));
                    handlers.push(handler);
                }
                None => {
                    let known = compiled
                        .functions
                        .named
                        .keys()
                        .filter(|name| !super::functions::is_closure(name))
                        .map(|name| plain_name(name));
                    let problem = Problem::unknown("function", plain, known).only_near_names();
                    self.problems.push(problem.or_help(words::help_write_function(plain)).at(span));
                }
            }
        }
        handlers
    }

    fn check_arity(&mut self, handler: &Handler, params: &[&str], what: &str) {
        self.problems.extend(too_many(handler, params, what));
    }

    /// A kind uses its own handler, or else that of the nearest group that has one.
    fn card_rules(&mut self, drafts: Vec<CardRule>) -> Vec<Vec<Option<Handler>>> {
        let mut latest: FxHashMap<(Str, usize), (Handler, Span)> = FxHashMap::default();
        for CardRule { group, rule, mut handler, span } in drafts {
            if let Some((original, first)) = latest.get(&(group.clone(), rule)) {
                self.may_replace(&group, span, *first);
                handler = replacing(&handler, original);
            } else {
                self.replaced.extend(
                    self.units[self.unit(span)]
                        .replace
                        .iter()
                        .filter(|entry| entry.name == group)
                        .map(|entry| entry.span),
                );
            }
            latest.insert((group, rule), (handler, span));
        }
        let for_kind = |rule, groups: &[Str]| {
            let found =
                groups.iter().cloned().chain(["any".into()]).filter_map(|group| latest.get(&(group, rule)));
            let nearest_last: Vec<&Handler> = found.map(|entry| &entry.0).rev().collect();
            nearest_last.into_iter().fold(None, |general: Option<Handler>, handler| {
                Some(
                    general
                        .filter(|_| handler.code().original.is_none())
                        .map_or(handler.clone(), |general| replacing(handler, &general)),
                )
            })
        };
        (0..self.defs.card_rules.len())
            .map(|rule| self.defs.kinds.iter().map(|(_, _, kind)| for_kind(rule, &kind.groups)).collect())
            .collect()
    }

    fn parts(&mut self, drafts: Vec<Part>, spoilt: &FxHashSet<usize>) -> Vec<Part> {
        let defs = self.defs;
        let mut written: Vec<Option<Vec<Part>>> = vec![None; defs.skills.len()];
        let mut drafts: Vec<(usize, Part)> = drafts.into_iter().enumerate().collect();
        drafts.sort_by_cached_key(|(_, part)| self.unit(part.span));
        let mut replaced: FxHashMap<SkillId, (usize, Vec<Part>)> = FxHashMap::default();
        for (index, mut part) in drafts {
            let (unit, skill) = (self.unit(part.span), &defs.skills[part.skill]);
            let parts = written[part.skill.index()].get_or_insert_default();
            let fresh = replaced.get(&part.skill).is_none_or(|earlier| earlier.0 != unit);
            if unit != skill.unit && fresh && self.may_replace(defs.own_id(part.skill), part.span, skill.span)
            {
                replaced.insert(part.skill, (unit, std::mem::take(parts)));
            }
            if let Some(twin) = parts.iter().find(|other| {
                other.kind == part.kind && other.span.file != part.span.file && self.unit(other.span) == unit
            }) {
                let id = defs.own_id(part.skill);
                let place = self.sources.place(twin.span);
                let problem = Problem::new(words::doubled_part(id, place));
                self.problems.push(problem.help(words::help_move_copy()).at(part.span).warning());
            }
            let originals = replaced.get(&part.skill).map_or(&[][..], |earlier| &earlier.1);
            if spoilt.contains(&index) || !self.finish(&mut part, originals) {
                continue;
            }
            match part.kind {
                PartKind::Loan(lender) if lender == part.skill => {
                    parts.extend(originals.iter().map(|original| borrow(&part, original)))
                }
                _ => parts.push(part),
            }
        }
        let mut all = Vec::new();
        for (id, name, skill) in defs.skills.iter() {
            if written[id.index()].is_none() && !skill.tags.iter().any(|tag| tag == "marker") {
                let help = words::help_give_effects(name);
                self.problems.push(Problem::new(words::skill_does_nothing(name)).help(help).at(skill.span));
            }
            let parts = self.with_loans(id, &written, 0);
            all.extend(
                parts.into_iter().enumerate().map(|(ordinal, part)| Part { ordinal: ordinal as u16, ..part }),
            );
        }
        all
    }

    fn with_loans(&mut self, skill: SkillId, written: &[Option<Vec<Part>>], depth: usize) -> Vec<Part> {
        let mut parts = Vec::new();
        for part in written[skill.index()].iter().flatten() {
            // Loans of loans multiply, so they are counted as they are made.
            const MOST: usize = 4 * u16::MAX as usize;
            self.parts_read += 1;
            if self.parts_read == MOST {
                self.problems.push(Problem::new(words::too_many_parts(u16::MAX)).at(part.span));
            }
            if self.parts_read >= MOST {
                break;
            }
            match part.kind {
                PartKind::Loan(_) if depth > 2 => {
                    self.problems.push(Problem::new(words::borrows_too_deep()).at(part.span))
                }
                PartKind::Loan(lender) => parts.extend(
                    self.with_loans(lender, written, depth + 1).iter().map(|lent| borrow(part, lent)),
                ),
                _ => parts.push(part.clone()),
            }
        }
        parts
    }

    /// Gives a part what its skill's tags say, and checks that it is whole.
    fn finish(&mut self, part: &mut Part, originals: &[Part]) -> bool {
        let skill = &self.defs.skills[part.skill];
        part.forced |= skill.forced;
        part.silent |= skill.rule;
        if let Some(period) = skill.once_per.filter(|_| {
            !part.silent && !matches!(part.kind, PartKind::Modifier { .. } | PartKind::Treatment { .. })
        }) {
            part.limit = Some((1, period));
        }
        self.problems.extend(idle::useless_method(part).map(|why| Problem::new(why).at(part.span).strict()));
        let (when, run): (&[&str], &[&str]) = match part.kind {
            PartKind::Unwritten => {
                let help = words::help_say_when();
                self.problems.push(Problem::new(words::part_untimed()).help(help).at(part.span));
                return false;
            }
            PartKind::Trigger { .. } => (&["me", "event"], &["me", "event", "picked"]),
            PartKind::Modifier { .. } => (&["me", "query"], &["me", "query"]),
            _ => (&["me"], &["me", "picked"]),
        };
        if matches!((&part.kind, &part.body), (PartKind::Trigger { .. } | PartKind::Action, Body::Empty))
            && !part.discards
            && !part.while_hidden
        {
            self.problems
                .push(Problem::new(words::part_does_nothing()).help(words::help_add_run()).at(part.span));
        }
        let tests = part
            .when
            .iter()
            .filter_map(|test| if let Test::Script(handler) = test { Some(handler) } else { None });
        tests.chain(&part.asks).for_each(|handler| self.check_arity(handler, when, "this closure"));
        if let Body::Script(handler) = &mut part.body {
            self.check_arity(handler, run, "this closure");
            let scripted = || {
                originals
                    .iter()
                    .filter_map(|old| if let Body::Script(run) = &old.body { Some((old, run)) } else { None })
            };
            if let Some((_, original)) =
                scripted().find(|(old, _)| old.kind == part.kind).or(scripted().next())
            {
                *handler = replacing(handler, original);
            }
        }
        true
    }
}

/// Another skill's part, as the borrower has it.
fn borrow(loan: &Part, lent: &Part) -> Part {
    let mut form = (*lent.form).clone();
    form.verb = loan.form.verb.clone();
    form.hint = loan.form.hint.clone().or(form.hint);
    Part {
        skill: loan.skill,
        when: loan.when.iter().chain(&lent.when).cloned().collect(),
        pays: loan.pays.clone().filter(|_| !lent.silent).or(lent.pays.clone()),
        limit: loan.limit.or(lent.limit),
        limit_from: if loan.limit.is_some() { &loan.limit_from } else { &lent.limit_from }.clone(),
        limit_key: loan.limit_key.clone().or(lent.limit_key.clone()),
        terms: loan.terms | lent.terms,
        form: Arc::new(form),
        ..lent.clone()
    }
}
