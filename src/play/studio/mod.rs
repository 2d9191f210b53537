//! The studio's engine: it answers the page's requests about a folder of someone's own rules. The
//! server and the static site both drive it. Its requests are the page's own, and no promise to others.

mod balance;
pub(crate) mod checking;
mod files;
mod forms;
mod hero_copies;
mod menus;
mod projects;
pub(crate) mod sharing;
pub(crate) mod starters;
mod trials;

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::load::Location;
use crate::load::analysis::Cursor;
use crate::model::defs::{Lang, Seat};
use crate::model::diag::{Error, words};
use crate::play::game::Layout;
use crate::play::host::room::Stored;
use crate::play::host::{Catalog, Refusal, Services};

/// What a studio needs of the world, besides what its tables do.
pub(crate) trait Workshop: Services {
    /// It offers what the studio's folder holds.
    fn catalog(&self) -> &Catalog;

    /// Writes a whole file at once, or with no contents removes it.
    fn write(&self, path: &Path, contents: Option<&[u8]>) -> Result<(), Error>;

    /// Has the catalog and the tables in play take on what has been written.
    fn files_changed(&self);

    fn stored_room(&self, id: &str) -> Result<Stored, Refusal>;
}

/// A place in a text, in UTF-16 units as a browser counts them.
#[derive(Deserialize)]
struct At {
    path: String,
    text: String,
    offset: usize,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Request {
    Projects {},
    Starters {},
    Create(projects::New),
    Read {
        path: String,
        #[serde(default)]
        is_built_in: bool,
    },
    /// With no version, there must be no such file yet.
    Save {
        path: String,
        text: String,
        version: Option<String>,
    },
    Upload {
        path: String,
        bytes: String,
        version: Option<String>,
    },
    Remove {
        path: String,
        version: String,
    },
    Check {
        project: String,
        unsaved: BTreeMap<String, String>,
    },
    Complete(At),
    Explain(At),
    Definition(At),
    Menus {
        project: String,
    },
    Edit {
        path: String,
        changes: Vec<forms::Change>,
    },
    Try {
        project: String,
        layout: Layout,
        name: String,
    },
    Why {
        room: String,
        skill: String,
    },
    Keep {
        project: String,
        room: String,
        name: String,
    },
    Test {
        path: String,
        first: usize,
    },
    Study(balance::StudyRequest),
    Share {
        project: String,
    },
    Open {
        name: String,
        bytes: String,
    },
    Replay {
        bytes: String,
        seat: Option<Seat>,
    },
}

struct Studio<'a> {
    shop: &'a dyn Workshop,
    root: &'a Location,
    lang: Lang,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Mistakes(error)
    }
}

pub(crate) fn answer(shop: &dyn Workshop, request: Value, lang: Lang) -> Result<Value, Refusal> {
    let studio = Studio { shop, root: &shop.catalog().here, lang };
    let decoded = |bytes: &str| BASE64_STANDARD.decode(bytes).map_err(words::verbatim);
    Ok(match serde_json::from_value(request).map_err(words::verbatim)? {
        Request::Projects {} => studio.projects(),
        Request::Starters {} => studio.starters(),
        Request::Create(new) => studio.create(&new)?,
        Request::Read { path, is_built_in } => studio.read(&path, is_built_in)?,
        Request::Save { path, text, version } => studio.save_text(&path, &text, version.as_deref())?,
        Request::Upload { path, bytes, version } => {
            studio.save(&path, Some(&decoded(&bytes)?), version.as_deref())?
        }
        Request::Remove { path, version } => studio.save(&path, None, Some(&version))?,
        Request::Check { project, unsaved } => {
            let texts = unsaved.iter().map(|(path, text)| (Path::new(path), text.as_bytes()));
            json!(checking::mistakes(&studio.project(&project)?.overlaid(texts)).in_lang(lang).diagnostics())
        }
        Request::Complete(at) => studio.at(&at, |cursor| json!(cursor.complete()))?,
        Request::Explain(at) => studio.at(&at, |cursor| json!(cursor.explain()))?,
        Request::Definition(at) => studio.at(&at, |cursor| json!(cursor.definition()))?,
        Request::Menus { project } => studio.menus(&project)?,
        Request::Edit { path, changes } => studio.edit(&path, changes)?,
        Request::Try { project, layout, name } => studio.start_trial(&project, layout, &name)?,
        Request::Why { room, skill } => studio.why(&room, &skill)?,
        Request::Keep { project, room, name } => studio.keep(&project, &room, &name)?,
        Request::Test { path, first } => studio.test(&path, first)?,
        Request::Study(wish) => studio.study(&wish)?,
        Request::Share { project } => {
            let (name, zip) = sharing::zip_of(&studio.project(&project)?)?;
            json!({ "name": name, "bytes": BASE64_STANDARD.encode(zip) })
        }
        Request::Open { name, bytes } => studio.open(&name, &decoded(&bytes)?)?,
        Request::Replay { bytes, seat } => studio.replay(&decoded(&bytes)?, seat)?,
    })
}

/// The byte at which a text has had so many UTF-16 units.
pub(crate) fn byte_offset(text: &str, units: usize) -> usize {
    let mut counted = 0;
    let past = |&(_, c): &(usize, char)| {
        counted += c.len_utf16();
        counted > units
    };
    text.char_indices().find(past).map_or(text.len(), |(at, _)| at)
}

impl Studio<'_> {
    fn at(&self, At { path, text, offset }: &At, ask: impl FnOnce(Cursor) -> Value) -> Result<Value, Error> {
        let (file, offset) = (&self.file(path)?, byte_offset(text, *offset));
        Ok(ask(Cursor { file, text, offset, lang: self.lang, tests: crate::play::scenario::FILE }))
    }

    /// Says when a piece of long work has gone on long enough for the page to hear of it.
    fn slice(&self) -> impl Fn() -> bool {
        let until = self.shop.now() + std::time::Duration::from_millis(500);
        move || self.shop.now() >= until
    }
}
