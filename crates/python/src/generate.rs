//! New puzzles.

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use triline_core::puzzle::Level;
use triline_io::puzzle::read_mask;
use triline_jobs::puzzle::{self as jobs, Press, PressError};
use triline_solver::puzzle::Solutions;

use crate::convert::{Pair, bad_size, bad_value, named};
use crate::puzzle::Puzzle;
use crate::stream::Stream;

/// What Python's `generate` was asked for, as a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Order {
    shape: Option<Pair>,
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
    mask: Option<Vec<u8>>,
    needs: Option<String>,
    score: Option<Pair>,
    sort: bool,
    exclude: Vec<Puzzle>,
}

/// So many puzzles of each level in turn.
#[pyfunction]
pub fn generate(py: Python<'_>, asked: Order, threads: Option<usize>, timeout: Option<f64>) -> PyResult<Stream> {
    let mut order = jobs::Order::new(0, 0, Level::Medium);
    order.sizes = asked.shape.iter().map(|&(rows, columns)| (columns, rows)).collect();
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
    order.mask = asked
        .mask
        .map(|text| read_mask(&text[..]))
        .transpose()
        .map_err(|cause| bad_value(format_args!("mask: {cause}")))?;
    order.needs = asked.needs.map(|needs| named("needs", &needs)).transpose()?;
    order.score = asked.score;
    order.sorted = asked.sort;
    order
        .check()
        .map_err(|error| if let PressError::Size(cause) = error { bad_size(cause) } else { bad_value(error) })?;
    if order.has_unasked_signs() {
        let advice = c"givens makes tidy puzzles, which have signs too; pass signs=True, or sign_count=0 for none";
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), advice, 2)?;
    }
    Stream::start(threads, timeout, move |mut options, outlet| {
        options.seed = asked.seed;
        let mut press = Press::new(options);
        press.exclude(asked.exclude.iter().map(|puzzle| Ok::<_, PressError>(puzzle.plain()))).map_err(bad_value)?;
        let give = |made: jobs::Made| outlet.give(Puzzle::from(made.puzzle)).map_err(PressError::from);
        press.make(&order, give).map_err(bad_value)
    })
}

/// The key of a full grid, as rows of `W` and `B`.
#[pyfunction]
pub fn solution_key(rows: Vec<String>) -> PyResult<Vec<String>> {
    Ok(Solutions::key(&rows.join("\n").parse().map_err(bad_value)?).row_strings())
}
