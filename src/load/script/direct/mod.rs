//! Running script functions directly on the engine's own values.
//!
//! Rhai finds each function by hashing its name and the types of its arguments, and boxes every seat
//! and card that it is handed. Here each function is resolved once, into a tree. Rhai stays the
//! definition of the language: a function that needs a value which only Rhai has (a fraction, a
//! character, a stored range) is left to it, with all its callers, and so is every operation that
//! has no short cut here.

mod chains;
mod lower;
mod run;
mod shortcuts;

use rhai::Position;

use super::api::{Binding, On};
use super::compile::Compiled;
use crate::model::defs::{Str, Value};
use crate::model::diag::FileId;
pub(super) use run::call;
use shortcuts::Shortcut;

/// The script functions, by [`super::functions::Function::index`]. Rhai runs those that are `None`.
pub(super) struct Library {
    functions: Vec<Option<Function>>,
    bindings: Vec<Binding>,
}

impl Library {
    pub fn new(compiled: &Compiled, bindings: Vec<Binding>) -> Self {
        let functions = crate::engine::with_stack(|| lower::all(compiled, &bindings));
        Self { functions, bindings }
    }

    /// Whether a function can be called here with no `this`.
    pub fn has(&self, index: usize) -> bool {
        self.functions.get(index).is_some_and(|function| function.as_ref().is_some_and(|it| !it.uses_this))
    }
}

struct Function {
    /// Slot 0 is `this`. Then come the parameters and the variables.
    slots: usize,
    uses_this: bool,
    file: FileId,
    body: Node,
}

/// An expression or a statement.
enum Node {
    Constant(Value),
    Local(usize),
    Store(usize, Box<Node>),
    Block(Box<[Node]>),
    If(Box<(Test, Node, Node)>),
    /// Tests joined by `&&` (with false) or `||` (with true), which stop at that result.
    Until(bool, Box<[Test]>),
    Coalesce(Box<[Node]>),
    /// Whether a number is in a range.
    Within(Box<(Node, Range)>),
    /// The value, and the cases in order. One with no key fits any value.
    Switch(Box<Node>, Box<[(Option<Key>, Test, Node)]>),
    While(Box<(Test, Node)>),
    For(Box<For>),
    Leave(Leave, Box<Node>, Position),
    List(Box<[Node]>, Position),
    Map(Box<[(Str, Node)]>, Position),
    /// The pieces of a string, and the site of `to_string`.
    Join(Box<[Node]>, Box<Site>),
    /// A function, and the values that it captures.
    Closure(Box<Node>, Box<[Node]>, Position),
    Operator(Box<(Node, Node, Site)>),
    Call(Box<[Node]>, Box<Site>),
    /// A chain of one property, which is the commonest node of all.
    Property(Box<(Node, Link)>),
    Chain(Box<Chain>),
}

/// Something that must be true or false.
struct Test(Node, Position);

enum Key {
    Is(Value),
    Within(std::ops::RangeInclusive<i64>),
}

#[derive(Clone, Copy, PartialEq)]
enum Leave {
    Continue,
    Break,
    Return,
    Throw,
}

struct Range {
    ends: [Node; 2],
    inclusive: bool,
    position: Position,
}

struct For {
    /// The item's slot. Its number is in the next.
    slot: usize,
    items: Items,
    body: Node,
}

enum Items {
    Range(Range),
    Of(Node, Position),
}

/// `root.a.b(…)[…]`, perhaps with an assignment. As in Rhai, all arguments are worked out first.
struct Chain {
    root: Node,
    links: Box<[Link]>,
    /// The value, and the operators of `+=` and its like: to change in place, and to combine.
    assignment: Option<(Node, Option<[Site; 2]>)>,
    /// Its root is a variable, which the chain may change.
    changes: bool,
}

struct Link {
    kind: LinkKind,
    args: Box<[Node]>,
    site: Site,
    /// It is written with `?`, so that `()` ends the chain.
    optional: bool,
}

enum LinkKind {
    /// With the site of its setter, in a chain that changes something.
    Property(Option<Box<Site>>),
    Index,
    Method,
}

/// A call, resolved for each type that its first argument may have.
struct Site {
    /// As it is written, and as Rhai has it registered.
    word: Str,
    name: Str,
    position: Position,
    script: Option<usize>,
    /// By [`On`]: an index into the bindings, or `u32::MAX` for none.
    natives: [u32; On::COUNT],
    shortcut: Option<Shortcut>,
}

impl Site {
    fn is_native(&self, on: On) -> bool {
        self.natives[on as usize] != u32::MAX
    }
}
