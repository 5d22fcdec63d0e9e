//! A puzzle in play, and one being tapped in.

use serde_json::json;
use triline_core::Pos;
use triline_core::puzzle::{Colour, Game, Grid, Puzzle, Relation, Sign, Symbols, Worded};
use triline_io::puzzle::{SavedGame, id_of, link_of, parse_id, parse_link};
use wasm_bindgen::prelude::*;

use crate::convert::{game_of, indices, to_js, written};

/// A puzzle, and how far a player has come with it.
#[wasm_bindgen]
pub struct PuzzleGame(Game);

#[wasm_bindgen]
impl PuzzleGame {
    /// The puzzle of an ID.
    #[wasm_bindgen(constructor)]
    pub fn new(id: &str) -> Result<Self, JsError> {
        Ok(Self(Game::new(parse_id(id)?)))
    }

    /// The game of what follows the `#` in a link.
    #[wasm_bindgen(js_name = ofLink)]
    pub fn of_link(fragment: &str) -> Result<Self, JsError> {
        Ok(Self(parse_link(fragment)?))
    }

    /// A game that was saved.
    pub fn restore(saved: &str) -> Result<Self, JsError> {
        game_of(saved).map(Self)
    }

    /// The game, as the command line saves it.
    pub fn save(&self) -> Result<String, JsError> {
        written(|out| SavedGame::from(&self.0).write(out))
    }

    /// The puzzle's ID.
    pub fn id(&self) -> String {
        id_of(self.0.puzzle())
    }

    /// What follows the `#` in a link to it.
    pub fn link(&self, with_position: bool) -> String {
        link_of(self.0.puzzle(), with_position.then_some(self.0.position()))
    }

    /// All that is shown of it.
    #[wasm_bindgen(unchecked_return_type = "PuzzleView")]
    pub fn view(&self, #[wasm_bindgen(unchecked_param_type = "Symbols")] symbols: &str) -> Result<JsValue, JsError> {
        let (game, symbols) = (&self.0, symbols.parse::<Symbols>()?);
        let (puzzle, position) = (game.puzzle(), game.position());
        let marks = |grid: &Grid| grid.row_strings().concat();
        let sign = |sign: &Sign| json!({ "cell": sign.cells()[0].index(position.width()), "isAcross": sign.is_across(), "isSame": sign.relation() == Relation::Same });
        Ok(to_js(&json!({
            "width": position.width(),
            "height": position.height(),
            "clues": marks(puzzle.clues()),
            "position": marks(position),
            "pencil": marks(game.pencil()),
            "signs": Vec::from_iter(puzzle.signs().iter().map(sign)),
            "uniqueLines": puzzle.unique_lines(),
            "counts": Vec::from_iter(position.lines().map(|line| Colour::BOTH.map(|colour| game.count(line, colour)))),
            "broken": indices(game.broken_cells(), position.width()),
            "complaint": game.violations().first().map(|violation| violation.in_words(symbols)),
            "words": Colour::BOTH.map(|colour| symbols.word(colour)),
            "isWon": game.is_won(),
        })))
    }

    /// Takes a cell, or its pencil mark, to its next colour.
    pub fn cycle(&mut self, cell: usize, in_pencil: bool) -> Result<(), JsError> {
        let at = self.at(cell);
        Ok(if in_pencil { self.0.cycle_pencil(at) } else { self.0.cycle(at) }?)
    }

    /// Colours a cell, 0 for white and 1 for blue, or empties it.
    pub fn set(&mut self, cell: usize, colour: Option<usize>) -> Result<(), JsError> {
        Ok(self.0.set(self.at(cell), colour.and_then(|colour| Colour::BOTH.get(colour).copied()))?)
    }

    /// It returns the cell.
    pub fn undo(&mut self) -> Option<usize> {
        Some(self.0.undo()?.index(self.0.position().width()))
    }

    /// It returns the cell.
    pub fn redo(&mut self) -> Option<usize> {
        Some(self.0.redo()?.index(self.0.position().width()))
    }

    fn at(&self, cell: usize) -> Pos {
        Pos::from_index(cell, self.0.position().width())
    }
}

/// The ID of an empty grid.
#[wasm_bindgen]
pub fn blank(width: usize, height: usize) -> Result<String, JsError> {
    Ok(id_of(&Puzzle::new(Grid::empty(width, height)?)))
}

/// The same puzzle, with the rule of unique lines or without.
#[wasm_bindgen(js_name = withUniqueLines)]
pub fn with_unique_lines(id: &str, unique_lines: bool) -> Result<String, JsError> {
    Ok(id_of(&parse_id(id)?.with_unique_lines(unique_lines)))
}

/// The same puzzle, with a clue or the sign after it taken to its next value.
#[wasm_bindgen]
pub fn edit(
    id: &str,
    cell: usize,
    #[wasm_bindgen(unchecked_param_type = "Tool")] tool: &str,
) -> Result<String, JsError> {
    let puzzle = parse_id(id)?;
    let at = Pos::from_index(cell, puzzle.clues().width());
    Ok(id_of(&match tool {
        "across" => puzzle.with_next_sign(at, Pos::new(at.row, at.col + 1))?,
        "down" => puzzle.with_next_sign(at, Pos::new(at.row + 1, at.col))?,
        _ => puzzle.with_next_clue(at)?,
    }))
}
