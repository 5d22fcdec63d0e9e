//! Signs that a person can type, on the lines straight after a grid in any of the row formats.
//!
//! ```text
//! r1c1 = r1c2
//! r2c3 x r3c3 = r3c4, r5c5 x r5c6
//! ```

use std::io::Read;

use triline_core::Pos;
use triline_core::puzzle::{Puzzle, Relation, Sign};

use super::assignment;
use crate::ReadError;
use crate::lines::{Line, Lines, MAX_SKIPPED_LINES, is_separator, split_digits};

pub(super) fn text(puzzle: &Puzzle) -> String {
    puzzle.signs().iter().fold(assignment::text(puzzle.clues()), |text, sign| text + &sign.to_string() + "\n")
}

pub(super) fn is_signs(line: &Line) -> bool {
    cell(line.content()).is_some()
}

/// `r3c4`, and what follows it.
fn cell(text: &str) -> Option<(Pos, &str)> {
    let (row, rest) = split_digits(text.trim_start_matches(is_separator).strip_prefix(['r', 'R'])?);
    let (col, rest) = split_digits(rest.strip_prefix(['c', 'C'])?);
    let index = |digits: &str| {
        (!digits.is_empty()).then(|| digits.parse().map_or(usize::MAX, |number: usize| number.wrapping_sub(1)))
    };
    Some((Pos::new(index(row)?, index(col)?), rest.trim_start_matches(is_separator)))
}

/// Adds the signs on the next lines, if there are any.
pub(super) fn read_signs(lines: &mut Lines<impl Read>, puzzle: Puzzle) -> Result<Puzzle, ReadError> {
    let mut signs = SignSet::default();
    let most = 2 * puzzle.clues().cells().len() + MAX_SKIPPED_LINES;
    for _ in 0..most {
        let is_wanted = |line: &&Line| is_signs(line) || line.text.trim_start().starts_with('#');
        let Some(line) = lines.peek(0)?.filter(is_wanted) else { break };
        signs.add(line.content(), &puzzle).map_err(|(rest, message)| line.error_at(rest, message))?;
        lines.skip(1);
    }
    Ok(signs.apply(puzzle))
}

#[derive(Default)]
pub(super) struct SignSet(std::collections::BTreeMap<[Pos; 2], Sign>);

impl SignSet {
    /// Takes chains of signs. An error has the text from the fault on.
    pub fn add<'a>(&mut self, text: &'a str, puzzle: &Puzzle) -> Result<(), (&'a str, String)> {
        let grid = puzzle.clues();
        let cell_of_grid = |text: &'a str| match cell(text) {
            Some((at, rest)) if grid.contains(at) => Ok((at, rest)),
            Some(_) => Err((
                text.trim_start(),
                format!("this cell is outside the grid, which runs from r1c1 to r{}c{}", grid.height(), grid.width()),
            )),
            None => Err((text.trim_start(), "expected a cell, such as r1c2".to_owned())),
        };
        let relation = |text: &'a str| {
            let same = text.strip_prefix('=').map(|rest| (Relation::Same, rest));
            same.or(text.strip_prefix(['x', 'X', '×', '≠']).map(|rest| (Relation::Different, rest)))
        };
        let mut rest = text.trim_start_matches(is_separator);
        while !rest.is_empty() {
            let mut from;
            (from, rest) = cell_of_grid(rest)?;
            relation(rest).ok_or((rest, "expected `=` or `x`, and another cell".to_owned()))?;
            while let Some((relation, after)) = relation(rest) {
                let (to, after) = cell_of_grid(after)?;
                let sign = Sign::new(from, relation, to).map_err(|error| (rest, error.to_string()))?;
                if self.0.insert(sign.cells(), sign).is_some_and(|earlier| earlier != sign) {
                    return Err((rest, triline_core::Error::TwoSigns(from, to).to_string()));
                }
                (from, rest) = (to, after);
            }
        }
        Ok(())
    }

    pub fn apply(self, puzzle: Puzzle) -> Puzzle {
        puzzle.with_signs(self.0.into_values()).expect("each sign was checked as it was added")
    }
}
