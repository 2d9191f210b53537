//! Playing in a terminal.

mod add_case;
mod board;
mod habits;
pub(crate) mod info;
mod input;
pub(crate) mod json;
mod menu;
mod save;
pub(crate) mod style;

use std::path::Path;

use crate::engine::{Question, normalize};
use crate::model::defs::{Answer, Lang, Seat};
use crate::model::diag::{Error, Sentence, words};
use crate::play::game::{AnswerError, Game, Rules};
pub(crate) use board::{log, result};
use input::Input;
use menu::Menu;
pub(crate) use save::Save;
use style::{BOLD, CYAN, RED, YELLOW, complain, paint, say};

/// Gives the rules as they are now, if their files have changed since it was last called.
pub(crate) type Reloader<'a> = &'a dyn Fn() -> Option<Result<Rules, Error>>;

pub(crate) struct Console<'a> {
    pub game: Game,
    /// The seats that the person plays.
    pub seats: Vec<Seat>,
    pub lang: Lang,
    pub save: Option<Save>,
    pub reveal: bool,
    pub clock: bool,
    /// Edits are taken on after every line, and not only at `reload`.
    pub watch: bool,
    pub reloader: Reloader<'a>,
}

/// What to do after a line.
enum Then {
    /// The game has moved, so show it afresh.
    Show,
    /// Likewise, and put the question even if a standing answer fits it.
    Undone,
    AskAgain,
    /// Go on picking, from this start of an answer.
    Extend(Answer),
    Leave,
}

struct Command {
    name: &'static str,
    chinese: &'static str,
    about: fn() -> Sentence,
}

const COMMANDS: [Command; 14] = [
    Command { name: "help", chinese: "帮助", about: words::about_help },
    Command { name: "info", chinese: "说明", about: words::about_info },
    Command { name: "board", chinese: "牌桌", about: words::about_board },
    Command { name: "hint", chinese: "提示", about: words::about_hint },
    Command { name: "rest", chinese: "本张", about: words::about_rest },
    Command { name: "never", chinese: "从不", about: words::about_never },
    Command { name: "always", chinese: "总是", about: words::about_always },
    Command { name: "forget", chinese: "撤销", about: words::about_forget },
    Command { name: "auto", chinese: "托管", about: words::about_auto },
    Command { name: "undo", chinese: "悔棋", about: words::about_undo },
    Command { name: "save", chinese: "保存", about: words::about_save },
    Command { name: "test", chinese: "测试", about: words::about_test },
    Command { name: "reload", chinese: "重载", about: words::about_reload },
    Command { name: "quit", chinese: "退出", about: words::about_quit },
];

struct Stopwatch(std::time::Instant);

impl crate::play::game::Clock for Stopwatch {
    fn now(&self) -> std::time::Duration {
        self.0.elapsed()
    }
}

fn clock() -> std::sync::Arc<Stopwatch> {
    std::sync::Arc::new(Stopwatch(std::time::Instant::now()))
}

