//! Counts the nodes of an exhaustive search, and now and then gives local search a turn.

use triline_core::Pos;
use triline_core::no3::Lines;

use super::covering::{self, Covering};
use super::shrink::Shrinker;
use crate::no3::search::Search;
use crate::{Stopped, Symmetry};

/// This many nodes take about as long as a step of local search.
const NODES_PER_TURN: u64 = 1 << 14;
/// This many sets are read in about the time of a step of local search. At any slope, past the sizes that can be
/// proven, local search gets far more.
const COVERING_WORK: u64 = 1 << 13;
const PROVABLE_SIZE: usize = 10;
const MORE_IF_UNPROVABLE: u64 = 256;

pub(super) struct Scheduler<'a, 'b> {
    search: &'a mut Search<'b>,
    shrinker: Shrinker<'b>,
    symmetry: Symmetry,
    /// The covering searches, which are made at the second turn. A small board never reaches that.
    coverings: Vec<Box<dyn Covering>>,
    turns: usize,
    nodes_since_turn: u64,
}

impl<'a, 'b> Scheduler<'a, 'b> {
    pub fn new(search: &'a mut Search<'b>, symmetry: Symmetry) -> Self {
        let shrinker = Shrinker::new(search, symmetry);
        Self { search, shrinker, symmetry, coverings: Vec::new(), turns: 0, nodes_since_turn: 0 }
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        self.search.stats.nodes += 1;
        self.nodes_since_turn += 1;
        if self.nodes_since_turn == NODES_PER_TURN { self.give_turn() } else { Ok(()) }
    }

    /// Keeps a finished board, if it is the smallest so far.
    pub fn offer(&mut self, added: &[Pos]) {
        self.shrinker.offer(self.search, added);
    }

    #[inline(never)]
    pub fn give_turn(&mut self) -> Result<(), Stopped> {
        self.search.budget.spend(std::mem::take(&mut self.nodes_since_turn))?;
        self.shrinker.step(self.search)?;
        let Search { start, options, budget, .. } = self.search;
        self.turns += 1;
        if self.turns == 2 && start.pieces().is_empty() {
            self.coverings = covering::searches(start, self.symmetry, options.seed, budget)?;
        }
        let work = COVERING_WORK
            * if start.size() > PROVABLE_SIZE && start.lines() == Lines::Any { MORE_IF_UNPROVABLE } else { 1 };
        if let Some(turn) = self.turns.checked_rem(self.coverings.len())
            && let Some(board) = self.coverings[turn].run(work, self.search.best.len().saturating_sub(1))
        {
            self.shrinker.offer(self.search, &board);
        }
        Ok(())
    }
}
