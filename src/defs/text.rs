//! Text in two languages, and messages that are put into words only when someone reads them.

use serde::{Deserialize, Serialize};

use super::{Str, Value};

/// The language of views, logs and prompts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Simplified Chinese.
    Zh,
}

impl Lang {
    pub(crate) fn pick<T>(self, en: T, zh: T) -> T {
        match self {
            Self::En => en,
            Self::Zh => zh,
        }
    }
}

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
        [&self.en, &self.zh]
            .iter()
            .any(|text| text.split('{').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit())))
    }

    /// Whether a typed word is this name in either language. `_` may stand for a space.
    pub fn is(&self, word: &str) -> bool {
        let fold = |c: char| if c == ' ' { '_' } else { c.to_ascii_lowercase() };
        [&self.en, &self.zh].iter().any(|name| name.chars().map(fold).eq(word.chars().map(fold)))
    }
}

/// A key of the game's `[text]` table, with values for its `{0}`, `{1}` and so on.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Message {
    pub key: Str,
    pub args: Vec<Value>,
}

impl Message {
    pub fn new<const N: usize>(key: &str, args: [Value; N]) -> Self {
        Self { key: key.into(), args: args.into() }
    }

    /// Whether a script's string is meant as a key, and not as words to show as they are.
    pub fn looks_like_key(text: &str) -> bool {
        !text.is_empty()
            && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
    }
}
