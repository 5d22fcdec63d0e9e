//! Why a puzzle has the verdict that it has, and what its setter can do about it.

use triline_core::Pos;
use triline_core::puzzle::{Colour, Grid, Level, Puzzle, Verdict};

use super::Solver;
use super::deduce::Sheet;
use super::minimal::keep_needed;
use crate::Stopped;
use crate::bits::{Bits, with_bits};
use crate::control::Budget;

type Clue = (Pos, Colour);

/// The conflicts to spend on showing that suggested clues are not needed. Past it they stay, which does no harm.
const THINNING_EFFORT: u64 = 200_000;

/// A verdict with its reasons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    /// There is no solution.
    #[non_exhaustive]
    None {
        /// Clues that have no solution together, though they do without any one of them. It is empty if the rules and
        /// signs alone have none.
        clash: Vec<Pos>,
    },
    /// There is one solution.
    #[non_exhaustive]
    Unique {
        /// The clues of which any one can be dropped.
        redundant: Vec<Pos>,
    },
    /// There are several solutions.
    #[non_exhaustive]
    Multiple {
        /// Two of them.
        solutions: [Grid; 2],
        /// A few more clues that leave only the first.
        additions: Vec<(Pos, Colour)>,
    },
}

impl Diagnosis {
    /// The verdict alone.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::None { .. } => Verdict::None,
            Self::Unique { .. } => Verdict::Unique,
            Self::Multiple { .. } => Verdict::Multiple,
        }
    }
}

impl Solver {
    /// [`Solver::check`], with reasons.
    pub fn diagnose(&mut self, puzzle: &Puzzle) -> Result<Diagnosis, Stopped> {
        let budget = self.options.budget();
        // Which two solutions a team of threads finds is a matter of timing.
        let threads = std::mem::take(&mut self.options.threads);
        let solutions = self.find(puzzle, 2, &budget);
        self.options.threads = threads;
        match <[Grid; 2]>::try_from(solutions?) {
            Ok(solutions) => {
                let additions = with_bits!(puzzle.clues(), W => self.additions::<W>(puzzle, &solutions, &budget))?;
                Ok(Diagnosis::Multiple { solutions, additions })
            }
            Err(solutions) if solutions.is_empty() => Ok(Diagnosis::None { clash: self.clash(puzzle, &budget)? }),
            Err(_) => Ok(Diagnosis::Unique { redundant: self.redundant(puzzle, &budget)? }),
        }
    }

    fn clash(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Pos>, Stopped> {
        let mut clues = puzzle.clues().clone();
        let mut suspects: Vec<Clue> = clues.filled().collect();
        if let Some(violation) = puzzle.violations(&clues).first() {
            let cells = violation.cells(&clues);
            suspects.retain(|(at, _)| cells.contains(at));
        }
        clues.positions().for_each(|at| clues[at] = None);
        let bare = puzzle.with_clues(clues);
        if self.find(&bare, 1, budget)?.is_empty() {
            Ok(Vec::new())
        } else {
            self.smallest_clash(&bare, &suspects, budget)
        }
    }

    /// Some of `suspects`, with none to spare, that leave `puzzle` no solution. All of them together leave none.
    pub(super) fn smallest_clash(
        &mut self,
        puzzle: &Puzzle,
        suspects: &[Clue],
        budget: &Budget,
    ) -> Result<Vec<Pos>, Stopped> {
        let kept = keep_needed(puzzle.clues(), suspects, &mut |grid, clues| {
            budget.check()?;
            clues.iter().for_each(|&(at, colour)| grid[at] = Some(colour));
            Ok(self.find(&puzzle.with_clues(grid.clone()), 1, budget)?.is_empty())
        })?;
        Ok(kept.into_iter().map(|(at, _)| at).collect())
    }

    fn redundant(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Pos>, Stopped> {
        let mut redundant = Vec::new();
        for clue in puzzle.clues().filled() {
            budget.check()?;
            if self.find(&turned(puzzle, puzzle.clues(), clue), 1, budget)?.is_empty() {
                redundant.push(clue.0);
            }
        }
        Ok(redundant)
    }

    /// First the clues that let the techniques reach the first solution, which is quick at any size; then search drops
    /// those that it can do without.
    fn additions<W: Bits>(
        &mut self,
        puzzle: &Puzzle,
        [first, second]: &[Grid; 2],
        budget: &Budget,
    ) -> Result<Vec<Clue>, Stopped> {
        let mut candidates: Vec<Clue> = first.filled().filter(|&(at, _)| puzzle.clues()[at].is_none()).collect();
        crate::rng::Rng::new(self.options.seed).shuffle(&mut candidates);
        candidates.sort_by_key(|&(at, _)| first[at] != second[at]);
        let mut additions = keep_needed(&Sheet::<W>::new(puzzle, puzzle.clues()), &candidates, &mut |sheet, clues| {
            budget.check()?;
            clues.iter().for_each(|&(at, colour)| sheet.set(at, colour));
            sheet.close(Level::Hard, budget)
        })?;
        let mut clues = puzzle.clues().clone();
        additions.iter().for_each(|&(at, colour)| clues[at] = Some(colour));
        let effort = THINNING_EFFORT / additions.len() as u64;
        for &clue in &additions {
            budget.check()?;
            if self.is_solvable_within(&turned(puzzle, &clues, clue), effort) == Some(false) {
                clues[clue.0] = None;
            }
        }
        additions.retain(|&(at, _)| clues[at].is_some());
        additions.sort_unstable();
        Ok(additions)
    }
}

/// `clues` with one of them given the other colour. If that has no solution, the rest imply the clue.
fn turned(puzzle: &Puzzle, clues: &Grid, (at, colour): Clue) -> Puzzle {
    let mut clues = clues.clone();
    clues[at] = Some(colour.other());
    puzzle.with_clues(clues)
}
