//! Indexes, assignments, and chains of properties and methods that change something.

use std::mem::take;
use std::sync::Arc;

use smallvec::SmallVec;

use super::calls::own_method;
use super::ops::{Assignment, Chain, Direct, Link, LinkKind, Operand, Register, Site};
use super::registers::Frame;
use super::run::Machine;
use super::shortcuts::Shortcut;
use crate::engine::{Res, fault, with_stack};
use crate::load::script::{convert, dialect, errors};
use crate::model::defs::{Handle, Holder, Str, Value};
use crate::model::diag::words;

/// What is left of a chain.
#[derive(Clone, Copy)]
struct Rest<'a> {
    frame: &'a Frame<'a>,
    links: &'a [Link],
    assignment: Option<&'a Assignment>,
}

/// An index as a place among `count` items. A negative one counts from the end.
fn place(count: usize, index: &Value) -> Res<usize> {
    let &Value::Int(index) = index else { return fault(words::expected_number(convert::noun(index))) };
    let place = if index < 0 { index + count as i64 } else { index };
    if (0..count as i64).contains(&place) { Ok(place as usize) } else { fault(words::no_item(index, count)) }
}

fn with_receiver<'a>(receiver: &'a Value, args: &[&'a Value]) -> SmallVec<[&'a Value; 4]> {
    [receiver].into_iter().chain(args.iter().copied()).collect()
}

fn key(index: &Value) -> Res<&Str> {
    if let Value::Text(key) = index { Ok(key) } else { fault(words::expected_text(convert::noun(index))) }
}

