//! Rows of `0`, `1` and `.`, perhaps under a size line or inside a `|…|` frame.

use triline_core::puzzle::Grid;

use super::{Marks, assignment, line};

pub(super) const MARKS: Marks = Marks::new('0', '1', '.');

/// The size line is left out where the rows alone can mean only one thing.
pub(super) fn text(grid: &Grid) -> String {
    let is_plain = grid.width() == grid.height() && line::side(grid.width()).is_none();
    let size = if is_plain { String::new() } else { assignment::size_line(grid) };
    size + &MARKS.rows(grid, "")
}
