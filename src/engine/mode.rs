//! What the code that is running may do and see. Each mode lasts for one piece of work.

use super::{Flow, Res};
use crate::model::defs::{CardId, CardIds, Exposing, Seat};
use crate::model::diag::{Problem, Sentence, words};

#[derive(Clone, Default)]
pub(crate) struct Mode {
    look_only: bool,
    viewer: Option<Seat>,
    spending: CardIds,
    supposed: Exposing,
    checking_skill: bool,
    muted: bool,
}

impl Mode {
    /// Whether a script may look but not touch.
    pub(super) fn is_look_only(&self) -> bool {
        self.look_only
    }

    /// Whether a seat may be offered a skill in the middle of whatever is running.
    pub(super) fn may_offer(&self) -> bool {
        !self.look_only && !self.checking_skill && !self.muted
    }

    /// The seat whose knowledge is all that scripts see.
    #[inline]
    pub fn viewer(&self) -> Option<Seat> {
        self.viewer
    }

    /// The cards of the answer that is being judged, whose own skills do not count.
    pub fn spending(&self) -> &[CardId] {
        &self.spending
    }

    /// The hidden cards whose skills count as if they had been exposed.
    pub(super) fn supposed(&self) -> Exposing {
        self.supposed
    }

    /// Whether the `skill_works` query is being consulted.
    pub(super) fn is_checking_skill(&self) -> bool {
        self.checking_skill
    }

    /// Whether events go unannounced, as while a table is being set up.
    pub(super) fn is_muted(&self) -> bool {
        self.muted
    }
}

impl Flow {
    #[inline]
    fn with_mode<M, T>(
        &mut self,
        part: fn(&mut Mode) -> &mut M,
        value: M,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let before = std::mem::replace(part(&mut self.mode), value);
        let result = work(self);
        *part(&mut self.mode) = before;
        result
    }

    /// Runs `work` in such a way that it cannot change the table or ask anything.
    pub fn purely<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_mode(|mode| &mut mode.look_only, true, work)
    }

    /// Likewise, through one seat's eyes. With `None` it has full sight, as the rules do when they
    /// judge an answer, whoever is wondering about it.
    pub fn looking<T>(&mut self, viewer: Option<Seat>, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_mode(|mode| &mut mode.viewer, viewer, |flow| flow.purely(work))
    }

    pub(super) fn as_if_spent<T>(&mut self, cards: CardIds, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_mode(|mode| &mut mode.spending, cards, work)
    }

    #[inline]
    pub(super) fn supposing<T>(&mut self, cards: Exposing, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_mode(|mode| &mut mode.supposed, cards, work)
    }

    pub(super) fn checking_skill<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_mode(|mode| &mut mode.checking_skill, true, work)
    }

    pub fn muted<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_mode(|mode| &mut mode.muted, true, work)
    }

    pub fn may_act(&self, deed: Sentence) -> Res<()> {
        if !self.mode.look_only {
            return Ok(());
        }
        Err(Problem::new(words::look_only(deed)).help(words::help_act_in_run()).into())
    }
}
