//! The help of each command. Every command accepts every shared flag, but lists only those that it heeds.

use clap::error::ErrorKind;
use clap::{Command, CommandFactory, Parser};

use crate::command::Cli;

/// The shared flags that a command heeds, besides `--config`, `--json` and `--verbose`.
fn heeded(path: &str) -> Option<&'static str> {
    Some(match path.strip_prefix("triline ")? {
        "puzzle" => "size unique_lines odd symbols strategy threads seed timeout memory stats",
        "puzzle solve" | "puzzle check" | "puzzle hint" | "puzzle grade" => {
            "unique_lines odd symbols strategy threads seed timeout stats"
        }
        "puzzle count" => "unique_lines odd strategy threads timeout memory stats",
        "puzzle generate" => "size unique_lines odd symbols threads seed timeout stats",
        "puzzle convert" => "unique_lines odd symbols timeout",
        "puzzle play" => "size unique_lines odd threads seed timeout",
        "puzzle mark" => "unique_lines odd symbols threads timeout",
        "puzzle book" => "unique_lines odd threads seed timeout",
        "puzzle judge" => "unique_lines odd threads seed timeout memory",
        "no3 judge" => "size lines layout threads seed timeout memory",
        "no3" | "no3 solve" => "size lines layout strategy threads seed timeout memory stats",
        "no3 play" | "no3 convert" => "size lines layout timeout",
        "no3 count" => "size lines threads timeout stats",
        "no3 check" => "size lines timeout",
        _ => "",
    })
}

/// Tailoring takes time, so it is done only once help is asked for.
pub fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            command().try_get_matches().err().unwrap_or(error).exit()
        }
        _ => error.exit(),
    })
}

/// The commands, as help and man pages show them.
pub fn command() -> Command {
    let mut command = Cli::command();
    // This hands the shared flags down to each command.
    command.build();
    tailored(command, "triline")
}

fn tailored(command: Command, path: &str) -> Command {
    let is_heeded = |flag: &str| match flag {
        "config" | "json" | "verbose" => !matches!(path, "triline man" | "triline completions"),
        flag => heeded(path).is_none_or(|flags| flags.split(' ').any(|heeded| heeded == flag)),
    };
    let command = command
        .mut_args(|arg| if arg.is_global_set() && !is_heeded(arg.get_id().as_str()) { arg.hide(true) } else { arg });
    command.mut_subcommands(|inner| {
        let path = format!("{path} {}", inner.get_name());
        tailored(inner, &path)
    })
}
