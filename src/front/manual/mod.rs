//! The reference, the JSON Schemas and the Rhai definitions, all written from the tables that the
//! engine itself runs on.

use std::fmt::Write;

use crate::load::EFFECTS;
use crate::load::script::{Binding, Param, Style, bindings};
use crate::load::toml::schema;
use crate::load::toml::shape::{Key, Schema};
use crate::model::defs::{Defs, Nature, Slot, Type, Value, limits};

fn cell(text: &str) -> String {
    text.replace('|', "\\|")
}

fn table(page: &mut String, title: &str, head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    let rows: Vec<String> = rows
        .into_iter()
        .map(|row| format!("| {} |\n", row.iter().map(|text| cell(text)).collect::<Vec<_>>().join(" | ")))
        .collect();
    if !rows.is_empty() {
        let _ = write!(
            page,
            "\n{title}\n\n| {} |\n|{}\n{}",
            head.join(" | "),
            "---|".repeat(head.len()),
            rows.concat()
        );
    }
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

fn keys(page: &mut String, title: &str, path: &str, all: &[&'static Key]) {
    table(
        page,
        title,
        &["Key", "Value", "Meaning"],
        all.iter().map(|key| vec![format!("`{}`", key.name), key.schema.noun(), key.doc.to_owned()]),
    );
    for key in all {
        let (inner, id) = inner_keys(key.schema);
        let path = format!("{path}{}{id}", key.name);
        keys(page, &format!("### `[{path}]`"), &format!("{path}."), &inner);
    }
}

pub(crate) fn toml_reference() -> String {
    let mut page = "# TOML keys\n\nWritten by `paiju reference toml`.\n".to_owned();
    let groups = [
        ("## Every game and pack", [schema::MANIFEST, schema::DECLARATIONS]),
        ("## Only a pack or mod", [schema::PACK_ONLY, &[]]),
        ("## Only a game", [schema::GAME_ONLY, schema::SETTINGS]),
    ];
    for (title, group) in groups {
        keys(&mut page, title, "", &group.into_iter().flatten().collect::<Vec<_>>());
    }

    table(
        &mut page,
        "## Effects of every game",
        &["`type`", "Arguments", "What it does"],
        EFFECTS.iter().map(|effect| {
            vec![format!("`{}`", effect.name), effect.arguments.join(", "), effect.doc.to_owned()]
        }),
    );
    keys(&mut page, "## Test files", "", &crate::play::scenario::FILE.keys());
    page
}

fn signature(binding: &Binding) -> String {
    let written = |param: &Param| {
        format!(
            "{}{}",
            param.name,
            if param.repeats {
                "…"
            } else if param.optional {
                "?"
            } else {
                ""
            }
        )
    };
    let mut params: Vec<String> = binding.params.iter().map(written).collect();
    params.dedup();
    let (on, name, params) = (binding.on.variable(), &binding.name, params.join(", "));
    match binding.style {
        Style::Property => format!("`{on}.{name}`"),
        Style::Setter => format!("`{on}.{name} = {params}`"),
        Style::Call if name == "[]" => format!("`{on}[{params}]`"),
        Style::Call if name.len() == 1 => format!("`{on} {name} {params}`"),
        Style::Call if on.is_empty() => format!("`{name}({params})`"),
        Style::Call => format!("`{on}.{name}({params})`"),
    }
}

fn functions(page: &mut String, mut all: Vec<Binding>) {
    all.retain(|binding| !binding.doc.is_empty());
    all.sort_by_key(|binding| binding.on);
    for same in all.chunk_by(|a, b| a.on == b.on) {
        let title = Some(same[0].on.type_name()).filter(|name| !name.is_empty()).unwrap_or("Functions");
        table(
            page,
            &format!("## {title}"),
            &["Write", "Meaning"],
            same.iter().map(|binding| vec![signature(binding), binding.doc.clone()]),
        );
    }
}

pub(crate) fn script_reference() -> String {
    let mut page = "# Script functions\n\nWritten by `paiju reference script`. `?` marks an argument that may be left out. Every script can use\n\
        `table`, `options` and `nobody`, and Rhai's own functions on numbers, strings, arrays and maps. A game's zones,\n\
        variables, verbs and queries add more: see `paiju reference GAME`.\n"
        .to_owned();
    functions(&mut page, bindings(&Defs::default()));
    page
}

pub(crate) fn limits_reference() -> String {
    let mut page = "# Limits\n\nWritten by `paiju reference limits`. Past a limit, loading is refused or the game halts at its last question,\n\
        with a message that names the limit. A script reaches no file, clock or network, and `print` goes to the trace.\n"
        .to_owned();
    table(
        &mut page,
        "## The most that there may be",
        &["What", "Limit"],
        limits::ALL.iter().map(|(what, most)| vec![(*what).to_owned(), most.to_string()]),
    );
    page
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
pub(crate) fn game_reference(rules: &crate::play::game::Rules) -> String {
    let defs = rules.defs();
    let mut page = format!(
        "# {}: events, effects and functions\n\nWritten by `paiju reference {}`. A timing is followed by the field that says whose skills hear it.\n",
        defs.name.en, defs.id
    );
    let rows = |wanted: fn(&Nature) -> bool| {
        defs.events.iter().filter(move |event| wanted(&event.2.nature)).map(|(id, name, event)| {
            let about = |field: Option<usize>| field.map_or("turn player", |field| event.fields.name(field));
            let timings = defs
                .timings
                .iter()
                .filter(|(_, _, timing)| timing.event == id)
                .map(|(_, name, timing)| format!("`{name}` ({})", about(timing.about)));
            let fields = event.fields.iter().map(|(_, name, slot)| typed(name, slot));
            vec![
                format!("`{name}`"),
                fields.collect::<Vec<_>>().join(", "),
                timings.collect::<Vec<_>>().join(", "),
                event.text.en.to_string(),
            ]
        })
    };
    let head = ["Id", "Fields", "Timings", "Meaning"];
    let verbs = "## Verbs\n\nA verb whose first field is a seat is a TOML effect, `{ type = \"ID\", FIELD = … }`, and a method of that seat, which takes\n\
        the other fields in order and then perhaps a map of them.";
    table(&mut page, verbs, &head, rows(|nature| matches!(nature, Nature::Verb { .. })));
    table(&mut page, "## Other events", &head, rows(|nature| matches!(nature, Nature::Event)));
    table(&mut page, "## Queries", &head, rows(|nature| matches!(nature, Nature::Query(_))));
    functions(
        &mut page,
        bindings(defs)
            .into_iter()
            .filter(|binding| binding.declared && defs.events.find(&binding.name).is_none())
            .collect(),
    );
    let scripts = rules.bundle.0[0].files.iter().filter(|file| file.is_script());
    let heading = "## The game's own functions\n\nA pack may call these, and a mod may replace them. One that is \"for a seat\" is a method, as in `me.wounded()`.";
    table(&mut page, heading, &["Write", "Meaning"], scripts.flat_map(|file| documented(&file.text)));
    page
}

/// The functions of a script that have a `///` comment, with it.
fn documented(script: &str) -> Vec<Vec<String>> {
    let (mut rows, mut comment) = (Vec::new(), Vec::new());
    for line in script.lines() {
        if let Some(words) = line.strip_prefix("///") {
            comment.push(words.trim());
            continue;
        }
        let signature =
            line.strip_prefix("fn ").and_then(|rest| rest.split_once(')')).filter(|_| !comment.is_empty());
        rows.extend(signature.map(|(signature, _)| vec![format!("`{signature})`"), comment.join(" ")]));
        comment.clear();
    }
    rows
}

/// The files that give an editor completion and checking, by name.
pub(crate) fn editor_files(defs: &Defs) -> [(&'static str, String); 4] {
    let json = |shape: Schema, open: bool| {
        let mut schema = shape.json_schema();
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        // An attribute that is a choice brings a section of its own, such as `[kingdom]`.
        for (_, name, _) in
            defs.attributes.iter().filter(|(_, _, attribute)| open && matches!(attribute.ty, Type::Choice(_)))
        {
            schema["properties"][name.as_str()] = serde_json::json!({ "type": "object" });
        }
        format!("{schema:#}\n")
    };
    let mut definitions =
        "module static;\n\nconst table: Table;\nconst options: Options;\nconst nobody: Seat;\n".to_owned();
    for binding in bindings(defs).iter().filter(|binding| binding.name.starts_with(char::is_alphabetic)) {
        let receiver =
            Some(binding.on.type_name()).filter(|name| !name.is_empty()).map(|name| format!("_: {name}"));
        let kind = ["", "get ", "set "][binding.style as usize];
        for count in binding.required..=binding.params.len() {
            let named = |(at, param): (usize, &Param)| {
                let number = if param.repeats { at.to_string() } else { String::new() };
                format!("{}{number}: {}", param.name, param.ty.rhai_name())
            };
            let params: Vec<String> = receiver
                .iter()
                .cloned()
                .chain(binding.params[..count].iter().enumerate().map(named))
                .collect();
            let doc = if binding.doc.is_empty() {
                String::new()
            } else {
                format!("/// {}\n", binding.doc.replace('\n', " "))
            };
            let _ = write!(
                definitions,
                "\n{doc}fn {kind}{}({}) -> {};\n",
                binding.name,
                params.join(", "),
                binding.returns.rhai_name()
            );
        }
    }
    [
        ("game.schema.json", json(Schema::Table(schema::keys(true)), true)),
        ("pack.schema.json", json(Schema::Table(schema::keys(false)), true)),
        ("test.schema.json", json(crate::play::scenario::FILE, false)),
        ("paiju.d.rhai", definitions),
    ]
}
