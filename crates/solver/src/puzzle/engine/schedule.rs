//! When the search checks its budget, restarts, and deletes learned clauses.

use super::tuning::{
    CLAUSES_KEPT, LARGE_GRID, LARGE_GRID_STEPS_PER_BUDGET_CHECK, MAX_RAISES, MORE_CLAUSES_PER_PURGE, RESTART_UNIT,
    STEPS_PER_BUDGET_CHECK,
};
use crate::luby::luby;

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
        Self {
            stretch: if cells > LARGE_GRID { LARGE_GRID_STEPS_PER_BUDGET_CHECK } else { STEPS_PER_BUDGET_CHECK },
            ..Self::default()
        }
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

    /// Whether to delete learned clauses now, when there are `clauses` of them.
    #[inline(always)]
    pub fn take_purge(&mut self, clauses: usize) -> bool {
        let is_due = clauses > CLAUSES_KEPT + MORE_CLAUSES_PER_PURGE * self.purges.min(MAX_RAISES);
        self.purges += usize::from(is_due);
        is_due
    }
}
