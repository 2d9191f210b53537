//! Forks: other worlds that one seat cannot tell from this one, for a bot to play on in.
//!
//! The cards that the viewer does not know are dealt again in the checkpoint, *before* the step is
//! replayed, so that nothing can leak through a script's variables. The replay keeps what the viewer saw
//! and draws the rest afresh. A world counts only if the viewer would have seen the same things
//! happen in it.

mod past;
mod recall;
mod samples;
mod witness;

use std::sync::Arc;

use super::chance::Chance;
use super::runaways::Watchdog;
use crate::engine::{Flow, Given, Player, Program, Question, Res, Stop};
use crate::model::defs::{Answer, CardId, CardIds, CardSet, Holder, Id, Mask, Place, Seat, core};
use crate::model::table::{Rng, Table};
pub(super) use past::RecentSteps;
pub(crate) use past::Stretch;
pub(crate) use samples::Samples;
use witness::Witness;

/// How a shuffle came out.
#[derive(Clone, Debug)]
struct Shuffled {
    place: Place,
    order: CardIds,
    /// How many glimpses the step had had by then.
    glimpses: usize,
}

/// A game has a tape only while it replays a step in order to make a fork, or as one.
#[derive(Clone, Default)]
pub(super) struct ForkState {
    tape: Option<ChanceTape>,
    weighing: Option<past::Weighing>,
}

/// The shuffles of a step: noted as the true one is replayed, and read as a fork replays it.
#[derive(Clone, Default)]
struct ChanceTape {
    shuffles: Arc<Vec<Shuffled>>,
    next_shuffle: usize,
    /// While a fork is on its way to the question.
    witness: Option<Arc<Witness>>,
    /// In how many of four guesses this world follows the clues. Some worlds must, to have a chance
    /// of fitting what was seen, and some must not, since a clue may be about something else.
    trust: usize,
    next_number: usize,
}

/// Makes worlds for one seat at one question. It gives no way to look at the true one.
pub(crate) struct Forker {
    program: Arc<Program>,
    checkpoint: Table,
    given: Vec<Given>,
    shuffles: Arc<Vec<Shuffled>>,
    witness: Arc<Witness>,
    watchdog: Watchdog,
    /// With none, hidden variables are at their defaults.
    samples: Option<Arc<Samples>>,
}

/// Puts the cards of each pile that has no order, and that the viewer cannot see, in that of their ids.
fn sort_hidden_piles(table: &mut Table, viewer: Seat) {
    for place in table.places() {
        if !table.defs.zones[place.zone].ordered && !table.audience(place).has(viewer) {
            let mut pile = table.pile(place).clone();
            pile.sort_unstable();
            table.reorder(place, pile);
        }
    }
}

impl Flow {
    /// `None` where no checkpoint is kept, as inside a fork.
    pub fn forker(&self, question: &Question) -> Option<Forker> {
        let checkpoint = self.checkpoint()?.clone();
        let mut replay = Flow::around(self.program.clone(), checkpoint.clone(), 0);
        replay.tape.set_given(self.tape.given().to_vec());
        replay.chance = self.chance.for_replay();
        replay.observers.keep_log();
        replay.fork.tape = Some(ChanceTape::default());
        let Err(Stop::Paused) = super::with_stack(|| replay.take_step()) else { return None };
        let witness = Witness::new(&replay, &checkpoint, question);
        let mut shuffles = Arc::unwrap_or_clone(replay.fork.tape.take()?.shuffles);
        for shuffled in &mut shuffles {
            let place = shuffled.place;
            // Seeing a card that still lies in a bag does not tell where in the bag it is.
            if !self.defs().zones[place.zone].ordered && !self.table.audience(place).has(question.seat) {
                let lies_there = |card: &&mut CardId| replay.table.state(**card).place == place;
                shuffled.order.iter_mut().filter(lies_there).for_each(|card| *card = CardId::HIDDEN);
            }
        }
        let is_known = |given: &&Given| given.seat == question.seat || given.seen != Mask::NONE;
        Some(Forker {
            program: self.program.clone(),
            checkpoint,
            given: self.tape.given().iter().filter(is_known).cloned().collect(),
            shuffles: Arc::new(shuffles),
            witness: Arc::new(witness),
            watchdog: self.watchdog.for_fork(),
            samples: None,
        })
    }

    /// At a fork's first new question, checks that the viewer has seen what it saw in truth.
    pub(in crate::engine) fn arrive(&mut self, question: &Question) -> Res<()> {
        let Some(witness) = self.witness().cloned() else { return Ok(()) };
        self.fork.tape = None;
        let same = question.number < witness.question && !witness.is_private
            || question.number == witness.question && self.outline(question) == witness.outline;
        if !same || self.signature(witness.viewer) != witness.signature {
            return Err(Stop::Diverged);
        }
        self.observers.drop_log();
        Ok(())
    }

