//! The order of the cards as the rules have changed it in play: trumps, level cards and wild cards.

use std::sync::Arc;

use super::Table;
use crate::model::combo::{Hand, Piece, bits};
use crate::model::defs::{
    CardId, Defs, Face, Family, Id, LEVELS, OrderChange, Pattern, Shapes, Suit, limits,
};
use crate::model::diag::{Problem, words};

/// Where a card stands: after how many promotions it was last lifted, and then as declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Height {
    lifts: usize,
    declared: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Carried {
    lifts: usize,
    promotions: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Order {
    /// All that follows comes from these.
    pub changes: Vec<OrderChange>,
    /// By card: what it counts as. It is empty while each counts as printed.
    faces: Vec<Face>,
    promoted: Vec<Arc<Pattern>>,
    /// For each face that `count_as` has given: what the promotions before that had made of its cards.
    carried: rustc_hash::FxHashMap<Face, Carried>,
    /// By level, once any cards have been promoted.
    heights: Vec<Height>,
    /// Likewise: the game's shapes, in terms of those levels.
    shapes: Option<Arc<Shapes>>,
    wild: Option<Arc<Pattern>>,
    /// Cards have been given a suit, or those of one rank have come to stand at two levels.
    tells_suits: bool,
}

impl Order {
    fn height(&self, defs: &Defs, face: Face) -> Option<Height> {
        let declared =
            if defs.shapes.levels.is_empty() { face.rank } else { defs.shapes.declared_level(face)? };
        Some(Height { lifts: self.lifts(face), declared })
    }

    /// A promotion stays with the cards that fitted when it was made, whatever they come to count as.
    fn lifts(&self, face: Face) -> usize {
        let Carried { lifts, promotions } = self.carried.get(&face).copied().unwrap_or_default();
        let later = self.promoted[promotions..].iter().rposition(|pattern| pattern.matches(face, None));
        later.map_or(lifts, |at| promotions + at + 1)
    }

    fn count_as(&mut self, defs: &Defs, pattern: &Pattern, suit: Option<Suit>, rank: Option<u8>) {
        if self.faces.is_empty() {
            self.faces.clone_from(&defs.cards);
        }
        self.tells_suits |= suit.is_some();
        let (mut faces, mut carried) = (std::mem::take(&mut self.faces), Vec::new());
        for face in &mut faces {
            if defs.kinds[face.kind].family == Family::Card && pattern.matches(*face, None) {
                let lifts = self.lifts(*face);
                let color = suit.filter(|&suit| suit != Suit::Trump).map_or(face.color, Suit::color);
                *face =
                    Face { suit: suit.unwrap_or(face.suit), color, rank: rank.unwrap_or(face.rank), ..*face };
                carried.push((*face, Carried { lifts, promotions: self.promoted.len() }));
            }
        }
        self.faces = faces;
        self.carried.extend(carried);
    }

    /// A level that has lost all its cards to a promotion is closed up, so that its neighbours meet.
    fn count_levels(&mut self, defs: &Defs) -> Result<(), Problem> {
        let faces = if self.faces.is_empty() { &defs.cards } else { &self.faces };
        let faces = faces.iter().filter(|face| defs.kinds[face.kind].family == Family::Card);
        let mut heights: Vec<Height> = faces.filter_map(|&face| self.height(defs, face)).collect();
        for declared in 0..defs.shapes.levels.len() as u8 {
            if heights.iter().all(|height| height.declared != declared) {
                heights.push(Height { lifts: 0, declared });
            }
        }
        heights.sort_unstable();
        heights.dedup();
        let most = if defs.shapes.levels.is_empty() { u8::MAX.into() } else { LEVELS };
        if heights.len() > most {
            return Err(
                Problem::new(words::too_many_levels(heights.len(), most)).help(words::help_trump_suit())
            );
        }
        if !defs.shapes.levels.is_empty() {
            self.shapes = Some(Arc::new(reordered(&defs.shapes, &heights)));
        }
        let is_split =
            |one: &Height| heights.iter().any(|other| other.declared == one.declared && other != one);
        self.tells_suits |= heights.iter().any(is_split);
        self.heights = heights;
        Ok(())
    }
}

fn reordered(declared: &Shapes, heights: &[Height]) -> Shapes {
    let now = |levels: u16| -> u16 {
        let fitting = heights.iter().enumerate().filter(|(_, height)| levels >> height.declared & 1 == 1);
        fitting.map(|(level, _)| 1 << level).sum()
    };
    let mut shapes = declared.clone();
    shapes.declared = heights.iter().map(|height| height.declared).collect();
    shapes.levels.clear();
    for height in heights {
        let mut name = declared.levels[usize::from(height.declared)].clone();
        while shapes.levels.contains(&name) {
            name.push('+');
        }
        shapes.levels.push(name);
    }
    shapes.wild_levels = now(shapes.wild_levels);
    shapes.runs.iter_mut().for_each(|step| step.levels = now(step.levels));
    for index in 0..shapes.shapes.len() {
        let shape = &mut shapes.shapes[index];
        if !shape.in_runs {
            shape.levels = now(shape.levels);
        }
        if let Some(levels) = shape.kickers.as_mut().and_then(|kickers| kickers.not_together.as_mut()) {
            *levels = now(*levels);
        }
    }
    shapes
}

impl Table {
    /// The game's shapes, in the order that is in force.
    #[inline]
    pub fn shapes(&self) -> &Shapes {
        self.order.as_ref().and_then(|order| order.shapes.as_deref()).unwrap_or(&self.defs.shapes)
    }

    /// What each card counts as before any skill has treated it.
    #[inline]
    pub fn base_faces(&self) -> &[Face] {
        base_faces(&self.order, &self.defs)
    }

    /// A card's face as it is drawn and typed: with its printed suit and rank where it is the
    /// table's order that has changed them.
    #[inline]
    pub fn shown_face(&self, card: CardId) -> Face {
        let face = self.face(card);
        if self.order.is_none() {
            return face;
        }
        let (base, printed) = (self.base_faces()[card.index()], self.defs.cards[card.index()]);
        if face == (Face { kind: face.kind, ..base }) { Face { kind: face.kind, ..printed } } else { face }
    }

    /// A card's place in the order that is in force, if it has one.
    #[inline]
    pub fn level(&self, face: Face) -> Option<u8> {
        match &self.order {
            Some(order) if !order.heights.is_empty() => {
                let height = order.height(&self.defs, face)?;
                Some(order.heights.partition_point(|other| *other <= height).saturating_sub(1) as u8)
            }
            _ => self.defs.shapes.declared_level(face),
        }
    }

    /// The pattern of the wild cards: a form's own, or else the table's.
    #[inline]
    pub fn wild<'a>(&'a self, own: Option<&'a Pattern>) -> Option<&'a Pattern> {
        own.or_else(|| self.order.as_ref()?.wild.as_deref())
    }

    pub fn is_wild(&self, card: CardId, own: Option<&Pattern>) -> bool {
        self.wild(own).is_some_and(|wild| self.matches(card, wild))
    }

    /// Whether the order may tell a card from others of its rank.
    #[inline]
    pub fn is_set_apart(&self, card: CardId) -> bool {
        self.order.as_ref().is_some_and(|order| order.tells_suits || self.is_wild(card, None))
    }

    /// Some cards, sorted for matching.
    pub fn combo_hand(&self, cards: &[CardId], wild: Option<&Pattern>) -> Hand<'_> {
        let wild = self.wild(wild);
        let piece = |&card: &CardId| {
            let face = self.face(card);
            Piece {
                face,
                level: self.level(face),
                is_wild: wild.is_some_and(|wild| self.matches(card, wild)),
            }
        };
        Hand::new(self.shapes(), cards.iter().map(piece))
    }

    /// The combination that the matcher has found among some cards.
    pub fn play_among(
        &self,
        cards: &[CardId],
        found: &crate::model::combo::Move,
    ) -> crate::model::defs::Play {
        self.shapes().play(found.reading, bits(found.cards).map(|index| cards[index]).collect())
    }

    pub fn change_order(&mut self, change: OrderChange) -> Result<(), Problem> {
        let defs = self.defs.clone();
        let mut order = self.order.as_deref().cloned().unwrap_or_default();
        match &change {
            OrderChange::Promote { pattern } => order.promoted.push(pattern.pattern.clone()),
            OrderChange::CountAs { pattern, suit, rank, .. } => {
                order.count_as(&defs, &pattern.pattern, *suit, *rank)
            }
            OrderChange::Wild { pattern } => {
                order.changes.retain(|earlier| !matches!(earlier, OrderChange::Wild { .. }));
                order.wild = Some(pattern.pattern.clone()).filter(|_| !pattern.text.trim().is_empty());
            }
            OrderChange::Reset => order = Order::default(),
        }
        if order.changes.len() >= limits::ORDER_CHANGES {
            return Err(Problem::new(words::too_many_order_changes(limits::ORDER_CHANGES))
                .help(words::help_reset_order()));
        }
        if !order.promoted.is_empty() && !matches!(change, OrderChange::Wild { .. }) {
            order.count_levels(&defs)?;
        }
        let is_reset = change == OrderChange::Reset;
        order.changes.push(change);
        let before = std::mem::replace(&mut self.order, if is_reset { None } else { Some(Arc::new(order)) });
        let faces = base_faces(&before, &defs).iter().zip(base_faces(&self.order, &defs));
        for (state, (old, new)) in self.cards.iter_mut().zip(faces) {
            if state.face == (Face { kind: state.face.kind, ..*old }) {
                state.face = Face { kind: state.face.kind, ..*new };
            }
        }
        Ok(())
    }
}

#[inline]
pub(super) fn base_faces<'a>(order: &'a Option<Arc<Order>>, defs: &'a Defs) -> &'a [Face] {
    match order {
        Some(order) if !order.faces.is_empty() => &order.faces,
        _ => &defs.cards,
    }
}
