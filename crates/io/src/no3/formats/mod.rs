//! The formats of a board, with a module for each. Its `parse` takes exactly one board as [`Writer`](super::Writer)
//! writes it. For files as people really save them, use [`Reader`](super::Reader).

pub mod board;
pub mod code;
pub(crate) mod dimacs;
#[cfg(feature = "json")]
pub mod json;
pub mod moves;
pub mod points;
pub mod rle;