    pub(in crate::engine) fn witness(&self) -> Option<&Arc<Witness>> {
        self.fork.tape.as_ref()?.witness.as_ref()
    }

    pub(in crate::engine) fn note_shuffle(&mut self, place: Place, order: &[CardId]) {
        let Some(tape) = &mut self.fork.tape else { return };
        if tape.witness.is_none() {
            Arc::make_mut(&mut tape.shuffles).push(Shuffled {
                place,
                order: order.into(),
                glimpses: self.glimpses.count(),
            });
        }
        tape.next_shuffle += 1;
    }

    /// In a fork: for each place in a shuffle of these cards, the one that the viewer went on to see there.
    pub(in crate::engine) fn seen_of_shuffle(&self, cards: &[CardId]) -> Option<Vec<Option<CardId>>> {
        let (tape, witness) = (self.fork.tape.as_ref()?, self.witness()?);
        let earlier =
            tape.shuffles.get(tape.next_shuffle).filter(|earlier| earlier.order.len() == cards.len())?;
        let here = CardSet::new(cards);
        let is_seen = |card: CardId| {
            witness.known[card.index()]
                || witness.glimpsed[card.index()] > earlier.glimpses
                    && !self.table.knows(witness.viewer, card)
        };
        Some(
            earlier
                .order
                .iter()
                .map(|&card| Some(card).filter(|&card| here.contains(card) && is_seen(card)))
                .collect(),
        )
    }

    /// Whether a fork's next guess at something unseen is to follow the clues.
    pub(in crate::engine) fn follows_clues(&mut self) -> bool {
        let trust = self.fork.tape.as_ref().map_or(0, |tape| tape.trust);
        trust > 0 && self.table.rng.below(4) < trust
    }

    /// In a fork, perhaps the first of these cards that the viewer saw anything happen to.
    pub(in crate::engine) fn suspected_card(&mut self, cards: &[CardId]) -> Option<CardId> {
        let clue =
            self.witness()?.clues.cards.iter().copied().find(|card| cards.binary_search(card).is_ok())?;
        self.follows_clues().then_some(clue)
    }

    /// In a fork, perhaps the next number in this range that the viewer saw.
    pub(in crate::engine) fn suspected_number(&mut self, least: i64, most: i64) -> Option<i64> {
        let witness = self.witness()?.clone();
        let first = self.fork.tape.as_ref()?.next_number;
        let mut numbers = witness.clues.numbers.iter().enumerate().skip(first);
        let (at, &number) =
            numbers.find(|(_, number)| (least..=most).contains(number)).filter(|_| self.follows_clues())?;
        self.fork.tape.as_mut()?.next_number = at + 1;
        Some(number)
    }
}

impl Forker {
    pub fn with_samples(self, samples: Arc<Samples>) -> Self {
        Self { samples: Some(samples), ..self }
    }

    /// The table of the world with this number, and what each unknown card has become in it.
    fn imagine(&self, number: u64) -> Res<(Table, Vec<(CardId, CardId)>)> {
        let mut table = self.checkpoint.clone();
        table.rng = Rng::new(number, [1, 0, 0]);
        let pairs = self.deal_again(&mut table)?;
        self.forget_variables(&mut table);
        if let Some(samples) = &self.samples {
            samples.fill(&mut table, self.witness.viewer);
        }
        self.blur_history(&mut table);
        Ok((table, pairs))
    }

    fn blur_history(&self, Table { history, rng, defs, .. }: &mut Table) {
        history.blur(self.witness.viewer, |card| {
            let kin: Vec<CardId> =
                defs.card_ids().filter(|&other| defs.back(other) == defs.back(card)).collect();
            let other = kin[rng.below(kin.len())];
            (other, defs.cards[other.index()])
        });
    }

    /// The world with this number, at the start of the step. Playing it may end in `Stop::Diverged`.
    /// With an answer, the viewer gives it at the question, and `players` play on.
    pub fn world(
        &self,
        number: u64,
        answer: Option<&Answer>,
        players: &[Option<Arc<dyn Player>>],
    ) -> Res<Flow> {
        let (mut table, _) = self.imagine(number)?;
        let trust = [4, 4, 2, 0][table.rng.below(4)];
        let mut flow = Flow::around(self.program.clone(), table, number);
        flow.table.seats().try_for_each(|seat| flow.refresh(seat))?;
        flow.fuel.forget_work();
        flow.players.seat(players.iter().cloned());
        flow.tape.set_given(self.given.clone());
        if let Some(answer) = answer {
            flow.tape.answer(self.witness.question, answer.clone());
        }
        flow.observers.keep_log();
        flow.watchdog = self.watchdog.clone();
        flow.fork.tape = Some(ChanceTape {
            shuffles: self.shuffles.clone(),
            witness: Some(self.witness.clone()),
            trust,
            ..ChanceTape::default()
        });
        Ok(flow)
    }

