//! How a function is written, and what its author has said of it.

use super::{Binding, Param, Style};
use crate::model::defs::Lang;

pub(crate) fn signature(binding: &Binding) -> String {
    let written = |param: &Param| {
        format!(
            "{}{}",
            param.name,
            if param.repeats {
                "…"
            } else if param.optional {
                "?"
            } else {
                ""
            }
        )
    };
    let mut params: Vec<String> = binding.params.iter().map(written).collect();
    params.dedup();
    let (on, name, params) = (binding.on.variable(), &binding.name, params.join(", "));
    match binding.style {
        Style::Property => format!("`{on}.{name}`"),
        Style::Setter => format!("`{on}.{name} = {params}`"),
        Style::Call if name == "[]" => format!("`{on}[{params}]`"),
        Style::Call if name.len() == 1 => format!("`{on} {name} {params}`"),
        Style::Call if on.is_empty() => format!("`{name}({params})`"),
        Style::Call => format!("`{on}.{name}({params})`"),
    }
}

/// The `///` comment above a line of a script. Its lines with Chinese in them are the Chinese, and
/// either language serves for the other.
pub(crate) fn comment_above(before: &str, lang: Lang) -> String {
    let start = before.rfind('\n').unwrap_or(0);
    let mut lines: Vec<&str> =
        before[..start].lines().rev().map_while(|line| line.strip_prefix("///")).map(str::trim).collect();
    lines.reverse();
    let (chinese, english): (Vec<&str>, Vec<&str>) =
        lines.iter().partition(|line| line.contains(|c| ('\u{4e00}'..='\u{9fff}').contains(&c)));
    if english.is_empty() || lang == Lang::Zh && !chinese.is_empty() {
        chinese.concat()
    } else {
        english.join(" ")
    }
}
