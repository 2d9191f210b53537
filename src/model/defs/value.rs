//! The values that variables and events hold and that pass to and from scripts, and their types.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{
    Card, CardId, Cards, EffectSpec, Face, Form, FrameId, Handler, Message, Picked, Play, Reading, Seat,
    Seats, Str,
};
use crate::model::diag::{Problem, words};

/// Those that own nothing come first, so that one comparison tells them from the rest.
#[derive(Debug, Default, PartialEq)]
#[repr(u8)]
pub(crate) enum Value {
    #[default]
    None,
    Bool(bool),
    Int(i64),
    Seat(Seat),
    Event(FrameId),
    Handle(Handle),
    /// This and the next two never leave the scripts.
    Fraction(f64),
    Letter(char),
    Opaque(Opaque),
    List(Arc<Vec<Value>>),
    Map(Arc<BTreeMap<Str, Value>>),
    Text(Str),
    /// The name of something, in both languages.
    Name(super::Text),
    Seats(Seats),
    /// A card, or the lack of one.
    Card(Option<Card>),
    Cards(Cards),
    Play(Arc<Play>),
    Message(Arc<Message>),
    Effects(Arc<Deferred>),
    Form(Arc<Form>),
    Picked(Arc<Picked>),
    Handler(Handler),
}

impl Clone for Value {
    #[inline]
    fn clone(&self) -> Self {
        match *self {
            Self::Seat(seat) => Self::Seat(seat),
            Self::Int(number) => Self::Int(number),
            _ => self.clone_any(),
        }
    }
}

impl Value {
    fn clone_any(&self) -> Self {
        match self {
            Self::None => Self::None,
            Self::Bool(flag) => Self::Bool(*flag),
            Self::Int(number) => Self::Int(*number),
            Self::Seat(seat) => Self::Seat(*seat),
            Self::Event(event) => Self::Event(*event),
            Self::Handle(handle) => Self::Handle(*handle),
            Self::Fraction(number) => Self::Fraction(*number),
            Self::Letter(letter) => Self::Letter(*letter),
            Self::Opaque(value) => Self::Opaque(value.clone()),
            Self::List(items) => Self::List(items.clone()),
            Self::Map(items) => Self::Map(items.clone()),
            Self::Text(text) => Self::Text(text.clone()),
            Self::Name(name) => Self::Name(name.clone()),
            Self::Seats(seats) => Self::Seats(super::copy_of(seats)),
            Self::Card(card) => Self::Card(card.clone()),
            Self::Cards(cards) => Self::Cards(cards.clone()),
            Self::Play(play) => Self::Play(play.clone()),
            Self::Message(message) => Self::Message(message.clone()),
            Self::Effects(effects) => Self::Effects(effects.clone()),
            Self::Form(form) => Self::Form(form.clone()),
            Self::Picked(picked) => Self::Picked(picked.clone()),
            Self::Handler(handler) => Self::Handler(handler.clone()),
        }
    }
}

/// A value of the script language's own, such as a range.
#[derive(Clone, Debug)]
pub(crate) struct Opaque(pub Arc<dyn std::any::Any + Send + Sync>);

impl PartialEq for Opaque {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Something that scripts hold only in order to call its methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handle {
    Table,
    Options,
    /// The question that a bot is answering.
    Question,
    /// A part of a skill that is being written.
    Part(usize),
    /// A group of cards whose rules are being written.
    CardRules(usize),
}

/// A TOML list of effects handed to a verb, which keeps the skill's owner and event.
#[derive(Debug, PartialEq)]
pub(crate) struct Deferred {
    pub specs: Arc<[EffectSpec]>,

