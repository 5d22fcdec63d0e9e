#![doc = include_str!("../README.md")]

mod error;
#[cfg(feature = "json")]
mod json;
mod lines;
pub mod no3;
#[cfg(any(feature = "svg", feature = "png", feature = "pdf"))]
pub mod picture;
pub mod puzzle;

pub use error::{ReadError, SyntaxError, WriteError};
pub use lines::{MAX_LINE_BYTES, decode};
