//! Making puzzles: take a random solution, and drop clues while the techniques of the level asked for still fill the
//! grid. The techniques are sound, so filling it proves the solution unique.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use triline_core::puzzle::{Colour, Grid, Level, Puzzle, Relation, Sign, Verdict};
use triline_core::{Error, Pos};

use super::deduce::{Prober, Sheet};
use super::distinct::Solutions;
use super::hint::level;
use super::plan::Question;
use super::quickxplain::keep_needed;
use super::solver::Solver;
use super::tidy::{self, Tidy};
use crate::bits::{Bits, with_bits};
use crate::control::Budget;
use crate::heuristic::{Activity, Heuristic, Position};
use crate::rng::Rng;
use crate::{Options, Stopped, Symmetry, parallel};

/// The cells to go through, in attempts that give nothing new, before a recipe is given up.
const PATIENCE: usize = 400_000;

/// What puzzles to make. Start from [`Recipe::new`] and set fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The grade that each puzzle is to have.
    pub level: Level,
    /// Whether lines must be unique.
    pub unique_lines: bool,
    /// Whether to use `=` and `x` signs as well as clues.
    pub signs: bool,
    /// The pattern of the clues' places.
    pub symmetry: Symmetry,
    /// Few givens and signs, in one symmetric pattern. It implies `signs`.
    pub tidy: Option<Tidy>,
    /// For tests of other programs. A puzzle of the level gets one wrong clue that breaks no rule on sight, for
    /// [`Verdict::None`], or loses a clue that it needs, for [`Verdict::Multiple`].
    pub verdict: Verdict,
}

impl Recipe {
    /// Base rules, no signs and no symmetry.
    pub fn new(width: usize, height: usize, level: Level) -> Self {
        Self {
            width,
            height,
            level,
            unique_lines: false,
            signs: false,
            symmetry: Symmetry::None,
            tidy: None,
            verdict: Verdict::Unique,
        }
    }
}

/// Why no more puzzles were made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A puzzle ran out of time, or the work was interrupted.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The size is outside the limits.
    #[error(transparent)]
    Size(#[from] Error),
    /// The symmetry does not fit a rectangle.
    #[error("{0} symmetry needs a square grid")]
    NeedsSquare(Symmetry),
    /// No grid of this shape keeps the rules.
    #[error("no grid of this shape has unique lines")]
    NoGrid,
    /// So many attempts in a row gave no new puzzle of the level.
    #[error("{0} attempts in a row gave no new puzzle of this size and level; try a larger size or an easier level")]
    OutOfReach(usize),
    /// So many attempts in a row gave only solutions that had been used.
    #[error("this size has too few different solutions: {0} attempts in a row gave none that was new")]
    TooFewSolutions(usize),
}

/// Hands new puzzles to `take` until it breaks. Each has one solution and exactly the level asked for, and none comes
/// twice. They depend on the recipe and the seed alone. The timeout is for each attempt.
pub fn generate(
    recipe: &Recipe,
    options: &Options,
    mut take: impl FnMut(Puzzle) -> ControlFlow<()>,
) -> Result<(), GenerateError> {
    generate_solved(recipe, options, None, &mut |puzzle, _| take(puzzle))
}

/// [`generate`], where no puzzle has a solution that is `used`, even turned, mirrored or with its colours swapped. Their
/// own are added to it.
pub fn generate_distinct(
    recipe: &Recipe,
    options: &Options,
    used: &mut Solutions,
    mut take: impl FnMut(Puzzle) -> ControlFlow<()>,
) -> Result<(), GenerateError> {
    generate_solved(recipe, options, Some(used), &mut |puzzle, _| take(puzzle))
}

