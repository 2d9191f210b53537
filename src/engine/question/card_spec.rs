//! A card as someone wrote it, in an answer, a test or a rule file.

use crate::model::defs::{Defs, Face, KindId, Suit};

/// `slash`, `slash@S7`, `杀`, `SQ` or `10`.
#[derive(Clone, Debug)]
pub(crate) struct CardSpec {
    /// With none, any kind will do.
    kinds: Vec<KindId>,
    /// The kinds that the word names as a group, which are tried if no card is the word itself.
    kin: Vec<KindId>,
    suit: Option<Suit>,
    rank: Option<u8>,
}

impl CardSpec {
    pub fn parse(defs: &Defs, word: &str) -> Option<Self> {
        let symbol = word.find(['♠', '♥', '♣', '♦']).filter(|&at| at > 0).map(|at| word.split_at(at));
        let (name, index) = word.split_once('@').or(symbol).unwrap_or((word, ""));
        if index.is_empty()
            && let Some((suit, rank @ Some(_))) = defs.ranks.index(name)
            && defs.kinds.get(name).is_none_or(|kind| kind.plain)
        {
            return defs.cards.iter().any(|face| Some(face.rank) == rank).then_some(Self {
                kinds: Vec::new(),
                kin: Vec::new(),
                suit,
                rank,
            });
        }
        let (suit, rank) = if index.is_empty() { (None, None) } else { defs.ranks.index(index)? };
        let named =
            defs.kinds.iter().filter(|(_, id, kind)| id.eq_ignore_ascii_case(name) || kind.name.is(name));
        let kinds: Vec<KindId> = named.map(|(kind, ..)| kind).collect();
        let group =
            kinds.first().map_or_else(|| name.to_lowercase(), |&kind| defs.kinds.name(kind).to_string());
        let kin = defs.groups.get(&group).cloned().unwrap_or_default();
        let kinds = if kinds.is_empty() { kin.clone() } else { kinds };
        (!kinds.is_empty()).then_some(Self { kinds, kin, suit, rank })
    }

    pub(in crate::engine) fn fits_as_kin(&self, face: Face) -> bool {
        self.fits_among(&self.kin, face)
    }

    fn fits_among(&self, kinds: &[KindId], face: Face) -> bool {
        (kinds.is_empty() || kinds.contains(&face.kind))
            && self.suit.is_none_or(|suit| suit == face.suit)
            && self.rank.is_none_or(|rank| rank == face.rank)
    }

    pub fn fits(&self, face: Face) -> bool {
        self.fits_among(&self.kinds, face)
    }

    /// The rank, if it says nothing else.
    pub fn bare_rank(&self) -> Option<u8> {
        self.rank.filter(|_| self.precision() == 1)
    }

    /// How many of the kind, the suit and the rank it gives.
    pub fn precision(&self) -> usize {
        [!self.kinds.is_empty(), self.suit.is_some(), self.rank.is_some()]
            .into_iter()
            .filter(|&given| given)
            .count()
    }
}
