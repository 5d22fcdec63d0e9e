//! The fast search for a verdict, on grids with sides up to 62 and no signs.
//!
//! It is the method of `engine/`, conflict-driven clause learning, so read that first. The engine spends most of its
//! time on branches that the processor guesses wrong. This search has no observer or heuristic to serve, and no seed's
//! puzzle depends on its order, so it can trade those branches for tables and wide operations.

mod board;
mod clauses;
mod learn;
mod step;
mod threes;

use triline_core::puzzle::{Colour, Grid, Puzzle};
use triline_core::trace::Stats;

use self::board::{Board, EMPTY};
use self::clauses::Clauses;
use self::step::{CELLS, Kind, Literal, STRIDE, Step};
use super::engine::Order;
use crate::Stopped;
use crate::bits::Bits;
use crate::control::Budget;
use crate::rng::luby;

/// The table of threes looks two cells past a line's end.
const MOST_SIDE: usize = STRIDE - 2;
/// Guesses and conflicts between two looks at the budget.
const STRETCH: u64 = 512;
/// Conflicts in the shortest run between restarts.
const RESTART_UNIT: u64 = 32;
/// Conflicts before the first sweep. Later ones wait for a quarter of all so far as well.
const SWEEP_UNIT: u64 = 2048;
/// Above this level a guess takes the colour that its cell did not last have, which meets conflicts sooner and gives
/// tighter clauses. A deeper search is probably on its way to a solution, and keeps the colour.
const SHALLOW: usize = 20;

enum Outcome {
    Solution,
    Exhausted,
    Paused,
}

pub(super) struct Prover {
    board: Board,
    clauses: Clauses,
    order: Order,
    /// The colour that each cell last had.
    phases: [u8; CELLS],
    learned: Vec<Literal>,
    restarts: u64,
    next_restart: u64,
    next_sweep: u64,
    pub stats: Stats,
}

impl Prover {
    pub fn applies(puzzle: &Puzzle) -> bool {
        puzzle.clues().width().max(puzzle.clues().height()) <= MOST_SIDE && puzzle.signs().is_empty()
    }

    pub fn new() -> Box<Self> {
        Box::new(Self {
            board: Board::new(),
            clauses: Clauses::default(),
            order: Order::default(),
            phases: [EMPTY; CELLS],
            learned: Vec::new(),
            restarts: 0,
            next_restart: 0,
            next_sweep: 0,
            stats: Stats::default(),
        })
    }

