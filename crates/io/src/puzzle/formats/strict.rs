//! The lines of a text that must be exactly one puzzle in one format. Only the line ends may be LF or CRLF.

use triline_core::puzzle::{Colour, Grid, MAX_SIDE};

use super::size::read_side;
use crate::ReadError;
use crate::puzzle::marks::Marks;
use crate::text::lines::Line;
pub(super) use crate::text::strict::StrictLines;

impl StrictLines<'_> {
    /// Reads a size line, `N` or two sides with `gap` between them, and returns the rows and the columns.
    pub(super) fn size(&mut self, gap: char) -> Result<(usize, usize), ReadError> {
        let line = self.expect("a size")?;
        let (rows, columns) = line.text.split_once(gap).unwrap_or((&line.text, &line.text));
        if ![rows, columns].iter().all(|side| !side.is_empty() && side.bytes().all(|digit| digit.is_ascii_digit())) {
            return Err(line.whole_error("expected a size"));
        }
        Ok((read_side(&line, rows)?, read_side(&line, columns)?))
    }

    /// The size of a square grid that has no size line, from the `width` of its first row.
    pub(super) fn square_size(&mut self, width: impl Fn(&str) -> usize) -> Result<(usize, usize), ReadError> {
        let line = self.clone().expect("a row")?;
        match width(&line.text) {
            side @ 2..=MAX_SIDE => Ok((side, side)),
            _ => Err(line.whole_error(format!("expected a row of 2 to {MAX_SIDE} cells"))),
        }
    }

    /// Reads the rows of a grid, whose cells are `marks` with `gap` between them.
    pub(super) fn rows(&mut self, (rows, columns): (usize, usize), marks: Marks, gap: &str) -> Result<Grid, ReadError> {
        let mut cells = Vec::new();
        for _ in 0..rows {
            let line = self.expect("another row")?;
            let mut rest = line.text.as_str();
            for col in 0..columns {
                if col > 0 {
                    rest = rest.strip_prefix(gap).ok_or_else(|| line.error_at(rest, format!("expected `{gap}`")))?;
                }
                cells.push(take_cell(&line, &mut rest, marks)?);
            }
            if !rest.is_empty() {
                return Err(line.error_at(rest, format!("expected the row to end after {columns} cells")));
            }
        }
        Ok(Grid::from_cells(columns, rows, cells).expect("the sides were checked"))
    }
}

/// Takes one of the three `marks` off the front of `rest`, which is a slice of `line`.
pub(super) fn take_cell(line: &Line, rest: &mut &str, marks: Marks) -> Result<Option<Colour>, ReadError> {
    let values = [Some(Colour::White), Some(Colour::Blue), None];
    let [white, blue, empty] = values.map(|value| marks.write(value));
    let found = values.into_iter().find_map(|value| Some((value, rest.strip_prefix(marks.write(value))?)));
    let (value, after) =
        found.ok_or_else(|| line.error_at(rest, format!("expected `{white}`, `{blue}` or `{empty}`")))?;
    *rest = after;
    Ok(value)
}
