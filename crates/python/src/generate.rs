//! New puzzles.

use pyo3::prelude::*;
use triline_core::puzzle::Level;
use triline_jobs::puzzle::{self as jobs, Press, PressError};

use crate::convert::{Pair, bad_size, bad_value, named};
use crate::puzzle::Puzzle;
use crate::stream::Stream;

/// What Python's `generate` was asked for, as a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Order {
    shape: Pair,
    levels: Vec<String>,
    count: Option<u64>,
    seed: u64,
    unique_lines: bool,
    signs: bool,
    tidy: bool,
    givens: Option<Pair>,
    sign_count: Option<Pair>,
    symmetry: String,
    verdict: String,
    distinct: bool,
    odd: bool,
}

/// So many puzzles of each level in turn.
#[pyfunction]
pub fn generate(asked: Order, threads: Option<usize>, timeout: Option<f64>) -> PyResult<Stream> {
    let mut order = jobs::Order::new(asked.shape.1, asked.shape.0, Level::Medium);
    order.levels = asked.levels.iter().map(|level| named("level", level)).collect::<PyResult<_>>()?;
    order.count = asked.count;
    order.odd = asked.odd;
    order.distinct = asked.distinct;
    order.unique_lines = asked.unique_lines;
    order.signs = asked.signs;
    order.tidy = asked.tidy;
    order.givens = asked.givens;
    order.sign_count = asked.sign_count;
    order.symmetry = named("symmetry", &asked.symmetry)?;
    order.verdict = named("verdict", &asked.verdict)?;
    order.check_sizes().map_err(bad_size)?;
    Stream::start(threads, timeout, move |mut options, outlet| {
        options.seed = asked.seed;
        let give = |made: jobs::Made| outlet.give(Puzzle::from(made.puzzle)).map_err(PressError::from);
        Press::new(options).make(&order, give).map_err(bad_value)
    })
}
