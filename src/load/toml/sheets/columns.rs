//! What each column of a sheet is for, and its cells as TOML values.

use super::grid::{Cell, Row};
use crate::load::toml::node::{Data, Node};
use crate::load::toml::{merge, schema};
use crate::model::defs::{Str, Text};
use crate::model::diag::{Problem, ascii_twin, words};

/// Each key, with the other titles that its column may have.
const TITLES: [(&str, &[&str]); 9] = [
    ("id", &["编号", "标识", "代号"]),
    ("name", &["名称", "名字", "姓名", "牌名", "卡名", "卡牌名", "卡牌名称", "武将", "武将名"]),
    ("text", &["description", "描述", "说明", "文本", "效果"]),
    ("type", &["类型", "类别", "种类"]),
    ("is", &["groups", "分组", "属于"]),
    ("copies", &["count", "quantity", "数量", "张数"]),
    ("spare", &["备用", "备用数量"]),
    ("skills", &["skill", "技能"]),
    ("notes", &["note", "comment", "comments", "remark", "remarks", "备注", "注释", "序号"]),
];

/// The words, before or after a title, that give its language.
const LANGUAGES: [(&str, &str); 6] =
    [("en", "en"), ("english", "en"), ("英文", "en"), ("zh", "zh"), ("chinese", "zh"), ("中文", "zh")];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Id,
    /// A name or a text, in this language.
    Text(&'static str),
    Value,
    /// It is for people, or has been complained of.
    Notes,
    Untitled,
}

pub(super) struct Column {
    pub key: Str,
    pub purpose: Purpose,
}

fn half_width(text: &str) -> String {
    text.chars().map(|c| ascii_twin(c).unwrap_or(c)).collect()
}

/// In small letters, with `_` between its words.
pub(super) fn plain(text: &str) -> String {
    let text = half_width(text).to_lowercase();
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

fn key_titled(title: &str) -> Option<&'static str> {
    let exact = TITLES.iter().find(|(key, others)| *key == title || others.contains(&title));
    // In 效果描述 and 设计备注, the last word says what the column is.
    let endings = [
        ("描述", "text"),
        ("说明", "text"),
        ("效果", "text"),
        ("备注", "notes"),
        ("类型", "type"),
        ("数量", "copies"),
    ];
    exact.map(|(key, _)| *key).or_else(|| Some(endings.iter().find(|(ending, _)| title.ends_with(ending))?.1))
}

/// `name` or `text`, and its language, for a title such as `name.zh` or `英文名`.
fn text_titled(title: &str) -> Option<(&'static str, &'static str)> {
    LANGUAGES.iter().find_map(|&(word, lang)| {
        let rest = title.strip_suffix(word).or(title.strip_prefix(word))?.trim_matches('_');
        let key = if rest == "名" { "name" } else { key_titled(rest)? };
        ["name", "text"].contains(&key).then_some((key, lang))
    })
}

/// Whether a column with this title says what each row is.
pub(super) fn names_rows(title: &str) -> bool {
    let title = plain(title);
    matches!(key_titled(&title).or(text_titled(&title).map(|(key, _)| key)), Some("id" | "name"))
}

/// Whether a word is an id, or a name that the game has for it.
fn is_called(root: &Node, id: &str, node: &Node, word: &str) -> bool {
    let names = [&node["name"], &root["text"][id], &root["var"][id]["name"]].map(|name| name.text_or(id));
    plain(id) == word || names.iter().any(|Text { en, zh }| plain(en) == word || plain(zh) == word)
}

pub(super) fn read(header: &Row, section: &str, root: &Node, problems: &mut Vec<Problem>) -> Vec<Column> {
    let keys = if section == "hero" { schema::HERO } else { schema::CARD };
    let mut columns: Vec<Column> = Vec::new();
    for cell in &header.cells {
        let title = plain(&cell.text);
        let attribute = root["attribute"].entries().find(|(id, node)| is_called(root, id, node, &title));
        let is_own_key = title == "id" || keys.iter().any(|key| key.name == title);
        let (key, mut purpose) =
            match (attribute.filter(|_| !is_own_key), key_titled(&title), text_titled(&title)) {
                _ if cell.text.is_empty() => ("", Purpose::Untitled),
                _ if half_width(&cell.text).starts_with('#') => ("", Purpose::Notes),
                (Some((id, _)), ..) => (id.as_str(), Purpose::Value),
                (_, Some("id"), _) => ("id", Purpose::Id),
                (_, Some("notes"), _) => ("", Purpose::Notes),
                (_, Some(key @ ("name" | "text")), _) => (key, Purpose::Text("")),
                (_, Some(key), _) if keys.iter().any(|known| known.name == key) => (key, Purpose::Value),
                (.., Some((key, lang))) => (key, Purpose::Text(lang)),
                _ => {
                    let attributes = root["attribute"].entries().map(|(id, _)| id.as_str());
                    let known = ["id"].into_iter().chain(keys.iter().map(|key| key.name)).chain(attributes);
                    let problem = Problem::unknown("column", &cell.text, known).only_near_names();
                    problems.push(problem.or_help(words::help_unknown_column(&title)).at(cell.span));
                    ("", Purpose::Notes)
                }
            };
        if !key.is_empty() && columns.iter().any(|other| other.key == key && other.purpose == purpose) {
            problems.push(Problem::new(words::column_repeated(key)).at(cell.span));
            purpose = Purpose::Notes;
        }
        columns.push(Column { key: key.into(), purpose });
    }
    // A text with no language is in whichever one its neighbour leaves.
    for index in 0..columns.len() {
        let has_english =
            |other: &Column| other.key == columns[index].key && other.purpose == Purpose::Text("en");
        if columns[index].purpose == Purpose::Text("") {
            columns[index].purpose = Purpose::Text(if columns.iter().any(has_english) { "zh" } else { "en" });
        }
    }
    columns
}

