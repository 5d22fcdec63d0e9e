//! The answers to a setter's questions: what is still open, which clue is wrong, what to add, and where it is hard.

use super::{Colour, Deduction, Grid, Level, Puzzle, Reason, Relation, Sign, Technique, Verdict};
use crate::Pos;

/// The steps of a walkthrough that are picked out as its hardest.
const MAX_HARDEST: usize = 3;

/// One thing that a setter puts into a puzzle. It displays as `r1c2 white` or `r1c1 = r1c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Constraint {
    /// A given cell.
    Clue(Pos, Colour),
    /// A sign between two cells.
    Sign(Sign),
}

impl Constraint {
    /// The other colour in the same cell, or the other sign in the same place.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Clue(at, colour) => Self::Clue(at, colour.other()),
            Self::Sign(sign) => {
                let [a, b] = sign.cells();
                let other = if sign.relation() == Relation::Same { Relation::Different } else { Relation::Same };
                Self::Sign(Sign::new(a, other, b).expect("they are neighbours"))
            }
        }
    }

    /// The two cells of a sign, or the cell of a clue twice.
    pub fn cells(self) -> [Pos; 2] {
        match self {
            Self::Clue(at, _) => [at; 2],
            Self::Sign(sign) => sign.cells(),
        }
    }

    /// Whether it is true of a full grid.
    pub fn holds_in(self, grid: &Grid) -> bool {
        match self {
            Self::Clue(at, colour) => grid.get(at) == Some(colour),
            Self::Sign(sign) => {
                let [a, b] = sign.cells().map(|at| grid.get(at));
                a.is_some() && a.map(|colour| sign.relation().partner(colour)) == b
            }
        }
    }
}

impl Puzzle {
    /// The clues, and then the signs.
    pub fn constraints(&self) -> Vec<Constraint> {
        let clues = self.clues().filled().map(|(at, colour)| Constraint::Clue(at, colour));
        clues.chain(self.signs().iter().copied().map(Constraint::Sign)).collect()
    }

    /// A puzzle with this one's shape and rules, and with just these clues and signs. Of two in one place the later
    /// counts, and one outside the grid does not.
    #[must_use]
    pub fn with_constraints(&self, constraints: impl IntoIterator<Item = Constraint>) -> Self {
        let (mut clues, mut signs) = (self.clues().clone(), Vec::<Sign>::new());
        self.clues().positions().for_each(|at| clues[at] = None);
        for constraint in constraints.into_iter().filter(|it| self.clues().contains(it.cells()[1])) {
            match constraint {
                Constraint::Clue(at, colour) => clues[at] = Some(colour),
                Constraint::Sign(sign) => signs.push(sign),
            }
        }
        signs.reverse();
        signs.sort_by_key(Sign::cells);
        signs.dedup_by_key(|sign| sign.cells());
        self.with_clues(clues).with_signs(signs).expect("each has a place of its own in the grid")
    }

    /// This puzzle with one more clue or sign, which replaces any in its place.
    #[must_use]
    pub fn with_constraint(&self, constraint: Constraint) -> Self {
        self.with_constraints(self.constraints().into_iter().chain([constraint]))
    }
}

/// The cells that are the same in all solutions of a puzzle, and those that are not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Backbone {
    /// The clues, and each other cell that all solutions agree on.
    pub settled: Grid,
    /// The cells that are white in one solution and blue in another, in reading order.
    pub undetermined: Vec<Pos>,
}

impl Backbone {
    /// A backbone from its parts.
    pub fn new(settled: Grid, undetermined: Vec<Pos>) -> Self {
        Self { settled, undetermined }
    }

    /// Whether the work was stopped, so that some cells are in neither part.
    pub fn is_partial(&self) -> bool {
        self.settled.filled().count() + self.undetermined.len() < self.settled.cells().len()
    }
}

/// A clue or sign without which an unsolvable puzzle has a solution.
///
/// Dropping it and changing it leave the same solutions, since none of those can agree with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repair {
    /// The clue or sign, as the puzzle has it.
    pub constraint: Constraint,
    /// The verdict without it.
    pub verdict: Verdict,
}

/// The ways to give an unsolvable puzzle a solution. There are none if its shape and rules alone have no solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repairs {
    /// Each single change that is enough. Those that leave exactly one solution come first.
    pub singles: Vec<Repair>,
    /// If there is none: a smallest set of clues and signs that is enough, dropped or changed together.
    pub together: Vec<Constraint>,
    /// Whether the work was stopped. Then there may be more `singles`, or a set that is smaller than `together`.
    pub is_partial: bool,
}

/// A clue or sign that a puzzle with several solutions could take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Addition {
    /// The clue or sign.
    pub constraint: Constraint,
    /// The number of undetermined cells that it settles. A clue's own cell counts.
    pub settles: usize,
    /// The puzzle's level with it, if it settles them all.
    pub level: Option<Level>,
}

/// The best single additions to a puzzle with several solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Additions {
    /// Each one that leaves exactly one solution or, if none does, the few that settle the most, best first.
    pub best: Vec<Addition>,
    /// Whether the work was stopped, so that there may be more or better ones.
    pub is_partial: bool,
}

/// The steps from a puzzle's clues to its solution, with the easiest always taken first. It displays as a summary.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walkthrough {
    /// The grid before the first step.
    pub clues: Grid,
    /// The steps, as the hints give them.
    pub steps: Vec<Deduction>,
    /// Whether the work was stopped before the last step.
    pub is_partial: bool,
}

impl Walkthrough {
    /// A walkthrough with no step yet.
    pub fn new(clues: Grid) -> Self {
        Self { clues, steps: Vec::new(), is_partial: false }
    }

    /// Each technique that it uses, easiest first, with its number of steps.
    pub fn techniques(&self) -> Vec<(Technique, usize)> {
        let uses =
            |&technique: &Technique| (technique, self.steps.iter().filter(|it| it.technique() == technique).count());
        Technique::ALL.iter().map(uses).filter(|&(_, steps)| steps > 0).collect()
    }

    /// The indices of up to three steps of its highest level, in order: those with the hardest technique, and of those
    /// the ones with the longest argument.
    pub fn hardest(&self) -> Vec<usize> {
        let level = self.steps.iter().map(|step| step.technique().level()).max();
        let mut indices =
            Vec::from_iter((0..self.steps.len()).filter(|&at| Some(self.steps[at].technique().level()) == level));
        indices.sort_by_key(|&index| {
            let step = &self.steps[index];
            let length = if let Reason::WhatIf(steps, _) = &step.reason { steps.len() } else { 0 };
            std::cmp::Reverse((step.technique(), length))
        });
        indices.truncate(MAX_HARDEST);
        indices.sort_unstable();
        indices
    }

    /// The grid before the step with this index.
    pub fn position_before(&self, index: usize) -> Grid {
        let mut position = self.clues.clone();
        for step in self.steps.iter().take(index) {
            step.cells.iter().for_each(|&at| position[at] = Some(step.colour));
        }
        position
    }

    /// For each cell in reading order, the index of the step that fills it. A clue has none.
    pub fn step_of_each_cell(&self) -> Vec<Option<usize>> {
        let mut indices = vec![None; self.clues.cells().len()];
        for (index, step) in self.steps.iter().enumerate() {
            step.cells.iter().for_each(|at| indices[at.index(self.clues.width())] = Some(index));
        }
        indices
    }
}
