//! Operators, and comparisons with a word that the other side can never be.

use rhai::{Dynamic, Expr, Position};

use super::Inference;
use super::kinds::{Known, Vocabulary};
use crate::load::script::api::On;
use crate::load::script::functions::span_at;
use crate::model::defs::{Str, Suit};
use crate::model::diag::{Problem, Span, words};

/// The reasons that the engine gives its own moves.
const REASONS: [&str; 4] = ["draw", "discard", "gain", "move"];

impl<'a> Inference<'a> {
    pub(super) fn operator(&mut self, sign: &str, sides: [&'a Expr; 2], position: Position) -> Known {
        let known = sides.map(|side| self.expr(side));
        for (own, other) in [(0, 1), (1, 0)] {
            // A property that is compared with a word has been checked by its name.
            let is_checked = own == 0
                && matches!(sides[own], Expr::Dot(..))
                && !matches!(known[own], Known::Word(Vocabulary::Zone | Vocabulary::Reason));
            if let ("==" | "!=", Expr::StringConstant(word, position), false) =
                (sign, sides[other], is_checked)
            {
                self.check_word(&known[own], &word.into(), *position);
            }
        }
        self.combine(sign, known, position)
    }

    pub(super) fn combine(&mut self, sign: &str, sides: [Known; 2], position: Position) -> Known {
        let is_equality = ["==", "!="].contains(&sign);
        let compares = is_equality || ["<", "<=", ">", ">="].contains(&sign);
        let [left, right] = &sides;
        let has_number = left.is_number() || right.is_number();
        let is_thing = |side: &Known| side.receiver().is_some_and(|on| on != On::Array);
        let is_odd = |side: &Known| is_thing(side) || compares && (side.is_text() || *side == Known::Bool);
        let problem = if let Some(set) = sides.iter().find(|side| side.is_set()).filter(|_| has_number) {
            Problem::new(words::set_as_number(set.noun())).help(words::help_len())
        } else if has_number && sides.iter().any(is_odd) && !is_equality {
            Problem::new(words::wrong_operands(sign, format!("{} and {}", left.noun(), right.noun())))
        } else if has_number && sides.iter().any(is_odd)
            || is_equality && left.is_text() && is_thing(right)
            || is_equality && right.is_text() && is_thing(left) && *left != Known::Other(On::Card)
        {
            let problem = Problem::new(words::never_equal(left.noun(), right.noun()));
            match left {
                Known::Other(On::Answer) => Problem::new(words::answer_is_not_word()),
                _ if *right == Known::Other(On::Card) && left.is_text() => {
                    problem.help(words::help_card_first())
                }
                _ => problem,
            }
        } else {
            return match sides {
                _ if compares => Known::Bool,
                _ if sign.starts_with("..") => Known::Dynamic,
                [Known::Int, Known::Int] => Known::Int,
                [Known::Map, Known::Map] => Known::Map,
                [left, right] if left.is_number() && right.is_number() => Known::Fraction,
                [set, _] if set.is_set() && ["+", "-", "&"].contains(&sign) => set,
                [text, other] if text.is_text() && other.is_text() && sign == "+" => Known::Text,
                _ => Known::Dynamic,
            };
        };
        self.report(problem, position);
        Known::Dynamic
    }

    /// One key of a `switch`.
    pub(super) fn key(&mut self, known: &Known, key: &Dynamic, position: Position) {
        match known {
            Known::Letter if key.is_string() => {
                let problem =
                    Problem::new(words::letter_is_not_text(key)).help(words::help_single_quotes(key));
                self.warn_at_word(problem, &key.to_string(), position);
            }
            Known::Other(on) if key.is_string() && *on != On::Array => {
                let problem =
                    Problem::new(words::switch_on_thing(on.noun())).help(words::help_switch_on_text());
                self.warn_at_word(problem, &key.to_string(), position);
            }
            _ => self.check_word(known, key, position),
        }
    }

    /// A pack that is not loaded may have other words, so this is only a warning.
    pub(super) fn check_word(&mut self, known: &Known, word: &Dynamic, position: Position) {
        let (Known::Word(vocabulary), Ok(word)) = (known, word.as_immutable_string_ref()) else { return };
        let (defs, word) = (self.defs, word.as_str());
        let (what, all): (&str, Vec<&str>) = match vocabulary {
            Vocabulary::Zone => ("zone", defs.zones.names().map(Str::as_str).collect()),
            Vocabulary::Phase => ("phase", defs.phases.names().map(Str::as_str).collect()),
            Vocabulary::Stage => ("stage", defs.stages.names().map(Str::as_str).collect()),
            Vocabulary::Suit => ("suit", Suit::ALL.into_iter().chain([Suit::Trump]).map(Suit::id).collect()),
            Vocabulary::Color => ("color", vec!["red", "black"]),
            Vocabulary::Choice(name, all) => (name, all.iter().map(Str::as_str).collect()),
            Vocabulary::Reason if self.literals.is_given(word) => return,
            Vocabulary::Reason => {
                let worded = defs.texts.names().filter_map(|key| key.strip_prefix("move_"));
                ("reason", worded.chain(REASONS).collect())
            }
        };
        if !word.is_empty() && !all.contains(&word) {
            let problem = Problem::unknown(what, word, all);
            let problem = if *vocabulary == Vocabulary::Reason { problem.only_near_names() } else { problem };
            self.warn_at_word(problem, word, position);
        }
    }

    /// Rhai keeps no place for the words of a constant array or of a `switch`, which follow `position`.
    fn warn_at_word(&mut self, problem: Problem, word: &str, position: Position) {
        let Some(start) =
            span_at(self.sources, self.body.file, position).filter(|_| self.body.trial_depth == 0)
        else {
            return;
        };
        let (rest, quoted) = (&self.sources.text(start.file)[start.start as usize..], format!("\"{word}\""));
        let at = rest[..rest.floor_char_boundary(4000)].find(&quoted).map(|at| at + start.start as usize);
        let span = at.map_or(start, |at| Span::new(start.file, at..at + quoted.len()));
        self.problems.push(problem.at(span).warning());
    }
}
