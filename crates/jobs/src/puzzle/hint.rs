//! What front ends show of a hint.

use triline_core::Pos;
use triline_core::puzzle::{Grid, Hint, Puzzle, Symbols};
use triline_core::wording::{ExplanationStep, Worded, Wording};
use triline_draw::Animation;
use triline_solver::puzzle::lesson_of;

use super::failure::Failure;

/// A hint, with all that it points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HintDetails {
    /// What to tell the player.
    pub hint: Hint,
    /// The cells that it decides, or that are wrong.
    pub cells: Vec<Pos>,
    /// Why there is no solution, if the clues have none.
    pub failure: Option<Failure>,
}

impl HintDetails {
    /// The details of `hint`, which the solver gave for `position` in `puzzle`.
    pub fn of(hint: Hint, puzzle: &Puzzle, position: &Grid) -> Self {
        let failure = (hint == Hint::NoSolution).then(|| Failure::of(puzzle));
        let cells = failure.as_ref().map_or_else(|| hint.cells(&puzzle.laid_over(position)), Failure::cells);
        Self { hint, cells, failure }
    }

    /// The hint as the steps of an explanation, for a player who sees the board.
    pub fn explanation(&self, puzzle: &Puzzle, position: &Grid, symbols: Symbols) -> Vec<ExplanationStep> {
        let position = puzzle.laid_over(position);
        let mut explanation =
            self.hint.explanation_with(&|step| lesson_of(puzzle, &position, step), &position, symbols);
        if self.failure.is_some() {
            explanation[0].broken.clone_from(&self.cells);
        }
        explanation
    }
}

impl Worded for HintDetails {
    fn word(&self, wording: Wording<'_>) -> String {
        match &self.failure {
            Some(failure) => failure.in_words(wording.symbols),
            None => self.hint.word(wording),
        }
    }
}

/// An animation with a frame for each of `hints`, which lead on from `position`.
pub fn animate_hints(
    title: &str,
    puzzle: &Puzzle,
    position: &Grid,
    hints: &[HintDetails],
    symbols: Symbols,
) -> Animation {
    let animation = Animation::hints(
        title,
        puzzle,
        position,
        &Vec::from_iter(hints.iter().map(|details| details.hint.clone())),
        symbols,
    );
    match hints.last().filter(|details| details.failure.is_some()) {
        Some(details) => animation.with_fault(&details.in_words(symbols), &details.cells),
        None => animation,
    }
}
