//! The puzzles of a file, one after another, with the title and the signs that stand round each.

use std::collections::VecDeque;
use std::io::Read;
use std::panic::AssertUnwindSafe;

use triline_core::puzzle::{Grid, MAX_SIDE, Puzzle, Symbols};

use super::format::Format;
use super::layout::{Classifier, Kind, Layout, ids_in};
use super::marks::Marked;
use super::nested::Found;
use super::options::ReadOptions;
use super::size::Size;
use super::{assignment, block, drawn, id, janko, line, nested, tango, task, unruly};
use crate::text::lines::{Decoded, Line, Lines, MAX_SKIPPED_LINES, decoded};
use crate::text::{is_separator, prose};
use crate::{ReadError, Remedy};

/// The most lines of prose between two puzzles.
const MOST_PROSE_LINES: usize = 50;
const MOST_TITLE_CHARACTERS: usize = 200;
/// A line for each sign that the largest grid can have.
const MOST_SIGN_LINES: usize = 2 * MAX_SIDE * MAX_SIDE;

/// The puzzles in a file, one at a time. It ends after its first error, and a file with no puzzle is an error.
///
/// It accounts for every line: only empty lines, comments and prose are passed over.
pub struct Reader<R> {
    lines: Lines<Decoded<R>>,
    options: ReadOptions,
    classifier: Classifier,
    /// What has been read since the last puzzle.
    interlude: Interlude,
    /// Puzzles that have been read and not yet handed out.
    ready: VecDeque<Found>,
    /// The line where the last puzzle began, and its symbols.
    last: (usize, Symbols),
    has_ended: bool,
    has_reached_end: bool,
}

/// The lines between two puzzles.
#[derive(Default)]
struct Interlude {
    prose: Vec<Line>,
    signs: Vec<Line>,
    /// The number of sign lines before the first empty line, and after the last.
    signs_before_gap: usize,
    signs_after_gap: usize,
    has_gap: bool,
    skipped: usize,
    /// The size that a janko file has stated.
    size: Option<Size>,
    /// What ended it, once that is known. An error only waits here, and must not cost the reader its unwind safety.
    end: AssertUnwindSafe<Option<Result<(Layout, Line), ReadError>>>,
}

/// Whether to wait for a line that has not yet come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Patience {
    Always,
    /// Signs may follow the rows of a grid, but an empty line ends what someone is typing.
    UntilEmptyLine,
    Never,
}

impl<R: Read> Reader<R> {
    /// Reads `source`, which need not be buffered.
    pub fn new(source: R, options: ReadOptions) -> Self {
        Self {
            lines: Lines::new(decoded(source)),
            options,
            classifier: Classifier::default(),
            interlude: Interlude::default(),
            ready: VecDeque::new(),
            last: (0, Symbols::Colours),
            has_ended: false,
            has_reached_end: false,
        }
    }

    /// The line, from 1, where the last puzzle began.
    pub fn line(&self) -> usize {
        self.last.0
    }

    /// The symbols that the last puzzle was written in.
    pub fn symbols(&self) -> Symbols {
        self.last.1
    }

    /// Whether text is at hand, so that the next puzzle is unlikely to wait on the source.
    pub fn has_buffered(&self) -> bool {
        !self.ready.is_empty() || self.lines.has_buffered()
    }

    /// Reads up to the start of the next puzzle. Only signs that cannot be read are an error at once, for they may
    /// belong to the last puzzle; any other fault is kept for its turn.
    fn read_interlude(&mut self, patience: Patience) -> Result<(), ReadError> {
        while self.interlude.end.is_none() {
            // Leave the size line of a clean batch to the short cut.
            if patience != Patience::Always
                && self.interlude.has_gap
                && self.lines.raw().and_then(assignment::size_line).is_some()
                && self.interlude.is_bare()
            {
                break;
            }
            let waits =
                patience == Patience::Always || (patience == Patience::UntilEmptyLine && !self.interlude.has_gap);
            let peeked = if waits { self.lines.peek(0) } else { self.lines.peek_at_hand(0) };
            let step = match peeked.map(|line| line.is_some()) {
                Ok(false) => break,
                Ok(true) => self.take_line(),
                Err(error) => Err(error),
            };
            match step {
                Ok(Some(stray)) => return Err(stray),
                Ok(None) => {}
                Err(error) => *self.interlude.end = Some(Err(error)),
            }
        }
        Ok(())
    }

