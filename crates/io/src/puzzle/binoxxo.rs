//! Rows of `O`, `X` and `_`.

use triline_core::puzzle::Grid;

use super::Marks;

pub(super) const MARKS: Marks = Marks::new('O', 'X', '_');

pub(super) fn text(grid: &Grid) -> String {
    format!("{} {}\n{}", grid.height(), grid.width(), MARKS.rows(grid, " "))
}
