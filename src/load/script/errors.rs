//! Rhai's errors in a designer's words, at the right line of the right file.

use rhai::{EvalAltResult, LexError, ParseError, ParseErrorType, Position};

use super::dialect::FORBIDDEN;
use super::functions::{Functions, plain_name, span_at};
use super::receiver::On;
use crate::engine::{Flow, Stop};
use crate::model::defs::limits;
use crate::model::diag::{FileId, Problem, Sentence, Sources, Span, words};

/// What a message calls a value of one of Rhai's types.
pub(super) fn type_noun(name: &str) -> String {
    match name.trim() {
        "()" => "nothing".to_owned(),
        "i64" => "a number".to_owned(),
        "f64" => "a fraction".to_owned(),
        "char" => "a letter".to_owned(),
        "bool" => "true or false".to_owned(),
        "Fn" => "a function".to_owned(),
        name if name.contains("string") || name.contains("String") => "text".to_owned(),
        name if name.contains("ange") => "a range".to_owned(),
        name if name.contains("Option<") => On::Card.noun().to_owned(),
        name if name.contains("SmallVec") => On::Seats.noun().to_owned(),
        name if let Some(on) = On::named(name) => on.noun().to_owned(),
        name if name.contains("CharsStream") => "the letters of a text".to_owned(),
        name => {
            let name = name.trim_end_matches('>').rsplit("::").next().unwrap_or(name);
            format!("{} {name}", if name.starts_with(['A', 'E', 'O', 'a']) { "an" } else { "a" })
        }
    }
}

/// Moves the pointer on to the string that the message quotes, if that follows closely.
pub(super) fn sharpen(mut problem: Problem, sources: &Sources) -> Problem {
    if let (Some(span), Some(name)) = (problem.span, problem.message.subject()) {
        let rest = sources.text(span.file)[span.start as usize..].lines().next().unwrap_or("");
        if let Some(at) = rest.find(&format!("\"{name}\"")).map(|at| at + span.start as usize) {
            let end = at + name.len() + 2;
            problem.span = Some(Span::new(span.file, at..end));
        }
    }
    problem
}

pub(super) fn syntax(error: &ParseError, file: FileId, sources: &Sources) -> Problem {
    let span = span_at(sources, file, error.position()).unwrap_or(Span::new(file, 0..0));
    let word = &sources.text(file)[span.start as usize..span.end as usize];
    let reserved = || Problem::new(words::reserved_word(word)).help(words::help_not_reserved(word));
    let is_word = word.starts_with(|c: char| c.is_ascii_alphabetic());
    let problem = match (FORBIDDEN.iter().find(|forbidden| forbidden.0 == word), error.err_type()) {
        (Some((word, why)), _) => Problem::new(words::forbidden_word(word)).help(why()),
        (_, ParseErrorType::Reserved(_) | ParseErrorType::BadInput(LexError::ImproperSymbol(..)))
            if is_word =>
        {
            reserved()
        }
        (
            _,
            ParseErrorType::VariableExpected
            | ParseErrorType::PropertyExpected
            | ParseErrorType::FnMissingName,
        ) if is_word => reserved(),
        (_, ParseErrorType::ExprTooDeep) => Problem::new(words::nested_too_deep(limits::NESTING)),
        (_, ParseErrorType::MissingToken(token, why)) => Problem::new(words::expected_token(token, why)),
        (_, other) => Problem::new(words::script_syntax(other)),
    };
    sources.blame_full_width(problem.at(span), "//")
}

/// Why a handler that starts at `start` did not return. The step's own `stop` is trusted over
/// Rhai's error, which still tells where the script was.
pub(super) fn explain(
    flow: &Flow,
    functions: &Functions,
    start: Span,
    stop: Option<Stop>,
    error: Option<Box<EvalAltResult>>,
) -> Stop {
    if let Some(stop) = stop.clone().filter(|stop| !matches!(stop, Stop::Fault(_))) {
        return stop;
    }
    let sources = &flow.program.sources;
    let (mut file, mut trail, mut cause) = (start.file, Vec::new(), error.as_deref());
    while let Some(error) = cause {
        trail.extend(span_at(sources, file, error.position()));
        let EvalAltResult::ErrorInFunctionCall(name, _, inner, _) = error else { break };
        file = functions.find(name, file).map_or(file, |function| function.span.file);
        cause = Some(inner);
    }
    let stop = match (stop, cause) {
        (Some(stop), _) => stop,
        (None, Some(cause)) if flow.fuel.left() > 0 => describe(cause).into(),
        (None, _) => flow.out_of_fuel(),
    };
    let Stop::Fault(problem) = stop else { return stop };
    if trail.is_empty() && problem.span.is_none() {
        trail.push(start);
    }
    trail.into_iter().rev().fold(*problem, |problem, step| passing(problem, step, sources)).into()
}

