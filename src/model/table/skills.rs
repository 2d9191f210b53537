//! Which seat has which skill, where it came from, and how often it has been used.

use super::Table;
use crate::model::defs::{CardId, Defs, Id, Lifetime, Mask, Place, Seat, SkillId, Str};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grant {
    pub seat: Seat,
    pub skill: SkillId,
    pub until: Lifetime,
}

#[derive(Clone, Debug)]
pub(crate) struct Switch {
    pub seat: Seat,
    /// A skill's id or a tag.
    pub what: Str,
    pub until: Lifetime,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Use {
    pub seat: Seat,
    pub skill: SkillId,
    pub part: u16,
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
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SkillBook {
    pub grants: Vec<Grant>,
    pub revoked: Vec<Revoked>,
    pub switches: Vec<Switch>,
    pub uses: Vec<Use>,
    /// By seat. This and `owners` follow from the rest and from the cards.
    held: Vec<Vec<Held>>,
    /// By skill.
    owners: Vec<Mask>,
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
        let Self { grants, revoked, switches, uses, held, owners } = other;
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
    pub fn expire(&mut self, ended: Lifetime) -> Mask {
        if self.uses.is_empty() && self.grants.is_empty() && self.switches.is_empty() {
            return Mask::NONE;
        }
        self.uses.retain(|spent| spent.until != ended);
        let grants = self.grants.extract_if(.., |grant| grant.until == ended).map(|grant| grant.seat);
        grants
            .chain(self.switches.extract_if(.., |switch| switch.until == ended).map(|switch| switch.seat))
            .collect()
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
                held.extend(kept.map(|&skill| Held { skill, card: Some(card) }));
            }
        }
        let book = &mut self.book;
        held.extend(
            book.grants
                .iter()
                .filter(|grant| grant.seat == seat)
                .map(|grant| Held { skill: grant.skill, card: None }),
        );
        held.retain(|one: &Held| !self.defs.skills[one.skill].everyone);
        for old in std::mem::replace(&mut book.held[seat.index()], held) {
            book.owners[old.skill.index()] = book.owners[old.skill.index()].without(Mask::of(seat));
        }
        for new in &book.held[seat.index()] {
            book.owners[new.skill.index()] = book.owners[new.skill.index()].with(Mask::of(seat));
        }
    }

    /// Whether a viewer can tell that a seat has this skill.
    pub fn shows_skill(&self, viewer: Seat, seat: Seat, skill: SkillId) -> bool {
        let shown =
            |held: &Held| held.skill == skill && held.card.is_none_or(|card| self.knows(viewer, card));
        self.defs.skills[skill].everyone || self.book.held(seat).iter().any(shown)
    }

    pub fn switched_off(&self, seat: Seat, skill: SkillId) -> bool {
        let covers =
            |what: &Str| what == self.defs.skills.name(skill) || self.defs.skills[skill].tags.contains(what);
        self.book.switches.iter().any(|switch| switch.seat == seat && covers(&switch.what))
    }
}
