//! Small integer ids, and the tables that map names to them.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::Str;
use crate::model::diag::Problem;

pub(crate) trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub(crate) struct $name(pub u16);

        impl Id for $name {
            fn new(index: usize) -> Self {
                Self(index as u16)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
/// One physical card.
CardId,
/// What a card is, whatever its suit and rank. Heroes and roles are kinds too.
KindId,
ZoneId,
VarId,
SkillId,
/// One trigger, action, conversion or modifier of a skill.
PartId,
/// A declared event, verb or query.
EventId,
/// A moment of an event that triggers listen to, or a side of a query that modifiers hook.
TimingId,
StageId,
    PhaseId,
    TeamId,
/// A function that TOML names and a script defines.
FnId,
}

/// One occurrence of an event, good until the end of its step. It may be one from the history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub(crate) struct FrameId(pub u32);

impl Id for FrameId {
    fn new(index: usize) -> Self {
        Self(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

impl CardId {
    /// Stands in for a card that a bot may count but not look at.
    pub const HIDDEN: Self = Self(u16::MAX);
}

/// Definitions in the order written, found by id or by name.
#[derive(Clone, Debug)]
pub(crate) struct Named<I, T>(IndexMap<Str, T, FxBuildHasher>, PhantomData<I>);

impl<I, T> Default for Named<I, T> {
    fn default() -> Self {
        Self(IndexMap::default(), PhantomData)
    }
}

impl<I: Id, T> Named<I, T> {
    pub fn add(&mut self, name: impl Into<Str>, item: T) -> I {
        I::new(self.0.insert_full(name.into(), item).0)
    }

    pub fn find(&self, name: &str) -> Option<I> {
        self.0.get_index_of(name).map(I::new)
    }

    /// Like [`Self::find`], with a suggestion for a name that is not here.
    pub fn need(&self, what: &str, name: &str) -> Result<I, Problem> {
        self.find(name).ok_or_else(|| Problem::unknown(what, name, self.names()))
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.get(name)
    }

    pub fn name(&self, id: I) -> &Str {
        self.0.get_index(id.index()).expect("ids come from this table").0
    }

    pub fn names(&self) -> impl Iterator<Item = &Str> {
        self.0.keys()
    }

    pub fn items(&self) -> impl ExactSizeIterator<Item = &T> {
        self.0.values()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &Str, &T)> {
        self.0.iter().enumerate().map(|(index, (name, item))| (I::new(index), name, item))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl Id for usize {
    fn new(index: usize) -> Self {
        index
    }

    fn index(self) -> usize {
        self
    }
}

impl<I: Id, T> Index<I> for Named<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Named<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}
