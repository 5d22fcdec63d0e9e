//! The prover's decisions and restarts.

use super::Prover;
use super::board::{Board, EMPTY, walk};
use super::step::{CELLS, STRIDE};
use super::tuning::{FRESH_START_UNIT, GOLDEN_THOUSANDTHS, RESTART_UNIT, SHALLOW};
use crate::bits::Bits;
use crate::luby::luby;

pub(super) struct Restarts {
    restarts: u64,
    next_restart: u64,
    fresh_starts: usize,
    next_fresh_start: u64,
}

impl Restarts {
    /// The schedule of a search that begins after so many `conflicts`.
    pub fn after(conflicts: u64) -> Self {
        Self {
            restarts: 0,
            next_restart: conflicts + RESTART_UNIT,
            fresh_starts: 0,
            next_fresh_start: conflicts + FRESH_START_UNIT,
        }
    }
}

/// Target phases: the largest assignment that has been reached without a conflict. Many signs make a solution hard to
/// find even where there are plenty, and deciding towards this assignment finds one sooner. Without signs it is not
/// kept.
#[derive(Default)]
pub(super) struct TargetPhases {
    filled: usize,
    colours: Vec<u8>,
}

impl TargetPhases {
    pub fn reset(&mut self, cells: usize) {
        self.filled = 0;
        self.colours.clear();
        self.colours.resize(cells, EMPTY);
    }

    /// Called at a conflict: keeps the assignment of the levels before the last, which had no conflict, if it is the
    /// largest so far.
    #[inline(always)]
    pub fn note(&mut self, board: &Board) {
        let filled = board.levels.last().map_or(0, |level| level.trail);
        if !self.colours.is_empty() && filled > self.filled {
            self.filled = filled;
            board.trail[..filled].iter().for_each(|step| self.colours[step.cell()] = step.colour() as u8);
        }
    }

    #[inline(always)]
    fn colour_of(&self, cell: usize) -> Option<usize> {
        self.colours.get(cell).filter(|&&colour| colour != EMPTY).map(|&colour| colour.into())
    }
}

impl Prover {
    #[inline(always)]
    pub(super) fn decide(&mut self) {
        if self.stats.conflicts >= self.restarts.next_restart {
            self.restart();
            if self.assumptions.are_due() {
                return;
            }
        }
        if self.stats.conflicts > 0 {
            self.order.find_best(&self.board.values[..self.board.cells()]);
        }
        let cell = if let Some(best) = self.order.best { best } else { self.first_open() };
        // Every other fresh start looks for a solution rather than for conflicts.
        let target = self.target_phases.colour_of(cell).filter(|_| self.restarts.fresh_starts % 2 == 1);
        let colour = target.unwrap_or_else(|| match self.phases[cell % CELLS] {
            EMPTY => self.lacking_colour(cell),
            // Under assumptions the saved phases are those of a near solution, or were asked for.
            last if !self.assumptions.is_empty() => last.into(),
            last => usize::from(last) ^ usize::from(self.order.best.is_some() && self.board.levels.len() < SHALLOW),
        });
        self.open_level(cell, colour);
    }

    /// Restarts. A plain restart goes back to the same cells. A puzzle that takes thousands of conflicts there often
    /// takes fifty from another side, so now and then a *fresh start* forgets all but the clauses.
    #[inline(always)]
    fn restart(&mut self) {
        let conflicts = self.stats.conflicts;
        self.restarts.restarts += 1;
        self.restarts.next_restart = conflicts + RESTART_UNIT * luby(self.restarts.restarts);
        self.backjump(0);
        if conflicts >= self.restarts.next_fresh_start {
            self.restarts.fresh_starts += 1;
            self.restarts.next_fresh_start = conflicts + FRESH_START_UNIT.max(conflicts / 4);
            self.order.reset(self.board.cells());
            self.phases.fill(EMPTY);
        }
    }

    /// The first open cell in reading order. Fresh starts read by columns and by rows in turn, each from another line.
    #[inline(always)]
    fn first_open(&mut self) -> usize {
        let (round, direction) = (self.restarts.fresh_starts / 2, self.restarts.fresh_starts % 2);
        let (cells, lines) = (self.board.spans[direction].cells, self.board.spans[direction ^ 1].length);
        let first = round * GOLDEN_THOUSANDTHS % 1000 * lines / 1000;
        loop {
            assert!(self.full_lines < lines, "a guess is made while a cell is open");
            let line = first + self.full_lines;
            let line = direction * STRIDE + if line < lines { line } else { line - lines };
            let [white, blue] = self.board.lines[line];
            if let Some(offset) = (cells ^ white ^ blue).ones().next() {
                let (origin, stride) = walk(line);
                return origin + offset * stride;
            }
            self.full_lines += 1;
        }
    }

    /// The colour that the cell's row and column lack more.
    #[inline(always)]
    fn lacking_colour(&self, cell: usize) -> usize {
        let Board { spans, lines, .. } = &self.board;
        let lack = |colour: usize| {
            (spans[0].share - lines[cell / STRIDE][colour].count())
                * (spans[1].share - lines[STRIDE + cell % STRIDE][colour].count())
        };
        usize::from(lack(1) > lack(0))
    }
}
