//! What the page needs to know of a game's rules: the words for its things, and how they look.

use serde_json::{Map, Value as Json, json};

use super::Catalog;
use super::catalog::Offered;
use crate::model::defs::{Family, Kind, Lang, Type, Value};
use crate::play::game::Rules;

/// The `rules` message.
pub(super) fn rules(rules: &Rules, catalog: &Catalog, lang: Lang) -> Json {
    let defs = rules.defs();
    let kinds = defs.kinds.iter().filter(|(_, _, kind)| !kind.plain).map(|(kind, id, def)| {
        let skills: Vec<_> = def.skills.iter().map(|&skill| defs.skills.name(skill)).collect();
        let words = def.attributes.iter().filter_map(|value| if let Value::Text(word) = value { Some(word) } else { None });
        let entry = json!({
            "name": def.name.get(lang),
            "text": def.text.get(lang),
            "family": (["card", "hero", "role"][def.family as usize]),
            "facts": defs.facts(kind, lang),
            "skills": skills,
            "looks": def.groups.iter().chain(words).filter(|word| defs.looks.find(word).is_some()).collect::<Vec<_>>(),
        });
        (id.to_string(), entry)
    });
    let skills = defs.skills.iter().filter(|(_, _, skill)| !skill.rule).map(|(_, id, skill)| {
        let tags = skill.tags.iter().filter_map(|tag| defs.tags.get(tag)).map(|name| name.get(lang));
        let facts: Vec<_> = tags.filter(|name| !name.is_empty()).collect();
        (
            id.to_string(),
            json!({ "name": skill.name.get(lang), "text": skill.text.get(lang), "facts": facts }),
        )
    });
    let looks = defs.looks.iter().map(|(_, id, look)| {
        let address = |file: &Option<_>| Some(catalog.address(rules.file(file.as_ref()?)?));
        let (image, sound) = (address(&look.image), address(&look.sound));
        (id.to_string(), json!({ "color": look.color, "image": image, "sound": sound, "cue": look.cue, "size": look.size }))
    });
    let zones = defs.zones.iter().map(|(_, id, zone)| (id.to_string(), zone.name.get(lang).into()));
    json!({
        "type": "rules",
        "name": defs.name.get(lang),
        "about": defs.text.get(lang),
        "seat": defs.template("seat", lang),
        "cards": kinds.collect::<Map<_, _>>(),
        "skills": skills.collect::<Map<_, _>>(),
        "zones": zones.collect::<Map<_, _>>(),
        "looks": looks.collect::<Map<_, _>>(),
    })
}

/// What can be chosen for a table of a game.
pub(super) fn choices(id: &str, offered: &Offered, rules: &Rules, catalog: &Catalog, lang: Lang) -> Json {
    let defs = rules.defs();
    let packs = offered.packs.iter().map(|(id, pack)| {
        let chosen = defs.units.iter().any(|unit| unit == id);
        json!({ "id": id, "name": pack.name.get(lang), "about": pack.about.get(lang), "chosen": chosen })
    });
    let options = defs.options.iter().map(|(_, id, option)| {
        let value = match &option.value {
            Value::Bool(flag) => json!(flag),
            Value::Int(number) => json!(number),
            Value::Text(word) => json!(word),
            _ => Json::Null,
        };
        let words = if let Type::Choice(words) = &option.ty { &words[..] } else { &[] };
        let choices: Vec<_> =
            words.iter().map(|word| json!({ "id": word, "name": defs.label(word, lang) })).collect();
        let name =
            Some(option.text.get(lang)).filter(|text| !text.is_empty()).unwrap_or(option.name.get(lang));
        json!({ "id": id, "name": name, "value": value, "choices": choices })
    });
    let is_hero = |kind: &(_, _, &Kind)| {
        kind.2.family == Family::Hero && defs.cards.iter().any(|face| face.kind == kind.0)
    };
    let heroes = defs
        .kinds
        .iter()
        .filter(is_hero)
        .map(|(_, id, hero)| json!({ "id": id, "name": hero.name.get(lang) }));
    let seated = catalog.heroes.iter().filter_map(|hero| Some(defs.kinds.name(defs.hero(hero).ok()?)));
    let [least, usual, most] = defs.players;
    json!({
        "id": id,
        "name": defs.name.get(lang),
        "about": defs.text.get(lang),
        "players": { "least": least, "usual": usual, "most": most },
        "seat": defs.seat + 1,
        "bots": if defs.bot.answer.is_some() { &["rule", "search", "random"][..] } else { &["random", "search"] },
        "packs": packs.collect::<Vec<_>>(),
        "options": options.collect::<Vec<_>>(),
        "heroes": heroes.collect::<Vec<_>>(),
        "seated_heroes": seated.collect::<Vec<_>>(),
    })
}