/// A fault on its way out through a call. It gets that place if it has none, and if it is in a
/// game's file, it is told the first place in a pack that led there.
pub(super) fn passing(mut problem: Problem, call: Span, sources: &Sources) -> Problem {
    let Some(span) = problem.span else { return sharpen(problem.at(call), sources) };
    if span.file < call.file && problem.reached_from.is_none() {
        problem.reached_from = Some(call);
    }
    problem
}

/// Carries a sentence of ours out through Rhai.
pub(super) fn raise(sentence: Sentence) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(rhai::Dynamic::from(sentence), Position::NONE).into()
}

pub(super) fn too_deep() -> Problem {
    Problem::new(words::calls_too_deep(limits::CALL_DEPTH))
}

pub(super) fn too_long() -> Problem {
    Problem::new(words::string_too_long(limits::TEXT_BYTES))
}

pub(super) fn too_large() -> Problem {
    let (items, depth) = (limits::LIST_ITEMS, limits::NESTING);
    Problem::new(words::value_too_large(items, depth))
}

pub(super) fn captured_change(name: &str) -> Problem {
    Problem::new(words::captured_change(name)).help(words::help_use_variable())
}

pub(super) fn wrong_count() -> Problem {
    Problem::new(words::closure_arguments())
}

pub(super) fn not_a_condition(noun: &str) -> Problem {
    Problem::new(words::not_a_condition(noun)).help(words::help_say_condition())
}

fn describe(error: &EvalAltResult) -> Problem {
    let quoted = |text: &str, index| text.split('\'').nth(index).unwrap_or("").to_owned();
    Problem::new(match error {
        EvalAltResult::ErrorRuntime(value, _) => {
            value.clone().try_cast::<Sentence>().unwrap_or_else(|| words::thrown(value))
        }
        EvalAltResult::ErrorFunctionNotFound(signature, _) => {
            let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
            let types: Vec<String> =
                types.strip_suffix(')').unwrap_or(types).split(", ").map(type_noun).collect();
            match name {
                _ if super::functions::is_closure(name) => return wrong_count(),
                _ if let Some(name) = name.strip_prefix("get$") => words::no_property(&types[0], name),
                _ => words::wrong_operands(plain_name(name), types.join(" and ")),
            }
        }
        EvalAltResult::ErrorDotExpr(text, _) if text.starts_with("Unknown property") => {
            words::no_property(type_noun(&quoted(text, 3)), quoted(text, 1))
        }
        EvalAltResult::ErrorDotExpr(text, _) if text.starts_with("No writable") => {
            words::not_settable(quoted(text, 1), type_noun(&quoted(text, 3)))
        }
        EvalAltResult::ErrorMismatchDataType(wanted, given, _) if wanted == "bool" => {
            return not_a_condition(&type_noun(given));
        }
        EvalAltResult::ErrorMismatchDataType(wanted, given, _)
        | EvalAltResult::ErrorMismatchOutputType(wanted, given, _) => {
            words::expected_type(type_noun(wanted), type_noun(given))
        }
        EvalAltResult::ErrorStackOverflow(_) => return too_deep(),
        EvalAltResult::ErrorDataTooLarge(what, _) if what.contains("string") => return too_long(),
        EvalAltResult::ErrorDataTooLarge(..) => return too_large(),
        EvalAltResult::ErrorUnboundThis(_) => words::needs_this(),
        EvalAltResult::ErrorArrayBounds(count, index, _)
        | EvalAltResult::ErrorStringBounds(count, index, _) => words::no_item(index, count),
        EvalAltResult::ErrorIndexingType(types, _) => {
            let owner = type_noun(types.split(" [").next().unwrap_or(types));
            if types.contains("] = ") { words::item_not_settable(owner) } else { words::has_no_items(owner) }
        }
        EvalAltResult::ErrorFor(_) => words::cannot_loop_over("this"),
        EvalAltResult::ErrorAssignmentToConstant(..)
        | EvalAltResult::ErrorNonPureMethodCallOnConstant(..) => {
            return Problem::new(words::constant_changed()).help(words::help_let());
        }
        other => {
            let text = other.to_string();
            words::script_failed(without_inner_names(
                text.rsplit_once(" (line ").map_or(text.as_str(), |(cause, _)| cause),
            ))
        }
    })
}

/// One of Rhai's own messages, in the words that ours use.
fn without_inner_names(message: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || "_$".contains(c);
    let words = message.split_inclusive(|c| !is_in_name(c)).map(|piece| {
        let name = piece.trim_end_matches(|c| !is_in_name(c));
        let plain = match name {
            "i64" => "number",
            "f64" => "fraction",
            _ if super::functions::is_closure(name) => "closure",
            _ => plain_name(name.rsplit('$').next().unwrap_or(name)),
        };
        format!("{plain}{}", &piece[name.len()..])
    });
    words.collect()
}
