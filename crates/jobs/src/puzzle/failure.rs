//! A puzzle with no solution, and what can be said at once of the cause.

use std::collections::BTreeSet;

use serde_json::Value;
use triline_core::Pos;
use triline_core::puzzle::{Puzzle, Symbols, Violation};
use triline_core::wording::Worded;
use triline_solver::puzzle::Solver;

/// The broken rules that are named.
const MAX_NAMED: usize = 5;

/// Why a puzzle has no solution, as far as that is plain. [`explain`](super::explain) finds the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The first few rules that the clues already break, each with its cells.
    pub broken: Vec<(Violation, Vec<Pos>)>,
    /// Whether it is known to have a solution without the rule of unique lines.
    pub needs_equal_lines: bool,
}

impl Failure {
    /// What the clues show on sight.
    pub fn of(puzzle: &Puzzle) -> Self {
        let with_cells = |violation: Violation| (violation.clone(), violation.cells(puzzle.clues()));
        let broken = puzzle.violations(puzzle.clues()).into_iter().take(MAX_NAMED).map(with_cells).collect();
        Self { broken, needs_equal_lines: false }
    }

    /// It also searches without the rule of unique lines, while the time lasts.
    pub(super) fn find(solver: &mut Solver, puzzle: &Puzzle) -> Self {
        let without_rule = |solver: &mut Solver| solver.solve(&puzzle.clone().with_unique_lines(false));
        let needs_equal_lines = puzzle.unique_lines() && matches!(solver.with_auto_strategy(without_rule), Ok(Some(_)));
        Self { needs_equal_lines, ..Self::of(puzzle) }
    }

    /// The cells of the broken rules, in reading order.
    pub fn cells(&self) -> Vec<Pos> {
        Vec::from_iter(BTreeSet::from_iter(self.broken.iter().flat_map(|(_, cells)| cells.iter().copied())))
    }

    /// A clause for each cause. That on equal lines is the last, so a front end can add its own way to allow them.
    pub fn causes(&self, symbols: Symbols) -> Vec<String> {
        let cause = |(violation, cells): &(Violation, Vec<Pos>)| {
            let (text, names) = (violation.in_words(symbols), Vec::from_iter(cells.iter().map(Pos::to_string)));
            let unnamed = if text.contains(&names[0]) { String::new() } else { format!(" ({})", names.join(" ")) };
            format!("the clues break a rule: {text}{unnamed}")
        };
        let equal_lines = self.needs_equal_lines.then(|| "it has a solution if lines may repeat".into());
        self.broken.iter().map(cause).chain(equal_lines).collect()
    }

    /// "No solution", and a sentence for each cause.
    pub fn in_words(&self, symbols: Symbols) -> String {
        self.causes(symbols)
            .iter()
            .fold("No solution.".into(), |text, cause| format!("{text} {}", triline_core::wording::sentence(cause)))
    }

    /// Adds its `cells` to a result's JSON, if it has any.
    pub fn add_to(&self, object: &mut Value) {
        if !self.broken.is_empty() {
            object["cells"] = self.cells().iter().map(Pos::to_string).collect();
        }
    }
}
