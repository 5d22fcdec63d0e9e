//! The 3-In-A-Row puzzle: [`Solver`] solves, checks, counts, explains and grades, and [`generate()`] makes new ones.

mod arrange;
mod batch;
mod count;
mod deduce;
mod diagnose;
mod difficulty;
mod distinct;
mod engine;
mod enumerate;
mod generate;
mod hint;
mod line;
mod mark;
mod overflow;
mod plan;
mod portfolio;
mod prover;
mod quickxplain;
mod record;
// The benchmark sets `triline_portable`, to have a fair measure for WebAssembly.
#[cfg_attr(any(not(target_arch = "x86_64"), triline_portable), path = "small_grid_absent.rs")]
mod small_grid;
mod solver;
mod survey;
mod ties;

pub use batch::ask_each;
pub use count::CountError;
pub use difficulty::Difficulty;
pub use distinct::Solutions;
pub use generate::{GenerateError, Recipe, Solved, Tidy, Wishes, generate, generate_distinct, generate_solved};
pub use num_bigint::BigUint;
pub use record::Recording;
pub use solver::{Solver, introduce};
pub use triline_core::puzzle::{Diagnosis, Hint};
