//! The commonest of Rhai's own operators and functions. Whatever is odd about a use of one, such as
//! an overflow or a wrong type, goes to Rhai, which has the answer or the error.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use rhai::Dynamic;

use super::ops::Site;
use super::run::Machine;
use crate::engine::{Res, fault};
use crate::load::script::{convert, errors};
use crate::model::defs::{Handler, Value, limits};
use crate::model::diag::words;

macro_rules! shortcuts {
    ($($name:ident = ($word:pat, $count:pat),)*) => {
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
    Add = ("+", 2), Subtract = ("-", 2), Multiply = ("*", 2), Divide = ("/", 2), Remainder = ("%", 2),
    Min = ("min", 2), Max = ("max", 2), Or = ("|", 2), And = ("&", 2),
    Less = ("<", 2), AtMost = ("<=", 2), More = (">", 2), AtLeast = (">=", 2), Equal = ("==", 2), Unequal = ("!=", 2),
    Abs = ("abs", 1), Negate = ("-", 1), Not = ("!", 1), UpTo = ("..", 2), Through = ("..=", 2),
    ToInt = ("to_int", 1), ToFloat = ("to_float", 1), Floor = ("floor", 1), Ceiling = ("ceiling", 1), Round = ("round", 1),
    Len = ("len" | "get$len", 1), IsEmpty = ("is_empty" | "get$is_empty", 1), Get = ("get", 2), Contains = ("contains", 2),
    Map = ("map", 2), Filter = ("filter", 2), Any = ("some", 2), All = ("all", 2),
    Push = ("push", 2), Pop = ("pop", 1), Sort = ("sort" | "sort_by", 2),
    TypeOf = ("type_of", 1), ToString = ("to_string", 1), Print = ("print" | "debug", 0 | 1), Call = ("call", 1..),
}

impl Shortcut {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::More | Self::AtLeast | Self::Equal | Self::Unequal)
    }

    #[inline(always)]
    pub fn calculate(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Or => Some(left | right),
            Self::And => Some(left & right),
            _ => None,
        }
    }

    /// The comparisons that need nothing but the two values.
    #[inline(always)]
    pub fn compare(self, left: &Value, right: &Value) -> Option<bool> {
        let is_equal = match (left, right) {
            (Value::Int(left), Value::Int(right)) => match self {
                Self::Less => return Some(left < right),
                Self::AtMost => return Some(left <= right),
                Self::More => return Some(left > right),
                Self::AtLeast => return Some(left >= right),
                _ => left == right,
            },
            (Value::Seat(left), Value::Seat(right)) => left == right,
            (Value::Text(left), Value::Text(right)) => left == right,
            (Value::None, Value::None) => true,
            (Value::Int(_) | Value::Picked(_) | Value::Event(_) | Value::Play(_), Value::None) => false,
            _ => return None,
        };
        match self {
            Self::Equal => Some(is_equal),
            Self::Unequal => Some(!is_equal),
            _ => None,
        }
    }

    /// Rhai takes fractions that differ only in their last digit to be equal, so those are left to it.
    fn on_fractions(self, left: f64, right: f64) -> Option<Value> {
        let is_far = (left - right).abs() > 1e-9 * left.abs().max(right.abs()).max(1.0);
        let is_clear = is_far || left == right && left.is_finite();
        Some(match self {
            Self::Add => Value::Fraction(left + right),
            Self::Subtract => Value::Fraction(left - right),
            Self::Multiply => Value::Fraction(left * right),
            Self::Divide => Value::Fraction(left / right),
            _ if !self.is_comparison() || !is_clear => return None,
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::More => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            _ => ((left == right) == (self == Self::Equal)).into(),
        })
    }

    /// What it gives, where that takes no function and costs no more than any operation.
    pub fn on_small_values(self, args: &[&Value]) -> Option<Value> {
        Some(match (self, args) {
            (Self::UpTo, [Value::Int(first), Value::Int(end)]) => convert::opaque((*first..*end).into()),
            (Self::Through, [Value::Int(first), Value::Int(last)]) => {
                convert::opaque((*first..=*last).into())
            }
            (_, [left, right]) if let Some(holds) = self.compare(left, right) => holds.into(),
            (_, [Value::Int(left), Value::Int(right)]) => self.calculate(*left, *right)?.into(),
            (_, [Value::Fraction(left), Value::Fraction(right)]) => self.on_fractions(*left, *right)?,
            (_, [Value::Fraction(left), Value::Int(right)]) => self.on_fractions(*left, *right as f64)?,
            (_, [Value::Int(left), Value::Fraction(right)]) => self.on_fractions(*left as f64, *right)?,
            (Self::Equal | Self::Unequal, [left, right]) if is_simple(left) && is_simple(right) => {
                ((left == right) == (self == Self::Equal)).into()
            }
            (Self::Equal | Self::Unequal, [Value::List(_) | Value::Map(_), Value::None]) => {
                (self == Self::Unequal).into()
            }
            (Self::Not, [Value::Bool(flag)]) => (!flag).into(),
            (Self::Or, [Value::Bool(left), Value::Bool(right)]) => (left | right).into(),
            (Self::And, [Value::Bool(left), Value::Bool(right)]) => (left & right).into(),
            (Self::Negate, [Value::Int(number)]) => number.checked_neg()?.into(),
            (Self::Negate, [Value::Fraction(number)]) => Value::Fraction(-number),
            (Self::Abs, [Value::Int(number)]) => number.checked_abs()?.into(),
            (Self::Abs, [Value::Fraction(number)]) => Value::Fraction(number.abs()),
            (Self::ToFloat, [Value::Int(number)]) => Value::Fraction(*number as f64),
            (Self::ToInt, [Value::Fraction(number)]) if number.abs() < 1e18 => (*number as i64).into(),
            (Self::Floor, [Value::Fraction(number)]) => Value::Fraction(number.floor()),
            (Self::Ceiling, [Value::Fraction(number)]) => Value::Fraction(number.ceil()),
            (Self::Round, [Value::Fraction(number)]) => Value::Fraction(number.round()),
            (Self::ToString, [Value::Int(number)]) => number.to_string().into(),
            (Self::ToString, [Value::Text(text)]) => text.into(),
            (Self::TypeOf, [Value::Bool(_)]) => "bool".into(),
            (Self::TypeOf, [form @ Value::Form(_)]) => convert::receiver(form).type_name().into(),
            (Self::Len, [Value::List(items)]) => items.len().into(),
            (Self::IsEmpty, [Value::List(items)]) => items.is_empty().into(),
            (Self::Contains, [Value::Opaque(range), Value::Int(number)]) => {
                is_in_range(range.0.downcast_ref()?, *number)?.into()
            }
            _ => return None,
        })
    }
}

