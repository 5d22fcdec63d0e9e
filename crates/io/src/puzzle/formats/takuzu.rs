//! Rows of `0`, `1` and `.`, under a size line wherever the rows alone could mean two things.

use triline_core::puzzle::{Grid, Puzzle};

use super::strict::StrictLines;
use super::{line, size};
use crate::ReadError;
use crate::puzzle::marks::Marks;

/// Parses a text that is exactly one puzzle in the format `takuzu`, where `0` is white and `1` blue.
///
/// ```
/// let puzzle = triline_io::puzzle::formats::takuzu::parse("0.\n..\n")?;
/// assert_eq!(puzzle.clues().filled().count(), 1);
/// # Ok::<(), triline_io::ReadError>(())
/// ```
///
/// # Errors
///
/// At the first character that departs from the format.
pub fn parse(text: &str) -> Result<Puzzle, ReadError> {
    StrictLines::parse(text, |lines| {
        // A size line and a row of digits differ in that a row is as long as the line after it. `2` is no mark.
        let below = lines.clone().nth(1).map(|line| line.text.len());
        let has_size = below != Some(lines.peek().len()) || lines.peek().contains(|mark| !"01.".contains(mark));
        let size = if has_size { lines.size(' ')? } else { lines.square_size(str::len)? };
        lines.rows(size, Marks::DIGITS, "").map(Puzzle::new)
    })
}

pub(crate) fn text(grid: &Grid) -> String {
    // Rows whose length is a square could each be a puzzle in the format `line`.
    let is_clear = grid.width() == grid.height() && line::side(grid.width()).is_none();
    let size = if is_clear { String::new() } else { size::text(grid) };
    size + &Marks::DIGITS.rows(grid, "")
}