/// Either of the two, with the solution that each puzzle was made from.
///
/// Shared by the Triline crates, and not part of the public API.
#[doc(hidden)]
pub fn generate_solved(
    recipe: &Recipe,
    options: &Options,
    mut used: Option<&mut Solutions>,
    take: &mut dyn FnMut(Puzzle, Grid) -> ControlFlow<()>,
) -> Result<(), GenerateError> {
    let blank = Puzzle::new(Grid::empty(recipe.width, recipe.height)?).with_unique_lines(recipe.unique_lines);
    if recipe.symmetry.needs_square() && recipe.width != recipe.height {
        return Err(GenerateError::NeedsSquare(recipe.symmetry));
    }
    let orbit = |at: Pos| Some(recipe.symmetry.orbit(at, recipe.width, recipe.height)).filter(|orbit| orbit[0] == at);
    let orbits: Vec<Vec<Pos>> = blank.clues().positions().filter_map(orbit).collect();
    let patience = (PATIENCE / (recipe.width * recipe.height)).max(30);
    let (mut seen, mut failures) = (FxHashSet::default(), 0);
    let task = |(): &mut (), number: u64, unwanted: &_| {
        let budget = options.budget().until(unwanted);
        let attempt = Attempt { recipe, blank: &blank, rng: Rng::stream(options.seed, number), budget };
        with_bits!(blank.clues(), W => attempt.run::<W>(&orbits))
    };
    // The same attempts would give the solutions that the last call used.
    let first = used.as_ref().map_or(0, |used| (used.count() as u64) << 32);
    let mut has_met_used = false;
    let ended = parallel::in_order(
        options.workers(),
        first..u64::MAX,
        || (),
        task,
        |made| {
            let made = match made {
                Err(error) => return ControlFlow::Break(Err(error)),
                Ok(made) => made.filter(|(puzzle, _)| seen.insert(fingerprint(puzzle))),
            };
            if let Some((puzzle, solution)) = made {
                has_met_used = used.as_mut().is_some_and(|used| !used.insert(&solution));
                if !has_met_used {
                    failures = 0;
                    return take(puzzle, solution).map_break(Ok);
                }
            }
            failures += 1;
            match failures == patience {
                false => ControlFlow::Continue(()),
                true if has_met_used => ControlFlow::Break(Err(GenerateError::TooFewSolutions(patience))),
                true => ControlFlow::Break(Err(GenerateError::OutOfReach(patience))),
            }
        },
    );
    ended.break_value().unwrap_or(Ok(()))
}

fn fingerprint(puzzle: &Puzzle) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((puzzle.clues(), puzzle.signs()))
}

struct Attempt<'a> {
    recipe: &'a Recipe,
    blank: &'a Puzzle,
    rng: Rng,
    budget: Budget,
}

