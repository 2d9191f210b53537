//! Trying rules at a table that the designer lays out, and looking back at a game.

use std::path::Path;

use serde_json::{Value, json};

use super::Studio;
use super::files::{path_of, version_of};
use super::projects::load;
use crate::engine::Tracing;
use crate::model::defs::{Id, PartKind, Seat, Topic};
use crate::model::diag::{Error, decode, words};
use crate::model::table::TRACE;
use crate::play::game::{Game, Layout};
use crate::play::host::replay::Replay;
use crate::play::host::{Placing, Refusal, room};
use crate::play::scenario::as_case;

/// How many lines about a skill, and how many of the whole trace, are given.
const REASONS: usize = 8;
const TRACED: usize = 2000;

impl Studio<'_> {
    pub(super) fn start_trial(&self, project: &str, layout: Layout, name: &str) -> Result<Value, Refusal> {
        let unit = self.project(project)?;
        load(&unit)?;
        self.shop.catalog().refresh();
        let plan = self.shop.catalog().plan_for(&unit).ok_or(Refusal::NotFound)?;
        Ok(json!(room::create_trial(self.shop, plan, layout, name)?))
    }

    fn game_at(&self, room: &str) -> Result<Game, Refusal> {
        let mut game = self.shop.stored_room(room)?.game(self.shop, None)?;
        game.set_lang(self.lang);
        Ok(game)
    }

    /// The latest lines of the trace that are about a skill, and all of it.
    pub(super) fn why(&self, room: &str, id: &str) -> Result<Value, Refusal> {
        let mut game = self.game_at(room)?;
        let rules = game.rules.clone();
        let (defs, lang) = (rules.defs(), self.lang);
        let skill = defs.skill(id).map_err(Error::from)?;
        game.trace(Tracing { skills: vec![skill], ..Tracing::default() });

        let (name, lines) = (defs.skills[skill].name.get(lang), game.log_from(None, 0));
        let traced_as = lang.pick(id, name);
        let about = lines.iter().filter(|line| line.key == TRACE && line.text.contains(traced_as));
        let mut reasons: Vec<String> = about.map(|line| line.text.trim().to_owned()).collect();
        reasons.dedup();
        reasons.drain(..reasons.len().saturating_sub(REASONS));
        for question in game.pending().iter().filter_map(|pending| game.question(pending.seat)) {
            for (index, offer) in
                question.offers.iter().enumerate().filter(|(_, offer)| offer.form.verb == id)
            {
                let why_not = (!offer.viable)
                    .then(|| game.consult(|flow| flow.why_not_viable(&question, index)))
                    .transpose()?;
                let why_not = why_not.map(|why| game.flow().table.reader(None, lang).message(&why));
                reasons.push(
                    why_not
                        .map_or_else(|| words::why_on_offer(name), |why| words::why_not_now(name, why))
                        .say(lang),
                );
            }
        }
        if reasons.is_empty() {
            let is_had =
                game.view_as(None, lang).seats.iter().any(|seat| seat.skills.iter().any(|own| own.id == id));
            reasons.push(
                if is_had { words::why_never_heard(name) } else { words::why_nobody_has(name) }.say(lang),
            );
            let parts = rules.program.logic.parts.iter().filter(|part| part.skill.index() == skill.index());
            let timings = parts.flat_map(|part| {
                if let PartKind::Trigger { timings, .. } = &part.kind { &timings[..] } else { &[] }
            });
            let timings: Vec<&str> = timings
                .map(|&timing| defs.names.label(Topic::Timing, defs.timings.name(timing), lang))
                .collect();
            reasons.extend(
                (!timings.is_empty())
                    .then(|| words::why_listens(timings.join(lang.pick(", ", "、"))).say(lang)),
            );
        }
        let trace: Vec<&str> =
            lines[lines.len().saturating_sub(TRACED)..].iter().map(|line| line.text.as_str()).collect();
        Ok(json!({ "reasons": reasons, "trace": trace }))
    }

    /// Adds what has been played to the project's tests.
    pub(super) fn keep(&self, project: &str, room: &str, name: &str) -> Result<Value, Refusal> {
        let unit = self.project(project)?;
        let file = match unit.is_dir() {
            true => unit.join("played.test.toml"),
            false => unit.parent().join(format!("{}.played.test.toml", unit.stem())),
        };
        let from_here = |own: &Path| {
            let folder = if file.parent() == *self.root { "".into() } else { file.parent().path };
            Some(own.strip_prefix(folder).map_or_else(|_| Path::new("..").join(own), Path::to_owned))
        };
        let version = version_of(&file)?;
        let old = if version.is_some() { file.read()?.text } else { "".into() };
        let case = as_case(&self.game_at(room)?, name, false, &from_here)?;
        let mut saved =
            self.save_text(&path_of(&file), format!("{old}{case}").trim_start(), version.as_deref())?;
        saved["path"] = path_of(&file).into();
        Ok(saved)
    }

    pub(super) fn replay(&self, record: &[u8], eyes: Option<Seat>) -> Result<Value, Error> {
        let mut game = Game::from_record(&decode(record).map(|decoded| decoded.text).unwrap_or_default())?;
        let winners = game.winners().unwrap_or_default();
        let placing = |(index, score)| {
            let seat = Seat::at(index);
            Placing { name: seat.to_string(), bot: false, won: winners.contains(&seat), score }
        };
        let (seats, mut json): (Vec<Placing>, _) =
            (game.scores().into_iter().enumerate().map(placing).collect(), Vec::new());
        Replay { services: self.shop, seats: &seats, eyes, lang: self.lang }.write(
            &mut json,
            |after_step| {
                game.review(after_step);
                Ok(game)
            },
        )?;
        serde_json::from_slice(&json).map_err(|error| Error::plain(words::cannot_spool(error)))
    }
}
