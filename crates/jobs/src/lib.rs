#![doc = include_str!("../README.md")]

#[cfg(feature = "book")]
pub mod book;
mod estimate;
#[cfg(feature = "judge")]
pub mod judge;
pub mod no3;
pub mod puzzle;

pub use estimate::Estimate;

use triline_solver::{Options, Strategy};

fn with_strategy(options: &Options, strategy: Strategy) -> Options {
    let mut options = options.clone();
    options.strategy = strategy;
    options
}

/// A clause, as a sentence.
fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
