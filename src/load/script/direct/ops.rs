//! The register code.

use rhai::{Position, RangeCase};
use smallvec::SmallVec;

use super::shortcuts::Shortcut;
use crate::load::script::api::{FieldPlaces, On, Prepared};
use crate::model::defs::{Str, Value, VarId, ZoneId};
use crate::model::diag::FileId;

pub(super) struct Function {
    /// Register 0 is `this`. Then come the parameters, the variables and the temporary values.
    pub registers: usize,
    pub uses_this: bool,
    pub file: FileId,
    pub code: Box<[Op]>,
    /// By operation.
    pub positions: Box<[Position]>,
    pub constants: Box<[Value]>,
}

pub(super) type Register = u32;

/// The place of an operation in its function.
pub(super) type Label = u32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operand {
    Register(Register),
    Constant(u32),
}

/// An operation writes its result last, so `to` may be one of its operands.
#[repr(u8)]
pub(super) enum Op {
    Copy {
        to: Register,
        from: Operand,
    },
    Jump {
        target: Label,
    },
    /// Goes back to the start of a loop.
    Lap {
        target: Label,
    },
    /// Jumps if a condition is `when`.
    Branch {
        when: bool,
        target: Label,
        test: Operand,
    },
    /// Likewise, for a comparison.
    Compare {
        when: bool,
        how: Shortcut,
        target: Label,
        left: Operand,
        right: Operand,
        site: Box<Site>,
    },
    /// Jumps if a value is `()`, or with `when` false, if it is not.
    IfNothing {
        when: bool,
        target: Label,
        value: Operand,
    },
    /// Jumps unless a value is a `switch`'s key.
    Case {
        target: Label,
        value: Operand,
        key: Operand,
    },
    CaseRange {
        target: Label,
        value: Operand,
        range: Box<RangeCase>,
    },
    Operate {
        how: Shortcut,
        to: Register,
        left: Operand,
        right: Operand,
        site: Box<Site>,
    },
    /// `+=` and its like, on a variable.
    Update {
        variable: Register,
        value: Operand,
        site: Box<Site>,
    },
    Property {
        to: Register,
        owner: Operand,
        site: Box<Site>,
    },
    /// If the owner has this zone, counts it and jumps past the operations that would read it.
    ZoneSize {
        is_empty: bool,
        is_shared: bool,
        zone: ZoneId,
        to: Register,
        target: Label,
        owner: Operand,
    },
    Index {
        to: Register,
        owner: Operand,
        index: Operand,
        site: Box<Site>,
    },
    /// Calls a function of the engine's or of Rhai's.
    Call {
        to: Register,
        site: Box<Site>,
    },
    /// Calls a script's own function.
    Script {
        to: Register,
        function: u32,
        site: Box<Site>,
    },
    /// `owner.name = value`. If that is a variable of the game, sets it and jumps past the general way.
    Set {
        target: Label,
        owner: Operand,
        value: Operand,
        setter: Box<Direct>,
    },
    Change {
        to: Register,
        chain: Box<Chain>,
    },
    /// Gets ready to go through the value in `state`.
    Begin {
        state: Register,
    },
    /// Puts the next item and its number in `item` and the register after it, or jumps if there is none.
    /// The register after `state` counts the laps.
    Next {
        state: Register,
        item: Register,
        target: Label,
    },
    /// Likewise for a range, whose ends and count are in three registers from `state`.
    NextNumber {
        inclusive: bool,
        state: Register,
        item: Register,
        target: Label,
    },
    List {
        to: Register,
        items: Box<[Operand]>,
    },
    Map {
        to: Register,
        entries: Box<[(Str, Operand)]>,
    },
    /// The pieces of a string are the arguments of the site of `to_string`.
    Join {
        to: Register,
        site: Box<Site>,
    },
    Closure {
        to: Register,
        function: u32,
        captured: Box<[Operand]>,
    },
    Return {
        value: Operand,
    },
    Throw {
        value: Operand,
    },
}

impl Op {
    pub fn target(&mut self) -> Option<&mut Label> {
        match self {
            Self::Jump { target }
            | Self::Lap { target }
            | Self::Branch { target, .. }
            | Self::Compare { target, .. }
            | Self::IfNothing { target, .. }
            | Self::Case { target, .. }
            | Self::CaseRange { target, .. }
            | Self::ZoneSize { target, .. }
            | Self::Set { target, .. }
            | Self::Next { target, .. }
            | Self::NextNumber { target, .. } => Some(target),
            _ => None,
        }
    }
}

/// A call, resolved for each type that its first argument may have.
pub(super) struct Site {
    /// As it is written, and as Rhai has it registered.
    pub word: Str,
    pub name: Str,
    pub file: FileId,
    pub position: Position,
    /// It is written after a dot.
    pub is_method: bool,
    /// With the receiver, except in a [`Link`].
    pub args: SmallVec<[Operand; 3]>,
    /// By argument, if any is a text that is written out.
    pub prepared: Vec<Prepared>,
    /// By [`On`]: an index into the bindings, or [`Self::NONE`].
    pub natives: [u32; On::COUNT],
    pub shortcut: Option<Shortcut>,
    pub direct: Direct,
}

impl Site {
    pub const NONE: u32 = u32::MAX;

    #[inline]
    pub fn native(&self, on: On) -> Option<usize> {
        Some(self.natives[on as usize]).filter(|&index| index != Self::NONE).map(|index| index as usize)
    }
}

/// Where a property is kept, for the owners from which it can be read with no call.
#[derive(Default)]
pub(super) struct Direct {
    pub of_seat: Option<usize>,
    pub of_table: Option<usize>,
    pub of_event: Option<FieldPlaces>,
    /// For a setter: the variable that it sets.
    pub sets_of_seat: Option<VarId>,
    pub sets_of_table: Option<VarId>,
}

/// `root.a.b(…)[…]` where it may change something. As in Rhai, all arguments are worked out first.
pub(super) struct Chain {
    pub root: Register,
    pub links: Box<[Link]>,
    pub assignment: Option<Assignment>,
    /// The name of the root, if it is a closure's copy that must stay as it is.
    pub captured: Option<Str>,
}

pub(super) struct Assignment {
    pub value: Operand,
    /// For `+=`, the site of `+`.
    pub operator: Option<Site>,
}

pub(super) struct Link {
    pub kind: LinkKind,
    pub site: Site,
    /// It is written with `?`, so that `()` ends the chain.
    pub optional: bool,
}

pub(super) enum LinkKind {
    /// With a setter, if what the rest of the chain does to the value is written back.
    Property(Option<Box<Site>>),
    Index,
    Method {
        changes: bool,
    },
    Script(usize),
}
