//! From Rhai's syntax tree to a [`Node`]. `None` means that Rhai must run the function.

use std::sync::Arc;

use rhai::{ASTFlags, ASTNode, BinaryExpr, Dynamic, Expr, FnCallExpr, Position, RangeCase};
use rhai::{ScriptFuncDef, Stmt};
use rustc_hash::FxHashMap;

use super::{Chain, For, Function, Items, Key, Leave, Link, LinkKind, Node, Range, Shortcut, Site, Test};
use crate::load::script::api::{Binding, On};
use crate::load::script::compile::{Compiled, alone, chain_steps, statements, visit};
use crate::load::script::{convert, dialect};
use crate::model::defs::Value;
use crate::model::diag::FileId;

/// Rhai's functions that make a value which only Rhai has.
const FOREIGN: &str = "to_float parse_float PI E range chars bits to_chars get$chars get$bits .. ..=";
/// Those of Rhai's methods that are common, and known to leave their receiver as it is.
const READERS: &str = "len is_empty contains get min max abs map filter all some index_of to_string";

fn is_among(list: &str, name: &str) -> bool {
    list.split(' ').any(|word| word == name)
}

struct Names<'a> {
    compiled: &'a Compiled,
    /// By name and number of parameters: a function's index, and whether it mentions `this`.
    scripts: FxHashMap<(&'a str, usize), (usize, bool)>,
    /// By the name that Rhai has them under.
    bindings: FxHashMap<String, Vec<(u32, &'a Binding)>>,
}

pub(super) fn all(compiled: &Compiled, bindings: &[Binding]) -> Vec<Option<Function>> {
    let mut names = Names { compiled, scripts: FxHashMap::default(), bindings: FxHashMap::default() };
    for (index, binding) in (0..).zip(bindings) {
        names
            .bindings
            .entry(crate::load::script::register::registered_name(binding))
            .or_default()
            .push((index, binding));
    }
    for (index, (_, def)) in compiled.definitions().enumerate() {
        names.scripts.insert((&def.name, def.params.len()), (index, mentions_this(def)));
    }
    let mut functions = Vec::new();
    let mut callers = vec![Vec::new(); compiled.definitions().count()];
    for (index, (file, def)) in compiled.definitions().enumerate() {
        let body = statements(def);
        let scope = ["this"].into_iter().chain(def.params.iter().map(|param| param.as_str())).collect();
        let mut lowering = Lowering { names: &names, file, scope, slots: 0, calls: Vec::new() };
        functions.push(lowering.function(def, &body));
        lowering.calls.into_iter().for_each(|callee| callers[callee].push(index));
    }
    let mut left: Vec<usize> = (0..functions.len()).filter(|&index| functions[index].is_none()).collect();
    while let Some(callee) = left.pop() {
        left.extend(callers[callee].iter().filter(|&&caller| functions[caller].take().is_some()));
    }
    functions
}

fn mentions_this(def: &Arc<ScriptFuncDef>) -> bool {
    let mut found = false;
    visit(&alone(def), |node| found |= matches!(node, ASTNode::Expr(Expr::ThisPtr(_))));
    found
}

struct Lowering<'a> {
    names: &'a Names<'a>,
    file: FileId,
    /// The variable in each slot.
    scope: Vec<&'a str>,
    slots: usize,
    /// The script functions that it calls or passes on.
    calls: Vec<usize>,
}

const NOTHING: Node = Node::Constant(Value::None);

impl<'a> Lowering<'a> {
    fn function(&mut self, def: &ScriptFuncDef, body: &'a [Stmt]) -> Option<Function> {
        let (_, uses_this) = self.names.scripts[&(def.name.as_str(), def.params.len())];
        if def.this_type.is_some() || uses_this && def.name.starts_with("anon$") {
            return None;
        }
        let body = self.block(body)?;
        Some(Function { slots: self.slots, uses_this, file: self.file, body })
    }

    fn block(&mut self, statements: &'a [Stmt]) -> Option<Node> {
        let outer = self.scope.len();
        let acting = statements.iter().filter(|statement| !matches!(statement, Stmt::Share(_)));
        let mut nodes = acting.map(|statement| self.statement(statement)).collect::<Option<Vec<_>>>()?;
        self.slots = self.slots.max(self.scope.len());
        self.scope.truncate(outer);
        Some(if nodes.len() > 1 { Node::Block(nodes.into()) } else { nodes.pop().unwrap_or(NOTHING) })
    }

