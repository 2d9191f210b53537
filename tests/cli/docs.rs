//! The docs cannot drift: the reference is what the binary prints, and every example works.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Desk;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn pages(folder: &Path) -> Vec<PathBuf> {
    files(folder).into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

fn all_pages() -> Vec<PathBuf> {
    [pages(&Path::new(ROOT).join("docs")), vec![Path::new(ROOT).join("README.md")]].concat()
}

#[test]
fn the_reference_is_up_to_date() {
    for (folder, lang) in [("docs/reference", "en"), ("docs/zh/reference", "zh")] {
        for topic in ["toml", "script", "limits", "sanguosha"] {
            let (command, page) =
                (format!("reference {topic} --lang {lang}"), format!("{folder}/{topic}.md"));
            let is_current = Desk::new().run(&command).out
                == std::fs::read_to_string(Path::new(ROOT).join(&page)).unwrap();
            assert!(is_current, "run `paiju {command} > {page}`");
        }
    }
}

/// A block whose first line is a comment with a path is (more of) that file. Any other block
/// must quote rules that are shipped, and so tested.
#[test]
fn every_example_passes_check_and_its_tests() {
    let shipped = ["rules", "skills", "docs/examples"]
        .into_iter()
        .flat_map(|folder| files(&Path::new(ROOT).join(folder)));
    let shipped: String = shipped.map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let mut checked = 0;
    for page in all_pages() {
        let (text, mut files) = (std::fs::read_to_string(&page).unwrap(), BTreeMap::<&str, String>::new());
        for block in text
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.strip_prefix("toml\n").or(block.strip_prefix("rhai\n")))
        {
            let name = block.lines().next().unwrap().trim_start_matches(['#', '/', ' ']);
            if name.ends_with(".toml") || name.ends_with(".rhai") {
                files.entry(name).or_default().push_str(block);
            } else {
                block.lines().for_each(|line| assert!(shipped.contains(line), "{}: {line}", page.display()));
            }
        }
        let desk = Desk::new();
        for (name, text) in &files {
            desk.write(name, text);
        }
        for top in files.keys().filter_map(|name| name.split('/').next()).collect::<BTreeSet<_>>() {
            desk.run(&format!("check {top}")).exits(0).never_says("warning");
            if files.keys().any(|name| name.starts_with(top) && name.ends_with(".test.toml")) {
                desk.run(&format!("test {top}")).exits(0);
            }
            if files.keys().any(|name| name.starts_with(top) && !name.ends_with(".test.toml"))
                && !top.ends_with(".test.toml")
            {
                desk.run(&format!("sim {top} --games 1 --seed 1 --audit")).exits(0);
            }
            checked += 1;
        }
    }
    assert!(checked >= 7, "only {checked} examples were found");
    let examples = format!("{}/docs/examples", ROOT.replace(' ', "␣"));
    Desk::new().run(&format!("test {examples}")).exits(0);
    for entry in Path::new(ROOT).join("docs/examples").read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if !name.contains('.') || name.ends_with(".toml") {
            Desk::new().run(&format!("sim {examples}/{name} --games 2 --seed 1 --audit")).exits(0);
        }
    }
}

/// What follows `#` in a link to a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}

#[test]
fn every_link_leads_somewhere() {
    for page in all_pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            if !heading.is_empty() {
                let text = std::fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|line| anchor(line) == heading), "{}: {link}", page.display());
            }
        }
    }
}
