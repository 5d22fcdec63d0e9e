//! Rows of `W`, `B` and `-` with a comma between cells. A rectangle starts with `ROWS,COLUMNS`.

use triline_core::puzzle::{Grid, Puzzle};

use super::strict::StrictLines;
use crate::ReadError;
use crate::puzzle::marks::Marks;

/// Parses a text that is exactly one puzzle in the format `csv`, where `W` is white and `B` blue.
///
/// ```
/// let puzzle = triline_io::puzzle::formats::csv::parse("W,-\n-,-\n")?;
/// assert_eq!(puzzle.clues().filled().count(), 1);
/// # Ok::<(), triline_io::ReadError>(())
/// ```
///
/// # Errors
///
/// At the first character that departs from the format.
pub fn parse(text: &str) -> Result<Puzzle, ReadError> {
    StrictLines::parse(text, |lines| {
        let has_size = lines.peek().starts_with(|first: char| first.is_ascii_digit());
        let size = if has_size { lines.size(',')? } else { lines.square_size(|row| row.split(',').count())? };
        lines.rows(size, Marks::LETTERS, ",").map(Puzzle::new)
    })
}

/// Empty cells are written as `-`, which leaves no doubt about where the grid ends.
pub(crate) fn text(grid: &Grid) -> String {
    let (width, height) = (grid.width(), grid.height());
    let size = if width == height { String::new() } else { format!("{height},{width}\n") };
    size + &Marks::LETTERS.rows(grid, ",")
}
