//! The JSON messages between a game and one of its seats or spectators, the same for `play --json`
//! and for the server. docs/protocol.md describes them.

mod picks;

use serde::{Deserialize, Serialize};

use super::glossary::Glossary;
use crate::engine::{Flow, Question, Res};
use crate::model::defs::{Answer, Lang, Seat};
use crate::model::diag::{Diagnostic, words};
use crate::model::table::{CardView, View};
use crate::play::game::{AnswerError, Clock, Game, Line, Snapshots, log_with_views};
pub(crate) use picks::Word;
use picks::{NextPicks, Picks, Verb};

/// The most legal answers that a question lists.
pub(crate) const LISTED: usize = 500;

/// A client's first message to a room.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Hello {
    Join(Join),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Join {
    pub token: Option<String>,
    pub lang: Lang,
    /// How many legal answers to list with a question.
    pub answers: Option<usize>,
    /// It wants the table with each line of the log.
    pub views: bool,
}

/// What a seat may say about its question.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Request {
    Answer { question: u32, answer: Reply },
    Draft { question: u32, picks: Picks },
    Hint { question: u32 },
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "an answer is a line of text, or an object of picks")]
pub(crate) enum Reply {
    Line(String),
    Picks(Picks),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Message {
    Log {
        lines: Vec<Line>,
    },
    Question(Box<Asked>),
    Waiting {
        on: Option<Seat>,
        view: View,
        #[serde(skip_serializing_if = "Option::is_none")]
        seconds: Option<f64>,
    },
    Next {
        question: u32,
        picks: Picks,
        text: String,
        next: Box<NextPicks>,
    },
    Hint {
        question: u32,
        picks: Picks,
        text: String,
    },
    Accepted {
        question: u32,
    },
    Refused {
        question: Option<u32>,
        reason: String,
    },
    Halted {
        errors: Vec<Diagnostic>,
        view: View,
        /// The viewer's own, at which the game stands, and which may be answered otherwise.
        #[serde(skip_serializing_if = "Option::is_none")]
        question: Option<Box<Asked>>,
    },
    Over {
        winners: Vec<Seat>,
        scores: Vec<i64>,
        seed: u64,
        view: View,
    },
    Rules(Box<Glossary>),
    Room(RoomState),
    Seated {
        seat: Seat,
        token: String,
    },
    Chat {
        seat: Seat,
        name: Option<String>,
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<u64>,
    },
    /// All of a seat's standing answers.
    Remembered {
        answers: Vec<Word>,
    },
    /// A seat's time has run out.
    Late {
        seat: Seat,
        passed: bool,
    },
    Notice {
        text: String,
        error: bool,
    },
}

impl Message {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a message holds only plain data")
    }

