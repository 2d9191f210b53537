//! Faces, cards and sets of cards.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{CardId, KindId, Seat, SkillId, ZoneId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Suit {
    Spade,
    Heart,
    Club,
    Diamond,
    #[default]
    None,
    /// No card has it printed, but rules can make cards count as it.
    Trump,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Spade, Self::Heart, Self::Club, Self::Diamond];

    pub fn id(self) -> &'static str {
        ["spade", "heart", "club", "diamond", "", "trump"][self as usize]
    }

    pub fn letter(self) -> &'static str {
        ["S", "H", "C", "D", "", ""][self as usize]
    }

    pub fn symbol(self) -> &'static str {
        ["♠", "♥", "♣", "♦", "", ""][self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|suit| suit.id() == word || suit.symbol() == word)
    }

    pub fn color(self) -> Color {
        match self {
            Self::Spade | Self::Club => Color::Black,
            Self::Heart | Self::Diamond => Color::Red,
            Self::None | Self::Trump => Color::None,
        }
    }

    /// Splits the suit off the front of `SQ`, `♠Q` or `黑桃Q`.
    pub fn split(word: &str) -> (Option<Self>, &str) {
        let spellings = [
            ["S", "s", "♠", "黑桃"],
            ["H", "h", "♥", "红桃"],
            ["C", "c", "♣", "梅花"],
            ["D", "d", "♦", "方块"],
        ];
        let found = Self::ALL.into_iter().zip(spellings).find_map(|(suit, spellings)| {
            Some((Some(suit), spellings.iter().find_map(|spelling| word.strip_prefix(spelling))?))
        });
        found.map_or((None, word), |(suit, rest)| (suit, rest.trim_start_matches('\u{fe0f}')))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Color {
    Black,
    Red,
    #[default]
    None,
}

impl Color {
    pub fn id(self) -> &'static str {
        ["black", "red", ""][self as usize]
    }
}

/// How a game writes ranks. A rank is a number, and 0 is none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ranks {
    pub ace_high: bool,
    /// They are written 1, 11, 12 and 13, not A, J, Q and K.
    pub numbered: bool,
}

impl Ranks {
    pub fn ace(self) -> u8 {
        if self.ace_high { 14 } else { 1 }
    }

    pub fn parse(self, word: &str) -> Option<u8> {
        match word {
            "A" | "a" | "1" => Some(self.ace()),
            "T" | "t" => Some(10),
            "J" | "j" => Some(11),
            "Q" | "q" => Some(12),
            "K" | "k" => Some(13),
            _ if word.starts_with('+') => None,
            _ => word.parse().ok().filter(|&rank| rank > 0),
        }
    }

    pub fn write(self, rank: u8) -> String {
        match rank {
            0 => String::new(),
            _ if self.numbered => rank.to_string(),
            11 => "J".into(),
            12 => "Q".into(),
            13 => "K".into(),
            _ if rank == self.ace() => "A".into(),
            _ => rank.to_string(),
        }
    }

    /// Reads `SQ`, `H10`, `QS`, a suit's letter alone or a rank alone.
    pub fn index(self, word: &str) -> Option<(Option<Suit>, Option<u8>)> {
        match Suit::split(word) {
            (Some(suit), "") => Some((Some(suit), None)),
            (None, _) if self.parse(word).is_none() => {
                let (rank, suit) = word.split_at(word.char_indices().last()?.0);
                Some((Some(Suit::split(suit).0?), Some(self.parse(rank)?)))
            }
            (suit, rank) => Some((suit, Some(self.parse(rank)?))),
        }
    }
}

/// What a card counts as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Face {
    pub kind: KindId,
    pub suit: Suit,
    pub color: Color,
    pub rank: u8,
}

impl Face {
    pub fn new(kind: KindId, suit: Suit, rank: u8) -> Self {
        Self { kind, suit, color: suit.color(), rank }
    }
}

