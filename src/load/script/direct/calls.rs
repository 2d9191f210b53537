//! Calling a binding, a script's function, a closure or one of Rhai's functions.

use smallvec::SmallVec;

use super::ops::{Register, Site};
use super::registers::{Frame, copy, set};
use super::run::Machine;
use crate::engine::Res;
use crate::load::script::api::{On, fuel_cost};
use crate::load::script::code::Code;
use crate::load::script::{convert, errors};
use crate::model::defs::{Handler, Value};
use crate::model::diag::Span;

/// The function that a map has under a method's name, which comes before any other.
#[inline(always)]
pub(super) fn own_method<'a>(site: &Site, receiver: &'a Value) -> Option<&'a Handler> {
    match receiver {
        Value::Map(map)
            if site.is_method
                && let Some(Value::Handler(function)) = map.get(&site.word) =>
        {
            Some(function)
        }
        _ => None,
    }
}

#[inline(always)]
fn needs_weighing(value: &Value) -> bool {
    value.is_script_only() || matches!(value, Value::List(_) | Value::Map(_))
}

impl Machine<'_> {
    #[inline(always)]
    pub fn call(&mut self, frame: &Frame, site: &Site, spare: &mut [Value]) -> Res<Value> {
        let get = |arg| frame.get(arg);
        match site.args[..] {
            [one] => self.apply(site, &[get(one)], spare),
            [one, two] => self.apply(site, &[get(one), get(two)], spare),
            [one, two, three] => self.apply(site, &[get(one), get(two), get(three)], spare),
            _ => self.apply(site, &site.args.iter().copied().map(get).collect::<SmallVec<[_; 8]>>(), spare),
        }
    }

    /// Calls a function of the engine's or of Rhai's. What it does to its arguments is not kept.
    #[inline(never)]
    pub fn apply(&mut self, site: &Site, args: &[&Value], spare: &mut [Value]) -> Res<Value> {
        let Some(binding) = site.native(args.first().map_or(On::Free, |first| convert::receiver(first)))
        else {
            return self.apply_plain(site, args, spare);
        };
        let mut cost = 0;
        for &arg in args {
            if needs_weighing(arg) {
                return self.apply_weighed(site, binding, args);
            }
            cost += fuel_cost(arg);
        }
        self.native(site, binding, args, cost)
    }

    #[inline(never)]
    fn apply_weighed(&mut self, site: &Site, binding: usize, args: &[&Value]) -> Res<Value> {
        for &arg in args {
            if needs_weighing(arg) && self.weigh(arg)? {
                return self.apply_converted(site, binding, args);
            }
        }
        self.native(site, binding, args, args.iter().copied().map(fuel_cost).sum())
    }

    #[cold]
    fn apply_converted(&mut self, site: &Site, binding: usize, args: &[&Value]) -> Res<Value> {
        let mut values = Vec::new();
        for &arg in args {
            self.weigh(arg)?;
            values.push(convert::for_the_game(arg.clone())?);
        }
        self.native(site, binding, &values.iter().collect::<Vec<_>>(), values.iter().map(fuel_cost).sum())
    }

    #[inline(always)]
    pub fn native(&mut self, site: &Site, binding: usize, args: &[&Value], cost: usize) -> Res<Value> {
        let binding = &self.library.bindings[binding];
        self.burn(1 + cost);
        if self.flow.observers.is_tracing() {
            self.note_site(site);
        }
        binding.call(self.flow, args, &site.prepared)
    }

    #[cold]
    fn note_site(&mut self, site: &Site) {
        self.flow.observers.set_site(self.span(site.file, site.position));
    }

    #[inline(never)]
    fn apply_plain(&mut self, site: &Site, args: &[&Value], spare: &mut [Value]) -> Res<Value> {
        if let Some((&receiver, rest)) = args.split_first()
            && let Some(function) = own_method(site, receiver)
        {
            return self.invoke(function, Some(&mut receiver.clone()), rest, spare);
        }
        match self.shortcut(site, args, spare)? {
            Some(value) => Ok(value),
            None => self.in_rhai(site, &site.name, site.is_method, None, args),
        }
    }

    /// Leaves a call to Rhai. It may change the `first` argument.
    pub fn in_rhai(
        &mut self,
        site: &Site,
        name: &str,
        is_method: bool,
        first: Option<&mut Value>,
        rest: &[&Value],
    ) -> Res<Value> {
        self.burn(10);
        for arg in first.as_deref().into_iter().chain(rest.iter().copied()) {
            self.weigh(arg)?;
            if let Value::Text(text) = arg {
                self.burn(text.len() / 16);
            }
        }
        let span = self.span(site.file, site.position).unwrap_or_default();
        self.rhai.call(
            self.flow,
            span,
            name,
            is_method,
            first,
            rest.iter().map(|&arg| convert::to_dynamic(arg.clone())),
        )
    }

    #[inline(never)]
    pub fn property(&mut self, site: &Site, owner: &Value) -> Res<Value> {
        match (site.native(convert::receiver(owner)), owner) {
            (Some(binding), _) => self.native(site, binding, &[owner], 0),
            (None, Value::Map(map)) => Ok(map.get(&site.word).cloned().unwrap_or_default()),
            (None, _) => self.apply_plain(site, &[owner], &mut []),
        }
    }

    /// Calls a script's function that leaves its `this` as it is.
    #[inline(always)]
    pub fn call_script(
        &mut self,
        frame: &mut Frame,
        index: usize,
        site: &Site,
        spare: &mut [Value],
        to: Register,
    ) -> Res<()> {
        let has_own = site.is_method && matches!(frame.get(site.args[0]), Value::Map(_));
        match self.library.function(index, site.is_method) {
            Some(function) if !has_own && spare.len() >= function.registers => {
                for (slot, &arg) in spare[usize::from(!site.is_method)..].iter_mut().zip(&site.args) {
                    copy(slot, frame.get(arg));
                }
                self.run(function, spare, frame.at(to))
            }
            _ => self.call_script_slowly(frame, index, site, spare, to),
        }
    }

    #[inline(never)]
    fn call_script_slowly(
        &mut self,
        frame: &mut Frame,
        index: usize,
        site: &Site,
        spare: &mut [Value],
        to: Register,
    ) -> Res<()> {
        let mut args: SmallVec<[&Value; 6]> = site.args.iter().map(|&arg| frame.get(arg)).collect();
        let mut this = site.is_method.then(|| args.remove(0).clone());
        let result = self.script(site, index, this.as_mut(), &args, spare)?;
        drop(args);
        set(frame.at(to), result);
        Ok(())
    }

    pub fn script(
        &mut self,
        site: &Site,
        index: usize,
        this: Option<&mut Value>,
        args: &[&Value],
        spare: &mut [Value],
    ) -> Res<Value> {
        if let Some(function) = this.as_deref().and_then(|this| own_method(site, this)).cloned() {
            return self.invoke(&function, this, args, spare);
        }
        let Some(function) = self.library.function(index, this.is_some()) else {
            return self.in_rhai(site, &site.name, site.is_method, this, args);
        };
        let mut result = Value::None;
        self.enter(function, this, args.iter().copied(), spare, &mut result).map(|()| result)
    }

    /// Calls a closure with just the arguments that it has parameters for.
    pub fn invoke(
        &mut self,
        function: &Handler,
        this: Option<&mut Value>,
        args: &[&Value],
        spare: &mut [Value],
    ) -> Res<Value> {
        let code = function.code();
        if code.arity != args.len() {
            return Err(errors::wrong_count().into());
        }
        let mut result = Value::None;
        self.call_code(code, function.span, this, args.iter().copied(), spare, &mut result).map(|()| result)
    }

    #[inline(always)]
    pub fn call_code<'v>(
        &mut self,
        code: &'v Code,
        span: Span,
        this: Option<&mut Value>,
        args: impl Iterator<Item = &'v Value>,
        spare: &mut [Value],
        result: &mut Value,
    ) -> Res<()> {
        match self.library.function(code.function, this.is_some()).filter(|_| code.is_whole()) {
            Some(function) => self.enter(function, this, code.captured.iter().chain(args), spare, result),
            None => {
                *result = self.rhai.call_closure(self.flow, code, span, this, args.cloned().collect())?;
                Ok(())
            }
        }
    }
}
