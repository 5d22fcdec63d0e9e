//! Sections in square brackets: the size under `[setup]`, and rows of `1`, `2` and `-` under `[problem]`.

use triline_core::puzzle::{Grid, Puzzle};

use super::size::read_side;
use super::strict::StrictLines;
use crate::ReadError;
use crate::puzzle::marks::Marks;

/// Parses a text that is exactly one puzzle in the format `janko`, where `1` is white and `2` blue.
///
/// ```
/// let puzzle = triline_io::puzzle::formats::janko::parse("[setup]\npuzzle = binairo\nsize = 2\n[problem]\n1 -\n- -\n[end]\n")?;
/// assert_eq!(puzzle.clues().filled().count(), 1);
/// # Ok::<(), triline_io::ReadError>(())
/// ```
///
/// # Errors
///
/// At the first character that departs from the format.
pub fn parse(text: &str) -> Result<Puzzle, ReadError> {
    StrictLines::parse(text, |lines| {
        lines.expect_exactly("[setup]")?;
        lines.expect_exactly("puzzle = binairo")?;
        let size = if lines.peek().starts_with("size") {
            let side = side(lines, "size = ")?;
            (side, side)
        } else {
            (side(lines, "rows = ")?, side(lines, "cols = ")?)
        };
        lines.expect_exactly("[problem]")?;
        let grid = lines.rows(size, Marks::ONE_AND_TWO, " ")?;
        lines.expect_exactly("[end]").map(|()| Puzzle::new(grid))
    })
}

fn side(lines: &mut StrictLines<'_>, key: &str) -> Result<usize, ReadError> {
    let line = lines.expect("a size")?;
    read_side(&line, line.text.strip_prefix(key).ok_or_else(|| line.whole_error(format!("expected `{key}N`")))?)
}

pub(crate) fn text(grid: &Grid) -> String {
    let (width, height) = (grid.width(), grid.height());
    let size = if width == height { format!("size = {width}") } else { format!("rows = {height}\ncols = {width}") };
    format!("[setup]\npuzzle = binairo\n{size}\n[problem]\n{}[end]\n", Marks::ONE_AND_TWO.rows(grid, " "))
}
