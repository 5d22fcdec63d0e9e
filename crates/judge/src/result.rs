//! How one case ended.

use std::time::Duration;

use triline_core::{Pos, named_enum};

named_enum! {
    /// How a case ended.
    pub enum Status {
        /// The output is right.
        Right = "right",
        /// It is not.
        Wrong = "wrong",
        /// The program did not start, was ended by a signal, or gave a status that means failure.
        Crashed = "crashed",
        /// It passed the limit on time.
        OutOfTime = "out-of-time",
        /// It passed the limit on output.
        TooMuchOutput = "too-much-output",
    }
}

/// What came of one case.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grading {
    /// Its place among the cases, from 0.
    pub case: usize,
    /// How it ended.
    pub status: Status,
    /// Why it is not right, as a clause for the program's author.
    pub reason: Option<String>,
    /// On the clock.
    pub time: Duration,
    /// Unless it is right: the start of what it printed, and the end of its errors.
    pub(crate) output: String,
    pub(crate) errors: String,
    /// In a game, the pieces that are placed before the first difference, and the square that differs.
    pub(crate) spot: (usize, Option<Pos>),
}

pub(crate) struct Fault {
    pub reason: String,
    /// See [`Grading`].
    pub spot: (usize, Option<Pos>),
}

pub(crate) enum Ending {
    Exited(i32),
    /// It did not start, or was ended by a signal.
    Failed(String),
    OutOfTime,
    /// It printed more than this many bytes.
    Flood(u64),
    CalledOff,
}
