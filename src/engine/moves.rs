//! Moving cards, and what each seat learns and loses track of when they move.

use smallvec::SmallVec;

use super::{Flow, Res, fault};
use crate::model::defs::{
    CardId, CardIds, CardSet, Cards, Effect, EventId, Family, FrameId, Mask, Message, Place, Seat, Shift,
    Value, VarId, copy_of, core,
};
use crate::model::diag::words;

/// The cards of a batch that went from one seat, or from the table, to one pile.
pub(super) struct Leg {
    pub from: Seat,
    to: Place,
    pub cards: SmallVec<[(CardId, Place); 4]>,
}

impl Flow {
    #[inline]
    pub(super) fn move_cards(&mut self, batch: &[Shift], reason: &str, by: Seat) -> Res<()> {
        if self.may_be_heard(core::CARDS_LEAVING) || !self.defs().carried.is_empty() {
            return self.move_with_ado(batch, reason, by);
        }
        self.move_at_once(batch, reason, by)
    }

    #[inline(never)]
    fn move_with_ado(&mut self, batch: &[Shift], reason: &str, by: Seat) -> Res<()> {
        let mut batch = if self.may_be_heard(core::CARDS_LEAVING) {
            self.announce_departure(batch, reason, by)?
        } else {
            batch.to_vec()
        };
        let cargo = self.cargo_of(&batch);
        let is_moving = |card: &mut CardId| batch.iter().any(|shift| shift.cards.contains(card));
        let cargo: Vec<Shift> = cargo
            .into_iter()
            .map(|mut shift| {
                shift.cards.retain(|card| !is_moving(card));
                shift
            })
            .collect();
        batch.retain(|shift| !shift.cards.is_empty());
        // A pile goes first, so that no skill finds it without its carrier.
        if !cargo.is_empty() {
            self.move_at_once(&cargo, "move", Seat::NOBODY)?;
        }
        self.move_at_once(&batch, reason, by)
    }

    fn move_at_once(&mut self, batch: &[Shift], reason: &str, by: Seat) -> Res<()> {
        let has_marks = self.table.has_card_vars() || !self.table.exposed.is_empty();
        // Everyone can follow cards that leave face up.
        let is_face_up = |shift: &Shift| shift.cards.iter().all(|card| self.table.exposed.contains(card));
        let is_in_the_open = has_marks && batch.iter().all(is_face_up);
        let marks = if has_marks { self.lift_marks(batch) } else { Vec::new() };
        for shift in batch {
            if !shift.to.seat.exists() && !self.defs().zones[shift.to.zone].shared {
                return fault(words::move_to_nobody());
            }
            if is_in_the_open {
                continue;
            }
            if self.table.has_facts() {
                self.charge_size(shift.cards.len() * self.table.seat_count * 4);
                self.table.single_out(&shift.cards, self.table.audience(shift.to), true);
            }
            if self.table.audience(shift.to) != Mask::ALL {
                self.lose_track(shift);
            }
        }
        let is_watched =
            self.observers.has_log() || self.program.logic.hears_moves || self.table.book.has_waits;
        let (mut legs, mut regranted, mut touched) = (Vec::new(), Mask::NONE, Mask::NONE);
        for shift in batch {
            if self.observers.counts_cards() && reason == "play" {
                self.observers.count_played(&self.table, &shift.cards);
            }
            if is_watched {
                self.add_legs(shift, &mut legs);
            }
            regranted = regranted.with(self.shift(shift));
            touched = touched.with(Mask::of(shift.to.seat));
        }
        let skills = if regranted == Mask::NONE { Vec::new() } else { self.recount_skills(regranted)? };
        if self.program.logic.has_treatments {
            let seats = self.table.seats().filter(|&seat| touched.without(regranted).has(seat));
            seats.into_iter().try_for_each(|seat| self.treat_cards(seat))?;
        }
        if !legs.is_empty() {
            self.tell_of(&legs, reason, by, &marks)?;
        }
        if skills.is_empty() { Ok(()) } else { self.tell_of_skills(&skills) }
    }

    #[inline(never)]
    fn tell_of(&mut self, legs: &[Leg], reason: &str, by: Seat, marks: &[(CardId, VarId)]) -> Res<()> {
        legs.iter().for_each(|leg| self.log_move(leg, reason, by));
        legs.iter().try_for_each(|leg| self.tell_skills(leg, reason, by, marks))
    }

