//! What a viewer is shown of a game: the table, the log, and the table at each line of the log.

use super::Game;
use crate::engine::Flow;
use crate::model::defs::{Lang, Nature, Seat, Value};
use crate::model::table::{LogEntry, LogLine, TRACE, View};

/// The table at some entries of the log, in order, each ready to answer queries.
#[derive(Default)]
pub(crate) struct TableSnapshots(Vec<(usize, Flow)>);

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
        self.log_from(Some(seat.unwrap_or(Seat::NOBODY)), 0).0
    }

    /// The lines from one entry on, and the number of entries.
    pub(crate) fn log_from(&self, viewer: Option<Seat>, first: usize) -> (Vec<LogLine>, usize) {
        let (lines, length) =
            log_with_views(&self.flow(), viewer, self.lang, first, &mut TableSnapshots::default());
        (lines.into_iter().map(|(line, _)| line).collect(), length)
    }

    /// From now on, keeps a frame for each entry of the log.
    #[cfg(feature = "server")]
    pub(crate) fn keep_snapshots(&mut self) {
        let session = &mut self.flow.get_mut().session;
        session.film = Some(crate::model::table::Snapshots {
            frames: Vec::new(),
            next: session.log.as_ref().map_or(0, Vec::len),
        });
    }
}

#[cfg(feature = "server")]
impl TableSnapshots {
    /// Those that are waiting.
    pub fn take(flow: &mut Flow) -> Self {
        let frames = flow.session.film.iter_mut().flat_map(|film| std::mem::take(&mut film.frames));
        let ready = |(entry, mut table): (usize, crate::model::table::Table)| {
            table.defs = flow.program.defs.clone();
            (entry, Flow::around(flow.program.clone(), table, 0))
        };
        TableSnapshots(frames.map(ready).collect())
    }
}

/// The lines from one entry on, each with a view if it has a frame, and the number of entries. A
/// trace is shown to any viewer.
pub(crate) fn log_with_views(
    flow: &Flow,
    viewer: Option<Seat>,
    lang: Lang,
    first: usize,
    frames: &mut TableSnapshots,
) -> (Vec<(LogLine, Option<View>)>, usize) {
    let log = flow.session.log.as_deref().unwrap_or_default();
    let line = |(index, entry): (usize, &LogEntry)| {
        let frame = frames.0.binary_search_by_key(&index, |frame| frame.0).ok().map(|at| &mut frames.0[at].1);
        let table = frame.as_ref().map_or(&flow.table, |frame| &frame.table);
        let line = entry.line(table, viewer.filter(|_| entry.message.key != TRACE), lang)?;
        Some((line, frame.map(|frame| view_of(frame, viewer, lang))))
    };
    (log.iter().enumerate().skip(first).filter_map(line).collect(), log.len())
}

/// The view, with the queries that the game shows.
pub(crate) fn view_of(flow: &mut Flow, viewer: Option<Seat>, lang: Lang) -> View {
    let (defs, mut view) = (flow.table.defs.clone(), flow.table.reader(viewer, lang).view());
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
            let mut fields: Vec<Value> = event.fields.iter().map(|field| field.2.value.clone()).collect();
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
