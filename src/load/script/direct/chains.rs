//! Properties, methods and indexes: reading along a chain of them, and assigning to its end.

use std::mem::take;
use std::sync::Arc;

use smallvec::SmallVec;

use super::run::{Machine, Run, discard};
use super::{Chain, Link, LinkKind, Node, Site};
use crate::load::script::convert;
use crate::model::defs::{Str, Value};
use crate::model::diag::{Problem, words};

/// The value to assign, and the operators of `+=` and its like.
type Assignment<'a> = (Value, Option<&'a [Site; 2]>);

impl Machine<'_> {
    #[inline(never)]
    pub fn property(&mut self, owner: &Node, link: &Link) -> Run {
        let mut owner = self.eval(owner)?;
        let result = match convert::receiver(&owner) {
            on if link.site.is_native(on) => self.native(&link.site, on, std::slice::from_ref(&owner)),
            _ => self.follow(&mut owner, link, 0),
        };
        discard(owner);
        result
    }

    #[inline(never)]
    pub fn chain(&mut self, chain: &Chain) -> Run {
        let mark = self.stack.len();
        let result = if chain.changes { self.changing(chain, mark) } else { self.reading(chain, mark) };
        self.stack.truncate(mark);
        result
    }

    #[inline]
    fn reading(&mut self, chain: &Chain, mut args: usize) -> Run {
        for link in &chain.links {
            self.push_all(&link.args)?;
        }
        let mut value = self.eval(&chain.root)?;
        for link in &chain.links {
            if link.optional && matches!(value, Value::None) {
                break;
            }
            let next = self.follow(&mut value, link, args)?;
            discard(std::mem::replace(&mut value, next));
            args += link.args.len();
        }
        Ok(value)
    }

    /// One link, whose arguments are on the stack from `args`. A method may change `value`.
    #[inline]
    fn follow(&mut self, value: &mut Value, link: &Link, args: usize) -> Run {
        let (site, places) = (&link.site, args..args + link.args.len());
        if let Some(function) = site.script {
            let base = self.stack.len();
            self.stack.push(take(value));
            for place in places {
                let arg = take(&mut self.stack[place]);
                self.stack.push(arg);
            }
            let result = self.enter(function, base);
            self.stack.truncate(base + 1);
            *value = self.stack.pop().unwrap_or_default();
            return result.map_err(|stop| self.blame(stop, site.position));
        }
        match (&link.kind, &*value) {
            (LinkKind::Property(_), Value::Map(map)) => Ok(map.get(&site.word).cloned().unwrap_or_default()),
            (LinkKind::Index, Value::List(items)) => Ok(items[self.place(items.len(), args, site)?].clone()),
            (LinkKind::Index, Value::Map(map)) => {
                Ok(map.get(&self.key(args, site)?).cloned().unwrap_or_default())
            }
            (LinkKind::Index, Value::Text(text)) => {
                self.burn(text.len() / 16);
                let place = self.place(text.chars().count(), args, site)?;
                Ok(text.chars().skip(place).take(1).collect::<String>().into())
            }
            (LinkKind::Method, Value::Map(map))
                if let Some(Value::Handler(function)) = map.get(&site.word) =>
            {
                let args = self.stack[places].to_vec();
                self.invoke(function, &args, site)
            }
            _ if places.is_empty() => self.apply(site, std::slice::from_mut(value)),
            _ if places.len() == 1 => {
                let mut both = [take(value), take(&mut self.stack[args])];
                let result = self.apply(site, &mut both);
                let [first, second] = both;
                discard(std::mem::replace(value, first));
                discard(second);
                result
            }
            _ => {
                let mut all = SmallVec::<[Value; 4]>::new();
                all.push(take(value));
                self.stack[places].iter_mut().for_each(|arg| all.push(take(arg)));
                let result = self.apply(site, &mut all);
                *value = take(&mut all[0]);
                result
            }
        }
    }

    /// An index on the stack as a place among `count` items. A negative one counts from the end.
    fn place(&self, count: usize, index: usize, site: &Site) -> Run<usize> {
        let message = match &self.stack[index] {
            &Value::Int(index) => match if index < 0 { index + count as i64 } else { index } {
                place if (0..count as i64).contains(&place) => return Ok(place as usize),
                _ => words::no_item(index, count),
            },
            other => words::expected_number(convert::noun(other.clone())),
        };
        Err(self.blame(Problem::new(message), site.position))
    }

    fn key(&self, index: usize, site: &Site) -> Run<Str> {
        match &self.stack[index] {
            Value::Text(key) => Ok(key.clone()),
            other => {
                let problem = Problem::new(words::expected_text(convert::noun(other.clone())));
                Err(self.blame(problem, site.position))
            }
        }
    }

    #[inline(never)]
    fn changing(&mut self, chain: &Chain, args: usize) -> Run {
        let assignment = match &chain.assignment {
            Some((value, operators)) => Some((self.eval(value)?, operators.as_ref())),
            None => None,
        };
        let assignment = match (assignment, &*chain.links, &chain.root) {
            (
                Some((value, None)),
                [Link { kind: LinkKind::Property(Some(setter)), .. }],
                Node::Constant(owner),
            ) if setter.is_native(convert::receiver(owner)) => {
                return self.apply(setter, &mut [owner.clone(), value]);
            }
            (assignment, ..) => assignment,
        };
        for link in &chain.links {
            self.push_all(&link.args)?;
        }
        let Node::Local(slot) = chain.root else {
            let mut value = self.eval(&chain.root)?;
            return self.change(&mut value, &chain.links, args, assignment);
        };
        let mut value = take(&mut self.stack[self.base + slot]);
        let result = self.change(&mut value, &chain.links, args, assignment)?;
        if let Value::List(_) | Value::Map(_) = value {
            let operator = chain.assignment.as_ref().and_then(|assignment| assignment.1.as_ref());
            let site = chain.links.first().map(|link| &link.site).or(operator.map(|sites| &sites[0]));
            self.weigh(&value, site.map_or(rhai::Position::NONE, |site| site.position))?;
        }
        self.stack[self.base + slot] = value;
        Ok(result)
    }

    /// Follows the links from `value`, and writes back whatever they change.
    fn change(
        &mut self,
        value: &mut Value,
        links: &[Link],
        args: usize,
        assignment: Option<Assignment>,
    ) -> Run {
        let Some((link, rest)) = links.split_first() else {
            return match assignment {
                Some(assignment) => self.assign(value, assignment).map(Value::from),
                None => Ok(value.clone()),
            };
        };
        let (site, next) = (&link.site, args + link.args.len());
        let is_target = rest.is_empty() && assignment.is_some();
        let inner = match (&link.kind, &mut *value) {
            (_, Value::None) if link.optional => return Ok(Value::None),
            _ if rest.is_empty() && !is_target => return self.follow(value, link, args),
            (LinkKind::Index, Value::List(items)) => {
                let place = self.place(items.len(), args, site)?;
                &mut Arc::make_mut(items)[place]
            }
            (LinkKind::Index | LinkKind::Property(_), Value::Map(map)) => {
                let key = if link.args.is_empty() { site.word.clone() } else { self.key(args, site)? };
                if !is_target && !map.contains_key(&key) {
                    return self.change(&mut Value::None, rest, next, assignment);
                }
                Arc::make_mut(map).entry(key).or_default()
            }
            (LinkKind::Property(Some(setter)), _) => {
                let replaced = is_target && assignment.as_ref().is_some_and(|it| it.1.is_none());
                let mut inner = if replaced { Value::None } else { self.follow(value, link, args)? };
                // As in Rhai, what a script's own method does to a property's value is not written back.
                let is_written = assignment.is_some() || rest.iter().all(|link| link.site.script.is_none());
                let before = (!is_target && is_written).then(|| inner.clone());
                let result = self.change(&mut inner, rest, next, assignment)?;
                let settable = setter.is_native(convert::receiver(value));
                if is_target || settable && before.is_some_and(|before| before != inner) {
                    self.apply(setter, &mut [value.clone(), inner])?;
                }
                return Ok(result);
            }
            _ if is_target => {
                let message = words::item_not_settable(convert::noun(value.clone()));
                return Err(self.blame(Problem::new(message), site.position));
            }
            _ => &mut self.follow(value, link, args)?,
        };
        self.change(inner, rest, next, assignment)
    }

    fn assign(&mut self, target: &mut Value, (value, operators): Assignment) -> Run<()> {
        let Some([in_place, combine]) = operators else {
            *target = value;
            return Ok(());
        };
        let mut args = [take(target), value];
        *target = if let Value::List(_) | Value::Map(_) | Value::Text(_) = args[0] {
            self.apply(in_place, &mut args)?;
            take(&mut args[0])
        } else {
            self.apply(combine, &mut args)?
        };
        Ok(())
    }
}
