//! What lasts for a while: grants, switches and imposed conditions, their ends, and what a skill
//! leaves behind when it goes.

use smallvec::SmallVec;

use super::{Flow, Res, fault};
use crate::model::defs::{
    Among, Burden, Card, Effect, Family, FrameId, Holder, Lifetime, Mask, Message, Pattern, Place, Seat,
    SkillId, TimingId, Until, Value, core,
};
use crate::model::diag::words;
use crate::model::table::{Grant, Imposed};

/// A seat's skills at some moment.
pub(super) type Skills = SmallVec<[SkillId; 12]>;

impl Flow {
    pub(super) fn note_end(&mut self, until: Until) {
        self.table.book.has_waits |= !matches!(until, Until::Period(_));
    }

    pub(super) fn grant(&mut self, grant: Grant) -> Res<()> {
        let mut is_public = true;
        grant.value.each_card(&mut |card| is_public &= self.table.state(card).known == Mask::ALL);
        if !grant.value.is_lasting() {
            return fault(words::cannot_keep(self.defs().skills.name(grant.skill), grant.value.noun()));
        }
        if !is_public {
            return fault(words::grant_holds_secret());
        }
        let (seat, is_repeat) =
            (grant.seat, grant.value == Value::None && self.table.book.grants.contains(&grant));
        if !seat.exists() || is_repeat {
            return Ok(());
        }
        self.note_end(grant.until);
        self.table.book.grants.push(grant);
        self.review_skills(Mask::of(seat))
    }

    pub(super) fn impose(&mut self, imposed: Imposed) {
        let seat = imposed.seat;
        if !seat.exists() {
            return;
        }
        self.note_end(imposed.until);
        let widens = matches!(imposed.condition, Burden::OpenHand | Burden::Controlled { .. });
        self.table.book.imposed.push(imposed);
        for place in self.table.places().into_iter().filter(|place| widens && place.seat == seat) {
            let audience = self.table.audience(place);
            for card in self.table.pile(place).clone() {
                self.table.set_known(card, self.table.state(card).known.with(audience));
            }
        }
    }

    /// Ends everything that was to last for this period.
    #[inline]
    pub(super) fn expire(&mut self, ended: Lifetime) -> Res<()> {
        if !self.defs().expiring[ended as usize].is_empty() {
            self.table.reset_vars(ended);
        }
        match self.table.book.expire(ended) {
            Mask::NONE => Ok(()),
            changed => self.review_skills(changed),
        }
    }

    #[inline]
    pub(super) fn end_waits(&mut self, is_over: &dyn Fn(Until) -> bool) -> Res<()> {
        if !self.table.book.has_waits {
            return Ok(());
        }
        let changed = self.table.book.end(is_over);
        self.review_skills(changed)
    }

    pub(super) fn is_awaited(&self, timing: TimingId, seat: Seat) -> bool {
        self.table.book.has_waits
            && self.table.book.ends().any(|until| until == Until::Timing { timing, seat })
    }

    pub(super) fn skills_of(&self, seat: Seat) -> Skills {
        self.table.book.skills(seat).collect()
    }

    /// Brings some seats' skills up to date, and sees to those that have come or gone.
    pub(super) fn review_skills(&mut self, seats: Mask) -> Res<()> {
        let before = self.recount_skills(seats)?;
        self.tell_of_skills(&before)
    }

    /// Gives what each of the seats had before.
    pub(super) fn recount_skills(&mut self, seats: Mask) -> Res<Vec<(Seat, Skills)>> {
        let mut before = Vec::new();
        for seat in self.table.seats().filter(|&seat| seats.has(seat)) {
            before.push((seat, self.skills_of(seat)));
            self.refresh(seat)?;
        }
        Ok(before)
    }

