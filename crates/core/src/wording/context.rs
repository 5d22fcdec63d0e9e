//! The one way to put a value into words.

use crate::puzzle::{Puzzle, Symbols};

/// What a sentence may depend on, besides the value that it is about. [`Symbols`] converts into one.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Wording<'a> {
    /// What the reader calls the two colours.
    pub symbols: Symbols,
    /// The puzzle at hand, so that a sentence can tell its givens from the player's cells.
    pub puzzle: Option<&'a Puzzle>,
    /// The size of the no-three-in-line board at hand, on which the names of squares depend.
    pub board_size: usize,
    /// Whether the reader is a player who sees the board, and so needs no coordinates or technical detail.
    pub is_for_player: bool,
    /// The names of the parts of a count, in the order in which they were given.
    pub names: &'a [String],
}

impl<'a> Wording<'a> {
    /// For a sentence about `puzzle`, in `symbols`.
    pub fn about(puzzle: &'a Puzzle, symbols: Symbols) -> Self {
        Self { puzzle: Some(puzzle), symbols, ..Self::default() }
    }

    /// For a sentence about a no-three-in-line board of this size.
    pub fn on_board(board_size: usize) -> Self {
        Self { board_size, ..Self::default() }
    }

    /// For a player who sees the board, in `symbols`.
    pub fn for_player(symbols: Symbols) -> Self {
        Self { is_for_player: true, symbols, ..Self::default() }
    }

    /// For a sentence about the parts of a count, which have these `names`.
    pub fn naming(names: &'a [String]) -> Self {
        Self { names, ..Self::default() }
    }
}

impl From<Symbols> for Wording<'_> {
    fn from(symbols: Symbols) -> Self {
        Self { symbols, ..Self::default() }
    }
}

/// A value that can be put into words.
pub trait Worded {
    /// The text for this value. Implement this method, and call [`Worded::in_words`].
    fn word(&self, wording: Wording<'_>) -> String;

    /// The text for this value, from a [`Wording`] or from [`Symbols`] alone.
    fn in_words<'a>(&self, wording: impl Into<Wording<'a>>) -> String {
        self.word(wording.into())
    }
}
