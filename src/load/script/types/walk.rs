//! Going through statements and expressions, and keeping the types of variables.

use rhai::{ASTFlags, ASTNode, Dynamic, Expr, FlowControl, FnCallExpr, FnPtr, Position, Stmt};
use rustc_hash::FxHashSet;

use super::kinds::{CARD, Known, SEAT};
use super::{Inference, Variable};
use crate::load::script::api::On;
use crate::load::script::errors;
use crate::load::script::tree::{Step, StepKind, chain_steps, name_of, visit};
use crate::model::diag::{Problem, words};

pub(super) fn reassigned_in(statements: &[Stmt]) -> FxHashSet<&str> {
    let mut names = FxHashSet::default();
    visit(statements, &mut |node| {
        if let ASTNode::Stmt(Stmt::Assignment(assignment)) = node
            && !assignment.0.is_op_assignment()
        {
            names.extend(name_of(&assignment.1.lhs));
        }
    });
    names
}

fn constant(value: &Dynamic) -> Known {
    match value.read_lock::<FnPtr>() {
        Some(pointer) => Known::Closure(pointer.fn_name().into()),
        None if value.is_array() => Known::Other(On::Array),
        None if value.is_map() => Known::Map,
        None => Known::Dynamic,
    }
}

impl<'a> Inference<'a> {
    pub(super) fn declare(&mut self, name: &'a str, known: Known, is_constant: bool) {
        let known = if self.body.reassigned.contains(name) { Known::Dynamic } else { known };
        self.body.scope.push(Variable { name, known, is_constant });
    }

    /// Gives the value of its last statement. If that `is_result`, it is noted as one of the function's.
    pub(super) fn block(&mut self, statements: &'a [Stmt], is_result: bool) -> Known {
        let (outer, mut last) = (self.body.scope.len(), Known::Dynamic);
        for (index, statement) in statements.iter().enumerate() {
            last = self.statement(statement, is_result && index + 1 == statements.len());
        }
        if is_result && statements.is_empty() {
            self.body.results.push((Known::Dynamic, Position::NONE));
        }
        self.body.scope.truncate(outer);
        last
    }

