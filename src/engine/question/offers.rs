//! Building a question: each form and skill that a seat could answer with, and the cards for it.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::engine::{Flow, Res, fault};
use crate::model::combo::{self, Hand, Move};
use crate::model::defs::{
    Answer, CardId, CardIds, CardSet, CardSlot, Combination, Effect, Face, Form, FrameId, Id, KindId, Mask,
    Message, PartId, PartKind, Pattern, Seat, Selection, SkillId, Suit, Value, core,
};
use crate::model::diag::{Problem, words};

/// One way to answer.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    /// Gives the verb and the cards to pick.
    pub form: Arc<Form>,
    pub part: Option<PartId>,
    /// The form that wants a card played, when this is a way to supply one.
    pub wanted: Option<Arc<Form>>,
    /// What a conversion can make that is wanted.
    pub names: SmallVec<[KindId; 8]>,
    pub least: usize,
    pub most: usize,
    /// The cards to pick by name.
    pub open: CardIds,
    /// The cards to pick only by their zone.
    pub blind: CardIds,
    /// Cards that a narrowing took away, with its reason.
    pub barred: Vec<(CardIds, Arc<Message>)>,
    /// For a combination: the plays among `open`.
    pub moves: Vec<Move>,
    /// There were too many of those to list them all.
    pub more_moves: bool,
    /// The form's first narrowing was waived, which shows that the hand has no such card.
    pub lack: Option<Arc<Pattern>>,
    /// Some whole answer takes it up, or the search for one gave up.
    pub viable: bool,
}

impl Offer {
    /// The form that says what follows the cards.
    pub fn tail(&self) -> &Arc<Form> {
        self.wanted.as_ref().unwrap_or(&self.form)
    }

    pub fn slot(&self) -> Option<&CardSlot> {
        self.form.cards.as_ref()
    }

    pub fn combination(&self) -> Option<&Combination> {
        self.slot()?.combination.as_ref()
    }

    pub fn groups(&self) -> &[crate::model::defs::Str] {
        self.slot().map_or(&[], |slot| &slot.groups)
    }

    /// Whether any cards of the right number or shape will do, with nothing to follow that could be wrong.
    pub fn is_free_choice(&self) -> bool {
        let form = &self.form;
        let has_rules =
            self.wanted.is_some() || form.seats.is_some() || form.number.is_some() || form.check.is_some();
        !has_rules && self.slot().is_none_or(|slot| slot.spread.is_none())
    }

    pub fn cards_of(&self, play: &Move) -> impl Iterator<Item = CardId> {
        combo::bits(play.cards).map(|index| self.open[index])
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub number: u32,
    pub seat: Seat,
    pub prompt: Arc<Message>,
    /// Those that are not viable are kept, to tell a seat why not.
    pub offers: Vec<Offer>,
    pub may_pass: bool,
    /// A main action is always put, even when it is forced.
    pub main: bool,
    pub secret: bool,
    /// The event that it is about.
    pub event: Option<FrameId>,
    /// The skill that is asking.
    pub asker: Option<SkillId>,
}

impl Question {
    pub fn viable(&self) -> impl Iterator<Item = (usize, &Offer)> {
        self.offers.iter().enumerate().filter(|(_, offer)| offer.viable)
    }

    /// The offers that an answer, or the start of one, may be meant for.
    pub fn offers_for<'a>(&'a self, answer: &'a Answer) -> impl Iterator<Item = (usize, &'a Offer)> {
        let with_verb = self.offers.iter().enumerate().filter(|(_, offer)| offer.form.verb == answer.verb);
        with_verb.filter(|&(index, _)| answer.way.is_none_or(|way| way == self.way_of(index)))
    }

    /// The place of an offer among those with its verb, from 1.
    pub fn way_of(&self, index: usize) -> u16 {
        let verb = &self.offers[index].form.verb;
        self.offers[..=index].iter().filter(|offer| offer.form.verb == *verb).count() as u16
    }

    /// The offers that a bot may take up.
    pub fn for_bots(&self) -> impl Iterator<Item = (usize, &Offer)> {
        let picky = self.may_pass || self.viable().any(|(_, offer)| !offer.form.people_only);
        self.viable().filter(move |(_, offer)| !(picky && offer.form.people_only))
    }

    /// Whether the engine answers it, since the seat can only pass.
    pub fn is_forced(&self) -> bool {
        !self.has_choice() && !self.main
    }