impl Machine<'_> {
    #[inline(never)]
    pub fn index(&mut self, site: &Site, owner: &Value, index: &Value) -> Res<Value> {
        match (owner, index) {
            (Value::List(items), _) => Ok(items[place(items.len(), index)?].clone()),
            (Value::Map(map), _) => Ok(map.get(key(index)?).cloned().unwrap_or_default()),
            (Value::Text(text), Value::Int(_)) => {
                self.burn(text.len() / 16);
                let letter = text.chars().nth(place(text.chars().count(), index)?).unwrap_or_default();
                Ok(self.rhai.value_of(&letter.into(), site.file)?)
            }
            _ if site.native(convert::receiver(owner)).is_some() => {
                self.apply(site, &[owner, index], &mut [])
            }
            _ => self.in_rhai(site, dialect::GET_ITEM, true, None, &[owner, index]),
        }
    }

    #[inline(never)]
    pub fn update_variable(
        &mut self,
        frame: &mut Frame,
        variable: Register,
        value: Operand,
        operator: &Site,
        spare: &mut [Value],
    ) -> Res<()> {
        let mut target = take(frame.at(variable));
        self.update(&mut target, frame.get(value), operator, spare)?;
        self.weigh(&target)?;
        frame.set(variable, target);
        Ok(())
    }

    /// `+=` and its like.
    fn update(&mut self, target: &mut Value, value: &Value, operator: &Site, spare: &mut [Value]) -> Res<()> {
        match (&mut *target, value, operator.shortcut) {
            (Value::List(items), Value::List(more), Some(Shortcut::Add)) => {
                Arc::make_mut(items).extend_from_slice(more);
            }
            (Value::Int(_), Value::Int(_), _)
            | (Value::Fraction(_), Value::Int(_) | Value::Fraction(_), _)
            | (Value::Bool(_), Value::Bool(_), Some(Shortcut::Or | Shortcut::And))
            | (Value::Text(_), Value::Text(_), Some(Shortcut::Add))
            | (Value::Cards(_) | Value::Seats(_), ..) => {
                *target = self.apply(operator, &[target, value], spare)?
            }
            _ => drop(self.in_rhai(
                operator,
                &dialect::updater(&operator.name),
                true,
                Some(target),
                &[value],
            )?),
        }
        Ok(())
    }

    /// Says whether the owner has the variable, and the value is plain enough to be set with no more ado.
    #[inline(never)]
    pub fn set_variable(&mut self, setter: &Direct, owner: &Value, value: &Value) -> Res<bool> {
        let (holder, var) = match (owner, setter.sets_of_seat, setter.sets_of_table) {
            (&Value::Seat(seat), Some(var), _) => (Holder::Seat(seat), var),
            (Value::Handle(Handle::Table), _, Some(var)) => (Holder::Table, var),
            _ => return Ok(false),
        };
        let is_plain =
            matches!(value, Value::None | Value::Bool(_) | Value::Int(_) | Value::Seat(_) | Value::Play(_));
        if !is_plain || self.flow.observers.is_tracing() {
            return Ok(false);
        }
        self.burn(1);
        self.flow.assign(holder, var, value).map(|()| true)
    }

    #[inline(never)]
    pub fn change_from_root(
        &mut self,
        frame: &mut Frame,
        chain: &Chain,
        spare: &mut [Value],
        to: Register,
    ) -> Res<()> {
        if let ([Link { kind: LinkKind::Property(Some(setter)), site, optional: false }], Some(assignment)) =
            (&*chain.links, &chain.assignment)
            && let owner = frame.get(Operand::Register(chain.root))
            && setter.native(convert::receiver(owner)).is_some()
        {
            let value = frame.get(assignment.value);
            let Some(operator) = &assignment.operator else {
                return self.apply(setter, &[owner, value], spare).map(drop);
            };
            if let (Some(&Value::Int(old)), &Value::Int(by)) = (self.kept(site, owner), value)
                && let Some(new) = operator.shortcut.and_then(|how| how.calculate(old, by))
                && self.set_variable(&setter.direct, owner, &Value::Int(new))?
            {
                return Ok(());
            }
            let mut updated = self.property(site, owner)?;
            self.update(&mut updated, value, operator, spare)?;
            return self.apply(setter, &[owner, &updated], spare).map(drop);
        }
        let mut root = take(frame.at(chain.root));
        let before = chain.captured.as_ref().map(|_| root.clone());
        let rest = Rest { frame, links: &chain.links, assignment: chain.assignment.as_ref() };
        let result = if chain.links.len() > 2 {
            with_stack(|| self.change(&mut root, rest, spare))?
        } else {
            self.change(&mut root, rest, spare)?
        };
        if let (Some(name), Some(before)) = (&chain.captured, before)
            && !before.is_identical(&root)
        {
            return Err(errors::captured_change(name).into());
        }
        if let Value::List(_) | Value::Map(_) = root {
            self.weigh(&root)?;
        }
        frame.set(chain.root, root);
        frame.set(to, result);
        Ok(())
    }

    /// Follows the links from `value`, and writes back whatever they change.
    fn change(&mut self, value: &mut Value, rest: Rest, spare: &mut [Value]) -> Res<Value> {
        let Some((link, links)) = rest.links.split_first() else {
            let Some(assignment) = rest.assignment else { return Ok(value.clone()) };
            let new = rest.frame.get(assignment.value);
            match &assignment.operator {
                Some(operator) => self.update(value, new, operator, spare)?,
                None => *value = new.clone(),
            }
            return Ok(Value::None);
        };
        if link.optional && matches!(value, Value::None) {
            return Ok(Value::None);
        }
        let args: SmallVec<[&Value; 4]> = link.site.args.iter().map(|&arg| rest.frame.get(arg)).collect();
        self.change_through(value, link, &args, Rest { links, ..rest }, spare)
            .map_err(|stop| self.blame(stop, link.site.file, link.site.position))
    }

    fn change_through(
        &mut self,
        value: &mut Value,
        link: &Link,
        args: &[&Value],
        rest: Rest,
        spare: &mut [Value],
    ) -> Res<Value> {
        let site = &link.site;
        let is_target = rest.links.is_empty() && rest.assignment.is_some();
        let is_replaced =
            is_target && rest.assignment.is_some_and(|assignment| assignment.operator.is_none());
        let mut inner = match (&link.kind, &mut *value) {
            (LinkKind::Method { changes: true }, _) => self.change_by_method(site, value, args, spare)?,
            (LinkKind::Method { changes: false }, _) => {
                self.apply(site, &with_receiver(value, args), spare)?
            }
            (LinkKind::Script(index), _) => self.script(site, *index, Some(value), args, spare)?,
            (LinkKind::Index, Value::List(items)) => {
                let place = place(items.len(), args[0])?;
                return self.change(&mut Arc::make_mut(items)[place], rest, spare);
            }
            (LinkKind::Index | LinkKind::Property(_), Value::Map(map)) => {
                let key = args.first().map_or(Ok(&site.word), |index| key(index))?;
                if is_target || map.contains_key(key) {
                    return self.change(Arc::make_mut(map).entry(key.clone()).or_default(), rest, spare);
                }
                Value::None
            }
            (LinkKind::Index, Value::Text(_) | Value::Int(_)) => {
                let before = self.index(site, value, args[0])?;
                let mut item = before.clone();
                let result = self.change(&mut item, rest, spare)?;
                let by_script =
                    rest.links.first().is_some_and(|next| matches!(next.kind, LinkKind::Script(_)));
                if is_target || !by_script && !before.is_identical(&item) {
                    self.in_rhai(site, dialect::SET_ITEM, true, Some(value), &[args[0], &item])?;
                }
                return Ok(result);
            }
            (LinkKind::Index, _) if is_target => {
                return fault(words::item_not_settable(convert::noun(value)));
            }
            (LinkKind::Index, _) => self.index(site, value, args[0])?,
            (LinkKind::Property(None), _) => self.property(site, value)?,
            (LinkKind::Property(Some(setter)), _) => {
                let before = if is_replaced { Value::None } else { self.property(site, value)? };
                let mut inner = before.clone();
                let result = self.change(&mut inner, rest, spare)?;
                let is_settable = setter.native(convert::receiver(value)).is_some();
                if is_target || is_settable && !before.is_identical(&inner) {
                    self.apply(setter, &[value, &inner], spare)?;
                }
                return Ok(result);
            }
        };
        self.burn(inner.cards().len() / 2);
        if rest.links.is_empty() && !is_target { Ok(inner) } else { self.change(&mut inner, rest, spare) }
    }

    /// Calls a method of the engine's or of Rhai's, and keeps what it does to its receiver.
    fn change_by_method(
        &mut self,
        site: &Site,
        value: &mut Value,
        args: &[&Value],
        spare: &mut [Value],
    ) -> Res<Value> {
        if let Some(function) = own_method(site, value).cloned() {
            return self.invoke(&function, Some(value), args, spare);
        }
        if let Some(result) = self.changing_shortcut(site, value, args, spare)? {
            return Ok(result);
        }
        let all = with_receiver(value, args);
        if site.native(convert::receiver(value)).is_some() {
            return self.apply(site, &all, spare);
        }
        if let Some(result) = self.shortcut(site, &all, spare)? {
            return Ok(result);
        }
        drop(all);
        self.in_rhai(site, &site.name, site.is_method, Some(value), args)
    }
}
