//! `paiju play` and `paiju replay`

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use clap::Args;

use super::watch;
use super::{CommandResult, Failure, RulesArgs, TableArgs};
use crate::engine::Tracing;
use crate::front::console::style::{GREEN, complain, paint, say};
use crate::front::console::{self, Console, Save};
use crate::load::{Gatherer, Location};
use crate::model::defs::{Lang, Seat, limits};
use crate::model::diag::{Error, Problem, decode, words};
use crate::play::bot::Lineup;
use crate::play::game::{Game, Rules};
use crate::play::scenario::TestFile;

#[derive(Args)]
pub(super) struct Play {
    /// A built-in game's id; a path to a game or a pack; or a test file, to start from one of its cases
    #[arg(required_unless_present = "resume")]
    game: Option<String>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    table: TableArgs,
    /// Your seat; `none` lets bots play the whole game, and `all` gives you every seat
    #[arg(long, value_name = "N|none|all")]
    seat: Option<String>,
    /// Keep the record in this file, up to date after each answer
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a record
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// With a test file: the case whose name contains this [default: the first]
    #[arg(long, value_name = "TEXT")]
    case: Option<String>,
    /// Show every hidden card and role
    #[arg(long)]
    reveal: bool,
    /// Show the time in the header
    #[arg(long)]
    clock: bool,
    /// One JSON message a line on stdout, and one answer a line on stdin
    #[arg(long)]
    json: bool,
    /// Show events, skills and effects; `--trace=SKILL` also says each time why that skill is passed over
    #[arg(long, value_name = "SKILL", num_args = 0.., require_equals = true, value_delimiter = ',')]
    trace: Option<Vec<String>>,
    /// Take on each saved edit of the rules in the running game
    #[arg(long)]
    watch: bool,
}

fn open(path: &Path) -> Result<Game, Error> {
    let bytes = Location::disk(path).bytes(limits::RECORD_BYTES)?;
    // A write that was cut short may end in the middle of a character.
    let text = if bytes.starts_with(b"Paiju(") {
        String::from_utf8_lossy(&bytes).into_owned()
    } else {
        decode(&bytes).map(|decoded| decoded.text).unwrap_or_default()
    };
    let (game, torn) = Game::open(&path.display().to_string(), &text)?;
    if torn {
        complain(&Problem::new(words::torn_entry(path.display())).warning().into());
    }
    Ok(game)
}

fn seat_of(game: &Game, word: &str) -> Result<Seat, Failure> {
    let flow = game.flow();
    let wrong = |count| Error::plain(words::no_seat_among(word, count));
    flow.seat_called(None, word).ok_or_else(|| Failure::CommandLine(wrong(flow.table.seat_count)))
}

fn start_trace(game: &mut Game, skills: Option<&Vec<String>>, with_data: bool) -> CommandResult {
    if let Some(skills) = skills {
        let tracing =
            Tracing::of(game.rules.defs(), skills).map_err(|problem| Failure::CommandLine(problem.into()))?;
        game.trace(Tracing { with_data, ..tracing });
    }
    Ok(())
}

impl Play {
    fn test_case(&self) -> Result<Option<(TestFile, usize)>, Error> {
        let Some(place) = self.game.as_ref().map(Location::disk).filter(Location::is_test) else {
            return Ok(None);
        };
        let file = TestFile::read(&place)?.with_packs(&self.rules.packs, &Location::disk("."));
        let wanted = self.case.as_deref().unwrap_or("");
        let index = file
            .names(crate::front::console::style::lang())
            .iter()
            .position(|name| name.contains(wanted))
            .ok_or_else(|| {
                Problem::unknown("case", wanted, file.names(crate::front::console::style::lang()))
            })?;
        Ok(Some((file, index)))
    }

    /// The files of the rules, as they are now.
    fn gather(&self) -> Result<Gatherer, Error> {
        match (self.test_case()?, &self.game) {
            (Some((file, case)), _) => file.gather(case),
            (None, Some(game)) => self.rules.loader(game).gather(),
            (None, None) => Err(Error::plain(words::edits_need_game())),
        }
    }

    fn game(&self) -> Result<Game, Failure> {
        if let Some(record) = &self.resume {
            let TableArgs { players, seed, heroes, .. } = &self.table;
            if players.is_some() || seed.is_some() || !heroes.is_empty() || !self.rules.options.is_empty() {
                complain(&Problem::new(words::record_has_setup()).warning().into());
            }
            return Ok(open(record)?);
        }
        if let Some((file, case)) = self.test_case()? {
            let options = [file.options(case), self.rules.options.clone()].concat();
            let rules = Rules::build(self.gather()?.bundle, options)?;
            [&file.warnings, &rules.warnings].into_iter().for_each(complain);
            return Ok(file.set_up(case, &rules)?);
        }
        let (rules, setup) = self.table.setup(&self.rules.load(self.game.as_deref().unwrap_or_default())?)?;
        Ok(Game::new(&rules, &setup)?)
    }

