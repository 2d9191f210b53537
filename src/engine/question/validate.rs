//! The one validator of answers, for people, bots, tests and replays alike.

use std::sync::Arc;

use crate::engine::{Flow, Offer, Question, Res};
use crate::model::defs::{
    Answer, Card, CardId, CardIds, CardSet, Cards, Color, Face, Form, Handler, Id, KindId, Message, Picked,
    Place, Play, Seat, Suit, Unseen, Value,
};
use crate::model::diag::words;

/// What an answer means, or why it is refused.
pub(crate) type Verdict<T> = Result<T, Message>;

macro_rules! refuse {
    ($key:expr $(, $arg:expr)*) => {
        return Ok(Err(Message::new($key, [$($arg.into()),*])))
    };
}

/// Passes on a refusal or a stop.
macro_rules! upheld {
    ($verdict:expr) => {
        match $verdict? {
            Ok(value) => value,
            Err(refusal) => return Ok(Err(refusal)),
        }
    };
}

fn count(what: &str, least: usize, most: usize) -> Message {
    match (least, most) {
        (0, 0) => Message::new(&format!("takes_no_{what}"), []),
        _ if most <= least => Message::new(&format!("takes_exactly_{what}"), [least.into()]),
        _ => Message::new(&format!("takes_some_{what}"), [least.into(), most.into()]),
    }
}

impl Flow {
    pub fn validate(&mut self, question: &Question, answer: &Answer) -> Res<Verdict<Arc<Picked>>> {
        if answer.is_pass() {
            if !question.may_pass || *answer != Answer::new(&answer.verb) {
                refuse!("cannot_pass");
            }
            return Ok(Ok(question.pass()));
        }
        // The offer whose cards fit best has the most telling reason.
        let mut best: Option<(bool, Message)> = None;
        for (index, offer) in question.offers_for(answer) {
            match self.looking(None, |flow| flow.validate_offer(question, index, answer))? {
                Ok(picked) if offer.viable => return Ok(Ok(Arc::new(picked))),
                Ok(_) => {}
                Err(refusal) => {
                    let fits = answer.cards.iter().all(|card| offer.open.contains(card));
                    best = best.filter(|best| best.0 >= fits).or(Some((fits, refusal)));
                }
            }
        }
        Ok(Err(match best {
            Some((_, refusal)) => refusal,
            None => self.why_not_offered(question, &answer.verb)?,
        }))
    }

