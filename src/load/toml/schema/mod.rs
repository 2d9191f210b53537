//! Every key of a game's or pack's TOML.

mod combos;
mod events;
mod skills;
mod zones;

use super::shape::Schema::{self, Any, Bool, Either, Int, List, Map, Open, Str, Table, Word};
use super::shape::{INT, Key, TEXT, WORDS, key};
use crate::model::defs::{Lifetime, limits};
use combos::COMBO;
use events::{EVENT, QUERY, VERB};
pub(super) use skills::EFFECT;
use skills::SKILL;
use zones::{LOOK, ZONE};

const NAME: Key = key("name", TEXT, "Its name: one string, or `{ en = …, zh = … }`.");
const ABOUT: Key = key("text", TEXT, "What it does, in the same way.");
const PERIOD: Schema = Word(&Lifetime::NAMES);
const VISIBLE: Schema = Word(&["all", "owner", "team", "others", "nobody"]);
const DECK_LIST: Schema = Either(&[Str, Map(&COUNT)]);
const SEAT_COUNT: Schema = Int(1, limits::SEATS as i64);
const COUNT: Schema = Int(0, 1_000_000);
const RANGE: Schema = Either(&[COUNT, List(&COUNT)]);
const SMALL_RANGE: Schema = Either(&[Int(0, 16), List(&Int(0, 16))]);

const TYPED: &[Key] = &[
    NAME,
    ABOUT,
    key(
        "type",
        Str,
        "`int`, `bool`, `text`, `choice`, `pattern`, `card_id`, `seat`, `seats`, `card`, `cards`, `effects`, `any`, or an attribute that is a choice.",
    ),
    key("default", Either(&[INT, Bool, Str]), "Its starting value, which also gives its type."),
    key("choices", List(&Str), "The words that it may be. The first is the default."),
];

macro_rules! slot {
    ($($extra:expr),*) => {
        Either(&[INT, Bool, Str, List(&Str), Table(&[TYPED, &[$($extra),*]])])
    };
}

const OPTION: Schema = slot![
    key(
        "least",
        Either(&[INT, Str]),
        "The least number allowed, or another option that it may not be below."
    ),
    key("most", Either(&[INT, Str]), "The most, likewise.")
];
const ATTRIBUTE: Schema = slot![
    key("least", INT, "The least number allowed."),
    key("shown", Bool, "Whether a card's description gives it. By default, it does."),
    key("teams", Bool, "Each of its words is also a team, which is empty until a rule puts seats in it."),
    key("by", Map(&Any), "Values by pattern, such as `{ heart = 1, SQ = 13 }`. The last that fits counts.")
];
const FIELD: Schema = slot![
    key("owner", Bool, "For a seat: in a TOML effect it is the skill's owner unless given."),
    key(
        "required",
        Bool,
        "A TOML effect must give it. For a card, it gives an id, and one is made of nothing."
    ),
    key("from", Str, "For a card's id: a pattern that a TOML effect's card must fit.")
];
const VAR: Schema = slot![
    key(
        "of",
        Word(&["seat", "team", "table", "card"]),
        "Who has one. By default, each seat. Partners share a team's."
    ),
    key("visible", VISIBLE, "Who sees it. By default, all."),
    key("lasts", PERIOD, "It goes back to its default when this ends."),
    key(
        "shown",
        Word(&["if_any", "always", "never"]),
        "When the board shows it. By default, unless it is at its default."
    ),
    key(
        "skill",
        Str,
        "The skill that it belongs to. It shows only on that skill's owner, and is reset when the skill is lost."
    ),
    key(
        "until_moved",
        Bool,
        "A card's mark, which ends when the card moves. In a zone that `keeps_faces`, it stays until the next move."
    ),
    key("out_of", Str, "The variable that is its maximum, to draw it as a gauge.")
];

const GRANTS: Key =
    key("skills", List(&Str), "The skills that it gives while it is in a zone that `grants`.");
const GROUPS: Key = key("is", WORDS, "More groups that it belongs to, for patterns and card rules.");

pub(super) const CARD: &[Key] = &[
    NAME,
    ABOUT,
    key("type", Str, "One of the game's `[type]`s."),
    GROUPS,
    key(
        "spare",
        Either(&[COUNT, List(&Str)]),
        "Copies that wait outside the game for `create_card`, written like `copies`.",
    ),
    key(
        "copies",
        Either(&[Int(0, limits::CARDS as i64), List(&Str)]),
        "How many there are, or the suit and rank of each: `[\"S7\", \"HQ\"]`.",
    ),
    GRANTS,
];
pub(super) const HERO: &[Key] = &[NAME, ABOUT, GROUPS, GRANTS];
pub(super) const ROLE: &[Key] =
    &[NAME, ABOUT, GRANTS, key("public", Bool, "Everyone sees it as soon as it is dealt.")];

