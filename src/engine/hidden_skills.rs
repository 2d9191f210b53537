//! The skills of a card that lies hidden, such as a hero that has not been revealed. They do nothing
//! by themselves. Their owner is offered them wherever they would matter, and using one exposes the card.

use std::sync::Arc;

use super::{Flow, Offer, Question, Res};
use crate::model::defs::{
    CardId, CardIds, Effect, EventId, Exposing, FrameId, Id, Mask, Nature, PartId, PartKind, Picked, Seat,
    Value, core,
};

/// An offer that was turned down, and is not made again within the same event.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Declined {
    card: CardId,
    query: EventId,
    event: Option<FrameId>,
}

impl Flow {
    pub(super) fn expose(&mut self, cards: &[CardId]) -> Res<()> {
        self.charge_size(cards.len() * self.table.exposed.len() / 16);
        if self.table.has_facts() {
            self.table.single_out(cards, Mask::ALL, false);
        }
        let woken: CardIds = cards.iter().copied().filter(|&card| self.table.hides_skills(card)).collect();
        for &card in cards {
            self.table.set_known(card, Mask::ALL);
            if !self.table.exposed.contains(&card) {
                self.table.exposed.push(card);
            }
        }
        let seats = self.refresh_holders(&woken)?;
        for seat in self.table.ring(self.table.cursor.turn).filter(|&seat| seats.has(seat)) {
            let own = woken.iter().copied().filter(|&card| self.table.state(card).place.seat == seat);
            let event = self.new_event(core::EXPOSURE, vec![seat.into(), Value::Cards(own.collect())])?;
            self.fire(event, core::CARDS_EXPOSED)?;
        }
        Ok(())
    }

    /// Brings up to date the skills of those who have these cards where they can be hidden.
    pub(super) fn refresh_holders(&mut self, cards: &[CardId]) -> Res<Mask> {
        let places = cards.iter().map(|&card| self.table.state(card).place);
        let seats: Mask = places
            .filter(|place| self.defs().zones[place.zone].hides_skills)
            .map(|place| place.seat)
            .collect();
        self.table.seats().filter(|&seat| seats.has(seat)).try_for_each(|seat| self.refresh(seat))?;
        Ok(seats)
    }

    /// Exposes the cards that an answer relies on.
    #[inline]
    pub(super) fn expose_for(&mut self, picked: &Picked) -> Res<()> {
        if picked.exposes.is_empty() {
            return Ok(());
        }
        self.apply(Effect::Expose { cards: picked.exposes.cards().collect() }).map(drop)
    }

    fn may_expose(&mut self, seat: Seat, card: CardId) -> Res<bool> {
        let fields = vec![seat.into(), self.table.card(card).into(), true.into()];
        let query = self.defs().may_expose;
        Ok(self.looking(None, |flow| flow.query(query, fields))?.is_true())
    }

    /// What a seat would expose by using a part.
    #[inline]
    pub(super) fn exposed_by(&self, id: PartId, seat: Seat) -> Exposing {
        if !self.table.book.hiding().has(seat) {
            return Exposing::NOTHING;
        }
        let part = &self.program.logic.parts[id.index()];
        let card = self.table.book.card_to_expose(seat, part.skill).filter(|_| !part.lent && !part.silent);
        card.map_or(Exposing::NOTHING, Exposing::of)
    }

    /// Whether a part is ready, or would be if its owner exposed the card that gives it.
    #[inline]
    pub(super) fn is_on_offer(&mut self, id: PartId, seat: Seat, event: Option<FrameId>) -> Res<bool> {
        let exposes = self.exposed_by(id, seat);
        let Some(card) = exposes.cards().next() else { return self.is_ready(id, seat, event) };
        if !self.supposing(exposes, |flow| flow.is_ready(id, seat, event))? {
            return Ok(false);
        }
        let is_allowed = self.may_expose(seat, card)?;
        if !is_allowed {
            self.trace_passed_over(id, seat, super::skills::Hindrance::Hidden);
        }
        Ok(is_allowed)
    }

