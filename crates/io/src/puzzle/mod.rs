//! Puzzle files: [`Reader`] takes any of the formats, and [`write_puzzle`] gives any.

mod answers;
mod assignment;
mod block;
mod dimacs;
mod drawn;
pub(crate) mod format;
mod id;
mod interlude;
mod janko;
#[cfg(feature = "json")]
mod json;
mod layout;
mod line;
mod link;
mod marks;
mod mask;
mod nested;
mod options;
mod prompt;
mod reader;
mod reading;
mod reply;
#[cfg(feature = "json")]
mod report;
#[cfg(feature = "json")]
mod saved;
mod sheet;
mod size;
mod spaces;
#[cfg(feature = "json")]
mod tally;
mod tango;
mod task;
mod unruly;
mod writer;

pub use answers::{Submission, read_answer, read_answers};
pub use assignment::push_grid;
pub use format::{Format, Obstacle};
pub use id::{id_of, parse_id};
pub use layout::is_id;
pub use link::{link_of, parse_link};
pub use marks::{Marks, parse_cell};
pub use mask::read_mask;
pub use options::ReadOptions;
pub use reader::{Reader, read_position};
pub use reading::Reading;
pub use reply::read_reply;
#[cfg(feature = "json")]
pub use report::{diagnosis_json, hint_json, puzzle_json};
#[cfg(feature = "json")]
pub use saved::SavedGame;
#[cfg(feature = "json")]
pub use tally::{read_tally, write_tally};
pub use writer::{grid_text, write_puzzle};
