//! Reading the arguments of a call, each as the kind of value that it must be.

use super::{Binding, On, Style, forms};
use std::borrow::Cow;
use std::sync::Arc;

use crate::engine::{Flow, Res};
use crate::model::defs::{
    Card, CardId, CardIds, CardSet, Cards, Form, FrameId, Handler, Lifetime, Message, Pattern, Picked, Place,
    Play, Seat, Seats, SkillId, Str, Type, Until, Value, core, limits,
};
use crate::model::diag::{Problem, words};

/// The arguments of a call, the receiver first.
#[derive(Clone, Copy)]
pub(super) struct Args<'a> {
    pub values: &'a [&'a Value],
    pub binding: &'a Binding,
    /// By argument. It may be shorter.
    pub prepared: &'a [Prepared],
}

/// What a text that is written out at a call stands for, worked out at load.
#[derive(Default)]
pub(crate) struct Prepared {
    pub pattern: Option<Arc<Pattern>>,
    /// The text as a message with no arguments.
    pub message: Option<Arc<Message>>,
}

macro_rules! accessors {
    ($($name:ident -> $ty:ty, $wanted:literal, $pattern:pat => $value:expr;)*) => {$(
        #[inline]
        pub(super) fn $name(self, index: usize) -> Res<$ty> {
            match self.get(index) {
                $pattern => Ok($value),
                _ => self.wrong(index, $wanted),
            }
        }
    )*};
}