    fn test(&mut self, expr: &'a Expr) -> Option<Test> {
        Some(Test(self.expr(expr)?, expr.position()))
    }

    fn each(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Option<Box<[Node]>> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn statement(&mut self, statement: &'a Stmt) -> Option<Node> {
        Some(match statement {
            Stmt::Noop(_) => NOTHING,
            Stmt::Expr(expr) => self.expr(expr)?,
            Stmt::Block(block) => self.block(block.statements())?,
            Stmt::FnCall(call, position) => self.call(call, *position)?,
            Stmt::Var(var, ..) => {
                let value = self.expr(&var.1)?;
                self.scope.push(&var.0.name);
                Node::Store(self.scope.len() - 1, value.into())
            }
            Stmt::Assignment(assignment) => self.assignment(&assignment.0, &assignment.1)?,
            Stmt::If(flow, _) => {
                let test = self.test(&flow.expr)?;
                Node::If(
                    (test, self.block(flow.body.statements())?, self.block(flow.branch.statements())?).into(),
                )
            }
            Stmt::Switch(switch, _) => self.switch(&switch.0, &switch.1)?,
            Stmt::While(flow, position) => {
                let test = match flow.expr {
                    Expr::Unit(_) => Node::Constant(true.into()),
                    _ => self.expr(&flow.expr)?,
                };
                let position = flow.expr.position().or_else(*position);
                Node::While((Test(test, position), self.block(flow.body.statements())?).into())
            }
            Stmt::For(each, _) => {
                let (item, counter, flow) = &**each;
                let items = match self.range(&flow.expr) {
                    Some(range) => Items::Range(range),
                    None => Items::Of(self.expr(&flow.expr)?, flow.expr.start_position()),
                };
                let slot = self.scope.len();
                self.scope.extend([item.name.as_str(), counter.as_ref().map_or("", |it| it.name.as_str())]);
                let body = self.block(flow.body.statements())?;
                self.scope.truncate(slot);
                Node::For(For { slot, items, body }.into())
            }
            Stmt::BreakLoop(value, flags, position) | Stmt::Return(value, flags, position) => {
                let how = match (statement, flags.contains(ASTFlags::BREAK)) {
                    (Stmt::Return(..), false) => Leave::Return,
                    (Stmt::Return(..), true) => Leave::Throw,
                    (_, false) => Leave::Continue,
                    (_, true) => Leave::Break,
                };
                let value = value.as_ref().map_or(Some(NOTHING), |value| self.expr(value))?;
                Node::Leave(how, value.into(), *position)
            }
            _ => return None,
        })
    }

    fn switch(&mut self, value: &'a Expr, all: &'a rhai::SwitchCasesCollection) -> Option<Node> {
        let mut keyed = Vec::new();
        for case in all.cases.values() {
            let key = self.constant(&case.value)?;
            keyed.extend(case.blocks.iter().map(|&index| (index, Some(Key::Is(key.clone())))));
        }
        keyed.sort_by_key(|case| case.0);
        for range in &all.ranges {
            let numbers = match range {
                RangeCase::ExclusiveInt(numbers, _) => numbers.start..=numbers.end.checked_sub(1)?,
                RangeCase::InclusiveInt(numbers, _) => numbers.clone(),
            };
            keyed.push((range.index(), Some(Key::Within(numbers))));
        }
        keyed.extend(all.def_case.map(|index| (index, None)));
        let value = self.expr(value)?;
        let case = |(index, key): (usize, Option<Key>)| {
            let BinaryExpr { lhs, rhs } = &all.expressions[index];
            Some((key, self.test(lhs)?, self.expr(rhs)?))
        };
        Some(Node::Switch(value.into(), keyed.into_iter().map(case).collect::<Option<_>>()?))
    }

    fn range(&mut self, expr: &'a Expr) -> Option<Range> {
        let numbers = |ends: [i64; 2]| ends.map(|end| Node::Constant(end.into()));
        let (ends, inclusive) = match expr {
            Expr::DynamicConstant(value, _) => match value.read_lock::<std::ops::Range<i64>>() {
                Some(range) => (numbers([range.start, range.end]), false),
                None => {
                    let range = value.read_lock::<std::ops::RangeInclusive<i64>>()?;
                    (numbers([*range.start(), *range.end()]), true)
                }
            },
            Expr::FnCall(call, _) if call.name.starts_with("..") && call.args.len() == 2 => {
                ([self.expr(&call.args[0])?, self.expr(&call.args[1])?], call.name == "..=")
            }
            _ => return None,
        };
        Some(Range { ends, inclusive, position: expr.position() })
    }

    fn constant(&mut self, value: &Dynamic) -> Option<Value> {
        let functions = &self.names.compiled.functions;
        let value = convert::to_value(value, functions, self.file).ok().filter(|_| !value.is_char())?;
        value.walk(&mut |value| {
            if let Value::Handler(handler) = value {
                self.calls.push(handler.code().function);
            }
        });
        Some(value)
    }

    fn expr(&mut self, expr: &'a Expr) -> Option<Node> {
        Some(match expr {
            Expr::DynamicConstant(value, _) => Node::Constant(self.constant(value)?),
            Expr::BoolConstant(flag, _) => Node::Constant((*flag).into()),
            Expr::IntegerConstant(number, _) => Node::Constant((*number).into()),
            Expr::StringConstant(text, _) => Node::Constant(text.as_str().into()),
            Expr::Unit(_) => NOTHING,
            Expr::InterpolatedString(pieces, position) => {
                Node::Join(self.each(pieces)?, self.site("", "to_string", 1, *position)?.into())
            }
            Expr::Array(items, position) => Node::List(self.each(items)?, *position),
            Expr::Map(map, position) => {
                let entries = map.0.iter().map(|(key, value)| Some((key.as_str().into(), self.expr(value)?)));
                Node::Map(entries.collect::<Option<_>>()?, *position)
            }
            Expr::ThisPtr(_) => Node::Local(0),
            Expr::Variable(variable, ..) if variable.2.is_empty() => {
                let name = variable.1.as_str();
                match (self.scope.iter().rposition(|known| *known == name), dialect::global(name)) {
                    (Some(slot), _) => Node::Local(slot),
                    (None, Some(value)) => Node::Constant(value),
                    (None, None) => Node::Constant(self.constant(&rhai::FnPtr::new(name).ok()?.into())?),
                }
            }
            Expr::Stmt(block) => self.block(block.statements())?,
            Expr::FnCall(call, position) => self.call(call, *position)?,
            Expr::Dot(..) | Expr::Index(..) => {
                let chain = self.chain(expr, false)?;
                let is_plain = |link: &Link| matches!(link.kind, LinkKind::Property(None)) && !link.optional;
                match chain.links.iter().all(is_plain) {
                    true => chain
                        .links
                        .into_iter()
                        .fold(chain.root, |root, link| Node::Property((root, link).into())),
                    false => Node::Chain(chain.into()),
                }
            }
            Expr::And(tests, _) | Expr::Or(tests, _) => {
                let tests = tests.iter().map(|test| self.test(test)).collect::<Option<_>>()?;
                Node::Until(matches!(expr, Expr::Or(..)), tests)
            }
            Expr::Coalesce(choices, _) => Node::Coalesce(self.each(choices.iter())?),
            _ => return None,
        })
    }

    /// `count` includes the receiver.
    fn site(&self, prefix: &str, word: &str, count: usize, position: Position) -> Option<Site> {
        let name = format!("{prefix}{word}");
        let fitting = self.names.bindings.get(&name).into_iter().flatten().filter(|(_, binding)| {
            let given = count.checked_sub(usize::from(binding.on != On::Free));
            given.is_some_and(|given| (binding.required..=binding.params.len()).contains(&given))
        });
        let mut natives = [u32::MAX; On::COUNT];
        fitting.for_each(|(index, binding)| natives[binding.on as usize] = *index);
        let free = std::mem::replace(&mut natives[On::Free as usize], u32::MAX);
        let is_standard = dialect::STANDARD_NAMES.contains_key(&name);
        if !is_standard {
            natives.iter_mut().filter(|index| **index == u32::MAX).for_each(|index| *index = free);
        }
        let shortcut = Shortcut::of(&name, count);
        let is_native = natives.iter().any(|&index| index != u32::MAX);
        let known = is_standard || is_native || shortcut.is_some() || !rhai::is_valid_identifier(&name);
        let site = Site { word: word.into(), name: name.into(), position, script: None, natives, shortcut };
        (known && !is_among(FOREIGN, &site.name)).then_some(site)
    }

    /// The site of a script function, and whether it mentions `this`.
    fn script(&mut self, call: &FnCallExpr, position: Position) -> Option<(Site, bool)> {
        let (index, uses_this) = *self.names.scripts.get(&(call.name.as_str(), call.args.len()))?;
        self.calls.push(index);
        let (name, natives) = (call.name.as_str(), [u32::MAX; On::COUNT]);
        let script = Some(index);
        Some((
            Site { word: name.into(), name: name.into(), position, script, natives, shortcut: None },
            uses_this,
        ))
    }

    fn call(&mut self, call: &'a FnCallExpr, position: Position) -> Option<Node> {
        if call.capture_parent_scope || call.is_qualified() {
            return None;
        }
        if let Some((site, uses_this)) = self.script(call, position) {
            return Some(Node::Call(self.each(&call.args).filter(|_| !uses_this)?, site.into()));
        }
        let site = self.site("", &call.name, call.args.len(), position);
        Some(match (call.name.as_str(), &call.args[..]) {
            ("curry", [function, captured @ ..]) => {
                Node::Closure(self.expr(function)?.into(), self.each(captured)?, position)
            }
            ("contains", [all, one]) if let Some(range) = self.range(all) => {
                Node::Within((self.expr(one)?, range).into())
            }
            (name, [left, right]) if !rhai::is_valid_identifier(name) => {
                Node::Operator((self.expr(left)?, self.expr(right)?, site?).into())
            }
            (name, [Expr::Variable(..) | Expr::ThisPtr(_), ..]) if may_change(name) => return None,
            (_, args) => Node::Call(self.each(args)?, site?.into()),
        })
    }

    fn assignment(&mut self, how: &rhai::OpAssignment, sides: &'a BinaryExpr) -> Option<Node> {
        let (value, position) = (self.expr(&sides.rhs)?, how.position());
        let operators = match how.get_op_assignment_info() {
            Some((.., in_place, _, plain)) => {
                Some([self.site("", in_place, 2, position)?, self.site("", plain, 2, position)?])
            }
            None => None,
        };
        let chain = self.chain(&sides.lhs, true)?;
        Some(match (&chain.root, chain.links.is_empty(), operators) {
            (Node::Local(slot), true, None) => Node::Store(*slot, value.into()),
            (_, true, None) => return None,
            (.., operators) => Node::Chain(Chain { assignment: Some((value, operators)), ..chain }.into()),
        })
    }

    fn chain(&mut self, expr: &'a Expr, assigned: bool) -> Option<Chain> {
        let (root, steps) = chain_steps(expr);
        let (mut links, mut changes) = (Vec::new(), assigned);
        for (parent, step) in steps {
            let position = step.position();
            let (kind, args, site) = match (parent, step) {
                (Expr::Index(..), index) => {
                    (LinkKind::Index, self.each([index])?, self.site("index$get$", "", 2, position)?)
                }
                (_, Expr::Property(property, _)) => {
                    (LinkKind::Property(None), self.each([])?, self.site("get$", &property.2, 1, position)?)
                }
                (_, Expr::MethodCall(call, _)) => {
                    let native = |this: &Self| this.site("", &call.name, call.args.len() + 1, position);
                    let script = self.script(call, position);
                    let (site, changing) =
                        script.or_else(|| Some((native(self)?, may_change(&call.name))))?;
                    changes |= changing;
                    (LinkKind::Method, self.each(&call.args)?, site)
                }
                _ => return None,
            };
            links.push(Link { kind, args, site, optional: parent.options().contains(ASTFlags::NEGATED) });
        }
        for link in links.iter_mut().filter(|_| changes) {
            if let LinkKind::Property(setter) = &mut link.kind {
                *setter = Some(self.site("set$", &link.site.word, 2, link.site.position)?.into());
            }
        }
        Some(Chain { root: self.expr(root)?, links: links.into(), assignment: None, changes })
    }
}

fn may_change(name: &str) -> bool {
    rhai::is_valid_identifier(name) && dialect::STANDARD_NAMES.contains_key(name) && !is_among(READERS, name)
}
