//! Every key of a game's or pack's TOML.

use super::shape::Schema::{self, Any, Bool, Either, Int, List, Map, Open, Str, Table, Word};
use super::shape::{INT, Key, TEXT, WORDS};
use crate::model::defs::{Lifetime, limits};

const NAME: Key = ("name", TEXT, "Its name: one string, or `{ en = …, zh = … }`.");
const ABOUT: Key = ("text", TEXT, "What it does, in the same way.");
const PERIOD: Schema = Word(&Lifetime::NAMES);
const VISIBLE: Schema = Word(&["all", "owner", "nobody"]);
const SEAT_COUNT: Schema = Int(1, limits::SEATS as i64);
const COUNT: Schema = Int(0, 1_000_000);
const RANGE: Schema = Either(&[COUNT, List(&COUNT)]);
const SMALL_RANGE: Schema = Either(&[Int(0, 16), List(&Int(0, 16))]);

const TYPED: &[Key] = &[
    NAME,
    ABOUT,
    (
        "type",
        Str,
        "`int`, `bool`, `text`, `choice`, `pattern`, `card_id`, `seat`, `seats`, `card`, `cards`, `effects`, `any`, or an attribute that is a choice.",
    ),
    ("default", Either(&[INT, Bool, Str]), "Its starting value, which also gives its type."),
    ("choices", List(&Str), "The words that it may be. The first is the default."),
];

macro_rules! slot {
    ($($extra:expr),*) => {
        Either(&[INT, Bool, Str, List(&Str), Table(&[TYPED, &[$($extra),*]])])
    };
}

const OPTION: Schema = slot![
    ("least", Either(&[INT, Str]), "The least number allowed, or another option that it may not be below."),
    ("most", Either(&[INT, Str]), "The most, likewise.")
];
const ATTRIBUTE: Schema = slot![
    ("least", INT, "The least number allowed."),
    ("shown", Bool, "Whether a card's description gives it. By default, it does."),
    ("by", Map(&Any), "Values by pattern, such as `{ heart = 1, SQ = 13 }`. The last that fits counts.")
];
const FIELD: Schema = slot![
    ("owner", Bool, "For a seat: in a TOML effect it is the skill's owner unless given."),
    ("required", Bool, "A TOML effect must give it. For a card, it gives an id, and one is made of nothing."),
    ("from", Str, "For a card's id: a pattern that a TOML effect's card must fit.")
];
const VAR: Schema = slot![
    ("of", Word(&["seat", "table", "card"]), "Who has one. By default, each seat."),
    ("visible", VISIBLE, "Who sees it. By default, all."),
    ("lasts", PERIOD, "It goes back to its default when this ends."),
    (
        "shown",
        Word(&["if_any", "always", "never"]),
        "When the board shows it. By default, unless it is at its default."
    ),
    ("out_of", Str, "The variable that is its maximum, to draw it as a gauge.")
];

const GRANTS: Key = ("skills", List(&Str), "The skills that it gives while it is in a zone that `grants`.");
const GROUPS: Key = ("is", WORDS, "More groups that it belongs to, for patterns and card rules.");

pub(super) const CARD: &[Key] = &[
    NAME,
    ABOUT,
    ("type", Str, "One of the game's `[type]`s."),
    GROUPS,
    (
        "copies",
        Either(&[Int(0, limits::CARDS as i64), List(&Str)]),
        "How many there are, or the suit and rank of each: `[\"S7\", \"HQ\"]`.",
    ),
    GRANTS,
];
pub(super) const HERO: &[Key] = &[NAME, ABOUT, GROUPS, GRANTS];
pub(super) const ROLE: &[Key] =
    &[NAME, ABOUT, GRANTS, ("public", Bool, "Everyone sees it as soon as it is dealt.")];

const ZONE: &[Key] = &[
    NAME,
    ("shared", Bool, "There is one for the table, not one for each seat."),
    ("visible", VISIBLE, "Who sees its faces. By default, all."),
    ("ordered", Bool, "Its order matters, as in a deck, so a seat can keep track of places in it."),
    ("refill", Str, "The zone that is shuffled under it when it is short."),
    ("held", Bool, "A seat can pay with these cards as with its hand."),
    ("grants", Bool, "Cards here give their skills."),
    ("keeps_faces", Bool, "A card that comes here still counts as whatever it counted as."),
    (
        "shown",
        Word(&["if_any", "always", "count", "last", "never"]),
        "What the board shows. By default, its cards if it has any.",
    ),
];

