//! The fast search for a solution or a verdict, on grids with sides up to 62.
//!
//! It is the method of `engine/`, conflict-driven clause learning, so read that first. The engine spends most of its
//! time on branches that the processor mispredicts. This search has no observer or heuristic to serve, and no seed's
//! puzzle depends on its order, so it can trade those branches for tables and wide operations.

mod assume;
mod board;
mod clauses;
mod decide;
mod learn;
mod line_filter;
mod step;
mod threes;
mod ties;
mod tuning;
mod twins;

use triline_core::puzzle::{Colour, Grid, Puzzle};
use triline_core::trace::Stats;

use self::assume::Assumptions;
use self::board::{Board, EMPTY};
use self::clauses::Clauses;
use self::decide::{Restarts, TargetPhases};
use self::step::{CELLS, Kind, Literal, STRIDE, Step};
use self::ties::Ties;
use self::tuning::{ACTIVITY_GROWTH, PROBE_INTERVAL, STEPS_PER_BUDGET_CHECK};
use super::engine::ActivityOrder;
use super::line::has_too_few_lines;
use crate::Stopped;
use crate::control::Budget;

/// The longest side. It is two less than a word, because the table of threes looks two cells past a line's end.
const MAX_SIDE: usize = STRIDE - 2;

enum ProverResult {
    Solution,
    Exhausted,
    Paused,
}

pub(super) struct Prover {
    board: Board,
    ties: Ties,
    clauses: Clauses,
    order: ActivityOrder,
    /// The colour that each cell last had.
    phases: [u8; CELLS],
    learned: Vec<Literal>,
    checks_unique_lines: bool,
    restarts: Restarts,
    /// The number of lines that decisions in reading order have found full since the last backjump.
    full_lines: usize,
    target_phases: TargetPhases,
    next_probe: u64,
    assumptions: Assumptions,
    stats: Stats,
    stats_taken: Stats,
}

impl Prover {
    pub fn applies(puzzle: &Puzzle) -> bool {
        puzzle.clues().width().max(puzzle.clues().height()) <= MAX_SIDE && !has_too_few_lines(puzzle)
    }

    pub fn new() -> Box<Self> {
        Box::new(Self {
            board: Board::new(),
            ties: Ties::default(),
            clauses: Clauses::default(),
            order: ActivityOrder::default(),
            phases: [EMPTY; CELLS],
            learned: Vec::new(),
            checks_unique_lines: false,
            restarts: Restarts::after(0),
            full_lines: 0,
            target_phases: TargetPhases::default(),
            next_probe: 0,
            assumptions: Assumptions::default(),
            stats: Stats::default(),
            stats_taken: Stats::default(),
        })
    }

