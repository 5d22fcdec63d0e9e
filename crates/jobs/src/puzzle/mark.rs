//! Judging an answer.

use triline_core::puzzle::{Answer, Flaw, Puzzle, Verdict};
use triline_io::puzzle::Submission;
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;

/// A wrong cell costs this many right ones. A guess is right half the time, so guessing loses.
const WRONG_CELL: f64 = 3.0;
/// The most that an answer with a flaw can earn.
const MAX_PARTIAL: f64 = 0.9;

/// What is wrong with an answer, if anything. `is_strict` also wants the assignment's exact bytes.
///
/// # Errors
///
/// [`Stopped`] if the timeout passes or the work is interrupted.
pub fn mark(
    solver: &mut Solver,
    puzzle: &Puzzle,
    answer: &Submission,
    is_strict: bool,
) -> Result<Option<Flaw>, Stopped> {
    Ok(solver.mark(puzzle, &answer.answer)?.or_else(|| answer.inexactness().filter(|_| is_strict)))
}

/// The score of an answer in which [`mark`] found this flaw: from 0 to 1, and 1 only with none.
///
/// A flawed grid that keeps the givens of a puzzle with one solution earns `0.9 · ((right − 3 · wrong) / empty)²`, of
/// the puzzle's empty cells, or 0 if that difference is negative. With several solutions a guess may be right, so there
/// it earns nothing.
///
/// # Errors
///
/// [`Stopped`] if the timeout passes or the work is interrupted.
pub fn credit(solver: &mut Solver, puzzle: &Puzzle, answer: &Answer, flaw: Option<&Flaw>) -> Result<f64, Stopped> {
    let grid = match (flaw, answer) {
        (None, _) => return Ok(1.0),
        (Some(Flaw::Inexact(_)), _) => return Ok(MAX_PARTIAL),
        (Some(Flaw::Empty(_) | Flaw::Broken(_)), Answer::Grid(grid)) if grid.has_shape_of(puzzle.clues()) => grid,
        _ => return Ok(0.0),
    };
    let only_solution =
        |solver: &mut Solver| if solver.check(puzzle)? == Verdict::Unique { solver.solve(puzzle) } else { Ok(None) };
    let Some(solution) = solver.with_auto_strategy(only_solution)? else { return Ok(0.0) };
    let empty = Vec::from_iter(solution.positions().filter(|&at| puzzle.clues()[at].is_none()));
    let worth = |&at: &_| grid[at].map_or(0.0, |colour| if solution[at] == Some(colour) { 1.0 } else { -WRONG_CELL });
    let share = empty.iter().map(worth).sum::<f64>().max(0.0) / empty.len().max(1) as f64;
    Ok(MAX_PARTIAL * share * share)
}
