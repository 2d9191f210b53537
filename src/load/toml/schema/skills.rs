//! The keys of a skill and of its effects.

use super::{ABOUT, COUNT, NAME, PERIOD, RANGE};
use crate::load::toml::shape::Schema::{self, Bool, Either, Int, List, Open, Str, Table};
use crate::load::toml::shape::{INT, Key, WORDS, key};

const TREATMENT: &[Key] = &[
    key("cards", Str, "A pattern of the cards."),
    key("as", Str, "The suit, card or rank that they count as."),
];
const CONVERSION: Schema = Table(&[&[
    key("from", Str, "A pattern of the cards to use."),
    key("to", Str, "The card that they serve as."),
    key("count", COUNT, "How many are used together. By default, one."),
    key("terms", List(&Str), "The game's `[term]`s on which that card is used."),
]]);

pub(super) const SKILL: &[Key] = &[
    NAME,
    ABOUT,
    key("tags", List(&Str), "`locked`, `marker`, `everyone`, or the game's own `[tag]`s."),
    key("on", WORDS, "A trigger: the timing, or timings, at which it fires."),
    key("anyone", Bool, "The trigger or modifier is for events about any seat, not only its owner."),
    key("action", Bool, "An action, to use as a main action."),
    key("converts", Either(&[CONVERSION, List(&CONVERSION)]), "A conversion, or a list of them."),
    key("modify", Str, "A modifier: the side of a query that it changes."),
    key("adds", INT, "What the modifier adds."),
    key("denies", Bool, "The modifier makes the query false."),
    key(
        "when",
        WORDS,
        "Conditions that must all hold, such as `\"hp <= 2\"`, `\"card is red\"` or `\"not own_turn\"`.",
    ),
    key("cards", RANGE, "How many cards its answer takes: a number, or `[least, most]`."),
    key("from", Str, "A pattern of those cards."),
    key("discards", Bool, "Those cards are discarded before the effects."),
    key("targets", RANGE, "How many seats its answer takes."),
    key("target_when", WORDS, "Conditions on each of those seats, or `\"other\"` for not its owner."),
    key("treats", Table(&[TREATMENT]), "Its owner's cards that fit count as something else."),
    key("borrows", Str, "It has every part of another skill, under its own name and conditions."),
    key("once_per", PERIOD, "It can be used once in this period."),
    key("limit", Int(1, 10_000), "So many times in that period, instead of once."),
    key("forced", Bool, "The trigger is not optional, though the skill is not `locked`."),
    key("even_dead", Bool, "The trigger works for a dead owner too."),
    key("lent", Bool, "The action is for the other seats to use, while its owner lives."),
    key("hint", INT, "What using it is worth to the `rule` bot. Above 0 beats passing."),
    key("priority", INT, "Higher goes first."),
    key("effects", List(&Open(EFFECT)), "What it does, in order."),
];

pub(in crate::load::toml) const EFFECT: &[Key] = &[
    key("type", Str, "One of the engine's effects, or a verb of the game."),
    key(
        "who",
        Str,
        "`owner` (the default), `targets`, `others`, `everyone`, or a seat of the event such as `source`.",
    ),
];
