//! The keys of events, verbs and queries.

use super::{ABOUT, FIELD, NAME};
use crate::load::toml::shape::Schema::{Bool, Either, List, Map, Str};
use crate::load::toml::shape::{INT, Key, TEXT, key};

pub(super) const EVENT: &[Key] = &[
    ABOUT,
    key(
        "summary",
        TEXT,
        "What is going on, for a seat that is offered a skill meanwhile. It names fields in braces: `\"{amount} damage to {seat}\"`.",
    ),
    key("fields", Map(&FIELD), "Each is a type's name, a default, a list of choices, or a table."),
    key(
        "timings",
        Map(&Str),
        "Each timing, with the seat field that it is about, or `\"\"` for the turn player.",
    ),
    key(
        "dead_at",
        List(&Str),
        "The timings by which that seat is dead. A TOML skill still hears them, and a script's needs `even_dead()`.",
    ),
];

pub(super) const VERB: &[Key] = &[
    key("run", Str, "The script function that carries it out. It gets the event."),
    key("cleanup", Str, "A function that runs afterwards, however `run` ended."),
    key("returns", Str, "The type of its result, whose empty value it gives when it does nothing."),
    key("even_dead", Bool, "It is carried out even if its first seat is dead."),
    key("only_on", List(&Str), "As a TOML effect, it needs one of these timings."),
];

pub(super) const QUERY: &[Key] = &[
    NAME,
    key("value", Either(&[INT, Bool]), "Its value before any modifier, which also gives its type."),
    key("base", Str, "A function of its fields that gives that value instead, or `seats_apart`."),
    key("least", INT, "It is never less than this."),
    key("shown", Bool, "The board shows it for each seat; with two seats, from the viewer."),
];
