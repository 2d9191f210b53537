//! The checked, interned definition of a game, and the values that its rules speak of.

mod card;
mod compat;
mod effect;
mod form;
mod ids;
mod lasting;
pub(crate) mod limits;
mod logic;
mod look;
mod lookup;
mod names;
mod pattern;
mod seat;
mod shapes;
mod text;
mod toml_skill;
mod value;

use serde::Serialize;

pub use crate::model::diag::Lang;
use crate::model::diag::{Problem, Span};
pub use seat::Seat;
pub(crate) use {
    card::*, compat::*, effect::*, form::*, ids::*, lasting::*, logic::*, look::*, names::*, pattern::*,
    seat::*, shapes::*, text::*, toml_skill::*, value::*,
};

pub(crate) type Str = smol_str::SmolStr;

/// A test case that starts here hears the event of this name.
pub(crate) const GAME_START: &str = "game_start";

/// The key of the text that says what an event in progress is. No file can declare it.
pub(crate) fn summary_key(event: &str) -> String {
    format!("<{event}>")
}

/// What `load/toml/prelude.toml` declares for every game, in its order.
pub(crate) mod core {
    use super::{EventId, TimingId, VarId, ZoneId};

    pub const DECK: ZoneId = ZoneId(0);
    pub const HAND: ZoneId = ZoneId(1);
    pub const DISCARD: ZoneId = ZoneId(2);
    pub const BOX: ZoneId = ZoneId(3);
    pub const HEROES: ZoneId = ZoneId(4);
    pub const HERO: ZoneId = ZoneId(5);
    pub const ROLES: ZoneId = ZoneId(6);
    pub const ROLE: ZoneId = ZoneId(7);

    pub const ALIVE: VarId = VarId(0);
    pub const SCORE: VarId = VarId(1);

    pub const GAME: EventId = EventId(0);
    pub const TURN: EventId = EventId(1);
    pub const PHASE: EventId = EventId(2);
    pub const MOVE: EventId = EventId(3);
    pub const SHORTAGE: EventId = EventId(4);
    pub const NEW_ROUND: EventId = EventId(5);
    pub const SKILL_NEWS: EventId = EventId(6);
    pub const DEPARTURE: EventId = EventId(7);
    pub const CARD_DRAW: EventId = EventId(8);
    pub const RESHUFFLE: EventId = EventId(9);
    pub const EXPOSURE: EventId = EventId(10);

    pub const GAME_START: TimingId = TimingId(0);
    pub const BEFORE_TURN: TimingId = TimingId(1);
    pub const TURN_START: TimingId = TimingId(2);
    pub const TURN_END: TimingId = TimingId(3);
    pub const AFTER_TURN: TimingId = TimingId(4);
    pub const CARDS_MOVED: TimingId = TimingId(5);
    pub const LOST_CARDS: TimingId = TimingId(6);
    pub const GAINED_CARDS: TimingId = TimingId(7);
    pub const OUT_OF_CARDS: TimingId = TimingId(8);
    pub const ROUND_START: TimingId = TimingId(9);
    pub const ROUND_END: TimingId = TimingId(10);
    pub const SKILL_ACTIVATED: TimingId = TimingId(11);
    pub const SKILL_GAINED: TimingId = TimingId(12);
    pub const SKILL_LOST: TimingId = TimingId(13);
    pub const CARDS_LEAVING: TimingId = TimingId(14);
    pub const DRAWING_CARDS: TimingId = TimingId(15);
    pub const RESHUFFLED: TimingId = TimingId(16);
    pub const CARDS_EXPOSED: TimingId = TimingId(17);

    /// What the prelude has gained since the first release. An older pack may have these names for its own.
    pub const LATER_NAMES: &str = "new_round round_start round_end skill_news skill_activated skill_gained skill_lost \
        departure cards_leaving card_draw drawing_cards reshuffle reshuffled may_discard use_limit \
        exposure cards_exposed may_expose";
}

/// How long a variable, a grant or a count of uses lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Lifetime {
    Phase,
    Turn,
    Round,
    Stage,
    #[default]
    Game,
}

impl Lifetime {
    pub const NAMES: [&str; 5] = ["phase", "turn", "round", "stage", "game"];

