//! Calls and operators: what a name stands for, and which calls can be made once and for all.

use rhai::{Dynamic, Expr, FnCallExpr, Position};
use smallvec::SmallVec;

use super::Lowering;
use crate::load::script::api::{On, Prepared, Source};
use crate::load::script::direct::first_release;
use crate::load::script::direct::ops::{Direct, Op, Operand, Register, Site};
use crate::load::script::direct::run::capturing;
use crate::load::script::direct::shortcuts::Shortcut;
use crate::load::script::tree::name_of;
use crate::load::script::{convert, dialect};
use crate::model::defs::{Message, Value};

impl<'a> Lowering<'a, '_> {
    /// One that leads to no binding and no short cut.
    pub(super) fn bare_site(&self, prefix: &str, word: &str, position: Position) -> Site {
        Site {
            word: word.into(),
            name: smol_str::format_smolstr!("{prefix}{word}"),
            file: self.definition.file,
            position,
            is_method: false,
            args: SmallVec::new(),
            prepared: Vec::new(),
            natives: [Site::NONE; On::COUNT],
            shortcut: None,
            direct: Direct::default(),
        }
    }

    /// `count` includes the receiver.
    pub(super) fn site(&self, prefix: &str, word: &str, count: usize, position: Position) -> Option<Site> {
        let mut site = self.bare_site(prefix, word, position);
        let name = site.name.as_str();
        for &index in self.names.bindings.get(name).into_iter().flatten() {
            let binding = &self.names.all_bindings[index as usize];
            let given = count.checked_sub(usize::from(binding.on != On::Free));
            if given.is_some_and(|given| (binding.required..=binding.params.len()).contains(&given)) {
                site.natives[binding.on as usize] = index;
            }
        }
        let free = std::mem::replace(&mut site.natives[On::Free as usize], Site::NONE);
        let is_standard = dialect::STANDARD_NAMES.contains_key(name);
        if !is_standard {
            site.natives.iter_mut().filter(|index| **index == Site::NONE).for_each(|index| *index = free);
        }
        site.shortcut = Shortcut::of(name, count).filter(|how| !self.is_first || first_release::had(how));
        for on in [On::Seat, On::Table, On::Event] {
            match (on, self.source(&site, on)) {
                (On::Seat, Some(&Source::Variable(index))) => site.direct.of_seat = Some(index),
                (On::Table, Some(&Source::Variable(index))) => site.direct.of_table = Some(index),
                (On::Seat, Some(&Source::Setter(var))) => site.direct.sets_of_seat = Some(var),
                (On::Table, Some(&Source::Setter(var))) => site.direct.sets_of_table = Some(var),
                (_, Some(Source::Field(places))) => site.direct.of_event = Some(places.clone()),
                _ => {}
            }
        }
        let is_known = is_standard
            || site.natives.iter().any(|&index| index != Site::NONE)
            || site.shortcut.is_some()
            || !rhai::is_valid_identifier(name);
        if self.is_first && (!is_known || first_release::is_foreign(name)) {
            return None;
        }
        Some(site)
    }

    pub(super) fn source(&self, site: &Site, on: On) -> Option<&Source> {
        Some(&self.names.all_bindings[site.native(on)?].source)
    }

    pub(super) fn with_args(&self, mut site: Site, args: SmallVec<[Operand; 3]>) -> Site {
        let prepare = |&arg| match self.known(arg) {
            Some(Value::Text(text)) => Prepared {
                pattern: self.input.patterns.get(text).cloned(),
                message: Some(Message::new(text, []).into()),
            },
            _ => Prepared::default(),
        };
        if args.iter().any(|&arg| matches!(self.known(arg), Some(Value::Text(_)))) {
            site.prepared = args.iter().map(prepare).collect();
        }
        site.args = args;
        site
    }

    /// The script's own function that a call means, if any.
    pub(super) fn script(&mut self, call: &FnCallExpr) -> Option<usize> {
        let index = *self.names.scripts.get(&(call.name.as_str(), call.args.len()))?;
        self.callees.push(index);
        Some(index)
    }

    pub(super) fn call(
        &mut self,
        call: &'a FnCallExpr,
        position: Position,
        wanted: Option<Register>,
    ) -> Option<Operand> {
        let (name, mark) = (call.name.as_str(), self.free);
        if call.capture_parent_scope || call.is_qualified() || self.names.typed.contains(name) {
            return None;
        }
        let first = call.args.first().and_then(name_of).filter(|_| rhai::is_valid_identifier(name));
        let script = self.script(call);
        if self.is_first {
            let needs_this = script.is_some_and(|index| self.input.compiled.definitions[index].uses_this);
            if needs_this || script.is_none() && first.is_some() && first_release::might_change(name) {
                return None;
            }
        }
        match &call.args[..] {
            [function, captured @ ..] if name == "curry" => {
                return self.closure(function, captured, position, wanted);
            }
            [root, ..] if first.is_some() && script.is_none() && self.input.changes.by_call(call, false) => {
                return self.changing_call(root, call, position, wanted);
            }
            _ => {}
        }
        // Rhai reads a first argument that is a variable after the others.
        let args = if first.is_some() && !self.is_first {
            let mut args = self.operands(call.args[1..].iter().chain(&call.args[..1]))?;
            args.rotate_right(1);
            args
        } else if self.is_first && name == "contains" && call.args.len() == 2 {
            smallvec::smallvec![self.range_or_value(&call.args[0])?, self.value(&call.args[1], None)?]
        } else {
            self.operands(&call.args)?
        };
        let site = match script {
            Some(_) => self.bare_site("", name, position),
            None => self.site("", name, args.len(), position)?,
        };
        Some(self.apply(self.with_args(site, args), script, wanted, mark))
    }

    /// The first release had ranges only after `for` and `in`.
    fn range_or_value(&mut self, expr: &'a Expr) -> Option<Operand> {
        let mark = self.free;
        match expr {
            Expr::DynamicConstant(range, _) if range.type_name().contains("ange") => {
                Some(self.constant(convert::opaque(Dynamic::clone(range))))
            }
            Expr::FnCall(call, position) if call.name.starts_with("..") => {
                let site = Site {
                    shortcut: Shortcut::of(&call.name, 2),
                    ..self.bare_site("", &call.name, *position)
                };
                let args = self.operands(&call.args)?;
                Some(self.apply(self.with_args(site, args), None, None, mark))
            }
            _ => self.held(expr),
        }
    }

    /// A call that changes none of its arguments, which are in the registers from `mark` on or elsewhere.
    pub(super) fn apply(
        &mut self,
        site: Site,
        script: Option<usize>,
        wanted: Option<Register>,
        mark: Register,
    ) -> Operand {
        if let Some(value) = self.fold(&site) {
            self.free = mark;
            return self.constant(value);
        }
        let (to, position) = (self.destination(wanted, mark), site.position);
        let op = match (script, site.shortcut, &site.args[..]) {
            (Some(function), ..) => Op::Script { to, function: function as u32, site: site.into() },
            (None, Some(how), &[left, right]) if how.is_comparison() || how.calculate(1, 1).is_some() => {
                Op::Operate { how, to, left, right, site: site.into() }
            }
            _ => Op::Call { to, site: site.into() },
        };
        self.emit(op, position);
        Operand::Register(to)
    }

    /// What a call gives, if that is the same every time. One that fails is left to fail in play.
    pub(super) fn fold(&mut self, site: &Site) -> Option<Value> {
        let constants = &self.constants;
        let known = |&arg: &Operand| {
            if let Operand::Constant(index) = arg { constants.get(index as usize) } else { None }
        };
        let values: Vec<&Value> = site.args.iter().map(known).collect::<Option<_>>()?;
        let index = site.native(values.first().map_or(On::Free, |first| convert::receiver(first)))?;
        let binding = &self.names.all_bindings[index];
        let mut is_plain = true;
        values.iter().for_each(|value| value.walk(&mut |value| is_plain &= !value.is_script_only()));
        if !matches!(binding.source, Source::Arguments) || !is_plain {
            return None;
        }
        binding.call(self.input.flow, &values, &site.prepared).ok()
    }

    fn closure(
        &mut self,
        function: &'a Expr,
        captured: &'a [Expr],
        position: Position,
        wanted: Option<Register>,
    ) -> Option<Operand> {
        let mark = self.free;
        let Operand::Constant(function) = self.value(function, None)? else { return None };
        let captured = self.operands(captured)?;
        let Value::Handler(bare) = &self.constants[function as usize] else { return None };
        // Only small values are taken, so that constants cannot double from line to line.
        let is_light = |value: &&Value| !matches!(value, Value::List(_) | Value::Map(_) | Value::Handler(_));
        let known: Option<Vec<Value>> =
            captured.iter().map(|&value| self.known(value).filter(is_light).cloned()).collect();
        if let Some(values) = known {
            return Some(self.constant(Value::Handler(capturing(bare, values.into_iter()))));
        }
        let to = self.destination(wanted, mark);
        self.emit(Op::Closure { to, function, captured: captured.into_vec().into() }, position);
        Some(Operand::Register(to))
    }
}
