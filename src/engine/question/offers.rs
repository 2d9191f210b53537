//! Building a question: each form and skill that a seat could answer with, and the cards for it.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::engine::{Flow, Res, fault};
use crate::model::combo::{self, Move};
use crate::model::defs::{
    Answer, CardId, CardIds, CardSet, CardSlot, Combination, Effect, Exposing, Face, Form, FrameId, Id,
    KindId, Mask, Message, Narrowing, PartId, PartKind, Pattern, Picked, Place, Seat, Selection, SkillId,
    Suit, Value, copy_of, core,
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
    /// A bit for each of the form's narrowings that was waived.
    pub waived: u64,
    /// For a combination: the plays among `open`.
    pub moves: Vec<Move>,
    /// There were too many of those to list them all.
    pub more_moves: bool,
    /// The form's first narrowing was waived, which shows that the hand has no such card.
    pub lack: Option<Arc<Pattern>>,
    /// Its part keeps a limit for each key of its answers.
    pub is_keyed: bool,
    /// The hidden cards that are exposed by taking it up.
    pub exposes: Exposing,
    /// It repeats an earlier offer with more exposed, for the answers that need that.
    pub is_fallback: bool,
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

    pub fn quotas(&self) -> &[crate::model::defs::Quota] {
        self.slot().map_or(&[], |slot| &slot.quotas)
    }

    /// Whether any cards of the right number or shape will do, with nothing to follow that could be wrong.
    pub fn is_free_choice(&self) -> bool {
        let form = &self.form;
        let has_rules = self.wanted.is_some()
            || form.seats.is_some()
            || form.target.is_some()
            || form.number.is_some()
            || form.check.is_some();
        !has_rules
            && !self.is_keyed
            && self.slot().is_none_or(|slot| slot.spread.is_none() && slot.quotas.is_empty())
    }

    /// Whether a script or a condition has a say in which answers take it up.
    pub fn consults_rules(&self) -> bool {
        let (form, tail) = (&self.form, self.tail());
        let judges_seats =
            |slot: &crate::model::defs::SeatSlot| slot.filter.is_some() || !slot.conditions.is_empty();
        form.check.is_some()
            || tail.check.is_some()
            || tail.aim.is_some()
            || tail.target.is_some()
            || tail.seats.as_ref().is_some_and(judges_seats)
    }

    pub fn purposes(&self) -> &[crate::model::defs::Str] {
        self.slot().map_or(&[], |slot| &slot.purposes)
    }

    pub fn cards_of(&self, play: &Move) -> impl Iterator<Item = CardId> {
        combo::bits(play.cards).map(|index| self.open[index])
    }
}

