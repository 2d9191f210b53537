//! The registers of a running function, and cheap ways to write them.
//!
//! A register is always written before it is read, so none is cleared when a function ends.

use std::cell::Cell;

use super::ops::{Operand, Register};
use crate::engine::Res;
use crate::model::defs::{FrameId, Seat, Value};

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

    #[inline(always)]
    pub fn set_small(&mut self, register: Register, value: Small) {
        value.store(self.at(register));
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

/// The commonest values, which own nothing. Moving a whole [`Value`] that has just been written
/// stalls the processor. By way of this, only the bytes that count are read and written.
#[derive(Clone, Copy)]
pub(in crate::load::script) enum Small {
    None,
    Bool(bool),
    Int(i64),
    Seat(Seat),
    Event(FrameId),
}

impl Small {
    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        Some(match *value {
            Value::None => Self::None,
            Value::Bool(flag) => Self::Bool(flag),
            Value::Int(number) => Self::Int(number),
            Value::Seat(seat) => Self::Seat(seat),
            Value::Event(event) => Self::Event(event),
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn store(self, slot: &mut Value) {
        match self {
            Self::None => set_with(slot, || Value::None),
            Self::Bool(flag) => set_with(slot, || Value::Bool(flag)),
            Self::Int(number) => set_with(slot, || Value::Int(number)),
            Self::Seat(seat) => set_with(slot, || Value::Seat(seat)),
            Self::Event(event) => set_with(slot, || Value::Event(event)),
        }
    }

    #[inline(always)]
    pub fn into_result(self) -> Res<Value> {
        match self {
            Self::None => Ok(Value::None),
            Self::Bool(flag) => Ok(Value::Bool(flag)),
            Self::Int(number) => Ok(Value::Int(number)),
            Self::Seat(seat) => Ok(Value::Seat(seat)),
            Self::Event(event) => Ok(Value::Event(event)),
        }
    }
}

/// An assignment that makes no call to drop a value that owns nothing, and builds the new one in place.
#[inline(always)]
pub(super) fn set_with(slot: &mut Value, make: impl FnOnce() -> Value) {
    if !slot.is_small() {
        clear(slot);
    }
    std::mem::forget(std::mem::replace(slot, make()));
}

#[inline(always)]
pub(super) fn set(slot: &mut Value, value: Value) {
    set_with(slot, || value);
}

#[inline(never)]
fn clear(slot: &mut Value) {
    *slot = Value::None;
}

/// Says whether it was small enough.
#[inline(always)]
pub(super) fn copy_small(slot: &mut Value, value: &Value) -> bool {
    let Some(small) = Small::of(value) else { return false };
    small.store(slot);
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
            old.terms = new.terms;
        }
        (Value::Text(old), Value::Text(new)) => old.clone_from(new),
        (_, Value::Card(card)) => set_with(slot, || Value::Card(card.clone())),
        (_, Value::Text(text)) => set_with(slot, || Value::Text(text.clone())),
        (_, Value::Picked(picked)) => set_with(slot, || Value::Picked(picked.clone())),
        (_, Value::Play(play)) => set_with(slot, || Value::Play(play.clone())),
        (_, Value::Form(form)) => set_with(slot, || Value::Form(form.clone())),
        _ => set_with(slot, || value.clone()),
    }
}

#[derive(Default)]
struct Block {
    registers: Vec<Value>,
    /// The next idle one.
    next: Option<Box<Block>>,
}

thread_local! {
    static IDLE: Cell<Option<Box<Block>>> = const { Cell::new(None) };
}

/// Registers for some functions inside one another, which the thread keeps for its next call.
pub(super) struct Stack(Option<Box<Block>>);

impl Stack {
    const USUAL: usize = 128;

    #[inline(always)]
    pub fn with_room(count: usize) -> Self {
        let mut block = IDLE.take().unwrap_or_default();
        if let Some(next) = block.next.take() {
            IDLE.set(Some(next));
        }
        if block.registers.len() < count {
            Self::grow(&mut block.registers, count);
        }
        Self(Some(block))
    }

    #[cold]
    fn grow(registers: &mut Vec<Value>, count: usize) {
        registers.resize_with(count.max(Self::USUAL), Value::default);
    }

    #[inline(always)]
    pub fn registers(&mut self) -> &mut [Value] {
        self.0.as_mut().map_or(&mut [], |block| &mut block.registers)
    }
}

impl Drop for Stack {
    #[inline(always)]
    fn drop(&mut self) {
        let Some(mut block) = self.0.take() else { return };
        block.next = IDLE.take();
        IDLE.set(Some(block));
    }
}
