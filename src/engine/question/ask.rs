//! Putting questions, and getting their answers from the record, a bot or whoever is waited for.

use std::sync::Arc;

use super::offers::FIRST_PRIVATE;
use crate::engine::{Flow, Given, Offer, Question, Res, Stop};
use crate::model::defs::{
    Answer, Effect, Form, FrameId, Id, Mask, Message, PASS, PartId, PartKind, Picked, Seat, Seats, Selection,
    SkillId, Value, limits,
};
use crate::model::diag::words;
use crate::model::table::Beat;

/// What a script asks of one seat.
#[derive(Clone)]
pub(crate) struct Ask {
    pub seat: Seat,
    pub prompt: Arc<Message>,
    pub forms: smallvec::SmallVec<[Arc<Form>; 2]>,
    pub may_pass: bool,
    pub main: bool,
}

impl Flow {
    /// A seat that is dead or has no legal answer is not asked, and so passes.
    pub fn ask(&mut self, ask: &Ask) -> Res<Arc<Picked>> {
        self.may_act(words::deed_ask())?;
        let number = self.take_numbers(1);
        let question = self.question(ask, number, &[])?;
        let picked = self.obtain(&question)?;
        self.settle(ask, question, picked)
    }

    /// Asks several seats at once. Each answers without knowing the others' answers.
    pub fn ask_all(&mut self, asks: &[Ask]) -> Res<Vec<Arc<Picked>>> {
        self.may_act(words::deed_ask())?;
        let first = self.take_numbers(asks.len());
        let mut questions = Vec::new();
        for (ask, number) in asks.iter().zip(first..) {
            Arc::make_mut(questions.push_mut(self.question(ask, number, &[])?)).secret = true;
        }
        let mut answers = Vec::new();
        for (index, question) in questions.iter().enumerate() {
            let answer = self.obtain(question);
            if matches!(answer, Err(Stop::Paused)) {
                questions[index + 1..].iter().for_each(|later| self.await_also(later.clone()));
            }
            answers.push(answer?);
        }
        asks.iter()
            .zip(questions)
            .zip(answers)
            .map(|((ask, question), picked)| self.settle(ask, question, picked))
            .collect()
    }

    /// Asks several seats at once, and takes the answer of the first in order that does not pass.
    pub fn ask_first(&mut self, asks: &[Ask]) -> Res<Arc<Picked>> {
        self.may_act(words::deed_ask())?;
        let first = self.take_numbers(asks.len());
        for (index, ask) in asks.iter().enumerate() {
            let question = self.question(ask, first + index as u32, &[])?;
            let answer = self.obtain(&question);
            if matches!(answer, Err(Stop::Paused)) {
                for (later, number) in asks[index + 1..].iter().zip(question.number + 1..) {
                    let later = self.question(later, number, &[])?;
                    self.await_also(later);
                }
            }
            let picked = self.settle(ask, question, answer?)?;
            if !picked.answer.is_pass() {
                return Ok(picked);
            }
        }
        Ok(Arc::new(Picked::pass(Seat::NOBODY)))
    }

    /// Lets a seat choose which of its triggers to use, with their cards and targets.
    pub(in crate::engine) fn offer_triggers(
        &mut self,
        seat: Seat,
        parts: &[PartId],
        event: FrameId,
        forced: bool,
    ) -> Res<Arc<Picked>> {
        let offers =
            parts.iter().map(|&part| self.offer_part(part, seat, Some(event))).collect::<Res<Vec<_>>>()?;
        self.put_skills(seat, offers, Some(event), forced)
    }

