//! `triline puzzle`: a file for each command, and what they share.

mod batch;
mod book;
mod check;
mod compare;
mod convert;
mod count;
mod explaining;
mod generate;
mod grade;
mod hint;
mod judge;
mod mark;
mod merge;
mod play;
mod recipe_flags;
mod reply;
mod solve;
mod source;
mod target;

use anyhow::Result;
use clap::Subcommand;

use crate::report::Status;
use crate::settings::Settings;

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    Merge(merge::Merge),
    Check(check::Check),
    Compare(compare::Compare),
    Hint(hint::Hints),
    Grade(grade::Grade),
    Generate(generate::Generate),
    Convert(convert::Convert),
    Play(play::Play),
    Mark(mark::Mark),
    Book(book::MakeBook),
    Judge(judge::Judge),
}

impl Command {
    /// Whether the results are to go to a `.json` file, which asks for them as `--json` does.
    pub fn names_json_file(&self) -> bool {
        match self {
            Self::Solve(command) => command.output_flags.names_json_file(),
            Self::Hint(command) => command.output_flags.names_json_file(),
            Self::Check(command) => command.output_flags.names_json_file(),
            Self::Grade(command) => command.output_flags.names_json_file(),
            _ => false,
        }
    }

    pub fn run(self, settings: &Settings) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(settings),
            Self::Count(command) => command.run(settings),
            Self::Merge(command) => command.run(settings),
            Self::Check(command) => command.run(settings),
            Self::Compare(command) => command.run(settings),
            Self::Hint(command) => command.run(settings),
            Self::Grade(command) => command.run(settings),
            Self::Generate(command) => command.run(settings),
            Self::Convert(command) => command.run(settings),
            Self::Play(command) => command.run(settings),
            Self::Mark(command) => command.run(settings),
            Self::Book(command) => command.run(settings),
            Self::Judge(command) => command.run(settings),
        }
    }
}
