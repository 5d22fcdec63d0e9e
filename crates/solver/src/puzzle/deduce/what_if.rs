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

/// A copy of the grid, on which suppositions are tried.
struct Trial<W> {
    grid: DeductionGrid<W>,
    /// The lines that the last supposition reached, in the order that it did.
    queue: Vec<usize>,
    /// For each line, whether the techniques have been applied to it since it last changed.
    is_spent: Vec<bool>,
}

impl<W: Bits> Trial<W> {
    fn new(grid: &DeductionGrid<W>) -> Self {
        Self { grid: grid.clone(), queue: Vec::new(), is_spent: vec![false; grid.line_count()] }
    }
}

/// The lines that a supposition reached without meeting a broken rule, as they stood before it. While they are
/// unchanged, it need not be tried again. An empty list records nothing.
type DeadEnd<W> = Vec<(usize, [W; 2])>;

/// Applies what-ifs, again and again, to positions of one known solution.
pub(crate) struct Prober<'a, W> {
    solution: &'a Grid,
    trial: Trial<W>,
    /// For each cell, the last try of its wrong colour that met no broken rule. The right colour cannot be refuted.
    dead_ends: Vec<DeadEnd<W>>,
}

impl<'a, W: Bits> Prober<'a, W> {
    pub fn new(grid: &DeductionGrid<W>, solution: &'a Grid) -> Self {
        Self { solution, trial: Trial::new(grid), dead_ends: vec![DeadEnd::default(); solution.cells().len()] }
    }

    /// [`DeductionGrid::close`] with what-ifs as well.
    pub fn close(&mut self, grid: &mut DeductionGrid<W>, budget: &Budget) -> Result<bool, Stopped> {
        // Going on from the last refuted supposition avoids trying the same hopeless ones each time.
        let mut resume = Pos::default();
        while !grid.close(Level::Hard.into(), budget)? {
            let Some(at) = self.next_refuted(grid, resume, budget)? else { return Ok(false) };
            grid.set(at, self.solution[at].expect("a solution is full"));
            resume = at;
        }
        Ok(true)
    }

    fn next_refuted(&mut self, grid: &DeductionGrid<W>, resume: Pos, budget: &Budget) -> Result<Option<Pos>, Stopped> {
        if !grid.has_signs_of(&self.trial.grid) {
            self.dead_ends.iter_mut().for_each(Vec::clear);
        }
        self.trial.grid.clone_from(grid);
        let mut tried = 0;
        for at in grid.open_cells().skip_while(|&at| at < resume).chain(grid.open_cells().take_while(|&at| at < resume))
        {
            let dead_end = &mut self.dead_ends[at.index(self.solution.width())];
            if !dead_end.is_empty() && dead_end.iter().all(|&(line, cells)| grid.cells_of(line) == cells) {
                continue;
            }
            tried += 1;
            if tried % BUDGET_CHECK_INTERVAL == 0 {
                budget.check()?;
            }
            let wrong = self.solution[at].expect("a solution is full").other();
            if follow(&mut self.trial, grid, at, wrong, None).is_some() {
                return Ok(Some(at));
            }
            // Under unique lines, a line that it filled is also compared with lines that it did not reach.
            let is_full = |&line: &usize| !self.trial.grid.view(line, 0).open().any();
            dead_end.clear();
            if !(grid.unique_lines && self.trial.queue.iter().any(is_full)) {
                dead_end.extend(self.trial.queue.iter().map(|&line| (line, grid.cells_of(line))));
            }
        }
        Ok(None)
    }
}

/// The rule broken if `at` is `colour`. The nearest consequences are drawn first, and noted in `steps` if that is given.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn follow<W: Bits>(
    Trial { grid: trial, queue, is_spent }: &mut Trial<W>,
    grid: &DeductionGrid<W>,
    at: Pos,
    colour: Colour,
    mut steps: Option<&mut Vec<Deduction>>,
) -> Option<Violation> {
    for &line in queue.iter() {
        trial.copy_line(grid, line);
        is_spent[line] = false;
    }
    trial.set(at, colour);
    queue.clear();
    queue.extend(trial.lines_through(at));
    // How many lines of the queue have been checked for a broken rule, and how many have had the techniques applied.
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
pub(super) fn first_find<W: Bits>(grid: &DeductionGrid<W>, line: usize) -> Option<(LineTechnique, usize, W)> {
    let mut first = None;
    LineTechnique::each(
        #[inline(always)]
        |rung| {
            if rung.cost() == Cost::Word && first.is_none() {
                let [white, blue] = rung.forbidden(grid, line);
                first = (white | blue).any().then(|| if white.any() { (rung, 0, white) } else { (rung, 1, blue) });
            }
        },
    );
    first
}

/// Every cell that a what-if decides, with its colour.
pub(super) fn all<W: Bits>(grid: &DeductionGrid<W>, budget: &Budget) -> Result<Vec<(Pos, Colour)>, Stopped> {
    let (mut trial, mut decided) = (Trial::new(grid), Vec::new());
    for at in grid.open_cells() {
        budget.check()?;
        let wrong = Colour::BOTH.into_iter().find(|&colour| follow(&mut trial, grid, at, colour, None).is_some());
        decided.extend(wrong.map(|wrong| (at, wrong.other())));
    }
    Ok(decided)
}

/// The what-if with the fewest steps that matter.
pub(super) fn shortest<W: Bits>(grid: &DeductionGrid<W>, budget: &Budget) -> Result<Option<Deduction>, Stopped> {
    let mut trial = Trial::new(grid);
    let mut best = None::<(usize, Deduction)>;
    for (at, colour) in grid.open_cells().flat_map(|at| Colour::BOTH.map(|colour| (at, colour))) {
        budget.check()?;
        if let Some((length, deduction)) = refute(&mut trial, grid, at, colour)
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
    grid: &DeductionGrid<W>,
    at: Pos,
    colour: Colour,
) -> Option<(usize, Deduction)> {
    let mut steps = Vec::new();
    let violation = follow(trial, grid, at, colour, Some(&mut steps))?;
    let mut needed = keep_steps_behind(violation.cells(&trial.grid.grid()), &mut steps);
    needed.remove(&at);
    let (length, reason) = (steps.len(), Reason::WhatIf(steps, violation));
    Some((length, Deduction::new(vec![at], colour.other(), reason, needed.into_iter().collect())))
}

/// Keeps the steps that some `cells` depend on. Returns the cells that those rest on, and that no step fills.
pub(super) fn keep_steps_behind(cells: Vec<Pos>, steps: &mut Vec<Deduction>) -> BTreeSet<Pos> {
    let mut needed = BTreeSet::from_iter(cells);
    steps.reverse();
    steps.retain_mut(|step| {
        step.cells.retain(|cell| needed.remove(cell));
        if !step.cells.is_empty() {
            needed.extend(&step.evidence);
        }
        !step.cells.is_empty()
    });
    steps.reverse();
    needed
}
