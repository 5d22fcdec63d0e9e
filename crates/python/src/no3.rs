//! No-three-in-line: pieces on a board, and the searches that start from them.

use std::ops::ControlFlow;

use pyo3::prelude::*;
use triline_core::Pos;
use triline_core::no3::{self as core, CountJob, Lines};
use triline_io::no3::{Layout, Pieces, ReadOptions, Reader, Writer};
use triline_jobs::no3::{self as jobs, Report, Setting};
use triline_solver::Symmetry;
use triline_solver::no3::{Counter, Listing, Solver, Task};

use crate::convert::{Pair, bad_value, duration, named, points, svg, unreadable, written};
use crate::run::run;
use crate::stream::Stream;

/// Pieces on a board, legal or not. The squares are laid out only when needed, since a listing has many boards.
#[pyclass(frozen, from_py_object, module = "triline._engine")]
#[derive(Clone)]
pub struct Board {
    size: usize,
    lines: Lines,
    pieces: Pieces,
}

impl Board {
    fn of(size: usize, lines: Lines, squares: &[Pos]) -> Self {
        let mut pieces = Pieces::default();
        pieces.squares = squares.iter().map(|&at| (at, 0)).collect();
        Self { size, lines, pieces }
    }

    fn empty(&self) -> PyResult<core::Board> {
        core::Board::new(self.size, self.lines).map_err(bad_value)
    }

    fn report(&self, py: Python<'_>) -> PyResult<Report> {
        let empty = self.empty()?;
        run(py, None, |options| jobs::check(empty, &self.pieces, &options))
    }

    fn start(&self, py: Python<'_>) -> PyResult<core::Board> {
        let judgement = self.report(py)?.judgement;
        match judgement.fault() {
            Some(_) => Err(bad_value(format_args!("the start is {judgement}"))),
            None => Ok(judgement.board().clone()),
        }
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(size: usize, points: Vec<Pair>, lines: &str) -> PyResult<Self> {
        let board =
            Self::of(size, named("lines", lines)?, &Vec::from_iter(points.into_iter().map(|(x, y)| Pos::new(y, x))));
        board.empty().map(|_| board)
    }

    #[getter]
    fn size(&self) -> usize {
        self.size
    }

    #[getter]
    fn lines(&self) -> &'static str {
        self.lines.name()
    }

    #[getter]
    fn points(&self) -> Vec<Pair> {
        points(&self.pieces.positions())
    }

    /// The status, text, squares at fault, and class of symmetry.
    fn check(&self, py: Python<'_>) -> PyResult<(&'static str, String, Vec<Pair>, &'static str)> {
        let report = self.report(py)?;
        Ok((report.status(), report.to_string(), points(&report.wrong_squares()), report.judgement.class().name()))
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let (mut writer, judgement) =
            (Writer::new(named("format", format)?, Layout::Compact), self.report(py)?.judgement);
        written(|out| writer.write(out, &judgement))
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        svg(self.report(py)?.figure(&jobs::title(self.size)))
    }
}

/// The boards of a text.
#[pyfunction]
pub fn read_boards(
    py: Python<'_>,
    text: &[u8],
    size: Option<usize>,
    lines: Option<&str>,
    count_from: Option<usize>,
) -> PyResult<Vec<Board>> {
    let mut setting = Setting::default();
    setting.size = size;
    setting.lines = lines.map(|lines| named("lines", lines)).transpose()?;
    let mut options = ReadOptions::default();
    options.size = size;
    options.origin = count_from;
    let mut boards = Vec::new();
    for pieces in Reader::new(text, options) {
        py.check_signals()?;
        let pieces = pieces.map_err(unreadable)?;
        let empty = setting.board_for(&pieces).map_err(bad_value)?;
        boards.push(Board { size: empty.size(), lines: empty.lines(), pieces });
    }
    Ok(boards)
}

/// Its one result is the best board, how good it is known to be, and that in words.
#[pyfunction]
pub fn best_board(
    start: &Bound<'_, Board>,
    goal: &str,
    symmetry: Option<&str>,
    seed: u64,
    memory: u64,
    threads: Option<usize>,
    timeout: Option<f64>,
) -> PyResult<Stream> {
    let mut task = Task::new(start.get().start(start.py())?);
    task.goal = named("goal", goal)?;
    task.symmetry = symmetry.map(|symmetry| named("symmetry", symmetry)).transpose()?;
    task.memory = memory;
    let timeout = duration(timeout)?;
    Stream::start(threads, None, move |mut options, outlet| {
        options.seed = seed;
        options.timeout = timeout;
        let best = Solver::new(options).solve(&task).map_err(bad_value)?;
        let board = Board::of(best.board.size(), best.board.lines(), best.board.pieces());
        let _ = outlet.give((board, best.standing.name(), best.to_string()));
        Ok(())
    })
}

/// Its one result is the count, and that of each class if those are asked for.
#[pyfunction]
pub fn count_boards(
    empty: &Board,
    symmetry: &str,
    distinct: bool,
    by_class: bool,
    threads: Option<usize>,
    timeout: Option<f64>,
) -> PyResult<Stream> {
    let mut job = CountJob::new(empty.size, empty.lines, distinct);
    job.within = named::<Symmetry>("symmetry", symmetry)?.class();
    job.by_class = by_class;
    Stream::start(threads, timeout, move |options, outlet| {
        let partial_count = Counter::new(options).count(job, None, |_| ControlFlow::Continue(())).map_err(bad_value)?;
        let classes = partial_count.by_class().into_iter().map(|(class, boards)| (class.name(), boards));
        let _ = outlet.give((partial_count.total(), Vec::from_iter(classes)));
        Ok(())
    })
}

/// Every full board that goes on from `start`.
#[pyfunction]
pub fn list_boards(
    start: &Bound<'_, Board>,
    symmetry: &str,
    distinct: bool,
    threads: Option<usize>,
    timeout: Option<f64>,
) -> PyResult<Stream> {
    let Board { size, lines, .. } = *start.get();
    let mut listing = Listing::new(start.get().start(start.py())?);
    listing.symmetry = named("symmetry", symmetry)?;
    listing.distinct = distinct;
    Stream::start(threads, timeout, move |options, outlet| {
        let give = |pieces: &[Pos]| outlet.pass(Board::of(size, lines, pieces));
        Counter::new(options).list(&listing, give).map_err(bad_value)
    })
}