    /// Whether an earlier offer with the same verb would take this answer for its own.
    pub(in crate::engine) fn is_shadowed(&mut self, question: &Question, picked: &Picked) -> Res<bool> {
        for (index, offer) in question.offers_for(&picked.answer) {
            if index < picked.offer
                && offer.viable
                && self.validate_offer(question, index, &picked.answer)?.is_ok()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(in crate::engine) fn why_not_offered(&mut self, question: &Question, verb: &str) -> Res<Message> {
        let (program, seat) = (self.program.clone(), question.actor);
        let Some(skill) = program.defs.skills.find(verb) else {
            return Ok(Message::new("not_now", [verb.into()]));
        };
        let mut hindrance = self.skill_hindrance(seat, skill)?;
        for &part in &program.logic.abilities[skill.index()] {
            hindrance = hindrance.or(self.looking(None, |flow| flow.hindrance(part, seat, None))?);
        }
        Ok(match hindrance {
            Some(hindrance) => Message::new(
                "skill_refused",
                [verb.into(), Message::new(hindrance.key(), [seat.into()]).into()],
            ),
            None => Message::new("not_now", [verb.into()]),
        })
    }

    pub(in crate::engine) fn validate_offer(
        &mut self,
        question: &Question,
        index: usize,
        answer: &Answer,
    ) -> Res<Verdict<Picked>> {
        upheld!(self.validate_pool(question, &question.offers[index], answer));
        let picked = upheld!(self.validate_cards(
            question,
            index,
            Answer { seats: Default::default(), ..answer.clone() }
        ));
        let offer = &question.offers[index];
        if picked.play.is_none() {
            let picked = upheld!(self.validate_tail(offer, picked, answer));
            if offer.is_fallback && self.exposes_needlessly(question, &picked)? {
                refuse!("engine.needless_exposure");
            }
            return Ok(Ok(picked));
        }
        let mut verdict = self.validate_tail(offer, picked.clone(), answer)?;
        if verdict.is_err() {
            for weaker in self.plays_of(offer, answer).unwrap_or_default().into_iter().skip(1) {
                let picked = Picked { play: Some(Arc::new(weaker)), ..picked.clone() };
                if let Ok(picked) = self.validate_tail(offer, picked, answer)? {
                    verdict = Ok(picked);
                    break;
                }
            }
        }
        Ok(verdict)
    }

    /// Judges the option, number, target and seats of an answer whose cards make `picked`, and then the whole.
    fn validate_tail(&mut self, offer: &Offer, mut picked: Picked, answer: &Answer) -> Res<Verdict<Picked>> {
        let Some(tail) = picked.form.clone() else { return Ok(Ok(picked)) };
        match (&answer.option, tail.options.as_slice()) {
            (None, []) => {}
            (Some(option), options) if options.contains(option) => {}
            (Some(option), []) => refuse!("not_wanted", option),
            (_, options) => refuse!("choose_among", options.iter().map(Value::from).collect::<Vec<_>>()),
        }
        match (answer.number, tail.number) {
            (None, None) => {}
            (Some(number), Some((least, most))) if (least..=most).contains(&number) => {}
            (Some(number), None) => refuse!("not_wanted", number),
            (Some(number), Some((least, most))) => {
                refuse!(
                    if number < least { "number_too_small" } else { "number_too_large" },
                    number,
                    least,
                    most
                );
            }
            (None, Some((least, most))) => refuse!("takes_number", least, most),
        }
        upheld!(self.validate_target(&picked, &tail));
        let (least, most) = tail.seats.as_ref().map_or((0, 0), |slot| (slot.least, slot.most));
        if answer.seats.len() > most {
            return Ok(Err(count("seats", least, most)));
        }
        for &seat in &answer.seats {
            upheld!(self.validate_seat(&picked, &tail, seat));
            picked.answer.seats.push(seat);
        }
        if answer.seats.len() < least {
            return Ok(Err(count("seats", least, most)));
        }
        upheld!(self.validate_whole(&picked, &tail, offer));
        Ok(Ok(picked))
    }

    /// Whether the cards are on offer, and as many as are wanted.
    fn validate_pool(&mut self, question: &Question, offer: &Offer, answer: &Answer) -> Res<Verdict<()>> {
        for (index, &card) in answer.cards.iter().enumerate() {
            if !self.table.knows(question.seat, card) || answer.cards[..index].contains(&card) {
                refuse!("card_not_there");
            }
            if !offer.open.contains(&card) {
                if let Some(reason) = self.why_barred(question.actor, offer, card) {
                    return Ok(Err(reason.clone()));
                }
                refuse!("card_does_not_fit", self.table.card(card));
            }
        }
        if !answer.unseen.is_empty() && self.unseen_left(offer, &answer.unseen).is_none() {
            refuse!("card_not_there");
        }
        let groups = offer.groups().len();
        let grouped = if groups == 0 { 0 } else { answer.cards.len() };
        if answer.groups.len() != grouped || answer.groups.iter().any(|&group| group as usize >= groups) {
            refuse!("arrange_among", offer.groups().iter().map(Value::from).collect::<Vec<_>>());
        }
        if !(offer.least..=offer.most).contains(&answer.card_count()) {
            return Ok(Err(count("cards", offer.least, offer.most)));
        }
        Ok(Ok(()))
    }

    /// The cards that can still be picked blind after those that are `taken`, unless those cannot be.
    pub(in crate::engine) fn unseen_left(&self, offer: &Offer, taken: &[Unseen]) -> Option<Vec<Unseen>> {
        if offer.blind.is_empty() {
            return taken.is_empty().then(Vec::new);
        }
        let mut left: Vec<Unseen> =
            offer.blind.iter().map(|&card| Unseen::any_in(self.table.state(card).place)).collect();
        let mut ordered: Vec<Place> = left
            .iter()
            .map(|unseen| unseen.place())
            .filter(|place| self.defs().zones[place.zone].ordered)
            .collect();
        ordered.sort_unstable();
        ordered.dedup();
        for place in ordered {
            let blind = CardSet::new(&offer.blind);
            let places = (0..).zip(self.table.pile(place)).filter(|&(_, &card)| blind.contains(card));
            left.retain(|unseen| unseen.place() != place);
            left.extend(places.map(|(at, _)| Unseen { at: Some(at), ..Unseen::any_in(place) }));
        }
        let (placed, random): (Vec<Unseen>, Vec<Unseen>) =
            taken.iter().partition(|unseen| unseen.at.is_some());
        for unseen in placed {
            left.remove(left.iter().position(|&other| other == unseen)?);
        }
        for unseen in random {
            left.remove(left.iter().position(|other| other.place() == unseen.place())?);
        }
        Some(left)
    }

    /// Whether cards agree or differ as the offer demands. True of every subset of cards that do.
    pub(in crate::engine) fn is_spread(&self, offer: &Offer, cards: &[CardId]) -> bool {
        let Some(spread) = offer.slot().and_then(|slot| slot.spread) else { return true };
        let key = |&card: &CardId| spread.respect.of(self.table.face(card));
        cards
            .iter()
            .enumerate()
            .all(|(index, card)| cards[..index].iter().all(|other| (key(card) == key(other)) == spread.same))
    }

    /// Works out what the cards of an answer make, and so what must follow them.
    pub(in crate::engine) fn validate_cards(
        &mut self,
        question: &Question,
        index: usize,
        answer: Answer,
    ) -> Res<Verdict<Picked>> {
        let offer = &question.offers[index];
        if let Some(spread) =
            offer.slot().and_then(|slot| slot.spread).filter(|_| !self.is_spread(offer, &answer.cards))
        {
            refuse!(if spread.same { "must_agree" } else { "must_differ" }, spread.respect.text_key());
        }
        let mut picked = draft(question, index, answer);
        if offer.combination().is_some() {
            return Ok(self
                .plays_of(offer, &picked.answer)
                .map(|plays| Picked { play: plays.into_iter().next().map(Arc::new), ..picked }));
        }
        let name = picked.answer.name.as_ref();
        let Some(wanted) = &offer.wanted else {
            return Ok(name
                .map_or(Ok(()), |name| Err(Message::new("not_wanted", [name.into()])))
                .map(|()| picked));
        };
        let kinds = &self.table.defs.kinds;
        let card = match (offer.part, name, offer.names.as_slice()) {
            (None, Some(name), _) => refuse!("not_wanted", name),
            (None, None, _) => self.table.card(picked.answer.cards[0]),
            (Some(part), _, names) => {
                let named = names
                    .iter()
                    .find(|&&kind| name.map_or(names.len() == 1, |name| kinds.name(kind) == name));
                let Some(&kind) = named else {
                    refuse!(
                        "name_among",
                        names.iter().map(|&kind| kinds.name(kind).into()).collect::<Vec<Value>>()
                    );
                };
                let part = &self.program.logic.parts[part.index()];
                let card = Card {
                    skill: Some(part.skill),
                    terms: part.terms,
                    ..self.make_card(kind, &picked.answer.cards)
                };
                if offer.form.secret { Card { face: Face::new(kind, Suit::None, 0), ..card } } else { card }
            }
        };
        if card.made && wanted.playing.as_ref().is_some_and(|pattern| !pattern.matches(card.face, None)) {
            refuse!("card_does_not_fit", card);
        }
        picked.card = Some(card.clone());
        if let Some(aim) = &wanted.aim {
            match self.consult(aim, &picked, &[picked.seat.into(), card.clone().into()])? {
                Value::Bool(true) => {}
                Value::Bool(false) => {
                    return Ok(Err(self.reason(|| Message::new("card_does_not_fit", [card.into()]))));
                }
                Value::Form(form) => picked.form = Some(form),
                other => {
                    return self.blame(aim, words::aim_wrong_result(other.noun()));
                }
            }
        }
        Ok(Ok(picked))
    }

    /// A card of this kind made of others. It has the suit and rank of a single one, and the
    /// colour of several that agree.
    pub fn make_card(&self, kind: KindId, real: &[CardId]) -> Card {
        let mut colors = real.iter().map(|&card| self.table.face(card).color);
        let color = colors.next().filter(|first| colors.all(|color| color == *first)).unwrap_or(Color::None);
        let face = match real {
            [card] => Face { kind, ..self.table.face(*card) },
            _ => Face { kind, suit: Suit::None, color, rank: 0 },
        };
        Card { face, real: real.into(), made: true, skill: None, terms: 0 }
    }

    /// Each way to read the cards that fits the answer's name and beats what it must, the strongest first.
    pub(in crate::engine) fn plays_of(&self, offer: &Offer, answer: &Answer) -> Verdict<Vec<Play>> {
        let (shapes, combination) = (self.table.shapes(), offer.combination());
        let mut cards: CardIds = answer.cards.iter().copied().collect();
        cards.sort_by_key(|&card| self.table.level(self.table.face(card)));
        let mut readings =
            self.table.combo_hand(&cards, combination.and_then(|wanted| wanted.wild.as_deref())).readings();
        let Some(&any) = readings.first() else {
            return Err(Message::new("no_combination", [cards.into_iter().collect::<Cards>().into()]));
        };
        if let Some(name) = &answer.name {
            let labels: Vec<Value> = readings.iter().map(|&reading| shapes.label(reading).into()).collect();
            readings.retain(|&reading| {
                shapes.label(reading).eq_ignore_ascii_case(name)
                    || shapes.shapes.name(reading.shape as usize) == name
            });
            if readings.is_empty() {
                return Err(Message::new("name_among", [labels.into()]));
            }
        }
        let to_beat = combination.and_then(|wanted| wanted.to_beat.as_ref());
        readings.retain(|&reading| to_beat.is_none_or(|old| shapes.beats(reading, old.reading)));
        if let Some(old) = to_beat.filter(|_| readings.is_empty()) {
            let ours = Value::Play(Arc::new(shapes.play(any, cards)));
            return Err(Message::new("does_not_beat", [ours, Value::Play(old.clone())]));
        }
        readings.sort_by_key(|&reading| std::cmp::Reverse(shapes.strength(reading)));
        readings.dedup();
        Ok(readings.into_iter().map(|reading| shapes.play(reading, cards.clone())).collect())
    }

    /// Whether one more seat may be added to those already picked.
    pub(in crate::engine) fn validate_seat(
        &mut self,
        picked: &Picked,
        tail: &Form,
        seat: Seat,
    ) -> Res<Verdict<()>> {
        let Some(slot) = &tail.seats else { refuse!("takes_no_seats") };
        if seat.index() >= self.table.seat_count {
            refuse!("no_such_seat", seat.to_string());
        }
        if !slot.repeats && picked.answer.seats.contains(&seat) {
            refuse!("seat_twice", seat);
        }
        if slot.not_self && seat == picked.seat {
            refuse!("not_yourself");
        }
        if !slot.from.as_ref().map_or(self.table.is_alive(seat), |seats| seats.contains(&seat)) {
            refuse!(if self.table.is_alive(seat) { "seat_does_not_fit" } else { "seat_is_out" }, seat);
        }
        for condition in &slot.conditions {
            if !self.supposing(picked.exposes, |flow| flow.condition(condition, seat, None))? {
                refuse!("seat_does_not_fit", seat);
            }
        }
        let Some(filter) = &slot.filter else { return Ok(Ok(())) };
        let args = [
            picked.seat.into(),
            seat.into(),
            if filter.arity > 2 { picked.clone().into() } else { Value::None },
        ];
        self.approve(filter, picked, &args, || Message::new("seat_does_not_fit", [seat.into()]))
    }

    #[inline]
    pub(in crate::engine) fn validate_whole(
        &mut self,
        picked: &Picked,
        tail: &Form,
        offer: &Offer,
    ) -> Res<Verdict<()>> {
        if offer.form.check.is_none() && tail.check.is_none() && !offer.is_keyed && offer.quotas().is_empty()
        {
            Ok(Ok(()))
        } else {
            self.run_checks(picked, tail, offer)
        }
    }

    fn run_checks(&mut self, picked: &Picked, tail: &Form, offer: &Offer) -> Res<Verdict<()>> {
        if let Some(refusal) = self.quota_refusal(offer, &picked.answer.cards) {
            return Ok(Err(refusal));
        }
        if let Some(id) = offer.part.filter(|_| offer.is_keyed) {
            let program = self.program.clone();
            if self.is_spent_on(&program.logic.parts[id.index()], picked)? {
                refuse!("engine.spent_on_that", &offer.form.verb);
            }
        }
        let own = offer.form.check.as_ref().filter(|own| tail.check.as_ref() != Some(own));
        for check in own.into_iter().chain(&tail.check) {
            upheld!(self.approve(check, picked, &[picked.seat.into(), picked.clone().into()], || {
                Message::new("not_allowed", [])
            }));
        }
        Ok(Ok(()))
    }

    fn approve(
        &mut self,
        test: &Handler,
        picked: &Picked,
        args: &[Value],
        usual: impl FnOnce() -> Message,
    ) -> Res<Verdict<()>> {
        match self.consult(test, picked, args)? {
            Value::Bool(true) => Ok(Ok(())),
            Value::Bool(false) => Ok(Err(self.reason(usual))),
            other => self.blame(test, words::not_true_or_false(other.noun())),
        }
    }

    /// Calls a script about an answer, as if its cards had already been paid.
    pub(super) fn consult(&mut self, handler: &Handler, picked: &Picked, args: &[Value]) -> Res<Value> {
        self.calls.set_refusal(None);
        self.as_if_spent(CardIds::from_slice(&picked.answer.cards), |flow| {
            flow.supposing(picked.exposes, |flow| flow.call(handler, args))
        })
    }

    pub(super) fn reason(&mut self, usual: impl FnOnce() -> Message) -> Message {
        self.calls.take_refusal().unwrap_or_else(usual)
    }
}

/// An answer to one offer, before anything has been made of its cards.
#[inline(always)]
pub(in crate::engine) fn draft(question: &Question, index: usize, answer: Answer) -> Picked {
    let offer = &question.offers[index];
    let form = Some(offer.tail().clone());
    Picked {
        seat: question.actor,
        question: question.number,
        answer,
        offer: index,
        card: None,
        play: None,
        event: question.event,
        part: offer.part,
        form,
        exposes: offer.exposes,
    }
}
