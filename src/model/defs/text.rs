//! Text in two languages, and messages that are put into words only when someone reads them.

use super::{Defs, Lang, Str, Value, limits};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Text {
    pub en: Str,
    pub zh: Str,
}

impl Text {
    pub fn plain(text: &str) -> Self {
        Self { en: text.into(), zh: text.into() }
    }

    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.zh)
    }

    pub fn has_holes(&self) -> bool {
        [&self.en, &self.zh].iter().any(|text| holes(text).next().is_some())
    }

    /// Whether a typed word is this name in either language. `_` may stand for a space.
    pub fn is(&self, word: &str) -> bool {
        let fold = |c: char| if c == ' ' { '_' } else { c.to_ascii_lowercase() };
        [&self.en, &self.zh].iter().any(|name| name.chars().map(fold).eq(word.chars().map(fold)))
    }
}

/// The argument that goes in each `{0}` or `{0:+}` of a text.
pub(crate) fn holes(text: &str) -> impl Iterator<Item = usize> {
    text.split('{').skip(1).filter_map(|rest| rest.split_once('}')?.0.trim_end_matches(":+").parse().ok())
}

/// The bytes that a card, a seat or a number is taken to need.
const ITEM: usize = 8;

impl Defs {
    /// About how many bytes a message has once it is filled in, which may be far more than it holds.
    pub fn size_of_message(&self, key: &str, args: &[Value]) -> usize {
        let sizes: smallvec::SmallVec<[usize; 6]> = args.iter().map(|arg| self.size_of(arg)).collect();
        let filled = |text: &str| {
            holes(text)
                .filter_map(|index| sizes.get(index))
                .fold(text.len(), |sum, size| sum.saturating_add(*size))
        };
        let largest = sizes.iter().copied().max().unwrap_or(0);
        // Finding the holes is only worth it where they could add up to much.
        let size = |text: &str| {
            if largest.saturating_mul(text.len()) < 10_000 {
                text.len() + sizes.iter().sum::<usize>()
            } else {
                filled(text)
            }
        };
        self.texts.get(key).map_or_else(|| size(key), |text| size(&text.en).max(size(&text.zh)))
    }

    /// The size of the arguments of a message that is sure to be within the limit, whatever its text.
    #[inline]
    pub fn size_if_short(&self, key: &str, args: &[&Value]) -> Option<usize> {
        let mut size = 0;
        for arg in args {
            size += match arg {
                Value::List(_) | Value::Map(_) | Value::Message(_) => return None,
                _ if arg.is_small() => ITEM,
                _ => self.size_of(arg),
            };
        }
        // A hole takes three bytes of its text.
        let text = self.longest_text.max(key.len());
        (text < 4000 && key.len() < 100 && text + text / 3 * size < limits::MESSAGE_BYTES).then_some(size)
    }

    pub fn size_of(&self, value: &Value) -> usize {
        match value {
            Value::Text(text) => text.len(),
            Value::Message(message) => self.size_of_message(&message.key, &message.args),
            Value::Seats(seats) => ITEM * seats.len(),
            Value::Card(Some(card)) => ITEM * (1 + card.real.len()),
            Value::Cards(cards) => ITEM * cards.ids.len(),
            Value::Play(play) => ITEM * play.cards.len(),
            Value::List(items) => {
                items.iter().fold(0, |sum, item| sum.saturating_add(2 + self.size_of(item)))
            }
            Value::Map(items) => {
                items.iter().fold(0, |sum, (key, item)| sum.saturating_add(key.len() + self.size_of(item)))
            }
            _ => ITEM,
        }
    }
}

/// A key of the game's `[text]` table, with values for its `{0}`, `{1}` and so on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Message {
    pub key: Str,
    pub args: Vec<Value>,
}

impl Message {
    pub fn new<const N: usize>(key: &str, args: [Value; N]) -> Self {
        Self { key: key.into(), args: args.into() }
    }

    /// The arguments that its text has a hole for, in either language. The rest are not for its readers.
    pub fn shown_args<'a>(&'a self, defs: &Defs) -> impl Iterator<Item = &'a Value> + use<'a> {
        let holes: Vec<usize> =
            [Lang::En, Lang::Zh].into_iter().flat_map(|lang| holes(defs.template(&self.key, lang))).collect();
        self.args.iter().enumerate().filter(move |(index, _)| holes.contains(index)).map(|(_, arg)| arg)
    }

    /// Whether a script's string is meant as a key, and not as words to show as they are.
    pub fn looks_like_key(text: &str) -> bool {
        !text.is_empty()
            && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
    }
}
