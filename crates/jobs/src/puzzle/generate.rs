//! New puzzles, alone or for a book.

use std::ops::ControlFlow;

use triline_core::Error;
use triline_core::puzzle::{Deduction, Grid, Hint, Level, Puzzle, Verdict};
use triline_solver::puzzle::{GenerateError, Recipe, Solutions, Solver, Tidy, generate_solved};
use triline_solver::{Options, Stopped, Strategy, Symmetry};

const EXAMPLE_SIDE: usize = 6;

/// What puzzles to make. Start from [`Order::new`] and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// Each is a width and a height.
    pub sizes: Vec<(usize, usize)>,
    /// For each size.
    pub levels: Vec<Level>,
    /// Of each size and level, or no end of them.
    pub count: Option<u64>,
    /// Whether an odd side is meant.
    pub odd: bool,
    /// Whether no two puzzles of one press may share a solution, even turned, mirrored or with the colours swapped.
    pub distinct: bool,
    /// It is implied by `givens` and `sign_count`.
    pub tidy: bool,
    /// The fewest and the most in a tidy puzzle.
    pub givens: Option<(usize, usize)>,
    /// The same for its signs.
    pub sign_count: Option<(usize, usize)>,
    /// As [`Recipe::signs`].
    pub signs: bool,
    /// As [`Recipe::unique_lines`].
    pub unique_lines: bool,
    /// As [`Recipe::symmetry`].
    pub symmetry: Symmetry,
    /// As [`Recipe::verdict`].
    pub verdict: Verdict,
}

impl Order {
    /// One plain puzzle.
    pub fn new(width: usize, height: usize, level: Level) -> Self {
        Self {
            sizes: vec![(width, height)],
            levels: vec![level],
            count: Some(1),
            odd: false,
            distinct: false,
            tidy: false,
            givens: None,
            sign_count: None,
            signs: false,
            unique_lines: false,
            symmetry: Symmetry::None,
            verdict: Verdict::Unique,
        }
    }

    /// Refuses a size that is out of range, or odd when that is not meant.
    pub fn check_sizes(&self) -> Result<(), Error> {
        self.sizes.iter().try_for_each(|&(width, height)| {
            Grid::empty(width, height)?;
            if self.odd { Ok(()) } else { Grid::check_even_sides(width, height) }
        })
    }

    /// The puzzles of all sizes and levels.
    pub fn total(&self) -> u64 {
        self.count.unwrap_or(u64::MAX).saturating_mul((self.sizes.len() * self.levels.len()) as u64)
    }

    /// Whether its puzzles may have signs.
    pub fn has_signs(&self) -> bool {
        self.signs || self.tidy || self.givens.or(self.sign_count).is_some()
    }

    fn recipe(&self, (width, height): (usize, usize), level: Level) -> Recipe {
        let mut recipe = Recipe::new(width, height, level);
        recipe.unique_lines = self.unique_lines;
        recipe.signs = self.signs;
        recipe.symmetry = self.symmetry;
        recipe.tidy = Tidy::wanted(width, height, self.tidy, self.givens, self.sign_count);
        recipe.verdict = self.verdict;
        recipe
    }
}

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Made {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What [`solve`](super::solve()) gives, if it has one.
    pub solution: Option<Grid>,
    /// The level that it was made at.
    pub level: Level,
    /// Its place among those that its press has made, from 1.
    pub number: u64,
}

/// Why a press gave no more.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PressError {
    /// A puzzle ran out of time, or the work was interrupted.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// See [`Order::check_sizes`].
    #[error(transparent)]
    Size(#[from] Error),
    /// So many of so many were made from this recipe, and then no more, for this cause.
    #[error("made {0}{wanted} {level} puzzles of {width}x{height}: {3}",
        wanted = .1.map(|count| format!(" of {count}")).unwrap_or_default(), level = .2.level, width = .2.width, height = .2.height)]
    Short(u64, Option<u64>, Box<Recipe>, GenerateError),
    /// A puzzle that was brought has this verdict.
    #[error("this puzzle has no single solution; its verdict is `{0}`")]
    NotUnique(Verdict),
    /// A puzzle that was brought has a solution that is used.
    #[error("an earlier puzzle has this one's solution, perhaps turned, mirrored or with its colours swapped")]
    Repeated,
}

