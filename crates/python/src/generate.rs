//! New puzzles.

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use triline_io::puzzle::read_mask;
use triline_jobs::puzzle::{Batch, BatchError};
use triline_solver::puzzle::Solutions;
use triline_solver::puzzle::{GenerateError, Generated, Generator, Recipe};

use crate::convert::{Pair, bad_size, bad_value, named};
use crate::puzzle::Puzzle;
use crate::stream::Stream;

/// What Python's `generate` was asked for, as a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GenerateArguments {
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
    draft: Option<Puzzle>,
    needs: Option<String>,
    score: Option<Pair>,
    sort: bool,
    exclude: Vec<Puzzle>,
}

/// A stream of `count` puzzles of each level in turn.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    asked: GenerateArguments,
    threads: Option<usize>,
    timeout: Option<f64>,
) -> PyResult<Stream> {
    let mut batch = Batch::new(Recipe::of_size(0, 0));
    batch.sizes = asked.shape.iter().map(|&(rows, columns)| (columns, rows)).collect();
    batch.levels = asked.levels.iter().map(|level| named("level", level)).collect::<PyResult<_>>()?;
    batch.count = asked.count;
    batch.odd = asked.odd;
    batch.recipe.distinct = asked.distinct;
    batch.recipe.unique_lines = asked.unique_lines;
    batch.recipe.signs = asked.signs;
    batch.recipe.tidy = asked.tidy;
    batch.recipe.givens = asked.givens;
    batch.recipe.sign_count = asked.sign_count;
    batch.recipe.symmetry = named("symmetry", &asked.symmetry)?;
    batch.recipe.verdict = named("verdict", &asked.verdict)?;
    batch.recipe.mask = asked
        .mask
        .map(|text| read_mask(&text[..]))
        .transpose()
        .map_err(|cause| bad_value(format_args!("mask: {cause}")))?;
    batch.recipe.draft = asked.draft.as_ref().map(Puzzle::plain);
    batch.recipe.needs = asked.needs.map(|needs| named("needs", &needs)).transpose()?;
    batch.recipe.score = asked.score;
    batch.sorted = asked.sort;
    batch.check().map_err(|error| {
        if let BatchError::Generate(GenerateError::Size(cause)) = error { bad_size(cause) } else { bad_value(error) }
    })?;
    if batch.recipe.has_unasked_signs() {
        let advice = c"givens makes tidy puzzles, which have signs too; pass signs=True, or sign_count=0 for none";
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), advice, 2)?;
    }
    Stream::start(threads, timeout, move |mut options, outlet| {
        options.seed = asked.seed;
        let mut generator = Generator::new(options);
        generator
            .exclude(asked.exclude.iter().map(|puzzle| Ok::<_, GenerateError>(puzzle.plain())))
            .map_err(bad_value)?;
        let give = |made: Generated| {
            outlet.give(Puzzle::from(made.puzzle)).map_err(|stopped| BatchError::Generate(stopped.into()))
        };
        batch.generate(&mut generator, &|_| (), give).map_err(bad_value)
    })
}

/// The key of a full grid, as rows of `W` and `B`.
#[pyfunction]
pub fn solution_key(rows: Vec<String>) -> PyResult<Vec<String>> {
    Ok(Solutions::key(&rows.join("\n").parse().map_err(bad_value)?).row_strings())
}
