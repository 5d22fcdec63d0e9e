//! A game of `no3 play --tui`, put away for later.

use std::io::{Read, Write};

use serde::{Deserialize, Serialize};
use triline_core::Pos;
use triline_core::no3::Board;

use crate::ReadError;
use crate::json::{self, Stored};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGame {
    size: usize,
    lines: String,
    /// `[x, y]`, in the order played.
    points: Vec<[usize; 2]>,
}

impl Stored for StoredGame {
    const FORMAT: &'static str = "triline-no3-game";
    const VERSION: u64 = 1;
}

impl StoredGame {
    fn into_board(self) -> Result<Board, String> {
        let pieces: Vec<Pos> = self.points.iter().map(|&[x, y]| Pos::new(y, x)).collect();
        if pieces.iter().any(|at| at.row.max(at.col) >= self.size) {
            return Err("a point is off the board".into());
        }
        let board = self.lines.parse().and_then(|lines| Board::with_pieces(self.size, lines, &pieces));
        board.map_err(|error| error.to_string())
    }
}

/// Writes a game as one line of JSON.
pub fn write_game(out: &mut dyn Write, board: &Board) -> std::io::Result<()> {
    let points = board.pieces().iter().map(|at| [at.col, at.row]).collect();
    json::write(out, &StoredGame { size: board.size(), lines: board.lines().name().into(), points })
}

/// Reads what [`write_game`] wrote.
pub fn read_game(source: impl Read) -> Result<Board, ReadError> {
    json::read_file(source, StoredGame::into_board)
}

/// Parses a saved game from text that is already decoded.
///
/// # Errors
///
/// If the text is not a saved game of a known version.
pub fn parse_game(text: &str) -> Result<Board, ReadError> {
    json::read_utf8(text.as_bytes(), StoredGame::into_board)
}
