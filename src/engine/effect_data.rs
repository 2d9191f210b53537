//! An effect as plain data for a trace, with the game's own names in place of ids.

use serde_json::{Map, Value as Json};

use super::Flow;
use crate::model::defs::{CardId, Effect, FrameId, Id, Lang, Mask, Seat, Value};

impl Flow {
    pub(super) fn effect_data(&self, effect: &Effect) -> Json {
        let mut data = serde_json::to_value(effect).expect("an effect is plain data");
        self.name_ids("", &mut data);
        let fields = |event| &self.defs().events[event].fields;
        match effect {
            Effect::Set { value, .. } => data["value"] = self.value_data(value),
            Effect::Amend { event, field, value } if let Ok(frame) = self.frame(*event) => {
                data["field"] = fields(frame.event).name(*field).as_str().into();
                data["value"] = self.value_data(value);
            }
            Effect::Say { message, .. } => {
                data["text"] = self.table.reader(None, Lang::En).message(message).into()
            }
            Effect::Perform { verb, fields: values } => {
                let named = fields(*verb)
                    .names()
                    .zip(values)
                    .map(|(name, value)| (name.to_string(), self.value_data(value)));
                data["fields"] = named.collect::<Map<_, _>>().into();
            }
            _ => {}
        }
        data
    }

    /// What a number is the id of follows from the name of its field.
    fn name_ids(&self, key: &str, data: &mut Json) {
        match data {
            Json::Object(fields) => fields.iter_mut().for_each(|(key, field)| self.name_ids(key, field)),
            Json::Array(items) => items.iter_mut().for_each(|item| self.name_ids(key, item)),
            Json::Number(number) => {
                if let Some(name) = number.as_u64().and_then(|id| self.id_data(key, id as usize)) {
                    *data = name;
                }
            }
            _ => {}
        }
    }

    fn id_data(&self, key: &str, id: usize) -> Option<Json> {
        let defs = self.defs();
        let name = match key {
            "zone" => defs.zones.name(Id::new(id)),
            "var" => defs.vars.name(Id::new(id)),
            "kind" => defs.kinds.name(Id::new(id)),
            "skill" => defs.skills.name(Id::new(id)),
            "team" => defs.teams.name(Id::new(id)),
            "phase" => defs.phases.name(Id::new(id)),
            "next" => defs.stages.name(Id::new(id)),
            "timing" => defs.timings.name(Id::new(id)),
            "verb" => defs.events.name(Id::new(id)),
            "event" => defs.events.name(self.frame(FrameId::new(id)).ok()?.event),
            "card" | "cards" => return Some(self.card_data(CardId::new(id))),
            "to" | "winners" => {
                return Some(
                    self.table.seats().filter(|&seat| Mask(id as u32).has(seat)).map(Seat::number).collect(),
                );
            }
            _ => return None,
        };
        Some(name.as_str().into())
    }

    fn card_data(&self, card: CardId) -> Json {
        self.table.reader(None, Lang::En).exact_token(self.table.shown_face(card)).into()
    }

    fn value_data(&self, value: &Value) -> Json {
        let reader = self.table.reader(None, Lang::En);
        match value {
            Value::None | Value::Card(None) => Json::Null,
            Value::Bool(flag) => (*flag).into(),
            Value::Int(number) => (*number).into(),
            Value::Text(text) => text.as_str().into(),
            Value::Seat(seat) => seat.number().into(),
            Value::Seats(seats) => seats.iter().map(|seat| seat.number()).collect(),
            Value::Card(Some(card)) => reader.exact_token(card.face).into(),
            Value::Cards(_) | Value::Play(_) => {
                value.cards().iter().map(|&card| self.card_data(card)).collect()
            }
            Value::List(items) => items.iter().map(|item| self.value_data(item)).collect(),
            Value::Map(items) => {
                items.iter().map(|(key, item)| (key.to_string(), self.value_data(item))).collect()
            }
            other => reader.value(other).into(),
        }
    }
}
