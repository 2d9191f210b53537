//! Where TOML wants an id, a Chinese name serves too. Each is replaced before anything else is read.

use super::node::{Data, Node};
use crate::model::defs::{Names, Str, Topic};
use crate::model::diag::{Problem, Sentence, Span};

/// What the value at a path of keys names, if anything.
pub(crate) fn topics_at(path: &[&str]) -> &'static [Topic] {
    match path {
        ["patch", rest @ ..] => topics_at(rest),
        ["skill", _, "tags"] => &[Topic::Tag],
        ["skill", _, "on"] => &[Topic::Timing],
        ["skill", _, "modify"] => &[Topic::Query],
        ["skill" | "tag", _, "once_per"] | ["var", _, "lasts"] => &[Topic::Period],
        ["skill", _, "borrows"] | ["hero" | "card" | "role", _, "skills"] => &[Topic::Skill],
        ["skill", _, "converts", "to"] | ["skill", _, "treats", "as"] | ["remove", "cards"] => &[Topic::Card],
        ["skill", _, "effects", .., argument] => match *argument {
            "type" => &[Topic::Effect],
            "who" => &[Topic::Seats, Topic::Field],
            "skill" => &[Topic::Skill, Topic::Tag],
            "lasts" => &[Topic::Period, Topic::Timing],
            "phase" => &[Topic::Phase],
            "var" => &[Topic::Variable],
            "query" => &[Topic::Query],
            "card" => &[Topic::Card],
            "field" => &[Topic::Field],
            _ => &[],
        },
        ["remove", "heroes"] => &[Topic::Hero],
        ["tag", _, "role"] => &[Topic::Role],
        ["hero" | "card" | "role", _, "type"] => &[Topic::Group],
        _ => &[],
    }
}

/// Likewise, for the keys of the table at a path.
pub(crate) fn key_topics_at(path: &[&str]) -> &'static [Topic] {
    match path {
        ["patch", "hero"] => &[Topic::Hero],
        ["patch", "card"] | ["add"] => &[Topic::Card],
        ["patch", "skill"] => &[Topic::Skill],
        ["patch", "role"] => &[Topic::Role],
        _ => &[],
    }
}

pub(super) struct Resolver {
    /// Those of the unit that is being read come first.
    names: Names,
    /// The attributes that are choices, such as a hero's kingdom or an effect's kind of damage.
    choices: Vec<Str>,
    /// The fields of verbs that are seats.
    seat_fields: Vec<Str>,
    /// The heroes that some unit removes, and the skills that only they have.
    removed: Vec<Str>,
    /// What may have been meant by each name that is unknown.
    guesses: Vec<(Span, Sentence)>,
}

fn removed_by(files: &[&Node]) -> Vec<Str> {
    let ids = |list: &Node| list.words().map(|(id, _)| id.clone()).collect::<Vec<_>>();
    let heroes: Vec<Str> = files.iter().flat_map(|file| ids(&file["remove"]["heroes"])).collect();
    let skills = |is_removed: bool| -> Vec<Str> {
        let all = files.iter().flat_map(|file| file["hero"].entries());
        let some = all.filter(|(id, _)| heroes.contains(id) == is_removed);
        some.flat_map(|(_, hero)| ids(&hero["skills"])).collect()
    };
    let (gone, kept) = (skills(true), skills(false));
    gone.into_iter().filter(|skill| !kept.contains(skill)).chain(heroes.iter().cloned()).collect()
}

impl Resolver {
    pub fn new(files: &[&Node]) -> Self {
        let attributes = files.iter().flat_map(|file| file["attribute"].entries());
        let choices = attributes.filter(|(_, slot)| super::merge::is_choice(slot)).map(|(id, _)| id.clone());
        let fields = files
            .iter()
            .flat_map(|file| file["verb"].entries())
            .flat_map(|(_, verb)| verb["fields"].entries());
        let is_seats = |ty: &Node| ty.str().is_some_and(|ty| ty.starts_with("seat"));
        let seat_fields =
            fields.filter(|(_, field)| is_seats(field) || is_seats(&field["type"])).map(|(id, _)| id.clone());
        Self {
            names: super::names::gather(files),
            choices: choices.collect(),
            seat_fields: seat_fields.collect(),
            removed: removed_by(files),
            guesses: Vec::new(),
        }
    }

    /// Of two things with one name, a unit means its own, or else the first that was loaded and is still in the game.
    pub fn start_unit(&mut self, files: &[Node]) {
        self.names.0.sort_by_cached_key(|name| {
            let is_own = files.iter().any(|file| file.span.file == name.span.file);
            (!is_own, self.removed.contains(&name.id), name.span.file)
        });
    }

    pub fn resolve(&mut self, node: &mut Node, path: &[&str]) {
        match &mut node.data {
            Data::Str(word) if !word.is_ascii() => {
                let is_among = |keys: &[Str], key: &str| keys.iter().any(|known| known == key);
                let topics: &[Topic] = match path.strip_prefix(&["patch"]).unwrap_or(path) {
                    ["hero" | "card" | "role", _, key] | ["skill", _, "effects", .., key]
                        if is_among(&self.choices, key) =>
                    {
                        &[Topic::Choice]
                    }
                    ["skill", _, "effects", .., key] if is_among(&self.seat_fields, key) => {
                        &[Topic::Seats, Topic::Field]
                    }
                    _ => topics_at(path),
                };
                *word = self.id_of(topics, word, node.span);
            }
            Data::List(items) => items.iter_mut().for_each(|item| self.resolve(item, path)),
            Data::Table(_)
                if matches!(path.last(), Some(&("name" | "text" | "look" | "label"))) && path.len() != 2 => {}
            Data::Table(table) => {
                table
                    .iter_mut()
                    .for_each(|(key, item)| self.resolve(item, &[path, &[key.as_str()]].concat()));
                if !key_topics_at(path).is_empty() {
                    for (key, item) in std::mem::take(table) {
                        let id = self.id_of(key_topics_at(path), &key, item.key);
                        table
                            .entry(id)
                            .or_insert_with(|| Node { key: item.key, ..Node::default() })
                            .overlay(item);
                    }
                }
            }
            _ => {}
        }
    }

    fn id_of(&mut self, topics: &[Topic], word: &Str, span: Span) -> Str {
        if topics.is_empty() || word.is_ascii() {
            return word.clone();
        }
        if let Some(name) = self.names.find(topics, word) {
            return name.id.clone();
        }
        self.guesses.extend(self.names.suggest(topics, word).map(|guess| (span, guess)));
        word.clone()
    }

    pub fn into_guesses(self) -> Guesses {
        Guesses(self.guesses)
    }
}

#[derive(Default)]
pub(super) struct Guesses(Vec<(Span, Sentence)>);

impl Guesses {
    /// A mistake in a Chinese name is helped with Chinese names, and not with ids.
    pub fn help(&self, problems: &mut [Problem]) {
        let guesses: rustc_hash::FxHashMap<_, _> =
            self.0.iter().map(|(span, guess)| (Some(*span), guess)).collect();
        for problem in problems {
            problem.help = guesses.get(&problem.span).map(|&guess| guess.clone()).or(problem.help.take());
        }
    }
}
