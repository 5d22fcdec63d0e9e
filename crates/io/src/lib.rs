#![doc = include_str!("../README.md")]

mod cnf;
mod error;
mod file_kind;
#[cfg(feature = "json")]
mod json;
pub mod no3;
pub mod puzzle;
mod text;

pub use error::{ReadError, Suggestion, SyntaxError, WriteError};
pub use file_kind::BinaryKind;
pub use text::lines::{MAX_LINE_BYTES, decode, read_settings};
