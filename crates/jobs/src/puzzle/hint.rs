//! The next step, or every step.

use std::ops::ControlFlow;

use triline_core::Pos;
use triline_core::puzzle::{Beat, Grid, Hint, Puzzle, Symbols};
use triline_io::picture::Film;
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;

use super::failure::Failure;

/// A hint, with all that it points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tip {
    /// What to tell the player.
    pub hint: Hint,
    /// The cells that it decides, or that are wrong.
    pub cells: Vec<Pos>,
    /// Where the clues have no solution.
    pub failure: Option<Failure>,
}

impl Tip {
    /// The same for someone who looks at the board: see [`Hint::beats`].
    pub fn beats(&self, puzzle: &Puzzle, position: &Grid, symbols: Symbols) -> Vec<Beat> {
        let mut beats = self.hint.beats(puzzle, &puzzle.laid_over(position), symbols);
        if self.failure.is_some() {
            beats[0].broken.clone_from(&self.cells);
        }
        beats
    }

    /// The hint's sentence, and any on why there is no solution.
    pub fn in_words(&self, puzzle: &Puzzle, symbols: Symbols) -> String {
        match &self.failure {
            Some(failure) => failure.in_words(symbols),
            None => self.hint.in_words_for(puzzle, symbols),
        }
    }
}

/// Hands `take` every step from `position`, and then a tip that says how they ended, until it breaks.
pub fn for_each_tip(
    solver: &mut Solver,
    puzzle: &Puzzle,
    position: &Grid,
    mut take: impl FnMut(Tip) -> ControlFlow<()>,
) -> Result<(), Stopped> {
    let shown = puzzle.laid_over(position);
    solver.for_each_hint(puzzle, position, |hint| {
        let failure = (hint == Hint::NoSolution).then(|| Failure::of(puzzle));
        take(Tip { cells: failure.as_ref().map_or_else(|| hint.cells(&shown), Failure::cells), hint, failure })
    })
}

/// The first so many of those, and at least one.
pub fn tips(solver: &mut Solver, puzzle: &Puzzle, position: &Grid, limit: usize) -> Result<Vec<Tip>, Stopped> {
    let mut tips = Vec::new();
    for_each_tip(solver, puzzle, position, |tip| {
        tips.push(tip);
        if tips.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(tips)
}

/// A frame for each tip.
pub fn tips_film(title: &str, puzzle: &Puzzle, position: &Grid, tips: &[Tip], symbols: Symbols) -> Film {
    let film = Film::hints(title, puzzle, position, &Vec::from_iter(tips.iter().map(|tip| tip.hint.clone())), symbols);
    match tips.last().filter(|tip| tip.failure.is_some()) {
        Some(tip) => film.with_fault(&tip.in_words(puzzle, symbols), &tip.cells),
        None => film,
    }
}
