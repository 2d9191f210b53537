//! Test files: a table laid out, some answers, and what must then be true.

mod as_case;
mod expect;
mod steps;
mod wording;

use std::collections::HashMap;

use crate::engine::Tracing;
use crate::load::toml::shape::Schema::{self, Any, Int, List, Map, Open, Str, Table};
use crate::load::toml::shape::{Key, key};
use crate::load::{Data, Gatherer, Location, Node, find_game, misnamed_file};
use crate::model::defs::Lang;
use crate::model::diag::{Diagnostic, Error, Problem, Sources, Span, words};
use crate::play::game::{Game, Item, Layout, Rules, Setup};

pub(crate) use as_case::as_case;

const SHARED: &[Key] = &[
    key(
        "packs",
        List(&Str),
        "Packs to load, by id or by path from this file. A case's own replace the file's.",
    ),
    key("set", Map(&Any), "Options. A case's own replace the file's."),
];

const CASE: &[Key] = &[
    key("name", Str, "What it shows."),
    key(
        "seats",
        List(&Map(&Any)),
        "For each seat: its `hero`, `role`, extra `skills`, and any zones and variables.",
    ),
    key("table", Map(&Any), "Shared zones, top card first, and the table's variables."),
    key(
        "rest",
        Str,
        "The zone for the cards that are not named, or `none`. By default they lie shuffled under the deck.",
    ),
    key("start", Str, "A stage or phase, or `game_start`."),
    key("turn", Str, "Whose turn it is. By default, `a`."),
    key("seed", Int(0, i64::MAX), "By default, 1."),
    key(
        "steps",
        List(&Str),
        "Answers, as `\"a: use slash -> b\"`. With `!` in front, one that must not be legal.",
    ),
    key(
        "expect",
        Open(expect::KEYS),
        "What must be true afterwards. Any other key is a seat, with its zones, variables, `hero`, `role` and `skills`.",
    ),
];

pub(crate) const FILE: Schema = Table(&[
    &[key("game", Str, "An id, or a path from this file. Inside a game or pack it may be left out.")],
    SHARED,
    &[key("case", List(&Table(&[CASE, SHARED])), "The cases.")],
]);

/// The places of a game and its packs, and the options.
type Request = (Vec<Location>, Vec<(String, String)>);

/// The rules that test files have asked for so far, since most ask for the same.
#[derive(Default)]
pub(crate) struct Shelf {
    /// Of the logs of the cases.
    lang: Lang,
    rules: HashMap<Request, Result<Rules, Error>>,
    /// The warnings of those rules, each once, and how many of them have been taken.
    warnings: Vec<Diagnostic>,
    taken: usize,
}

impl Shelf {
    pub fn new(lang: Lang) -> Self {
        Self { lang, ..Self::default() }
    }
    /// The warnings that are new since the last time.
    pub fn take_warnings(&mut self) -> Error {
        Error(self.warnings[std::mem::replace(&mut self.taken, self.warnings.len())..].to_vec())
    }
}

pub(crate) struct TestFile {
    place: Location,
    sources: Sources,
    root: Node,
    /// Packs that are added to every case, each with the folder that its path starts from.
    extra: Vec<(String, Location)>,
    pub warnings: Error,
}

/// Why a case failed.
pub(crate) struct Failure {
    pub error: Error,
    /// All that happened, with nothing hidden.
    pub log: Vec<String>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, log: Vec::new() }
    }
}

/// A scalar as it would be typed.
fn word(node: &Node) -> String {
    match &node.data {
        Data::Str(text) => text.to_string(),
        Data::Int(number) => number.to_string(),
        Data::Bool(flag) => flag.to_string(),
        _ => node.noun().to_owned(),
    }
}

fn items<'a>(entries: impl Iterator<Item = (&'a crate::model::defs::Str, &'a Node)>) -> Vec<Item> {
    let item = |(key, node): (&crate::model::defs::Str, &Node)| Item {
        key: key.to_string(),
        words: node.items().iter().map(word).collect(),
        spans: [node.key].into_iter().chain(node.items().iter().map(|item| item.span)).collect(),
    };
    entries.map(item).collect()
}

