//! A whole puzzle on one line: n² marks, and perhaps its solution after a space.

use triline_core::puzzle::{Grid, MAX_SIDE};

use super::Marks;
use super::marks::is_empty_mark;
use super::takuzu::MARKS;
use crate::ReadError;
use crate::lines::{Line, is_separator};

pub(super) fn text(grid: &Grid) -> String {
    MARKS.rows(grid, "").replace('\n', "") + "\n"
}

/// The side of a puzzle with so many cells. Four marks are taken for a row, not for a 2 × 2 puzzle.
pub(super) fn side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side * side == cells && side >= 3)
}

fn words(line: &Line) -> impl Iterator<Item = &str> {
    line.content().split(is_separator).filter(|word| !word.is_empty())
}

/// If the line has the shape of a puzzle: its number of cells, and whether a solution follows.
pub(super) fn shape(line: &Line, marks: Option<Marks>) -> Option<(usize, bool)> {
    let is_mark =
        |mark: char| marks.map_or(is_empty_mark(mark) || matches!(mark, '0'..='2'), |marks| marks.read(mark).is_some());
    let words: Vec<&str> = words(line).take(3).collect();
    let cells = words.first()?.chars().count();
    // A line too long for a row is a puzzle whatever is wrong with it.
    let is_plausible = words[0].chars().filter(|&mark| !is_mark(mark)).count() <= cells / 16 || cells > MAX_SIDE;
    let has_solution = words.len() == 2 && words[1].chars().count() == cells;
    (side(cells).is_some() && is_plausible && (words.len() == 1 || has_solution)).then_some((cells, has_solution))
}

pub(super) fn read(line: &Line, marks: Option<Marks>) -> Result<Grid, ReadError> {
    let mut words = words(line);
    let puzzle = words.next().unwrap_or_default();
    let length = puzzle.chars().count();
    if let Some(extra) = words.enumerate().find(|(index, word)| *index > 0 || word.chars().count() != length) {
        return Err(line.error_at(extra.1, "expected only the puzzle's solution after it, with as many marks"));
    }
    let side = length.isqrt();
    if side * side != length {
        return Err(line.whole_error(format!("this line has {length} marks, which fill no square grid")));
    }
    let read = |(offset, mark): (usize, char)| {
        marks.unwrap_or(MARKS).read(mark).ok_or_else(|| {
            let advice = if mark == '2' {
                "; say what the digits mean with --marks (white, blue, empty), as in --marks 012"
            } else {
                ""
            };
            line.error_at(&puzzle[offset..], marks.unwrap_or(MARKS).complaint(mark) + advice)
        })
    };
    let cells = puzzle.char_indices().map(read).collect::<Result<_, _>>()?;
    Grid::from_cells(side, side, cells).map_err(|error| line.whole_error(error.to_string()))
}