    pub fn parse(word: &str) -> Result<Self, Problem> {
        let all = [Self::Phase, Self::Turn, Self::Round, Self::Stage, Self::Game];
        let found = Self::NAMES.iter().position(|name| *name == word);
        found.map(|index| all[index]).ok_or_else(|| Problem::unknown("period", word, Self::NAMES))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Visibility {
    #[default]
    All,
    Owner,
    /// The owner and its partners.
    Team,
    /// Every seat but the owner. Spectators are left out, or the owner could look as one.
    Others,
    Nobody,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scope {
    #[default]
    Seat,
    Table,
    Card,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    #[default]
    Card,
    Hero,
    Role,
}

impl Family {
    pub fn id(self) -> &'static str {
        ["card", "hero", "role"][self as usize]
    }
}

/// What anyone can tell of a card that lies face down. Only cards with one back ever trade places
/// when hidden cards are dealt again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Back {
    pub family: Family,
    pub home: Option<Place>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Kind {
    pub name: Text,
    pub text: Text,
    pub family: Family,
    pub type_id: Str,
    /// Its own id, then every group that it belongs to, nearest first.
    pub groups: Vec<Str>,
    pub skills: Vec<SkillId>,
    /// By attribute.
    pub attributes: Vec<Value>,
    /// The attributes that are drawn on its face.
    pub badges: Vec<usize>,
    /// A card of the standard deck, named by its suit and rank alone.
    pub plain: bool,
    /// A role that everyone sees as soon as it is dealt.
    pub public: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Zone {
    pub name: Text,
    pub shared: bool,
    /// Its place among the shared zones, or among one seat's.
    pub slot: usize,
    pub visible: Visibility,
    pub ordered: bool,
    pub refill: Option<ZoneId>,
    pub grants: bool,
    /// A card's skills are only offered to its owner until it is exposed.
    pub hides_skills: bool,
    pub keeps_faces: bool,
    /// The skill that it belongs to.
    pub skill: Option<SkillId>,
    /// The kind of card that it goes about with.
    pub carrier: Option<KindId>,
    pub shown: Shown,
    /// For a numbered zone: the id that it shares with the others.
    pub series: Option<Str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Team {
    pub name: Text,
    /// Those that start in it, at a table with the most seats.
    pub seats: Mask,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shown {
    /// Unless it is empty, or at its starting value.
    #[default]
    IfAny,
    Always,
    Count,
    /// Only the card that came last.
    Last,
    Never,
}

/// A typed slot: an option, a card attribute, a variable or a field of an event.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub name: Text,
    pub text: Text,
    pub ty: Type,
    /// The default, or for an option the value in force.
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(crate) struct Var {
    pub slot: Slot,
    pub scope: Scope,
    /// Its place among the variables of its scope.
    pub index: usize,
    pub visible: Visibility,
    pub shown: Shown,
    /// The variable that is its maximum, to be drawn as a gauge.
    pub out_of: Option<VarId>,
    /// The skill that it belongs to.
    pub skill: Option<SkillId>,
    /// For a card's: it goes back to its default when the card moves.
    pub until_moved: bool,
    /// For a seat's: partners always have the same value.
    pub by_team: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Skill {
    pub name: Text,
    pub text: Text,
    pub tags: Vec<Str>,
    pub forced: bool,
    pub once_per: Option<Lifetime>,
    /// It works only for a seat with this role.
    pub role: Option<KindId>,
    /// Every seat has it.
    pub everyone: bool,
    /// A rule of the game in the shape of a skill, which players never see.
    pub rule: bool,
    /// Nothing switches it off.
    pub persistent: bool,
    /// It has two sides, and each use turns it over.
    pub alternates: bool,
    pub unit: usize,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Event {
    pub text: Text,
    pub fields: Named<usize, Slot>,
    /// What a verb gives when it does nothing, or its script gives nothing.
    pub returns: Value,
    /// Whether it has a text under [`summary_key`], with a hole for each field by its place.
    pub has_summary: bool,
    pub nature: Nature,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Nature {
    #[default]
    Event,
    Verb {
        run: FnId,
        cleanup: Option<FnId>,
        even_dead: bool,
    },
    Query(Query),
}

/// A value that skills may modify. It is the event's last field.
#[derive(Clone, Debug, Default)]
pub(crate) struct Query {
    pub name: Text,
    pub base: Base,
    pub least: Option<i64>,
    pub timings: Vec<TimingId>,
    pub shown: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Base {
    #[default]
    Fixed,
    /// The fewest steps round the living seats between its first two fields.
    SeatsApart,
    Script(FnId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub event: EventId,
    /// The field that names the seat whose skills hear it.
    pub about: Option<usize>,
    /// That seat is dead by then.
    pub is_after_death: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stage {
    pub name: Text,
    pub run: Option<FnId>,
    pub phases: Vec<PhaseId>,
    /// It ends when every seat has had a turn.
    pub one_round: bool,
    pub latest_extra_first: bool,
    /// Turns are written in the log.
    pub announced: bool,
    pub next: Option<StageId>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub name: Text,
    pub stage: StageId,
    pub run: Option<FnId>,
    /// Its function runs step after step until the phase is ended.
    pub repeats: bool,
    /// Before it, at its start and after it.
    pub timings: [TimingId; 3],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum HandOrder {
    #[default]
    Dealt,
    Suit,
    Rank,
}

/// How many can play.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct SeatCounts {
    pub least: usize,
    pub usual: usize,
    pub most: usize,
}

/// A script function that TOML names. Two packs may each have their own of one name.
#[derive(Clone, Debug)]
pub(crate) struct NamedFunction {
    pub name: Str,
    pub unit: usize,
    /// How many it will be given.
    pub arguments: usize,
    pub span: Span,
}

/// The script functions that the bots use, where the game has them.
#[derive(Clone, Debug, Default)]
pub(crate) struct BotHooks {
    pub answer: Option<FnId>,
    pub evaluate: Option<FnId>,
    pub shortlist: Option<FnId>,
    /// The attribute that says how much a card is worth keeping.
    pub worth: Option<usize>,
    /// How many answers a playout looks ahead before it is evaluated.
    pub horizon: Option<usize>,
    pub playouts: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Defs {
    pub semantics: Semantics,
    pub id: Str,
    pub name: Text,
    pub text: Text,
    /// Of the game, and then of each pack that has one.
    pub how_to_play: Vec<Text>,
    pub players: SeatCounts,
    /// Where a person sits unless they say, counted from 0.
    pub seat: usize,
    pub hand_order: HandOrder,
    pub ranks: Ranks,
    /// The ids of the game and its packs, in the order applied.
    pub units: Vec<Str>,
    /// Likewise, their names.
    pub pack_names: Vec<Text>,
    pub options: Named<usize, Slot>,
    pub attributes: Named<usize, Slot>,
    /// Those that the description of a card gives.
    pub shown_attributes: Vec<usize>,
    pub kinds: Named<KindId, Kind>,
    /// Each id, type and group, with the kinds in it.
    pub groups: Named<usize, Vec<KindId>>,
    /// The printed face of each card.
    pub cards: Vec<Face>,
    /// How many of those, at the end, wait in the box until a rule creates them.
    pub spare_cards: usize,
    /// By card: the pile whose deck list it belongs to. It is empty in a game with no such lists.
    pub homes: Vec<Option<Place>>,
    pub teams: Named<TeamId, Team>,
    /// The attribute whose words are teams.
    pub team_attribute: Option<usize>,
    /// The terms on which a card may be used. A card has a bit for each.
    pub terms: Named<usize, Text>,
    pub zones: Named<ZoneId, Zone>,
    /// The zones, if any, that each seat has in place of the common deck and discard pile.
    pub own_deck: Option<ZoneId>,
    pub own_discard: Option<ZoneId>,
    /// The numbered zones, by the id that they share.
    pub series: Named<usize, Vec<ZoneId>>,
    /// The zones whose cards can be played as if they were in the hand.
    pub playable: Vec<ZoneId>,
    /// The zones that have a carrier.
    pub carried: Vec<ZoneId>,
    /// The zones besides the hand whose cards a seat may pay with, unless a pattern names others.
    pub held: Vec<ZoneId>,
    pub vars: Named<VarId, Var>,
    /// By lifetime: the variables that are reset when such a period ends.
    pub expiring: [Vec<VarId>; 5],
    pub skills: Named<SkillId, Skill>,
    pub tags: Named<usize, Text>,
    pub events: Named<EventId, Event>,
    pub timings: Named<TimingId, Timing>,
    /// The query that can switch any skill off.
    pub skill_works: EventId,
    pub may_discard: EventId,
    pub may_expose: EventId,
    pub use_limit: EventId,
    /// The engine's later names that have given way to an older pack's, with what they are called instead.
    pub displaced: rustc_hash::FxHashMap<Str, Str>,
    pub stages: Named<StageId, Stage>,
    pub phases: Named<PhaseId, Phase>,
    /// By [`FnId`].
    pub functions: Vec<NamedFunction>,
    /// The names of each card rule's parameters.
    pub card_rules: Named<usize, Vec<Str>>,
    pub texts: Named<usize, Text>,
    /// The bytes in the longest of them.
    pub longest_text: usize,
    /// Where each name that scripts can use was declared.
    pub declared_at: rustc_hash::FxHashMap<Str, Span>,
    pub names: Names,
    pub looks: Named<usize, Look>,
    pub shapes: Shapes,
    pub bot: BotHooks,
    /// Where a test case starts unless it says.
    pub test_start: Option<Str>,
    /// Finishes setting up the table of a test case.
    pub test_setup: Option<FnId>,
}