/// A spreadsheet may write 3 as `3.0` or `3.00E+00`. To some people `3.000` is three thousand, so that is no number.
fn number(text: &str) -> Option<Data> {
    let text = half_width(text);
    if text.contains(['e', 'E']) {
        let number = text.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
        return number.map(|number| Data::Int(number as i64));
    }
    let whole = text.split_once(['.', ',']).filter(|(_, rest)| ["0", "00"].contains(rest));
    whole.map_or(text.as_str(), |(whole, _)| whole).parse().ok().map(Data::Int)
}

fn flag(text: &str) -> Option<Data> {
    match half_width(text).to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" | "是" | "√" | "✓" => Some(Data::Bool(true)),
        "false" | "no" | "n" | "0" | "否" => Some(Data::Bool(false)),
        _ => None,
    }
}

/// The id that a word means among some entries, or else the word, for whoever reads it to refuse.
fn id_among<'a>(root: &Node, entries: impl Iterator<Item = (&'a Str, &'a Node)> + Clone, word: &str) -> Data {
    let wanted = plain(word);
    let exact = entries.clone().find(|(id, _)| *id == word);
    let found = exact.or_else(|| entries.into_iter().find(|(id, node)| is_called(root, id, node, &wanted)));
    Data::Str(found.map_or(word.into(), |(id, _)| id.clone()))
}

impl Column {
    /// Whether a cell is empty, or only has a mark for "none".
    pub fn is_blank(&self, cell: &Cell) -> bool {
        cell.text.is_empty()
            || self.purpose == Purpose::Value
                && ["-", "--", "/", "无"].contains(&half_width(&cell.text).as_str())
    }
    /// What cannot be read as its column's type stays text, and so is refused as it would be in TOML.
    pub fn value(&self, cell: &Cell, root: &Node) -> Node {
        let node = |data| Node { data, span: cell.span, key: cell.span };
        let (text, key) = (cell.text.as_str(), self.key.as_str());
        let list = |read: &dyn Fn(&str) -> Data| {
            let text = half_width(text);
            let words =
                text.split(|c: char| c.is_whitespace() || ",;|/".contains(c)).filter(|word| !word.is_empty());
            Data::List(words.map(|word| node(read(word))).collect())
        };
        node(match key {
            "name" | "text" => Data::Str(text.into()),
            "type" => id_among(root, root["type"].entries(), text),
            "skills" => list(&|word| id_among(root, root["skill"].entries(), word)),
            "is" => list(&|word| id_among(root, root["type"].entries(), word)),
            "copies" | "spare" => number(text.trim_end_matches('张').trim_start_matches(['x', '×']))
                .unwrap_or_else(|| list(&|word| Data::Str(word.into()))),
            _ => attribute(root, key, text).unwrap_or_else(|| Data::Str(text.into())),
        })
    }
}

fn attribute(root: &Node, id: &str, text: &str) -> Option<Data> {
    let slot = &root["attribute"][id];
    if merge::is_choice(slot) {
        let listed = if slot.is_table() { &slot["choices"] } else { slot };
        let listed = listed.items().iter().filter_map(|item| Some((item.str()?, item)));
        return Some(id_among(root, listed.chain(root[id].entries()), text));
    }
    let (ty, default) = if slot.is_table() { (&slot["type"], &slot["default"]) } else { (slot, slot) };
    match (ty.str().map(Str::as_str), &default.data) {
        (Some("bool"), _) | (None, Data::Bool(_)) => flag(text),
        (Some("int" | "any"), _) | (None, Data::Int(_) | Data::Missing) => number(text),
        _ => None,
    }
}
