//! The strings and the keys of maps that are written in the scripts.

use rhai::{ASTNode, Dynamic, Expr, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::compile::Compiled;
use super::tree::{StepKind, as_call, chain_steps};
use crate::model::defs::Str;

#[derive(Default)]
struct Uses {
    all: usize,
    /// Where it is only compared with something, or listened for.
    passive: usize,
}

#[derive(Default)]
pub(super) struct Literals {
    strings: FxHashMap<Str, Uses>,
    /// The strings that are joined to something.
    pieces: FxHashSet<Str>,
    pub keys: FxHashSet<Str>,
    /// The properties that are read before `??`.
    pub optional_keys: FxHashSet<Str>,
}

/// The optimiser folds literal arrays and maps into constants.
fn each_string(value: &Dynamic, keys: &mut FxHashSet<Str>, found: &mut dyn FnMut(&str)) {
    if let Ok(text) = value.as_immutable_string_ref() {
        found(&text);
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().for_each(|item| each_string(item, keys, found));
    } else if let Ok(map) = value.as_map_ref() {
        keys.extend(map.keys().map(|key| key.as_str().into()));
        map.values().for_each(|item| each_string(item, keys, found));
    }
}

impl Literals {
    pub fn new(compiled: &Compiled) -> Self {
        let mut literals = Self::default();
        compiled.visit_all(&mut |_, node| {
            match node {
                ASTNode::Expr(Expr::Map(map, _)) => {
                    literals.keys.extend(map.0.iter().map(|(key, _)| key.name.as_str().into()));
                }
                ASTNode::Expr(Expr::InterpolatedString(pieces, _)) => literals.note_pieces(pieces),
                ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..))) => literals.note_indexes(chain),
                ASTNode::Stmt(Stmt::Assignment(assignment)) => literals.note_indexes(&assignment.1.lhs),
                // `totals.bonus ?? 0` reads a key that may never be set.
                ASTNode::Expr(Expr::Coalesce(choices, _)) => {
                    for choice in &choices[..choices.len().saturating_sub(1)] {
                        if let Some(StepKind::Property(name)) =
                            chain_steps(choice).1.pop().map(|step| step.kind)
                        {
                            literals.optional_keys.insert(name.into());
                        }
                    }
                }
                ASTNode::Expr(expr) => literals.count(expr, |uses| &mut uses.all),
                _ => {}
            }
            match as_call(node).map(|(call, ..)| (call.name.as_str(), &call.args)) {
                Some(("+", args)) => literals.note_pieces(args),
                Some(("==" | "!=" | "contains" | "on" | "on_any", args)) => {
                    args.iter().for_each(|arg| literals.count(arg, |uses| &mut uses.passive));
                }
                _ => {}
            }
        });
        literals
    }

    fn count(&mut self, expr: &Expr, counter: fn(&mut Uses) -> &mut usize) {
        let mut found = |text: &str| *counter(self.strings.entry(text.into()).or_default()) += 1;
        match expr {
            Expr::StringConstant(text, _) => found(text),
            Expr::DynamicConstant(value, _) => each_string(value, &mut self.keys, &mut found),
            _ => {}
        }
    }

    fn note_indexes(&mut self, chain: &Expr) {
        for step in chain_steps(chain).1 {
            let key = match step.kind {
                StepKind::Index(key) => Some(key),
                StepKind::Method(call) if call.name == "set" => call.args.first(),
                _ => None,
            };
            if let Some(Expr::StringConstant(key, _)) = key {
                self.keys.insert(key.as_str().into());
            }
        }
    }

    fn note_pieces(&mut self, pieces: &[Expr]) {
        for piece in pieces {
            if let Expr::StringConstant(text, _) = piece
                && !text.is_empty()
            {
                self.pieces.insert(text.as_str().into());
            }
        }
    }

    pub fn strings(&self) -> impl Iterator<Item = &Str> {
        self.strings.keys()
    }

    pub fn count_of(&self, word: &str) -> usize {
        self.strings.get(word).map_or(0, |uses| uses.all)
    }

    /// Whether some script may hand this word to a function, whole or put together.
    pub fn is_given(&self, word: &str) -> bool {
        self.strings.get(word).is_some_and(|uses| uses.all > uses.passive)
            || self.pieces.iter().any(|piece| word.contains(piece.as_str()))
    }
}
