use std::fmt;

use crate::trace::Ending;

/// Why a search ended without its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    /// The timeout passed.
    Timeout,
    /// The user, an observer or a watcher stopped it.
    Interrupted,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Timeout { "out of time" } else { "interrupted" })
    }
}

impl std::error::Error for Stopped {}

impl From<Stopped> for Ending {
    fn from(stopped: Stopped) -> Self {
        if stopped == Stopped::Timeout { Self::OutOfTime } else { Self::Interrupted }
    }
}
