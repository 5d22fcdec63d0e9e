//! The request for new puzzles.

use triline_core::Symmetry;
use triline_core::puzzle::{Grid, Level, Mask, Puzzle, Technique, Verdict};

use super::error::GenerateError;
use crate::puzzle::difficulty::Difficulty;

/// What puzzles to generate. Start from a constructor, set fields, and pass it to [`generate`](super::generate()) or to a
/// [`Generator`](super::Generator).
///
/// A puzzle whose givens form a shape:
///
/// ```
/// use triline_core::Pos;
/// use triline_core::puzzle::Mask;
/// use triline_solver::puzzle::{Generator, Recipe};
///
/// let cells = (0..36).map(|index| Pos::new(index / 6, index % 6));
/// let frame = Mask::new(6, 6, cells.filter(|at| at.row % 5 == 0 || at.col % 5 == 0))?;
/// let generated = Generator::default().one(&Recipe::in_shape(frame))?;
/// assert_eq!(generated.puzzle.clues().filled().count(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The grade of each puzzle. With `None` it is medium or, given `mask`, `draft`, `needs` or `score`, any that suits those.
    pub level: Option<Level>,
    /// Whether no two rows, and no two columns, may be equal.
    pub unique_lines: bool,
    /// Whether to use `=` and `x` signs as well as givens.
    pub signs: bool,
    /// The symmetry of the givens' places.
    pub symmetry: Symmetry,
    /// Whether to look like a published Tango: few givens and signs, in one symmetric pattern. It implies `signs`, and is
    /// implied by `givens` and by `sign_count`.
    pub tidy: bool,
    /// The fewest and the most givens in a tidy puzzle. The default is 4 to 12 at 6 × 6, and in proportion elsewhere.
    pub givens: Option<(usize, usize)>,
    /// The fewest and the most signs in a tidy puzzle. The default is 4 to 10 at 6 × 6, and in proportion elsewhere.
    pub sign_count: Option<(usize, usize)>,
    /// The cells that are to be given, and no others. With `signs`, signs make up for what those givens leave open.
    pub mask: Option<Mask>,
    /// Clues, signs and rules that each puzzle keeps. More clues are added, and with `signs` more signs.
    pub draft: Option<Puzzle>,
    /// The hardest technique that each puzzle needs, and one that it cannot be solved without. [`Technique::Sign`]
    /// implies `signs`, and [`Technique::Duplicate`] implies `unique_lines`.
    pub needs: Option<Technique>,
    /// The lowest and the highest [`Difficulty::score`].
    pub score: Option<(usize, usize)>,
    /// Whether to pass over solutions that the generator has used, even turned, mirrored or with the colours swapped.
    pub distinct: bool,
    /// How many solutions each puzzle has, for tests of other programs. For [`Verdict::None`], a puzzle of the level
    /// gets one wrong clue that breaks no rule on sight. For [`Verdict::Multiple`], it loses a clue that it needs.
    pub verdict: Verdict,
}

impl Recipe {
    /// Puzzles of one size and level, under the base rules, with no signs and no symmetry.
    pub fn new(width: usize, height: usize, level: Level) -> Self {
        Self { level: Some(level), ..Self::of_size(width, height) }
    }

