//! Local search for a small finished board: take a few pieces off, and finish it again greedily.

use triline_core::Pos;
use triline_core::no3::Board;

use crate::control::Budget;
use crate::no3::climber::Climber;
use crate::{Stopped, Symmetry};

/// The open squares compared for each piece.
const SAMPLE: usize = 24;

/// Whether a piece had to stand outside the symmetry, and the number of pieces. Less is better.
type Cost = (bool, usize);

pub(super) struct Shrinker<'a> {
    start: &'a Board,
    climber: Climber<'a>,
    cost: Cost,
    best_cost: Cost,
    /// The added pieces of the best board so far.
    pub best: Vec<Pos>,
}

impl<'a> Shrinker<'a> {
    pub fn new(start: &'a Board, symmetry: Symmetry, seed: u64) -> Self {
        let worst = (true, usize::MAX);
        Self { start, climber: Climber::new(start, symmetry, seed), cost: worst, best_cost: worst, best: Vec::new() }
    }

    pub fn step(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let climber = &mut self.climber;
        let before = climber.added().to_vec();
        // A board outside the symmetry is begun again.
        for _ in 0..if self.cost.0 { before.len() } else { 2 + climber.rng.below(2) } {
            let index = climber.rng.below(climber.added().len());
            if let Some(&at) = climber.added().get(index) {
                climber.remove_orbit(at);
            }
        }
        let mut open: Vec<Pos> = self.start.open_squares().filter(|&at| climber.is_open(at)).collect();
        let mut is_outside = false;
        while !open.is_empty() {
            budget.check()?;
            let sample: [Pos; SAMPLE] = std::array::from_fn(|_| open[climber.rng.below(open.len())]);
            let at = sample.into_iter().max_by_key(|&at| climber.would_block(at)).expect("the sample is not empty");
            if !climber.add_orbit(at) {
                is_outside = true;
                climber.add(at);
            }
            open.retain(|&at| climber.is_open(at));
        }
        let cost = (is_outside, climber.added().len());
        if cost < self.best_cost {
            (self.best_cost, self.best) = (cost, climber.added().to_vec());
        }
        if cost <= self.cost || climber.rng.below(50) == 0 {
            self.cost = cost;
        } else {
            climber.restore(&before);
        }
        Ok(())
    }
}
