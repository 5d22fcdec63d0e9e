//! Finding where each puzzle in a file starts, and which format it is in.

use std::io::Read;

use triline_core::puzzle::{Grid, MAX_SIDE, Puzzle};

use super::block::{Block, LOOK_AHEAD, Size};
use super::row::{Row, Style};
use super::{Format, Marks, assignment, janko, line, tango, unruly};
use crate::ReadError;
use crate::lines::{Decoded, Line, Lines, MAX_SKIPPED_LINES, decoded, is_separator};

/// The most lines of text above a puzzle.
const MOST_TITLE_LINES: usize = 50;
const MOST_TITLE_CHARACTERS: usize = 200;

/// What a [`Reader`] is told about its input. Start from [`ReadOptions::default`] and set fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, where it cannot be told from the text.
    pub format: Option<Format>,
    /// The marks, where they are unusual or ambiguous.
    pub marks: Option<Marks>,
    /// Whether a side may be odd. Otherwise that is taken for a missing row or column.
    pub odd: bool,
}

/// The puzzles in a file, one at a time. It ends after its first error, and a file with no puzzle is an error.
pub struct Reader<R> {
    lines: Lines<Decoded<R>>,
    options: ReadOptions,
    /// The line where the last puzzle began; 0 before the first.
    start: usize,
    /// The lines before this one are known to hold a puzzle each.
    one_a_line_until: usize,
    /// The empty rows before this line have been looked past once, which is enough.
    margin_until: usize,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// Reads `source`, which need not be buffered.
    pub fn new(source: R, options: ReadOptions) -> Self {
        Self {
            lines: Lines::new(decoded(source)),
            options,
            start: 0,
            one_a_line_until: 0,
            margin_until: 0,
            has_ended: false,
        }
    }

    /// The line, from 1, where the last puzzle began.
    pub fn line(&self) -> usize {
        self.start
    }

    /// Whether text is at hand, so that the next puzzle is unlikely to wait on the source.
    pub fn has_buffered(&self) -> bool {
        self.lines.has_buffered()
    }

    fn read_any(&mut self) -> Result<Option<Puzzle>, ReadError> {
        if self.options.format == Some(Format::Dimacs) {
            return Err(ReadError::Content("the format `dimacs` is for output only".into()));
        }
        let (mut titles, mut stated_size) = (Vec::<Line>::new(), None);
        for _ in 0..MAX_SKIPPED_LINES {
            let Some(line) = self.lines.peek(0)?.cloned() else { return self.end(&titles) };
            if let Some(section) = janko::section(&line) {
                self.lines.skip(1);
                if section.eq_ignore_ascii_case("problem") {
                    let options = ReadOptions { format: Some(Format::Janko), ..self.options };
                    let grid = Block { lines: &mut self.lines, options: &options }.read(stated_size)?;
                    return self.finish(grid, &line, &titles).map(Some);
                } else if !section.eq_ignore_ascii_case("end") {
                    janko::skip_section(&mut self.lines, &line, &mut stated_size)?;
                }
            } else if let Some(puzzle) = self.read_from(&line, &titles)? {
                return Ok(Some(puzzle));
            } else {
                self.lines.skip(1);
                if !line.content().trim_matches(is_separator).is_empty() {
                    titles.push(Row::new(&line).line);
                }
                if titles.len() > MOST_TITLE_LINES {
                    return Err(titles[0].whole_error(format!(
                        "expected a puzzle, and found none in the {MOST_TITLE_LINES} lines of text from here"
                    )));
                }
            }
        }
        Err(ReadError::Content(format!("expected a puzzle, and found none in {MAX_SKIPPED_LINES} lines")))
    }

    fn end(&self, titles: &[Line]) -> Result<Option<Puzzle>, ReadError> {
        match titles.first() {
            None if self.start > 0 => Ok(None),
            None => Err(ReadError::Content("the input is empty: it holds no puzzle".into())),
            Some(line) => Err(line.whole_error(
                "expected a size line or a row of marks, and no puzzle follows this text; start a comment with `#`, or name unusual marks with --marks",
            )),
        }
    }

    /// The puzzle that starts at `line`, unless that is a title or is empty.
    fn read_from(&mut self, line: &Line, titles: &[Line]) -> Result<Option<Puzzle>, ReadError> {
        let (format, is_empty) = (self.options.format, line.content().trim().is_empty());
        if line.text.trim_start().starts_with('{') || (format == Some(Format::Json) && !is_empty) {
            self.start = line.number;
            #[cfg(feature = "json")]
            return super::json::read(&mut self.lines).map(Some);
            #[cfg(not(feature = "json"))]
            return Err(line.whole_error("reading JSON needs the feature `json`"));
        }
        if unruly::is_id(line) || (format == Some(Format::Unruly) && !is_empty) {
            self.lines.skip(1);
            return self.accept(unruly::read(line)?, line, titles).map(Some);
        }
        if tango::is_signs(line) {
            return Err(line.whole_error("signs must come straight after their grid, with no empty line between"));
        }
        if !is_empty && self.is_one_a_line(line)? {
            self.lines.skip(1);
            return self.accept(Puzzle::new(line::read(line, self.options.marks)?), line, titles).map(Some);
        }
        let row = Row::new(line);
        let size = if self.is_size(&row)? {
            self.lines.skip(1);
            Some(Size::read(&row)?)
        } else if self.starts_grid(&row)? {
            None
        } else {
            return Ok(None);
        };
        let grid = Block { lines: &mut self.lines, options: &self.options }.read(size)?;
        self.finish(grid, line, titles).map(Some)
    }