const CONVERSION: Schema = Table(&[&[
    ("from", Str, "A pattern of the cards to use."),
    ("to", Str, "The card that they serve as."),
    ("count", COUNT, "How many are used together. By default, one."),
]]);

const SKILL: &[Key] = &[
    NAME,
    ABOUT,
    ("tags", List(&Str), "`locked`, `marker`, `everyone`, or the game's own `[tag]`s."),
    ("on", WORDS, "A trigger: the timing, or timings, at which it fires."),
    ("anyone", Bool, "The trigger or modifier is for events about any seat, not only its owner."),
    ("action", Bool, "An action, to use as a main action."),
    ("converts", Either(&[CONVERSION, List(&CONVERSION)]), "A conversion, or a list of them."),
    ("modify", Str, "A modifier: the side of a query that it changes."),
    ("adds", INT, "What the modifier adds."),
    ("denies", Bool, "The modifier makes the query false."),
    (
        "when",
        WORDS,
        "Conditions that must all hold, such as `\"hp <= 2\"`, `\"card is red\"` or `\"not own_turn\"`.",
    ),
    ("cards", RANGE, "How many cards its answer takes: a number, or `[least, most]`."),
    ("from", Str, "A pattern of those cards."),
    ("discards", Bool, "Those cards are discarded before the effects."),
    ("targets", RANGE, "How many seats its answer takes."),
    ("target_when", WORDS, "Conditions on each of those seats, or `\"other\"` for not its owner."),
    ("once_per", PERIOD, "It can be used once in this period."),
    ("priority", INT, "Higher goes first."),
    ("effects", List(&Open(EFFECT)), "What it does, in order."),
];

pub(super) const EFFECT: &[Key] = &[
    ("type", Str, "One of the engine's effects, or a verb of the game."),
    (
        "who",
        Str,
        "`owner` (the default), `targets`, `others`, `everyone`, or a seat of the event such as `source`.",
    ),
];

const TAG: &[Key] = &[
    NAME,
    ("forced", Bool, "Its triggers fire without asking."),
    ("once_per", PERIOD, "The skill can be used once in this period."),
    ("role", Str, "The skill works only for a seat with this role."),
];

const EVENT: &[Key] = &[
    ABOUT,
    ("fields", Map(&FIELD), "Each is a type's name, a default, a list of choices, or a table."),
    (
        "timings",
        Map(&Str),
        "Each timing, with the seat field that it is about, or `\"\"` for the turn player.",
    ),
];

const VERB: &[Key] = &[
    ("run", Str, "The script function that carries it out. It gets the event."),
    ("cleanup", Str, "A function that runs afterwards, however `run` ended."),
    ("returns", Str, "The type of its result, whose empty value it gives when it does nothing."),
    ("even_dead", Bool, "It is carried out even if its first seat is dead."),
    ("only_on", List(&Str), "As a TOML effect, it needs one of these timings."),
];

const QUERY: &[Key] = &[
    NAME,
    ("value", Either(&[INT, Bool]), "Its value before any modifier, which also gives its type."),
    ("base", Str, "A function of its fields that gives that value instead, or `seats_apart`."),
    ("least", INT, "It is never less than this."),
    ("shown", Bool, "The board shows it for each seat; with two seats, from the viewer."),
];

const AFTER: Key = ("after", Str, "For a pack's new one: which it comes after.");

const STAGE: &[Key] = &[
    NAME,
    ("run", Str, "A function that runs once, as the stage starts."),
    ("turn", Str, "A function that is a whole turn, and gets the seat. Otherwise, declare `[phase]`s."),
    ("repeats", Bool, "That function runs again until it calls `end_turn()`."),
    ("one_round", Bool, "It ends when each seat has had a turn, not only at `end_stage()`."),
    ("announce", Bool, "The log says whose turn it is. By default, where there are phases."),
    (
        "next",
        Str,
        "The stage that follows, if not the next one written. After the last, the highest `score` wins.",
    ),
    AFTER,
];

const PHASE: &[Key] = &[
    NAME,
    ("stage", Str, "The stage whose turns have it."),
    ("run", Str, "The function that carries it out, and gets the seat."),
    ("repeats", Bool, "That function runs again until it calls `end_phase()`."),
    AFTER,
];

