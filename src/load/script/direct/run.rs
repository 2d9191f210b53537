//! The loop that carries out a function's operations.

use std::sync::Arc;

use rhai::Position;

use super::Library;
use super::loops::Iteration;
use super::ops::{Function, Op, Operand, Site};
use super::registers::{Frame, Small, Stack, copy, copy_small, set, set_with};
use super::shortcuts::{Shortcut, is_key};
use crate::engine::{Flow, Res, Stop, fault};
use crate::load::script::api::Prepared;
use crate::load::script::code::Code;
use crate::load::script::evaluator::Evaluator;
use crate::load::script::functions::span_at;
use crate::load::script::{convert, errors};
use crate::model::defs::{Handle, Handler, Place, Seat, Value, limits};
use crate::model::diag::{FileId, Span, words};

pub(super) struct Machine<'a> {
    pub flow: &'a mut Flow,
    pub library: &'a Library,
    pub rhai: &'a Evaluator,
    pub depth: usize,
    #[expect(clippy::box_collection, reason = "there is nearly never one, and this costs nothing to drop")]
    pub iterations: Option<Box<Vec<Iteration>>>,
}

impl Library {
    /// Calls a handler with as many of `args` as it has parameters.
    #[inline(always)]
    pub fn call(
        &self,
        rhai: &Evaluator,
        flow: &mut Flow,
        code: &Code,
        span: &Span,
        args: &[Value],
        result: &mut Value,
    ) -> Res<()> {
        let mut machine = Machine { flow, library: self, rhai, depth: 0, iterations: None };
        if let Some(function) = self.function(code.function, false).filter(|_| code.is_whole())
            && let Some(args) = args.get(..code.arity)
        {
            let mut stack = Stack::with_room(function.registers);
            let (registers, mut next) = (stack.registers(), 1);
            for values in [&code.captured[..], args] {
                for value in values {
                    copy(&mut registers[next], value);
                    next += 1;
                }
            }
            return machine.run(function, registers, result);
        }
        machine.call_otherwise(code, *span, args, result)
    }
}

