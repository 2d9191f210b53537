//! The items of a `for`.

use super::ops::Register;
use super::registers::{Frame, Small, copy, set};
use super::run::Machine;
use crate::engine::{Res, fault};
use crate::load::script::api::card_of;
use crate::load::script::{convert, dialect};
use crate::model::defs::Value;
use crate::model::diag::{FileId, words};

/// A loop through something that only Rhai can take apart.
pub(super) struct Iteration {
    depth: usize,
    state: Register,
    items: dialect::Items,
}

impl Machine<'_> {
    #[inline(never)]
    pub fn begin(&mut self, frame: &mut Frame, state: Register) -> Res<()> {
        frame.set_small(state + 1, Small::Int(0));
        match &*frame.at(state) {
            Value::Seats(_) | Value::List(_) => {}
            // The cards are as they were when the loop began.
            Value::Cards(cards) => {
                let cards: Vec<Value> =
                    cards.ids.iter().map(|&card| card_of(self.flow, card).into()).collect();
                self.burn(cards.len());
                frame.set(state, cards.into());
            }
            other => {
                let Some(items) = dialect::items_of(convert::to_dynamic(other.clone())) else {
                    return fault(words::cannot_loop_over(convert::noun(other)));
                };
                if let Value::Text(text) = other {
                    self.burn(text.len() / 16);
                }
                let depth = self.depth;
                let iterations = self.iterations.get_or_insert_default();
                iterations.retain(|other| (other.depth, other.state) < (depth, state));
                iterations.push(Iteration { depth, state, items });
            }
        }
        Ok(())
    }

    /// Says whether there was one.
    #[inline(always)]
    pub fn next_item(
        &mut self,
        frame: &mut Frame,
        state: Register,
        item: Register,
        file: FileId,
    ) -> Res<bool> {
        let (before, after) = frame.registers.split_at_mut(item as usize);
        let count = before[state as usize + 1].int();
        match &before[state as usize] {
            Value::Seats(seats) => match seats.get(count as usize) {
                Some(&seat) => Small::Seat(seat).store(&mut after[0]),
                None => return Ok(false),
            },
            Value::List(items) => match items.get(count as usize) {
                Some(value) => copy(&mut after[0], value),
                None => return Ok(false),
            },
            _ => match self.next_from_rhai(state, file)? {
                Some(value) => set(&mut after[0], value),
                None => return Ok(false),
            },
        }
        frame.set_small(item + 1, Small::Int(count));
        frame.set_small(state + 1, Small::Int(count + 1));
        Ok(true)
    }

    #[inline(never)]
    fn next_from_rhai(&mut self, state: Register, file: FileId) -> Res<Option<Value>> {
        let depth = self.depth;
        let own = self
            .iterations
            .iter_mut()
            .flat_map(|all| all.iter_mut())
            .find(|own| (own.depth, own.state) == (depth, state));
        let Some(Ok(item)) = own.and_then(|own| own.items.next()) else { return Ok(None) };
        Ok(Some(self.rhai.value_of(&item, file)?))
    }
}

/// Says whether there was one.
#[inline(always)]
pub(super) fn next_number(frame: &mut Frame, state: Register, item: Register, inclusive: bool) -> Res<bool> {
    let [Value::Int(first), Value::Int(end), Value::Int(count), ..] = frame.registers[state as usize..]
    else {
        return not_numbers(&frame.registers[state as usize..][..2]);
    };
    let is_within = |&number: &i64| number < end || inclusive && number == end;
    let Some(number) = first.checked_add(count).filter(is_within) else { return Ok(false) };
    frame.set_small(item, Small::Int(number));
    frame.set_small(item + 1, Small::Int(count));
    frame.set_small(state + 2, Small::Int(count + 1));
    Ok(true)
}

#[cold]
fn not_numbers(ends: &[Value]) -> Res<bool> {
    fault(words::wrong_operands("..", ends.iter().map(convert::noun).collect::<Vec<_>>().join(" and ")))
}