const KICKERS: &[Key] = &[
    ("width", Int(1, 8), "Cards in each kicker. By default, 1."),
    ("each", Int(1, 4), "Kickers for each rank of the body. By default, 1."),
    ("per_rank", Int(1, 8), "How many kickers may share a rank. By default, 1."),
    (
        "not_together",
        Either(&[
            List(&Str),
            Table(&[&[
                ("ranks", List(&Str), "The ranks."),
                ("unless", Str, "An option that lifts the ban."),
            ]]),
        ]),
        "Ranks that may not all be among the kickers.",
    ),
    ("no_extension", Bool, "The kickers may not be enough to make the body longer."),
];

const COMBO_SHAPE: &[Key] = &[
    NAME,
    ("width", Int(1, 16), "Cards at each rank of the body. By default, 1."),
    ("length", SMALL_RANGE, "How many consecutive ranks: a number, or `[least, most]`. By default, 1."),
    ("ranks", List(&Str), "The lowest and highest rank that the body may use."),
    ("gaps", Bool, "The ranks need not be consecutive."),
    ("same_suit", Bool, "The body is all of one suit."),
    (
        "kickers",
        Table(&[KICKERS]),
        "Extra cards, which never share a rank with the body and never count in comparing.",
    ),
    ("tier", INT, "A higher tier beats every shape of a lower one. By default, 0."),
    ("family", Str, "Shapes of one family and size beat one another, the later written being the higher."),
    ("longer_wins", Bool, "A longer one beats a shorter one."),
    ("wilds", SMALL_RANGE, "How many wild cards may stand in for others."),
    ("all_wild", Bool, "It is made of wild cards alone."),
    ("when", Str, "An option that must be true for it to be played."),
];

const COMBO: &[Key] = &[
    ("order", List(&Str), "Ranks and card ids, from the lowest to the highest. At most 16."),
    (
        "suits",
        List(&Word(&["spade", "heart", "club", "diamond"])),
        "Suits, lowest first, to break ties. With none, suits never matter.",
    ),
    ("wild_ranks", List(&Str), "The lowest and highest rank that a wild card may stand for."),
    ("shape", Map(&Table(&[COMBO_SHAPE])), "The shapes."),
];

const LOOK: &[Key] = &[
    ("color", Str, "Such as `\"#2f6fb0\"`."),
    ("image", Str, "A picture, by its path from this file."),
    (
        "sound",
        Str,
        "A sound, likewise, for when the log has this text, card or skill. That of `table` is music.",
    ),
    ("cue", Word(&["aim", "harm", "heal", "gain", "say"]), "For a text of the log: how the table shows it."),
    ("size", Word(&["large", "small", "names"]), "For a zone: how its cards are drawn."),
];

/// Sections whose entries have ids, which any pack may add to.
pub(crate) const DECLARATIONS: &[Key] = &[
    ("hero", Map(&Open(HERO)), "Heroes. Each also takes the game's attributes."),
    (
        "skill",
        Map(&Table(&[SKILL])),
        "Skills. One with no `on`, `action`, `converts` or `modify` is written in a script.",
    ),
    ("card", Map(&Open(CARD)), "Cards. Each also takes the game's attributes."),
    ("role", Map(&Open(ROLE)), "Roles."),
    (
        "text",
        Map(&TEXT),
        "Texts for prompts, reasons and the log. `{0}` is the first argument, `{0:+}` signs a number, and `{0} card(s)` agrees with one.",
    ),
    ("options", Map(&OPTION), "What `--set` can change: each is a default, a list of choices, or a table."),
    ("var", Map(&VAR), "Variables: each is a default, a type's name, or a table."),
    (
        "zone",
        Map(&Table(&[ZONE])),
        "Zones. Every game has `deck`, `hand` and `discard`, and may declare them again to change them.",
    ),
    (
        "attribute",
        Map(&ATTRIBUTE),
        "What cards and heroes may say of themselves. For a `choice`, `[NAME.word]` adds a word.",
    ),
    ("type", Map(&Table(&[&[NAME, GROUPS]])), "Types of card."),
    ("tag", Map(&Table(&[TAG])), "Tags of skills."),
    ("event", Map(&Table(&[EVENT])), "Events, which scripts make and fire."),
    (
        "verb",
        Map(&Table(&[EVENT, VERB])),
        "Events that a function carries out. Each is a script method, and a TOML effect.",
    ),
    (
        "query",
        Map(&Table(&[EVENT, QUERY])),
        "Values that skills may modify. With no `timings`, its own name is one, about its first field.",
    ),
    (
        "look",
        Map(&Table(&[LOOK])),
        "How things look in a browser, by the id of a card, hero, role, type, word, skill, zone or text, or `table` or `card_back`.",
    ),
    ("card_rule", Map(&List(&Str)), "Functions that each card may have, with the names of their parameters."),
    ("stage", Map(&Table(&[STAGE])), "Stages, in the order of play."),
    ("phase", Map(&Table(&[PHASE])), "The phases of a turn, in order."),
];

