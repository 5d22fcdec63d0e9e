//! `ROWS COLUMNS`, then rows of `1`, `2` and `-` with spaces between them.

use triline_core::puzzle::Grid;

use super::Marks;

pub(super) const MARKS: Marks = Marks::new('1', '2', '-');

pub(super) fn text(grid: &Grid) -> String {
    format!("{} {}\n{}", grid.height(), grid.width(), MARKS.rows(grid, " "))
}
