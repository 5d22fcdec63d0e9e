//! Boards from files, and to JSON and pictures.

use std::path::Path;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use triline_core::Pos;
use triline_core::no3::{Board, Square};
use triline_io::no3::{read_pieces, square_name};
use triline_io::picture::{Figure, Film, Kind};

use crate::input;
use crate::output::Output;
use crate::picture::{self, Animation, Destination};
use crate::settings::Settings;

/// A piece that cannot stand.
pub struct Fault {
    pub line: usize,
    pub message: String,
    pub squares: Vec<Pos>,
}

/// The pieces of a file, up to the first that breaks a rule.
pub fn read(settings: &Settings, path: &Path) -> Result<(Board, Option<Fault>)> {
    let pieces = input::read(path, settings.control(), read_pieces)?;
    let size = pieces.size.map_or_else(|| settings.board_size(), Ok)?;
    let mut board = Board::new(size, settings.lines)?;
    for (at, line) in pieces.squares {
        if board.place(at).is_ok() {
            continue;
        }
        let name = |at: Pos| square_name(at, size.max(at.col.saturating_add(1)));
        let pair = board.square(at).and_then(|_| settings.lines.pairs_in_line_with(at, board.pieces()).next());
        let (message, squares) = match (board.square(at), pair) {
            (Some(Square::Blocked), Some([a, b])) => {
                (format!("{}, {} and {} are in a line", name(a), name(b), name(at)), vec![a, b, at])
            }
            (Some(_), _) => (format!("{} is taken twice", name(at)), vec![at]),
            (None, _) => (format!("{} is off the board of size {size} (see --size)", name(at)), vec![at]),
        };
        return Ok((board, Some(Fault { line, message, squares })));
    }
    Ok((board, None))
}

pub fn points(squares: &[Pos]) -> Vec<[usize; 2]> {
    squares.iter().map(|at| [at.col, at.row]).collect()
}

pub fn as_json(board: &Board, status: &str) -> Value {
    json!({
        "status": status,
        "size": board.size(),
        "lines": board.lines().name(),
        "pieces": board.pieces().len(),
        "points": points(board.pieces()),
    })
}

pub fn title(to: &Destination, board: &Board) -> String {
    to.title_or(format!("No three in line, {0} × {0}", board.size()))
}

/// A picture of a game, to be drawn once the game is known.
pub struct Portrait<'a> {
    to: &'a Destination,
    animation: &'a Animation,
    kind: Kind,
    out: Output,
}

impl<'a> Portrait<'a> {
    /// Checks the flags and opens the file, so that a mistake in them shows before a game is played.
    pub fn prepare(settings: &Settings, to: &'a Destination, animation: &'a Animation) -> Result<Option<Self>> {
        animation.frames(to.kind(), 1)?;
        match (to.kind(), &to.output) {
            (Some(kind), _) => Ok(Some(Self { to, animation, kind, out: to.open(settings)? })),
            (None, Some(_)) => bail!("-o draws the board here, so it needs a .html, .svg, .png, .gif or .pdf file"),
            (None, None) => Ok(None),
        }
    }

    pub fn draw(self, board: &Board) -> Result<()> {
        let title = title(self.to, board);
        match self.animation.frames(Some(self.kind), board.squares().len())? {
            Some(frames) => picture::show(self.out, &Film::game(&title, board, frames), self.kind),
            None => self.to.draw(
                self.out,
                &[Figure::board(&title, board, &format!("{} pieces", board.pieces().len()))],
                self.kind,
            ),
        }
    }
}
