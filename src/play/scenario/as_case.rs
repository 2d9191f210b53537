//! Writing a game that has been played as a test case.

use std::path::{Path, PathBuf};

use toml::Value as Toml;

use crate::model::defs::{Answer, Holder, Lang, PASS, Scope, Shown, Value, core};
use crate::model::diag::{Error, words};
use crate::play::game::{Game, Item};

fn key(id: &str) -> String {
    if id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        id.to_owned()
    } else {
        Toml::from(id).to_string()
    }
}

fn inline(items: &[Item], is_list: &dyn Fn(&str) -> bool) -> String {
    let scalar = |word: &String| {
        word.parse::<i64>()
            .map(Toml::from)
            .or(word.parse::<bool>().map(Toml::from))
            .unwrap_or_else(|_| word.as_str().into())
    };
    let value = |item: &Item| match item.words.as_slice() {
        [word] if !is_list(&item.key) => scalar(word),
        words => words.to_vec().into(),
    };
    format!(
        "{{ {} }}",
        items
            .iter()
            .map(|item| format!("{} = {}", key(&item.key), value(item)))
            .collect::<Vec<_>>()
            .join(", ")
    )
}

/// A case with the game's set-up, its answers, and what has come of them. `path_of` says how the
/// test file can name a rule file that is not built in.
pub(crate) fn as_case(
    game: &Game,
    name: &str,
    is_first: bool,
    path_of: &dyn Fn(&Path) -> Option<PathBuf>,
) -> Result<String, Error> {
    let (rules, setup, defs) = (&game.rules, &game.setup, game.rules.defs());
    if i64::try_from(setup.seed).is_err() {
        return Err(Error::plain(words::case_seed_too_large()));
    }
    let mut again = Game::new(rules, setup)?;
    let mut steps = String::new();
    for given in game.given().filter(|given| !given.forced) {
        let Some(question) = again.question(given.seat) else { break };
        let Ok(picked) = again.consult(|flow| flow.validate(&question, &given.answer))? else { break };
        let line =
            format!("{}: {}", given.seat, again.consult(|flow| flow.write_picked(&question, &picked))?);
        steps += format!("    {},\n", Toml::from(line)).as_str();
        again.submit(&question, picked.answer.clone())?;
    }
    // A case is checked at the next main action.
    while let Some(question) =
        again.pending().first().and_then(|asked| again.question(asked.seat)).filter(|question| !question.main)
    {
        if !question.may_pass {
            return Err(Error::plain(words::case_needs_main_action()));
        }
        again.submit(&question, Answer::new(PASS))?;
    }

    let table = &again.flow().table;
    let mut layout = setup.layout.clone().unwrap_or_default();
    if setup.layout.is_none() {
        let item =
            |key: &str, word: &str| Item { key: key.into(), words: vec![word.into()], spans: Vec::new() };
        layout.seats = table
            .seats()
            .map(|seat| setup.heroes.get(seat.index()).map(|hero| item("hero", hero)).into_iter().collect())
            .collect();
        layout.settings.extend(defs.stages.names().take(1).map(|stage| item("start", stage)));
    }
    let is_list = |key: &str| {
        ["skills", "revealed"].contains(&key)
            || defs.zones.find(key).is_some_and(|zone| ![core::HERO, core::ROLE].contains(&zone))
    };
    let place = |index: usize| {
        let file = Path::new(&rules.bundle.0[index].files[0].name);
        let built_in = crate::load::Location::built_in(file)
            .read()
            .is_ok_and(|own| own == rules.bundle.0[index].files[0]);
        Toml::from(
            path_of(file)
                .filter(|_| !built_in)
                .map_or(defs.units[index].to_string(), |file| file.display().to_string()),
        )
    };
    let packs: Vec<Toml> = (1..defs.units.len())
        .filter(|&index| !rules.bundle.0[index].files[0].name.starts_with('<'))
        .filter(|&index| !rules.bundle.0[index].lends_only)
        .map(place)
        .collect();
    let options: Vec<Item> = rules
        .options
        .iter()
        .map(|(key, value)| Item { key: key.clone(), words: vec![value.clone()], spans: Vec::new() })
        .collect();
    let mut lines = vec![
        if is_first { format!("game = {}\n", place(0)) } else { String::new() },
        format!("[[case]]\nname = {}", Toml::from(name)),
    ];
    lines.push(format!(
        "packs = {}\nset = {}\nseed = {}",
        Toml::from(packs),
        inline(&options, &|_| false),
        setup.seed
    ));
    lines.push(format!(
        "seats = [\n{}]",
        layout.seats.iter().map(|seat| format!("    {},\n", inline(seat, &is_list))).collect::<String>()
    ));
    lines.push(format!("table = {}", inline(&layout.table, &is_list)));
    lines.extend(
        layout.settings.iter().map(|item| format!("{} = {}", item.key, Toml::from(item.words.concat()))),
    );
    lines.push(format!("steps = [\n{steps}]"));
    for seat in table.seats() {
        let reader = table.reader(None, Lang::En);
        let zones = defs.zones.iter().filter(|(zone, _, def)| {
            !def.shared
                && def.shown != Shown::Never
                && (*zone == core::HAND || !table.pile(table.place(*zone, seat)).is_empty())
        });
        let zones = zones.map(|(zone, id, _)| {
            (
                id,
                table
                    .pile(table.place(zone, seat))
                    .iter()
                    .map(|&card| reader.token(table.shown_face(card)))
                    .collect(),
            )
        });
        let vars =
            defs.vars.iter().filter(|(_, _, var)| var.scope == Scope::Seat && var.shown == Shown::Always);
        let vars = vars.filter_map(|(var, id, _)| {
            if let Value::Int(number) = table.get(Holder::Seat(seat), var) {
                Some((id, vec![number.to_string()]))
            } else {
                None
            }
        });
        let items: Vec<Item> = vars
            .chain(zones)
            .map(|(id, words)| Item { key: id.to_string(), words, spans: Vec::new() })
            .collect();
        lines.push(format!("expect.{seat} = {}", inline(&items, &is_list)));
    }
    Ok(lines.join("\n") + "\n")
}
