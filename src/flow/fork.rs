//! Forks: other worlds that one seat cannot tell from this one, for a bot to play on in.
//!
//! The cards that the viewer does not know are dealt again in the checkpoint, *before* the step is
//! replayed, so that nothing can leak through a script's variables. The replay keeps the answers and
//! outcomes that the viewer saw and draws the others afresh. A world counts only if the viewer
//! would have seen the same things happen in it.

use std::sync::Arc;

use super::chance::Outcome;
use super::{Flow, Given, Player, Program, Question, Res, Stop};
use crate::defs::{Answer, CardId, Family, Holder, Id, Picked, Place, Scope, Seat, Value, core};
use crate::table::{Rng, Table, fingerprint};

/// What the viewer saw of the step so far.
#[derive(Debug)]
struct Witness {
    viewer: Seat,
    /// By card: known at the question.
    known: Vec<bool>,
    /// By card: the last time in the step that the viewer lost track of it, counted from 1.
    glimpsed: Vec<usize>,
    signature: u64,
    question: (u32, u64),
}

/// The outcomes of chance in this step, kept so that it can be replayed in another world.
#[derive(Clone, Debug, Default)]
pub(super) struct Rig {
    outcomes: Vec<Outcome>,
    next: usize,
    /// While a fork is on its way to the question.
    witness: Option<Arc<Witness>>,
}

impl Rig {
    pub fn rewind(&mut self) {
        self.next = 0;
    }
}

/// Makes worlds for one seat at one question. It gives no way to look at the true one.
pub(crate) struct Forker {
    program: Arc<Program>,
    checkpoint: Table,
    given: Vec<Given>,
    outcomes: Vec<Outcome>,
    witness: Arc<Witness>,
}

impl Flow {
    /// `None` where no checkpoint is kept, as inside a fork.
    pub fn forker(&self, question: &Question) -> Option<Forker> {
        let checkpoint = self.session.checkpoint.clone()?;
        let mut replay = Flow::around(self.program.clone(), checkpoint.clone(), 0);
        replay.session.given = self.session.given.clone();
        replay.session.log = Some(Vec::new());
        let outcomes = self.session.rig.as_ref().map_or_else(Vec::new, |rig| rig.outcomes.clone());
        replay.session.rig = Some(Rig { outcomes, ..Rig::default() });
        let Err(Stop::Paused) = super::with_stack(|| replay.take_step()) else { return None };
        let viewer = question.seat;
        let mut glimpsed = vec![0; self.defs().cards.len()];
        for (at, (card, _)) in
            replay.step.glimpsed.iter().enumerate().filter(|(_, glimpse)| glimpse.1.has(viewer))
        {
            glimpsed[card.index()] = at + 1;
        }
        let known = self.defs().card_ids().map(|card| replay.table.knows(viewer, card)).collect();
        let witness = Witness {
            viewer,
            known,
            glimpsed,
            signature: replay.signature(viewer),
            question: (question.number, outline(question)),
        };
        let (given, outcomes) = (self.session.given.clone(), replay.session.rig.take()?.outcomes);
        Some(Forker {
            program: self.program.clone(),
            checkpoint,
            given,
            outcomes,
            witness: Arc::new(witness),
        })
    }

    /// A fingerprint of all that a seat has seen in this step and sees now.
    fn signature(&self, viewer: Seat) -> u64 {
        fn add(words: &mut Vec<u64>, value: &Value) {
            value.walk(&mut |value| match value {
                Value::Int(number) => words.push(*number as u64),
                Value::Bool(flag) => words.push((*flag).into()),
                Value::Seat(seat) => words.push(seat.index() as u64),
                Value::Seats(seats) => words.extend(seats.iter().map(|seat| seat.index() as u64)),
                Value::Text(text) => words.extend(text.bytes().map(u64::from)),
                Value::Card(Some(card)) if card.made => words.push(card.face.kind.0.into()),
                _ => {}
            });
        }
        let (table, mut words) = (&self.table, Vec::with_capacity(512));
        for entry in self.session.log.iter().flatten().filter(|entry| entry.audience.has(viewer)) {
            words.extend(entry.message.key.bytes().map(u64::from));
            entry.message.args.iter().for_each(|arg| add(&mut words, arg));
            words.extend(
                entry.cards.iter().map(|then| if then.2.has(viewer) { then.0.0.into() } else { u64::MAX }),
            );
        }
        for place in table.places() {
            words.extend(
                table.pile_for(viewer, place).ids.iter().map(|card| u64::from(card.0)).chain([u64::MAX]),
            );
        }
        for (holder, var) in
            variables(table).filter(|&(holder, var)| table.var_audience(holder, var).has(viewer))
        {
            add(&mut words, table.get(holder, var));
        }
        fingerprint(words)
    }

