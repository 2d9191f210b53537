//! Making a new room.

use serde::Serialize;

use super::sitters::Person;
use crate::model::defs::Seat;
use crate::model::diag::words;
use crate::play::bot::Bot;
use crate::play::game;
use crate::play::host::{Entry, Plan, Refusal, Services, sha256};

#[derive(Serialize)]
pub(crate) struct Created {
    pub room: String,
    /// The host's.
    pub token: String,
}

/// A name or a line of chat, as one line with nothing in it that could steer a terminal or the text beside it.
pub(super) fn tidy(text: &str, most: usize) -> Result<String, Refusal> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace(steers, " ").trim().to_owned();
    if (1..=most).contains(&text.chars().count()) {
        return Ok(text);
    }
    Err(Refusal::Invalid(words::text_length(most)))
}

pub(super) fn person(services: &dyn Services, name: &str) -> Result<(Person, String), Refusal> {
    let token = services.new_token();
    Ok((Person { name: tidy(name, 24)?, token: sha256(&token) }, token))
}

/// What a client sends to have a room made.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewRoom {
    /// The host's.
    pub name: String,
    pub table: Plan,
}

pub(crate) fn create(services: &dyn Services, plan: Plan, name: &str) -> Result<Created, Refusal> {
    if plan.trial.is_some() || plan.seats.iter().filter(|word| *word == "host").count() != 1 {
        return Err(Refusal::Invalid(words::one_host()));
    }
    seat_all(services, plan, name)
}

pub(crate) fn create_trial(
    services: &dyn Services,
    plan: Plan,
    layout: game::Layout,
    name: &str,
) -> Result<Created, Refusal> {
    seat_all(
        services,
        Plan { seats: vec!["host".into(); layout.seats.len()], trial: Some(layout), ..plan },
        name,
    )
}

fn seat_all(services: &dyn Services, plan: Plan, name: &str) -> Result<Created, Refusal> {
    let (host, token) = person(services, name)?;
    let sitter = |(index, word): (usize, &String)| match word.as_str() {
        "host" => Ok(Some(host.sits(Seat::at(index)))),
        "friend" => Ok(None),
        kind if Bot::NAMES.contains(&kind) => {
            Ok(Some(Entry::Bot { seat: Seat::at(index), kind: kind.to_owned() }))
        }
        _ => Err(Refusal::Invalid(words::bad_sitter(Bot::NAMES.join("`, `"), word))),
    };
    let sitters =
        plan.seats.iter().enumerate().map(sitter).filter_map(Result::transpose).collect::<Result<_, _>>()?;
    Ok(Created { room: lay_out(services, plan, sha256(&token), sitters)?, token })
}

pub(super) fn lay_out(
    services: &dyn Services,
    plan: Plan,
    host: String,
    sitters: Vec<Entry>,
) -> Result<String, Refusal> {
    let (rules, mut hash) = services.current_rules(&plan)?;
    let setup = plan.setup(services.new_seed());
    let dealt = rules.for_heroes(&setup.all_heroes()).map_err(Refusal::Mistakes)?;
    game::start(&dealt, &setup).map_err(|stop| Refusal::Invalid(stop.into_problem().message))?;
    if !std::sync::Arc::ptr_eq(&dealt.bundle, &rules.bundle) {
        hash = services.keep_text(&dealt.bundle)?;
    }
    let start = game::Entry::start(dealt.options.clone(), setup, (*dealt.bundle).clone());
    let mut entries = vec![
        Entry::Room { plan, host, semantics: dealt.defs().semantics },
        Entry::Game(start.map_rules(|_| Ok::<_, Refusal>(hash))?),
    ];
    entries.extend(sitters);
    services.add_room(&entries)
}
