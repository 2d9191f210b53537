//! The versions that keep old records and old rule files working, and every way in which an old
//! version behaves differently. Code that has two behaviours asks here which one is meant.

use serde::{Deserialize, Serialize};

/// The meaning of rules and answers. It is raised when the same record would give another game, and
/// a game keeps the one that it began with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Semantics(u32);

impl Semantics {
    pub const FIRST: Self = Self(1);
    pub const LATEST: Self = Self(2);

    /// What a file means that does not say.
    pub fn first() -> Self {
        Self::FIRST
    }

    pub fn is_known(self) -> bool {
        (Self::FIRST..=Self::LATEST).contains(&self)
    }

    /// A seat is not asked when the search for an answer gives up, and that search tries only one of
    /// any cards with the same face and place.
    pub fn has_shallow_search(self) -> bool {
        self == Self::FIRST
    }

    /// Wild cards of several ranks all count as the last of them.
    pub fn wilds_share_a_rank(self) -> bool {
        self == Self::FIRST
    }

    /// All the cards of one id have one level, whatever rank each has or counts as.
    pub fn levels_go_by_id(self) -> bool {
        self == Self::FIRST
    }

    /// Texts, moves and shuffles cost the same fuel whatever their size.
    pub fn has_flat_fuel(self) -> bool {
        self == Self::FIRST
    }

    /// A skill that was revoked from a card stays so when the card is worn again.
    pub fn revokes_for_good(self) -> bool {
        self == Self::FIRST
    }

    /// No set of cards contains the empty set.
    pub fn lacks_the_empty_set(self) -> bool {
        self == Self::FIRST
    }

    /// Moving a card that is made of none does nothing, with no message.
    pub fn drops_made_cards(self) -> bool {
        self == Self::FIRST
    }

    /// A verb's `cleanup` runs only when its function returns.
    pub fn skips_cleanup(self) -> bool {
        self == Self::FIRST
    }

    /// A function that Rhai runs has Rhai's meaning. In any other, a letter is a text, and arguments
    /// are read strictly from left to right.
    pub fn has_two_languages(self) -> bool {
        self == Self::FIRST
    }

    /// A skill that treats some of a seat's cards undoes `treat_as` on all of them, and `treat_as` gives no skills until the next move.
    pub fn forgets_treat_as(self) -> bool {
        self == Self::FIRST
    }

    /// A test case's `turn` counts only if it starts at a stage that has turns.
    pub fn forgets_first_turn(self) -> bool {
        self == Self::FIRST
    }

    /// What was to last for a turn or a phase that is skipped lasts for the next one too.
    pub fn outlasts_skips(self) -> bool {
        self == Self::FIRST
    }

    /// A lent action is that of its nearest owner, even one for whom it is switched off.
    pub fn lends_only_nearest(self) -> bool {
        self == Self::FIRST
    }

    /// The digest leaves out card variables, lists, skills and the generator.
    pub fn has_partial_digest(self) -> bool {
        self == Self::FIRST
    }
}

impl Default for Semantics {
    fn default() -> Self {
        Self::LATEST
    }
}

impl std::fmt::Display for Semantics {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// The version of the rule format that a game or pack was written for: its `api` key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Api(pub i64);

impl Api {
    pub const FIRST: Self = Self(1);
    pub const LATEST: Self = Self(2);

    /// Mistakes that the first release let pass are only warnings.
    pub fn is_lenient(self) -> bool {
        self == Self::FIRST
    }
}

impl Default for Api {
    fn default() -> Self {
        Self::LATEST
    }
}

/// What the first release's games and packs declared: a line for each, with its id first.
const FIRST_NAMES: &str = include_str!("../../../rules/first-release.txt");

/// The names that a built-in game or pack had in the first release, if it was in it.
pub(crate) fn first_names(unit: &str) -> Option<Vec<&'static str>> {
    let lines: Vec<&str> = FIRST_NAMES.lines().filter(|line| line.split(' ').next() == Some(unit)).collect();
    if lines.is_empty() {
        return None;
    }
    Some(lines.into_iter().flat_map(|line| line.split(' ').skip(1)).collect())
}
