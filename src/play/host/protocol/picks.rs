//! An answer as a program builds it, pick by pick.

use serde::{Deserialize, Serialize};

use crate::engine::{Flow, Offer, Question, Res, split_way};
use crate::model::defs::{Answer, CardId, Id, Lang, Message, PASS, Seat, Str, Target, Unseen};
use crate::model::table::{CardView, Reader};

const PASS_MAIN: &str = "pass_main";

/// An answer, or the start of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Picks {
    verb: Str,
    /// By their numbers.
    cards: Vec<usize>,
    /// The group of each card, when they are being arranged.
    groups: Vec<Str>,
    unseen: Vec<Pile>,
    name: Option<Str>,
    option: Option<Str>,
    number: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Aim>,
    seats: Vec<Seat>,
}

/// A card by its number, or a zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a target is a card's number, or a zone")]
enum Aim {
    Card(usize),
    Zone(Pile),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct NamedAim {
    target: Aim,
    name: String,
}

impl Aim {
    fn of(flow: &Flow, target: Target) -> Self {
        match target {
            Target::Card(card) => Self::Card(card.index()),
            Target::Zone(place) => Self::Zone(Pile::of(flow, Unseen::any_in(place))),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pile {
    zone: Str,
    seat: Option<Seat>,
    /// In an ordered zone, from 1. With none, a card is taken at random.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    place: Option<u16>,
}

/// An id, and what a person calls it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Word {
    pub id: Str,
    pub name: String,
}

/// A word that an answer may start with.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Verb {
    #[serde(flatten)]
    word: Word,
    skill: bool,
    /// It is a whole answer by itself.
    whole: bool,
    /// Says which hidden cards it exposes.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

/// What may be added to a draft.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct NextPicks {
    complete: bool,
    cards: Vec<usize>,
    groups: Vec<Word>,
    /// What each card is for, in the order picked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    purposes: Vec<Word>,
    unseen: Vec<Pile>,
    names: Vec<Word>,
    options: Vec<Word>,
    number: Option<Numbers>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    targets: Vec<NamedAim>,
    seats: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Numbers {
    least: i64,
    most: i64,
    usual: Option<i64>,
}

impl Pile {
    fn of(flow: &Flow, unseen: Unseen) -> Self {
        Self {
            zone: flow.defs().zones.name(unseen.zone).clone(),
            seat: Some(unseen.seat).filter(|seat| seat.exists()),
            place: unseen.at.map(|at| at + 1),
        }
    }
}

fn offers<'a>(question: &'a Question, verb: &'a str) -> impl Iterator<Item = &'a Offer> + Clone {
    question.offers.iter().filter(move |offer| offer.form.verb == verb)
}

fn groups<'a>(question: &'a Question, verb: &'a str) -> &'a [Str] {
    offers(question, verb).map(Offer::groups).find(|groups| !groups.is_empty()).unwrap_or_default()
}

fn verb_with_way(answer: &Answer) -> Str {
    answer.way.map_or(answer.verb.clone(), |way| format!("{}#{way}", answer.verb).into())
}

impl Picks {
    pub fn of(flow: &Flow, question: &Question, answer: &Answer) -> Self {
        let groups = groups(question, &answer.verb);
        Self {
            verb: verb_with_way(answer),
            cards: answer.cards.iter().map(|card| card.index()).collect(),
            groups: answer.groups.iter().filter_map(|&group| groups.get(group as usize)).cloned().collect(),
            unseen: answer.unseen.iter().map(|&unseen| Pile::of(flow, unseen)).collect(),
            name: answer.name.clone(),
            option: answer.option.clone(),
            number: answer.number,
            target: answer.target.map(|target| Aim::of(flow, target)),
            seats: answer.seats.to_vec(),
        }
    }

    /// Refuses whatever the question does not have, in words that say nothing of a hidden card.
    pub fn read(&self, flow: &Flow, question: &Question) -> Result<Answer, Message> {
        let is_plain = offers(question, &self.verb).next().is_some();
        let (verb, way) = if is_plain { (self.verb.as_str(), None) } else { split_way(&self.verb) };
        let (offers, groups) = (offers(question, verb), groups(question, verb));
        let mut answer = Answer { way, ..Answer::new(verb) };
        answer.name = self.name.clone();
        answer.option = self.option.clone();
        answer.number = self.number;
        let missing = || Message::new("card_not_there", []);
        for &number in &self.cards {
            let card = u16::try_from(number).map(CardId).ok();
            let card =
                card.filter(|&card| flow.table.knows(question.seat, card) && !answer.cards.contains(&card));
            answer.cards.push(card.ok_or_else(missing)?);
        }
        for pile in &self.unseen {
            let at = pile
                .place
                .map(|place| place.checked_sub(1).filter(|&at| at < u16::MAX).ok_or_else(missing))
                .transpose()?;
            let places =
                offers.clone().flat_map(|offer| &offer.blind).map(|&card| flow.table.state(card).place);
            let mut all = places.map(|place| Unseen { at, ..Unseen::any_in(place) });
            answer.unseen.push(all.find(|&unseen| Pile::of(flow, unseen) == *pile).ok_or_else(missing)?);
        }
        if let Some(aim) = &self.target {
            let known = flow.defs().card_ids().filter(|&card| flow.table.knows(question.seat, card));
            let mut all = known.map(Target::Card).chain(flow.table.places().into_iter().map(Target::Zone));
            answer.target = Some(all.find(|&target| Aim::of(flow, target) == *aim).ok_or_else(missing)?);
        }
        for group in &self.groups {
            let place = groups.iter().position(|known| known == group);
            answer.groups.push(place.ok_or_else(|| Message::new("not_wanted", [group.into()]))? as u8);
        }
        if answer.groups.len() != if groups.is_empty() { 0 } else { answer.cards.len() } {
            return Err(Message::new(
                "arrange_among",
                [groups.iter().map(Into::into).collect::<Vec<_>>().into()],
            ));
        }
        if let Some(seat) = self.seats.iter().find(|seat| seat.index() >= flow.table.seat_count) {
            return Err(Message::new("no_such_seat", [seat.to_string().into()]));
        }
        answer.seats = self.seats.as_slice().into();
        Ok(answer)
    }
}

fn word(reader: Reader, id: &Str) -> Word {
    Word { id: id.clone(), name: reader.name(id) }
}

impl NextPicks {
    pub fn after(flow: &mut Flow, question: &Question, draft: &Answer, lang: Lang) -> Res<Self> {
        let next = flow.next(question, draft)?;
        let words = |ids: &[Str]| ids.iter().map(|id| word(flow.table.reader(None, lang), id)).collect();
        let usual = offers(question, &draft.verb).find_map(|offer| offer.tail().usual);
        let named = |&target: &Target| NamedAim {
            target: Aim::of(flow, target),
            name: flow.describe_target(question.seat, target, lang),
        };
        Ok(Self {
            complete: next.complete,
            targets: next.targets.iter().map(named).collect(),
            cards: next.cards.iter().map(|card| card.index()).collect(),
            groups: words(groups(question, &draft.verb)),
            purposes: words(offers(question, &draft.verb).next().map_or(&[], Offer::purposes)),
            unseen: next.unseen.iter().map(|&unseen| Pile::of(flow, unseen)).collect(),
            names: words(&next.names),
            options: words(&next.options),
            number: next.number.map(|(least, most)| Numbers { least, most, usual }),
            seats: next.seats,
        })
    }
}

pub(super) fn verbs(flow: &mut Flow, question: &Question, lang: Lang) -> Res<Vec<Verb>> {
    let mut verbs: Vec<Verb> = Vec::new();
    for (index, offer) in question.viable() {
        let mut word = word(flow.table.reader(Some(question.seat), lang), &offer.form.verb);
        // A part of a skill whose answers an earlier part would take has a verb of its own.
        if offer.part.is_some() && question.way_of(index) > 1 {
            let answers = flow.list_offer(question, index, super::LISTED)?.answers;
            if let Some(shadowed) = answers.iter().find(|picked| picked.answer.way.is_some()) {
                word = Word {
                    id: verb_with_way(&shadowed.answer),
                    name: format!("{} #{}", word.name, question.way_of(index)),
                };
            }
        }
        let whole = offer.wanted.is_none() && offer.form.wants_nothing();
        match verbs.iter_mut().find(|known| known.word.id == word.id) {
            Some(known) => known.whole &= whole,
            None => {
                let note =
                    flow.describe_exposure(question, offer.exposes, lang).filter(|_| offer.part.is_some());
                verbs.push(Verb { word, skill: offer.part.is_some(), whole, note });
            }
        }
    }
    if question.may_pass {
        let reader = flow.table.reader(Some(question.seat), lang);
        // A game may have a word of its own for passing a main action, such as "end turn".
        let own = flow.defs().texts.find(PASS_MAIN).filter(|_| question.main);
        let word = Word { id: PASS.into(), name: reader.name(own.map_or(PASS, |_| PASS_MAIN)) };
        verbs.push(Verb { word, skill: false, whole: true, note: None });
    }
    Ok(verbs)
}

/// Every card that some answer may name.
pub(super) fn cards(question: &Question, reader: Reader) -> Vec<CardView> {
    let open: indexmap::IndexSet<CardId> =
        question.viable().flat_map(|(_, offer)| offer.open.clone()).collect();
    open.into_iter().filter_map(|card| reader.card_view(card)).collect()
}
