//! Properties, methods, indexes and assignments.

use rhai::{BinaryExpr, Expr, FnCallExpr, OpAssignment, Position};

use super::{Goal, Lowering};
use crate::load::script::api::{On, Source};
use crate::load::script::direct::ops::{
    Assignment, Chain, Label, Link, LinkKind, Op, Operand, Register, Site,
};
use crate::load::script::direct::shortcuts::Shortcut;
use crate::load::script::tree::{Step, StepKind, chain_steps, is_from_outside, name_of};

impl<'a> Lowering<'a, '_> {
    /// The links of a chain, with all their arguments worked out.
    fn links(&mut self, steps: &[Step<'a>], root: &'a Expr, changes: bool) -> Option<Vec<Link>> {
        let all = steps.iter().flat_map(Step::args);
        let mut args = if changes || name_of(root).is_none() {
            all.map(|arg| self.held(arg)).collect::<Option<_>>()?
        } else {
            self.operands(all)?
        }
        .into_iter();
        let mut links = Vec::new();
        for step in steps {
            let position = step.position;
            let (kind, mut site) = match step.kind {
                StepKind::Index(_) => (LinkKind::Index, self.site("index$get$", "", 2, position)?),
                StepKind::Property(name) => (LinkKind::Property(None), self.site("get$", name, 1, position)?),
                StepKind::Method(call) if self.names.typed.contains(call.name.as_str()) => return None,
                StepKind::Method(call) => match self.script(call) {
                    Some(index) => (LinkKind::Script(index), self.bare_site("", &call.name, position)),
                    None => (
                        LinkKind::Method { changes: self.input.changes.by_call(call, true) },
                        self.site("", &call.name, call.args.len() + 1, position)?,
                    ),
                },
            };
            site.is_method = true;
            site.args = args.by_ref().take(step.args().len()).collect();
            links.push(Link { kind, site, optional: step.optional });
        }
        Some(links)
    }

    pub(super) fn chain(&mut self, expr: &'a Expr, wanted: Option<Register>) -> Option<Operand> {
        let (mark, (root, steps)) = (self.free, chain_steps(expr));
        let changes = self.input.changes.by_steps(&steps);
        let links = self.links(&steps, root, changes)?;
        if changes {
            return self.change(root, links, None, wanted, mark);
        }
        let mut value = self.value(root, None)?;
        let (kept, last) = (self.free, links.len() - 1);
        let nothing = links.iter().any(|link| link.optional).then(|| self.label());
        // Every way out of the chain leaves its value here.
        let to = wanted.unwrap_or(mark);
        let mut links = links.into_iter().enumerate().peekable();
        while let Some((index, link)) = links.next() {
            if let Some(target) = nothing.filter(|_| link.optional) {
                self.emit(Op::IfNothing { when: true, target, value }, Position::NONE);
            }
            let (mut link, mut index) = (link, index);
            let mut counted = None;
            if let Some(is_empty) = links.peek().and_then(|(_, next)| counts(next)) {
                counted =
                    self.count_zone(&link.site, value, is_empty, if index + 1 == last { to } else { kept });
            }
            if counted.is_some() {
                value = self.follow(value, link, kept);
                (index, link) = links.next()?;
            }
            let to = if index == last { to } else { kept };
            value = self.follow(value, link, to);
            if let Some(end) = counted {
                self.copy(to, value);
                self.place(end);
                value = Operand::Register(to);
            }
        }
        if let Some(nothing) = nothing {
            let end = self.label();
            self.copy(to, value);
            self.jump(end);
            self.place(nothing);
            self.deliver_nothing(Goal::Store(to));
            self.place(end);
            value = Operand::Register(to);
        }
        self.free = kept;
        self.register();
        self.destination(wanted, mark);
        Some(value)
    }

    /// For a property that may be a zone, counts it if it is. Gives the label that this goes on from.
    fn count_zone(&mut self, site: &Site, owner: Operand, is_empty: bool, to: Register) -> Option<Label> {
        let (zone, is_shared) = match (self.source(site, On::Seat), self.source(site, On::Table)) {
            (Some(&Source::Zone(zone)), _) => (zone, false),
            (_, Some(&Source::Zone(zone))) => (zone, true),
            _ => return None,
        };
        let target = self.label();
        self.emit(Op::ZoneSize { is_empty, is_shared, zone, to, target, owner }, site.position);
        Some(target)
    }

    /// One link that changes nothing.
    fn follow(&mut self, owner: Operand, link: Link, to: Register) -> Operand {
        let Link { kind, mut site, .. } = link;
        let (position, mut args) = (site.position, std::mem::take(&mut site.args));
        args.insert(0, owner);
        let site = self.with_args(site, args);
        let op = match kind {
            LinkKind::Method { .. } => return self.apply(site, None, Some(to), self.free),
            LinkKind::Script(index) => return self.apply(site, Some(index), Some(to), self.free),
            LinkKind::Property(_) if let Some(value) = self.fold(&site) => return self.constant(value),
            LinkKind::Property(_) => Op::Property { to, owner, site: site.into() },
            LinkKind::Index => Op::Index { to, owner, index: site.args[1], site: site.into() },
        };
        self.emit(op, position);
        Operand::Register(to)
    }

    /// `push(list, item)`, which Rhai takes for `list.push(item)`.
    pub(super) fn changing_call(
        &mut self,
        root: &'a Expr,
        call: &'a FnCallExpr,
        position: Position,
        wanted: Option<Register>,
    ) -> Option<Operand> {
        let (mark, mut site) = (self.free, self.site("", &call.name, call.args.len(), position)?);
        site.args = call.args[1..].iter().map(|arg| self.held(arg)).collect::<Option<_>>()?;
        self.change(
            root,
            vec![Link { kind: LinkKind::Method { changes: true }, site, optional: false }],
            None,
            wanted,
            mark,
        )
    }

    fn change(
        &mut self,
        root: &'a Expr,
        mut links: Vec<Link>,
        assignment: Option<Assignment>,
        wanted: Option<Register>,
        mark: Register,
    ) -> Option<Operand> {
        // Rhai writes a property back unless the chain ends in a script's own method.
        let last_script = links.iter().rposition(|link| matches!(link.kind, LinkKind::Script(_)));
        let ends_in_method = links.last().is_some_and(|link| matches!(link.kind, LinkKind::Method { .. }));
        for (index, link) in links.iter_mut().enumerate() {
            let is_written = assignment.is_some()
                || last_script.is_none_or(|last| last < index)
                || ends_in_method && !self.is_first;
            if is_written && let LinkKind::Property(setter) = &mut link.kind {
                *setter = Some(self.site("set$", &link.site.word, 2, link.site.position)?.into());
            }
        }
        let is_guarded = self.definition.is_closure()
            && is_from_outside(root)
            && !self.is_first
            && !self.input.lenient.contains(&self.definition.file);
        let captured = name_of(root).filter(|_| is_guarded).map(Into::into);
        let position = links.first()?.site.position;
        let root = match self.value(root, None)? {
            Operand::Register(register) => register,
            constant => {
                let copy = self.register();
                self.copy(copy, constant);
                copy
            }
        };
        let to = self.destination(wanted, mark);
        self.emit(
            Op::Change { to, chain: Chain { root, links: links.into(), assignment, captured }.into() },
            position,
        );
        Some(Operand::Register(to))
    }

    pub(super) fn assignment(&mut self, how: &OpAssignment, sides: &'a BinaryExpr) -> Option<()> {
        let (mark, position) = (self.free, how.position());
        let operator = match how.get_op_assignment_info() {
            Some((.., plain)) => Some(self.site("", plain, 2, position)?),
            None => None,
        };
        let (root, steps) = chain_steps(&sides.lhs);
        if !steps.is_empty() {
            let value = self.held(&sides.rhs)?;
            let links = self.links(&steps, root, true)?;
            let end = self.label();
            if let ([Link { kind: LinkKind::Property(_), site, optional: false }], None, Some(_)) =
                (&links[..], &operator, name_of(root))
            {
                let setter = self.site("set$", &site.word, 2, site.position)?.direct.into();
                let owner = self.value(root, None)?;
                self.emit(Op::Set { target: end, owner, value, setter }, site.position);
            }
            self.change(root, links, Some(Assignment { value, operator }), None, mark)?;
            self.place(end);
            return Some(());
        }
        let Operand::Register(variable) = self.value(root, None)? else { return None };
        let Some(operator) = operator else { return self.expr_to(&sides.rhs, Goal::Store(variable)) };
        let value = self.held(&sides.rhs)?;
        self.emit(Op::Update { variable, value, site: operator.into() }, position);
        Some(())
    }
}

/// Whether a link is `is_empty()`, if it is that or `len()`.
fn counts(link: &Link) -> Option<bool> {
    match (&link.kind, link.site.shortcut) {
        (LinkKind::Method { .. }, Some(how @ (Shortcut::Len | Shortcut::IsEmpty))) => {
            Some(how == Shortcut::IsEmpty)
        }
        _ => None,
    }
}
