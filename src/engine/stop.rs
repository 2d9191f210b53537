//! The ways in which a step can end early.

use crate::model::diag::{Problem, Sentence, Span, words};

/// Why a step did not run to its end.
#[derive(Clone, Debug)]
pub(crate) enum Stop {
    /// A question is waiting for its answer.
    Paused,
    Over,
    /// A skill was used as the main action, so the phase's function starts again; or the turn was abandoned.
    Again,
    /// An answer that was given earlier does not fit the question that came up.
    Diverged,
    /// Whoever runs the game has asked it to stop.
    Interrupted,
    Fault(Box<Problem>),
}

pub(crate) type Res<T> = Result<T, Stop>;

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Fault(Box::new(problem))
    }
}

impl Stop {
    /// Gives a fault that has no place yet this one.
    pub fn at(self, span: Span) -> Self {
        match self {
            Self::Fault(problem) => problem.at(span).into(),
            other => other,
        }
    }

    /// For a place where any stop is a mistake.
    pub fn into_problem(self) -> Problem {
        match self {
            Self::Fault(problem) => *problem,
            _ => Problem::new(words::cannot_stop_here()),
        }
    }
}

pub(crate) fn fault<T>(message: Sentence) -> Res<T> {
    Err(Problem::new(message).into())
}
