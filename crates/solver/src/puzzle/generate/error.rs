//! Why generating fails.

use triline_core::puzzle::{Level, Puzzle, Technique, Verdict};
use triline_core::{Error, Stopped, Symmetry};

use crate::puzzle::difficulty::Difficulty;

/// Why no more puzzles were generated.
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
    /// The recipe has a mask, and also another way to place the givens.
    #[error("a mask places the givens, so it takes no symmetry, tidy style, or number of givens or signs")]
    MaskWithPattern,
    /// The recipe's size differs from its mask's, which is this width and height.
    #[error("the mask is {0}x{1}, and gives the size; leave out the other")]
    MaskSize(usize, usize),
    /// The recipe has a draft, and also asks for something that would move or drop its clues.
    #[error(
        "a draft keeps its clues and gets one solution, so it goes with no mask, tidy style, number of givens or signs, or verdict"
    )]
    DraftWithPattern,
    /// The recipe's size differs from its draft's, which is this width and height.
    #[error("the draft is {0}x{1}, so no other size can be asked for")]
    DraftSize(usize, usize),
    /// The recipe's draft has no solution.
    #[error("the draft has no solution")]
    UnsolvableDraft,
    /// The recipe asks for something that needs a grade, and for puzzles that do not have exactly one solution.
    #[error("a mask, a technique, a score and sorting are only for puzzles with one solution")]
    NeedsOneSolution,
    /// The recipe needs this technique, and names a level that the technique does not belong to.
    #[error("a puzzle whose hardest technique is {0} is {level}; leave out the level", level = .0.level())]
    TechniqueOfOtherLevel(Technique),
    /// No puzzle of these levels can have the recipe's score.
    #[error("that score is out of range: {}", score_ranges(.0))]
    ScoreOutOfRange(Vec<Level>),
    /// No grid of this shape keeps the rules.
    #[error("no grid of this shape has unique lines")]
    NoGrid,
    /// This number of attempts in a row gave no new puzzle that suits the recipe.
    #[error("{0} attempts in a row gave no new puzzle of this size and level; try a larger size or an easier level")]
    OutOfReach(usize),
    /// This number of attempts in a row gave only solutions that were used or excluded.
    #[error("this size has too few different solutions: {0} attempts in a row gave none that was new")]
    TooFewSolutions(usize),
    /// No puzzle with givens on just the cells of the mask was found. This one came nearest, with more givens.
    #[error("no puzzle with givens on just those cells was found")]
    NoFit(Box<Puzzle>),
    /// A puzzle passed to [`Generator::admit`](super::Generator::admit) has this verdict.
    #[error("this puzzle has no single solution; its verdict is `{0}`")]
    NotUnique(Verdict),
    /// A puzzle passed to [`Generator::admit`](super::Generator::admit) has a solution that is used or excluded.
    #[error("an earlier puzzle has this one's solution, perhaps turned, mirrored or with its colours swapped")]
    Repeated,
}

fn score_ranges(levels: &[Level]) -> String {
    let range = |&level: &Level| {
        let scores = Difficulty::scores_of(level);
        format!("{level} puzzles score {} to {}", scores.start(), scores.end())
    };
    Vec::from_iter(levels.iter().map(range)).join(", ")
}