    pub(in crate::engine) fn put_skills(
        &mut self,
        seat: Seat,
        mut offers: Vec<Offer>,
        event: Option<FrameId>,
        forced: bool,
    ) -> Res<Arc<Picked>> {
        let skills: Vec<Value> = offers.iter().map(|offer| (&offer.form.verb).into()).collect();
        // One skill may be offered for several phases.
        let frame = event.map(|event| self.frame(event)).transpose()?;
        let of_phase = frame.filter(|frame| frame.event == crate::model::defs::core::PHASE);
        let moment = match of_phase.and_then(|frame| frame.fields.get(1)) {
            Some(Value::Text(phase)) if let Some(phase) = self.defs().phases.get(phase) => {
                Message::new("of_phase", [phase.name.clone().into()]).into()
            }
            _ => Value::None,
        };
        let prompt = Arc::new(Message::new(
            if forced { "must_use_skill" } else { "may_use_skill" },
            [skills.into(), moment],
        ));
        let is_private = offers.iter().all(|offer| !offer.exposes.is_empty());
        let number = if is_private { self.take_private_number(seat) } else { self.take_numbers(1) };
        if self.table.book.hiding().has(seat) {
            self.add_exposing_offers(seat, &mut offers)?;
        }
        let mut question = Question {
            number,
            offers,
            seat: self.table.book.answerer(seat, self.table.alive),
            may_pass: !forced,
            event,
            ..Question::new(seat, prompt)
        };
        self.mark_viable(&mut question)?;
        let question = Arc::new(question);
        let picked = self.obtain(&question)?;
        self.take_up(&question, picked)
    }

    fn take_numbers(&mut self, count: usize) -> u32 {
        self.charge_fuel();
        self.table.cursor.asked += count as u32;
        self.table.cursor.asked_privately = Default::default();
        self.table.cursor.asked + 1 - count as u32
    }

    /// It follows only from what the seat itself has been asked, and from what all know.
    fn take_private_number(&mut self, seat: Seat) -> u32 {
        self.charge_fuel();
        let cursor = &mut self.table.cursor;
        let count = &mut cursor.asked_privately[seat.index()];
        *count = count.wrapping_add(1);
        let packed = (cursor.asked << 12) | ((seat.index() as u32) << 8) | u32::from(*count);
        FIRST_PRIVATE | (packed % FIRST_PRIVATE)
    }

    fn question(&mut self, ask: &Ask, number: u32, failed: &[SkillId]) -> Res<Arc<Question>> {
        let seat = ask.seat;
        let mut shared =
            self.tape.take_spent().unwrap_or_else(|| Arc::new(Question::new(seat, ask.prompt.clone())));
        let question = Arc::make_mut(&mut shared);
        question.offers.clear();
        let alive =
            self.table.is_alive(seat) || self.events.running().is_some_and(|running| running.seat == seat);
        for form in ask.forms.iter().filter(|form| alive && form.verb != PASS) {
            self.offer_form(seat, form, failed, &mut question.offers)?;
        }
        if alive && ask.main && matches!(self.table.cursor.beat, Beat::PhaseBody(_)) {
            self.offer_actions(seat, &mut question.offers)?;
        }
        if self.table.book.hiding().has(seat) {
            self.add_exposing_offers(seat, &mut question.offers)?;
        }
        question.number = number;
        question.seat = self.table.book.answerer(seat, self.table.alive);
        question.actor = seat;
        if !Arc::ptr_eq(&question.prompt, &ask.prompt) {
            question.prompt = ask.prompt.clone();
        }
        question.may_pass = alive && (ask.may_pass || ask.forms.iter().any(|form| form.verb == PASS));
        question.main = ask.main;
        question.secret = ask.forms.iter().any(|form| form.secret);
        question.event = self.events.innermost();
        question.asker = self.running_part().map(|part| part.skill);
        self.mark_viable(question)?;
        Ok(shared)
    }

    /// Whether a seat would have some answer in this form, were it asked.
    pub fn can_answer(&mut self, seat: Seat, form: &Arc<Form>) -> Res<bool> {
        // A bot may not ask about cards that it does not know.
        match form.cards.as_ref().and_then(|slot| slot.from.as_ref()) {
            Some(Selection::These(cards)) => {
                cards.iter().try_for_each(|&card| self.read_state(card).map(drop))?
            }
            Some(from) => {
                for zone in self.pool_zones(Some(from)) {
                    let pile = self.table.pile(self.table.place(zone, seat));
                    pile.iter().try_for_each(|&card| self.read_state(card).map(drop))?;
                }
            }
            None => {}
        }
        let mut question = Question::new(seat, Arc::default());
        question.event = self.events.innermost();
        self.purely(|flow| {
            flow.offer_form(seat, form, &[], &mut question.offers)?;
            flow.mark_viable(&mut question)
        })?;
        Ok(self.table.is_alive(seat) && question.has_choice())
    }

