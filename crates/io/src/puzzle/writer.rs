//! Writing a puzzle in any format. Those that are only rows of marks are all here.

use std::io::Write;

use triline_core::puzzle::{Colour, Grid, Puzzle, Symbols};

use super::format::Format;
use super::marks::Marks;
use super::{dimacs, drawn, id, janko, line, prompt, size, tango, unruly};
use crate::WriteError;

/// Writes one puzzle. If the format cannot hold its shape, signs or rules, nothing is written; [`Format::obstacle`]
/// tells that beforehand.
pub fn write_puzzle(out: &mut dyn Write, puzzle: &Puzzle, format: Format) -> Result<(), WriteError> {
    if let Some(obstacle) = format.obstacle(puzzle) {
        return Err(WriteError::CannotHold(format!("the format `{format}` cannot hold {obstacle}")));
    }
    let grid = puzzle.clues();
    let (width, height) = (grid.width(), grid.height());
    let rule = if puzzle.unique_lines() { tango::RULE_LINE } else { "" };
    let text = match format {
        Format::Assignment | Format::Tango => {
            let signs: String = puzzle.signs().iter().map(|sign| format!("{sign}\n")).collect();
            size::text(grid) + &Marks::LETTERS.rows(grid, "") + &signs + rule
        }
        // The size line is left out where the rows alone can mean only one thing.
        Format::Takuzu if width == height && line::side(width).is_none() => Marks::DIGITS.rows(grid, ""),
        Format::Takuzu => size::text(grid) + &Marks::DIGITS.rows(grid, ""),
        Format::Binoxxo => format!("{height} {width}\n{}", Marks::CROSSES.rows(grid, " ")),
        Format::Puzzlekit => format!("{height} {width}\n{}", Marks::ONE_AND_TWO.rows(grid, " ")),
        // Empty cells are written as `-`, which leaves no doubt about where the grid ends.
        Format::Csv if width == height => Marks::LETTERS.rows(grid, ","),
        Format::Csv => format!("{height},{width}\n{}", Marks::LETTERS.rows(grid, ",")),
        Format::Janko => janko::text(grid),
        Format::Line => line::text(grid),
        Format::Unruly => unruly::text(puzzle),
        Format::TangoDrawn => drawn::text(puzzle) + rule,
        Format::Id => id::id_of(puzzle) + "\n",
        Format::Prompt => prompt::text(puzzle),
        Format::Dimacs => return Ok(dimacs::write(out, puzzle)?),
        #[cfg(feature = "json")]
        Format::Json => return Ok(super::json::write(out, puzzle)?),
        #[cfg(not(feature = "json"))]
        Format::Json => return Err(WriteError::CannotHold("this build has no feature `json`".into())),
    };
    Ok(out.write_all(text.as_bytes())?)
}

/// The rows alone, in the player's own marks, with `-` for an empty cell.
pub fn grid_text(grid: &Grid, symbols: Symbols) -> String {
    Marks::new(symbols.mark(Colour::White), symbols.mark(Colour::Blue), '-').rows(grid, "")
}
