//! Why a puzzle has the verdict that it has, and what its setter can do about it.

use triline_core::Pos;
use triline_core::puzzle::{Argument, Colour, Diagnosis, Grid, Level, Puzzle, RuleAdvice, Sign, Verdict};

use super::additions::Witnesses;
use super::deduce::DeductionGrid;
use super::engine::{Engine, EngineSettings};
use super::quickxplain::{AfterQuery, fewest, keep_needed, without_each};
use super::solver::Solver;
use crate::Stopped;
use crate::bits::{Bits, with_bits};
use crate::control::Budget;

type Clue = (Pos, Colour);

/// The conflicts to spend on showing that suggested clues are not needed. After that the rest are kept, which does no
/// harm.
const THINNING_EFFORT: u64 = 200_000;
/// The conflicts to spend on showing that one clue of a clash is needed, where the fault itself is plain.
const CLASH_EFFORT: u64 = 2000;
/// Once this many searches have run out of their budget, the grid is too hard for more to be worth the wait.
const MAX_UNDECIDED: usize = 16;

impl Solver {
    /// [`Solver::check`], with reasons: the [`Solver::repairs`] and a clash, the clues that are not needed, or the
    /// [`Solver::backbone`] and the [`Solver::additions`]. If the work is stopped after the verdict is known, the result
    /// [is partial](Diagnosis::is_partial).
    ///
    /// ```
    /// # use triline_core::puzzle::{Puzzle, Verdict};
    /// # use triline_solver::puzzle::Solver;
    /// let puzzle = Puzzle::new("BB --".parse()?);
    /// assert_eq!(Solver::default().diagnose(&puzzle)?.verdict(), Verdict::None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the timeout passes or the work is interrupted before the verdict is known.
    pub fn diagnose(&mut self, puzzle: &Puzzle) -> Result<Diagnosis, Stopped> {
        self.diagnose_telling(puzzle, &mut |_| ())
    }

    /// [`Solver::diagnose`], which passes the verdict to `tell` as soon as it is known.
    ///
    /// # Errors
    ///
    /// As [`Solver::diagnose`].
    pub fn diagnose_telling(&mut self, puzzle: &Puzzle, tell: &mut dyn FnMut(Verdict)) -> Result<Diagnosis, Stopped> {
        self.with_auto_strategy(|solver| solver.find_reasons(puzzle, tell))
    }

    fn find_reasons(&mut self, puzzle: &Puzzle, tell: &mut dyn FnMut(Verdict)) -> Result<Diagnosis, Stopped> {
        let budget = self.budget();
        // Which two solutions a portfolio of threads finds is a matter of timing.
        let threads = std::mem::take(&mut self.options.threads);
        let solutions = self.search(puzzle, 2, &budget);
        self.options.threads = threads;
        let solutions = solutions?;
        tell(Verdict::from_count(solutions.len()));
        Ok(match <[Grid; 2]>::try_from(solutions) {
            Ok(solutions) => self.diagnose_several(puzzle, solutions, &budget),
            Err(solutions) if solutions.is_empty() => {
                with_bits!(puzzle.clues(), W => self.diagnose_none::<W>(puzzle, &budget))
            }
            Err(_) => {
                let redundant = with_bits!(puzzle.clues(), W => self.redundant::<W>(puzzle, &budget));
                Diagnosis::unique(redundant.clone().unwrap_or_default()).partial_if(redundant.is_err())
            }
        })
    }

    fn diagnose_several(&mut self, puzzle: &Puzzle, solutions: [Grid; 2], budget: &Budget) -> Diagnosis {
        let (mut known, mut agreed) = (Witnesses::new(puzzle), solutions[0].clone());
        solutions.iter().for_each(|solution| known.add(solution));
        solutions[1].filled().for_each(|(at, colour)| agreed[at] = agreed[at].filter(|&own| own == colour));
        let backbone = self.backbone_within(puzzle, Some(agreed), &mut |solution| known.add(solution), budget);
        let backbone = backbone.ok().flatten().expect("from known solutions, there is at least a partial backbone");
        let singles = self.additions_to(puzzle, &backbone, known, budget);
        let together = with_bits!(puzzle.clues(), W => self.clues_to_add::<W>(puzzle, &solutions, budget));
        let is_partial = singles.is_partial || together.is_err();
        Diagnosis::multiple(solutions, together.unwrap_or_default(), backbone, singles).partial_if(is_partial)
    }

