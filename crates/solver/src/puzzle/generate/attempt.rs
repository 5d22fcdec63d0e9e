//! One attempt to make a puzzle from one random solution.

use triline_core::Pos;
use triline_core::puzzle::{Colour, Grid, Level, Mask, Puzzle, Sign, Technique, Verdict};

use super::accept::accepted_level;
use super::error::GenerateError;
use super::recipe::Recipe;
use super::tidy::{self, Tidy, true_sign};
use crate::Stopped;
use crate::bits::Bits;
use crate::control::Budget;
use crate::heuristic::{Position, ValueSelector};
use crate::puzzle::deduce::{DeductionGrid, Prober, TechniqueSet};
use crate::puzzle::quickxplain::keep_needed;
use crate::puzzle::solver::Solver;
use triline_core::Rng;

/// A puzzle, with the solution that it was made from.
pub(super) struct Solved {
    pub puzzle: Puzzle,
    pub solution: Grid,
    pub level: Level,
}

pub(super) enum AttemptResult {
    Made(Solved),
    /// A puzzle that needs givens outside the mask.
    Near(Puzzle),
    Nothing,
}

pub(super) struct Attempt<'a> {
    pub recipe: &'a Recipe,
    /// The rules, with any clues and signs of a draft.
    pub blank: &'a Puzzle,
    /// The hardest technique that the puzzle may need.
    pub hardest: Technique,
    /// Whether the colours of the givens are changed until they are enough.
    pub anneals: bool,
    pub rng: Rng,
    pub budget: Budget,
}

