//! Putting values into words for one reader, who is told only what that reader may know.

use super::Table;
use crate::model::defs::{Card, CardId, Face, Lang, Mask, Message, Seat, Suit, Value, holes, limits};
use crate::model::diag::printable;

/// Drops each `[?…]` that has a hole with nothing to put in it.
fn parts_that_apply(template: String, args: &[Value]) -> String {
    let is_something = |index: usize| match args.get(index) {
        None | Some(Value::None | Value::Card(None)) => false,
        Some(Value::Seat(seat)) => seat.exists(),
        Some(Value::Seats(seats)) => !seats.is_empty(),
        Some(Value::Cards(cards)) => !cards.ids.is_empty(),
        Some(Value::Text(text)) => !text.is_empty(),
        Some(Value::List(items)) => !items.is_empty(),
        Some(_) => true,
    };
    let Some((before, rest)) = template.split_once("[?") else { return template };
    let mut kept = before.to_owned();
    for piece in rest.split("[?") {
        match piece.split_once(']') {
            Some((part, after)) if holes(part).all(is_something) => kept.extend([part, after]),
            Some((_, after)) => kept.push_str(after),
            None => kept.extend(["[?", piece]),
        }
    }
    kept
}

/// A card as it was at some moment, with who knew it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CardThen {
    pub card: CardId,
    pub face: Face,
    pub known: Mask,
    /// The table's order made it count as something other than this face.
    pub is_reordered: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub table: &'a Table,
    /// `Seat::NOBODY` is a spectator, and `None` sees everything.
    pub viewer: Option<Seat>,
    pub lang: Lang,
    /// Cards as they were at some earlier moment, in the order of their ids.
    pub then: &'a [CardThen],
}

impl Table {
    pub(super) fn card_now(&self, card: CardId) -> CardThen {
        let face = self.shown_face(card);
        CardThen { card, face, known: self.state(card).known, is_reordered: face != self.face(card) }
    }

    pub fn reader(&self, viewer: Option<Seat>, lang: Lang) -> Reader<'_> {
        Reader { table: self, viewer, lang, then: &[] }
    }
}

