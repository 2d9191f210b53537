//! `paiju list`

use super::{CommandResult, RulesArgs};
use crate::front::console::info;
use crate::front::console::style::{BOLD, columns, paint, say};
use crate::load::{Location, Manifest, built_in_games, packs_of};
use crate::model::defs::{Family, Lang, Type, Value};
use crate::model::diag::{Error, printable, words};

fn row(unit: &Location, lang: Lang) -> Result<Vec<String>, Error> {
    let manifest = Manifest::described(unit)?;
    let text = |key| printable(manifest.node[key].text_or("").get(lang));
    Ok(vec![printable(&manifest.id), text("name"), text("about")])
}

pub(super) fn run(game: Option<&str>, args: &RulesArgs, lang: Lang) -> CommandResult {
    let Some(game) = game else {
        let games = built_in_games().iter().map(|game| row(game, lang)).collect::<Result<Vec<_>, _>>()?;
        say!("{}", columns(&games));
        return Ok(());
    };
    let (rules, gatherer) = (args.load(game)?, args.loader(game).gather()?);
    let defs = rules.defs();
    let crate::model::defs::SeatCounts { least, usual, most } = defs.players;
    let seats = if least == most { least.to_string() } else { format!("{least}–{most} ({usual})") };
    say!(
        "{}  {}\n{} {seats}",
        paint(BOLD, printable(defs.name.get(lang))),
        printable(defs.text.get(lang)),
        words::label_seats().say(lang)
    );
    let section = |title: String, body: String| {
        if !body.is_empty() {
            say!("\n{}\n{body}", paint(BOLD, title));
        }
    };
    let options = defs.options.iter().map(|(_, id, option)| {
        let value = match &option.value {
            Value::Text(word) => word.to_string(),
            Value::Bool(flag) => flag.to_string(),
            other => other.int().to_string(),
        };
        let choices = if let Type::Choice(words) = &option.ty {
            format!(" ({})", words.join(", "))
        } else {
            String::new()
        };
        vec![printable(&format!("{id}={value}")), printable(&format!("{}{choices}", option.text.get(lang)))]
    });
    section(words::label_options().say(lang), columns(&options.collect::<Vec<_>>()));
    let packs: Vec<_> =
        packs_of(&gatherer.places[0])?.iter().map(|(pack, _)| row(pack, lang)).collect::<Result<_, _>>()?;
    section(words::label_packs().say(lang), columns(&packs));
    let indented = |entries: Vec<String>| {
        entries
            .iter()
            .flat_map(|entry| entry.lines())
            .map(|line| format!("  {line}"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    for (family, title) in
        [(Family::Hero, words::label_heroes().say(lang)), (Family::Card, words::label_cards().say(lang))]
    {
        let kinds = defs.kinds.iter().filter(|(id, _, kind)| {
            kind.family == family && !kind.plain && defs.cards.iter().any(|face| face.kind == *id)
        });
        section(title, indented(kinds.map(|(id, ..)| info::kind(defs, id, lang)).collect()));
    }
    let loose = defs.skills.iter().filter(|(id, _, skill)| {
        !skill.rule && !defs.kinds.iter().any(|(_, _, kind)| kind.skills.contains(id))
    });
    section(
        words::label_other_skills().say(lang),
        indented(loose.map(|(id, ..)| info::skill(defs, id, lang)).collect()),
    );
    Ok(())
}
