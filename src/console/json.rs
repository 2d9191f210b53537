//! `play --json`: one message a line on standard output, and one answer a line on standard input.

use serde::Deserialize;
use serde_json::json;

use super::Console;
use super::input::piped_line;
use super::style::say;
use crate::diag::Error;
use crate::game::AnswerError;

/// The most legal answers that a question lists.
const LISTED: usize = 500;

/// An answer that says which question it is for.
#[derive(Deserialize)]
struct Numbered {
    question: Option<u32>,
    answer: String,
}

pub(crate) fn run(console: &mut Console) -> Result<(), Error> {
    let (viewer, mut shown) = (console.viewer(), 0);
    let game = &mut console.game;
    loop {
        console.save.iter_mut().try_for_each(|save| save.update(game))?;
        let (lines, length) = game.log_from(viewer, shown);
        shown = length;
        if !lines.is_empty() {
            say!("{}", json!({ "type": "log", "lines": lines }));
        }
        if let Some(error) = game.halted() {
            say!("{}", json!({ "type": "halted", "errors": error.diagnostics() }));
            return Err(error.clone());
        }
        let Some(asked) = game.pending().into_iter().find(|asked| console.seats.contains(&asked.seat)) else {
            say!(
                "{}",
                json!({ "type": "over", "winners": game.winners(), "seed": game.setup.seed, "view": game.view_as(viewer) })
            );
            return Ok(());
        };
        let mut answers = game.answers(asked.seat, LISTED + 1)?;
        let more = answers.drain(answers.len().min(LISTED)..).count() > 0;
        let (number, seat, view) = (asked.number, asked.seat, game.view(Some(asked.seat)));
        say!(
            "{}",
            json!({ "type": "question", "number": number, "seat": seat, "prompt": asked.prompt, "main": asked.main, "answers": answers, "more": more, "view": view })
        );
        let Some(line) = piped_line() else { return Ok(()) };
        let given = match serde_json::from_str::<Numbered>(&line) {
            Ok(given) if given.question.is_some_and(|theirs| theirs != number) => {
                Err(AnswerError::Refused(format!("the question is number {number}")))
            }
            Ok(given) => game.answer(seat, &given.answer),
            Err(_) => game.answer(seat, &serde_json::from_str::<String>(&line).unwrap_or(line)),
        };
        if let (Err(reason), None) = (given, game.halted()) {
            say!("{}", json!({ "type": "refused", "number": number, "reason": reason.to_string() }));
        }
    }
}
