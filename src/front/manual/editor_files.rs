//! JSON Schemas and Rhai definitions, for an editor that does not run `paiju lsp`.

use std::fmt::Write;

use crate::load::script::{Param, bindings};
use crate::load::toml::schema;
use crate::load::toml::shape::Schema;
use crate::model::defs::{Defs, Lang, Type};

/// The files that give an editor completion and checking, by name.
pub(crate) fn editor_files(defs: &Defs, lang: Lang) -> [(&'static str, String); 4] {
    let json = |shape: Schema, open: bool| {
        let mut schema = shape.json_schema(lang);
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
                format!("/// {}\n", binding.description(lang).replace('\n', " "))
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
