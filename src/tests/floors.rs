//! The boundaries of docs/architecture.md, checked on the source itself.

use std::path::Path;

use crate::load::Location;

const FLOORS: [&str; 5] = ["model", "engine", "load", "play", "front"];

/// Each line of code under a folder of `src`, with its place. A file's own tests are left out.
fn code(folder: &str) -> Vec<(String, String)> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut lines = Vec::new();
    for file in
        Location::disk(src.join(folder)).walk(&|_| true).unwrap().iter().filter(|file| file.has_ending(".rs"))
    {
        let (text, name) = (file.read().unwrap().text, file.path.strip_prefix(&src).unwrap());
        let own = text.split("#[cfg(test)]\nmod tests").next().unwrap();
        for (number, line) in (1..).zip(own.lines()).filter(|(_, line)| !line.trim_start().starts_with("//"))
        {
            lines.push((format!("{}:{number}", name.display()).replace('\\', "/"), line.to_owned()));
        }
    }
    assert!(!lines.is_empty());
    lines
}

fn assert_never_says(folder: &str, words: &[&str], is_exempt: impl Fn(&str) -> bool) {
    let mut lines = code(folder);
    lines.retain(|(place, line)| !is_exempt(place) && words.iter().any(|word| line.contains(word)));
    assert!(lines.is_empty(), "{lines:#?}");
}

#[test]
fn a_floor_imports_only_from_those_before_it() {
    for (index, floor) in FLOORS.iter().enumerate() {
        let allowed = |path: &str| FLOORS[..=index].iter().any(|own| path.starts_with(own));
        for (place, line) in code(floor) {
            assert!(line.split("crate::").skip(1).all(allowed), "{place}: {line}");
            let climbs = line.contains("super::super")
                || place.starts_with(&format!("{floor}/mod.rs")) && line.contains("super::");
            assert!(!climbs, "{place}: {line}");
        }
    }
}

#[test]
fn only_the_script_module_names_rhai() {
    for floor in FLOORS {
        assert_never_says(floor, &["rhai::"], |place| place.starts_with("load/script/"));
    }
}

#[test]
fn only_the_front_touches_the_outside() {
    let outside = [
        "std::fs",
        "std::net",
        "std::env",
        "std::process",
        "Instant",
        "SystemTime",
        "io::std",
        "println!",
        "canonicalize",
        "read_dir",
        ".metadata()",
        "rand::random",
        "jiff::",
        "tokio::",
        "Location::disk",
        "Loader::new",
    ];
    for floor in &FLOORS[..4] {
        assert_never_says(floor, &outside, |_| false);
    }
}

#[test]
fn no_modules_of_the_scripts_or_the_server_import_one_another_in_a_circle() {
    for folder in ["load/script", "front/server"] {
        let mut texts = std::collections::BTreeMap::<String, String>::new();
        for (place, line) in code(folder) {
            let module = place[folder.len() + 1..].split(['/', '.']).next().unwrap();
            texts.entry(module.to_owned()).or_default().push_str(&line);
        }
        texts.remove("mod");
        let names = |text: &str, module: &str| {
            text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':')
                .any(|path| path.rsplit("::").skip(1).any(|part| part == module))
        };
        while let Some(leaf) = texts
            .keys()
            .find(|own| texts.keys().all(|other| other == *own || !names(&texts[*own], other)))
            .cloned()
        {
            texts.remove(&leaf);
        }
        assert!(texts.is_empty(), "{folder}: {:?}", texts.keys());
    }
}
