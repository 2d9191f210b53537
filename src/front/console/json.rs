//! `play --json`: one message a line on standard output, and one answer a line on standard input.

use super::Console;
use super::input::piped_line;
use super::style::say;
use crate::model::diag::Error;
use crate::play::game::Snapshots;
use crate::play::host::protocol::{Message, Reply, Request, Response, Viewer};

fn send(message: &Message) {
    say!("{}", message.to_json());
}

/// A line that is not a JSON object is an answer to the question, with or without quotes.
fn read(line: String, question: u32) -> serde_json::Result<Request> {
    let line = match serde_json::from_str(&line) {
        Ok(serde_json::Value::String(line)) => line,
        Ok(serde_json::Value::Object(mut keys)) => {
            keys.entry("question").or_insert(question.into());
            return Request::read(keys.into());
        }
        _ => line,
    };
    Ok(Request::Answer { question, answer: Reply::Line(line) })
}

pub(crate) fn run(console: &mut Console) -> Result<(), Error> {
    let (eyes, lang) = (console.viewer(), console.lang);
    let (mut viewer, mut accepted) = (Viewer::new(eyes, lang), None);
    loop {
        let game = &console.game;
        console.save.iter_mut().try_for_each(|save| save.update(game))?;
        accepted.take().iter().for_each(send);
        viewer.eyes = eyes;
        viewer.news(game, &mut Snapshots::default()).iter().for_each(send);
        let question = console.seats.iter().find_map(|&seat| game.question(seat));
        viewer.eyes = question.as_ref().map(|question| question.seat).or(eyes);
        send(&viewer.standing(game, question.as_deref()));
        let Some(question) = question.filter(|_| game.halted().is_none()) else {
            return game.halted().cloned().map_or(Ok(()), Err);
        };
        let Some(line) = piped_line() else { return Ok(()) };
        if console.watch {
            console.take_edits();
        }
        let game = &mut console.game;
        match read(line, question.number)
            .map(|request| request.weigh(game, question.seat, lang, super::clock()))
        {
            Ok(Response::Legal(question, answer)) => {
                accepted = game
                    .submit(&question, answer)
                    .ok()
                    .map(|()| Message::Accepted { question: question.number });
            }
            Ok(Response::Say(message)) => send(&message),
            Err(error) => {
                send(&Message::Refused { question: Some(question.number), reason: error.to_string() })
            }
        }
    }
}
