//! The `triline` command: flags, config and the terminal. The work is done in the libraries.

mod args;
mod checkpoint;
mod command;
mod config;
mod extension;
mod files;
mod help;
mod input;
mod judging;
mod manual;
mod no3;
mod output;
mod parts;
mod picture;
mod progress;
mod puzzle;
mod report;
mod settings;
mod signals;
mod sink;
mod tui;

use std::process::ExitCode;

use anyhow::Result;

use crate::args::Flags;
use crate::command::{Cli, Command};
use crate::report::Status;
use crate::settings::Settings;

fn main() -> ExitCode {
    let cli = help::parse();
    report::start_tracing(cli.flags.verbose);
    ExitCode::from(run(cli).unwrap_or_else(|error| report::failure(&error)).code())
}

fn run(cli: Cli) -> Result<Status> {
    match cli.command {
        Command::Puzzle(command) => {
            let flags = Flags { json: cli.flags.json || command.names_json_file(), ..cli.flags };
            Settings::new(flags)?.run(|settings| command.run(settings))
        }
        Command::No3(command) => Settings::new(cli.flags)?.run(|settings| command.run(settings)),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man { dir } => manual::pages(dir.as_deref()),
    }
}
