//! From Rhai's syntax tree to register code. `None` means that Rhai must run the function.

mod calls;
mod chains;
mod expressions;
mod statements;

use std::sync::Arc;

use rhai::Position;
use rustc_hash::{FxHashMap, FxHashSet};

use super::first_release;
use super::ops::{Function, Label, Op, Operand, Register};
use crate::engine::Flow;
use crate::load::script::api::Binding;
use crate::load::script::changes::Changes;
use crate::load::script::compile::{Compiled, Definition};
use crate::load::script::register::registered_name;
use crate::model::defs::{Pattern, Str, Value};
use crate::model::diag::FileId;

pub(in crate::load::script) struct Input<'a> {
    pub compiled: &'a Compiled,
    pub changes: &'a Changes<'a>,
    pub patterns: &'a FxHashMap<Str, Arc<Pattern>>,
    /// The files whose closures may change what they have captured, as the first release let them.
    pub lenient: FxHashSet<FileId>,
    /// A game with no table, in which to work out what is constant.
    pub flow: &'a mut Flow,
}

struct Names<'a> {
    /// By name and number of parameters.
    scripts: FxHashMap<(&'a str, usize), usize>,
    /// The methods that a script defines for one type only, which Rhai chooses among.
    typed: FxHashSet<&'a str>,
    /// By the name that Rhai has them under.
    bindings: FxHashMap<String, Vec<u32>>,
    all_bindings: &'a [Binding],
}

pub(super) fn all(mut input: Input, bindings: &[Binding]) -> Vec<Option<Function>> {
    let definitions = &input.compiled.definitions;
    let mut names = Names {
        scripts: FxHashMap::default(),
        typed: FxHashSet::default(),
        bindings: FxHashMap::default(),
        all_bindings: bindings,
    };
    for (index, binding) in (0..).zip(bindings) {
        names.bindings.entry(registered_name(binding)).or_default().push(index);
    }
    for (index, Definition { def, .. }) in definitions.iter().enumerate() {
        names.scripts.insert((&def.name, def.params.len()), index);
        if def.this_type.is_some() {
            names.typed.insert(&def.name);
        }
    }
    let is_first = input.compiled.functions.have_first_meaning;
    let (mut functions, mut callees) = (Vec::new(), Vec::new());
    for definition in definitions {
        let mut lowering = Lowering {
            changed: input.changes.variables(definition),
            input: &mut input,
            names: &names,
            definition,
            is_first,
            scope: Vec::new(),
            loops: Vec::new(),
            code: Vec::new(),
            positions: Vec::new(),
            constants: Vec::new(),
            labels: Vec::new(),
            free: 0,
            most: 0,
            callees: Vec::new(),
        };
        functions.push(lowering.function());
        callees.push(lowering.callees);
    }
    if is_first {
        first_release::leave_callers_to_rhai(&mut functions, &callees);
    }
    functions
}

#[derive(Clone, Copy)]
struct Variable<'a> {
    name: &'a str,
    at: Operand,
}

/// What becomes of the value of a statement.
#[derive(Clone, Copy)]
enum Goal {
    Discard,
    Store(Register),
    Return,
}

#[derive(Clone, Copy)]
struct Loop {
    again: Label,
    end: Label,
    goal: Goal,
}

struct Lowering<'a, 'b> {
    input: &'b mut Input<'a>,
    names: &'b Names<'b>,
    definition: &'a Definition,
    /// See [`first_release`].
    is_first: bool,
    /// The variables that may get another value. Any other can be used where it lies.
    changed: FxHashSet<Str>,
    scope: Vec<Variable<'a>>,
    loops: Vec<Loop>,
    code: Vec<Op>,
    positions: Vec<Position>,
    constants: Vec<Value>,
    /// Until the end, a jump holds an index into these.
    labels: Vec<Label>,
    /// The first register that is not in use.
    free: Register,
    most: Register,
    callees: Vec<usize>,
}

impl Lowering<'_, '_> {
    fn function(&mut self) -> Option<Function> {
        let Definition { file, def, statements, uses_this } = self.definition;
        if def.this_type.is_some() || self.is_first && *uses_this && self.definition.is_closure() {
            return None;
        }
        for name in ["this"].into_iter().chain(def.params.iter().map(|param| param.as_str())) {
            let at = Operand::Register(self.register());
            self.scope.push(Variable { name, at });
        }
        self.block(statements, Goal::Return)?;
        let mut code = std::mem::take(&mut self.code);
        for target in code.iter_mut().filter_map(Op::target) {
            *target = self.labels[*target as usize];
        }
        Some(Function {
            registers: self.most as usize,
            uses_this: *uses_this,
            file: *file,
            code: code.into(),
            positions: std::mem::take(&mut self.positions).into(),
            constants: std::mem::take(&mut self.constants).into(),
        })
    }

    fn emit(&mut self, op: Op, position: Position) {
        self.code.push(op);
        self.positions.push(position);
    }

    fn register(&mut self) -> Register {
        self.free += 1;
        self.most = self.most.max(self.free);
        self.free - 1
    }

    /// The register for a result, once those from `mark` on are no longer needed.
    fn destination(&mut self, wanted: Option<Register>, mark: Register) -> Register {
        self.free = mark;
        wanted.unwrap_or_else(|| self.register())
    }

    fn constant(&mut self, value: Value) -> Operand {
        self.constants.push(value);
        Operand::Constant(self.constants.len() as u32 - 1)
    }

    fn known(&self, operand: Operand) -> Option<&Value> {
        if let Operand::Constant(index) = operand { Some(&self.constants[index as usize]) } else { None }
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.code.len() as Label;
    }

    fn jump(&mut self, target: Label) {
        self.emit(Op::Jump { target }, Position::NONE);
    }

    fn copy(&mut self, to: Register, from: Operand) {
        if from != Operand::Register(to) {
            self.emit(Op::Copy { to, from }, Position::NONE);
        }
    }

    fn deliver(&mut self, value: Operand, goal: Goal) {
        match goal {
            Goal::Discard => {}
            Goal::Store(to) => self.copy(to, value),
            Goal::Return => self.emit(Op::Return { value }, Position::NONE),
        }
    }

    fn deliver_nothing(&mut self, goal: Goal) {
        if !matches!(goal, Goal::Discard) {
            let nothing = self.constant(Value::None);
            self.deliver(nothing, goal);
        }
    }
}