    pub(super) fn tell_of_skills(&mut self, before: &[(Seat, Skills)]) -> Res<()> {
        for &(seat, ref old) in before {
            let new = self.skills_of(seat);
            for &skill in old.iter().filter(|skill| !new.contains(skill)) {
                self.clear_belongings(seat, skill)?;
                self.tell_of_skill(core::SKILL_LOST, seat, skill)?;
            }
            for &skill in new.iter().filter(|skill| !old.contains(skill)) {
                if self.table.book.card_to_expose(seat, skill).is_none() {
                    self.tell_of_skill(core::SKILL_GAINED, seat, skill)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn tell_of_skill(&mut self, timing: TimingId, seat: Seat, skill: SkillId) -> Res<()> {
        if !self.is_heard(timing, seat) || self.defs().skills[skill].rule {
            return Ok(());
        }
        let event =
            self.new_event(core::SKILL_NEWS, vec![seat.into(), self.defs().skills.name(skill).into()])?;
        self.fire(event, timing)
    }

    fn clear_belongings(&mut self, seat: Seat, skill: SkillId) -> Res<()> {
        self.table.book.states.retain(|state| (state.seat, state.skill) != (seat, skill));
        let defs = self.table.defs.clone();
        for (var, _, def) in defs.vars.iter().filter(|(.., def)| def.skill == Some(skill)) {
            self.set(Holder::Seat(seat), var, def.slot.value.clone())?;
        }
        for (zone, ..) in defs.zones.iter().filter(|(.., def)| def.skill == Some(skill)) {
            let pile = self.table.pile(Place { zone, seat }).clone();
            for (family, home) in
                [(Family::Card, core::DISCARD), (Family::Hero, core::HEROES), (Family::Role, core::BOX)]
            {
                let cards: crate::model::defs::Cards =
                    pile.iter().copied().filter(|&card| defs.family(card) == family).collect();
                if cards.ids.is_empty() {
                    continue;
                }
                self.move_to(cards, Place::shared(home), "move")?;
                if family == Family::Hero {
                    self.apply(Effect::Shuffle { place: Place::shared(home) })?;
                }
            }
        }
        Ok(())
    }

    /// Whether something that has been laid on a seat changes this side of a query.
    #[inline]
    pub(super) fn is_imposed(&self, timing: TimingId, subject: Option<Seat>) -> bool {
        self.table.book.imposed.iter().any(|imposed| match imposed.condition {
            Burden::Boost { timing: own, .. } | Burden::Verdict { timing: own, .. } => {
                own == timing && subject.is_none_or(|subject| subject == imposed.seat)
            }
            _ => false,
        })
    }

    /// Makes those changes, in the order in which they were laid. A ban outweighs a leave.
    pub(super) fn apply_imposed(&mut self, query: FrameId, timing: TimingId, subject: Seat) -> Res<()> {
        let (about, mut verdict) = (self.defs().timings[timing].about, None);
        let mut sum = 0i64;
        for imposed in self.table.book.imposed.iter().filter(|imposed| imposed.seat == subject) {
            let fields = &self.events[query].fields;
            match &imposed.condition {
                Burden::Boost { timing: own, amount, among }
                    if *own == timing && self.is_among(among, fields, about)? =>
                {
                    sum = sum.saturating_add(*amount);
                }
                Burden::Verdict { timing: own, value, among }
                    if *own == timing && self.is_among(among, fields, about)? =>
                {
                    verdict = Some(*value && verdict != Some(false));
                }
                _ => {}
            }
        }
        match (self.events[query].fields.last_mut(), verdict) {
            (Some(Value::Int(value)), _) => *value = value.saturating_add(sum),
            (Some(Value::Bool(value)), Some(verdict)) => *value = verdict,
            _ => {}
        }
        if verdict == Some(false) {
            self.calls.set_refusal(Some(Message::new("engine.forbidden_for_now", [subject.into()])));
        }
        Ok(())
    }

    fn is_among(&self, among: &Among, fields: &[Value], about: Option<usize>) -> Res<bool> {
        let mut others =
            fields.iter().enumerate().filter(|&(index, _)| Some(index) != about).map(|(_, field)| field);
        Ok(match among {
            Among::All => true,
            Among::Seat(seat) => others.any(|field| *field == Value::Seat(*seat)),
            Among::Word(word) => others.any(|field| matches!(field, Value::Text(text) if text == word)),
            Among::Cards(pattern) => match others.find(|field| matches!(field, Value::Card(_))) {
                Some(Value::Card(Some(card))) => self.card_is_among(card, pattern)?,
                _ => false,
            },
        })
    }

    /// A pattern that names a zone is about physical cards, so a made card fits it if any of its own does,
    /// as itself or as what it serves as.
    fn card_is_among(&self, card: &Card, pattern: &Pattern) -> Res<bool> {
        if !card.made || !pattern.reads().0 || card.real.is_empty() {
            return self.card_matches(card, pattern);
        }
        for &real in &card.real {
            let zone = Some(self.read_state(real)?.place.zone);
            if pattern.matches(self.read_card(card)?, zone) || pattern.matches(self.read_face(real)?, zone) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
