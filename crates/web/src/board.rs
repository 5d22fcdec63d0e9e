//! No-three-in-line in play.

use serde_json::json;
use triline_core::Pos;
use triline_core::no3::{Board, Game, Square, square_name};
use triline_core::wording::{Worded, Wording};
use triline_io::no3::{is_link, link_of, parse_game, parse_link, write_game};
use triline_jobs::no3::Setting;
use wasm_bindgen::prelude::*;

use crate::convert::{indices, remark, to_js, written};

/// A board in play.
#[wasm_bindgen]
pub struct BoardGame(Game);

#[wasm_bindgen]
impl BoardGame {
    /// An empty board.
    #[wasm_bindgen(constructor)]
    pub fn new(size: usize, #[wasm_bindgen(unchecked_param_type = "Lines")] lines: &str) -> Result<Self, JsError> {
        Ok(Self(Game::new(Board::new(size, lines.parse()?)?)))
    }

    /// The game of what follows the `#` in a link, unless that is no link to a board.
    #[wasm_bindgen(js_name = ofLink)]
    pub fn of_link(fragment: &str) -> Result<Option<Self>, JsError> {
        let Some(pieces) = is_link(&format!("#{fragment}")).then(|| parse_link(fragment)).transpose()? else {
            return Ok(None);
        };
        let empty = Setting::default().board_for(&pieces)?;
        Ok(Some(Self(Game::new(Board::with_pieces(empty.size(), empty.lines(), &pieces.positions())?))))
    }

    /// What follows the `#` in a link to it.
    pub fn link(&self) -> String {
        link_of(self.0.board())
    }

    /// A game that was saved.
    pub fn restore(saved: &str) -> Result<Self, JsError> {
        Ok(Self(Game::new(parse_game(saved)?)))
    }

    /// The game, as the command line saves it.
    pub fn save(&self) -> Result<String, JsError> {
        written(|out| write_game(out, self.0.board()))
    }

    /// All that is shown of it.
    #[wasm_bindgen(unchecked_return_type = "BoardView")]
    pub fn view(&self) -> JsValue {
        let (board, size) = (self.0.board(), self.0.board().size());
        let mark = |square: &Square| match square {
            Square::Open => '.',
            Square::Piece => '@',
            Square::Blocked => '=',
        };
        to_js(&json!({
            "size": size,
            "lines": board.lines().name(),
            "squares": String::from_iter(board.squares().iter().map(mark)),
            "pieces": indices(board.pieces().iter().copied(), size),
            "names": Vec::from_iter((0..size * size).map(|square| square_name(Pos::from_index(square, size), size))),
            "target": 2 * size,
            "isOver": self.0.is_over(),
        }))
    }

    /// Lifts a piece or puts one, or says which others keep it off.
    #[wasm_bindgen(unchecked_return_type = "Remark | null")]
    pub fn tap(&mut self, square: usize) -> JsValue {
        let size = self.0.board().size();
        let at = Pos::from_index(square, size);
        let refusal = if self.0.lift(at) { None } else { self.0.place(at).err() };
        to_js(&json!(refusal.map(|fault| remark(
            &fault.in_words(Wording::on_board(size)),
            fault.squares().iter().copied(),
            size
        ))))
    }
}
