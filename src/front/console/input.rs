//! Lines from a person, with editing and history, or from a pipe.

use std::io::{BufRead, ErrorKind, IsTerminal, Read};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::style::{complain, say};
use crate::model::diag::{Error, words};

/// No answer is nearly this long, and the rest of such a line is dropped.
const LONGEST: u64 = 1 << 16;

pub(super) struct Input(Option<DefaultEditor>);

impl Input {
    pub fn new() -> Self {
        Self(std::io::stdin().is_terminal().then(|| DefaultEditor::new().ok()).flatten())
    }

    /// `None` at the end of input, or at Ctrl-C.
    pub fn line(&mut self, prompt: &str) -> Option<String> {
        let Some(editor) = &mut self.0 else {
            return piped_line().inspect(|line| say!("{prompt}{}", crate::model::diag::printable(line)));
        };
        loop {
            match editor.readline(prompt) {
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                    complain(&Error::plain(words::terminal_not_utf8()));
                }
                line => return line.ok().inspect(|line| drop(editor.add_history_entry(line))),
            }
        }
    }
}

pub(super) fn piped_line() -> Option<String> {
    let (mut stdin, mut bytes) = (std::io::stdin().lock(), Vec::new());
    stdin.by_ref().take(LONGEST).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    if !bytes.ends_with(b"\n") {
        let _ = stdin.skip_until(b'\n');
    }
    Some(
        crate::model::diag::decode(&bytes)
            .map_or_else(|_| String::from_utf8_lossy(&bytes).into_owned(), |line| line.text)
            .trim()
            .to_owned(),
    )
}
