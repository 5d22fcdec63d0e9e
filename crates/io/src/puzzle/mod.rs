//! Puzzle files: [`Reader`] takes any of the formats, and [`write_puzzle`] gives any.

mod assignment;
mod binoxxo;
mod block;
mod csv;
mod dimacs;
mod janko;
#[cfg(feature = "json")]
mod json;
mod line;
mod marks;
mod puzzlekit;
mod reader;
mod row;
#[cfg(feature = "json")]
mod saved;
mod takuzu;
mod tango;
mod unruly;

use std::io::Write;

pub use assignment::push_grid;
pub use marks::Marks;
pub use reader::{ReadOptions, Reader};
#[cfg(feature = "json")]
pub use saved::SavedGame;
use triline_core::named_enum;
use triline_core::puzzle::Puzzle;

use crate::WriteError;

named_enum! {
    /// A way to write a puzzle down.
    pub enum Format {
        /// A size line, then rows of `W`, `B` and `-`.
        Assignment = "assignment",
        /// The assignment's format, then a line for each sign, such as `r1c1 = r1c2`.
        Tango = "tango",
        /// Rows of `0`, `1` and `.`.
        Takuzu = "takuzu",
        /// Rows of `O`, `X` and `_`.
        Binoxxo = "binoxxo",
        /// `ROWS COLUMNS`, then rows of `1`, `2` and `-`.
        Puzzlekit = "puzzlekit",
        /// Sections, with the rows under `[problem]`.
        Janko = "janko",
        /// A whole square puzzle on one line.
        Line = "line",
        /// A spreadsheet.
        Csv = "csv",
        /// A game ID of Simon Tatham's Unruly.
        Unruly = "unruly",
        /// Ours, which holds everything. It needs the feature `json`.
        Json = "json",
        /// CNF for a SAT solver. It is written only, and a file holds one puzzle.
        Dimacs = "dimacs",
    }
}

impl Format {
    /// What goes between two puzzles in a file, or `None` if a file holds only one.
    pub fn separator(self) -> Option<&'static str> {
        match self {
            Self::Dimacs => None,
            Self::Line | Self::Unruly | Self::Json => Some(""),
            _ => Some("\n"),
        }
    }

    /// Whether it records that lines must be unique.
    pub fn holds_unique_lines(self) -> bool {
        matches!(self, Self::Unruly | Self::Json | Self::Dimacs)
    }

    /// What keeps the format from holding this puzzle, and the way out.
    fn obstacle(self, puzzle: &Puzzle) -> Option<&'static str> {
        let (width, height) = (puzzle.clues().width(), puzzle.clues().height());
        if !puzzle.signs().is_empty() && !matches!(self, Self::Tango | Self::Json | Self::Dimacs) {
            Some("signs; use `tango` or `json`")
        } else if puzzle.unique_lines() && !self.holds_unique_lines() {
            Some("the rule of unique lines; use `json` or `unruly`, or drop the rule with --unique-lines=false")
        } else if self == Self::Line && width != height {
            Some("a rectangle")
        } else if self == Self::Unruly && (width % 2 == 1 || height % 2 == 1) {
            Some("an odd side")
        } else if self == Self::Json && !cfg!(feature = "json") {
            Some("anything in a build without the feature `json`")
        } else {
            None
        }
    }
}

/// Writes one puzzle. If the format cannot hold its shape, signs or rules, nothing is written.
pub fn write_puzzle(out: &mut dyn Write, puzzle: &Puzzle, format: Format) -> Result<(), WriteError> {
    if let Some(obstacle) = format.obstacle(puzzle) {
        return Err(WriteError::CannotHold(format!("the format `{format}` cannot hold {obstacle}")));
    }
    let grid = puzzle.clues();
    let text = match format {
        Format::Dimacs => return Ok(dimacs::write(out, puzzle)?),
        #[cfg(feature = "json")]
        Format::Json => return Ok(json::write(out, puzzle)?),
        Format::Tango => tango::text(puzzle),
        Format::Takuzu => takuzu::text(grid),
        Format::Binoxxo => binoxxo::text(grid),
        Format::Puzzlekit => puzzlekit::text(grid),
        Format::Janko => janko::text(grid),
        Format::Line => line::text(grid),
        Format::Csv => csv::text(grid),
        Format::Unruly => unruly::text(puzzle),
        _ => assignment::text(grid),
    };
    Ok(out.write_all(text.as_bytes())?)
}