    /// Says how long the question that it is about has left.
    pub fn set_seconds(&mut self, left: f64) {
        match self {
            Self::Question(asked) => asked.seconds = Some(left),
            Self::Waiting { seconds, .. } => *seconds = Some(left),
            _ => {}
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct RoomState {
    pub game: String,
    pub seats: Vec<SeatState>,
    pub you: Option<Seat>,
    pub host: bool,
    pub started: bool,
    pub result: Option<usize>,
    pub rematch: Option<String>,
    /// The packs, options and time limits that were chosen, in words.
    pub chosen: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct SeatState {
    pub name: String,
    pub bot: bool,
    pub free: bool,
    pub online: bool,
    /// The name of the person whose seat a bot is playing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playing_for: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Asked {
    pub question: u32,
    seat: Seat,
    prompt: String,
    main: bool,
    verbs: Vec<Verb>,
    cards: Vec<CardView>,
    answers: Vec<String>,
    more: bool,
    /// The standing answers that could be given.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remember: Vec<Word>,
    view: View,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

/// What a request comes to.
pub(crate) enum Response {
    /// A legal answer, which has not yet been given.
    Legal(std::sync::Arc<Question>, Answer),
    Say(Message),
}

/// One viewer of a game, and how much of it they have been told.
pub(crate) struct Viewer {
    /// `Seat::NOBODY` is a spectator, and `None` sees everything.
    pub eyes: Option<Seat>,
    pub lang: Lang,
    /// How many legal answers to list with a question.
    pub listed: usize,
    /// How many entries of the log have been dealt with.
    pub read: usize,
    /// The table as it was last described.
    last: Option<View>,
}

impl Viewer {
    pub fn new(eyes: Option<Seat>, lang: Lang) -> Self {
        Self { eyes, lang, listed: LISTED, read: 0, last: None }
    }

    /// The lines of the log that are new, with a view for those that have a snapshot.
    pub fn news(&mut self, game: &Game, snapshots: &mut Snapshots) -> Option<Message> {
        let lines = self.new_lines(&game.flow(), snapshots);
        (!lines.is_empty()).then_some(Message::Log { lines })
    }

    pub fn new_lines(&mut self, flow: &Flow, snapshots: &mut Snapshots) -> Vec<Line> {
        let mut lines = log_with_views(flow, self.eyes, self.lang, self.read, snapshots);
        self.read = flow.observers.log().len();
        for line in &mut lines {
            line.view = line.view.take().and_then(|view| self.changes(view));
        }
        lines
    }

    /// A view with only the seats that have changed, unless nothing has.
    fn changes(&mut self, view: View) -> Option<View> {
        let Some(last) = self.last.take() else { return Some(self.last.insert(view).clone()) };
        let changed = view.seats.iter().zip(&last.seats).filter(|(now, before)| now != before);
        let seats: Vec<_> = changed.map(|(now, _)| now.clone()).collect();
        let changes = (view != last).then(|| View { seats, ..view.without_seats() });
        self.last = Some(view);
        changes
    }

    /// How the game stands: over, halted, asking the viewer's `question`, or waiting for someone else.
    pub fn standing(&mut self, game: &Game, question: Option<&Question>) -> Message {
        let view = game.view_as(self.eyes, self.lang);
        self.last = Some(view.clone());
        if let Some(winners) = game.winners() {
            return Message::Over { winners, scores: game.scores(), seed: game.setup.seed, view };
        }
        let asked = question.map(|question| self.asked(game, question, view.clone()));
        match (game.halted(), asked) {
            (Some(error), asked) => Message::Halted {
                errors: error.in_lang(self.lang).0,
                view,
                question: asked.and_then(Result::ok),
            },
            (None, Some(Ok(asked))) => Message::Question(asked),
            (None, Some(Err(error))) => {
                Message::Halted { errors: error.in_lang(self.lang).0, view, question: None }
            }
            (None, None) => {
                // Who is asked for a response would tell what they hold.
                let on = game.flow().tape.public_question().map(|asked| asked.seat);
                Message::Waiting { on, view, seconds: None }
            }
        }
    }

    fn asked(
        &self,
        game: &Game,
        question: &Question,
        view: View,
    ) -> Result<Box<Asked>, crate::model::diag::Error> {
        let listed = |flow: &mut Flow| {
            let listing = flow.list(question, self.listed)?;
            let answers: Res<Vec<String>> =
                listing.answers.iter().map(|picked| flow.write_picked(question, picked)).collect();
            Ok((answers?, listing.partial, picks::verbs(flow, question, self.lang)?))
        };
        let (answers, more, verbs) = game.consult(listed)?;
        let flow = game.flow();
        let reader = flow.table.reader(Some(question.seat), self.lang);
        Ok(Box::new(Asked {
            remember: Vec::new(),
            question: question.number,
            seat: question.seat,
            prompt: flow.prompt(question, self.lang),
            main: question.main,
            verbs,
            cards: picks::cards(question, reader),
            answers,
            more,
            view,
            seconds: None,
        }))
    }
}

impl Request {
    /// Reads a message. One with no `type` is an answer.
    pub fn read(mut message: serde_json::Value) -> serde_json::Result<Self> {
        if let Some(keys) = message.as_object_mut() {
            keys.entry("type").or_insert("answer".into());
        }
        serde_json::from_value(message)
    }

    pub fn question(&self) -> u32 {
        let (Self::Answer { question, .. } | Self::Draft { question, .. } | Self::Hint { question }) = self;
        *question
    }

    /// Works out what a seat's request comes to. The game is not changed.
    pub fn weigh(self, game: &Game, seat: Seat, lang: Lang, clock: std::sync::Arc<dyn Clock>) -> Response {
        let number = self.question();
        let outcome = match game.question(seat).filter(|asked| asked.number == number) {
            Some(question) => self.about(game, question, lang, clock),
            None => Err(AnswerError::Refused(not_asked(lang))),
        };
        outcome.unwrap_or_else(|why| {
            Response::Say(Message::Refused { question: Some(number), reason: why.to_string() })
        })
    }

    fn about(
        self,
        game: &Game,
        question: std::sync::Arc<Question>,
        lang: Lang,
        clock: std::sync::Arc<dyn Clock>,
    ) -> Result<Response, AnswerError> {
        let refused =
            |why| AnswerError::Refused(game.flow().table.reader(Some(question.seat), lang).message(&why));
        let read = |picks: &Picks| picks.read(&game.flow(), &question);
        let describe = |answer: &Answer| game.flow().describe_answer(&question, answer, lang);
        let verdict = match self {
            Self::Answer { answer: Reply::Line(line), .. } => {
                game.consult(|flow| flow.read_answer(&question, &line))?
            }
            Self::Answer { answer: Reply::Picks(picks), .. } => {
                let answer = read(&picks).map_err(refused)?;
                game.consult(|flow| flow.validate(&question, &answer))?
            }
            Self::Draft { picks, .. } => {
                let draft = read(&picks).map_err(refused)?;
                let next = game.consult(|flow| NextPicks::after(flow, &question, &draft, lang))?;
                return Ok(Response::Say(Message::Next {
                    question: question.number,
                    picks,
                    text: describe(&spelt_out(game, &question, draft)?),
                    next: Box::new(next),
                }));
            }
            Self::Hint { .. } => {
                let answer = game.hint(&question, clock)?.answer.clone();
                let picks = Picks::of(&game.flow(), &question, &answer);
                return Ok(Response::Say(Message::Hint {
                    question: question.number,
                    picks,
                    text: describe(&answer),
                }));
            }
        };
        let answer = verdict.map_err(refused)?.answer.clone();
        Ok(Response::Legal(question, answer))
    }
}

pub(crate) fn not_asked(lang: Lang) -> String {
    words::question_gone().say(lang)
}

/// A whole answer with what its cards would be taken as, if that is not plain from them.
fn spelt_out(game: &Game, question: &Question, draft: Answer) -> Result<Answer, crate::model::diag::Error> {
    game.consult(|flow| {
        let Ok(picked) = flow.validate(question, &draft)? else { return Ok(draft) };
        let (defs, offer) = (flow.defs(), question.offers.get(picked.offer));
        let made =
            picked.card.as_ref().filter(|card| card.made).map(|card| defs.kinds.name(card.face.kind).clone());
        let has_wilds = offer
            .and_then(|offer| offer.combination())
            .is_some_and(|wanted| flow.table.wild(wanted.wild.as_deref()).is_some());
        let reading = picked
            .play
            .as_ref()
            .filter(|_| has_wilds)
            .map(|play| flow.table.shapes().label(play.reading).into());
        Ok(Answer { name: made.or(reading), ..draft })
    })
}
