//! The names and texts that may stand at a place in a script.

use super::about::{named, patterns, words};
use super::{Cursor, Suggestion, is_in_word};
use crate::load::Loaded;
use crate::load::script::{
    Binding, CURSOR, Inspection, On, ScriptFunction, ScriptType, Style, bindings, comment_above, inspect,
    signature,
};
use crate::model::defs::{Defs, Lang, Topic};

pub(super) fn fitting(cursor: &Cursor) -> Option<(Vec<Suggestion>, Loaded)> {
    let (before, after) = (&cursor.text[..cursor.word().start], &cursor.text[cursor.word().end..]);
    let line = before.rsplit('\n').next().unwrap_or_default();
    if line.split('"').step_by(2).any(|code| code.contains("//")) {
        return None;
    } else if line.matches('"').count() % 2 == 1 {
        let loaded = cursor.load(cursor.text)?;
        return Some((texts(&loaded.program.defs, &before[..before.rfind('"')?], cursor.lang), loaded));
    }
    let is_member = before.trim_end().ends_with('.');
    let look_at =
        |text: &str| cursor.load(text).map(|loaded| (inspect(&loaded.program, &loaded.units), loaded));
    // The line that is being typed may still lack its end.
    let mut finished = ["", ";", ");"]
        .into_iter()
        .filter(|_| is_member)
        .filter_map(|end| look_at(&format!("{before}{CURSOR}{end}{after}")));
    let known = finished.find(|(inspection, _)| inspection.receiver.is_some());
    let (inspection, loaded) = known.or_else(|| look_at(cursor.text))?;
    let mut found = names(&loaded, &inspection, is_member, cursor.lang);
    if !is_member {
        let nearby =
            before.rsplit(|c| !is_in_word(c)).filter(|word| word.starts_with(char::is_alphabetic)).take(200);
        found.extend(words(["table", "options", "nobody", "any_number"].into_iter().chain(nearby)));
    }
    Some((found, loaded))
}

fn names(loaded: &Loaded, inspection: &Inspection, is_member: bool, lang: Lang) -> Vec<Suggestion> {
    let (defs, sources) = (&loaded.program.defs, &loaded.program.sources);
    let fits = |binding: &&Binding| match &inspection.receiver {
        _ if binding.style == Style::Setter || !binding.name.starts_with(char::is_alphabetic) => false,
        _ if !is_member => binding.on == On::Free,
        Some((On::Event, events)) if binding.declared && !events.is_empty() => {
            binding.on == On::Event
                && events.iter().any(|&event| defs.events[event].fields.find(&binding.name).is_some())
        }
        Some((on, _)) => binding.on == *on,
        None => binding.on != On::Free,
    };
    let of_engine = |binding: &Binding| Suggestion {
        word: binding.name.clone(),
        detail: signature(binding).replace('`', ""),
        about: binding.description(lang),
        declared_at: defs.declared_at.get(binding.name.as_str()).copied().filter(|_| binding.declared),
        ..Suggestion::default()
    };
    let of_script = |function: &ScriptFunction| Suggestion {
        word: function.name.clone(),
        detail: format!("{}({})", function.name, function.params.join(", ")),
        about: comment_above(&sources.text(function.span.file)[..function.span.start as usize], lang),
        declared_at: Some(function.span),
        ..Suggestion::default()
    };
    let takes_methods =
        inspection.receiver.as_ref().is_none_or(|(on, _)| !matches!(on, On::Skill | On::Options | On::Table));
    let own = inspection.functions.iter().filter(|function| function.is_method == is_member && takes_methods);
    bindings(defs).iter().filter(fits).map(of_engine).chain(own.map(of_script)).collect()
}

/// What a text may say, from the function that it is an argument of.
fn texts(defs: &Defs, before: &str, lang: Lang) -> Vec<Suggestion> {
    let (mut depth, mut place) = (0, 0);
    let opening = before.char_indices().rev().find(|&(_, c)| {
        match c {
            ')' | ']' | '}' => depth += 1,
            '[' if depth == 0 => place = 0,
            '(' | '[' | '{' => depth -= 1,
            ',' if depth == 0 => place += 1,
            _ => {}
        }
        depth < 0
    });
    let function =
        opening.and_then(|(at, _)| before[..at].rsplit(|c| !is_in_word(c)).next()).unwrap_or_default();
    let all = bindings(defs);
    let types =
        all.iter().filter(|binding| binding.name == function).filter_map(|binding| binding.params.get(place));
    let ids = |topics: &[Topic]| named(defs, topics, lang, false);
    let found = types.flat_map(|param| match &param.ty {
        ScriptType::TimingId if ["on", "on_any"].contains(&function) => ids(&[Topic::Timing]),
        ScriptType::TimingId => ids(&[Topic::Query, Topic::Timing]),
        ScriptType::SkillId => ids(&[Topic::Skill]),
        ScriptType::CardId => ids(&[Topic::Card, Topic::Hero, Topic::Role]),
        ScriptType::EventId => ids(&[Topic::Event]),
        ScriptType::ZoneId => ids(&[Topic::Zone]),
        ScriptType::PhaseId => ids(&[Topic::Phase]),
        ScriptType::StageId => ids(&[Topic::Stage]),
        ScriptType::Period => ids(&[Topic::Period]),
        ScriptType::Until => ids(&[Topic::Period, Topic::Timing]),
        ScriptType::Choice(choices) => words(choices),
        ScriptType::Pattern | ScriptType::PatternOrCards | ScriptType::PatternOrFunction => {
            patterns(defs, lang)
        }
        _ => Vec::new(),
    });
    let found: Vec<Suggestion> = found.collect();
    if found.is_empty() { ids(&[Topic::Skill, Topic::Card]) } else { found }
}
