//! What one seat has seen of the step so far. A fork is built from this, and is checked against it.

use rustc_hash::FxHashSet;

use crate::engine::{Flow, Question};
use crate::model::defs::{Answer, CardId, Holder, Id, Mask, Message, Seat, Str, Targets, Value, VarId};
use crate::model::table::{Fingerprint, Table};

#[derive(Debug)]
pub(in crate::engine) struct Witness {
    pub viewer: Seat,
    /// By card: known at the question.
    pub known: Vec<bool>,
    /// By card: the last time in the step that the viewer lost track of it, counted from 1.
    pub glimpsed: Vec<usize>,
    /// The variables of cards that it sees at the question.
    pub card_vars: FxHashSet<(Holder, VarId)>,
    pub clues: Clues,
    pub signature: u64,
    pub question: u32,
    pub is_private: bool,
    pub outline: u64,
}

/// The things that the viewer has seen named or changed in this step, in the order seen. They hint
/// at what chance and the other seats did, and owe nothing to what is hidden.
#[derive(Debug, Default)]
pub(in crate::engine) struct Clues {
    pub cards: Vec<CardId>,
    pub numbers: Vec<i64>,
    pub words: FxHashSet<Str>,
    pub seats: Mask,
}

impl Clues {
    /// Whether an answer's option, number and seats have been named.
    pub fn tell_of(&self, answer: &Answer) -> bool {
        answer.option.as_ref().is_none_or(|option| self.words.contains(option))
            && answer.number.is_none_or(|number| self.numbers.contains(&number))
            && answer.seats.iter().all(|&seat| self.seats.has(seat))
    }

    fn add_message(&mut self, message: &Message, table: &Table) {
        self.words.insert(message.key.clone());
        for arg in message.shown_args(&table.defs) {
            self.add(arg);
            arg.each_card(&mut |card| self.cards.push(card));
        }
    }

    fn add(&mut self, value: &Value) {
        value.walk(&mut |value| match value {
            Value::Int(number) => self.numbers.push(*number),
            Value::Text(word) => _ = self.words.insert(word.clone()),
            Value::Seat(seat) => self.seats = self.seats.with(Mask::of(*seat)),
            Value::Seats(seats) => self.seats = self.seats.with(seats.iter().copied().collect()),
            _ => {}
        });
    }
}

impl Witness {
    /// `replay` has played the step from `checkpoint` up to the question, with a log.
    pub fn new(replay: &Flow, checkpoint: &Table, question: &Question) -> Self {
        let (viewer, table) = (question.seat, &*replay.table);
        let mut glimpsed = vec![0; table.defs.cards.len()];
        for (number, card) in replay.glimpses.of(viewer) {
            glimpsed[card.index()] = number;
        }
        let visible =
            || table.variables().filter(|&(holder, var)| table.var_audience(holder, var).has(viewer));
        let mut clues = replay.clues_in_log(viewer);
        clues.add_message(&question.prompt, table);
        for (holder, var) in
            visible().filter(|&(holder, var)| checkpoint.get(holder, var) != table.get(holder, var))
        {
            // What it was before may have been hidden, and then a change is no news.
            clues.add(table.get(holder, var));
            table.get(holder, var).each_card(&mut |card| clues.cards.push(card));
            if let Holder::Card(card) = holder {
                clues.cards.push(card);
            }
        }
        let has_changed = |&card: &CardId| {
            !checkpoint.knows(viewer, card) || checkpoint.state(card).place != table.state(card).place
        };
        clues.cards.extend(table.defs.card_ids().filter(has_changed));
        clues.cards.retain(|&card| {
            table.knows(viewer, card) || card != CardId::HIDDEN && glimpsed[card.index()] > 0
        });
        Self {
            viewer,
            known: table.defs.card_ids().map(|card| table.knows(viewer, card)).collect(),
            glimpsed,
            card_vars: visible().filter(|(holder, _)| matches!(holder, Holder::Card(_))).collect(),
            clues,
            signature: replay.signature(viewer),
            question: question.number,
            is_private: question.is_private(),
            outline: replay.outline(question),
        }
    }

    /// Whether the viewer has not known where a card is at any time in this step.
    pub fn never_knew(&self, card: CardId) -> bool {
        !self.known[card.index()] && self.glimpsed[card.index()] == 0
    }
}

