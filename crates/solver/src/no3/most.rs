//! The plan for the most pieces.
//!
//! Local search goes first: it settles queens' lines at any size, and gives a board to fall back on. Then, if the
//! board fits a model, passes of beam search look for 2n pieces, and between them branch and bound works on a proof.

use std::ops::ControlFlow;

use triline_core::Pos;
use triline_core::no3::{Board, Lines};

use super::beam::Beam;
use super::branch::{Branch, Outcome};
use super::climber::Climber;
use super::model::{Model, open_orbits, orbit};
use super::set::with_words;
use super::solver::Quest;
use crate::{Stopped, Strategy, Symmetry, parallel};

/// Beam search takes this many nodes for each step of branch and bound, whose steps cost more.
const BEAM_SHARE: u64 = 64;

pub(super) fn has_model(start: &Board, symmetry: Symmetry) -> bool {
    open_orbits(start, |at| orbit(symmetry, at, start.size())).is_some()
}

/// Leaves the best position in `quest`. `Ok` means that none is better within the symmetry.
pub(super) fn search(quest: &mut Quest<'_>, start: &Board, symmetry: Option<Symmetry>) -> Result<(), Stopped> {
    let size = start.size();
    let full = 2 * size - start.pieces().len();
    let mut climber = Climber::new(start, symmetry.unwrap_or_default(), quest.options.seed);
    if !quest.is_guided {
        climb(quest, &mut climber, full, if start.lines() == Lines::Queens { 200 * size } else { 3 * size })?;
    }
    // The more symmetry, the smaller the search, but some sizes have no full board of a kind.
    let classes = match symmetry {
        None if quest.is_from_empty && !quest.is_guided => {
            vec![Symmetry::QuarterTurn, Symmetry::HalfTurn, Symmetry::None]
        }
        _ => vec![symmetry.unwrap_or_default()],
    };
    for (index, &class) in classes.iter().enumerate() {
        if quest.best.len() == full {
            break;
        }
        let is_last = index + 1 == classes.len();
        let searched = open_orbits(start, |at| orbit(class, at, size)).and_then(|orbits| {
            with_words!(orbits.len(), N => Model::<N>::new(start, orbits).map(|model| explore(quest, &model, start, is_last)))
        });
        searched.unwrap_or_else(|| climb(quest, &mut climber, full, usize::MAX))?;
    }
    Ok(())
}

fn climb(quest: &mut Quest<'_>, climber: &mut Climber<'_>, full: usize, steps: usize) -> Result<(), Stopped> {
    for _ in 0..steps {
        if quest.best.len() == full {
            break;
        }
        quest.budget.spend(1)?;
        quest.stats.nodes += 1;
        climber.climb();
        offer(quest, climber.added());
    }
    Ok(())
}

fn offer(quest: &mut Quest<'_>, added: &[Pos]) {
    if added.len() > quest.best.len() {
        added.clone_into(&mut quest.best);
    }
}

/// Searches one model: for a full board and, if it `must_settle`, for the best there is without one.
fn explore<const N: usize>(
    quest: &mut Quest<'_>,
    model: &Model<N>,
    start: &Board,
    must_settle: bool,
) -> Result<(), Stopped> {
    let restarts = matches!(quest.options.strategy, Strategy::Activity | Strategy::Random);
    let mut branch = Branch::new(model, start, restarts);
    let result = (|| {
        let (ceiling, full) = (branch.bound().0, 2 * start.size() - start.pieces().len());
        if !quest.is_guided && model.can_fill && ceiling == full && !hunt(quest, model, &mut branch, must_settle)? {
            return Ok(());
        }
        if !must_settle || quest.best.len() >= ceiling {
            return Ok(());
        }
        // Aiming at the ceiling prunes best, so it is tried alone before lesser boards are.
        for least in [ceiling, 0].into_iter().skip(usize::from(!quest.is_guided)) {
            branch.restart(&mut quest.observer)?;
            while !prove(quest, &mut branch, least, ceiling, 256)? {}
            if quest.best.len() == ceiling {
                break;
            }
        }
        Ok(())
    })();
    quest.stats += branch.stats;
    result
}

/// Runs beam passes until one finds a full board or shows that there is none. False if the model is settled.
fn hunt<const N: usize>(
    quest: &mut Quest<'_>,
    model: &Model<N>,
    branch: &mut Branch<'_, N>,
    must_settle: bool,
) -> Result<bool, Stopped> {
    let (beam, seed, budget, ceiling) = (Beam::new(model), quest.options.seed, quest.budget.clone(), branch.bound().0);
    let pass = |number: u64, unwanted: &_| beam.pass(seed, number, &budget, unwanted);
    let ended = parallel::in_order(quest.options.workers(), 0..u64::MAX, pass, |pass| {
        let step = pass.and_then(|pass| {
            quest.stats.nodes += pass.nodes;
            quest.stats.conflicts += pass.dead_ends;
            offer(quest, &model.squares(pass.furthest.placed).collect::<Vec<_>>());
            let least = if must_settle { 0 } else { ceiling };
            let is_settled = prove(quest, branch, least, ceiling, pass.nodes / BEAM_SHARE)?;
            Ok((is_settled || pass.is_exhaustive).then_some(!is_settled))
        });
        step.transpose().map_or(ControlFlow::Continue(()), ControlFlow::Break)
    });
    ended.break_value().unwrap_or(Ok(true))
}

/// Some steps towards beating the best position with at least `least` pieces. True once nothing more can be found.
fn prove<const N: usize>(
    quest: &mut Quest<'_>,
    branch: &mut Branch<'_, N>,
    least: usize,
    ceiling: usize,
    steps: u64,
) -> Result<bool, Stopped> {
    if quest.best.len() >= ceiling {
        return Ok(true);
    }
    quest.budget.spend(steps)?;
    branch.wanted = least.max(quest.best.len() + 1);
    match branch.run(steps, quest.heuristic, &mut quest.observer)? {
        Outcome::Found(added) => offer(quest, &added),
        Outcome::Exhausted => return Ok(true),
        Outcome::Paused => {}
    }
    Ok(false)
}
