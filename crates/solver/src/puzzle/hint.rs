//! Hints and grades.

use std::ops::ControlFlow;

use triline_core::Pos;
use triline_core::puzzle::{Colour, Deduction, Grid, Hint, Level, Puzzle, Reason, Verdict, Walkthrough};

use super::deduce::{DeductionGrid, refutation};
use super::quickxplain::fewest;
use super::solver::Solver;
use crate::Stopped;
use crate::bits::{Bits, with_bits};
use crate::control::Budget;
use crate::heuristic::{Activity, Heuristic, Position};

/// The conflicts allowed to a search that is told which colours to try first. That can be hard, so an ordinary search
/// then takes over.
const CONTRARY_CONFLICTS: u64 = 2000;

impl Solver {
    /// The next thing to tell a player who has reached `position`, in which the clues need not be repeated.
    ///
    /// ```
    /// # use triline_core::puzzle::{Hint, Puzzle};
    /// # use triline_solver::puzzle::Solver;
    /// let puzzle = Puzzle::new("B- --".parse()?);
    /// assert!(matches!(Solver::default().hint(&puzzle, puzzle.clues())?, Hint::Step(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the timeout passes or the work is interrupted.
    pub fn hint(&mut self, puzzle: &Puzzle, position: &Grid) -> Result<Hint, Stopped> {
        let mut first = None;
        self.for_each_hint(puzzle, position, |hint| {
            first = Some(hint);
            ControlFlow::Break(())
        })?;
        Ok(first.expect("there is always something to tell"))
    }

    /// Passes every step from `position` to `take` as it is found, and then one [`Hint`] that is no step and says how they
    /// ended. It returns early if `take` breaks.
    ///
    /// ```
    /// # use triline_core::puzzle::Puzzle;
    /// # use triline_solver::puzzle::Solver;
    /// let puzzle = Puzzle::new("B- --".parse()?);
    /// Solver::default().for_each_hint(&puzzle, puzzle.clues(), |hint| {
    ///     println!("{hint}");
    ///     std::ops::ControlFlow::Continue(())
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the work is stopped.
    pub fn for_each_hint(
        &mut self,
        puzzle: &Puzzle,
        position: &Grid,
        mut take: impl FnMut(Hint) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.for_each_hint_dyn(puzzle, position, &mut take)
    }

    /// [`Solver::for_each_hint`] with no type parameter, so that the techniques are not compiled again for each caller.
    fn for_each_hint_dyn(
        &mut self,
        puzzle: &Puzzle,
        position: &Grid,
        take: &mut dyn FnMut(Hint) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        if let Some(ending) =
            self.with_auto_strategy(|solver| with_bits!(position, W => solver.take_steps::<W>(puzzle, position, take)))?
        {
            let _ = take(ending);
        }
        Ok(())
    }

    /// The cells to clear so that `position` can be finished, with none to spare. If the puzzle has one solution, they are
    /// all that differ from it. There are none if the puzzle has no solution, or `position` has another shape.
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the timeout passes or the work is interrupted.
    pub fn wrong_cells(&mut self, puzzle: &Puzzle, position: &Grid) -> Result<Vec<Pos>, Stopped> {
        self.with_auto_strategy(|solver| {
            let budget = solver.budget();
            let solutions = solver.search(puzzle, 2, &budget)?;
            let Some(first) = solutions.first().filter(|first| first.has_shape_of(position)) else {
                return Ok(Vec::new());
            };
            let differing =
                Vec::from_iter(position.filled().filter(|&(at, colour)| first[at] != Some(colour)).map(|(at, _)| at));
            if solutions.len() == 1 {
                return Ok(differing);
            }
            let mut needed = fewest(&differing, &mut |some| {
                let mut cleared = position.clone();
                some.iter().for_each(|&at| cleared[at] = None);
                Ok(!solver.has_none(&puzzle.with_clues(puzzle.laid_over(&cleared)), &budget)?)
            })?;
            needed.sort_unstable();
            Ok(needed)
        })
    }

