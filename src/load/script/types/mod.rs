//! Inferring the types of a script's values, and naming the uses that can never work. Types come from
//! the bindings, from what the game declares, and from where a closure is handed over.

mod kinds;
mod members;

use std::sync::Arc;

use rhai::{ASTNode, Dynamic, Expr, FnCallExpr, FnPtr, Position, ScriptFuncDef, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::api::{Binding, On};
use super::compile::{Compiled, alone, chain_steps, in_order, statements, visit};
use super::functions::span_at;
use crate::model::defs::{Defs, Str};
use crate::model::diag::{FileId, Problem, Sources, words};
use kinds::{Known, SEAT};

struct Inference<'a> {
    compiled: &'a Compiled,
    defs: &'a Defs,
    sources: &'a Sources,
    bindings: FxHashMap<&'a str, Vec<&'a Binding>>,
    problems: &'a mut Vec<Problem>,
    /// The keys that scripts set in their own maps.
    map_keys: FxHashSet<Str>,
    file: FileId,
    /// The closures of this file that have not yet been looked into.
    closures: FxHashMap<&'a str, &'a Arc<ScriptFuncDef>>,
    body: Body,
}

/// The function, or the top level, that is being looked into.
#[derive(Default)]
struct Body {
    scope: Vec<(String, Known)>,
    /// Variables that are given another value somewhere, and so may change their type.
    reassigned: FxHashSet<String>,
    look_only: bool,
}

/// Reports what can never work, and gives the keys that scripts set in their own maps.
pub(super) fn check(
    compiled: &Compiled,
    bindings: &[Binding],
    defs: &Defs,
    sources: &Sources,
    problems: &mut Vec<Problem>,
) -> FxHashSet<Str> {
    let mut by_name: FxHashMap<&str, Vec<&Binding>> = FxHashMap::default();
    bindings.iter().for_each(|binding| by_name.entry(&binding.name).or_default().push(binding));
    let mut inference = Inference {
        compiled,
        defs,
        sources,
        bindings: by_name,
        problems,
        map_keys: FxHashSet::default(),
        file: FileId(0),
        closures: FxHashMap::default(),
        body: Body::default(),
    };
    for (file, ast) in &compiled.files {
        let (closures, named): (Vec<_>, Vec<_>) =
            in_order(ast).into_iter().partition(|def| def.name.starts_with("anon$"));
        inference.file = *file;
        inference.closures = closures.iter().map(|&def| (def.name.as_str(), def)).collect();
        inference.body = Body { reassigned: reassigned_in(&ast.clone_statements_only()), ..Body::default() };
        inference.block(ast.statements());
        for def in named {
            inference.function(def, &[], false);
        }
        for def in closures {
            inference.closure(&Known::Closure(def.name.to_string(), Vec::new()), &[], false);
        }
    }
    inference.map_keys
}

fn reassigned_in(ast: &rhai::AST) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    visit(ast, |node| {
        if let ASTNode::Stmt(Stmt::Assignment(assignment)) = node
            && let Expr::Variable(variable, ..) = &assignment.1.lhs
        {
            names.insert(variable.1.to_string());
        }
    });
    names
}

fn constant(value: &Dynamic) -> Known {
    match value.read_lock::<FnPtr>() {
        Some(pointer) => {
            Known::Closure(pointer.fn_name().to_owned(), vec![Known::Dynamic; pointer.curry().len()])
        }
        None if value.is_array() => Known::Other(On::Array),
        None if value.is_map() => Known::Map,
        None => Known::Dynamic,
    }
}

