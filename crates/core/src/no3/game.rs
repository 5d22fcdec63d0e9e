//! The placement game in play, with undo and redo. It knows nothing of keys or screens.

use super::board::Board;
use super::judgement::Fault;
use crate::Pos;

/// A board, and the moves that led to it or have been taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    /// The squares on which a piece was put, or from which one was lifted.
    history: Vec<Pos>,
    undone: Vec<Pos>,
}

impl Game {
    /// A game that goes on from `board`, whose pieces can be taken back too.
    pub fn new(board: Board) -> Self {
        Self { history: board.pieces().to_vec(), board, undone: Vec::new() }
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Puts a piece, or says why it cannot stand there.
    pub fn place(&mut self, at: Pos) -> Result<(), Fault> {
        self.board.place(at).map_err(|_| Fault::of_move(&self.board, at).unwrap_or(Fault::Outside(at)))?;
        self.record(at);
        Ok(())
    }

    /// Takes a piece off, and says whether there was one. The assignment's game has no such move.
    pub fn lift(&mut self, at: Pos) -> bool {
        let is_lifted = self.board.pieces().contains(&at) && self.toggle(at).is_some();
        if is_lifted {
            self.record(at);
        }
        is_lifted
    }

    /// Takes back the last move, and returns its square.
    pub fn undo(&mut self) -> Option<Pos> {
        let at = self.history.pop()?;
        self.toggle(at).inspect(|&at| self.undone.push(at))
    }

    /// Makes the last move that was taken back again, and returns its square.
    pub fn redo(&mut self) -> Option<Pos> {
        let at = self.undone.pop()?;
        self.toggle(at).inspect(|&at| self.history.push(at))
    }

    fn record(&mut self, at: Pos) {
        self.history.push(at);
        self.undone.clear();
    }

    /// Lifts the piece on `at` if there is one, and otherwise puts one there.
    fn toggle(&mut self, at: Pos) -> Option<Pos> {
        let others = Vec::from_iter(self.board.pieces().iter().copied().filter(|&piece| piece != at));
        if others.len() == self.board.pieces().len() {
            self.board.place(at).ok()?;
        } else {
            self.board = Board::with_pieces(self.board.size(), self.board.lines(), &others).ok()?;
        }
        Some(at)
    }

    /// Whether no square can take a piece.
    pub fn is_over(&self) -> bool {
        self.board.is_finished()
    }
}
