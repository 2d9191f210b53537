//! The keys and values that may stand at a place in a TOML file.

use super::about::{named, patterns, words};
use super::toml_cursor::place_after;
use super::{Cursor, Suggestion};
use crate::load::toml::named_values::{key_topics_at, topics_at};
use crate::load::toml::names::SECTIONS;
use crate::load::toml::schema;
use crate::load::toml::shape::{Key, Schema};
use crate::load::{EFFECTS, Loaded};
use crate::model::defs::{Defs, Lang, Topic, Type};
use crate::model::diag::words::phrasebook::{description, term};

pub(super) fn fitting(cursor: &Cursor) -> Option<(Vec<Suggestion>, Loaded)> {
    let place = place_after(&cursor.text[..cursor.word().start])?;
    let loaded = cursor.load(cursor.text)?;
    let path: Vec<&str> = place.path.iter().map(String::as_str).collect();

    let (root, inner) = match path.strip_prefix(&["patch"]) {
        _ if cursor.file.is_test() => (cursor.tests, &path[..]),
        Some(rest) => (Schema::Table(&[schema::DECLARATIONS, schema::SETTINGS]), rest),
        None => (Schema::Table(schema::keys(is_of_game(cursor, &loaded))), &path[..]),
    };
    let shapes =
        inner.iter().try_fold(root, |shape, key| shape.under(key)).map(Schema::forms).unwrap_or_default();
    let asking = Asking { defs: &loaded.program.defs, lang: cursor.lang, is_test: cursor.file.is_test() };
    let found = if place.is_value {
        asking.values(&path, &shapes)
    } else {
        asking.keys(&path, &shapes, place.type_given.as_deref())
    };
    Some((found, loaded))
}

fn is_of_game(cursor: &Cursor, loaded: &Loaded) -> bool {
    let mut files = loaded.units.iter().take(1).flat_map(|unit| &unit.files);
    files.any(|file| {
        cursor.file.with_path(loaded.program.sources.name(file.id).into()).identity()
            == cursor.file.identity()
    })
}

struct Asking<'a> {
    defs: &'a Defs,
    lang: Lang,
    is_test: bool,
}

impl Asking<'_> {
    fn ids(&self, topics: &[Topic]) -> Vec<Suggestion> {
        named(self.defs, topics, self.lang, false)
    }

    fn keys(&self, path: &[&str], shapes: &[Schema], effect: Option<&str>) -> Vec<Suggestion> {
        let known = |key: &Key| Suggestion {
            word: key.name.to_owned(),
            detail: term(&key.schema.noun(), self.lang),
            about: description(key.doc, self.lang).to_owned(),
            ..Suggestion::default()
        };
        let more = match path {
            ["case", "seats" | "table"] | ["case", "expect", _] if self.is_test => {
                [words(["hero", "role", "skills"]), self.ids(&[Topic::Zone, Topic::Variable])].concat()
            }
            [.., "set"] if self.is_test => self.ids(&[Topic::Option]),
            [.., "hero" | "card" | "role", _] => self.ids(&[Topic::Attribute]),
            ["patch", section] => self.ids(
                &SECTIONS.iter().filter(|known| known.0 == *section).map(|known| known.1).collect::<Vec<_>>(),
            ),
            _ if path.contains(&"effects") => self.arguments(effect.unwrap_or_default()),
            _ => self.ids(key_topics_at(path)),
        };
        shapes.iter().flat_map(|shape| shape.keys()).map(known).chain(more).collect()
    }

    fn arguments(&self, effect: &str) -> Vec<Suggestion> {
        let id = self.defs.names.find(&[Topic::Effect], effect).map_or(effect, |name| &name.id);
        let fields = self.defs.events.get(id).map(|verb| words(verb.fields.names().skip(1)));
        let own = EFFECTS.iter().find(|own| own.name == id).map(|own| words(own.arguments));
        let labelled = |one: Suggestion| Suggestion {
            detail: self.defs.names.label(Topic::Field, &one.word, self.lang).to_owned(),
            ..one
        };
        fields.or(own).unwrap_or_default().into_iter().map(labelled).collect()
    }

    fn values(&self, path: &[&str], shapes: &[Schema]) -> Vec<Suggestion> {
        let (defs, key) = (self.defs, path.last().copied().unwrap_or_default());
        let by_name = |topics: &[Topic]| named(defs, topics, self.lang, self.lang == Lang::Zh);
        let topics = match key {
            _ if !self.is_test => topics_at(path),
            "hero" => &[Topic::Hero],
            "role" => &[Topic::Role],
            "skills" => &[Topic::Skill],
            "start" => return self.ids(&[Topic::Phase, Topic::Stage]),
            "steps" => &[Topic::Card, Topic::Skill],
            _ if defs.zones.find(key).is_some() => &[Topic::Card],
            _ => &[],
        };
        match defs.attributes.get(key).map(|attribute| &attribute.ty) {
            Some(Type::Choice(choices)) => {
                let is_one = |word: &String| choices.iter().any(|choice| choice == word);
                by_name(&[Topic::Choice])
                    .into_iter()
                    .filter(|one| is_one(&one.word) || is_one(&one.twin))
                    .collect()
            }
            _ if !topics.is_empty() => by_name(topics),
            _ if ["from", "among", "pattern", "cards"].contains(&key) => patterns(defs, self.lang),
            _ if ["when", "target_when"].contains(&key) => [
                words(["own_turn", "other", "not", "is"]),
                self.ids(&[Topic::Variable, Topic::Zone, Topic::Field]),
            ]
            .concat(),
            _ => {
                let fixed = |shape: &Schema| match shape {
                    Schema::Word(choices) => words(*choices),
                    Schema::Bool => words([true, false]),
                    _ => Vec::new(),
                };
                shapes.iter().flat_map(fixed).collect()
            }
        }
    }
}
