//! Exponential back-off for the global checks. Most puzzles gain nothing by them and must not pay for them, so they
//! wait until conflicts show that they may help.

/// After each check that finds nothing the wait doubles, up to this many conflicts.
const LONGEST_WAIT: u64 = 128;
/// Where one check found a conflict there are likely more, so it then checks before each of this many decisions.
const EAGER_CHECKS: u32 = 256;

#[derive(Default)]
pub(super) struct BackOff {
    due_at: u64,
    wait: u64,
    eager_checks: u32,
}

impl BackOff {
    /// A back-off whose first check comes after `conflicts` conflicts.
    pub fn after(conflicts: u64) -> Self {
        Self { due_at: conflicts, wait: conflicts.min(LONGEST_WAIT), eager_checks: 0 }
    }

    #[inline(always)]
    pub fn is_due(&self, conflicts: u64) -> bool {
        conflicts >= self.due_at
    }

    /// Schedules the next check, by whether this one found a conflict.
    pub fn note(&mut self, conflicts: u64, has_found_fault: bool) {
        if has_found_fault {
            (self.wait, self.eager_checks) = (1, EAGER_CHECKS);
        } else if self.eager_checks > 0 {
            self.eager_checks -= 1;
        } else {
            self.due_at = conflicts + self.wait;
            self.wait = LONGEST_WAIT.min(2 * self.wait);
        }
    }
}