impl TestFile {
    pub fn read(place: &Location) -> Result<Self, Error> {
        let file = place.read()?;
        let mut sources = Sources::default();
        let mut problems = Vec::new();
        let mut warnings = Vec::new();
        let id = file.add_to(&mut sources, &mut warnings);
        let mut root = Node::parse(&sources, id).map_err(|problem| sources.error(vec![problem]))?;
        FILE.check("the file", &mut root, &mut problems);
        if problems.is_empty() && root["case"].items().is_empty() {
            problems.push(Problem::new(words::no_cases()).at(root.span));
        }
        if problems.is_empty() {
            Ok(Self {
                place: place.clone(),
                warnings: sources.error(warnings),
                sources,
                root,
                extra: Vec::new(),
            })
        } else {
            Err(sources.error(problems))
        }
    }

    pub fn names(&self, lang: Lang) -> Vec<String> {
        let name = |(index, case): (usize, &Node)| {
            case["name"].str().map_or_else(
                || words::numbered_case(index + 1).say(lang),
                |name| crate::model::diag::printable(name),
            )
        };
        self.root["case"].items().iter().enumerate().map(name).collect()
    }

    fn fail(&self, problem: Problem, span: Span) -> Error {
        self.sources.error(vec![problem.at(span)])
    }

    fn own_or_shared<'a>(&'a self, case: usize, key: &str) -> &'a Node {
        Some(&self.root["case"].items()[case][key]).filter(|own| own.exists()).unwrap_or(&self.root[key])
    }

    /// The game and packs of a case: those that it names, and the one that the file lies in.
    pub fn gather(&self, case: usize) -> Result<Gatherer, Error> {
        let folder = self.place.parent();
        let home = self.place.enclosing_unit();
        let game = &self.root["game"];
        let named = game
            .str()
            .map(|name| find_game(name, &folder).map_err(|problem| self.fail(problem, game.span)))
            .transpose()?;
        let lost = || self.fail(Problem::new(words::test_needs_game()), self.root.span);
        let at_home = home.clone().map(Gatherer::new).transpose()?;
        let mut gatherer = match (at_home, named) {
            (Some(at_home), Some(named)) if named.built_in && at_home.is_called(&named.file_name()) => {
                at_home
            }
            (_, Some(named)) => Gatherer::new(named)?,
            (at_home, None) => at_home.ok_or_else(lost)?,
        };
        for (pack, span) in self.own_or_shared(case, "packs").words() {
            if gatherer.bundle.0.iter().all(|unit| unit.id != *pack) {
                gatherer.add(gatherer.find(pack, &folder).map_err(|problem| self.fail(problem, span))?)?;
            }
        }
        self.extra.iter().try_for_each(|(pack, here)| gatherer.add(gatherer.find(pack, here)?))?;
        Ok(gatherer)
    }

    pub fn with_packs(self, packs: &[String], here: &Location) -> Self {
        Self { extra: packs.iter().map(|pack| (pack.clone(), here.clone())).collect(), ..self }
    }

    pub fn options(&self, case: usize) -> Vec<(String, String)> {
        self.own_or_shared(case, "set").entries().map(|(key, value)| (key.to_string(), word(value))).collect()
    }

    fn rules(&self, case: usize, shelf: &mut Shelf) -> Result<Rules, Error> {
        let (gatherer, options) = (self.gather(case)?, self.options(case));
        let key = (gatherer.places.clone(), options.clone());
        let rules =
            shelf.rules.entry(key).or_insert_with(|| Rules::build(gatherer.bundle, options)).clone()?;
        for warning in rules.warnings.diagnostics() {
            if !shelf.warnings.contains(warning) {
                shelf.warnings.push(warning.clone());
            }
        }
        Ok(rules)
    }

    /// The game of a case at its first question, before any of its steps.
    pub fn set_up(&self, index: usize, rules: &Rules) -> Result<Game, Error> {
        let case = &self.root["case"].items()[index];
        let mut seats: Vec<_> = case["seats"].items().iter().map(|seat| items(seat.entries())).collect();
        if !case["seats"].exists() {
            seats.resize(rules.defs().players.usual, Vec::new());
        }
        let settings =
            items(case.entries().filter(|(key, _)| ["start", "rest", "turn"].contains(&key.as_str())));
        let layout = Layout { seats, table: items(case["table"].entries()), settings };
        let setup =
            Setup { layout: Some(layout), ..Setup::new(case["seed"].int().map_or(1, |seed| seed as u64)) };
        let rules = rules.for_heroes(&setup.all_heroes())?;
        // The set-up's spans are in this file, and a script's are in the rules.
        let mut sources = (*rules.program.sources).clone();
        let file = sources.add(self.sources.name(case.span.file), self.sources.text(case.span.file).clone());
        let mut setup = setup;
        let all = setup.layout.iter_mut().flat_map(|layout| {
            layout.seats.iter_mut().flatten().chain(&mut layout.table).chain(&mut layout.settings)
        });
        all.flat_map(|item| &mut item.spans).for_each(|span| span.file = file);
        let mut game = Game::unstarted(rules, setup, &sources, Some(Span { file, ..case.span }))?;
        game.go_on();
        Ok(game)
    }

    /// Runs one case, and gives its log. With `trace`, the log has a trace that explains those skills.
    pub fn run(
        &self,
        index: usize,
        trace: Option<&[String]>,
        shelf: &mut Shelf,
    ) -> Result<Vec<String>, Failure> {
        let case = &self.root["case"].items()[index];
        let rules = self.rules(index, shelf)?;
        let with_ids = |mut error| {
            rules.defs().names.give_ids(&mut error);
            error
        };
        let mut game = self.set_up(index, &rules).map_err(with_ids)?;
        let has_start = case["start"].exists() || rules.defs().test_start.is_some();
        let is_laid_out = case["seats"]
            .items()
            .iter()
            .chain([&case["table"]])
            .any(|holder| holder.entries().any(|(key, _)| rules.defs().zones.find(key).is_some()));
        let has_lost_layout = is_laid_out && !has_start && game.flow().deals > 0;
        game.set_lang(shelf.lang);
        if let Some(skills) = trace {
            game.trace(Tracing::of(game.rules.defs(), skills).map_err(Error::from)?);
        }

        let outcome = steps::play(&mut game, case, &self.sources)
            .and_then(|()| expect::check(&game, &case["expect"], &self.sources));
        let log = game.log_from(None, 0).into_iter().map(|line| line.text).collect();
        match outcome {
            Ok(()) => Ok(log),
            Err(mut error) => {
                if has_lost_layout && let Some(first) = error.0.first_mut() {
                    first.add_help(words::help_dealt_again());
                }
                Err(Failure { error: with_ids(error), log })
            }
        }
    }
}

