//! Making the file of a new room, and reading a game back from one.

use super::Sitter;
use crate::engine::Flow;
use crate::front::server::journal::{Entry, Journal, Plan};
use crate::front::server::{Refusal, Server, secret, sha256};
use crate::model::defs::Seat;
use crate::model::diag::Error;
use crate::play::bot::Bot;
use crate::play::game::{self, Game};

/// A name or a line of chat, as one line with nothing in it that could steer a terminal or the text beside it.
pub(super) fn tidy(text: &str, most: usize) -> Result<String, Refusal> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace(steers, " ").trim().to_owned();
    if (1..=most).contains(&text.chars().count()) {
        return Ok(text);
    }
    Err(Refusal::invalid(format!("write from 1 to {most} characters"), format!("请输入1至{most}个字")))
}

pub(super) fn person(name: &str) -> Result<(Sitter, String), Refusal> {
    let token = secret::<16>();
    Ok((Sitter::Person { name: tidy(name, 24)?, token: sha256(&token) }, token))
}

/// Makes a room, and gives its id and its host's token.
pub(in crate::front::server) fn found(
    server: &Server,
    plan: Plan,
    name: &str,
) -> Result<(String, String), Refusal> {
    let (host, token) = person(name)?;
    let sitter = |word: &String| match word.as_str() {
        "host" => Ok(host.clone()),
        "friend" => Ok(Sitter::Nobody),
        kind if Bot::NAMES.contains(&kind) => Ok(Sitter::Bot(kind.to_owned())),
        _ => Err(Refusal::plain(format!(
            "a seat is `host`, `friend`, `{}`, not `{word}`",
            Bot::NAMES.join("`, `")
        ))),
    };
    let sitters = plan.seats.iter().map(sitter).collect::<Result<Vec<_>, _>>()?;
    if plan.seats.iter().filter(|word| *word == "host").count() != 1 {
        return Err(Refusal::invalid("exactly one seat must be the host's", "必须正好有一个座位是房主的"));
    }
    Ok((lay_out(server, plan, sha256(&token), &sitters)?, token))
}

pub(super) fn lay_out(
    server: &Server,
    plan: Plan,
    host: String,
    sitters: &[Sitter],
) -> Result<String, Refusal> {
    let (rules, mut hash) = server.catalog.rules(&plan, &server.store)?;
    let setup = plan.setup(server.config.seed.unwrap_or_else(crate::play::game::fresh_seed));
    let dealt = rules.for_heroes(&plan.heroes).map_err(Refusal::plain)?;
    game::start(&dealt, &setup).map_err(|stop| Refusal::plain(game::problem(stop).message))?;
    if !std::sync::Arc::ptr_eq(&dealt.bundle, &rules.bundle) {
        hash = server.store.keep(&dealt.bundle)?;
    }
    let start = game::Entry::start(dealt.options.clone(), setup, (*dealt.bundle).clone());
    let mut entries = vec![
        Entry::Room { plan, host, semantics: dealt.defs().semantics },
        Entry::Game(start.map_rules(|_| Ok::<_, Refusal>(hash))?),
    ];
    entries.extend(sitters.iter().enumerate().filter_map(|(index, sitter)| sitter.entry(Seat::at(index))));
    server.create(&entries)
}

impl Sitter {
    pub(super) fn entry(&self, seat: Seat) -> Option<Entry> {
        match self.clone() {
            Self::Nobody => None,
            Self::Person { name, token } => Some(Entry::Sit { seat, name, token }),
            Self::Bot(kind) => Some(Entry::Bot { seat, kind }),
        }
    }
}

pub(super) fn read(server: &Server, id: &str) -> Result<(Vec<Entry>, Journal), Error> {
    let path =
        server.store.room(id).ok_or_else(|| Error::plain(format!("`{id}` is not the id of a room")))?;
    let (entries, journal) = Journal::open(&path)?;
    Ok((entries.into_iter().collect::<Result<_, _>>()?, journal))
}

/// Is handed a game after each step, with the table at each new entry of its log.
type AfterStep<'a> = &'a mut dyn FnMut(&mut Flow);

/// Plays a room's game through, and gives it with the number of entries that were read.
pub(super) fn game(
    server: &Server,
    id: &str,
    entries: &[Entry],
    after_step: Option<AfterStep>,
) -> Result<(Game, usize), Error> {
    let lines: Vec<(usize, &game::Entry<String>)> = entries
        .iter()
        .enumerate()
        .filter_map(
            |(line, entry)| if let Entry::Game(entry) = entry { Some((line + 1, entry)) } else { None },
        )
        .collect();
    let edited = |entry: usize| {
        let (path, line) =
            (server.store.room(id).unwrap_or_default(), lines.get(entry).map_or(1, |line| line.0));
        Error::plain(format!(
            "{}:{line}:1: the game does not go as this line says, so the file has been edited",
            path.display()
        ))
    };
    let Some((_, game::Entry::Start { options, setup, rules, .. })) = lines.first() else {
        return Err(edited(0));
    };
    let Some(&Entry::Room { semantics, .. }) = entries.first() else { return Err(edited(0)) };
    if !semantics.is_known() {
        return Err(Error::plain(format!("room {id} is from a newer paiju; update to open it")));
    }
    let rules = server.catalog.compiled(rules, options, semantics, &server.store)?;
    let rest = lines[1..].iter().map(|&(_, entry)| entry.clone().map_rules(|hash| server.store.rules(&hash)));
    let mut game = Game::unstarted(rules.clone(), setup.clone(), &rules.program.sources, None)?;
    if after_step.is_some() {
        game.keep_snapshots();
    }
    game.replay(rest.collect::<Result<Vec<_>, _>>()?, after_step.unwrap_or(&mut |_| {})).map_err(edited)?;
    Ok((game, lines.len()))
}

pub(in crate::front::server) fn reopen(
    server: &Server,
    id: &str,
    after_step: Option<AfterStep>,
) -> Result<Game, Refusal> {
    server.store.room(id).filter(|path| path.exists()).ok_or(Refusal::NotFound)?;
    Ok(game(server, id, &read(server, id)?.0, after_step)?.0)
}
