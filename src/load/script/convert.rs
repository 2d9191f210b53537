//! Between the engine's values and Rhai's.

use std::any::TypeId;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map};

use super::code::Code;
use super::errors::type_noun;
use super::functions::Functions;
use super::receiver::On;
use crate::model::defs::{
    Card, Cards, Deferred, Form, FrameId, Handle, Handler, Message, Opaque, Picked, Play, Seat, Seats, Text,
    Value,
};
use crate::model::diag::{FileId, Problem, words};

#[derive(Clone)]
struct TableHandle;
#[derive(Clone)]
struct OptionsHandle;
#[derive(Clone)]
struct QuestionHandle;
#[derive(Clone)]
struct PartHandle(usize);
#[derive(Clone)]
struct CardRulesHandle(usize);

macro_rules! receivers {
    ($($on:ident => $ty:ty,)*) => {
        /// The Rhai type whose methods these are.
        pub(super) fn type_id(on: On) -> Option<TypeId> {
            match on {
                On::Free => None,
                On::Nothing => Some(TypeId::of::<()>()),
                On::Array => Some(TypeId::of::<Array>()),
                $(On::$on => Some(TypeId::of::<$ty>()),)*
            }
        }



        pub(super) fn name_types(engine: &mut Engine) {
            $(engine.register_type_with_name::<$ty>(On::$on.type_name());)*
        }
    };
}

receivers! {
    Seat => Seat,
    Seats => Seats,
    Card => Option<Card>,
    Cards => Cards,
    Table => TableHandle,
    Options => OptionsHandle,
    Event => FrameId,
    Form => Arc<Form>,
    Answer => Arc<Picked>,
    Combination => Arc<Play>,
    Message => Arc<Message>,
    Effects => Arc<Deferred>,
    Question => QuestionHandle,
    Skill => PartHandle,
    CardRules => CardRulesHandle,
}

/// Whose methods a value has. A number, a string and the like have only Rhai's.
#[inline]
pub(super) fn receiver(value: &Value) -> On {
    // Apart from the rest, so that those are one look in a table.
    if let Value::Handle(handle) = value {
        return match handle {
            Handle::Table => On::Table,
            Handle::Options => On::Options,
            Handle::Question => On::Question,
            Handle::Part(_) => On::Skill,
            Handle::CardRules(_) => On::CardRules,
        };
    }
    match value {
        Value::None => On::Nothing,
        Value::Seat(_) => On::Seat,
        Value::Seats(_) => On::Seats,
        Value::Card(_) => On::Card,
        Value::Cards(_) => On::Cards,
        Value::Play(_) => On::Combination,
        Value::Message(_) => On::Message,
        Value::List(_) => On::Array,
        Value::Event(_) => On::Event,
        Value::Effects(_) => On::Effects,
        Value::Form(_) => On::Form,
        Value::Picked(_) => On::Answer,
        Value::Handle(_)
        | Value::Bool(_)
        | Value::Int(_)
        | Value::Text(_)
        | Value::Fraction(_)
        | Value::Letter(_)
        | Value::Opaque(_)
        | Value::Name(_)
        | Value::Map(_)
        | Value::Handler(_) => On::Free,
    }
}

/// What a message calls a value, in the same words as for Rhai's errors.
pub(super) fn noun(value: &Value) -> String {
    match receiver(value) {
        On::Free | On::Array => type_noun(to_dynamic(value.clone()).type_name()),
        on => on.noun().to_owned(),
    }
}

pub(super) fn to_dynamic(value: Value) -> Dynamic {
    match value {
        Value::None => Dynamic::UNIT,
        Value::Bool(flag) => flag.into(),
        Value::Int(number) => number.into(),
        Value::Fraction(number) => number.into(),
        Value::Letter(letter) => letter.into(),
        Value::Opaque(value) => value.0.downcast_ref().cloned().unwrap_or_default(),
        Value::Text(text) => ImmutableString::from(text.as_str()).into(),
        Value::Name(name) => Dynamic::from(name),
        Value::Seat(seat) => Dynamic::from(seat),
        Value::Seats(seats) => Dynamic::from(seats),
        Value::Card(card) => Dynamic::from(card),
        Value::Cards(cards) => Dynamic::from(cards),
        Value::Play(play) => Dynamic::from(play),
        Value::Message(message) => Dynamic::from(message),
        Value::List(items) => {
            Dynamic::from_array(Arc::unwrap_or_clone(items).into_iter().map(to_dynamic).collect())
        }
        Value::Map(items) => Dynamic::from_map(
            items.iter().map(|(key, item)| (key.as_str().into(), to_dynamic(item.clone()))).collect(),
        ),
        Value::Event(event) => Dynamic::from(event),
        Value::Effects(effects) => Dynamic::from(effects),
        Value::Form(form) => Dynamic::from(form),
        Value::Picked(picked) => Dynamic::from(picked),
        Value::Handler(handler) => {
            let mut pointer = FnPtr::clone(&handler.code().pointer);
            for value in handler.code().more_captured() {
                pointer.add_curry(value);
            }
            pointer.into()
        }
        Value::Handle(Handle::Table) => Dynamic::from(TableHandle),
        Value::Handle(Handle::Options) => Dynamic::from(OptionsHandle),
        Value::Handle(Handle::Question) => Dynamic::from(QuestionHandle),
        Value::Handle(Handle::Part(index)) => Dynamic::from(PartHandle(index)),
        Value::Handle(Handle::CardRules(index)) => Dynamic::from(CardRulesHandle(index)),
    }
}

