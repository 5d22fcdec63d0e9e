use anyhow::Result;
use clap::Args;
use triline_judge::{Case, puzzle_cases};
use triline_solver::puzzle::Solver;

use super::source::{Input, Item};
use crate::judging::{Judging, case_name};
use crate::report::Status;
use crate::settings::Settings;

/// Run programs that solve the puzzle on many cases, and grade them. It is no sandbox
///
/// Each program gets a puzzle in the assignment's format on standard input. Any solution is right, and so is a true
/// `No solution.` A program can do all that you can, so run those that you do not trust in a container.
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline puzzle judge --run 'python3 {}' submissions/*.py -o grades.csv --feedback feedback
  triline puzzle judge --cases puzzles.txt --strict ./solver
  triline puzzle judge --seed 7 --write-cases handout")]
pub struct Judge {
    #[command(flatten)]
    judging: Judging,
}

impl Judge {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let (options, mut cases) = (settings.untimed_options(), Vec::new());
        let mut solver = Solver::new(options.clone());
        for path in self.judging.case_files()? {
            let input = Input::of(vec![path.clone()]);
            let items: Vec<Item<'_>> = input.source(settings)?.collect::<Result<_>>()?;
            let is_alone = items.len() == 1;
            for Item { puzzle, number, .. } in items {
                let name = if is_alone { case_name(&path) } else { format!("{}-{number}", case_name(&path)) };
                cases.push(Case::of_puzzle(&name, puzzle, &mut solver)?);
            }
        }
        if cases.is_empty() {
            cases = puzzle_cases(&options, settings.unique_lines == Some(true))?;
        }
        self.judging.run(settings, &cases)
    }
}
