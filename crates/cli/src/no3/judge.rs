use anyhow::Result;
use clap::Args;
use triline_judge::{game_cases, games_in};

use crate::input;
use crate::judging::{Judging, case_name};
use crate::report::Status;
use crate::settings::Settings;

/// Run programs that play the placement game on many cases, and grade them. It is no sandbox
///
/// Each program gets the moves of a whole game on standard input, and must print the bytes that `no3 play` prints, in
/// the compact layout unless --layout is named. A program can do all that you can, so run those that you do not trust
/// in a container.
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline no3 judge --size 12 submissions/* -o grades.csv --feedback feedback
  triline no3 judge --size 6 --layout spaced --cases moves.txt --run 'java {}' Game.java")]
pub struct Judge {
    #[command(flatten)]
    judging: Judging,
}

impl Judge {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let (empty, layout, mut cases) = (settings.empty_board()?, settings.layout(false), Vec::new());
        for path in self.judging.case_files()? {
            cases.extend(input::read(&path, settings, |moves| games_in(moves, &case_name(&path), &empty, layout))?);
        }
        if cases.is_empty() {
            cases = game_cases(&empty, layout, settings.shared_options().seed)?;
        }
        self.judging.run(settings, &cases)
    }
}