    /// Adds the next line to the interlude. Returns the error of signs that cannot be read.
    fn take_line(&mut self) -> Result<Option<ReadError>, ReadError> {
        self.lines.unquote_next();
        let Some(line) = self.lines.peek(0)?.cloned() else { return Ok(None) };
        let kind = self.classifier.classify(&mut self.lines, &line, &self.options)?;
        let interlude = &mut self.interlude;
        match kind {
            Kind::Start(layout) => {
                *interlude.end = Some(Ok((layout, line)));
                return Ok(None);
            }
            Kind::StraySigns => {
                let message = "this line looks like signs, in a form that is not read; write each as in `r1c1 = r1c2` or `r1c1 x r2c1`, counted from 1, or draw them between the cells";
                return Ok(Some(line.whole_error(message)));
            }
            Kind::StrayData => {
                let message = "this line looks like cells or coordinates, in a form that is not read; a puzzle is read as rows of marks, a table, a list of rows or an ID, and a comment starts with `#`";
                return Err(line.whole_error(message));
            }
            Kind::StrayRow => {
                let message = "this line looks like a row, in marks that are not known";
                return Err(line.whole_error(message).settled_by(Remedy::NameMarks));
            }
            _ => self.lines.skip(1),
        }
        match kind {
            Kind::Aside => interlude.size = janko::skip_section(&mut self.lines, &line)?.or(interlude.size.take()),
            Kind::Signs => {
                interlude.signs.push(line);
                interlude.signs_before_gap += usize::from(!interlude.has_gap);
                interlude.signs_after_gap += 1;
            }
            Kind::Prose => interlude.prose.push(line),
            Kind::Empty => (interlude.has_gap, interlude.signs_after_gap) = (true, 0),
            _ => {}
        }
        interlude.skipped += usize::from(kind != Kind::Signs);
        interlude.check_limits().map(|()| None)
    }

    /// Reads the next puzzle, or the several that one list holds, into `ready`.
    fn read_more(&mut self) -> Result<(), ReadError> {
        if self.options.format == Some(Format::Dimacs) {
            return Err(ReadError::Content("the format `dimacs` is for output only".into()));
        }
        self.read_interlude(Patience::Always)?;
        let mut above = std::mem::take(&mut self.interlude);
        let Some((layout, start)) = above.end.take().transpose()? else {
            self.has_reached_end = true;
            return self.check_end(&above);
        };
        let mut found = self.read_layout(layout, &start, above.size.as_ref())?;
        self.classifier.has_seen_puzzle = true;
        let has_rows = matches!(layout, Layout::Sized | Layout::Rows | Layout::Drawn | Layout::Janko);
        self.read_interlude(if has_rows { Patience::UntilEmptyLine } else { Patience::Never })?;
        let below = self.interlude.take_signs_of_last_puzzle(!above.signs.is_empty())?;
        if let Some(line) = above.signs.iter().chain(&below).next().filter(|_| found.len() > 1) {
            return Err(
                line.whole_error("these signs stand beside a list of several grids, and could be for any of them")
            );
        }
        for mut one in found.drain(..) {
            let (width, height) = (one.puzzle.clues().width(), one.puzzle.clues().height());
            if !self.options.odd && !one.is_ours && (width % 2 == 1 || height % 2 == 1) {
                let message =
                    format!("this grid has {height} rows and {width} columns, and an odd side cannot be balanced");
                return Err(start.whole_error(message).settled_by(Remedy::AllowOddSides));
            }
            one.puzzle = tango::with_signs(tango::with_signs(one.puzzle, &above.signs)?, &below)?;
            if one.puzzle.title().is_none() {
                one.puzzle = one.puzzle.with_title(above.title());
            }
            self.ready.push_back(one);
        }
        Ok(())
    }

