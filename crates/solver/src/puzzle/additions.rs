//! The single clues and signs that do the most for a puzzle with several solutions.
//!
//! Known solutions bound what an addition can settle: not a cell on which two of them differ, if both have the addition.
//! The candidates are taken best bound first. Each search for an exact figure finds more solutions, which lower the
//! bounds of the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use triline_core::Pos;
use triline_core::puzzle::{Addition, Additions, Backbone, Colour, Constraint, Grid, Puzzle, Relation, Sign};

use super::hint::level;
use super::solver::Solver;
use crate::Stopped;
use crate::bits::with_bits;
use crate::control::Budget;

/// The additions that are given where none leaves one solution.
const MAX_BEST: usize = 5;
/// The words of a set of known solutions, and so a 64th of the most that are kept.
const WORDS: usize = 16;
/// The most work, in cells that are compared for a bound or filled by a search, before the result is given as partial.
const MAX_WORK: usize = 40_000_000;
/// A cell that a search fills costs about as much as this many that are compared.
const WORK_PER_FILLED_CELL: usize = 8;

type SolutionSet = [u64; WORDS];

/// Some solutions of a puzzle, stored as a bitset for each cell: the solutions in which that cell is blue.
pub(super) struct Witnesses {
    count: usize,
    blue: Vec<SolutionSet>,
    width: usize,
}

impl Witnesses {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { count: 0, blue: vec![[0; WORDS]; puzzle.clues().cells().len()], width: puzzle.clues().width() }
    }

    pub fn add(&mut self, solution: &Grid) {
        if self.count < 64 * WORDS {
            for (blue, &cell) in self.blue.iter_mut().zip(solution.cells()) {
                blue[self.count / 64] |= u64::from(cell == Some(Colour::Blue)) << (self.count % 64);
            }
            self.count += 1;
        }
    }

    /// The known solutions that a constraint is true of.
    fn having(&self, constraint: Constraint) -> SolutionSet {
        let [one, other] = constraint.cells().map(|at| &self.blue[at.index(self.width)]);
        std::array::from_fn(|word| {
            let known = u64::MAX.checked_shr(64 - self.count.saturating_sub(64 * word).min(64) as u32).unwrap_or(0);
            known
                & match constraint {
                    Constraint::Clue(_, Colour::Blue) => one[word],
                    Constraint::Clue(_, Colour::White) => !one[word],
                    Constraint::Sign(sign) if sign.relation() == Relation::Same => !(one[word] ^ other[word]),
                    Constraint::Sign(_) => one[word] ^ other[word],
                }
        })
    }

    /// The colour that all of a set give a cell, unless they differ. Those of an empty set are taken to agree on white.
    fn agreement(&self, set: &SolutionSet, at: Pos) -> Option<Colour> {
        let (mut blue, mut white) = (0, 0);
        for (&set, &is_blue) in set.iter().zip(&self.blue[at.index(self.width)]).take(self.count.div_ceil(64)) {
            (blue, white) = (blue | set & is_blue, white | set & !is_blue);
            if blue != 0 && white != 0 {
                return None;
            }
        }
        Some(if blue == 0 { Colour::White } else { Colour::Blue })
    }
}

/// Every clue in an undetermined cell, and every sign beside one where the puzzle has none.
fn candidates(puzzle: &Puzzle, Backbone { settled, undetermined, .. }: &Backbone) -> Vec<Constraint> {
    let clues = undetermined.iter().flat_map(|&at| Colour::BOTH.map(|colour| Constraint::Clue(at, colour)));
    let places =
        settled.positions().flat_map(|at| [[at, Pos::new(at.row, at.col + 1)], [at, Pos::new(at.row + 1, at.col)]]);
    let open = places.filter(|place| settled.contains(place[1]) && place.iter().any(|&at| settled[at].is_none()));
    let signs = open.map(|[a, b]| {
        [Relation::Same, Relation::Different].map(|it| Sign::new(a, it, b).expect("they are neighbours"))
    });
    let free = signs.filter(|both| both.iter().all(|sign| puzzle.signs().binary_search(sign).is_err()));
    clues.chain(free.flatten().map(Constraint::Sign)).collect()
}