    pub owner: Seat,
    pub event: Option<FrameId>,
    pub picked: Option<Arc<Picked>>,
}

impl Value {
    /// What a message calls a value of this type.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::None => "nothing",
            Self::Bool(_) => "true or false",
            Self::Int(_) => "a number",
            Self::Text(_) | Self::Name(_) | Self::Message(_) => "text",
            Self::Seat(_) => "a seat",
            Self::Seats(_) => "a set of seats",
            Self::Card(_) => "a card",
            Self::Cards(_) => "a set of cards",
            Self::Play(_) => "a combination",
            Self::List(_) => "an array",
            Self::Map(_) => "a map",
            Self::Event(_) => "an event",
            Self::Effects(_) => "a list of effects",
            Self::Form(_) => "a form",
            Self::Picked(_) => "an answer",
            Self::Handler(_) => "a function",
            Self::Handle(_) | Self::Opaque(_) => "a handle",
            Self::Fraction(_) => "a fraction",
            Self::Letter(_) => "a letter",
        }
    }

    /// Whether it owns nothing.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        use Value::{Bool, Event, Fraction, Handle, Int, Letter, Seat};
        matches!(
            self,
            Self::None | Bool(_) | Int(_) | Seat(_) | Event(_) | Handle(_) | Fraction(_) | Letter(_)
        )
    }

    #[inline]
    pub fn is_script_only(&self) -> bool {
        matches!(self, Self::Fraction(_) | Self::Letter(_) | Self::Opaque(_))
    }

    /// Like `==`, but fractions must agree in every bit.
    pub fn is_identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fraction(ours), Self::Fraction(theirs)) => ours.to_bits() == theirs.to_bits(),
            (Self::List(ours), Self::List(theirs)) => {
                let same = |(ours, theirs): (&Self, &Self)| ours.is_identical(theirs);
                Arc::ptr_eq(ours, theirs)
                    || ours.len() == theirs.len() && ours.iter().zip(theirs.iter()).all(same)
            }
            (Self::Map(ours), Self::Map(theirs)) => {
                let same = |(ours, theirs): (&Self, &Self)| ours.is_identical(theirs);
                Arc::ptr_eq(ours, theirs)
                    || ours.keys().eq(theirs.keys()) && ours.values().zip(theirs.values()).all(same)
            }
            _ => self == other,
        }
    }

    pub fn int(&self) -> i64 {
        if let Self::Int(number) = self { *number } else { 0 }
    }

    pub fn seat(&self) -> Seat {
        if let Self::Seat(seat) = self { *seat } else { Seat::NOBODY }
    }

    /// The physical cards of a card or a set of cards.
    pub fn cards(&self) -> &[CardId] {
        match self {
            Self::Card(Some(card)) => &card.real,
            Self::Cards(cards) => &cards.ids,
            Self::Play(play) => &play.cards,
            _ => &[],
        }
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    /// Whether it means the same in a later step, so that a variable may keep it.
    pub fn is_lasting(&self) -> bool {
        match self {
            Self::List(items) => items.iter().all(Self::is_lasting),
            Self::Map(items) => items.values().all(Self::is_lasting),
            Self::Message(message) => message.args.iter().all(Self::is_lasting),
            Self::Event(_)
            | Self::Effects(_)
            | Self::Form(_)
            | Self::Picked(_)
            | Self::Handler(_)
            | Self::Handle(_) => false,
            _ => true,
        }
    }

    /// Calls `visit` on each physical card that it holds, at any depth.
    pub fn each_card(&self, visit: &mut dyn FnMut(CardId)) {
        self.walk(&mut |value| value.cards().iter().for_each(|&card| visit(card)));
    }

    /// The same value with other cards, at any depth. `swap` gives the new card and its face, or
    /// nothing for one that stays.
    pub fn with_cards_swapped(&self, swap: &mut dyn FnMut(CardId) -> Option<(CardId, Face)>) -> Self {
        let mut swap_all = |cards: &mut [CardId]| {
            let mut last = None;
            for card in cards {
                if let Some((other, face)) = swap(*card) {
                    *card = other;
                    last = Some(face);
                }
            }
            last
        };
        match self {
            Self::Card(Some(card)) => {
                let mut card = card.clone();
                card.face = swap_all(&mut card.real).filter(|_| !card.made).unwrap_or(card.face);
                card.into()
            }
            Self::Cards(cards) => {
                let mut cards = cards.clone();
                swap_all(&mut cards.ids);
                cards.into()
            }
            Self::Play(play) => {
                let mut play = Play::clone(play);
                if swap_all(&mut play.cards).is_some() {
                    play.reading = Reading { level: 0, suit: 0, ..play.reading };
                    play.top = 0;
                    play.tie_break = 0;
                }
                Self::Play(Arc::new(play))
            }
            Self::Message(message) => {
                let args = message.args.iter().map(|arg| arg.with_cards_swapped(swap)).collect();
                Message { key: message.key.clone(), args }.into()
            }
            Self::List(items) => {
                items.iter().map(|item| item.with_cards_swapped(swap)).collect::<Vec<_>>().into()
            }
            Self::Map(items) => Self::Map(Arc::new(
                items.iter().map(|(key, item)| (key.clone(), item.with_cards_swapped(swap))).collect(),
            )),
            other => other.clone(),
        }
    }

    /// Calls `visit` on this value and on all that it holds.
    pub fn walk(&self, visit: &mut dyn FnMut(&Value)) {
        visit(self);
        match self {
            Self::List(items) => items.iter().for_each(|item| item.walk(visit)),
            Self::Map(items) => items.values().for_each(|item| item.walk(visit)),
            Self::Message(message) => message.args.iter().for_each(|item| item.walk(visit)),
            _ => {}
        }
    }
}

macro_rules! conversions {
    ($($from:ty => |$x:ident| $value:expr;)*) => {$(
        impl From<$from> for Value {
            #[inline]
            fn from($x: $from) -> Self {
                $value
            }
        }
    )*};
}

