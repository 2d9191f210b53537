//! Playing in a terminal.

mod board;
pub(crate) mod info;
mod input;
pub(crate) mod json;
mod menu;
mod save;
pub(crate) mod style;

use std::path::Path;

use crate::engine::{Question, normalize};
use crate::model::defs::{Answer, Lang, Seat};
use crate::model::diag::Error;
use crate::play::bot::Bot;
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
    /// It is called after every line, and not only for `reload`.
    pub watch: bool,
    pub reloader: Reloader<'a>,
}

/// What to do after a line.
enum Then {
    /// The game has moved, so show it afresh.
    Show,
    AskAgain,
    /// Go on picking, from this start of an answer.
    Extend(Answer),
    Leave,
}

const COMMANDS: [(&str, &str, &str, &str); 9] = [
    ("help", "帮助", "this list", "显示本表"),
    (
        "info",
        "说明",
        "info NAME: a card, hero, skill, role, zone or seat",
        "说明 名称：查看牌、武将、技能、身份或座位",
    ),
    ("board", "牌桌", "the table and the question again", "重新显示牌桌和问题"),
    ("hint", "提示", "what a bot would answer", "机器人会怎样回答"),
    ("undo", "悔棋", "take back your last answer", "撤回你的上一次回答"),
    (
        "save",
        "保存",
        "save [FILE]: write the game, and keep the file up to date",
        "保存 [文件]：存档，并随对局持续更新",
    ),
    (
        "test",
        "测试",
        "test FILE: add the game so far to a test file, as a case",
        "测试 文件：把目前的对局写成一个测试用例",
    ),
    ("reload", "重载", "take on the saved edits of the rules", "载入已保存的规则修改"),
    ("quit", "退出", "leave", "离开"),
];

impl Console<'_> {
    /// With `None`, nothing is hidden.
    fn viewer(&self) -> Option<Seat> {
        self.seats.first().copied().filter(|_| !self.reveal && self.seats.len() == 1)
    }

    /// Plays until the game ends or the person leaves. A game that is left halted is an error.
    pub fn run(&mut self) -> Result<(), Error> {
        let (mut input, mut shown, mut then) = (Input::new(), 0, Then::Show);
        let mut menu = Menu::default();
        if !self.seats.is_empty() {
            say!(
                "{}",
                self.lang.pick(
                    "Type a number or an answer. `help` lists the commands.",
                    "输入编号或直接输入回答；输入“帮助”查看命令。"
                )
            );
        }
        loop {
            if let Some(Err(error)) = self.save.as_mut().map(|save| save.update(&self.game)) {
                complain(&error);
            }
            let (lines, length) = self.game.log_from(self.viewer(), shown);
            log(&lines);
            shown = length;
            let question = self.seats.iter().find_map(|&seat| self.game.question(seat));
            match (&then, self.game.halted(), &question) {
                (Then::Leave, ..) => break,
                (_, Some(_), _) if self.seats.is_empty() => break,
                (_, None, None) => break,
                (Then::AskAgain, ..) => {}
                (Then::Extend(draft), _, Some(question)) => menu = self.menu(question, Some(draft)),
                (_, halt, question) => {
                    if let Some(error) = halt {
                        complain(error);
                        say!("{}", self.lang.pick("The game is halted at its last question. You can `undo`, `save`, `reload` or `quit`.", "对局停在上一个问题处。可以“悔棋”“保存”“重载”或“退出”。"));
                    }
                    menu = question.as_ref().map_or_else(Menu::default, |question| self.menu(question, None));
                }
            }
            let prompt = question.as_ref().map_or("> ".to_owned(), |question| format!("{}> ", question.seat));
            then = match input.line(&prompt) {
                Some(line) => self.obey(&normalize(&line), &line, question.as_deref(), &menu),
                None => Then::Leave,
            };
        }
        result(&self.game, self.viewer(), self.lang);
        if let Some(save) = &mut self.save {
            save.update(&self.game)?;
            say!(
                "{} paiju play --resume {}",
                self.lang.pick("Saved. To open it:", "已保存。继续："),
                save.path.display()
            );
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
        menu
    }

    fn obey(&mut self, line: &str, raw: &str, question: Option<&Question>, menu: &Menu) -> Then {
        let asked = self.game.pending();
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let file = raw
            .trim()
            .split_once(char::is_whitespace)
            .map(|(_, file)| Path::new(file.trim().trim_matches('"')));
        let is_verb =
            question.is_some_and(|question| question.offers.iter().any(|offer| offer.form.verb == word));
        let command = COMMANDS
            .iter()
            .find(|command| !is_verb && (command.0.eq_ignore_ascii_case(word) || command.1 == word));
        let is_reload = command.is_some_and(|command| command.0 == "reload");
        let reloaded = (self.watch || is_reload) && self.reload(is_reload);
        let outcome =
            match (command.map_or(if word == "?" { "help" } else { "" }, |command| command.0), question) {
                ("quit", _) => return Then::Leave,
                ("board" | "reload", _) => return Then::Show,
                ("", _) if reloaded && (line.is_empty() || asked != self.game.pending()) => {
                    return Then::Show;
                }
                ("undo", _) if self.game.undo(&self.seats) => {
                    say!("{}", self.lang.pick("Your last answer is taken back.", "已撤回上一次回答。"));
                    return Then::Show;
                }
                ("undo", _) => {
                    Ok(self.lang.pick("There is nothing to take back.", "没有可撤回的回答。").to_owned())
                }
                ("help", _) => Ok(self.help()),
                ("info", _) => Ok(info::describe(&self.game, self.viewer(), rest, self.lang)),
                ("save", _) => self.start_saving(file),
                ("test", _) => match file {
                    Some(file) => crate::play::scenario::append_case(&self.game, file).map(|()| {
                        format!(
                            "{} paiju test {}",
                            self.lang.pick("The case is written. To run it:", "用例已写入。运行："),
                            file.display()
                        )
                    }),
                    None => Ok(self
                        .lang
                        .pick(
                            "Name a file, as in `test my.test.toml`.",
                            "请给出文件名，例如“测试 my.test.toml”。",
                        )
                        .to_owned()),
                },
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
        let answer = self.game.advice(&std::sync::Arc::new(question.clone()), Bot::Search(None))?.answer;
        let text = self.game.flow().describe_answer(question, &answer, self.lang);
        Ok(format!("{} {}", self.lang.pick("Hint:", "提示："), paint(CYAN, text)))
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
            Some(true) => self.lang.pick("The edited rules are now in force.", "已载入修改后的规则。"),
            Some(false) => self.lang.pick("The old rules go on.", "继续使用原来的规则。"),
            None if is_asked => self.lang.pick("No rule file has changed.", "规则文件没有变化。"),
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
            .map(|save| format!("{} {}", self.lang.pick("Saved to", "已保存到"), save.path.display()))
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
                say!("{} {reason}", paint(RED, self.lang.pick("No:", "不行：")))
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
                vec![paint(BOLD, lang.pick(command.0, command.1)), lang.pick(command.2, command.3).to_owned()]
            })
            .collect();
        let grammar = lang.pick(
            "Answer with a number from the list, or write VERB CARDS -> SEATS.\nA card is its id or name, perhaps with @ and its suit and rank (@S7), or #N for the Nth in your hand.\nA seat is its letter, its number or its hero.",
            "可以输入列表中的编号，也可以写“动词 牌 -> 座位”。\n牌写名称或id，可加@花色点数（如@S7）；#N表示第N张手牌。\n座位写字母、数字或武将名。",
        );
        format!("{grammar}\n{}", style::columns(&rows))
    }
}
