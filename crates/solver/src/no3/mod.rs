//! No-three-in-line as a search problem: [`Solver`] finds best boards, and [`Counter`] counts the full ones.

mod beam;
mod branch;
mod climber;
mod count;
mod fewest;
#[cfg(target_arch = "x86_64")]
mod lanes;
#[cfg(not(target_arch = "x86_64"))]
#[path = "no_lanes.rs"]
mod lanes;
mod model;
mod most;
mod set;
mod solver;

pub use count::{CountError, Counter};
pub use solver::{Best, Goal, Solver, Standing, Task, TaskError};
