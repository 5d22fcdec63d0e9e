//! A puzzle, and the questions about it.

use std::sync::Arc;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use triline_core::puzzle::{Answer, Flaw, Grid, Hint, Relation, Sign, Symbols};
use triline_core::wording::{Worded, Wording};
use triline_core::{Error, Pos, puzzle as core};
use triline_draw::Figure;
use triline_io::puzzle::{ReadOptions, id_of, parse_cell, read_answer, read_reply, write_puzzle};
use triline_jobs::puzzle::{self as jobs, HintDetails, Puzzles, Screenshot};
use triline_solver::Stopped;
use triline_solver::puzzle::{CountError, Solver, ask_each as ask_solvers};

use crate::convert::{Pair, bad_size, bad_value, cells, duration, named, out_of_time, svg, unreadable, written};
use crate::run::run;
use crate::search::Search;
use crate::setting::{DiagnosisFields, WalkthroughFields};
use crate::stream::Stream;

type Rows = Vec<String>;
/// The status, text, cells and evidence; and of a step, its colour, technique and level.
pub type HintFields = (&'static str, String, Vec<Pair>, Vec<Pair>, Option<(String, &'static str, &'static str)>);
/// The kind of flaw and its reason, if the answer has one; and the score.
type MarkFields = (Option<(&'static str, String)>, f64);
pub type SignFields = (Pair, char, Pair);

/// Clues, signs and rules.
#[pyclass(frozen, from_py_object, module = "triline._engine")]
#[derive(Clone)]
pub struct Puzzle(Arc<core::Puzzle>);

impl From<core::Puzzle> for Puzzle {
    fn from(puzzle: core::Puzzle) -> Self {
        Self(Arc::new(puzzle))
    }
}

impl Puzzle {
    pub fn plain(&self) -> core::Puzzle {
        self.0.as_ref().clone()
    }
}

fn grid_of(rows: &[String]) -> PyResult<Grid> {
    rows.join("\n").parse().map_err(bad_value)
}

pub fn sign_fields(signs: &[Sign]) -> Vec<SignFields> {
    let fields = |sign: &Sign| {
        let [a, b] = sign.cells();
        ((a.row, a.col), sign.relation().symbol(), (b.row, b.col))
    };
    signs.iter().map(fields).collect()
}

fn mark_fields(
    solver: &mut Solver,
    puzzle: &core::Puzzle,
    answer: &Answer,
    flaw: Option<Flaw>,
) -> Result<MarkFields, Stopped> {
    let score = jobs::credit(solver, puzzle, answer, flaw.as_ref())?;
    Ok((flaw.map(|flaw| (flaw.kind(), flaw.to_string())), score))
}

pub fn hint_fields(
    HintDetails { hint, cells: marked, .. }: &HintDetails,
    puzzle: &core::Puzzle,
    symbols: Symbols,
) -> HintFields {
    let step = if let Hint::Step(step) = hint { Some(step) } else { None };
    (
        hint.status(),
        hint.in_words(Wording::about(puzzle, symbols)),
        cells(marked),
        step.map_or(Vec::new(), |step| cells(&step.evidence)),
        step.map(|step| (step.colour.to_string(), step.technique().name(), step.technique().level().name())),
    )
}

#[pymethods]
impl Puzzle {
    /// From rows of `W`, `B` and `-`.
    #[new]
    fn new(
        rows: Rows,
        signs: Vec<(Pair, bool, Pair)>,
        unique_lines: bool,
        title: Option<String>,
        odd: bool,
    ) -> PyResult<Self> {
        let clues = grid_of(&rows)?;
        if !odd {
            Grid::check_even_sides(clues.width(), clues.height()).map_err(bad_size)?;
        }
        let sign = |(a, is_same, b): (Pair, bool, Pair)| {
            let relation = if is_same { Relation::Same } else { Relation::Different };
            Sign::new(Pos::new(a.0, a.1), relation, Pos::new(b.0, b.1))
        };
        let signs: Result<Vec<Sign>, Error> = signs.into_iter().map(sign).collect();
        let puzzle = signs.and_then(|signs| core::Puzzle::new(clues).with_signs(signs));
        let puzzle = puzzle.map_err(|cause| bad_value(format_args!("signs: {cause} (r1c1 is the cell (0, 0))")))?;
        Ok(puzzle.with_unique_lines(unique_lines).with_title(title).into())
    }

    #[getter]
    fn rows(&self) -> Rows {
        self.0.clues().row_strings()
    }

    #[getter]
    fn signs(&self) -> Vec<SignFields> {
        sign_fields(self.0.signs())
    }

    #[getter]
    fn unique_lines(&self) -> bool {
        self.0.unique_lines()
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    #[getter]
    fn has_odd_side(&self) -> bool {
        Grid::check_even_sides(self.0.clues().width(), self.0.clues().height()).is_err()
    }

    #[getter]
    fn id(&self) -> String {
        id_of(&self.0)
    }

    fn write(&self, format: &str) -> PyResult<String> {
        let format = named("format", format)?;
        written(|out| write_puzzle(out, &self.0, format))
    }

    /// The clues or, with them, a position.
    fn svg(&self, position: Option<Rows>, symbols: &str) -> PyResult<String> {
        let title = self.0.title().unwrap_or("3-In-A-Row");
        let figure = match position {
            Some(rows) => Figure::position(title, &self.0, &grid_of(&rows)?),
            None => Figure::puzzle(title, &self.0),
        };
        svg(figure.with_symbols(named("symbols", symbols)?))
    }

    fn solve(&self, py: Python<'_>, search: Option<Search>, timeout: Option<f64>) -> PyResult<Option<Rows>> {
        let solve = |options| Search::with_solver(search.as_ref(), &self.0, options, |solver| solver.solve(&self.0));
        Ok(run(py, timeout, solve)?.map(|grid| grid.row_strings()))
    }

    fn check(&self, py: Python<'_>, search: Option<Search>, timeout: Option<f64>) -> PyResult<&'static str> {
        let check =
            |options| Search::with_solver(search.as_ref(), &self.0, options, |solver| jobs::check(solver, &self.0));
        run(py, timeout, check).map(|report| report.word())
    }

    fn grade(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<&'static str> {
        run(py, timeout, |options| jobs::grade(&mut Solver::new(options), &self.0)).map(|report| report.word())
    }

    fn score(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<Option<u32>> {
        run(py, timeout, |options| jobs::score(&mut Solver::new(options), &self.0)).map(|report| report.score)
    }

    fn explain(&self, py: Python<'_>, symbols: &str, timeout: Option<f64>) -> PyResult<DiagnosisFields> {
        let diagnosis = run(py, timeout, |options| Solver::new(options).diagnose(&self.0))?;
        DiagnosisFields::of(&diagnosis, &self.0, named("symbols", symbols)?)
    }

    fn walkthrough(&self, py: Python<'_>, symbols: &str, timeout: Option<f64>) -> PyResult<WalkthroughFields> {
        let walkthrough = run(py, timeout, |options| Ok(Solver::new(options).walkthrough(&self.0)))?;
        WalkthroughFields::of(&walkthrough, &self.0, named("symbols", symbols)?)
    }

    fn mark(
        &self,
        py: Python<'_>,
        answer: &[u8],
        strict: bool,
        reply: bool,
        timeout: Option<f64>,
    ) -> PyResult<MarkFields> {
        run(py, timeout, |options| {
            let answer = if reply { read_reply(answer, &self.0) } else { read_answer(answer, ReadOptions::default()) };
            let mut solver = Solver::new(options);
            let flaw = jobs::mark(&mut solver, &self.0, &answer, strict)?;
            mark_fields(&mut solver, &self.0, &answer.answer, flaw)
        })
    }

    /// The same for rows of `W`, `B` and `-`, for the claim that there is no solution, or for why it is no grid.
    fn mark_grid(
        &self,
        py: Python<'_>,
        rows: Option<Rows>,
        unreadable: Option<String>,
        timeout: Option<f64>,
    ) -> PyResult<MarkFields> {
        let answer = match (rows.map(|rows| rows.join("\n").parse::<Grid>()), unreadable) {
            (_, Some(cause)) => Answer::Unreadable(cause),
            (Some(Err(cause)), _) => Answer::Unreadable(cause.to_string()),
            (Some(Ok(grid)), _) => Answer::Grid(grid),
            (None, _) => Answer::NoSolution,
        };
        run(py, timeout, |options| {
            let mut solver = Solver::new(options);
            let flaw = solver.mark(&self.0, &answer)?;
            mark_fields(&mut solver, &self.0, &answer, flaw)
        })
    }

    /// Its one result is the count, in bytes from the least.
    fn count(
        &self,
        search: Option<Search>,
        memory: u64,
        threads: Option<usize>,
        timeout: Option<f64>,
    ) -> PyResult<Stream> {
        let puzzle = Arc::clone(&self.0);
        Stream::start(threads, timeout, move |options, outlet| {
            let count = Search::with_solver(search.as_ref(), &puzzle, options, |solver| solver.count(&puzzle, memory));
            let count = count.map_err(|error| match error {
                CountError::Stopped(stopped) => out_of_time(stopped),
                _ => PyMemoryError::new_err(error.to_string()),
            })?;
            let _ = outlet.give(count.to_bytes_le());
            Ok(())
        })
    }

    fn solutions(&self, timeout: Option<f64>) -> PyResult<Stream> {
        let puzzle = Arc::clone(&self.0);
        Stream::start(Some(1), timeout, move |options, outlet| {
            Solver::new(options).for_each(&puzzle, |grid| outlet.pass(grid.row_strings())).map_err(out_of_time)
        })
    }

    /// Every step, and then how it ended.
    fn hints(&self, position: Option<Rows>, symbols: &str, timeout: Option<f64>) -> PyResult<Stream> {
        let (puzzle, symbols) = (Arc::clone(&self.0), named("symbols", symbols)?);
        let position = position.map_or_else(|| Ok(puzzle.clues().clone()), |rows| grid_of(&rows))?;
        Stream::start(Some(1), timeout, move |options, outlet| {
            let give = |details: HintDetails| outlet.pass(hint_fields(&details, &puzzle, symbols));
            Solver::new(options)
                .for_each_hint(&puzzle, &position, |hint| give(jobs::HintDetails::of(hint, &puzzle, &position)))
                .map_err(out_of_time)
        })
    }
}

/// `W`, `B` or `-` for a string, a number or `None`, unless it is no cell.
#[pyfunction]
pub fn mark_of(cell: &Bound<'_, PyAny>) -> Option<char> {
    let as_text = |number: f64| if number.is_nan() { String::new() } else { (number + 0.0).to_string() };
    let text = if cell.is_none() { Ok(String::new()) } else { cell.extract().or_else(|_| cell.extract().map(as_text)) };
    Some(parse_cell(&text.ok()?)?.map_or('-', |colour| Symbols::Colours.mark(colour)))
}

/// The puzzles of a text.
#[pyfunction]
pub fn read_puzzles(
    py: Python<'_>,
    text: &[u8],
    format: Option<&str>,
    marks: Option<&str>,
    odd: bool,
    unique_lines: Option<bool>,
) -> PyResult<Vec<Puzzle>> {
    let mut options = ReadOptions::default();
    options.format = format.map(|format| named("format", format)).transpose()?;
    options.marks = marks.map(|marks| named("marks", marks)).transpose()?;
    options.odd = odd;
    let take = |read: Result<core::Puzzle, _>| {
        py.check_signals()?;
        let puzzle = read.map_err(unreadable)?;
        let unique_lines = unique_lines.unwrap_or(puzzle.unique_lines());
        Ok(puzzle.with_unique_lines(unique_lines).into())
    };
    Puzzles::open(text, options, &Default::default()).map_err(unreadable)?.map(take).collect()
}

/// The puzzle, the position, the symbols, what was read, the doubt, and the doubtful cells and signs.
type ScreenshotFields = (Puzzle, Rows, &'static str, String, Option<String>, Vec<Pair>, Vec<(Pair, Pair)>);

/// What a picture shows. Unless it is to `trust` any reading, one with a doubt is refused.
#[pyfunction]
pub fn read_screenshot(py: Python<'_>, picture: &[u8], odd: bool, trust: bool) -> PyResult<ScreenshotFields> {
    let read = run(py, None, |options| Ok(Screenshot::read(picture, odd, &mut Solver::new(options))))?;
    let shot = if trust { read } else { read.and_then(Screenshot::trusted) }.map_err(unreadable)?;
    let (text, doubt, seen) = (shot.to_string(), shot.cause(), shot.sighting);
    let signs = seen.doubtful_signs.iter().map(|[a, b]| ((a.row, a.col), (b.row, b.col))).collect();
    Ok((
        seen.puzzle.into(),
        seen.position.row_strings(),
        seen.symbols.name(),
        text,
        doubt,
        cells(&seen.doubtful_cells),
        signs,
    ))
}

/// Its one result is the list of answers to `check`, `grade` or `solve`, with `unknown` for any that ran out of time.
#[pyfunction]
pub fn ask_each(
    question: String,
    puzzles: Vec<Puzzle>,
    threads: Option<usize>,
    timeout: Option<f64>,
) -> PyResult<Stream> {
    let timeout = duration(timeout)?;
    Stream::start(threads, None, move |mut options, outlet| {
        options.timeout = timeout;
        let ask = |solver: &mut Solver, Puzzle(puzzle): &Puzzle| -> Result<String, Stopped> {
            Ok(match &*question {
                "check" => jobs::check(solver, puzzle)?.word().into(),
                "grade" => jobs::grade(solver, puzzle)?.word().into(),
                _ => solver.solve(puzzle)?.map(|grid| grid.to_string()).unwrap_or_default(),
            })
        };
        let answers = ask_solvers(&puzzles, &options, ask).into_iter();
        let _ = outlet.give(Vec::from_iter(answers.map(|answer| answer.unwrap_or_else(|_| "unknown".into()))));
        Ok(())
    })
}
