//! The replay of a finished game. It is written to a file as the game is played through, since the
//! table at each line of a long log would not fit in memory.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use tempfile::NamedTempFile;

use super::broken;
use super::services::Backend;
use crate::engine::Flow;
use crate::model::defs::{Lang, Seat};
use crate::model::diag::{Error, words};
use crate::play::game::Line;
use crate::play::game::Snapshots;
use crate::play::host::glossary::Glossary;
use crate::play::host::protocol::{Message, Viewer};
use crate::play::host::{Finished, Refusal};

/// How many entries of the log come with the table.
const WITH_VIEWS: usize = 10_000;

struct Spool {
    file: BufWriter<NamedTempFile>,
    lines: usize,
    outcome: io::Result<()>,
}

impl Spool {
    fn put(&mut self, before: &str, value: &impl Serialize) {
        if self.outcome.is_ok() {
            self.outcome = self
                .file
                .write_all(before.as_bytes())
                .and_then(|()| Ok(serde_json::to_writer(&mut self.file, value)?));
        }
    }

    fn add_lines(&mut self, lines: Vec<Line>) {
        for line in lines {
            self.put(if self.lines == 0 { r#","log":{"type":"log","lines":["# } else { "," }, &line);
            self.lines += 1;
        }
    }

    fn finish(mut self) -> io::Result<NamedTempFile> {
        self.outcome?;
        self.file.write_all(b"}")?;
        Ok(self.file.into_inner()?)
    }
}

/// With no eyes, nothing is hidden.
pub(super) fn write(
    server: &Backend,
    result: &Finished,
    eyes: Option<Seat>,
    lang: Lang,
) -> Result<NamedTempFile, Refusal> {
    let failed = |error: io::Error| broken(Error::plain(words::cannot_spool(error)));
    let mut spool =
        Spool { file: BufWriter::new(NamedTempFile::new().map_err(failed)?), lines: 0, outcome: Ok(()) };
    let mut viewer = Viewer::new(eyes, lang);
    spool.put(r#"{"seats":"#, &result.seats);
    let mut after_step = |flow: &mut Flow| {
        let mut frames = Snapshots::take(flow);
        spool.add_lines(viewer.new_lines(flow, &mut frames));
        if viewer.read >= WITH_VIEWS {
            flow.observers.stop_snapshots();
        }
    };
    let game = server.read_room(&result.room)?.0.game(server, Some(&mut after_step)).map_err(broken)?;
    after_step(&mut game.flow());
    let after_log = if spool.lines == 0 { r#","log":null,"rules":"# } else { r#"]},"rules":"# };
    spool.put(after_log, &Message::Rules(Box::new(Glossary::new(&game.rules, server, lang))));
    spool.put(r#","over":"#, &viewer.standing(&game, None));
    spool.finish().map_err(failed)
}