impl Machine<'_> {
    #[cold]
    fn call_otherwise(&mut self, code: &Code, span: Span, args: &[Value], result: &mut Value) -> Res<()> {
        let given = (0..code.arity).map(|index| args.get(index).unwrap_or(&Value::None));
        self.call_code(code, span, None, given, &mut [], result)
    }
    pub fn span(&self, file: FileId, position: Position) -> Option<Span> {
        span_at(&self.flow.program.sources, file, position)
    }

    /// Gives a fault its place, or says that it was reached from here.
    #[cold]
    pub fn blame(&self, stop: Stop, file: FileId, position: Position) -> Stop {
        match stop {
            Stop::Fault(problem) if let Some(span) = self.span(file, position) => {
                errors::passing(*problem, span, &self.flow.program.sources).into()
            }
            stop => stop,
        }
    }

    #[inline(always)]
    pub fn burn(&mut self, amount: usize) {
        self.flow.fuel.burn(amount);
    }

    /// Runs a function in the `spare` registers, if there are enough. It may change `this`.
    #[inline(always)]
    pub fn enter<'v>(
        &mut self,
        function: &Function,
        this: Option<&mut Value>,
        args: impl Iterator<Item = &'v Value>,
        spare: &mut [Value],
        result: &mut Value,
    ) -> Res<()> {
        let mut fresh;
        let stack = if spare.len() < function.registers {
            fresh = Stack::with_room(function.registers);
            fresh.registers()
        } else {
            spare
        };
        let mut next = 1;
        args.for_each(|arg| {
            copy(&mut stack[next], arg);
            next += 1;
        });
        let Some(this) = this else { return self.run(function, stack, result) };
        std::mem::swap(&mut stack[0], this);
        let outcome = self.run(function, stack, result);
        std::mem::swap(&mut stack[0], this);
        outcome
    }

    /// Runs a function whose `this` and arguments are at the start of the stack.
    #[inline(always)]
    pub fn run(&mut self, function: &Function, stack: &mut [Value], result: &mut Value) -> Res<()> {
        if self.depth >= limits::CALL_DEPTH {
            return Err(errors::too_deep().into());
        }
        self.flow.check_fuel()?;
        self.depth += 1;
        let outcome = self.execute(function, stack, result);
        self.depth -= 1;
        outcome
    }

    #[inline(never)]
    fn execute(&mut self, function: &Function, stack: &mut [Value], result: &mut Value) -> Res<()> {
        let (registers, spare) = stack.split_at_mut(function.registers);
        let mut frame = Frame { registers, constants: &function.constants };
        let code = &*function.code;
        let mut next = 0;
        // Operations that have not been paid for. Two cost one unit of fuel.
        let mut owed = 1;
        let stop = 'run: loop {
            macro_rules! attempt {
                ($outcome:expr) => {
                    match $outcome {
                        Ok(value) => value,
                        Err(stop) => break 'run stop,
                    }
                };
            }
            let op = &code[next];
            next += 1;
            owed += 1;
            match *op {
                Op::Copy { to, from } => frame.copy(to, from),
                Op::Jump { target } => next = target as usize,
                Op::Lap { target } => {
                    self.burn(std::mem::replace(&mut owed, 1) / 2);
                    attempt!(self.flow.check_fuel());
                    next = target as usize;
                }
                Op::Branch { when, target, test } => {
                    if attempt!(truth(frame.get(test))) == when {
                        next = target as usize;
                    }
                }
                Op::Compare { when, how, target, left, right, ref site } => {
                    let (left, right) = (frame.get(left), frame.get(right));
                    let holds = match how.compare(left, right) {
                        Some(holds) => holds,
                        None => attempt!(self.compare(site, left, right, spare)),
                    };
                    if holds == when {
                        next = target as usize;
                    }
                }
                Op::IfNothing { when, target, value } => {
                    if matches!(frame.get(value), Value::None) == when {
                        next = target as usize;
                    }
                }
                Op::Case { target, value, key } => {
                    if !is_key(frame.get(value), frame.get(key)) {
                        next = target as usize;
                    }
                }
                Op::CaseRange { target, value, ref range } => {
                    let is_within = match *frame.get(value) {
                        Value::Int(number) => range.contains_int(number),
                        Value::Fraction(number) => range.contains_float(number),
                        _ => false,
                    };
                    if !is_within {
                        next = target as usize;
                    }
                }
                Op::Operate { how, to, left, right, ref site } => {
                    let (left, right) = (frame.get(left), frame.get(right));
                    if let (&Value::Int(left), &Value::Int(right)) = (left, right)
                        && let Some(number) = how.calculate(left, right)
                    {
                        frame.set_small(to, Small::Int(number));
                    } else if let Some(holds) = how.compare(left, right) {
                        frame.set_small(to, Small::Bool(holds));
                    } else {
                        let outcome = self.apply(site, &[left, right], spare);
                        attempt!(self.receive(&mut frame, to, outcome));
                    }
                }
                Op::Update { variable, value, ref site } => {
                    if let (&Value::Int(left), &Value::Int(right), Some(how)) =
                        (frame.get(Operand::Register(variable)), frame.get(value), site.shortcut)
                        && let Some(number) = how.calculate(left, right)
                    {
                        frame.set_small(variable, Small::Int(number));
                    } else {
                        attempt!(self.update_variable(&mut frame, variable, value, site, spare));
                    }
                }
                Op::Property { to, owner, ref site } => {
                    let owner = frame.get(owner);
                    match self.kept(site, owner) {
                        Some(value) => copy(frame.at(to), value),
                        None => {
                            let outcome = self.property(site, owner);
                            attempt!(self.receive(&mut frame, to, outcome));
                        }
                    }
                }
                Op::ZoneSize { is_empty, is_shared, zone, to, target, owner } => {
                    let seat = match *frame.get(owner) {
                        Value::Seat(seat) if !is_shared => seat,
                        Value::Handle(Handle::Table) if is_shared => Seat::NOBODY,
                        _ => continue,
                    };
                    let size = self.flow.table.pile(Place { zone, seat }).len();
                    frame.set_small(
                        to,
                        if is_empty { Small::Bool(size == 0) } else { Small::Int(size as i64) },
                    );
                    next = target as usize;
                }
                Op::Index { to, owner, index, ref site } => {
                    let outcome = self.index(site, frame.get(owner), frame.get(index));
                    attempt!(self.receive(&mut frame, to, outcome));
                }
                Op::Call { to, ref site } => {
                    let outcome = self.call(&frame, site, spare);
                    attempt!(self.receive(&mut frame, to, outcome));
                }
                Op::Script { to, function, ref site } => {
                    attempt!(self.call_script(&mut frame, function as usize, site, spare, to));
                }
                Op::Set { target, owner, value, ref setter } => {
                    if attempt!(self.set_variable(setter, frame.get(owner), frame.get(value))) {
                        next = target as usize;
                    }
                }
                Op::Change { to, ref chain } => attempt!(self.change_from_root(&mut frame, chain, spare, to)),
                Op::Begin { state } => attempt!(self.begin(&mut frame, state)),
                Op::Next { state, item, target } => {
                    if !attempt!(self.next_item(&mut frame, state, item, function.file)) {
                        next = target as usize;
                    }
                }
                Op::NextNumber { inclusive, state, item, target } => {
                    if !attempt!(super::loops::next_number(&mut frame, state, item, inclusive)) {
                        next = target as usize;
                    }
                }
                Op::List { to, ref items } => attempt!(self.list(&mut frame, items, to)),
                Op::Map { to, ref entries } => attempt!(self.map(&mut frame, entries, to)),
                Op::Join { to, ref site } => attempt!(self.join(&mut frame, site, to)),
                Op::Closure { to, function, ref captured } => {
                    attempt!(self.closure(&mut frame, function, captured, to));
                }
                Op::Return { value } => {
                    self.burn(owed / 2);
                    if !copy_small(result, frame.get(value)) {
                        give(&mut frame, value, result);
                    }
                    return Ok(());
                }
                Op::Throw { value } => attempt!(throw(frame.get(value))),
            }
        };
        Err(self.blame(stop, function.file, function.positions[next - 1]))
    }

    /// Keeps what a call has given. It is read where it lies, since `?` would move it in slow pieces.
    #[inline(always)]
    fn receive(&mut self, frame: &mut Frame, to: u32, mut outcome: Res<Value>) -> Res<()> {
        let Ok(value) = &mut outcome else { return outcome.map(drop) };
        let slot = frame.at(to);
        if !copy_small(slot, value) {
            if let Value::Cards(cards) = value {
                self.burn(cards.ids.len() / 2);
            }
            set_with(slot, || std::mem::take(value));
        }
        // What is left of it owns nothing.
        std::mem::forget(outcome);
        Ok(())
    }

    /// A variable or a field that anyone may read just as it is.
    #[inline(always)]
    pub fn kept(&self, site: &Site, owner: &Value) -> Option<&Value> {
        let flow = &*self.flow;
        let value = match *owner {
            Value::Seat(seat) => flow.table.seat_var(seat, site.direct.of_seat?)?,
            Value::Handle(Handle::Table) => flow.table.table_var(site.direct.of_table?),
            Value::Event(event) => flow.field_among(event, &site.direct.of_event.as_ref()?[..])?,
            _ => return None,
        };
        flow.is_open(value).then_some(value)
    }

    #[inline(never)]
    fn compare(&mut self, site: &Site, left: &Value, right: &Value, spare: &mut [Value]) -> Res<bool> {
        if let (
            Value::Card(Some(card)),
            [_, Prepared { pattern: Some(pattern), .. }],
            Some(how @ (Shortcut::Equal | Shortcut::Unequal)),
        ) = (left, &site.prepared[..], site.shortcut)
        {
            return Ok(self.flow.card_matches(card, pattern)? == (how == Shortcut::Equal));
        }
        truth(&self.apply(site, &[left, right], spare)?)
    }

    #[inline(never)]
    fn list(&mut self, frame: &mut Frame, items: &[Operand], to: u32) -> Res<()> {
        let mut list: Vec<Value> = items.iter().map(|_| Value::None).collect();
        list.iter_mut().zip(items).for_each(|(slot, &item)| copy(slot, frame.get(item)));
        let list = list.into();
        self.weigh(&list)?;
        frame.set(to, list);
        Ok(())
    }

    #[inline(never)]
    fn map(&mut self, frame: &mut Frame, entries: &[(crate::model::defs::Str, Operand)], to: u32) -> Res<()> {
        let mut map = std::collections::BTreeMap::new();
        for (key, item) in entries {
            map.insert(key.clone(), frame.get(*item).clone());
        }
        let map = Value::Map(Arc::new(map));
        self.weigh(&map)?;
        frame.set(to, map);
        Ok(())
    }

    #[inline(never)]
    fn join(&mut self, frame: &mut Frame, site: &Site, to: u32) -> Res<()> {
        let mut text = String::new();
        for &piece in &site.args {
            if let Value::Text(piece) = self.apply(site, &[frame.get(piece)], &mut [])? {
                text += &piece;
            }
            if text.len() > limits::TEXT_BYTES {
                return Err(errors::too_long().into());
            }
        }
        self.burn(text.len() / 16);
        frame.set(to, text.into());
        Ok(())
    }

    #[inline(never)]
    fn closure(&mut self, frame: &mut Frame, function: u32, captured: &[Operand], to: u32) -> Res<()> {
        let Value::Handler(bare) = frame.get(Operand::Constant(function)) else {
            unreachable!("only a closure is lowered to this")
        };
        let closure = Value::Handler(capturing(bare, captured.iter().map(|&value| frame.get(value).clone())));
        self.weigh(&closure)?;
        frame.set(to, closure);
        Ok(())
    }
}

pub(super) fn capturing(bare: &Handler, values: impl ExactSizeIterator<Item = Value>) -> Handler {
    let code = bare.code();
    let arity = code.arity.saturating_sub(values.len());
    let mut captured = smallvec::SmallVec::new();
    code.captured.iter().cloned().chain(values).for_each(|value| captured.push(value));
    let code =
        Code { pointer: code.pointer.clone(), arity, captured, function: code.function, original: None };
    code.into_handler(bare.span)
}

#[inline(always)]
fn truth(value: &Value) -> Res<bool> {
    #[cold]
    fn refuse(value: &Value) -> Stop {
        errors::not_a_condition(&convert::noun(value)).into()
    }
    if let Value::Bool(holds) = *value { Ok(holds) } else { Err(refuse(value)) }
}

/// Hands over a function's result. Its caller may still want `this`.
#[inline(never)]
fn give(frame: &mut Frame, value: Operand, result: &mut Value) {
    match value {
        Operand::Register(register @ 1..) => std::mem::swap(frame.at(register), result),
        _ => set(result, frame.get(value).clone()),
    }
}

#[cold]
fn throw(value: &Value) -> Res<()> {
    fault(words::thrown(convert::to_dynamic(value.clone())))
}
