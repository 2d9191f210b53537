//! The registers of a running function, and cheap ways to write them.
//!
//! A register is always written before it is read, so none is cleared when a function ends.

use std::cell::RefCell;

use super::ops::{Operand, Register};
use crate::model::defs::Value;

pub(super) struct Frame<'a> {
    pub registers: &'a mut [Value],
    pub constants: &'a [Value],
}

impl Frame<'_> {
    #[inline(always)]
    pub fn get(&self, operand: Operand) -> &Value {
        match operand {
            Operand::Register(index) => &self.registers[index as usize],
            Operand::Constant(index) => &self.constants[index as usize],
        }
    }

    #[inline(always)]
    pub fn at(&mut self, register: Register) -> &mut Value {
        &mut self.registers[register as usize]
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, value: Value) {
        set(self.at(register), value);
    }

    /// Like `set`, for a value whose kind is not known here.
    #[inline(always)]
    pub fn put(&mut self, register: Register, value: Value) {
        let slot = self.at(register);
        if copy_small(slot, &value) { std::mem::forget(value) } else { set(slot, value) }
    }

    #[inline(always)]
    pub fn copy(&mut self, to: Register, from: Operand) {
        match from {
            Operand::Constant(index) => {
                copy(&mut self.registers[to as usize], &self.constants[index as usize])
            }
            Operand::Register(from) => {
                if let Ok([slot, value]) = self.registers.get_disjoint_mut([to as usize, from as usize]) {
                    copy(slot, value);
                }
            }
        }
    }
}

/// An assignment that makes no call to drop a value that owns nothing.
#[inline(always)]
pub(super) fn set(slot: &mut Value, value: Value) {
    if !slot.is_small() {
        clear(slot);
    }
    std::mem::forget(std::mem::replace(slot, value));
}

#[inline(never)]
fn clear(slot: &mut Value) {
    *slot = Value::None;
}

/// Reading only the bytes that were just written is several times quicker than reading them all.
#[inline(always)]
pub(super) fn copy_small(slot: &mut Value, value: &Value) -> bool {
    match *value {
        Value::None => set(slot, Value::None),
        Value::Bool(flag) => set(slot, Value::Bool(flag)),
        Value::Int(number) => set(slot, Value::Int(number)),
        Value::Seat(seat) => set(slot, Value::Seat(seat)),
        Value::Event(event) => set(slot, Value::Event(event)),
        _ => return false,
    }
    true
}

#[inline(always)]
pub(super) fn copy(slot: &mut Value, value: &Value) {
    if !copy_small(slot, value) {
        copy_large(slot, value);
    }
}

#[inline(never)]
fn copy_large(slot: &mut Value, value: &Value) {
    match (&mut *slot, value) {
        (Value::Picked(old), Value::Picked(new)) if std::sync::Arc::ptr_eq(old, new) => {}
        (Value::Card(Some(old)), Value::Card(Some(new))) if old.real.len() == 1 && new.real.len() == 1 => {
            old.real[0] = new.real[0];
            old.face = new.face;
            old.made = new.made;
            old.skill = new.skill;
        }
        (_, Value::Card(card)) => set(slot, Value::Card(card.clone())),
        (_, Value::Text(text)) => set(slot, Value::Text(text.clone())),
        (_, Value::Picked(picked)) => set(slot, Value::Picked(picked.clone())),
        (_, Value::Play(play)) => set(slot, Value::Play(play.clone())),
        _ => set(slot, value.clone()),
    }
}

thread_local! {
    static IDLE: RefCell<Vec<Vec<Value>>> = const { RefCell::new(Vec::new()) };
}

/// Registers for some functions inside one another, which the thread keeps for its next call.
pub(super) struct Stack(pub Vec<Value>);

impl Stack {
    const USUAL: usize = 128;

    #[inline]
    pub fn with_room(count: usize) -> Self {
        let mut registers = IDLE.with_borrow_mut(Vec::pop).unwrap_or_default();
        if registers.len() < count {
            registers.resize_with(count.max(Self::USUAL), Value::default);
        }
        Self(registers)
    }
}

impl Drop for Stack {
    #[inline]
    fn drop(&mut self) {
        IDLE.with_borrow_mut(|idle| idle.push(std::mem::take(&mut self.0)));
    }
}
