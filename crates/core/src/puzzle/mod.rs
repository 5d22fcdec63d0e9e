//! The 3-In-A-Row puzzle: fill a grid with blue and white so that no line has three adjacent cells of one colour and
//! every line is balanced.

mod answer;
mod beat;
mod deduction;
mod diagnosis;
mod game;
mod grid;
mod hint;
mod lesson;
mod mask;
mod primer;
mod problem;
mod rules;
mod shortage;
mod sign;
mod symbols;
mod tally;
mod verdict;

pub use answer::{Answer, Flaw};
pub use beat::Beat;
pub use deduction::{Deduction, Level, Reason, Technique};
pub use diagnosis::{Diagnosis, RuleAdvice};
pub use game::{Entry, Game};
pub use grid::{Colour, Grid, Line, MAX_SIDE, MIN_SIDE};
pub use hint::Hint;
pub use lesson::{Lesson, Trial};
pub use mask::Mask;
pub use problem::Puzzle;
pub use rules::Violation;
pub use shortage::Shortage;
pub use sign::{Relation, Sign};
pub use symbols::{Symbols, Worded};
pub use tally::Tally;
pub use verdict::Verdict;
