//! The properties that Rhai has lately read.
//!
//! At the end of `table.leader.draw(1)`, Rhai writes `leader` back, which would undo whatever the draw
//! did to that variable. So each value that is read gets a tag, by which a write of that very value,
//! from the same place in the script, is known and left out.

use std::cell::RefCell;

use rhai::{Dynamic, Position};

use super::convert;
use crate::model::defs::Value;

/// As many as a tag can tell apart on any target.
const KEPT: usize = i16::MAX as usize;

struct Read {
    position: Position,
    value: Value,
}

struct Reads {
    all: Vec<Read>,
    count: usize,
}

thread_local! {
    static READS: RefCell<Reads> = const { RefCell::new(Reads { all: Vec::new(), count: 0 }) };
}

pub(super) fn noted(value: Value, position: Position) -> Dynamic {
    let mut tagged = convert::to_dynamic(value.clone());
    READS.with_borrow_mut(|reads| {
        let (index, read) = (reads.count % KEPT, Read { position, value });
        reads.count += 1;
        match reads.all.get_mut(index) {
            Some(old) => *old = read,
            None => reads.all.push(read),
        }
        tagged.set_tag((index as i16 + 1).into());
    });
    tagged
}

pub(super) fn is_unchanged(tagged: &Dynamic, value: &Value, position: Position) -> bool {
    READS.with_borrow(|reads| {
        let read = reads.all.get((tagged.tag() as usize).wrapping_sub(1));
        read.is_some_and(|read| read.position == position && read.value.is_identical(value))
    })
}

/// For when no script is running.
pub(super) fn forget() {
    READS.with_borrow_mut(|reads| {
        reads.all.clear();
        reads.count = 0;
    });
}
