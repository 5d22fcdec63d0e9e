//! Tries that show why a cell cannot have the other colour, for a step that has no short argument of its own.
//!
//! A try supposes a few cells, and follows the easy and medium techniques to a broken rule. The tries of a step are the
//! leaves of a search tree, so together they cover every case.

use std::collections::VecDeque;

use triline_core::Pos;
use triline_core::puzzle::{Colour, Deduction, Grid, Lesson, Puzzle, Trial, Violation};

use super::grid::DeductionGrid;
use super::what_if::{first_find, keep_steps_behind};
use crate::Stopped;
use crate::bits::{Bits, with_bits};
use crate::control::Budget;

/// More tries than this are no help to a person.
const MAX_TRIES: usize = 40;
/// The most suppositions that are followed in choosing what to try, times the lines of the grid.
const MAX_WORK: usize = 4_000_000;

/// The lesson for a `step` that the solver gave at `position`. Where [`Lesson::new`] has no tries to show, or too many
/// ways to finish a line, this one has the tries that rule out the other colour.
pub fn lesson_of(puzzle: &Puzzle, position: &Grid, step: &Deduction) -> Lesson {
    let mut lesson = Lesson::new(puzzle.clone(), position.clone(), step.clone());
    if lesson.needs_refutation() {
        lesson.trials = with_bits!(position, W => tries::<W>(puzzle, position, step));
    }
    lesson
}

/// The tries for the first cell of `step`, or none if there would be too many.
fn tries<W: Bits>(puzzle: &Puzzle, position: &Grid, step: &Deduction) -> Vec<Trial> {
    let start = DeductionGrid::<W>::new(puzzle, position);
    let mut tree =
        RefutationTree { only: step.line().map(|line| start.index_of(line)), start, tries: Vec::new(), work: 0 };
    if tree.refute(&mut vec![(step.cells[0], step.colour.other())]).is_some() { tree.tries } else { Vec::new() }
}

/// The cell whose wrong colour meets a broken rule soonest, with no second supposition, and its right colour.
pub(crate) fn by_one_try<W: Bits>(grid: &DeductionGrid<W>, budget: &Budget) -> Result<Option<(Pos, Colour)>, Stopped> {
    let (mut trial, mut best) = (grid.clone(), None::<(usize, Pos, Colour)>);
    for (at, colour) in
        grid.open_cells().flat_map(|at| Colour::BOTH.map(|colour| (at, colour))).take(MAX_WORK / grid.line_count())
    {
        budget.check()?;
        trial.clone_from(grid);
        if let (filled, Some(_)) = follow(&mut trial, (at, colour), None, None) {
            best = best.into_iter().chain([(filled, at, colour.other())]).min();
        }
    }
    Ok(best.map(|(_, at, colour)| (at, colour)))
}

/// Supposes a colour, and applies the techniques until a rule is broken or they find no more: in one line, if `only` names
/// one. Returns the number of cells that it filled, and the broken rule.
fn follow<W: Bits>(
    grid: &mut DeductionGrid<W>,
    (at, colour): (Pos, Colour),
    only: Option<usize>,
    mut steps: Option<&mut Vec<Deduction>>,
) -> (usize, Option<Violation>) {
    grid.set(at, colour);
    let (mut queue, mut filled) = (VecDeque::from(grid.lines_through(at)), 1);
    while let Some(line) = queue.pop_front() {
        if only.is_some_and(|only| only != line) {
            continue;
        }
        if let Some(violation) = grid.violation(line) {
            return (filled, Some(violation));
        }
        let Some((rung, colour, cells)) = first_find(grid, line) else { continue };
        if let Some(steps) = &mut steps {
            steps.push(rung.explain(grid, line, colour, cells));
        }
        let cells = steps.as_ref().and_then(|steps| steps.last()).map_or_else(
            || Vec::from_iter(cells.ones().map(|offset| grid.line(line).at(offset))),
            |step| step.cells.clone(),
        );
        for at in cells {
            grid.set(at, Colour::BOTH[colour ^ 1]);
            queue.extend(grid.lines_through(at));
            filled += 1;
        }
    }
    (filled, None)
}

/// A search tree that is being built, in which every leaf is a try that breaks a rule.
struct RefutationTree<W> {
    start: DeductionGrid<W>,
    only: Option<usize>,
    tries: Vec<Trial>,
    work: usize,
}

impl<W: Bits> RefutationTree<W> {
    /// Adds the tries that rule out the `supposed` colours. Returns `None` if it gives up.
    fn refute(&mut self, supposed: &mut Vec<(Pos, Colour)>) -> Option<()> {
        let (mut grid, mut steps) = (self.start.clone(), Vec::new());
        if let Some(violation) =
            supposed.iter().find_map(|&cell| follow(&mut grid, cell, self.only, Some(&mut steps)).1)
        {
            keep_steps_behind(violation.cells(&grid.grid()), &mut steps);
            let forced = steps.iter().flat_map(|step| step.cells.iter().map(|&at| (at, step.colour)));
            self.tries.push(Trial::refuting(supposed, forced, violation));
            return (self.tries.len() <= MAX_TRIES).then_some(());
        }
        let at = self.choose(&grid)?;
        for colour in Colour::BOTH {
            supposed.push((at, colour));
            self.refute(supposed)?;
            supposed.pop();
        }
        Some(())
    }

    /// The cell to try both ways, by lookahead: the one whose colours break the most rules, or else fill the most cells.
    fn choose(&mut self, grid: &DeductionGrid<W>) -> Option<Pos> {
        let (mut trial, only) = (grid.clone(), self.only);
        let open = Vec::from_iter(
            grid.open_cells().filter(|&at| only.is_none_or(|line| grid.lines_through(at).contains(&line))),
        );
        self.work = Some(self.work + 2 * open.len() * grid.line_count()).filter(|&work| work <= MAX_WORK)?;
        let cells = open.len();
        open.into_iter().max_by_key(|&at| {
            let [white, blue] = Colour::BOTH.map(|colour| {
                trial.clone_from(grid);
                let (filled, violation) = follow(&mut trial, (at, colour), only, None);
                if violation.is_some() { 2 * cells - filled } else { filled }
            });
            white * blue
        })
    }
}
