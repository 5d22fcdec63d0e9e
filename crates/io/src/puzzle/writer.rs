//! Writing a puzzle in any format.

use std::io::Write;

use triline_core::puzzle::{Colour, Grid, Puzzle, Symbols};

use super::format::Format;
use super::formats::{binoxxo, csv, dimacs, id, janko, line, prompt, puzzlekit, takuzu, tango, tango_drawn, unruly};
use super::marks::Marks;
use crate::WriteError;

/// Writes `puzzle` to `out` in `format`.
///
/// ```
/// use triline_core::puzzle::Puzzle;
/// use triline_io::puzzle::{Format, write_puzzle};
///
/// let mut out = Vec::new();
/// write_puzzle(&mut out, &Puzzle::new("W- --".parse()?), Format::Takuzu)?;
/// assert_eq!(out, b"0.\n..\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If `out` fails, or the format cannot hold the puzzle's shape, signs or rules. In that case nothing is written, and
/// [`Format::obstacle`] tells it beforehand.
pub fn write_puzzle(out: &mut dyn Write, puzzle: &Puzzle, format: Format) -> Result<(), WriteError> {
    if let Some(obstacle) = format.obstacle(puzzle) {
        return Err(WriteError::CannotHold(format!("the format `{format}` cannot hold {obstacle}")));
    }
    let grid = puzzle.clues();
    let rule = if puzzle.unique_lines() { tango::RULE_LINE } else { "" };
    let text = match format {
        Format::Assignment | Format::Tango => tango::text(puzzle),
        Format::Takuzu => takuzu::text(grid),
        Format::Binoxxo => binoxxo::text(grid),
        Format::Puzzlekit => puzzlekit::text(grid),
        Format::Csv => csv::text(grid),
        Format::Janko => janko::text(grid),
        Format::Line => line::text(grid),
        Format::Unruly => unruly::text(puzzle),
        Format::TangoDrawn => tango_drawn::text(puzzle) + rule,
        Format::Id => id::id_of(puzzle) + "\n",
        Format::Prompt => prompt::text(puzzle),
        Format::Dimacs => return Ok(dimacs::write(out, puzzle)?),
        #[cfg(feature = "json")]
        Format::Json => return Ok(super::formats::json::write(out, puzzle)?),
        #[cfg(not(feature = "json"))]
        Format::Json => return Err(WriteError::CannotHold("this build has no feature `json`".into())),
    };
    Ok(out.write_all(text.as_bytes())?)
}

/// The rows alone, in the player's own marks, with `-` for an empty cell.
pub fn grid_text(grid: &Grid, symbols: Symbols) -> String {
    Marks::new(symbols.mark(Colour::White), symbols.mark(Colour::Blue), '-').rows(grid, "")
}
