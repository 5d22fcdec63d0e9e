//! `triline no3`: a file for each command, and what they share.

mod boards;
mod check;
mod convert;
mod count;
mod judge;
mod list;
mod merge;
mod play;
mod solve;

use anyhow::Result;
use clap::Subcommand;

use crate::report::Status;
use crate::settings::Settings;

#[derive(Subcommand)]
pub enum Command {
    Play(play::Play),
    Solve(solve::Solve),
    Count(count::Count),
    Merge(merge::Merge),
    Check(check::Check),
    Convert(convert::Convert),
    Judge(judge::Judge),
}

impl Command {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        match self {
            Self::Play(command) => command.run(settings),
            Self::Solve(command) => command.run(settings),
            Self::Count(command) => command.run(settings),
            Self::Merge(command) => command.run(settings),
            Self::Check(command) => command.run(settings),
            Self::Convert(command) => command.run(settings),
            Self::Judge(command) => command.run(settings),
        }
    }
}