/// The test files at or under these paths, or with none the built-in ones.
pub(crate) fn find(here: &Location, paths: &[std::path::PathBuf]) -> Result<Vec<Location>, Error> {
    let built_in = ["rules", "skills"].into_iter().filter(|_| paths.is_empty()).map(Location::built_in);
    let (mut files, mut misnamed) = (Vec::new(), Vec::new());
    for place in paths.iter().map(|path| here.join(path)).chain(built_in) {
        match place {
            folder if folder.is_dir() => {
                let found = folder.walk(&|inner| {
                    !["target", "templates", "node_modules"].contains(&inner.file_name().as_str())
                })?;
                misnamed.extend(found.iter().find(|file| file.is_misnamed()).map(Location::name));
                files.extend(found.into_iter().filter(Location::is_test));
            }
            file if file.is_file() => files.push(file.twin(".test.toml").unwrap_or(file)),
            missing => files.extend(find_named(&missing)?),
        }
    }
    if files.is_empty() {
        let hints = misnamed.iter().map(|name| misnamed_file(name).warning());
        return Err(Sources::default().error(hints.chain([Problem::new(words::no_test_files())]).collect()));
    }
    Ok(files)
}

/// The tests of a built-in game or pack, by its id.
fn find_named(missing: &Location) -> Result<Vec<Location>, Error> {
    let built_in = ["rules", "skills"]
        .map(|root| Location::built_in(root).join(&missing.path))
        .into_iter()
        .find(Location::is_dir);
    let folder = built_in.ok_or_else(|| {
        let problem = Problem::new(words::no_such_path(missing.name()));
        if missing.name().contains(['/', '.']) { problem } else { problem.help(words::help_trace_flag()) }
    })?;
    Ok(folder
        .walk(&|inner| inner.file_name() != "templates")?
        .into_iter()
        .filter(Location::is_test)
        .collect())
}
