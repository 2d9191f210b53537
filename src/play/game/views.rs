//! What a viewer is shown of a game: the table, the log, and the table at each line of the log.

use serde::Serialize;

use super::Game;
use crate::engine::Flow;
use crate::model::defs::{Lang, Nature, Seat, Value};
use crate::model::table::{LogEntry, LogLine, TRACE, View};

/// The table at some entries of the log, by entry, each ready to answer queries.
#[derive(Default)]
pub(crate) struct Snapshots(std::collections::BTreeMap<usize, Flow>);

/// A line of the log, with all that may go with it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Line {
    #[serde(flatten)]
    pub line: LogLine,
    /// The table just then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<Box<serde_json::Value>>,
}

impl Game {
    /// The table as a seat sees it, or with `None` as a spectator does.
    pub fn view(&self, seat: Option<Seat>) -> View {
        self.view_as(Some(seat.unwrap_or(Seat::NOBODY)), self.lang)
    }

    /// With `None`, nothing is hidden.
    pub(crate) fn view_as(&self, viewer: Option<Seat>, lang: Lang) -> View {
        view_of(&mut self.flow(), viewer, lang)
    }

    /// All that has happened, as a seat saw it, or with `None` as a spectator did.
    pub fn log(&self, seat: Option<Seat>) -> Vec<LogLine> {
        self.log_from(Some(seat.unwrap_or(Seat::NOBODY)), 0)
    }

    /// The lines from one entry on.
    pub(crate) fn log_from(&self, viewer: Option<Seat>, first: usize) -> Vec<LogLine> {
        let lines = log_with_views(&self.flow(), viewer, self.lang, first, &mut Snapshots::default());
        lines.into_iter().map(|line| line.line).collect()
    }

    /// How many entries the log has, for any viewer or none.
    pub(crate) fn log_length(&self) -> usize {
        self.flow().observers.log().len()
    }
}

impl Snapshots {
    /// Those that are waiting.
    pub fn take(flow: &mut Flow) -> Self {
        let mut ready = Self::default();
        for mut snapshot in flow.observers.take_snapshots() {
            snapshot.table.defs = flow.program.defs.clone();
            ready.0.insert(snapshot.entry, Flow::around(flow.program.clone(), snapshot.table, 0));
        }
        ready
    }
}

/// The lines from one entry on, each with a view if it has a snapshot. A trace is shown to any viewer.
pub(crate) fn log_with_views(
    flow: &Flow,
    viewer: Option<Seat>,
    lang: Lang,
    first: usize,
    snapshots: &mut Snapshots,
) -> Vec<Line> {
    let line = |(index, entry): (usize, &LogEntry)| {
        let then = snapshots.0.get_mut(&index);
        let table = then.as_ref().map_or(&flow.table, |then| &then.table);
        let line = entry.line(table, viewer.filter(|_| entry.message.key != TRACE), lang)?;
        Some(Line { line, view: then.map(|then| view_of(then, viewer, lang)), effect: entry.effect.clone() })
    };
    flow.observers.log().iter().enumerate().skip(first).filter_map(line).collect()
}

/// The view, with the queries that the game shows.
pub(crate) fn view_of(flow: &mut Flow, viewer: Option<Seat>, lang: Lang) -> View {
    let defs = flow.table.defs.clone();
    let mut view = flow.table.reader(viewer, lang).view();
    let own = viewer.unwrap_or(flow.table.cursor.turn);
    for (id, name, event) in defs.events.iter() {
        let Nature::Query(query @ crate::model::defs::Query { shown: true, .. }) = &event.nature else {
            continue;
        };
        let between = event.fields.len() > 2 && event.fields[1].ty == crate::model::defs::Type::Seat;
        for seat in view
            .seats
            .iter_mut()
            .filter(|seat| seat.alive && !(between && (seat.seat == own || !own.exists())))
        {
            if flow.table.awaits_hero(seat.seat) {
                continue;
            }
            let mut fields: Vec<Value> =
                event.fields.iter().map(|(_, _, field)| field.value.clone()).collect();
            fields[0] = own.into();
            fields[usize::from(between)] = seat.seat.into();
            // A query that needs something hidden from the viewer is left out.
            let value = flow.refuelled(|flow| flow.looking(viewer, |flow| flow.query(id, fields)));
            let value = value.ok().filter(|value| *value != event.fields[event.fields.len() - 1].value);
            seat.vars.extend(
                value.map(|value| {
                    flow.table.reader(viewer, lang).var_view(name, query.name.get(lang), &value)
                }),
            );
        }
    }
    view
}
