//! When the search pauses, starts afresh, and forgets.

use crate::rng::luby;

/// Steps between pauses, which let the caller look at the clock. It is a power of two.
const STRETCH: u64 = 512;
/// On a grid with more cells than this a step may be slow, so the pauses come more often.
const LARGE_GRID: usize = 64 * 64;
const LARGE_GRID_STRETCH: u64 = 32;
/// Conflicts in the shortest run between restarts.
const RESTART_UNIT: u64 = 64;
/// Learned clauses before the first purge. The allowance grows with each purge, to a bound.
const CLAUSES_KEPT: usize = 2000;
const MORE_CLAUSES_PER_PURGE: usize = 100;
const MOST_RAISES: usize = 200;

#[derive(Default)]
pub(super) struct Schedule {
    stretch: u64,
    steps: u64,
    restarts: u64,
    conflicts_at_restart: u64,
    purges: usize,
}

impl Schedule {
    pub fn new(cells: usize) -> Self {
        Self { stretch: if cells > LARGE_GRID { LARGE_GRID_STRETCH } else { STRETCH }, ..Self::default() }
    }

    /// Counts a step, and says whether to pause after it.
    #[inline(always)]
    pub fn take_pause(&mut self) -> bool {
        self.steps += 1;
        self.steps & (self.stretch - 1) == 0
    }

    /// Whether to restart now. The runs between restarts follow the Luby sequence: 1, 1, 2, 1, 1, 2, 4, and so on.
    #[inline(always)]
    pub fn take_restart(&mut self, conflicts: u64) -> bool {
        let run = conflicts - self.conflicts_at_restart;
        let is_due = run >= RESTART_UNIT && run >= RESTART_UNIT * luby(self.restarts);
        if is_due {
            self.restarts += 1;
            self.conflicts_at_restart = conflicts;
        }
        is_due
    }

    /// Whether to forget some of so many clauses now.
    #[inline(always)]
    pub fn take_purge(&mut self, clauses: usize) -> bool {
        let is_due = clauses > CLAUSES_KEPT + MORE_CLAUSES_PER_PURGE * self.purges.min(MOST_RAISES);
        self.purges += usize::from(is_due);
        is_due
    }
}