    /// The seats that a seat could name first in this form.
    pub fn allowed_seats(&mut self, seat: Seat, form: &Arc<Form>) -> Res<Seats> {
        let picked = Picked {
            event: self.events.innermost(),
            form: Some(form.clone()),
            answer: Answer::new(&form.verb),
            ..Picked::pass(seat)
        };
        let mut allowed = Seats::new();
        for other in self.table.ring(seat) {
            if self.purely(|flow| flow.validate_seat(&picked, form, other))?.is_ok() {
                allowed.push(other);
            }
        }
        Ok(allowed)
    }

    /// Marks the offers that can be taken up.
    #[inline]
    fn mark_viable(&mut self, question: &mut Question) -> Res<()> {
        for index in 0..question.offers.len() {
            question.offers[index].viable = self.is_viable(question, index)?;
        }
        Ok(())
    }

    fn await_also(&mut self, question: Arc<Question>) {
        let is_put = question.has_choice() || self.players.waits_anyway(&question);
        if is_put && self.players.bot(question.seat).is_none() && !self.tape.has_early(question.number) {
            self.tape.wait_for(question);
        }
    }

    fn obtain(&mut self, question: &Arc<Question>) -> Res<Arc<Picked>> {
        let seat = question.seat;
        if self.table.outcome.is_some() {
            return Err(Stop::Over);
        }
        if !question.has_choice() {
            self.trace_not_asked(question)?;
        }
        if !question.has_choice() && !question.may_pass {
            return Ok(Arc::new(Picked::pass(question.actor)));
        }
        if self.tape.choices_in_step() >= limits::STEP_ANSWERS {
            return Err(self.endless(words::too_many_questions(limits::STEP_ANSWERS)));
        }
        if question.is_private() && self.was_declined_unseen(question) {
            return Ok(question.pass());
        }
        let forced = question.is_forced();
        if !forced {
            self.table.cursor.asked_in = self.table.cursor.steps;
        }
        if let Some(index) = self.tape.advance(forced) {
            return self.refuelled(|flow| flow.recall(question, index));
        }
        self.arrive(question)?;
        let picked = match self.tape.next_fed() {
            Some(given) => self.refuelled(|flow| flow.refit(question, &given))?,
            None if forced && !self.players.waits_anyway(question) => Arc::new(Picked::pass(question.actor)),
            None => self.refuelled(|flow| flow.consult_seat(question))?,
        };
        self.tape.note(forced, self.checkpoint().is_some(), || {
            let offer = question.offers.get(picked.offer).filter(|_| !picked.answer.is_pass());
            let is_secret = question.secret || offer.is_some_and(|offer| offer.form.secret);
            let seen = match offer {
                None if question.is_private() => Mask::NONE,
                _ if is_secret => Mask::of(seat),
                _ => Mask::ALL,
            };
            Given { seat, answer: picked.answer.clone(), forced, seen }
        });
        if question.offers.iter().all(|offer| offer.part.is_none()) {
            return Ok(picked);
        }
        let mut last = None;
        for part in question.viable().filter_map(|(_, offer)| offer.part) {
            let skill = self.program.logic.parts[part.index()].skill;
            if last.replace(skill) != Some(skill) {
                self.observers.count_offer(skill);
            }
        }
        Ok(picked)
    }

    /// An earlier answer, to the question that has come up in its place.
    pub(in crate::engine) fn refit(&mut self, question: &Question, given: &Given) -> Res<Arc<Picked>> {
        if given.seat != question.seat {
            return Err(Stop::Diverged);
        }
        self.validate(question, &given.answer)?.map_err(|_| Stop::Diverged)
    }

