//! Fingerprints, which are the same on every machine. They detect accidents, not forgery.

use super::{CardState, Cursor, Grant, Imposed, Lack, Revoked, SkillBook, Switch, Table, Use};
use crate::model::defs::{Among, Burden, CardId, Face, Pattern, Place, Seat, Until, Value};

#[derive(Clone, Copy)]
pub(crate) struct Fingerprint(u64);

pub(crate) fn fingerprint(words: impl IntoIterator<Item = u64>) -> u64 {
    let mut print = Fingerprint::new();
    words.into_iter().for_each(|word| print.word(word));
    print.finish()
}

impl Fingerprint {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn finish(self) -> u64 {
        self.0
    }

    pub fn word(&mut self, word: impl Into<u64>) {
        let mixed = (self.0 ^ word.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ (mixed >> 29);
    }

    pub fn count(&mut self, count: usize) {
        self.word(count as u64);
    }

    /// Their number comes first, so that two lists cannot run together.
    pub fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut add: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.count(items.len());
        items.for_each(|item| add(self, item));
    }

    pub fn text(&mut self, text: &str) {
        self.each(text.bytes(), Self::word);
    }

    pub fn seat(&mut self, seat: Seat) {
        self.count(seat.number());
    }

    pub fn cards(&mut self, cards: &[CardId]) {
        self.each(cards, |print, card| print.word(card.0));
    }

    fn face(&mut self, face: Face) {
        let Face { kind, suit, color, rank } = face;
        self.word(u64::from(kind.0) << 24 | (suit as u64) << 16 | (color as u64) << 8 | u64::from(rank));
    }

    fn place(&mut self, place: Place) {
        self.word(place.zone.0);
        self.seat(place.seat);
    }

    pub fn value(&mut self, value: &Value) {
        self.text(value.noun());
        match value {
            Value::Bool(flag) => self.word(*flag),
            Value::Int(number) => self.word(*number as u64),
            Value::Text(text) => self.text(text),
            Value::Name(name) => self.text(&name.en),
            Value::Seat(seat) => self.seat(*seat),
            Value::Seats(seats) => self.each(seats.iter().copied(), Self::seat),
            Value::Card(card) => self.each(card, |print, card| {
                print.face(card.face);
                print.cards(&card.real);
                print.word(card.made);
                print.each(card.skill, |print, skill| print.word(skill.0));
                print.word(card.terms);
            }),
            Value::Cards(cards) => {
                self.cards(&cards.ids);
                self.each(cards.place, Self::place);
            }
            Value::Play(play) => {
                let reading = play.reading;
                self.each([reading.shape, reading.length, reading.level, reading.suit], Self::word);
                self.cards(&play.cards);
                if play.tie_break != 0 {
                    self.word(play.tie_break);
                }
            }
            Value::Message(message) => {
                self.text(&message.key);
                self.each(&message.args, Self::value);
            }
            Value::List(items) => self.each(items.iter(), Self::value),
            Value::Map(items) => self.each(items.iter(), |print, (key, item)| {
                print.text(key);
                print.value(item);
            }),
            // No variable can keep the rest.
            Value::None
            | Value::Event(_)
            | Value::Effects(_)
            | Value::Form(_)
            | Value::Picked(_)
            | Value::Handler(_)
            | Value::Fraction(_)
            | Value::Letter(_)
            | Value::Opaque(_)
            | Value::Handle(_) => {}
        }
    }

