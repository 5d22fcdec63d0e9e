//! The cells on which all solutions agree, which in SAT solving are called the backbone.
//!
//! Each cell on which the known solutions agree is assumed to have the other colour. If that has no solution, the cell is
//! settled. Otherwise the new solution frees it, and every other cell in which it differs.

use triline_core::Pos;
use triline_core::puzzle::{Backbone, Colour, Grid, Puzzle};

use super::solver::Solver;
use crate::Stopped;
use crate::control::Budget;

impl Solver {
    /// Which cells are the same in all solutions and which are undetermined, or `None` if there is no solution. If the work
    /// is stopped after the first solution, the result [is partial](Backbone::is_partial).
    ///
    /// ```
    /// # use triline_core::puzzle::Puzzle;
    /// # use triline_solver::puzzle::Solver;
    /// let draft = Puzzle::new("WBWB BWBW WB-- B---".parse()?);
    /// let backbone = Solver::default().backbone(&draft)?.expect("it has a solution");
    /// assert_eq!(backbone.settled, "WBWB BWBW WB-- BW--".parse()?);
    /// assert_eq!(backbone.undetermined.len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the timeout passes or the work is interrupted before any solution is found.
    pub fn backbone(&mut self, puzzle: &Puzzle) -> Result<Option<Backbone>, Stopped> {
        self.with_auto_strategy(|solver| solver.backbone_within(puzzle, None, &mut |_| (), &solver.budget()))
    }

    /// `agreed` has the cells on which some known solutions agree, if any are known. `witness` is told of each new one.
    pub(super) fn backbone_within(
        &mut self,
        puzzle: &Puzzle,
        agreed: Option<Grid>,
        witness: &mut dyn FnMut(&Grid),
        budget: &Budget,
    ) -> Result<Option<Backbone>, Stopped> {
        let mut search = self.incremental(puzzle);
        let first =
            if agreed.is_some() { agreed } else { search.solve_towards(&[], &[], budget)?.inspect(&mut *witness) };
        let Some(mut settled) = first else { return Ok(None) };
        let mut undetermined = Vec::from_iter(settled.positions().filter(|&at| settled[at].is_none()));
        // Each cell that is yet to be decided, with the colour that no known solution gives it.
        let mut unseen: Vec<(Pos, Colour)> = settled
            .filled()
            .filter(|&(at, _)| !search.is_certain(at))
            .map(|(at, colour)| (at, colour.other()))
            .collect();
        while let Some(&assumption) = unseen.last() {
            if search.is_certain(assumption.0) {
                unseen.pop();
                continue;
            }
            match budget.check().and_then(|()| search.solve_towards(&[assumption], &unseen, budget)) {
                Ok(None) => drop(unseen.pop()),
                Ok(Some(solution)) => {
                    witness(&solution);
                    undetermined.extend(
                        unseen.extract_if(.., |&mut (at, colour)| solution[at] == Some(colour)).map(|(at, _)| at),
                    );
                }
                Err(_) => break,
            }
        }
        undetermined.iter().chain(unseen.iter().map(|(at, _)| at)).for_each(|&at| settled[at] = None);
        undetermined.sort_unstable();
        Ok(Some(Backbone::new(settled, undetermined)))
    }
}
