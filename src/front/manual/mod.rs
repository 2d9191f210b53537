//! The reference, written from the tables that the engine itself runs on.

mod editor_files;

use std::fmt::Write;

use crate::load::EFFECTS;
use crate::load::script::{Binding, bindings, comment_above, signature};
use crate::load::toml::schema;
use crate::load::toml::shape::{Key, Schema};
use crate::model::defs::{Defs, Lang, Nature, Slot, Topic, Type, Value, limits};
use crate::model::diag::words::phrasebook::{description, term};
use crate::model::diag::{Sentence, words};
pub(crate) use editor_files::editor_files;

struct Page {
    text: String,
    lang: Lang,
}

/// The keys that a value of this shape can hold, and how their path is written.
fn inner_keys(shape: Schema) -> (Vec<&'static Key>, &'static str) {
    match shape {
        Schema::Map(inner) => (inner_keys(*inner).0, ".ID"),
        Schema::List(inner) => inner_keys(*inner),
        Schema::Either(shapes) => shapes
            .iter()
            .map(|shape| inner_keys(*shape))
            .find(|found| !found.0.is_empty())
            .unwrap_or_default(),
        other => (other.keys().into_iter().filter(|key| !["en", "zh"].contains(&key.name)).collect(), ""),
    }
}

impl Page {
    fn new(opening: Sentence, lang: Lang) -> Self {
        Self { text: format!("# {}\n", opening.say(lang)), lang }
    }

    fn table(&mut self, title: Sentence, head: Sentence, rows: impl IntoIterator<Item = Vec<String>>) {
        let line = |row: Vec<String>| {
            format!(
                "| {} |\n",
                row.iter().map(|text| text.replace('|', "\\|")).collect::<Vec<_>>().join(" | ")
            )
        };
        let (title, head, rows) =
            (title.say(self.lang), head.say(self.lang), rows.into_iter().map(line).collect::<String>());
        if !rows.is_empty() {
            let _ = write!(
                self.text,
                "\n{title}\n\n| {head} |\n|{}\n{rows}",
                "---|".repeat(head.split('|').count())
            );
        }
    }

