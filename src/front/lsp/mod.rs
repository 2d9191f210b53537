//! `paiju lsp`: the studio's analysis, for any editor.

mod positions;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::load::Location;
use crate::load::analysis::{Cursor, Definition, Suggestion, unit_of};
use crate::model::defs::Lang;
use crate::model::diag::{Diagnostic, Error, words};
use crate::play::studio::checking::mistakes;
use positions::{address_of, offset_at, path_of, position};

struct Server {
    connection: Connection,
    lang: Lang,
    /// The text of each file that the editor has open.
    open: BTreeMap<PathBuf, String>,
    /// The files that have changed since their mistakes were last looked for.
    changed: BTreeSet<PathBuf>,
    /// By game or pack: the files of which the editor has been told mistakes.
    marked: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
    /// Where copies of built-in files are put, for the editor to show.
    copies: Option<tempfile::TempDir>,
}

pub(super) fn serve(lang: Lang) -> Result<(), Error> {
    let failed = |error: &dyn std::fmt::Display| Error::plain(words::editor_gone(error));
    let (connection, threads) = Connection::stdio();
    let abilities = json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "completionProvider": { "triggerCharacters": [".", "\""] },
        "hoverProvider": true,
        "definitionProvider": true,
    });
    connection.initialize(abilities).map_err(|error| failed(&error))?;
    let server = Server {
        connection,
        lang,
        open: BTreeMap::new(),
        changed: BTreeSet::new(),
        marked: BTreeMap::new(),
        copies: tempfile::tempdir().ok(),
    };
    server.run().map_err(|error| failed(&error))?;
    threads.join().map_err(|error| failed(&error))
}

