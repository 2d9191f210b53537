//! `--help`, and mistakes in the command line, in Chinese. In English they are clap's own.

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command};

use crate::model::defs::Lang;
use crate::model::diag::words::{self, phrasebook::description};
use crate::model::diag::{Error, Problem, suggest};

/// The value of `--lang`, which has to be known before the rest can be complained of.
pub(super) fn language_flag() -> Option<String> {
    let args: Vec<String> = std::env::args_os().map(|arg| arg.to_string_lossy().into_owned()).collect();
    let apart = args.windows(2).rfind(|pair| pair[0] == "--lang").map(|pair| pair[1].as_str());
    apart.or_else(|| args.iter().find_map(|arg| arg.strip_prefix("--lang="))).map(str::to_owned)
}

pub(super) fn in_chinese(command: Command) -> Command {
    let flag = |name: &'static str, short, action, help| {
        Arg::new(name).long(name).short(short).action(action).help(help).help_heading("选项")
    };
    translated(command)
        .disable_help_flag(true)
        .disable_version_flag(true)
        .disable_help_subcommand(true)
        .arg(flag("help", 'h', ArgAction::Help, "显示帮助").global(true))
        .arg(flag("version", 'V', ArgAction::Version, "显示版本"))
}

fn translated(command: Command) -> Command {
    let chinese = |text: Option<&clap::builder::StyledStr>| {
        description(&text.map(ToString::to_string).unwrap_or_default(), Lang::Zh).to_owned()
    };
    let about = chinese(command.get_about());
    command
        .about(about)
        .help_template("{about}\n\n用法：{usage}\n\n{all-args}")
        .subcommand_help_heading("命令")
        .subcommand_value_name("命令")
        .mut_args(|arg| {
            let mut help = chinese(arg.get_help());
            let choices: Vec<String> =
                arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
            if arg.get_action().takes_values() && !choices.is_empty() {
                help += &format!(" [可选：{}]", choices.join("、"));
            }
            if let [default] = arg.get_default_values() {
                help += &format!(" [默认：{}]", default.to_string_lossy());
            }
            let (heading, takes_values) =
                (if arg.is_positional() { "参数" } else { "选项" }, arg.get_action().takes_values());
            arg.help(help)
                .help_heading(heading)
                .hide_default_value(takes_values)
                .hide_possible_values(takes_values)
        })
        .mut_subcommands(translated)
}

pub(super) fn mistake(wrong: &clap::Error) -> Error {
    let given = |kind| wrong.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value) = (given(ContextKind::InvalidArg), given(ContextKind::InvalidValue));
    let message = match wrong.kind() {
        ErrorKind::InvalidSubcommand => words::usage_unknown_command(given(ContextKind::InvalidSubcommand)),
        ErrorKind::UnknownArgument => words::usage_unknown_argument(argument),
        ErrorKind::MissingRequiredArgument => words::usage_missing(argument),
        ErrorKind::MissingSubcommand => words::usage_missing(given(ContextKind::ValidSubcommand)),
        ErrorKind::InvalidValue if value.is_empty() => words::usage_needs_value(argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => words::usage_bad_value(&value, argument),
        ErrorKind::ArgumentConflict => words::usage_conflict(argument, given(ContextKind::PriorArg)),
        _ => words::usage_wrong(argument),
    };
    let meant = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand].map(given).concat();
    let help = (!meant.is_empty())
        .then(|| words::did_you_mean(format!("`{meant}`")))
        .or_else(|| suggest(&value, given(ContextKind::ValidValue).split_terminator(", ")))
        .or_else(|| std::error::Error::source(wrong).map(words::usage_cause));
    Problem::new(message).help(help.unwrap_or_else(words::help_usage)).into()
}