fn masked(value: &Value, sees: &dyn Fn(CardId) -> bool) -> Value {
    value.with_cards_swapped(&mut |card| (!sees(card)).then_some((CardId::HIDDEN, Default::default())))
}

/// Adds what a reader is told of a value whose hidden cards are masked.
fn add_value(print: &mut Fingerprint, value: &Value) {
    value.walk(&mut |value| match value {
        Value::Card(Some(card)) if card.made => {
            print.word(card.face.kind.0);
            print.cards(&card.real);
        }
        Value::Card(Some(card)) => print.cards(&card.real),
        Value::Cards(cards) => {
            // The known cards are named first, so the places of the others tell nothing.
            print.count(cards.ids.len());
            cards.ids.iter().filter(|&&card| card != CardId::HIDDEN).for_each(|card| print.word(card.0));
        }
        Value::Message(message) => print.text(&message.key),
        Value::List(items) => print.count(items.len()),
        Value::Map(items) => items.keys().for_each(|key| print.text(key)),
        other => print.value(other),
    });
}

impl Flow {
    pub(super) fn clues_in_log(&self, viewer: Seat) -> Clues {
        let mut clues = Clues::default();
        self.messages_for(viewer).for_each(|message| clues.add_message(&message, &self.table));
        clues
    }

    /// The lines of a seat's log, with placeholders for the cards that they do not name to it.
    fn messages_for(&self, viewer: Seat) -> impl Iterator<Item = Message> {
        let defs = self.defs();
        let has_words = move |key: &str| {
            defs.texts.get(key).is_none_or(|text| !text.en.is_empty() || !text.zh.is_empty())
        };
        let entries = self
            .observers
            .log()
            .iter()
            .filter(move |entry| entry.audience.has(viewer) && has_words(&entry.message.key));
        entries.map(move |entry| {
            let seen: Vec<CardId> =
                entry.cards.iter().filter(|then| then.known.has(viewer)).map(|then| then.card).collect();
            let seen = crate::model::defs::CardSet::new(&seen);
            let args =
                entry.message.args.iter().map(|arg| masked(arg, &|card| seen.contains(card))).collect();
            Message { key: entry.message.key.clone(), args }
        })
    }

    /// A fingerprint of all that a seat has seen in this step and sees now.
    pub(in crate::engine) fn signature(&self, viewer: Seat) -> u64 {
        let (table, mut print) = (&self.table, Fingerprint::new());
        for message in self.messages_for(viewer) {
            print.text(&message.key);
            message.shown_args(&table.defs).for_each(|arg| add_value(&mut print, arg));
        }
        for place in table.places() {
            print.cards(&table.pile_for(viewer, place).ids);
            if table.has_facts() {
                let unknown =
                    table.slots_for(viewer, place).into_iter().filter(|&card| !table.knows(viewer, card));
                unknown.for_each(|card| print.word(table.outline(viewer, card).2));
            }
        }
        for (holder, var) in
            table.variables().filter(|&(holder, var)| table.var_audience(holder, var).has(viewer))
        {
            if let Holder::Card(card) = holder {
                print.each([card.0, var.0], Fingerprint::word);
            }
            add_value(&mut print, &masked(table.get(holder, var), &|card| table.knows(viewer, card)));
        }
        print.finish()
    }

    /// A fingerprint of a question as its seat sees it.
    pub(in crate::engine) fn outline(&self, question: &Question) -> u64 {
        let mut print = Fingerprint::new();
        print.seat(question.seat);
        print.text(&question.prompt.key);
        for arg in question.prompt.shown_args(self.defs()) {
            add_value(&mut print, &masked(arg, &|card| self.table.knows(question.seat, card)));
        }
        for (index, offer) in question.viable() {
            print.each([index, offer.blind.len()], Fingerprint::count);
            print.cards(&offer.open);
            if let Some(Targets::These(targets)) = offer.form.target.as_ref().map(|slot| &slot.among) {
                print.count(targets.len());
            }
            print.each(&offer.form.options, |print, option| print.text(option));
            print.each(offer.form.number, |print, (least, most)| {
                print.each([least as u64, most as u64], Fingerprint::word)
            });
        }
        print.finish()
    }
}
