//! The 3-In-A-Row puzzle: fill a grid with blue and white so that no line has three adjacent cells of one colour and
//! every line is balanced.

mod answer;
mod deduction;
mod diagnosis;
mod game;
mod grid;
mod hint;
mod lesson;
mod mask;
mod partial_count;
mod problem;
mod rules;
mod setting;
mod shortage;
mod sign;
mod symbols;
mod verdict;

pub use answer::{Answer, Flaw};
pub use deduction::{Deduction, Level, Reason, Technique};
pub use diagnosis::{Argument, Diagnosis, RuleAdvice};
pub use game::Game;
pub use grid::{Colour, Grid, Line, MAX_SIDE, MIN_SIDE};
pub use hint::Hint;
pub use lesson::{Lesson, Trial};
pub use mask::Mask;
pub use partial_count::PartialCount;
pub use problem::Puzzle;
pub use rules::{Rule, Violation};
pub use setting::{Addition, Additions, Backbone, Constraint, Repair, Repairs, Walkthrough};
pub use shortage::Shortage;
pub use sign::{Relation, Sign};
pub use symbols::Symbols;
pub use verdict::Verdict;
