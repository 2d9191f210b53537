//! The files that a new hero, mod or game starts with.

use std::path::{Path, PathBuf};

use crate::load::{Location, Manifest, Node, built_in_games, games_to_copy, packs_of};
use crate::model::defs::Lang;
use crate::model::diag::{Error, Problem, Sources, words};

/// What a template says wherever the new name goes.
const PLACEHOLDER: &str = "my_name";

/// The id that goes with a name.
pub(crate) fn id_for(name: &str) -> Result<String, Error> {
    let id: String = name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    if id.starts_with(char::is_alphabetic) { Ok(id) } else { Err(Error::plain(words::name_needs_letter())) }
}

/// From the template of a kind, or as a copy of something that is built in.
pub(crate) fn files(kind: &str, id: &str, from: Option<&str>, lang: Lang) -> Result<Texts, Error> {
    let mut files = match (kind, from) {
        ("game", Some(game)) => copy_game(game, id),
        ("hero", Some(hero)) => super::hero_copies::copy(hero, id),
        (_, Some(pack)) => copy_pack(pack),
        (kind, None) => template(kind, id, lang),
    }?;
    for (path, text) in &mut files {
        match path.extension().and_then(|ending| ending.to_str()) {
            Some("toml") => *text = quote_keys(text),
            // Without the mark, Excel does not take the file for UTF-8.
            Some("csv") => text.insert(0, '\u{feff}'),
            _ => {}
        }
    }
    Ok(files)
}

/// Paths inside the new folder, with their text.
pub(crate) type Texts = Vec<(PathBuf, String)>;

fn read_all(folder: &Location) -> Result<Texts, Error> {
    let files = folder.walk(&|inner| inner.file_name() != "templates")?;
    files
        .iter()
        .map(|file| {
            Ok((
                file.path.strip_prefix(&folder.path).unwrap_or(&file.path).to_owned(),
                file.read()?.text.to_string(),
            ))
        })
        .collect()
}

/// TOML needs quotes round a key that is not ASCII.
fn quote_keys(text: &str) -> String {
    let quoted = |key: &str| {
        key.split('.')
            .map(|part| {
                if part.trim().is_ascii() || part.contains('"') {
                    part.to_owned()
                } else {
                    part.replace(part.trim(), &format!("\"{}\"", part.trim()))
                }
            })
            .collect::<Vec<_>>()
            .join(".")
    };
    let line = |line: &str| match (
        line.strip_prefix('[').and_then(|rest| rest.split_once(']')),
        line.split_once('='),
    ) {
        (Some((key, rest)), _) => format!("[{}]{rest}\n", quoted(key)),
        (_, Some((key, rest))) if !key.contains(['#', '{', '"']) => format!("{}={rest}\n", quoted(key)),
        _ => format!("{line}\n"),
    };
    text.lines().map(line).collect()
}

/// Each kind of template lives with the built-in game that it is for.
fn template(kind: &str, id: &str, lang: Lang) -> Result<Texts, Error> {
    let folder =
        built_in_games().into_iter().map(|game| game.join("templates").join(kind)).find(Location::is_dir);
    let files = read_all(&folder.ok_or_else(|| Error::plain(words::no_template(kind)))?)?;
    Ok(files
        .into_iter()
        .map(|(path, text)| (path, in_one_language(&text, lang).replace(PLACEHOLDER, id)))
        .collect())
}

/// A template's comments are written `# English ‖ 中文`.
fn in_one_language(text: &str, lang: Lang) -> String {
    let line = |line: &str| match line.split_once(" ‖ ") {
        Some((english, chinese)) => {
            let start =
                ["# ", "// "].iter().find_map(|sign| Some(english.find(sign)? + sign.len())).unwrap_or(0);
            format!("{}{}\n", &english[..start], lang.pick(&english[start..], chinese))
        }
        None => format!("{line}\n"),
    };
    text.lines().map(line).collect()
}

fn copy_game(game: &str, id: &str) -> Result<Texts, Error> {
    let folder = games_to_copy().into_iter().find(|folder| folder.file_name() == game);
    let mut files =
        read_all(&folder.ok_or_else(|| {
            Problem::unknown("game", game, games_to_copy().iter().map(Location::file_name))
        })?)?;
    for (_, text) in files.iter_mut().filter(|file| file.0 == Path::new("game.toml")) {
        *text = text.replacen("api = 2\n", &format!("api = 2\nid = \"{id}\"\nbased_on = \"{game}\"\n"), 1);
    }
    Ok(files)
}

pub(super) fn all_packs() -> Vec<(Location, Manifest)> {
    built_in_games().iter().flat_map(|game| packs_of(game).unwrap_or_default()).collect()
}

fn copy_pack(id: &str) -> Result<Texts, Error> {
    let packs = all_packs();
    let (place, _) = packs
        .iter()
        .find(|(_, manifest)| manifest.id == id)
        .ok_or_else(|| Problem::unknown("mod", id, packs.iter().map(|(_, manifest)| &manifest.id)))?;
    if place.is_dir() {
        return read_all(place);
    }
    let siblings = read_all(&place.parent())?.into_iter().filter_map(|(path, text)| {
        Some((path.to_str()?.strip_prefix(id)?.strip_prefix('.')?.to_owned(), text))
    });
    Ok(siblings.map(|(ending, text)| (format!("pack.{ending}").into(), text)).collect())
}

/// Each TOML file of a built-in pack, with what it says.
pub(super) fn declarations(pack: &Location) -> Vec<(Location, Node)> {
    let parsed = |file: Location| {
        let mut sources = Sources::default();
        let text = sources.add("", file.read().ok()?.text);
        Some((file, Node::parse(&sources, text).ok()?))
    };
    let files = pack.children().into_iter().filter(|file| file.has_ending(".toml") && !file.is_test());
    files.filter_map(parsed).collect()
}
