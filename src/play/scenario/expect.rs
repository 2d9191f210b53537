//! What a test case expects, against what is so.

use super::word;
use crate::engine::{CardSpec, Flow, Stop};
use crate::load::toml::shape::Schema::{Any, Bool, List, Map, Str};
use crate::load::toml::shape::{Key, key};
use crate::load::{Data, Node};
use crate::model::defs::{CardId, Holder, Id, Lang, Nature, Place, Scope, Seat, Value, core, limits};
use crate::model::diag::{Error, Problem, Sources, words};
use crate::play::game::{Game, card_flag, read_value};

pub(super) const KEYS: &[Key] = &[
    key(
        "table",
        Map(&Any),
        "Shared zones and the table's variables. A zone is a list (exactly these), a number, or `{ top, bottom, has }`.",
    ),
    key("winners", List(&Str), "The game is over, and these seats have won."),
    key("over", Bool, "Whether the game is over."),
    key("turn", Str, "Whose turn it is."),
    key("asked", Str, "A seat, at whose next question the case stops and is checked."),
    key("prompt", Str, "A part of the pending question's prompt, in either language."),
    key("log", List(&Str), "Parts of lines of the public log, in order, in either language."),
    key("phase", Str, "The phase."),
    key("stage", Str, "The stage."),
    key("legal", List(&Str), "Every answer to the pending question, compared by meaning."),
    key("knows", Map(&List(&Str)), "By seat: cards whose place it knows."),
    key("never_saw", Map(&List(&Str)), "By seat: cards that are in neither its view nor its log."),
];

type Checked = Result<(), Problem>;

pub(super) fn check(game: &Game, expect: &Node, sources: &Sources) -> Result<(), Error> {
    let mut problems = Vec::new();
    for (key, wanted) in expect.entries() {
        let mut note = |checked: Checked, node: &Node| {
            problems.extend(checked.err().map(|problem| problem.at(node.span)))
        };
        if key == "log" {
            note(super::wording::log(game, wanted), wanted);
            continue;
        }
        let flow = &mut *game.flow();
        let (cursor, defs) = (flow.table.cursor.clone(), flow.table.defs.clone());
        match (key.as_str(), flow.seat_called(None, key)) {
            ("over", _) => {
                note(same("over", &word(wanted), &flow.table.outcome.is_some().to_string()), wanted)
            }
            ("turn", _) => note(
                seat(flow, wanted)
                    .and_then(|seat| same("the turn", &seat.to_string(), &cursor.turn.to_string())),
                wanted,
            ),
            ("asked", _) => {
                let asked = flow.tape.pending().first().map_or(Seat::NOBODY, |question| question.seat);
                note(
                    seat(flow, wanted)
                        .and_then(|seat| same("the seat asked", &seat.to_string(), &asked.to_string())),
                    wanted,
                );
            }
            ("stage", _) => note(same("the stage", &word(wanted), defs.stages.name(cursor.stage)), wanted),
            ("phase", _) => note(
                same("the phase", &word(wanted), cursor.phase.map_or("", |phase| defs.phases.name(phase))),
                wanted,
            ),
            ("prompt", _) => note(super::wording::prompt(flow, wanted, game.lang), wanted),
            ("winners", _) => note(winners(flow, wanted), wanted),
            ("legal", _) => note(flow.refuelled(|flow| legal(flow, wanted, game.lang)), wanted),
            ("knows" | "never_saw", _) => {
                for (viewer, cards) in wanted.entries() {
                    cards
                        .items()
                        .iter()
                        .for_each(|card| note(sight(flow, viewer, card, key == "knows"), card));
                }
            }
            ("table", _) => wanted
                .entries()
                .for_each(|(key, wanted)| note(holding(flow, Seat::NOBODY, key, wanted), wanted)),
            (_, Some(seat)) if wanted.is_table() => {
                wanted.entries().for_each(|(key, wanted)| note(holding(flow, seat, key, wanted), wanted))
            }
            (_, Some(_)) => note(Err(Problem::new(words::expect_needs_table(key))), wanted),
            (_, None) => {
                let known = KEYS
                    .iter()
                    .map(|key| key.name.to_owned())
                    .chain(flow.table.seats().map(|seat| seat.to_string()));
                note(Err(Problem::unknown("seat or key", key, known).at(wanted.key)), wanted);
            }
        }
    }
    // A script's own mistake, met while listing answers, has no place in this file.
    problems
        .iter_mut()
        .for_each(|problem| problem.span = problem.span.filter(|span| span.file == expect.span.file));
    if problems.is_empty() { Ok(()) } else { Err(sources.error(problems)) }
}