    fn keys(&mut self, title: Sentence, path: &str, all: &[&'static Key]) {
        let lang = self.lang;
        let row = |key: &&Key| {
            vec![
                format!("`{}`", key.name),
                term(&key.schema.noun(), lang),
                description(key.doc, lang).to_owned(),
            ]
        };
        self.table(title, words::head_keys(), all.iter().map(row));
        for key in all {
            let (inner, id) = inner_keys(key.schema);
            let path = format!("{path}{}{id}", key.name);
            self.keys(words::verbatim(format!("### `[{path}]`")), &format!("{path}."), &inner);
        }
    }

    fn functions(&mut self, mut all: Vec<Binding>) {
        all.retain(|binding| !binding.doc.is_empty());
        all.sort_by_key(|binding| binding.on);
        let lang = self.lang;
        for same in all.chunk_by(|a, b| a.on == b.on) {
            let title = match same[0].on.type_name() {
                "" => words::title_functions(),
                name => words::title_methods(name, same[0].on.noun()),
            };
            self.table(
                title,
                words::head_functions(),
                same.iter().map(|binding| vec![signature(binding), binding.description(lang)]),
            );
        }
    }
}

/// A Chinese page also gives the name that serves in place of an id.
fn with_name(defs: &Defs, topic: Topic, id: &str, lang: Lang) -> String {
    match defs.names.label(topic, id, Lang::Zh) {
        name if lang == Lang::Zh && name != id => format!("`{id}` {name}"),
        _ => format!("`{id}`"),
    }
}

pub(crate) fn toml_reference(lang: Lang) -> String {
    let mut page = Page::new(words::opening_toml(), lang);
    let groups = [
        (words::title_any_unit(), [schema::MANIFEST, schema::DECLARATIONS]),
        (words::title_pack_only(), [schema::PACK_ONLY, &[]]),
        (words::title_game_only(), [schema::GAME_ONLY, schema::SETTINGS]),
    ];
    for (title, group) in groups {
        page.keys(title, "", &group.into_iter().flatten().collect::<Vec<_>>());
    }
    let defs = crate::load::compile(&Default::default(), &[], Default::default()).program.defs;
    let effects = EFFECTS.iter().map(|effect| {
        vec![
            with_name(&defs, Topic::Effect, effect.name, lang),
            effect.arguments.join(", "),
            description(effect.doc, lang).to_owned(),
        ]
    });
    page.table(words::title_effects(), words::head_effects(), effects);
    page.keys(words::title_tests(), "", &crate::play::scenario::FILE.keys());
    page.text
}

pub(crate) fn script_reference(lang: Lang) -> String {
    let mut page = Page::new(words::opening_script(), lang);
    page.functions(bindings(&Defs::default()));
    page.text
}

pub(crate) fn limits_reference(lang: Lang) -> String {
    let mut page = Page::new(words::opening_limits(), lang);
    let rows =
        limits::ALL.iter().map(|(what, most)| vec![description(what, lang).to_owned(), most.to_string()]);
    page.table(words::title_limits(), words::head_limits(), rows);
    page.text
}

fn typed(name: &str, slot: &Slot) -> String {
    match (&slot.ty, &slot.value) {
        (Type::Choice(words), _) => format!("`{name}` ({})", words.join(", ")),
        (_, Value::Int(number)) if *number != 0 => format!("`{name}` = {number}"),
        (_, Value::Bool(true)) => format!("`{name}` = true"),
        (_, Value::Text(text)) if !text.is_empty() => format!("`{name}` = {text}"),
        (ty, _) => format!("`{name}` ({})", ty.name()),
    }
}

/// What one game, with its packs, declares.
pub(crate) fn game_reference(rules: &crate::play::game::Rules, lang: Lang) -> String {
    let defs = rules.defs();
    let mut page = Page::new(words::opening_game(defs.name.get(lang), &defs.id), lang);
    let turn_player = words::turn_player().say(lang);
    let turn_player = turn_player.as_str();
    let rows = |topic: Topic, wanted: fn(&Nature) -> bool| {
        defs.events.iter().filter(move |event| wanted(&event.2.nature)).map(move |(id, name, event)| {
            let about = |field: Option<usize>| field.map_or(turn_player, |field| event.fields.name(field));
            let timings =
                defs.timings.iter().filter(|(_, _, timing)| timing.event == id).map(|(_, name, timing)| {
                    format!("{} ({})", with_name(defs, topic, name, lang), about(timing.about))
                });
            let fields = event.fields.iter().map(|(_, name, slot)| typed(name, slot));
            vec![
                with_name(defs, Topic::Effect, name, lang),
                fields.collect::<Vec<_>>().join(", "),
                timings.collect::<Vec<_>>().join(", "),
                event.text.get(lang).to_owned(),
            ]
        })
    };
    page.table(
        words::title_verbs(),
        words::head_events(),
        rows(Topic::Timing, |nature| matches!(nature, Nature::Verb { .. })),
    );
    page.table(
        words::title_events(),
        words::head_events(),
        rows(Topic::Timing, |nature| matches!(nature, Nature::Event)),
    );
    page.table(
        words::title_queries(),
        words::head_events(),
        rows(Topic::Query, |nature| matches!(nature, Nature::Query(_))),
    );
    page.functions(
        bindings(defs)
            .into_iter()
            .filter(|binding| binding.declared && defs.events.find(&binding.name).is_none())
            .collect(),
    );
    let terms = defs.terms.iter().map(|(_, id, text)| vec![format!("`{id}`"), text.get(lang).to_owned()]);
    page.table(words::title_terms(), words::head_functions(), terms);
    let scripts = rules.bundle.0[0].files.iter().filter(|file| file.is_script());
    page.table(
        words::title_own_functions(),
        words::head_functions(),
        scripts.flat_map(|file| documented(&file.text, lang)),
    );
    page.text
}

/// The functions of a script that have a `///` comment, with it.
fn documented(script: &str, lang: Lang) -> Vec<Vec<String>> {
    let row = |(at, start): (usize, &str)| {
        let (before, rest) = script.split_at(at + start.len());
        let comment = Some(comment_above(before, lang)).filter(|comment| !comment.is_empty())?;
        Some(vec![format!("`{})`", rest.split_once(')')?.0), comment])
    };
    script.match_indices("\nfn ").filter_map(row).collect()
}
