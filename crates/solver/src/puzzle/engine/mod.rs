//! The search engine: backtracking with whole-line propagation and conflict-driven clause learning (CDCL).
//!
//! `state.rs` is the position and its trail. `search.rs` is the main loop, which calls on `propagate.rs` for what the
//! rules force, on `analyse.rs` to learn from a conflict, and on `order.rs` for where to branch. The other files can
//! wait for a second reading.

mod analyse;
mod clauses;
mod global_checks;
mod literal;
mod order;
mod position;
mod propagate;
mod report;
mod schedule;
mod scratch;
mod search;
mod sharing;
mod state;
#[cfg(test)]
mod tests;
mod tuning;
mod watch;

pub(crate) use literal::Literal;
pub(crate) use order::ActivityOrder;
pub(crate) use report::Reporter;
pub(crate) use search::{Search, SearchResult};
pub(crate) use state::Engine;
