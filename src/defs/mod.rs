//! The checked, interned definition of a game, and the values that its rules speak of.

mod card;
mod effect;
mod form;
mod ids;
pub(crate) mod limits;
mod logic;
mod look;
mod pattern;
mod seat;
mod shapes;
mod text;
mod value;

use std::sync::Arc;

use serde::Serialize;

use crate::diag::{Problem, Span};
pub use seat::Seat;
pub use text::Lang;
pub(crate) use {
    card::*, effect::*, form::*, ids::*, logic::*, look::*, pattern::*, seat::*, shapes::*, text::*, value::*,
};

pub(crate) type Str = smol_str::SmolStr;

/// A test case that starts here hears the event of this name.
pub(crate) const GAME_START: &str = "game_start";

/// What `pack/prelude.toml` declares for every game, in its order.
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

    pub const GAME_START: TimingId = TimingId(0);
    pub const BEFORE_TURN: TimingId = TimingId(1);
    pub const TURN_START: TimingId = TimingId(2);
    pub const TURN_END: TimingId = TimingId(3);
    pub const AFTER_TURN: TimingId = TimingId(4);
    pub const CARDS_MOVED: TimingId = TimingId(5);
    pub const LOST_CARDS: TimingId = TimingId(6);
    pub const GAINED_CARDS: TimingId = TimingId(7);
    pub const OUT_OF_CARDS: TimingId = TimingId(8);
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
    Nobody,
}

