//! Putting an answer into words: as one types it, or for a person to read.

use super::meaning::Meanings;
use crate::engine::{Flow, Offer, Question, Res};
use crate::model::defs::{Answer, CardId, Exposing, Lang, Picked, Place, Seat, Str, Target, Unseen, Value};
use crate::model::table::Reader;

/// How much an answer spells out. Each is used only if the one before would be read as another answer.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Usual,
    Suits,
    Places,
    Quotes,
}

/// How each kind of thing in an answer is written.
struct Speller<'a> {
    word: &'a dyn Fn(&str) -> String,
    /// For `as` and the name after it.
    name: &'a dyn Fn(&str) -> String,
    /// With whether another card follows.
    card: &'a dyn Fn(CardId, bool) -> String,
    unseen: &'a dyn Fn(Unseen) -> String,
    number: &'a dyn Fn(i64) -> String,
    target: &'a dyn Fn(Target) -> String,
    seat: &'a dyn Fn(Seat) -> String,
}

impl Speller<'_> {
    fn spell(&self, answer: &Answer, groups: &[Str]) -> String {
        let way = answer.way.map_or_else(String::new, |way| format!("#{way}"));
        let mut words = vec![format!("{}{way}", (self.word)(&answer.verb))];
        for (index, &card) in answer.cards.iter().enumerate() {
            let group =
                answer.groups.get(index).filter(|&group| index == 0 || answer.groups[index - 1] != *group);
            words.extend(group.and_then(|&group| groups.get(group as usize)).map(|group| (self.word)(group)));
            words.push((self.card)(card, index + 1 < answer.cards.len()));
        }
        words.extend(answer.unseen.iter().map(|&unseen| (self.unseen)(unseen)));
        words.extend(answer.name.iter().flat_map(|name| ["as", name].map(self.name)));
        words.extend(answer.option.iter().map(|option| (self.word)(option)));
        words.extend(answer.number.map(self.number));
        if answer.target.is_some() || !answer.seats.is_empty() {
            words.push("->".to_owned());
        }
        words.extend(answer.target.map(self.target));
        for run in answer.seats.chunk_by(|a, b| a == b) {
            let seat = (self.seat)(run[0]);
            words.push(if run.len() == 1 { seat } else { format!("{seat}:{}", run.len()) });
        }
        words.join(" ")
    }
}

fn groups_of<'a>(question: &'a Question, answer: &'a Answer) -> &'a [Str] {
    question
        .offers_for(answer)
        .map(|(_, offer)| offer.groups())
        .find(|groups| !groups.is_empty())
        .unwrap_or_default()
}

impl Flow {
    /// An answer as one types it, for a trace. It may not say which of several equal cards is meant.
    pub fn write_answer(&self, answer: &Answer) -> String {
        self.write(None, answer, Detail::Usual)
    }

    /// The start of an answer, to which more words can be added.
    pub fn write_draft(&self, question: &Question, draft: &Answer) -> String {
        self.write(Some(question), draft, Detail::Quotes)
    }

    /// The plainest line that is read as this very answer.
    pub fn write_picked(&mut self, question: &Question, picked: &Picked) -> Res<String> {
        let gist = self.answer_key(picked);
        for detail in [Detail::Usual, Detail::Suits, Detail::Places] {
            let line = self.write(Some(question), &picked.answer, detail);
            let read = self.refuelled(|flow| flow.read_answer(question, &line))?;
            if read.is_ok_and(|read| self.answer_key(&read) == gist) {
                return Ok(line);
            }
        }
        Ok(self.write(Some(question), &picked.answer, Detail::Quotes))
    }

    fn write(&self, question: Option<&Question>, answer: &Answer, detail: Detail) -> String {
        let reader = self.table.reader(question.map(|question| question.seat), Lang::En);
        let pile = |place: Place, with_seat: bool| {
            let zone = self.defs().zones.name(place.zone);
            if with_seat && place.seat.exists() { format!("{}.{zone}", place.seat) } else { zone.to_string() }
        };
        let card = |card: CardId, _| {
            let by_place = detail >= Detail::Places
                || question.is_some_and(|question| self.has_double(question, answer, card));
            match reader.number_in_pile(card).filter(|_| by_place) {
                Some(number) => format!("{}#{number}", pile(self.table.state(card).place, true)),
                None if detail >= Detail::Suits => reader.exact_token(self.table.shown_face(card)),
                None => reader.token(self.table.shown_face(card)),
            }
        };
        let unseen = |unseen: Unseen| {
            let with_seat = detail >= Detail::Places
                || question.is_some_and(|question| self.has_other_pile(question, answer, unseen));
            let number = unseen.at.map_or_else(String::new, |at| format!("#{}", at + 1));
            format!("{}{number}", pile(unseen.place(), with_seat))
        };
        let exact = detail == Detail::Quotes;
        let speller = Speller {
            word: &|word| if exact { super::tokens::quote(word) } else { word.to_owned() },
            name: &str::to_owned,
            card: &card,
            unseen: &unseen,
            number: &|number| if exact { format!("{number:+}") } else { number.to_string() },
            target: &|target| {
                self.write_target(reader.viewer.unwrap_or(Seat::NOBODY), target, detail >= Detail::Places)
            },
            seat: &|seat| seat.to_string(),
        };
        speller.spell(answer, question.map_or(&[], |question| groups_of(question, answer)))
    }

