//! The clues and signs to change in a puzzle with no solution. In SAT solving, these are its minimal correction sets.

use triline_core::Pos;
use triline_core::puzzle::{Colour, Constraint, Puzzle, Repair, Repairs, Verdict};

use super::engine::{Engine, EngineSettings};
use super::hitting_set;
use super::quickxplain::fewest;
use super::solver::Solver;
use crate::Stopped;
use crate::bits::{Bits, with_bits};
use crate::control::Budget;

/// The clues that one incremental search takes as assumptions. With more, it shares its clauses among more questions, but
/// they grow longer.
const CLUES_PER_SEARCH: usize = 16;
/// The conflicts to spend on showing that a part of a puzzle has no solution.
const CORE_EFFORT: u64 = 500;
/// The nodes and searches after which a set of changes is no longer made smaller.
const MAX_WORK: u64 = 3_000_000;

impl Solver {
    /// Each clue or sign whose change or removal gives `puzzle` a solution, or else a smallest set of them. A puzzle that
    /// has a solution has no repairs. If the work is stopped after that is known, the result is partial.
    ///
    /// ```
    /// # use triline_core::puzzle::{Puzzle, Verdict};
    /// # use triline_solver::puzzle::Solver;
    /// let repairs = Solver::default().repairs(&Puzzle::new("BB -B".parse()?))?;
    /// assert_eq!(repairs.singles[0].constraint.to_string(), "r1c2 blue");
    /// assert_eq!((repairs.singles.len(), repairs.singles[0].verdict), (1, Verdict::Unique));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the timeout passes or the work is interrupted before it is known that there is no solution.
    pub fn repairs(&mut self, puzzle: &Puzzle) -> Result<Repairs, Stopped> {
        self.with_auto_strategy(|solver| {
            let budget = solver.budget();
            Ok(if solver.has_none(puzzle, &budget)? { solver.repairs_of(puzzle, &budget) } else { Repairs::default() })
        })
    }

    /// The same for a puzzle that is known to have no solution.
    pub(super) fn repairs_of(&mut self, puzzle: &Puzzle, budget: &Budget) -> Repairs {
        let mut repairs = Repairs::default();
        let is_done = self.find_singles(puzzle, &mut repairs.singles, budget).and_then(|()| {
            if repairs.singles.is_empty() {
                self.find_smallest_set(puzzle, &mut repairs.together, budget)
            } else {
                Ok(true)
            }
        });
        repairs.is_partial = is_done != Ok(true);
        repairs.singles.sort_by_key(|repair| (repair.verdict != Verdict::Unique, repair.constraint));
        repairs.together.sort_unstable();
        repairs
    }

    fn find_singles(&mut self, puzzle: &Puzzle, singles: &mut Vec<Repair>, budget: &Budget) -> Result<(), Stopped> {
        // A single repair is in every unsatisfiable core.
        let plain_core = with_bits!(puzzle.clues(), W => core_by_propagation::<W>(puzzle, budget))?;
        let suspects = plain_core.unwrap_or_else(|| puzzle.constraints());
        let mut note = |constraint: Constraint, verdict: Verdict| {
            singles.extend((verdict != Verdict::None).then_some(Repair { constraint, verdict }));
        };
        let clue =
            |suspect: &Constraint| if let Constraint::Clue(at, colour) = *suspect { Some((at, colour)) } else { None };
        for block in Vec::from_iter(suspects.iter().filter_map(clue)).chunks(CLUES_PER_SEARCH) {
            let mut others = puzzle.clues().clone();
            block.iter().for_each(|&(at, _)| others[at] = None);
            let others = puzzle.with_clues(others);
            let mut search = self.incremental(&others);
            for (index, &(at, colour)) in block.iter().enumerate() {
                budget.check()?;
                let mut assumptions: Vec<(Pos, Colour)> = block.to_vec();
                assumptions[index].1 = colour.other();
                note(Constraint::Clue(at, colour), search.check_once(&assumptions, budget)?);
            }
        }
        for &sign in suspects.iter().filter(|suspect| clue(suspect).is_none()) {
            budget.check()?;
            note(sign, self.check_within(&puzzle.with_constraint(sign.opposite()), budget)?);
        }
        Ok(())
    }

    /// Keeps the smallest set so far in `best`, and says whether it has shown that none is smaller.
    ///
    /// This is the implicit hitting set method of MaxSAT. Every correction set meets every unsatisfiable core, so a smallest
    /// set that meets the known cores is either a smallest correction set, or leaves a new core.
    fn find_smallest_set(
        &mut self,
        puzzle: &Puzzle,
        best: &mut Vec<Constraint>,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        let (all, start) = (puzzle.constraints(), self.stats.nodes);
        let without = |dropped: &[Constraint]| Vec::from_iter(all.iter().copied().filter(|it| !dropped.contains(it)));
        let (mut cores, mut smallest, mut work) = (Vec::new(), Vec::new(), 0);
        loop {
            // Dropping whole cores until a solution is left gives more cores, and a correction set.
            let mut dropped = smallest.clone();
            while self.has_none(&puzzle.with_constraints(without(&dropped)), budget)? {
                let core = self.core(&puzzle.with_constraints(without(&dropped)), &mut work, budget)?;
                if core.is_empty() {
                    return Ok(true);
                }
                dropped.extend(&core);
                cores.push(core);
            }
            let rest = without(&dropped);
            let solution = self.solve_within(&puzzle.with_constraints(rest.iter().copied()), budget)?;
            dropped.retain(|constraint| solution.as_ref().is_none_or(|solution| !constraint.holds_in(solution)));
            if best.is_empty() || dropped.len() < best.len() {
                *best = dropped;
            }
            let effort = MAX_WORK.saturating_sub(work + self.stats.nodes - start);
            let Some((set, nodes)) = hitting_set::smallest(&cores, smallest.len(), effort) else {
                *best = fewest(best, &mut |some| Ok(!self.has_none(&puzzle.with_constraints(without(some)), budget)?))?;
                return Ok(false);
            };
            // No single change is enough, so two are as few as can be.
            if best.len() <= set.len().max(2) {
                return Ok(true);
            }
            (smallest, work) = (set, work + nodes);
        }
    }

    /// Some clues and signs of an unsolvable puzzle that have no solution together. `work` grows by the searches' cells.
    fn core(&mut self, puzzle: &Puzzle, work: &mut u64, budget: &Budget) -> Result<Vec<Constraint>, Stopped> {
        *work += puzzle.clues().cells().len() as u64;
        if let Some(core) = with_bits!(puzzle.clues(), W => core_by_propagation::<W>(puzzle, budget))? {
            return Ok(core);
        }
        fewest(&puzzle.constraints(), &mut |some| {
            budget.check()?;
            let found = self.find_bounded(&puzzle.with_constraints(some.iter().copied()), CORE_EFFORT, budget)?;
            Ok(found.is_some_and(|found| found.is_empty()))
        })
    }
}

/// A core that meets a conflict with no decision, if the puzzle has one.
fn core_by_propagation<W: Bits>(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Vec<Constraint>>, Stopped> {
    let mut engine = Engine::<W>::default();
    let mut fails = |part: &Puzzle| {
        engine.load(part, EngineSettings::FULL, 0);
        budget.check().map(|()| engine.fails_at_start(false))
    };
    if !fails(puzzle)? {
        return Ok(None);
    }
    fewest(&puzzle.constraints(), &mut |some| fails(&puzzle.with_constraints(some.iter().copied()))).map(Some)
}