    fn consult_seat(&mut self, question: &Arc<Question>) -> Res<Arc<Picked>> {
        if let Some(answer) = self.tape.take_early(question.number)
            && let Ok(picked) = self.validate(question, &answer)?
        {
            return Ok(picked);
        }
        match self.players.bot(question.seat).cloned() {
            Some(player) => {
                self.watchdog.check_interrupt()?;
                let picked = self.think(&player, question)?;
                self.watch_bot(&picked).map(|()| picked)
            }
            None => {
                self.tape.wait_for(question.clone());
                Err(Stop::Paused)
            }
        }
    }

    /// Turns blind picks into cards, and notes what the answer showed of the hand.
    fn take_up(&mut self, question: &Question, mut picked: Arc<Picked>) -> Res<Arc<Picked>> {
        let Some(offer) = question.offers.get(picked.offer).filter(|_| !picked.answer.is_pass()) else {
            return Ok(picked);
        };
        self.trace_answer(&picked);
        if let Some(part) = picked.part {
            self.tape.note_chosen(picked.seat, part);
        }
        if !picked.answer.unseen.is_empty() {
            self.take_unseen(offer, &mut Arc::make_mut(&mut picked).answer);
        }
        if self.observers.counts_cards() && (question.main || offer.wanted.is_some()) {
            let mut own = picked.answer.cards.clone();
            own.retain(|card| self.table.state(*card).place.seat == picked.seat);
            self.observers.count_played(&self.table, &own);
        }
        if let Some(pattern) = offer.lack.as_ref().filter(|_| !question.secret) {
            self.apply(Effect::Lack { seat: picked.seat, pattern: pattern.clone() })?;
        }
        Ok(picked)
    }

    fn take_unseen(&mut self, offer: &Offer, answer: &mut Answer) {
        let unseen = std::mem::take(&mut answer.unseen);
        let placed: Vec<_> = unseen
            .iter()
            .map(|one| self.table.pile(one.place()).get(usize::from(one.at?)).copied())
            .collect();
        for (one, named) in unseen.iter().zip(&placed) {
            let is_free = |&card: &_| {
                self.table.state(card).place == one.place()
                    && !answer.cards.contains(&card)
                    && !placed.contains(&Some(card))
            };
            if let Some(card) = named {
                answer.cards.push(*card);
                continue;
            }
            let free: Vec<_> = offer.blind.iter().copied().filter(is_free).collect();
            // In `ask_all`, an earlier seat's skill may have taken them.
            if !free.is_empty() {
                answer.cards.push(self.random_card(free));
            }
        }
    }

    /// Runs the skill that an answer uses. If a conversion falls through, the seat is asked again.
    fn settle(
        &mut self,
        ask: &Ask,
        mut question: Arc<Question>,
        mut answer: Arc<Picked>,
    ) -> Res<Arc<Picked>> {
        let mut failed = Vec::new();
        loop {
            let mut picked = self.take_up(&question, answer)?;
            let Some(id) = picked.part else {
                self.tape.keep_spent(question);
                self.expose_for(&picked)?;
                return Ok(picked);
            };
            let part = &self.program.logic.parts[id.index()];
            let (skill, terms, is_action) = (part.skill, part.terms, part.kind == PartKind::Action);
            match self.run_part(id, picked.clone())? {
                _ if is_action => return Err(Stop::Again),
                Value::Bool(false) | Value::Card(None)
                    if ask.main && matches!(self.table.cursor.beat, Beat::PhaseBody(_)) =>
                {
                    return Err(Stop::Again);
                }
                // A skill that has cost a card may be tried again, since that cannot go on for ever.
                Value::Bool(false) | Value::Card(None) => {
                    let paid = picked
                        .answer
                        .cards
                        .iter()
                        .any(|&card| self.table.state(card).place.seat != picked.seat);
                    if !paid {
                        failed.push(skill);
                    }
                }
                Value::Card(Some(card)) => {
                    let made = Arc::make_mut(&mut picked);
                    made.answer.cards = card.real.clone();
                    made.card = Some(crate::model::defs::Card {
                        skill: Some(skill),
                        terms: card.terms | terms,
                        ..card
                    });
                    return Ok(picked);
                }
                _ => return Ok(picked),
            }
            let number = self.take_numbers(1);
            question = self.question(ask, number, &failed)?;
            answer = self.obtain(&question)?;
        }
    }
}