impl<'a> Args<'a> {
    #[inline]
    pub(super) fn get(self, index: usize) -> &'a Value {
        self.values.get(index).copied().unwrap_or(&Value::None)
    }

    #[inline]
    pub(super) fn has(self, index: usize) -> bool {
        !matches!(self.get(index), Value::None)
    }

    /// Copies of those from this one on.
    pub(super) fn rest(self, index: usize) -> Vec<Value> {
        self.values[index..].iter().map(|&value| value.clone()).collect()
    }

    /// Like [`Self::rest`], where they need not be kept.
    #[inline]
    pub(super) fn with_copies<T>(self, index: usize, work: impl FnOnce(&[Value]) -> T) -> T {
        match self.values[index..] {
            [one] => work(std::slice::from_ref(one)),
            [one, two] => work(&[one.clone(), two.clone()]),
            _ => work(&self.rest(index)),
        }
    }

    /// Other values, to be read as if they were arguments of the same function.
    pub(super) fn with(self, values: &'a [&'a Value]) -> Self {
        Self { values, prepared: &[], ..self }
    }

    #[cold]
    pub(super) fn wrong<T>(self, index: usize, wanted: &str) -> Res<T> {
        let (binding, given) = (self.binding, self.get(index).noun());
        let param = index
            .checked_sub(usize::from(binding.on != On::Free))
            .and_then(|index| binding.params.get(index));
        Err(Problem::new(match param {
            Some(param) if binding.style == Style::Call => {
                words::wrong_argument(&binding.name, wanted, &param.name, given)
            }
            _ => words::wrong_receiver(&binding.name, wanted, given),
        })
        .into())
    }

    accessors! {
        int -> i64, "a number", Value::Int(number) => *number;
        count -> usize, "a number", Value::Int(number) => (*number).clamp(0, i32::MAX.into()) as usize;
        text -> &'a Str, "text", Value::Text(text) => text;
        seat -> Seat, "a seat", Value::Seat(seat) => *seat;
        card -> Option<&'a Card>, "a card", Value::Card(card) => card.as_ref();
        card_set -> &'a [CardId], "cards", Value::Cards(cards) => &cards.ids;
        seat_set -> &'a [Seat], "seats", Value::Seats(seats) => seats;
        event -> FrameId, "an event", Value::Event(event) => *event;
        picked -> &'a Arc<Picked>, "an answer", Value::Picked(picked) => picked;
        play -> &'a Arc<Play>, "a combination", Value::Play(play) => play;
        list -> &'a [Value], "an array", Value::List(items) => items;
        function -> &'a Handler, "a closure such as `|x| …`", Value::Handler(handler) => handler;
        place -> Place, "a zone such as `me.hand` or `table.discard`", Value::Cards(Cards { place: Some(place), .. }) => *place;
    }

    /// A closure that will be given these arguments.
    pub(super) fn handler(self, index: usize, params: &[&str]) -> Res<Handler> {
        let handler = self.function(index)?;
        crate::load::script::code::too_many(handler, params, "this closure")
            .map_or_else(|| Ok(handler.clone()), |problem| Err(problem.into()))
    }

    /// Cards, a card, or an array of either.
    pub(super) fn cards(self, index: usize) -> Res<Cards> {
        fn gather(value: &Value, cards: &mut Cards, seen: &mut CardSet) -> Option<()> {
            let ids: &[CardId] = match value {
                Value::List(items) => return items.iter().try_for_each(|item| gather(item, cards, seen)),
                Value::Card(card) => card.as_ref().map_or(&[], |card| &card.real),
                Value::Cards(more) => &more.ids,
                Value::Play(play) => &play.cards,
                _ => return None,
            };
            cards.ids.extend(ids.iter().copied().filter(|&id| seen.insert(id)));
            Some(())
        }
        match self.get(index) {
            Value::Cards(cards) => return Ok(cards.clone()),
            Value::Card(Some(card)) => {
                return Ok(Cards { ids: CardIds::from_slice(&card.real), place: None });
            }
            Value::Play(play) => return Ok(Cards { ids: CardIds::from_slice(&play.cards), place: None }),
            _ => {}
        }
        let mut cards = Cards::default();
        gather(self.get(index), &mut cards, &mut CardSet::new(&[]))
            .map_or_else(|| self.wrong(index, "cards"), |()| Ok(cards))
    }

    /// Cards that are to go somewhere. One that is made of none cannot. That is no mistake for a
    /// card that has been played, and so is in an event or has come from a conversion.
    pub(super) fn movable(self, flow: &Flow, index: usize, to: Place) -> Res<CardIds> {
        match self.get(index) {
            Value::Cards(cards) => return Ok(CardIds::from_slice(&cards.ids)),
            Value::Card(Some(card)) if !card.real.is_empty() => return Ok(CardIds::from_slice(&card.real)),
            _ => {}
        }
        let mut lost = None;
        self.get(index).walk(&mut |value| {
            if let Value::Card(Some(card)) = value
                && card.real.is_empty()
                && !flow.is_played(card)
            {
                lost = Some(card.face.kind);
            }
        });
        match lost.filter(|_| to.zone != core::DISCARD && !flow.defs().semantics.drops_made_cards()) {
            Some(kind) => {
                let id = flow.defs().kinds.name(kind);
                let problem = Problem::new(words::made_of_nothing(id));
                Err(problem.help(words::help_give_copies(id)).into())
            }
            None => Ok(self.cards(index)?.ids),
        }
    }

    /// Seats, a seat, or an array of seats.
    pub(super) fn seats(self, index: usize) -> Res<Seats> {
        if let Value::Seats(seats) = self.get(index) {
            return Ok(Seats::from_slice(seats));
        }
        match Type::Seats.admit("", self.get(index).clone()) {
            Ok(Value::Seats(seats)) if self.has(index) => Ok(seats),
            _ => self.wrong(index, "seats"),
        }
    }

    /// What is in square brackets. Rhai also tries them for a property that it does not know.
    pub(super) fn index(self) -> Res<usize> {
        match self.get(1) {
            Value::Text(name) => Err(Problem::new(words::no_property(self.binding.on.noun(), name)).into()),
            _ => self.int(1).map(|index| index as usize),
        }
    }

    pub(super) fn pattern(self, flow: &Flow, index: usize) -> Res<Arc<Pattern>> {
        self.pattern_to_test(flow, index).map(Cow::into_owned)
    }

    #[inline]
    pub(super) fn pattern_to_test(self, flow: &Flow, index: usize) -> Res<Cow<'a, Arc<Pattern>>> {
        match self.prepared.get(index) {
            Some(Prepared { pattern: Some(pattern), .. }) => Ok(Cow::Borrowed(pattern)),
            _ => flow.pattern(self.text(index)?).map(Cow::Owned),
        }
    }

    pub(super) fn skill(self, flow: &Flow, index: usize) -> Res<SkillId> {
        Ok(flow.defs().skills.need("skill", self.text(index)?)?)
    }

    pub(super) fn period(self, index: usize) -> Res<Lifetime> {
        if self.has(index) { Ok(Lifetime::parse(self.text(index)?)?) } else { Ok(Lifetime::Game) }
    }

    /// A period, a timing about the receiver, what `next_time` gives, or a verb in progress.
    pub(super) fn until(self, flow: &Flow, index: usize) -> Res<Until> {
        Ok(match self.get(index) {
            Value::None => Lifetime::Game.into(),
            Value::Text(word) => flow.defs().until(word, self.seat(0)?)?,
            Value::List(both) if let [Value::Text(word), Value::Seat(seat)] = &both[..] => {
                flow.defs().until(word, *seat)?
            }
            &Value::Event(event) => Until::Finished { event },
            _ => return self.wrong(index, "a period, a timing or an event"),
        })
    }

    /// One word, or an array of them.
    pub(super) fn words(self, index: usize) -> Res<Vec<Str>> {
        let word = |value: &Value| if let Value::Text(word) = value { Some(word.clone()) } else { None };
        let words = match self.get(index) {
            Value::List(items) => items.iter().map(word).collect(),
            other => word(other).map(|word| vec![word]),
        };
        words.map_or_else(|| self.wrong(index, "a word or an array of words"), Ok)
    }

    /// A text's key, or `text(…)`.
    #[inline]
    pub(super) fn prompt(self, index: usize) -> Res<Arc<Message>> {
        if let Some(Prepared { message: Some(message), .. }) = self.prepared.get(index) {
            return Ok(message.clone());
        }
        Args { values: &self.values[..self.values.len().min(index + 1)], ..self }.unweighed(index)
    }

    /// A text's key with the rest of the arguments, or `text(…)`.
    pub(super) fn message(self, flow: &mut Flow, index: usize) -> Res<Arc<Message>> {
        self.weigh_message(flow, index)?;
        self.unweighed(index)
    }

    /// Like [`Self::message`], for one that is not to be shared.
    pub(super) fn own_message(self, flow: &mut Flow, index: usize) -> Res<Message> {
        self.weigh_message(flow, index)?;
        match self.get(index) {
            Value::Text(key) => Ok(Message { key: key.clone(), args: self.rest(index + 1) }),
            _ => self.unweighed(index).map(Arc::unwrap_or_clone),
        }
    }

    pub(super) fn unweighed(self, index: usize) -> Res<Arc<Message>> {
        match self.get(index) {
            Value::Message(message) => Ok(message.clone()),
            Value::Text(key) => Ok(Arc::new(Message { key: key.clone(), args: self.rest(index + 1) })),
            _ => self.wrong(index, "text"),
        }
    }

    /// Checks the arguments of a message and charges for its size, without making it.
    pub(super) fn weigh_message(self, flow: &mut Flow, index: usize) -> Res<()> {
        let own;
        let (key, args) = match self.get(index) {
            Value::Text(key)
                if let Some(size) = flow.defs().size_if_short(key, &self.values[index + 1..]) =>
            {
                flow.charge_size(size);
                return Ok(());
            }
            Value::Text(key) => {
                own = self.rest(index + 1);
                (key, &own)
            }
            Value::Message(message) => (&message.key, &message.args),
            _ => return self.wrong(index, "text"),
        };
        let mut things = 0;
        args.iter().for_each(|arg| arg.walk(&mut |_| things += 1));
        if things > 1000 {
            return Err(Problem::new(words::text_too_many_things()).into());
        }
        let size = flow.defs().size_of_message(key, args);
        if size > limits::MESSAGE_BYTES {
            return Err(Problem::new(words::text_too_long(limits::MESSAGE_BYTES)).into());
        }
        flow.charge_size(size);
        Ok(())
    }

    /// A form, a bare verb, or an array of either.
    pub(super) fn forms(self, index: usize) -> Res<smallvec::SmallVec<[Arc<Form>; 2]>> {
        forms::read(self.get(index)).map_or_else(
            || self.wrong(index, "a form such as `pick().cards(1)`, a verb, or an array of them"),
            Ok,
        )
    }
}
