//! What has happened, kept with who knew which card at the time, so that a log is a view too.

use serde::Serialize;

use super::{CardView, Reader, Table};
use crate::defs::{CardId, Face, Lang, Mask, Message, Seat, Value};

/// The key of an entry that only `--trace` shows.
pub(crate) const TRACE: &str = "trace";

#[derive(Clone, Debug)]
pub(crate) struct LogEntry {
    pub message: Message,
    pub audience: Mask,
    /// The cards that the message mentions.
    pub cards: Vec<(CardId, Face, Mask)>,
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
    /// The cards that it mentions and that the viewer saw.
    pub cards: Vec<CardView>,
}

impl LogEntry {
    pub fn new(table: &Table, message: Message, audience: Mask) -> Self {
        let mut cards = Vec::new();
        let mut note =
            |ids: &[CardId]| cards.extend(ids.iter().map(|&id| (id, table.face(id), table.state(id).known)));
        for arg in &message.args {
            arg.walk(&mut |value| match value {
                Value::Card(Some(card)) => note(&card.real),
                Value::Cards(cards) => note(&cards.ids),
                Value::Play(play) => note(&play.cards),
                _ => {}
            });
        }
        Self { message, audience, cards }
    }

    /// The line for a viewer, unless it is not for them or the game gives it no words.
    pub fn line(&self, table: &Table, viewer: Option<Seat>, lang: Lang) -> Option<LogLine> {
        let reader = Reader { table, viewer, lang, then: &self.cards };
        if !reader.is_in(self.audience) {
            return None;
        }
        let text = Some(reader.message(&self.message)).filter(|text| !text.is_empty())?;
        let mut seats = Vec::new();
        for arg in &self.message.args {
            arg.walk(&mut |value| match value {
                Value::Seat(seat) if seat.exists() => seats.push(*seat),
                Value::Seats(more) => seats.extend(more),
                _ => {}
            });
        }
        let cards = self.cards.iter().filter_map(|then| reader.card_view(then.0)).collect();
        Some(LogLine { key: self.message.key.to_string(), text, seats, cards })
    }
}