conversions! {
    () => |_x| Self::None;
    bool => |x| Self::Bool(x);
    i64 => |x| Self::Int(x);
    usize => |x| Self::Int(x as i64);
    &str => |x| Self::Text(x.into());
    &Str => |x| Self::Text(x.clone());
    String => |x| Self::Text(x.into());
    super::Text => |x| Self::Name(x);
    Seat => |x| Self::Seat(x);
    Seats => |x| Self::Seats(x);
    Card => |x| Self::Card(Some(x));
    Option<Card> => |x| Self::Card(x);
    Cards => |x| Self::Cards(x);
    Message => |x| Self::Message(Arc::new(x));
    Vec<Value> => |x| Self::List(Arc::new(x));
    FrameId => |x| Self::Event(x);
    Form => |x| Self::Form(Arc::new(x));
    Picked => |x| Self::Picked(Arc::new(x));
    Arc<Picked> => |x| Self::Picked(x);
    Handle => |x| Self::Handle(x);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Int,
    Bool,
    Text,
    /// One of these words.
    Choice(Vec<Str>),
    /// Text that is a card pattern.
    Pattern,
    /// Text that is the id of a kind of card.
    CardId,
    Seat,
    Seats,
    Card,
    Cards,
    Effects,
    Any,
}

impl Type {
    pub const NAMED: [(&str, Self); 12] = [
        ("int", Self::Int),
        ("bool", Self::Bool),
        ("text", Self::Text),
        ("choice", Self::Choice(Vec::new())),
        ("pattern", Self::Pattern),
        ("card_id", Self::CardId),
        ("seat", Self::Seat),
        ("seats", Self::Seats),
        ("card", Self::Card),
        ("cards", Self::Cards),
        ("effects", Self::Effects),
        ("any", Self::Any),
    ];

    pub fn name(&self) -> &'static str {
        let same = |other: &Self| std::mem::discriminant(other) == std::mem::discriminant(self);
        Self::NAMED.iter().find(|(_, other)| same(other)).map_or("any", |(name, _)| name)
    }

    pub fn empty(&self) -> Value {
        match self {
            Self::Int => Value::Int(0),
            Self::Bool => Value::Bool(false),
            Self::Text | Self::Pattern | Self::CardId | Self::Choice(_) => "".into(),
            Self::Seat => Value::Seat(Seat::NOBODY),
            Self::Seats => Value::Seats(Seats::new()),
            Self::Card => Value::Card(None),
            Self::Cards => Value::Cards(Cards::default()),
            Self::Effects | Self::Any => Value::None,
        }
    }

    /// Whether a value is of this type just as it is. Some that are not can still be admitted.
    #[inline]
    pub fn has(&self, value: &Value) -> bool {
        matches!(
            (self, value),
            (Self::Any, _)
                | (Self::Int, Value::Int(_))
                | (Self::Bool, Value::Bool(_))
                | (Self::Seat, Value::Seat(_))
                | (Self::Card, Value::Card(_))
                | (Self::Seats, Value::Seats(_))
                | (Self::Text | Self::Pattern | Self::CardId, Value::Text(_))
        )
    }

    /// The value as this type. One seat or card serves as a set of one, and `()` as an empty value.
    pub fn admit(&self, name: &str, value: Value) -> Result<Value, Problem> {
        Ok(match (self, value) {
            (Self::Choice(words), Value::Text(word)) if !word.is_empty() && !words.contains(&word) => {
                return Err(Problem::unknown(name, &word, words));
            }
            (Self::Seats, Value::Seat(seat)) => {
                Value::Seats([seat].into_iter().filter(|seat| seat.exists()).collect())
            }
            (Self::Seats, Value::List(items)) if items.iter().all(|item| matches!(item, Value::Seat(_))) => {
                Value::Seats(items.iter().map(Value::seat).filter(|seat| seat.exists()).collect())
            }
            (Self::Cards, Value::List(items)) if items.is_empty() => self.empty(),
            (Self::Cards, Value::Card(card)) => {
                Value::Cards(card.into_iter().flat_map(|card| card.real).collect())
            }
            (Self::Cards, Value::Cards(cards)) => Value::Cards(Cards { place: None, ..cards }),
            (Self::Seat | Self::Seats | Self::Card | Self::Cards | Self::Effects, Value::None) => {
                self.empty()
            }
            (Self::Any, value) | (Self::Effects, value @ Value::Effects(_)) => value,
            (_, value) if std::mem::discriminant(&value) == std::mem::discriminant(&self.empty()) => value,
            (_, value) => {
                let given =
                    if matches!(value, Value::Message(_)) { "a filled-in message" } else { value.noun() };
                return Err(Problem::new(words::wrong_type(name, self.empty().noun(), given)));
            }
        })
    }
}
