//! Reading a game back from what is stored of its room.

use crate::engine::Flow;
use crate::model::diag::{Error, words};
use crate::play::game::{self, Game};
use crate::play::host::{Entry, Services};

pub(crate) struct Stored {
    /// What to call the place where it is kept.
    pub name: String,
    pub entries: Vec<Entry>,
}

/// Is handed a game after each step, with a snapshot for each new entry of its log.
type AfterStep<'a> = &'a mut dyn FnMut(&mut Flow);

impl Stored {
    pub(super) fn edited(&self, line: usize) -> Error {
        Error::plain(words::room_edited(&self.name, line))
    }

    /// Plays the game through.
    pub fn game(&self, services: &dyn Services, after_step: Option<AfterStep>) -> Result<Game, Error> {
        let (mut lines, mut entries) = (Vec::new(), Vec::new());
        for (line, entry) in (1..).zip(&self.entries) {
            if let Entry::Game(entry) = entry {
                lines.push(line);
                entries.push(entry);
            }
        }
        let (Some(&Entry::Room { semantics, .. }), Some(game::Entry::Start { options, setup, rules, .. })) =
            (self.entries.first(), entries.first())
        else {
            return Err(self.edited(1));
        };
        if !semantics.is_known() {
            return Err(Error::plain(words::stored_newer(&self.name)));
        }
        let rules = services.kept_rules(rules, options, semantics)?;
        let rest =
            entries[1..].iter().map(|&entry| entry.clone().map_rules(|hash| services.kept_text(&hash)));
        let mut game = Game::unstarted(rules.clone(), setup.clone(), &rules.program.sources, None)?;
        if after_step.is_some() {
            game.flow().observers.keep_snapshots();
        }
        let played = game.replay(rest.collect::<Result<_, _>>()?, after_step.unwrap_or(&mut |_| {}));
        played.map_err(|entry| self.edited(lines.get(entry).copied().unwrap_or(1)))?;
        Ok(game)
    }
}