    fn finish(&mut self, grid: Grid, start: &Line, titles: &[Line]) -> Result<Puzzle, ReadError> {
        let puzzle = tango::read_signs(&mut self.lines, Puzzle::new(grid))?;
        self.accept(puzzle, start, titles)
    }

    fn accept(&mut self, puzzle: Puzzle, start: &Line, titles: &[Line]) -> Result<Puzzle, ReadError> {
        let (width, height) = (puzzle.clues().width(), puzzle.clues().height());
        if !self.options.odd && (width % 2 == 1 || height % 2 == 1) {
            return Err(start.whole_error(format!(
                "this grid has {height} rows and {width} columns, and an odd side cannot be balanced; if it is meant, pass --odd"
            )));
        }
        self.start = start.number;
        let title = titles.first().map(|line| {
            line.text.trim_matches(|c: char| c != '"' && is_separator(c)).chars().take(MOST_TITLE_CHARACTERS).collect()
        });
        Ok(puzzle.with_title(title))
    }

    /// The next line, from `index` on, that has a mark.
    fn next_marked_row(&mut self, index: usize) -> Result<Option<Row>, ReadError> {
        for index in index..LOOK_AHEAD {
            match self.lines.peek(index)?.map(Row::new) {
                Some(row) if row.is_blank() => {}
                row => return Ok(row),
            }
        }
        Ok(None)
    }

    /// `10` is a size above rows of ten, and a row above rows of two.
    fn is_size(&mut self, row: &Row) -> Result<bool, ReadError> {
        let Some(numbers) = row.numbers() else { return Ok(false) };
        if row.is_size(Some(row.marks.len())) || (row.style == Style::Spaced && numbers == ["2", "2"]) {
            return Ok(true);
        }
        let below = self.lines.peek(1)?.map(Row::new).filter(|below| !below.marks.is_empty());
        let below = if below.is_some() { below } else { self.next_marked_row(1)? };
        Ok(row.is_size(below.map(|below| below.marks.len())))
    }

    fn starts_grid(&mut self, row: &Row) -> Result<bool, ReadError> {
        if !row.is_blank() || row.style == Style::Framed {
            return Ok(row.looks_like_cells(self.options.marks));
        }
        let has_sheet_below =
            row.style == Style::Sheet && self.lines.peek(1)?.is_some_and(|below| Row::new(below).style == Style::Sheet);
        if !has_sheet_below || row.line.number < self.margin_until {
            return Ok(false);
        }
        // The empty row of a sheet starts a grid only if one goes on below it, or if it is all that the file has.
        let below = self.next_marked_row(1)?;
        self.margin_until = below.as_ref().map_or(row.line.number + LOOK_AHEAD, |below| below.line.number);
        Ok(below.map_or(self.start == 0 && !row.line.text.trim().is_empty(), |below| {
            below.style == Style::Sheet
                && below.looks_like_cells(self.options.marks)
                && !below.is_size(Some(row.marks.len()))
        }))
    }

    /// Whether `first` is a whole puzzle. Sixteen lines of sixteen marks may be one puzzle or sixteen.
    fn is_one_a_line(&mut self, first: &Line) -> Result<bool, ReadError> {
        if self.options.format.is_some() || first.number < self.one_a_line_until {
            let is_known = self.options.format.is_none_or(|format| format == Format::Line);
            self.one_a_line_until = self.one_a_line_until.max(first.number + 2);
            return Ok(is_known);
        }
        let marks = self.options.marks;
        let Some(shape @ (cells, has_solution)) = line::shape(first, marks) else { return Ok(false) };
        let mut run: Vec<Line> = Vec::new();
        while !has_solution && cells <= MAX_SIDE && run.len() <= cells {
            let is_alike = |line: &&Line| {
                line::shape(line, marks) == Some(shape)
                    || (Row::new(line).marks.len() == cells && !line.content().is_empty())
            };
            let Some(line) = self.lines.peek(run.len())?.filter(is_alike) else { break };
            run.push(line.clone());
        }
        let is_sound = |grid: &Grid| Puzzle::new(grid.clone()).violations(grid).is_empty();
        let Ok(puzzles) = run.iter().map(|line| line::read(line, marks)).collect::<Result<Vec<Grid>, _>>() else {
            return Ok(run.len() != cells);
        };
        // Where only one reading keeps the rules, that is the one.
        let as_rows = Grid::from_cells(cells, run.len(), puzzles.iter().flat_map(Grid::cells).copied().collect());
        let are_rows = as_rows.is_ok_and(|grid| is_sound(&grid));
        let are_puzzles = puzzles.iter().all(is_sound);
        if run.len() == cells && are_rows == are_puzzles {
            return Err(first.whole_error(format!(
                "these {cells} lines may be one puzzle or {cells}; pass --format takuzu for one, or --format line for one a line"
            )));
        }
        let is_one_a_line = are_puzzles || !are_rows;
        if is_one_a_line && run.len() > 1 {
            self.one_a_line_until = first.number + run.len();
        }
        Ok(is_one_a_line)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        if matches!((self.options.format, self.options.marks), (None | Some(Format::Assignment), None))
            && let Some((grid, line_before)) = self.lines.take_raw(assignment::read_exact)
        {
            self.start = line_before + 1;
            return Some(Ok(Puzzle::new(grid)));
        }
        let next = self.read_any().transpose();
        self.has_ended = !matches!(next, Some(Ok(_)));
        next
    }
}
