//! The things that a game declares, as suggestions.

use super::Suggestion;
use crate::load::EFFECTS;
use crate::model::defs::{Defs, Event, Lang, Name, Topic};
use crate::model::diag::words::phrasebook::description;

/// With `by_name`, the word is the Chinese name where there is one.
pub(super) fn named(defs: &Defs, topics: &[Topic], lang: Lang, by_name: bool) -> Vec<Suggestion> {
    let suggestion = |name: &Name| {
        let (id, chinese) = (name.id.to_string(), name.name.zh.to_string());
        let is_clear = || defs.names.find(topics, &chinese).is_some_and(|first| first.id == name.id);
        let (word, twin, detail) = match by_name && !chinese.is_ascii() && is_clear() {
            true => (chinese, id.clone(), id),
            false => (id, chinese, name.name.get(lang).to_owned()),
        };
        Suggestion {
            word,
            twin,
            detail,
            about: about(defs, name, lang).unwrap_or_default(),
            declared_at: Some(name.span),
        }
    };
    defs.names.of(topics).map(suggestion).collect()
}

fn about(defs: &Defs, Name { topic, id, .. }: &Name, lang: Lang) -> Option<String> {
    let with_fields = |event: &Event| {
        let fields: Vec<&str> = event.fields.names().map(|name| name.as_str()).collect();
        format!("{}\n({})", event.text.get(lang), fields.join(", "))
    };
    Some(match topic {
        Topic::Skill => defs.skills.get(id)?.text.get(lang).to_owned(),
        Topic::Card | Topic::Hero | Topic::Role => {
            let kind = defs.kinds.find(id)?;
            format!("{}\n{}", defs.facts(kind, lang).join(" · "), defs.kinds[kind].text.get(lang))
        }
        Topic::Variable => defs.vars.get(id)?.slot.text.get(lang).to_owned(),
        Topic::Option => defs.options.get(id)?.text.get(lang).to_owned(),
        Topic::Attribute => defs.attributes.get(id)?.text.get(lang).to_owned(),
        Topic::Timing | Topic::Query => with_fields(&defs.events[defs.timings.get(id)?.event]),
        Topic::Event | Topic::Effect => defs.events.get(id).map(with_fields).or_else(|| {
            let effect = EFFECTS.iter().find(|effect| effect.name == id)?;
            Some(format!("{}\n({})", description(effect.doc, lang), effect.arguments.join(", ")))
        })?,
        _ => return None,
    })
}

/// The ids that a pattern may have, the commonest first.
pub(crate) fn pattern_words(defs: &Defs) -> Vec<&str> {
    let zones = defs
        .zones
        .iter()
        .filter(|(zone, ..)| *zone == crate::model::defs::core::HAND || defs.held.contains(zone));
    let own =
        defs.names.of(&[Topic::Group]).chain(defs.names.of(&[Topic::Card])).map(|name| name.id.as_str());
    zones
        .map(|(_, id, _)| id.as_str())
        .chain(["red", "black", "spade", "heart", "club", "diamond"])
        .chain(own)
        .collect()
}

pub(super) fn patterns(defs: &Defs, lang: Lang) -> Vec<Suggestion> {
    let plain = |id: &str| Suggestion {
        word: id.to_owned(),
        detail: defs.label(id, lang).to_owned(),
        twin: defs.label(id, Lang::Zh).to_owned(),
        ..Suggestion::default()
    };
    named(defs, &[Topic::Card], lang, false)
        .into_iter()
        .chain(pattern_words(defs).into_iter().map(plain))
        .collect()
}

pub(super) fn words<S: ToString>(words: impl IntoIterator<Item = S>) -> Vec<Suggestion> {
    words.into_iter().map(|word| Suggestion { word: word.to_string(), ..Suggestion::default() }).collect()
}
