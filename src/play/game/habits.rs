//! Standing answers: what a person has said that they would answer, so as not to be asked again.
//! They belong to whoever hosts the game. The game and its record see only ordinary answers.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::engine::{Flow, Question};
use crate::model::defs::{Answer, Face, Id, Lang, Message, PASS, Str, Suit, Value};

/// What makes two questions the same one again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Topic {
    prompt: Str,
    skill: Option<Str>,
    /// The ids of the cards that it asks to have played.
    cards: Vec<Str>,
    /// Saving oneself is not the same as saving another.
    is_about_self: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Rule {
    PassForCard { topic: Topic, step: usize, event: u32 },
    Never(Topic),
    AlwaysUse(Str),
    NeverUse(Str),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Habit {
    rule: Rule,
    /// What it is called, in English and in Chinese.
    names: [String; 2],
}

/// One seat's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Habits(pub Vec<Habit>);

impl Topic {
    fn of(flow: &Flow, question: &Question) -> Self {
        let defs = flow.defs();
        let wanted: Vec<_> =
            question.offers.iter().filter_map(|offer| offer.wanted.as_ref()?.playing.as_ref()).collect();
        let kinds = defs.kinds.iter().filter(|&(kind, ..)| {
            wanted.iter().any(|pattern| pattern.allows_kind(Face::new(kind, Suit::None, 0)))
        });
        let first_seat = question.prompt.args.iter().find(|arg| matches!(arg, Value::Seat(_)));
        Self {
            prompt: question.prompt.key.clone(),
            skill: question.asker.map(|skill| defs.skills.name(skill).clone()),
            cards: kinds.map(|(_, id, _)| id.clone()).collect(),
            is_about_self: first_seat == Some(&Value::Seat(question.actor)),
        }
    }
}

impl Habit {
    /// How it is typed, when it is on offer.
    pub fn word(&self) -> String {
        match &self.rule {
            Rule::PassForCard { .. } => "rest".to_owned(),
            Rule::Never(_) => "never".to_owned(),
            Rule::AlwaysUse(skill) => format!("always {skill}"),
            Rule::NeverUse(skill) => format!("never {skill}"),
        }
    }

    /// Tells it from a seat's others.
    pub fn id(&self) -> String {
        format!("{:x}", crate::model::table::fingerprint(super::line(&self.rule).bytes().map(u64::from)))
    }

    pub fn name(&self, lang: Lang) -> &str {
        &self.names[lang as usize]
    }
}

impl Game {
    /// The standing answers that could be given at a pending question.
    pub(crate) fn habits_for(&self, question: &Question) -> Vec<Habit> {
        let flow = &*self.flow();
        let habit = |rule: Rule, key: &str, about: &dyn Fn(Lang) -> Value| Habit {
            rule,
            names: [Lang::En, Lang::Zh]
                .map(|lang| flow.table.reader(Some(question.seat), lang).say(key, [about(lang)])),
        };
        let mut habits = Vec::new();
        if question.main || !question.may_pass || question.secret {
            return habits;
        }
        if question.offers_triggers() {
            for (_, offer) in question.viable() {
                let skill = &offer.form.verb;
                if offer.form.wants_nothing() {
                    habits.push(habit(Rule::AlwaysUse(skill.clone()), "engine.always_skill", &|_| {
                        skill.into()
                    }));
                }
                habits.push(habit(Rule::NeverUse(skill.clone()), "engine.never_skill", &|_| skill.into()));
            }
            habits.dedup();
            return habits;
        }
        let topic = Topic::of(flow, question);
        if let Some(used) = flow.card_in_play(question) {
            let rule = Rule::PassForCard {
                topic: topic.clone(),
                step: flow.table.cursor.steps,
                event: used.event.0,
            };
            let name = flow.defs().kinds[used.card.face.kind].name.clone();
            habits.push(habit(rule, "engine.pass_for_card", &|_| name.clone().into()));
        }
        habits.push(match &topic.cards[..] {
            [card] if topic.skill.is_none() => {
                habit(Rule::Never(topic.clone()), "engine.never_card", &|_| card.into())
            }
            _ => habit(Rule::Never(topic), "engine.never_prompt", &|lang| {
                Message::new(&flow.prompt(question, lang), []).into()
            }),
        });
        habits
    }
}

impl Habits {
    /// The most that a seat keeps. The oldest then gives way.
    const MOST: usize = 100;

    pub fn add(&mut self, habit: Habit) {
        let skill = |habit: &Habit| match &habit.rule {
            Rule::AlwaysUse(skill) | Rule::NeverUse(skill) => Some(skill.clone()),
            _ => None,
        };
        self.0.retain(|old| old.rule != habit.rule && (skill(old).is_none() || skill(old) != skill(&habit)));
        self.0.drain(..(self.0.len() + 1).saturating_sub(Self::MOST));
        self.0.push(habit);
    }

    /// Drops those that were for a card that is done with.
    pub fn expire(&mut self, game: &Game) {
        let flow = game.flow();
        self.0.retain(|habit| match habit.rule {
            Rule::PassForCard { step, event, .. } => {
                step == flow.table.cursor.steps && flow.is_in_progress(Id::new(event as usize))
            }
            _ => true,
        });
    }

    /// What they say to a pending question, if anything.
    pub fn answer(&self, game: &Game, question: &Question) -> Option<Answer> {
        if self.0.is_empty() {
            return None;
        }
        let offered = game.habits_for(question);
        let has = |rule: &Rule| self.0.iter().any(|habit| habit.rule == *rule);
        let mut held = offered.iter().map(|habit| &habit.rule).filter(|rule| has(rule));
        if !question.offers_triggers() {
            return held.next().map(|_| Answer::new(PASS));
        }
        if let Some(Rule::AlwaysUse(skill)) = held.find(|rule| matches!(rule, Rule::AlwaysUse(_))) {
            let picked = game.consult(|flow| flow.validate(question, &Answer::new(skill))).ok()?.ok()?;
            return Some(picked.answer.clone());
        }
        let wants_none = question.viable().all(|(_, offer)| has(&Rule::NeverUse(offer.form.verb.clone())));
        (wants_none && !offered.is_empty()).then(|| Answer::new(PASS))
    }
}