const TAG: &[Key] = &[
    NAME,
    key("forced", Bool, "Its triggers fire without asking."),
    key("once_per", PERIOD, "The skill can be used once in this period."),
    key("role", Str, "The skill works only for a seat with this role."),
    key("persistent", Bool, "Nothing switches the skill off."),
    key("alternates", Bool, "The skill has two sides, and each use turns it to the other."),
];

const AFTER: Key = key("after", Str, "For a pack's new one: which it comes after.");

const STAGE: &[Key] = &[
    NAME,
    key("run", Str, "A function that runs once, as the stage starts."),
    key("turn", Str, "A function that is a whole turn, and gets the seat. Otherwise, declare `[phase]`s."),
    key("repeats", Bool, "That function runs again until it calls `end_turn()`."),
    key("latest_extra_first", Bool, "Of several extra turns that wait, the last given is taken first."),
    key("one_round", Bool, "It ends when each seat has had a turn, not only at `end_stage()`."),
    key("announce", Bool, "The log says whose turn it is. By default, where there are phases."),
    key(
        "next",
        Str,
        "The stage that follows, if not the next one written. After the last, the highest `score` wins.",
    ),
    AFTER,
];

const PHASE: &[Key] = &[
    NAME,
    key("stage", Str, "The stage whose turns have it."),
    key("run", Str, "The function that carries it out, and gets the seat."),
    key("repeats", Bool, "That function runs again until it calls `end_phase()`."),
    AFTER,
];

/// Sections whose entries have ids, which any pack may add to.
pub(crate) const DECLARATIONS: &[Key] = &[
    key("hero", Map(&Open(HERO)), "Heroes. Each also takes the game's attributes."),
    key(
        "skill",
        Map(&Table(&[SKILL])),
        "Skills. One with no `on`, `action`, `converts` or `modify` is written in a script.",
    ),
    key("card", Map(&Open(CARD)), "Cards. Each also takes the game's attributes."),
    key("role", Map(&Open(ROLE)), "Roles."),
    key(
        "team",
        Map(&Table(&[&[
            NAME,
            key(
                "seats",
                List(&SEAT_COUNT),
                "Those that start in it. If no team says, they take the seats in turn.",
            ),
        ]])),
        "Teams, which win together. With only one, everyone plays against the game.",
    ),
    key(
        "term",
        Map(&Table(&[&[ABOUT]])),
        "Terms on which a card may be used, such as at any distance. The game's scripts give them their meaning.",
    ),
    key(
        "text",
        Map(&TEXT),
        "Texts for prompts, reasons and the log. `{0}` is the first argument, `{0:+}` signs a number, and `{0} card(s)` agrees with one. A part such as `[? on {1}]` is left out when its argument is missing, nobody or no card.",
    ),
    key(
        "options",
        Map(&OPTION),
        "What `--set` can change: each is a default, a list of choices, or a table.",
    ),
    key("var", Map(&VAR), "Variables: each is a default, a type's name, or a table."),
    key(
        "zone",
        Map(&Table(&[ZONE])),
        "Zones. Every game has `deck`, `hand` and `discard`, and may declare them again to change them.",
    ),
    key(
        "attribute",
        Map(&ATTRIBUTE),
        "What cards and heroes may say of themselves. For a `choice`, `[NAME.word]` adds a word.",
    ),
    key("type", Map(&Table(&[&[NAME, GROUPS]])), "Types of card."),
    key("tag", Map(&Table(&[TAG])), "Tags of skills."),
    key("event", Map(&Table(&[EVENT])), "Events, which scripts make and fire."),
    key(
        "verb",
        Map(&Table(&[EVENT, VERB])),
        "Events that a function carries out. Each is a script method, and a TOML effect.",
    ),
    key(
        "query",
        Map(&Table(&[EVENT, QUERY])),
        "Values that skills may modify. With no `timings`, its own name is one, about its first field.",
    ),
    key(
        "label",
        Table(&[&[
            key("timing", Map(&TEXT), "For timings, and the sides of queries."),
            key("effect", Map(&TEXT), "For effects and verbs. A verb that has one is in the studio's menus."),
            key("field", Map(&TEXT), "For the fields of events, and the arguments of effects."),
            key(
                "phrase",
                Map(&TEXT),
                "For effects: how the studio words one, with its arguments in braces, as in `\"draw {count}\"`.",
            ),
            key("group", Map(&TEXT), "For groups of cards."),
            key("seats", Map(&TEXT), "For `owner`, `targets`, `others` and `everyone`."),
            key("period", Map(&TEXT), "For periods."),
        ]]),
        "Names for what has no `name` of its own, by id. The studio's menus show them, and the Chinese serves in TOML in place of the id.",
    ),
    key(
        "look",
        Map(&Table(&[LOOK])),
        "How things look in a browser, by the id of a card, hero, role, team, type, word, attribute, counter, skill, zone or text, or `table` or `card_back`.",
    ),
    key(
        "card_rule",
        Map(&List(&Str)),
        "Functions that each card may have, with the names of their parameters.",
    ),
    key("stage", Map(&Table(&[STAGE])), "Stages, in the order of play."),
    key("phase", Map(&Table(&[PHASE])), "The phases of a turn, in order."),
];

