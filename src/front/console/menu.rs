//! The numbered choices: whole answers where there are few, and otherwise the next picks.

use super::style::{CYAN, LINE, columns, paint, paint_suits, say, width};
use crate::engine::{Flow, Question, Res};
use crate::model::defs::{Answer, Family, Lang, PASS};
use crate::model::diag::words;

/// The most whole answers that are listed.
const SHORT: usize = 24;
/// The most that are looked at for one verb.
const LONG: usize = 400;

pub(super) struct Choice {
    label: String,
    /// With no verb, it goes back to the start.
    pub answer: Answer,
    pub whole: bool,
}

#[derive(Default)]
pub(super) struct Menu {
    choices: Vec<Choice>,
    /// What has been picked so far, as it would be typed.
    pub draft: Option<String>,
    /// What Enter alone answers.
    usual: Option<Choice>,
    /// A number is wanted, so the choices have none of their own.
    wants_number: bool,
    notes: Vec<String>,
}

struct Maker<'a> {
    flow: &'a mut Flow,
    question: &'a Question,
    lang: Lang,
    menu: Menu,
}

impl Menu {
    pub fn new(flow: &mut Flow, question: &Question, draft: Option<&Answer>, lang: Lang) -> Res<Self> {
        let mut maker = Maker { flow, question, lang, menu: Self::default() };
        match draft {
            Some(draft) => maker.next_picks(draft)?,
            None => maker.first_picks()?,
        }
        Ok(maker.menu)
    }

    pub fn choice(&self, line: &str) -> Option<&Choice> {
        match line.parse::<usize>() {
            Ok(number) if !self.wants_number => self.choices.get(number.checked_sub(1)?),
            _ => self.usual.as_ref().filter(|_| line.is_empty()),
        }
    }

    pub fn print(&self) {
        let number =
            |index: usize| if self.wants_number { "·".to_owned() } else { format!("{:>2})", index + 1) };
        let cell = |(index, choice): (usize, &Choice)| {
            format!("{} {}", paint(CYAN, number(index)), paint_suits(&choice.label))
        };
        let cells: Vec<String> = self.choices.iter().enumerate().map(cell).collect();
        let across = (LINE / (cells.iter().map(|cell| width(cell)).max().unwrap_or(0) + 2)).clamp(1, 6);
        self.notes.iter().for_each(|note| say!("  {note}"));
        say!("{}", columns(&cells.chunks(across).map(<[String]>::to_vec).collect::<Vec<_>>()));
    }
}

impl Maker<'_> {
    fn choice(&mut self, answer: Answer, whole: bool) -> Choice {
        let label = self.flow.describe_answer(self.question, &answer, self.lang);
        Choice { label: if whole { label } else { format!("{label} …") }, answer, whole }
    }

    fn add(&mut self, answer: Answer, whole: bool) {
        let choice = self.choice(answer, whole);
        if self.menu.choices.iter().all(|other| other.label != choice.label) {
            self.menu.choices.push(choice);
        }
    }

    fn first_picks(&mut self) -> Res<()> {
        let question = self.question;
        let few = !self.flow.list(question, SHORT)?.partial;
        for (index, offer) in question.viable() {
            let listing = self.flow.refuelled(|flow| flow.list_offer(question, index, LONG))?;
            let (mut answers, partial) = (listing.answers, listing.partial);
            let start = Answer {
                way: answers.iter().find_map(|picked| picked.answer.way),
                ..Answer::new(&offer.form.verb)
            };
            if partial && answers.len() < LONG {
                let note = words::unlisted_answers().say(self.lang);
                self.menu.notes.push(note.to_owned());
            }
            let reader = self.flow.table.reader(None, self.lang);
            answers.sort_by_key(|picked| {
                picked
                    .answer
                    .cards
                    .first()
                    .filter(|_| offer.most == 1)
                    .map(|&card| reader.sort_key(reader.table.face(card)))
            });
            if let Some(usual) = offer
                .form
                .usual
                .filter(|_| self.menu.usual.is_none())
                .map(|number| Answer { number: Some(number), ..start.clone() })
                && self.flow.validate(question, &usual)?.is_ok()
            {
                let usual = self.choice(usual, true);
                self.menu.notes.push(format!("{} {}", words::label_enter().say(self.lang), usual.label));
                self.menu.usual = Some(usual);
            }
            let (table, lang) = (&self.flow.table, self.lang);
            let heroes =
                offer.open.iter().filter(|&&card| table.defs.family(card) == Family::Hero).take(SHORT);
            self.menu.notes.extend(heroes.map(|&card| {
                super::info::kind(&table.defs, table.face(card).kind, lang).replace('\n', "\n  ")
            }));
            if few || answers.len() == 1 && !partial {
                answers.into_iter().for_each(|picked| self.add(picked.answer.clone(), true));
            } else if let (Some((least, most)), 0) = (offer.form.number, offer.most) {
                self.menu.wants_number = true;
                let label = format!("{} {least}–{most}", self.choice(start.clone(), true).label);
                self.menu.choices.push(Choice { label, answer: start, whole: false });
            } else if (offer.least, offer.most) == (1, 1) && offer.names.len() < 2 && !partial {
                for same in answers.chunk_by(|a, b| {
                    (&a.answer.cards, &a.answer.unseen) == (&b.answer.cards, &b.answer.unseen)
                }) {
                    let first = same[0].answer.clone();
                    self.add(
                        if same.len() == 1 {
                            first
                        } else {
                            Answer { cards: first.cards, unseen: first.unseen, ..start.clone() }
                        },
                        same.len() == 1,
                    );
                }
            } else {
                answers
                    .into_iter()
                    .take(if offer.combination().is_some() { SHORT - 1 } else { 0 })
                    .for_each(|picked| self.add(picked.answer.clone(), true));
                self.add(start, false);
            }
        }
        if question.may_pass {
            self.add(Answer::new(PASS), true);
        }
        Ok(())
    }

    fn next_picks(&mut self, draft: &Answer) -> Res<()> {
        let (question, mut next) = (self.question, self.flow.next(self.question, draft)?);
        let reader = self.flow.table.reader(None, self.lang);
        next.cards.sort_by_key(|&card| reader.sort_key(reader.table.face(card)));
        if next.complete {
            self.add(draft.clone(), true);
        }
        for answer in next.longer_than(draft) {
            let whole = self.flow.refuelled(|flow| flow.validate(question, &answer))?.is_ok()
                && self.flow.next(question, &answer)?
                    == crate::engine::Next { complete: true, ..Default::default() };
            self.add(answer, whole);
        }
        if let Some((least, most)) = next.number {
            self.menu.wants_number = true;
            self.menu.notes.push(words::type_a_number(least, most).say(self.lang));
        }
        self.menu.choices.push(Choice {
            label: words::label_back().say(self.lang),
            answer: Answer::default(),
            whole: false,
        });
        self.menu.draft = Some(self.flow.write_draft(question, draft));
        Ok(())
    }
}