    /// At a fork's first new question, checks that the viewer has seen what it saw in truth.
    pub(super) fn arrive(&mut self, question: &Question) -> Res<()> {
        let Some(witness) = self.session.rig.as_mut().and_then(|rig| rig.witness.take()) else {
            return Ok(());
        };
        let (number, asked) = witness.question;
        let same = question.number < number || (question.number, outline(question)) == (number, asked);
        if !same || self.signature(witness.viewer) != witness.signature {
            return Err(Stop::Diverged);
        }
        self.session.log = None;
        Ok(())
    }

    fn witness(&self) -> Option<&Arc<Witness>> {
        self.session.rig.as_ref()?.witness.as_ref()
    }

    pub(super) fn earlier_outcome(&self) -> Option<Outcome> {
        self.session.rig.as_ref().and_then(|rig| rig.outcomes.get(rig.next)).cloned()
    }

    pub(super) fn note_outcome(&mut self, outcome: impl FnOnce() -> Outcome) {
        if let Some(rig) = &mut self.session.rig {
            match rig.outcomes.get_mut(rig.next) {
                Some(slot) => *slot = outcome(),
                None => rig.outcomes.push(outcome()),
            }
            rig.next += 1;
        }
    }

    /// Whether the viewer goes on to see where a card gets to from here, so that it must go there.
    pub(super) fn is_pinned(&self, card: CardId, since: usize) -> bool {
        self.witness().is_none_or(|witness| {
            witness.known[card.index()]
                || witness.glimpsed[card.index()] > since && !self.table.knows(witness.viewer, card)
        })
    }

    /// An answer that was given earlier in this step, with whatever a fork's viewer did not see of
    /// it drawn afresh.
    pub(super) fn recall(&mut self, question: &Question, index: usize) -> Res<Picked> {
        let given = self.session.given[index].clone();
        let Some(viewer) =
            self.witness().map(|witness| witness.viewer).filter(|&viewer| viewer != given.seat)
        else {
            return self.refit(question, &given);
        };
        let open = given.seen.has(viewer);
        let kept = |flow: &Self, card| flow.is_pinned(card, 0) && (open || !flow.table.knows(viewer, card));
        let all_kept = given.answer.cards.iter().all(|&card| kept(self, card));
        let mut rng = Rng::new(self.table.rng.next(), [0; 3]);
        let picked = if all_kept && (open || !given.answer.cards.is_empty()) {
            self.refit(question, &given)?
        } else if question.secret {
            self.sample(question, &mut rng)?
        } else {
            let offers = question.viable().filter(|(_, offer)| offer.form.verb == given.answer.verb);
            let mut pool: Vec<CardId> =
                offers.flat_map(|(_, offer)| offer.open.clone()).filter(|&card| !kept(self, card)).collect();
            pool.sort_unstable();
            pool.dedup();
            rng.shuffle(&mut pool);
            let mut answer = given.answer.clone();
            for card in answer.cards.iter_mut().filter(|card| !kept(self, **card)) {
                *card = pool.pop().ok_or(Stop::Diverged)?;
            }
            answer
                .groups
                .iter_mut()
                .for_each(|group| *group = rng.below(question.offers[0].groups().len().max(1)) as u8);
            self.refit(question, &Given { answer, ..given })?
        };
        self.session.given[index].answer = picked.answer.clone();
        Ok(picked)
    }
}

