//! The jobs of the 3-In-A-Row puzzle. Those that take a solver share its timeout between their parts.

mod check;
mod failure;
mod generate;
mod hint;
mod race;
mod solve;

pub use check::{Report, check, explain, grade, mark};
pub use failure::Failure;
pub use generate::{Made, Order, Press, PressError};
pub use hint::{Tip, for_each_tip, tips, tips_film};
pub use race::{Race, race};
pub use solve::{Outcome, for_each_outcome, solve};
