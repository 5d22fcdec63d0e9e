//! Suppose a colour, follow the easy and medium techniques for a few steps, and meet a broken rule.

use std::collections::BTreeSet;

use triline_core::Pos;
use triline_core::puzzle::{Colour, Deduction, Grid, Level, Puzzle, Reason, Violation};

use super::grid::DeductionGrid;
use super::ladder::{Cost, LineTechnique};
use crate::Stopped;
use crate::bits::Bits;
use crate::control::Budget;

/// The most steps that a what-if may look ahead.
const MAX_STEPS: usize = 8;

/// Suppositions between two checks of the budget.
const BUDGET_CHECK_INTERVAL: u64 = 256;

/// A copy of the grid, to try suppositions on.
struct Trial<W> {
    sheet: DeductionGrid<W>,
    /// The lines that the last supposition reached, in the order that it did.
    queue: Vec<usize>,
    /// By line: whether it has given all it can since it last changed.
    is_spent: Vec<bool>,
}

impl<W: Bits> Trial<W> {
    fn new(sheet: &DeductionGrid<W>) -> Self {
        Self { sheet: sheet.clone(), queue: Vec::new(), is_spent: vec![false; sheet.line_count()] }
    }
}

/// The lines that a supposition reached on its way to nowhere, as they stood before it. While they stand so, it will
/// lead nowhere again. An empty one says nothing.
type DeadEnd<W> = Vec<(usize, [W; 2])>;

/// Applies what-ifs, again and again, to positions of one known solution.
pub(crate) struct Prober<'a, W> {
    solution: &'a Grid,
    trial: Trial<W>,
    /// By cell: the suppositions of its wrong colour that led nowhere. The right colour cannot be refuted.
    dead_ends: Vec<DeadEnd<W>>,
}

impl<'a, W: Bits> Prober<'a, W> {
    pub fn new(sheet: &DeductionGrid<W>, solution: &'a Grid) -> Self {
        Self { solution, trial: Trial::new(sheet), dead_ends: vec![DeadEnd::default(); solution.cells().len()] }
    }

    /// [`DeductionGrid::close`] with what-ifs as well.
    pub fn close(&mut self, sheet: &mut DeductionGrid<W>, budget: &Budget) -> Result<bool, Stopped> {
        // Going on from the last refuted supposition avoids trying the same hopeless ones each time.
        let mut resume = Pos::default();
        while !sheet.close(Level::Hard.into(), budget)? {
            let Some(at) = self.next_refuted(sheet, resume, budget)? else { return Ok(false) };
            sheet.set(at, self.solution[at].expect("a solution is full"));
            resume = at;
        }
        Ok(true)
    }

    fn next_refuted(&mut self, sheet: &DeductionGrid<W>, resume: Pos, budget: &Budget) -> Result<Option<Pos>, Stopped> {
        if !sheet.has_signs_of(&self.trial.sheet) {
            self.dead_ends.iter_mut().for_each(Vec::clear);
        }
        self.trial.sheet.clone_from(sheet);
        let mut tried = 0;
        for at in
            sheet.open_cells().skip_while(|&at| at < resume).chain(sheet.open_cells().take_while(|&at| at < resume))
        {
            let dead_end = &mut self.dead_ends[at.index(self.solution.width())];
            if !dead_end.is_empty() && dead_end.iter().all(|&(line, cells)| sheet.cells_of(line) == cells) {
                continue;
            }
            tried += 1;
            if tried % BUDGET_CHECK_INTERVAL == 0 {
                budget.check()?;
            }
            let wrong = self.solution[at].expect("a solution is full").other();
            if follow(&mut self.trial, sheet, at, wrong, None).is_some() {
                return Ok(Some(at));
            }
            // Under unique lines, a line that it filled is also compared with lines that it did not reach.
            let is_full = |&line: &usize| !self.trial.sheet.view(line, 0).open().any();
            dead_end.clear();
            if !(sheet.unique_lines && self.trial.queue.iter().any(is_full)) {
                dead_end.extend(self.trial.queue.iter().map(|&line| (line, sheet.cells_of(line))));
            }
        }
        Ok(None)
    }
}

