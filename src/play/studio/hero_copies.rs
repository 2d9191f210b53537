//! A built-in hero's files, as the start of a new hero that can sit at the same table.

use super::starters::{Texts, all_packs, declarations};
use crate::load::{Gatherer, Location, Node, is_in_word};
use crate::model::diag::{Error, Problem};

/// The script of a pack that has what its heroes share.
const COMMON: &str = "common.rhai";

/// By its id or its Chinese name. A hero that shares a file is copied alone, and borrows its skills.
pub(super) fn copy(wanted: &str, id: &str) -> Result<Texts, Error> {
    let packs = all_packs();
    let files: Vec<_> = packs
        .iter()
        .flat_map(|pack| declarations(&pack.0).into_iter().map(move |(file, root)| (pack, file, root)))
        .collect();
    let heroes = || files.iter().flat_map(|file| file.2["hero"].entries().map(move |(id, _)| (id, file)));
    let found = heroes()
        .filter(|(hero, (.., root))| {
            *hero == wanted || root["hero"][hero.as_str()]["name"].text_or("").zh == wanted
        })
        .min_by_key(|(hero, (_, file, _))| file.stem() != **hero);
    let Some((hero, ((folder, manifest), file, root))) = found else {
        return Err(Problem::unknown("hero", wanted, heroes().map(|(id, _)| id)).into());
    };
    let game = manifest.node["game"].text_or("").en;
    let mut pack = format!("api = 2\ngame = \"{game}\"\n");
    if !Gatherer::new(Location::built_in("rules").join(game.as_str()))?.places.contains(folder) {
        pack += &format!("packs = [\"{}\"]\n", manifest.id);
    }
    let mut copies: Texts = vec![("pack.toml".into(), pack)];
    if file.stem() == *hero {
        copies.extend(own_files(folder, root, hero, id)?);
    } else {
        let whole: toml_edit::DocumentMut = file.read()?.text.parse().unwrap_or_default();
        let keys = whole["hero"][hero.as_str()].clone().into_table().unwrap_or_default();
        copies.push(("hero.toml".into(), format!("[hero.{id}]\n{keys}")));
    }
    Ok(copies)
}

/// A hero's three files, with new ids for all that they declare, and the shared script if it calls that.
fn own_files(folder: &Location, root: &Node, hero: &str, id: &str) -> Result<Texts, Error> {
    let read = |name: String| {
        let file = folder.join(name);
        if file.is_file() { file.read().map(|file| file.text.to_string()) } else { Ok(String::new()) }
    };
    let script = read(format!("{hero}.rhai"))?;
    let renames = renames(root, &script, hero, id);
    let mut files = Texts::new();
    for ending in ["toml", "rhai", "test.toml"] {
        let text = read(format!("{hero}.{ending}"))?;
        if !text.is_empty() {
            let lines = text.split_inclusive('\n').map(|line| rename(line, &renames, ending == "toml"));
            files.push((format!("hero.{ending}").into(), lines.collect()));
        }
    }
    let common = read(COMMON.into())?;
    if words_after(&common, "\nfn ").any(|function| script.contains(&format!("{function}("))) {
        files.push((COMMON.into(), common));
    }
    Ok(files)
}

fn words_after<'a>(text: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(|rest| rest.split(|c| !is_in_word(c)).next())
}

struct Rename {
    old: String,
    new: String,
    /// A script or a test has the id of a text only in quotes. Elsewhere that word is something else.
    is_text: bool,
}

fn renames(root: &Node, script: &str, hero: &str, id: &str) -> Vec<Rename> {
    let own = |old: &str, is_text| Rename { old: old.into(), new: format!("{id}_{old}"), is_text };
    let mut all = vec![Rename { old: hero.into(), new: id.into(), is_text: false }];
    for (section, entries) in root.entries().filter(|(section, _)| *section != "patch") {
        for (old, _) in entries.entries() {
            // The text `move_REASON` keeps its prefix, and its reason is renamed with it.
            match old.strip_prefix("move_") {
                Some(reason) => {
                    all.push(Rename { new: format!("move_{id}_{reason}"), ..own(old, true) });
                    all.push(own(reason, true));
                }
                None => all.push(own(old, section == "text")),
            }
        }
    }
    let added_fields = root["patch"]["verb"].entries().flat_map(|(_, verb)| verb["fields"].entries());
    all.extend(added_fields.map(|(field, _)| own(field, false)));
    let scripted = words_after(script, "rule(\"").chain(words_after(script, "lasting(\""));
    all.extend(scripted.map(|old| own(old, false)));
    all
}

/// Replaces the whole words of a line, except in comments and in what players read.
fn rename(line: &str, renames: &[Rename], declares: bool) -> String {
    let prose = ["name = ", "text = ", "en = ", "zh = ", "log = ", "# ", "// "].iter().filter_map(|start| {
        line.match_indices(start).map(|found| found.0).find(|&at| !line[..at].ends_with(is_in_word))
    });
    let (code, prose) = line.split_at(prose.min().unwrap_or(line.len()));
    let (mut renamed, mut is_quoted) = (String::new(), false);
    for piece in code.split_inclusive(|c| !is_in_word(c)) {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        let applies = |rename: &&Rename| rename.old == word && (!rename.is_text || is_quoted || declares);
        renamed += renames.iter().find(applies).map_or(word, |rename| &rename.new);
        renamed += &piece[word.len()..];
        is_quoted ^= piece.ends_with('"');
    }
    renamed + prose
}
