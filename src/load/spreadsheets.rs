//! Reading the spreadsheets that a TOML file names. Each becomes CSV text, which a record can keep.

use std::io::{Cursor, Read};
use std::path::{Component, Path};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::{File, Location, Node};
use crate::model::defs::limits;
use crate::model::diag::{Error, Problem, Sources, column_letters, words};

/// Gives `keep` each sheet that a file in this folder names.
pub(super) fn each_named_in(
    file: &File,
    folder: &Location,
    keep: &mut dyn FnMut(File) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut sources = Sources::default();
    let root = parsed(file, &mut sources);
    for section in ["card", "hero"] {
        for (path, span) in root["sheet"][section].words() {
            let sheet = read(folder, path).map_err(|problem| sources.error(vec![problem.at(span)]))?;
            keep(File { sheet: Some(section.to_owned()), ..sheet })?;
        }
    }
    Ok(())
}

/// Where the sheets are that a file names, whether or not they can be read.
pub(crate) fn sheets_named_in(source: &Location) -> Vec<Location> {
    let root = source.read().map(|file| parsed(&file, &mut Sources::default())).unwrap_or_default();
    let names = root["sheet"].entries().flat_map(|(_, names)| names.words());
    names.filter_map(|(name, _)| find(&source.parent(), split_tab(name).0).ok()).collect()
}

/// Few files name a sheet, so the rest are not parsed.
fn parsed(file: &File, sources: &mut Sources) -> Node {
    if file.is_script() || !file.text.contains("sheet") {
        return Node::default();
    }
    let id = sources.add(&file.name, file.text.clone());
    Node::recover(sources, id).0
}

fn split_tab(name: &str) -> (&str, Option<&str>) {
    match name.rsplit_once('#') {
        Some((path, tab)) if path.to_lowercase().ends_with(".xlsx") => (path, Some(tab)),
        _ => (name, None),
    }
}

fn find(folder: &Location, path: &str) -> Result<Location, Problem> {
    let path = &path.replace('\\', "/");
    if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(Problem::new(words::sheet_outside_folder()));
    }
    let wanted = folder.join(path);
    wanted.parent().file_called(path.rsplit('/').next().unwrap_or(path)).ok_or_else(|| {
        let beside = wanted.parent().children().into_iter().filter(|file| !file.has_ending(".toml"));
        let problem = Problem::new(words::no_sheet_at(wanted.name()));
        problem.suggest(path, beside.map(|file| file.file_name())).only_near_names()
    })
}

fn read(folder: &Location, name: &str) -> Result<File, Problem> {
    let (path, tab) = split_tab(name);
    let place = find(folder, path)?;
    let passed_on = |error: Error| Problem::new(error.diagnostics()[0].sentence().clone());
    if place.has_ending(".xlsx") {
        let text = tab_as_csv(&place.bytes(limits::FILE_BYTES).map_err(passed_on)?, tab)?;
        let name = format!("{}{}", place.name(), tab.map_or_else(String::new, |tab| format!("#{tab}")));
        return Ok(File { name, text: text.into(), ..File::default() });
    }
    // A workbook is a zip or an OLE file, whatever its name says.
    let is_workbook =
        |bytes: Vec<u8>| bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
    if is_workbook(place.bytes(limits::FILE_BYTES).map_err(passed_on)?) {
        return Err(Problem::new(words::sheet_format(place.name())));
    }
    // Excel saves CSV in the system's own encoding, so that is nothing to warn of.
    Ok(File { guess: None, ..place.read().map_err(passed_on)? })
}

#[derive(Default)]
struct Grid {
    rows: Vec<Vec<Option<String>>>,
    /// About how many bytes it would have as CSV.
    size: usize,
}

impl Grid {
    fn get(&self, (row, column): (u32, u32)) -> Option<&String> {
        self.rows.get(row as usize)?.get(column as usize)?.as_ref()
    }

    fn put(&mut self, (row, column): (u32, u32), text: String) -> Result<(), Problem> {
        let (row, column) = (row as usize, column as usize);
        let length = self.rows.get(row).map_or(0, Vec::len);
        self.size += 1 + text.len() + row.saturating_sub(self.rows.len()) + column.saturating_sub(length);
        if self.size > limits::FILE_BYTES {
            return Err(Problem::new(words::sheet_too_large(limits::FILE_BYTES)));
        }
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        self.rows[row].resize(length.max(column + 1), None);
        self.rows[row][column] = Some(text);
        Ok(())
    }
}

fn damaged(error: impl std::fmt::Display) -> Problem {
    Problem::new(words::not_a_workbook(error))
}

/// Calamine copies a font for each style that uses it, so a larger list of styles is left out. Only dates need them.
const STYLE_BYTES: u64 = 64 << 10;

/// Opens a workbook, once it is known to unpack within the limit.
fn open_workbook(bytes: &[u8]) -> Result<Xlsx<Cursor<Vec<u8>>>, Problem> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut kept = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut room = limits::RULE_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = std::io::copy(&mut part.take(room + 1), &mut std::io::sink()).map_err(damaged)?;
        room =
            room.checked_sub(size).ok_or_else(|| Problem::new(words::sheet_too_large(limits::RULE_BYTES)))?;
        let part = archive.by_index_raw(index).map_err(damaged)?;
        if size <= STYLE_BYTES || !part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml") {
            kept.raw_copy_file(part).map_err(damaged)?;
        }
    }
    Xlsx::new(kept.finish().map_err(damaged)?).map_err(damaged)
}

/// A cell as a spreadsheet shows it, which is to 15 digits.
fn shown(value: DataRef) -> String {
    match value {
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        DataRef::DateTime(date) if (0.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => calamine::Data::from(other).to_string(),
    }
}

/// One tab of a workbook, by default the first that is in sight, with each row and column where it was.
fn tab_as_csv(bytes: &[u8], tab: Option<&str>) -> Result<String, Problem> {
    let mut book = open_workbook(bytes)?;
    let tabs = book.sheet_names();
    let name = match tab {
        None => {
            let mut all = book.sheets_metadata().iter();
            let first =
                all.position(|tab| tab.visible == SheetVisible::Visible && tab.typ == SheetType::WorkSheet);
            first.and_then(|index| tabs.get(index)).ok_or_else(|| damaged("it has no tab"))?
        }
        Some(tab) => {
            let found = tabs.iter().find(|name| name.trim().eq_ignore_ascii_case(tab.trim()));
            found.ok_or_else(|| Problem::unknown("tab", tab, &tabs))?
        }
    };
    let merged = book.merge_cells_by_sheet_name(name).map_err(damaged)?;
    let mut grid = Grid::default();
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let (row, column) = cell.pos;
        if cell.value != DataRef::Empty {
            grid.put(cell.pos, shown(cell.value))?;
        } else if cell.formula.is_some() {
            return Err(Problem::new(words::formula_without_value(
                u64::from(row) + 1,
                column_letters(column as usize),
            )));
        }
    }
    // A cell that is merged downwards holds for each of its rows.
    for region in merged {
        let Some(text) = grid.get(region.start).cloned() else { continue };
        (region.start.0..=region.end.0).try_for_each(|row| grid.put((row, region.start.1), text.clone()))?;
    }
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in &grid.rows {
        let cells = row.iter().map(|cell| cell.as_deref().unwrap_or_default());
        writer.write_record(cells).map_err(damaged)?;
    }
    let text = writer.into_inner().map_err(damaged)?;
    Ok(String::from_utf8_lossy(&text).replace("\r\n", "\n").replace('\r', "\n"))
}
