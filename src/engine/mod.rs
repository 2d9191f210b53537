//! The machine that plays a game: effects, turns, events, skills, questions and checkpoints.
//!
//! Scripts cannot be suspended, so a paused game is a checkpoint and the answers given since. When
//! the next answer comes, the step runs again from the checkpoint.

mod bot_context;
mod chance;
mod effects;
mod events;
mod fork;
mod moves;
mod queries;
mod question;
mod runaways;
mod skills;
mod toml_effects;
mod trace;
mod turns;
mod visibility;

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::model::defs::{
    Answer, CardId, CardIds, Defs, FnId, FrameId, Handler, Id, Logic, Mask, Message, PartId, Pattern, Picked,
    Seat, Value, limits,
};
use crate::model::diag::{Problem, Sources, Span};
use crate::model::table::{LogEntry, Snapshots, Table};
pub(crate) use bot_context::Thinking;
pub(crate) use events::Frame;
pub(crate) use fork::Forker;
pub(crate) use question::{Ask, CardSpec, Next, Offer, Question, normalize, split_way};
pub(crate) use trace::Tracing;

/// Why a step did not run to its end.
#[derive(Clone, Debug)]
pub(crate) enum Stop {
    /// A question is waiting for its answer.
    Paused,
    Over,
    /// A skill was used as the main action, so the phase's function starts again.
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
}

pub(crate) fn fault<T>(message: impl Into<String>) -> Res<T> {
    Err(Problem::new(message).into())
}

/// Runs handlers. The `script` module implements it.
pub(crate) trait Scripts: Send + Sync {
    /// Calls a handler with as many of `args` as it has parameters.
    fn call(&self, flow: &mut Flow, handler: &Handler, args: &[Value]) -> Res<Value>;
}

/// Answers for a seat. The `bot` module implements it.
pub(crate) trait Player: Send + Sync {
    /// `flow` is looking through the seat's eyes: see [`Flow::as_viewer`] and [`Flow::forker`].
    fn answer(&self, flow: &mut Flow, question: &Arc<Question>) -> Res<Picked>;

    /// Whether it may fork the game, which needs a checkpoint at every step.
    fn forks(&self) -> bool;
}

/// The rules of a game, ready to run.
#[derive(Default)]
pub(crate) struct Program {
    pub defs: Arc<Defs>,
    pub logic: Logic,
    pub scripts: Option<Box<dyn Scripts>>,
    pub sources: Arc<Sources>,
}

/// An answer, as a record keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Given {
    pub seat: Seat,
    pub answer: Answer,
    /// The engine gave it, since the seat could only pass.
    pub forced: bool,
    /// Who saw it.
    pub seen: Mask,
}

/// The part of a skill that is running.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Running {
    pub part: PartId,
    pub seat: Seat,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub offered: u64,
    pub used: u64,
    /// A modifier is counted once in a step, however often it is consulted.
    step: usize,
}

/// The state of the step in progress, which starts afresh each time that the step is run.
#[derive(Default)]
pub(crate) struct StepState {
    pub frames: Vec<Frame>,
    /// The events in progress, innermost last.
    pub active: Vec<FrameId>,
    pub running: Vec<Running>,
    /// Who knew which card earlier in this step, and has lost track of it.
    glimpsed: Vec<(CardId, Mask)>,
    answered: usize,
    /// How many of those answers the engine did not give.
    decided: usize,
    /// Something has happened, so that the step is worth a checkpoint.
    worked: bool,
    /// Above 0, a script may look but not touch.
    pub pure: usize,
    /// Scripts see only what this seat knows.
    pub viewer: Option<Seat>,
    pub thinking: Option<Thinking>,
    /// What `original(…)` calls, inside a handler that replaces another.
    pub original: Option<Handler>,
    /// The cards of the answer that is being judged, whose own skills do not count.
    pub spending: CardIds,
    /// The latest reason that a rule gave for saying no.
    pub refusal: Option<Message>,
    pub fuel: usize,
    /// Handlers inside one another.
    pub depth: usize,
    /// Set as a step unwinds, and trusted over whatever a script makes of the error.
    pub stopping: Option<Stop>,
    /// Where the script that is making an effect stands, while tracing.
    pub site: Option<Span>,
    checking_skill: bool,
}

/// What surrounds the table: the answers, the players and what is being kept.
#[derive(Default)]
pub(crate) struct Session {
    pub seed: u64,
    /// The table at the start of this step, when one is kept.
    pub checkpoint: Option<Table>,
    /// The answers given since then.
    pub given: Vec<Given>,
    /// Answers from a record, still to be given.
    pub feed: VecDeque<Given>,
    /// Answers to questions that were put together, waiting for the seats before them.
    pub early: Vec<(u32, Answer)>,
    /// Answers that have not yet been collected for a record.
    pub journal: Option<Vec<Given>>,
    pub pending: Vec<Arc<Question>>,
    /// By seat.
    pub players: Vec<Option<Arc<dyn Player>>>,
    pub log: Option<Vec<LogEntry>>,
    /// The length of the log at the checkpoint.
    pub log_mark: usize,
    pub film: Option<Snapshots>,
    /// A person who can only pass a response is waited for all the same.
    pub asks_everyone: bool,
    pub tracing: Option<Tracing>,
    /// By skill.
    pub tallies: Vec<Tally>,
    /// Answers that the engine did not give.
    pub decisions: usize,
    /// Rules that take over at the next step.
    pub successor: Option<Arc<Program>>,
    /// No event is announced, while a table is being set up.
    pub muted: bool,
    pub watchdog: runaways::Watchdog,
    rig: Option<fork::ChanceTape>,
}

