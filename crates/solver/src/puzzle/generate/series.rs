//! The series of attempts at one recipe. They run on all threads, their results are taken in order, and the series ends
//! when too many in a row give nothing new.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use triline_core::puzzle::{Grid, Puzzle};
use triline_core::{Pos, Rng};

use super::accept::hardest_technique;
use super::attempt::{Attempt, AttemptResult, Solved};
use super::error::GenerateError;
use super::recipe::Recipe;
use super::shape;
use crate::bits::with_bits;
use crate::puzzle::distinct::Solutions;
use crate::{Options, parallel};

/// A recipe is given up when the attempts in a row that gave nothing new have this many cells in all.
const MAX_FAILED_CELLS: usize = 400_000;

/// Passes new puzzles to `take` until it breaks. None has a solution in `excluded` or `used`, and theirs join `used`.
pub(super) fn run(
    recipe: &Recipe,
    options: &Options,
    excluded: Option<&Solutions>,
    mut used: Option<&mut Solutions>,
    take: &mut dyn FnMut(Solved) -> ControlFlow<()>,
) -> Result<(), GenerateError> {
    let empty = Puzzle::new(Grid::empty(recipe.width, recipe.height)?);
    let blank = recipe.draft.clone().unwrap_or(empty).with_unique_lines(recipe.has_unique_lines());
    if recipe.symmetry.needs_square() && recipe.width != recipe.height {
        return Err(GenerateError::NeedsSquare(recipe.symmetry));
    }
    let orbit = |at: Pos| Some(recipe.symmetry.orbit(at, recipe.width, recipe.height)).filter(|orbit| orbit[0] == at);
    let orbits: Vec<Vec<Pos>> = blank.clues().positions().filter_map(orbit).collect();
    // Givens in fixed places seldom settle a random solution without signs, so then their colours are searched for.
    let anneals = (recipe.mask.is_some() && !recipe.has_signs()) || recipe.sign_count == Some((0, 0));
    let cells = recipe.width * recipe.height;
    let max_failures = if anneals { shape::patience(cells) } else { (MAX_FAILED_CELLS / cells).max(30) };
    let task = |(): &mut (), number: u64, unwanted: &_| {
        let (rng, budget) = (Rng::stream(options.seed, number), options.budget().until(unwanted));
        let attempt =
            Attempt { recipe, blank: &blank, hardest: hardest_technique(recipe, number), anneals, rng, budget };
        with_bits!(blank.clues(), W => attempt.run::<W>(&orbits))
    };
    // Attempts with the numbers of an earlier call would only give the solutions that it used, so these start further on.
    let taken: usize = used.as_deref().into_iter().chain(excluded).map(Solutions::count).sum();
    let (mut seen, mut failures, mut has_met_used, mut nearest) = (FxHashSet::default(), 0, false, None::<Puzzle>);
    let collect = |result: Result<AttemptResult, GenerateError>| {
        match result {
            Err(error) => return ControlFlow::Break(Err(error)),
            Ok(AttemptResult::Made(made)) if seen.insert(fingerprint(&made.puzzle)) => {
                has_met_used = excluded.is_some_and(|excluded| excluded.contains(&made.solution))
                    || used.as_mut().is_some_and(|used| !used.insert(&made.solution));
                if !has_met_used {
                    failures = 0;
                    return take(made).map_break(Ok);
                }
            }
            Ok(AttemptResult::Near(puzzle)) => {
                let givens = |puzzle: &Puzzle| puzzle.clues().filled().count();
                nearest = nearest.take().into_iter().chain([puzzle]).min_by_key(givens);
            }
            Ok(_) => {}
        }
        failures += 1;
        if failures < max_failures {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(Err(match nearest.take().filter(|_| seen.is_empty()) {
            Some(nearest) => GenerateError::NoFit(nearest.into()),
            None if has_met_used => GenerateError::TooFewSolutions(max_failures),
            None => GenerateError::OutOfReach(max_failures),
        }))
    };
    let ended = parallel::in_order(options.workers(), (taken as u64) << 32..u64::MAX, || (), task, collect);
    ended.break_value().unwrap_or(Ok(()))
}

fn fingerprint(puzzle: &Puzzle) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((puzzle.clues(), puzzle.signs()))
}
