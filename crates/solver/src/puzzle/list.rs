//! Listing a puzzle's solutions, with or without an observer.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use triline_core::puzzle::{Colour, Grid, Puzzle, Verdict};
use triline_core::trace::{Action, Ending, Stats, Step, Why};

use super::arrange;
use super::enumerate::{ConflictLimit, Finding};
use super::plan::CONFLICTS_BEFORE_ANNEALING;
use super::solver::Solver;
use crate::control::Budget;
use crate::log::log_method;
use crate::{Observer, Stopped};

type Visit<'a> = &'a mut dyn FnMut(Grid) -> ControlFlow<()>;

impl Solver {
    /// Passes each solution to `visit`, once, until it breaks. Memory is bounded, whatever their number.
    ///
    /// ```
    /// # use triline_core::puzzle::Puzzle;
    /// # use triline_solver::puzzle::Solver;
    /// let puzzle = Puzzle::new("-- --".parse()?);
    /// let mut solutions = Vec::new();
    /// Solver::default().for_each(&puzzle, |solution| {
    ///     solutions.push(solution);
    ///     std::ops::ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(solutions.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the timeout passes or the work is interrupted.
    pub fn for_each(&mut self, puzzle: &Puzzle, mut visit: impl FnMut(Grid) -> ControlFlow<()>) -> Result<(), Stopped> {
        if self.suits_prover(puzzle) {
            self.list_after_solving(puzzle, &mut visit)
        } else {
            self.list(puzzle, None, &mut visit)
        }
    }

    /// Passes each solution to `visit` as the backtracking search finds it, and shows every step to `observer`. It runs
    /// on one thread. Under `auto`, several solutions may come in another order than in [`Solver::for_each`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the timeout passes or the work is interrupted.
    pub fn observe(
        &mut self,
        puzzle: &Puzzle,
        observer: &mut dyn Observer<Colour>,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.list(puzzle, Some(observer), &mut visit)
    }

    /// Most puzzles have one solution or none, which the fast methods show far sooner than a listing would.
    fn list_after_solving(&mut self, puzzle: &Puzzle, visit: Visit<'_>) -> Result<(), Stopped> {
        let budget = self.budget();
        let Some(first) = self.solve_within(puzzle, &budget)? else { return Ok(()) };
        if visit(first.clone()).is_break() || self.check_within(puzzle, &budget)? == Verdict::Unique {
            return Ok(());
        }
        let mut unless_first = |solution| if solution == first { ControlFlow::Continue(()) } else { visit(solution) };
        self.list_by_backtracking(puzzle, &budget, None, &mut unless_first).map(drop)
    }

    /// The solutions in the order of the backtracking search, which never changes.
    pub(super) fn list(
        &mut self,
        puzzle: &Puzzle,
        observer: Option<&mut dyn Observer<Colour>>,
        visit: Visit<'_>,
    ) -> Result<(), Stopped> {
        let budget = self.budget();
        if self.is_auto() && arrange::applies(puzzle) {
            self.list_narrow_grid(puzzle, &budget, observer, visit)
        } else {
            self.list_by_backtracking(puzzle, &budget, observer, visit).map(drop)
        }
    }

    fn list_by_backtracking(
        &mut self,
        puzzle: &Puzzle,
        budget: &Budget,
        observer: Option<&mut dyn Observer<Colour>>,
        visit: Visit<'_>,
    ) -> Result<Finding, Stopped> {
        log_method("backtracking search");
        self.enumerate(puzzle, budget, observer, ConflictLimit::NONE, &mut |solution| visit(solution.grid()))
    }

    /// The backtracking search goes first, and stays if it soon has a solution, since the others then come quickly.
    fn list_narrow_grid(
        &mut self,
        puzzle: &Puzzle,
        budget: &Budget,
        mut observer: Option<&mut dyn Observer<Colour>>,
        visit: Visit<'_>,
    ) -> Result<(), Stopped> {
        log_method("backtracking search, bounded");
        let limit = ConflictLimit { conflicts: CONFLICTS_BEFORE_ANNEALING, lifted_by_solutions: 1 };
        let (before, watching) = (self.stats, observer.as_mut().map(|observer| &mut **observer as _));
        if self.enumerate(puzzle, budget, watching, limit, &mut |solution| visit(solution.grid()))? != Finding::Open {
            return Ok(());
        }
        let Some(observer) = observer else { return self.list_by_annealing(puzzle, budget, visit).map(drop) };

        // Annealing has no steps to show, so from here on the observer sees only the solutions and the ending.
        let (stats, mut found) = (self.stats - before, 0);
        let ended = self.list_by_annealing(puzzle, budget, &mut |solution| {
            found += 1;
            let shown = show_solution(observer, puzzle, &solution, stats);
            visit(solution)?;
            shown
        });
        if ended != Ok(Finding::Enough) {
            let ending = ended.map_or_else(Ending::from, |_| Ending::Exhausted(found));
            // There is nothing left to stop.
            let _ = observer.see(Step::new(Action::Ended, &[], None, 0, stats).because(Why::Ending(ending), &[]));
        }
        ended.map(drop)
    }

    /// Annealing cannot show that it has found every solution, so the backtracking search looks for the rest.
    fn list_by_annealing(&mut self, puzzle: &Puzzle, budget: &Budget, visit: Visit<'_>) -> Result<Finding, Stopped> {
        log_method("annealing");
        let mut known = FxHashSet::default();
        if arrange::for_each_new(puzzle, self.options.seed, budget, &mut known, visit)?.is_break() {
            return Ok(Finding::Enough);
        }
        let mut if_new = |solution| if known.contains(&solution) { ControlFlow::Continue(()) } else { visit(solution) };
        self.list_by_backtracking(puzzle, budget, None, &mut if_new)
    }
}

/// Shows a solution that no steps led to, a colour at a time.
fn show_solution(
    observer: &mut dyn Observer<Colour>,
    puzzle: &Puzzle,
    solution: &Grid,
    stats: Stats,
) -> ControlFlow<()> {
    let steps = [(Colour::White, Action::Ended, Why::LayingOut), (Colour::Blue, Action::Solved, Why::HandOver)];
    steps.into_iter().try_for_each(|(colour, action, why)| {
        let is_laid = |at: &_| puzzle.clues()[*at].is_none() && solution[*at] == Some(colour);
        let cells = Vec::from_iter(solution.positions().filter(is_laid));
        observer.see(Step::new(action, &cells, Some(colour), 0, stats).because(why, &[]))
    })
}