    #[inline(never)]
    pub(super) fn add_legs(&self, shift: &Shift, legs: &mut Vec<Leg>) {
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
        if to.zone == core::HAND && self.observers.counts_cards() {
            self.observers.count_drawn(&self.table, to.seat, cards);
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
        if known.without(witnesses) != Mask::NONE && !self.table.exposed.contains(&card) {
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

    fn tell_skills(&mut self, leg: &Leg, reason: &str, by: Seat, marks: &[(CardId, VarId)]) -> Res<()> {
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
        let event = self.move_event(core::MOVE, leg, reason, by, marks)?;
        timings
            .into_iter()
            .try_for_each(|timing| if heard(self, timing) { self.fire(event, timing.0) } else { Ok(()) })
    }

    pub(super) fn move_event(
        &mut self,
        id: EventId,
        leg: &Leg,
        reason: &str,
        by: Seat,
        marks: &[(CardId, VarId)],
    ) -> Res<FrameId> {
        let cards: Cards = leg.cards.iter().map(|moved| moved.0).collect();
        let marks = marks.iter().copied().filter(|(card, _)| cards.ids.contains(card)).collect();
        let zone = self.defs().zones.name(leg.to.zone).into();
        let event = self.new_event(
            id,
            vec![cards.into(), leg.from.into(), leg.to.seat.into(), zone, reason.into(), by.into()],
        )?;
        let frame = self.events.get_mut(event)?;
        frame.origins = leg.cards.iter().map(|&(card, from)| (card, from.zone)).collect();
        frame.marks = marks;
        Ok(event)
    }

    /// Where seats have their own discard piles, a card goes to that of the seat that had it last.
    pub(super) fn discard(&mut self, cards: CardIds, by: Seat) -> Res<()> {
        let common = Place::shared(core::DISCARD);
        let Some(zone) = self.defs().own_discard else {
            return self.move_cards(&[Shift { cards, to: common, on_top: false }], "discard", by);
        };
        let mut batch: Vec<Shift> = Vec::new();
        for card in cards {
            let seat = self.table.state(card).holder;
            let to = if seat.exists() { Place { zone, seat } } else { common };
            match batch.iter_mut().find(|shift| shift.to == to) {
                Some(shift) => shift.cards.push(card),
                None => batch.push(Shift { cards: smallvec::smallvec![card], to, on_top: false }),
            }
        }
        self.move_cards(&batch, "discard", by)
    }

    pub(super) fn draw(&mut self, from: Place, to: Place, count: usize) -> Res<Cards> {
        if count == 0 || !(self.defs().zones[to.zone].shared || self.table.is_alive(to.seat)) {
            return Ok(Cards::default());
        }
        let is_own_draw = from == self.defs().deck_of(to.seat) && to.zone == core::HAND;
        let (count, from_bottom) = if is_own_draw && self.is_heard(core::DRAWING_CARDS, to.seat) {
            self.announce_draw(to.seat, count)?
        } else {
            (count, false)
        };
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
                    if self.is_heard(core::RESHUFFLED, self.table.cursor.turn) {
                        let event =
                            self.new_event(core::RESHUFFLE, vec![self.defs().zones.name(from.zone).into()])?;
                        self.fire(event, core::RESHUFFLED)?;
                    }
                }
            }
            if self.table.pile(from).len() < count {
                let event = self.new_event(core::SHORTAGE, vec![self.defs().zones.name(from.zone).into()])?;
                self.apply(Effect::Fire { event, timing: core::OUT_OF_CARDS })?;
            }
        }
        let pile = self.table.pile(from);
        let cards = if from_bottom {
            pile.iter().rev().take(count).copied().collect()
        } else {
            CardIds::from_slice(&pile[..count.min(pile.len())])
        };
        let mut shift = Shift { cards, to, on_top: false };
        let may_be_stopped = from != to && self.is_heard(core::CARDS_LEAVING, from.seat);
        self.move_cards(std::slice::from_ref(&shift), "draw", to.seat)?;
        if may_be_stopped {
            shift.cards.retain(|card| self.table.state(*card).place != from);
        }
        Ok(Cards { ids: shift.cards, place: None })
    }
}