/// Private questions have numbers of their own from here on, so that they leave no gaps in the others'.
pub(super) const FIRST_PRIVATE: u32 = 1 << 30;

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub number: u32,
    /// Who is asked.
    pub seat: Seat,
    /// Whose answer it is: the same seat, unless that one controls another.
    pub actor: Seat,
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
    /// One with no offers yet.
    pub(super) fn new(seat: Seat, prompt: Arc<Message>) -> Self {
        Self {
            number: 0,
            seat,
            actor: seat,
            prompt,
            offers: Vec::new(),
            may_pass: false,
            main: false,
            secret: false,
            event: None,
            asker: None,
        }
    }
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

    /// Whether it asks which of its triggers a seat uses.
    pub fn offers_triggers(&self) -> bool {
        ["may_use_skill", "must_use_skill"].contains(&self.prompt.key.as_str())
            && self.offers.iter().all(|offer| offer.part.is_some())
    }

    /// Whether everyone may know who is being asked. Of most questions, that would tell what the seat holds or is.
    pub fn is_public(&self) -> bool {
        self.main || self.offers.iter().any(|offer| offer.form.is_open)
    }

    /// Whether it offers only hidden skills, so that no other seat may learn that it was put.
    pub fn is_private(&self) -> bool {
        self.number >= FIRST_PRIVATE
    }

    /// Whether it is a chance to respond with cards, so that being asked says something of a hand.
    pub fn is_window(&self) -> bool {
        let takes_cards = |offer: &Offer| offer.wanted.is_some() || offer.slot().is_some();
        !self.main && self.may_pass && self.offers.iter().any(takes_cards)
    }

    pub fn pass(&self) -> Arc<Picked> {
        Arc::new(Picked { event: self.event, ..Picked::pass(self.actor) })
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
            return self.offer(seat, offers.push_mut(blank(form.clone(), None)));
        };
        let sees_hand = self.table.audience(self.table.place(core::HAND, seat)).has(seat);
        if !sees_hand
            && !self.table.hand(seat).iter().all(|&card| self.table.knows(seat, card))
            && !self.defs().semantics.has_shallow_search()
        {
            let problem = Problem::new(words::cannot_see_to_play(seat));
            return Err(problem.help(words::help_pick_unseen()).into());
        }
        let offer = offers.push_mut(Offer {
            wanted: Some(form.clone()),
            least: 1,
            most: 1,
            ..blank(form.clone(), None)
        });
        offer.open.extend_from_slice(self.table.hand(seat));
        self.table.keep_matching(&mut offer.open, pattern);
        if !self.defs().playable.is_empty() {
            offer.open.extend(self.as_if_in_hand(seat, Some(pattern)));
        }
        let abilities = self.abilities(seat);
        if abilities.is_empty() {
            return Ok(());
        }
        let program = self.program.clone();
        for id in abilities {
            let part = &program.logic.parts[id.index()];
            let PartKind::Conversion { makes } = &part.kind else { continue };
            let names: SmallVec<_> = makes
                .iter()
                .copied()
                .filter(|&kind| pattern.allows_kind(Face::new(kind, Suit::None, 0)))
                .collect();
            if !names.is_empty() && !failed.contains(&part.skill) && self.is_on_offer(id, seat, None)? {
                offers.push(Offer { wanted: Some(form.clone()), names, ..self.offer_part(id, seat, None)? });
            }
        }
        Ok(())
    }

    /// The cards of a seat's playable zones that would fit a pattern if they were in its hand.
    #[cold]
    fn as_if_in_hand(&self, seat: Seat, pattern: Option<&Pattern>) -> CardIds {
        let table = &self.table;
        let cards = table.defs.playable.iter().flat_map(|&zone| table.pile(Place { zone, seat })).copied();
        cards
            .filter(|&card| pattern.is_none_or(|pattern| pattern.matches(table.face(card), Some(core::HAND))))
            .collect()
    }

    pub(in crate::engine) fn abilities(&self, seat: Seat) -> SmallVec<[PartId; 8]> {
        let logic = &self.program.logic;
        let mut all = SmallVec::new();
        for skill in self.table.book.skills(seat) {
            logic.abilities[skill.index()].iter().for_each(|&part| all.push(part));
        }
        logic.common.iter().for_each(|&part| all.push(part));
        for &part in &logic.lent {
            if self.lender(logic.parts[part.index()].skill, seat).exists() {
                all.push(part);
            }
        }
        all
    }

    pub(in crate::engine) fn offer_actions(&mut self, seat: Seat, offers: &mut Vec<Offer>) -> Res<()> {
        for id in self.abilities(seat) {
            if self.program.logic.parts[id.index()].kind == PartKind::Action
                && self.is_on_offer(id, seat, None)?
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
        let form = match &part.asks {
            None => part.form.clone(),
            Some(asks) => {
                let args = [seat.into(), event.map_or(Value::None, Value::Event)];
                let mut form = match self.purely(|flow| flow.call(asks, &args))? {
                    Value::Form(form) => Arc::unwrap_or_clone(form),
                    other => return self.blame(asks, words::asks_not_form(other.noun())),
                };
                form.verb = part.form.verb.clone();
                form.hint = form.hint.or_else(|| part.form.hint.clone());
                form.secret |= part.form.secret;
                Arc::new(form)
            }
        };
        let exposes = self.exposed_by(id, seat);
        let mut offer = Offer { is_keyed: part.limit_key.is_some(), exposes, ..blank(form, Some(id)) };
        if !program.defs.playable.is_empty()
            && matches!(part.kind, PartKind::Conversion { .. })
            && !part.discards
        {
            offer.open = match offer.slot().map(|slot| &slot.from) {
                Some(None) => self.as_if_in_hand(seat, None),
                Some(Some(from @ Selection::Matching(pattern)))
                    if self.pool_zones(Some(from)).contains(&core::HAND) =>
                {
                    self.as_if_in_hand(seat, Some(pattern))
                }
                _ => CardIds::new(),
            };
        }
        self.offer(seat, &mut offer)?;
        if part.discards && self.is_modified(program.defs.may_discard) {
            offer.open = self.discardable(seat, &offer.open)?.ids;
        }
        Ok(offer)
    }

    /// Takes from some cards those that a narrowing does not keep.
    fn narrow(&self, cards: &mut CardIds, narrowing: &Narrowing) {
        match &narrowing.keep {
            Selection::Matching(pattern) => self.table.keep_matching(cards, pattern),
            Selection::These(kept) => {
                let kept = CardSet::new(kept);
                cards.retain(|card| kept.contains(*card));
            }
        }
    }

    /// The reason of the narrowing that took a card off an offer, if one did.
    pub(in crate::engine) fn why_barred<'a>(
        &self,
        seat: Seat,
        offer: &'a Offer,
        card: CardId,
    ) -> Option<&'a Message> {
        let (slot, mut cards) =
            (offer.slot().filter(|_| offer.part.is_some() || offer.wanted.is_none())?, CardIds::new());
        self.pool(seat, slot.from.as_ref(), &mut cards);
        cards.retain(|other| *other == card);
        if cards.is_empty() {
            return None;
        }
        let in_force = slot.narrowings.iter().enumerate().filter(|(index, _)| offer.waived >> index & 1 == 0);
        for (_, narrowing) in in_force {
            self.narrow(&mut cards, narrowing);
            if cards.is_empty() {
                return Some(&narrowing.reason);
            }
        }
        None
    }

    /// Fills in the cards of an offer. Those that it has already are on offer too.
    fn offer(&mut self, seat: Seat, offer: &mut Offer) -> Res<()> {
        let Some(slot) = &offer.form.cards else { return Ok(()) };
        let pool = &mut offer.open;
        if pool.is_empty() {
            self.pool(seat, slot.from.as_ref(), pool);
        } else {
            let more = std::mem::take(pool);
            self.pool(seat, slot.from.as_ref(), pool);
            pool.retain(|card| !more.contains(card));
            pool.extend(more);
        }
        self.charge_size(pool.len() * (1 + slot.narrowings.len()) / 4);
        for (index, narrowing) in slot.narrowings.iter().enumerate() {
            let is_waived = narrowing.if_able
                && match &narrowing.keep {
                    Selection::Matching(pattern) => {
                        !pool.iter().any(|&card| self.table.matches(card, pattern))
                    }
                    Selection::These(kept) => {
                        let kept = CardSet::new(kept);
                        !pool.iter().any(|&card| kept.contains(card))
                    }
                };
            if !is_waived {
                self.narrow(pool, narrowing);
            } else {
                offer.waived |= 1 << index;
                if let (0, None, Selection::Matching(pattern)) = (index, &slot.from, &narrowing.keep) {
                    offer.lack = Some(pattern.clone());
                }
            }
        }
        let count = pool.len();
        let table = &self.table;
        let sees_all = slot.from.is_none()
            && table.defs.held.is_empty()
            && table.audience(Place { zone: core::HAND, seat }).has(seat);
        if slot.face_up {
            // `can_answer` only wonders, and shows nothing.
            if !self.mode.is_look_only() {
                let to = Mask::of(seat).with(Mask::of(table.book.answerer(seat, table.alive)));
                self.apply(Effect::Reveal { cards: pool.clone(), to })?;
            }
            pool.sort_unstable();
        } else if !sees_all {
            pool.retain(|&mut card| {
                let is_open = table.is_in_view(seat, card);
                if !is_open {
                    offer.blind.push(card);
                }
                is_open
            });
        }
        (offer.least, offer.most) =
            if slot.groups.is_empty() { (slot.least, slot.most.min(count)) } else { (count, count) };
        if !offer.blind.is_empty() && (slot.combination.is_some() || !slot.groups.is_empty()) {
            return fault(words::cannot_see_to_arrange(seat));
        }
        if let Some(combination) = &slot.combination {
            if count > combo::HAND {
                return fault(words::too_many_to_combine(combo::HAND));
            }
            let to_beat = combination.to_beat.as_ref().map(|play| play.reading);
            offer.moves = self.table.combo_hand(&offer.open, combination.wild.as_deref()).moves(to_beat);
            self.charge_size(offer.moves.len());
            offer.more_moves = offer.moves.len() >= combo::MOST_MOVES / 2;
            if offer.least > 1 || offer.most < count {
                offer
                    .moves
                    .retain(|play| (offer.least..=offer.most).contains(&(play.cards.count_ones() as usize)));
            }
        }
        Ok(())
    }

    /// A pattern chooses among the zones that it names, or else among those that are held.
    pub fn pool_zones(&self, from: Option<&Selection>) -> SmallVec<[crate::model::defs::ZoneId; 4]> {
        let (mut zones, defs) = (SmallVec::<[_; 4]>::new(), self.defs());
        if let Some(Selection::Matching(pattern)) = from {
            pattern.each_named_zone(&mut |zone| zones.push(zone));
            zones.sort_unstable();
            zones.dedup();
        }
        if zones.is_empty() {
            zones.push(core::HAND);
            zones.extend_from_slice(&defs.held);
        }
        zones
    }

    fn pool(&self, seat: Seat, from: Option<&Selection>, cards: &mut CardIds) {
        let table = &self.table;
        match from {
            Some(Selection::These(these)) => return cards.extend_from_slice(these),
            None if table.defs.held.is_empty() => return *cards = copy_of(table.hand(seat)),
            _ => {}
        }
        for zone in self.pool_zones(from) {
            cards.extend_from_slice(table.pile(table.place(zone, seat)));
        }
        if let Some(Selection::Matching(pattern)) = from {
            table.keep_matching(cards, pattern);
        }
    }
}

#[inline]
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
        waived: 0,
        moves: Vec::new(),
        more_moves: false,
        lack: None,
        is_keyed: false,
        exposes: Exposing::NOTHING,
        is_fallback: false,
        viable: false,
    }
}
