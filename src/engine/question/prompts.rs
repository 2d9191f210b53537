//! A question's prompt as a person reads it, with what is going on and which skill asks.

use crate::engine::{Flow, Question};
use crate::model::defs::{Card, FrameId, Lang, Message, Value, summary_key};

/// One use of a card, which may give rise to many questions.
pub(crate) struct CardInPlay<'a> {
    /// With the number of the step, this tells it from any other use.
    pub event: FrameId,
    pub card: &'a Card,
}

impl Flow {
    /// For a question that is pending.
    pub fn prompt(&self, question: &Question, lang: Lang) -> String {
        let (defs, reader) = (self.defs(), self.table.reader(Some(question.seat), lang));
        let plain = reader.message(&question.prompt);
        let with = |key: &str, more: Value| reader.say(key, [Message::clone(&question.prompt).into(), more]);
        if question.offers_triggers() {
            let mut frames = question.event.into_iter().chain(self.events.in_progress().rev());
            let summed_up = frames.find_map(|event| {
                self.frame(event).ok().filter(|frame| defs.events[frame.event].has_summary)
            });
            // The prompt names a phase itself, which is enough in one's own turn.
            let is_clear =
                question.prompt.args.get(1) != Some(&Value::None) && question.seat == self.table.cursor.turn;
            let Some(frame) = summed_up.filter(|_| !is_clear) else {
                return plain;
            };
            let key = summary_key(defs.events.name(frame.event)).into();
            return with("engine.because", Message { key, args: frame.fields.clone() }.into());
        }
        let is_named = |name: &str| plain.contains(name);
        match question
            .asker
            .map(|skill| &defs.skills[skill])
            .filter(|skill| !skill.rule && !is_named(skill.name.get(lang)))
        {
            Some(skill) => with("engine.asked_by", skill.name.clone().into()),
            None => plain,
        }
    }

    pub fn is_in_progress(&self, event: FrameId) -> bool {
        self.events.in_progress().any(|other| other == event)
    }

    /// The card that a pending question is about. Where cards of the kind that it asks for are
    /// answering one another, that is the card which they began with.
    pub fn card_in_play(&self, question: &Question) -> Option<CardInPlay<'_>> {
        let card_of = |event: FrameId| {
            let frame = &self.events[event];
            let field = self.defs().events[frame.event].fields.find("card")?;
            if let Value::Card(Some(card)) = &frame.fields[field] {
                Some(CardInPlay { event, card })
            } else {
                None
            }
        };
        let is_asked_for = |card: &Card| {
            let mut wanted =
                question.offers.iter().filter_map(|offer| offer.wanted.as_ref()?.playing.as_ref());
            wanted.any(|pattern| pattern.matches(card.face, None))
        };
        let inner =
            self.events.in_progress().rev().filter_map(card_of).find(|used| !is_asked_for(used.card))?;
        let is_seen =
            inner.card.made || inner.card.real.iter().all(|&card| self.table.knows(question.seat, card));
        let is_same = |used: &CardInPlay| {
            (used.card.face.kind, &used.card.real) == (inner.card.face.kind, &inner.card.real)
        };
        self.events.in_progress().filter_map(card_of).find(is_same).filter(|_| is_seen)
    }
}
