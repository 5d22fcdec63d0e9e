//! `ROWS COLUMNS`, then rows of `1`, `2` and `-` with a space between cells.

use triline_core::puzzle::{Grid, Puzzle};

use super::strict::StrictLines;
use crate::ReadError;
use crate::puzzle::marks::Marks;

/// Parses a text that is exactly one puzzle in the format `puzzlekit`, where `1` is white and `2` blue.
///
/// ```
/// let puzzle = triline_io::puzzle::formats::puzzlekit::parse("2 2\n1 -\n- -\n")?;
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
        lines.rows(size, Marks::ONE_AND_TWO, " ").map(Puzzle::new)
    })
}

pub(crate) fn text(grid: &Grid) -> String {
    format!("{} {}\n{}", grid.height(), grid.width(), Marks::ONE_AND_TWO.rows(grid, " "))
}
