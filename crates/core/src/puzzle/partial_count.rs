use super::Puzzle;
use crate::shard::{Part, Progress};

/// How far one part of a count of solutions has come: a checkpoint or, once complete, its result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartialCount {
    /// The puzzle, without its title.
    pub puzzle: Puzzle,
    /// The part, and its tasks.
    pub progress: Progress,
    /// The solutions that the finished tasks found.
    pub weight: u128,
}

impl PartialCount {
    /// A partial count that has found nothing.
    pub fn new(puzzle: &Puzzle, progress: Progress) -> Self {
        Self { puzzle: puzzle.clone().with_title(None), progress, weight: 0 }
    }

    /// Whether this is a checkpoint of the same count as `fresh`, which has no task done.
    pub fn goes_on_from(&self, fresh: &Self) -> bool {
        let Progress { done, tasks, .. } = self.progress;
        self.puzzle == fresh.puzzle && self.progress == Progress { done, ..fresh.progress } && done <= tasks
    }
}

impl Part for PartialCount {
    fn progress(&self) -> Progress {
        self.progress
    }

    fn counts_same_as(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle
    }

    fn weight(&self) -> u128 {
        self.weight
    }
}
