//! A whole book.

use std::path::PathBuf;

use pyo3::prelude::*;
use triline_draw::DrawError;
use triline_io::ReadError;
use triline_jobs::book::{BookError, BookOptions, Volume};

use crate::convert::{bad_value, out_of_time};
use crate::puzzle::Puzzle;
use crate::stream::Stream;

/// The puzzles by section, the pages, the cover, the number of pages, and the warnings.
type BookFields = (Vec<Vec<Puzzle>>, Vec<u8>, Vec<u8>, usize, Vec<String>);

/// Its one result is the book.
#[pyfunction]
pub fn book(path: PathBuf, seed: Option<u64>, threads: Option<usize>, timeout: Option<f64>) -> PyResult<Stream> {
    Stream::start(threads, timeout, move |solver, outlet| {
        let mut options = BookOptions::default();
        (options.solver, options.seed) = (solver, seed);
        let volume = Volume::make(&path, &options, &|_, _| ()).map_err(|error| match &error {
            BookError::Stopped(stopped) => out_of_time(*stopped),
            BookError::File(_, ReadError::Io(cause)) => std::io::Error::new(cause.kind(), error.to_string()).into(),
            _ => bad_value(error),
        })?;
        let locks = volume.lock_files(true);
        let mut fields = fields(volume).map_err(bad_value)?;
        for (path, text) in locks {
            fields.4.extend(
                std::fs::write(&path, text).err().map(|error| format!("cannot write {}: {error}", path.display())),
            );
        }
        let _ = outlet.give(fields);
        Ok(())
    })
}

fn fields(Volume { book, puzzles, notes, .. }: Volume) -> Result<BookFields, DrawError> {
    let (mut pages, mut cover) = (Vec::new(), Vec::new());
    book.write(&mut pages)?;
    book.write_cover(&mut cover)?;
    let sections = puzzles.into_iter().map(|section| section.into_iter().map(|made| made.puzzle.into()).collect());
    Ok((sections.collect(), pages, cover, book.page_count()?, [notes, book.warnings()?].concat()))
}