/// What only a game says, and a mod may patch.
pub(crate) const SETTINGS: &[Key] = &[
    key(
        "players",
        Either(&[
            SEAT_COUNT,
            Table(&[&[
                key("least", SEAT_COUNT, "The fewest."),
                key("most", SEAT_COUNT, "The most."),
                key("usual", SEAT_COUNT, "The default."),
            ]]),
        ]),
        "How many seats there are.",
    ),
    key("seat", SEAT_COUNT, "Where a person sits unless they say. By default, 1."),
    key("hand_order", Word(&["dealt", "suit", "rank"]), "How a hand is shown."),
    key(
        "deck",
        Table(&[&[
            key(
                "standard",
                Either(&[Int(0, 300), Str]),
                "How many 52-card decks to add, or the option that says.",
            ),
            key("ace_high", Bool, "An ace's rank is 14, not 1."),
            key("numbered", Bool, "Every rank is written as a number: 1 and 11, not A and J."),
        ]]),
        "Ordinary playing cards, whose ids are like `SQ` and `H10`.",
    ),
    key(
        "combo",
        Table(&[COMBO]),
        "The combinations: the plays of a climbing game, the hands of poker or the melds of rummy.",
    ),
    key(
        "bot",
        Table(&[&[
            key(
                "answer",
                Str,
                "The `rule` bot: a function of the seat and the question that gives an answer, or `()` for a random one.",
            ),
            key(
                "evaluate",
                Str,
                "A function that says how well a seat stands, for `trial()` and the `search` bot.",
            ),
            key(
                "shortlist",
                Str,
                "A function of the seat and the question that gives the few answers that `search` should try, or `()` for a sample of all.",
            ),
            key("worth", Str, "The attribute that says which cards to part with first."),
            key(
                "horizon",
                COUNT,
                "How many answers `search` plays ahead before it evaluates. By default, to the end of the deal.",
            ),
            key("playouts", COUNT, "How many playouts `search` makes for a decision. By default, 300."),
        ]]),
        "The functions that bots use.",
    ),
    key(
        "test",
        Table(&[&[
            key("start", Str, "The stage or phase at which a case starts unless it says."),
            key(
                "setup",
                Str,
                "A function that fills in what a case leaves out, before its variables are set.",
            ),
        ]]),
        "How test cases are set up.",
    ),
];

pub(crate) const MANIFEST: &[Key] = &[
    key("api", INT, "The version of the rule format, which is 2. Files that say 1 still load."),
    key("id", Str, "Its id, if not the name of its folder or file."),
    key("name", TEXT, "Its name."),
    key("about", TEXT, "What it is, in a sentence or two."),
    key(
        "how_to_play",
        TEXT,
        "Its rules for a player. An empty line ends a paragraph, `- ` starts an item of a list, and `# ` a heading.",
    ),
    key(
        "sheet",
        Table(&[&[
            key(
                "card",
                WORDS,
                "A CSV or xlsx file with a card on each row, or several. `cards.xlsx#Spells` names a tab.",
            ),
            key("hero", WORDS, "Likewise, with a hero on each row."),
        ]]),
        "Spreadsheets, by their paths from this file. The columns are `id`, the keys of a card or hero, and attributes.",
    ),
    key("packs", List(&Str), "The packs that it needs, which are loaded with it."),
    key(
        "skills_from",
        List(&Str),
        "Packs that it needs only for their skills, so that their heroes are left out.",
    ),
];

pub(crate) const GAME_ONLY: &[Key] =
    &[key("based_on", Str, "The game that it is a copy of, whose packs it can load.")];

pub(crate) const PACK_ONLY: &[Key] = &[
    key("game", Str, "The game that it is for: an id, or a path from this file."),
    key(
        "patch",
        Map(&Any),
        "Changes to what exists, naming only what differs: `[patch.hero.zhangfei]`, `[patch.options]`.",
    ),
    key("add", Map(&Either(&[COUNT, List(&Str)])), "More copies of cards that exist: `slash = [\"S7\"]`."),
    key(
        "remove",
        Table(&[&[
            key(
                "cards",
                List(&Str),
                "Every copy that fits: `\"lightning\"`, `\"slash@S7\"`, `\"2-5\"`. A pattern spares the cards that this pack or a later one declares.",
            ),
            key("heroes", List(&Str), "Heroes, by id."),
        ]]),
        "What to take out of the game.",
    ),
    key(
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
