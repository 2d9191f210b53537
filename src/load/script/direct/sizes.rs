//! Bounding the size of values, and charging for it.

use super::run::Machine;
use crate::engine::Res;
use crate::load::script::errors;
use crate::model::defs::{Value, limits};

#[derive(Default)]
struct Scales {
    weight: usize,
    has_script_only: bool,
}

impl Scales {
    /// Says whether the items are within the limits.
    fn add<'a>(&mut self, mut items: impl Iterator<Item = &'a Value>, depth: usize) -> bool {
        depth < limits::NESTING
            && items.all(|item| {
                self.weight += 1;
                self.has_script_only |= item.is_script_only();
                self.weight <= limits::LIST_ITEMS && self.add_within(item, depth + 1)
            })
    }

    #[inline]
    fn add_within(&mut self, value: &Value, depth: usize) -> bool {
        match value {
            Value::List(items) => self.add(items.iter(), depth),
            Value::Map(items) => self.add(items.values(), depth),
            Value::Handler(handler) => self.add(handler.code().captured.iter(), depth),
            _ => true,
        }
    }
}

impl Machine<'_> {
    /// Charges for the size of a value, and refuses one that is too large or too deep. Says whether
    /// it may hold something that only scripts have.
    #[inline]
    pub fn weigh(&mut self, value: &Value) -> Res<bool> {
        let is_plain = |item: &Value| {
            !item.is_script_only() && !matches!(item, Value::List(_) | Value::Map(_) | Value::Handler(_))
        };
        match value {
            Value::List(items) if items.len() <= limits::LIST_ITEMS && items.iter().all(is_plain) => {
                self.burn(items.len() / 2);
                Ok(false)
            }
            _ => self.weigh_deeply(value),
        }
    }

    #[inline(never)]
    fn weigh_deeply(&mut self, value: &Value) -> Res<bool> {
        let mut scales = Scales::default();
        if !scales.add_within(value, 0) {
            return Err(errors::too_large().into());
        }
        self.burn(scales.weight / 2);
        Ok(scales.has_script_only || value.is_script_only())
    }
}
