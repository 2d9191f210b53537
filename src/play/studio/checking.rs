//! Finding the mistakes in a game or pack, and running its tests.

use serde_json::{Value, json};

use super::{Studio, sharing};
use crate::load::Location;
use crate::load::analysis::understand;
use crate::model::diag::Error;
use crate::play::host::media;
use crate::play::scenario::{Shelf, TestFile};

/// In its rules, and in the way that its tests are written.
pub(crate) fn mistakes(unit: &Location) -> Error {
    let mut found = match understand(unit) {
        Ok(loaded) => {
            [media::missing(unit, &loaded.program.defs, &loaded.program.sources).0, loaded.diagnostics.0]
                .concat()
        }
        Err(error) => error.0,
    };
    for file in
        sharing::files_of(unit).unwrap_or_default().iter().filter(|file| file.is_test() && !unit.built_in)
    {
        found.extend(TestFile::read(file).map_or_else(|error| error.0, |file| file.warnings.0));
    }
    Error(found)
}

impl Studio<'_> {
    /// Runs the cases of a file from one on, for a while.
    pub(super) fn test(&self, path: &str, first: usize) -> Result<Value, Error> {
        let (file, mut shelf, is_time) =
            (TestFile::read(&self.file(path)?)?, Shelf::new(self.lang), self.slice());
        let names = file.names(self.lang);
        let due = names.iter().enumerate().skip(first).take_while(|(index, _)| *index == first || !is_time());
        let cases = due.map(|(index, name)| match file.run(index, None, &mut shelf) {
            Ok(_) => json!({ "name": name, "mistakes": [], "log": [] }),
            Err(failure) => json!({ "name": name, "mistakes": failure.error.in_lang(self.lang).diagnostics(), "log": failure.log }),
        });
        Ok(json!({ "cases": cases.collect::<Vec<_>>(), "count": names.len() }))
    }
}
