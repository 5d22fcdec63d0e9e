//! The assignment's format, followed by lines of signs and perhaps the rule of unique lines.
//!
//! ```text
//! r1c1 = r1c2
//! r2c3 x r3c3 = r3c4, r5c5 x r5c6
//! rule: unique lines
//! ```

use triline_core::Pos;
use triline_core::puzzle::{Puzzle, Relation, Sign};

use super::strict::StrictLines;
use crate::ReadError;
use crate::puzzle::marks::Marks;
use crate::text::{is_separator, split_digits};

/// The line that gives a puzzle the rule of unique lines.
pub(crate) const RULE_LINE: &str = "rule: unique lines\n";

/// Splits a cell's name, such as `r3c4`, off the front of `text`.
pub(crate) fn cell(text: &str) -> Option<(Pos, &str)> {
    let (row, rest) = split_digits(text.trim_start_matches(is_separator).strip_prefix(['r', 'R'])?);
    let (col, rest) = split_digits(rest.strip_prefix(['c', 'C'])?);
    let index = |digits: &str| {
        (!digits.is_empty()).then(|| digits.parse().map_or(usize::MAX, |number: usize| number.wrapping_sub(1)))
    };
    Some((Pos::new(index(row)?, index(col)?), rest.trim_start_matches(is_separator)))
}

#[derive(Default)]
pub(crate) struct SignSet(std::collections::BTreeMap<[Pos; 2], Sign>);

impl SignSet {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self(puzzle.signs().iter().map(|&sign| (sign.cells(), sign)).collect())
    }

    /// Adds the chains of signs in `text` to `puzzle`. An error has the text from the fault on, and a message.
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
            let after = |symbols: &[&str]| symbols.iter().find_map(|symbol| text.strip_prefix(symbol));
            let same = after(&["==", "="]).map(|rest| (Relation::Same, rest));
            same.or(after(&["x", "X", "×", "≠", "!="]).map(|rest| (Relation::Different, rest)))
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

/// Parses a text that is exactly one puzzle in the format `tango`, where `W` is white and `B` blue.
///
/// ```
/// let puzzle = triline_io::puzzle::formats::tango::parse("2\nW-\n--\nr2c1 x r2c2\nrule: unique lines\n")?;
/// assert_eq!(puzzle.clues().filled().count(), 1);
/// # Ok::<(), triline_io::ReadError>(())
/// ```
///
/// # Errors
///
/// At the first character that departs from the format.
pub fn parse(text: &str) -> Result<Puzzle, ReadError> {
    StrictLines::parse(text, |lines| {
        let size = lines.size(' ')?;
        let (puzzle, mut signs) = (Puzzle::new(lines.rows(size, Marks::LETTERS, "")?), SignSet::default());
        while !lines.peek().is_empty() && lines.peek() != RULE_LINE.trim_end() {
            let line = lines.expect("a sign")?;
            signs.add(&line.text, &puzzle).map_err(|(rest, message)| line.error_at(rest, message))?;
        }
        Ok(signs.apply(puzzle).with_unique_lines(take_rule_line(lines)))
    })
}

/// Takes the rule line if it comes next, and says whether it did.
pub(super) fn take_rule_line(lines: &mut StrictLines<'_>) -> bool {
    lines.peek() == RULE_LINE.trim_end() && lines.next().is_some()
}

/// A puzzle in this format. Without signs or unique lines, that is the assignment's.
pub fn text(puzzle: &Puzzle) -> String {
    let signs: String = puzzle.signs().iter().map(|sign| format!("{sign}\n")).collect();
    let rule = if puzzle.unique_lines() { RULE_LINE } else { "" };
    super::size::text(puzzle.clues()) + &crate::puzzle::Marks::LETTERS.rows(puzzle.clues(), "") + &signs + rule
}