/// A game in motion. Its parts are boxed because it is lent to each script by moving it.
pub(crate) struct Flow {
    pub program: Arc<Program>,
    pub table: Box<Table>,
    pub step: Box<StepState>,
    pub session: Box<Session>,
}

impl Default for Flow {
    fn default() -> Self {
        static EMPTY: LazyLock<Arc<Program>> = LazyLock::new(Arc::default);
        Self::new(EMPTY.clone(), 0, 0)
    }
}

/// Runs `work` with enough stack for a script at its limits, which a thread may not have.
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK / 4, STACK, work)
}

/// The stack on which games run without having to grow it.
pub(crate) const STACK: usize = if cfg!(debug_assertions) { 128 << 20 } else { 32 << 20 };

impl Flow {
    pub fn new(program: Arc<Program>, seats: usize, seed: u64) -> Self {
        Self::around(program.clone(), Table::new(program.defs.clone(), seats, seed), seed)
    }

    pub fn around(program: Arc<Program>, table: Table, seed: u64) -> Self {
        let session = Session { seed, players: vec![None; table.seat_count], ..Session::default() };
        let step = StepState { fuel: limits::FUEL, ..StepState::default() };
        Self { program, table: Box::new(table), step: Box::new(step), session: Box::new(session) }
    }

    pub fn defs(&self) -> &Defs {
        &self.table.defs
    }

    pub fn call(&mut self, handler: &Handler, args: &[Value]) -> Res<Value> {
        let program = self.program.clone();
        let Some(scripts) = &program.scripts else {
            return fault("this cannot be done while the rules are loading");
        };
        if self.step.depth >= limits::EVENT_DEPTH {
            return Err(
                self.endless(format!("rules and skills are nested more than {} deep", limits::EVENT_DEPTH))
            );
        }
        self.step.worked = true;
        self.step.depth += 1;
        let result = scripts.call(self, handler, args);
        self.step.depth -= 1;
        result
    }

    pub fn call_named(&mut self, function: FnId, args: &[Value]) -> Res<Value> {
        let handler = self.program.logic.functions[function.index()].clone();
        self.call(&handler, args)
    }

    /// Runs `work` in such a way that it cannot change the table or ask anything.
    pub fn purely<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.step.pure += 1;
        let result = work(self);
        self.step.pure -= 1;
        result
    }

    pub fn pattern(&self, text: &str) -> Res<Arc<Pattern>> {
        match self.program.logic.patterns.get(text) {
            Some(pattern) => Ok(pattern.clone()),
            None => Ok(Arc::new(Pattern::parse(text, self.defs())?)),
        }
    }

    /// Makes the table as it stands the start of a step.
    pub fn mark(&mut self) {
        let session = &mut *self.session;
        self.table.update(session.checkpoint.as_mut());
        session.given.clear();
        session.early.clear();
        session.rig = None;
        session.log_mark = session.log.as_ref().map_or(0, Vec::len);
        self.clear_step();
    }

    /// From now on the game can be paused and forked.
    pub fn keep_checkpoints(&mut self) {
        self.session.checkpoint = Some((*self.table).clone());
        self.mark();
    }

    fn clear_step(&mut self) {
        let step = &mut *self.step;
        step.frames.clear();
        step.active.clear();
        step.running.clear();
        step.glimpsed.clear();
        (step.answered, step.worked, step.fuel, step.stopping) = (0, false, limits::FUEL, None);
        step.decided = 0;
        self.session.pending.clear();
    }

    /// Goes back to the checkpoint, keeping the answers given since.
    pub fn rewind(&mut self) {
        if let Some(checkpoint) = &self.session.checkpoint {
            (*self.table).clone_from(checkpoint);
        }
        if let Some(log) = &mut self.session.log {
            log.truncate(self.session.log_mark);
        }

        self.clear_step();
    }

    /// Puts other rules, for the same cards and zones, in charge of the table.
    pub fn adopt(&mut self, program: Arc<Program>) -> Res<()> {
        self.table.defs = program.defs.clone();
        self.program = program;
        self.table.seats().try_for_each(|seat| self.refresh(seat))
    }

    /// Hands a paused game to other rules: from the start of this step if that comes to the same
    /// question in the same way, and otherwise from the next. The game must then be rewound.
    pub fn switch_to(&mut self, program: Arc<Program>) {
        let Some(checkpoint) = self.session.checkpoint.clone() else { return };
        let mut trial = Self::around(program.clone(), checkpoint, self.session.seed);
        let adopted = trial.adopt(program.clone());
        trial.keep_checkpoints();
        trial.session.given = self.session.given.clone();
        let stop = adopted.and_then(|()| trial.run(|_| true)).err();
        let place = |flow: &Self| {
            (flow.session.pending.first().map(|first| (first.number, first.seat)), flow.table.digest())
        };
        let same = matches!(stop, Some(Stop::Paused))
            && place(&trial) == place(self)
            && trial.session.given == self.session.given;
        if same || self.session.pending.is_empty() && self.session.given.is_empty() {
            (self.session.checkpoint, self.session.successor) = (trial.session.checkpoint, None);
            self.program = program;
        } else {
            self.session.successor = Some(program);
        }
    }

    /// Plays until something stops the game, or until `enough` says so between two steps.
    pub fn run(&mut self, mut enough: impl FnMut(&mut Self) -> bool) -> Res<()> {
        with_stack(|| {
            loop {
                self.take_step()?;
                if let Some(program) = self.session.successor.take() {
                    self.adopt(program)?;
                }
                self.mark();
                if enough(self) {
                    return Ok(());
                }
            }
        })
    }

    /// Plays until a question has to wait, the game ends or a rule fails.
    pub fn play(&mut self) -> Stop {
        let stop = self.run(|_| false).err().unwrap_or(Stop::Over);
        self.step.stopping = None;
        stop
    }
}
