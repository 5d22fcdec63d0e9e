//! Where to branch. A heuristic proposes and the engine applies, so a heuristic cannot make a search wrong.
//!
//! `V` is what a cell takes: a [`Colour`](triline_core::puzzle::Colour) in the puzzle, and a
//! [`Square`](triline_core::no3::Square) in no-three-in-line. A heuristic that is generic in `V` serves both.

mod activity;
mod most_constrained;
mod random;
mod random_restarts;
mod reading_order;
mod traits;

pub use activity::Activity;
pub use most_constrained::MostConstrained;
pub use random::Random;
pub(crate) use random_restarts::RandomRestarts;
pub use reading_order::ReadingOrder;
pub use traits::{Heuristic, Position};
pub(crate) use traits::{choose_open, sealed};
