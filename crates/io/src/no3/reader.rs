//! The boards of a file, one after another, in whatever layout each has.

use std::collections::{BTreeSet, VecDeque};
use std::io::Read;

use super::audit::PROMPT;
use super::list::Heading;
use super::pieces::{Pieces, ReadOptions};
use super::{code, dimacs, grid, link, list, nested, rle};
use crate::ReadError;
use crate::text::lines::{Decoded, Line, Lines, MAX_SKIPPED_LINES, decoded};
use crate::text::{passage, prose, words};

const EXPECTED: &str = "expected a board, a code, moves such as `F 4`, or points such as `5 4`";

/// The boards in a file, one at a time: printed boards and other grids, moves, points, Flammenkamp's codes, RLE, JSON,
/// saved games, links, transcripts and the models of SAT solvers. It ends after its first error, and a file with no board is an error.
///
/// It accounts for every line: only empty lines, comments and prose are passed over.
pub struct Reader<R> {
    lines: Lines<Decoded<R>>,
    options: ReadOptions,
    /// A header's order holds for all the lists below it.
    heading: Heading,
    ready: VecDeque<Pieces>,
    has_seen_board: bool,
    has_seen_solver: bool,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// Reads `source`, which need not be buffered.
    pub fn new(source: R, options: ReadOptions) -> Self {
        let lines = Lines::new(decoded(source));
        Self {
            lines,
            options,
            heading: Heading::default(),
            ready: VecDeque::new(),
            has_seen_board: false,
            has_seen_solver: false,
            has_ended: false,
        }
    }

    /// The next board, or the several that one list holds. There are none at the end of the input.
    fn read_more(&mut self) -> Result<Vec<Pieces>, ReadError> {
        let mut first_prose = None;
        for _ in 0..MAX_SKIPPED_LINES {
            self.lines.peek(0)?;
            self.lines.unquote_next();
            let Some(line) = self.lines.peek(0)?.cloned() else { return self.end(first_prose) };
            if let Some(boards) = self.read_from(&line)? {
                self.heading.size = None;
                self.heading.awaits_points = false;
                return Ok(boards);
            }
            if words(line.content()).next().is_some() {
                first_prose.get_or_insert(line);
            }
            self.lines.skip(1);
        }
        Err(ReadError::Content(format!("{EXPECTED}, and found none in {MAX_SKIPPED_LINES} lines")))
    }

    fn end(&mut self, first_prose: Option<Line>) -> Result<Vec<Pieces>, ReadError> {
        match (self.heading.size.take(), first_prose) {
            (Some(size), Some(line)) if line.text.contains('=') => {
                Ok(vec![Pieces { size: Some(size), ..Pieces::starting_at(line.number) }])
            }
            (None, _) if self.has_seen_board => Ok(Vec::new()),
            (_, Some(line)) => Err(line.whole_error(format!("{EXPECTED}, and none follows this text"))),
            (_, None) => Err(ReadError::Content("the input is empty: it holds no board".into())),
        }
    }