    /// The steps from the clues for as long as any cell is forced: which techniques they need, and where they are hardest.
    /// If the work is stopped, it has the steps so far.
    ///
    /// ```
    /// # use triline_core::puzzle::{Puzzle, Technique};
    /// # use triline_solver::puzzle::Solver;
    /// let walkthrough = Solver::default().walkthrough(&Puzzle::new("B- --".parse()?));
    /// assert_eq!(walkthrough.techniques(), [(Technique::FullCount, 3)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn walkthrough(&mut self, puzzle: &Puzzle) -> Walkthrough {
        let mut walkthrough = Walkthrough::new(puzzle.clues().clone());
        let ended = self.for_each_hint_dyn(puzzle, puzzle.clues(), &mut |hint| {
            if let Hint::Step(step) = hint {
                walkthrough.steps.push(step);
            }
            ControlFlow::Continue(())
        });
        walkthrough.is_partial = ended.is_err();
        walkthrough
    }

    /// The level of the hardest technique needed or, for a puzzle without exactly one solution, its verdict.
    ///
    /// ```
    /// # use triline_core::puzzle::{Level, Puzzle};
    /// # use triline_solver::puzzle::Solver;
    /// let puzzle = Puzzle::new("B- --".parse()?);
    /// assert_eq!(Solver::default().grade(&puzzle)?, Ok(Level::Easy));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the timeout passes or the work is interrupted.
    pub fn grade(&mut self, puzzle: &Puzzle) -> Result<Result<Level, Verdict>, Stopped> {
        self.with_auto_strategy(|solver| match solver.check(puzzle)? {
            Verdict::Unique => with_bits!(puzzle.clues(), W => level::<W>(puzzle, &solver.budget()).map(Ok)),
            verdict => Ok(Err(verdict)),
        })
    }

    /// Passes the steps to `take`. Returns why there is no next step, or `None` if `take` breaks first.
    fn take_steps<W: Bits>(
        &mut self,
        puzzle: &Puzzle,
        entries: &Grid,
        take: &mut dyn FnMut(Hint) -> ControlFlow<()>,
    ) -> Result<Option<Hint>, Stopped> {
        if !entries.has_shape_of(puzzle.clues()) {
            return Ok(Some(Hint::OtherShape));
        }
        let budget = self.budget();
        let mut position = entries.clone();
        let overwritten =
            puzzle.clues().filled().filter(|&(at, colour)| position[at].replace(colour) == Some(colour.other()));
        let overwritten: Vec<Pos> = overwritten.map(|(at, _)| at).collect();
        if !overwritten.is_empty() {
            return Ok(Some(Hint::Mistake(overwritten)));
        }
        let Some(solution) = self.solve_within(&puzzle.with_clues(position.clone()), &budget)? else {
            return self.find_mistake(puzzle, &position, &budget).map(Some);
        };
        // The candidates for a forced cell. Each cell on which two solutions differ is removed.
        let mut agreed = solution;
        let mut grid = DeductionGrid::<W>::new(puzzle, &position);
        loop {
            budget.check()?;
            let step = match grid.next_step(puzzle, &budget)? {
                Some(step) => Some(step),
                // Of the steps that need a search, one that a single long try proves is the easiest to follow.
                None => match refutation::by_one_try(&grid, &budget)? {
                    Some((at, colour)) => Some(search_deduction(&position, at, colour)),
                    None => self.search_step(puzzle, &position, &mut agreed, &budget)?,
                },
            };
            let Some(step) = step else {
                return Ok(Some(if position.is_full() { Hint::Solved } else { Hint::Ambiguous }));
            };
            for &at in &step.cells {
                position[at] = Some(step.colour);
                grid.set(at, step.colour);
            }
            if take(Hint::Step(step)).is_break() {
                return Ok(None);
            }
        }
    }

    fn search_step(
        &mut self,
        puzzle: &Puzzle,
        position: &Grid,
        agreed: &mut Grid,
        budget: &Budget,
    ) -> Result<Option<Deduction>, Stopped> {
        for at in position.positions().filter(|&at| position[at].is_none()) {
            let Some(colour) = agreed[at] else { continue };
            budget.check()?;
            let mut trial = position.clone();
            trial[at] = Some(colour.other());
            // A solution that differs in many cells shows them all to be free at once.
            let opposite = Vec::from_iter(agreed.filled().map(|(at, colour)| (at, colour.other())));
            let Some(other) = self.solve_preferring(&puzzle.with_clues(trial), &opposite, budget)? else {
                return Ok(Some(search_deduction(position, at, colour)));
            };
            for at in other.positions() {
                agreed[at] = agreed[at].filter(|&colour| other[at] == Some(colour));
            }
        }
        Ok(None)
    }

    /// A solution that has many of the `preferred` colours, if that is quick to find, and otherwise any.
    pub(super) fn solve_preferring(
        &mut self,
        puzzle: &Puzzle,
        preferred: &[(Pos, Colour)],
        budget: &Budget,
    ) -> Result<Option<Grid>, Stopped> {
        let mut colours = puzzle.clues().clone();
        preferred.iter().for_each(|&(at, colour)| colours[at] = Some(colour));
        let mut steered = Solver::default().with_heuristic(PreferredColours(colours));
        let found = steered.find_bounded(puzzle, CONTRARY_CONFLICTS, budget);
        self.stats += steered.stats;
        found?.map_or_else(|| self.solve_within(puzzle, budget), |mut found| Ok(found.pop()))
    }

    fn find_mistake(&mut self, puzzle: &Puzzle, position: &Grid, budget: &Budget) -> Result<Hint, Stopped> {
        let solutions = self.search(puzzle, 2, budget)?;
        if solutions.is_empty() {
            return Ok(Hint::NoSolution);
        }
        if let Some(violation) = puzzle.violations(position).into_iter().next() {
            return Ok(Hint::Broken(violation));
        }
        let entries = position.filled().filter(|&(at, _)| puzzle.clues()[at].is_none());
        Ok(Hint::Mistake(match &solutions[..] {
            [only] => entries.filter(|&(at, colour)| only[at] != Some(colour)).map(|(at, _)| at).collect(),
            _ => self.smallest_clash(puzzle, &entries.collect::<Vec<_>>(), budget)?,
        }))
    }
}

fn search_deduction(position: &Grid, at: Pos, colour: Colour) -> Deduction {
    Deduction::new(vec![at], colour, Reason::Search, position.filled().map(|(at, _)| at).collect())
}

/// A heuristic that tries a grid's colours, except near conflicts.
struct PreferredColours(Grid);

impl Heuristic<Colour> for PreferredColours {
    fn choose(&mut self, position: &dyn Position<Colour>) -> (Pos, Colour) {
        let (at, likely) = Activity.choose(position);
        (at, self.0[at].filter(|_| position.most_active().is_none()).unwrap_or(likely))
    }
}

/// The level of a puzzle that has one solution.
pub(super) fn level<W: Bits>(puzzle: &Puzzle, budget: &Budget) -> Result<Level, Stopped> {
    let mut grid = DeductionGrid::<W>::new(puzzle, puzzle.clues());
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        grid.look_again();
        if grid.close(level.into(), budget)? {
            return Ok(level);
        }
    }
    Ok(Level::Expert)
}
