//! Values and errors as they cross the binding.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use triline_core::{Error, Pos};
use triline_draw::{Figure, Kind, Paper, write_figures};
use triline_io::{ReadError, Suggestion};
use triline_solver::Stopped;

/// A puzzle's cell as `(row, column)`, or a board's square as `(x, y)`.
pub type Pair = (usize, usize);

pub fn cells(all: &[Pos]) -> Vec<Pair> {
    all.iter().map(|at| (at.row, at.col)).collect()
}

pub fn points(all: &[Pos]) -> Vec<Pair> {
    all.iter().map(|at| (at.col, at.row)).collect()
}

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn bad_size(cause: Error) -> PyErr {
    let advice = if matches!(cause, Error::OddSide(..)) { "; if that is meant, pass odd=True" } else { "" };
    bad_value(format_args!("{cause}{advice}"))
}

/// The value of a setting, by its name.
pub fn named<T: FromStr<Err: Display>>(argument: &str, name: &str) -> PyResult<T> {
    name.parse().map_err(|cause| bad_value(format_args!("{argument}: {cause}")))
}

pub fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    match seconds {
        Some(seconds) if seconds.is_nan() || seconds < 0.0 => Err(bad_value("timeout must be 0 seconds or more")),
        // More than a `Duration` holds is for ever.
        _ => Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())),
    }
}

pub fn out_of_time(stopped: Stopped) -> PyErr {
    PyTimeoutError::new_err(stopped.to_string())
}

pub fn unreadable(error: ReadError) -> PyErr {
    let advice = match error.suggestion() {
        Some(Suggestion::AllowOddSides) => "; if that is meant, pass odd=True".into(),
        Some(Suggestion::NameMarks) => "; pass the marks of white, blue and empty, as in marks=\"012\"".into(),
        Some(Suggestion::NameFormat([one, other])) => format!("; pass format=\"{one}\" or format=\"{other}\""),
        Some(Suggestion::NameOrigin) => "; pass count_from=0 or count_from=1".into(),
        Some(Suggestion::NameSize) => "; pass its size".into(),
        _ => String::new(),
    };
    bad_value(format_args!("{error}{advice}"))
}

/// What `write` writes.
pub fn written<E: std::fmt::Display>(write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> PyResult<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(bad_value)?;
    String::from_utf8(bytes).map_err(bad_value)
}

pub fn svg(figure: Figure) -> PyResult<String> {
    written(|out| write_figures(out, &[figure], Kind::Svg, Paper::A4))
}
