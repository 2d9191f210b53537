//! What scripts and TOML skills define: the parts of skills, the rules of cards, named functions.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, RwLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Condition, EffectSpec, Form, KindId, Lifetime, PartId, Pattern, SkillId, Str, Suit, TimingId};
use crate::model::diag::Span;

/// A script function or closure. Only the `script` module can look inside.
#[derive(Clone)]
pub(crate) struct Handler {
    pub code: Arc<dyn Any + Send + Sync>,
    /// How many arguments it takes. Any more need not be made.
    pub arity: u8,
    pub span: Span,
}

impl fmt::Debug for Handler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Handler")
    }
}

impl PartialEq for Handler {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.code, &other.code)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PartKind {
    /// Not yet told what it is.
    Unwritten,
    /// With `anyone`, it hears events about other seats too.
    Trigger {
        timings: Vec<TimingId>,
        anyone: bool,
    },
    Action,
    /// Makes one of these kinds of card.
    Conversion {
        makes: Vec<KindId>,
    },
    Modifier {
        timing: TimingId,
        anyone: bool,
    },
    /// Changes the faces of its owner's cards.
    Treatment {
        cards: Arc<Pattern>,
        kind: Option<KindId>,
        suit: Option<Suit>,
        rank: Option<u8>,
    },
    /// Stands for the parts of another skill, until they are copied in.
    Loan(SkillId),
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Body {
    #[default]
    Empty,
    Script(Handler),
    Effects(Arc<[EffectSpec]>),
    /// Adds to the value of a query.
    Add(i64),
    /// Makes a query false.
    Deny,
}

#[derive(Clone, Debug)]
pub(crate) enum Test {
    Script(Handler),
    Declared(Condition),
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub skill: SkillId,
    /// Its place among the parts of its skill.
    pub ordinal: u16,
    pub kind: PartKind,
    pub span: Span,
    pub when: Vec<Test>,
    /// How many times a trigger fires for one event.
    pub times: Option<Handler>,
    pub form: Arc<Form>,
    /// Builds the form afresh each time.
    pub asks: Option<Handler>,
    /// Runs first, when the part is borrowed at a price.
    pub pays: Option<Handler>,
    /// The picked cards are discarded before it runs.
    pub discards: bool,
    pub body: Body,
    pub limit: Option<(u16, Lifetime)>,
    /// Gives the limit's number afresh each time.
    pub limit_from: Option<Handler>,
    /// Gives a key for an answer. Each key has the whole limit to itself.
    pub limit_key: Option<Handler>,
    /// Those of the card that a conversion makes.
    pub terms: u16,
    pub priority: i64,
    pub forced: bool,
    /// Bookkeeping: not announced and not counted.
    pub silent: bool,
    pub even_dead: bool,
    /// Bookkeeping that goes on while the card that gives the skill is hidden.
    pub even_hidden: bool,
    /// It is only a chance to expose that card.
    pub while_hidden: bool,
    /// An action that the other seats have, instead of the owner.
    pub lent: bool,
}

impl Part {
    pub fn new(skill: SkillId, verb: &str, span: Span) -> Self {
        Self {
            skill,
            ordinal: 0,
            kind: PartKind::Unwritten,
            span,
            when: Vec::new(),
            times: None,
            form: Arc::new(Form::new(verb)),
            asks: None,
            pays: None,
            discards: false,
            body: Body::Empty,
            limit: None,
            limit_from: None,
            limit_key: None,
            terms: 0,
            priority: 0,
            forced: false,
            silent: false,
            even_dead: false,
            even_hidden: false,
            while_hidden: false,
            lent: false,
        }
    }
}

/// The behaviour of a game, indexed for dispatch.
#[derive(Debug, Default)]
pub(crate) struct Logic {
    pub parts: Vec<Part>,
    /// By timing: its triggers or modifiers, highest priority first.
    pub listeners: Vec<Vec<PartId>>,
    /// By skill: its actions, conversions and treatments.
    pub abilities: Vec<Vec<PartId>>,
    /// By skill: whether it has a modifier.
    pub modifies: Vec<bool>,
    /// The actions and conversions that every seat has.
    pub common: Vec<PartId>,
    pub lent: Vec<PartId>,
    pub has_treatments: bool,
    /// Some trigger listens for moves of cards.
    pub hears_moves: bool,
    /// By timing: the longest period over which some script asks for its history.
    pub remembered: Vec<Option<Lifetime>>,
    /// By [`super::FnId`].
    pub functions: Vec<Handler>,
    /// By card rule, then by kind.
    pub card_rules: Vec<Vec<Option<Handler>>>,
    /// Every string in the scripts that reads as a pattern.
    pub patterns: FxHashMap<Str, Arc<Pattern>>,
    /// Some of the patterns that were put together in play.
    pub later_patterns: RwLock<FxHashMap<Str, Arc<Pattern>>>,
    /// Every string in the scripts, so that a test's made-up word can be told from a real one.
    pub words: FxHashSet<Str>,
}
