//! Card patterns such as `red & !equipment`, `slash | duel` or `spade 2-9`.

use std::sync::Arc;

use super::{Color, Defs, Face, Id, Suit, ZoneId, limits};
use crate::model::diag::{Problem, words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// Indexed by kind.
    Kinds(Arc<[bool]>),
    Suit(Suit),
    Color(Color),
    Ranks(u8, u8),
    Zone(ZoneId),
    Not(Box<Pattern>),
    All(Vec<Pattern>),
    Any(Vec<Pattern>),
}

impl Pattern {
    pub fn parse(text: &str, defs: &Defs) -> Result<Self, Problem> {
        Self::read(text, defs).map_err(|flaw| match flaw {
            Flaw::Syntax(problem) => problem,
            Flaw::Word(word) => {
                let plain = ["red", "black", "spade", "heart", "club", "diamond", "trump", "any"].into_iter();
                let named = defs
                    .groups
                    .names()
                    .chain(defs.zones.names())
                    .chain(defs.series.names())
                    .map(|name| name.as_str());
                Problem::unknown("pattern word", &word, plain.chain(named))
            }
        })
    }

    /// Like [`Self::parse`], without the cost of a suggestion.
    pub fn read(text: &str, defs: &Defs) -> Result<Self, Flaw> {
        let spaced = ["|", "&", "!", "(", ")"]
            .iter()
            .fold(text.to_owned(), |text, sign| text.replace(sign, &format!(" {sign} ")));
        let mut parser = Parser { words: spaced.split_whitespace().rev().collect(), defs };
        if parser.words.is_empty() {
            return Ok(Self::All(Vec::new()));
        }
        let pattern = parser.either(0)?;
        match parser.words.pop() {
            None => Ok(pattern),
            Some(word) => Err(Problem::new(words::pattern_unexpected(word, text)).into()),
        }
    }

    /// A made card is in no zone.
    #[inline]
    pub fn matches(&self, face: Face, zone: Option<ZoneId>) -> bool {
        match self {
            Self::Kinds(kinds) => kinds[face.kind.index()],
            Self::Suit(suit) => face.suit == *suit,
            Self::Not(inner) if let Self::Suit(suit) = **inner => face.suit != suit,
            _ => self.matches_any_way(face, zone),
        }
    }

    fn matches_any_way(&self, face: Face, zone: Option<ZoneId>) -> bool {
        match self {
            Self::Kinds(kinds) => kinds[face.kind.index()],
            Self::Suit(suit) => face.suit == *suit,
            Self::Color(color) => face.color == *color,
            Self::Ranks(low, high) => (*low..=*high).contains(&face.rank),
            Self::Zone(wanted) => zone == Some(*wanted),
            Self::Not(inner) => !inner.matches(face, zone),
            Self::All(parts) => parts.iter().all(|part| part.matches(face, zone)),
            Self::Any(parts) => parts.iter().any(|part| part.matches(face, zone)),
        }
    }

    /// Whether some card of this face's kind could match.
    pub fn allows_kind(&self, face: Face) -> bool {
        match self {
            Self::Kinds(_) => self.matches(face, None),
            Self::Not(inner) if matches!(**inner, Self::Kinds(_)) => self.matches(face, None),
            Self::All(parts) => parts.iter().all(|part| part.allows_kind(face)),
            Self::Any(parts) => parts.iter().any(|part| part.allows_kind(face)),
            _ => true,
        }
    }

    /// Calls `found` with each zone that it asks for by name.
    pub fn each_named_zone(&self, found: &mut impl FnMut(ZoneId)) {
        match self {
            Self::Zone(zone) => found(*zone),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.each_named_zone(found)),
            _ => {}
        }
    }

    /// Whether it looks at where a card is, and whether it looks at its face.
    pub fn reads(&self) -> (bool, bool) {
        match self {
            Self::Zone(_) => (true, false),
            Self::Not(inner) => inner.reads(),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().map(Self::reads).fold((false, false), |a, b| (a.0 || b.0, a.1 || b.1))
            }
            _ => (false, true),
        }
    }
}

pub(crate) enum Flaw {
    Syntax(Problem),
    Word(String),
}

impl From<Problem> for Flaw {
    fn from(problem: Problem) -> Self {
        Self::Syntax(problem)
    }
}

struct Parser<'a> {
    /// The words still to read, last first.
    words: Vec<&'a str>,
    defs: &'a Defs,
}

impl Parser<'_> {
    fn eat(&mut self, sign: &str) -> bool {
        self.words.pop_if(|word| *word == sign).is_some()
    }

    fn either(&mut self, depth: usize) -> Result<Pattern, Flaw> {
        let mut choices = vec![self.both(depth)?];
        while self.eat("|") {
            choices.push(self.both(depth)?);
        }
        Ok(if choices.len() == 1 { choices.remove(0) } else { Pattern::Any(choices) })
    }

    fn both(&mut self, depth: usize) -> Result<Pattern, Flaw> {
        let mut parts = vec![self.term(depth)?];
        while self.eat("&") || self.words.last().is_some_and(|word| !["|", ")"].contains(word)) {
            parts.push(self.term(depth)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Pattern::All(parts) })
    }

    fn term(&mut self, depth: usize) -> Result<Pattern, Flaw> {
        if depth > limits::NESTING {
            return Err(Problem::new(words::pattern_too_deep(limits::NESTING)).into());
        }
        match self.words.pop() {
            Some("!") => Ok(Pattern::Not(Box::new(self.term(depth + 1)?))),
            Some("(") => {
                let inner = self.either(depth + 1)?;
                if self.eat(")") { Ok(inner) } else { Err(Problem::new(words::pattern_unclosed()).into()) }
            }
            None | Some("|" | "&" | ")") => {
                Err(Problem::new(words::pattern_word_missing()).help(words::help_pattern()).into())
            }
            Some(word) => self
                .word(word)
                .or_else(|| self.word(self.defs.called(word)?))
                .ok_or_else(|| Flaw::Word(word.to_owned())),
        }
    }

    fn word(&self, word: &str) -> Option<Pattern> {
        let ranks = self.defs.ranks;
        let index = |word| {
            let (suit, rank) = ranks.index(word)?;
            Some(suit.map(Pattern::Suit).into_iter().chain(rank.map(|rank| Pattern::Ranks(rank, rank))))
        };
        if let Some(kinds) = self.defs.group(word) {
            return Some(Pattern::Kinds(kinds));
        }
        if let Some(zone) = self.defs.zones.find(word) {
            return Some(Pattern::Zone(zone));
        }
        if let Some(zones) = self.defs.series.get(word) {
            return Some(Pattern::Any(zones.iter().copied().map(Pattern::Zone).collect()));
        }
        if let Some(suit) = Suit::named(word) {
            return Some(Pattern::Suit(suit));
        }
        if let Some((kind, rest)) = word.split_once('@') {
            return Some(Pattern::All(
                [Pattern::Kinds(self.defs.group(kind)?)].into_iter().chain(index(rest)?).collect(),
            ));
        }
        if let Some((low, high)) = word.split_once('-') {
            return Some(Pattern::Ranks(ranks.parse(low)?, ranks.parse(high)?))
                .filter(|_| ranks.parse(low) <= ranks.parse(high));
        }
        match word {
            "any" => Some(Pattern::All(Vec::new())),
            "trump" => Some(Pattern::Suit(Suit::Trump)),
            "red" => Some(Pattern::Color(Color::Red)),
            "black" => Some(Pattern::Color(Color::Black)),
            _ => Some(Pattern::All(index(word)?.collect())),
        }
    }
}