fn same(what: &str, wanted: &str, actual: &str) -> Checked {
    if wanted == actual { Ok(()) } else { Err(Problem::new(words::expected(what, wanted, actual))) }
}

fn seat(flow: &Flow, node: &Node) -> Result<Seat, Problem> {
    flow.seat_called(None, &word(node)).ok_or_else(|| Problem::new(words::no_seat(word(node))).at(node.span))
}

fn sorted(mut words: Vec<String>) -> String {
    words.sort();
    format!("[{}]", words.join(", "))
}

fn winners(flow: &Flow, wanted: &Node) -> Checked {
    let wanted = wanted
        .items()
        .iter()
        .map(|node| seat(flow, node).map(|seat| seat.to_string()))
        .collect::<Result<_, _>>()?;
    let actual = flow.table.outcome.map(|winners| {
        flow.table.seats().filter(|&seat| winners.has(seat)).map(|seat| seat.to_string()).collect()
    });
    same("the winners", &sorted(wanted), &actual.map_or_else(|| "—".into(), sorted))
}

fn spec(flow: &Flow, node: &Node) -> Result<CardSpec, Problem> {
    CardSpec::parse(flow.defs(), &word(node))
        .ok_or_else(|| Problem::unknown("card", &word(node), flow.defs().kinds.names()).at(node.span))
}

fn fits(flow: &Flow, spec: &CardSpec, card: CardId) -> bool {
    spec.fits(flow.table.face(card)) || spec.fits(flow.defs().cards[card.index()])
}

fn sight(flow: &Flow, viewer: &str, card: &Node, knows: bool) -> Checked {
    let viewer = flow.seat_called(None, viewer).ok_or_else(|| Problem::new(words::no_seat(viewer)))?;
    let spec = spec(flow, card)?;
    let now = flow.defs().card_ids().any(|id| fits(flow, &spec, id) && flow.table.knows(viewer, id));
    let entries = flow.observers.log().iter().filter(|entry| entry.audience.has(viewer));
    let ever = now
        || entries
            .flat_map(|entry| &entry.cards)
            .any(|then| then.known.has(viewer) && fits(flow, &spec, then.card));
    match knows {
        true if !now => Err(Problem::new(words::does_not_know(viewer, word(card)))),
        false if ever => Err(Problem::new(words::has_seen(viewer, word(card)))),
        _ => Ok(()),
    }
}

