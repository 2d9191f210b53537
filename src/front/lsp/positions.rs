//! Files and places as an editor writes them: addresses, and lines with UTF-16 columns from 0.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use url::Url;

use crate::play::studio::byte_offset;

pub(super) fn path_of(address: &Value) -> Option<PathBuf> {
    Url::parse(address.as_str()?).ok()?.to_file_path().ok()
}

pub(super) fn address_of(path: &Path) -> Option<String> {
    Url::from_file_path(path).ok().map(String::from)
}

pub(super) fn offset_at(text: &str, position: &Value) -> usize {
    let [line, units] = ["line", "character"].map(|key| position[key].as_u64().unwrap_or(0) as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    start + byte_offset(text[start..].lines().next().unwrap_or(""), units)
}

/// From a line and a column that count characters from 1.
pub(super) fn position(text: &str, line: usize, column: usize) -> Value {
    let before = text.lines().nth(line - 1).unwrap_or("").chars().take(column - 1);
    json!({ "line": line - 1, "character": before.map(char::len_utf16).sum::<usize>() })
}
