//! Values and conditions.

use rhai::{Dynamic, Expr, Position};

use super::{Goal, Lowering};
use crate::load::script::direct::ops::{Label, Op, Operand, Register};
use crate::load::script::direct::shortcuts::Shortcut;
use crate::load::script::tree::name_of;
use crate::load::script::{convert, dialect};
use crate::model::defs::Value;

impl<'a> Lowering<'a, '_> {
    /// Works out an expression and says where its value is. If that takes a register, it takes the
    /// one that is `wanted`, which is written last.
    pub(super) fn value(&mut self, expr: &'a Expr, wanted: Option<Register>) -> Option<Operand> {
        let mark = self.free;
        let to = match expr {
            Expr::DynamicConstant(value, _) => return self.literal(value),
            Expr::FloatConstant(number, _) => return self.literal(&(**number).into()),
            Expr::CharConstant(letter, _) => return self.literal(&(*letter).into()),
            Expr::BoolConstant(flag, _) => return Some(self.constant((*flag).into())),
            Expr::IntegerConstant(number, _) => return Some(self.constant((*number).into())),
            Expr::StringConstant(text, _) => return Some(self.constant(text.as_str().into())),
            Expr::Unit(_) => return Some(self.constant(Value::None)),
            Expr::ThisPtr(_) => return Some(Operand::Register(0)),
            Expr::Variable(variable, ..) if variable.2.is_empty() => return self.variable(&variable.1),
            Expr::FnCall(call, position) => return self.call(call, *position, wanted),
            Expr::Dot(..) | Expr::Index(..) => return self.chain(expr, wanted),
            Expr::Stmt(block)
                if let [rhai::Stmt::Share(_), rhai::Stmt::Expr(closure)] = block.statements() =>
            {
                return self.value(closure, wanted);
            }
            Expr::InterpolatedString(pieces, position) => {
                let mut site = self.site("", "to_string", 1, *position)?;
                site.args = self.operands(pieces)?;
                let to = self.destination(wanted, mark);
                self.emit(Op::Join { to, site: site.into() }, *position);
                to
            }
            Expr::Array(items, position) => {
                let items = self.operands(items)?.into_vec().into();
                let to = self.destination(wanted, mark);
                self.emit(Op::List { to, items }, *position);
                to
            }
            Expr::Map(map, position) => {
                let values = self.operands(map.0.iter().map(|(_, value)| value))?;
                let entries = map.0.iter().map(|(key, _)| key.as_str().into()).zip(values).collect();
                let to = self.destination(wanted, mark);
                self.emit(Op::Map { to, entries }, *position);
                to
            }
            Expr::Stmt(block) => {
                let to = self.destination(wanted, mark);
                self.block(block.statements(), Goal::Store(to))?;
                to
            }
            Expr::And(..) | Expr::Or(..) => {
                let (to, otherwise, end) = (self.destination(wanted, mark), self.label(), self.label());
                let [yes, no] = [true, false].map(|flag| self.constant(flag.into()));
                self.branch(expr, false, otherwise)?;
                self.copy(to, yes);
                self.jump(end);
                self.place(otherwise);
                self.copy(to, no);
                self.place(end);
                to
            }
            // What is `wanted` may be a variable that a later choice reads.
            Expr::Coalesce(choices, _) => {
                let (to, end) = (self.register(), self.label());
                for choice in choices.iter() {
                    self.expr_to(choice, Goal::Store(to))?;
                    let value = Operand::Register(to);
                    self.emit(Op::IfNothing { when: false, target: end, value }, Position::NONE);
                }
                self.place(end);
                to
            }
            _ => return None,
        };
        Some(Operand::Register(to))
    }

    /// Like [`Self::value`], where nothing that is worked out later can change it.
    pub(super) fn held(&mut self, expr: &'a Expr) -> Option<Operand> {
        let value = self.value(expr, None)?;
        if !name_of(expr).is_some_and(|name| self.changed.contains(name)) {
            return Some(value);
        }
        let copy = self.register();
        self.copy(copy, value);
        Some(Operand::Register(copy))
    }

    /// Works out each in turn.
    pub(super) fn operands(
        &mut self,
        exprs: impl IntoIterator<Item = &'a Expr>,
    ) -> Option<smallvec::SmallVec<[Operand; 3]>> {
        let exprs: Vec<&Expr> = exprs.into_iter().collect();
        let busy = exprs.iter().rposition(|expr| name_of(expr).is_none() && !expr.is_constant()).unwrap_or(0);
        let operand = |(index, expr)| if index < busy { self.held(expr) } else { self.value(expr, None) };
        exprs.into_iter().enumerate().map(operand).collect()
    }

    fn variable(&mut self, name: &str) -> Option<Operand> {
        if let Some(variable) = self.scope.iter().rfind(|variable| variable.name == name) {
            return Some(variable.at);
        }
        match dialect::global(name) {
            Some(value) => Some(self.constant(value)),
            None => self.literal(&rhai::FnPtr::new(name).ok()?.into()),
        }
    }

    pub(super) fn literal(&mut self, literal: &Dynamic) -> Option<Operand> {
        let functions = &self.input.compiled.functions;
        let mut value = convert::to_value(literal, functions, self.definition.file).ok()?;
        if self.is_first {
            value = convert::for_the_game(value).ok().filter(|_| !literal.is_char())?;
        }
        value.walk(&mut |value| {
            if let Value::Handler(handler) = value {
                self.callees.push(handler.code().function);
            }
        });
        Some(self.constant(value))
    }

    /// Jumps to `target` if a condition is `when`.
    pub(super) fn branch(&mut self, test: &'a Expr, when: bool, target: Label) -> Option<()> {
        let mark = self.free;
        match test {
            Expr::BoolConstant(flag, _) if *flag == when => self.jump(target),
            Expr::BoolConstant(..) => {}
            Expr::And(tests, _) | Expr::Or(tests, _) => {
                let decisive = matches!(test, Expr::Or(..));
                let (last, rest) = tests.split_last()?;
                let end = self.label();
                for test in rest {
                    self.branch(test, decisive, if decisive == when { target } else { end })?;
                }
                self.branch(last, when, target)?;
                self.place(end);
            }
            Expr::FnCall(call, _) if call.name == "!" && call.args.len() == 1 => {
                self.branch(&call.args[0], !when, target)?;
            }
            Expr::FnCall(call, position)
                if let Some(how) =
                    Shortcut::of(&call.name, call.args.len()).filter(|how| how.is_comparison()) =>
            {
                let args = self.operands(&call.args)?;
                let (left, right) = (args[0], args[1]);
                let site = self.site("", &call.name, 2, *position)?;
                let site = self.with_args(site, args).into();
                self.emit(Op::Compare { when, how, target, left, right, site }, *position);
            }
            _ => {
                let value = self.value(test, None)?;
                self.emit(Op::Branch { when, target, test: value }, test.position());
            }
        }
        self.free = mark;
        Some(())
    }
}
