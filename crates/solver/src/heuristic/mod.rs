//! Where to branch. A heuristic proposes and the engine applies, so a heuristic cannot make a search wrong.
//!
//! `V` is what a cell takes: a [`Colour`](triline_core::puzzle::Colour) in the puzzle, and a
//! [`Square`](triline_core::no3::Square) in no-three-in-line. A heuristic that is generic in `V` serves both.

mod activity;
mod most_constrained;
mod naive;
mod random;

pub use activity::Activity;
pub use most_constrained::MostConstrained;
pub use naive::Naive;
pub use random::Random;
use triline_core::Pos;

/// Picks where to branch. It never changes the position: the engine applies the choice and undoes it.
pub trait Heuristic<V> {
    /// Names an open cell, and the value to try there first. There is always an open cell; the engine panics on a
    /// choice that is not open.
    fn choose(&mut self, position: &dyn Position<V>) -> (Pos, V);
}

/// What a heuristic can see of a search. Only the engines implement it.
pub trait Position<V>: sealed::Sealed {
    /// The number of columns.
    fn width(&self) -> usize;

    /// The number of rows.
    fn height(&self) -> usize;

    /// The cell's value, or `None` while it is open.
    fn value(&self, at: Pos) -> Option<V>;

    /// The first open cell at or after `from` in reading order. `from.col` may be the width.
    fn next_open(&self, from: Pos) -> Option<Pos>;

    /// The number of open cells in the tighter of the cell's row and column.
    fn freedom(&self, at: Pos) -> usize;

    /// The open cell most involved in recent conflicts, if any was.
    fn most_active(&self) -> Option<Pos>;

    /// The two values, in the order that they are taught.
    fn values(&self) -> [V; 2];

    /// The value that the engine thinks likelier for this cell.
    fn likely_value(&self, at: Pos) -> V;
}

impl<V> dyn Position<V> + '_ {
    /// The open cells, in reading order.
    pub fn open_cells(&self) -> impl Iterator<Item = Pos> {
        std::iter::successors(self.next_open(Pos::default()), |at| self.next_open(Pos::new(at.row, at.col + 1)))
    }
}

pub(crate) const ALWAYS_OPEN: &str = "the engine asks for a choice only while a cell is open";

pub(crate) mod sealed {
    pub trait Sealed {}
}
