//! The board as the game prints it.

use crate::ReadError;
use crate::no3::pieces::Pieces;
use crate::text::strict::StrictLines;
use triline_core::Pos;
use triline_core::named_enum;
use triline_core::no3::{Board, Square, column_letter};

named_enum! {
    /// How the board is printed. The assignment circulates in both.
    pub enum Layout {
        /// `0@=@=`, as in the assignment's text.
        Compact = "compact",
        /// ` 0 @ = @ =`, as in its sample program.
        Spaced = "spaced",
    }
}

/// The header and the rows, each ending in a line feed. Past column `Z` the letters begin again.
pub fn board_text(board: &Board, layout: Layout) -> String {
    let size = board.size();
    let (gap, margin) = if layout == Layout::Spaced { (" ", (size - 1).to_string().len().max(2)) } else { ("", 0) };
    let mut text = String::new();
    let mut line = |label: String, marks: &mut dyn Iterator<Item = char>| {
        text += &format!("{label:>margin$}");
        for mark in marks {
            text += gap;
            text.push(mark);
        }
        text.push('\n');
    };
    line(String::new(), &mut (0..size).map(column_letter));
    for (row, squares) in board.squares().chunks(size).enumerate() {
        let mark = |square: &Square| match square {
            Square::Open => '.',
            Square::Piece => '@',
            Square::Blocked => '=',
        };
        line(row.to_string(), &mut squares.iter().map(mark));
    }
    text
}

/// Parses a text that is exactly one board in this format.
///
/// ```
/// let pieces = triline_io::no3::formats::board::parse(" AB\n0@.\n1..\nNum of pieces: 1\n")?;
/// assert_eq!(pieces.positions().len(), 1);
/// # Ok::<(), triline_io::ReadError>(())
/// ```
///
/// # Errors
///
/// At the first character that departs from the format.
pub fn parse(text: &str) -> Result<Pieces, ReadError> {
    StrictLines::parse(text, |lines| {
        let header = lines.expect("the columns' letters")?;
        let letters = header.text.replace(' ', "");
        let size = letters.len();
        if size == 0 || !letters.chars().eq((0..size).map(column_letter)) {
            return Err(header.whole_error("expected the columns' letters, from A"));
        }
        let mut pieces = Pieces { size: Some(size), ..Pieces::starting_at(1) };
        for row in 0..size {
            let line = lines.expect("another row")?;
            let text = line.text.replace(' ', "");
            let is_whole = |marks: &&str| marks.len() == size && marks.chars().all(|mark| ".@=".contains(mark));
            let marks = text.strip_prefix(&row.to_string()).filter(is_whole);
            let marks =
                marks.ok_or_else(|| line.whole_error(format!("expected {row}, then {size} of `.`, `@` and `=`")))?;
            marks.match_indices('@').try_for_each(|(col, _)| pieces.add(Pos::new(row, col), line.number))?;
        }
        lines.expect_exactly(&format!("Num of pieces: {}", pieces.squares.len())).map(|()| pieces)
    })
}