    /// Up to `wanted` solutions, which is 1 or 2. Returns `None` after `max_conflicts` conflicts.
    pub fn find(
        &mut self,
        puzzle: &Puzzle,
        wanted: usize,
        max_conflicts: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<Grid>>, Stopped> {
        if !self.start(puzzle) {
            return Ok(Some(Vec::new()));
        }
        self.resume(puzzle, wanted, max_conflicts, budget)
    }

    /// Takes a new puzzle. Returns false if its signs contradict each other.
    pub fn start(&mut self, puzzle: &Puzzle) -> bool {
        self.load(puzzle);
        self.assumptions.is_unsolvable = !self.ties.load(puzzle);
        !self.assumptions.is_unsolvable
    }

    /// Goes on with a search of the same `puzzle` that has given up before its first solution.
    pub fn resume(
        &mut self,
        puzzle: &Puzzle,
        wanted: usize,
        max_conflicts: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<Grid>>, Stopped> {
        let (mut found, mut first, mut meter) = (Vec::new(), [[0; 2]; STRIDE], budget.meter(self.stats.nodes));
        loop {
            match run(self) {
                ProverResult::Exhausted => {
                    self.assumptions.note_exhaustion();
                    break;
                }
                ProverResult::Paused if self.stats.conflicts >= max_conflicts => return Ok(None),
                ProverResult::Paused => meter.read(self.stats.nodes)?,
                // The rule of unique lines is propagated from here on, so the next step finds the two equal lines as a
                // conflict.
                ProverResult::Solution if puzzle.unique_lines() && self.board.propagate_unique().is_err() => {
                    self.checks_unique_lines = true;
                }
                ProverResult::Solution => {
                    // The same solution can come again, if the clause that ruled it out has been deleted.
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

    /// The work done since this was last asked.
    pub fn take_new_stats(&mut self) -> Stats {
        self.stats - std::mem::replace(&mut self.stats_taken, self.stats)
    }

    fn load(&mut self, puzzle: &Puzzle) {
        self.board.load(puzzle);
        let cells = self.board.cells();
        self.clauses.reset(cells);
        self.order.reset(cells);
        self.phases.fill(EMPTY);
        self.checks_unique_lines = false;
        self.restarts = Restarts::after(0);
        self.full_lines = 0;
        self.target_phases.reset(if puzzle.signs().is_empty() { 0 } else { cells });
        self.next_probe = PROBE_INTERVAL;
        self.assumptions.clear();
        (self.stats, self.stats_taken) = Default::default();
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

    /// Learns that not all the present decisions hold, which rules out this solution. Returns false if there is no
    /// decision.
    fn exclude_solution(&mut self) -> bool {
        self.learned.clear();
        self.learned
            .extend(self.board.levels.iter().rev().map(|level| self.board.trail[level.trail].literal().negated()));
        self.learn(true)
    }

    /// Runs until nothing more is forced. Cheap rules run first.
    #[inline(always)]
    fn propagate(&mut self) -> Result<(), Step> {
        loop {
            let from = self.board.filled;
            self.board.propagate_threes()?;
            self.ties.propagate(&mut self.board, from);
            self.clauses.propagate(&mut self.board)?;
            if !self.board.has_waiting() {
                self.board.propagate_counts()?;
                if !self.board.has_waiting() {
                    if self.checks_unique_lines {
                        self.board.propagate_unique()?;
                    }
                    return self.board.check_globally_if_due(self.stats.conflicts);
                }
            }
        }
    }

    /// Stores the learned clause, and backjumps to where it forces its first literal. False if it is empty.
    #[inline(always)]
    fn learn(&mut self, is_lasting: bool) -> bool {
        let depth = |literal: &Literal| self.board.depths[literal.cell()];
        let Some(&first) = self.learned.first() else { return false };
        let Some(level) = self.learned.get(1).map(depth) else {
            self.backjump(0);
            self.board.force(Step::of(first, Kind::Given, 0));
            return true;
        };
        let glue = 1 + self.learned.windows(2).filter(|pair| depth(&pair[0]) != depth(&pair[1])).count();
        let glue = if is_lasting { 0 } else { glue };
        if self.clauses.is_full() {
            self.backjump(0);
            self.clauses.purge(&mut self.board);
            self.clauses.add(&self.learned, glue, &self.board);
        } else {
            self.backjump(level.into());
            let number = self.clauses.add(&self.learned, glue, &self.board);
            self.board.force(Step::of(first, Kind::Clause, number));
        }
        true
    }

    #[inline(always)]
    fn backjump(&mut self, level: usize) {
        self.full_lines = 0;
        self.assumptions.checked = 0;
        self.board.backtrack(level, |step| {
            self.phases[step.cell()] = step.colour() as u8;
            self.order.reopen(step.cell());
        });
        self.clauses.backtrack(&self.board);
    }

    /// Learns from a conflict, and backjumps. False if the search is over.
    #[inline(always)]
    fn resolve_conflict(&mut self, failed: Step) -> bool {
        self.stats.conflicts += 1;
        self.target_phases.note(&self.board);
        // One decision settles a whole group of tied cells, so they share one activity.
        let bump = |cell: usize| self.order.bump(self.ties.leader_of(cell));
        learn::analyse(&self.board, &self.clauses, failed, bump, &mut self.learned);
        self.order.decay(ACTIVITY_GROWTH);
        self.learn(false)
    }

    #[inline(always)]
    fn open_level(&mut self, cell: usize, colour: usize) {
        self.stats.nodes += 1;
        self.clauses.open_level();
        self.board.decide(cell, colour);
    }
}

/// Searches to the next solution, the end, or a pause.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn run(prover: &mut Prover) -> ProverResult {
    for _ in 0..STEPS_PER_BUDGET_CHECK {
        let goes_on = match prover.propagate() {
            Ok(()) if prover.assumptions.are_due() => prover.assume(),
            Ok(()) if prover.board.is_full() => return ProverResult::Solution,
            Ok(()) if prover.stats.conflicts >= prover.next_probe => probe(prover),
            Ok(()) => {
                prover.decide();
                true
            }
            Err(failed) => prover.resolve_conflict(failed),
        };
        if !goes_on {
            return ProverResult::Exhausted;
        }
    }
    ProverResult::Paused
}

/// Failed-literal probing: tries both colours of every open cell, one decision deep, and learns from each that fails.
/// Deciding near conflicts can keep a search in one hard corner, while a cell elsewhere would settle it at once.
/// Returns false if the search is over.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn probe(prover: &mut Prover) -> bool {
    prover.backjump(0);
    prover.board.global_checks.check_every_position(true);
    let [width, height] = prover.board.spans.map(|span| span.length);
    // If a decision leads to no conflict, nor does any literal that it forces, so those need no probe.
    let mut is_harmless = [[false; 2]; CELLS];
    for cell in (0..height).flat_map(|row| row * STRIDE..row * STRIDE + width) {
        for colour in 0..2 {
            if prover.board.values[cell] != EMPTY || is_harmless[cell][colour] {
                continue;
            }
            prover.open_level(cell, colour);
            while let Err(failed) = prover.propagate() {
                if !prover.resolve_conflict(failed) {
                    return false;
                }
            }
            // Unlike a backjump, this leaves the saved phases as the search had them.
            prover.board.backtrack(0, |step| {
                is_harmless[step.cell()][step.colour()] = true;
                prover.order.reopen(step.cell());
            });
            prover.clauses.backtrack(&prover.board);
        }
    }
    prover.board.global_checks.check_every_position(false);
    prover.next_probe = prover.stats.conflicts + prover.stats.conflicts / 4 + PROBE_INTERVAL;
    true
}