    /// Whether it is a chance to respond with cards, so that being asked says something of a hand.
    pub fn is_window(&self) -> bool {
        let takes_cards = |offer: &Offer| offer.wanted.is_some() || offer.slot().is_some();
        !self.main && self.may_pass && self.offers.iter().any(takes_cards)
    }

    pub fn pass(&self) -> crate::model::defs::Picked {
        crate::model::defs::Picked { event: self.event, ..crate::model::defs::Picked::pass(self.seat) }
    }

    pub fn has_choice(&self) -> bool {
        self.viable().next().is_some()
    }
}

impl Flow {
    /// The offers for one of a script's forms. Skills in `failed` have had their chance.
    pub(in crate::engine) fn offer_form(
        &mut self,
        seat: Seat,
        form: &Arc<Form>,
        failed: &[SkillId],
        offers: &mut Vec<Offer>,
    ) -> Res<()> {
        let Some(pattern) = &form.playing else {
            offers.push(self.offer(seat, form.clone(), None)?);
            return Ok(());
        };
        let sees_hand = self.table.audience(self.table.place(core::HAND, seat)).has(seat);
        if !sees_hand
            && !self.table.hand(seat).iter().all(|&card| self.table.knows(seat, card))
            && !self.defs().semantics.has_shallow_search()
        {
            let problem = Problem::new(words::cannot_see_to_play(seat));
            return Err(problem.help(words::help_pick_unseen()).into());
        }
        let open =
            self.table.hand(seat).iter().copied().filter(|&card| self.table.matches(card, pattern)).collect();
        offers.push(Offer {
            wanted: Some(form.clone()),
            least: 1,
            most: 1,
            open,
            ..blank(form.clone(), None)
        });
        let program = self.program.clone();
        for id in self.abilities(seat) {
            let part = &program.logic.parts[id.index()];
            let PartKind::Conversion { makes } = &part.kind else { continue };
            let names: SmallVec<_> = makes
                .iter()
                .copied()
                .filter(|&kind| pattern.allows_kind(Face::new(kind, Suit::None, 0)))
                .collect();
            if !names.is_empty() && !failed.contains(&part.skill) && self.is_ready(id, seat, None)? {
                offers.push(Offer { wanted: Some(form.clone()), names, ..self.offer_part(id, seat, None)? });
            }
        }
        Ok(())
    }

    pub(in crate::engine) fn abilities(&self, seat: Seat) -> SmallVec<[PartId; 8]> {
        let logic = &self.program.logic;
        let own = self.table.book.skills(seat).flat_map(|skill| &logic.abilities[skill.index()]);
        let lent =
            logic.lent.iter().filter(|part| self.lender(logic.parts[part.index()].skill, seat).exists());
        own.chain(&logic.common).chain(lent).copied().collect()
    }

    pub(in crate::engine) fn offer_actions(&mut self, seat: Seat, offers: &mut Vec<Offer>) -> Res<()> {
        for id in self.abilities(seat) {
            if self.program.logic.parts[id.index()].kind == PartKind::Action
                && self.is_ready(id, seat, None)?
            {
                offers.push(self.offer_part(id, seat, None)?);
            }
        }
        Ok(())
    }

    pub(in crate::engine) fn offer_part(
        &mut self,
        id: PartId,
        seat: Seat,
        event: Option<FrameId>,
    ) -> Res<Offer> {
        let program = self.program.clone();
        let part = &program.logic.parts[id.index()];
        let Some(asks) = &part.asks else { return self.offer(seat, part.form.clone(), Some(id)) };
        match self.purely(|flow| flow.call(asks, &[seat.into(), event.map_or(Value::None, Value::Event)]))? {
            Value::Form(form) => {
                let mut form = Arc::unwrap_or_clone(form);
                form.verb = part.form.verb.clone();
                form.hint = form.hint.or_else(|| part.form.hint.clone());
                form.secret |= part.form.secret;
                self.offer(seat, Arc::new(form), Some(id))
            }
            other => self.blame(asks, words::asks_not_form(other.noun())),
        }
    }