impl Attempt<'_> {
    /// A puzzle, and the solution that it was made from.
    fn run<W: Bits>(mut self, orbits: &[Vec<Pos>]) -> Result<Option<(Puzzle, Grid)>, GenerateError> {
        self.budget.check()?;
        let seed = self.rng.bits();
        let mut solver = Solver::default().with_heuristic(Scatter(Rng::new(seed)));
        solver.is_planting = true;
        let solution =
            solver.find(self.blank, Question::Planted(seed), &self.budget)?.pop().ok_or(GenerateError::NoGrid)?;
        let puzzle = match self.recipe.tidy {
            Some(tidy) => self.tidy::<W>(tidy, &solution)?,
            None => self.thin::<W>(orbits, &solution)?,
        };
        let puzzle = match puzzle {
            Some(puzzle) if level::<W>(&puzzle, &self.budget)? == self.recipe.level => self.spoil(puzzle, &solution)?,
            _ => None,
        };
        Ok(puzzle.map(|puzzle| (puzzle, solution)))
    }

    /// Applies the techniques of the level, and says whether they fill a sheet.
    fn closer<W: Bits>(&self, sheet: &Sheet<W>, solution: &Grid) -> impl FnMut(&mut Sheet<W>) -> Result<bool, Stopped> {
        let mut prober = (self.recipe.level == Level::Expert).then(|| Prober::new(sheet, solution));
        move |sheet| match &mut prober {
            Some(prober) => prober.close(sheet, &self.budget),
            None => sheet.close(self.recipe.level, &self.budget),
        }
    }

    /// Keeps the givens of a tidy layout, and the signs that the techniques need beside them.
    fn tidy<W: Bits>(&mut self, tidy: Tidy, solution: &Grid) -> Result<Option<Puzzle>, GenerateError> {
        let layout = tidy::lay_out(tidy, self.recipe.symmetry, solution, &mut self.rng);
        let start = Sheet::<W>::new(self.blank, &layout.clues);
        let mut close = self.closer(&start, solution);
        let mut signs = keep_needed(&start, &layout.signs, &mut |sheet, orbits, _| {
            orbits.iter().flatten().for_each(|&sign| sheet.add_sign(sign));
            close(sheet)
        })?
        .concat();
        for orbit in &layout.signs {
            if signs.len() + orbit.len() <= layout.wanted_signs && !signs.contains(&orbit[0]) {
                signs.extend(orbit);
            }
        }
        let [givens_allowed, signs_allowed] = tidy.ranges();
        let is_in_range =
            givens_allowed.contains(&layout.clues.filled().count()) && signs_allowed.contains(&signs.len());
        let puzzle = self.blank.with_clues(layout.clues).with_signs(signs)?;
        Ok((is_in_range && close(&mut Sheet::<W>::new(&puzzle, puzzle.clues()))?).then_some(puzzle))
    }

    /// Gives a unique puzzle the recipe's verdict, by a change to one orbit of cells.
    fn spoil(&mut self, puzzle: Puzzle, solution: &Grid) -> Result<Option<Puzzle>, Stopped> {
        let Recipe { verdict, symmetry, width, height, .. } = *self.recipe;
        if verdict == Verdict::Unique {
            return Ok(Some(puzzle));
        }
        let mut places: Vec<Pos> =
            solution.positions().filter(|&at| puzzle.clues()[at].is_some() == (verdict == Verdict::Multiple)).collect();
        self.rng.shuffle(&mut places);
        let mut clues = puzzle.clues().clone();
        for at in places {
            self.budget.check()?;
            let orbit = symmetry.orbit(at, width, height);
            if verdict == Verdict::Multiple {
                orbit.into_iter().for_each(|at| clues[at] = None);
                let thinner = puzzle.with_clues(clues.clone());
                if Solver::default().find(&thinner, Question::Any(2), &self.budget)?.len() == 2 {
                    return Ok(Some(thinner));
                }
            } else {
                // The only solution has the other colour there.
                let mut clues = clues.clone();
                orbit.into_iter().for_each(|at| clues[at] = solution[at]);
                clues[at] = solution[at].map(Colour::other);
                if puzzle.violations(&clues).is_empty() {
                    return Ok(Some(puzzle.with_clues(clues)));
                }
            }
        }
        Ok(None)
    }

    /// Drops clues, and then signs, while the techniques still fill the grid.
    fn thin<W: Bits>(&mut self, orbits: &[Vec<Pos>], solution: &Grid) -> Result<Option<Puzzle>, GenerateError> {
        let signs = if self.recipe.signs { self.pick_signs(solution) } else { Vec::new() };
        let mut orbits: Vec<&[Pos]> = orbits.iter().map(Vec::as_slice).collect();
        self.rng.shuffle(&mut orbits);

        let (wanted, budget) = (self.recipe.level, &self.budget);
        let mut clues = self.blank.clues().clone();
        let start = Sheet::<W>::new(&self.blank.clone().with_signs(signs.clone())?, &clues);
        let mut close = self.closer(&start, solution);
        let kept = keep_needed(&start, &orbits, &mut |sheet, orbits, left_out| {
            budget.check()?;
            for &at in orbits.iter().copied().flatten() {
                sheet.set(at, solution[at].expect("a solution is full"));
            }
            // More cells can take a what-if past its eight steps, so only a full grid is sure to be enough for those.
            let left_out = left_out.iter().copied().flatten().copied();
            if wanted == Level::Expert { close(sheet) } else { sheet.reach(left_out, wanted, budget) }
        })?;
        kept.into_iter().flatten().for_each(|&at| clues[at] = solution[at]);
        let signs = keep_needed(&Sheet::<W>::new(self.blank, &clues), &signs, &mut |sheet, signs, _| {
            signs.iter().for_each(|&sign| sheet.add_sign(sign));
            close(sheet)
        })?;

        let puzzle = self.blank.with_clues(clues).with_signs(signs)?;
        let is_solved = close(&mut Sheet::<W>::new(&puzzle, puzzle.clues()))?;
        Ok(is_solved.then_some(puzzle))
    }

    /// True signs at about a sixth of the places for one.
    fn pick_signs(&mut self, solution: &Grid) -> Vec<Sign> {
        let pairs = solution
            .positions()
            .flat_map(|at| [(at, Pos::new(at.row, at.col + 1)), (at, Pos::new(at.row + 1, at.col))]);
        let sign = |(a, b): (Pos, Pos)| {
            Sign::new(a, if solution[a] == solution[b] { Relation::Same } else { Relation::Different }, b).ok()
        };
        let mut signs: Vec<Sign> = pairs.filter(|&(_, b)| solution.contains(b)).filter_map(sign).collect();
        self.rng.shuffle(&mut signs);
        signs.truncate(signs.len().div_ceil(6));
        signs
    }
}

/// Random colours. On a large grid it often heeds the engine instead, or the columns would drift too far from balance.
struct Scatter(Rng);

impl Heuristic<Colour> for Scatter {
    fn choose(&mut self, position: &dyn Position<Colour>) -> (Pos, Colour) {
        let (at, likely) = Activity.choose(position);
        let heeds = self.0.below(100) < position.width().max(position.height()).min(40);
        (at, if heeds { likely } else { Colour::BOTH[self.0.below(2)] })
    }
}
