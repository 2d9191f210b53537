//! Properties and calls: what each gives, and what its arguments and closures must be.

use rhai::{Expr, FnCallExpr, Position};

use super::Inference;
use super::kinds::{ANSWER, CARD, Known, PartSoFar, SEAT, Vocabulary};
use crate::load::script::api::{Binding, On, ScriptType, Style};
use crate::load::script::dialect::{self, STANDARD_NAMES};
use crate::model::defs::{EventId, core};
use crate::model::diag::{Problem, words};

/// What a binding does with a closure that it is handed.
#[derive(Default)]
struct Callback {
    args: Vec<Known>,
    look_only: bool,
    is_test: bool,
}

fn callback(receiver: &Known, method: &str, events: &[EventId]) -> Callback {
    let looks = |args: &[Known]| Callback { args: args.to_vec(), look_only: true, is_test: false };
    let tests = |args: &[Known]| Callback { is_test: true, ..looks(args) };
    let acts = |args: &[Known]| Callback { look_only: false, ..looks(args) };
    let event = match receiver {
        Known::Skill(PartSoFar::Trigger(events) | PartSoFar::Modifier(events)) => {
            Known::Event(events.clone())
        }
        _ => Known::Dynamic,
    };
    let item = if *receiver == Known::Other(On::Cards) { CARD } else { SEAT };
    match (receiver, method) {
        (Known::Skill(PartSoFar::Trigger(_)), "run" | "always") => acts(&[SEAT, event, ANSWER]),
        (Known::Skill(PartSoFar::Used), "run" | "always") => acts(&[SEAT, ANSWER]),
        (Known::Skill(_), "run" | "always" | "pays") => acts(&[SEAT]),
        (Known::Skill(_), "when") => tests(&[SEAT, event]),
        (Known::Skill(_), "asks" | "times") => looks(&[SEAT, event]),
        (Known::Skill(_), "modify" | "modify_any") => looks(&[SEAT, Known::Event(events.to_vec())]),
        (Known::Skill(_) | Known::Other(On::Form), "check") => tests(&[SEAT, ANSWER]),
        (Known::Skill(_), "for_each_of") => looks(&[SEAT, ANSWER]),
        (Known::Skill(_), "limit") => looks(&[SEAT]),
        (Known::Skill(_) | Known::Other(On::Form), "hint") => looks(&[SEAT, ANSWER]),
        (Known::Skill(_) | Known::Other(On::Form), "aim") => looks(&[SEAT, CARD]),
        (Known::Skill(_) | Known::Other(On::Form), "seats" | "others") => tests(&[SEAT, SEAT, ANSWER]),
        (set, "map") if set.is_set() => acts(&[item]),
        (set, "filter" | "count" | "any" | "all" | "highest" | "lowest") if set.is_set() => tests(&[item]),
        (set, _) if set.is_set() => looks(&[item]),
        _ => Callback::default(),
    }
}

