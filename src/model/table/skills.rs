//! Which seat has which skill, where it came from, and how often it has been used.

use super::Table;
use crate::model::defs::{
    Burden, CardId, Defs, Id, Lifetime, Mask, Place, Seat, SkillId, Str, Until, Value, core,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grant {
    pub seat: Seat,
    pub skill: SkillId,
    pub until: Until,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(crate) struct Imposed {
    pub seat: Seat,
    pub condition: Burden,
    pub until: Until,
}

/// How one seat's copy of a skill has changed.
#[derive(Clone, Debug)]
pub(crate) struct SkillState {
    pub seat: Seat,
    pub skill: SkillId,
    /// It shows its second side.
    pub flipped: bool,
    /// The key of the text that it has in place of its own.
    pub text: Option<Str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Switch {
    pub seat: Seat,
    /// A skill's id or a tag.
    pub what: Str,
    pub until: Until,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Use {
    pub seat: Seat,
    pub skill: SkillId,
    pub part: u16,
    pub key: u64,
    pub until: Lifetime,
}

/// A skill that a card no longer gives a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revoked {
    pub seat: Seat,
    pub skill: SkillId,
    pub card: CardId,
}

/// One reason why a seat has a skill: a card, or with none a grant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Held {
    pub skill: SkillId,
    pub card: Option<CardId>,
    /// That card has yet to be exposed.
    pub is_hidden: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SkillBook {
    pub grants: Vec<Grant>,
    pub revoked: Vec<Revoked>,
    pub switches: Vec<Switch>,
    pub uses: Vec<Use>,
    pub imposed: Vec<Imposed>,
    pub states: Vec<SkillState>,
    /// Something may be waiting for a timing or an event to end.
    pub has_waits: bool,
    /// By seat. This, `owners` and `hiding` follow from the rest and from the cards.
    held: Vec<Vec<Held>>,
    /// By skill.
    owners: Vec<Mask>,
    hiding: Mask,
}

impl SkillBook {
    pub fn new(defs: &Defs, seats: usize) -> Self {
        let everyone = (0..seats).map(Seat::at).collect();
        let owners =
            defs.skills.iter().map(|(_, _, skill)| if skill.everyone { everyone } else { Mask::NONE });
        Self { held: vec![Default::default(); seats], owners: owners.collect(), ..Self::default() }
    }

    /// Like `clone_from`, with nothing allocated.
    pub fn copy_from(&mut self, other: &Self) {
        let Self { grants, revoked, switches, uses, imposed, states, has_waits, held, owners, hiding } =
            other;
        self.hiding = *hiding;
        self.imposed.clone_from(imposed);
        self.states.clone_from(states);
        self.has_waits = *has_waits;
        self.grants.clone_from(grants);
        self.revoked.clone_from(revoked);
        self.switches.clone_from(switches);
        self.uses.clone_from(uses);
        self.held.clone_from(held);
        self.owners.clone_from(owners);
    }

    pub fn owners(&self, skill: SkillId) -> Mask {
        self.owners[skill.index()]
    }

    /// The seats that have a hidden skill.
    #[inline]
    pub fn hiding(&self) -> Mask {
        self.hiding
    }

    /// The hidden card that gives a seat a skill, unless something else gives it too.
    pub fn card_to_expose(&self, seat: Seat, skill: SkillId) -> Option<CardId> {
        let reasons = || self.held(seat).iter().filter(|held| held.skill == skill);
        reasons().next()?.card.filter(|_| reasons().all(|held| held.is_hidden))
    }

    pub fn held(&self, seat: Seat) -> &[Held] {
        self.held.get(seat.index()).map_or(&[], |held| held)
    }

    /// A seat's skills, each once, without those that everyone has.
    pub fn skills(&self, seat: Seat) -> impl Iterator<Item = SkillId> {
        let held = self.held(seat);
        let first = |&(at, one): &(usize, &Held)| held[..at].iter().all(|earlier| earlier.skill != one.skill);
        held.iter().enumerate().filter(first).map(|(_, one)| one.skill)
    }

    /// Forgets what lasted only for a period that has ended, and says whose skills changed.
    #[inline]
    pub fn expire(&mut self, ended: Lifetime) -> Mask {
        if self.uses.is_empty()
            && self.grants.is_empty()
            && self.switches.is_empty()
            && self.imposed.is_empty()
        {
            return Mask::NONE;
        }
        self.uses.retain(|spent| spent.until != ended);
        self.end(&|until| until == ended.into())
    }

    /// Ends the grants, switches and conditions that are over, and says whose skills changed.
    pub fn end(&mut self, is_over: &dyn Fn(Until) -> bool) -> Mask {
        self.imposed.retain(|imposed| !is_over(imposed.until));
        let grants = self.grants.extract_if(.., |grant| is_over(grant.until)).map(|grant| grant.seat);
        let switches = self.switches.extract_if(.., |switch| is_over(switch.until)).map(|switch| switch.seat);
        let changed = grants.chain(switches).collect();
        self.has_waits = self.has_waits && self.ends().any(|until| !matches!(until, Until::Period(_)));
        changed
    }

    pub fn ends(&self) -> impl Iterator<Item = Until> {
        let grants = self.grants.iter().map(|grant| grant.until);
        let switches = self.switches.iter().map(|switch| switch.until);
        grants.chain(switches).chain(self.imposed.iter().map(|imposed| imposed.until))
    }

    pub fn replace_end(&mut self, old: Until, new: Until) {
        let grants = self.grants.iter_mut().map(|grant| &mut grant.until);
        let switches = self.switches.iter_mut().map(|switch| &mut switch.until);
        let all = grants.chain(switches).chain(self.imposed.iter_mut().map(|imposed| &mut imposed.until));
        all.filter(|until| **until == old).for_each(|until| *until = new);
    }

    pub fn state(&self, seat: Seat, skill: SkillId) -> Option<&SkillState> {
        self.states.iter().find(|state| (state.seat, state.skill) == (seat, skill))
    }

    pub fn state_mut(&mut self, seat: Seat, skill: SkillId) -> &mut SkillState {
        match self.states.iter().position(|state| (state.seat, state.skill) == (seat, skill)) {
            Some(index) => &mut self.states[index],
            None => self.states.push_mut(SkillState { seat, skill, flipped: false, text: None }),
        }
    }

    /// Who answers a seat's questions, unless that one is out.
    #[inline]
    pub fn answerer(&self, seat: Seat, alive: Mask) -> Seat {
        let controller = |imposed: &Imposed| match imposed.condition {
            Burden::Controlled { by } if imposed.seat == seat && alive.has(by) => Some(by),
            _ => None,
        };
        self.imposed.iter().rev().find_map(controller).unwrap_or(seat)
    }

    #[inline]
    pub fn keeping_turns(&self) -> Mask {
        let keeping = self.imposed.iter().filter(|imposed| matches!(imposed.condition, Burden::KeepsTurns));
        keeping.map(|imposed| imposed.seat).collect()
    }
}

impl Table {
    /// Works out a seat's skills afresh from its cards and grants.
    pub fn count_skills(&mut self, seat: Seat) {
        let mut held = Vec::new();
        for (zone, ..) in self.defs.zones.iter().filter(|(_, _, zone)| zone.grants && !zone.shared) {
            for &card in self.pile(Place { zone, seat }) {
                let skills = self.defs.kinds[self.face(card).kind].skills.iter();
                let kept =
                    skills.filter(|&&skill| !self.book.revoked.contains(&Revoked { seat, skill, card }));
                held.extend(kept.map(|&skill| Held {
                    skill,
                    card: Some(card),
                    is_hidden: self.hides_skills(card),
                }));
            }
        }
        let book = &mut self.book;
        held.extend(book.grants.iter().filter(|grant| grant.seat == seat).map(|grant| Held {
            skill: grant.skill,
            card: None,
            is_hidden: false,
        }));
        held.retain(|one: &Held| !self.defs.skills[one.skill].everyone);
        book.hiding = book.hiding.without(Mask::of(seat));
        if held.iter().any(|one| one.is_hidden) {
            book.hiding = book.hiding.with(Mask::of(seat));
        }
        for old in std::mem::replace(&mut book.held[seat.index()], held) {
            book.owners[old.skill.index()] = book.owners[old.skill.index()].without(Mask::of(seat));
        }
        for new in &book.held[seat.index()] {
            book.owners[new.skill.index()] = book.owners[new.skill.index()].with(Mask::of(seat));
        }
    }

    /// Whether a card's skills wait for it to be exposed.
    pub fn hides_skills(&self, card: CardId) -> bool {
        self.defs.zones[self.state(card).place.zone].hides_skills && !self.exposed.contains(&card)
    }

    /// Whether a viewer can tell that a seat has this skill.
    pub fn shows_skill(&self, viewer: Seat, seat: Seat, skill: SkillId) -> bool {
        let shown =
            |held: &Held| held.skill == skill && held.card.is_none_or(|card| self.knows(viewer, card));
        self.defs.skills[skill].everyone || self.book.held(seat).iter().any(shown)
    }

    pub fn switched_off(&self, seat: Seat, skill: SkillId) -> bool {
        let def = &self.defs.skills[skill];
        let has = |what: &str| what == self.defs.skills.name(skill) || def.tags.iter().any(|tag| tag == what);
        let is_own = |held: &Held| {
            held.skill == skill && held.card.is_none_or(|card| self.state(card).place.zone == core::HERO)
        };
        let covers = |what: &Str| match what.strip_prefix('!') {
            Some(tag) => !has(tag) && !has("marker") && self.book.held(seat).iter().any(is_own),
            None => has(what),
        };
        self.book.switches.iter().any(|switch| switch.seat == seat && covers(&switch.what))
    }
}