/// `file` is where the script is running, which decides between identical closures.
pub(super) fn to_value(value: &Dynamic, functions: &Functions, file: FileId) -> Result<Value, Problem> {
    let ty = value.type_id();
    macro_rules! cases {
        ($($ty:ty => |$x:pat_param| $value:expr,)*) => {$(
            if ty == TypeId::of::<$ty>() && let Some(guard) = value.read_lock::<$ty>() {
                let $x = &*guard;
                return Ok($value);
            }
        )*};
    }
    cases! {
        Seat => |seat| Value::Seat(*seat),
        FrameId => |event| Value::Event(*event),
        () => |_| Value::None,
        bool => |flag| Value::Bool(*flag),
        i64 => |number| Value::Int(*number),
        ImmutableString => |text| text.as_str().into(),
        Option<Card> => |card| Value::Card(card.clone()),
        Cards => |cards| Value::Cards(cards.clone()),
        TableHandle => |_| Handle::Table.into(),
        Arc<Picked> => |picked| Value::Picked(picked.clone()),
        Arc<Form> => |form| Value::Form(form.clone()),
        Seats => |seats| Value::Seats(seats.clone()),
        FnPtr => |pointer| Value::Handler(to_handler(pointer.clone(), functions, file)?),
        OptionsHandle => |_| Handle::Options.into(),
        QuestionHandle => |_| Handle::Question.into(),
        Arc<Message> => |message| Value::Message(message.clone()),
        Arc<Play> => |play| Value::Play(play.clone()),
        Array => |items| items.iter().map(|item| to_value(item, functions, file)).collect::<Result<Vec<_>, _>>()?.into(),
        Map => |items| {
            let entry = |(key, item): (&_, _)| Ok((AsRef::<str>::as_ref(key).into(), to_value(item, functions, file)?));
            Value::Map(Arc::new(items.iter().map(entry).collect::<Result<_, Problem>>()?))
        },
        Arc<Deferred> => |effects| Value::Effects(effects.clone()),
        PartHandle => |part| Handle::Part(part.0).into(),
        CardRulesHandle => |rules| Handle::CardRules(rules.0).into(),
        Text => |name| Value::Name(name.clone()),
        char => |letter| Value::Letter(*letter),
        f64 => |number| Value::Fraction(*number),
    }
    Ok(opaque(value.flatten_clone()))
}

pub(super) fn opaque(value: Dynamic) -> Value {
    Value::Opaque(Opaque(Arc::new(value)))
}

/// A value as it leaves the scripts: a letter is a text, and there are no fractions or ranges.
pub(super) fn for_the_game(value: Value) -> Result<Value, Problem> {
    let mut is_plain = true;
    value.walk(&mut |value| is_plain &= !value.is_script_only());
    match value {
        _ if is_plain => Ok(value),
        Value::Letter(letter) => Ok(letter.to_string().into()),
        Value::List(items) => {
            Ok(items.iter().cloned().map(for_the_game).collect::<Result<Vec<_>, _>>()?.into())
        }
        Value::Map(items) => {
            let entries = items.iter().map(|(key, item)| Ok((key.clone(), for_the_game(item.clone())?)));
            Ok(Value::Map(Arc::new(entries.collect::<Result<_, Problem>>()?)))
        }
        _ => {
            let problem = Problem::new(words::unusable_value(noun(&value)));
            Err(match to_dynamic(value).type_name() {
                "f64" => problem.help(words::help_whole_numbers()),
                name if name.contains("range") || name.contains("Range") => {
                    problem.help(words::help_least_and_most())
                }
                _ => problem,
            })
        }
    }
}

/// What a script has of one of Rhai's values.
pub(super) fn for_scripts(value: &Dynamic, functions: &Functions, file: FileId) -> Result<Value, Problem> {
    let value = to_value(value, functions, file)?;
    if functions.have_first_meaning { for_the_game(value) } else { Ok(value) }
}

fn to_handler(pointer: FnPtr, functions: &Functions, near: FileId) -> Result<Handler, Problem> {
    let function = functions
        .find(pointer.fn_name(), near)
        .ok_or_else(|| Problem::new(words::not_a_script_function()))?;
    let captured = pointer.iter_curry().map_while(|value| for_scripts(value, functions, near).ok()).collect();
    Ok(function.handler(pointer, captured))
}

impl Code {
    /// What it has captured, beyond what `pointer` holds.
    pub(super) fn more_captured(&self) -> impl Iterator<Item = Dynamic> {
        self.captured.iter().skip(self.pointer.curry().len()).cloned().map(to_dynamic)
    }
}
