//! Nothing that a release has published disappears. `tests/compat/*/surface.txt` lists it.

use std::collections::BTreeSet;

use clap::CommandFactory;
use serde_json::Value;

use crate::load::script::{Style, bindings};
use crate::model::defs::Defs;

/// Every key of a JSON Schema by its path, with each type and word that it takes.
fn schema_lines(path: &str, schema: &Value, lines: &mut BTreeSet<String>) {
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    lines.extend(
        schema["type"]
            .as_str()
            .into_iter()
            .chain(list("enum").filter_map(Value::as_str))
            .map(|word| format!("{path}: {word}")),
    );
    list("anyOf").chain(list("oneOf")).for_each(|choice| schema_lines(path, choice, lines));
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        lines.insert(format!("{path}.{key}"));
        schema_lines(&format!("{path}.{key}"), inner, lines);
    }
    for (key, step) in [("items", "[]"), ("additionalProperties", ".*")] {
        if schema[key].is_object() {
            schema_lines(&format!("{path}{step}"), &schema[key], lines);
        }
    }
}

/// A line for each number of arguments, so that a function may gain optional ones.
fn script_lines(owner: &str, defs: &Defs, declared: bool) -> Vec<String> {
    let all = bindings(defs).into_iter().filter(|binding| binding.declared == declared);
    all.flat_map(|binding| {
        let name = format!("{owner} {}.{}", binding.on.type_name(), binding.name);
        match binding.style {
            Style::Property => vec![name],
            Style::Setter => vec![format!("{name} =")],
            Style::Call => {
                (binding.required..=binding.params.len()).map(|count| format!("{name}/{count}")).collect()
            }
        }
    })
    .collect()
}

fn surface() -> BTreeSet<String> {
    let mut lines = BTreeSet::from_iter(script_lines("script", &Defs::default(), false));
    for (name, schema) in crate::front::manual::editor_files(&Defs::default(), crate::Lang::En) {
        if let Some(name) = name.strip_suffix(".schema.json") {
            schema_lines(&format!("toml {name}"), &serde_json::from_str(&schema).unwrap(), &mut lines);
        }
    }
    for (effect, arguments) in crate::load::EFFECTS.iter().map(|effect| (effect.name, effect.arguments)) {
        lines.extend(arguments.iter().chain([&""]).map(|argument| format!("effect {effect}({argument})")));
    }
    for command in crate::front::cli::Cli::command().get_subcommands() {
        let flags = command.get_arguments().filter_map(clap::Arg::get_long);
        lines.extend(flags.chain(["help"]).map(|flag| format!("command {} --{flag}", command.get_name())));
    }
    for rules in super::all_rules() {
        let defs = rules.defs();
        let mut add = |what: &str, name: &str| lines.insert(format!("{} {what} {name}", defs.id));
        defs.units.iter().for_each(|id| _ = add("pack", id));
        defs.timings.names().for_each(|id| _ = add("timing", id));
        defs.groups.names().for_each(|id| _ = add("card", id));
        defs.skills.names().for_each(|id| _ = add("skill", id));
        defs.tags.names().for_each(|id| _ = add("tag", id));
        defs.stages.names().chain(defs.phases.names()).for_each(|id| _ = add("stage", id));
        for line in rules.bundle.0[0].files.iter().flat_map(|file| file.text.lines()) {
            if let Some((name, rest)) = line.strip_prefix("fn ").and_then(|rest| rest.split_once('(')) {
                let params = rest.split(')').next().unwrap().split_terminator(',');
                add("fn", &format!("{name}/{}", params.count()));
            }
        }
        lines.extend(script_lines(&defs.id, defs, true));
    }
    lines
}

#[test]
fn all_that_was_released_is_still_there() {
    let now = surface();
    let releases = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compat")).unwrap();
    let lists = releases
        .filter_map(|release| std::fs::read_to_string(release.unwrap().path().join("surface.txt")).ok());
    let promised: String = lists.collect();
    assert!(promised.lines().count() > 1000);
    let is_built = |line: &&str| {
        cfg!(feature = "server") || !line.starts_with("command serve") && !line.starts_with("command studio")
    };
    let gone: Vec<&str> = promised.lines().filter(is_built).filter(|line| !now.contains(*line)).collect();
    assert!(gone.is_empty(), "a release promised these:\n{}", gone.join("\n"));
}

#[test]
#[ignore = "writes target/surface.txt, for the folder of a new release"]
fn write_the_surface() {
    let text: String = surface().into_iter().map(|line| line + "\n").collect();
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/target/surface.txt"), text).unwrap();
}