/// Makes puzzles, and remembers their solutions where those are to be distinct.
#[derive(Debug)]
pub struct Press {
    options: Options,
    used: Solutions,
    made: u64,
}

impl Press {
    /// The puzzles depend on the seed, and on no other option.
    pub fn new(options: Options) -> Self {
        Self { options, used: Solutions::default(), made: 0 }
    }

    /// Hands the puzzles of each size and level in turn to `take`, until it fails.
    pub fn make<E: From<PressError>>(
        &mut self,
        order: &Order,
        mut take: impl FnMut(Made) -> Result<(), E>,
    ) -> Result<(), E> {
        order.check_sizes().map_err(PressError::from)?;
        let recipes =
            order.sizes.iter().flat_map(|&size| order.levels.iter().map(move |&level| order.recipe(size, level)));
        let mut solver = self.solver();
        for recipe in recipes.filter(|_| order.count != Some(0)) {
            let (mut made, mut taken) = (0, Ok(()));
            let ended = generate_solved(
                &recipe,
                &self.options,
                order.distinct.then_some(&mut self.used),
                &mut |puzzle, planted| {
                    (made, self.made) = (made + 1, self.made + 1);
                    let solution = match order.verdict {
                        Verdict::None => Ok(None),
                        Verdict::Unique => Ok(Some(planted)),
                        Verdict::Multiple => solver.solve(&puzzle).map_err(|stopped| PressError::from(stopped).into()),
                    };
                    taken = solution
                        .and_then(|solution| take(Made { puzzle, solution, level: recipe.level, number: self.made }));
                    if taken.is_ok() && Some(made) != order.count {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                },
            );
            taken?;
            ended.map_err(|cause| match cause {
                GenerateError::Stopped(stopped) => PressError::Stopped(stopped),
                cause => PressError::Short(made, order.count, recipe.into(), cause),
            })?;
        }
        Ok(())
    }

    /// The first puzzle of an order that asks for any.
    pub fn make_one(&mut self, order: &Order) -> Result<Made, PressError> {
        let mut made = Vec::new();
        self.make(&Order { count: Some(1), ..order.clone() }, |one| {
            made.push(one);
            Ok::<_, PressError>(())
        })?;
        Ok(made.swap_remove(0))
    }

    /// The solution of a puzzle that is brought to stand among distinct ones.
    pub fn admit(&mut self, puzzle: &Puzzle) -> Result<Grid, PressError> {
        let mut solver = self.solver();
        let verdict = solver.check(puzzle)?;
        let solution =
            solver.solve(puzzle)?.filter(|_| verdict == Verdict::Unique).ok_or(PressError::NotUnique(verdict))?;
        if self.used.insert(&solution) { Ok(solution) } else { Err(PressError::Repeated) }
    }

    /// A book's worked example, with its steps. A book that has used every solution of that size goes without.
    pub fn example(&mut self) -> Result<Option<(Puzzle, Vec<Deduction>)>, Stopped> {
        let puzzle =
            match self.make_one(&Order { distinct: true, ..Order::new(EXAMPLE_SIDE, EXAMPLE_SIDE, Level::Easy) }) {
                Ok(made) => made.puzzle,
                Err(PressError::Stopped(stopped)) => return Err(stopped),
                Err(_) => return Ok(None),
            };
        let hints = self.solver().walkthrough(&puzzle, puzzle.clues())?;
        let steps = hints.into_iter().filter_map(|hint| if let Hint::Step(step) = hint { Some(step) } else { None });
        Ok(Some((puzzle, steps.collect())))
    }

    /// It stops as the press does, and otherwise solves as anyone's would.
    fn solver(&self) -> Solver {
        let mut options = crate::with_strategy(&self.options, Strategy::Auto);
        options.seed = 0;
        Solver::new(options)
    }
}