    fn offer(&mut self, seat: Seat, form: Arc<Form>, part: Option<PartId>) -> Res<Offer> {
        let mut offer = blank(form.clone(), part);
        let Some(slot) = &form.cards else { return Ok(offer) };
        let mut pool = self.pool(seat, slot.from.as_ref());
        self.charge_size(pool.len() * (1 + slot.narrowings.len()) / 4);
        for (index, narrowing) in slot.narrowings.iter().enumerate() {
            let (kept, barred) = match &narrowing.keep {
                Selection::Matching(pattern) => split(&pool, |card| self.table.matches(card, pattern)),
                Selection::These(cards) => {
                    let set = CardSet::new(cards);
                    split(&pool, |card| set.contains(card))
                }
            };
            if !kept.is_empty() || !narrowing.if_able {
                pool = kept;
                if !barred.is_empty() {
                    offer.barred.push((barred, narrowing.reason.clone()));
                }
            } else if let (0, None, Selection::Matching(pattern)) = (index, &slot.from, &narrowing.keep) {
                offer.lack = Some(pattern.clone());
            }
        }
        if slot.face_up {
            self.apply(Effect::Reveal { cards: pool.clone(), to: Mask::of(seat) })?;
            pool.sort_unstable();
        }
        let table = &self.table;
        (offer.open, offer.blind) = match slot.from {
            None if self.defs().held.is_empty()
                && table.audience(table.place(core::HAND, seat)).has(seat) =>
            {
                (CardIds::from_slice(&pool), CardIds::new())
            }
            _ => split(&pool, |card| slot.face_up || table.audience(table.state(card).place).has(seat)),
        };
        (offer.least, offer.most) = if slot.groups.is_empty() {
            (slot.least, slot.most.min(pool.len()))
        } else {
            (pool.len(), pool.len())
        };
        if !offer.blind.is_empty() && (slot.combination.is_some() || !slot.groups.is_empty()) {
            return fault(words::cannot_see_to_arrange(seat));
        }
        if let Some(combination) = &slot.combination {
            if pool.len() > combo::HAND {
                return fault(words::too_many_to_combine(combo::HAND));
            }
            let to_beat = combination.to_beat.as_ref().map(|play| play.reading);
            offer.moves = self.combo_hand(&offer.open, combination.wild.as_deref()).moves(to_beat);
            self.charge_size(offer.moves.len());
            offer.more_moves = offer.moves.len() >= combo::MOST_MOVES / 2;
            offer
                .moves
                .retain(|play| (offer.least..=offer.most).contains(&(play.cards.count_ones() as usize)));
        }
        Ok(offer)
    }

    pub fn combo_hand(&self, cards: &[CardId], wild: Option<&Pattern>) -> Hand<'_> {
        let table = &self.table;
        Hand::new(
            &table.defs.shapes,
            cards.iter().map(|&card| (table.face(card), wild.is_some_and(|wild| table.matches(card, wild)))),
        )
    }

    /// A pattern chooses among the zones that it names, or else among those that are held.
    pub fn pool_zones(&self, from: Option<&Selection>) -> SmallVec<[crate::model::defs::ZoneId; 4]> {
        let (mut zones, defs) = (SmallVec::new(), self.defs());
        if let Some(Selection::Matching(pattern)) = from
            && pattern.reads().0
        {
            zones.extend(defs.zones.iter().map(|(zone, ..)| zone).filter(|&zone| pattern.names_zone(zone)));
        }
        if zones.is_empty() {
            zones.push(core::HAND);
            zones.extend(defs.held.iter().copied());
        }
        zones
    }

    fn pool(&self, seat: Seat, from: Option<&Selection>) -> CardIds {
        let pattern = match from {
            Some(Selection::These(cards)) => return cards.clone(),
            Some(Selection::Matching(pattern)) => Some(pattern),
            None => None,
        };
        let table = &self.table;
        let mut cards = CardIds::new();
        for zone in self.pool_zones(from) {
            cards.extend_from_slice(table.pile(table.place(zone, seat)));
        }
        if let Some(pattern) = pattern {
            cards.retain(|card| table.matches(*card, pattern));
        }
        cards
    }
}

/// The cards that pass a test, and those that do not.
fn split(cards: &[CardId], test: impl Fn(CardId) -> bool) -> (CardIds, CardIds) {
    let (mut passed, mut failed) = (CardIds::new(), CardIds::new());
    cards.iter().for_each(|&card| if test(card) { passed.push(card) } else { failed.push(card) });
    (passed, failed)
}

fn blank(form: Arc<Form>, part: Option<PartId>) -> Offer {
    Offer {
        form,
        part,
        wanted: None,
        names: SmallVec::new(),
        least: 0,
        most: 0,
        open: CardIds::new(),
        blind: CardIds::new(),
        barred: Vec::new(),
        moves: Vec::new(),
        more_moves: false,
        lack: None,
        viable: false,
    }
}
