//! Making puzzles: take a random solution, and drop clues while the techniques of the level asked for still fill the
//! grid. The techniques are sound, so filling it proves the solution unique.

mod attempt;
mod shape;
mod tidy;
mod wishes;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
pub use tidy::Tidy;
use triline_core::puzzle::{Grid, Level, Puzzle, Verdict};
use triline_core::{Error, Pos};
pub use wishes::Wishes;

use self::attempt::{Attempt, Outcome};
use super::distinct::Solutions;
use crate::bits::with_bits;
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
    /// No puzzle with givens on just the cells of a mask was found. This one came nearest, with more givens.
    #[error("no puzzle with givens on just those cells was found")]
    NoFit(Box<Puzzle>),
}

/// Hands new puzzles to `take` until it breaks. Each has one solution and exactly the level asked for, and none comes
/// twice. They depend on the recipe and the seed alone. The timeout is for each attempt.
pub fn generate(
    recipe: &Recipe,
    options: &Options,
    mut take: impl FnMut(Puzzle) -> ControlFlow<()>,
) -> Result<(), GenerateError> {
    generate_solved(recipe, &Wishes::default(), options, None, &mut |made| take(made.puzzle))
}

/// [`generate`], where no puzzle has a solution that is `used`, even turned, mirrored or with its colours swapped. Their
/// own are added to it.
pub fn generate_distinct(
    recipe: &Recipe,
    options: &Options,
    used: &mut Solutions,
    mut take: impl FnMut(Puzzle) -> ControlFlow<()>,
) -> Result<(), GenerateError> {
    generate_solved(recipe, &Wishes::default(), options, Some(used), &mut |made| take(made.puzzle))
}

/// A new puzzle, and the solution that it was made from.
///
/// Shared by the Triline crates, and not part of the public API.
#[doc(hidden)]
pub struct Solved {
    pub puzzle: Puzzle,
    pub solution: Grid,
    pub level: Level,
}

/// Either of the two, with more to ask and more to show.
///
/// Shared by the Triline crates, and not part of the public API.
#[doc(hidden)]
pub fn generate_solved(
    recipe: &Recipe,
    wishes: &Wishes<'_>,
    options: &Options,
    used: Option<&mut Solutions>,
    take: &mut dyn FnMut(Solved) -> ControlFlow<()>,
) -> Result<(), GenerateError> {
    let mut series = Series { recipe, wishes, options, used, seen: FxHashSet::default() };
    match series.run(wishes.mask.is_some() && !recipe.signs, take) {
        // Givens that fall at random seldom do without signs. They go first only so that a seed keeps its puzzles.
        Err(GenerateError::OutOfReach(_)) if recipe.tidy.is_some_and(|tidy| tidy.signs == (0, 0)) => {
            series.run(true, take)
        }
        ended => ended,
    }
}

/// The attempts at one recipe.
struct Series<'a> {
    recipe: &'a Recipe,
    wishes: &'a Wishes<'a>,
    options: &'a Options,
    used: Option<&'a mut Solutions>,
    seen: FxHashSet<u64>,
}

impl Series<'_> {
    /// It ends when `take` breaks, or when its patience does.
    fn run(&mut self, anneals: bool, take: &mut dyn FnMut(Solved) -> ControlFlow<()>) -> Result<(), GenerateError> {
        let Self { recipe, wishes, options, .. } = *self;
        let blank = Puzzle::new(Grid::empty(recipe.width, recipe.height)?).with_unique_lines(recipe.unique_lines);
        if recipe.symmetry.needs_square() && recipe.width != recipe.height {
            return Err(GenerateError::NeedsSquare(recipe.symmetry));
        }
        let orbit =
            |at: Pos| Some(recipe.symmetry.orbit(at, recipe.width, recipe.height)).filter(|orbit| orbit[0] == at);
        let orbits: Vec<Vec<Pos>> = blank.clues().positions().filter_map(orbit).collect();
        let cells = recipe.width * recipe.height;
        let patience = if anneals { shape::patience(cells) } else { (PATIENCE / cells).max(30) };
        let task = |(): &mut (), number: u64, unwanted: &_| {
            let (rng, budget) = (Rng::stream(options.seed, number), options.budget().until(unwanted));
            let hardest = wishes.hardest(recipe.level, number);
            let attempt = Attempt { recipe, wishes, blank: &blank, hardest, anneals, rng, budget };
            with_bits!(blank.clues(), W => attempt.run::<W>(&orbits))
        };
        // The same attempts would give the solutions that an earlier call used.
        let taken: usize = self.used.as_deref().into_iter().chain(wishes.excluded).map(Solutions::count).sum();
        let (mut failures, mut has_met_used, mut nearest) = (0, false, None::<Puzzle>);
        let judge = |outcome: Result<Outcome, GenerateError>| {
            match outcome {
                Err(error) => return ControlFlow::Break(Err(error)),
                Ok(Outcome::Made(made)) if self.seen.insert(fingerprint(&made.puzzle)) => {
                    has_met_used = wishes.excluded.is_some_and(|excluded| excluded.contains(&made.solution))
                        || self.used.as_mut().is_some_and(|used| !used.insert(&made.solution));
                    if !has_met_used {
                        failures = 0;
                        return take(made).map_break(Ok);
                    }
                }
                Ok(Outcome::Near(puzzle)) => {
                    let givens = |puzzle: &Puzzle| puzzle.clues().filled().count();
                    nearest = nearest.take().into_iter().chain([puzzle]).min_by_key(givens);
                }
                Ok(_) => {}
            }
            failures += 1;
            if failures < patience {
                return ControlFlow::Continue(());
            }
            ControlFlow::Break(Err(match nearest.take().filter(|_| self.seen.is_empty()) {
                Some(nearest) => GenerateError::NoFit(nearest.into()),
                None if has_met_used => GenerateError::TooFewSolutions(patience),
                None => GenerateError::OutOfReach(patience),
            }))
        };
        let ended = parallel::in_order(options.workers(), (taken as u64) << 32..u64::MAX, || (), task, judge);
        ended.break_value().unwrap_or(Ok(()))
    }
}

fn fingerprint(puzzle: &Puzzle) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((puzzle.clues(), puzzle.signs()))
}
