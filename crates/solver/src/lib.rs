#![doc = include_str!("../README.md")]

mod bits;
mod control;
pub mod heuristic;
#[cfg(target_arch = "x86_64")]
mod lanes;
pub mod no3;
mod options;
mod parallel;
pub mod puzzle;
mod rng;
mod symmetry;

pub use control::{Control, Observer, Stopped};
pub use options::{Options, Strategy};
pub use symmetry::Symmetry;
