//! A step of reasoning laid out for someone who has not met its technique.

use super::{Colour, Deduction, Grid, Line, Puzzle, Reason, Violation};
use crate::Pos;

/// A line with more empty cells than this has too many fillings to list.
const MAX_OPEN: usize = 10;
/// More ways to finish a line than this are not shown one by one.
const MAX_WAYS: usize = 6;

/// One step, and what a player would try in pencil to find it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The grid before the step.
    pub position: Grid,
    /// The step.
    pub step: Deduction,
    /// The fillings that a player would try. There are none for an obvious step, or for one that
    /// [needs a refutation](Lesson::needs_refutation) and has not been given one.
    pub trials: Vec<Trial>,
}

/// Cells that are filled in to see what comes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The cells, in the order that they are filled.
    pub cells: Vec<(Pos, Colour)>,
    /// The rule that they break, if any.
    pub violation: Option<Violation>,
    /// In a try of a refutation, how many of the first cells are supposed. The rest follow from those. Otherwise it is 0.
    pub supposed: usize,
}

impl Trial {
    /// A try in which the `supposed` cells force some more, and then a rule is broken.
    pub fn refuting(
        supposed: &[(Pos, Colour)],
        forced: impl Iterator<Item = (Pos, Colour)>,
        violation: Violation,
    ) -> Self {
        Self {
            cells: supposed.iter().copied().chain(forced).collect(),
            violation: Some(violation),
            supposed: supposed.len(),
        }
    }

    /// `position` with the cells of this trial filled in.
    pub fn laid_on(&self, position: &Grid) -> Grid {
        let mut grid = position.clone();
        self.cells.iter().for_each(|&(at, colour)| grid[at] = Some(colour));
        grid
    }
}

impl Lesson {
    /// The lesson for a `step` that the solver gave at `position`.
    pub fn new(puzzle: Puzzle, position: Grid, step: Deduction) -> Self {
        let mut lesson = Self { puzzle, position, step, trials: Vec::new() };
        let (at, colour) = (lesson.step.cells[0], lesson.step.colour);
        lesson.trials = match &lesson.step.reason {
            &Reason::LastCell(line) => {
                let rest =
                    lesson.open_cells(line).into_iter().filter(|&other| other != at).map(|other| (other, colour));
                vec![lesson.trial(line, std::iter::once((at, colour.other())).chain(rest).collect())]
            }
            &Reason::Completions(line) => lesson.completions(line, false),
            &Reason::Duplicate(line, _) => lesson.completions(line, true),
            Reason::WhatIf(steps, violation) => {
                let forced = steps.iter().flat_map(|step| step.cells.iter().map(|&at| (at, step.colour)));
                let cells = std::iter::once((at, colour.other())).chain(forced).collect();
                vec![Trial { cells, violation: Some(violation.clone()), supposed: 0 }]
            }
            _ => Vec::new(),
        };
        if lesson.trials.len() > MAX_WAYS {
            lesson.trials.clear();
        }
        lesson
    }

    /// Whether the step rests on a search, or on more ways to finish a line than can be shown, and has no tries yet.
    pub fn needs_refutation(&self) -> bool {
        self.trials.is_empty()
            && matches!(self.step.reason, Reason::Completions(_) | Reason::Duplicate(..) | Reason::Search)
    }

    fn open_cells(&self, line: Line) -> Vec<Pos> {
        self.position.along(line).filter(|&at| self.position[at].is_none()).collect()
    }

    /// The trial of `cells` in `line`. Only a broken rule of that line counts, and equal lines are named only if
    /// nothing else is broken.
    fn trial(&self, line: Line, cells: Vec<(Pos, Colour)>) -> Trial {
        let mut trial = Trial { cells, violation: None, supposed: 0 };
        let grid = trial.laid_on(&self.position);
        let is_copy = |violation: &Violation| matches!(violation, Violation::Duplicate(..));
        let concerns_line = |violation: &Violation| match *violation {
            Violation::Duplicate(one, other) => one == line || other == line,
            _ => violation.cells(&grid).iter().all(|&at| grid.along(line).any(|own| own == at)),
        };
        trial.violation = self.puzzle.violations(&grid).into_iter().filter(concerns_line).min_by_key(is_copy);
        trial
    }

    /// The ways to finish `line` under its own rules. If `minds_copies`, one that equals a finished line has that as
    /// its violation.
    fn completions(&self, line: Line, minds_copies: bool) -> Vec<Trial> {
        let open = self.open_cells(line);
        let fillings = if open.len() <= MAX_OPEN { 1 << open.len() } else { 0 };
        let filling =
            |bits: usize| open.iter().enumerate().map(move |(index, &at)| (at, Colour::BOTH[bits >> index & 1]));
        let trials = (0..fillings).map(|bits| self.trial(line, filling(bits).collect()));
        let valid = trials.filter(|trial| matches!(trial.violation, None | Some(Violation::Duplicate(..))));
        valid.map(|trial| Trial { violation: trial.violation.filter(|_| minds_copies), ..trial }).collect()
    }
}