    pub fn run(&self, lang: Lang) -> CommandResult {
        let goes_on_in = |record: &&PathBuf| {
            record.is_file()
                && self
                    .save
                    .as_ref()
                    .is_none_or(|save| same_file::is_same_file(save, record).unwrap_or(false))
        };
        let resumed =
            self.resume.as_ref().filter(goes_on_in).map(|record| Save::claim(record)).transpose()?;
        let mut game = self.game()?;
        game.set_lang(lang);
        start_trace(&mut game, self.trace.as_ref(), self.json)?;
        let (all, earlier): (Vec<Seat>, _) =
            (game.flow().table.seats().collect(), game.seating().map(<[String]>::to_vec));
        let earlier_name = |seat: &Seat| earlier.as_ref().and_then(|names| names.get(seat.index()));
        let seats = match self.seat.as_deref() {
            Some("none") => Vec::new(),
            Some("all") => all.clone(),
            Some(word) => vec![seat_of(&game, word)?],
            None if earlier.is_some() => {
                all.iter().copied().filter(|seat| earlier_name(seat).is_some_and(String::is_empty)).collect()
            }
            None if game.setup.layout.is_some() => all.clone(),
            None => vec![all[game.rules.defs().seat.min(all.len() - 1)]],
        };
        let lineup =
            Lineup::parse(game.rules.defs(), self.table.bots.as_deref()).map_err(Failure::CommandLine)?;
        let name = |seat: &Seat| match earlier_name(seat)
            .filter(|name| !name.is_empty() && self.table.bots.is_none())
        {
            _ if seats.contains(seat) => String::new(),
            Some(name) => name.clone(),
            None => lineup.name(game.rules.defs(), *seat),
        };
        let names = all.iter().map(name).collect();
        let options = game.rules.options.clone();
        if self.watch {
            watch::need_a_path(&self.gather()?.places)?;
        }
        let mut save = match (resumed, &self.save) {
            (None, Some(path)) => Some(Save::create(path)?),
            (resumed, _) => resumed,
        };
        save.iter_mut().try_for_each(|save| save.update(&game))?;
        // The record is on disk after every answer, so there is nothing to tidy.
        let _ = ctrlc::set_handler(|| std::process::exit(0));
        game.seat_named(names)?;
        let files = || self.gather().map(|gatherer| gatherer.bundle);
        // A resumed game has the rules of its record, which the files may no longer be.
        let last = RefCell::new(self.resume.is_none().then(files));
        let home = std::env::current_dir();
        let reloader = || {
            home.iter().for_each(|home| watch::return_to(home));
            let now = files();
            let is_new = last.replace(Some(now.clone())).as_ref() != Some(&now) || self.game.is_none();
            is_new.then(|| Rules::build(now?, options.clone()))
        };
        let (reveal, clock, watch) = (self.reveal, self.clock, self.watch);
        let mut console = Console { game, seats, lang, save, reveal, clock, watch, reloader: &reloader };
        Ok(if self.json { console::json::run(&mut console) } else { console.run() }?)
    }
}

#[derive(Args)]
pub(super) struct Replay {
    /// A record
    file: PathBuf,
    /// Show only what this seat saw
    #[arg(long = "as", value_name = "SEAT")]
    seat: Option<String>,
    /// Show events, skills and effects; `--trace=SKILL` also says each time why that skill is passed over
    #[arg(long, value_name = "SKILL", num_args = 0.., require_equals = true, value_delimiter = ',')]
    trace: Option<Vec<String>>,
}

impl Replay {
    pub fn run(&self, lang: Lang) -> CommandResult {
        let mut game = open(&self.file)?;
        game.set_lang(lang);
        start_trace(&mut game, self.trace.as_ref(), false)?;
        let viewer = self.seat.as_ref().map(|word| seat_of(&game, word)).transpose()?;
        console::log(&game.log_from(viewer, 0));
        if viewer.is_none() || game.winners().is_some() {
            console::result(&game, viewer, lang);
        }
        if let Some(error) = game.halted() {
            return Err(error.clone().into());
        }
        let count = game.given().count();
        let state = if game.winners().is_some() { String::new() } else { words::game_not_over().say(lang) };
        say!("{}{state}", paint(GREEN, words::verified(count).say(lang)));
        Ok(())
    }
}
