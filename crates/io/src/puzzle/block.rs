//! The formats that are rows of marks: where the rows end, what their marks mean, and the grid that they make.

use std::io::Read;

use triline_core::puzzle::{Grid, MAX_SIDE, MIN_SIDE, Puzzle};

use super::marks::{BLANK, is_empty_mark};
use super::row::{Row, Style};
use super::{Format, Marks, ReadOptions, assignment, binoxxo, csv, janko, puzzlekit, takuzu, tango, unruly};
use crate::ReadError;
use crate::lines::{Line, Lines};

/// How far to look for the rest of a grid: room for an empty line and a comment after every row.
pub(super) const LOOK_AHEAD: usize = 3 * MAX_SIDE;

pub(super) struct Size {
    pub rows: usize,
    pub columns: usize,
    pub line: Line,
}

impl Size {
    pub fn read(row: &Row) -> Result<Self, ReadError> {
        let numbers = row.numbers().unwrap_or_default();
        let sides = numbers.iter().map(|number| read_side(&row.line, number)).collect::<Result<Vec<_>, _>>()?;
        let (first, last) = (sides[0], sides[sides.len() - 1]);
        // `WxH` is width first wherever this program meets it.
        let (rows, columns) = if row.line.content().contains(['x', 'X', '×']) { (last, first) } else { (first, last) };
        Ok(Self { rows, columns, line: row.line.clone() })
    }
}

/// `digits` is a slice of the line.
pub(super) fn read_side(line: &Line, digits: &str) -> Result<usize, ReadError> {
    let side = digits.parse().ok().filter(|side| (MIN_SIDE..=MAX_SIDE).contains(side));
    side.ok_or_else(|| {
        line.error_at(
            digits,
            format!("a size of {digits:.40} is outside the limits: a side is {MIN_SIDE} to {MAX_SIDE} cells"),
        )
    })
}

pub(super) struct Block<'a, R> {
    pub lines: &'a mut Lines<R>,
    pub options: &'a ReadOptions,
}

/// What a line is to a grid that is being read.
enum Next {
    Row(Row),
    Comment,
    Empty,
    /// Something else begins, or the input ends.
    End,
}