    /// Adds each offer again for each hidden card, or two, whose modifiers may allow more answers to it.
    pub(super) fn add_exposing_offers(&mut self, seat: Seat, offers: &mut Vec<Offer>) -> Res<()> {
        let logic = &self.program.logic;
        let held = self.table.book.held(seat).iter();
        let modifying = held.filter(|held| held.is_hidden && logic.modifies[held.skill.index()]);
        let mut cards: CardIds = modifying.filter_map(|held| held.card).collect();
        cards.dedup();
        let mut allowed = CardIds::new();
        for card in cards {
            if self.may_expose(seat, card)? {
                allowed.push(card);
            }
        }
        let singles = allowed.iter().map(|&card| vec![card]);
        let pairs = allowed
            .iter()
            .enumerate()
            .flat_map(|(at, &one)| allowed[at + 1..].iter().map(move |&other| vec![one, other]));
        let plain = offers.len();
        for more in singles.chain(pairs) {
            for index in 0..plain {
                let offer = &offers[index];
                let exposes = more.iter().try_fold(offer.exposes, |exposes, &card| exposes.and(card));
                if let Some(exposes) = exposes.filter(|_| offer.consults_rules()) {
                    offers.push(Offer { exposes, is_fallback: true, ..offer.clone() });
                }
            }
        }
        Ok(())
    }

    /// Whether an answer to a fallback would be just as legal with less exposed.
    pub(super) fn exposes_needlessly(&mut self, question: &Question, picked: &Picked) -> Res<bool> {
        let own = &question.offers[picked.offer];
        for (index, offer) in question.viable().take_while(|&(index, _)| index < picked.offer) {
            let is_less = offer.exposes.cards().all(|card| own.exposes.has(card));
            if is_less
                && offer.part == own.part
                && Arc::ptr_eq(&offer.form, &own.form)
                && self.validate_offer(question, index, &picked.answer)?.is_ok()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Before the rules act on a query, lets each seat expose a card whose modifier would change it.
    pub(super) fn offer_modifiers(&mut self, id: EventId, fields: &[Value]) -> Res<()> {
        let program = self.program.clone();
        let Nature::Query(query) = &program.defs.events[id].nature else { return Ok(()) };
        for &part in query.timings.iter().flat_map(|timing| &program.logic.listeners[timing.index()]) {
            let skill = program.logic.parts[part.index()].skill;
            let seats = Mask(self.table.book.owners(skill).0 & self.table.book.hiding().0);
            for seat in self.table.ring(self.table.cursor.turn).filter(|&seat| seats.has(seat)) {
                let held =
                    self.table.book.held(seat).iter().filter(|held| held.skill == skill && held.is_hidden);
                for card in held.filter_map(|held| held.card).collect::<CardIds>() {
                    self.offer_modifier(part, card, id, fields)?;
                }
            }
        }
        Ok(())
    }

    fn offer_modifier(&mut self, part: PartId, card: CardId, query: EventId, fields: &[Value]) -> Res<()> {
        let declined = Declined { card, query, event: self.events.innermost() };
        if self.events.declined.contains(&declined) || !self.table.hides_skills(card) {
            return Ok(());
        }
        let (seat, exposes) = (self.table.state(card).place.seat, Exposing::of(card));
        let value = |flow: &mut Self| flow.purely(|flow| flow.query(query, fields.to_vec()));
        if value(self)? == self.supposing(exposes, value)? || !self.may_expose(seat, card)? {
            return Ok(());
        }
        let offer = Offer { exposes, ..self.offer_part(part, seat, declined.event)? };
        let picked = self.put_skills(seat, vec![offer], declined.event, false)?;
        if picked.answer.is_pass() {
            self.events.declined.push(declined);
            return Ok(());
        }
        self.announce_skill(seat, self.program.logic.parts[part.index()].skill, &[])?;
        self.expose_for(&picked)
    }

    /// How many times a seat's modifier counts: once for each exposed card that gives it.
    #[inline]
    pub(super) fn copies_of(&self, id: PartId, seat: Seat) -> usize {
        if self.table.exposed.is_empty() && self.mode.supposed().is_empty() {
            return 1;
        }
        let (table, part) = (&self.table, &self.program.logic.parts[id.index()]);
        let cards =
            table.book.held(seat).iter().filter(|held| held.skill == part.skill).filter_map(|held| held.card);
        let works = |&card: &CardId| {
            table.defs.zones[table.state(card).place.zone].hides_skills
                && (!table.hides_skills(card) || self.mode.supposed().has(card))
        };
        if matches!(part.kind, PartKind::Modifier { .. }) { cards.filter(works).count().max(1) } else { 1 }
    }
}