impl Console<'_> {
    /// With `None`, nothing is hidden.
    fn viewer(&self) -> Option<Seat> {
        self.seats.first().copied().filter(|_| !self.reveal && self.seats.len() == 1)
    }

    /// Plays until the game ends or the person leaves. A game that is left halted is an error.
    pub fn run(&mut self) -> Result<(), Error> {
        let (mut input, mut shown, mut then) = (Input::new(), 0, Then::Show);
        let (mut menu, mut stand_in) = (Menu::default(), habits::StandIn::default());
        if !self.seats.is_empty() {
            say!("{}", words::console_greeting().say(self.lang));
        }
        loop {
            if let Some(Err(error)) = self.save.as_mut().map(|save| save.update(&self.game)) {
                complain(&error);
            }
            log(&self.game.log_from(self.viewer(), shown));
            shown = self.game.log_length();
            let question = self.seats.iter().find_map(|&seat| self.game.question(seat));
            // After `undo` the question is put, or a standing answer would do again what was undone.
            if let (Then::Show, None, Some(question)) = (&then, self.game.halted(), &question)
                && let Some(answer) = stand_in.answer(&self.game, question)
            {
                let _ = self.game.submit(question, answer);
                continue;
            }
            match (&then, self.game.halted(), &question) {
                (Then::Leave, ..) => break,
                (_, Some(_), _) if self.seats.is_empty() => break,
                (_, None, None) => break,
                (Then::AskAgain, ..) => {}
                (Then::Extend(draft), _, Some(question)) => menu = self.menu(question, Some(draft)),
                (_, halt, question) => {
                    if let Some(error) = halt {
                        complain(error);
                        say!("{}", words::console_halted().say(self.lang));
                    }
                    menu = question.as_ref().map_or_else(Menu::default, |question| self.menu(question, None));
                }
            }
            let prompt = question.as_ref().map_or("> ".to_owned(), |question| format!("{}> ", question.seat));
            then = match input.line(&prompt) {
                Some(line) => self.obey(&normalize(&line), &line, question.as_deref(), &menu, &mut stand_in),
                None => Then::Leave,
            };
        }
        result(&self.game, self.viewer(), self.lang);
        if let Some(save) = &mut self.save {
            save.update(&self.game)?;
            say!("{} paiju play --resume {}", words::label_saved().say(self.lang), save.path.display());
        }
        self.game.halted().cloned().map_or(Ok(()), Err)
    }

    fn menu(&self, question: &Question, draft: Option<&Answer>) -> Menu {
        if draft.is_none() {
            let viewer = if self.reveal { None } else { Some(question.seat) };
            board::show(&self.game, viewer, question, self.clock, self.lang);
        }
        let menu = self
            .game
            .consult(|flow| Menu::new(flow, question, draft, self.lang))
            .inspect_err(complain)
            .unwrap_or_default();
        menu.print();
        if let Some(line) = habits::offer(&self.game, question, self.lang).filter(|_| draft.is_none()) {
            say!("{line}");
        }
        menu
    }

    fn obey(
        &mut self,
        line: &str,
        raw: &str,
        question: Option<&Question>,
        menu: &Menu,
        stand_in: &mut habits::StandIn,
    ) -> Then {
        let asked = self.game.pending();
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let file = raw
            .trim()
            .split_once(char::is_whitespace)
            .map(|(_, file)| Path::new(file.trim().trim_matches('"')));
        let is_verb = question.is_some_and(|question| {
            question.offers.iter().any(|offer| {
                offer.form.verb == word || offer.form.options.iter().any(|option| option == word)
            })
        });
        let command = COMMANDS
            .iter()
            .find(|command| !is_verb && (command.name.eq_ignore_ascii_case(word) || command.chinese == word));
        let is_reload = command.is_some_and(|command| command.name == "reload");
        let reloaded = (self.watch || is_reload) && self.reload(is_reload);
        let outcome =
            match (command.map_or(if word == "?" { "help" } else { "" }, |command| command.name), question) {
                ("quit", _) => return Then::Leave,
                ("board" | "reload", _) => return Then::Show,
                ("", _) if reloaded && (line.is_empty() || asked != self.game.pending()) => {
                    return Then::Show;
                }
                ("undo", _) if self.game.undo(&self.seats) => {
                    say!("{}", words::undone().say(self.lang));
                    return Then::Undone;
                }
                ("undo", _) => Ok(words::nothing_to_undo().say(self.lang)),
                ("help", _) => Ok(self.help()),
                ("info", _) => Ok(info::describe(&self.game, self.viewer(), rest, self.lang)),
                ("save", _) => self.start_saving(file),
                ("test", _) => match file {
                    Some(file) => add_case::add_case(&self.game, file).map(|()| {
                        format!(
                            "{} paiju test {}",
                            words::label_case_written().say(self.lang),
                            file.display()
                        )
                    }),
                    None => Ok(words::name_a_test_file().say(self.lang)),
                },
                (command @ ("rest" | "never" | "always"), Some(question)) => {
                    if stand_in.remember(&self.game, question, command, rest) {
                        return Then::Show;
                    }
                    Ok(words::no_such_habit().say(self.lang))
                }
                ("forget", Some(question)) => Ok(stand_in.forget(question.seat, rest, self.lang)),
                ("auto", Some(_)) => {
                    stand_in.start_autoplay(&self.game, rest);
                    return Then::Show;
                }
                ("hint", Some(question)) => self.hint(question),
                (_, Some(question)) => return self.answer(line, question, menu),
                (_, None) => return Then::Show,
            };
        match outcome {
            Ok(text) => say!("{text}"),
            Err(error) => complain(&error),
        }
        Then::AskAgain
    }

    fn hint(&self, question: &Question) -> Result<String, Error> {
        let answer = self.game.hint(&std::sync::Arc::new(question.clone()), clock())?.answer.clone();
        let text = self.game.flow().describe_answer(question, &answer, self.lang);
        Ok(format!("{} {}", words::label_hint().say(self.lang), paint(CYAN, text)))
    }

    /// Takes on the files as they are now, if they have changed, and says whether that went well.
    fn take_edits(&mut self) -> Option<bool> {
        let outcome = (self.reloader)()?.and_then(|rules| self.game.reload(&rules).map(|()| rules.warnings));
        let (Ok(messages) | Err(messages)) = &outcome;
        complain(messages);
        Some(outcome.is_ok())
    }

    /// Says whether new rules have been taken on.
    fn reload(&mut self, is_asked: bool) -> bool {
        let outcome = self.take_edits();
        let news = match outcome {
            Some(true) => words::rules_reloaded().say(self.lang),
            Some(false) => words::old_rules_go_on().say(self.lang),
            None if is_asked => words::no_file_changed().say(self.lang),
            None => return false,
        };
        say!("{}", paint(YELLOW, news));
        outcome == Some(true)
    }

    fn start_saving(&mut self, file: Option<&Path>) -> Result<String, Error> {
        let is_another = |save: &Save| {
            file.is_some_and(|file| !same_file::is_same_file(file, &save.path).unwrap_or(false))
        };
        if self.save.as_ref().is_none_or(is_another) {
            let usual = (1..)
                .map(|number| format!("{}-{number}.ron", self.game.rules.defs().id))
                .find(|name| !Path::new(name).exists());
            self.save = Some(Save::create(file.unwrap_or(Path::new(&usual.unwrap_or_default())))?);
        }
        self.save.iter_mut().try_for_each(|save| save.update(&self.game))?;
        Ok(self
            .save
            .iter()
            .map(|save| format!("{} {}", words::label_saved_to().say(self.lang), save.path.display()))
            .collect())
    }

    fn answer(&mut self, line: &str, question: &Question, menu: &Menu) -> Then {
        let given = match menu.choice(line) {
            Some(choice) if choice.answer.verb.is_empty() => return Then::Show,
            Some(choice) if !choice.whole => return Then::Extend(choice.answer.clone()),
            Some(choice) => self.game.submit(question, choice.answer.clone()).map_err(AnswerError::from),
            None if line.is_empty() => return Then::Show,
            None => match (self.game.answer(question.seat, line), &menu.draft) {
                (Err(AnswerError::Refused(_)), Some(draft)) => {
                    self.game.answer(question.seat, &format!("{draft} {line}"))
                }
                (outcome, _) => outcome,
            },
        };
        match given {
            Err(AnswerError::Refused(reason)) => {
                say!("{} {reason}", paint(RED, words::label_refused().say(self.lang)))
            }
            Err(AnswerError::Halted(error)) if self.game.halted().is_none() => complain(&error),
            _ => return Then::Show,
        }
        Then::AskAgain
    }

    fn help(&self) -> String {
        let lang = self.lang;
        let rows: Vec<Vec<String>> = COMMANDS
            .iter()
            .map(|command| {
                vec![paint(BOLD, lang.pick(command.name, command.chinese)), (command.about)().say(lang)]
            })
            .collect();
        let grammar = words::answer_grammar().say(lang);
        format!("{grammar}\n{}", style::columns(&rows))
    }
}
