//! A puzzle being tapped in or mended. It crosses the binding as a saved game, so that it keeps its title and moves.

use triline_core::Pos;
use triline_core::puzzle::{Colour, Constraint, Game, Grid, Puzzle, Relation, Sign};
use triline_io::BinaryKind;
use triline_io::puzzle::formats::tango;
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

/// The same, with a given in cell `a`, or with a sign between `a` and `b` if those differ. `value` is 0 for white or `=`, 1
/// for blue or `x`, and missing for nothing.
#[wasm_bindgen]
pub fn put(saved: &str, a: usize, b: usize, value: Option<usize>) -> Result<String, JsError> {
    let game = game_of(saved)?;
    let (place, mut position) =
        ([a, b].map(|cell| Pos::from_index(cell, game.position().width())), game.position().clone());
    let new = match value.map(|value| value % 2) {
        Some(value) if a == b => Some(Constraint::Clue(place[0], Colour::BOTH[value])),
        Some(value) => {
            Some(Constraint::Sign(Sign::new(place[0], [Relation::Same, Relation::Different][value], place[1])?))
        }
        None => None,
    };
    let others = game.puzzle().constraints().into_iter().filter(|constraint| constraint.cells() != place);
    let puzzle = game.puzzle().with_constraints(others.chain(new));
    if a == b && position.contains(place[0]) {
        position[place[0]] = None;
    }
    saved_of(&Game::at(puzzle, &position))
}

/// Its puzzle as text that can be edited, and read again.
#[wasm_bindgen(js_name = textOf)]
pub fn text_of(saved: &str) -> Result<String, JsError> {
    Ok(tango::text(game_of(saved)?.puzzle()))
}

/// A game that was read from edited text, with what such text does not hold: the title and the moves of the `earlier` one.
#[wasm_bindgen(js_name = carriedOver)]
pub fn carried_over(saved: &str, earlier: &str) -> Result<String, JsError> {
    let (game, earlier) = (game_of(saved)?, game_of(earlier)?);
    if !game.position().has_shape_of(earlier.position()) || game.position() != game.puzzle().clues() {
        return Ok(saved.into());
    }
    let mut moves = earlier.position().clone();
    earlier.puzzle().clues().filled().for_each(|(at, _)| moves[at] = None);
    let title = game.puzzle().title().or(earlier.puzzle().title()).map(String::from);
    saved_of(&Game::at(game.puzzle().clone().with_title(title), &moves))
}
