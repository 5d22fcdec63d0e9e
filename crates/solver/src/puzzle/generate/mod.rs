//! Generating puzzles: take a random solution, and drop clues while the techniques of the level asked for still fill the
//! grid. The techniques are sound, so filling it proves the solution unique.

mod accept;
mod attempt;
mod error;
mod generator;
mod recipe;
mod series;
mod shape;
mod tidy;

pub use error::GenerateError;
pub use generator::{Generated, Generator, generate};
pub use recipe::Recipe;
