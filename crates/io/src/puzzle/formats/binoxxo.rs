//! `ROWS COLUMNS`, then rows of `O`, `X` and `_` with a space between cells.

use triline_core::puzzle::{Grid, Puzzle};

use super::strict::StrictLines;
use crate::ReadError;
use crate::puzzle::marks::Marks;

/// Parses a text that is exactly one puzzle in the format `binoxxo`, where `O` is white and `X` blue.
///
/// ```
/// let puzzle = triline_io::puzzle::formats::binoxxo::parse("2 2\nO _\n_ _\n")?;
/// assert_eq!(puzzle.clues().filled().count(), 1);
/// # Ok::<(), triline_io::ReadError>(())
/// ```
///
/// # Errors
///
/// At the first character that departs from the format.
pub fn parse(text: &str) -> Result<Puzzle, ReadError> {
    StrictLines::parse(text, |lines| {
        let size = lines.size(' ')?;
        lines.rows(size, Marks::CROSSES, " ").map(Puzzle::new)
    })
}

pub(crate) fn text(grid: &Grid) -> String {
    format!("{} {}\n{}", grid.height(), grid.width(), Marks::CROSSES.rows(grid, " "))
}
