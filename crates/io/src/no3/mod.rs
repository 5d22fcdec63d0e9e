//! No-three-in-line as text: the board, the game's transcript, and boards in every form that people keep them in.

mod audit;
mod board;
#[cfg(feature = "json")]
mod bookmark;
mod code;
mod dimacs;
mod game;
mod grid;
mod link;
mod list;
mod moves;
mod nested;
mod pieces;
mod reader;
mod reading;
#[cfg(feature = "json")]
mod report;
mod rle;
#[cfg(feature = "json")]
mod saved;
#[cfg(feature = "json")]
mod tally;
mod writer;

pub use audit::Misprint;
pub use board::{Layout, board_text};
#[cfg(feature = "json")]
pub use bookmark::{read_bookmark, write_bookmark};
pub use dimacs::write_dimacs;
pub use game::play;
pub use link::{is_link, link_of, parse_link};
pub use moves::{MAX_LETTERED_SIZE, square_name};
pub use pieces::{Pieces, ReadOptions};
pub use reader::{Reader, read_pieces};
pub use reading::Reading;
#[cfg(feature = "json")]
pub use report::{board_json, judgement_json};
#[cfg(feature = "json")]
pub use saved::{parse_game, read_game, write_game};
#[cfg(feature = "json")]
pub use tally::{read_tally, write_tally};
pub use writer::{Format, Writer};