    /// Looks at something that may not be reached. What follows is reached unless that has a `return`.
    fn perhaps<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let (before, results) =
            (std::mem::replace(&mut self.body.is_doubtful, true), self.body.results.len());
        let found = look(self);
        self.body.is_doubtful = before || self.body.results.len() > results;
        found
    }

    fn statement(&mut self, statement: &'a Stmt, is_result: bool) -> Known {
        let mut position = statement.position();
        let known = match statement {
            Stmt::Block(block) => return self.block(block.statements(), is_result),
            Stmt::If(flow, _) => return self.choice(flow, is_result),
            Stmt::Expr(expr) => {
                position = expr.start_position();
                self.expr(expr)
            }
            Stmt::FnCall(call, position) => self.call(call, *position),
            Stmt::Return(value, flags, _) => {
                let known = value.as_ref().map_or(Known::Dynamic, |value| self.expr(value));
                let position = value.as_ref().map_or(position, |value| value.start_position());
                let known = if flags.contains(ASTFlags::BREAK) { Known::Dynamic } else { known };
                self.body.results.push((known, position));
                self.body.is_doubtful = true;
                return Known::Dynamic;
            }
            _ => {
                self.action(statement);
                Known::Dynamic
            }
        };
        if is_result {
            self.body.results.push((known.clone(), position));
        }
        known
    }

    fn choice(&mut self, flow: &'a FlowControl, is_result: bool) -> Known {
        self.condition(&flow.expr);
        let [one, other] = [&flow.body, &flow.branch]
            .map(|block| self.perhaps(|this| this.block(block.statements(), is_result)));
        if one == other { one } else { Known::Dynamic }
    }

    /// A statement of whose value nothing is known.
    fn action(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Var(var, flags, _) => {
                let known = self.expr(&var.1);
                self.declare(&var.0.name, known, flags.contains(ASTFlags::CONSTANT));
            }
            Stmt::Assignment(assignment) => {
                let value = self.expr(&assignment.1.rhs);
                let operator =
                    assignment.0.get_op_assignment_info().map(|(.., plain)| (plain, assignment.0.position()));
                self.assignment(&assignment.1.lhs, operator, value);
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.perhaps(|this| {
                this.condition(&flow.expr);
                this.block(flow.body.statements(), false);
            }),
            Stmt::For(each, _) => {
                let (item, counter, flow) = &**each;
                let known = self.item_of(&flow.expr);
                let outer = self.body.scope.len();
                if let Some(counter) = counter {
                    self.declare(&counter.name, Known::Int, false);
                }
                self.declare(&item.name, known, false);
                self.perhaps(|this| this.block(flow.body.statements(), false));
                self.body.scope.truncate(outer);
            }
            Stmt::Switch(switch, position) => {
                let known = self.expr(&switch.0);
                let mut keys: Vec<_> = switch.1.cases.values().collect();
                keys.sort_by_cached_key(|case| (case.blocks.first().copied(), case.value.to_string()));
                keys.iter().for_each(|case| self.key(&known, &case.value, *position));
                self.perhaps(|this| {
                    for case in &switch.1.expressions {
                        this.condition(&case.lhs);
                        this.expr(&case.rhs);
                    }
                });
            }
            Stmt::BreakLoop(Some(value), ..) => drop(self.expr(value)),
            _ => {}
        }
    }

    fn item_of(&mut self, all: &'a Expr) -> Known {
        match self.expr(all) {
            Known::Other(On::Seats) => SEAT,
            Known::Other(On::Cards) => CARD,
            Known::Text | Known::Word(_) => Known::Letter,
            Known::Dynamic if matches!(all, Expr::FnCall(call, _) if call.name.starts_with("..")) => {
                Known::Int
            }
            Known::Dynamic | Known::Other(On::Array) => Known::Dynamic,
            other => {
                self.report(Problem::new(words::cannot_loop_over(other.noun())), all.start_position());
                Known::Dynamic
            }
        }
    }

    fn condition(&mut self, test: &'a Expr) {
        let known = self.expr(test);
        self.need_truth(&known, test.start_position());
    }

    pub(super) fn need_truth(&mut self, known: &Known, position: Position) {
        if !matches!(known, Known::Dynamic | Known::Bool) {
            self.report(errors::not_a_condition(known.noun()), position);
        }
    }

    fn each(&mut self, exprs: impl IntoIterator<Item = &'a Expr>, result: Known) -> Known {
        exprs.into_iter().for_each(|expr| drop(self.expr(expr)));
        result
    }

    pub(super) fn expr(&mut self, expr: &'a Expr) -> Known {
        match expr {
            Expr::BoolConstant(..) => Known::Bool,
            Expr::IntegerConstant(..) => Known::Int,
            Expr::FloatConstant(..) => Known::Fraction,
            Expr::CharConstant(..) => Known::Letter,
            Expr::StringConstant(..) => Known::Text,
            Expr::DynamicConstant(value, _) => constant(value),
            Expr::InterpolatedString(pieces, _) => self.each(pieces, Known::Text),
            Expr::Array(items, _) => self.each(items, Known::Other(On::Array)),
            Expr::Map(map, _) => self.each(map.0.iter().map(|(_, value)| value), Known::Map),
            Expr::Coalesce(choices, _) => self.perhaps(|this| this.each(choices.iter(), Known::Dynamic)),
            Expr::Variable(..) | Expr::ThisPtr(_) => self.variable(name_of(expr).unwrap_or_default()),
            Expr::Stmt(block) => self.block(block.statements(), false),
            Expr::FnCall(call, position) => self.call(call, *position),
            Expr::And(tests, _) | Expr::Or(tests, _) => {
                tests.iter().take(1).for_each(|test| self.condition(test));
                self.perhaps(|this| tests.iter().skip(1).for_each(|test| this.condition(test)));
                Known::Bool
            }
            Expr::Dot(..) | Expr::Index(..) => {
                let (root, steps) = chain_steps(expr);
                let kinds = self.follow(root, &steps);
                self.check_change(root, &steps, &kinds, false);
                kinds[steps.len()].clone()
            }
            _ => Known::Dynamic,
        }
    }

    fn variable(&self, name: &str) -> Known {
        match (self.body.scope.iter().rfind(|variable| variable.name == name), name) {
            (Some(variable), _) if variable.known != Known::Dynamic => variable.known.clone(),
            (None, "table") => Known::Other(On::Table),
            (None, "options") => Known::Other(On::Options),
            (None, "nobody") => SEAT,
            (None, "any_number") => Known::Int,
            _ => Known::Dynamic,
        }
    }

    /// What is known of the root, and of the value after each link.
    fn follow(&mut self, root: &'a Expr, steps: &[Step<'a>]) -> Vec<Known> {
        let mut kinds = vec![self.expr(root)];
        for step in steps {
            let known = &kinds[kinds.len() - 1];
            self.body.is_doubtful |= step.optional;
            kinds.push(match step.kind {
                StepKind::Index(index) => match (known, self.expr(index)) {
                    (Known::Other(On::Seats), _) => SEAT,
                    (Known::Other(On::Cards), _) => CARD,
                    (Known::Text | Known::Word(_), Known::Int) => Known::Letter,
                    _ => Known::Dynamic,
                },
                StepKind::Property(name) => self.property(known, name, step.position),
                StepKind::Method(call) => self.method(Some(known), call, step.position),
            });
        }
        kinds
    }

    fn assignment(&mut self, target: &'a Expr, operator: Option<(&str, Position)>, mut value: Known) {
        let (root, steps) = chain_steps(target);
        let owner = match steps.split_last() {
            Some((Step { kind: StepKind::Property(name), position, .. }, before)) => {
                Some((*name, *position, before))
            }
            _ => None,
        };
        let kinds = self.follow(root, owner.map_or(&steps, |(.., before)| before));
        self.check_change(root, &steps, &kinds, true);
        let last = &kinds[kinds.len() - 1];
        if let Some((sign, position)) = operator {
            let errors = self.problems.len();
            let old =
                owner.map_or_else(|| last.clone(), |(name, position, _)| self.property(last, name, position));
            self.problems.truncate(errors);
            value =
                if old == Known::Other(On::Array) { old } else { self.combine(sign, [old, value], position) };
        }
        if let Some((name, position, _)) = owner {
            self.set(last, name, &value, position);
        } else if let Some(name) = name_of(target)
            && let Some(variable) = self.body.scope.iter_mut().rfind(|variable| variable.name == name)
            && variable.known != value
        {
            variable.known = Known::Dynamic;
        }
    }

    fn call(&mut self, call: &'a FnCallExpr, position: Position) -> Known {
        match (call.name.as_str(), &call.args[..]) {
            ("curry", [function, captured @ ..]) => {
                let function = self.expr(function);
                let captured = captured.iter().map(|value| self.expr(value)).collect();
                if let Known::Closure(name) = &function
                    && let Some((_, known)) =
                        self.closures.get_mut(name.as_str()).filter(|_| self.body.trial_depth == 0)
                {
                    *known = captured;
                }
                function
            }
            ("!", [test]) => {
                self.condition(test);
                Known::Bool
            }
            (sign, [left, right]) if !rhai::is_valid_identifier(sign) => {
                self.operator(sign, [left, right], position)
            }
            ("contains", [Expr::DynamicConstant(all, position), one]) if let Ok(all) = all.as_array_ref() => {
                let known = self.expr(one);
                all.iter().for_each(|word| self.check_word(&known, word, *position));
                Known::Bool
            }
            (_, [root, ..]) if let Some(name) = name_of(root) => {
                let kinds = [self.variable(name)];
                self.check_change(root, &[Step::of_call(call, position)], &kinds, false);
                self.method(None, call, position)
            }
            _ => self.method(None, call, position),
        }
    }
}
