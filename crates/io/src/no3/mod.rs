//! No-three-in-line as text: the board, the game's transcript, and boards in every form that people keep them in.

mod audit;
#[cfg(feature = "json")]
mod checkpoint;
mod detect;
pub mod formats;
mod game;
mod link;
#[cfg(feature = "json")]
mod partial_count;
mod pieces;
#[cfg(feature = "json")]
mod report;
#[cfg(feature = "json")]
mod saved;
mod writer;

pub use audit::Misprint;
#[cfg(feature = "json")]
pub use checkpoint::{read_checkpoint, write_checkpoint};
pub use detect::{Reader, Reading};
pub use formats::board::{Layout, board_text};
pub use formats::dimacs::write_dimacs;
pub use game::play;
pub use link::{is_link, link_of, parse_link};
#[cfg(feature = "json")]
pub use partial_count::{read_partial_count, write_partial_count};
pub use pieces::{Pieces, ReadOptions};
#[cfg(feature = "json")]
pub use report::{board_json, judgement_json};
#[cfg(feature = "json")]
pub use saved::{parse_game, read_game, write_game};
pub use writer::{Format, Writer};
