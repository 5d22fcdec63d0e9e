#![doc = include_str!("../README.md")]

mod bits;
mod control;
pub mod heuristic;
mod log;
pub mod no3;
mod options;
mod parallel;
pub mod puzzle;
mod rng;
mod symmetry;
mod tasks;

pub use control::{Control, Observer, Progress, Stopped, Watcher};
pub use options::{Options, Strategy};
#[doc(hidden)]
pub use parallel::{in_order, lock};
pub use symmetry::Symmetry;