fn is_in_range(range: &Dynamic, number: i64) -> Option<bool> {
    match range.read_lock::<Range<i64>>() {
        Some(range) => Some(range.contains(&number)),
        None => Some(range.read_lock::<RangeInclusive<i64>>()?.contains(&number)),
    }
}

/// Whether Rhai compares it with others of its sort just as the engine does.
fn is_simple(value: &Value) -> bool {
    matches!(value, Value::None | Value::Bool(_) | Value::Int(_) | Value::Text(_))
}

#[inline(always)]
pub(super) fn is_key(value: &Value, key: &Value) -> bool {
    match (value, key) {
        (Value::Text(value), Value::Text(key)) => value.len() == key.len() && value == key,
        (Value::Int(value), Value::Int(key)) => value == key,
        _ => value.is_identical(key),
    }
}

/// A closure that Rhai's `map` and its like would give each item as its only argument.
fn takes_an_item(function: &Handler) -> bool {
    function.code().arity == 1
}

impl Machine<'_> {
    pub fn shortcut(&mut self, site: &Site, args: &[&Value], spare: &mut [Value]) -> Res<Option<Value>> {
        use Shortcut as S;
        let Some(shortcut) = site.shortcut else { return Ok(None) };
        if let Some(value) = shortcut.on_small_values(args) {
            return Ok(Some(value));
        }
        let value = match (shortcut, args) {
            (S::Get, [Value::List(items), Value::Int(index @ 0..)]) => {
                return Ok(Some(items.get(*index as usize).cloned().unwrap_or_default()));
            }
            (S::Contains, [Value::List(items), one]) if is_simple(one) && items.iter().all(is_simple) => {
                self.burn(items.len());
                items.contains(one).into()
            }
            (S::Add, [Value::Text(left), Value::Text(right)]) => {
                if left.len() + right.len() > limits::TEXT_BYTES {
                    return Err(errors::too_long().into());
                }
                self.burn((left.len() + right.len()) / 16);
                [left.as_str(), right].concat().into()
            }
            (S::Add, [Value::List(left), Value::List(right)]) => [&left[..], &right[..]].concat().into(),
            (S::Map, [Value::List(items), Value::Handler(function)]) if takes_an_item(function) => items
                .iter()
                .map(|item| self.invoke(function, None, &[item], spare))
                .collect::<Res<Vec<_>>>()?
                .into(),
            (S::Filter, [Value::List(items), Value::Handler(test)]) if takes_an_item(test) => {
                let mut kept = Vec::new();
                for item in items.iter() {
                    if self.invoke(test, None, &[item], spare)?.is_true() {
                        kept.push(item.clone());
                    }
                }
                kept.into()
            }
            (S::Any | S::All, [Value::List(items), Value::Handler(test)]) if takes_an_item(test) => {
                let decisive = shortcut == S::Any;
                for item in items.iter() {
                    if self.invoke(test, None, &[item], spare)?.is_true() == decisive {
                        return Ok(Some(decisive.into()));
                    }
                }
                (!decisive).into()
            }
            (S::Call, [Value::Handler(function), args @ ..]) => {
                return self.invoke(function, None, args, spare).map(Some);
            }
            (S::Call, [this, Value::Handler(function), args @ ..]) if site.is_method => {
                return self.invoke(function, Some(&mut Value::clone(this)), args, spare).map(Some);
            }
            (S::Print, _) => {
                // A game must go the same way with a trace and without one.
                if self.flow.observers.is_tracing() {
                    let fuel = self.flow.fuel.left();
                    drop(self.in_rhai(site, &site.name, false, None, args));
                    self.flow.fuel.set(fuel);
                }
                Value::None
            }
            _ => return Ok(None),
        };
        self.weigh(&value)?;
        Ok(Some(value))
    }

    /// Those that change their receiver.
    pub fn changing_shortcut(
        &mut self,
        site: &Site,
        receiver: &mut Value,
        args: &[&Value],
        spare: &mut [Value],
    ) -> Res<Option<Value>> {
        match (site.shortcut, &mut *receiver, args) {
            (Some(Shortcut::Push), Value::List(items), [item]) => {
                self.burn(items.len() / 2);
                Arc::make_mut(items).push(Value::clone(item));
            }
            (Some(Shortcut::Pop), Value::List(items), []) => {
                return Ok(Some(Arc::make_mut(items).pop().unwrap_or_default()));
            }
            (Some(Shortcut::Sort), Value::List(items), [Value::Handler(comparer)]) if !items.is_empty() => {
                let sorted = crate::load::script::dialect::sorted(items, |left, right| {
                    match self.invoke(comparer, None, &[left, right], spare)? {
                        Value::Int(order) => Ok(order < 0),
                        Value::Bool(goes_before) => Ok(goes_before),
                        _ => fault(words::comparer_not_number()),
                    }
                })?;
                *items = Arc::new(sorted);
            }
            (Some(Shortcut::Call), Value::Handler(_), _) => return Ok(None),
            (Some(Shortcut::Call), _, [Value::Handler(function), args @ ..]) if site.is_method => {
                return self.invoke(function, Some(receiver), args, spare).map(Some);
            }
            _ => return Ok(None),
        }
        Ok(Some(Value::None))
    }
}
