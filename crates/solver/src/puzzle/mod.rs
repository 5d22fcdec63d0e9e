//! The 3-In-A-Row puzzle: [`Solver`] solves, checks, counts, explains and grades, and [`generate()`] makes new ones.

mod count;
mod deduce;
mod diagnose;
mod engine;
mod generate;
mod hint;
#[cfg(target_arch = "x86_64")]
mod lanes;
#[cfg(not(target_arch = "x86_64"))]
#[path = "no_lanes.rs"]
mod lanes;
mod line;
mod minimal;
mod portfolio;
mod solver;

pub use count::CountError;
pub use diagnose::Diagnosis;
pub use generate::{GenerateError, Recipe, generate};
pub use hint::Hint;
pub use num_bigint::BigUint;
pub use solver::Solver;