    fn pattern(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::Kinds(kinds) => self.each(kinds.iter().copied(), Self::word),
            Pattern::Suit(suit) => self.each([0, *suit as u8], Self::word),
            Pattern::Color(color) => self.each([1, *color as u8], Self::word),
            Pattern::Ranks(low, high) => self.each([2, *low, *high], Self::word),
            Pattern::Zone(zone) => self.each([3, zone.0], Self::word),
            Pattern::Not(inner) => {
                self.text("!");
                self.pattern(inner);
            }
            Pattern::All(parts) | Pattern::Any(parts) => {
                self.word(matches!(pattern, Pattern::All(_)));
                self.each(parts, Self::pattern);
            }
        }
    }

    fn until(&mut self, until: Until) {
        let numbers = match until {
            Until::Period(period) => [0, period as usize, 0],
            Until::Timing { timing, seat } => [1, timing.0.into(), seat.number()],
            Until::Finished { .. } | Until::Heard { .. } => [2, 0, 0],
        };
        self.each(numbers, Self::count);
    }

    fn condition(&mut self, condition: &Burden) {
        let (numbers, among) = match *condition {
            Burden::Boost { timing, amount, ref among } => ([0, timing.0.into(), amount as u64], among),
            Burden::Verdict { timing, value, ref among } => ([1, timing.0.into(), value.into()], among),
            Burden::OpenHand => ([2, 0, 0], &Among::All),
            Burden::Controlled { by } => ([3, by.number() as u64, 0], &Among::All),
            Burden::KeepsTurns => ([4, 0, 0], &Among::All),
        };
        self.each(numbers, Self::word);
        match among {
            Among::All => {}
            Among::Cards(pattern) => self.pattern(pattern),
            Among::Seat(seat) => self.seat(*seat),
            Among::Word(word) => self.text(word),
        }
    }

    fn book(&mut self, book: &SkillBook) {
        self.each(&book.grants, |print, Grant { seat, skill, until, value }| {
            print.each([seat.number() as u16, skill.0], Self::word);
            print.until(*until);
            print.value(value);
        });
        self.each(&book.imposed, |print, Imposed { seat, condition, until }| {
            print.seat(*seat);
            print.condition(condition);
            print.until(*until);
        });
        self.each(&book.states, |print, state| {
            print.each([state.seat.number() as u16, state.skill.0, state.flipped.into()], Self::word);
            print.each(&state.text, |print, text| print.text(text));
        });
        self.each(&book.revoked, |print, &Revoked { seat, skill, card }| {
            print.each([seat.number() as u16, skill.0, card.0], Self::word);
        });
        self.each(&book.switches, |print, Switch { seat, what, until }| {
            print.seat(*seat);
            print.until(*until);
            print.text(what);
        });
        self.each(&book.uses, |print, &Use { seat, skill, part, key, until }| {
            print.word(key);
            print.each([seat.number() as u16, skill.0, part, until as u16], Self::word);
        });
    }

    /// With no `..`, a new field does not compile until it is added here.
    fn cursor(&mut self, cursor: &Cursor) {
        let Cursor {
            beat,
            stage,
            phase,
            turn,
            regular,
            next,
            extra,
            reversed,
            round,
            had_turn,
            round_is_open,
            extra_phases,
            resume,
            order,
            skipped,
            ending,
            next_stage,
            started,
            asked,
            asked_privately: _,
            steps,
            asked_in,
        } = cursor;
        self.each(beat.numbers(), Self::count);
        self.each([*round, *steps, *asked_in], Self::count);
        self.each([stage.0.into(), had_turn.0, *asked, (*reversed).into(), (*started).into()], Self::word);
        self.each([*turn, *regular], Self::seat);
        self.each(*next, Self::seat);
        self.each(extra.iter().copied(), Self::seat);
        self.each(phase, |print, phase| print.word(phase.0));
        self.each(skipped, |print, phase| print.word(phase.0));
        self.word(*round_is_open);
        self.each(extra_phases, |print, phase| print.word(phase.0));
        self.each(*resume, Self::count);
        self.each(*order, |print, order| print.each(order, Self::seat));
        self.each(ending, |print, ending| print.word(*ending as u8));
        self.each(next_stage, |print, stage| print.word(stage.0));
    }
}

impl Table {
    /// A fingerprint of all the state.
    pub fn digest(&self) -> u64 {
        if self.defs.semantics.has_partial_digest() {
            return self.partial_digest();
        }
        // With no `..`, a new field does not compile until it is added here or said to follow from the rest.
        let Self {
            piles,
            cards,
            vars,
            card_vars,
            exposed,
            order,
            facts,
            teams,
            history,
            lacks,
            book,
            cursor,
            rng,
            outcome,
            defs: _,
            seat_count: _,
            alive: _,
            shared_zones: _,
            seat_zones: _,
            table_vars: _,
            seat_vars: _,
            changed_piles: _,
            changed_vars: _,
        } = self;
        let mut print = Fingerprint::new();
        print.each(piles, |print, pile| print.cards(pile));
        print.each(cards, |print, &CardState { face, known, holder, place: _ }| {
            print.face(face);
            print.word(u64::from(known.0) << 8 | holder.number() as u64);
        });
        print.each(vars, Fingerprint::value);
        print.each(card_vars, |print, ((card, var), value)| {
            print.each([card.0, var.0], Fingerprint::word);
            print.value(value);
        });
        print.each(lacks, |print, Lack { seat, pattern }| {
            print.seat(*seat);
            print.pattern(pattern);
        });
        print.cards(exposed);
        for change in order.iter().flat_map(|order| &order.changes) {
            print.text(&serde_json::to_string(change).expect("a change of order is plain data"));
        }
        for (&(viewer, card), fact) in facts.iter().flat_map(|facts| facts.iter()) {
            print.each([viewer.number() as u16, card.0], Fingerprint::word);
            fact.possible.words().for_each(|word| print.word(word));
        }
        for (seat, team) in teams.iter().enumerate() {
            team.iter().for_each(|team| print.each([seat as u16, team.0], Fingerprint::word));
        }
        print.each(&history.logs, |print, log| {
            print.each(log.starts, Fingerprint::count);
            print.each(log.entries.iter(), |print, past| print.each(&past.frame.fields, Fingerprint::value));
        });
        print.book(book);
        print.cursor(cursor);
        print.each(rng.state(), Fingerprint::word);
        print.each(outcome, |print, winners| print.word(winners.0));
        print.finish()
    }

    /// Covers where the cards lie, the simple variables and the outcome.
    fn partial_digest(&self) -> u64 {
        let cards =
            self.piles.iter().flat_map(|pile| pile.iter().map(|card| u64::from(card.0)).chain([u64::MAX]));
        let vars = self.vars.iter().map(|value| match value {
            Value::Int(number) => *number as u64,
            Value::Bool(flag) => u64::from(*flag),
            Value::Seat(seat) => seat.number() as u64,
            Value::Text(text) => fingerprint(text.bytes().map(u64::from)),
            _ => 0,
        });
        let rest =
            [self.cursor.turn.number() as u64, self.outcome.map_or(u64::MAX, |winners| winners.0.into())];
        fingerprint(cards.chain(vars).chain(rest))
    }
}