impl<R: Read> Block<'_, R> {
    /// Reads the rows that come next.
    pub fn read(&mut self, size: Option<Size>) -> Result<Grid, ReadError> {
        let rows = match &size {
            Some(size) => self.sized_rows(size)?,
            None => self.bare_rows()?,
        };
        let marks = self.marks(&rows, size.as_ref())?;
        let mut cells = Vec::new();
        for row in &rows {
            for &(mark, offset) in &row.marks {
                cells.push(marks.read(mark).ok_or_else(|| row.line.error(offset, marks.complaint(mark)))?);
            }
        }
        let grid = Grid::from_cells(rows[0].marks.len(), rows.len(), cells)
            .map_err(|error| rows[0].line.whole_error(error.to_string()))?;
        let is_guessed = marks == puzzlekit::MARKS && self.options.format.is_none() && self.options.marks.is_none();
        if is_guessed && grid.is_full() && !Puzzle::new(grid.clone()).is_solved_by(&grid) {
            return Err(rows[0].line.whole_error(format!(
                "the digits 1 and 2 fill this grid, so one of them may mean empty; {DIGIT_ADVICE}"
            )));
        }
        Ok(grid)
    }

    fn classify(&mut self, index: usize, width: Option<usize>, style: Option<Style>) -> Result<Next, ReadError> {
        let Some(line) = self.lines.peek(index)? else { return Ok(Next::End) };
        if line.text.trim_start().starts_with('#') {
            return Ok(Next::Comment);
        }
        if janko::section(line).is_some()
            || tango::is_signs(line)
            || unruly::is_id(line)
            || line.text.trim_start().starts_with('{')
        {
            return Ok(Next::End);
        }
        let row = Row::new(line);
        let is_tab_row = row.style == Style::Sheet
            && style.is_none_or(|style| style == Style::Sheet)
            && width.is_none_or(|width| row.marks.len() >= width);
        Ok(if line.content().trim().is_empty() && !is_tab_row {
            Next::Empty
        } else if row.is_size(width)
            && (row.style != Style::Sheet || row.marks.len() < width.unwrap_or(0) || row.is_size(Some(row.marks.len())))
        {
            Next::End
        } else {
            Next::Row(row)
        })
    }

    fn sized_rows(&mut self, size: &Size) -> Result<Vec<Row>, ReadError> {
        let (mut rows, mut index) = (Vec::<Row>::new(), 0);
        while rows.len() < size.rows {
            let next = if index < LOOK_AHEAD {
                self.classify(index, Some(size.columns), rows.first().map(|row| row.style))?
            } else {
                Next::End
            };
            index += 1;
            match next {
                Next::Row(mut row) => {
                    while row.style == Style::Sheet
                        && row.marks.len() > size.columns
                        && row.marks[row.marks.len() - 1].0 == BLANK
                    {
                        row.marks.pop();
                    }
                    check_length(&row, size.columns, &format!("the size on line {} asks for", size.line.number))?;
                    rows.push(row);
                }
                Next::Comment | Next::Empty => {}
                Next::End => {
                    let message =
                        format!("a row is missing: this size asks for {} rows, and {} follow", size.rows, rows.len());
                    return Err(size.line.whole_error(message));
                }
            }
        }
        self.lines.skip(index);
        match self.classify(0, Some(size.columns), Some(rows[0].style))? {
            Next::Row(row) if !row.is_blank() && row.looks_like_cells(self.options.marks) && !row.is_size(None) => {
                Err(row.line.whole_error(format!(
                    "this row is one too many: the size on line {} asks for {}",
                    size.line.number, size.rows
                )))
            }
            _ => Ok(rows),
        }
    }

    fn bare_rows(&mut self) -> Result<Vec<Row>, ReadError> {
        let (mut rows, mut end) = self.run_of_rows(0, None)?;
        let Some(first) = rows.first().cloned() else {
            return Err(ReadError::Content("expected the rows of a puzzle, and found none".into()));
        };
        let width = first.marks.len();
        if width > MAX_SIDE {
            return Err(first.line.whole_error(format!("this row is longer than the limit of {MAX_SIDE} cells")));
        }
        for row in &rows {
            check_length(row, width, &format!("line {} has", first.line.number))?;
        }
        if let Some((rest, rest_end)) = self.rest_of_square(&first, rows.len(), end)? {
            // There is no other reading if the rows so far could not be a puzzle.
            if rows.len() == 1 || (rows.len() % 2 == 1 && !self.options.odd) {
                rows.extend(rest);
                end = rest_end;
            } else if self.options.format.is_none() {
                return Err(rest[0].line.whole_error(
                    "the empty line above may end a puzzle or stand inside one; remove it, or put a size line (`N` or `ROWS COLUMNS`) above each puzzle",
                ));
            }
        }
        self.lines.skip(end);
        if rows.iter().all(|row| row.style == Style::Sheet) {
            csv::trim_margins(&mut rows, self.options.odd)?;
        }
        if rows.len() == 1 {
            let message =
                format!("this line has {width} marks, which fill no square grid, and no other row follows it");
            return Err(first.line.whole_error(message));
        }
        Ok(rows)
    }

    /// The rows from `index` to the next empty line or other matter, and the index after them.
    fn run_of_rows(&mut self, mut index: usize, like: Option<&Row>) -> Result<(Vec<Row>, usize), ReadError> {
        let mut rows: Vec<Row> = Vec::new();
        while index < LOOK_AHEAD {
            let first = like.or(rows.first());
            let own_width = self.lines.peek(index)?.filter(|_| first.is_none()).map(|line| Row::new(line).marks.len());
            let width = first.map(|row| row.marks.len()).or(own_width);
            match self.classify(index, width, first.map(|row| row.style))? {
                Next::Row(row)
                    if row.looks_like_cells(self.options.marks)
                        || (row.style != Style::Sheet && Some(row.marks.len()) == width && !rows.is_empty())
                        || row.marks.len() == 1 =>
                {
                    rows.push(row)
                }
                Next::Comment => {}
                _ => break,
            }
            if rows.len() > MAX_SIDE {
                return Err(rows[0].line.whole_error(format!("this grid has more rows than the limit of {MAX_SIDE}")));
            }
            index += 1;
        }
        Ok((rows, index))
    }

    /// The rows past empty lines that would make `held` rows a square, and the index after them.
    fn rest_of_square(
        &mut self,
        first: &Row,
        held: usize,
        mut index: usize,
    ) -> Result<Option<(Vec<Row>, usize)>, ReadError> {
        let (width, mut rest) = (first.marks.len(), Vec::new());
        while held + rest.len() < width && index < LOOK_AHEAD {
            if !matches!(self.classify(index, Some(width), Some(first.style))?, Next::Empty) {
                return Ok(None);
            }
            let (rows, end) = self.run_of_rows(index + 1, Some(first))?;
            rest.extend(rows);
            index = end;
        }
        let is_square =
            !rest.is_empty() && held + rest.len() == width && rest.iter().all(|row| row.marks.len() == width);
        Ok(is_square.then_some((rest, index)))
    }

    fn marks(&self, rows: &[Row], size: Option<&Size>) -> Result<Marks, ReadError> {
        match (self.options.marks, self.options.format) {
            (Some(marks), _) => return Ok(marks),
            (_, Some(Format::Assignment)) => return Ok(assignment::MARKS),
            (_, Some(Format::Takuzu)) => return Ok(takuzu::MARKS),
            (_, Some(Format::Binoxxo)) => return Ok(binoxxo::MARKS),
            (_, Some(Format::Puzzlekit | Format::Janko)) => return Ok(puzzlekit::MARKS),
            _ => {}
        }
        let all = || {
            rows.iter()
                .flat_map(|row| row.marks.iter().map(move |&(mark, offset)| (mark.to_ascii_uppercase(), row, offset)))
        };
        let count = |family: &str| all().filter(|(mark, ..)| family.contains(*mark)).count();
        let (letters, crosses, digits) = (count("WB"), count("OX"), count("012"));
        if letters >= crosses.max(digits) {
            return Ok(assignment::MARKS);
        } else if crosses >= digits {
            return Ok(binoxxo::MARKS);
        }
        let find = |digit: char| all().find(|(mark, ..)| *mark == digit).map(|(_, row, offset)| (&row.line, offset));
        let has_puzzlekit_shape = rows[0].style == Style::Spaced
            && size.is_some_and(|size| Row::new(&size.line).numbers().is_some_and(|numbers| numbers.len() == 2))
            && all().all(|(mark, ..)| mark == '-' || !is_empty_mark(mark));
        match (find('0'), find('1'), find('2')) {
            (Some(_), _, Some((line, offset))) => Err(line.error(
                offset,
                format!("with both 0 and 2 in the grid there is no telling which digit is empty; {DIGIT_ADVICE}"),
            )),
            (None, _, Some(_)) => Ok(puzzlekit::MARKS),
            (None, Some((line, offset)), None) if has_puzzlekit_shape => Err(line.error(
                offset,
                "1 is the only digit here; it is white with --format puzzlekit, and blue with --format takuzu",
            )),
            _ => Ok(takuzu::MARKS),
        }
    }
}

const DIGIT_ADVICE: &str = "name the marks for white, blue and empty with --marks, as in --marks 012";

fn check_length(row: &Row, width: usize, authority: &str) -> Result<(), ReadError> {
    let length = row.marks.len();
    if length == width {
        return Ok(());
    }
    let offset = row.marks.get(width).map_or(row.line.content().trim_end().len(), |&(_, offset)| offset);
    let fault = if length < width { "short" } else { "long" };
    Err(row.line.error(offset, format!("this row is too {fault}: it has {length} cells, and {authority} {width}")))
}