/// One pile: a shared zone, or one seat's copy of a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Place {
    pub zone: ZoneId,
    pub seat: Seat,
}

impl Place {
    pub fn shared(zone: ZoneId) -> Self {
        Self { zone, seat: Seat::NOBODY }
    }
}

pub(crate) type CardIds = SmallVec<[CardId; 20]>;

/// Cards to look others up among, in a time that does not grow with their number.
#[derive(Clone, Debug)]
pub(crate) struct CardSet(SmallVec<[u64; 8]>);

impl CardSet {
    /// The placeholder for a hidden card is in no set.
    pub fn new(cards: &[CardId]) -> Self {
        let mut set = Self(SmallVec::new());
        cards.iter().for_each(|&card| _ = set.insert(card));
        set
    }

    /// Says whether it was not there before.
    pub fn insert(&mut self, card: CardId) -> bool {
        let (word, is_new) = (usize::from(card.0 / 64), !self.contains(card));
        if card != CardId::HIDDEN {
            if self.0.len() <= word {
                self.0.resize(word + 1, 0);
            }
            self.0[word] |= 1 << (card.0 % 64);
        }
        is_new
    }

    pub fn contains(&self, card: CardId) -> bool {
        self.0.get(usize::from(card.0 / 64)).is_some_and(|word| word >> (card.0 % 64) & 1 == 1)
    }

    /// A bit for each card, from the first.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        let length = self.0.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        self.0[..length].iter().copied()
    }

    pub fn count(&self) -> u32 {
        self.words().map(u64::count_ones).sum()
    }

    /// The set whose every word is made from those of two others.
    fn merged(&self, other: &Self, merge: fn(u64, u64) -> u64) -> Self {
        let word = |set: &Self, index: usize| set.0.get(index).copied().unwrap_or(0);
        let length = self.0.len().max(other.0.len());
        Self((0..length).map(|index| merge(word(self, index), word(other, index))).collect())
    }

    pub fn with(&self, other: &Self) -> Self {
        self.merged(other, |ours, theirs| ours | theirs)
    }

    pub fn within(&self, other: &Self) -> Self {
        self.merged(other, |ours, theirs| ours & theirs)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.merged(other, |ours, theirs| ours & !theirs)
    }
}

/// A card as it was when a script got hold of it: one physical card, or one made of any number.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Card {
    pub face: Face,
    pub real: SmallVec<[CardId; 8]>,
    /// Made by a conversion or a script, so that its face is public whatever lies beneath.
    pub made: bool,
    pub skill: Option<SkillId>,
    /// A bit for each of the game's terms on which it is used.
    pub terms: u16,
}

/// Cards in order. Read from a zone, they remember it, and so also serve as a destination.
#[derive(Debug, Default, Eq)]
pub(crate) struct Cards {
    pub ids: CardIds,
    pub place: Option<Place>,
}

/// `SmallVec::clone` goes item by item, which is several times slower.
#[inline]
pub(crate) fn copy_of<T: Copy, const N: usize>(items: &SmallVec<[T; N]>) -> SmallVec<[T; N]> {
    match items[..] {
        [] => SmallVec::new(),
        [one] => SmallVec::from_buf_and_len([one; N], 1),
        _ => SmallVec::from_slice(items),
    }
}

impl Clone for Card {
    #[inline]
    fn clone(&self) -> Self {
        Self { real: copy_of(&self.real), ..*self }
    }
}

impl Clone for Cards {
    #[inline]
    fn clone(&self) -> Self {
        Self { ids: copy_of(&self.ids), ..*self }
    }
}

impl PartialEq for Cards {
    fn eq(&self, other: &Self) -> bool {
        self.ids == other.ids
    }
}

impl FromIterator<CardId> for Cards {
    fn from_iter<T: IntoIterator<Item = CardId>>(ids: T) -> Self {
        Self { ids: ids.into_iter().collect(), place: None }
    }
}