impl<'a> Inference<'a> {
    /// What a game declares comes last, and hides the engine's own.
    fn binding(&self, on: On, style: Style, name: &str) -> Option<&'a Binding> {
        self.bindings.get(name)?.iter().copied().rfind(|binding| binding.on == on && binding.style == style)
    }

    /// Names a member that other kinds of value have. One that nothing has is named by the other checks.
    fn not_on(&mut self, owner: &Known, style: Style, name: &str, position: Position) {
        let standard = if style == Style::Call { name.to_owned() } else { format!("get${name}") };
        let Some(ty) = owner.type_id().filter(|_| !self.compiled.incomplete) else { return };
        if style != Style::Setter && dialect::works_on(&standard, ty) {
            return;
        }
        let all = self.bindings.get(name).into_iter().flatten().filter(|binding| binding.style == style);
        let mut others: Vec<&str> =
            all.filter(|binding| binding.on != On::Nothing).map(|binding| binding.on.noun()).collect();
        others.dedup();
        let own = |style| owner.receiver().and_then(|on| self.binding(on, style, name)).is_some();
        let problem = Problem::new(words::not_a_member(owner.noun(), name));
        let problem = match style {
            _ if others.is_empty() && (style == Style::Setter || !STANDARD_NAMES.contains_key(&standard)) => {
                return;
            }
            Style::Property if own(Style::Call) => problem.help(words::help_is_function(name)),
            Style::Call if own(Style::Property) => problem.help(words::help_is_property(name)),
            _ if others.is_empty() && owner.is_set() => problem.help(words::help_set_is_not_array()),
            _ if others.is_empty() => problem,
            _ => problem.help(words::help_member_of(name, others.join(", "))),
        };
        self.report(problem, position);
    }

    /// The type of a field of any of these events.
    fn field(&mut self, events: &[EventId], name: &str, position: Position) -> ScriptType {
        let defs = self.defs;
        let types: Vec<ScriptType> = events
            .iter()
            .filter_map(|&event| defs.events[event].fields.get(name))
            .map(|slot| (&slot.ty).into())
            .collect();
        let Some(first) = types.first() else {
            let fields: Vec<&str> =
                defs.events[events[0]].fields.names().map(|field| field.as_str()).collect();
            let problem = Problem::new(words::event_lacks_field(defs.events.name(events[0]), name));
            self.report(problem.help(words::help_fields(fields.join(", "))), position);
            return ScriptType::Any;
        };
        if types.iter().all(|other| other == first) { first.clone() } else { ScriptType::Any }
    }

    pub(super) fn property(&mut self, owner: &Known, name: &str, position: Position) -> Known {
        self.note_cursor(owner, name);
        if *owner == Known::Map
            || *owner == Known::Dynamic && self.literals.optional_keys.contains(name) && self.may_be_key(name)
        {
            self.map_keys.insert(name.into());
        }
        let Some(binding) = owner.receiver().and_then(|on| self.binding(on, Style::Property, name)) else {
            self.not_on(owner, Style::Property, name, position);
            return Known::Dynamic;
        };
        Known::Word(match (owner, name) {
            (Known::Event(events), "zone") if matches!(events[..], [core::MOVE | core::SHORTAGE]) => {
                Vocabulary::Zone
            }
            (Known::Event(events), "reason") if events[..] == [core::MOVE] => Vocabulary::Reason,
            (Known::Event(events), "phase") if events[..] == [core::PHASE] => Vocabulary::Phase,
            (Known::Event(events), _) if binding.declared && !events.is_empty() => {
                return Known::of(name, &self.field(events, name, position));
            }
            _ if binding.declared => return Known::of(name, &binding.returns),
            (&CARD, "zone") => Vocabulary::Zone,
            (&CARD, "suit") => Vocabulary::Suit,
            (&CARD, "color") => Vocabulary::Color,
            (Known::Other(On::Table), "phase") => Vocabulary::Phase,
            (Known::Other(On::Table), "stage") => Vocabulary::Stage,
            _ => return Known::of(name, &binding.returns),
        })
    }

    pub(super) fn set(&mut self, owner: &Known, name: &str, value: &Known, position: Position) {
        self.note_cursor(owner, name);
        // What is not known to be the engine's may be a map, unless the name is near one of the engine's.
        if *owner == Known::Map || *owner == Known::Dynamic && self.may_be_key(name) {
            self.map_keys.insert(name.into());
        }
        let Some(on) = owner.receiver().filter(|&on| on != On::Array) else { return };
        let Some(setter) = self.binding(on, Style::Setter, name) else {
            if self.binding(on, Style::Property, name).is_none() {
                self.not_on(owner, Style::Setter, name, position);
            } else if self.bindings[name].iter().any(|binding| binding.style == Style::Setter) {
                self.report(Problem::new(words::read_only(name)), position);
            }
            return;
        };
        let ty = match owner {
            Known::Event(events) if !events.is_empty() => self.field(events, name, position),
            _ => setter.params[0].ty.clone(),
        };
        if let Some(wanted) = value.misfit(&ty) {
            self.report(Problem::new(words::wrong_type(name, wanted, value.noun())), position);
        }
        // A modifier may set the fields of its own query.
        if on != On::Event {
            self.note_acting(name, position);
        }
    }

    fn may_be_key(&self, name: &str) -> bool {
        let setters = self.bindings.values().flatten().filter(|binding| binding.style == Style::Setter);
        !self.bindings.contains_key(name)
            && Problem::unknown("", name, setters.map(|binding| &binding.name))
                .only_near_names()
                .help
                .is_none()
    }

    fn note_acting(&mut self, name: &str, position: Position) {
        if self.body.look_only {
            self.report(
                Problem::new(words::acts_while_looking(name)).help(words::help_act_in_run()),
                position,
            );
        }
    }

    /// A call of a method, or with no receiver, of a function.
    pub(super) fn method(
        &mut self,
        receiver: Option<&Known>,
        call: &'a FnCallExpr,
        position: Position,
    ) -> Known {
        let name = call.name.as_str();
        self.note_cursor(receiver.unwrap_or(&Known::Dynamic), name);
        let args: Vec<Known> = call.args.iter().map(|arg| self.expr(arg)).collect();
        if receiver == Some(&Known::Map) || self.compiled.incomplete {
            return Known::Dynamic;
        }
        if let Some(function) = self.script(call) {
            return self.call_script(function, receiver.cloned().unwrap_or_default(), args, position);
        }
        let on = receiver.map_or(Some(On::Free), Known::receiver);
        let Some(binding) = on.and_then(|on| self.binding(on, Style::Call, name)) else {
            return self.other_method(receiver, name, &args, position);
        };
        if !(binding.required..=binding.params.len()).contains(&args.len()) {
            return Known::Dynamic;
        }
        self.check_arguments(binding, call, &args);
        if binding.acts {
            self.note_acting(name, position);
        }
        let events = call.args.first().map_or_else(Vec::new, |first| self.events_named(name, first));
        let Callback { args: given, look_only, is_test } =
            receiver.map(|receiver| callback(receiver, name, &events)).unwrap_or_default();
        for (closure, arg) in args.iter().zip(&call.args) {
            for (result, position) in self.closure(closure, &given, look_only || self.body.look_only) {
                if is_test {
                    self.need_truth(&result, position.or_else(arg.start_position()));
                }
            }
        }
        match (receiver, name) {
            (Some(Known::Skill(_)), "on" | "on_any") => Known::Skill(PartSoFar::Trigger(events)),
            (Some(Known::Skill(_)), "modify" | "modify_any" | "adds" | "denies") => {
                Known::Skill(PartSoFar::Modifier(events))
            }
            (Some(Known::Skill(_)), "action" | "converts" | "conjures") => Known::Skill(PartSoFar::Used),
            (Some(part @ Known::Skill(_)), _) => part.clone(),
            (None, "event" | "current") => Known::Event(events),
            _ => Known::of(name, &binding.returns),
        }
    }

    /// A call that is not known to be of any one binding.
    fn other_method(
        &mut self,
        receiver: Option<&Known>,
        name: &str,
        args: &[Known],
        position: Position,
    ) -> Known {
        let is_standard = STANDARD_NAMES.contains_key(name);
        if let Some(receiver) = receiver.filter(|_| self.binding(On::Free, Style::Call, name).is_none()) {
            self.not_on(receiver, Style::Call, name, position);
        }
        let all = self.bindings.get(name).filter(|_| !is_standard && !self.literals.keys.contains(name));
        if receiver == Some(&Known::Dynamic) && all.is_some_and(|all| all.iter().all(|binding| binding.acts))
        {
            self.note_acting(name, position);
        }
        if is_standard
            && receiver == Some(&Known::Other(On::Array))
            && ["map", "filter", "some", "all", "for_each"].contains(&name)
        {
            args.iter().for_each(|closure| drop(self.closure(closure, &[], self.body.look_only)));
        }
        match (name, receiver, args) {
            ("len", Some(Known::Other(On::Array) | Known::Text), [])
            | ("min" | "max", Some(Known::Int), [Known::Int]) => Known::Int,
            _ => Known::Dynamic,
        }
    }

    fn check_arguments(&mut self, binding: &Binding, call: &FnCallExpr, args: &[Known]) {
        // A verb or a query may end with a map of its other fields.
        let listed = args.strip_suffix(&[Known::Map]).filter(|_| binding.declared).unwrap_or(args);
        // A card rule's parameters have names, but no types.
        if binding.declared && binding.on == On::Card {
            return;
        }
        for ((known, param), arg) in listed.iter().zip(&binding.params).zip(&call.args) {
            if let Some(wanted) = known.misfit(&param.ty) {
                let problem =
                    Problem::new(words::wrong_argument(&binding.name, wanted, &param.name, known.noun()));
                let params: Vec<&str> = binding.params.iter().map(|param| &*param.name).collect();
                return self.report(
                    problem.help(words::help_write_call(&binding.name, params.join(", "))),
                    arg.start_position(),
                );
            }
        }
    }

    /// The events that a call's first argument names, by their ids or their timings. With any doubt, none.
    fn events_named(&self, function: &str, arg: &Expr) -> Vec<EventId> {
        let event = |name: &str| match function {
            "event" | "current" => self.defs.events.find(name),
            _ => self.defs.timings.get(name).map(|timing| timing.event),
        };
        let events: Option<Vec<EventId>> = match arg {
            Expr::StringConstant(name, _) => event(name).map(|event| vec![event]),
            Expr::DynamicConstant(value, _) => value
                .as_array_ref()
                .ok()
                .and_then(|names| names.iter().map(|name| event(&name.to_string())).collect()),
            _ => None,
        };
        events.unwrap_or_default()
    }
}
