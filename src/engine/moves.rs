//! Moving cards, and what each seat learns and loses track of when they move.

use smallvec::SmallVec;

use super::{Flow, Res, fault};
use crate::model::defs::{
    CardId, CardIds, CardSet, Cards, Effect, Family, Mask, Message, Place, Seat, Shift, Value, copy_of, core,
};
use crate::model::diag::words;

/// The cards of a batch that went from one seat, or from the table, to one pile.
struct Leg {
    from: Seat,
    to: Place,
    cards: SmallVec<[(CardId, Place); 4]>,
}

impl Flow {
    pub(super) fn move_cards(&mut self, batch: &[Shift], reason: &str, by: Seat) -> Res<()> {
        for shift in batch {
            if !shift.to.seat.exists() && !self.defs().zones[shift.to.zone].shared {
                return fault(words::move_to_nobody());
            }
            if self.table.audience(shift.to) != Mask::ALL {
                self.lose_track(shift);
            }
        }
        let is_watched = self.observers.has_log() || self.program.logic.hears_moves;
        let (mut legs, mut regranted, mut touched) = (Vec::new(), Mask::NONE, Mask::NONE);
        for shift in batch {
            if is_watched {
                self.add_legs(shift, &mut legs);
            }
            regranted = regranted.with(self.shift(shift));
            touched = touched.with(Mask::of(shift.to.seat));
        }
        if regranted != Mask::NONE || self.program.logic.has_treatments {
            for seat in self.table.seats() {
                if regranted.has(seat) {
                    self.refresh(seat)?;
                } else if touched.has(seat) {
                    self.treat_cards(seat)?;
                }
            }
        }
        if legs.is_empty() { Ok(()) } else { self.tell_of(&legs, reason, by) }
    }

    #[inline(never)]
    fn tell_of(&mut self, legs: &[Leg], reason: &str, by: Seat) -> Res<()> {
        legs.iter().for_each(|leg| self.log_move(leg, reason, by));
        legs.iter().try_for_each(|leg| self.tell_skills(leg, reason, by))
    }

    #[inline(never)]
    fn add_legs(&self, shift: &Shift, legs: &mut Vec<Leg>) {
        let (first, to) = (legs.len(), shift.to);
        for &card in &shift.cards {
            let from = self.table.state(card).place;
            if from == to {
                continue;
            }
            match legs[first..].iter_mut().find(|leg| leg.from == from.seat) {
                Some(leg) => leg.cards.push((card, from)),
                None => legs.push(Leg { from: from.seat, to, cards: smallvec::smallvec![(card, from)] }),
            }
        }
    }

    /// Moves the cards, and says whose skills may have changed.
    fn shift(&mut self, &Shift { ref cards, to, on_top }: &Shift) -> Mask {
        let table = &mut *self.table;
        let (mut regranted, mut last, mut cost, mut total) = (Mask::NONE, None, 0, 0);
        let (zones, crowded) = (&table.defs.zones, table.defs.cards.len() >= 256);
        for &card in cards {
            let from = table.state(card).place;
            if last.replace(from) != Some(from) {
                cost = if crowded { 1 + (table.pile(from).len() + table.pile(to).len()) / 512 } else { 1 };
                if zones[from.zone].grants && from != to {
                    regranted = regranted.with(Mask::of(from.seat));
                }
                if zones[to.zone].grants && from != to {
                    regranted = regranted.with(Mask::of(to.seat));
                }
            }
            if !table.book.revoked.is_empty() && from != to && !table.defs.semantics.revokes_for_good() {
                table.book.revoked.retain(|revoked| revoked.card != card);
            }
            total += cost;
        }
        self.charge_size(total);
        if on_top {
            cards.iter().enumerate().for_each(|(index, &card)| self.table.put(card, to, Some(index)));
        } else {
            self.table.put_last(cards, to);
        }
        if to.zone == core::HAND && !self.table.lacks.is_empty() {
            self.table.lacks.retain(|lack| lack.seat != to.seat);
        }
        regranted
    }

    /// A seat that sees neither end of a move out of an unordered pile cannot tell which cards
    /// went, and so loses track of the whole pile.
    #[inline(never)]
    fn lose_track(&mut self, shift: &Shift) {
        let (mut seen, mut moving) = (SmallVec::<[Place; 4]>::new(), None);
        for &card in &shift.cards {
            let from = self.table.state(card).place;
            let zones = &self.table.defs.zones;
            if from == shift.to || zones[from.zone].ordered || seen.contains(&from) {
                continue;
            }
            seen.push(from);
            let witnesses = self.table.audience(from).with(self.table.audience(shift.to));
            let pile = self.table.pile(from);
            if witnesses == Mask::ALL || pile.len() == 1 {
                continue;
            }
            let moving = moving.get_or_insert_with(|| CardSet::new(&shift.cards));
            if zones[shift.to.zone].ordered || !pile.iter().all(|&card| moving.contains(card)) {
                copy_of(pile).iter().for_each(|&card| self.forget(card, witnesses));
            }
        }
    }

