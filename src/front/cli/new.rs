//! `paiju new` and `paiju editor`

use std::path::{Path, PathBuf};

use clap::Args;

use super::{CommandResult, Failure};
use crate::front::console::style::say;
use crate::load::{Location, Manifest, Node, built_in_games, games_to_copy, packs_of};
use crate::model::defs::Lang;
use crate::model::diag::{Error, Problem, words};
use crate::play::game::Loader;

/// What a template says wherever the new name goes.
const PLACEHOLDER: &str = "my_name";

/// Where the files for an editor go, inside a game or pack.
const EDITOR: &str = ".paiju";

#[derive(Args)]
pub(super) struct New {
    #[arg(value_parser = ["hero", "mod", "game"])]
    kind: String,
    /// The folder to make, which also gives the id
    name: PathBuf,
    /// Start from a copy of a built-in hero, mod or game, or of an example game
    #[arg(long, value_name = "ID")]
    from: Option<String>,
}

/// Paths inside the new folder, with their text.
type Files = Vec<(PathBuf, String)>;

fn read_all(folder: &Location) -> Result<Files, Error> {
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

/// Replaces whole words, except in comments and in what players read.
fn rename(text: &str, renames: &[(String, String)]) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let in_code = |code: &str| -> String {
        let pieces = code.split_inclusive(|c| !is_word(c)).map(|piece| {
            let found = renames.iter().find(|(old, _)| piece.trim_end_matches(|c| !is_word(c)) == old);
            found.map_or(piece.to_owned(), |(old, new)| format!("{new}{}", &piece[old.len()..]))
        });
        pieces.collect()
    };
    let line = |line: &str| {
        let prose = ["name = ", "text = ", "en = ", "zh = ", "# ", "// "].iter().filter_map(|start| {
            line.match_indices(start).map(|found| found.0).find(|&at| !line[..at].ends_with(is_word))
        });
        let (code, prose) = line.split_at(prose.min().unwrap_or(line.len()));
        in_code(code) + prose
    };
    text.split_inclusive('\n').map(line).collect()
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

impl New {
    pub fn run(&self, lang: Lang) -> CommandResult {
        let name = self.name.file_name().unwrap_or_default().to_string_lossy();
        let id: String = name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        if !id.starts_with(char::is_alphabetic) {
            return Err(Failure::CommandLine(Error::plain(words::name_needs_letter())));
        }
        let files = match (self.kind.as_str(), &self.from) {
            ("game", Some(game)) => copy_game(game, &id),
            ("hero", Some(hero)) => copy_hero(hero, &id),
            (_, Some(pack)) => copy_pack(pack),
            (kind, None) => template(kind, &id, lang),
        };
        let files = files.map_err(Failure::CommandLine)?;
        let failed = |error: std::io::Error| Error::plain(words::cannot_make(self.name.display(), error));
        self.name.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(failed)?;
        std::fs::create_dir(&self.name).map_err(failed)?;
        for (path, text) in &files {
            let schema = if Location::disk(path).is_test() {
                "test"
            } else if self.kind == "game" && !path.starts_with("mods") {
                "game"
            } else {
                "pack"
            };
            let up = "../".repeat(path.components().count() - 1);
            let text = match path.extension().and_then(|ending| ending.to_str()) {
                Some("toml") => format!("#:schema {up}{EDITOR}/{schema}.schema.json\n{}", quote_keys(text)),
                // Without the mark, Excel does not take the file for UTF-8.
                Some("csv") => format!("\u{feff}{text}"),
                _ => text.clone(),
            };
            write(&self.name.join(path), &text)?;
        }
        let path = if self.name.is_absolute() { self.name.clone() } else { Path::new(".").join(&self.name) }
            .display()
            .to_string();
        // A name that the game already uses is the one mistake that the new files can have.
        let rules = Loader::new(&path).load().inspect_err(|_| drop(std::fs::remove_dir_all(&self.name)))?;
        editor(rules.defs(), &self.name)?;
        let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
        if self.from.is_some() {
            say!("{}", words::copy_keeps_names().say(lang));
        }
        let hero = if self.kind == "hero" { format!(" --hero {id}") } else { String::new() };
        say!("{}\n  paiju test {path}\n  paiju play {path}{hero} --watch", words::made_next(&path).say(lang));
        Ok(())
    }
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    let written =
        path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(path, text));
    written.map_err(|error| Error::plain(words::cannot_write(path.display(), error)))
}

pub(super) fn editor(defs: &crate::model::defs::Defs, folder: &Path) -> Result<(), Error> {
    crate::front::manual::editor_files(defs)
        .iter()
        .try_for_each(|(name, text)| write(&folder.join(EDITOR).join(name), text))
}

/// Each kind of template lives with the built-in game that it is for.
fn template(kind: &str, id: &str, lang: Lang) -> Result<Files, Error> {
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

fn copy_game(game: &str, id: &str) -> Result<Files, Error> {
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

fn all_packs() -> Vec<(Location, Manifest)> {
    built_in_games().iter().flat_map(|game| packs_of(game).unwrap_or_default()).collect()
}

fn copy_pack(id: &str) -> Result<Files, Error> {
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

/// A hero's three files, with new ids for all that they declare.
fn copy_hero(hero: &str, id: &str) -> Result<Files, Error> {
    let packs = all_packs();
    let heroes = || {
        packs
            .iter()
            .flat_map(|(place, _)| place.children())
            .filter_map(|file| file.file_name().strip_suffix(".test.toml").map(str::to_owned))
    };
    let (folder, manifest) = packs
        .iter()
        .find(|(place, _)| place.join(format!("{hero}.toml")).is_file())
        .ok_or_else(|| Problem::unknown("hero", hero, heroes()))?;
    let source = folder.join(format!("{hero}.toml")).read()?;
    let mut sources = crate::model::diag::Sources::default();
    let file = sources.add(&source.name, source.text);
    let root = Node::parse(&sources, file)?;
    // The text `move_REASON` keeps its prefix, and its reason is renamed with it.
    let renamed = |old: &str| match old.strip_prefix("move_") {
        Some(reason) => vec![
            (old.to_owned(), format!("move_{id}_{reason}")),
            (reason.to_owned(), format!("{id}_{reason}")),
        ],
        None => vec![(old.to_owned(), if old == hero { id.to_owned() } else { format!("{id}_{old}") })],
    };
    let declared =
        root.entries().filter(|(section, _)| *section != "patch").flat_map(|(_, entries)| entries.entries());
    let renames: Vec<(String, String)> = declared.flat_map(|(old, _)| renamed(old)).collect();
    let game = manifest.node["game"].text_or("").en;
    let needs = Some(format!("packs = [\"{}\"]\n", manifest.id))
        .filter(|_| Loader::new(game.as_str()).gather().is_ok_and(|base| !base.places.contains(folder)));
    let mut files: Files =
        vec![("pack.toml".into(), format!("api = 2\ngame = \"{game}\"\n{}", needs.unwrap_or_default()))];
    for ending in ["toml", "rhai", "test.toml"] {
        let Some(file) = Some(folder.join(format!("{hero}.{ending}"))).filter(Location::is_file) else {
            continue;
        };
        let text = file.read()?.text;
        let rules = text
            .split("rule(\"")
            .skip(1)
            .filter_map(|rest| rest.split('"').next())
            .map(|old| (old.to_owned(), format!("{id}_{old}")));
        files.push((
            format!("hero.{ending}").into(),
            rename(&text, &renames.iter().cloned().chain(rules).collect::<Vec<_>>()),
        ));
    }
    Ok(files)
}
