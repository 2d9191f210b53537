//! What a test case expects a player to read.

use super::word;
use crate::engine::Flow;
use crate::load::Node;
use crate::model::defs::Lang;
use crate::model::diag::{Problem, words};
use crate::play::game::Game;

pub(super) fn prompt(flow: &Flow, wanted: &Node, lang: Lang) -> Result<(), Problem> {
    let question = flow.tape.pending().first();
    let prompts =
        [Lang::En, Lang::Zh].map(|lang| question.map(|asked| flow.prompt(asked, lang)).unwrap_or_default());
    let part = word(wanted);
    if question.is_some() && prompts.iter().any(|prompt| prompt.contains(&part)) {
        return Ok(());
    }
    Err(Problem::new(words::prompt_lacks(&part, &prompts[lang as usize])))
}

pub(super) fn log(game: &Game, wanted: &Node) -> Result<(), Problem> {
    let [english, chinese] = [Lang::En, Lang::Zh].map(|lang| {
        let mut reader = game.clone();
        reader.set_lang(lang);
        reader.log(None)
    });
    let mut lines = english.iter().zip(&chinese);
    for node in wanted.items() {
        let part = word(node);
        if !lines.any(|(english, chinese)| english.text.contains(&part) || chinese.text.contains(&part)) {
            return Err(Problem::new(words::log_lacks(part)).at(node.span));
        }
    }
    Ok(())
}
