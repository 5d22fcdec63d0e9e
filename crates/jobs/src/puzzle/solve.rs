//! Solving, and listing solutions.

use std::ops::ControlFlow;

use triline_core::puzzle::{Grid, Puzzle, Symbols};
use triline_draw::Figure;
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;

use super::failure::Failure;

/// What came of looking for a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Here is one.
    Solved(Grid),
    /// There is none.
    Unsolvable(Failure),
    /// The search was stopped.
    Unknown(Stopped),
}

impl Outcome {
    /// The puzzle beside its solution, or under the reason why none is shown.
    pub fn figure(&self, title: &str, puzzle: &Puzzle, symbols: Symbols) -> Figure {
        let figure = |solution: Result<&Grid, &str>| Figure::solved(title, puzzle, solution).with_symbols(symbols);
        match self {
            Self::Solved(solution) => figure(Ok(solution)),
            Self::Unsolvable(failure) => figure(Err("")).with_fault(&failure.in_words(symbols), &failure.cells()),
            Self::Unknown(stopped) => figure(Err(&format!("Unknown: {stopped}."))),
        }
    }
}

/// The first solution.
#[inline]
pub fn solve(solver: &mut Solver, puzzle: &Puzzle) -> Outcome {
    solver.as_one_job(|solver| match solver.solve(puzzle) {
        Ok(Some(solution)) => Outcome::Solved(solution),
        Ok(None) => Outcome::Unsolvable(Failure::find(solver, puzzle)),
        Err(stopped) => Outcome::Unknown(stopped),
    })
}

/// Hands `take` up to `limit` solutions, until it fails. If there is none, or the search is stopped, one last outcome
/// says so.
pub fn for_each_outcome<E>(
    solver: &mut Solver,
    puzzle: &Puzzle,
    limit: u64,
    mut take: impl FnMut(Outcome) -> Result<(), E>,
) -> Result<(), E> {
    if limit == 1 {
        return take(solve(solver, puzzle));
    }
    solver.as_one_job(|solver| {
        let (mut found, mut taken) = (0, Ok(()));
        let ended = solver.for_each(puzzle, |solution| {
            found += 1;
            taken = take(Outcome::Solved(solution));
            if taken.is_ok() && found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match ended {
            Err(stopped) => take(Outcome::Unknown(stopped)),
            Ok(()) if found == 0 => take(Outcome::Unsolvable(Failure::find(solver, puzzle))),
            Ok(()) => taken,
        }
    })
}
