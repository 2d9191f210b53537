//! The command line.

mod check;
mod list;
mod new;
mod play;
#[cfg(feature = "server")]
mod serve;
mod share;
mod sim;
#[cfg(feature = "server")]
mod studio;
mod test;
mod usage;
mod watch;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::front::console::style::{self, complain, note_output, output_failure, say};
use crate::front::manual;
use crate::model::defs::Lang;
use crate::model::diag::{Diagnostic, Error, words};
use crate::play::game::{Loader, Rules, Setup};

/// Card games from rule files: play them, test them, and let bots study them.
#[derive(Parser)]
#[command(name = "paiju", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of the table and of all messages [default: from the locale]
    #[arg(long, global = true, value_parser = ["en", "zh"])]
    lang: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal
    Play(play::Play),
    /// Serve the browser table
    #[cfg(feature = "server")]
    Serve(serve::Serve),
    /// Write, check, test and play your own rules in the browser
    #[cfg(feature = "server")]
    Studio(studio::Studio),
    /// Write a zip of a game or pack, which loads wherever a folder does
    Share(share::Share),
    /// Be a language server for an editor, on standard input and output
    Lsp,
    /// Let bots play many games
    Sim(sim::Sim),
    /// Join the parts of a study that `sim --shard` played
    Merge(sim::Merge),
    /// Run *.test.toml files; with no path, the built-in ones
    Test(test::Test),
    /// Find mistakes in a game, pack or mod without playing it
    Check(check::Check),
    /// Show a record, and verify it
    Replay(play::Replay),
    /// Write a small working example, with a test, into a new folder
    New(new::New),
    /// The games; or one game's options, packs, heroes and skills
    List {
        /// A built-in game's id, or a path
        game: Option<String>,
        #[command(flatten)]
        rules: RulesArgs,
    },
    /// Write JSON Schemas and Rhai definitions for an editor, into a game's or pack's `.paiju` folder
    Editor {
        /// The folder of the game or pack
        path: String,
    },
    /// Print a page of the reference
    Reference {
        /// `toml`, `script`, `limits`, or a game
        topic: String,
        #[command(flatten)]
        rules: RulesArgs,
    },
}

#[derive(Args, Clone)]
struct RulesArgs {
    /// Add a pack or mod; repeatable, applied in order
    #[arg(long = "pack", value_name = "ID|PATH")]
    packs: Vec<String>,
    /// Set one of the game's options; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
    options: Vec<(String, String)>,
}

#[derive(Args)]
struct TableArgs {
    /// The number of seats
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// The seed of all chance [default: drawn, and printed at the end]
    #[arg(long, allow_negative_numbers = true, value_name = "N")]
    seed: Option<u64>,
    /// Give the next seat this hero; repeatable
    #[arg(long = "hero", value_name = "ID")]
    heroes: Vec<String>,
    /// `random`, `rule` or `search[:PLAYOUTS]` by seat, the last repeating; ROLE=KIND goes by role
    #[arg(long, value_name = "LIST")]
    bots: Option<String>,
}

fn key_and_value(text: &str) -> Result<(String, String), String> {
    text.split_once(['=', '＝'])
        .map(|(key, value)| (key.to_owned(), value.to_owned()))
        .ok_or_else(|| words::write_key_value().say(style::lang()))
}

/// Why a command did not succeed.
enum Failure {
    /// A fault in the user's files, a failed test or a failed game.
    Files(Error),
    /// The same, already told.
    Told,
    CommandLine(Error),
}

type CommandResult = Result<(), Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Files(error)
    }
}

impl Failure {
    /// A mistake that is in no file, and names something that was typed, is the command line's.
    fn of_loading(error: Error) -> Self {
        let is_typed = |mistake: &Diagnostic| match mistake.sentence().code() {
            "unknown_name" => {
                ["game", "pack", "hero"].contains(&mistake.sentence().argument("what").unwrap_or(""))
            }
            code => code == "cannot_set",
        };
        let ours =
            error.diagnostics().iter().all(|mistake| mistake.location().is_none() && is_typed(mistake));
        if ours { Self::CommandLine(error) } else { Self::Files(error) }
    }
}

