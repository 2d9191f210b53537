//! The commonest of Rhai's own operators and functions. Whatever is odd about a use of one, such as
//! an overflow or a wrong type, goes to Rhai, which has the answer or the error.

use std::sync::Arc;

use super::Site;
use super::run::{Machine, Run};
use crate::load::script::errors;
use crate::model::defs::{Handler, Value};

macro_rules! shortcuts {
    ($($name:ident = $word:literal / $count:pat,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub(super) enum Shortcut {
            $($name,)*
        }

        impl Shortcut {
            /// The one with this name and number of arguments.
            pub fn of(name: &str, count: usize) -> Option<Self> {
                match (name, count) {
                    $(($word, $count) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

shortcuts! {
    Add = "+" / 2, Subtract = "-" / 2, Multiply = "*" / 2, Divide = "/" / 2, Remainder = "%" / 2,
    Less = "<" / 2, AtMost = "<=" / 2, More = ">" / 2, AtLeast = ">=" / 2, Equal = "==" / 2,
    Unequal = "!=" / 2, Min = "min" / 2, Max = "max" / 2, Abs = "abs" / 1, Negate = "-" / 1,
    Not = "!" / 1, Or = "|" / 2, And = "&" / 2, Len = "len" / 1, IsEmpty = "is_empty" / 1,
    Get = "get" / 2, Contains = "contains" / 2, Push = "push" / 2, Map = "map" / 2,
    Filter = "filter" / 2, ToString = "to_string" / 1, Call = "call" / 1..,
}

impl Shortcut {
    #[inline]
    pub fn on_numbers(self, left: i64, right: i64) -> Option<Value> {
        Some(match self {
            Self::Add => left.checked_add(right)?.into(),
            Self::Subtract => left.checked_sub(right)?.into(),
            Self::Multiply => left.checked_mul(right)?.into(),
            Self::Divide => left.checked_div(right)?.into(),
            Self::Remainder => left.checked_rem(right)?.into(),
            Self::Min => left.min(right).into(),
            Self::Max => left.max(right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::More => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            _ => return None,
        })
    }
}

/// Whether Rhai compares it with others of its sort just as the engine does.
fn is_simple(value: &Value) -> bool {
    matches!(value, Value::None | Value::Bool(_) | Value::Int(_) | Value::Text(_))
}

impl Machine<'_> {
    pub fn shortcut(&mut self, site: &Site, args: &mut [Value]) -> Run<Option<Value>> {
        use Shortcut as S;
        let Some(shortcut) = site.shortcut else { return Ok(None) };
        self.burn(1);
        Ok(Some(match (shortcut, args) {
            (_, [Value::Int(left), Value::Int(right)]) => return Ok(shortcut.on_numbers(*left, *right)),
            (S::Equal | S::Unequal, [left, right])
                if is_simple(left) && is_simple(right) || *right == Value::None =>
            {
                ((left == right) == (shortcut == S::Equal)).into()
            }
            (S::Not, [Value::Bool(flag)]) => (!*flag).into(),
            (S::Or, [Value::Bool(left), Value::Bool(right)]) => (*left | *right).into(),
            (S::And, [Value::Bool(left), Value::Bool(right)]) => (*left & *right).into(),
            (S::Negate, [Value::Int(number)]) => return Ok(number.checked_neg().map(Value::Int)),
            (S::Abs, [Value::Int(number)]) => return Ok(number.checked_abs().map(Value::Int)),
            (S::ToString, [Value::Int(number)]) => number.to_string().into(),
            (S::ToString, [text @ Value::Text(_)]) => text.clone(),
            (S::Len, [Value::List(items)]) => items.len().into(),
            (S::IsEmpty, [Value::List(items)]) => items.is_empty().into(),
            (S::Get, [Value::List(items), Value::Int(index @ 0..)]) => {
                items.get(*index as usize).cloned().unwrap_or_default()
            }
            (S::Contains, [Value::List(items), one]) if is_simple(one) && items.iter().all(is_simple) => {
                self.burn(items.len());
                items.contains(one).into()
            }
            (S::Push, [Value::List(items), item]) => {
                self.burn(items.len() / 2);
                Arc::make_mut(items).push(item.clone());
                Value::None
            }
            (S::Add, [Value::List(left), Value::List(right)]) => {
                let both = [&left[..], &right[..]].concat().into();
                self.weigh(&both, site.position)?;
                both
            }
            (S::Map | S::Filter, [Value::List(items), Value::Handler(function)])
                if function.code().arity == 1 =>
            {
                let mut results = Vec::with_capacity(items.len());
                for item in items.iter() {
                    let result = self.invoke(function, std::slice::from_ref(item), site)?;
                    results.extend(if shortcut == S::Map {
                        Some(result)
                    } else {
                        result.is_true().then(|| item.clone())
                    });
                }
                let results = results.into();
                self.weigh(&results, site.position)?;
                results
            }
            (S::Call, [Value::Handler(function), args @ ..]) => self.invoke(function, args, site)?,
            _ => return Ok(None),
        }))
    }

    /// Calls a closure with just the arguments that it has parameters for.
    pub fn invoke(&mut self, function: &Handler, args: &[Value], site: &Site) -> Run {
        let code = function.code();
        let result = if code.arity != args.len() {
            Err(errors::wrong_count().into())
        } else if self.interpreter.is_direct(code) {
            let base = self.stack.len();
            self.stack.push(Value::None);
            self.stack.extend(code.captured.iter().chain(args).cloned());
            let result = self.enter(code.function, base);
            self.stack.truncate(base);
            result
        } else {
            self.flow.call(function, args)
        };
        result.map_err(|stop| self.blame(stop, site.position))
    }
}
