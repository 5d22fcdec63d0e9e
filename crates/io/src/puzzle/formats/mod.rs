//! The puzzle's formats, with a module for each. Its `parse` takes exactly one puzzle as
//! [`write_puzzle`](super::write_puzzle) writes it, guesses nothing and passes over nothing. For files as people really
//! save them, use [`Reader`](super::Reader).
//!
//! ```
//! use triline_io::puzzle::formats::takuzu;
//!
//! assert!(takuzu::parse("0.\n..\n").is_ok());
//! let error = takuzu::parse("0.\n.x\n").unwrap_err();
//! assert_eq!(error.to_string(), "line 2, column 2: expected `0`, `1` or `.`");
//! ```

pub mod assignment;
pub mod binoxxo;
pub mod csv;
pub(crate) mod dimacs;
pub mod id;
pub mod janko;
#[cfg(feature = "json")]
pub mod json;
pub mod line;
pub(crate) mod prompt;
pub mod puzzlekit;
pub(crate) mod size;
mod strict;
pub mod takuzu;
pub mod tango;
pub mod tango_drawn;
pub mod unruly;
