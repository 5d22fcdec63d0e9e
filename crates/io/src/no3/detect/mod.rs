//! Reading boards from files as people really save them. [`Reader`] guesses each board's layout and tolerates what
//! stands round it; the strict parsers are in [`formats`](super::formats).

mod grid;
mod list;
mod nested;
mod reader;
mod reading;

pub use reader::Reader;
pub use reading::Reading;
