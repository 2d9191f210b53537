//! The replay of a game, as JSON. It is written out as the game is played through, since the table
//! at each line of a long log would not fit in memory.

use std::io::{self, Write};

use serde::Serialize;

use super::glossary::Glossary;
use super::protocol::{Message, Viewer};
use super::{Placing, Services};
use crate::engine::Flow;
use crate::model::defs::{Lang, Seat};
use crate::model::diag::{Error, words};
use crate::play::game::{Game, Line, Snapshots};

/// How many entries of the log come with the table.
const WITH_VIEWS: usize = 10_000;

struct Spool<'a> {
    out: &'a mut dyn Write,
    lines: usize,
    outcome: io::Result<()>,
}

impl Spool<'_> {
    fn put(&mut self, before: &str, value: &impl Serialize) {
        if self.outcome.is_ok() {
            self.outcome = self
                .out
                .write_all(before.as_bytes())
                .and_then(|()| Ok(serde_json::to_writer(&mut self.out, value)?));
        }
    }

    fn add_lines(&mut self, lines: Vec<Line>) {
        for line in lines {
            self.put(if self.lines == 0 { r#","log":{"type":"log","lines":["# } else { "," }, &line);
            self.lines += 1;
        }
    }
}

pub(crate) struct Replay<'a> {
    pub services: &'a dyn Services,
    pub seats: &'a [Placing],
    /// With none, nothing is hidden. One that the game does not have is a spectator.
    pub eyes: Option<Seat>,
    pub lang: Lang,
}

impl Replay<'_> {
    /// `play` plays the game through, and calls back after each step.
    pub fn write(
        &self,
        out: &mut dyn Write,
        play: impl FnOnce(&mut dyn FnMut(&mut Flow)) -> Result<Game, Error>,
    ) -> Result<(), Error> {
        let mut spool = Spool { out, lines: 0, outcome: Ok(()) };
        let eyes = self.eyes.map(|seat| if seat.index() < self.seats.len() { seat } else { Seat::NOBODY });
        let mut viewer = Viewer::new(eyes, self.lang);
        spool.put(r#"{"seats":"#, &self.seats);
        let mut after_step = |flow: &mut Flow| {
            let mut snapshots = Snapshots::take(flow);
            spool.add_lines(viewer.new_lines(flow, &mut snapshots));
            if viewer.read >= WITH_VIEWS {
                flow.observers.stop_snapshots();
            }
        };
        let game = play(&mut after_step)?;
        after_step(&mut game.flow());
        let after_log = if spool.lines == 0 { r#","log":null,"rules":"# } else { r#"]},"rules":"# };
        spool.put(after_log, &Message::Rules(Box::new(Glossary::new(&game.rules, self.services, self.lang))));
        spool.put(r#","over":"#, &viewer.standing(&game, None));
        let ended = spool.outcome.and_then(|()| spool.out.write_all(b"}")).and_then(|()| spool.out.flush());
        ended.map_err(|error| Error::plain(words::cannot_spool(error)))
    }
}
