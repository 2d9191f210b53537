//! A record: an append-only journal in RON, one entry to a line, which holds its own rules.

use serde::{Deserialize, Serialize};

use super::Setup;
use crate::engine::Given;
use crate::load::Bundle;
use crate::model::defs::{Answer, Seat, Semantics};
use crate::model::diag::{Error, Problem, Sentence, Sources, Span, words};

/// The layout of a record.
const FORMAT: u32 = 1;

/// The first line, which every later format will still begin with.
#[derive(Serialize, Deserialize)]
struct Paiju {
    format: u32,
    semantics: Semantics,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Entry<R = Bundle> {
    /// Always the second line. `check` covers the rest of it.
    Start {
        options: Vec<(String, String)>,
        setup: Setup,
        check: u64,
        rules: R,
    },
    Answer(Given),
    /// An answer to a question that was put together with others that are still waiting.
    Early {
        question: u32,
        seat: Seat,
        answer: Answer,
    },
    /// Who plays each seat from here on: a bot's name, or `""` for a person.
    Seating(Vec<String>),
    /// Only this many of the entries that still count are kept.
    Undo(usize),
    Reload(R),
    /// A fingerprint of the table at the next question.
    Digest(u64),
}

impl<R> Entry<R> {
    /// The same entry with its rules in another form, such as a hash in place of their text.
    pub fn map_rules<S, E>(self, map: impl FnOnce(R) -> Result<S, E>) -> Result<Entry<S>, E> {
        Ok(match self {
            Self::Start { options, setup, check, rules } => {
                Entry::Start { options, setup, check, rules: map(rules)? }
            }
            Self::Reload(rules) => Entry::Reload(map(rules)?),
            Self::Answer(given) => Entry::Answer(given),
            Self::Early { question, seat, answer } => Entry::Early { question, seat, answer },
            Self::Seating(names) => Entry::Seating(names),
            Self::Undo(keep) => Entry::Undo(keep),
            Self::Digest(digest) => Entry::Digest(digest),
        })
    }
}

impl Entry {
    pub fn start(options: Vec<(String, String)>, setup: Setup, rules: Bundle) -> Self {
        let check = checksum(&options, &setup, &rules);
        Self::Start { options, setup, check, rules }
    }

    /// Its line in a record, which its author may send to anyone.
    pub fn line(&self) -> String {
        let Ok(entry) =
            self.clone().map_rules(|rules| Ok::<_, std::convert::Infallible>(rules.without_paths()));
        line(&entry)
    }
}

pub(crate) fn line(value: &impl Serialize) -> String {
    ron::to_string(value).expect("a record holds only plain data") + "\n"
}

fn checksum(options: &[(String, String)], setup: &Setup, rules: &Bundle) -> u64 {
    let texts = rules.0.iter().flat_map(|unit| &unit.files).map(|file| &*file.text);
    let texts = texts.chain(options.iter().flat_map(|(key, value)| [key.as_str(), value.as_str()]));
    crate::model::table::fingerprint(texts.flat_map(str::bytes).map(u64::from).chain([setup.seed]))
}

pub(super) fn first_line(semantics: Semantics) -> String {
    format!("Paiju{}", line(&Paiju { format: FORMAT, semantics }))
}

/// A record that has been read, but not yet played through.
pub(super) struct Record {
    pub semantics: Semantics,
    pub entries: Vec<Entry>,
    /// Its last line was cut short, and has been left out.
    pub torn: bool,
    sources: Sources,
    spans: Vec<Span>,
}

impl Record {
    pub fn new(name: &str, text: &str) -> Result<Self, Error> {
        let mut sources = Sources::default();
        let file = sources.add(name, text.into());
        let mut start = 0;
        let mut lines = text.split_inclusive('\n').filter_map(|line| {
            let span = Span::new(file, start..start);
            start += line.len();
            (!line.trim().is_empty()).then_some((line, span))
        });
        let fail = |message: Sentence, span| Err(sources.error(vec![Problem::new(message).at(span)]));
        let (first, top) = lines.next().unwrap_or(("", Span::new(file, 0..0)));
        let semantics = match ron::from_str::<Paiju>(first) {
            Ok(Paiju { format: FORMAT, semantics }) if semantics.is_known() => semantics,
            Ok(Paiju { format, semantics }) => {
                return fail(words::record_newer(format, semantics), top);
            }
            Err(_) => return fail(words::not_a_record(), top),
        };
        let (mut entries, mut spans, mut torn) = (Vec::new(), Vec::new(), false);
        for (line, span) in lines {
            match ron::from_str::<Entry>(line) {
                Ok(entry) => {
                    entries.push(entry);
                    spans.push(span);
                }
                Err(_) if !line.ends_with('\n') => torn = true,
                Err(error) => {
                    return fail(words::record_line_damaged(error.code), span);
                }
            }
        }
        match entries.first() {
            Some(Entry::Start { options, setup, check, rules })
                if *check == checksum(options, setup, rules) => {}
            Some(Entry::Start { .. }) => {
                return fail(words::record_start_edited(), spans[0]);
            }
            _ => return fail(words::record_truncated(), top),
        }
        Ok(Self { semantics, entries, torn, sources, spans })
    }

    pub fn blame(&self, entry: usize, message: Sentence) -> Error {
        self.sources.error(vec![Problem { span: self.spans.get(entry).copied(), ..Problem::new(message) }])
    }
}
