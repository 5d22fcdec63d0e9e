//! Rows and columns that disagree on a total.

use std::fmt;

use super::grid::Colour;
use super::symbols::{Symbols, Worded};
use crate::Pos;

/// Some rows need more cells of a colour in some columns than those have room for, though no single line shows it. It
/// holds once the cells that single lines force are filled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortage {
    /// The rows, from 0.
    pub rows: Vec<usize>,
    /// The columns, from 0.
    pub columns: Vec<usize>,
    /// The colour.
    pub colour: Colour,
    /// The cells of it that the rows still need in these columns, even if their other empty cells all take it.
    pub need: usize,
    /// Those other empty cells.
    pub elsewhere: usize,
    /// The cells of it that the columns still have room for, which is fewer.
    pub room: usize,
    /// The cells that were filled first, in the order in which single lines force them.
    pub forced: Vec<(Pos, Colour)>,
}

impl Shortage {
    /// One with no empty cells elsewhere, and none forced.
    pub fn new(rows: Vec<usize>, columns: Vec<usize>, colour: Colour, need: usize, room: usize) -> Self {
        Self { rows, columns, colour, need, elsewhere: 0, room, forced: Vec::new() }
    }
}

impl Worded for Shortage {
    fn in_words(&self, symbols: Symbols) -> String {
        let opening = match self.forced.len() {
            0 => "Rows".into(),
            1 => "Fill the cell that a single line forces. Then rows".into(),
            cells => format!("Fill the {cells} cells that single lines force. Then rows"),
        };
        let all = symbols.predicate(self.colour, self.elsewhere);
        let besides = match self.elsewhere {
            0 => String::new(),
            1 => format!(", even if their one empty cell elsewhere is {all}"),
            cells => format!(", even if their {cells} empty cells elsewhere are {all}"),
        };
        let (rows, columns, cells) = (ranges(&self.rows), ranges(&self.columns), symbols.noun(self.colour, self.need));
        format!(
            "{opening} {rows} need {} more {cells} in columns {columns}{besides}, and those columns have room for {}.",
            self.need, self.room
        )
    }
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Symbols::Colours))
    }
}

/// `1–6, 9`, counted from 1.
fn ranges(lines: &[usize]) -> String {
    let name = |run: &[usize]| match run {
        [first, .., last] => format!("{}–{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    };
    lines.chunk_by(|line, next| line + 1 == *next).map(name).collect::<Vec<_>>().join(", ")
}
