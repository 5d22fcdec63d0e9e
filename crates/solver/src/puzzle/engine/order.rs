//! Which cells have been in recent conflicts: the variable order VSIDS.
//!
//! A decision fills dozens of cells and a jump reopens as many, so there is no heap to keep in order: each block of
//! scores has an upper bound, which is tightened only when the best cell is wanted.

use super::literal::{EMPTY, refill};

const BLOCK: usize = 32;
/// When an activity reaches this, all are scaled down together, before they overflow.
const CEILING: f32 = 1e25;
const RESCALE: f32 = 1e-25;

#[derive(Default)]
pub(crate) struct ActivityOrder {
    scores: Vec<f32>,
    /// For each block, at least the best score of its open cells.
    bounds: Vec<f32>,
    step: f32,
    pub best: Option<usize>,
}

impl ActivityOrder {
    pub fn reset(&mut self, cells: usize) {
        refill(&mut self.scores, cells, 0.0);
        refill(&mut self.bounds, cells.div_ceil(BLOCK), 0.0);
        (self.step, self.best) = (1.0, None);
    }

    /// The cell is filled, so its block's bound can wait until it is reopened.
    #[inline(always)]
    pub fn bump(&mut self, cell: usize) {
        self.scores[cell] += self.step;
    }

    /// Makes later bumps count `growth` times as much.
    #[inline(always)]
    pub fn decay(&mut self, growth: f32) {
        self.step *= growth;
        if self.step > CEILING {
            self.scores.iter_mut().chain(&mut self.bounds).chain([&mut self.step]).for_each(|score| *score *= RESCALE);
        }
    }

    #[inline(always)]
    pub fn reopen(&mut self, cell: usize) {
        let bound = &mut self.bounds[cell / BLOCK];
        *bound = f32::from_bits(bound.to_bits().max(self.scores[cell].to_bits()));
    }

    /// Updates `best`. Scores are never negative, so their bits compare as they do, and that vectorises.
    #[inline(always)]
    pub fn find_best(&mut self, values: &[u8]) {
        self.best = loop {
            let bound = self.bounds.iter().fold(0, |best, bound| bound.to_bits().max(best));
            if bound == 0 {
                break None;
            }
            let block = self.bounds.iter().position(|found| found.to_bits() == bound).unwrap_or_default();
            let cells = block * BLOCK..values.len().min((block + 1) * BLOCK);
            let open = || {
                let pairs = self.scores[cells.clone()].iter().zip(&values[cells.clone()]);
                pairs.map(|(score, &value)| score.to_bits() * u32::from(value == EMPTY))
            };
            let best = open().fold(0, u32::max);
            if best == bound {
                // A search that stops at the first match would end on a branch that is hard to predict.
                let matches =
                    open().zip(0..).fold(0, |bits, (score, offset)| bits | u32::from(score == best) << offset);
                break Some(cells.start + matches.trailing_zeros() as usize);
            }
            self.bounds[block] = f32::from_bits(best);
        };
    }
}