impl Server {
    fn run(mut self) -> Result<(), lsp_server::ProtocolError> {
        let mut next = None;
        while let Some(message) = next.take().or_else(|| self.connection.receiver.recv().ok()) {
            match message {
                Message::Request(request) if self.connection.handle_shutdown(&request)? => break,
                Message::Request(request) => self.send(self.reply(request)),
                Message::Notification(notice) => self.hear(&notice),
                Message::Response(_) => {}
            }
            // Quick typing is checked once. The channel holds nothing, so only waiting shows whether more is coming.
            if !self.changed.is_empty() {
                next = self.connection.receiver.recv_timeout(std::time::Duration::from_millis(20)).ok();
            }
            if next.is_none() {
                let units: BTreeSet<PathBuf> =
                    std::mem::take(&mut self.changed).iter().filter_map(|file| self.unit(file)).collect();
                units.iter().for_each(|unit| self.publish(unit));
            }
        }
        Ok(())
    }

    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }

    fn place(&self, path: &Path) -> Location {
        Location::disk(path).overlaid(self.open.iter().map(|(path, text)| (path.as_path(), text.as_bytes())))
    }

    /// An editor may hand over any TOML file, such as a `Cargo.toml`, which is none of ours.
    fn unit(&self, file: &Path) -> Option<PathBuf> {
        let unit = unit_of(&self.place(file));
        let is_ours = unit.has_manifest()
            || crate::load::Manifest::of(&unit).is_ok_and(|manifest| manifest.node["api"].exists());
        let is_copy = self.copies.as_ref().is_some_and(|copies| file.starts_with(copies));
        if unit.built_in { Some(file.to_owned()) } else { (is_ours && !is_copy).then_some(unit.path) }
    }

    fn hear(&mut self, Notification { method, params }: &Notification) {
        let Some(path) = path_of(&params["textDocument"]["uri"]) else { return };
        let text = params["textDocument"]["text"]
            .as_str()
            .or(params["contentChanges"].as_array().and_then(|all| all.last()?["text"].as_str()));
        match text {
            Some(text) => self.open.insert(path.clone(), text.to_owned()),
            None if method == "textDocument/didClose" => self.open.remove(&path),
            None => None,
        };
        self.changed.insert(path);
    }

    fn publish(&mut self, unit: &Path) {
        let place = self.place(unit);
        let found = match place.is_test() {
            true => {
                crate::play::scenario::TestFile::read(&place).map_or_else(|error| error, |file| file.warnings)
            }
            false => mistakes(&place),
        };
        let mut by_file: BTreeMap<PathBuf, Vec<Value>> =
            self.marked.remove(unit).into_iter().flatten().map(|file| (file, Vec::new())).collect();
        let first = place.rule_files().ok().and_then(|files| files.first().cloned()).unwrap_or(place).path;
        for mistake in found.in_lang(self.lang).diagnostics() {
            // One that is in no file of the editor's is shown at the top of the manifest.
            let own = mistake.location().filter(|(file, ..)| Path::new(file).is_absolute());
            let (file, line, column) =
                own.map_or((first.clone(), 1, 1), |(file, line, column)| (file.into(), line, column));
            let text = self.place(&file).read().map(|file| file.text).unwrap_or_default();
            let range = json!({ "start": position(&text, line, column), "end": position(&text, line, column + mistake.length().unwrap_or(1)) });
            by_file.entry(file).or_default().push(described(mistake, range, own.is_some()));
        }
        for (file, all) in &by_file {
            self.send(Notification::new(
                "textDocument/publishDiagnostics".into(),
                json!({ "uri": address_of(file), "diagnostics": all }),
            ));
        }
        self.marked.insert(
            unit.to_owned(),
            by_file.into_iter().filter(|(_, all)| !all.is_empty()).map(|(file, _)| file).collect(),
        );
    }

    fn reply(&self, Request { id, method, params }: Request) -> Response {
        let path = path_of(&params["textDocument"]["uri"]).unwrap_or_default();
        let (file, text) = (&self.place(&path), self.open.get(&path).map_or("", String::as_str));
        let cursor = Cursor {
            file,
            text,
            offset: offset_at(text, &params["position"]),
            lang: self.lang,
            tests: crate::play::scenario::FILE,
        };
        let is_ours = self.unit(&path).is_some();
        let item = |(place, one): (usize, Suggestion)| {
            let filter = if one.word.contains(&text[cursor.word().start..cursor.offset]) {
                &one.word
            } else {
                &one.twin
            };
            json!({ "label": one.word, "detail": one.detail, "documentation": one.about, "filterText": filter, "sortText": format!("{place:03}") })
        };
        let hover = |one: Suggestion| json!({ "contents": { "kind": "plaintext", "value": format!("{}\n{}", one.detail, one.about).trim() } });
        let result = match method.strip_prefix("textDocument/") {
            Some("completion" | "hover" | "definition") if !is_ours => Value::Null,
            Some("completion") => {
                json!({ "isIncomplete": true, "items": cursor.complete().into_iter().enumerate().map(item).collect::<Vec<_>>() })
            }
            Some("hover") => json!(cursor.explain().map(hover)),
            Some("definition") => json!(cursor.definition().and_then(|found| self.shown(&found))),
            _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, method),
        };
        Response::new_ok(id, result)
    }

    fn shown(&self, Definition { file, is_built_in, line, column }: &Definition) -> Option<Value> {
        let text =
            if *is_built_in { Location::built_in(file) } else { self.place(file.as_ref()) }.read().ok()?.text;
        let mut path = PathBuf::from(file);
        if *is_built_in {
            path = self.copies.as_ref()?.path().join(file);
            std::fs::create_dir_all(path.parent()?).and_then(|()| std::fs::write(&path, &*text)).ok()?;
        }
        let at = position(&text, *line, *column);
        Some(json!({ "uri": address_of(&path), "range": { "start": at, "end": at } }))
    }
}

fn described(mistake: &Diagnostic, range: Value, is_at_its_place: bool) -> Value {
    let words =
        [mistake.message().to_owned()].into_iter().chain(mistake.help()).collect::<Vec<_>>().join("\n");
    json!({
        "range": range,
        "severity": if mistake.is_warning() { 2 } else { 1 },
        "code": mistake.code(),
        "source": "paiju",
        "message": if is_at_its_place { words } else { mistake.to_string() },
    })
}
