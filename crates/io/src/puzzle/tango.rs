//! Signs and the rule of unique lines, as a person can type them: on lines of their own, above or below a grid in any
//! format.
//!
//! ```text
//! r1c1 = r1c2
//! r2c3 x r3c3 = r3c4, r5c5 x r5c6
//! rule: unique lines
//! ```

use triline_core::Pos;
use triline_core::puzzle::{Puzzle, Relation, Sign};

use crate::ReadError;
use crate::text::lines::Line;
use crate::text::{is_separator, prose, split_digits};

/// The line that gives a puzzle the rule of unique lines.
pub(super) const RULE_LINE: &str = "rule: unique lines\n";

/// Whether it is [`RULE_LINE`], whatever its case, spaces and punctuation.
fn is_rule_line(line: &Line) -> bool {
    let letters = |text: &'_ str| {
        Vec::from_iter(text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()))
    };
    line.text.contains(['q', 'Q']) && letters(line.content()) == letters(RULE_LINE)
}

/// The line from its first cell on, if it is meant to hold signs. A bullet, a number or a heading may come before. The
/// rule line goes with its grid as signs do, so it counts as a line that holds none.
pub(super) fn signs_in(line: &Line) -> Option<&str> {
    if is_rule_line(line) {
        return Some("");
    }
    let content = line.content();
    let start =
        content.match_indices(['r', 'R']).map(|(start, _)| start).find(|&start| cell(&content[start..]).is_some())?;
    let (before, signs) = content.split_at(start);
    let is_remark = before.contains(char::is_alphabetic) && !prose::looks_like_signs(signs);
    // Words such as "different:" could say what the signs are, and cannot be passed over.
    let is_heading = !prose::looks_like_data(before);
    (!is_remark).then_some(if is_heading { signs } else { content })
}

/// The puzzle with the signs and the rule on these lines added to its own.
pub(super) fn with_signs(puzzle: Puzzle, lines: &[Line]) -> Result<Puzzle, ReadError> {
    if lines.is_empty() {
        return Ok(puzzle);
    }
    let mut signs = SignSet::of(&puzzle);
    for line in lines {
        let text = signs_in(line).unwrap_or_default().trim_end_matches(|end| is_separator(end) || ".|`".contains(end));
        signs.add(text, &puzzle).map_err(|(rest, message)| line.error_at(rest, message))?;
    }
    let unique_lines = puzzle.unique_lines() || lines.iter().any(is_rule_line);
    Ok(signs.apply(puzzle).with_unique_lines(unique_lines))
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

#[derive(Default)]
pub(super) struct SignSet(std::collections::BTreeMap<[Pos; 2], Sign>);

impl SignSet {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self(puzzle.signs().iter().map(|&sign| (sign.cells(), sign)).collect())
    }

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