    /// As [`Recipe::new`], with [`Recipe::level`] set to `None`.
    pub fn of_size(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            level: None,
            unique_lines: false,
            signs: false,
            symmetry: Symmetry::None,
            tidy: false,
            givens: None,
            sign_count: None,
            mask: None,
            draft: None,
            needs: None,
            score: None,
            distinct: false,
            verdict: Verdict::Unique,
        }
    }

    /// Puzzles of any level whose givens are exactly the cells of `mask`. Too few cells give [`GenerateError::NoFit`].
    pub fn in_shape(mask: Mask) -> Self {
        let (width, height) = mask.size();
        Self { mask: Some(mask), ..Self::of_size(width, height) }
    }

    /// Puzzles of any level that keep the clues, signs and rules of `draft`.
    pub fn finishing(draft: Puzzle) -> Self {
        let (width, height) = (draft.clues().width(), draft.clues().height());
        Self { draft: Some(draft), ..Self::of_size(width, height) }
    }

    /// The width and height of its mask or its draft, if it has one.
    pub fn own_size(&self) -> Option<(usize, usize)> {
        let of_draft = self.draft.as_ref().map(|draft| (draft.clues().width(), draft.clues().height()));
        of_draft.or(self.mask.as_ref().map(Mask::size))
    }

    /// Small puzzles that need `technique`, and nothing harder.
    pub fn to_practise(technique: Technique) -> Self {
        let needs_room = matches!(technique, Technique::Completions | Technique::WhatIf | Technique::Search);
        let side = if needs_room { 8 } else { 6 };
        Self { needs: Some(technique), ..Self::of_size(side, side) }
    }

    /// Checks the recipe without generating anything.
    ///
    /// # Errors
    ///
    /// If the size is out of range, or two fields contradict each other.
    pub fn check(&self) -> Result<(), GenerateError> {
        Grid::empty(self.width, self.height)?;
        if let Some((width, height)) = self.own_size().filter(|_| self.draft.is_some()) {
            if self.is_tidy() || self.mask.is_some() || self.verdict != Verdict::Unique {
                return Err(GenerateError::DraftWithPattern);
            }
            if (width, height) != (self.width, self.height) {
                return Err(GenerateError::DraftSize(width, height));
            }
        }
        if let Some((width, height)) = self.mask.as_ref().map(Mask::size) {
            if self.is_tidy() || self.symmetry != Symmetry::None {
                return Err(GenerateError::MaskWithPattern);
            }
            if (width, height) != (self.width, self.height) {
                return Err(GenerateError::MaskSize(width, height));
            }
        }
        if (self.mask.is_some() || self.needs.is_some() || self.score.is_some()) && self.verdict != Verdict::Unique {
            return Err(GenerateError::NeedsOneSolution);
        }
        if let Some(needs) = self.needs.filter(|needs| self.level.is_some_and(|level| level != needs.level())) {
            return Err(GenerateError::TechniqueOfOtherLevel(needs));
        }
        if self.levels().is_empty() {
            return Err(GenerateError::ScoreOutOfRange(self.levels_at_any_score()));
        }
        Ok(())
    }

    /// The levels that its puzzles may have, from the easiest.
    pub fn levels(&self) -> Vec<Level> {
        let suits_score = |&level: &Level| {
            let scores = Difficulty::scores_of(level);
            self.score
                .is_none_or(|(lowest, highest)| lowest <= *scores.end() as usize && highest >= *scores.start() as usize)
        };
        self.levels_at_any_score().into_iter().filter(suits_score).collect()
    }

    fn levels_at_any_score(&self) -> Vec<Level> {
        match self.level.or(self.needs.map(Technique::level)) {
            Some(level) => vec![level],
            None if self.own_size().is_none() && self.score.is_none() => vec![Level::Medium],
            None => Level::ALL.to_vec(),
        }
    }

    /// Whether its puzzles may have signs.
    pub fn has_signs(&self) -> bool {
        self.adds_signs() || self.draft.as_ref().is_some_and(|draft| !draft.signs().is_empty())
    }

    pub(super) fn adds_signs(&self) -> bool {
        self.signs || self.is_tidy() || self.needs == Some(Technique::Sign)
    }

    /// Whether its puzzles may have signs only because `givens` implies the tidy style. A front end should then say so.
    pub fn has_unasked_signs(&self) -> bool {
        self.has_signs() && !Self { givens: None, ..self.clone() }.has_signs()
    }

    /// Whether its puzzles have the rule of unique lines.
    pub fn has_unique_lines(&self) -> bool {
        self.unique_lines
            || self.needs == Some(Technique::Duplicate)
            || self.draft.as_ref().is_some_and(Puzzle::unique_lines)
    }

    pub(super) fn is_tidy(&self) -> bool {
        self.tidy || self.givens.or(self.sign_count).is_some()
    }
}
