//! What can be chosen for a table of a game, as `/api/games` gives it.

use serde::Serialize;

use super::offered::Offered;
use crate::model::defs::{Defs, Family, Lang, SeatCounts, Slot, Str, Type, Value};

#[derive(Serialize)]
pub(crate) struct Choices {
    id: Str,
    name: Str,
    about: Str,
    players: SeatCounts,
    seat: usize,
    bots: &'static [&'static str],
    packs: Vec<PackChoice>,
    options: Vec<OptionChoice>,
    heroes: Vec<Choice>,
    seated_heroes: Vec<Str>,
}

#[derive(Serialize)]
struct Choice {
    id: Str,
    name: Str,
}

#[derive(Serialize)]
struct PackChoice {
    id: Str,
    name: Str,
    about: Str,
    chosen: bool,
}

#[derive(Serialize)]
struct OptionChoice {
    id: Str,
    name: Str,
    value: serde_json::Value,
    choices: Vec<Choice>,
}

impl Choices {
    pub(super) fn new(
        id: &str,
        rules: &crate::play::game::Rules,
        game: &Offered,
        seated: &[String],
        lang: Lang,
    ) -> Self {
        let defs = rules.defs();
        let packs = game.packs.iter().map(|(id, pack)| PackChoice {
            id: id.into(),
            name: pack.name.get(lang).into(),
            about: pack.about.get(lang).into(),
            chosen: rules.bundle.0.iter().any(|unit| unit.id == *id && !unit.lends_only),
        });
        let heroes = defs.kinds.iter().filter(|&(hero, _, kind)| {
            kind.family == Family::Hero && defs.cards.iter().any(|face| face.kind == hero)
        });
        let seated = seated.iter().filter_map(|hero| defs.hero(hero).ok());
        Self {
            id: id.into(),
            name: defs.name.get(lang).into(),
            about: defs.text.get(lang).into(),
            players: defs.players,
            seat: defs.seat + 1,
            bots: if defs.bot.answer.is_some() {
                &["rule", "search", "random"]
            } else {
                &["random", "search"]
            },
            packs: packs.collect(),
            options: defs
                .options
                .iter()
                .map(|(_, id, option)| option_choice(defs, id, option, lang))
                .collect(),
            heroes: heroes
                .map(|(_, id, hero)| Choice { id: id.clone(), name: hero.name.get(lang).into() })
                .collect(),
            seated_heroes: seated.map(|hero| defs.kinds.name(hero).clone()).collect(),
        }
    }
}

pub(crate) fn scalar(value: &Value) -> serde_json::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Text(word) => word.as_str().into(),
        _ => serde_json::Value::Null,
    }
}

fn option_choice(defs: &Defs, id: &Str, option: &Slot, lang: Lang) -> OptionChoice {
    let value = scalar(&option.value);
    let words = if let Type::Choice(words) = &option.ty { &words[..] } else { &[] };
    let name = if option.text.get(lang).is_empty() { &option.name } else { &option.text };
    OptionChoice {
        id: id.clone(),
        name: name.get(lang).into(),
        value,
        choices: words
            .iter()
            .map(|word| Choice { id: word.clone(), name: defs.label(word, lang).into() })
            .collect(),
    }
}