/// What only a game says, and a mod may patch.
pub(crate) const SETTINGS: &[Key] = &[
    (
        "players",
        Either(&[
            SEAT_COUNT,
            Table(&[&[
                ("least", SEAT_COUNT, "The fewest."),
                ("most", SEAT_COUNT, "The most."),
                ("usual", SEAT_COUNT, "The default."),
            ]]),
        ]),
        "How many seats there are.",
    ),
    ("seat", SEAT_COUNT, "Where a person sits unless they say. By default, 1."),
    ("hand_order", Word(&["dealt", "suit", "rank"]), "How a hand is shown."),
    (
        "deck",
        Table(&[&[
            (
                "standard",
                Either(&[Int(0, 300), Str]),
                "How many 52-card decks to add, or the option that says.",
            ),
            ("ace_high", Bool, "An ace's rank is 14, not 1."),
        ]]),
        "Ordinary playing cards, whose ids are like `SQ` and `H10`.",
    ),
    ("combo", Table(&[COMBO]), "The combinations of a climbing game."),
    (
        "bot",
        Table(&[&[
            (
                "answer",
                Str,
                "The `rule` bot: a function of the seat and the question that gives an answer, or `()` for a random one.",
            ),
            (
                "evaluate",
                Str,
                "A function that says how well a seat stands, for `trial()` and the `search` bot.",
            ),
            ("worth", Str, "The attribute that says which cards to part with first."),
            (
                "horizon",
                COUNT,
                "How many answers `search` plays ahead before it evaluates. By default, to the end.",
            ),
            ("playouts", COUNT, "How many playouts `search` makes for a decision. By default, 300."),
        ]]),
        "The functions that bots use.",
    ),
    (
        "test",
        Table(&[&[
            ("start", Str, "The stage or phase at which a case starts unless it says."),
            ("setup", Str, "A function that fills in what a case leaves out, before its variables are set."),
        ]]),
        "How test cases are set up.",
    ),
];

pub(crate) const MANIFEST: &[Key] = &[
    ("api", INT, "The version of the rule format, which is 2. Files that say 1 still load."),
    ("id", Str, "Its id, if not the name of its folder or file."),
    ("name", TEXT, "Its name."),
    ("about", TEXT, "What it is, in a sentence or two."),
    ("packs", List(&Str), "The packs that it needs, which are loaded with it."),
];

pub(crate) const GAME_ONLY: &[Key] =
    &[("based_on", Str, "The game that it is a copy of, whose packs it can load.")];

pub(crate) const PACK_ONLY: &[Key] = &[
    ("game", Str, "The game that it is for: an id, or a path from this file."),
    (
        "patch",
        Map(&Any),
        "Changes to what exists, naming only what differs: `[patch.hero.zhangfei]`, `[patch.options]`.",
    ),
    ("add", Map(&Either(&[COUNT, List(&Str)])), "More copies of cards that exist: `slash = [\"S7\"]`."),
    (
        "remove",
        Table(&[&[
            ("cards", List(&Str), "Every copy that fits: `\"lightning\"`, `\"slash@S7\"`."),
            ("heroes", List(&Str), "Heroes, by id."),
        ]]),
        "What to take out of the game.",
    ),
    (
        "replace",
        List(&Str),
        "The functions, skills and cards that its scripts define again. `original(…)` calls the old one.",
    ),
];

pub(crate) fn keys(of_game: bool) -> &'static [&'static [Key]] {
    if of_game {
        &[MANIFEST, GAME_ONLY, SETTINGS, DECLARATIONS]
    } else {
        &[MANIFEST, PACK_ONLY, DECLARATIONS]
    }
}

/// What `[kingdom.jin]` and its like may hold.
pub(super) const CHOICES: Schema = Map(&Table(&[&[NAME]]));
