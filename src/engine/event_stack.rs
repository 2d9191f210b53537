//! The events of the step in progress, and which events and skills are running inside which.

use super::{Res, fault};
use crate::model::defs::{CardId, EventId, FrameId, Id, PartId, Seat, Value};
use crate::model::diag::words;
use crate::model::table::Frame;

/// The part of a skill that is running.
#[derive(Clone, Copy, Debug)]
pub(super) struct Running {
    pub part: PartId,
    pub seat: Seat,
}

/// How many events and skills were in progress at some moment.
#[derive(Clone, Copy)]
pub(super) struct Height {
    events: usize,
    parts: usize,
}

#[derive(Clone, Default)]
pub(super) struct EventStack {
    frames: Vec<Frame>,
    /// The events in progress, innermost last.
    active: Vec<FrameId>,
    running: Vec<Running>,
    /// The cards whose departure is being announced.
    pub departing: Vec<CardId>,
    pub declined: Vec<super::hidden_skills::Declined>,
}

impl EventStack {
    pub fn all(&self) -> &[Frame] {
        &self.frames
    }

    pub fn get(&self, event: FrameId) -> Res<&Frame> {
        self.frames.get(event.index()).map_or_else(|| fault(words::event_over()), Ok)
    }

    pub fn get_mut(&mut self, event: FrameId) -> Res<&mut Frame> {
        self.frames.get_mut(event.index()).map_or_else(|| fault(words::event_over()), Ok)
    }

    pub fn add(&mut self, event: EventId, fields: Vec<Value>) -> FrameId {
        self.frames.push(Frame { event, fields, ..Frame::default() });
        FrameId::new(self.frames.len() - 1)
    }

    /// Forgets a query and all that came after it, and gives its fields.
    pub fn remove(&mut self, query: FrameId) -> Vec<Value> {
        self.frames.drain(query.index()..).next().map(|frame| frame.fields).unwrap_or_default()
    }

    pub fn enter(&mut self, event: FrameId) {
        self.active.push(event);
    }

    pub fn leave(&mut self) {
        self.active.pop();
    }

    /// The outermost first.
    pub fn in_progress(&self) -> impl DoubleEndedIterator<Item = FrameId> {
        self.active.iter().copied()
    }

    pub fn innermost(&self) -> Option<FrameId> {
        self.active.last().copied()
    }

    pub fn innermost_of(&self, event: EventId) -> Option<FrameId> {
        self.active.iter().rev().copied().find(|&frame| self[frame].event == event)
    }

    pub fn enter_part(&mut self, part: PartId, seat: Seat) {
        self.running.push(Running { part, seat });
    }

    pub fn leave_part(&mut self) {
        self.running.pop();
    }

    pub fn running(&self) -> Option<Running> {
        self.running.last().copied()
    }

    pub fn depth(&self) -> usize {
        self.active.len() + self.running.len()
    }

    pub fn height(&self) -> Height {
        Height { events: self.active.len(), parts: self.running.len() }
    }

    /// Leaves all that a stop has cut short since that moment.
    pub fn unwind_to(&mut self, height: Height) {
        self.active.truncate(height.events);
        self.running.truncate(height.parts);
    }

    pub fn clear(&mut self) {
        self.frames.clear();
        self.active.clear();
        self.running.clear();
        self.departing.clear();
        self.declined.clear();
    }
}

/// For an event that is known to be in progress.
impl std::ops::Index<FrameId> for EventStack {
    type Output = Frame;

    fn index(&self, event: FrameId) -> &Frame {
        &self.frames[event.index()]
    }
}

impl std::ops::IndexMut<FrameId> for EventStack {
    fn index_mut(&mut self, event: FrameId) -> &mut Frame {
        &mut self.frames[event.index()]
    }
}
