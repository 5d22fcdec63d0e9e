//! No-three-in-line as text: the board, the game's transcript, and lists of pieces.

mod board;
mod game;
mod moves;
mod pieces;
#[cfg(feature = "json")]
mod saved;
#[cfg(feature = "json")]
mod tally;

pub use board::{Layout, board_text};
pub use game::play;
#[cfg(any(feature = "svg", feature = "png", feature = "pdf"))]
pub(crate) use moves::column_letter;
pub use moves::{MAX_LETTERED_SIZE, square_name};
pub use pieces::{Pieces, read_pieces};
#[cfg(feature = "json")]
pub use saved::{read_game, write_game};
#[cfg(feature = "json")]
pub use tally::{read_tally, write_tally};
