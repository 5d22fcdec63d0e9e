//! Puzzle files. [`Reader`] detects the layout of a file, [`formats`] has a strict parser for each named format, and
//! [`write_puzzle`] writes any of them.

mod detect;
pub(crate) mod format;
pub mod formats;
mod link;
mod marks;
mod mask;
#[cfg(feature = "json")]
mod partial_count;
#[cfg(feature = "json")]
mod report;
#[cfg(feature = "json")]
mod saved;
mod writer;

pub use detect::{
    ReadOptions, Reader, Reading, Submission, is_id, read_answer, read_answers, read_position, read_reply,
};
pub use format::{Format, Obstacle};
pub use formats::assignment::push_grid;
pub use formats::id::id_of;
pub use link::{link_of, parse_link};
pub use marks::{Marks, parse_cell};
pub use mask::read_mask;
#[cfg(feature = "json")]
pub use partial_count::{read_partial_count, write_partial_count};
#[cfg(feature = "json")]
pub use report::{diagnosis_json, hint_json, puzzle_json, walkthrough_json};
#[cfg(feature = "json")]
pub use saved::SavedGame;
pub use writer::{grid_text, write_puzzle};
