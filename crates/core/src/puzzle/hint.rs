//! What to tell a player.

use std::fmt;

use super::Line;
use super::deduction::{Deduction, listed};
use super::grid::Grid;
use super::problem::Puzzle;
use super::rules::Violation;
use super::symbols::{Symbols, Worded};
use crate::Pos;

/// What to tell a player. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The easiest next step.
    Step(Deduction),
    /// The position breaks this rule.
    Broken(Violation),
    /// These cells of the player's differ from the only solution or, with several, fit none of them together.
    Mistake(Vec<Pos>),
    /// The grid is full and right.
    Solved,
    /// The clues have no solution.
    NoSolution,
    /// No cell is forced: each empty cell is white in one solution and blue in another.
    Ambiguous,
    /// The position has other sides than the puzzle.
    OtherShape,
}

impl Hint {
    /// The cells that it is about, in the `position` that it was given for, with the clues filled in.
    pub fn cells(&self, position: &Grid) -> Vec<Pos> {
        match self {
            Self::Step(step) => step.cells.clone(),
            Self::Broken(violation) => violation.cells(position),
            Self::Mistake(cells) => cells.clone(),
            Self::Solved | Self::NoSolution | Self::Ambiguous | Self::OtherShape => Vec::new(),
        }
    }

    /// The half of a hint that gives nothing away: where to look, in words and as a line. `position` is as for
    /// [`Hint::cells`].
    pub fn pointer(&self, position: &Grid) -> Option<(String, Line)> {
        let mut cells = self.cells(position);
        let first = *cells.first()?;
        if let Self::Step(step) = self {
            cells.extend(&step.evidence);
        }
        let count = |is_in: &dyn Fn(&Pos) -> bool| cells.iter().filter(|at| is_in(at)).count();
        let is_down = count(&|at| at.col == first.col) > count(&|at| at.row == first.row);
        let line = if is_down { Line::Column(first.col) } else { Line::Row(first.row) };
        Some((
            if matches!(self, Self::Step(_)) {
                format!("Look at {line}.")
            } else {
                format!("There is a mistake in {line}.")
            },
            line,
        ))
    }

    /// Its sentence, which knows a given of this puzzle from the player's own cell.
    pub fn in_words_for(&self, puzzle: &Puzzle, symbols: Symbols) -> String {
        match self {
            Self::Mistake(cells) if cells.iter().all(|&at| puzzle.clues().get(at).is_some()) => match cells[..] {
                [at] => format!("Mistake: {at} is a given, and has been changed."),
                _ => format!("Mistake: {} are givens, and have been changed.", listed(cells)),
            },
            _ => self.in_words(symbols),
        }
    }

    /// `step`, `mistake`, `solved`, `none` or `multiple`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Step(_) => "step",
            Self::Broken(_) | Self::Mistake(_) | Self::OtherShape => "mistake",
            Self::Solved => "solved",
            Self::NoSolution => "none",
            Self::Ambiguous => "multiple",
        }
    }
}

impl Worded for Hint {
    fn in_words(&self, symbols: Symbols) -> String {
        match self {
            Self::Step(deduction) => deduction.in_words(symbols),
            Self::Broken(violation) => format!("Mistake: {}.", violation.in_words(symbols)),
            Self::Mistake(cells) => {
                let names: Vec<String> = cells.iter().map(Pos::to_string).collect();
                format!("Mistake: no solution has your {}.", names.join(", "))
            }
            Self::Solved => "Solved.".into(),
            Self::NoSolution => "No solution.".into(),
            Self::Ambiguous => "No cell is forced: there are several solutions from here.".into(),
            Self::OtherShape => "Mistake: the position has another shape than the puzzle.".into(),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Symbols::Colours))
    }
}
