//! The keys of `[combo]`.

use super::{NAME, SMALL_RANGE};
use crate::load::toml::shape::Schema::{Bool, Either, Int, List, Map, Str, Table, Word};
use crate::load::toml::shape::{INT, Key, key};

const KICKERS: &[Key] = &[
    key("width", Int(1, 8), "Cards in each kicker. By default, 1."),
    key("each", Int(1, 4), "Kickers for each rank of the body. By default, 1."),
    key("per_rank", Int(1, 8), "How many kickers may share a rank. By default, 1."),
    key(
        "not_together",
        Either(&[
            List(&Str),
            Table(&[&[
                key("ranks", List(&Str), "The ranks."),
                key("unless", Str, "An option that lifts the ban."),
            ]]),
        ]),
        "Ranks that may not all be among the kickers.",
    ),
    key("no_extension", Bool, "The kickers may not be enough to make the body longer."),
];

const COMBO_SHAPE: &[Key] = &[
    NAME,
    key("width", Int(1, 16), "Cards at each rank of the body. By default, 1."),
    key("length", SMALL_RANGE, "How many consecutive ranks: a number, or `[least, most]`. By default, 1."),
    key("ranks", List(&Str), "The lowest and highest rank that the body may use."),
    key("gaps", Bool, "The ranks need not be consecutive."),
    key("same_suit", Bool, "The body is all of one suit."),
    key("identical", Bool, "The cards at each rank have one id, as a pair from two decks has."),
    key(
        "kickers",
        Table(&[KICKERS]),
        "Extra cards, which never share a rank with the body and never count in comparing.",
    ),
    key("tier", INT, "A higher tier beats every shape of a lower one. By default, 0."),
    key("family", Str, "Shapes of one family and size beat one another, the later written being the higher."),
    key("longer_wins", Bool, "A longer one beats a shorter one."),
    key("wilds", SMALL_RANGE, "How many wild cards may stand in for others."),
    key("all_wild", Bool, "It is made of wild cards alone."),
    key("when", Str, "An option that must be true for it to be played."),
];

pub(super) const COMBO: &[Key] = &[
    key("order", List(&Str), "Ranks and card ids, from the lowest to the highest. At most 16."),
    key(
        "suits",
        List(&Word(&["spade", "heart", "club", "diamond"])),
        "Suits, lowest first, to break ties. With none, suits never matter.",
    ),
    key(
        "run_order",
        List(&Str),
        "The order of ranks in runs, where that differs. A rank may be at both ends.",
    ),
    key("wild_ranks", List(&Str), "The lowest and highest rank that a wild card may stand for."),
    key("shape", Map(&Table(&[COMBO_SHAPE])), "The shapes."),
];