    fn diagnose_none<W: Bits>(&mut self, puzzle: &Puzzle, budget: &Budget) -> Diagnosis {
        let found = self.repairs_of(puzzle, budget);
        let mut engine = Engine::<W>::default();
        engine.load(puzzle, EngineSettings::FULL, 0);
        let shortage = engine.shortage_at_start();
        engine.load(puzzle, EngineSettings::FULL, 0);
        let global: Option<Argument> =
            if shortage.is_none() && budget.check().is_ok() { engine.argument_at_start() } else { None };
        let clash = self.clash(puzzle, &mut engine, budget);
        let is_partial = found.is_partial || clash.is_err();
        let (part, may_have_spare) = clash.unwrap_or_else(|_| (puzzle.with_constraints([]), false));
        let mut diagnosis = Diagnosis::of_clash(clue_places(&part), part.signs().to_vec(), shortage, may_have_spare);
        if let Diagnosis::None { repairs, argument, .. } = &mut diagnosis {
            (*repairs, *argument) = (found, global);
        }
        diagnosis.partial_if(is_partial)
    }

    /// Whether a puzzle with this `verdict` would have another under the other setting of unique lines. That is the
    /// commonest confusion, since some sources forbid equal lines and some do not.
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the timeout passes or the work is interrupted.
    pub fn rule_advice(&mut self, puzzle: &Puzzle, verdict: Verdict) -> Result<Option<RuleAdvice>, Stopped> {
        let unique_lines = !puzzle.unique_lines();
        let otherwise =
            self.with_auto_strategy(|solver| solver.check(&puzzle.clone().with_unique_lines(unique_lines)))?;
        Ok((otherwise != verdict).then_some(RuleAdvice::new(unique_lines, otherwise)))
    }

    /// A part of an unsolvable puzzle that has no solution either, and whether a smaller one may do.
    ///
    /// A conflict that shows without any decision is quick to trace. Without one of its clues the puzzle is often far
    /// harder, so only a bounded search then looks for a smaller clash.
    fn clash<W: Bits>(
        &mut self,
        puzzle: &Puzzle,
        engine: &mut Engine<W>,
        budget: &Budget,
    ) -> Result<(Puzzle, bool), Stopped> {
        budget.check()?;
        engine.load(puzzle, EngineSettings::FULL, 0);
        // The LP check would give an unsatisfiable core that is harder to follow, so it serves only where no other
        // check does.
        let forces_lp_check = !engine.fails_at_start(false);
        let mut fails_at_start = |part: &Puzzle| {
            engine.load(part, EngineSettings::FULL, 0);
            budget.check().map(|()| engine.fails_at_start(forces_lp_check))
        };
        // A narrow grid with unique lines needs more than the engine, which is all that a bounded search has.
        let is_bounded = fails_at_start(puzzle)? && !super::arrange::applies(puzzle);
        let mut is_too_hard = false;
        let least = least_part(puzzle, &mut |part| {
            if !is_bounded {
                return self.has_none(part, budget);
            }
            budget.check()?;
            let found = if is_too_hard { None } else { self.find_bounded(part, CLASH_EFFORT, budget)? };
            is_too_hard = found.is_none();
            Ok(found.is_some_and(|found| found.is_empty()))
        })?;
        let part = if is_too_hard { least_part(puzzle, &mut fails_at_start)? } else { least };
        Ok((part, is_too_hard))
    }

