//! Solving as a person does: a ladder of techniques, a file each, apart from the fast engine.
//!
//! A technique for one line has two halves. `forbidden` finds the empty cells that cannot take a colour, in a few word
//! operations, which is all that grading and generating need. `explain` turns them into a `Deduction`.

mod closure;
mod completions;
mod duplicate;
mod full_count;
mod gap;
mod grid;
mod ladder;
mod last_cell;
mod pair;
pub(super) mod refutation;
mod sign;
mod techniques;
mod wave;
mod what_if;

pub(super) use completions::can_complete;
pub(super) use grid::DeductionGrid;
pub(super) use techniques::TechniqueSet;
pub(super) use what_if::Prober;
