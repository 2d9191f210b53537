//! What has happened, kept with who knew which card at the time, so that a log is a view too.

use serde::Serialize;

use super::{CardThen, CardView, Reader, Table};
use crate::model::defs::{Lang, Mask, Message, Seat, Value};

/// The key of an entry that only `--trace` shows.
pub(crate) const TRACE: &str = "trace";

#[derive(Clone, Debug)]
pub(crate) struct LogEntry {
    pub message: Message,
    pub audience: Mask,
    /// The cards that the message mentions.
    pub cards: Vec<CardThen>,
    /// About how many bytes the log has, up to and including this entry.
    pub total: usize,
    /// For a line of the trace: the effect that was applied, as data.
    pub effect: Option<Box<serde_json::Value>>,
}

/// One line of the log, as one viewer may read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LogLine {
    /// The key of its text in the game's files, such as `turn_begins`.
    pub key: String,
    /// The line, in the viewer's language.
    pub text: String,
    /// The seats that it mentions, in the order of the text's arguments.
    pub seats: Vec<Seat>,
    /// The numbers that it mentions, likewise.
    pub numbers: Vec<i64>,
    /// The skills that it mentions, by id.
    pub skills: Vec<String>,
    /// The cards that it mentions and that the viewer saw.
    pub cards: Vec<CardView>,
    /// The cards that it mentions which are made of others, or of none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub made: Vec<MadeView>,
}

/// A card that a skill has made, in a [`LogLine`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MadeView {
    /// What it counts as: `slash`.
    pub id: String,
    /// The name of that.
    pub name: String,
    /// The numbers of those cards of the line that it is made of.
    pub of: Vec<usize>,
}

impl LogEntry {
    pub fn new(table: &Table, message: Message, audience: Mask) -> Self {
        let mut cards = Vec::new();
        for arg in &message.args {
            arg.each_card(&mut |id| cards.push(table.card_now(id)));
        }
        Self { message, audience, cards, total: 0, effect: None }
    }

    /// The line for a viewer, unless it is not for them or the game gives it no words.
    pub fn line(&self, table: &Table, viewer: Option<Seat>, lang: Lang) -> Option<LogLine> {
        let mut then = self.cards.clone();
        then.sort_by_key(|then| then.card);
        let reader = Reader { table, viewer, lang, then: &then };
        if !reader.is_in(self.audience) {
            return None;
        }
        let text = Some(reader.message(&self.message)).filter(|text| !text.is_empty())?;
        let (mut seats, mut numbers, mut skills) = (Vec::new(), Vec::new(), Vec::new());
        let mut made = Vec::new();
        for arg in self.message.shown_args(&table.defs) {
            arg.walk(&mut |value| match value {
                Value::Seat(seat) if seat.exists() => seats.push(*seat),
                Value::Seats(more) => seats.extend(more),
                Value::Int(number) => numbers.push(*number),
                Value::Text(id) if table.defs.skills.find(id).is_some() => skills.push(id.to_string()),
                Value::Card(Some(card)) if card.made => made.push(MadeView {
                    id: table.defs.kinds.name(card.face.kind).to_string(),
                    name: crate::model::diag::printable(table.defs.kinds[card.face.kind].name.get(lang)),
                    of: card
                        .real
                        .iter()
                        .filter(|&&real| reader.sees(real).is_some())
                        .map(|real| real.0.into())
                        .collect(),
                }),
                _ => {}
            });
        }
        let cards = self.cards.iter().filter_map(|then| reader.face_view(then.card)).collect();
        Some(LogLine { key: self.message.key.to_string(), text, seats, numbers, skills, cards, made })
    }
}
