//! What comes with a move of cards: a chance to stop it, the marks that it ends, and the piles that follow a card.

use super::{Flow, Res};
use crate::model::defs::{CardId, CardIds, Cards, Family, Holder, Id, Place, Seat, Shift, VarId, core};

impl Flow {
    /// Announces a batch before it moves, and gives what is still to move. A card that a skill has
    /// moved meanwhile stays where that put it.
    pub(super) fn announce_departure(&mut self, batch: &[Shift], reason: &str, by: Seat) -> Res<Vec<Shift>> {
        let origins = |flow: &Self, shift: &Shift| -> Vec<Place> {
            shift.cards.iter().map(|&card| flow.table.state(card).place).collect()
        };
        let before: Vec<Vec<Place>> = batch.iter().map(|shift| origins(self, shift)).collect();
        let (outer, mut stopped) = (self.events.departing.len(), Vec::new());
        let mut legs = Vec::new();
        batch.iter().for_each(|shift| self.add_legs(shift, &mut legs));
        for leg in &mut legs {
            leg.cards.retain(|(card, _)| {
                !self.events.departing[..outer].contains(card) && self.defs().family(*card) == Family::Card
            });
            self.events.departing.extend(leg.cards.iter().map(|(card, _)| card));
        }
        for leg in legs.iter().filter(|leg| !leg.cards.is_empty()) {
            if self.is_heard(core::CARDS_LEAVING, leg.from) {
                let event = self.move_event(core::DEPARTURE, leg, reason, by, &[])?;
                self.fire(event, core::CARDS_LEAVING)?;
                if self.frame(event)?.cancelled {
                    stopped.extend(leg.cards.iter().map(|&(card, _)| card));
                }
            }
        }
        self.events.departing.truncate(outer);
        let rest = |(shift, places): (&Shift, &Vec<Place>)| {
            let stays = |(card, place): &(&CardId, &Place)| {
                self.table.state(**card).place == **place && !stopped.contains(card)
            };
            Shift {
                cards: shift.cards.iter().zip(places).filter(stays).map(|(&card, _)| card).collect(),
                ..*shift
            }
        };
        Ok(batch.iter().zip(&before).map(rest).collect())
    }

    /// Ends what the cards of a batch had only while they stayed, and gives those variables. In a
    /// zone that keeps faces, a card keeps them until it moves on.
    pub(super) fn lift_marks(&mut self, batch: &[Shift]) -> Vec<(CardId, VarId)> {
        let mut marks = Vec::new();
        for shift in batch {
            for &card in &shift.cards {
                if self.table.state(card).place == shift.to {
                    continue;
                }
                self.table.exposed.retain(|&other| other != card);
                let first = marks.len();
                marks.extend(self.table.fleeting_vars(card).map(|var| (card, var)));
                for &(_, var) in &marks[first..] {
                    if !self.defs().zones[shift.to.zone].keeps_faces {
                        let default = self.defs().vars[var].slot.value.clone();
                        self.table.set(Holder::Card(card), var, default);
                    }
                }
            }
        }
        marks
    }

    /// For a batch that has yet to move: the piles that its cards carry, each with where it is to go.
    pub(super) fn cargo_of(&self, batch: &[Shift]) -> Vec<Shift> {
        let (defs, mut cargo) = (self.defs(), Vec::new());
        for (shift, &card) in batch.iter().flat_map(|shift| shift.cards.iter().map(move |card| (shift, card)))
        {
            let from = self.table.state(card).place;
            if from == shift.to || !defs.zones[from.zone].grants {
                continue;
            }
            for &zone in defs
                .carried
                .iter()
                .filter(|&&zone| defs.zones[zone].carrier == Some(defs.cards[card.index()].kind))
            {
                let cards = CardIds::from_slice(self.table.pile(Place { zone, seat: from.seat }));
                let to = if defs.zones[shift.to.zone].grants {
                    Place { zone, seat: shift.to.seat }
                } else {
                    Place::shared(core::DISCARD)
                };
                if !cards.is_empty() {
                    cargo.push(Shift { cards, to, on_top: false });
                }
            }
        }
        cargo
    }

    /// Lets skills change a seat's draw from the deck. Gives how many it draws, and whether from the bottom.
    pub(super) fn announce_draw(&mut self, seat: Seat, count: usize) -> Res<(usize, bool)> {
        let event = self.new_event(core::CARD_DRAW, vec![seat.into(), count.into(), false.into()])?;
        self.fire(event, core::DRAWING_CARDS)?;
        let frame = self.frame(event)?;
        let count = if frame.cancelled { 0 } else { frame.fields[1].int().max(0) as usize };
        Ok((count, frame.fields[2].is_true()))
    }

    /// Those of some cards that a seat may discard.
    pub fn discardable(&mut self, seat: Seat, cards: &[CardId]) -> Res<Cards> {
        let (query, mut allowed) = (self.defs().may_discard, Cards::default());
        let is_free = !self.is_modified(query) || !self.table.is_alive(seat);
        for &card in cards {
            let fields = |flow: &Self| vec![seat.into(), flow.table.card(card).into(), true.into()];
            if is_free || self.looking(None, |flow| flow.query(query, fields(flow)))?.is_true() {
                allowed.ids.push(card);
            }
        }
        Ok(allowed)
    }
}
