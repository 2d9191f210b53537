//! Reading Rhai's syntax tree.

use std::sync::Arc;

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Module, Position, ScriptFuncDef, Stmt};

/// The functions of a script as they are written. Rhai has them in the order of their hashes.
pub(super) fn in_order(ast: &AST) -> Vec<&Arc<ScriptFuncDef>> {
    let mut all: Vec<_> = ast.iter_fn_def().collect();
    all.sort_by_cached_key(|def| (def.body.start_position(), def.params.len(), &def.name));
    all
}

/// Rhai shows the body of a function only to a walk.
pub(super) fn statements(def: &Arc<ScriptFuncDef>) -> Vec<Stmt> {
    let (mut module, mut statements) = (Module::new(), Vec::new());
    module.set_script_fn(def.clone());
    AST::new_from_module(module).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push(Stmt::clone(statement));
        }
        true
    });
    statements
}

/// A call in the tree, with whether it is written as a method.
pub(super) fn as_call<'a>(node: ASTNode<'a>) -> Option<(&'a FnCallExpr, Position, bool)> {
    match node {
        ASTNode::Stmt(Stmt::FnCall(call, position)) | ASTNode::Expr(Expr::FnCall(call, position)) => {
            Some((call, *position, false))
        }
        ASTNode::Expr(Expr::MethodCall(call, position)) => Some((call, *position, true)),
        _ => None,
    }
}

/// The name of a variable, or `this`.
pub(super) fn name_of(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Variable(variable, ..) => Some(&variable.1),
        Expr::ThisPtr(_) => Some("this"),
        _ => None,
    }
}

/// Whether it is a variable that is not declared in the function or closure that uses it.
pub(super) fn is_from_outside(expr: &Expr) -> bool {
    matches!(expr, Expr::Variable(variable, None, _) if variable.0.is_none())
}

/// One link of `a.b(…)[…]`.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub kind: StepKind<'a>,
    pub position: Position,
    /// It is written with `?`.
    pub optional: bool,
    /// It is written as `push(list, item)`, with its receiver first.
    pub is_function: bool,
    node: &'a Expr,
}

#[derive(Clone, Copy)]
pub(super) enum StepKind<'a> {
    Index(&'a Expr),
    Property(&'a str),
    Method(&'a FnCallExpr),
}

impl<'a> Step<'a> {
    fn new(parent: &'a Expr, node: &'a Expr) -> Self {
        let kind = match (parent, node) {
            (Expr::Dot(..), Expr::Property(property, _)) => StepKind::Property(&property.2),
            (Expr::Dot(..), Expr::MethodCall(call, _)) => StepKind::Method(call),
            _ => StepKind::Index(node),
        };
        let optional = parent.options().contains(ASTFlags::NEGATED);
        Self { kind, position: node.position(), optional, is_function: false, node }
    }

    /// A call with arguments, as a link from the first of them.
    pub fn of_call(call: &'a FnCallExpr, position: Position) -> Self {
        Self {
            kind: StepKind::Method(call),
            position,
            optional: false,
            is_function: true,
            node: &call.args[0],
        }
    }

    pub fn args(&self) -> &'a [Expr] {
        match self.kind {
            StepKind::Index(index) => std::slice::from_ref(index),
            StepKind::Property(_) => &[],
            StepKind::Method(call) => &call.args,
        }
    }
}

/// The root of `a.b(…)[…]`, and its links. Rhai nests a chain to the right.
pub(super) fn chain_steps(expr: &Expr) -> (&Expr, Vec<Step<'_>>) {
    let (mut steps, mut parent) = (Vec::new(), expr);
    while let Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _) = parent {
        match &sides.rhs {
            rest @ (Expr::Dot(next, ..) | Expr::Index(next, ..)) if !flags.contains(ASTFlags::BREAK) => {
                steps.push(Step::new(parent, &next.lhs));
                parent = rest;
            }
            last => {
                steps.push(Step::new(parent, last));
                break;
            }
        }
    }
    let root = if let Expr::Dot(sides, ..) | Expr::Index(sides, ..) = expr { &sides.lhs } else { expr };
    (root, steps)
}

/// Shows each statement and expression once, and a chain only as a whole and link by link. Rhai's own
/// walk misses the value of a `break`.
pub(super) fn visit<'a>(statements: &'a [Stmt], visitor: &mut dyn FnMut(ASTNode<'a>)) {
    for statement in statements {
        visitor(ASTNode::Stmt(statement));
        match statement {
            Stmt::Expr(expr) | Stmt::Return(Some(expr), ..) | Stmt::BreakLoop(Some(expr), ..) => {
                visit_expr(expr, visitor);
            }
            Stmt::Var(var, ..) => visit_expr(&var.1, visitor),
            Stmt::Block(block) => visit(block.statements(), visitor),
            Stmt::FnCall(call, _) => call.args.iter().for_each(|arg| visit_expr(arg, visitor)),
            Stmt::Assignment(assignment) => {
                visit_expr(&assignment.1.lhs, visitor);
                visit_expr(&assignment.1.rhs, visitor);
            }
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                visit_expr(&flow.expr, visitor);
                visit(flow.body.statements(), visitor);
                visit(flow.branch.statements(), visitor);
            }
            Stmt::For(each, _) => {
                visit_expr(&each.2.expr, visitor);
                visit(each.2.body.statements(), visitor);
            }
            Stmt::Switch(switch, _) => {
                visit_expr(&switch.0, visitor);
                for case in &switch.1.expressions {
                    visit_expr(&case.lhs, visitor);
                    visit_expr(&case.rhs, visitor);
                }
            }
            _ => {}
        }
    }
}

fn visit_expr<'a>(expr: &'a Expr, visitor: &mut dyn FnMut(ASTNode<'a>)) {
    visitor(ASTNode::Expr(expr));
    match expr {
        Expr::Stmt(block) => visit(block.statements(), visitor),
        Expr::InterpolatedString(items, _) | Expr::Array(items, _) => {
            items.iter().for_each(|item| visit_expr(item, visitor));
        }
        Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => {
            items.iter().for_each(|item| visit_expr(item, visitor));
        }
        Expr::Map(map, _) => map.0.iter().for_each(|(_, value)| visit_expr(value, visitor)),
        Expr::FnCall(call, _) | Expr::MethodCall(call, _) => {
            call.args.iter().for_each(|arg| visit_expr(arg, visitor))
        }
        Expr::Dot(..) | Expr::Index(..) => {
            let (root, steps) = chain_steps(expr);
            visit_expr(root, visitor);
            steps.iter().for_each(|step| visit_expr(step.node, visitor));
        }
        _ => {}
    }
}
