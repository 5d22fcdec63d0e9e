//! Pieces from a printed board, a list of moves or a list of points.

use std::io::Read;

use triline_core::Pos;
use triline_core::no3::MAX_SIZE;

use super::moves::Move;
use crate::ReadError;
use crate::lines::{Line, Lines, MAX_SKIPPED_LINES, decoded, is_separator, split_digits};

/// Far more than a legal board holds.
const MOST_PIECES: usize = 16 * MAX_SIZE;

/// Pieces as a file gives them, whether or not they are legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pieces {
    /// The board's size, if the file is a picture of it.
    pub size: Option<usize>,
    /// Each piece, with the number of its line in the file.
    pub squares: Vec<(Pos, usize)>,
}

/// Reads a board in either layout, moves such as `F 4`, or points `x y`. Comments, empty lines, a title and a last
/// line `Num of pieces: N` are passed over.
pub fn read_pieces(source: impl Read) -> Result<Pieces, ReadError> {
    let (mut lines, mut pieces) = (Lines::new(decoded(source)), Pieces::default());
    let (mut rows, mut skipped, mut title) = (0, 0, None);
    while let Some(line) = lines.next()? {
        let text = line.content().trim_matches(is_separator);
        let marks: String = split_digits(text).1.chars().filter(|&mark| !is_separator(mark)).collect();
        let is_row = marks.starts_with(['@', '.', '=']) && (pieces.size.is_some() || pieces.squares.is_empty());
        let is_bare = pieces.size.is_none() && pieces.squares.is_empty();
        if is_row {
            add_row(&mut pieces, &line, &marks, rows)?;
            (rows, skipped) = (rows + 1, 0);
        } else if text.is_empty()
            || text.starts_with("Num of pieces")
            || (is_bare && (is_title(text) || is_like_a_move(text)))
        {
            skipped += 1;
            if skipped > MAX_SKIPPED_LINES {
                return Err(line.whole_error(format!(
                    "expected a board, moves or points, and found none in {MAX_SKIPPED_LINES} lines"
                )));
            }
            title = title.or((!text.is_empty()).then(|| line.clone()));
        } else if pieces.size.is_some() {
            return Err(line.whole_error("expected a row of the board: `@`, `.` and `=`"));
        } else {
            add_listed(&mut pieces, &line, text)?;
        }
    }
    match (pieces.size, title) {
        (Some(size), _) if rows != size => {
            Err(ReadError::Content(format!("the board has {size} columns and {rows} rows; it must be square")))
        }
        (None, Some(line)) if pieces.squares.is_empty() || is_like_a_move(line.content()) => {
            Err(line.whole_error("expected a board, moves such as `F 4`, or points such as `5 4`"))
        }
        _ => Ok(pieces),
    }
}

/// A word, or letters with no number, are no slip in a move.
fn is_title(text: &str) -> bool {
    let letters = text.chars().filter(|character| character.is_alphabetic()).count();
    Move::split(text).is_none()
        && (letters > 2 || !text.contains(|character: char| character.is_ascii_digit()))
        && letters > 1
}

/// `A` or `A B` heads a tiny board, but above a list it is a move whose row is missing or spoilt.
fn is_like_a_move(text: &str) -> bool {
    match text.split(is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        ["x" | "X", "y" | "Y"] => false,
        [letter] | [letter, _] => {
            letter.len() == 1
                && letter.starts_with(char::is_alphabetic)
                && Move::split(text.trim_matches(is_separator)).is_none()
        }
        _ => false,
    }
}

fn add_row(pieces: &mut Pieces, line: &Line, marks: &str, row: usize) -> Result<(), ReadError> {
    let size = *pieces.size.get_or_insert(marks.len());
    if let Some(stray) = marks.chars().find(|mark| !matches!(mark, '@' | '.' | '=')) {
        return Err(line.error(line.text.rfind(stray).unwrap_or(0), "expected `@`, `.` or `=`"));
    }
    if size > MAX_SIZE {
        return Err(line.whole_error(format!("this row is longer than the limit of {MAX_SIZE} squares")));
    }
    if marks.len() != size || row == size {
        return Err(line.whole_error(format!("expected {size} rows of {size} squares, as in the first row")));
    }
    marks.match_indices('@').try_for_each(|(col, _)| add(pieces, line, Pos::new(row, col)))
}

fn add_listed(pieces: &mut Pieces, line: &Line, mut text: &str) -> Result<(), ReadError> {
    let is_gap = |character: char| is_separator(character) || matches!(character, '(' | ')');
    while !text.is_empty() {
        let point = || {
            let (x, rest) = split_digits(text.trim_start_matches(is_gap));
            let (y, rest) = split_digits(rest.trim_start_matches(is_gap));
            Some((Pos::new(y.parse().ok()?, x.parse().ok()?), rest.trim_start_matches(is_gap)))
        };
        let as_move = Move::split(text).and_then(|(found, rest)| {
            Some((Move { letter: found.letter.to_ascii_uppercase(), ..found }.square()?, rest))
        });
        let Some((at, rest)) = as_move.or_else(point) else {
            return Err(line
                .error_at(text, "expected a move such as `F 4`, or a point such as `5 4`, with rows counted from 0"));
        };
        add(pieces, line, at)?;
        text = rest;
    }
    Ok(())
}

fn add(pieces: &mut Pieces, line: &Line, at: Pos) -> Result<(), ReadError> {
    if pieces.squares.len() == MOST_PIECES {
        return Err(line.whole_error(format!("there are more pieces than the limit of {MOST_PIECES}")));
    }
    pieces.squares.push((at, line.number));
    Ok(())
}
