//! Answers that the console gives for a person: standing ones, and a bot's while it plays for them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::style::{CYAN, DIM, paint, wrapped};
use crate::engine::Question;
use crate::model::defs::{Answer, Lang, Seat};
use crate::model::diag::words;
use crate::play::bot::Bot;
use crate::play::game::{Game, Habits};

#[derive(Default)]
pub(super) struct StandIn {
    habits: BTreeMap<Seat, Habits>,
    autoplay: Option<Autoplay>,
}

struct Autoplay {
    /// How many more of the seat's turns are to begin before it is asked again.
    turns: usize,
    /// The stage, the round and the seat of the turn in which it last had a main action.
    last: (u16, usize, Seat),
}

fn turn_now(game: &Game) -> (u16, usize, Seat) {
    let cursor = &game.flow().table.cursor;
    (cursor.stage.0, cursor.round, cursor.turn)
}

impl StandIn {
    pub fn answer(&mut self, game: &Game, question: &Arc<Question>) -> Option<Answer> {
        let habits = self.habits.entry(question.seat).or_default();
        habits.expire(game);
        if let Some(autoplay) = &mut self.autoplay {
            let now = turn_now(game);
            if question.is_public() && autoplay.last != now {
                autoplay.last = now;
                autoplay.turns -= 1;
            }
            if autoplay.turns > 0
                && let Ok(picked) = game.advice(question, Bot::Rule)
            {
                return Some(picked.answer.clone());
            }
            self.autoplay = None;
        }
        habits.answer(game, question)
    }

    pub fn start_autoplay(&mut self, game: &Game, turns: &str) {
        self.autoplay = Some(Autoplay { turns: turns.parse().unwrap_or(1).max(1), last: turn_now(game) });
    }

    /// Takes on the standing answer that a command means, and says whether there is one.
    pub fn remember(&mut self, game: &Game, question: &Question, command: &str, skill: &str) -> bool {
        let skills = &game.rules.defs().skills;
        let id = skills.iter().find(|(_, _, def)| def.name.is(skill)).map_or(skill, |(_, id, _)| id);
        let mut fitting = game.habits_for(question);
        fitting.retain(|habit| match skill {
            "" => habit.word().split(' ').next() == Some(command),
            _ => habit.word() == format!("{command} {id}"),
        });
        // `never` alone declines every skill on offer, but `always` has to know which is meant.
        let is_clear = !fitting.is_empty() && (fitting.len() == 1 || command == "never");
        if is_clear {
            fitting.into_iter().for_each(|habit| self.habits.entry(question.seat).or_default().add(habit));
        }
        is_clear
    }

    /// Undoes the one with this number, or `all`, and lists what is left.
    pub fn forget(&mut self, seat: Seat, which: &str, lang: Lang) -> String {
        let habits = &mut self.habits.entry(seat).or_default().0;
        match which.parse::<usize>() {
            Ok(number) if (1..=habits.len()).contains(&number) => drop(habits.remove(number - 1)),
            _ if ["all", "全部"].contains(&which) => habits.clear(),
            _ => {}
        }
        if habits.is_empty() {
            return words::no_habits().say(lang);
        }
        let lines =
            (1..).zip(habits.iter()).map(|(number, habit)| format!("{number:>2}) {}", habit.name(lang)));
        [words::label_standing().say(lang)].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}

/// A line that offers the standing answers to a question, if it has any.
pub(super) fn offer(game: &Game, question: &Question, lang: Lang) -> Option<String> {
    let habits = game.habits_for(question);
    let typed = habits.iter().map(|habit| {
        let word = habit.word();
        let (command, skill) = word.split_once(' ').unwrap_or((&word, ""));
        let command = super::COMMANDS
            .iter()
            .find(|known| known.name == command)
            .map_or(command, |known| lang.pick(known.name, known.chinese));
        let skill = lang.pick(skill, game.rules.defs().label(skill, lang));
        let about = if skill.is_empty() && word == "rest" {
            paint(DIM, format!(" ({})", habit.name(lang)))
        } else {
            String::new()
        };
        format!("{}{about}", paint(CYAN, format!("{command} {skill}").trim_end()))
    });
    (!habits.is_empty())
        .then(|| wrapped([paint(DIM, words::label_or_type().say(lang))].into_iter().chain(typed)))
}
