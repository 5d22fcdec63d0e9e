//! Generating a number of puzzles for each of several sizes and levels.

use std::ops::ControlFlow;

use triline_core::puzzle::{Grid, Level, Verdict};
use triline_solver::puzzle::{GenerateError, Generated, Generator, Recipe};

use super::incomplete::Incomplete;

/// One [`Recipe`], repeated for several sizes and levels. Start from [`Batch::new`] and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch {
    /// What the puzzles are to be like.
    pub recipe: Recipe,
    /// Widths and heights that replace the recipe's in turn. With none, the recipe's mask or draft gives the size if it has one.
    pub sizes: Vec<(usize, usize)>,
    /// Levels that replace the recipe's in turn, for each size.
    pub levels: Vec<Level>,
    /// The number of puzzles of each size and level, or `None` for no end of them.
    pub count: Option<u64>,
    /// Whether an odd side is allowed. It is refused otherwise, as a likely slip.
    pub odd: bool,
    /// Whether the puzzles come by rising score. Then none comes until all are generated.
    pub sorted: bool,
}

/// Why a batch was not finished.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// A recipe is refused, or the work was stopped.
    #[error(transparent)]
    Generate(#[from] GenerateError),
    /// The batch is sorted, and has no count.
    #[error("puzzles with no end cannot be sorted")]
    Endless,
    /// These sizes and levels gave too few puzzles. All the others were generated.
    #[error("{}", Vec::from_iter(.0.iter().map(ToString::to_string)).join("\n"))]
    Incomplete(Vec<Incomplete>),
}

impl Batch {
    /// One puzzle from `recipe`.
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe, sizes: Vec::new(), levels: Vec::new(), count: Some(1), odd: false, sorted: false }
    }

    /// Checks the batch without generating anything.
    ///
    /// # Errors
    ///
    /// If [`Recipe::check`] fails for a size and level, a side is odd when that is not allowed, or it cannot be sorted.
    pub fn check(&self) -> Result<(), BatchError> {
        for recipe in self.recipes() {
            recipe.check()?;
            if !self.odd {
                Grid::check_even_sides(recipe.width, recipe.height).map_err(GenerateError::from)?;
            }
        }
        match (self.sorted, self.recipe.verdict, self.count) {
            (true, Verdict::None | Verdict::Multiple, _) => Err(GenerateError::NeedsOneSolution.into()),
            (true, _, None) => Err(BatchError::Endless),
            _ => Ok(()),
        }
    }

    /// The number of puzzles of all sizes and levels.
    pub fn total(&self) -> u64 {
        self.count.unwrap_or(u64::MAX).saturating_mul(self.recipes().len() as u64)
    }

    /// The widths and heights that are generated.
    pub fn sizes(&self) -> Vec<(usize, usize)> {
        let own = self.recipe.own_size().unwrap_or((self.recipe.width, self.recipe.height));
        if self.sizes.is_empty() { vec![own] } else { self.sizes.clone() }
    }

    /// The recipe for each size and level, in turn.
    fn recipes(&self) -> Vec<Recipe> {
        let levels = if self.levels.is_empty() {
            vec![self.recipe.level]
        } else {
            self.levels.iter().copied().map(Some).collect()
        };
        let recipe = |size: (usize, usize), level: Option<Level>| {
            let mut recipe = self.recipe.clone();
            ((recipe.width, recipe.height), recipe.level) = (size, level);
            recipe
        };
        self.sizes().into_iter().flat_map(|size| levels.iter().map(move |&level| recipe(size, level))).collect()
    }

    /// Passes the puzzles to `take`. `progress` is called for each as it is generated, with the generator's count so far.
    ///
    /// # Errors
    ///
    /// The first error of `take`, or a [`BatchError`]. The puzzles generated before an error are passed on all the same.
    pub fn generate<E: From<BatchError>>(
        &self,
        generator: &mut Generator,
        progress: &dyn Fn(u64),
        mut take: impl FnMut(Generated) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check()?;
        if self.sorted {
            *generator = std::mem::take(generator).scoring();
        }
        let (mut held, mut taken) = (Vec::new(), Ok(()));
        let ended = self.for_each(generator, &mut |generated| {
            progress(generated.number);
            if self.sorted {
                held.push(generated);
            } else {
                taken = take(generated);
            }
            taken.is_ok()
        });
        taken?;
        let first = held.first().map_or(0, |generated| generated.number);
        held.sort_by_key(|generated| generated.difficulty.map(|difficulty| difficulty.score));
        for (number, mut generated) in (first..).zip(held) {
            generated.number = number;
            take(generated)?;
        }
        Ok(ended?)
    }

    /// Generates the first puzzle of the batch.
    ///
    /// # Errors
    ///
    /// As [`Batch::generate`].
    pub fn first(&self, generator: &mut Generator) -> Result<Generated, BatchError> {
        let mut all = Vec::new();
        Self { count: Some(1), ..self.clone() }.generate(generator, &|_| (), |generated| {
            all.push(generated);
            Ok::<_, BatchError>(())
        })?;
        Ok(all.swap_remove(0))
    }

    /// Passes on the puzzles of each size and level in turn, until `take` returns `false`.
    fn for_each(&self, generator: &mut Generator, take: &mut dyn FnMut(Generated) -> bool) -> Result<(), BatchError> {
        let mut incomplete = Vec::new();
        for recipe in self.recipes().into_iter().filter(|_| self.count != Some(0)) {
            let (mut made, mut goes_on) = (0, true);
            let ended = generator.for_each(&recipe, |generated| {
                (made, goes_on) = (made + 1, take(generated));
                if goes_on && Some(made) != self.count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            match ended {
                Ok(()) if goes_on => {}
                Ok(()) => return Ok(()),
                Err(error @ (GenerateError::Stopped(_) | GenerateError::UnsolvableDraft)) => return Err(error.into()),
                Err(cause) => incomplete.push(Incomplete::new(generator, recipe, made, self.count, cause)?),
            }
        }
        if incomplete.is_empty() { Ok(()) } else { Err(BatchError::Incomplete(incomplete)) }
    }
}