impl Solver {
    /// Each single clue or sign that leaves `puzzle` exactly one solution, with the level that results. If there is none,
    /// it gives the five that settle the most cells. A puzzle without several solutions has no additions.
    ///
    /// ```
    /// # use triline_core::puzzle::{Level, Puzzle};
    /// # use triline_solver::puzzle::Solver;
    /// let additions = Solver::default().additions(&Puzzle::new("-- --".parse()?))?;
    /// assert_eq!(additions.best.len(), 8);
    /// assert_eq!(additions.best[0].constraint.to_string(), "r1c1 white");
    /// assert_eq!(additions.best[0].level, Some(Level::Easy));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the timeout passes or the work is interrupted before any solution is found.
    pub fn additions(&mut self, puzzle: &Puzzle) -> Result<Additions, Stopped> {
        self.with_auto_strategy(|solver| {
            let (mut known, budget) = (Witnesses::new(puzzle), solver.budget());
            let backbone = solver.backbone_within(puzzle, None, &mut |solution| known.add(solution), &budget)?;
            Ok(backbone
                .map_or_else(Additions::default, |backbone| solver.additions_to(puzzle, &backbone, known, &budget)))
        })
    }

    pub(super) fn additions_to(
        &mut self,
        puzzle: &Puzzle,
        backbone: &Backbone,
        known: Witnesses,
        budget: &Budget,
    ) -> Additions {
        let mut additions = Additions::default();
        let is_done =
            !backbone.is_partial() && self.rank(puzzle, backbone, known, &mut additions.best, budget) == Ok(true);
        additions.is_partial = !is_done;
        if additions.best.first().is_some_and(|best| best.level.is_some()) {
            additions.best.retain(|addition| addition.level.is_some());
            additions.best.sort_by_key(|addition| addition.constraint);
        } else {
            additions.best.truncate(MAX_BEST);
        }
        additions
    }

    /// Puts the additions that it has measured into `best`, in falling order. Returns false if it gives up.
    fn rank(
        &mut self,
        puzzle: &Puzzle,
        backbone: &Backbone,
        mut known: Witnesses,
        best: &mut Vec<Addition>,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        let (open, mut work) = (&backbone.undetermined, 0);
        let mut waiting =
            BinaryHeap::from_iter(candidates(puzzle, backbone).into_iter().map(|it| (open.len(), Reverse(it))));
        while let Some((bound, Reverse(constraint))) = waiting.pop() {
            let to_beat = match best.first() {
                Some(first) if first.level.is_some() => open.len() - 1,
                _ => best.get(MAX_BEST - 1).map_or(0, |last| last.settles),
            };
            if bound <= to_beat || work > MAX_WORK {
                return Ok(bound <= to_beat);
            }
            budget.check()?;
            let (having, mut agreed) = (known.having(constraint), backbone.settled.clone());
            open.iter().for_each(|&at| agreed[at] = known.agreement(&having, at));
            let tighter = open.iter().filter(|&&at| agreed[at].is_some()).count();
            work += open.len();
            if tighter < bound {
                waiting.push((tighter, Reverse(constraint)));
                continue;
            }
            // The settled cells are added as clues, so that no search proves them again.
            let narrowed = puzzle.with_clues(backbone.settled.clone()).with_constraint(constraint);
            let mut witness = |solution: &Grid| {
                known.add(solution);
                work += WORK_PER_FILLED_CELL * solution.cells().len();
            };
            let agreed = (having != [0; WORDS]).then_some(agreed);
            let Some(after) = self.backbone_within(&narrowed, agreed, &mut witness, budget)? else { continue };
            if after.is_partial() {
                return Ok(false);
            }
            let settles = open.len() - after.undetermined.len();
            let graded = (settles == open.len()).then(|| {
                let finished = puzzle.with_constraint(constraint);
                with_bits!(puzzle.clues(), W => level::<W>(&finished, budget))
            });
            if settles > 0 {
                let place = best.partition_point(|other| other.settles >= settles);
                best.insert(place, Addition { constraint, settles, level: graded.transpose()? });
            }
        }
        Ok(true)
    }
}
