//! Working rule files, damaged a little. They are refused with a message, or they load and play.

use std::path::PathBuf;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;

use super::run;
use crate::load::archives::{Archives, Contents, pack};
use crate::load::{Location, Overlay, is_in_word};
use crate::{Bot, Game, Loader, Seat, Setup};

const EXAMPLES: [&str; 4] = ["skirmish", "lanterns", "big-two", "klondike"];

/// What a piece of a file may turn into, besides another of its pieces.
const ODD: &[&str] = &[
    "",
    "0",
    "-1",
    "1.5",
    "65536",
    "9223372036854775807",
    "true",
    "\"\"",
    "[]",
    "{}",
    "()",
    "nobody",
    "\n",
    "\"",
    ",",
    "，",
    "牌",
    "\0",
    "#",
    ".",
];

/// Which piece changes, and what it becomes.
type Edit = (Index, Index, bool);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec(any::<Edit>(), 1..4)
}

/// Words are swapped for words, since that is the damage that gets furthest.
fn edited(text: &[u8], edits: &[Edit]) -> Vec<u8> {
    let text = std::str::from_utf8(text).unwrap();
    let mut pieces: Vec<&str> = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
        let (piece, after) = rest.split_at(word.max(first.len_utf8()));
        pieces.push(piece);
        rest = after;
    }
    let words: Vec<usize> = (0..pieces.len()).filter(|&at| pieces[at].starts_with(is_in_word)).collect();
    for (at, other, is_odd) in edits {
        if *is_odd {
            let at = at.index(pieces.len());
            pieces[at] = ODD[other.index(ODD.len())];
        } else {
            pieces[*at.get(&words)] = pieces[*other.get(&words)];
        }
    }
    pieces.concat().into_bytes()
}

fn example(name: &str) -> Contents {
    let files = Location::built_in("docs/examples").join(name).children();
    files
        .iter()
        .map(|file| (PathBuf::from("g").join(file.file_name()), file.bytes(1 << 20).unwrap()))
        .collect()
}

/// Whether it loaded. If so, it is played for a while.
fn load_and_play(game: &str, files: &Contents) -> bool {
    let mut memory = Overlay::default();
    files.iter().for_each(|(path, bytes)| memory.insert(path, bytes));
    let loaded = Loader::among(Arc::new(Archives::new(memory)), game.into()).load();
    let mut game = match loaded.and_then(|rules| Game::new(&rules, &Setup::new(1))) {
        Ok(game) => game,
        Err(error) => {
            assert!(!error.diagnostics().is_empty() && !error.to_string().is_empty());
            return false;
        }
    };
    for _ in 0..12 {
        let Some(seat) = game.pending().first().map(|question| question.seat) else { break };
        let Ok(Some(line)) = game.suggest(seat, Bot::Rule) else { break };
        game.view(Seat::new(1));
        let outcome = game.answer(seat, &line);
        assert!(!matches!(outcome, Err(crate::AnswerError::Refused(_))), "{line}: {outcome:?}");
    }
    true
}

fn damage_one(games: &[&str], ending: &str) {
    run(1, (any::<[Index; 2]>(), edits()), |([game, file], edits)| {
        let mut files = example(games[game.index(games.len())]);
        let is_open = |path: &PathBuf| {
            path.extension().is_some_and(|own| own == ending) && !path.to_string_lossy().contains(".test.")
        };
        let places: Vec<usize> = (0..files.len()).filter(|&at| is_open(&files[at].0)).collect();
        let text = &mut files[*file.get(&places)].1;
        *text = edited(text, &edits);
        load_and_play("g", &files);
    });
}

#[test]
fn toml() {
    damage_one(&EXAMPLES, "toml");
}

#[test]
fn scripts() {
    damage_one(&EXAMPLES, "rhai");
}

#[test]
fn csv() {
    damage_one(&["skirmish"], "csv");
}

#[test]
fn the_parts_of_a_workbook() {
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="r" Target="{target}"
            Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}"/></Relationships>"#
        )
    };
    let tab = r#"<worksheet><dimension ref="A1:B3"/><sheetData>
        <row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>copies</t></is></c></row>
        <row r="2"><c r="A2" t="s"><v>1</v></c><c r="B2"><f>1+1</f><v>2</v></c></row>
        <row r="3"><c r="A3" t="str"><v>cat</v></c></row>
        </sheetData><mergeCells count="1"><mergeCell ref="B2:B3"/></mergeCells></worksheet>"#;
    let parts = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="A" r:id="r"/></sheets></workbook>"#.into()),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/sharedStrings.xml",
            r#"<sst uniqueCount="2"><si><t>id</t></si><si><t>wolf</t></si></sst>"#.into(),
        ),
        ("xl/worksheets/sheet1.xml", tab.into()),
    ];
    let parts: Contents = parts.into_iter().map(|(path, text)| (path.into(), text.into_bytes())).collect();
    let load = |parts: &Contents| {
        let toml = "api = 2\nplayers = 2\nsheet.card = \"c.xlsx\"\nstage.only = {}";
        load_and_play(
            "g",
            &vec![("g/game.toml".into(), toml.into()), ("g/c.xlsx".into(), pack(parts).unwrap())],
        )
    };
    assert!(load(&parts));
    run(2, (prop_oneof![0..parts.len(), Just(parts.len() - 1)], edits()), |(part, edits)| {
        let mut parts = parts.clone();
        parts[part].1 = edited(&parts[part].1, &edits);
        load(&parts);
    });
}

#[test]
fn the_bytes_of_a_zip() {
    let zip = pack(&example("skirmish")).unwrap();
    let load = |zip: Vec<u8>| load_and_play("g.zip", &vec![("g.zip".into(), zip)]);
    assert!(load(zip.clone()));
    // The directory at its end is where a change is not caught by a checksum.
    let place = prop_oneof![0..zip.len(), zip.len() - 450..zip.len()];
    run(2, prop::collection::vec((place, prop_oneof![any::<u8>(), Just(0), Just(255)]), 1..4), |changes| {
        let mut zip = zip.clone();
        changes.into_iter().for_each(|(at, byte)| zip[at] = byte);
        load(zip);
    });
}
