//! TOML as a tree in which every key and value knows where it was written.

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::model::defs::{Str, Text};
use crate::model::diag::{FileId, Problem, Sources, Span, words};

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub data: Data,
    pub span: Span,
    /// Where its key is, if it has one.
    pub key: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Data {
    #[default]
    Missing,
    Bool(bool),
    Int(i64),
    Str(Str),
    /// A fraction or a date, which no key takes.
    Other(&'static str),
    List(Vec<Node>),
    Table(IndexMap<Str, Node>),
}

static MISSING: Node = Node { data: Data::Missing, span: NOWHERE, key: NOWHERE };
const NOWHERE: Span = Span { file: FileId(0), start: 0, end: 0 };

impl Node {
    pub fn parse(sources: &Sources, file: FileId) -> Result<Self, Problem> {
        let (node, problem) = Self::recover(sources, file);
        problem.map_or(Ok(node), Err)
    }

    /// As much as can be made of a file, and its first syntax error.
    pub fn recover(sources: &Sources, file: FileId) -> (Self, Option<Problem>) {
        let (start, text) = (Span::new(file, 0..0), sources.text(file));
        let (table, errors) = DeTable::parse_recoverable(text);
        let problem = errors.first().map(|error| {
            let span = error.span().map_or(start, |range| Span::new(file, range));
            let mut problem = Problem::new(words::toml_syntax(error.message())).at(span);
            let (before, after) = text.split_at(text.floor_char_boundary(span.start as usize));
            let is_in_key = !before.rsplit(['\n', '{', ',']).next().is_some_and(|entry| entry.contains('='));
            if is_in_key && after.starts_with(|c: char| c.is_alphabetic() && !c.is_ascii()) {
                problem = problem.help(words::help_quote_id());
            }
            sources.blame_full_width(problem, "#")
        });
        (Self { data: table_data(table.into_inner(), file), span: start, key: start }, problem)
    }

    pub fn empty_table() -> Self {
        Self { data: Data::Table(IndexMap::new()), ..Self::default() }
    }

    pub fn exists(&self) -> bool {
        !matches!(self.data, Data::Missing)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.data, Data::Table(_))
    }

    pub fn table_mut(&mut self) -> Option<&mut IndexMap<Str, Node>> {
        if let Data::Table(table) = &mut self.data { Some(table) } else { None }
    }

    /// In the order written. Anything but a table has none.
    pub fn entries(&self) -> impl Iterator<Item = (&Str, &Node)> + Clone {
        let table = if let Data::Table(table) = &self.data { Some(table) } else { None };
        table.into_iter().flatten()
    }

    /// The items of a list. A single value is a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.data {
            Data::List(items) => items,
            Data::Missing => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn str(&self) -> Option<&Str> {
        if let Data::Str(text) = &self.data { Some(text) } else { None }
    }

    /// Each string of a list, with its place.
    pub fn words(&self) -> impl Iterator<Item = (&Str, Span)> + Clone {
        self.items().iter().filter_map(|item| Some((item.str()?, item.span)))
    }

    pub fn int(&self) -> Option<i64> {
        if let Data::Int(number) = self.data { Some(number) } else { None }
    }

    /// A number that cannot be negative.
    pub fn count(&self) -> Option<usize> {
        self.int().map(|number| number.clamp(0, i32::MAX.into()) as usize)
    }

    /// `n` or `[least, most]`.
    pub fn range(&self) -> Option<(usize, usize)> {
        Some((self.items().first()?.count()?, self.items().last()?.count()?))
    }

    pub fn bool(&self) -> Option<bool> {
        if let Data::Bool(flag) = self.data { Some(flag) } else { None }
    }

    pub fn flag(&self) -> bool {
        self.bool() == Some(true)
    }

    /// One string for both languages, or `{ en = …, zh = … }`, either of which serves for the other.
    pub fn text_or(&self, fallback: &str) -> Text {
        let (en, zh) = (self["en"].str().or(self.str()), self["zh"].str());
        let pick = |first: Option<&Str>, second: Option<&Str>| {
            first.or(second).cloned().unwrap_or_else(|| fallback.into())
        };
        Text { en: pick(en, zh), zh: pick(zh, en) }
    }

    pub fn noun(&self) -> &'static str {
        match self.data {
            Data::Missing => "nothing",
            Data::Bool(_) => "true or false",
            Data::Int(_) => "a number",
            Data::Str(_) => "text",
            Data::Other(noun) => noun,
            Data::List(_) => "a list",
            Data::Table(_) => "a table",
        }
    }

    /// Tables merge key by key, and anything else is replaced.
    pub fn overlay(&mut self, other: Node) {
        match (&mut self.data, other.data) {
            (Data::Table(ours), Data::Table(theirs)) => {
                theirs.into_iter().for_each(|(key, node)| {
                    ours.entry(key).or_insert_with(|| Node { key: node.key, ..Node::default() }).overlay(node)
                });
            }
            (_, data) => (self.data, self.span) = (data, other.span),
        }
    }
}

impl std::ops::Index<&str> for Node {
    type Output = Node;

    fn index(&self, key: &str) -> &Node {
        if let Data::Table(table) = &self.data { table.get(key).unwrap_or(&MISSING) } else { &MISSING }
    }
}

fn table_data(table: DeTable, file: FileId) -> Data {
    let mut entries: Vec<(Str, Node)> = table
        .into_iter()
        .map(|(key, value)| {
            (key.get_ref().as_ref().into(), Node { key: Span::new(file, key.span()), ..convert(value, file) })
        })
        .collect();
    entries.sort_by_cached_key(|entry| entry.1.key);
    Data::Table(entries.into_iter().collect())
}

fn convert(value: Spanned<DeValue>, file: FileId) -> Node {
    let span = Span::new(file, value.span());
    let data = match value.into_inner() {
        DeValue::String(text) => Data::Str(text.as_ref().into()),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or(Data::Other("a number this large"), Data::Int),
        DeValue::Boolean(flag) => Data::Bool(flag),
        DeValue::Float(_) => Data::Other("a fraction"),
        DeValue::Datetime(_) => Data::Other("a date"),
        DeValue::Array(items) => Data::List(items.into_iter().map(|item| convert(item, file)).collect()),
        DeValue::Table(table) => table_data(table, file),
    };
    Node { data, span, key: span }
}
