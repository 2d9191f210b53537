//! Walking the tree of a function.

use std::cell::RefCell;
use std::sync::Arc;

use rhai::Position;
use smallvec::SmallVec;

use super::{For, Items, Key, Leave, Node, Range, Shortcut, Site, Test};
use crate::engine::{Flow, Res, Stop};
use crate::load::script::api::{Args, On, card_of, fuel_cost};
use crate::load::script::functions::span_at;
use crate::load::script::{Code, Interpreter, convert, errors};
use crate::model::defs::{Handler, Value, limits};
use crate::model::diag::{FileId, Problem, words};

/// Why a node gave no value. The value of a `break` or `return` is in [`Machine::carried`].
pub(super) enum Exit {
    Stop(Stop),
    Leave(Leave),
}

pub(super) type Run<T = Value> = Result<T, Exit>;

pub(super) struct Machine<'a> {
    pub flow: &'a mut Flow,
    pub interpreter: &'a Interpreter,
    /// The slots of each function that is running, and the arguments of calls to come.
    pub stack: Vec<Value>,
    /// Where the innermost function's slots start.
    pub base: usize,
    file: FileId,
    depth: usize,
    carried: Value,
}

/// A clone, with no call for the values that are only a number.
#[inline(always)]
fn copy(value: &Value) -> Value {
    match *value {
        Value::Int(number) => Value::Int(number),
        Value::Seat(seat) => Value::Seat(seat),
        Value::Event(event) => Value::Event(event),
        Value::Handle(handle) => Value::Handle(handle),
        _ => value.clone(),
    }
}

/// Likewise, a drop.
#[inline(always)]
pub(super) fn discard(value: Value) {
    if let Value::None
    | Value::Bool(_)
    | Value::Int(_)
    | Value::Seat(_)
    | Value::Event(_)
    | Value::Handle(_) = value
    {
        std::mem::forget(value);
    }
}

thread_local! {
    static STACKS: RefCell<Vec<Vec<Value>>> = const { RefCell::new(Vec::new()) };
}

/// Calls a function that the library has, with as many of `args` as it has parameters.
pub(in crate::load::script) fn call(
    interpreter: &Interpreter,
    flow: &mut Flow,
    handler: &Handler,
    args: &[Value],
) -> Res<Value> {
    let code = handler.code();
    let mut stack = STACKS.with_borrow_mut(Vec::pop).unwrap_or_default();
    stack.push(Value::None);
    stack.extend_from_slice(&code.captured);
    stack.extend((0..code.arity).map(|index| args.get(index).cloned().unwrap_or_default()));
    let file = handler.span.file;
    let mut machine = Machine { flow, interpreter, stack, base: 0, file, depth: 0, carried: Value::None };
    let result = machine.enter(code.function, 0);
    machine.stack.clear();
    STACKS.with_borrow_mut(|stacks| stacks.push(machine.stack));
    result.map_err(|stop| stop.at(handler.span))
}

