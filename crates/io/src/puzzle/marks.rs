//! Which characters are white, blue and empty.

use std::str::FromStr;

use triline_core::puzzle::{Colour, Grid};

/// The characters for white, blue and an empty cell. It parses from those three, in that order: `012`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    white: char,
    blue: char,
    empty: char,
}

/// An empty field of a sheet, or a space inside a frame.
pub(super) const BLANK: char = ' ';

/// The marks of an empty cell in any format, with the dashes that word processors put for `-`.
pub(super) fn is_empty_mark(mark: char) -> bool {
    matches!(mark, BLANK | '-' | '.' | '_' | '*' | '·' | '\u{2010}'..='\u{2015}' | '−')
}

/// Whether any format uses it.
pub(super) fn is_mark(mark: char) -> bool {
    is_empty_mark(mark) || matches!(mark.to_ascii_uppercase(), 'W' | 'B' | 'O' | 'X' | '0'..='2')
}

impl Marks {
    pub(super) const fn new(white: char, blue: char, empty: char) -> Self {
        Self { white, blue, empty }
    }

    /// `None` if the mark is none of these.
    pub(super) fn read(self, mark: char) -> Option<Option<Colour>> {
        if mark.eq_ignore_ascii_case(&self.white) {
            Some(Some(Colour::White))
        } else if mark.eq_ignore_ascii_case(&self.blue) {
            Some(Some(Colour::Blue))
        } else {
            (mark.eq_ignore_ascii_case(&self.empty) || is_empty_mark(mark)).then_some(None)
        }
    }

    pub(super) fn complaint(self, mark: char) -> String {
        let mark = mark.escape_debug();
        format!(
            "`{mark}` is not a mark here: expected `{}` (white), `{}` (blue) or `{}` (empty)",
            self.white, self.blue, self.empty
        )
    }

    /// A line for each row, with `gap` between its marks.
    pub(super) fn rows(self, grid: &Grid, gap: &str) -> String {
        let mut text = String::new();
        for row in grid.rows() {
            for (col, cell) in row.iter().enumerate() {
                text.push_str(if col == 0 { "" } else { gap });
                text.push(cell.map_or(self.empty, |colour| [self.white, self.blue][colour as usize]));
            }
            text.push('\n');
        }
        text
    }
}

impl FromStr for Marks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_uppercase().chars().collect::<Vec<_>>()[..] {
            [white, blue, empty] if white == blue || blue == empty || white == empty => {
                Err("the three marks must differ".into())
            }
            [_, _, _] if text.contains(|mark| crate::lines::is_separator(mark) || matches!(mark, '#' | '|')) => {
                Err("white space and , ; \" | # cannot be marks, as they separate cells or start a comment".into())
            }
            [white, blue, empty] => Ok(Self::new(white, blue, empty)),
            _ => Err("expected three characters: white, blue and empty, such as 012".into()),
        }
    }
}
