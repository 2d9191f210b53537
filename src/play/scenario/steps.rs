//! Playing the steps of a test case, and declining whatever comes between them.

use std::sync::Arc;

use crate::engine::{Question, normalize};
use crate::load::Node;
use crate::model::defs::{Answer, PASS, Seat};
use crate::model::diag::{Error, Problem, Sentence, Sources, Span, words};
use crate::play::game::Game;

struct Step {
    seat: Seat,
    line: String,
    span: Span,
}

struct Runner<'a> {
    game: &'a mut Game,
    sources: &'a Sources,
    /// The answers that must not be legal at the questions that are being passed.
    forbidden: Vec<Step>,
}

pub(super) fn play(game: &mut Game, case: &Node, sources: &Sources) -> Result<(), Error> {
    let mut player = Runner { game, sources, forbidden: Vec::new() };
    let checks = |expect: &Node| {
        expect.entries().any(|(_, wanted)| !wanted.is_table() || wanted.entries().next().is_some())
    };
    if !checks(&case["expect"]) && !case["steps"].words().any(|(step, _)| normalize(step).starts_with('!')) {
        return Err(
            player.fail(Problem::new(words::case_checks_nothing()).help(words::help_add_expect()), case.span)
        );
    }
    for (text, span) in case["steps"].words() {
        let text = normalize(text);
        let step = player.read(text.trim_start_matches('!'), span)?;
        if text.starts_with('!') { player.forbidden.push(step) } else { player.take(&step)? }
    }
    while let Some(question) = player.next_question()? {
        if case["expect"]["asked"]
            .str()
            .is_some_and(|seat| player.game.flow().seat_called(None, seat) == Some(question.seat))
        {
            break;
        }
        if question.main || !player.decline(&question)? {
            if question.main || case["expect"]["legal"].exists() {
                break;
            }
            let problem = Problem::new(words::choice_after_last_step()).help(player.describe(&question)?);
            return Err(
                player.fail(problem, case["steps"].items().last().map_or(case.span, |step| step.span))
            );
        }
    }
    Ok(())
}

impl Runner<'_> {
    fn fail(&self, problem: Problem, span: Span) -> Error {
        self.sources.error(vec![problem.at(span)])
    }

    fn read(&self, text: &str, span: Span) -> Result<Step, Error> {
        let flow = self.game.flow();
        let split = text
            .split_once(':')
            .and_then(|(seat, line)| Some((flow.seat_called(None, seat.trim())?, line.trim())));
        let problem = match split.map(|(seat, line)| (seat, line, flow.typo_in(line))) {
            Some((seat, line, None)) if !line.is_empty() => {
                return Ok(Step { seat, line: line.to_owned(), span });
            }
            Some((.., Some(word))) => {
                Problem::unknown("word", &word, flow.defs().kinds.names().chain(flow.defs().skills.names()))
            }
            _ => Problem::new(words::bad_step()).help(words::help_step()),
        };
        Err(self.fail(problem, span))
    }

    /// The first pending question, once it is sure that no forbidden answer is legal there.
    fn next_question(&self) -> Result<Option<Arc<Question>>, Error> {
        if let Some(error) = self.game.halted() {
            return Err(error.clone());
        }
        let Some(question) = self.game.flow().tape.pending().first().cloned() else { return Ok(None) };
        for step in self.forbidden.iter().filter(|step| step.seat == question.seat) {
            if self.game.consult(|flow| flow.read_answer(&question, &step.line))?.is_ok() {
                let problem =
                    Problem::new(words::must_not_be_legal(&step.line)).help(self.describe(&question)?);
                return Err(self.fail(problem, step.span));
            }
        }
        Ok(Some(question))
    }

    fn take(&mut self, step: &Step) -> Result<(), Error> {
        let (mut refusals, before) = (Vec::new(), self.game.given().count());
        let problem = loop {
            let question = self.next_question()?;
            // Seats that must all answer at once may do so in any order.
            let is_together =
                |first: &Arc<Question>| first.secret && !first.may_pass && self.forbidden.is_empty();
            let own = match &question {
                Some(first) if first.seat == step.seat => Some(first.clone()),
                Some(first) if is_together(first) => self.game.question(step.seat),
                _ => None,
            };
            if let Some(question) = &own {
                match self.game.consult(|flow| flow.read_answer(question, &step.line))? {
                    Ok(picked) => {
                        self.forbidden.clear();
                        return self.game.submit(question, picked.answer.clone());
                    }
                    Err(refusal) => {
                        let flow = self.game.flow();
                        let reader = flow.table.reader(None, self.game.lang);
                        refusals.push(words::refused_at(
                            reader.message(&question.prompt),
                            reader.message(&refusal),
                        ));
                    }
                }
            }
            match question {
                Some(question) if !question.main && self.decline(&question)? => {}
                Some(question) => {
                    break Problem::new(words::step_not_taken()).help(
                        refusals
                            .into_iter()
                            .rfold(self.describe(&question)?, |rest, first| words::two_lines(first, rest)),
                    );
                }
                None => break Problem::new(words::over_before_step()),
            }
        };
        // A pass that the engine gave for the seat serves for a step that says the same.
        let given: Vec<_> = self.game.given().collect();
        let recent = given[..before].iter().rposition(|given| !given.forced).map_or(0, |last| last + 1);
        let passed = given[recent..].iter().any(|given| given.forced && given.seat == step.seat);
        if passed && step.line.eq_ignore_ascii_case(PASS) {
            Ok(())
        } else {
            Err(self.fail(problem, step.span))
        }
    }

    /// Passes, or gives the only answer. Says whether either could be done.
    fn decline(&mut self, question: &Question) -> Result<bool, Error> {
        let answer = match question.may_pass {
            true => Answer::new(PASS),
            false => match self.game.consult(|flow| flow.only_answer(question))? {
                Some(only) => only,
                None => return Ok(false),
            },
        };
        self.game.submit(question, answer).map(|()| true)
    }

    fn describe(&self, question: &Question) -> Result<Sentence, Error> {
        let mut answers = self.game.answers(question.seat, 30)?;
        if self.game.consult(|flow| flow.list(question, 30))?.partial {
            answers.push("…".into());
        }
        let prompt = self.game.flow().table.reader(None, self.game.lang).message(&question.prompt);
        Ok(words::may_answer(question.seat, prompt, answers.join("\n  ")))
    }
}
