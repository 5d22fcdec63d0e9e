//! When a search takes a wider look than its rules for one line give. Most puzzles gain nothing by that and must not pay
//! for it, so it waits until conflicts show that it may help.

/// After each look in vain the wait doubles, up to so many conflicts.
const LONGEST_WAIT: u64 = 128;
/// Where one look found a fault there are more, so it then looks before each of so many guesses.
const EAGER_LOOKS: u32 = 256;

#[derive(Default)]
pub(super) struct Lookout {
    due_at: u64,
    wait: u64,
    eager_looks: u32,
}

impl Lookout {
    /// The first look comes after so many conflicts.
    pub fn after(conflicts: u64) -> Self {
        Self { due_at: conflicts, wait: conflicts.min(LONGEST_WAIT), eager_looks: 0 }
    }

    #[inline(always)]
    pub fn is_due(&self, conflicts: u64) -> bool {
        conflicts >= self.due_at
    }

    /// Sets the next look by what this one found.
    pub fn note(&mut self, conflicts: u64, has_found_fault: bool) {
        if has_found_fault {
            (self.wait, self.eager_looks) = (1, EAGER_LOOKS);
        } else if self.eager_looks > 0 {
            self.eager_looks -= 1;
        } else {
            self.due_at = conflicts + self.wait;
            self.wait = LONGEST_WAIT.min(2 * self.wait);
        }
    }
}
