//! The catalogue of all that paiju itself says. Each entry is a function, whose name is its code:
//! `name(arguments) = "English", "中文";`. In the Chinese, `{name:t}` puts an argument that is English through the phrasebook.
//!
//! What a game says at the table is in its own `[text]`, which starts from `prelude.toml`.

macro_rules! sentences {
    ($($code:ident($($argument:ident),*) = $en:literal, $zh:literal;)*) => {$(
        pub(crate) fn $code($($argument: impl $crate::model::diag::sentence::Argument),*) -> $crate::model::diag::Sentence {
            static PHRASE: $crate::model::diag::sentence::Phrase = $crate::model::diag::sentence::Phrase {
                code: stringify!($code),
                names: &[$(stringify!($argument)),*],
                texts: [$en, $zh],
            };
            $crate::model::diag::Sentence::new(&PHRASE, vec![$($argument.into_filling()),*])
        }
    )*};
}

mod console;
mod files;
mod manual;
pub(crate) mod phrasebook;
mod playing;
mod rooms;
mod scripts;
mod studies;
mod studio;
mod test_files;
mod toml;
mod trace;
mod usage;

pub(crate) use self::{
    console::*, files::*, manual::*, playing::*, rooms::*, scripts::*, studies::*, studio::*, test_files::*,
    toml::*, trace::*, usage::*,
};
