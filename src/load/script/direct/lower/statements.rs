//! Blocks, variables, branches and loops.

use rhai::{ASTFlags, BinaryExpr, Expr, FlowControl, Ident, Position, Stmt, SwitchCasesCollection};

use super::{Goal, Loop, Lowering, Variable};
use crate::load::script::direct::ops::{Label, Op, Operand};

impl<'a> Lowering<'a, '_> {
    pub(super) fn block(&mut self, statements: &'a [Stmt], goal: Goal) -> Option<()> {
        let (outer, mark) = (self.scope.len(), self.free);
        match statements.split_last() {
            Some((last, rest)) => {
                rest.iter().try_for_each(|statement| self.statement(statement, Goal::Discard))?;
                self.statement(last, goal)?;
            }
            None => self.deliver_nothing(goal),
        }
        self.scope.truncate(outer);
        self.free = mark;
        Some(())
    }

    pub(super) fn expr_to(&mut self, expr: &'a Expr, goal: Goal) -> Option<()> {
        if let Expr::Stmt(block) = expr {
            return self.block(block.statements(), goal);
        }
        let mark = self.free;
        let value = self.value(expr, if let Goal::Store(to) = goal { Some(to) } else { None })?;
        self.deliver(value, goal);
        self.free = mark;
        Some(())
    }

    fn statement(&mut self, statement: &'a Stmt, goal: Goal) -> Option<()> {
        let mark = self.free;
        match statement {
            Stmt::Noop(_) | Stmt::Share(_) => self.deliver_nothing(goal),
            Stmt::Expr(expr) => self.expr_to(expr, goal)?,
            Stmt::Block(block) => self.block(block.statements(), goal)?,
            Stmt::FnCall(call, position) => {
                let value =
                    self.call(call, *position, if let Goal::Store(to) = goal { Some(to) } else { None })?;
                self.deliver(value, goal);
            }
            Stmt::Var(var, flags, _) => {
                self.declare(&var.0.name, &var.1, flags.contains(ASTFlags::CONSTANT))?;
                self.deliver_nothing(goal);
                return Some(());
            }
            Stmt::Assignment(assignment) => {
                self.assignment(&assignment.0, &assignment.1)?;
                self.deliver_nothing(goal);
            }
            Stmt::If(flow, _) => self.choice(flow, goal)?,
            Stmt::Switch(switch, _) => self.switch(&switch.0, &switch.1, goal)?,
            Stmt::While(flow, position) => self.repeat(flow, *position, goal)?,
            Stmt::Do(flow, flags, position) if !self.is_first => {
                self.repeat_after(flow, flags.contains(ASTFlags::NEGATED), *position, goal)?;
            }
            Stmt::For(each, _) => self.each(&each.0, each.1.as_ref(), &each.2, goal)?,
            Stmt::BreakLoop(value, flags, position) => {
                let inner = *self.loops.last()?;
                if flags.contains(ASTFlags::BREAK) {
                    self.leave(value.as_deref(), inner.goal)?;
                    self.jump(inner.end);
                } else {
                    self.emit(Op::Lap { target: inner.again }, *position);
                }
            }
            Stmt::Return(value, flags, position) if flags.contains(ASTFlags::BREAK) => {
                let thrown = self.register();
                self.leave(value.as_deref(), Goal::Store(thrown))?;
                self.emit(Op::Throw { value: Operand::Register(thrown) }, *position);
            }
            Stmt::Return(value, ..) => self.leave(value.as_deref(), Goal::Return)?,
            _ => return None,
        }
        self.free = mark;
        Some(())
    }

    fn leave(&mut self, value: Option<&'a Expr>, goal: Goal) -> Option<()> {
        match value {
            Some(value) => self.expr_to(value, goal)?,
            None => self.deliver_nothing(goal),
        }
        Some(())
    }

    fn declare(&mut self, name: &'a str, value: &'a Expr, is_constant: bool) -> Option<()> {
        let may_change = self.changed.contains(name);
        // Only Rhai knows which changes a constant refuses.
        if is_constant && may_change && !self.is_first {
            return None;
        }
        let register = self.register();
        let mut at = self.value(value, Some(register))?;
        if may_change || self.known(at).is_none() {
            self.copy(register, at);
            at = Operand::Register(register);
        }
        self.free = register + 1;
        self.scope.push(Variable { name, at });
        Some(())
    }

    fn choice(&mut self, flow: &'a FlowControl, goal: Goal) -> Option<()> {
        let (otherwise, end) = (self.label(), self.label());
        self.branch(&flow.expr, false, otherwise)?;
        self.block(flow.body.statements(), goal)?;
        match goal {
            Goal::Return => {}
            Goal::Discard if flow.branch.is_empty() => {}
            _ => self.jump(end),
        }
        self.place(otherwise);
        self.block(flow.branch.statements(), goal)?;
        self.place(end);
        Some(())
    }

    fn switch(&mut self, value: &'a Expr, all: &'a SwitchCasesCollection, goal: Goal) -> Option<()> {
        let value = self.held(value)?;
        let end = self.label();
        let mut keyed: Vec<_> = all
            .cases
            .values()
            .flat_map(|case| case.blocks.iter().map(move |&index| (index, &case.value)))
            .collect();
        keyed.sort_by_cached_key(|&(index, _)| index);
        // A case with several keys is lowered once, so that nested ones do not multiply.
        let mut bodies: Vec<Option<Label>> = vec![None; all.expressions.len()];
        let mut case = |this: &mut Self, index: usize, test: &dyn Fn(Label) -> Op| {
            let next = this.label();
            this.emit(test(next), Position::NONE);
            let BinaryExpr { lhs: guard, rhs: result } = &all.expressions[index];
            if let Some(body) = bodies[index].filter(|_| matches!(guard, Expr::BoolConstant(true, _))) {
                this.jump(body);
            } else {
                this.branch(guard, false, next)?;
                let body = *bodies[index].insert(this.label());
                this.place(body);
                this.expr_to(result, goal)?;
                this.jump(end);
            }
            this.place(next);
            (this.code.len() < MOST_OPERATIONS).then_some(())
        };
        for (index, key) in keyed {
            let key = self.literal(key)?;
            case(self, index, &|target| Op::Case { target, value, key })?;
        }
        for range in &all.ranges {
            case(self, range.index(), &|target| Op::CaseRange {
                target,
                value,
                range: range.clone().into(),
            })?;
        }
        self.leave(all.def_case.map(|index| &all.expressions[index].rhs), goal)?;
        self.place(end);
        Some(())
    }

    /// The body of a loop that starts at `again`, and whose `break` goes to `end`.
    fn body(&mut self, flow: &'a FlowControl, inner: Loop) -> Option<()> {
        self.loops.push(inner);
        self.block(flow.body.statements(), Goal::Discard)?;
        self.loops.pop().map(drop)
    }

    fn end_loop(&mut self, inner: Loop, finished: Label, position: Position) {
        self.emit(Op::Lap { target: inner.again }, position);
        self.place(finished);
        self.deliver_nothing(inner.goal);
        self.place(inner.end);
    }

    fn start_loop(&mut self, goal: Goal) -> (Loop, Label) {
        let inner = Loop { again: self.label(), end: self.label(), goal };
        self.place(inner.again);
        (inner, self.label())
    }

    fn repeat(&mut self, flow: &'a FlowControl, position: Position, goal: Goal) -> Option<()> {
        let (inner, finished) = self.start_loop(goal);
        if !matches!(flow.expr, Expr::Unit(_)) {
            self.branch(&flow.expr, false, finished)?;
        }
        self.body(flow, inner)?;
        self.end_loop(inner, finished, flow.expr.position().or_else(position));
        Some(())
    }

    /// `do`, in which Rhai's `continue` goes past the test.
    fn repeat_after(
        &mut self,
        flow: &'a FlowControl,
        until: bool,
        position: Position,
        goal: Goal,
    ) -> Option<()> {
        let (inner, finished) = self.start_loop(goal);
        self.body(flow, inner)?;
        self.branch(&flow.expr, until, finished)?;
        self.end_loop(inner, finished, position);
        Some(())
    }

    fn each(
        &mut self,
        name: &'a Ident,
        counter: Option<&'a Ident>,
        flow: &'a FlowControl,
        goal: Goal,
    ) -> Option<()> {
        let [state, second, third, item, number] = [(); 5].map(|()| self.register());
        let position = flow.expr.start_position();
        let range = self.range(&flow.expr, state, second)?;
        if range.is_some() {
            let zero = self.constant(0i64.into());
            self.copy(third, zero);
        } else {
            self.expr_to(&flow.expr, Goal::Store(state))?;
            self.emit(Op::Begin { state }, position);
        }
        let (inner, target) = self.start_loop(goal);
        match range {
            Some(inclusive) => {
                self.emit(Op::NextNumber { inclusive, state, item, target }, flow.expr.position())
            }
            None => self.emit(Op::Next { state, item, target }, position),
        }
        let outer = self.scope.len();
        if let Some(counter) = counter {
            self.scope.push(Variable { name: &counter.name, at: Operand::Register(number) });
        }
        self.scope.push(Variable { name: &name.name, at: Operand::Register(item) });
        self.body(flow, inner)?;
        self.scope.truncate(outer);
        self.end_loop(inner, target, position);
        Some(())
    }

    /// For a range that is written out, works out its ends and says whether it includes the last.
    fn range(&mut self, expr: &'a Expr, first: u32, end: u32) -> Option<Option<bool>> {
        let (ends, inclusive) = match expr {
            Expr::FnCall(call, _) if call.name.starts_with("..") && call.args.len() == 2 => {
                self.expr_to(&call.args[0], Goal::Store(first))?;
                self.expr_to(&call.args[1], Goal::Store(end))?;
                return Some(Some(call.name == "..="));
            }
            Expr::DynamicConstant(value, _)
                if let Some(range) = value.read_lock::<std::ops::Range<i64>>() =>
            {
                ([range.start, range.end], false)
            }
            Expr::DynamicConstant(value, _)
                if let Some(range) = value.read_lock::<std::ops::RangeInclusive<i64>>() =>
            {
                ([*range.start(), *range.end()], true)
            }
            _ => return Some(None),
        };
        for (register, number) in [first, end].into_iter().zip(ends) {
            let number = self.constant(number.into());
            self.copy(register, number);
        }
        Some(Some(inclusive))
    }
}

/// A function that would have more is left to Rhai.
const MOST_OPERATIONS: usize = 100_000;
