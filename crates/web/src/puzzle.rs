//! A puzzle in play.

use serde_json::json;
use triline_core::Pos;
use triline_core::puzzle::{Colour, Game, Grid, Puzzle, Relation, Sign, Symbols, Technique};
use triline_core::wording::{ExplanationStep, Worded, Wording};
use triline_io::puzzle::formats::id;
use triline_io::puzzle::{id_of, link_of, parse_link};
use wasm_bindgen::prelude::*;

use crate::convert::{explanation_step, game_of, indices, saved_of, to_js};

/// A puzzle, and how far a player has come with it.
#[wasm_bindgen]
pub struct PuzzleGame(Game);

#[wasm_bindgen]
impl PuzzleGame {
    /// The puzzle of an ID.
    #[wasm_bindgen(constructor)]
    pub fn new(id: &str) -> Result<Self, JsError> {
        Ok(Self(Game::new(id::parse(id)?)))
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

    /// The puzzle that teaches the rules.
    pub fn primer() -> Self {
        Self(Game::new(Puzzle::primer()))
    }

    /// What to say in that puzzle.
    #[wasm_bindgen(js_name = primerBeat, unchecked_return_type = "Beat")]
    pub fn primer_beat(&self) -> JsValue {
        to_js(&explanation_step(&ExplanationStep::of_primer(self.0.position()), self.0.position().width()))
    }

    /// The game, as the command line saves it.
    pub fn save(&self) -> Result<String, JsError> {
        saved_of(&self.0)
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
            "complaint": game.violations().first().map(|violation| violation.in_words(Wording::for_player(symbols))),
            "words": Colour::BOTH.map(|colour| symbols.word(colour)),
            "rules": Vec::from_iter(puzzle.rules().iter().map(|rule| rule.in_words(symbols))),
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

    fn at(&self, cell: usize) -> Pos {
        Pos::from_index(cell, self.0.position().width())
    }
}

/// The techniques, easiest first.
#[wasm_bindgen(unchecked_return_type = "Technique[]")]
pub fn techniques() -> JsValue {
    let describe = |technique: &Technique| json!({ "name": technique.name(), "title": technique.title(), "advice": technique.advice(), "level": technique.level().name() });
    to_js(&Technique::ALL.iter().map(describe).collect())
}
