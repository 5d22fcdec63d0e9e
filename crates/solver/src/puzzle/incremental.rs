//! Many questions about one puzzle, each under assumptions of its own.

use triline_core::Pos;
use triline_core::puzzle::{Colour, Grid, Puzzle, Verdict};

use super::prover::Prover;
use super::solver::Solver;
use crate::Stopped;
use crate::control::Budget;

/// A search of one puzzle that keeps what it learns from one question to the next. See [`Solver::incremental`].
pub struct Incremental<'a> {
    solver: &'a mut Solver,
    puzzle: &'a Puzzle,
    /// The solver's prover, if that suits the puzzle. Otherwise each question is a search of its own.
    prover: Option<Box<Prover>>,
}

impl Solver {
    /// Begins a series of questions about `puzzle`. On a grid with sides up to 62, each reuses the clauses that the
    /// earlier ones learned.
    ///
    /// ```
    /// # use triline_core::Pos;
    /// # use triline_core::puzzle::{Colour, Puzzle};
    /// # use triline_solver::puzzle::Solver;
    /// let puzzle = Puzzle::new("-- --".parse()?);
    /// let mut solver = Solver::default();
    /// let mut search = solver.incremental(&puzzle);
    /// let [left, right] = [0, 1].map(|col| (Pos::new(0, col), Colour::Blue));
    /// assert_eq!(search.solve(&[left, right])?, None);
    /// assert_eq!(search.solve(&[left])?, Some("BW WB".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn incremental<'a>(&'a mut self, puzzle: &'a Puzzle) -> Incremental<'a> {
        let mut prover = self.suits_prover(puzzle).then(|| self.prover.take().unwrap_or_else(Prover::new));
        if let Some(prover) = &mut prover {
            prover.start(puzzle);
        }
        Incremental { solver: self, puzzle, prover }
    }
}

impl Incremental<'_> {
    /// A solution in which the cells of `assumptions` have those colours, if there is one. There is none if they
    /// contradict each other or a clue, or name a cell outside the grid.
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the timeout passes or the work is interrupted. It can still be asked again.
    pub fn solve(&mut self, assumptions: &[(Pos, Colour)]) -> Result<Option<Grid>, Stopped> {
        if !assumptions.iter().all(|&(at, _)| self.puzzle.clues().contains(at)) {
            return Ok(None);
        }
        self.solve_towards(assumptions, &[], &self.solver.budget())
    }

    /// [`Incremental::solve`] within a `budget`, trying the `preferred` colours first.
    pub(super) fn solve_towards(
        &mut self,
        assumptions: &[(Pos, Colour)],
        preferred: &[(Pos, Colour)],
        budget: &Budget,
    ) -> Result<Option<Grid>, Stopped> {
        if let Some(prover) = &mut self.prover {
            return Ok(prover.find_assuming(self.puzzle, assumptions, preferred, 1, budget)?.pop());
        }
        match self.with_assumptions(assumptions) {
            Some(puzzle) if preferred.is_empty() => self.solver.solve_within(&puzzle, budget),
            Some(puzzle) => self.solver.solve_preferring(&puzzle, preferred, budget),
            None => Ok(None),
        }
    }

    /// The verdict under some assumptions. Later questions may miss one of these solutions, so each must contradict them.
    pub(super) fn check_once(&mut self, assumptions: &[(Pos, Colour)], budget: &Budget) -> Result<Verdict, Stopped> {
        if let Some(prover) = &mut self.prover {
            return Ok(Verdict::from_count(prover.find_assuming(self.puzzle, assumptions, &[], 2, budget)?.len()));
        }
        self.with_assumptions(assumptions).map_or(Ok(Verdict::None), |puzzle| self.solver.check_within(&puzzle, budget))
    }

    /// Whether it is already known that all solutions agree on a cell.
    pub(super) fn is_certain(&self, at: Pos) -> bool {
        self.prover.as_ref().map_or(self.puzzle.clues()[at], |prover| prover.certain(at)).is_some()
    }

    /// The puzzle with the assumptions as more clues, unless they contradict each other or a clue.
    fn with_assumptions(&self, assumptions: &[(Pos, Colour)]) -> Option<Puzzle> {
        let mut clues = self.puzzle.clues().clone();
        let agree = assumptions.iter().all(|&(at, colour)| clues[at].replace(colour) != Some(colour.other()));
        agree.then(|| self.puzzle.with_clues(clues))
    }
}

impl Drop for Incremental<'_> {
    fn drop(&mut self) {
        if let Some(mut prover) = self.prover.take() {
            self.solver.stats += prover.take_new_stats();
            self.solver.prover = Some(prover);
        }
    }
}

impl std::fmt::Debug for Incremental<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Incremental").field("puzzle", self.puzzle).finish_non_exhaustive()
    }
}
