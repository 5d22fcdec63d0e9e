//! The jobs of the 3-In-A-Row puzzle. Those that take a solver share its timeout between their parts.

mod amounts;
mod check;
mod daily;
mod failure;
mod generate;
mod hint;
mod lesson;
mod mark;
mod order;
mod race;
#[cfg(feature = "screenshots")]
mod screenshot;
mod shortfall;
mod solve;
#[cfg(feature = "screenshots")]
mod source;

pub use amounts::{Count, Size};
pub use check::{Report, check, explain, grade, score};
pub use daily::Daily;
pub use failure::Failure;
pub use generate::{Made, Press, PressError};
pub use hint::{Tip, for_each_tip, tips, tips_film};
pub use lesson::lesson;
pub use mark::{credit, mark};
pub use order::Order;
pub use race::{Race, race};
#[cfg(feature = "screenshots")]
pub use screenshot::{Objection, Screenshot};
pub use shortfall::Shortfall;
pub use solve::{Outcome, for_each_outcome, solve};
#[cfg(feature = "screenshots")]
pub use source::{Puzzles, read_position};