/// One of the things that a seat or the table has.
fn holding(flow: &mut Flow, seat: Seat, key: &str, wanted: &Node) -> Checked {
    let defs = flow.table.defs.clone();
    let what = format!("{}.{key}", if seat.exists() { seat.to_string() } else { "table".into() });
    let zones = || defs.zones.iter().filter(|(_, _, zone)| zone.shared != seat.exists());
    let vars = || {
        defs.vars
            .iter()
            .filter(|(_, _, var)| var.scope == if seat.exists() { Scope::Seat } else { Scope::Table })
    };
    let queries = || {
        defs.events.iter().filter(|(_, _, event)| {
            seat.exists() && matches!(event.nature, Nature::Query(_)) && event.fields.len() == 2
        })
    };
    if let Some(zone) =
        [core::HERO, core::ROLE].into_iter().find(|&zone| seat.exists() && defs.zones.name(zone) == key)
    {
        let actual =
            flow.table.first_card(zone, seat).map_or("", |card| defs.kinds.name(flow.table.face(card).kind));
        let by_name = defs.hero(&word(wanted)).ok().filter(|_| zone == core::HERO);
        same(&what, &by_name.map_or_else(|| word(wanted), |hero| defs.kinds.name(hero).to_string()), actual)
    } else if key == "skills" && seat.exists() {
        let actual = flow.table.reader(None, Lang::En).view().seats.swap_remove(seat.index()).skills;
        same(
            &what,
            &sorted(wanted.items().iter().map(word).collect()),
            &sorted(actual.into_iter().map(|skill| skill.id).collect()),
        )
    } else if let Some((zone, ..)) = zones().find(|zone| zone.1 == key) {
        pile(flow, &what, flow.table.pile(Place { zone, seat }), wanted)
    } else if let Some((var, ..)) = vars().find(|var| var.1 == key) {
        match flow.table.get(if seat.exists() { Holder::Seat(seat) } else { Holder::Table }, var) {
            Value::Cards(cards) => pile(flow, &what, &cards.ids, wanted),
            actual => same(
                &what,
                &plain(flow, &read_value(flow, var, &wanted.items().iter().map(word).collect::<Vec<_>>())?),
                &plain(flow, actual),
            ),
        }
    } else if let Some(var) = card_flag(&defs, key) {
        let is_marked = |&card: &CardId| {
            flow.table.state(card).place.seat == seat && flow.table.get(Holder::Card(card), var).is_true()
        };
        pile(flow, &what, &defs.card_ids().filter(is_marked).collect::<Vec<_>>(), wanted)
    } else if key == "clues" && seat.exists() && defs.events.find(key).is_none() {
        let actual = flow.table.hand(seat).iter().map(|&card| flow.table.clue_pattern(seat, card));
        let wanted: Vec<String> = wanted.items().iter().map(word).collect();
        same(&what, &format!("{wanted:?}"), &format!("{:?}", actual.collect::<Vec<_>>()))
    } else if ["heroes", "revealed"].contains(&key) && seat.exists() && defs.events.find(key).is_none() {
        let heroes = flow.table.heroes(seat).iter().copied();
        let actual = heroes.filter(|&card| key == "heroes" || !flow.table.hides_skills(card));
        let mut actual: Vec<String> =
            actual.map(|card| defs.kinds.name(flow.table.face(card).kind).to_string()).collect();
        let id = |node: &Node| Ok(defs.kinds.name(defs.hero(&word(node))?).to_string());
        let mut wanted = wanted.items().iter().map(id).collect::<Result<Vec<_>, Problem>>()?;
        if key == "revealed" {
            actual.sort();
            wanted.sort();
        }
        same(&what, &wanted.join(", "), &actual.join(", "))
    } else if key == "exposed" {
        let own =
            flow.table.exposed.iter().copied().filter(|&card| flow.table.state(card).place.seat == seat);
        pile(flow, &what, &own.collect::<Vec<_>>(), wanted)
    } else if key == "team" && seat.exists() && defs.events.find(key).is_none() {
        same(&what, &word(wanted), flow.table.team(seat).map_or("", |team| defs.teams.name(team)))
    } else if let Some((query, _, event)) = queries().find(|event| event.1 == key) {
        let actual = flow
            .refuelled(|flow| {
                flow.purely(|flow| flow.query(query, vec![seat.into(), event.fields[1].value.clone()]))
            })
            .map_err(Stop::into_problem)?;
        same(&what, &word(wanted), &plain(flow, &actual))
    } else {
        let known =
            zones().map(|zone| zone.1).chain(vars().map(|var| var.1)).chain(queries().map(|query| query.1));
        Err(Problem::unknown("zone or variable", key, known).at(wanted.key))
    }
}

fn plain(flow: &Flow, value: &Value) -> String {
    match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Seat(seat) => seat.to_string(),
        Value::Seats(seats) => sorted(seats.iter().map(Seat::to_string).collect()),
        Value::List(items) if let [one] = &items[..] => plain(flow, one),
        other => flow.table.reader(None, Lang::En).value(other),
    }
}

