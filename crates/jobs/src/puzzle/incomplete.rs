//! A size and level of which fewer puzzles were made than were asked for, and why.

use std::fmt;
use std::ops::ControlFlow;

use triline_core::Pos;
use triline_core::puzzle::{Grid, Mask, Puzzle};
use triline_core::wording::counted;
use triline_io::puzzle::id_of;
use triline_solver::Stopped;
use triline_solver::puzzle::{Difficulty, GenerateError, Generator, Recipe, Solutions};

/// The solutions of a size are counted only if there are at most this many.
const MAX_LISTED: usize = 1_000_000;
/// The number of puzzles of each level that are generated to show what a size scores.
const SAMPLED: u64 = 30;

/// A recipe that gave fewer puzzles than were asked for. Its message has several lines if it offers another mask.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Incomplete {
    /// The recipe, with its size and level.
    pub recipe: Box<Recipe>,
    /// The number of puzzles that were generated.
    pub made: u64,
    /// The number that was asked for, if any was.
    pub wanted: Option<u64>,
    /// Why there were no more.
    pub cause: GenerateError,
    /// If solutions ran out: how many different ones the size has, and how many of them were used or excluded.
    pub solutions: Option<(usize, usize)>,
    /// If a score was asked for: the lowest and the highest in a sample that was generated with no score asked for.
    pub scores: Option<(u32, u32)>,
}

impl Incomplete {
    pub(super) fn new(
        generator: &Generator,
        recipe: Recipe,
        made: u64,
        wanted: Option<u64>,
        cause: GenerateError,
    ) -> Result<Self, GenerateError> {
        let (solutions, scores) = match cause {
            GenerateError::TooFewSolutions(_) if recipe.draft.is_none() => (count_solutions(generator, &recipe)?, None),
            GenerateError::OutOfReach(_) if recipe.score.is_some() => (None, sample_scores(generator, &recipe)),
            _ => (None, None),
        };
        Ok(Self { recipe: recipe.into(), made, wanted, cause, solutions, scores })
    }
}

/// The number of different solutions of the recipe's size, and of those that `generator` has used, unless they are many.
fn count_solutions(generator: &Generator, recipe: &Recipe) -> Result<Option<(usize, usize)>, Stopped> {
    let Ok(empty) = Grid::empty(recipe.width, recipe.height) else { return Ok(None) };
    let (mut seen, mut listed, mut all, mut used) = (Solutions::default(), 0, 0, 0);
    generator.solver().for_each(&Puzzle::new(empty).with_unique_lines(recipe.has_unique_lines()), |solution| {
        if seen.insert(&solution) {
            (all, used) = (all + 1, used + usize::from(generator.has_used(&solution)));
        }
        listed += 1;
        if listed > MAX_LISTED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok((listed <= MAX_LISTED).then_some((all, used)))
}

/// The lowest and the highest score of some puzzles from `recipe`, with its own score left out.
fn sample_scores(generator: &Generator, recipe: &Recipe) -> Option<(u32, u32)> {
    let (mut sampler, mut scores) = (Generator::new(generator.options().clone()).scoring(), None);
    for level in recipe.levels() {
        let (mut sample, mut made) = (recipe.clone(), 0);
        (sample.level, sample.score) = (Some(level), None);
        // A sample that fails or is stopped still shows what it has seen.
        let _ = sampler.for_each(&sample, |generated| {
            if let Some(Difficulty { score, .. }) = generated.difficulty {
                let (lowest, highest) = scores.unwrap_or((score, score));
                scores = Some((lowest.min(score), highest.max(score)));
            }
            made += 1;
            if made < SAMPLED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
    scores
}

/// Why `recipe` gave no puzzle, for a player who asked for one.
pub fn no_puzzle_message(recipe: &Recipe, cause: &GenerateError) -> String {
    if !matches!(cause, GenerateError::OutOfReach(_) | GenerateError::NoGrid) {
        return cause.to_string();
    }
    let level = if let [level] = recipe.levels()[..] { format!("{level} ") } else { String::new() };
    let (width, height) = (recipe.width, recipe.height);
    format!("There seem to be no such {level}puzzles of {width} × {height}. Try another level, or a larger size.")
}

impl fmt::Display for Incomplete {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Recipe { width, height, mask, needs, score, .. } = &*self.recipe;
        let wanted = self.wanted.map(|count| format!(" of {count}")).unwrap_or_default();
        let level = if let [level] = self.recipe.levels()[..] { format!(" {level}") } else { String::new() };
        write!(f, "made {}{wanted}{level} puzzles of {width}x{height}", self.made)?;
        needs.iter().try_for_each(|needs| write!(f, " that need {needs}"))?;
        score.iter().try_for_each(|(lowest, highest)| write!(f, " with a score of {lowest} to {highest}"))?;
        match (&self.cause, self.solutions, mask) {
            (_, Some((all, taken)), _) => {
                write!(f, ": this size has only {}, and ", counted(all, "different solution"))?;
                match all - taken {
                    0 => write!(f, "all are used or excluded"),
                    left => write!(
                        f,
                        "{taken} are used or excluded; many attempts gave no such puzzle from the other {left}"
                    ),
                }
            }
            (cause @ GenerateError::NoFit(nearest), _, Some(mask)) => write!(f, ": {cause}. {}", offer(mask, nearest)),
            _ if self.scores.is_some() => self.scores.iter().try_for_each(|(lowest, highest)| {
                write!(
                    f,
                    ": a sample of this size scores {lowest} to {highest}, smaller sizes less, and larger ones more"
                )
            }),
            (GenerateError::OutOfReach(attempts), ..) if self.recipe.draft.is_some() => {
                write!(
                    f,
                    ": {attempts} attempts in a row gave none from the draft. If it already has one solution, more clues can only make it easier; try an easier level, or drop some clues"
                )
            }
            (GenerateError::OutOfReach(attempts), ..) if mask.is_some() || needs.is_some() || score.is_some() => {
                write!(f, ": {attempts} attempts in a row gave no new one; try a larger size, or ask for less")
            }
            (cause, ..) => write!(f, ": {cause}"),
        }
    }
}

fn offer(mask: &Mask, nearest: &Puzzle) -> String {
    let clues = nearest.clues();
    let mark = |at: Pos| {
        if mask.contains(at) {
            '#'
        } else if clues[at].is_some() {
            '+'
        } else {
            '.'
        }
    };
    let row = |row: usize| String::from_iter((0..clues.width()).map(|col| mark(Pos::new(row, col))));
    let rows = Vec::from_iter((0..clues.height()).map(row)).join("\n");
    let more = counted(clues.filled().count() - mask.cells().count(), "more given");
    format!(
        "Signs can make up what is missing, and so can {more}, marked `+`:\n{rows}\nThat puzzle is {}",
        id_of(nearest)
    )
}
