//! A book's lock file: the record, beside its TOML file, of the puzzles that it was last built with. A later volume
//! excludes those, whatever the seed was and however the TOML file has changed since.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use triline_core::puzzle::Puzzle;
use triline_io::ReadError;
use triline_io::puzzle::formats::id;
use triline_io::puzzle::id_of;

use super::error::{BookError, read_file};

const FORMAT: &str = "triline-book-lock";
const VERSION: u64 = 1;

/// Where the puzzles of the book at `book` are recorded: `volume-1.toml` has `volume-1.lock.json`.
pub fn lock_path(book: &Path) -> PathBuf {
    book.with_extension("lock.json")
}

/// Whether `path` has the name of a lock file.
pub fn is_lock_path(path: &Path) -> bool {
    path.to_string_lossy().ends_with(".lock.json")
}

/// The puzzles that the lock file at `path` records: its book's, and then those that the book excluded.
///
/// # Errors
///
/// If the file cannot be read, or is no lock file.
pub fn locked_puzzles(path: &Path) -> Result<Vec<Puzzle>, BookError> {
    let lock = Lock::read(path)?;
    let puzzles: Result<_, _> = lock.puzzles.iter().chain(&lock.excluded).map(|text| id::parse(text)).collect();
    puzzles.map_err(|error| BookError::File(path.into(), error))
}

#[derive(Serialize, Deserialize)]
pub(super) struct Lock {
    format: String,
    version: u64,
    /// Whether that build made the pages, and did not only list the puzzles.
    pub has_pages: bool,
    /// The IDs of the book's puzzles, and of those that it excluded.
    pub puzzles: Vec<String>,
    excluded: Vec<String>,
}

impl Lock {
    pub fn new<'a>(puzzles: impl Iterator<Item = &'a Puzzle>, excluded: &[Puzzle], has_pages: bool) -> Self {
        let (puzzles, excluded) = (puzzles.map(id_of).collect(), excluded.iter().map(id_of).collect());
        Self { format: FORMAT.into(), version: VERSION, has_pages, puzzles, excluded }
    }

    pub fn read(path: &Path) -> Result<Self, BookError> {
        read_file(path, |file| {
            let lock: Self = serde_json::from_reader(BufReader::new(file))
                .map_err(|error| ReadError::Content(format!("{error}; build that book again to renew this record")))?;
            if (lock.format.as_str(), lock.version) == (FORMAT, VERSION) {
                Ok(lock)
            } else {
                Err(ReadError::Content(format!("this release reads version {VERSION} of the format `{FORMAT}`")))
            }
        })
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("strings and numbers are JSON") + "\n"
    }
}
