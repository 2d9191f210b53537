//! The keys of a zone, and of how things look.

use super::{COUNT, DECK_LIST, NAME, VISIBLE};
use crate::load::toml::shape::Schema::{Bool, Either, Int, List, Map, Str, Word};
use crate::load::toml::shape::{Key, key};

pub(super) const ZONE: &[Key] = &[
    NAME,
    key("shared", Bool, "There is one for the table, not one for each seat."),
    key("visible", VISIBLE, "Who sees its faces. By default, all."),
    key("ordered", Bool, "Its order matters, as in a deck, so a seat can keep track of places in it."),
    key("count", Int(1, 100), "There are so many, numbered from 1: `column1`, `column2` and so on."),
    key(
        "starts_with",
        Either(&[Str, Map(&COUNT), List(&DECK_LIST)]),
        "Its deck list: a pattern, or `{ wolf = 3 }`. The seats take a list of these in turn. It is shuffled if nobody sees it.",
    ),
    key(
        "stands_for",
        Word(&["deck", "discard"]),
        "Each seat draws from this, or discards to it, in place of the common one.",
    ),
    key("refill", Str, "The zone that is shuffled under it when it is short."),
    key("held", Bool, "A seat can pay with these cards as with its hand."),
    key("grants", Bool, "Cards here give their skills."),
    key(
        "hides_skills",
        Bool,
        "Until a card here is exposed, its skills are only offered to its owner, and using one exposes it.",
    ),
    key(
        "playable",
        Bool,
        "Its cards can be played and converted as if they were in the hand, but not paid with.",
    ),
    key("skill", Str, "The skill that it belongs to. When that is lost, its cards are discarded."),
    key(
        "carried_by",
        Str,
        "The card that it belongs to. Its cards go along between zones that `grant`, and are otherwise discarded.",
    ),
    key("keeps_faces", Bool, "A card that comes here still counts as whatever it counted as."),
    key(
        "shown",
        Word(&["if_any", "always", "count", "last", "never"]),
        "What the board shows. By default, its cards if it has any.",
    ),
];

pub(super) const LOOK: &[Key] = &[
    key("color", Str, "Such as `\"#2f6fb0\"`."),
    key("image", Str, "A picture, by its path from this file."),
    key(
        "sound",
        Str,
        "A sound, likewise, for when the log has this text, card or skill. That of `table` is music.",
    ),
    key(
        "cue",
        Word(&["aim", "harm", "heal", "gain", "say"]),
        "For a text of the log: how the table shows it.",
    ),
    key("size", Word(&["large", "small", "names", "tokens"]), "For a zone: how its cards are drawn."),
    key(
        "layout",
        Word(&["row", "fan", "column", "stack", "seats"]),
        "For a zone: its cards lie on the table in this way, in front of their seat, and are clicked where they lie. With `seats`, each card of a shared zone lies towards whoever played it.",
    ),
    key(
        "slots",
        List(&Str),
        "For a seat's zone: types or groups of card, each of which has a fixed place in it.",
    ),
    key(
        "state",
        Word(&["chained", "turned", "faded"]),
        "For a seat's variable: how the seat looks while that is set.",
    ),
    key("direction", Word(&["clockwise", "counterclockwise"]), "For `table`: which way round the seats go."),
    key(
        "score_sheet",
        Bool,
        "For a text of the log: it is a line of the score sheet, which waits to be read.",
    ),
    key(
        "corner",
        Word(&["top_left", "top_right", "bottom_left", "bottom_right"]),
        "For a number that cards have, or a counter: where it is drawn on them.",
    ),
];
