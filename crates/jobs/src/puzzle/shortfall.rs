//! A size and level of which fewer puzzles were made than were asked for, and why.

use std::fmt;
use std::ops::ControlFlow;

use triline_core::puzzle::{Grid, Level, Mask, Puzzle};
use triline_core::{Pos, counted};
use triline_io::puzzle::id_of;
use triline_solver::Stopped;
use triline_solver::puzzle::{Difficulty, GenerateError, Recipe, Solutions, Solver};

use super::generate::{Press, PressError};
use super::order::Order;

/// A size with more solutions than this is not gone through.
const MOST_LISTED: usize = 1_000_000;
/// The puzzles of each level that show what a size scores.
const SAMPLED: u64 = 30;

/// It displays as a message, which has several lines if it offers a mask.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall {
    /// The width and the height.
    pub size: (usize, usize),
    /// Any of these would have done.
    pub levels: Vec<Level>,
    /// The puzzles that were made.
    pub made: u64,
    /// Why there were no more.
    pub cause: GenerateError,
    /// Where that is a lack of solutions: how many different ones the size has, and how many of them were taken.
    pub solutions: Option<(usize, usize)>,
    /// Where a score was asked for: the lowest and the highest of some puzzles that were made without that wish.
    pub scores: Option<(u32, u32)>,
    order: Box<Order>,
}

impl Shortfall {
    pub(super) fn new(order: &Order, recipe: &Recipe, levels: Vec<Level>, made: u64, cause: GenerateError) -> Self {
        Self {
            size: (recipe.width, recipe.height),
            levels,
            made,
            cause,
            solutions: None,
            scores: None,
            order: order.clone().into(),
        }
    }

    /// The same for a player, who asked for one puzzle.
    pub fn in_plain_words(&self) -> String {
        let level = if let [level] = self.levels[..] { format!("{level} ") } else { String::new() };
        format!(
            "There seem to be no such {level}puzzles of {} × {}. Try another level, or a larger size.",
            self.size.0, self.size.1
        )
    }

    /// Counts the solutions of the size, if they are what is lacking.
    pub(super) fn count_solutions(
        &mut self,
        solver: &mut Solver,
        is_taken: impl Fn(&Grid) -> bool,
    ) -> Result<(), Stopped> {
        let (GenerateError::TooFewSolutions(_), Ok(empty)) = (&self.cause, Grid::empty(self.size.0, self.size.1))
        else {
            return Ok(());
        };
        let (mut seen, mut listed, mut all, mut taken) = (Solutions::default(), 0, 0, 0);
        solver.for_each(&Puzzle::new(empty).with_unique_lines(self.order.has_unique_lines()), |solution| {
            if seen.insert(&solution) {
                (all, taken) = (all + 1, taken + usize::from(is_taken(&solution)));
            }
            listed += 1;
            if listed > MOST_LISTED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        self.solutions = (listed <= MOST_LISTED).then_some((all, taken));
        Ok(())
    }

    /// Finds out what the size does score, if a score was asked for. Work that is stopped leaves what it has seen.
    pub(super) fn sample_scores(&mut self, mut press: Press) {
        if self.order.score.is_none() || !matches!(self.cause, GenerateError::OutOfReach(_)) {
            return;
        }
        let (sizes, levels, count) = (vec![self.size], self.levels.clone(), Some(SAMPLED));
        let _ = press.make(&Order { sizes, levels, count, score: None, ..*self.order.clone() }, |made| {
            if let Some(Difficulty { score, .. }) = made.difficulty {
                let (lowest, highest) = self.scores.unwrap_or((score, score));
                self.scores = Some((lowest.min(score), highest.max(score)));
            }
            Ok::<_, PressError>(())
        });
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Order { count, mask, needs, score, .. } = &*self.order;
        let wanted = count.map(|count| format!(" of {count}")).unwrap_or_default();
        let level = if let [level] = self.levels[..] { format!(" {level}") } else { String::new() };
        write!(f, "made {}{wanted}{level} puzzles of {}x{}", self.made, self.size.0, self.size.1)?;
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
