//! One JSON object with the board's `size`, its `lines`, and its `points` as `[x, y]`.

use serde::Deserialize;
use triline_core::Pos;

use crate::ReadError;
use crate::no3::pieces::Pieces;

#[derive(Deserialize)]
struct StoredBoard {
    size: usize,
    lines: String,
    points: Vec<[usize; 2]>,
}

/// Parses a text that is exactly one board in this format.
///
/// ```
/// let pieces = triline_io::no3::formats::json::parse(r#"{"size": 8, "lines": "any", "points": [[5, 4]]}"#)?;
/// assert_eq!(pieces.positions().len(), 1);
/// # Ok::<(), triline_io::ReadError>(())
/// ```
///
/// # Errors
///
/// At the first character that departs from the format.
pub fn parse(text: &str) -> Result<Pieces, ReadError> {
    let board: StoredBoard =
        serde_json::from_str(text).map_err(|error| ReadError::Content(format!("bad JSON: {error}")))?;
    let lines = board.lines.parse().map_err(|error| ReadError::Content(format!("in \"lines\": {error}")))?;
    let mut pieces = Pieces { size: Some(board.size), lines: Some(lines), ..Pieces::starting_at(1) };
    board.points.into_iter().try_for_each(|[x, y]| pieces.add(Pos::new(y, x), 1))?;
    Ok(pieces)
}
