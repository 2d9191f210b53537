//! What the studio's forms offer, from the game's own declarations, and what a project's files say now.

use serde_json::{Value as Json, json};

use super::files::path_of;
use super::forms::as_json;
use super::{Studio, checking};
use crate::load::analysis::{pattern_words, understand};
use crate::load::{EFFECTS, Node};
use crate::model::defs::{Defs, Event, Family, Lang, Scope, Shown, Slot, Topic, Type, core};
use crate::model::diag::words::phrasebook::description;
use crate::model::diag::{Error, Sources};
use crate::play::host::{media, scalar};

struct Menus<'a> {
    defs: &'a Defs,
    root: &'a Node,
    lang: Lang,
}

impl Studio<'_> {
    pub(super) fn menus(&self, project: &str) -> Result<Json, Error> {
        let unit = self.project(project)?;
        let loaded = understand(&unit)?;
        let (defs, sources) = (&*loaded.program.defs, &loaded.program.sources);
        let mut documents = serde_json::Map::new();
        for place in unit.rule_files()?.iter().filter(|file| file.has_ending(".toml")) {
            let mut sources = Sources::default();
            let file = sources.add("", place.read()?.text);
            documents.insert(path_of(place), as_json(&Node::recover(&sources, file).0));
        }
        let plan = self.shop.catalog().plan_for(&unit);
        let rules = plan.as_ref().and_then(|plan| self.shop.catalog().preview(plan).ok());
        let looks = defs.looks.iter().map(|(_, id, look)| {
            let image = look.image.as_ref().filter(|image| media::file(&unit, sources, image).is_some());
            let address = image
                .zip(rules.as_ref())
                .and_then(|(_, rules)| self.shop.address(rules, rules.defs().looks.get(id)?.image.as_ref()?));
            (id.as_str(), json!({ "color": look.color, "image": address }))
        });
        let mut all = Menus { defs, root: &loaded.root, lang: self.lang }.all();
        all["looks"] = looks.collect();
        all["documents"] = documents.into();
        all["table"] = json!(plan.map(|plan| json!({ "game": plan.game, "packs": plan.packs })));
        all["mistakes"] = json!(checking::mistakes(&unit).in_lang(self.lang).diagnostics());
        Ok(all)
    }
}

