//! Splitting a typed line into words.

use crate::engine::Question;
use crate::model::defs::Str;
use crate::model::diag::ascii_twin;

/// The words of a line, with full-width punctuation made plain and `->` a word of its own. What is
/// in quotes stays as it is, with them.
pub(super) fn words_of(text: &str) -> Vec<String> {
    let (mut words, mut rest) = (Vec::new(), text);
    loop {
        let opening = rest.char_indices().find(|&(_, c)| c == '"' || c == '“');
        let quoted = opening.and_then(|(at, mark)| Some((at, read_quoted(&rest[at..], mark)?)));
        let plain: String = rest[..quoted.as_ref().map_or(rest.len(), |(at, _)| *at)]
            .chars()
            .map(|c| ascii_twin(c).unwrap_or(c))
            .collect();
        let spaced = plain
            .replace(',', " ")
            .replace("targets=", "->")
            .replace("target=", "->")
            .replace('→', "->")
            .replace("->", " -> ");
        words.extend(spaced.split_whitespace().map(str::to_owned));
        let Some((at, (word, length))) = quoted else { return words };
        rest = &rest[at + length..];
        let way = if rest.starts_with('#') { rest.split_whitespace().next().unwrap_or_default() } else { "" };
        rest = &rest[way.len()..];
        words.push(format!("{}{way}", quote(&word)));
    }
}

/// What is inside the quotes that a text starts with, and how many bytes they take.
pub(super) fn read_quoted(text: &str, mark: char) -> Option<(String, usize)> {
    if mark == '“' {
        let (inside, rest) = text[mark.len_utf8()..].split_once('”')?;
        return Some((inside.to_owned(), text.len() - rest.len()));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    Some((strings.next()?.ok()?, strings.byte_offset()))
}

pub(super) fn quote(word: &str) -> String {
    serde_json::Value::from(word).to_string()
}

pub(super) fn unquote(word: &str) -> Option<String> {
    serde_json::from_str(word.strip_prefix('"').map(|_| word)?).ok()
}

/// A line as it is read.
pub(crate) fn normalize(text: &str) -> String {
    words_of(text).join(" ")
}

/// Splits `knack#2` into the verb and which of its offers is meant.
pub(crate) fn split_way(word: &str) -> (&str, Option<u16>) {
    match word.rsplit_once('#').map(|(verb, way)| (verb, way.parse())) {
        Some((verb, Ok(way))) if !verb.is_empty() => (verb, Some(way)),
        _ => (word, None),
    }
}

/// Makes one word of any run that spells a verb, an option or a group with spaces or signs in it.
pub(super) fn join_phrases(question: &Question, words: &mut Vec<String>) {
    let forms = question
        .offers
        .iter()
        .flat_map(|offer| [&offer.form.verb].into_iter().chain(&offer.tail().options).chain(offer.groups()));
    let mut phrases: Vec<(&Str, Vec<String>)> = forms
        .filter(|id| !id.chars().all(|c| c.is_alphanumeric() || c == '_'))
        .map(|id| (id, words_of(id)))
        .collect();
    phrases.retain(|(id, parts)| parts.iter().any(|part| part != "->") && parts[..] != [id.as_str()]);
    phrases.sort_by_key(|(_, parts)| std::cmp::Reverse(parts.len()));
    for (id, parts) in phrases {
        let spells =
            |run: &[String]| run.iter().zip(&parts).all(|(word, part)| word.eq_ignore_ascii_case(part));
        if let Some(at) = words.windows(parts.len()).position(spells) {
            words.splice(at..at + parts.len(), [quote(id)]);
        }
    }
}