    fn read_layout(&mut self, layout: Layout, start: &Line, stated: Option<&Size>) -> Result<Vec<Found>, ReadError> {
        let (lines, options) = (&mut self.lines, &self.options);
        let unsigned = |Marked { grid, symbols }| (Puzzle::new(grid), symbols);
        let named = match layout {
            Layout::Nested => Some(Format::Json),
            Layout::Id | Layout::SaveFile => {
                options.format.filter(|&format| format == Format::Id).or(Some(Format::Unruly))
            }
            _ => None,
        };
        if let Some(format @ (Format::Json | Format::Unruly | Format::Id)) =
            options.format.filter(|&format| named != Some(format))
        {
            return Err(start.whole_error(format!("expected a puzzle in the format `{format}`")));
        }
        if matches!(layout, Layout::Sized | Layout::Janko | Layout::Line | Layout::Task | Layout::Id) {
            lines.skip(1);
        }
        let (puzzle, symbols) = match layout {
            Layout::Nested => return nested::read(lines, options),
            Layout::Id => return read_ids(start),
            Layout::Sized => {
                let size = Size::read(start)?;
                if drawn::comes_next(lines, Some(&size))? {
                    drawn::read(lines, options, Some(&size))?
                } else {
                    unsigned(block::read(lines, options, Some(&size))?)
                }
            }
            Layout::Rows => unsigned(block::read(lines, options, None)?),
            Layout::Drawn => drawn::read(lines, options, None)?,
            Layout::Janko => {
                unsigned(block::read(lines, &ReadOptions { format: Some(Format::Janko), ..*options }, stated)?)
            }
            Layout::Line => unsigned(line::read(start, options.marks)?),
            Layout::Task => (Puzzle::new(task::read(start)?), Symbols::Digits),
            Layout::SaveFile => (unruly::read_save_file(lines, start)?, Symbols::Colours),
        };
        Ok(vec![Found::new(puzzle, symbols, start.number)])
    }

    /// The input has ended after these lines.
    fn check_end(&self, last: &Interlude) -> Result<(), ReadError> {
        match (last.signs.first(), last.prose.first()) {
            (Some(line), _) => Err(line.whole_error("these signs have no grid; they go straight above or below one")),
            _ if self.classifier.has_seen_puzzle => Ok(()),
            (None, None) => Err(ReadError::Content("the input is empty: it holds no puzzle".into())),
            (None, Some(line)) => Err(line
                .whole_error(
                    "expected a size line, rows of marks, a list of rows or an ID, and no puzzle follows this text",
                )
                .settled_by(Remedy::NameMarks)),
        }
    }

    /// The next grid, or the position of the next saved game.
    pub(super) fn next_position(&mut self) -> Option<Result<Grid, ReadError>> {
        Some(self.next_found()?.map(|found| found.position.unwrap_or_else(|| found.puzzle.clues().clone())))
    }

    pub(super) fn has_found_only_prose(&self) -> bool {
        self.has_reached_end && !self.classifier.has_seen_puzzle
    }

    fn next_found(&mut self) -> Option<Result<Found, ReadError>> {
        if self.ready.is_empty() && !self.has_ended {
            let read = self.read_more();
            self.has_ended = read.is_err() || self.ready.is_empty();
            if let Err(error) = read {
                self.ready.clear();
                return Some(Err(error));
            }
        }
        let found = self.ready.pop_front()?;
        self.last = (found.line, found.symbols);
        Some(Ok(found))
    }
}

/// Every ID in the line. The rest of it must be prose.
fn read_ids(line: &Line) -> Result<Vec<Found>, ReadError> {
    let rest = ids_in(line).fold(line.text.clone(), |rest, word| rest.replacen(word, "", 1));
    if prose::looks_like_data(rest.split('#').next().unwrap_or_default()) {
        return Err(line.whole_error("expected only prose beside the ID in this line"));
    }
    let read = |word: &str| match id::id_in(word) {
        Some(ours) => {
            let puzzle = id::read(ours).map_err(|cause| line.error_at(ours, cause))?;
            let position = super::link::position_in(word).map_err(|cause| line.error_at(ours, cause.to_string()))?;
            Ok(Found { is_ours: true, position, ..Found::new(puzzle, Symbols::Colours, line.number) })
        }
        None => {
            let alone = Line { text: unruly::id_in(word).unwrap_or_default(), ..*line };
            Ok(Found::new(unruly::read(&alone)?, Symbols::Colours, line.number))
        }
    };
    ids_in(line).map(read).collect()
}