impl RulesArgs {
    fn loader(&self, game: &str) -> Loader {
        let loader = self.packs.iter().fold(Loader::new(game), Loader::pack);
        self.options.iter().fold(loader, |loader, (key, value)| loader.set(key, value))
    }

    fn load(&self, game: &str) -> Result<Rules, Failure> {
        let rules = self.loader(game).load().map_err(Failure::of_loading)?;
        complain(&rules.warnings);
        Ok(rules)
    }
}

impl TableArgs {
    /// The set-up, and the rules with enough heroes for it.
    fn setup(&self, rules: &Rules) -> Result<(Rules, Setup), Failure> {
        let seed = self.seed.unwrap_or_else(crate::front::fresh_seed);
        let setup = Setup { players: self.players, heroes: self.heroes.clone(), ..Setup::new(seed) };
        let rules = rules.for_heroes(&self.heroes)?;
        crate::play::game::start(&rules, &setup)
            .map_err(|stop| Failure::CommandLine(stop.into_problem().into()))?;
        Ok((rules, setup))
    }
}

fn language(flag: Option<&str>) -> Lang {
    let from_environment = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty());
    let locale = flag.map(str::to_owned).or(from_environment).or_else(sys_locale::get_locale);
    if locale.is_some_and(|locale| locale.starts_with("zh")) { Lang::Zh } else { Lang::En }
}

fn execute(cli: Cli, lang: Lang) -> CommandResult {
    match cli.command {
        Command::Play(command) => command.run(lang),
        #[cfg(feature = "server")]
        Command::Serve(command) => command.run(lang),
        #[cfg(feature = "server")]
        Command::Studio(command) => command.run(lang),
        Command::Share(command) => command.run(lang),
        Command::Lsp => Ok(crate::front::lsp::serve(lang)?),
        Command::Replay(command) => command.run(lang),
        Command::New(command) => command.run(lang),
        Command::List { game, rules } => list::run(game.as_deref(), &rules, lang),
        Command::Editor { path } => {
            let place = crate::load::Location::disk(&path).unit();
            let folder = if place.is_file() { place.parent() } else { place };
            // An editor's help is wanted most while the files still have mistakes.
            let loaded = Loader::new(path).understand()?;
            new::editor(&loaded.program.defs, &folder.path, lang)?;
            if loaded.is_sound { Ok(()) } else { Err(loaded.diagnostics.into()) }
        }
        Command::Sim(command) => command.run(lang),
        Command::Merge(command) => command.run(lang),
        Command::Test(command) => command.run(lang),
        Command::Check(command) => command.run(lang),
        Command::Reference { topic, rules } => {
            let page = match topic.as_str() {
                "toml" => manual::toml_reference(lang),
                "script" => manual::script_reference(lang),
                "limits" => manual::limits_reference(lang),
                game => manual::game_reference(&rules.load(game)?, lang),
            };
            say!("{}", crate::model::diag::printable(page.trim_end()));
            Ok(())
        }
    }
}

/// Runs the `paiju` command with this process's arguments.
pub fn run() -> ExitCode {
    crate::load::script::hush_caught_panics();
    let lang = *style::LANG.get_or_init(|| language(usage::language_flag().as_deref()));
    let command = if lang == Lang::Zh { usage::in_chinese(Cli::command()) } else { Cli::command() };
    let outcome = match command.try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => crate::engine::with_stack(|| execute(cli, lang)),
        Err(wrong)
            if wrong.use_stderr()
                && lang == Lang::Zh
                && wrong.kind() != ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =>
        {
            Err(Failure::CommandLine(usage::mistake(&wrong)))
        }
        Err(wrong) if wrong.use_stderr() => wrong.exit(),
        Err(help) => {
            note_output(help.print());
            Ok(())
        }
    };
    match output_failure().map_or(outcome, |error| Err(error.into())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Told) => ExitCode::FAILURE,
        Err(Failure::Files(error)) => {
            complain(&error);
            ExitCode::FAILURE
        }
        Err(Failure::CommandLine(error)) => {
            complain(&error);
            ExitCode::from(2)
        }
    }
}
