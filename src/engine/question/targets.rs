//! The zone or the card that an answer is aimed at.

use super::validate::Verdict;
use crate::engine::{Flow, Res, fault};
use crate::model::defs::{Answer, CardId, Form, Lang, Message, Picked, Seat, Target, TargetSlot, Targets};
use crate::model::diag::words;

/// The most targets that a refusal lists.
const LISTED: usize = 12;

impl Flow {
    /// What an answer may be aimed at, given all that comes before that.
    pub(super) fn targets(&mut self, picked: &Picked, slot: &TargetSlot) -> Res<Vec<Target>> {
        let mut targets = match &slot.among {
            Targets::These(targets) => targets.clone(),
            Targets::Given(function) => {
                let answer = Answer { target: None, seats: Default::default(), ..picked.answer.clone() };
                let args = [picked.seat.into(), Picked { answer, ..picked.clone() }.into()];
                let given = self.looking(None, |flow| flow.consult(function, picked, &args))?;
                match Target::all_in(&given, slot.is_zone) {
                    Some(targets) => targets,
                    None if given == crate::model::defs::Value::Bool(false) => Vec::new(),
                    None => {
                        let wanted = if slot.is_zone { "zones" } else { "cards" };
                        return self.blame(function, words::not_targets(wanted, given.noun()));
                    }
                }
            }
        };
        self.charge_size(targets.len());
        let mut seen = rustc_hash::FxHashSet::default();
        targets.retain(|&target| seen.insert(target));
        let is_hidden =
            |target: &Target| matches!(*target, Target::Card(card) if !self.table.knows(picked.seat, card));
        if targets.iter().any(is_hidden) {
            return fault(words::target_is_hidden(picked.seat));
        }
        Ok(targets)
    }

    pub(super) fn validate_target(&mut self, picked: &Picked, tail: &Form) -> Res<Verdict<()>> {
        let Some(slot) = &tail.target else {
            return Ok(picked.answer.target.map_or(Ok(()), |_| Err(Message::new("takes_no_seats", []))));
        };
        self.calls.set_refusal(None);
        let targets = self.targets(picked, slot)?;
        if picked.answer.target.is_some_and(|target| targets.contains(&target)) {
            return Ok(Ok(()));
        }
        if targets.is_empty() {
            return Ok(Err(self.reason(|| Message::new("engine.no_target", []))));
        }
        let named =
            targets.iter().take(LISTED).map(|&target| self.write_target(picked.seat, target, false).into());
        Ok(Err(Message::new("engine.takes_target", [named.collect::<Vec<_>>().into()])))
    }

    /// Every zone and known card that a word may mean.
    pub(super) fn targets_called(&self, seat: Seat, word: &str, slot: &TargetSlot) -> Vec<Target> {
        let reference = self.reference(Some(seat), word);
        if slot.is_zone {
            let mut places = self.table.places();
            places
                .retain(|&place| reference.number.is_none() && self.is_pile_called(seat, &reference, place));
            places.sort_by_key(|place| place.seat != seat);
            return places.into_iter().map(Target::Zone).collect();
        }
        let known: Vec<CardId> =
            self.defs().card_ids().filter(|&card| self.table.knows(seat, card)).collect();
        self.cards_called(seat, &reference, &known).into_iter().map(Target::Card).collect()
    }

    /// A target as one types it. With `by_place`, no other can be meant.
    pub(super) fn write_target(&self, viewer: Seat, target: Target, by_place: bool) -> String {
        let reader = self.table.reader(Some(viewer).filter(|viewer| viewer.exists()), Lang::En);
        let place = match target {
            Target::Zone(place) => place,
            Target::Card(card) => self.table.state(card).place,
        };
        let owner = if place.seat.exists() { format!("{}.", place.seat) } else { String::new() };
        let zone = self.defs().zones.name(place.zone);
        match target {
            Target::Zone(_) => format!("{owner}{zone}"),
            Target::Card(card) => match reader.number_in_pile(card).filter(|_| by_place) {
                Some(number) => format!("{owner}{zone}#{number}"),
                None => format!("{owner}{}", reader.exact_token(self.table.shown_face(card))),
            },
        }
    }

    /// A target in a reader's own words.
    pub fn describe_target(&self, viewer: Seat, target: Target, lang: Lang) -> String {
        let reader = self.table.reader(Some(viewer), lang);
        match target {
            Target::Zone(place) => super::spelling::describe_pile(reader, place, None),
            Target::Card(card) => {
                let place = self.table.state(card).place;
                let is_double = |&other: &CardId| {
                    other != card
                        && self.table.knows(viewer, other)
                        && self.table.face(other) == self.table.face(card)
                };
                let number =
                    reader.number_in_pile(card).filter(|_| self.table.pile(place).iter().any(is_double));
                format!(
                    "{} ({})",
                    reader.cards(&[card]),
                    super::spelling::describe_pile(reader, place, number)
                )
            }
        }
    }
}
