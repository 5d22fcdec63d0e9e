#![doc = include_str!("../README.md")]

mod bitmap;
mod cells;
mod glyph;
mod lattice;
mod lines;
mod patch;
#[cfg(feature = "colour-profiles")]
mod print;
mod raster;
mod recognition;
mod signs;
mod symbols;
mod tiles;
mod vote;

pub use bitmap::{Bitmap, MAX_PIXELS};
#[cfg(feature = "colour-profiles")]
pub use print::{PrintPixels, read_for_print};
pub use recognition::Sighting;
