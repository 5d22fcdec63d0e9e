//! No-three-in-line: put pieces on a square board so that no line holds three.

mod board;
mod rules;
mod tally;

pub use board::{Board, MAX_SIZE, Square};
pub use rules::Lines;
pub use tally::{CountJob, Tally};
