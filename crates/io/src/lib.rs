#![doc = include_str!("../README.md")]

#[cfg(feature = "bitmaps")]
mod bitmap;
mod cnf;
mod error;
#[cfg(feature = "json")]
mod json;
pub mod no3;
#[cfg(any(feature = "svg", feature = "png", feature = "pdf"))]
pub mod picture;
pub mod puzzle;
#[cfg(feature = "bitmaps")]
mod screenshot;
mod text;

#[cfg(feature = "bitmaps")]
pub use bitmap::{Bitmap, MAX_PIXELS};
pub use error::{ReadError, Remedy, SyntaxError, WriteError};
#[cfg(feature = "bitmaps")]
pub use screenshot::Sighting;
pub use text::lines::{MAX_LINE_BYTES, decode, read_settings};