impl Machine<'_> {
    /// Gives a fault its place, or says that it was reached from here.
    #[cold]
    pub fn blame(&self, stop: impl Into<Stop>, position: Position) -> Exit {
        let sources = &self.flow.program.sources;
        Exit::Stop(match (stop.into(), span_at(sources, self.file, position)) {
            (Stop::Fault(problem), Some(span)) => errors::passing(*problem, span, sources).into(),
            (stop, _) => stop,
        })
    }

    #[inline]
    pub fn burn(&mut self, amount: usize) {
        self.flow.fuel.burn(amount);
    }

    /// Charges for the size of a value, and refuses one that is too large or too deep.
    pub fn weigh(&mut self, value: &Value, position: Position) -> Run<()> {
        fn add(value: &Value, depth: usize, weight: &mut usize) -> bool {
            let mut all = |mut items: &mut dyn Iterator<Item = &Value>| {
                depth < limits::NESTING
                    && (&mut items).all(|item| {
                        *weight += 1;
                        *weight <= limits::LIST_ITEMS && add(item, depth + 1, weight)
                    })
            };
            match value {
                Value::List(items) => all(&mut items.iter()),
                Value::Map(items) => all(&mut items.values()),
                Value::Handler(handler) => all(&mut handler.code().captured.iter()),
                _ => true,
            }
        }
        let mut weight = 0;
        if !add(value, 0, &mut weight) {
            return Err(self.blame(errors::too_large(), position));
        }
        self.burn(weight / 2);
        Ok(())
    }

    fn weighed(&mut self, value: Value, position: Position) -> Run {
        self.weigh(&value, position).map(|()| value)
    }

    /// Runs a function whose `this` and arguments are on the stack from `base`. Its `this` stays there.
    pub fn enter(&mut self, index: usize, base: usize) -> Res<Value> {
        let function = self.interpreter.direct.functions[index].as_ref();
        let function = function.expect("a function is only lowered if all that it calls are");
        if self.depth >= limits::CALL_DEPTH {
            return Err(errors::too_deep().into());
        }
        self.burn(function.slots);
        self.flow.check_fuel()?;
        self.stack.resize_with(base + function.slots, Value::default);
        let outer = (self.base, self.file, self.depth);
        self.base = base;
        self.file = function.file;
        self.depth += 1;
        // The stack that a handler starts with is enough for a few functions, however nested their code.
        let result = if self.depth < 8 {
            self.eval(&function.body)
        } else {
            crate::engine::with_stack(|| self.eval(&function.body))
        };
        (self.base, self.file, self.depth) = outer;
        self.stack.truncate(base + 1);
        match result {
            Ok(value) => Ok(value),
            Err(Exit::Leave(_)) => Ok(std::mem::take(&mut self.carried)),
            Err(Exit::Stop(stop)) => Err(stop),
        }
    }

    /// Calls a function of the engine or of Rhai, which may change the first argument.
    #[inline]
    pub fn apply(&mut self, site: &Site, args: &mut [Value]) -> Run {
        match args.first().map_or(On::Free, convert::receiver) {
            on if site.is_native(on) => {
                for arg in &*args {
                    match arg {
                        Value::List(_) | Value::Map(_) => self.weigh(arg, site.position)?,
                        _ => self.burn(fuel_cost(arg)),
                    }
                }
                self.native(site, on, args)
            }
            _ => self.apply_plain(site, args),
        }
    }

    #[inline(always)]
    pub fn native(&mut self, site: &Site, on: On, args: &[Value]) -> Run {
        let binding = &self.interpreter.direct.bindings[site.natives[on as usize] as usize];
        if self.flow.observers.is_tracing() {
            self.flow.observers.set_site(span_at(&self.flow.program.sources, self.file, site.position));
        }
        match (binding.run)(self.flow, Args { values: args, binding }) {
            Ok(value) => {
                self.burn(2 + fuel_cost(&value));
                Ok(value)
            }
            Err(stop) => Err(self.blame(stop, site.position)),
        }
    }

    #[inline(never)]
    fn apply_plain(&mut self, site: &Site, args: &mut [Value]) -> Run {
        if let Some(value) = self.shortcut(site, args)? {
            return Ok(value);
        }
        args.iter().try_for_each(|arg| self.weigh(arg, site.position))?;
        self.burn(
            10 + args
                .iter()
                .map(|arg| if let Value::Text(text) = arg { text.len() / 16 } else { 0 })
                .sum::<usize>(),
        );
        let span = span_at(&self.flow.program.sources, self.file, site.position).unwrap_or_default();
        let result = self.interpreter.in_rhai(self.flow, span, &site.name, args);
        result.map_err(|stop| self.blame(stop, site.position))
    }

    #[inline]
    fn holds(&mut self, test: &Test) -> Run<bool> {
        let value = self.eval(&test.0)?;
        let Value::Bool(holds) = value else {
            return Err(self.blame(errors::not_a_condition(&convert::noun(value)), test.1));
        };
        discard(value);
        Ok(holds)
    }

    /// Constants and variables are half of all nodes, and need no call.
    #[inline(always)]
    pub fn eval(&mut self, node: &Node) -> Run {
        match node {
            Node::Constant(value) => Ok(copy(value)),
            Node::Local(slot) => Ok(copy(&self.stack[self.base + slot])),
            Node::Property(parts) => self.property(&parts.0, &parts.1),
            Node::Chain(chain) => self.chain(chain),
            _ => self.compound(node),
        }
    }

    fn compound(&mut self, node: &Node) -> Run {
        self.burn(2);
        match node {
            Node::Constant(_) | Node::Local(_) | Node::Property(_) | Node::Chain(_) => {
                unreachable!("`eval` has dealt with it")
            }
            Node::Store(slot, value) => {
                let value = self.eval(value)?;
                discard(std::mem::replace(&mut self.stack[self.base + slot], value));
                Ok(Value::None)
            }
            Node::Block(nodes) => {
                let Some((last, rest)) = nodes.split_last() else { return Ok(Value::None) };
                self.burn(rest.len());
                for node in rest {
                    discard(self.eval(node)?);
                }
                self.eval(last)
            }
            Node::If(parts) => {
                let branch = if self.holds(&parts.0)? { &parts.1 } else { &parts.2 };
                self.eval(branch)
            }
            Node::Until(result, tests) => {
                for test in tests {
                    if self.holds(test)? == *result {
                        return Ok(Value::Bool(*result));
                    }
                }
                Ok(Value::Bool(!result))
            }
            Node::Operator(parts) => self.operate(&parts.0, &parts.1, &parts.2),
            Node::Call(args, site) => self.call(args, site),
            Node::Leave(Leave::Throw, value, position) => {
                let text = convert::to_dynamic(self.eval(value)?).to_string();
                Err(self.blame(Problem::new(words::thrown(text)), *position))
            }
            Node::Leave(how, value, _) => {
                self.carried = self.eval(value)?;
                Err(Exit::Leave(*how))
            }
            Node::Coalesce(choices) => {
                for choice in choices {
                    match self.eval(choice)? {
                        Value::None => {}
                        value => return Ok(value),
                    }
                }
                Ok(Value::None)
            }
            Node::Within(parts) => self.within(&parts.0, &parts.1),
            Node::Switch(value, cases) => self.switch(value, cases),
            Node::While(parts) => self.repeat(&parts.0, &parts.1),
            Node::For(each) => self.each(each),
            Node::List(items, position) => self.list(items, *position),
            Node::Map(entries, position) => self.map(entries, *position),
            Node::Join(pieces, site) => self.join(pieces, site),
            Node::Closure(function, captured, position) => self.closure(function, captured, *position),
        }
    }

    #[inline(never)]
    fn operate(&mut self, left: &Node, right: &Node, site: &Site) -> Run {
        let (left, right) = (self.eval(left)?, self.eval(right)?);
        let quick = match (&left, &right, site.shortcut) {
            (Value::Int(left), Value::Int(right), Some(shortcut)) => shortcut.on_numbers(*left, *right),
            (Value::Seat(left), Value::Seat(right), Some(Shortcut::Equal)) => Some((left == right).into()),
            (Value::Seat(left), Value::Seat(right), Some(Shortcut::Unequal)) => Some((left != right).into()),
            _ => None,
        };
        let Some(value) = quick else { return self.apply(site, &mut [left, right]) };
        std::mem::forget((left, right));
        Ok(value)
    }

    #[inline(never)]
    fn call(&mut self, args: &[Node], site: &Site) -> Run {
        let Some(function) = site.script else {
            return match args {
                [] => self.apply(site, &mut []),
                [one] => self.eval(one).and_then(|one| self.apply(site, &mut [one])),
                [one, two] => {
                    let mut both = [self.eval(one)?, self.eval(two)?];
                    self.apply(site, &mut both)
                }
                _ => {
                    let mut all =
                        args.iter().map(|arg| self.eval(arg)).collect::<Run<SmallVec<[Value; 4]>>>()?;
                    self.apply(site, &mut all)
                }
            };
        };
        let base = self.stack.len();
        self.stack.push(Value::None);
        let result = self
            .push_all(args)
            .and_then(|()| self.enter(function, base).map_err(|stop| self.blame(stop, site.position)));
        self.stack.truncate(base);
        result
    }

    #[inline]
    pub fn push_all(&mut self, nodes: &[Node]) -> Run<()> {
        for node in nodes {
            let value = self.eval(node)?;
            self.stack.push(value);
        }
        Ok(())
    }

    fn numbers(&mut self, range: &Range) -> Run<std::ops::RangeInclusive<i64>> {
        match [self.eval(&range.ends[0])?, self.eval(&range.ends[1])?] {
            [Value::Int(first), Value::Int(end)] => Ok(first..=end.saturating_sub((!range.inclusive).into())),
            ends => {
                let nouns = ends.map(convert::noun).join(" and ");
                Err(self.blame(Problem::new(words::range_ends(nouns)), range.position))
            }
        }
    }

    #[inline(never)]
    fn within(&mut self, number: &Node, range: &Range) -> Run {
        match (self.numbers(range)?, self.eval(number)?) {
            (numbers, Value::Int(number)) => Ok(numbers.contains(&number).into()),
            (_, other) => {
                let message = words::range_contains(convert::noun(other));
                Err(self.blame(Problem::new(message), range.position))
            }
        }
    }

    #[inline(never)]
    fn switch(&mut self, value: &Node, cases: &[(Option<Key>, Test, Node)]) -> Run {
        let value = self.eval(value)?;
        self.burn(cases.len() / 4);
        for (key, test, result) in cases {
            let fits = match (key, &value) {
                (None, _) => true,
                (Some(Key::Is(key)), value) => key == value,
                (Some(Key::Within(numbers)), Value::Int(number)) => numbers.contains(number),
                (Some(Key::Within(_)), _) => false,
            };
            if fits && self.holds(test)? {
                return self.eval(result);
            }
        }
        Ok(Value::None)
    }

    /// Runs the body of a loop once, and gives the loop's value if that ends it.
    fn lap(&mut self, body: &Node, position: Position) -> Run<Option<Value>> {
        self.burn(2);
        self.flow.check_fuel().map_err(|stop| self.blame(stop, position))?;
        match self.eval(body) {
            Ok(_) | Err(Exit::Leave(Leave::Continue)) => Ok(None),
            Err(Exit::Leave(Leave::Break)) => Ok(Some(std::mem::take(&mut self.carried))),
            Err(exit) => Err(exit),
        }
    }

    #[inline(never)]
    fn repeat(&mut self, test: &Test, body: &Node) -> Run {
        while self.holds(test)? {
            if let Some(value) = self.lap(body, test.1)? {
                return Ok(value);
            }
        }
        Ok(Value::None)
    }

    #[inline(never)]
    fn each(&mut self, each: &For) -> Run {
        let (items, position) = match &each.items {
            Items::Range(range) => {
                let numbers = self.numbers(range)?.map(Value::Int);
                return self.laps(each, numbers, range.position);
            }
            Items::Of(items, position) => (self.eval(items)?, *position),
        };
        let items: Vec<Value> = match items {
            Value::Seats(seats) => return self.laps(each, seats.into_iter().map(Value::Seat), position),
            Value::List(items) => return self.laps(each, items.iter().cloned(), position),
            Value::Cards(cards) => cards.ids.iter().map(|&card| card_of(self.flow, card).into()).collect(),
            Value::Text(text) => text.chars().map(|letter| letter.to_string().into()).collect(),
            other => {
                let problem = Problem::new(words::cannot_loop_over(convert::noun(other)));
                return Err(self.blame(problem, position));
            }
        };
        self.burn(items.len());
        self.laps(each, items.into_iter(), position)
    }

    fn laps(&mut self, each: &For, items: impl Iterator<Item = Value>, position: Position) -> Run {
        for (count, item) in items.enumerate() {
            self.stack[self.base + each.slot] = item;
            self.stack[self.base + each.slot + 1] = count.into();
            if let Some(value) = self.lap(&each.body, position)? {
                return Ok(value);
            }
        }
        Ok(Value::None)
    }

    #[inline(never)]
    fn list(&mut self, items: &[Node], position: Position) -> Run {
        let items = items.iter().map(|item| self.eval(item)).collect::<Run<Vec<_>>>()?;
        self.weighed(items.into(), position)
    }

    #[inline(never)]
    fn map(&mut self, entries: &[(crate::model::defs::Str, Node)], position: Position) -> Run {
        let entries =
            entries.iter().map(|(key, item)| Ok((key.clone(), self.eval(item)?))).collect::<Run<_>>()?;
        self.weighed(Value::Map(Arc::new(entries)), position)
    }

    #[inline(never)]
    fn join(&mut self, pieces: &[Node], to_string: &Site) -> Run {
        let mut text = String::new();
        for piece in pieces {
            let piece = self.eval(piece)?;
            if let Value::Text(piece) = self.apply(to_string, &mut [piece])? {
                text += &piece;
            }
            if text.len() > limits::TEXT_BYTES {
                return Err(self.blame(errors::too_long(), to_string.position));
            }
        }
        self.burn(pieces.len() + text.len() / 16);
        Ok(text.into())
    }

    #[inline(never)]
    fn closure(&mut self, function: &Node, captured: &[Node], position: Position) -> Run {
        let Node::Constant(Value::Handler(bare)) = function else { return self.eval(function) };
        let (code, mut values) = (bare.code(), bare.code().captured.clone());
        for value in captured {
            values.push(self.eval(value)?);
        }
        let pointer = code.pointer.clone();
        let arity = code.arity.saturating_sub(captured.len());
        let code = Code { pointer, arity, captured: values, function: code.function, original: None };
        self.weighed(Value::Handler(Handler { code: Arc::new(code), span: bare.span }), position)
    }
}