impl Inference<'_> {
    fn report(&mut self, problem: Problem, position: Position) {
        self.problems.push(Problem { span: span_at(self.sources, self.file, position), ..problem.strict() });
    }

    fn declare(&mut self, name: &str, known: Known) {
        let known = if self.body.reassigned.contains(name) { Known::Dynamic } else { known };
        self.body.scope.push((name.to_owned(), known));
    }

    /// Gives what the last statement of its body gives.
    fn function(&mut self, def: &Arc<ScriptFuncDef>, args: &[Known], look_only: bool) -> Known {
        let body = Body { scope: Vec::new(), reassigned: reassigned_in(&alone(def)), look_only };
        let outer = std::mem::replace(&mut self.body, body);
        for (index, param) in def.params.iter().enumerate() {
            let known = args.get(index).cloned().unwrap_or(Known::Dynamic);
            if param == "picked" && matches!(known, Known::Event(_)) {
                self.report(
                    Problem::new(words::picked_is_event()).help(words::help_trigger_parameters()),
                    def.body.start_position(),
                );
                self.declare(param, Known::Dynamic);
            } else {
                self.declare(param, known);
            }
        }
        let result = self.block(&statements(def));
        self.body = outer;
        result
    }

    /// Looks into a closure, the first time that it is handed over.
    fn closure(&mut self, closure: &Known, args: &[Known], look_only: bool) -> Known {
        let Known::Closure(name, captured) = closure else { return Known::Dynamic };
        let Some(def) = self.closures.remove(name.as_str()) else { return Known::Dynamic };
        self.function(def, &[captured, args].concat(), look_only)
    }

    fn block(&mut self, statements: &[Stmt]) -> Known {
        let outer = self.body.scope.len();
        let last = statements.iter().fold(Known::Dynamic, |_, statement| self.statement(statement));
        self.body.scope.truncate(outer);
        last
    }

    fn statement(&mut self, statement: &Stmt) -> Known {
        match statement {
            Stmt::Expr(expr) => return self.expr(expr),
            Stmt::FnCall(call, position) => return self.call(call, *position),
            Stmt::Block(block) => return self.block(block.statements()),
            Stmt::Var(var, ..) => {
                let known = self.expr(&var.1);
                self.declare(&var.0.name, known);
            }
            Stmt::Assignment(assignment) => {
                let value = self.expr(&assignment.1.rhs);
                let is_plain = assignment.0.get_op_assignment_info().is_none();
                self.assignment(&assignment.1.lhs, if is_plain { value } else { Known::Dynamic });
            }
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                self.condition(&flow.expr);
                self.block(flow.body.statements());
                self.block(flow.branch.statements());
            }
            Stmt::For(each, _) => {
                let (item, counter, flow) = &**each;
                let known = match self.expr(&flow.expr) {
                    Known::Other(On::Seats) => SEAT,
                    Known::Other(On::Cards) => kinds::CARD,
                    _ => Known::Dynamic,
                };
                let outer = self.body.scope.len();
                self.declare(&item.name, known);
                if let Some(counter) = counter {
                    self.declare(&counter.name, Known::Int);
                }
                self.block(flow.body.statements());
                self.body.scope.truncate(outer);
            }
            Stmt::Switch(switch, _) => {
                self.expr(&switch.0);
                for case in &switch.1.expressions {
                    self.expr(&case.lhs);
                    self.expr(&case.rhs);
                }
            }
            Stmt::Return(Some(value), ..) | Stmt::BreakLoop(Some(value), ..) => drop(self.expr(value)),
            _ => {}
        }
        Known::Dynamic
    }

    fn condition(&mut self, test: &Expr) {
        let known = self.expr(test);
        self.need_truth(&known, test.start_position());
    }

    fn need_truth(&mut self, known: &Known, position: Position) {
        if !matches!(known, Known::Dynamic | Known::Bool) {
            self.report(super::errors::not_a_condition(known.noun()), position);
        }
    }

    fn each<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>, result: Known) -> Known {
        exprs.into_iter().for_each(|expr| drop(self.expr(expr)));
        result
    }

    fn expr(&mut self, expr: &Expr) -> Known {
        match expr {
            Expr::BoolConstant(..) => Known::Bool,
            Expr::IntegerConstant(..) => Known::Int,
            Expr::StringConstant(..) => Known::Text,
            Expr::DynamicConstant(value, _) => constant(value),
            Expr::InterpolatedString(pieces, _) => self.each(pieces, Known::Text),
            Expr::Array(items, _) => self.each(items, Known::Other(On::Array)),
            Expr::Map(map, _) => self.each(map.0.iter().map(|(_, value)| value), Known::Map),
            Expr::Coalesce(choices, _) => self.each(choices.iter(), Known::Dynamic),
            Expr::Variable(variable, ..) => self.variable(&variable.1),
            Expr::Stmt(block) => self.block(block.statements()),
            Expr::FnCall(call, position) => self.call(call, *position),
            Expr::And(tests, _) | Expr::Or(tests, _) => {
                tests.iter().for_each(|test| self.condition(test));
                Known::Bool
            }
            Expr::Dot(..) | Expr::Index(..) => {
                let (root, steps) = chain_steps(expr);
                self.follow(root, &steps)
            }
            _ => Known::Dynamic,
        }
    }

    fn variable(&self, name: &str) -> Known {
        match (self.body.scope.iter().rfind(|(own, _)| own == name), name) {
            (Some((_, known)), _) => known.clone(),
            (None, "table") => Known::Other(On::Table),
            (None, "options") => Known::Other(On::Options),
            (None, "nobody") => SEAT,
            (None, _) => Known::Dynamic,
        }
    }

    fn follow(&mut self, root: &Expr, steps: &[(&Expr, &Expr)]) -> Known {
        let mut known = self.expr(root);
        for (parent, step) in steps {
            known = match (parent, step, &known) {
                (Expr::Index(..), index, Known::Other(On::Seats)) => self.each([*index], SEAT),
                (Expr::Index(..), index, Known::Other(On::Cards)) => self.each([*index], kinds::CARD),
                (Expr::Index(..), index, _) => self.each([*index], Known::Dynamic),
                (_, Expr::Property(property, position), _) => self.property(&known, &property.2, *position),
                (_, Expr::MethodCall(call, position), _) => self.method(Some(&known), call, *position),
                _ => Known::Dynamic,
            };
        }
        known
    }

    fn assignment(&mut self, target: &Expr, value: Known) {
        let (root, steps) = chain_steps(target);
        if !matches!(root, Expr::Variable(..) | Expr::ThisPtr(_)) && root.is_constant() {
            return self
                .report(Problem::new(words::constant_changed()).help(words::help_let()), root.position());
        }
        match steps.split_last() {
            Some(((Expr::Dot(..), Expr::Property(property, position)), before)) => {
                let owner = self.follow(root, before);
                self.set(&owner, &property.2, &value, *position);
            }
            _ => drop(self.follow(root, &steps)),
        }
    }

    fn call(&mut self, call: &FnCallExpr, position: Position) -> Known {
        match (call.name.as_str(), &call.args[..]) {
            ("curry", [function, captured @ ..]) => match self.expr(function) {
                Known::Closure(name, _) => {
                    Known::Closure(name, captured.iter().map(|value| self.expr(value)).collect())
                }
                _ => Known::Dynamic,
            },
            ("!", [test]) => {
                self.condition(test);
                Known::Bool
            }
            (sign, [left, right]) if !rhai::is_valid_identifier(sign) => {
                self.operator(sign, left, right, position)
            }
            _ => self.method(None, call, position),
        }
    }

    fn operator(&mut self, sign: &str, left: &Expr, right: &Expr, position: Position) -> Known {
        let sides = [self.expr(left), self.expr(right)];
        let compares = ["==", "!=", "<", "<=", ">", ">="].contains(&sign);
        if let Some(set) = sides.iter().find(|side| side.is_set()).filter(|_| sides.contains(&Known::Int)) {
            self.report(Problem::new(words::set_as_number(set.noun())).help(words::help_len()), position);
            return Known::Dynamic;
        }
        match sides {
            _ if compares => Known::Bool,
            [Known::Int, Known::Int] if !sign.starts_with("..") => Known::Int,
            [set, _] if set.is_set() && ["+", "-", "&"].contains(&sign) => set,
            _ => Known::Dynamic,
        }
    }
}
