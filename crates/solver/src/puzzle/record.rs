//! Recording a search, for an animation.

use std::ops::ControlFlow;

use triline_core::puzzle::{Colour, Puzzle};
use triline_core::trace::{Action, Step, Trace};

use super::solver::Solver;
use crate::Stopped;

/// A recorded search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recording {
    /// Its steps.
    pub trace: Trace<Colour>,
    /// The solutions that it found.
    pub found: u64,
    /// What stopped it, if anything did.
    pub ended: Result<(), Stopped>,
    /// The limit of steps, if that is what stopped it.
    pub cut_at: Option<u64>,
}

impl Solver {
    /// Records the search for up to `solutions` solutions in at most `frames` frames, and gives up after `most_steps`
    /// steps.
    pub fn record(&mut self, puzzle: &Puzzle, frames: usize, solutions: u64, most_steps: u64) -> Recording {
        let go_on_if = |goes_on: bool| if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        let mut trace = Trace::new(puzzle.clues().width(), puzzle.clues().cells().iter().copied(), frames);
        let mut record = |step: Step<'_, Colour>| {
            trace.record(step);
            go_on_if(trace.latest().number + 1 < most_steps)
        };
        let mut found = 0;
        let ended = self.observe(puzzle, &mut record, |_| {
            found += 1;
            go_on_if(found < solutions)
        });
        let cut_at = (ended.is_err() && trace.latest().number + 1 >= most_steps).then_some(most_steps);
        if cut_at.is_some() {
            trace.record(Step::new(Action::Ended, &[], None, trace.latest().depth, trace.latest().stats));
        }
        Recording { trace, found, ended, cut_at }
    }
}
