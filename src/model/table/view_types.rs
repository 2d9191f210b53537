//! What a viewer is given of the table, as plain data.

use serde::Serialize;

use crate::model::defs::Seat;

/// Everything that one seat, or a spectator, may know of the table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The name of the stage.
    pub stage: String,
    /// The name of the phase, during one.
    pub phase: Option<String>,
    /// The round of this stage, from 1.
    pub round: usize,
    /// Whose turn it is.
    pub turn: Option<Seat>,
    /// Every seat, living or not.
    pub seats: Vec<SeatView>,
    /// The seats in their order round the table, once any have changed places.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<Seat>,
    /// The shared zones that are worth showing.
    pub zones: Vec<ZoneView>,
    /// The table's variables that are worth showing.
    pub vars: Vec<VarView>,
    /// The winners once the game is over, and none of them for a draw.
    pub winners: Option<Vec<Seat>>,
    /// Where all play together against the game, or one plays alone: their score, or 0 while
    /// that is hidden. The game is then lost, and not drawn, if it has no winners.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub joint_score: Option<i64>,
}

/// A team in a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TeamView {
    /// The team's id.
    pub id: String,
    /// The team's name.
    pub name: String,
}

/// What the viewer has been told of a card that it cannot see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ClueView {
    /// Where the card lies, from 1.
    pub place: usize,
    /// Such as `red` and `not 5`.
    pub notes: Vec<String>,
}

/// One of the heroes of a seat that has several, or that can hide them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HeroView {
    /// The hero, if the viewer knows it.
    pub card: Option<CardView>,
    /// Whether it has yet to be revealed.
    pub hidden: bool,
}

/// One seat in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatView {
    /// Which seat it is.
    pub seat: Seat,
    /// Whether it is still in the game.
    pub alive: bool,
    /// Its hero, if it has one that the viewer knows.
    pub hero: Option<CardView>,
    /// All its heroes, where it has several or can hide them. `hero` is then the first that the viewer knows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heroes: Vec<HeroView>,
    /// Its role, if it has one that the viewer knows.
    pub role: Option<CardView>,
    /// Its team, if it is in one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<TeamView>,
    /// Its zones that are worth showing.
    pub zones: Vec<ZoneView>,
    /// Its variables that are worth showing, then the queries that the game shows.
    pub vars: Vec<VarView>,
    /// Its skills, apart from those of its equipment.
    pub skills: Vec<SkillView>,
}

/// One pile in a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ZoneView {
    /// The zone's id.
    pub id: String,
    /// The zone's name.
    pub name: String,
    /// How many cards it holds.
    pub count: usize,
    /// Those of them that the viewer knows.
    pub cards: Vec<CardView>,
    /// Where those lie, from 1, in an ordered zone that has others between or around them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<usize>,
    /// Who played each of those, where `[look]` lays them towards their seats.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Option<Seat>>,
    /// What the viewer has been told of the others, in an ordered zone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<ClueView>,
}

/// A card whose face the viewer knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CardView {
    /// Tells this physical card from all others.
    pub number: usize,
    /// What it counts as: `slash`, `SQ`.
    pub id: String,
    /// How to write it in an answer: `slash@S7`.
    pub token: String,
    /// Its name alone, which is empty for a card of the standard deck.
    pub name: String,
    /// Its name, suit and rank together.
    pub label: String,
    /// `spade`, `heart`, `club`, `diamond` or empty.
    pub suit: &'static str,
    /// `A`, `2` to `10`, `J`, `Q`, `K` or empty.
    pub rank: String,
    /// The numbers that are printed on it, such as a cost.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<VarView>,
    /// Its variables that are worth showing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vars: Vec<VarView>,
    /// What else is so of it for now, in words: that it is wild, what it counts as, or what its holder has been told.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// A variable in a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VarView {
    /// The variable's id.
    pub id: String,
    /// The variable's name.
    pub name: String,
    /// Its value in words, which is empty for a flag that is up.
    pub text: String,
    /// Its value, if that is a number.
    pub number: Option<i64>,
    /// Its maximum, if it is a gauge.
    pub out_of: Option<i64>,
}

/// A skill in a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SkillView {
    /// The skill's id.
    pub id: String,
    /// The skill's name, with the side that it shows if it has two.
    pub name: String,
    /// Whether it waits for its hero to be revealed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// What it now does for this seat, where that is not its usual text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

impl View {
    pub(crate) fn without_seats(&self) -> Self {
        Self {
            stage: self.stage.clone(),
            phase: self.phase.clone(),
            seats: Vec::new(),
            order: self.order.clone(),
            zones: self.zones.clone(),
            vars: self.vars.clone(),
            winners: self.winners.clone(),
            ..*self
        }
    }
}
