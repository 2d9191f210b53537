//! Keeping each seat's skills up to date, and the faces that they give its cards.

use super::{Flow, Res};
use crate::model::defs::{CardId, Face, Id, Part, PartId, PartKind, Place, Seat, ZoneId};

impl Flow {
    /// Brings a seat's skills, and the faces that they give its cards, up to date.
    pub fn refresh(&mut self, seat: Seat) -> Res<()> {
        if !seat.exists() {
            return Ok(());
        }
        let was_treating = !self.treatments(seat).is_empty();
        self.table.count_skills(seat);
        if was_treating {
            self.reapply_treatments(seat, &self.treatments(seat))
        } else {
            self.treat_cards(seat)
        }
    }

    fn treatments(&self, seat: Seat) -> Vec<PartId> {
        let logic = &self.program.logic;
        if !logic.has_treatments {
            return Vec::new();
        }
        let parts = self
            .table
            .book
            .skills(seat)
            .flat_map(|skill| &logic.abilities[skill.index()])
            .chain(&logic.common);
        parts
            .copied()
            .filter(|part| matches!(logic.parts[part.index()].kind, PartKind::Treatment { .. }))
            .collect()
    }

    pub(super) fn treat_cards(&mut self, seat: Seat) -> Res<()> {
        match self.treatments(seat).as_slice() {
            [] => Ok(()),
            parts => self.reapply_treatments(seat, parts),
        }
    }

    /// A card's face without what skills make of it. An id that no skill could have given it came
    /// from `treat_as`, and stays.
    fn untreated_face(&self, card: CardId, zone: ZoneId) -> Face {
        let (printed, now) = (self.table.base_faces()[card.index()], self.table.face(card).kind);
        let explains = |part: &Part| {
            matches!(&part.kind, PartKind::Treatment { cards, kind, .. }
                if *kind == Some(now) && cards.matches(printed, Some(zone)))
        };
        if now == printed.kind
            || self.defs().semantics.forgets_treat_as()
            || self.program.logic.parts.iter().any(explains)
        {
            return printed;
        }
        Face { kind: now, ..printed }
    }

    fn reapply_treatments(&mut self, seat: Seat, parts: &[PartId]) -> Res<()> {
        let program = self.program.clone();
        let mut working = Vec::new();
        for &part in parts {
            if self.hindrance(part, seat, None)?.is_none() {
                working.push(&program.logic.parts[part.index()]);
            }
        }
        for (zone, ..) in program.defs.zones.iter().filter(|(_, _, zone)| !zone.shared && !zone.keeps_faces) {
            for card in self.table.pile(Place { zone, seat }).clone() {
                let mut face = self.untreated_face(card, zone);
                for part in &working {
                    if let PartKind::Treatment { cards, kind, suit, rank } = &part.kind
                        && cards.matches(face, Some(zone))
                    {
                        face = Face::new(
                            kind.unwrap_or(face.kind),
                            suit.unwrap_or(face.suit),
                            rank.unwrap_or(face.rank),
                        );
                        if face != self.table.face(card) {
                            self.tally_passive(part);
                        }
                    }
                }
                self.table.set_face(card, face);
            }
        }
        Ok(())
    }
}