fn variables(table: &Table) -> impl Iterator<Item = (Holder, crate::defs::VarId)> {
    table.defs.vars.iter().flat_map(|(var, _, def)| {
        let seats = table.seats().filter(|_| def.scope == Scope::Seat).map(Holder::Seat);
        seats.chain((def.scope == Scope::Table).then_some(Holder::Table)).map(move |holder| (holder, var))
    })
}

fn outline(question: &Question) -> u64 {
    let offers = question.viable().flat_map(|(index, offer)| {
        [index as u64, offer.blind.len() as u64]
            .into_iter()
            .chain(offer.open.iter().map(|card| card.0.into()))
    });
    fingerprint(
        offers.chain(question.prompt.key.bytes().map(u64::from)).chain([question.seat.index() as u64]),
    )
}

impl Forker {
    /// The world with this number, at the start of the step. Playing it may end in `Stop::Diverged`.
    /// With an answer, the viewer gives it at the question, and `players` play on.
    pub fn world(
        &self,
        number: u64,
        answer: Option<&Answer>,
        players: &[Option<Arc<dyn Player>>],
    ) -> Res<Flow> {
        let mut table = self.checkpoint.clone();
        table.rng = Rng::new(number, [1, 0, 0]);
        self.deal_again(&mut table)?;
        let viewer = self.witness.viewer;
        for (holder, var) in variables(&self.checkpoint)
            .filter(|&(holder, var)| !self.checkpoint.var_audience(holder, var).has(viewer))
        {
            table.set(holder, var, self.checkpoint.defs.vars[var].slot.value.clone());
        }
        let mut flow = Flow::around(self.program.clone(), table, number);
        flow.table.seats().try_for_each(|seat| flow.refresh(seat))?;
        flow.step.worked = false;
        let session = &mut *flow.session;
        session.players.iter_mut().zip(players).for_each(|(seat, player)| seat.clone_from(player));
        session.given = self.given.clone();
        session.early.extend(answer.map(|answer| (self.witness.question.0, answer.clone())));
        session.log = Some(Vec::new());
        session.rig =
            Some(Rig { outcomes: self.outcomes.clone(), next: 0, witness: Some(self.witness.clone()) });
        Ok(flow)
    }

    /// Deals from a sorted pool into sorted places, so that the truth leaves no trace in the result.
    fn deal_again(&self, table: &mut Table) -> Res<()> {
        let witness = &self.witness;
        let unknown = |card: &CardId| !witness.known[card.index()] && witness.glimpsed[card.index()] == 0;
        let mut slots = Vec::new();
        for place in table.places() {
            if !table.defs.zones[place.zone].ordered && !table.audience(place).has(witness.viewer) {
                let mut pile = table.pile(place).clone();
                pile.sort_unstable_by_key(|card| {
                    if unknown(card) { (1, table.state(*card).known.0) } else { (0, card.0.into()) }
                });
                table.reorder(place, pile);
            }
            slots.extend(table.pile(place).iter().copied().filter(unknown));
        }
        let (defs, lacks) = (table.defs.clone(), table.lacks.clone());
        let lacking =
            |place: Place| lacks.iter().filter(move |lack| place == Place { zone: core::HAND, seat: lack.0 });
        slots.sort_by_key(|&card| std::cmp::Reverse(lacking(table.state(card).place).count()));
        let mut pairs = Vec::with_capacity(slots.len());
        for family in [Family::Card, Family::Hero, Family::Role] {
            let mut pool: Vec<CardId> =
                defs.card_ids().filter(|card| unknown(card) && defs.family(*card) == family).collect();
            table.rng.shuffle(&mut pool);
            for &slot in slots.iter().filter(|&&card| defs.family(card) == family) {
                let place = table.state(slot).place;
                let fits = |card: &CardId| {
                    !lacking(place).any(|lack| lack.1.matches(defs.cards[card.index()], Some(place.zone)))
                };
                let at = pool.iter().rposition(fits).ok_or(Stop::Diverged)?;
                pairs.push((slot, pool.remove(at)));
                if at < pool.len() {
                    // The cards that were passed over must not all wait at the end for the next hand.
                    table.rng.shuffle(&mut pool);
                }
            }
        }
        table.exchange(&pairs);
        Ok(())
    }
}
