//! What the page needs to know of a game's rules: the words for its things, and how they look.

use indexmap::IndexMap;
use serde::Serialize;

use super::Services;
use crate::model::defs::{Defs, Kind, KindId, Lang, Media, Seat, Skill, Str, Value};
use crate::play::game::Rules;

/// The `rules` message.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Glossary {
    name: Str,
    about: Str,
    how_to_play: Vec<Str>,
    seat: Str,
    cards: IndexMap<Str, CardEntry>,
    skills: IndexMap<Str, SkillEntry>,
    zones: IndexMap<Str, Str>,
    looks: IndexMap<Str, LookEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    teams: Vec<TeamEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct CardEntry {
    name: Str,
    text: Str,
    family: &'static str,
    facts: Vec<String>,
    skills: Vec<Str>,
    /// The ids of the looks that apply to it, nearest first.
    looks: Vec<Str>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct TeamEntry {
    id: Str,
    name: Str,
    /// Those that start in it.
    seats: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct SkillEntry {
    name: Str,
    text: Str,
    facts: Vec<Str>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct LookEntry {
    color: Option<Str>,
    image: Option<String>,
    sound: Option<String>,
    cue: Option<Str>,
    size: Option<Str>,
    layout: Option<Str>,
    corner: Option<Str>,
    state: Option<Str>,
    direction: Option<Str>,
    score_sheet: bool,
    slots: Vec<SlotEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct SlotEntry {
    name: Str,
    /// The ids of the cards that go there.
    cards: Vec<Str>,
}

impl Glossary {
    pub fn new(rules: &Rules, services: &dyn Services, lang: Lang) -> Self {
        let defs = rules.defs();
        let kinds = defs.kinds.iter().filter(|(_, _, kind)| !kind.plain);
        let skills = defs.skills.iter().filter(|(_, _, skill)| !skill.rule);
        let address = |media: &Option<Media>| services.address(rules, media.as_ref()?);
        let slot = |group: &Str| SlotEntry {
            name: defs.label(group, lang).into(),
            cards: defs
                .groups
                .get(group)
                .into_iter()
                .flatten()
                .map(|&kind| defs.kinds.name(kind).clone())
                .collect(),
        };
        let looks = defs.looks.iter().map(|(_, id, look)| {
            let entry = LookEntry {
                color: look.color.clone(),
                image: address(&look.image),
                sound: address(&look.sound),
                cue: look.cue.clone(),
                size: look.size.clone(),
                layout: look.layout.clone(),
                corner: look.corner.clone(),
                state: look.state.clone(),
                direction: look.direction.clone(),
                score_sheet: look.score_sheet,
                slots: look.slots.iter().map(slot).collect(),
            };
            (id.clone(), entry)
        });
        let teams = defs.teams.iter().map(|(_, id, team)| TeamEntry {
            id: id.clone(),
            name: team.name.get(lang).into(),
            seats: (0..defs.players.most).map(Seat::at).filter(|&seat| team.seats.has(seat)).collect(),
        });
        Self {
            teams: teams.collect(),
            name: defs.name.get(lang).into(),
            about: defs.text.get(lang).into(),
            how_to_play: defs.how_to_play.iter().map(|text| text.get(lang).into()).collect(),
            seat: defs.template("seat", lang).into(),
            cards: kinds.map(|(kind, id, def)| (id.clone(), card_entry(defs, kind, def, lang))).collect(),
            skills: skills.map(|(_, id, skill)| (id.clone(), skill_entry(defs, skill, lang))).collect(),
            zones: defs.zones.iter().map(|(_, id, zone)| (id.clone(), zone.name.get(lang).into())).collect(),
            looks: looks.collect(),
        }
    }
}

fn card_entry(defs: &Defs, id: KindId, kind: &Kind, lang: Lang) -> CardEntry {
    let words = kind
        .attributes
        .iter()
        .filter_map(|value| if let Value::Text(word) = value { Some(word) } else { None });
    CardEntry {
        name: kind.name.get(lang).into(),
        text: kind.text.get(lang).into(),
        family: kind.family.id(),
        facts: defs.facts(id, lang),
        skills: kind.skills.iter().map(|&skill| defs.skills.name(skill).clone()).collect(),
        looks: kind
            .groups
            .iter()
            .chain(words)
            .filter(|word| defs.looks.find(word).is_some())
            .cloned()
            .collect(),
    }
}

fn skill_entry(defs: &Defs, skill: &Skill, lang: Lang) -> SkillEntry {
    let tags = skill.tags.iter().filter_map(|tag| defs.tags.get(tag)).map(|name| name.get(lang));
    SkillEntry {
        name: skill.name.get(lang).into(),
        text: skill.text.get(lang).into(),
        facts: tags.filter(|name| !name.is_empty()).map(Str::from).collect(),
    }
}