    /// Everyone but the `witnesses` loses track of a card.
    pub(super) fn forget(&mut self, card: CardId, witnesses: Mask) {
        self.charge_size(1);
        let known = self.table.state(card).known;
        if known.without(witnesses) != Mask::NONE {
            self.glimpses.note(card, known);
            self.table.set_known(card, Mask(known.0 & witnesses.0));
        }
    }

    /// A game words a move with the text `move_REASON`, and a draw that is not into a hand with
    /// `move_draw_ZONE`. Heroes and roles move in silence. The line costs no fuel, as there may be no log.
    fn log_move(&mut self, leg: &Leg, reason: &str, by: Seat) {
        if !self.observers.has_log()
            || reason.is_empty()
            || self.defs().family(leg.cards[0].0) != Family::Card
        {
            return;
        }
        let (defs, to) = (self.defs(), leg.to);
        let usual = match (leg.from.exists(), to.seat.exists(), to.zone == core::HAND) {
            (true, true, true) if leg.from != to.seat => "move_between",
            (_, true, true) => "move_to_hand",
            (_, true, false) => "move_to_seat",
            (true, false, _) => "move_from_seat",
            (false, false, _) => "move_on_table",
        };
        let of_another = reason == "discard" && by.exists() && by != leg.from;
        let own = match reason {
            "draw" if to.zone != core::HAND => format!("move_draw_{}", defs.zones.name(to.zone)),
            _ => format!("move_{reason}{}", if of_another { "_other" } else { "" }),
        };
        let fits = match reason {
            "discard" => leg.from.exists(),
            _ => defs.texts.find(&own).is_some(),
        };
        if reason == "discard" && !fits {
            return;
        }
        let cards: Cards = leg.cards.iter().map(|moved| moved.0).collect();
        let args =
            [cards.into(), leg.from.into(), to.seat.into(), defs.zones.name(to.zone).into(), by.into()];
        self.write_in_log(Message::new(if fits { &own } else { usual }, args), Mask::ALL);
    }

    fn tell_skills(&mut self, leg: &Leg, reason: &str, by: Seat) -> Res<()> {
        let timings = [
            (core::CARDS_MOVED, self.table.cursor.turn),
            (core::LOST_CARDS, leg.from),
            (core::GAINED_CARDS, leg.to.seat),
        ];
        let heard = |flow: &Self, (timing, seat): (_, Seat)| {
            (seat.exists() || timing == core::CARDS_MOVED) && flow.is_heard(timing, seat)
        };
        if !timings.into_iter().any(|timing| heard(self, timing))
            || self.defs().family(leg.cards[0].0) != Family::Card
        {
            return Ok(());
        }
        let cards: Cards = leg.cards.iter().map(|moved| moved.0).collect();
        let zone = self.defs().zones.name(leg.to.zone).into();
        let event = self.new_event(
            core::MOVE,
            vec![cards.into(), leg.from.into(), leg.to.seat.into(), zone, reason.into(), by.into()],
        )?;
        self.events.get_mut(event)?.origins =
            leg.cards.iter().map(|&(card, from)| (card, from.zone)).collect();
        timings
            .into_iter()
            .try_for_each(|timing| if heard(self, timing) { self.fire(event, timing.0) } else { Ok(()) })
    }

    pub(super) fn draw(&mut self, from: Place, to: Place, count: usize) -> Res<Cards> {
        if count == 0 || !(self.defs().zones[to.zone].shared || self.table.is_alive(to.seat)) {
            return Ok(Cards::default());
        }
        let had = self.table.pile(from).len();
        if had < count {
            if let Some(refill) = self.defs().zones[from.zone].refill {
                let cards = self.table.pile(self.table.place(refill, from.seat)).clone();
                if !cards.is_empty() {
                    let names: [Value; 2] =
                        [refill, from.zone].map(|zone| self.defs().zones.name(zone).into());
                    self.move_cards(&[Shift { cards, to: from, on_top: false }], "", Seat::NOBODY)?;
                    self.shuffle(from, had);
                    self.announce(|| Message::new("refilled", names))?;
                }
            }
            if self.table.pile(from).len() < count {
                let event = self.new_event(core::SHORTAGE, vec![self.defs().zones.name(from.zone).into()])?;
                self.apply(Effect::Fire { event, timing: core::OUT_OF_CARDS })?;
            }
        }
        let pile = self.table.pile(from);
        let shift = Shift { cards: CardIds::from_slice(&pile[..count.min(pile.len())]), to, on_top: false };
        self.move_cards(std::slice::from_ref(&shift), "draw", to.seat)?;
        Ok(Cards { ids: shift.cards, place: None })
    }
}