impl Visibility {
    pub fn audience(self, owner: Seat) -> Mask {
        match self {
            Self::All => Mask::ALL,
            Self::Owner => Mask::of(owner),
            Self::Nobody => Mask::NONE,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scope {
    #[default]
    Seat,
    Table,
    Card,
}

/// Cards of different families never trade places when hidden cards are dealt again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    #[default]
    Card,
    Hero,
    Role,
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
    pub keeps_faces: bool,
    pub shown: Shown,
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
    pub unit: usize,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Event {
    pub text: Text,
    pub fields: Named<usize, Slot>,
    /// What a verb gives when it does nothing, or its script gives nothing.
    pub returns: Value,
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
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stage {
    pub name: Text,
    pub run: Option<FnId>,
    pub phases: Vec<PhaseId>,
    /// It ends when every seat has had a turn.
    pub one_round: bool,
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

/// The script functions that the bots use, where the game has them.
#[derive(Clone, Debug, Default)]
pub(crate) struct BotHooks {
    pub answer: Option<FnId>,
    pub evaluate: Option<FnId>,
    /// The attribute that says how much a card is worth keeping.
    pub worth: Option<usize>,
    /// How many answers a playout looks ahead before it is evaluated.
    pub horizon: Option<usize>,
    pub playouts: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Defs {
    pub id: Str,
    pub name: Text,
    pub text: Text,
    /// The least, the usual and the most.
    pub players: [usize; 3],
    /// Where a person sits unless they say, counted from 0.
    pub seat: usize,
    pub hand_order: HandOrder,
    pub ranks: Ranks,
    /// The ids of the game and its packs, in the order applied.
    pub units: Vec<Str>,
    pub options: Named<usize, Slot>,
    pub attributes: Named<usize, Slot>,
    /// Those that the description of a card gives.
    pub shown_attributes: Vec<usize>,
    pub kinds: Named<KindId, Kind>,
    /// Each id, type and group, with the kinds in it.
    pub groups: Named<usize, Vec<KindId>>,
    /// The printed face of each card.
    pub cards: Vec<Face>,
    pub zones: Named<ZoneId, Zone>,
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
    pub stages: Named<StageId, Stage>,
    pub phases: Named<PhaseId, Phase>,
    /// Where each is first named, and how many arguments it gets.
    pub functions: Named<FnId, (Span, usize)>,
    /// The names of each card rule's parameters.
    pub card_rules: Named<usize, Vec<Str>>,
    pub texts: Named<usize, Text>,
    /// Where each name that scripts can use was declared.
    pub declared_at: rustc_hash::FxHashMap<Str, Span>,
    pub looks: Named<usize, Look>,
    pub shapes: Shapes,
    pub bot: BotHooks,
    /// Where a test case starts unless it says.
    pub test_start: Option<Str>,
    /// Finishes setting up the table of a test case.
    pub test_setup: Option<FnId>,
}

impl Defs {
    /// Which kinds are in a group, by kind.
    pub fn group(&self, name: &str) -> Option<Arc<[bool]>> {
        let members = self.groups.get(name)?;
        let mut kinds = vec![false; self.kinds.len()];
        members.iter().for_each(|kind| kinds[kind.index()] = true);
        Some(kinds.into())
    }

    /// The id of a kind of this family.
    pub fn kind(&self, family: Family, id: &str) -> Result<KindId, Problem> {
        self.kinds.find(id).filter(|&kind| self.kinds[kind].family == family).ok_or_else(|| {
            let known = self.kinds.iter().filter(|(_, _, kind)| kind.family == family).map(|(_, id, _)| id);
            Problem::unknown(["card", "hero", "role"][family as usize], id, known)
        })
    }

    /// A timing of an event, or with `of_query` a side of a query.
    pub fn timing(&self, name: &str, of_query: bool) -> Result<TimingId, Problem> {
        let is_query = |timing: &Timing| matches!(self.events[timing.event].nature, Nature::Query(_));
        let fitting = self
            .timings
            .iter()
            .filter(|(_, _, timing)| is_query(timing) == of_query)
            .map(|(_, name, _)| name);
        match self.timings.find(name) {
            Some(timing) if is_query(&self.timings[timing]) == of_query => Ok(timing),
            Some(_) if of_query => {
                Err(Problem::new(format!("`{name}` is an event, not a query")).help("use `on` with it"))
            }
            Some(_) => {
                Err(Problem::new(format!("`{name}` is a query, not an event")).help("use `modify` with it"))
            }
            None => Err(Problem::unknown(if of_query { "query" } else { "event" }, name, fitting)),
        }
    }

    /// What a conversion can make: the card with this id, or each in the game that fits this pattern.
    pub fn makes(&self, text: &str) -> Result<Vec<KindId>, Problem> {
        if let Ok(kind) = self.kind(Family::Card, text) {
            return Ok(vec![kind]);
        }
        let pattern = Pattern::parse(text, self)?;
        let faces = self.cards.iter().filter(|face| self.kinds[face.kind].family == Family::Card);
        let mut kinds: Vec<KindId> = faces
            .map(|face| face.kind)
            .filter(|&kind| pattern.matches(Face::new(kind, Suit::None, 0), None))
            .collect();
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.is_empty() {
            Err(Problem::new(format!("`{text}` names no card to make")))
        } else {
            Ok(kinds)
        }
    }

    /// The stage, and perhaps the phase in it, at which a test case starts.
    pub fn start(&self, name: &str) -> Result<(StageId, Option<PhaseId>), Problem> {
        let phase = self.phases.find(name).map(|phase| (self.phases[phase].stage, Some(phase)));
        let first_turns = self
            .stages
            .iter()
            .find(|stage| name == GAME_START && !stage.2.phases.is_empty())
            .map(|stage| stage.0);
        phase.or(self.stages.find(name).or(first_turns).map(|stage| (stage, None))).ok_or_else(|| {
            Problem::unknown(
                "stage or phase",
                name,
                self.phases.names().chain(self.stages.names()).map(Str::as_str).chain([GAME_START]),
            )
        })
    }

    /// A hero by its id or its name.
    pub fn hero(&self, word: &str) -> Result<KindId, Problem> {
        let named =
            || self.kinds.iter().find(|(_, _, kind)| kind.family == Family::Hero && kind.name.is(word));
        self.kind(Family::Hero, word).or_else(|problem| named().map(|hero| hero.0).ok_or(problem)).map_err(
            |mut problem| {
                problem.help.get_or_insert_with(|| {
                    "a hero from a pack needs that pack: add `--pack ID` or `--pack PATH`".into()
                });
                problem
            },
        )
    }

    pub fn family(&self, card: CardId) -> Family {
        self.kinds[self.cards[card.index()].kind].family
    }

    pub fn card_ids(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..self.cards.len()).map(CardId::new)
    }

    /// The name of whatever has this id.
    pub fn name_of(&self, id: &str) -> Option<&Text> {
        self.texts
            .get(id)
            .or_else(|| Some(&self.kinds.get(id)?.name))
            .or_else(|| Some(&self.skills.get(id)?.name))
            .or_else(|| Some(&self.zones.get(id)?.name))
            .or_else(|| Some(&self.vars.get(id)?.slot.name))
            .or_else(|| Some(&self.phases.get(id)?.name))
            .or_else(|| Some(&self.shapes.shapes.get(id)?.name))
    }

    /// The id of the card, zone or word that has this Chinese name.
    pub fn called(&self, name: &str) -> Option<&Str> {
        let zones = self.zones.iter().map(|(_, id, zone)| (id, &zone.name));
        let kinds = self.kinds.iter().map(|(_, id, kind)| (id, &kind.name));
        let mut all = kinds.chain(zones).chain(self.texts.iter().map(|(_, id, text)| (id, text)));
        (!name.is_ascii()).then(|| all.find(|named| named.1.zh == name)).flatten().map(|named| named.0)
    }

    pub fn label<'a>(&'a self, id: &'a str, lang: Lang) -> &'a str {
        self.name_of(id).map_or(id, |name| name.get(lang))
    }

    /// The type of a kind and its attributes, in words. What all its family has alike is left out.
    pub fn facts(&self, id: KindId, lang: Lang) -> Vec<String> {
        let kind = &self.kinds[id];
        let varies = |index: usize| {
            let differs = |other: &Kind| {
                other.family == kind.family && other.attributes[index] != kind.attributes[index]
            };
            self.kinds.iter().any(|other| differs(other.2))
        };
        let shown = self
            .attributes
            .iter()
            .filter(|&(index, ..)| self.shown_attributes.contains(&index) && varies(index));
        let attributes = shown.map(|(index, id, slot)| match &kind.attributes[index] {
            Value::Text(word) if kind.attributes[index] != slot.value || kind.family == Family::Hero => {
                self.label(word, lang).to_owned()
            }
            Value::Int(number) if *number != 0 => {
                format!("{} {number}", self.name_of(id).unwrap_or(&slot.name).get(lang))
            }
            Value::Bool(true) => self.name_of(id).unwrap_or(&slot.name).get(lang).to_owned(),
            _ => String::new(),
        });
        let facts = [self.label(&kind.type_id, lang).to_owned()].into_iter().chain(attributes);
        facts.filter(|fact| !fact.is_empty()).collect()
    }

    /// Whether two cards that differ only in suit are two different answers.
    pub fn suits_matter(&self) -> bool {
        self.shapes.levels.is_empty() || !self.shapes.suits.is_empty()
    }
}