impl Interlude {
    /// Whether it has nothing that the next puzzle needs.
    fn is_bare(&self) -> bool {
        self.prose.is_empty() && self.signs.is_empty() && self.size.is_none() && self.end.is_none()
    }

    fn check_limits(&self) -> Result<(), ReadError> {
        if self.prose.len() > MOST_PROSE_LINES {
            let message =
                format!("expected a puzzle, and found none in the {MOST_PROSE_LINES} lines of text from here");
            return Err(self.prose[0].whole_error(message));
        }
        if self.signs.len() > MOST_SIGN_LINES
            || self.signs.last().is_some_and(|line| line.text.len() * self.signs.len() > 16 * crate::MAX_LINE_BYTES)
        {
            return Err(self.signs[0].whole_error("there are more signs from here on than any grid has room for"));
        }
        if self.skipped > MAX_SKIPPED_LINES {
            return Err(ReadError::Content(format!("expected a puzzle, and found none in {MAX_SKIPPED_LINES} lines")));
        }
        Ok(())
    }

    /// Signs go with the grid that they touch. Where they touch both or neither, a file that puts them above its grids
    /// is taken to go on doing so.
    fn take_signs_of_last_puzzle(&mut self, had_signs_above: bool) -> Result<Vec<Line>, ReadError> {
        let touching_next = if self.has_gap { self.signs_after_gap } else { 0 };
        let adrift = self.signs.len() - self.signs_before_gap - touching_next;
        let count = match *self.end {
            None | Some(Err(_)) => self.signs.len(),
            Some(Ok(_)) if had_signs_above && !self.has_gap => 0,
            Some(Ok(_)) if had_signs_above || adrift == 0 => self.signs_before_gap,
            Some(Ok(_)) => {
                let message = "these signs may be for the grid above or the one below; put them straight after theirs, with no empty line between";
                return Err(self.signs[self.signs_before_gap].whole_error(message));
            }
        };
        let signs: Vec<Line> = self.signs.drain(..count).collect();
        // A heading above those signs is not the next puzzle's title.
        self.prose.retain(|line| signs.last().is_none_or(|last| line.number > last.number));
        Ok(signs)
    }

    fn title(&self) -> Option<String> {
        let is_heading = |line: &&Line| !self.signs.is_empty() && line.text.trim_end().ends_with(':');
        let text = &self.prose.iter().find(|line| !is_heading(line))?.text;
        Some(
            text.trim_matches(|end: char| end != '"' && is_separator(end))
                .chars()
                .take(MOST_TITLE_CHARACTERS)
                .collect(),
        )
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let may_take_short_cut = !self.has_ended
            && self.ready.is_empty()
            && self.interlude.is_bare()
            && matches!((self.options.format, self.options.marks), (None | Some(Format::Assignment), None));
        if may_take_short_cut && let Some((grid, line_before)) = self.lines.take_raw(assignment::read_exact) {
            self.last = (line_before + 1, Symbols::Colours);
            return Some(Ok(Puzzle::new(grid)));
        }
        Some(self.next_found()?.map(|found| found.puzzle))
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).field("line", &self.last.0).finish_non_exhaustive()
    }
}

/// How far a player has come: the one grid in `source`, or the position of a saved game.
pub fn read_position(source: impl Read, options: ReadOptions) -> Result<Grid, ReadError> {
    let mut reader = Reader::new(source, options);
    match (reader.next_position().transpose()?, reader.next_position().transpose()?) {
        (Some(position), None) => Ok(position),
        _ => Err(ReadError::Content("a position is one grid".into())),
    }
}