    pub(super) fn has_none(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<bool, Stopped> {
        budget.check()?;
        Ok(self.solve_within(puzzle, budget)?.is_none())
    }

    /// A minimal subset of `suspects` that leaves `puzzle` no solution: an unsatisfiable core. All of them together
    /// leave none.
    pub(super) fn smallest_clash(
        &mut self,
        puzzle: &Puzzle,
        suspects: &[Clue],
        budget: &Budget,
    ) -> Result<Vec<Pos>, Stopped> {
        let kept = keep_needed(puzzle.clues(), suspects, &mut |grid, clues, _| {
            clues.iter().for_each(|&(at, colour)| grid[at] = Some(colour));
            self.has_none(&puzzle.with_clues(grid.clone()), budget)
        })?;
        Ok(kept.into_iter().map(|(at, _)| at).collect())
    }

    fn redundant<W: Bits>(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Pos>, Stopped> {
        let clues: Vec<Clue> = puzzle.clues().filled().collect();
        let blank = only_clues(puzzle, &[]);
        let mut is_implied = |deduction_grid: &DeductionGrid<W>, &clue: &Clue| {
            self.has_none(&turned(puzzle, deduction_grid, clue), budget)
        };
        let spare = without_each(
            &DeductionGrid::new(puzzle, blank.clues()),
            &clues,
            AfterQuery::PutBack,
            &mut deducing(budget),
            &mut is_implied,
        )?;
        Ok(spare.into_iter().map(|(at, _)| at).collect())
    }

    /// A few clues that leave only the `first` solution. It takes those that let the techniques reach that solution,
    /// which is quick at any size, and then a search drops those that are not needed.
    fn clues_to_add<W: Bits>(
        &mut self,
        puzzle: &Puzzle,
        [first, second]: &[Grid; 2],
        budget: &Budget,
    ) -> Result<Vec<Clue>, Stopped> {
        let mut candidates: Vec<Clue> = first.filled().filter(|&(at, _)| puzzle.clues()[at].is_none()).collect();
        triline_core::Rng::new(self.options.seed).shuffle(&mut candidates);
        candidates.sort_by_cached_key(|&(at, _)| first[at] != second[at]);
        let start = DeductionGrid::<W>::new(puzzle, puzzle.clues());
        let mut additions = keep_needed(&start, &candidates, &mut deducing(budget))?;
        let effort = THINNING_EFFORT / additions.len() as u64;
        let mut undecided = 0;
        let spare =
            without_each(&start, &additions, AfterQuery::Drop, &mut deducing(budget), &mut |deduction_grid, &clue| {
                if undecided >= MAX_UNDECIDED {
                    return Ok(false);
                }
                let found = self.find_bounded(&turned(puzzle, deduction_grid, clue), effort, budget)?;
                undecided += usize::from(found.is_none());
                Ok(found.is_some_and(|found| found.is_empty()))
            })?;
        additions.retain(|clue| !spare.contains(clue));
        additions.sort_unstable();
        Ok(additions)
    }
}

/// A part of a puzzle that still `fails`: first the fewest clues under all the signs, and then the fewest signs that
/// those need.
fn least_part(puzzle: &Puzzle, fails: &mut dyn FnMut(&Puzzle) -> Result<bool, Stopped>) -> Result<Puzzle, Stopped> {
    let mut suspects = clue_places(puzzle);
    if let Some(violation) = puzzle.violations(puzzle.clues()).first() {
        let cells = violation.cells(puzzle.clues());
        suspects.retain(|at| cells.contains(at));
    }
    let clash = fewest(&suspects, &mut |clues| fails(&only_clues(puzzle, clues)))?;
    let clashing = only_clues(puzzle, &clash);
    let with_signs = |signs: &[Sign]| clashing.clone().with_signs(signs.to_vec()).expect("they are its own");
    Ok(with_signs(&fewest(puzzle.signs(), &mut |signs| fails(&with_signs(signs)))?))
}

fn clue_places(puzzle: &Puzzle) -> Vec<Pos> {
    puzzle.clues().filled().map(|(at, _)| at).collect()
}

/// The puzzle with no clues but these.
fn only_clues(puzzle: &Puzzle, kept: &[Pos]) -> Puzzle {
    let mut clues = puzzle.clues().clone();
    clues.positions().for_each(|at| clues[at] = None);
    kept.iter().for_each(|&at| clues[at] = puzzle.clues()[at]);
    puzzle.with_clues(clues)
}

/// Returns a function that adds clues to a grid, and says whether the techniques then deduce the clues that are left
/// out.
fn deducing<W: Bits>(budget: &Budget) -> impl FnMut(&mut DeductionGrid<W>, &[Clue], &[Clue]) -> Result<bool, Stopped> {
    |deduction_grid, clues, left_out| {
        budget.check()?;
        clues.iter().for_each(|&(at, colour)| deduction_grid.set(at, colour));
        deduction_grid.reach(left_out.iter().map(|&(at, _)| at), Level::Hard.into(), budget)
    }
}

/// The puzzle of a grid with the cell `at` set against `colour`. If that has no solution, the grid implies the clue.
fn turned<W: Bits>(puzzle: &Puzzle, deduction_grid: &DeductionGrid<W>, (at, colour): Clue) -> Puzzle {
    let mut clues = deduction_grid.grid();
    clues[at] = Some(colour.other());
    puzzle.with_clues(clues)
}
