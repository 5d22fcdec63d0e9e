//! A wider look, for faults that propagation would find only by trying every filling: a line whose signs decide its
//! count, and rows and columns that disagree on a total, or on whether it is odd. It forces nothing, and
//! finds only conflicts.

use triline_core::Pos;
use triline_core::puzzle::{Colour, Line, Puzzle, Relation, Shortage};
use triline_core::trace::Why;

use super::literal::{EMPTY, refill};
use super::state::{Cause, Engine};
use crate::bits::Bits;
use crate::puzzle::deduce::can_complete;
use crate::puzzle::flow::{Flow, Lines};
use crate::puzzle::lookout::Lookout;
use crate::puzzle::parity::Parity;

/// A quick search is left as it is, which also keeps it as a student would expect.
const CONFLICTS_BEFORE_SURVEY: u64 = 128;
/// An odd total blames many cells, so looking for one at every guess costs more than its clauses save.
const CONFLICTS_BETWEEN_PARITIES: u64 = 64;

#[derive(Default)]
pub(super) struct Survey<W> {
    lookout: Lookout,
    flow: Flow<W>,
    /// For each line, the first cell of each `=`, and of each `x`.
    signs: Vec<[W; 2]>,
    /// Made from those at the first look that needs it.
    parity: Option<Parity<W>>,
    parity_due_at: u64,
    /// The last fault: the cells to blame, and the reason.
    pub cells: Vec<u32>,
    pub why: Option<Why>,
}

impl<W: Bits> Survey<W> {
    pub fn load(&mut self, puzzle: &Puzzle, is_wanted: bool) {
        self.lookout = Lookout::after(if is_wanted { CONFLICTS_BEFORE_SURVEY } else { u64::MAX });
        self.flow.reset();
        (self.parity, self.parity_due_at) = (None, 0);
        let height = puzzle.clues().height();
        refill(
            &mut self.signs,
            if puzzle.signs().is_empty() { 0 } else { height + puzzle.clues().width() },
            [W::NONE; 2],
        );
        for sign in puzzle.signs() {
            let at = sign.cells()[0];
            let (line, offset) = if sign.is_across() { (at.row, at.col) } else { (height + at.col, at.row) };
            let mask = &mut self.signs[line][usize::from(sign.relation() == Relation::Different)];
            *mask = *mask | W::bit(offset);
        }
    }
}

impl<W: Bits> Engine<W> {
    /// A seed's puzzle depends on every step of the search that plants its solution, so that search goes without.
    pub fn forgo_survey(&mut self) {
        self.survey.lookout = Lookout::after(u64::MAX);
    }

    /// For an engine that has just been loaded: the plainest shortage, unless single lines show a fault by themselves.
    pub fn shortage_at_start(&mut self) -> Option<Shortage> {
        let (clues, as_given) = (self.trail.len(), self.lines.clone());
        self.propagate().ok()?;
        [(&as_given, 0), (&self.lines, self.trail.len() - clues)].into_iter().find_map(|(lines, forced)| {
            let (rows, columns) = lines.split_at(self.height);
            let lines = Lines { rows, columns };
            let cuts = (0..2).filter_map(|colour| Flow::default().find_cut_of(lines, colour));
            let mut shortage = cuts.min_by_key(|cut| cut.rows.count() + cut.columns.count())?.shortage(lines);
            shortage.forced = forced;
            Some(shortage)
        })
    }

    /// For an engine that has just been loaded: whether it meets a conflict with no guess.
    pub fn fails_at_start(&mut self) -> bool {
        self.propagate().and_then(|()| self.take_survey()).is_err()
    }

    #[inline(always)]
    pub(super) fn survey_if_due(&mut self) -> Result<(), Cause> {
        if self.survey.lookout.is_due(self.stats.conflicts) { self.take_survey() } else { Ok(()) }
    }

    #[inline(never)]
    fn take_survey(&mut self) -> Result<(), Cause> {
        self.survey.cells.clear();
        self.survey.why = self.find_broken_line().or_else(|| self.find_shortage());
        self.survey.lookout.note(self.stats.conflicts, self.survey.why.is_some());
        self.survey.why = self.survey.why.or_else(|| self.find_odd_total());
        self.survey.why.map_or(Ok(()), |_| Err(Cause::Survey))
    }

    fn find_broken_line(&mut self) -> Option<Why> {
        let is_sound = |line: usize, cells: [W; 2]| can_complete(cells, self.survey.signs[line], self.span(line));
        let has_signs = |line: &usize| self.survey.signs[*line] != [W::NONE; 2];
        let line = (0..self.survey.signs.len()).filter(has_signs).find(|&line| !is_sound(line, self.lines[line]))?;
        // The newest cells go first, so that the search can jump back far.
        let (origin, step) = self.walk(line);
        let mut blamed = self.lines[line];
        let mut offsets: Vec<usize> = (blamed[0] | blamed[1]).ones().collect();
        offsets.sort_by_key(|offset| std::cmp::Reverse(self.assignments[origin + offset * step].level));
        for offset in offsets {
            let without = blamed.map(|cells| cells & !W::bit(offset));
            blamed = if is_sound(line, without) { blamed } else { without };
        }
        self.blame(line, blamed[0] | blamed[1]);
        Some(Why::Unfillable(if line < self.height { Line::Row(line) } else { Line::Column(line - self.height) }))
    }

    fn find_shortage(&mut self) -> Option<Why> {
        let (rows, columns) = self.lines.split_at(self.height);
        let cut = self.survey.flow.find_cut(Lines { rows, columns })?;
        (0..self.height).for_each(|row| self.blame(row, cut.blamed(row, self.lines[row])));
        Some(Why::Shortage(Colour::BOTH[cut.colour]))
    }

    /// Without signs, the flow finds all that this would.
    fn find_odd_total(&mut self) -> Option<Why> {
        if self.survey.signs.is_empty() || self.stats.conflicts < self.survey.parity_due_at {
            return None;
        }
        self.survey.parity_due_at = self.stats.conflicts + CONFLICTS_BETWEEN_PARITIES;
        if self.survey.parity.is_none() {
            self.survey.parity = Some(Parity::new(self.width, self.height, self.ties()));
        }
        let cell = |at: Pos| at.row << self.shift | at.col;
        let is_blue = |at: Pos| Some(self.values[cell(at)]).filter(|&value| value != EMPTY).map(|value| value == 1);
        let blamed = self.survey.parity.as_ref()?.find_fault(is_blue)?;
        self.survey.cells.extend(blamed.into_iter().map(|at| cell(at) as u32));
        Some(Why::OddTotal)
    }

    /// Neighbours that decide each other, and whether they differ. An equal pair differs from the cells at its ends.
    fn ties(&self) -> impl Iterator<Item = (Pos, Pos, bool)> {
        self.survey.signs.iter().enumerate().flat_map(move |(line, &[same, different])| {
            let ((origin, step), length) = (self.walk(line), if line < self.height { self.width } else { self.height });
            let at = move |offset: usize| self.pos(origin + offset * step);
            let is_tied = move |&first: &usize| {
                (same | different).has(first) || same.has(first + 1) || first > 0 && same.has(first - 1)
            };
            (0..length - 1).filter(is_tied).map(move |first| (at(first), at(first + 1), !same.has(first)))
        })
    }

    fn blame(&mut self, line: usize, cells: W) {
        let (origin, step) = self.walk(line);
        self.survey.cells.extend(cells.ones().map(|offset| (origin + offset * step) as u32));
    }
}