impl Attempt<'_> {
    pub fn run<W: Bits>(mut self, orbits: &[Vec<Pos>]) -> Result<AttemptResult, GenerateError> {
        self.budget.check()?;
        let seed = self.rng.bits();
        let mut solver = Solver::for_planting(RandomColours(Rng::new(seed)));
        let none = if self.recipe.draft.is_some() { GenerateError::UnsolvableDraft } else { GenerateError::NoGrid };
        let solution = solver.plant(self.blank, seed, &self.budget)?.ok_or(none)?;
        let puzzle = match (self.recipe.mask.as_ref(), Tidy::of(self.recipe)) {
            (Some(mask), _) if self.anneals => return Ok(self.anneal::<W>(mask, &solution)?),
            (Some(mask), _) => self.make_up_with_signs::<W>(mask, &solution)?,
            (None, Some(tidy)) if self.anneals => return Ok(self.anneal_tidily::<W>(tidy, &solution)?),
            (None, Some(tidy)) => self.tidy::<W>(tidy, &solution)?,
            (None, None) => self.thin::<W>(orbits, &solution)?,
        };
        puzzle.map_or(Ok(AttemptResult::Nothing), |puzzle| Ok(self.finish::<W>(puzzle, solution)?))
    }

    /// Returns `puzzle`, which has one solution, as the attempt's result if it suits the recipe.
    pub(super) fn finish<W: Bits>(&mut self, puzzle: Puzzle, solution: Grid) -> Result<AttemptResult, Stopped> {
        let Some(level) = accepted_level::<W>(self.recipe, &puzzle, &self.budget)? else {
            return Ok(AttemptResult::Nothing);
        };
        let puzzle = self.spoil(puzzle, &solution)?;
        Ok(puzzle.map_or(AttemptResult::Nothing, |puzzle| AttemptResult::Made(Solved { puzzle, solution, level })))
    }

    /// Returns a function that applies the allowed techniques, short of a search, and says whether they fill a grid.
    pub(super) fn closer<'a, W: Bits>(
        &'a self,
        grid: &DeductionGrid<W>,
        solution: &'a Grid,
    ) -> impl FnMut(&mut DeductionGrid<W>) -> Result<bool, Stopped> + use<'a, W> {
        let mut prober = (self.hardest >= Technique::WhatIf).then(|| Prober::new(grid, solution));
        move |grid| match &mut prober {
            Some(prober) => prober.close(grid, &self.budget),
            None => grid.close(TechniqueSet::up_to(self.hardest), &self.budget),
        }
    }

    fn anneal_tidily<W: Bits>(&mut self, tidy: Tidy, solution: &Grid) -> Result<AttemptResult, Stopped> {
        let mask = Mask::of(&tidy::lay_out(tidy, self.recipe.symmetry, solution, &mut self.rng).clues);
        if !tidy.ranges()[0].contains(&mask.cells().count()) {
            return Ok(AttemptResult::Nothing);
        }
        let outcome = self.anneal::<W>(&mask, solution)?;
        Ok(if let AttemptResult::Near(_) = outcome { AttemptResult::Nothing } else { outcome })
    }

    /// Keeps the givens of a tidy layout, and the signs that the techniques need beside them.
    fn tidy<W: Bits>(&mut self, tidy: Tidy, solution: &Grid) -> Result<Option<Puzzle>, GenerateError> {
        let layout = tidy::lay_out(tidy, self.recipe.symmetry, solution, &mut self.rng);
        let start = DeductionGrid::<W>::new(self.blank, &layout.clues);
        let mut close = self.closer(&start, solution);
        let mut signs = keep_needed(&start, &layout.signs, &mut |grid, orbits, _| {
            orbits.iter().flatten().for_each(|&sign| grid.add_sign(sign));
            close(grid)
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
        if !(is_in_range && close(&mut DeductionGrid::<W>::new(&puzzle, puzzle.clues()))?) {
            return Ok(None);
        }
        Ok(Some(self.thin_signs_by_search(puzzle, &layout.signs, tidy.signs.0)?))
    }

    /// Changes one orbit of cells in a `puzzle` with one solution, so that it has the verdict that the recipe asks for.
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
                if Solver::default().check_within(&thinner, &self.budget)? == Verdict::Multiple {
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
        let mut signs = if self.recipe.adds_signs() { self.pick_signs(solution) } else { Vec::new() };
        // A draft's clues stay, and for the symmetry so does the rest of each one's orbit.
        let mut clues = self.blank.clues().clone();
        let (fixed, mut orbits): (Vec<&[Pos]>, Vec<&[Pos]>) =
            orbits.iter().map(Vec::as_slice).partition(|orbit| orbit.iter().any(|&at| clues[at].is_some()));
        fixed.into_iter().flatten().for_each(|&at| clues[at] = solution[at]);
        let with_own_signs = |signs: &[Sign]| [signs, self.blank.signs()].concat();
        self.rng.shuffle(&mut orbits);

        let (techniques, budget) = (TechniqueSet::up_to(self.hardest), &self.budget);
        let start = DeductionGrid::<W>::new(&self.blank.clone().with_signs(with_own_signs(&signs))?, &clues);
        let mut close = self.closer(&start, solution);
        let is_draft = self.recipe.draft.is_some();
        if is_draft && close(&mut start.clone())? {
            orbits.clear();
        }
        let kept = keep_needed(&start, &orbits, &mut |grid, orbits, left_out| {
            budget.check()?;
            for &at in orbits.iter().copied().flatten() {
                grid.set(at, solution[at].expect("a solution is full"));
            }
            // More filled cells can take a what-if past its eight steps, so with what-ifs only a full grid proves that
            // the clues are enough.
            let left_out = left_out.iter().copied().flatten().copied();
            if techniques.has(Technique::WhatIf) { close(grid) } else { grid.reach(left_out, techniques, budget) }
        })?;
        kept.into_iter().flatten().for_each(|&at| clues[at] = solution[at]);
        let start = DeductionGrid::<W>::new(self.blank, &clues);
        if is_draft && close(&mut start.clone())? {
            signs.clear();
        }
        let signs = keep_needed(&start, &signs, &mut |grid, signs, _| {
            signs.iter().for_each(|&sign| grid.add_sign(sign));
            close(grid)
        })?;

        let puzzle = self.blank.with_clues(clues).with_signs(with_own_signs(&signs))?;
        let is_solved = close(&mut DeductionGrid::<W>::new(&puzzle, puzzle.clues()))?;
        if is_solved && self.hardest == Technique::Search {
            return Ok(Some(self.thin_by_search(puzzle, &orbits)?));
        }
        Ok(is_solved.then_some(puzzle))
    }

    /// Drops clues while one solution is left, whether or not a technique can find it.
    fn thin_by_search(&self, mut puzzle: Puzzle, orbits: &[&[Pos]]) -> Result<Puzzle, Stopped> {
        let mut solver = Solver::default();
        for orbit in orbits {
            let mut clues = puzzle.clues().clone();
            let dropped = orbit.iter().filter_map(|&at| clues[at].take()).count();
            let thinner = puzzle.with_clues(clues);
            if dropped > 0 && solver.check_within(&thinner, &self.budget)? == Verdict::Unique {
                puzzle = thinner;
            }
        }
        Ok(puzzle)
    }

    /// If the puzzle may need a search: drops `orbits` of signs while one solution and `fewest` signs are left.
    pub(super) fn thin_signs_by_search(
        &self,
        mut puzzle: Puzzle,
        orbits: &[Vec<Sign>],
        fewest: usize,
    ) -> Result<Puzzle, GenerateError> {
        let mut solver = Solver::default();
        for orbit in orbits.iter().filter(|_| self.hardest == Technique::Search) {
            let thinner =
                puzzle.clone().with_signs(puzzle.signs().iter().copied().filter(|sign| !orbit.contains(sign)))?;
            if (fewest..puzzle.signs().len()).contains(&thinner.signs().len())
                && solver.check_within(&thinner, &self.budget)? == Verdict::Unique
            {
                puzzle = thinner;
            }
        }
        Ok(puzzle)
    }

    /// Some signs that are true of `solution`, at about a sixth of the places that can hold one.
    fn pick_signs(&mut self, solution: &Grid) -> Vec<Sign> {
        let mut signs = self.shuffled_signs(solution);
        signs.truncate(signs.len().div_ceil(6));
        signs
    }

    /// Every sign that is true of a solution.
    pub(super) fn shuffled_signs(&mut self, solution: &Grid) -> Vec<Sign> {
        let pairs = solution
            .positions()
            .flat_map(|at| [[at, Pos::new(at.row, at.col + 1)], [at, Pos::new(at.row + 1, at.col)]]);
        let mut signs: Vec<Sign> =
            pairs.filter(|pair| solution.contains(pair[1])).map(|pair| true_sign(solution, pair)).collect();
        self.rng.shuffle(&mut signs);
        signs
    }
}

/// A value order of random colours. On a large grid it often takes the colour that the lines lack instead, or the columns
/// would drift too far from balance.
struct RandomColours(Rng);

impl ValueSelector<Colour> for RandomColours {
    fn select_value(&mut self, position: &dyn Position<Colour>, at: Pos) -> Colour {
        let balances = self.0.below(100) < position.width().max(position.height()).min(40);
        if balances { position.likely_value(at) } else { Colour::BOTH[self.0.below(2)] }
    }
}
