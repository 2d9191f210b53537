//! Where the game is: its stage, turn and phase, and what is to come.

use crate::model::defs::{Lifetime, Mask, PhaseId, Seat, StageId, limits};

/// The next thing that the turn machine will do. A number is a place among the stage's phases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beat {
    StageStart,
    GameStart,
    NextTurn,
    RoundStart,
    RoundEnd,
    TurnStart,
    PhaseStart(usize),
    PhaseBody(usize),
    PhaseEnd(usize),
    TurnEnd,
    StageEnd,
}

impl Beat {
    /// Its kind and its place, for a fingerprint.
    pub fn numbers(self) -> [usize; 2] {
        match self {
            Self::StageStart => [0, 0],
            Self::GameStart => [1, 0],
            Self::NextTurn => [2, 0],
            Self::TurnStart => [3, 0],
            Self::PhaseStart(place) => [4, place],
            Self::PhaseBody(place) => [5, place],
            Self::PhaseEnd(place) => [6, place],
            Self::TurnEnd => [7, 0],
            Self::StageEnd => [8, 0],
            Self::RoundStart => [9, 0],
            Self::RoundEnd => [10, 0],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    pub beat: Beat,
    pub stage: StageId,
    pub phase: Option<PhaseId>,
    pub turn: Seat,
    /// Who had the last turn that was not an extra one.
    pub regular: Seat,
    pub next: Option<Seat>,
    pub extra: Vec<Seat>,
    pub reversed: bool,
    pub round: usize,
    /// Who has had a turn in this round.
    pub had_turn: Mask,
    /// `round_start` has been announced for this round.
    pub round_is_open: bool,
    pub skipped: Vec<PhaseId>,
    /// The phases that are to be put in before the turn goes on.
    pub extra_phases: Vec<PhaseId>,
    /// During one of those: the place of the phase with which the turn goes on.
    pub resume: Option<usize>,
    /// The seat at each place round the table, where any have changed places.
    pub order: Option<[Seat; limits::SEATS]>,
    /// The longest period that a rule has ended.
    pub ending: Option<Lifetime>,
    pub next_stage: Option<StageId>,
    /// `game_start` has been announced.
    pub started: bool,
    /// The number of the latest question.
    pub asked: u32,
    /// By seat: how many private questions it has had since then.
    pub asked_privately: [u8; limits::SEATS],
    pub steps: usize,
    /// The step in which the latest question was put.
    pub asked_in: usize,
}

impl Default for Cursor {
    fn default() -> Self {
        Self {
            beat: Beat::StageStart,
            stage: StageId(0),
            phase: None,
            turn: Seat::NOBODY,
            regular: Seat::NOBODY,
            next: None,
            extra: Vec::new(),
            reversed: false,
            round: 1,
            had_turn: Mask::NONE,
            round_is_open: false,
            skipped: Vec::new(),
            extra_phases: Vec::new(),
            resume: None,
            order: None,
            ending: None,
            next_stage: None,
            started: false,
            asked: 0,
            asked_privately: [0; limits::SEATS],
            steps: 0,
            asked_in: 0,
        }
    }
}
