//! What a game or a pack brings to the scripts.

use super::renames::Renames;
use crate::model::defs::{Api, Str};
use crate::model::diag::{FileId, Span};

/// The scripts of a game or of one pack.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptUnit {
    pub id: Str,
    pub api: Api,
    /// The names that it has given up to a unit with an older `api`.
    pub renames: Renames,
    pub files: Vec<UnitFile>,
    /// The functions, skills and card rules of earlier units that it replaces.
    pub replace: Vec<Replacement>,
}

/// An entry of a `replace` list.
#[derive(Clone, Debug)]
pub(crate) struct Replacement {
    pub name: Str,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct UnitFile {
    pub id: FileId,
    pub is_script: bool,
}

impl ScriptUnit {
    pub fn scripts(&self) -> impl Iterator<Item = FileId> {
        self.files.iter().filter(|file| file.is_script).map(|file| file.id)
    }
}
