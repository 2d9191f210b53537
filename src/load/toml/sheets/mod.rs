//! A spreadsheet as the TOML entries that it stands for.

mod columns;
mod grid;

use indexmap::IndexMap;

use super::node::{Data, Node};
use crate::model::defs::{Str, limits};
use crate::model::diag::{FileId, Problem, Sources, Span, words};
use columns::{Column, Purpose};
use grid::Row;

/// A last row that starts with one of these only adds up the others.
const TOTALS: [&str; 6] = ["total", "totals", "sum", "合计", "总计", "共计"];

/// What a spreadsheet shows for a formula that has failed.
const FAILURES: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];

pub(super) struct Sheet {
    /// `card` or `hero`.
    pub section: String,
    header: Row,
    rows: Vec<Row>,
}

impl Sheet {
    /// Finds the header, and tells `sources` which cell lies where.
    pub fn read(section: &str, file: FileId, sources: &mut Sources) -> Result<Self, Problem> {
        let text = sources.text(file).clone();
        let Some((mut rows, separator)) = grid::from_header_on(&text, file) else {
            let problem = Problem::new(words::sheet_has_no_header()).help(words::help_sheet_header());
            return Err(problem.at(Span::new(file, 0..0)));
        };
        for row in &mut rows {
            let mut beyond = row.cells.drain(limits::SHEET_COLUMNS.min(row.cells.len())..);
            if let Some(cell) = beyond.find(|cell| !cell.text.is_empty()) {
                return Err(Problem::new(words::sheet_too_wide(limits::SHEET_COLUMNS)).at(cell.span));
            }
        }
        let places = rows.iter().flat_map(|row| {
            let cells = row.cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty());
            cells.map(|(column, cell)| crate::model::diag::Cell {
                start: cell.span.start,
                row: row.number,
                column,
            })
        });
        sources.set_cells(file, places.collect());
        let header = rows.remove(0);
        let holds_a_row = |text: &str| {
            text.lines()
                .skip(1)
                .any(|line| line.matches(separator).count() + 1 >= header.filled().count().max(2))
                && text.contains('\n')
        };
        let is_open = |row: &&Row| text[row.bytes.clone()].matches('"').count() % 2 == 1;
        let mut cells = rows.iter().filter(is_open).flat_map(|row| &row.cells);
        if let Some(cell) = cells.find(|cell| holds_a_row(&cell.text)) {
            return Err(Problem::new(words::sheet_quote_unclosed()).at(cell.span));
        }
        Ok(Self { section: section.to_owned(), header, rows })
    }

    /// `root` has all that has been declared so far.
    pub fn entries(&self, root: &Node, problems: &mut Vec<Problem>) -> Node {
        let columns = columns::read(&self.header, &self.section, root, problems);
        let (mut entries, mut stray) = (IndexMap::<Str, Node>::new(), Vec::new());
        let mut first_rows = IndexMap::<Str, usize>::new();
        let last = self.rows.iter().rfind(|row| row.filled().next().is_some());
        let is_total = |row: &&Row| {
            let Some(first) = row.filled().next() else { return false };
            // A card may have such an id, but then it has a name or a type too.
            let is_card = first.text.bytes().all(|byte| byte.is_ascii_lowercase())
                && row.filled().skip(1).any(|cell| cell.text.starts_with(char::is_alphabetic));
            TOTALS.contains(&columns::plain(&first.text).as_str()) && !is_card
        };
        let total = last.filter(is_total).map(|row| row.number);
        for row in self.rows.iter().filter(|row| Some(row.number) != total) {
            let is_mark = |text: &str| text.starts_with('#') && !FAILURES.contains(&text) || text == "```";
            let is_comment = row.cells.first().is_some_and(|first| is_mark(&first.text))
                && columns.first().is_none_or(|first| first.purpose != Purpose::Notes);
            if is_comment
                || row.filled().map(|cell| &cell.text).eq(self.header.filled().map(|cell| &cell.text))
            {
                continue;
            }
            for (index, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
                if columns.get(index).is_none_or(|column| column.purpose == Purpose::Untitled)
                    && !stray.contains(&index)
                {
                    stray.push(index);
                    problems.push(
                        Problem::new(words::cell_has_no_column())
                            .help(words::help_stray_cell())
                            .at(cell.span),
                    );
                }
            }
            let Some((id, node)) = entry(row, &columns, root, problems) else { continue };
            if let Some(first) = first_rows.get(&id) {
                problems.push(Problem::new(words::row_repeats_id(&id, first)).at(node.key));
            } else {
                first_rows.insert(id.clone(), row.number);
                entries.insert(id, node);
            }
        }
        if entries.is_empty() {
            problems.extend(
                self.header
                    .filled()
                    .take(1)
                    .map(|cell| Problem::new(words::sheet_is_empty()).at(cell.span).warning()),
            );
        }
        Node { data: Data::Table(entries), ..Node::default() }
    }
}

/// With no column of ids, the first name serves as one.
fn entry(row: &Row, columns: &[Column], root: &Node, problems: &mut Vec<Problem>) -> Option<(Str, Node)> {
    let is_read = |column: &Column| !matches!(column.purpose, Purpose::Notes | Purpose::Untitled);
    let cells =
        || columns.iter().zip(&row.cells).filter(|(column, cell)| is_read(column) && !column.is_blank(cell));
    let (_, first) = cells().next()?;
    if let Some((_, cell)) = cells().find(|(_, cell)| FAILURES.contains(&cell.text.as_str())) {
        problems.push(Problem::new(words::formula_failed(&cell.text)).at(cell.span));
        return None;
    }
    let has_ids = columns.iter().any(|column| column.purpose == Purpose::Id);
    let named = cells()
        .find(|(column, _)| if has_ids { column.purpose == Purpose::Id } else { column.key == "name" });
    let Some((_, named)) = named else {
        problems.push(Problem::new(words::row_has_no_id()).help(words::help_comment_row()).at(first.span));
        return None;
    };
    if cells().count() == 1 && columns.iter().filter(|column| is_read(column)).count() > 2 {
        let problem = Problem::new(words::row_is_bare(&named.text)).help(words::help_comment_row());
        problems.push(problem.at(named.span).warning());
    }
    let id = if has_ids { named.text.clone() } else { columns::plain(&named.text) };
    let mut node = Node { key: named.span, span: named.span, ..Node::empty_table() };
    for (column, cell) in cells().filter(|(column, _)| column.purpose != Purpose::Id) {
        let table = |key: &str, value: Node| Node {
            data: Data::Table(IndexMap::from([(key.into(), value)])),
            span: cell.span,
            key: cell.span,
        };
        let mut value = column.value(cell, root);
        if let Purpose::Text(lang) = column.purpose {
            value = table(lang, value);
        }
        node.overlay(table(&column.key, value));
    }
    Some((id.into(), node))
}
