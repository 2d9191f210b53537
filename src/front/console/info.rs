//! `info NAME`: what a card, hero, skill, role or seat is.

use super::style::{BOLD, DIM, paint};
use crate::model::defs::{Defs, Family, KindId, Lang, Seat, SkillId, Topic, core};
use crate::model::diag::printable;
use crate::play::game::Game;

fn entry(name: &str, id: &str, facts: impl Iterator<Item = String>, text: &str) -> String {
    let facts: Vec<String> =
        [id.to_owned()].into_iter().chain(facts).filter(|fact| !fact.is_empty()).collect();
    format!(
        "{} {} {}",
        paint(BOLD, printable(name)),
        paint(DIM, printable(&format!("({})", facts.join(", ")))),
        printable(text)
    )
    .trim_end()
    .to_owned()
}

pub(crate) fn skill(defs: &Defs, id: SkillId, lang: Lang) -> String {
    let skill = &defs.skills[id];
    let tags = skill.tags.iter().filter_map(|tag| defs.tags.get(tag)).map(|name| name.get(lang).to_owned());
    entry(skill.name.get(lang), defs.skills.name(id), tags, skill.text.get(lang))
}

pub(crate) fn kind(defs: &Defs, id: KindId, lang: Lang) -> String {
    let kind = &defs.kinds[id];
    let facts = defs.facts(id, lang).into_iter();
    let skills = kind
        .skills
        .iter()
        .filter(|_| kind.family != Family::Card)
        .map(|&own| format!("\n  {}", skill(defs, own, lang)));
    [entry(kind.name.get(lang), defs.kinds.name(id), facts, kind.text.get(lang))]
        .into_iter()
        .chain(skills)
        .collect()
}

pub(super) fn describe(game: &Game, viewer: Option<Seat>, word: &str, lang: Lang) -> String {
    let flow = game.flow();
    let table = &flow.table;
    let defs = flow.defs();
    let reader = flow.table.reader(viewer, lang);
    let name = word.split('@').next().unwrap_or(word);
    let mut found: Vec<String> = Vec::new();
    if let Some(seat) = Seat::parse(word).filter(|seat| seat.index() < table.seat_count) {
        let zones = defs.zones.iter().filter(|(_, _, zone)| !zone.shared && zone.grants);
        let cards = zones
            .flat_map(|(zone, ..)| table.pile(table.place(zone, seat)))
            .filter_map(|&card| reader.sees(card));
        found.extend([reader.seat(seat)].into_iter().chain(cards.map(|face| kind(defs, face.kind, lang))));
        for shown in &reader.view().seats[seat.index()].skills {
            let Some(id) = defs.skills.find(&shown.id) else { continue };
            if let Some(text) = &shown.text {
                found.push(entry(&shown.name, &shown.id, [].into_iter(), text));
            } else if defs.skills[id].rule {
                found.push(shown.name.clone());
            } else if table.book.held(seat).iter().any(|held| held.skill == id && held.card.is_none()) {
                found.push(skill(defs, id, lang));
            }
        }
    } else if let (Some(place), Some(seat)) =
        (word.strip_prefix('#').and_then(|place| place.parse::<usize>().ok()), viewer)
    {
        let card = reader.card_numbered(table.place(core::HAND, seat), place);
        found.extend(card.map(|card| kind(defs, table.face(card).kind, lang)));
    } else {
        let kinds =
            defs.kinds.iter().filter(|(_, id, kind)| id.eq_ignore_ascii_case(name) || kind.name.is(name));
        found.extend(kinds.map(|(id, ..)| kind(defs, id, lang)));
        let skills = defs.skills.iter().filter(|(_, id, skill)| {
            found.is_empty() && (id.eq_ignore_ascii_case(name) || skill.name.is(name))
        });
        found.extend(skills.map(|(id, ..)| skill(defs, id, lang)).collect::<Vec<_>>());
    }
    let is_it = |id: &str, own: &crate::model::defs::Text| id.eq_ignore_ascii_case(name) || own.is(name);
    for (zone, id, def) in defs.zones.iter().filter(|(_, id, def)| is_it(id, &def.name)) {
        let pile = |seat| crate::model::defs::Cards {
            ids: table.pile_for(viewer.unwrap_or(seat), table.place(zone, seat)).ids,
            place: None,
        };
        let owners: Vec<Seat> = if def.shared {
            vec![Seat::NOBODY]
        } else {
            table.seats().filter(|&seat| !pile(seat).ids.is_empty()).collect()
        };
        let holding = |seat: Seat| {
            format!(
                "\n  {} {}",
                if def.shared { String::new() } else { reader.seat(seat) },
                reader.value(&pile(seat).into())
            )
        };
        found.push(
            [entry(def.name.get(lang), id, [].into_iter(), "")]
                .into_iter()
                .chain(owners.into_iter().map(holding))
                .collect(),
        );
    }
    let vars = defs.vars.iter().filter(|(_, id, var)| is_it(id, &var.slot.name));
    found.extend(
        vars.map(|(_, id, var)| entry(var.slot.name.get(lang), id, [].into_iter(), var.slot.text.get(lang))),
    );
    match (found.is_empty(), word.is_empty()) {
        (false, _) => found.join("\n"),
        (true, true) => {
            let texts = [&defs.text]
                .into_iter()
                .chain(&defs.how_to_play)
                .map(|text| printable(text.get(lang).trim()));
            texts.collect::<Vec<_>>().join("\n\n")
        }
        (true, false) => {
            let help = defs.names.suggest(&[Topic::Card, Topic::Hero, Topic::Role, Topic::Skill], word);
            format!(
                "{} {}",
                reader.say("unknown_word", [word.into()]),
                help.map(|help| help.say(lang)).unwrap_or_default()
            )
        }
    }
}
