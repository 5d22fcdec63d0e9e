//! The puzzles of a file, which may be text or a screenshot.

use std::fmt::{self, Display};
use std::io::{Chain, Cursor, Read};

use triline_core::puzzle::{Grid, Puzzle, Symbols};
use triline_io::puzzle::{ReadOptions, Reader};
use triline_io::{BinaryKind, ReadError};
use triline_solver::Options;
use triline_solver::puzzle::Solver;

use super::screenshot::{Doubt, Screenshot};

/// As much as a [`Reader`] takes at a time.
const HEAD_BYTES: usize = 1 << 16;

/// A source, with the start that has been looked at put back.
type Whole<R> = Chain<Cursor<Vec<u8>>, R>;

/// A [`Reader`] that takes a PNG, JPEG or WebP too.
pub struct Puzzles<R>(Content<R>);

enum Content<R> {
    Text(Box<Reader<Whole<R>>>),
    /// With its puzzle, until that is taken.
    Picture(Box<Screenshot>, Option<Puzzle>),
}

/// Whether it is a picture. After a whole line of text it waits for no more, since its writer may wait for an answer.
fn sniff<R: Read>(mut source: R) -> Result<(bool, Whole<R>), ReadError> {
    let (mut head, mut length) = (vec![0; HEAD_BYTES], 0);
    let is_line_of_text = |head: &[u8]| head.ends_with(b"\n") && str::from_utf8(head).is_ok();
    while length < BinaryKind::HEAD_BYTES && !is_line_of_text(&head[..length]) {
        match source.read(&mut head[length..])? {
            0 => break,
            more => length += more,
        }
    }
    head.truncate(length);
    Ok((BinaryKind::of(&head).is_some_and(|kind| kind.is_picture), Cursor::new(head).chain(source)))
}

fn read_picture(source: impl Read, options: ReadOptions, solver: &Options) -> Result<Screenshot, ReadError> {
    Screenshot::read(source, options.odd, &mut Solver::new(solver.clone()))
}

impl<R: Read> Puzzles<R> {
    /// A picture is read at once, and refused unless it is [`Screenshot::trusted`]. `solver` is for that check.
    pub fn open(source: R, options: ReadOptions, solver: &Options) -> Result<Self, ReadError> {
        Self::open_with(source, options, solver, Screenshot::trusted)
    }

    /// As [`Puzzles::open`], but it also takes a picture whose only doubt is [`Doubt::BrokenRule`], which a hint names.
    pub fn open_for_hints(source: R, options: ReadOptions, solver: &Options) -> Result<Self, ReadError> {
        let accept = |shot: Screenshot| if shot.doubt == Some(Doubt::BrokenRule) { Ok(shot) } else { shot.trusted() };
        Self::open_with(source, options, solver, accept)
    }

    fn open_with(
        source: R,
        options: ReadOptions,
        solver: &Options,
        accept: fn(Screenshot) -> Result<Screenshot, ReadError>,
    ) -> Result<Self, ReadError> {
        let (is_picture, source) = sniff(source)?;
        if !is_picture {
            return Ok(Self(Content::Text(Reader::new(source, options).into())));
        }
        let screenshot = accept(read_picture(source, options, solver)?)?;
        let mut puzzle = screenshot.sighting.puzzle.clone();
        if screenshot.doubt == Some(Doubt::BrokenRule) {
            // Any of the filled cells may be a move, so none is a given.
            let mut none = puzzle.clues().clone();
            puzzle.clues().positions().for_each(|at| none[at] = None);
            puzzle = puzzle.with_clues(none);
        }
        Ok(Self(Content::Picture(screenshot.into(), Some(puzzle))))
    }

    /// See [`Reader::line`]. A picture has no lines.
    pub fn line(&self) -> Option<usize> {
        if let Content::Text(reader) = &self.0 { Some(reader.line()) } else { None }
    }

    /// See [`Reader::symbols`].
    pub fn symbols(&self) -> Symbols {
        match &self.0 {
            Content::Text(reader) => reader.symbols(),
            Content::Picture(screenshot, _) => screenshot.sighting.symbols,
        }
    }

    /// See [`Reader::reading`]. How a picture was read is always worth telling.
    pub fn reading(&self) -> Option<&dyn Display> {
        match &self.0 {
            Content::Text(reader) => Some(reader.reading()?),
            Content::Picture(screenshot, _) => Some(screenshot),
        }
    }

    /// The givens and the player's moves, in a picture.
    pub fn position_shown(&self) -> Option<&Grid> {
        if let Content::Picture(screenshot, _) = &self.0 { Some(&screenshot.sighting.position) } else { None }
    }

    /// See [`Reader::has_buffered`].
    pub fn has_buffered(&self) -> bool {
        matches!(&self.0, Content::Text(reader) if reader.has_buffered())
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Puzzle, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Content::Text(reader) => reader.next(),
            Content::Picture(_, puzzle) => puzzle.take().map(Ok),
        }
    }
}

impl<R> fmt::Debug for Puzzles<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").finish_non_exhaustive()
    }
}

/// [`triline_io::puzzle::read_position`], which takes a picture too, and then also says how that was read.
pub fn read_position(
    source: impl Read,
    options: ReadOptions,
    solver: &Options,
) -> Result<(Grid, Option<String>), ReadError> {
    match sniff(source)? {
        (true, source) => {
            let shot = read_picture(source, options, solver)?;
            // The puzzle is known from elsewhere, so the picture's own need not have one solution.
            let is_read = shot.sighting.is_sure() && shot.doubt != Some(Doubt::OddSide);
            let shot = if is_read { shot } else { shot.trusted()? };
            Ok((shot.sighting.position.clone(), Some(shot.to_string())))
        }
        (false, source) => Ok((triline_io::puzzle::read_position(source, options)?, None)),
    }
}