impl Reader<'_> {
    pub fn is_in(&self, audience: Mask) -> bool {
        self.viewer.is_none_or(|viewer| audience.has(viewer))
    }

    /// A card's face, if the reader knows it.
    pub fn sees(&self, card: CardId) -> Option<Face> {
        if card == CardId::HIDDEN {
            return None;
        }

        let CardThen { face, known, .. } = self.as_it_was(card);
        self.is_in(known).then_some(face)
    }

    fn as_it_was(&self, card: CardId) -> CardThen {
        let earlier = self.then.binary_search_by_key(&card, |then| then.card).ok();
        earlier.map_or_else(|| self.table.card_now(card), |at| self.then[at])
    }

    /// The name of whatever has this id.
    pub fn label(&self, id: &str) -> String {
        printable(self.table.defs.label(id, self.lang))
    }

    /// The same for a word of an answer, which may be a shape and its top rank, as in `chain:Q`.
    pub fn name(&self, word: &str) -> String {
        let label = |id: &str| {
            Some(self.label(id)).filter(|label| !label.is_empty()).unwrap_or_else(|| printable(id))
        };
        match word.split_once(':').filter(|(shape, _)| self.table.defs.shapes.shapes.find(shape).is_some()) {
            Some((shape, rank)) => format!("{} {}", label(shape), label(rank)),
            None => label(word),
        }
    }

    pub fn say<const N: usize>(&self, key: &str, args: [Value; N]) -> String {
        self.message(&Message::new(key, args))
    }

    /// Fills each `{N}` of a text with its argument. `{N:+}` gives a number its sign, and a `(s)` that
    /// follows a number makes a plural.
    pub fn message(&self, message: &Message) -> String {
        let template =
            parts_that_apply(printable(self.table.defs.template(&message.key, self.lang)), &message.args);
        let mut pieces = template.split('{');
        let mut words = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let filled = piece.split_once('}').and_then(|(hole, rest)| {
                let signed = hole.strip_suffix(":+");
                Some(match message.args.get(signed.unwrap_or(hole).parse::<usize>().ok()?)? {
                    Value::Int(number) if signed.is_some() => format!("{number:+}{rest}"),
                    Value::Int(number) => {
                        format!("{number}{}", rest.replace("(s)", if *number == 1 { "" } else { "s" }))
                    }
                    value => self.value(value) + rest,
                })
            });
            words += &filled.unwrap_or_else(|| format!("{{{piece}"));
        }
        words
    }

    pub fn value(&self, value: &Value) -> String {
        match value {
            Value::Bool(flag) => self.label(if *flag { "yes" } else { "no" }),
            Value::Int(number) => number.to_string(),
            Value::Text(text) => self.label(text),
            Value::Name(name) => printable(name.get(self.lang)),
            Value::Message(message) => self.message(message),
            Value::Seat(seat) => self.seat(*seat),
            Value::Seats(seats) if seats.is_empty() => self.label("nobody"),
            Value::Seats(seats) => self.list(seats.iter().map(|&seat| self.seat(seat))),
            Value::Card(Some(card)) => self.card(card),
            Value::Card(None) => self.cards(&[]),
            Value::Cards(cards) => self.cards(&cards.ids),
            Value::Play(play) => {
                let shape = self.table.defs.shapes.shapes[play.reading.shape as usize].name.get(self.lang);
                // Where a wild card stands for the top rank, the cards alone do not show it.
                let (shapes, level) = (&self.table.defs.shapes, play.top);
                let is_top = |face: Face| shapes.declared_level(face) == Some(level);
                let shown = play.cards.iter().any(|&card| self.sees(card).is_some_and(is_top));
                let top = if shown || play.cards.iter().any(|&card| self.sees(card).is_none()) {
                    String::new()
                } else {
                    format!(" {}", self.label(&shapes.levels[level as usize]))
                };
                format!("{} ({}{top})", self.cards(&play.cards), printable(shape))
            }
            Value::List(items) => self.list(items.iter().map(|item| self.value(item))),
            Value::Map(items) => {
                self.list(items.iter().map(|(key, item)| format!("{} {}", self.label(key), self.value(item))))
            }
            Value::None => String::new(),
            other => other.noun().to_owned(),
        }
    }

    /// A variable may hold far more than anyone can read, so a very long list ends in `…`.
    pub fn list(&self, items: impl Iterator<Item = String>) -> String {
        let mut words = String::new();
        for (index, item) in items.enumerate() {
            if index > 0 {
                words.push_str(self.lang.pick(", ", "、"));
            }
            if words.len() > limits::MESSAGE_BYTES {
                words.push('…');
                break;
            }
            words.push_str(&item);
        }
        words
    }

    /// Those of a seat's heroes that the reader knows.
    pub fn heroes(&self, seat: Seat) -> impl Iterator<Item = Face> {
        self.table.heroes(seat).iter().filter_map(|&card| self.sees(card))
    }

    /// A seat goes by its heroes, apart from hidden ones, even to a reader who knows those.
    pub fn seat(&self, seat: Seat) -> String {
        let shown = self.table.heroes(seat).iter().filter(|&&card| !self.table.hides_skills(card));
        let names: Vec<String> = shown.filter_map(|&card| Some(self.face(self.sees(card)?))).collect();
        match names.first() {
            Some(_) => format!("{}[{seat}]", names.join("/")),
            None if seat.exists() => self.say("seat", [seat.to_string().into()]),
            None => self.label("nobody"),
        }
    }

    pub fn face(&self, face: Face) -> String {
        let defs = &self.table.defs;
        let kind = &defs.kinds[face.kind];
        let index = format!("{}{}", face.suit.symbol(), defs.ranks.write(face.rank));
        match printable(kind.name.get(self.lang)) {
            _ if kind.plain && !index.is_empty() => index,
            name if index.is_empty() => name,
            name => format!("{name}{}{index}", self.lang.pick(" ", "")),
        }
    }

    fn card(&self, card: &Card) -> String {
        match (card.made, card.real.as_slice()) {
            (true, []) => self.face(card.face),
            (true, real) => {
                format!("{} ({})", self.face(Face::new(card.face.kind, Suit::None, 0)), self.cards(real))
            }
            (false, [real]) if self.sees(*real).is_some() => {
                let is_reordered = self.as_it_was(*real).is_reordered || card.face.suit == Suit::Trump;
                if is_reordered { self.cards(&[*real]) } else { self.face(card.face) }
            }
            (false, real) => self.cards(real),
        }
    }

    pub fn cards(&self, cards: &[CardId]) -> String {
        let faces: Vec<Face> = cards.iter().filter_map(|&card| self.sees(card)).collect();
        let mut words: Vec<String> = faces.iter().map(|&face| self.face(face)).collect();
        match cards.len() - faces.len() {
            0 if cards.is_empty() => return self.label("no_card"),
            0 if faces.iter().any(|face| self.table.defs.kinds[face.kind].plain) => return words.join(" "),
            0 => {}
            1 => words.push(self.label("one_card")),
            hidden => words.push(self.say("some_cards", [hidden.into()])),
        }
        self.list(words.into_iter())
    }

    /// A face as one types it: `slash@S7`, `SQ`, or a rank alone where suits never matter.
    pub fn token(&self, face: Face) -> String {
        let defs = &self.table.defs;
        self.exact_token(if defs.suits_matter() || defs.shapes.has_flushes || defs.shapes.has_identical {
            face
        } else {
            Face { suit: Suit::None, ..face }
        })
    }

    /// The same, with its suit in any game.
    pub fn exact_token(&self, face: Face) -> String {
        let defs = &self.table.defs;
        let (id, suit) = (defs.kinds.name(face.kind), face.suit.letter());
        match format!("{suit}{}", defs.ranks.write(face.rank)) {
            index if index.is_empty() => id.to_string(),
            index if defs.kinds[face.kind].plain => index,
            index => format!("{id}@{index}"),
        }
    }
}