fn pile(flow: &Flow, what: &str, cards: &[CardId], wanted: &Node) -> Checked {
    let reader = flow.table.reader(None, Lang::En);
    let differs = |how: &str, node: &Node, cards: &[CardId]| {
        let mut actual: Vec<String> =
            cards.iter().take(30).map(|&card| reader.token(flow.table.shown_face(card))).collect();
        if actual.len() < cards.len() {
            actual.push("…".to_owned());
        }
        let wanted = node.int().map_or_else(
            || format!("[{}]", node.items().iter().map(word).collect::<Vec<_>>().join(", ")),
            |count| format!("{count} cards"),
        );
        Err(Problem::new(words::expected_cards(what, how, wanted, cards.len(), actual.join(", "))))
    };
    let specs = |node: &Node| node.items().iter().map(|item| spec(flow, item)).collect::<Result<Vec<_>, _>>();
    let among = |node: &Node| Ok::<_, Problem>(assign(flow, &specs(node)?, cards));
    match &wanted.data {
        Data::Int(count) if *count == cards.len() as i64 => Ok(()),
        Data::Int(_) => differs("", wanted, cards),
        Data::Table(_) => wanted.entries().try_for_each(|(key, node)| {
            let count = node.items().len().min(cards.len());
            let end = match key.as_str() {
                "has" => return if among(node)? { Ok(()) } else { differs("among others ", node, cards) },
                "top" => &cards[..count],
                "bottom" => &cards[cards.len() - count..],
                _ => return Err(Problem::unknown("key", key, ["top", "bottom", "has"]).at(node.key)),
            };
            let specs = specs(node)?;
            let in_order =
                specs.len() == count && specs.iter().zip(end).all(|(spec, &card)| fits(flow, spec, card));
            if in_order { Ok(()) } else { differs(&format!("at the {key} "), node, end) }
        }),
        _ if among(wanted)? && wanted.items().len() == cards.len() => Ok(()),
        _ => differs("", wanted, cards),
    }
}

/// Whether each name can be given a card of its own.
fn assign(flow: &Flow, specs: &[CardSpec], cards: &[CardId]) -> bool {
    fn give_card(
        spec: usize,
        fit: &dyn Fn(usize, usize) -> bool,
        taken: &mut [Option<usize>],
        tried: &mut [bool],
    ) -> bool {
        let place = (0..taken.len()).find(|&card| {
            fit(spec, card)
                && !std::mem::replace(&mut tried[card], true)
                && taken[card].is_none_or(|other| give_card(other, fit, taken, tried))
        });
        place.map(|card| taken[card] = Some(spec)).is_some()
    }
    let mut taken = vec![None; cards.len()];
    (0..specs.len()).all(|spec| {
        give_card(
            spec,
            &|spec, card| fits(flow, &specs[spec], cards[card]),
            &mut taken,
            &mut vec![false; cards.len()],
        )
    })
}

fn legal(flow: &mut Flow, wanted: &Node, lang: Lang) -> Checked {
    let question =
        flow.tape.pending().first().cloned().ok_or_else(|| Problem::new(words::nothing_is_legal()))?;
    let mut meant = rustc_hash::FxHashSet::default();
    for (line, span) in wanted.words() {
        if let Err(refusal) = flow.read_answer(&question, line).map_err(Stop::into_problem)? {
            let reason = flow.table.reader(None, lang).message(&refusal);
            return Err(Problem::new(words::not_legal(line, question.seat, reason)).at(span));
        }
        for answer in flow
            .interpretations(&question, line, limits::SEARCH)
            .map_err(Stop::into_problem)?
            .unwrap_or_default()
            .answers
        {
            let verdict =
                flow.refuelled(|flow| flow.validate(&question, &answer)).map_err(Stop::into_problem)?;
            meant.extend(verdict.ok().map(|picked| flow.answer_key(&picked)));
        }
    }
    let all = flow.list(&question, meant.len() + limits::SEARCH).map_err(Stop::into_problem)?;
    let mut missing = Vec::new();
    for picked in &all.answers {
        if meant.contains(&flow.answer_key(picked)) || missing.len() == 20 {
            continue;
        }
        let rough = flow.refuelled(|flow| flow.roughly(&question, picked)).map_err(Stop::into_problem)?;
        if !meant.contains(&flow.answer_key(&rough)) {
            missing.push(flow.write_picked(&question, picked).map_err(Stop::into_problem)?);
        }
    }
    if missing.is_empty() && all.partial {
        Err(Problem::new(words::legal_unknown()).help(words::help_single_answers()))
    } else if missing.is_empty() {
        Ok(())
    } else {
        Err(Problem::new(words::also_legal(question.seat, missing.join("; "))))
    }
}