    /// An answer in a reader's own words, with any hidden card that it would expose.
    pub fn describe_answer(&mut self, question: &Question, answer: &Answer, lang: Lang) -> String {
        let picks = self.describe_picks(question, answer, lang);
        if question.offers.iter().all(|offer| offer.exposes.is_empty()) {
            return picks;
        }
        let exposes = match self.refuelled(|flow| flow.validate(question, answer)) {
            Ok(Ok(picked)) => picked.exposes,
            _ => question
                .offers_for(answer)
                .find(|(_, offer)| offer.viable)
                .map(|(_, offer)| offer.exposes)
                .unwrap_or_default(),
        };
        match self.describe_exposure(question, exposes, lang) {
            Some(note) => format!("{picks}{}", lang.pick(" (…)", "（…）").replace('…', &note)),
            None => picks,
        }
    }

    pub fn describe_exposure(&self, question: &Question, exposes: Exposing, lang: Lang) -> Option<String> {
        let reader = self.table.reader(Some(question.seat), lang);
        (!exposes.is_empty()).then(|| reader.say("engine.exposes", [Value::Cards(exposes.cards().collect())]))
    }

    fn describe_picks(&self, question: &Question, answer: &Answer, lang: Lang) -> String {
        let reader = self.table.reader(Some(question.seat), lang);
        let purposes = question.offers_for(answer).next().map_or(&[][..], |(_, offer)| offer.purposes());
        let card = |card: CardId, more: bool| {
            let face = self.table.shown_face(card);
            let comma = if more && !self.defs().kinds[face.kind].plain { "," } else { "" };
            let place = answer.cards.iter().position(|&other| other == card);
            if let Some(purpose) = place.and_then(|place| purposes.get(place)) {
                return format!(
                    "{}{}{}{comma}",
                    reader.name(purpose),
                    lang.pick(": ", "："),
                    reader.face(face)
                );
            } else if self.table.is_wild(card, None) {
                return format!("{}({}){comma}", reader.face(face), reader.label("engine.wild"));
            } else if !self.has_double(question, answer, card) {
                return format!("{}{comma}", reader.face(face));
            }
            let place = describe_pile(reader, self.table.state(card).place, reader.number_in_pile(card));
            let marks = reader
                .card_vars(card)
                .into_iter()
                .map(|var| format!("{} {}", var.name, var.text).trim_end().to_owned());
            format!("{} ({}){comma}", reader.face(face), reader.list([place].into_iter().chain(marks)))
        };
        let unseen = |unseen: Unseen| {
            let seat = if self.has_other_pile(question, answer, unseen) { unseen.seat } else { Seat::NOBODY };
            describe_pile(reader, Place { zone: unseen.zone, seat }, unseen.at.map(|at| usize::from(at) + 1))
        };
        let speller = Speller {
            word: &|word| reader.name(word),
            name: &|name| if name == "as" { lang.pick("as", "当").to_owned() } else { reader.name(name) },
            card: &card,
            unseen: &unseen,
            number: &|number| number.to_string(),
            target: &|target| self.describe_target(question.seat, target, lang),
            seat: &|seat| reader.seat(seat),
        };
        speller.spell(answer, groups_of(question, answer))
    }

    /// Whether a card with the same face is on offer that is another choice.
    fn has_double(&self, question: &Question, answer: &Answer, card: CardId) -> bool {
        let table = &*self.table;
        let open = question.offers_for(answer).flat_map(|(_, offer): (_, &Offer)| &offer.open);
        let mut equals =
            open.filter(|&&other| other != card && table.face(other) == table.face(card)).peekable();
        if equals.peek().is_none() {
            return false;
        }
        let meanings = Meanings::new(table, Some(question.seat));
        equals.any(|&other| meanings.of(table, other) != meanings.of(table, card))
    }

    /// Whether another seat's pile of the same zone can be picked from blind.
    fn has_other_pile(&self, question: &Question, answer: &Answer, unseen: Unseen) -> bool {
        let mut places = question
            .offers_for(answer)
            .flat_map(|(_, offer)| &offer.blind)
            .map(|&card| self.table.state(card).place);
        places.any(|place| place.zone == unseen.zone && place.seat != unseen.seat)
    }
}

pub(super) fn describe_pile(reader: Reader, place: Place, number: Option<usize>) -> String {
    let zone = Value::from(reader.table.defs.zones[place.zone].name.clone());
    let pile = if place.seat.exists() {
        reader.say("engine.pile_of", [zone, place.seat.into()])
    } else {
        reader.value(&zone)
    };
    number.map_or(pile.clone(), |number| format!("{pile} #{number}"))
}
