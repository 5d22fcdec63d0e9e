#![doc = include_str!("../README.md")]

#[cfg(feature = "bitmaps")]
mod bitmap;
mod cnf;
#[cfg(feature = "cover-pictures")]
mod cover_picture;
mod error;
mod file_kind;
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
#[cfg(feature = "cover-pictures")]
pub use cover_picture::read_cover_picture;
pub use error::{ReadError, Remedy, SyntaxError, WriteError};
pub use file_kind::BinaryKind;
#[cfg(feature = "bitmaps")]
pub use screenshot::Sighting;
pub use text::lines::{MAX_LINE_BYTES, decode, read_settings};
