//! The plan for the fewest pieces that finish a board.
//!
//! Local search gives a board to fall back on, and goes on improving it while an exhaustive search works up from one
//! piece. The first size at which that finds a board is the least.

mod queen_lines;
mod shrink;
mod subsets;

use triline_core::no3::{Board, Lines};

use self::shrink::Shrinker;
use super::model::{Model, open_orbits};
use super::set::with_words;
use super::solver::Quest;
use crate::{Stopped, Symmetry};

/// The exhaustive searches call this every [`TICK`] nodes.
type Tick<'a> = &'a mut dyn FnMut() -> Result<(), Stopped>;
const TICK: u64 = 1 << 14;

/// Leaves the best position in `quest`. `Ok` means that none is smaller within the symmetry.
pub(super) fn search(quest: &mut Quest<'_>, start: &Board, symmetry: Symmetry) -> Result<(), Stopped> {
    let mut shrinker = Shrinker::new(start, symmetry, quest.options.seed);
    let (budget, stats) = (&quest.budget, &mut quest.stats);
    let mut tick = || {
        stats.nodes += TICK;
        budget.spend(TICK)?;
        shrinker.step(budget)
    };
    let is_plain = quest.is_from_empty && symmetry == Symmetry::None;
    let exact = tick().and_then(|()| {
        let found = if is_plain && start.lines() == Lines::Queens && start.size() <= queen_lines::MOST_SIZE {
            Some(queen_lines::smallest(start.size(), &mut tick))
        } else {
            open_orbits(start, |at| vec![at]).and_then(|squares| {
                with_words!(squares.len(), N => {
                    Model::<N>::new(start, squares).map(|model| subsets::smallest(&model, start.size(), symmetry, is_plain, &mut tick))
                })
            })
        };
        found.unwrap_or_else(|| loop { tick()? })
    });
    quest.best = exact.clone().ok().flatten().unwrap_or(shrinker.best);
    exact.map(drop)
}