    /// The boards that start at `line`, unless it is something to pass over.
    fn read_from(&mut self, line: &Line) -> Result<Option<Vec<Pieces>>, ReadError> {
        let lines = &mut self.lines;
        if line.text.trim_start().starts_with("```") {
            return Ok(None);
        }
        if dimacs::is_comment(line, self.has_seen_solver) {
            self.has_seen_solver = true;
            return Ok(None);
        }
        let board = if dimacs::starts(line) {
            self.has_seen_solver = true;
            dimacs::read(lines, line, &self.options)?
        } else if link::is_link(&line.text) {
            lines.skip(1);
            link::read(&line.text, line.number).map_err(|cause| line.whole_error(cause))?
        } else if code::is_code(line) && !rle::is_rle(line) {
            lines.skip(1);
            code::read(line)?
        } else if passage::find_start(line).is_some() {
            return nested::read(lines, line, self.heading, &self.options).map(Some);
        } else if rle::is_rle(line) {
            rle::read(lines, line)?
        } else if !self.heading.awaits_points && grid::starts(lines, line)? {
            lines.tape = Some(Vec::new());
            let board = grid::read(lines, line)?;
            if let Some(size) = self.heading.size.filter(|&size| Some(size) != board.size) {
                return Err(line.whole_error(format!(
                    "the size above this board is {size}, and it has {} rows",
                    board.size.unwrap_or(0)
                )));
            }
            let game = self.read_rest_of_game(board)?;
            Pieces { printout: self.lines.tape.take().unwrap_or_default(), ..game }
        } else if let Some(size) =
            self.heading.size.filter(|_| line.text.contains('=') && list::stated_size(line.content()).is_some())
        {
            // One size straight after another: the first board is empty.
            Pieces { size: Some(size), ..Pieces::starting_at(line.number - 1) }
        } else if words(line.content()).next().is_none()
            || self.heading.take(line)
            || line.text.trim_start().starts_with("Num of pieces")
        {
            return Ok(None);
        } else if list::is_listed(line) || self.heading.awaits_points && line.text.contains(char::is_numeric) {
            list::read(lines, line, self.heading, &self.options)?
        } else if lines.peek_at_hand(1)?.is_some_and(|next| prose::look_like_rows(line.content(), next.content())) {
            return Err(line.whole_error("this looks like a row of a board, but an empty square must be `.` or `0`"));
        } else {
            return Ok(None);
        };
        Ok(Some(vec![board]))
    }

    /// If prompts follow a board, it is the start of a transcript. Each later board adds its new pieces, in order.
    fn read_rest_of_game(&mut self, mut game: Pieces) -> Result<Pieces, ReadError> {
        let mut has_prompted = false;
        for _ in 0..100 * MAX_SKIPPED_LINES {
            let Some(line) = (if has_prompted { self.lines.peek(0)? } else { self.lines.peek_at_hand(0)? }).cloned()
            else {
                break;
            };
            let after_prompt = line.text.trim_start_matches('"').strip_prefix(PROMPT);
            has_prompted |= after_prompt.is_some();
            let is_aside = after_prompt.is_some()
                || words(&line.text).next().is_none()
                || line.text.contains("Invalid. Try again!");
            if line.text.contains("Num of pieces") {
                self.lines.skip(1);
                break;
            } else if !has_prompted {
                break;
            } else if is_aside {
                self.lines.skip(1);
            } else if grid::starts(&mut self.lines, &line)? {
                let board = grid::read(&mut self.lines, &line)?;
                let before = BTreeSet::from_iter(game.positions());
                if board.size != game.size {
                    return Err(
                        line.whole_error("this board of the transcript has another size than the one before it")
                    );
                }
                game.squares.extend(board.squares.into_iter().filter(|(at, _)| !before.contains(at)));
            } else {
                break;
            }
        }
        Ok(game)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Pieces, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() && !self.has_ended {
            let read = self.read_more();
            self.has_ended = read.as_ref().map_or(true, Vec::is_empty);
            match read {
                Ok(boards) => self.ready = boards.into(),
                Err(error) => return Some(Err(error)),
            }
            self.has_seen_board = true;
        }
        self.ready.pop_front().map(Ok)
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}

impl<R: Read> Reader<R> {
    /// The one board that the input holds.
    pub fn only(mut self) -> Result<Pieces, ReadError> {
        match (self.next().transpose()?, self.next().transpose()?) {
            (Some(pieces), None) => Ok(pieces),
            (_, second) => Err(ReadError::Content(format!(
                "expected one board, and another starts on line {}",
                second.map_or(0, |second| second.line)
            ))),
        }
    }
}

/// Reads one board in any layout that [`Reader`] takes.
pub fn read_pieces(source: impl Read) -> Result<Pieces, ReadError> {
    Reader::new(source, ReadOptions::default()).only()
}
