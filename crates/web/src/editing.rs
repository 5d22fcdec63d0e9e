//! A puzzle being tapped in or mended. It crosses the binding as a saved game, so that it keeps its title and moves.

use triline_core::Pos;
use triline_core::puzzle::{Game, Grid, Puzzle};
use triline_io::BinaryKind;
use wasm_bindgen::prelude::*;

use crate::convert::{game_of, saved_of};

/// Whether a file is a picture, whatever its name.
#[wasm_bindgen(js_name = isPicture)]
pub fn is_picture(bytes: &[u8]) -> bool {
    BinaryKind::of(bytes).is_some_and(|kind| kind.is_picture)
}

/// An empty grid.
#[wasm_bindgen]
pub fn blank(width: usize, height: usize) -> Result<String, JsError> {
    saved_of(&Game::new(Puzzle::new(Grid::empty(width, height)?)))
}

/// The same, with the rule of unique lines or without.
#[wasm_bindgen(js_name = withUniqueLines)]
pub fn with_unique_lines(saved: &str, unique_lines: bool) -> Result<String, JsError> {
    let game = game_of(saved)?;
    saved_of(&Game::resume(
        game.puzzle().clone().with_unique_lines(unique_lines),
        game.position().clone(),
        game.pencil().clone(),
    )?)
}

/// The same, with a given, a move, or the sign after a cell taken to its next value.
#[wasm_bindgen]
pub fn edit(
    saved: &str,
    cell: usize,
    #[wasm_bindgen(unchecked_param_type = "Tool")] tool: &str,
) -> Result<String, JsError> {
    let mut game = game_of(saved)?;
    let (puzzle, mut position) = (game.puzzle().clone(), game.position().clone());
    let at = Pos::from_index(cell, position.width());
    let puzzle = match tool {
        "across" => puzzle.with_next_sign(at, Pos::new(at.row, at.col + 1))?,
        "down" => puzzle.with_next_sign(at, Pos::new(at.row + 1, at.col))?,
        "given" => {
            let puzzle = puzzle.with_next_clue(at)?;
            position[at] = puzzle.clues()[at];
            puzzle
        }
        // A given that was really a move keeps its colour.
        _ if puzzle.clues().get(at).is_some() => {
            let mut clues = puzzle.clues().clone();
            clues[at] = None;
            puzzle.with_clues(clues)
        }
        _ => {
            game.cycle(at)?;
            return saved_of(&game);
        }
    };
    saved_of(&Game::resume(puzzle, position, game.pencil().clone())?)
}
