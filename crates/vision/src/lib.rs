#![doc = include_str!("../README.md")]

mod bitmap;
mod borders;
mod cells;
mod contrast;
mod edges;
mod givens;
mod glyph;
mod lattice;
mod leftovers;
mod lines;
mod naming;
mod patch;
#[cfg(feature = "colour-profiles")]
mod print;
mod raster;
mod recognition;
mod ruled;
mod signs;
mod symbols;
mod tiles;
mod tilt;
mod tone;
mod unruled;
mod vote;
mod window;

pub use bitmap::{Bitmap, MAX_PIXELS};
pub use leftovers::Flaw;
#[cfg(feature = "colour-profiles")]
pub use print::{PrintPixels, read_for_print};
pub use recognition::Sighting;
