//! Why a book could not be made.

use std::fs::File;
use std::path::{Path, PathBuf};

use triline_io::ReadError;
use triline_solver::Stopped;

use crate::puzzle::BatchError;
use triline_solver::puzzle::GenerateError;

/// Why a book could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// This file, the book's own or one that it names, could not be read.
    #[error("{path}: {error}", path = .0.display(), error = .1)]
    File(PathBuf, ReadError),
    /// The book asks for what cannot be had. The message names the place.
    #[error("{0}")]
    Invalid(String),
    /// A puzzle ran out of time, or the work was interrupted.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl From<GenerateError> for BookError {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Stopped(stopped) => stopped.into(),
            GenerateError::Size(error @ triline_core::Error::OddSide(..)) => {
                Self::Invalid(format!("{error}; if that is meant, set `odd = true`"))
            }
            error => Self::Invalid(error.to_string()),
        }
    }
}

impl From<BatchError> for BookError {
    fn from(error: BatchError) -> Self {
        match error {
            BatchError::Generate(error) => error.into(),
            error => Self::Invalid(error.to_string()),
        }
    }
}

impl BookError {
    /// Puts a place before a message.
    pub(super) fn at(self, place: impl std::fmt::Display) -> Self {
        if let Self::Invalid(message) = self { Self::Invalid(format!("{place}: {message}")) } else { self }
    }
}

pub(super) fn read_file<T>(path: &Path, read: impl FnOnce(File) -> Result<T, ReadError>) -> Result<T, BookError> {
    File::open(path).map_err(ReadError::from).and_then(read).map_err(|error| BookError::File(path.into(), error))
}
