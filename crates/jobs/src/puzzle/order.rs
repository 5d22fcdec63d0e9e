//! What new puzzles are to be like.

use triline_core::puzzle::{Grid, Level, Mask, Technique, Verdict};
use triline_solver::Symmetry;
use triline_solver::puzzle::{Difficulty, Recipe, Tidy};

use super::generate::PressError;

/// What puzzles to make. Start from [`Order::new`] and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// Each is a width and a height.
    pub sizes: Vec<(usize, usize)>,
    /// For each size. With none it is medium or, with `mask`, `needs` or `score`, any level that suits those.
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
    /// The cells that are to be given, and no others. It gives the size, so `sizes` may be empty. With `signs`, those
    /// make up what is missing.
    pub mask: Option<Mask>,
    /// A technique that they cannot be solved without, and the hardest that they need. [`Technique::Sign`] implies
    /// `signs`, and [`Technique::Duplicate`] implies `unique_lines`.
    pub needs: Option<Technique>,
    /// The lowest and the highest [`Difficulty::score`].
    pub score: Option<(usize, usize)>,
    /// Whether they come by rising score. Then none comes until all are made.
    pub sorted: bool,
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
            mask: None,
            needs: None,
            score: None,
            sorted: false,
        }
    }

    /// One small puzzle that needs a technique, and nothing harder.
    pub fn to_practise(technique: Technique) -> Self {
        let needs_room = matches!(technique, Technique::Completions | Technique::WhatIf | Technique::Search);
        let side = if needs_room { 8 } else { 6 };
        Self { levels: Vec::new(), needs: Some(technique), ..Self::new(side, side, technique.level()) }
    }

    /// Refuses a size that is out of range, or odd when that is not meant, and wishes that do not go together.
    pub fn check(&self) -> Result<(), PressError> {
        for (width, height) in self.sizes() {
            Grid::empty(width, height)?;
            if !self.odd {
                Grid::check_even_sides(width, height)?;
            }
        }
        self.conflict().map_or(Ok(()), |conflict| Err(PressError::Conflict(conflict)))
    }

    fn conflict(&self) -> Option<String> {
        let has_pattern = self.is_tidy() || self.symmetry != Symmetry::None;
        let is_graded = self.mask.is_some() || self.needs.is_some() || self.score.is_some() || self.sorted;
        let scores_of = |level: Level| {
            let scores = Difficulty::scores_of(level);
            format!("{level} puzzles score {} to {}", scores.start(), scores.end())
        };
        if self.mask.is_some() && has_pattern {
            Some("a mask places the givens, so it takes no symmetry, tidy style, or number of givens or signs".into())
        } else if let Some(mask) = self.mask.as_ref().filter(|mask| self.sizes.iter().any(|&size| size != mask.size()))
        {
            Some(format!("the mask is {}x{}, and gives the size; leave out the other", mask.size().0, mask.size().1))
        } else if is_graded && self.verdict != Verdict::Unique {
            Some("a mask, a technique, a score and sorting are only for puzzles with one solution".into())
        } else if self.sorted && self.count.is_none() {
            Some("puzzles with no end cannot be sorted".into())
        } else if let Some(needs) = self.needs.filter(|needs| self.levels.iter().any(|&level| level != needs.level())) {
            Some(format!("a puzzle whose hardest technique is {needs} is {}; leave out the level", needs.level()))
        } else if self.score.is_some() {
            let named = self.needs.map_or(self.levels.clone(), |needs| vec![needs.level()]);
            let unmet = if self.open_levels().is_empty() && named.is_empty() { Level::ALL } else { &named };
            let unmet =
                Vec::from_iter(unmet.iter().filter(|&&level| !self.allows_score(level)).map(|&level| scores_of(level)));
            (!unmet.is_empty()).then(|| format!("that score is out of range: {}", unmet.join(", ")))
        } else {
            None
        }
    }

    /// The puzzles of all sizes and levels.
    pub fn total(&self) -> u64 {
        self.count.unwrap_or(u64::MAX).saturating_mul(self.lots().len() as u64)
    }

    /// The widths and heights that are made.
    pub fn sizes(&self) -> Vec<(usize, usize)> {
        self.mask.as_ref().map_or_else(|| self.sizes.clone(), |mask| vec![mask.size()])
    }

    /// Whether its puzzles may have signs.
    pub fn has_signs(&self) -> bool {
        self.signs || self.is_tidy() || self.needs == Some(Technique::Sign)
    }

    /// Whether they may have signs only because `givens` implies the tidy style. A front end should then say so.
    pub fn has_unasked_signs(&self) -> bool {
        self.has_signs() && !Self { givens: None, ..self.clone() }.has_signs()
    }

    /// Whether its puzzles have the rule of unique lines.
    pub fn has_unique_lines(&self) -> bool {
        self.unique_lines || self.needs == Some(Technique::Duplicate)
    }

    fn is_tidy(&self) -> bool {
        self.tidy || self.givens.or(self.sign_count).is_some()
    }

    fn allows_score(&self, level: Level) -> bool {
        let scores = Difficulty::scores_of(level);
        self.score
            .is_none_or(|(lowest, highest)| lowest <= *scores.end() as usize && highest >= *scores.start() as usize)
    }

    /// The levels that will do when none is named.
    fn open_levels(&self) -> Vec<Level> {
        match self.needs {
            Some(needs) => vec![needs.level()],
            None if self.mask.is_none() && self.score.is_none() => vec![Level::Medium],
            None => Level::ALL.iter().copied().filter(|&level| self.allows_score(level)).collect(),
        }
    }

    /// Each size and level in turn: its recipe, and the levels that will do for it.
    pub(super) fn lots(&self) -> Vec<(Recipe, Vec<Level>)> {
        let named = self.levels.iter().map(|&level| vec![level]);
        let choices = Vec::from_iter(named.chain(self.levels.is_empty().then(|| self.open_levels())));
        let lot =
            |size: (usize, usize), levels: &Vec<Level>| Some((self.recipe(size, *levels.first()?), levels.clone()));
        self.sizes().into_iter().flat_map(|size| choices.iter().filter_map(move |levels| lot(size, levels))).collect()
    }

    fn recipe(&self, (width, height): (usize, usize), level: Level) -> Recipe {
        let mut recipe = Recipe::new(width, height, level);
        recipe.unique_lines = self.has_unique_lines();
        recipe.signs = self.signs || self.needs == Some(Technique::Sign);
        recipe.symmetry = self.symmetry;
        recipe.tidy = Tidy::wanted(width, height, self.tidy, self.givens, self.sign_count);
        recipe.verdict = self.verdict;
        recipe
    }
}