/// The rule broken if `at` is `colour`. The nearest consequences are drawn first, and noted in `steps` if that is given.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn follow<W: Bits>(
    Trial { sheet: trial, queue, is_spent }: &mut Trial<W>,
    sheet: &DeductionGrid<W>,
    at: Pos,
    colour: Colour,
    mut steps: Option<&mut Vec<Deduction>>,
) -> Option<Violation> {
    for &line in queue.iter() {
        trial.copy_line(sheet, line);
        is_spent[line] = false;
    }
    trial.set(at, colour);
    queue.clear();
    queue.extend(trial.lines_through(at));
    // The lines of the queue that have been checked for a broken rule, and that have given all they can.
    let (mut checked, mut next) = (0, 0);
    let mut taken = 0;
    loop {
        for &line in &queue[checked..] {
            if let Some(violation) = trial.violation(line) {
                return Some(violation);
            }
            is_spent[line] = false;
        }
        checked = queue.len();
        let line = *queue.get(next).filter(|_| taken < MAX_STEPS)?;
        let Some((rung, colour, mut cells)) = (if is_spent[line] { None } else { first_find(trial, line) }) else {
            is_spent[line] = true;
            next += 1;
            continue;
        };
        // Pairs, gaps and signs far apart in a line are separate steps.
        if rung < LineTechnique::FullCount {
            cells = W::bit(cells.lowest());
        }
        if let Some(steps) = &mut steps {
            steps.push(rung.explain(trial, line, colour, cells));
        }
        trial.set_along(line, cells, colour ^ 1);
        taken += 1;
        for offset in cells.ones() {
            queue.extend_from_slice(&trial.lines_through(trial.line(line).at(offset)));
        }
    }
}

#[inline(always)]
fn first_find<W: Bits>(sheet: &DeductionGrid<W>, line: usize) -> Option<(LineTechnique, usize, W)> {
    let mut first = None;
    LineTechnique::each(
        #[inline(always)]
        |rung| {
            if rung.cost() == Cost::Word && first.is_none() {
                let [white, blue] = rung.forbidden(sheet, line);
                first = (white | blue).any().then(|| if white.any() { (rung, 0, white) } else { (rung, 1, blue) });
            }
        },
    );
    first
}

/// Every cell that a what-if decides, with its colour.
pub(super) fn all<W: Bits>(sheet: &DeductionGrid<W>, budget: &Budget) -> Result<Vec<(Pos, Colour)>, Stopped> {
    let (mut trial, mut decided) = (Trial::new(sheet), Vec::new());
    for at in sheet.open_cells() {
        budget.check()?;
        let wrong = Colour::BOTH.into_iter().find(|&colour| follow(&mut trial, sheet, at, colour, None).is_some());
        decided.extend(wrong.map(|wrong| (at, wrong.other())));
    }
    Ok(decided)
}

/// The what-if with the fewest steps that matter.
pub(super) fn shortest<W: Bits>(sheet: &DeductionGrid<W>, budget: &Budget) -> Result<Option<Deduction>, Stopped> {
    let mut trial = Trial::new(sheet);
    let mut best = None::<(usize, Deduction)>;
    for (at, colour) in sheet.open_cells().flat_map(|at| Colour::BOTH.map(|colour| (at, colour))) {
        budget.check()?;
        if let Some((length, deduction)) = refute(&mut trial, sheet, at, colour)
            && best.as_ref().is_none_or(|(shortest, _)| length < *shortest)
        {
            best = Some((length, deduction));
        }
    }
    Ok(best.map(|(_, deduction)| deduction))
}

/// The first what-if on the scorer's path from the clues of `puzzle` that decides a cell which is open in `now`.
///
/// A what-if is followed for only [`MAX_STEPS`] steps, and more filled cells can lead those astray. So one that was
/// found in an earlier position may not be found in a later one, though it still holds there.
pub(super) fn from_earlier_position<W: Bits>(
    puzzle: &Puzzle,
    now: &DeductionGrid<W>,
    budget: &Budget,
) -> Result<Option<Deduction>, Stopped> {
    let mut earlier = DeductionGrid::<W>::new(puzzle, puzzle.clues());
    while !earlier.close(Level::Hard.into(), budget)? {
        let decided = all(&earlier, budget)?;
        if let Some(&(at, colour)) = decided.iter().find(|&&(at, _)| !now.is_filled(at)) {
            return Ok(refute(&mut Trial::new(&earlier), &earlier, at, colour.other()).map(|(_, deduction)| deduction));
        }
        if decided.is_empty() {
            break;
        }
        decided.into_iter().for_each(|(at, colour)| earlier.set(at, colour));
    }
    Ok(None)
}

/// The what-if that shows that `at` is not `colour`, if there is one, after the number of its steps that matter.
fn refute<W: Bits>(
    trial: &mut Trial<W>,
    sheet: &DeductionGrid<W>,
    at: Pos,
    colour: Colour,
) -> Option<(usize, Deduction)> {
    let mut steps = Vec::new();
    let violation = follow(trial, sheet, at, colour, Some(&mut steps))?;
    let mut needed: BTreeSet<Pos> = violation.cells(&trial.sheet.grid()).into_iter().collect();
    steps.reverse();
    steps.retain_mut(|step| {
        step.cells.retain(|cell| needed.remove(cell));
        if !step.cells.is_empty() {
            needed.extend(&step.evidence);
        }
        !step.cells.is_empty()
    });
    steps.reverse();
    needed.remove(&at);
    let (length, reason) = (steps.len(), Reason::WhatIf(steps, violation));
    Some((length, Deduction::new(vec![at], colour.other(), reason, needed.into_iter().collect())))
}