impl Menus<'_> {
    /// `twin` is the Chinese name, which a file may have in place of the id.
    fn word(&self, topic: Topic, id: &str) -> Json {
        let name = |lang| self.defs.names.label(topic, id, lang);
        json!({ "id": id, "name": name(self.lang), "twin": name(Lang::Zh) })
    }

    fn words(&self, topic: Topic) -> Vec<Json> {
        self.defs
            .names
            .of(&[topic])
            .filter(|name| !name.name.en.is_empty())
            .map(|name| self.word(topic, &name.id))
            .collect()
    }

    fn tags(&self) -> Vec<Json> {
        let tag = |word: Json| {
            let is_forced = self.root["tag"][word["id"].as_str().unwrap_or("")]["forced"].flag();
            Self::with(word, json!({ "is_forced": is_forced }))
        };
        self.words(Topic::Tag).into_iter().map(tag).collect()
    }

    fn with(mut word: Json, more: Json) -> Json {
        if let (Some(word), Json::Object(more)) = (word.as_object_mut(), more) {
            word.extend(more);
        }
        word
    }

    fn plain(&self, id: &str) -> Json {
        match self.defs.name_of(id) {
            Some(name) => json!({ "id": id, "name": name.get(self.lang), "twin": name.zh }),
            None => self.word(Topic::Group, id),
        }
    }

    fn slot(&self, topic: Topic, id: &str, slot: &Slot) -> Json {
        let choices: Vec<Json> = if let Type::Choice(words) = &slot.ty {
            words.iter().map(|word| self.plain(word)).collect()
        } else {
            Vec::new()
        };
        let more = json!({ "text": slot.text.get(self.lang), "type": slot.ty.name(), "choices": choices, "usual": scalar(&slot.value) });
        Self::with(self.word(topic, id), more)
    }

    /// Those with no label are for scripts.
    fn fields(&self, event: &Event, skipped: usize) -> Vec<Json> {
        let labelled = event.fields.iter().skip(skipped).filter(|(_, id, slot)| {
            slot.ty != Type::Any && (self.root["label"]["field"][id].exists() || !self.has_labels())
        });
        labelled.map(|(_, id, slot)| self.slot(Topic::Field, id, slot)).collect()
    }

    /// A game that has given its verbs no labels has them all in the menus, by their ids.
    fn has_labels(&self) -> bool {
        self.defs.verb_effects().any(|(_, id, _)| self.root["label"]["effect"][id].exists())
    }

    fn timings(&self, topic: Topic) -> Vec<Json> {
        let timing = |mut word: Json| {
            let event = &self.defs.events[self.defs.timings.get(word["id"].as_str()?)?.event];
            let is_flag = event.fields.get("value").is_some_and(|value| value.ty == Type::Bool);
            word["is_flag"] = is_flag.into();
            Some(Self::with(
                word,
                json!({ "text": event.text.get(self.lang), "fields": self.fields(event, 0) }),
            ))
        };
        // They come in the order of their labels, the game's before the engine's.
        let mut all: Vec<Json> = self.words(topic).into_iter().filter_map(timing).collect();
        all.sort_by_cached_key(|word| {
            let at = self.root["label"]["timing"][word["id"].as_str().unwrap_or_default()].key;
            (at.file == Default::default(), at)
        });
        all
    }

    fn effects(&self) -> Vec<Json> {
        let verbs = self
            .defs
            .verb_effects()
            .filter(|(_, id, _)| !self.has_labels() || self.root["label"]["effect"][id].exists());
        let verbs = verbs.map(|(_, id, verb)| {
            let declared = &self.root["verb"][id];
            let mut fields = self.fields(verb, 1);
            fields.retain(|field| field["type"] != "cards" && field["type"] != "text");
            fields.retain(|field| field["type"] != "card" || declared["fields"][field["id"].as_str().unwrap_or_default()]["required"].flag());
            let more = json!({ "text": verb.text.get(self.lang), "fields": fields, "only_on": as_json(&declared["only_on"]) });
            Self::with(self.word(Topic::Effect, id), more)
        });
        let own = EFFECTS.iter().map(|effect| {
            let field = |&id: &&str| {
                let (ty, usual) = match id {
                    "count" | "amount" => ("int", json!(1)),
                    "among" => ("pattern", Json::Null),
                    other => (other, Json::Null),
                };
                Self::with(self.word(Topic::Field, id), json!({ "text": "", "type": ty, "choices": [], "usual": usual }))
            };
            let more = json!({ "text": description(effect.doc, self.lang), "fields": effect.arguments.iter().map(field).collect::<Vec<_>>() });
            Self::with(self.word(Topic::Effect, effect.name), more)
        });
        let mut own = own.collect::<Vec<_>>().into_iter();
        let phrased = |mut effect: Json| {
            let phrase = self.root["label"]["phrase"][effect["id"].as_str().unwrap_or_default()].text_or("");
            effect["phrase"] = phrase.get(self.lang).into();
            effect
        };
        // The engine's first effect leads the menu, then the game's verbs, then the engine's others.
        own.next().into_iter().chain(verbs).chain(own).map(phrased).collect()
    }

    fn kinds(&self, family: Family) -> Vec<Json> {
        let defs = self.defs;
        let all = defs.kinds.iter().filter(|(.., kind)| kind.family == family).map(|(kind_id, id, kind)| {
            let values: Json = defs.attributes.names().zip(&kind.attributes).map(|(id, value)| (id.as_str(), scalar(value))).collect();
            json!({
                "id": id, "name": kind.name.get(self.lang), "twin": kind.name.zh, "text": kind.text.get(self.lang),
                "skills": kind.skills.iter().map(|&skill| defs.skills.name(skill)).collect::<Vec<_>>(),
                "copies": defs.cards.iter().filter(|face| face.kind == kind_id).count(),
                "values": values,
            })
        });
        all.collect()
    }

    /// Those in which some of a family differ from the default. Where there are none yet, all.
    fn attributes(&self, family: Family) -> Vec<Json> {
        let kinds = || self.defs.kinds.items().filter(|kind| kind.family == family);
        let shown = self.defs.attributes.iter().filter(|(index, _, slot)| {
            let is_used =
                kinds().next().is_none() || kinds().any(|kind| kind.attributes[*index] != slot.value);
            is_used && self.defs.shown_attributes.contains(index)
        });
        shown.map(|(_, id, slot)| self.slot(Topic::Attribute, id, slot)).collect()
    }

    fn all(&self) -> Json {
        let (defs, lang) = (self.defs, self.lang);
        let skills = defs.skills.iter().filter(|(.., skill)| !skill.rule && !skill.everyone);
        let skills = skills.map(|(_, id, skill)| {
            Self::with(self.word(Topic::Skill, id), json!({ "text": skill.text.get(lang) }))
        });
        let vars = defs
            .vars
            .iter()
            .filter(|(.., var)| var.scope != Scope::Card && matches!(var.slot.ty, Type::Int | Type::Bool));
        let vars = vars.filter(|(_, id, var)| var.shown != Shown::Never || var.slot.name.zh != **id).map(
            |(_, id, var)| {
                let more =
                    json!({ "is_shared": var.scope == Scope::Table, "is_main": var.shown == Shown::Always });
                Self::with(self.slot(Topic::Variable, id, &var.slot), more)
            },
        );
        let zones = defs.zones.iter().filter(|(zone, _, def)| {
            def.shown != Shown::Never && (def.skill.is_none() || *zone == core::HAND)
        });
        let zones = zones
            .map(|(_, id, zone)| Self::with(self.word(Topic::Zone, id), json!({ "is_shared": zone.shared })));
        json!({
            "game": defs.name.get(lang),
            "players": defs.players,
            "options": defs.options.iter().map(|(_, id, option)| self.slot(Topic::Option, id, option)).collect::<Vec<_>>(),
            "heroes": self.kinds(Family::Hero),
            "cards": self.kinds(Family::Card),
            "hides_heroes": defs.zones[core::HERO].hides_skills,
            "roles": self.kinds(Family::Role),
            "hero_attributes": self.attributes(Family::Hero),
            "card_attributes": self.attributes(Family::Card),
            "skills": skills.collect::<Vec<_>>(),
            "vars": vars.collect::<Vec<_>>(),
            "zones": zones.collect::<Vec<_>>(),
            "timings": self.timings(Topic::Timing),
            "queries": self.timings(Topic::Query),
            "effects": self.effects(),
            "patterns": pattern_words(defs).into_iter().map(|id| self.plain(id)).collect::<Vec<_>>(),
            "tags": self.tags(),
            "periods": self.words(Topic::Period),
            "phases": self.words(Topic::Phase),
            "stages": self.words(Topic::Stage),
            "seats": self.words(Topic::Seats),
        })
    }
}
