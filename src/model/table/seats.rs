//! The seats: who is alive, and who comes after whom.

use super::Table;
use crate::model::defs::{Mask, Seat, Seats, limits};

impl Table {
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.seat_count).map(Seat::at)
    }

    pub fn is_alive(&self, seat: Seat) -> bool {
        self.alive.has(seat)
    }

    /// Every seat in the order of play, starting with `first`, or with seat 1 for nobody.
    pub fn ring(&self, first: Seat) -> impl Iterator<Item = Seat> + use<> {
        let count = self.seat_count;
        let start = if first.exists() { self.place_of(first) } else { 0 };
        let (reversed, order) = (self.cursor.reversed, self.cursor.order);
        (0..count).map(move |step| {
            let index = start + if reversed { count - step } else { step };
            let place = if index >= count { index - count } else { index };
            order.as_ref().map_or(Seat::at(place), |order| order[place])
        })
    }

    /// Where a seat sits, from 0.
    #[inline]
    pub fn place_of(&self, seat: Seat) -> usize {
        match &self.cursor.order {
            Some(order) => order.iter().position(|&other| other == seat).unwrap_or(0),
            None => seat.index(),
        }
    }

    pub fn swap_places(&mut self, one: Seat, other: Seat) {
        let (first, second) = (self.place_of(one), self.place_of(other));
        self.cursor.order.get_or_insert(std::array::from_fn(Seat::at)).swap(first, second);
    }

    /// The next seat to have a turn after this one.
    pub fn next_in_turn(&self, seat: Seat) -> Seat {
        self.next_among(seat, self.alive.with(self.book.keeping_turns()))
    }

    fn next_among(&self, seat: Seat, wanted: Mask) -> Seat {
        let others = self.ring(seat).skip(usize::from(seat.exists()));
        others.chain([seat]).find(|&seat| wanted.has(seat)).unwrap_or(Seat::NOBODY)
    }

    pub fn living(&self, first: Seat) -> Seats {
        self.among(first, self.alive)
    }

    /// Some of the seats, in the order of [`Self::ring`].
    #[inline]
    pub fn among(&self, first: Seat, wanted: Mask) -> Seats {
        let (mut seats, mut count) = ([Seat::NOBODY; limits::SEATS], 0);
        for seat in self.ring(first) {
            seats[count] = seat;
            count += usize::from(wanted.has(seat));
        }
        Seats::from_buf_and_len(seats, count)
    }

    /// The next living seat after this one, which is itself if it is the last alive.
    pub fn after(&self, seat: Seat) -> Seat {
        self.next_among(seat, self.alive)
    }

    /// The fewest steps from one seat to another, counting only the living between them.
    pub fn seats_apart(&self, from: Seat, to: Seat) -> usize {
        if from == to || !from.exists() || !to.exists() {
            return 0;
        }
        let ends = Mask::of(from).with(Mask::of(to));
        let mut ring = self.alive.with(ends).0;
        if self.cursor.order.is_some() {
            ring =
                self.seats().filter(|&seat| Mask(ring).has(seat)).map(|seat| 1 << self.place_of(seat)).sum();
        }
        let (from, to) = (self.place_of(from), self.place_of(to));
        let between = (1u32 << from.max(to)) - (1 << from.min(to));
        (ring & between).count_ones().min((ring & !between).count_ones()) as usize
    }
}
