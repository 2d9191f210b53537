//! Chinese for the English that is not a sentence of the catalogue: the nouns and the libraries'
//! messages that fill its holes, and the descriptions in the reference and in `--help`.
//!
//! A line is the English, a tab, and the Chinese. `{}` in the English stands for any text, which
//! the Chinese takes as it is with `{0}`, or put into Chinese in its turn with `{0:t}`.

use std::sync::LazyLock;

use indexmap::IndexMap;

use crate::model::diag::Lang;

type Book = IndexMap<&'static str, &'static str>;

static TERMS: LazyLock<Book> = LazyLock::new(|| read(include_str!("terms.tsv")));
pub(crate) static DESCRIPTIONS: LazyLock<Book> = LazyLock::new(|| read(include_str!("descriptions.tsv")));

/// A longer text is a user's own, and no term.
const LONGEST_TERM: usize = 300;

fn read(text: &'static str) -> Book {
    text.lines().filter_map(|line| line.split_once('\t')).collect()
}

pub(crate) fn description(english: &str, lang: Lang) -> &str {
    DESCRIPTIONS.get(english).filter(|_| lang == Lang::Zh).map_or(english, |chinese| chinese)
}

pub(crate) fn term(english: &str, lang: Lang) -> String {
    if lang == Lang::En || english.len() > LONGEST_TERM {
        return english.to_owned();
    }
    if let Some(chinese) = TERMS.get(english) {
        return (*chinese).to_owned();
    }
    let found = TERMS.iter().find_map(|(shape, chinese)| Some((captures(shape, english)?, chinese)));
    let Some((pieces, chinese)) = found else { return english.to_owned() };
    fill_holes(chinese, lang, |number| {
        pieces.get(number.parse::<usize>().ok()?).map(|piece| (*piece).to_owned())
    })
}

/// Fills each `{NAME}` and `{NAME:t}` that has a filling. Other braces stay.
pub(in crate::model::diag) fn fill_holes(
    text: &str,
    lang: Lang,
    filling: impl Fn(&str) -> Option<String>,
) -> String {
    let mut pieces = text.split('{');
    let mut words = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let filled = piece.split_once('}').and_then(|(hole, rest)| match hole.strip_suffix(":t") {
            Some(name) => Some(term(&filling(name)?, lang) + rest),
            None => Some(filling(hole)? + rest),
        });
        words += &filled.unwrap_or_else(|| format!("{{{piece}"));
    }
    words
}

/// What each `{}` of a shape stands for in a text: the shortest that lets the rest fit.
fn captures<'a>(shape: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let Some((before, after)) = shape.split_once("{}") else { return (shape == text).then(Vec::new) };
    let text = text.strip_prefix(before)?;
    let mut ends = text.char_indices().map(|(at, c)| at + c.len_utf8());
    ends.find_map(|end| Some([vec![&text[..end]], captures(after, &text[end..])?].concat()))
}
