//! Solving under assumptions, as in MiniSat. They are the first decisions of a search, so every clause that it learns
//! holds without them, and serves the next search too.

use triline_core::Pos;
use triline_core::puzzle::{Colour, Grid, Puzzle};

use super::Prover;
use super::board::EMPTY;
use super::decide::Restarts;
use super::step::STRIDE;
use crate::Stopped;
use crate::control::Budget;

/// The cells that the present search takes as its first decisions, and how far it has come through them.
#[derive(Default)]
pub(super) struct Assumptions {
    /// The cell and the colour of each.
    literals: Vec<(usize, u8)>,
    /// How many of them have been found true since the last backjump.
    pub checked: usize,
    /// Whether the last search ended at an assumption that the earlier ones rule out.
    has_failed: bool,
    /// Whether the puzzle has no solution under any assumptions.
    pub is_unsolvable: bool,
}

impl Assumptions {
    pub fn clear(&mut self) {
        self.literals.clear();
        (self.checked, self.has_failed) = (0, false);
    }

    #[inline(always)]
    pub fn are_due(&self) -> bool {
        self.checked < self.literals.len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.literals.is_empty()
    }

    pub fn note_exhaustion(&mut self) {
        self.is_unsolvable = !self.has_failed;
    }
}

impl Prover {
    /// Up to `wanted` solutions that have the colours of `assumptions`, for the `puzzle` that was last started. The
    /// search tries the `preferred` colours first. If two are wanted, no later search finds the first again.
    pub fn find_assuming(
        &mut self,
        puzzle: &Puzzle,
        assumptions: &[(Pos, Colour)],
        preferred: &[(Pos, Colour)],
        wanted: usize,
        budget: &Budget,
    ) -> Result<Vec<Grid>, Stopped> {
        if self.assumptions.is_unsolvable
            || assumptions.iter().any(|&(at, colour)| self.certain(at) == Some(colour.other()))
        {
            return Ok(Vec::new());
        }
        // With no decision made, the queue may hold cells that are certain, and a backjump would drop them.
        if !self.board.levels.is_empty() {
            self.backjump(0);
        }
        preferred.iter().for_each(|&(at, colour)| self.phases[at.index(STRIDE)] = colour as u8);
        self.restarts = Restarts::after(self.stats.conflicts);
        self.assumptions.clear();
        self.assumptions.literals.extend(assumptions.iter().map(|&(at, colour)| (at.index(STRIDE), colour as u8)));
        Ok(self.resume(puzzle, wanted, u64::MAX, budget)?.unwrap_or_default())
    }

    /// The colour of a cell, if the search has found that no decision changes it.
    pub fn certain(&self, at: Pos) -> Option<Colour> {
        let cell = at.index(STRIDE);
        Colour::BOTH.get(usize::from(self.board.values[cell])).copied().filter(|_| self.board.depths[cell] == 0)
    }

    /// Decides the next assumption that is not yet true. Returns false if that one is false.
    #[inline(always)]
    pub(super) fn assume(&mut self) -> bool {
        while let Some(&(cell, colour)) = self.assumptions.literals.get(self.assumptions.checked) {
            self.assumptions.checked += 1;
            match self.board.values[cell] {
                EMPTY => {
                    self.open_level(cell, colour.into());
                    break;
                }
                value if value == colour => {}
                _ => {
                    self.assumptions.has_failed = true;
                    return false;
                }
            }
        }
        true
    }
}
