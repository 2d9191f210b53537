//! The seats of an answer.

use super::{Enumerator, REORDERED};
use crate::engine::{Flow, Res};
use crate::model::defs::{Form, Picked, Seat, Seats, limits};

struct SeatSearch<'a> {
    tail: &'a Form,
    ordered: bool,
    repeats: bool,
    /// Some seat was allowed.
    took_one: bool,
}

impl Enumerator<'_> {
    pub(super) fn seats(&mut self, flow: &mut Flow, picked: &mut Picked, tail: &Form) -> Res<bool> {
        if tail.seats.is_none() && picked.answer.seats.is_empty() {
            return self.finish(flow, picked, tail);
        }
        let given = std::mem::take(&mut picked.answer.seats);
        for &seat in &given {
            if let Err(refusal) = flow.validate_seat(picked, tail, seat)? {
                picked.answer.seats = given;
                return self.miss(flow, refusal);
            }
            picked.answer.seats.push(seat);
        }
        let Some(slot) = &tail.seats else { return self.finish(flow, picked, tail) };
        let mut pool = Seats::new();
        for seat in slot.from.clone().unwrap_or_else(|| flow.table.living(picked.seat)) {
            if !(slot.not_self && seat == picked.seat || pool.contains(&seat)) {
                pool.push(seat);
            }
        }
        self.mix(&mut pool);
        let most = slot.most.min(if slot.repeats { limits::SEARCH } else { pool.len() });
        self.gave_up |= slot.repeats && slot.most > most && !pool.is_empty();
        let mut is_started = false;
        for size in self.range(slot.least.max(given.len()) as i64, most as i64) {
            let (emitted, count) = (self.emitted, size as usize - given.len());
            let mut search =
                SeatSearch { tail, ordered: slot.ordered, repeats: slot.repeats, took_one: false };
            if self.add_seats(flow, picked, &mut search, &pool, count)? {
                return Ok(true);
            }
            is_started |= search.took_one;
            // A script may want the seats in some order, though the form does not say so.
            if self.emitted == emitted
                && is_started
                && !slot.ordered
                && !slot.repeats
                && (2..=REORDERED).contains(&count)
                && self.retries > 0
            {
                let budget = std::mem::replace(&mut self.budget, self.retries);
                let gave_up = self.gave_up;
                search.ordered = true;
                let stop = self.add_seats(flow, picked, &mut search, &pool, count)?;
                self.retries = std::mem::replace(&mut self.budget, budget);
                if self.retries == 0 {
                    self.gave_up = gave_up;
                } else if stop {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn add_seats(
        &mut self,
        flow: &mut Flow,
        picked: &mut Picked,
        search: &mut SeatSearch,
        pool: &[Seat],
        count: usize,
    ) -> Res<bool> {
        if count == 0 {
            return self.finish(flow, picked, search.tail);
        }
        for (at, &seat) in pool.iter().enumerate() {
            if !search.repeats && picked.answer.seats.contains(&seat) {
                continue;
            }
            let stop = match flow.validate_seat(picked, search.tail, seat)? {
                Err(refusal) => self.miss(flow, refusal)?,
                Ok(()) => {
                    search.took_one = true;
                    picked.answer.seats.push(seat);
                    let rest = if search.ordered { pool } else { &pool[at + usize::from(!search.repeats)..] };
                    let stop = self.add_seats(flow, picked, search, rest, count - 1)?;
                    picked.answer.seats.pop();
                    stop
                }
            };
            if stop {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