    /// Up to `wanted` solutions, which is 1 or 2. It gives up, with `None`, after so many `conflicts`, or at a grid
    /// that breaks the rule of unique lines, of which it knows nothing. On large grids that is rare.
    pub fn find(
        &mut self,
        puzzle: &Puzzle,
        wanted: usize,
        conflicts: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<Grid>>, Stopped> {
        self.load(puzzle.clues());
        let (mut found, mut first, mut meter) = (Vec::new(), [[0; 2]; STRIDE], budget.meter(0));
        loop {
            match run(self) {
                Outcome::Exhausted => break,
                Outcome::Paused if self.stats.conflicts >= conflicts => return Ok(None),
                Outcome::Paused => meter.read(self.stats.nodes)?,
                Outcome::Solution if puzzle.unique_lines() && self.has_twins() => return Ok(None),
                Outcome::Solution => {
                    // The clause that rules a solution out may have been forgotten.
                    if first[..] != self.board.lines[..STRIDE] {
                        first.copy_from_slice(&self.board.lines[..STRIDE]);
                        found.push(self.grid());
                    }
                    if found.len() == wanted || !self.exclude_solution() {
                        break;
                    }
                }
            }
        }
        Ok(Some(found))
    }

    fn load(&mut self, clues: &Grid) {
        let cells = clues.height() * STRIDE;
        self.board.load(clues);
        self.clauses.reset(cells);
        self.order.reset(cells);
        self.phases.fill(EMPTY);
        self.restarts = 0;
        self.next_restart = RESTART_UNIT;
        self.next_sweep = SWEEP_UNIT;
        self.stats = Stats::default();
    }

    fn grid(&self) -> Grid {
        let [width, height] = self.board.spans.map(|span| span.length);
        // Whole strides are written, each over the unused end of the last, so that the loop vectorises.
        let mut cells = vec![None; width * height + STRIDE];
        for (row, values) in self.board.values.as_chunks::<STRIDE>().0[..height].iter().enumerate() {
            for (cell, &value) in cells[row * width..][..STRIDE].iter_mut().zip(values) {
                *cell = Some(if value == 0 { Colour::White } else { Colour::Blue });
            }
        }
        cells.truncate(width * height);
        Grid::from_cells(width, height, cells).expect("the shape is that of the puzzle")
    }

    fn has_twins(&self) -> bool {
        let [width, height] = self.board.spans.map(|span| span.length);
        let repeats = |lines: &[[u64; 2]]| (1..lines.len()).any(|line| lines[..line].contains(&lines[line]));
        repeats(&self.board.lines[..height]) || repeats(&self.board.lines[STRIDE..][..width])
    }

    /// Learns that not all the present guesses hold. False if there is none.
    fn exclude_solution(&mut self) -> bool {
        self.learned.clear();
        self.learned.extend(self.board.levels.iter().rev().map(|level| self.board.trail[level.trail].literal() ^ 1));
        self.learn(true)
    }

    /// Runs until nothing more is forced. Cheap rules run first.
    #[inline(always)]
    fn propagate(&mut self) -> Result<(), Step> {
        loop {
            self.board.keep_threes_apart()?;
            self.clauses.propagate(&mut self.board)?;
            if !self.board.has_waiting() {
                self.board.keep_counts()?;
                if !self.board.has_waiting() {
                    return self.board.keep_totals(self.stats.conflicts);
                }
            }
        }
    }

    /// Stores the learned clause, and jumps back to where it forces its first literal. False if it is empty.
    #[inline(always)]
    fn learn(&mut self, is_lasting: bool) -> bool {
        let depth = |literal: &Literal| self.board.depths[usize::from(literal >> 1) % CELLS];
        let Some(&first) = self.learned.first() else { return false };
        let Some(level) = self.learned.get(1).map(depth) else {
            self.jump(0);
            self.board.force(Step::of(first, Kind::Given, 0));
            return true;
        };
        let glue = 1 + self.learned.windows(2).filter(|pair| depth(&pair[0]) != depth(&pair[1])).count();
        let glue = if is_lasting { 0 } else { glue };
        if self.clauses.is_full() {
            self.jump(0);
            self.clauses.purge(&mut self.board);
            self.clauses.add(&self.learned, glue, &self.board);
        } else {
            self.jump(level.into());
            let number = self.clauses.add(&self.learned, glue, &self.board);
            self.board.force(Step::of(first, Kind::Clause, number));
        }
        true
    }

    #[inline(always)]
    fn jump(&mut self, level: usize) {
        self.board.backtrack(level, |step| {
            self.phases[step.cell()] = step.colour() as u8;
            self.order.reopen(step.cell());
        });
        self.clauses.backtrack(&self.board);
    }

    /// Learns from a conflict, and jumps back. False if the search is over.
    #[inline(always)]
    fn back_out(&mut self, failed: Step) -> bool {
        self.stats.conflicts += 1;
        learn::analyse(&self.board, &self.clauses, failed, &mut self.order, &mut self.learned);
        self.learn(false)
    }

    #[inline(always)]
    fn open_level(&mut self, cell: usize, colour: usize) {
        self.stats.nodes += 1;
        self.clauses.open_level();
        self.board.guess(cell, colour);
    }

    #[inline(always)]
    fn guess(&mut self) {
        if self.stats.conflicts >= self.next_restart {
            self.restarts += 1;
            self.next_restart = self.stats.conflicts + RESTART_UNIT * luby(self.restarts);
            self.jump(0);
        }
        if self.stats.conflicts > 0 {
            self.order.find_best(&self.board.values[..self.board.spans[1].length * STRIDE]);
        }
        let cell = self.order.best.unwrap_or_else(|| self.first_open());
        let colour = match self.phases[cell % CELLS] {
            EMPTY => self.lacking_colour(cell),
            last => usize::from(last) ^ usize::from(self.order.best.is_some() && self.board.levels.len() < SHALLOW),
        };
        self.open_level(cell, colour);
    }

    #[inline(always)]
    fn first_open(&self) -> usize {
        let open = self.board.lines.iter().map(|[white, blue]| self.board.spans[0].cells ^ white ^ blue);
        let (row, open) = open.enumerate().find(|&(_, open)| open != 0).expect("a guess is made while a cell is open");
        row * STRIDE + open.lowest()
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

/// Searches to the next solution, the end, or a pause.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn run(prover: &mut Prover) -> Outcome {
    for _ in 0..STRETCH {
        let goes_on = match prover.propagate() {
            Ok(()) if prover.board.is_full() => return Outcome::Solution,
            Ok(()) if prover.stats.conflicts >= prover.next_sweep => sweep(prover),
            Ok(()) => {
                prover.guess();
                true
            }
            Err(failed) => prover.back_out(failed),
        };
        if !goes_on {
            return Outcome::Exhausted;
        }
    }
    Outcome::Paused
}

/// Tries both colours of every open cell, one guess deep, and learns from each that fails: failed-literal probing.
/// Guessing near conflicts can keep a search in one hard corner, while a cell elsewhere would settle it at once. False
/// if the search is over.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn sweep(prover: &mut Prover) -> bool {
    prover.jump(0);
    let [width, height] = prover.board.spans.map(|span| span.length);
    // What a harmless guess forces is harmless too.
    let mut is_harmless = [[false; 2]; CELLS];
    for cell in (0..height).flat_map(|row| row * STRIDE..row * STRIDE + width) {
        for colour in 0..2 {
            if prover.board.values[cell] != EMPTY || is_harmless[cell][colour] {
                continue;
            }
            prover.open_level(cell, colour);
            while let Err(failed) = prover.propagate() {
                if !prover.back_out(failed) {
                    return false;
                }
            }
            // Unlike a jump, this leaves the phases as the search had them.
            prover.board.backtrack(0, |step| {
                is_harmless[step.cell()][step.colour()] = true;
                prover.order.reopen(step.cell());
            });
            prover.clauses.backtrack(&prover.board);
        }
    }
    prover.next_sweep = prover.stats.conflicts + prover.stats.conflicts / 4 + SWEEP_UNIT;
    true
}