    /// The same world as a game of its own, which can be paused and forked like a true one. It is
    /// `None` if the world does not fit what the viewer saw.
    pub fn lasting_world(&self, number: u64) -> Option<Flow> {
        let mut world = self.world(number, None, &[]).ok()?;
        let mut start = (*world.table).clone();
        start.rng = Rng::new(number, [1, 1, 0]);
        world.chance = Chance::keeping();
        let is_paused = matches!(world.run(|_| true), Err(Stop::Paused));
        world.step_again(start).ok().filter(|_| is_paused)
    }

    /// Puts back to its default each variable that the viewer does not see. Where one that it sees
    /// holds an unknown card, it gets any other, since neither its face nor its place is known.
    fn forget_variables(&self, table: &mut Table) {
        let (witness, defs) = (&self.witness, table.defs.clone());
        let mut unknown: Vec<CardId> = Vec::new();
        for (holder, var) in table.variables().collect::<Vec<_>>() {
            let is_seen = table.var_audience(holder, var).has(witness.viewer)
                || matches!(holder, Holder::Card(_)) && witness.card_vars.contains(&(holder, var));
            if !is_seen {
                table.set(holder, var, defs.vars[var].slot.value.clone());
            }
        }
        for (holder, var) in table.variables().collect::<Vec<_>>() {
            let mut holds_unknown = false;
            table.get(holder, var).each_card(&mut |card| holds_unknown |= witness.never_knew(card));
            if !holds_unknown {
                continue;
            }
            let mut rng = Rng::new(table.rng.next(), [0; 3]);
            let mut swap = |card: CardId| {
                if !witness.never_knew(card) {
                    return None;
                }
                let is_kin = |other: &CardId| defs.back(*other) == defs.back(card);
                if !unknown.iter().any(is_kin) {
                    unknown = defs.card_ids().filter(|other| witness.never_knew(*other)).collect();
                    rng.shuffle(&mut unknown);
                }
                let other = unknown.remove(unknown.iter().rposition(is_kin)?);
                Some((other, table.face(other)))
            };
            let value = table.get(holder, var).with_cards_swapped(&mut swap);
            table.set(holder, var, value);
        }
    }

    /// Deals from a sorted pool into sorted places, so that the truth leaves no trace in the result.
    fn deal_again(&self, table: &mut Table) -> Res<Vec<(CardId, CardId)>> {
        let witness = &self.witness;
        let unknown = |card: &CardId| witness.never_knew(*card);
        let mut slots = Vec::new();
        let (viewer, has_facts) = (witness.viewer, table.has_facts());
        let tells_apart = has_facts || !table.defs.homes.is_empty();
        for place in table.places() {
            if !table.defs.zones[place.zone].ordered && !table.audience(place).has(witness.viewer) {
                let mut pile = table.pile(place).clone();
                pile.sort_unstable_by_key(|card| {
                    if unknown(card) { (1, table.state(*card).known.0) } else { (0, card.0.into()) }
                });
                if tells_apart {
                    pile.sort_by_cached_key(|card| unknown(card).then(|| table.outline(viewer, *card)));
                }
                table.reorder(place, pile);
            }
            slots.extend(table.pile(place).iter().copied().filter(unknown));
        }
        let (defs, lacks) = (table.defs.clone(), table.lacks.clone());
        let lacking = |place: Place| {
            lacks.iter().filter(move |lack| place == Place { zone: core::HAND, seat: lack.seat })
        };
        slots.sort_by_key(|&card| std::cmp::Reverse(lacking(table.state(card).place).count()));
        if has_facts {
            slots.sort_by_cached_key(|&card| table.outline(viewer, card));
        }
        let mut pairs = Vec::with_capacity(slots.len());
        for back in defs.backs() {
            let mut pool: Vec<CardId> =
                defs.card_ids().filter(|card| unknown(card) && defs.back(*card) == back).collect();
            table.rng.shuffle(&mut pool);
            for &slot in slots.iter().filter(|&&card| defs.back(card) == back) {
                let place = table.state(slot).place;
                let fits = |card: &CardId| {
                    table.could_be(viewer, slot, *card)
                        && !lacking(place).any(|lack| {
                            lack.pattern.matches(table.base_faces()[card.index()], Some(place.zone))
                        })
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
        if has_facts {
            table.share_facts(viewer, pairs.iter().map(|&(_, card)| card));
        }
        Ok(pairs)
    }
}
